"""The pieces of a pupil's work: a hand-in, or a row of marks."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from escoba.classroom.grading.choices import OF_WORK, digest
from escoba.classroom.grading.typed_marks import Marks
from escoba.classroom.quiz.hand_in import HandIn
from escoba.classroom.quiz.key import TYPED_MARKS
from escoba.classroom.quiz.papers import Paper
from escoba.drawing.markup import Markup
from escoba.text import Message, msg, msgn
from escoba.text.spelling import tidy


class Turn(NamedTuple):
    """In the room, each phone that a name passes to has a file of its own answers."""

    attempt: str  # the same in all turns that go on from one blank paper
    number: int
    phone: str

    @staticmethod
    def of(path: Path) -> "Turn":
        found = re.match(r"[a-z]+-([a-z]+)-(\d{1,4})-([a-z]+)\.", path.name)
        return Turn(found[1], int(found[2]), found[3]) if found else Turn("first", 0, "")


Turns = list[tuple[Path, HandIn]]


def attempts(files: Turns) -> list[Turns]:
    """A pupil's files from the room, by attempt, with the first turn first."""
    found = defaultdict(list)
    for path, hand_in in files:
        found[hand_in.code, Turn.of(path).attempt].append((path, hand_in))
    return [
        sorted(own, key=lambda each: (Turn.of(each[0]).number, each[1].saved))
        for own in found.values()
    ]


def file_mark(paper: Paper, of_content: str) -> str:
    return f"{paper.code}:{of_content}"


def room_mark(path: Path) -> str:
    return f"{path.parent.name}/{path.name.partition('.')[0]}"


def room_digest(path: Path, of_content: str) -> str:
    """It stays the same as the file grows. One from before there were turns keeps its own."""
    return digest(room_mark(path).encode()) if Turn.of(path).number else of_content


@dataclass(frozen=True)
class Copy:
    """One hand-in of a paper. A pupil may send several."""

    paper: Paper
    hand_in: HandIn
    name: str
    digest: str
    path: Path | None
    turn: Turn | None = None  # in the room, where it lies in a pupil's folder and may still grow
    turns: Sequence["Copy"] = ()  # that it is made of, the first first

    @property
    def mark(self) -> str:
        """What a move knows it by."""
        if self.turn and self.path:
            return room_mark(self.path)
        return file_mark(self.paper, self.digest)

    @property
    def parts(self) -> Sequence["Copy"]:
        return self.turns or [self]

    @cached_property
    def answers(self) -> dict[int, Any]:
        """Those that can be read, by question number."""
        read = {}
        for number, question in enumerate(self.paper.questions, 1):
            if str(number) in self.hand_in.answers:
                with suppress(ValueError, TypeError, RecursionError):
                    read[number] = question.read(self.hand_in.answers[str(number)])
        return read

    @property
    def spoilt(self) -> list[int]:
        numbers = range(1, len(self.paper.stored) + 1)
        return [n for n in numbers if str(n) in self.hand_in.answers and n not in self.answers]

    def summary(self) -> Message:
        return msgn("{n} answer", "{n} answers", n=len(self.answers))

    @property
    def label(self) -> Markup:
        return msg("what they answered in the room") if self.turn else self.name

    def describe(self) -> Message:
        return msgn(
            "{name} ({n} answer)", "{name} ({n} answers)", n=len(self.answers), name=self.label
        )


class Typed(NamedTuple):
    """One row of a marks sheet."""

    marks: Marks
    name: str
    path: Path
    row: int
    mark: str  # what a move knows it by
    earlier: Sequence[str]  # marks that it had before it was corrected
    named: bool  # by the teacher, for this grading

    @property
    def paper(self) -> Paper:
        return self.marks.paper

    @property
    def parts(self) -> Sequence["Typed"]:
        return [self]

    @property
    def digest(self) -> str:
        return self.marks.digest

    @property
    def at_desk(self) -> bool:
        return self.path.as_posix().endswith(TYPED_MARKS)

    @property
    def label(self) -> Markup:
        return msg("what you entered at the desk") if self.at_desk else self.name

    def summary(self) -> Message:
        return self.marks.describe()

    def describe(self) -> Message:
        place = self.label if self.at_desk else msg("{name}, row {n}", name=self.name, n=self.row)
        return msg("{row} ({name})", row=place, name=self.marks.describe())


def digests(work: Copy | Typed) -> set[str]:
    return {part.digest for part in work.parts}


def holders(work: Copy | Typed) -> list[str]:
    """What a changed mark of this work may be kept under, and first of all a new one."""
    if isinstance(work, Typed):
        return [OF_WORK + mark for mark in (work.mark, *work.earlier)]
    return [OF_WORK + (each.mark if each.turn else each.digest) for each in work.parts]


def with_turns_joined(work: Iterable[Copy | Typed]) -> list[Copy | Typed]:
    """A paper that went from phone to phone is one hand-in."""
    whole: list[Copy | Typed] = []
    in_room = {}
    for each in work:
        if isinstance(each, Copy) and each.turn and each.path:
            in_room[each.path] = each
        else:
            whole.append(each)
    for attempt in attempts([(path, each.hand_in) for path, each in in_room.items()]):
        turns = [in_room[path] for path, _ in attempt]
        hand_in = HandIn.joined([each.hand_in for each in turns])
        parts = [*{each.mark: each for each in turns}.values()]  # two laptops may each have one
        whole.append(replace(turns[0], hand_in=hand_in, turns=parts if len(parts) > 1 else ()))
    return whole


def is_called(work: Copy | Typed, name: str) -> bool:
    """By its path, or by the name that the notices give it."""
    if isinstance(work, Copy) and work.turns:
        return any(is_called(each, name) for each in work.turns)
    if work.path and Path(name).is_file():
        return os.path.realpath(work.path) == os.path.realpath(name)
    return f"/{work.name}".endswith("/" + tidy(name).replace("\\", "/"))
