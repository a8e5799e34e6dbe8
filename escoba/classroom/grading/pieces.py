"""A piece of work, as the ledger has it: a hand-in, one phone's answers, or a row of marks."""

import json
import sqlite3
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from escoba.classroom.class_list.person import Person
from escoba.classroom.grading.typed_marks import Marks
from escoba.classroom.ledger.database import Database, as_json, insert
from escoba.classroom.quiz.judging import judge
from escoba.classroom.quiz.papers import Paper
from escoba.drills.questions import as_data
from escoba.text import Message, msg, msgn

# Where a piece came from. SET is a mark that the teacher set for a pupil who had no work.
FILE, SHEET, DESK, ROOM, SET = "file", "sheet", "desk", "room", "set"
# Why it has no pupil: its name is like one, or like none; its name, id and paper point to
# different pupils; or earlier work under that name was moved.
SIMILAR, UNKNOWN, MIXED, MOVED = "similar", "unknown", "mixed", "moved"


@dataclass
class Piece:
    """Its fields are the columns of the table `work`."""

    quiz: str
    origin: str
    at: str
    marks: Marks
    id: int = 0
    pupil: str | None = None
    first_pupil: str | None = None
    doubt: str = ""
    paper: str = ""
    source: str = ""
    attempt: str = ""
    digest: str = ""
    written_name: str = ""
    written_id: str = ""
    answers: str = field(default="{}", repr=False)
    override: float | None = None
    override_of: int | None = None
    came: int = 0
    picked: int = 0
    removed: bool = False
    replaced: bool = False

    @property
    def written(self) -> Person:
        return Person(self.written_name, self.written_id)

    @property
    def has_answers(self) -> bool:
        return self.origin in (FILE, ROOM)

    @cached_property
    def given(self) -> dict[str, Any]:
        """The answers, by question number. One that could not be read is left out."""
        answers = json.loads(self.answers).items()
        return {n: answer for n, answer in answers if self.marks.each[int(n) - 1] is not None}

    @property
    def spoilt(self) -> list[int]:
        return sorted(
            int(number) for number in json.loads(self.answers) if number not in self.given
        )

    @property
    def file_name(self) -> str:
        return self.source if self.origin == FILE else self.source.rpartition("/")[2]

    @property
    def label(self) -> Message:
        if self.origin in (FILE, SHEET):
            return msg("{name}", name=self.file_name)
        if self.origin == ROOM:
            return msg("what they answered in the room")
        return msg("what you entered at the desk")

    def summary(self, most: int) -> Message:
        if self.has_answers:
            return msgn("{n} answer", "{n} answers", n=len(self.given))
        if self.origin == SET:
            return msg("{n} of {most}", n=self.override, most=self.override_of)
        return self.marks.describe(most)

    def describe(self, most: int) -> Message:
        return msg("{row} ({name})", row=self.label, name=self.summary(most))


def _piece(row: sqlite3.Row) -> Piece:
    columns: dict[str, Any] = dict(zip(row.keys(), row, strict=True))
    columns["marks"] = Marks(**json.loads(columns["marks"]))
    return Piece(**columns)


def read_pieces(db: Database, where: str, *values: object) -> list[Piece]:
    """In the order in which they came."""
    return [*map(_piece, db.execute(f"SELECT * FROM work WHERE {where} ORDER BY id", values))]


def pieces_of(db: Database, quiz: str, *pupils: str) -> list[Piece]:
    """Of everyone, or of those with these uids. What was replaced is left out."""
    whose = f"AND pupil IN ({', '.join('?' * len(pupils))})" if pupils else ""
    return read_pieces(db, f"quiz = ? AND NOT replaced {whose}", quiz, *pupils)


def stored_marks(marks: Marks) -> str:
    return as_json(vars(marks))


def insert_piece(db: Database, piece: Piece, **more: object) -> int:
    columns = {name: getattr(piece, name) for name in Piece.__dataclass_fields__ if name != "id"}
    return insert(db, "work", **columns | {"marks": stored_marks(piece.marks)} | more)


def marked(paper: Paper, answers: Mapping[str, Any]) -> tuple[Marks, str]:
    """The marks of these answers, and the answers as they are stored."""
    each: list[float | None] = [None] * len(paper.stored)
    causes, kept = [], dict[int, object]()
    for number, question in enumerate(paper.questions, 1):
        if str(number) in answers:
            kept[number] = None  # unless it can be read
            with suppress(ValueError, TypeError, RecursionError):
                given = question.read(answers[str(number)])
                verdict = judge(question, given)
                each[number - 1], kept[number] = verdict.correct, as_data(given)
                if verdict.mistake:
                    causes.append((number, verdict.mistake))
    return Marks(each, sum(map(bool, each)), causes=causes), as_json(kept)
