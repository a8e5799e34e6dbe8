"""Marks from paper, which the teacher types into a spreadsheet."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from escoba.classroom.class_list.columns import find_columns, is_unique, serial_column
from escoba.classroom.class_list.headings import heading, is_name, words_of
from escoba.classroom.class_list.people_table import Line, PeopleTable
from escoba.classroom.class_list.person import Person
from escoba.classroom.class_list.reading import is_rounded, row_named, rows_named
from escoba.classroom.classes.roster import Roster
from escoba.classroom.grading import typed_marks
from escoba.classroom.grading.typed_marks import Marks
from escoba.classroom.quiz.answer_key import SetQuiz
from escoba.classroom.quiz.lettered_forms import FORM, form_called
from escoba.engine.errors import EscobaError, UnreadableError
from escoba.files.user_files import words
from escoba.text import Message, languages, msg
from escoba.text.spelling import folded

NAME, ID, CODE, TOTAL, OUT_OF = msg("Name"), msg("ID"), msg("Paper"), msg("Total"), msg("Out of")
SUFFIXES = (".csv", ".tsv", ".xlsx", ".xls", ".ods")
_QUESTION = re.compile(r"(?:q|question|س|سوال|سؤال|پرسش)?(\d{1,3})")
_FIGURE = r"\d{1,3}([./,٫]\d+)?"
_MARKED = r"(?<!\S)(\d|[^\w\s-]|[^\W\d](?!\S))"  # a figure, a sign or a lone letter
_TOTAL = re.compile(
    r"(?:(?:total|final|quiz) )?(?:total|sum|score|marks?|grade|points|nota"
    r"|(?:(?:جمع|مجموع) )?(?:جمع|مجموع|نمره|نمرات)(?: ها)?(?: کل| نهایی| آزمون)?)"
    r"(?: (?:out of|of|از))?(?: (\d{1,3}))?"
)
_SUMMARY = re.compile(
    r"(?:class )?(?:mean|average|median|total|sum|max(?:imum)?|min(?:imum)?)"
    r"|(?:میانگین|معدل|میانه|جمع|مجموع|بیشترین|کمترین|بارم)(?: کل| کلاس| نمره| نمرات)*"
)


class MarksRow(NamedTuple):
    number: int
    written: Person
    code: str  # of its paper, if it gives one
    marks: Marks

    def fault(self, why: Message) -> Message:
        who = msg("{row} ({name})", row=row_named(self.number), name=self.written.name[:40])
        return msg("{place}: {why}", place=who, why=why)


class Reading(NamedTuple):
    rows: list[MarksRow]
    unread: list[MarksRow]  # filled in, but with no marks that can be read
    faults: list[Message]


def is_marks_name(name: str) -> bool:
    return name.lower().startswith("marks") and name.lower().endswith(SUFFIXES)


def column(header: list[str], title: Message) -> int | None:
    """Where this heading stands, in any language."""
    known = {heading(words(title, lang)) for lang in languages()}
    return next((place for place, cell in enumerate(header) if heading(cell) in known), None)


def is_grade_sheet(table: PeopleTable) -> bool:
    return None not in (column(table.header, OUT_OF), column(table.header, msg("Status")))


class MarksSheet:
    def __init__(self, table: PeopleTable, quiz: SetQuiz, roster: Roster) -> None:
        self.table, self.quiz, self.roster = table, quiz, roster
        self.columns, self.code = find_columns(table), column(table.header, CODE)
        if self.columns.id is None:
            self.columns = replace(self.columns, id=self._id_column())
        self.form = column(table.header, FORM) if quiz.forms else None
        most = len(quiz.skills)
        titles = (heading(re.sub(r"\.0+$", "", cell)) for cell in table.header)
        numbered = ((_QUESTION.fullmatch(title), n) for n, title in enumerate(titles))
        questions = sorted((int(found[1]), place) for found, place in numbered if found)
        self.questions = [place for _, place in questions]
        self.totals = self._total_columns(most)
        whole = [number for number, _ in questions] == [*range(1, most + 1)]
        if not self.columns.name or not (whole or (not questions and self.totals)):
            raise UnreadableError(
                msg("A marks sheet needs names, and columns 1 to {n} or a total.", n=most)
            )

    def _id_column(self) -> int | None:
        """Under an unknown heading: one without repeats, in which some pupil has their own id."""
        called, lines = self.roster.called, self.table.lines
        ids = [{n for p in called(self.columns.name_in(x.cells)) for n in p.numbers} for x in lines]
        for place in range(len(self.table.header) if any(ids) else 0):
            cells = [Person("", cell[:40]).number for cell in self.table.column(place)]
            is_own = any(
                len(cell) > 3 and cell in own for cell, own in zip(cells, ids, strict=True)
            )
            if is_own and is_unique(cells):
                return place
        return None

    def _total_columns(self, most: int) -> list[int]:
        header = self.table.header
        found = {n: m for n, cell in enumerate(header) if (m := _TOTAL.fullmatch(words_of(cell)))}
        fitting = {place for place, match in found.items() if int(match[1] or most) == most}
        fitting |= {place for place in [column(header, TOTAL)] if place is not None}
        if fitting or self.questions or not found:
            return sorted(fitting)
        raise UnreadableError(
            msg(
                "It is not clear which column is the total out of {n}: {columns}. "
                "Head that one “{title}”.",
                n=most,
                columns=[header[place] for place in found],
                title=TOTAL,
            )
        )

    def row_of(self, line: Line) -> MarksRow:
        """Without its marks."""
        person = self.columns.person(self.table.header, line.cells)
        code = "" if self.code is None else folded(line.cells[self.code])
        number = "" if is_rounded(person.id) else person.id
        return MarksRow(line.number, Person(person.name, number), code, Marks())

    def lines(self) -> list[Line]:
        """Sorting a sheet with its headings leaves pupils above them too."""
        above = [
            line
            for line in self.table.above
            if is_name(self.columns.name_in(line.cells)) and re.search(_MARKED, self._typed(line))
        ]
        return [line for line in (*above, *self.table.lines) if not self.table.repeats_header(line)]

    def _typed(self, line: Line) -> str:
        cells = (*self._cells(line), *self._totals(line))
        return " ".join("0" if typed_marks.absence_in(cell) else cell for cell in cells)

    def read(self, *, with_zeros: bool = False) -> Reading:
        """`with_zeros` takes a total of 0 beside blank cells for a mark."""
        lines, found = self.lines(), Reading([], [], [])
        summed = [] if with_zeros else self._summed_blanks(lines)
        empty = [line for line in lines if not (self._filled(line) or line.overflows)]
        passed_over = {*summed, *(line.number for line in empty)}
        filled = [line for line in lines if line.number not in passed_over]
        lettered = any(typed_marks.is_lettered(c) for line in filled for c in self._cells(line))
        for line in filled:
            row = MarksRow(line.number, Person(self.columns.name_in(line.cells)[:40]), "", Marks())
            if _SUMMARY.fullmatch(words_of(row.written.name)):
                continue  # such as the class's mean
            try:
                row = self.row_of(line)
                if not (marks := self._marks(line, lettered)).is_blank:
                    found.rows.append(row._replace(marks=marks))
            except EscobaError as error:
                found.unread.append(row)
                found.faults.append(row.fault(error.message))
        if summed:
            why = msg(
                "A total of 0 beside blank cells is no mark. "
                "For a real 0, type 0 under the questions."
            )
            found.faults.append(msg("{place}: {why}", place=rows_named(summed), why=why))
        found.faults.extend(self._unread_columns(empty))
        return found

    def _cells(self, line: Line) -> list[str]:
        return [line.cells[place] for place in self.questions]

    def _totals(self, line: Line) -> list[str]:
        return [line.cells[n] for n in self.totals if not typed_marks.is_blank(line.cells[n])]

    def _filled(self, line: Line) -> bool:
        return bool(self._totals(line)) or not all(map(typed_marks.is_blank, self._cells(line)))

    def _marks(self, line: Line, lettered: bool) -> Marks:
        if line.overflows:
            raise UnreadableError(msg("It has more cells than the header."))
        most, totals = len(self.quiz.skills), self._totals(line) or [""]
        read = [typed_marks.read_row(most, self._cells(line), t, lettered=lettered) for t in totals]
        marks, *others = [each for each in read if not each.is_blank] or read
        if not all(map(marks.agrees_with, others)):
            raise UnreadableError(msg("Its totals disagree: {totals}.", totals=totals))
        if self.form is None or typed_marks.is_blank(line.cells[self.form]):
            return marks
        form = form_called(line.cells[self.form], self.quiz.forms, self.quiz.lang)
        return replace(marks, form=form)

    def _summed_blanks(self, lines: list[Line]) -> list[int]:
        """The rows where a formula that was filled down has added up nothing."""
        bare = [line for line in lines if all(map(typed_marks.is_blank, self._cells(line)))]
        zeros = [
            line.number
            for line in bare
            if self.questions and self._totals(line)
            if all(map(typed_marks.is_zero, self._totals(line)))
        ]
        filled_down = all(map(self._totals, lines)) and len(zeros) > max(len(lines) / 2, 1)
        return zeros if len(bare) < len(lines) or filled_down else []

    def _unread_columns(self, empty: list[Line]) -> Iterator[Message]:
        """Figures beside no mark may be marks under a heading that we do not know."""
        known = {
            *self.questions,
            *self.totals,
            *self.columns.logins,
            self.columns.id,
            self.form,
        }
        for place in set(range(len(self.table.header))) - known - {serial_column(self.table)}:
            rows = [line.number for line in empty if re.fullmatch(_FIGURE, line.cells[place])]
            if rows and not is_grade_sheet(self.table):
                title = self.table.header[place][:40]
                why = msg(
                    "The column “{column}” is not read. A total goes under “{title}”.",
                    column=title,
                    title=TOTAL,
                )
                yield msg("{place}: {why}", place=rows_named(rows), why=why)
