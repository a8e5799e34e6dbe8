"""Pupils by quizzes, with each pupil's average."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

from escoba.classroom.book.quiz_marks import QuizMarks, quiz_marks, roster_code
from escoba.classroom.classes.book_settings import read_settings
from escoba.classroom.classes.folders import ClassFolder
from escoba.classroom.classes.roster import Pupil, in_order
from escoba.classroom.desk.quiz_folders import quizzes_in
from escoba.classroom.grading.marks_sheet import ID, NAME, OUT_OF
from escoba.classroom.grading.reports import STATUS
from escoba.classroom.grading.typed_marks import added
from escoba.classroom.spreadsheets.writing import Cell, csv_bytes, xlsx_bytes
from escoba.classroom.user_files import words
from escoba.classroom.work import Work
from escoba.engine.errors import EscobaError
from escoba.files import trouble
from escoba.text import Message, languages, msg

AVERAGE, LEFT = msg("Average"), msg("has left")
SCALES = {"fa": 20}  # by language. Any other counts out of 100
LARGEST_SCALE, LARGEST_WEIGHT = 1000, 100


class Column(NamedTuple):
    folder: str
    title: str  # unlike any other heading
    weight: float  # 0 leaves it out of the average
    quiz: QuizMarks

    def score(self, pupil: Pupil) -> float | None:
        mark = self.quiz.marks.get(pupil.key)
        return mark.score if mark else None


@dataclass
class Book:
    pupils: list[Pupil]  # the class, and then those who left it with marks
    out_of: float | None
    columns: list[Column] = field(default_factory=list)
    troubles: list[Message] = field(default_factory=list)

    def scale(self, lang: str) -> float:
        return self.out_of or SCALES.get(lang, 100)

    def average(self, pupil: Pupil, lang: str) -> float | None:
        """Each quiz counts by its weight, however many questions it has. A missed one does not."""
        earned = weights = 0.0
        for column in self.columns:
            if (score := column.score(pupil)) is not None:
                earned += column.weight * score / column.quiz.most
                weights += column.weight
        return added([self.scale(lang) * earned / weights]) if weights else None

    def sheet(self, suffix: str, lang: str) -> bytes:
        has_leavers = not all(pupil.is_member for pupil in self.pupils)
        head = NAME, ID, *(each.title for each in self.columns), AVERAGE, *[STATUS] * has_leavers
        rows: list[Sequence[Cell]] = [[t if isinstance(t, str) else words(t, lang) for t in head]]
        for pupil in self.pupils:
            scores = [*(each.score(pupil) for each in self.columns), self.average(pupil, lang)]
            status = None if pupil.is_member else words(LEFT, lang)
            rows.append([pupil.name, pupil.id, *scores, *[status] * has_leavers])
        if suffix.lower() != ".xlsx":
            return csv_bytes(rows)
        full = [*(each.quiz.most for each in self.columns), self.scale(lang)]
        rows += [[], [words(OUT_OF, lang), None, *full]]
        return xlsx_bytes(rows, lang)


def open_book(home: ClassFolder) -> Work[Book]:
    settings, roster = read_settings(home), home.read().roster
    order = {name: place for place, name in enumerate(settings.weights)}
    folders = sorted(quizzes_in(home.quizzes), key=lambda f: (order.get(f.name, -1), f.name))
    book, code = Book([], settings.out_of), roster_code(roster)
    taken = {words(title, lang) for title in (NAME, ID, AVERAGE, STATUS) for lang in languages()}
    for done, folder in enumerate(folders):
        try:
            quiz = quiz_marks(folder, code)
        except (EscobaError, OSError) as error:
            left_out = msg(
                "“{name}” is not in the book. {why}", name=folder.name, why=trouble(error)
            )
            book.troubles.append(left_out)
            continue
        numbered = (
            f"{quiz.title} ({words(n, quiz.lang)})" if n > 1 else quiz.title for n in count(1)
        )
        taken.add(title := next(each for each in numbered if each not in taken))
        book.columns.append(Column(folder.name, title, settings.weights.get(folder.name, 1), quiz))
        if quiz.uncounted:
            book.troubles.append(
                msg(
                    "Some work for “{title}” is not counted. Grade that quiz to see why.",
                    title=title,
                )
            )
        yield done / len(folders)
    everyone = home.read().roster.everyone  # marks may have named new pupils
    marked = {key for column in book.columns for key in column.quiz.marks}
    listed = in_order(each for each in everyone if each.is_member or each.key in marked)
    book.pupils = sorted(listed, key=lambda pupil: not pupil.is_member)
    return book
