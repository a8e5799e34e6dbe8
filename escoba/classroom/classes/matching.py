"""Who a name is. Only certain evidence gives a match; anything less gives a question."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType
from typing import Literal, NamedTuple

from escoba.classroom.class_list.person import Person
from escoba.classroom.classes.roster import Pupil, Roster
from escoba.engine.errors import IllegalError, UnreadableError
from escoba.text import Message, msg
from escoba.text.spelling import alike, spelling

# The teacher's word on a name as it was written: a pupil's key or name, or "" for someone else.
Answers = Mapping[str, str]
NO_ANSWERS: Answers = MappingProxyType({})
# A list has each pupil once. Marks may be older than a renaming, which a typed name is not.
Source = Literal["list", "marks", "typed"]
_OWN_ID, _NATIONAL_ID = 3, 6  # digits. A shorter id is only a place in a list
_NEW_KIND = 5  # ids that change together


class Doubt(NamedTuple):
    person: Person  # as it was written
    pupils: Sequence[Pupil]  # whom it may mean
    why: Message | None = None  # where the name itself is clear

    @property
    def namesakes(self) -> list[Pupil]:
        """Those whom it may mean by more than their id."""
        return [pupil for pupil in self.pupils if _resembles(self.person, pupil)]

    def message(self) -> Message:
        known = [str(pupil.person) for pupil in self.pupils]
        return self.why or msg(
            "It is not clear who “{name}” is. The class has {known}.",
            name=str(self.person),
            known=known,
        )


class DoubtError(IllegalError):
    """Nothing was changed. Try again with answers."""

    def __init__(self, doubts: Sequence[Doubt]) -> None:
        super().__init__(doubts[0].message())
        self.doubts = doubts


def compare(
    roster: Roster, people: Sequence[Person], source: Source, answers: Answers = NO_ANSWERS
) -> list[Pupil | Doubt | None]:
    """For each: their pupil, a question, or None for someone who is not in the class."""
    comparison = _Comparison(roster, people, source)
    comparison.take_answers(answers)
    if source != "marks":
        comparison.settle(lambda person: roster.namesakes(person.name))
    if source != "typed":
        comparison.settle(lambda person: roster.called(person.name))
    comparison.settle(lambda person: () if roster.called(person.name) else roster.everyone)
    return [comparison.outcome(place) for place in range(len(people))]


def certain(found: Sequence[Pupil | Doubt | None]) -> list[Pupil | None]:
    if doubts := [each for each in found if isinstance(each, Doubt)]:
        raise DoubtError(doubts)
    return [each for each in found if not isinstance(each, Doubt)]


class _Comparison:
    def __init__(self, roster: Roster, people: Sequence[Person], source: Source) -> None:
        self.roster, self.people, self.is_list = roster, people, source == "list"
        self.found: dict[int, Pupil | None] = {}
        self.taken: set[str] = set()
        self.rows = Counter(spelling(person.name) for person in people)
        self.listed = {(spelling(person.name), person.number) for person in people}
        self.numbers = {person.number for person in people if person.id}
        self.held = {pupil.person.number for pupil in (roster.pupils if self.is_list else ())}
        passed, self.new_kind = self._renumbering() if self.is_list else (False, False)
        self.renumbered = passed or self.new_kind  # ids then prove nothing

    def _has_passed(self, new: str, old: str) -> bool:
        return new in self.held or old in self.numbers

    def _renumbering(self) -> tuple[bool, bool]:
        """Whether ids have passed between pupils, and whether they are of a new kind."""
        pairs = [
            (person.number, known[0].person.number)
            for person in self.people
            if len(known := [p for p in self.roster.namesakes(person.name) if p.is_member]) == 1
            if self.rows[spelling(person.name)] == 1 and person.id and known[0].id
        ]
        changed = [(new, old) for new, old in pairs if new != old]
        passed = any(self._has_passed(new, old) for new, old in changed)
        return passed, len(changed) >= max(_NEW_KIND, len(pairs) / 2)

    def _take(self, place: int, pupil: Pupil | None) -> None:
        self.found[place] = pupil
        if pupil and self.is_list:
            if pupil.key in self.taken:
                raise IllegalError(msg("Two rows cannot both be {name}.", name=str(pupil.person)))
            self.taken.add(pupil.key)

    def take_answers(self, answers: Answers) -> None:
        for place, person in enumerate(self.people):
            if (meant := answer_for(answers, person, self.roster)) is not None:
                self._take(place, pupil_meant(self.roster, meant) if meant else None)

    def settle(self, candidates: Callable[[Person], Sequence[Pupil]]) -> None:
        """Match each row that is certainly one of its candidates, and of no other."""
        sure = {}
        for place, person in enumerate(self.people):
            among = () if place in self.found else candidates(person)
            free = [pupil for pupil in among if pupil.key not in self.taken]
            fitting = [pupil for pupil in free if self._is_certain(person, pupil, free)]
            if self.is_list:  # a leaver's id may have gone to a namesake
                fitting = [pupil for pupil in fitting if pupil.standing != "left"] or fitting
            if len(fitting) == 1:
                sure[place] = fitting[0]
        claims = Counter(pupil.key for pupil in sure.values())
        for place, pupil in sure.items():
            if claims[pupil.key] == 1 or not self.is_list:
                self._take(place, pupil)

    def _same_id(self, person: Person, pupil: Pupil) -> bool:
        known = {pupil.person.number} if self.is_list else pupil.numbers
        return bool(person.id) and not self.renumbered and person.number in known

    def _is_certain(self, person: Person, pupil: Pupil, among: Sequence[Pupil]) -> bool:
        name, same_id = spelling(person.name), self._same_id(person, pupil)
        own_id = same_id and len(person.number) >= _OWN_ID
        logins = _shared_logins(person, pupil)
        if not person.name:
            return same_id
        if name not in pupil.spellings:
            # Siblings can share an address, and a newcomer can get a leaver's short number.
            is_personal = (same_id and len(person.number) >= _NATIONAL_ID) or any(
                "@" not in login for login in logins
            )
            is_respelt = bool(own_id or logins) and _is_respelt(person, pupil)
            return (is_personal or is_respelt) and _resembles(person, pupil)
        if own_id or logins or (same_id and not self.is_list):
            return True
        if not self.is_list:
            is_own = name == spelling(pupil.name) or not self._is_part_of_another(person, pupil)
            return len(among) == 1 and is_own and not (person.id and pupil.id)
        rivals = [each for each in among if each.standing != "left"] or among
        if pupil not in rivals or _are_two(person, pupil):
            return False
        if len(rivals) == self.rows[name] == 1:
            old = pupil.person.number
            follows = len(old) < _NATIONAL_ID or self._has_passed(person.number, old)
            moved = (self.new_kind or (self.renumbered and follows)) and pupil.standing != "left"
            return moved or person.number == pupil.person.number or not (person.id and pupil.id)
        all_stay = all((name, each.person.number) in self.listed for each in rivals)
        unmoved = not self.renumbered or len(rivals) == self.rows[name]
        return all_stay and unmoved and person.number == pupil.person.number

    def _is_part_of_another(self, person: Person, pupil: Pupil) -> bool:
        """As a first name may be, which this pupil once joined under."""
        words = {*map(spelling, person.name.split())}
        others = (each for each in self.roster.pupils if each.key != pupil.key)
        return any(words <= {*map(spelling, each.name.split())} for each in others)

    def _may_be(self, person: Person, pupil: Pupil) -> bool:
        if _are_two(person, pupil):
            return False
        if spelling(person.name) in pupil.spellings:
            return True
        if self._same_id(person, pupil):
            is_more = len(person.number) >= _NATIONAL_ID or bool(_shared_logins(person, pupil))
            return is_more or _resembles(person, pupil)
        if _shared_logins(person, pupil):
            return _resembles(person, pupil)
        shifted = self.renumbered or (self.is_list and pupil.person.number in self.numbers)
        return (shifted or not (person.id and pupil.id)) and _resembles(person, pupil)

    def outcome(self, place: int) -> Pupil | Doubt | None:
        if place in self.found:
            return self.found[place]
        person = self.people[place]
        free = (pupil for pupil in self.roster.everyone if pupil.key not in self.taken)
        possible = [pupil for pupil in free if self._may_be(person, pupil)]
        return Doubt(person, possible) if possible else None


def _resembles(person: Person, pupil: Pupil) -> bool:
    return any(alike(person.name, each.name) for each in pupil.listings)


def _is_respelt(person: Person, pupil: Pupil) -> bool:
    """The first name is the same, and the rest is as long."""

    def shape(name: str) -> tuple[list[str], int]:
        return [*map(spelling, name.split()[:1])], len(spelling(name))

    return any(shape(person.name) == shape(each.name) for each in pupil.listings)


def _shared_logins(person: Person, pupil: Pupil) -> set[str]:
    """They prove nothing against two national numbers."""
    numbers = {person.number, pupil.person.number}
    if not person.logins or (len(numbers) > 1 and min(map(len, numbers)) >= _NATIONAL_ID):
        return set()
    return person.addresses & pupil.person.addresses


def _are_two(person: Person, pupil: Pupil) -> bool:
    """By ids and logins that both differ."""
    if not person.logins or person.number == pupil.person.number:
        return False
    own, theirs = person.addresses, pupil.person.addresses
    return bool(own and theirs) and own.isdisjoint(theirs)


def answer_for(answers: Answers, person: Person, roster: Roster) -> str | None:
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
    """By their key, by "name (id)", or by a name that only they have."""
    if typed in roster.by_key:
        return roster.by_key[typed]
    whole = [each for each in roster.everyone if spelling(str(each.person)) == spelling(typed)]
    found = whole or roster.namesakes(typed) or roster.called(typed)
    if len(found := [each for each in found if each.is_member] or found) != 1:
        raise UnreadableError(msg("“{name}” is not one pupil of this class.", name=typed[:80]))
    return found[0]
