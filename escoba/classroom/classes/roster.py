"""The pupils of one class. All work is filed under a pupil's key, which never changes."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from typing import Literal

from escoba.classroom import limits
from escoba.classroom.class_list.person import Person
from escoba.engine.errors import IllegalError
from escoba.files.stored import code_of
from escoba.text import msg
from escoba.text.spelling import alphabetical, spelling

# On the class list; added by name; not on the newest list; removed by the teacher.
Membership = Literal["listed", "added", "left", "removed"]


@dataclass(frozen=True)
class Pupil:
    uid: str
    name: str
    id: str = ""
    logins: tuple[tuple[str, str], ...] = ()
    standing: Membership = "listed"
    earlier: tuple[tuple[str, str], ...] = ()  # names and ids, which their files may still bear
    merged: tuple[str, ...] = ()  # the keys of entries that turned out to be this pupil

    @property
    def person(self) -> Person:
        return Person(self.name, self.id, self.logins)

    @property
    def uids(self) -> tuple[str, ...]:
        return (self.uid, *self.merged)

    def __hash__(self) -> int:
        return hash(self.uid)

    @property
    def is_member(self) -> bool:
        return self.standing in ("listed", "added")

    @cached_property
    def listings(self) -> list[Person]:
        """The present one first."""
        return [self.person, *(Person(*each) for each in self.earlier)]

    @cached_property
    def spellings(self) -> set[str]:
        return {spelling(each.name) for each in self.listings}

    @cached_property
    def numbers(self) -> set[str]:
        return {each.number for each in self.listings if each.id}

    def called(self, name: str, number: str, also: Iterable[Person] = ()) -> "Pupil":
        past = dict.fromkeys((each.name, each.id) for each in (*self.listings, *also))
        earlier = tuple(each for each in past if each != (name, number))
        return replace(self, name=name, id=number, earlier=earlier)


@dataclass(frozen=True)
class Roster:
    """It never changes: each method gives the next one."""

    salt: str  # its own, so that no two classes have a key or a paper's code in common
    everyone: tuple[Pupil, ...] = ()

    @cached_property
    def pupils(self) -> list[Pupil]:
        """Those who are in the class now, in the order of its list."""
        return [pupil for pupil in self.everyone if pupil.is_member]

    @cached_property
    def by_uid(self) -> dict[str, Pupil]:
        return {uid: pupil for pupil in self.everyone for uid in pupil.uids}

    @property
    def has_list(self) -> bool:
        return any(pupil.standing == "listed" for pupil in self.everyone)

    def _index(self, known_by: Callable[[Pupil], Iterable[str]]) -> dict[str, list[Pupil]]:
        index = defaultdict(list)
        for pupil in self.everyone:
            for each in known_by(pupil):
                index[each].append(pupil)
        return index

    @cached_property
    def _by_spelling(self) -> dict[str, list[Pupil]]:
        return self._index(lambda pupil: pupil.spellings)

    def called(self, name: str) -> list[Pupil]:
        """Now or earlier."""
        return self._by_spelling.get(spelling(name), [])

    def namesakes(self, name: str) -> list[Pupil]:
        return [pupil for pupil in self.called(name) if spelling(pupil.name) == spelling(name)]

    def tag(self, pupil: Pupil) -> str:
        """What tells namesakes apart on a phone: never more than half of an id."""
        namesakes = [each.uid for each in self.namesakes(pupil.name) if each.is_member]
        if len(namesakes) < 2 or pupil.uid not in namesakes:
            return ""
        ids = (self.by_uid[uid].id for uid in namesakes)
        ends = [each[len(each) - min(len(each) // 2, 3) :] for each in ids]
        place = namesakes.index(pupil.uid)
        return f"…{ends[place]}" if all(ends) and len({*ends}) == len(ends) else f"#{place + 1}"

    def tagged_name(self, pupil: Pupil) -> str:
        return f"{pupil.name} {self.tag(pupil)}".strip()

    def label(self, pupil: Pupil) -> str:
        """For the teacher: their name, with their id or else what tells them from a namesake."""
        return str(pupil.person) if pupil.id else self.tagged_name(pupil)

    def with_id(self, number: str) -> list[Pupil]:
        """Now or earlier."""
        return self._by_number.get(number, [])

    @cached_property
    def _by_number(self) -> dict[str, list[Pupil]]:
        return self._index(lambda pupil: pupil.numbers)

    def new_pupil(self, person: Person, standing: Membership) -> Pupil:
        uids = (code_of(self.salt, person.name, person.id, n) for n in count())
        uid = next(each for each in uids if each not in self.by_uid)
        return Pupil(uid, person.name, person.id, person.logins, standing)

    def with_pupils(self, *pupils: Pupil) -> "Roster":
        """Each takes the place of the entry with its key, or else comes last."""
        everyone = {pupil.uid: pupil for pupil in (*self.everyone, *pupils)}
        if sum(pupil.is_member for pupil in everyone.values()) > limits.PUPILS:
            raise IllegalError(msg("A class may have at most {n} pupils.", n=limits.PUPILS))
        return replace(self, everyone=(*everyone.values(),))


def in_order(pupils: Iterable[Pupil]) -> list[Pupil]:
    return sorted(pupils, key=lambda pupil: alphabetical(pupil.name))
