"""The class list: who is on it, what was left out, and what is wrong with it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from escoba.classroom import limits
from escoba.classroom.class_list.columns import Columns, find_columns, serial_column
from escoba.classroom.class_list.headings import is_figure, is_name, share
from escoba.classroom.class_list.other_rows import other_rows, unnumbered_rows
from escoba.classroom.class_list.people_table import Line, Table, read_table
from escoba.classroom.class_list.student import Student
from escoba.classroom.user_files import at, words
from escoba.drawing.markup import Markup
from escoba.engine.errors import UnreadableError
from escoba.engine.typed import plain
from escoba.text import Message, msg, msgn

_ERROR_CELL = re.compile(r"#(N/A|REF!|VALUE!|NAME\?|DIV/0!|NULL!|NUM!|SPILL!|CALC!|#+)|Err:\d+")
_ROUNDED = re.compile(r"\d([.,/٫]\d+)?[eE]\+\d+")
_DATE = re.compile(
    r"\d{4}-\d\d-\d\d 00:00:00|\d\d?-(Jan|Feb|Ma[ry]|Apr|Ju[nl]|Aug|Sep|Oct|Nov|Dec)"
)
_LOST = re.compile(r"\ufffd|\?\?|[^\W\d]\?|\?[^\W\d]")
_NUMBERING = re.compile(r"^\s*\d{1,3}\s*[-.)ـ]\s*(?=[^\W\d])")


def row_named(number: int) -> Message:
    return msg("Row {n}", n=number)


def rows_named(numbers: list[int]) -> Message:
    return msgn("Row {numbers}", "Rows {numbers}", n=len(numbers), numbers=numbers[:40])


def is_rounded(cell: str) -> bool:
    return bool(_ROUNDED.fullmatch(plain(cell)))


@dataclass(frozen=True)
class ClassList:
    table: Table
    columns: Columns
    ticks: Mapping[int, bool] = field(default_factory=dict)  # the teacher's word on a row

    @property
    def lines(self) -> list[Line]:
        return [*self.table.above, *self.table.lines]

    @cached_property
    def left_out(self) -> dict[int, Message]:
        """Why, by row number."""
        found = other_rows(self.table, self.columns)
        unticked = {n: msg("you unticked it") for n, ticked in self.ticks.items() if not ticked}
        return {n: why for n, why in (unticked | found).items() if not self.ticks.get(n)}

    def toggled(self, number: int) -> "ClassList":
        return replace(self, ticks={**self.ticks, number: number in self.left_out})

    def with_student(self, name: str, number: str) -> "ClassList":
        cells = [""] * len(self.table.header)
        cells[self.columns.name[0]] = name
        if self.columns.id is not None:
            cells[self.columns.id] = number
        line = Line(max((each.number for each in self.lines), default=0) + 1, cells)
        table = self.table._replace(lines=[*self.table.lines, line])
        ticks = {each.number: each.number not in self.left_out for each in self.table.lines}
        return replace(self, table=table, ticks=ticks | {line.number: True})

    def column_name(self, place: int) -> Markup:
        return self.table.header[place][:40] or msg("column {n}", n=place + 1)

    def students(self) -> list[Student]:
        """Or an error that names the rows."""
        if not self.columns.name:
            raise UnreadableError(
                msg(
                    "No column of names was found. Write “name” in the row above the first student."
                )
            )
        lines = [line for line in self.lines if line.number not in self.left_out]
        if len(lines) > limits.STUDENTS:
            raise UnreadableError(msg("A class may have at most {n} students.", n=limits.STUDENTS))
        if not lines:
            raise UnreadableError(msg("There are no students below the header."))
        self._check_cells(lines)
        seen: dict[str, int] = {}
        ids = [] if self.columns.id is None else [line.cells[self.columns.id] for line in lines]
        # A word that stands for "none" among numbers, such as اتباع.
        no_ids = {
            cell
            for cell in ids
            if is_name(cell) and ids.count(cell) > 1 and share(ids, is_figure) >= 0.5
        }
        students = []
        for line in lines:
            with at(row_named(line.number)):
                student = self.columns.student(self.table.header, line.cells)
                _check_name(student)
            student = replace(student, id="") if student.id in no_ids else student
            if (first := seen.setdefault(student.identity, line.number)) != line.number:
                raise UnreadableError(_twice(student, first, line.number))
            students.append(student)
        return students

    def _check_cells(self, lines: list[Line]) -> None:
        ids = [] if self.columns.id is None else [self.columns.id]
        faults = (
            (
                [*self.columns.name, *ids],
                _ERROR_CELL.fullmatch,
                msg("A cell shows a spreadsheet's error, such as {text}. Mend it.", text="#N/A"),
            ),
            (
                ids,
                is_rounded,
                msg(
                    "Excel rounded the ids. Open the original list, set that column to text, "
                    "and save it as xlsx."
                ),
            ),
            (ids, _DATE.fullmatch, msg("Excel took the id for a date. Set that column to text.")),
        )
        for places, test, why in faults:
            if bad := [line.number for line in lines if any(test(line.cells[n]) for n in places)]:
                raise UnreadableError(msg("{place}: {why}", place=rows_named(bad), why=why))
        if split := next((line for line in lines if line.overflows), None):
            raise UnreadableError(
                msg(
                    "Row {n} has more cells than the header. "
                    "Put quotation marks around a name that holds a comma.",
                    n=split.number,
                )
            )

    def account(self) -> list[Message]:
        """What was read, for the teacher to check."""

        def named(place: int) -> Markup:
            name = self.column_name(place)
            return msg("“{title}”", title=name) if isinstance(name, str) else name

        columns = self.columns
        said = [msg("The names come from: {columns}.", columns=[*map(named, columns.name)])]
        if columns.id is not None:
            said.append(msg("The ids come from: {column}.", column=named(columns.id)))
        if columns.logins:
            kept = [*map(named, columns.logins)]
            said.append(msg("Kept for the grade sheet: {columns}.", columns=kept))
        used = {*columns.name, columns.id, *columns.logins, serial_column(self.table)}
        if rest := [
            n for n in range(len(self.table.header)) if n not in used and any(self.table.column(n))
        ]:
            said.append(msg("Not used: {columns}.", columns=[*map(named, rest[:12])]))
        bare = unnumbered_rows(self.table, columns)
        if bare := [n for n in bare if n not in self.left_out and n not in self.ticks]:
            doubt = msg("It has no number or id, unlike the others. Check that it is a student.")
            said.append(msg("{place}: {why}", place=rows_named(bare), why=doubt))
        return said + [
            msg("Row {n} is left out, because {why}: {text}", n=row.number, why=why, text=row.text)
            for row in self.lines
            if (why := self.left_out.get(row.number))
        ]


def read_class_list(data: bytes) -> ClassList:
    table = read_table(data)
    if len(table.header) == 1 and share(table.column(0), _NUMBERING.match) > 0.5:
        lines = [line._replace(cells=[_NUMBERING.sub("", line.cells[0])]) for line in table.lines]
        table = table._replace(lines=lines)
    return ClassList(table, find_columns(table))


def typed_class_list(text: str) -> ClassList:
    """Names that were typed, one on each line, or columns pasted from a spreadsheet."""
    found = read_class_list(text.encode(errors="replace"))
    alone = len(found.table.header) == 1 and not found.columns.name
    return replace(found, columns=Columns((0,))) if alone else found


def class_list_of(students: Sequence[Student], lang: str) -> ClassList:
    """The list that a quiz was made for."""
    kept = list(dict.fromkeys(title for student in students for title, _ in student.logins))
    header = [words(msg("Name"), lang), words(msg("ID"), lang), *kept]
    lines = [
        Line(number, [each.name, each.id, *(dict(each.logins).get(title, "") for title in kept)])
        for number, each in enumerate(students, 1)
    ]
    columns = Columns((0,), 1, tuple(range(2, len(header))))
    return ClassList(Table(header, [], [], lines), columns, {line.number: True for line in lines})


def _check_name(student: Student) -> None:
    if not student.name:
        raise UnreadableError(
            msg("There is an id, but no name.") if student.id else msg("There is no name.")
        )
    if _LOST.search(student.name):
        raise UnreadableError(
            msg(
                "“{name}” lost letters when the file was saved. Save it as xlsx or as CSV UTF-8.",
                name=student.name,
            )
        )


def _twice(student: Student, first: int, second: int) -> Message:
    if student.id:
        return msg("Rows {a} and {b} have the same id, {id}.", a=first, b=second, id=student.id)
    return msg(
        "Rows {a} and {b} both say “{name}”. If they are two students, "
        "give them an id column or add something to one name.",
        a=first,
        b=second,
        name=student.name,
    )
