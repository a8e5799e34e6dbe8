"""Which student of a new class list has which paper of the folder.

Ids come last, because lists number their students 1, 2, 3 and renumber them.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from itertools import product

from escoba.classroom.class_list.student import Student
from escoba.classroom.quiz.key import Key, Past
from escoba.classroom.quiz.papers import Paper
from escoba.engine.errors import IllegalError
from escoba.text import Message, msg
from escoba.text.spelling import alike, folded

Group = tuple[list[int], list[int]]  # places in the new list, and among the papers


class Enrolment:
    def __init__(self, key: Key, students: Sequence[Student]) -> None:
        self.key, self.students, self.papers = key, students, key.all_papers
        self._listed = [paper.student for paper in self.papers]
        self._found: dict[int, int] = {}  # place in the new list -> place among the papers
        self._unclear: list[Group] = []
        self._by_login()
        self._by_name()
        self._by_spelling()

    def paper_of(self, place: int) -> Paper | None:
        """The paper that this student has, under their name and id of today."""
        if place not in self._found:
            return None
        paper, new = self.papers[self._found[place]], self.students[place]
        old = paper.student
        number = max(old.id, new.id, key=len) if old.number == new.number else new.id
        return replace(paper, student=Student(new.name, number, new.logins or old.logins))

    def former(self) -> list[Paper]:
        return [self.papers[place] for place in self._open()[1]]

    def pasts(self) -> dict[str, Past]:
        pasts = dict(self.key.pasts)
        for was, paper in self._changed():
            past = self.key.past(paper)
            earlier = (each for each in (*past.listed, was) if each != paper.student)
            pasts[paper.code] = replace(past, listed=(*dict.fromkeys(earlier),))
        return pasts

    def is_another_class(self) -> bool:
        """Mostly other people. A list that only adds to the class is not."""
        kept, (new, old) = len(self._found), self._open()
        dropped = [place for place in old if place < len(self.key.papers)]
        if unclear := sum(min(map(len, group)) for group in self._unclear):
            return len(new) - unclear > kept + unclear
        return bool(dropped) and (len(new) > kept or len(new) == kept == 1)

    def check_namesakes(self) -> None:
        for new, old in self._unclear:
            raise IllegalError(
                msg(
                    "The list has {new}, and the quiz has papers for {old}. It is not clear who "
                    "is who. Keep them all on the list with the ids that they had, "
                    "and add new students at the end.",
                    new=[str(self.students[place]) for place in new],
                    old=[str(self._listed[place]) for place in old],
                )
            )

    def changes(self) -> list[Message]:
        """Everything that was taken to be so, for the teacher to check."""
        new, old = self._open()
        said = [
            msg("{was} is now {now}, and keeps their paper.", was=str(was), now=str(paper.student))
            for was, paper in self._changed()
        ]
        if new:
            names = [str(self.students[place]) for place in new]
            said.append(msg("New, with a new paper: {names}.", names=names))
        if left := [str(self._listed[place]) for place in old if place < len(self.key.papers)]:
            said.append(msg("No longer on the list: {names}. Their papers are kept.", names=left))
        return said

    def _changed(self) -> list[tuple[Student, Paper]]:
        pairs = (
            (self._listed[old], self.paper_of(new)) for new, old in sorted(self._found.items())
        )
        return [(was, paper) for was, paper in pairs if paper and paper.student != was]

    def _open(self) -> Group:
        taken = set(self._found.values())
        return (
            [place for place in range(len(self.students)) if place not in self._found],
            [place for place in range(len(self.papers)) if place not in taken],
        )

    def _groups(self, by: Callable[[Student], Hashable], among: Group | None = None) -> list[Group]:
        groups: dict[Hashable, Group] = defaultdict(lambda: ([], []))
        for side, places in enumerate(among or self._open()):
            for place in places:
                if label := by((self.students, self._listed)[side][place]):
                    groups[label][side].append(place)
        return [group for group in groups.values() if all(group)]

    def _pair(self, by: Callable[[Student], Hashable], among: Group | None = None) -> None:
        self._take(self._groups(by, among))

    def _take(self, groups: Iterable[Group]) -> None:
        self._found |= {new[0]: old[0] for new, old in groups if len(new) == len(old) == 1}

    def _by_login(self) -> None:
        """Siblings can share an address, so the name or the id must agree too."""
        for (new, *more), (old, *others) in self._groups(_logins):
            a, b = self.students[new], self._listed[old]
            if not more and not others and (alike(a.name, b.name) or a.number == b.number != ""):
                self._found[new] = old

    def _by_name(self) -> None:
        namesakes = []
        for new, old in self._groups(lambda student: folded(student.name)):
            # Someone who has left counts only if their id is back, or nobody else has the name.
            numbers = {self.students[place].number for place in new}
            near = [n for n in old if n < len(self.key.papers) or self._listed[n].number in numbers]
            old = near or old
            if len(new) > 1 or len(old) > 1:
                namesakes.append((new, old))
            elif not _are_two(self.students[new[0]], self._listed[old[0]]):
                self._found[new[0]] = old[0]
        far = [n for n, o in self._found.items() if self.students[n].is_far_from(self._listed[o])]
        for place in far if 2 * len(far) < len(self._found) else ():  # or the ids are of a new kind
            del self._found[place]
        renumbered = any(
            self.students[n].number != self._listed[o].number for n, o in self._pairs()
        )
        neighbours = self._neighbours()
        for group in namesakes:
            self._tell_apart(group, renumbered, neighbours)

    def _pairs(self) -> list[tuple[int, int]]:
        return sorted((n, o) for n, o in self._found.items() if o < len(self.key.papers))

    def _neighbours(self) -> tuple[list[int], list[int]] | None:
        """For each place of both lists, how many known students come before it."""
        pairs = self._pairs()
        if [old for _, old in pairs] != sorted(old for _, old in pairs):
            return None  # the list was sorted anew
        new, old = (
            [sum(pair[side] < place for pair in pairs) for place in range(count)]
            for side, count in enumerate((len(self.students), len(self.papers)))
        )
        return new, old

    def _tell_apart(
        self, group: Group, renumbered: bool, neighbours: tuple[list[int], list[int]] | None
    ) -> None:
        new, old = group
        now, before = {self.students[n].number for n in new}, {self._listed[o].number for o in old}
        # At the end of a list nobody shows whether those after a leaver were renumbered.
        counted = all(number.isdecimal() and int(number) <= len(self.papers) for number in before)
        at_end = all(known < max(old) for _, known in self._pairs())
        last = counted and at_end and self._listed[max(old)].number not in now
        nested = before <= now or (now <= before and not last)
        apart = all(
            a.number == b.number or a.is_far_from(b)
            for a, b in product((self.students[n] for n in new), [self._listed[o] for o in old])
        )
        if now == before or apart or (nested and not renumbered):
            self._pair(lambda student: student.identity, group)
            self._pair(lambda student: student.number, self._still_open(group))
            return
        if neighbours:
            for count in {neighbours[0][place] for place in new}:
                here = [place for place in new if neighbours[0][place] == count]
                there = [o for o in old if neighbours[1][o] == count and o < len(self.key.papers)]
                if len(here) == len(there):
                    self._found |= dict(zip(here, there, strict=True))
        if all(left := self._still_open(group)):
            self._unclear.append(left)

    def _still_open(self, group: Group) -> Group:
        taken = set(self._found.values())
        new = [place for place in group[0] if place not in self._found]
        return new, [place for place in group[1] if place not in taken]

    def _by_spelling(self) -> None:
        """A mended name must have kept its id, or its place between the same students."""
        neighbours = self._neighbours()
        new, old = self._open()
        unclear = [{place for group in self._unclear for place in group[side]} for side in (0, 1)]

        def fits(n: int, o: int) -> bool:
            a, b = self.students[n], self._listed[o]
            stayed = (
                neighbours and o < len(self.key.papers) and neighbours[0][n] == neighbours[1][o]
            )
            placed = a.number == b.number != "" or (stayed and not a.is_far_from(b))
            return bool(placed) and alike(a.name, b.name)

        fitting = [
            (n, o)
            for n in set(new) - unclear[0]
            for o in set(old) - unclear[1]
            if fits(n, o) and not _are_two(self.students[n], self._listed[o])
        ]
        numbered = [(n, o) for n, o in fitting if self.students[n].number == self._listed[o].number]
        for pairs in (numbered, fitting):
            taken = set(self._found.values())
            pairs = [(n, o) for n, o in pairs if n not in self._found and o not in taken]
            self._take(
                ([n for n, o in pairs if o == old], [o for n, o in pairs if n == new])
                for new, old in pairs
            )


def _logins(student: Student) -> frozenset[str]:
    return frozenset(login.casefold() for _, login in student.logins)


def _are_two(one: Student, other: Student) -> bool:
    """Namesakes, by ids and logins that both differ."""
    logins = _logins(one), _logins(other)
    return one.number != other.number and all(logins) and logins[0].isdisjoint(logins[1])
