"""Pupils by quizzes, with each pupil's average."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from escoba.classroom.classes.folders import ClassFolder
from escoba.classroom.classes.roster import Pupil, in_order
from escoba.classroom.desk.history import take_news
from escoba.classroom.grading.counting import Grade
from escoba.classroom.grading.grades import Grades
from escoba.classroom.grading.inbox import take_in
from escoba.classroom.grading.marks_sheet import ID, NAME, OUT_OF
from escoba.classroom.grading.problems import Problem
from escoba.classroom.grading.reports import STATUS
from escoba.classroom.grading.typed_marks import ABSENCES, ABSENT, EXCUSED, rounded
from escoba.classroom.quiz.answer_key import SetQuiz
from escoba.classroom.quiz.set_quizzes import quizzes_of, titles_of
from escoba.files.spreadsheets.writing import CellValue, csv_bytes, xlsx_bytes
from escoba.files.user_files import words
from escoba.long_tasks import LongTask
from escoba.text import Message, languages, msg

AVERAGE, LEFT = msg("Average"), msg("has left")
LARGEST_SCALE, LARGEST_WEIGHT = 1000, 100


class Column(NamedTuple):
    title: str  # unlike any other heading
    grades: Grades

    @property
    def quiz(self) -> SetQuiz:
        return self.grades.quiz

    def result(self, pupil: Pupil) -> Grade | None:
        """None if the quiz was not theirs to take."""
        case = self.grades.cases.get(pupil.uid)
        return case.result if case else None

    def cell(self, pupil: Pupil) -> float | Message | None:
        """Their mark, or the kind of their absence. None is not yet marked."""
        if not (result := self.result(pupil)):
            return None
        return ABSENCES.get(result.status) or result.score


class Average(NamedTuple):
    value: float | None
    counted: int  # quizzes
    due: int  # those too that they missed without an excuse, while classmates have marks

    @property
    def remark(self) -> Message | None:
        """So that an average which a missed quiz has left high is not taken for a whole one."""
        if self.value is None or self.counted == self.due:
            return None
        return msg("from {n} of {count} quizzes", n=self.counted, count=self.due)


class BookLine(NamedTuple):
    """A pupil's line of the book, as the page, the sheet and their own report show it."""

    pupil: Pupil
    cells: list[float | Message | None]  # by column
    average: Average

    @property
    def remark(self) -> Message | None:
        return self.average.remark if self.pupil.is_member else LEFT


@dataclass
class Book:
    pupils: list[Pupil]  # the class, and then those who left it with marks
    out_of: float
    absent_is_zero: bool
    columns: list[Column]
    strays: list[Problem]  # what lies among the quizzes' folders and belongs to none
    news: list[Message]  # marks that a file has changed, which the teacher has not seen yet

    def __post_init__(self) -> None:
        self._marked = [c for c in self.columns if c.quiz.weight and c.grades.scored]

    def _in_quizzes(self, problems: Sequence[tuple[Column, Problem]]) -> list[Message]:
        return [msg("“{title}”: {said}", title=c.title, said=p.message()) for c, p in problems]

    @property
    def troubles(self) -> list[Message]:
        """All that needs the teacher."""
        found = self._in_quizzes([(c, p) for c in self.columns for p in c.grades.questions])
        return found + [each.message() for each in self.strays if each.needs_teacher]

    @property
    def asides(self) -> list[Message]:
        """All that does not count by the teacher's own word."""
        found = self._in_quizzes([(c, p) for c in self.columns for p in c.grades.asides])
        return found + [each.message() for each in self.strays if not each.needs_teacher]

    def average(self, pupil: Pupil) -> Average:
        """Each quiz counts by its weight, however many questions it has."""
        earned = weights = 0.0
        counted = due = 0
        for column in self._marked:
            if (result := column.result(pupil)) and result.status != EXCUSED:
                due += 1
                if result.score is not None or (result.status == ABSENT and self.absent_is_zero):
                    earned += column.quiz.weight * (result.score or 0) / column.quiz.most
                    weights, counted = weights + column.quiz.weight, counted + 1
        return Average(rounded(self.out_of * earned / weights) if weights else None, counted, due)

    def line(self, pupil: Pupil) -> BookLine:
        return BookLine(pupil, [column.cell(pupil) for column in self.columns], self.average(pupil))

    def lines(self) -> list[BookLine]:
        return [self.line(pupil) for pupil in self.pupils]

    def sheet(self, suffix: str, lang: str) -> bytes:
        def text(cell: CellValue | Message) -> CellValue:
            return words(cell, lang) if isinstance(cell, Message) else cell

        lines = self.lines()
        rows: list[list[CellValue | Message]] = [
            [NAME, ID, *(column.title for column in self.columns), AVERAGE, STATUS]
        ]
        for line in lines:
            pupil = line.pupil
            rows.append([pupil.name, pupil.id, *line.cells, line.average.value, line.remark])
        if not any(line.remark for line in lines):
            rows = [row[:-1] for row in rows]
        if suffix.lower() != ".xlsx":
            return csv_bytes([*map(text, row)] for row in rows)
        rows += [[], [OUT_OF, None, *(c.quiz.most for c in self.columns), rounded(self.out_of)]]
        return xlsx_bytes([[*map(text, row)] for row in rows], lang)


def open_book(home: ClassFolder) -> LongTask[Book]:
    """It first takes in what is new in the quizzes' folders."""
    inbox = yield from take_in(home)
    taken = {words(title, lang) for title in (NAME, ID, AVERAGE, STATUS) for lang in languages()}
    with home.ledger.reading():
        now, quizzes = home.read(), quizzes_of(home)
        titles = titles_of(quizzes, taken)
        columns = [Column(titles[quiz.id], Grades(home, quiz, inbox.problems)) for quiz in quizzes]
    marked = {
        uid for column in columns for uid, case in column.grades.cases.items() if case.versions
    }
    listed = in_order(each for each in now.roster.everyone if each.is_member or each.uid in marked)
    return Book(
        sorted(listed, key=lambda pupil: not pupil.is_member),
        now.out_of,
        now.absent_is_zero,
        columns,
        [problem for problem in inbox.problems if not problem.quiz],
        take_news(home),
    )
