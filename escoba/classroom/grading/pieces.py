"""The pieces of a pupil's work: a hand-in, or a row of marks."""

import os
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from escoba.classroom.grading.typed_marks import Marks
from escoba.classroom.quiz.hand_in import HandIn
from escoba.classroom.quiz.key import TYPED_MARKS
from escoba.classroom.quiz.papers import Paper
from escoba.drawing.markup import Markup
from escoba.text import Message, msg, msgn
from escoba.text.spelling import tidy


@dataclass(frozen=True)
class Copy:
    """One hand-in of a paper. A pupil may send several."""

    paper: Paper
    hand_in: HandIn
    name: str
    digest: str
    path: Path | None
    in_room: bool = False  # so it lies in its pupil's own folder, and may still grow

    @property
    def mark(self) -> str:
        """What a move knows it by."""
        return "/".join(self.path.parts[-2:]) if self.in_room and self.path else self.digest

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

    def describe(self) -> Message:
        return msgn(
            "{name} ({n} answer)", "{name} ({n} answers)", n=len(self.answers), name=self.name
        )


class Typed(NamedTuple):
    """One row of a marks sheet."""

    marks: Marks
    name: str
    path: Path
    row: int
    mark: str  # what a move knows it by, even after its marks are corrected
    named: bool  # by the teacher, for this grading

    @property
    def paper(self) -> Paper:
        return self.marks.paper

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


def is_called(work: Copy | Typed, name: str) -> bool:
    """By its path, or by the name that the notices give it."""
    if work.path and Path(name).is_file():
        return os.path.realpath(work.path) == os.path.realpath(name)
    return f"/{work.name}".endswith("/" + tidy(name).replace("\\", "/"))
