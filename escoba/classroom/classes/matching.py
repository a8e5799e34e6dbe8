"""Who a name is. The same name or the same long id is that pupil, and anything similar is asked."""

from collections import Counter
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from escoba.classroom.class_list.person import Person
from escoba.classroom.classes.roster import Pupil, Roster
from escoba.engine.errors import IllegalError, UnreadableError
from escoba.text import Message, msg
from escoba.text.spelling import alike, spelling

# The teacher's word on a name as it was written: a pupil's key or name, or "" for someone else.
WhoIsWho = Mapping[str, str]
NO_ANSWERS: WhoIsWho = MappingProxyType({})
LONG_ID = 6  # digits. A shorter id may pass from one pupil to another


class Doubt(NamedTuple):
    person: Person  # as it was written
    pupils: Sequence[Pupil]  # whom it may mean
    roster: Roster

    @property
    def labels(self) -> list[str]:
        return [*map(self.roster.label, self.pupils)]

    def message(self) -> Message:
        return msg(
            "It is not clear who “{name}” is. The class has {known}.",
            name=str(self.person),
            known=self.labels,
        )


class DoubtError(IllegalError):
    """Try again with answers."""

    def __init__(self, doubts: Sequence[Doubt]) -> None:
        super().__init__(doubts[0].message())
        self.doubts = doubts


Found = Pupil | Doubt | None  # None is someone who is not in the class


def _is_long(person: Person) -> bool:
    return len(person.number) >= LONG_ID


def _have_other_long_ids(person: Person, pupil: Pupil) -> bool:
    return _is_long(person) and _is_long(pupil.person) and person.number not in pupil.numbers


def resembles(person: Person, pupil: Pupil) -> bool:
    return any(alike(person.name, each.name) for each in pupil.listings)


def _similar(person: Person, among: Sequence[Pupil]) -> list[Pupil]:
    return [p for p in among if not _have_other_long_ids(person, p) and resembles(person, p)]


def _certain(roster: Roster, person: Person) -> Pupil | None:
    """The one pupil whom the name and a long id point to. Any id tells namesakes apart."""
    named = roster.namesakes(person.name) or roster.called(person.name)
    numbered = roster.with_id(person.number)
    if both := [pupil for pupil in named if pupil in numbered]:
        now = [p for p in both if p.is_member and p.person.number == person.number] or both
        return now[0] if len(now) == 1 else None
    if numbered and (_is_long(person) or not person.name):
        return numbered[0] if len(numbered) == 1 and not named else None
    if len(named) != 1 or _have_other_long_ids(person, named[0]):
        return None
    # An earlier name may be a bare first name, which a classmate has too.
    is_present_name = spelling(named[0].name) == spelling(person.name)
    return named[0] if is_present_name or _similar(person, roster.everyone) == named else None


def _unsure(roster: Roster, person: Person, among: Sequence[Pupil]) -> Doubt | None:
    same = roster.called(person.name)
    if _is_long(person) or not person.name:
        same = [*same, *roster.with_id(person.number)]
    possible = dict.fromkeys((*(p for p in same if p in among), *_similar(person, among)))
    return Doubt(person, [*possible], roster) if possible else None


def who_is(roster: Roster, person: Person) -> Found:
    """Of a typed name, a row of marks or a file."""
    pupil, numbered = _certain(roster, person), roster.with_id(person.number)
    if pupil and numbered and pupil not in numbered:  # the name is one's, and the id another's
        return Doubt(person, [pupil, *numbered], roster)
    if len(both := [each for each in roster.called(person.name) if each in numbered]) > 1:
        return Doubt(person, both, roster)  # the id has passed between namesakes
    return pupil or _unsure(roster, person, roster.everyone)


def who_are(
    roster: Roster, people: Sequence[Person], answers: WhoIsWho = NO_ANSWERS
) -> list[Found]:
    """Of a class list, which has each pupil once."""
    found: dict[int, Pupil | None] = {}
    for place, person in enumerate(people):
        if (meant := answer_for(answers, person, roster)) is not None:
            found[place] = pupil_meant(roster, meant) if meant else None
    for pupil, rows in Counter(filter(None, found.values())).items():
        if rows > 1:
            raise IllegalError(msg("Two rows cannot both be {name}.", name=str(pupil.person)))
    namesakes = _unclear_namesakes(roster, people)
    sure = {
        place: _certain(roster, person)
        for place, person in enumerate(people)
        if place not in found and (_is_long(person) or spelling(person.name) not in namesakes)
    }
    names = {spelling(person.name) for person in people}
    for place, by_id in sure.items():
        own = by_id.spellings if by_id else set()
        if spelling(people[place].name) not in own and names & own:
            sure[place] = None  # their id is on one row, and their name on another
    for with_id in (True, False):  # a newcomer does not take the place of a namesake with that id
        taken = {*found.values()}
        claims = {
            place: pupil
            for place, pupil in sure.items()
            if pupil and pupil not in taken and (not with_id or _is_whole(people[place], pupil))
        }
        rows_of = Counter(claims.values())
        found |= {place: pupil for place, pupil in claims.items() if rows_of[pupil] == 1}
    taken = {*found.values()}
    free = [pupil for pupil in roster.everyone if pupil not in taken]
    return [
        found[place] if place in found else _unsure(roster, person, free)
        for place, person in enumerate(people)
    ]


def _is_whole(person: Person, pupil: Pupil) -> bool:
    return person.number == pupil.person.number and spelling(person.name) in pupil.spellings


def _unclear_namesakes(roster: Roster, people: Sequence[Person]) -> set[str]:
    """Shared names that short ids cannot tell apart, because ids have moved in this list."""
    listed = {person.number: spelling(person.name) for person in people if person.id}
    rows = Counter(spelling(person.name) for person in people)
    pupils = Counter(spelling(pupil.name) for pupil in roster.everyone)  # leavers had ids too
    shared = {name for name in rows if rows[name] > 1 or pupils[name] > 1}
    holders = [pupil for pupil in roster.pupils if pupil.id]
    if any(listed.get(p.person.number) not in (None, *p.spellings) for p in holders):
        return shared
    return shared & {spelling(p.name) for p in holders if p.person.number not in listed}


def certain(found: Sequence[Found]) -> list[Pupil | None]:
    if doubts := [each for each in found if isinstance(each, Doubt)]:
        raise DoubtError(doubts)
    return [each for each in found if not isinstance(each, Doubt)]


def answer_for(answers: WhoIsWho, person: Person, roster: Roster) -> str | None:
    """The word "someone else" is spent once that someone is in the class.

    A word on a bare name does not go against a namesake's own id.
    """
    if not answers:
        return None
    given = {spelling(written): meant for written, meant in answers.items()}
    same = [each for each in roster.namesakes(person.name) if each.person.number == person.number]
    meant = given.get(spelling(str(person)), None if same else given.get(spelling(person.name)))
    return None if meant == "" and any(each.is_member for each in same) else meant


def pupil_meant(roster: Roster, typed: str) -> Pupil:
    """By their key, by their label, or by a name that only they have."""
    if typed in roster.by_uid:
        return roster.by_uid[typed]
    whole = [each for each in roster.everyone if spelling(roster.label(each)) == spelling(typed)]
    found = whole or roster.namesakes(typed) or roster.called(typed)
    if len(found := [each for each in found if each.is_member] or found) != 1:
        raise UnreadableError(msg("“{name}” is not one pupil of this class.", name=typed[:80]))
    return found[0]
