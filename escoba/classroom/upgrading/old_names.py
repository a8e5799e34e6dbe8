"""Whom a row of marks counted for before the ledger, so that each mark stays with its pupil."""

from collections.abc import Iterable, Sequence

from escoba.classroom.class_list.person import Person
from escoba.classroom.classes.matching import LONG_ID, WhoIsWho, answer_for, resembles
from escoba.classroom.classes.roster import Pupil, Roster
from escoba.text.spelling import spelling

_OWN_ID = 3  # digits


def _shape(name: str) -> tuple[list[str], int]:
    return [*map(spelling, name.split()[:1])], len(spelling(name))


def _was_certain(person: Person, pupil: Pupil, among: Sequence[Pupil], roster: Roster) -> bool:
    name, same_id = spelling(person.name), person.number in pupil.numbers
    if not person.name:
        return same_id
    if name not in pupil.spellings:
        is_respelt = any(_shape(person.name) == _shape(each.name) for each in pupil.listings)
        is_own_id = len(person.number) >= (_OWN_ID if is_respelt else LONG_ID)
        return same_id and is_own_id and resembles(person, pupil)
    words = {*map(spelling, person.name.split())}
    others = ({*map(spelling, each.name.split())} for each in roster.pupils if each != pupil)
    is_own = name == spelling(pupil.name) or not any(words <= each for each in others)
    return same_id or (len(among) == 1 and is_own and not (person.id and pupil.id))


def _found(roster: Roster, person: Person) -> Pupil | None:
    among = roster.called(person.name) or roster.everyone
    fitting = [pupil for pupil in among if _was_certain(person, pupil, among, roster)]
    return fitting[0] if len(fitting) == 1 else None


def pupil_of_row(
    roster: Roster, person: Person, coded: Pupil | None, answers: WhoIsWho
) -> Pupil | None:
    """`coded` is the pupil of the paper whose code the row bears."""
    if coded and not (person.name or person.id):
        return coded
    found = _found(Roster(roster.salt, (coded,)) if coded else roster, person)
    said = answer_for(answers, person, roster)
    if (meant := roster.by_uid.get(said or "")) and coded in (None, meant):
        return meant
    if found and (not person.id or person.number in found.numbers):
        return found
    return None if said == "" or roster.with_id(person.number) else found


def with_walk_ins(roster: Roster, people: Iterable[Person], answers: WhoIsWho) -> Roster:
    """Without a class list, the pupils were whoever the marks named, and were not always stored."""
    new: dict[str, dict[str, Person]] = {}
    for person in sorted(people, key=lambda each: not each.id):
        same_name = new.setdefault(spelling(person.name), {})
        said = answer_for(answers, person, roster)
        rivals = (
            p for p in roster.everyone if not (person.id and p.id) or person.number in p.numbers
        )
        is_new = said == "" or not (said or any(resembles(person, each) for each in rivals))
        if (
            person.name
            and is_new
            and not roster.called(person.name)
            and (person.id or not same_name)
        ):
            same_name.setdefault(person.number, person)
    added = (roster.new_pupil(each, "added") for same in new.values() for each in same.values())
    return roster.with_pupils(*added)
