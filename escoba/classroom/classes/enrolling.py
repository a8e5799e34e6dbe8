"""The roster after a new class list, or after one more name."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from escoba.classroom.class_list.person import Person, check_no_id_in
from escoba.classroom.classes.matching import (
    NO_ANSWERS,
    Doubt,
    DoubtError,
    Found,
    WhoIsWho,
    answer_for,
    certain,
    pupil_meant,
    resembles,
    who_are,
    who_is,
)
from escoba.classroom.classes.roster import Pupil, Roster
from escoba.engine.errors import IllegalError, UnreadableError
from escoba.engine.typed import plain
from escoba.files.user_files import short
from escoba.text import Message, msg
from escoba.text.spelling import spelling


class Listing(NamedTuple):
    """A class list, and what the teacher has said of it."""

    people: Sequence[Person]
    answers: WhoIsWho = NO_ANSWERS
    same_class: bool = False  # however few of its names are known
    only_adds: bool = False  # so nobody leaves the class


class AnotherClassError(IllegalError):
    """The list is mostly of other people."""


def check_same_class(roster: Roster, people: Sequence[Person], found: Sequence[Found]) -> None:
    """By names alone: two classes may count their ids alike. A list that only adds is its own."""
    new, known = 0, set[Pupil]()
    for person, each in zip(people, found, strict=True):
        possible = each.pupils if isinstance(each, Doubt) else filter(None, [each])
        meant = [pupil for pupil in possible if resembles(person, pupil)]
        known.update(meant)
        new += not meant
    absent, kept = [pupil for pupil in roster.pupils if pupil not in known], len(found) - new
    if absent and (new > kept or new == kept == 1):
        raise AnotherClassError(
            msg(
                "This looks like another class. Most of its names are new, and it lacks {names}.",
                names=[pupil.name for pupil in absent[:3]],
            )
        )


def with_list(roster: Roster, listing: Listing) -> Roster:
    found = who_are(roster, listing.people, listing.answers)
    if not listing.same_class:
        check_same_class(roster, listing.people, found)
    listed = [
        _relisted(pupil, person, bool(answer_for(listing.answers, person, roster)))
        if pupil
        else roster.new_pupil(person, "listed")
        for person, pupil in zip(listing.people, certain(found), strict=True)
    ]
    if listing.only_adds:
        return roster.with_pupils(*listed)
    uids = {pupil.uid for pupil in listed}
    others = [
        replace(pupil, standing="left") if pupil.standing == "listed" else pupil
        for pupil in roster.everyone
        if pupil.uid not in uids
    ]
    return Roster(roster.salt).with_pupils(*listed, *others)


def _relisted(pupil: Pupil, person: Person, answered: bool) -> Pupil:
    """An old list neither undoes a renaming nor brings back a pupil who was removed."""
    outdated = not answered and spelling(person.name) in pupil.spellings - {spelling(pupil.name)}
    zeros = person.number == pupil.person.number  # which a spreadsheet drops
    number = max(pupil.id, person.id, key=len) if zeros else person.id or pupil.id
    return replace(
        pupil.called(pupil.name if outdated else person.name, number),
        logins=person.logins or pupil.logins,
        standing="removed" if pupil.standing == "removed" else "listed",
    )


def changes(before: Roster, after: Roster, people: Sequence[Person]) -> list[Message]:
    """For the teacher to check."""
    pairs = [(before.by_uid.get(pupil.uid), pupil) for pupil in after.everyone]
    said = [
        msg("{was} is now {now}, and keeps their work.", was=str(old.person), now=str(new.person))
        for old, new in pairs
        if old and old.person != new.person
    ]
    moved = [new for old, new in pairs if bool(old and old.is_member) != new.is_member]
    if before.everyone and (names := [str(each.person) for each in moved if each.is_member]):
        said.append(msg("New in the class: {names}.", names=names))
    if names := [str(each.person) for each in moved if not each.is_member]:
        said.append(msg("No longer on the list: {names}. Their work is kept.", names=names))
    bearers = (after.called(person.name) for person in people)
    if names := [own[0].name for own in bearers if {p.standing for p in own} == {"removed"}]:
        said.append(
            msg("You removed {names}. They stay out until you bring them back.", names=names)
        )
    return said


def typed_person(name: str, number: str = "") -> Person:
    if not any(map(str.isalnum, name := short(name))):
        raise UnreadableError(msg("Type a name first."))
    check_no_id_in(name, has_id=bool(number.strip()))
    return Person(name, plain(short(number)))


def check_own_id(roster: Roster, pupil: Pupil) -> None:
    for other in roster.with_id(pupil.person.number):
        if (
            other.is_member
            and other.uid != pupil.uid
            and other.person.number == pupil.person.number
        ):
            raise IllegalError(msg("{name} has this id already.", name=other.name))


def check_distinct(roster: Roster, pupil: Pupil) -> None:
    """A name that a classmate has is most likely a slip, unless both have ids."""
    for other in roster.namesakes(pupil.name):
        if other.is_member and other.uid != pupil.uid and not (pupil.id and other.id):
            raise IllegalError(msg("There is a pupil called {name} already.", name=other.name))
    check_own_id(roster, pupil)


def twins(roster: Roster) -> list[Message]:
    """An undoing, or an earlier release, can leave one id with two pupils."""
    first: dict[str, Pupil] = {}
    pairs = [(first.setdefault(p.person.number, p), p) for p in roster.pupils if p.id]
    return [
        msg(
            "{a} and {b} may be one pupil. If they are, say so under “Change”.",
            a=str(a.person),
            b=str(b.person),
        )
        for a, b in pairs
        if a is not b
    ]


def typed_pupil(roster: Roster, person: Person, answers: WhoIsWho = NO_ANSWERS) -> Pupil:
    """The pupil whom the teacher adds, who may have left. A namesake is asked about."""
    if (meant := answers.get(str(person))) is not None:
        found = pupil_meant(roster, meant) if meant else None
    else:
        [found] = certain([who_is(roster, person)])
        if found and found.is_member:
            raise DoubtError([Doubt(person, [found], roster)])
    if found and found.is_member:
        return found
    pupil = replace(found, standing="added") if found else roster.new_pupil(person, "added")
    check_own_id(roster, pupil)
    return pupil
