"""The class list: who is on it, what was left out, and what is wrong with it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from escoba.classroom import limits
from escoba.classroom.class_list.columns import (
    Columns,
    doubted,
    find_columns,
    logins_in,
    may_hold_ids,
)
from escoba.classroom.class_list.headings import is_figure, is_name, share
from escoba.classroom.class_list.other_rows import other_rows, reads_as_title, unnumbered_rows
from escoba.classroom.class_list.people_table import Line, PeopleTable, read_table
from escoba.classroom.class_list.person import Person, check_no_id_in
from escoba.drawing.markup import Markup
from escoba.engine.errors import UnreadableError
from escoba.engine.typed import plain
from escoba.files import sizes
from escoba.files.spreadsheets.workbooks import Formula
from escoba.files.user_files import at
from escoba.text import Message, msg, msgn
from escoba.text.spelling import spelling

_ERROR_CELL = re.compile(r"#(N/A|REF!|VALUE!|NAME\?|DIV/0!|NULL!|NUM!|SPILL!|CALC!|#+)|Err:\d+")
_ROUNDED = re.compile(r"\d([.,/٫]\d+)?[eE]\+\d+")
_DATE = re.compile(
    r"\d{4}-\d\d-\d\d 00:00:00|\d\d?-(Jan|Feb|Ma[ry]|Apr|Ju[nl]|Aug|Sep|Oct|Nov|Dec)"
)
# Letters that became question marks, or UTF-8 that was opened in a code page and saved again.
_LOST = re.compile(r"\ufffd|\?\?|[^\W\d]\?|\?[^\W\d]|[ÃØÙطظ][\x80-\xbf\u2013-\u2122]")
_NUMBERING = re.compile(r"^\s*\d{1,3}\s*[-.)ـ]\s*(?=[^\W\d])")
_WITH_ID = re.compile(r"(\d{4,})[\s:–-]+(\D+)|(\D*[^\d\s(:–-])[\s(:–-]+(\d{4,})\)?")


def row_named(number: int) -> Message:
    return msg("Row {n}", n=number)


def rows_named(numbers: list[int]) -> Message:
    return msgn("Row {numbers}", "Rows {numbers}", n=len(numbers), numbers=numbers[:40])


def is_rounded(cell: str) -> bool:
    return bool(_ROUNDED.fullmatch(plain(cell)))


@dataclass(frozen=True)
class ClassList:
    table: PeopleTable
    columns: Columns
    asks_columns: bool = False
    asks_first_row: bool = False
    last_row: int | None = None  # the last pupil's, where the teacher has said so
    said: Mapping[int, bool] = field(default_factory=dict)  # whether a row is a pupil, by her word

    @property
    def lines(self) -> list[Line]:
        return [*self.table.above, *self.table.lines]

    @cached_property
    def left_out(self) -> dict[int, Message]:
        """Why, by row number."""
        found = other_rows(self.table, self.columns)
        for line in self.table.lines:
            if line.number > (self.last_row or line.number) or self.said.get(line.number) is False:
                found[line.number] = msg("you said that it is no pupil")
        return {number: why for number, why in found.items() if not self.said.get(number)}

    @cached_property
    def unsure(self) -> list[int]:
        """The last rows, if they lack the others' number: late pupils, or a footer."""
        bare = unnumbered_rows(self.table, replace(self.columns, logins=()))
        taken = [line.number for line in self.table.lines if line.number not in self.left_out]
        last = max((number for number in taken if number not in bare), default=0)
        is_usual = 2 * len({*bare} & {*taken}) >= len(taken)
        trailing = [number for number in taken if number > last and number not in self.said]
        return [] if is_usual or self.last_row else trailing

    @property
    def is_certain(self) -> bool:
        return not (self.asks_columns or self.asks_first_row or self.unsure)

    def saying(self, rows: Mapping[int, bool]) -> "ClassList":
        return replace(self, said={**self.said, **rows})

    def question(self) -> Message:
        if self.asks_columns:
            return msg("It is not clear which columns hold the names and the ids.")
        if self.asks_first_row:
            return msg("It is not clear in which row the pupils begin.")
        return msg("It is not clear in which row the pupils end.")

    def column_name(self, place: int) -> Markup:
        return self.table.header[place][:40] or msg("column {n}", n=place + 1)

    def people(self) -> list[Person]:
        """Or an error that names the rows."""
        if not self.is_certain:
            raise UnreadableError(self.question())
        lines = [line for line in self.lines if line.number not in self.left_out]
        if len(lines) > limits.PUPILS:
            raise UnreadableError(msg("A class may have at most {n} pupils.", n=limits.PUPILS))
        if not lines:
            raise UnreadableError(msg("There are no pupils below the header."))
        self._check_cells(lines)
        seen: dict[str, int] = {}
        ids = [] if self.columns.id is None else [line.cells[self.columns.id] for line in lines]
        # What stands for "none" among numbers: a word such as اتباع, or 0 more than once.
        odd = [cell for cell in ids if is_name(cell) or not plain(cell).strip("0")]
        words = (plain(cell) for cell in odd if odd.count(cell) > 1 or not plain(cell).isascii())
        no_ids = {*words} if share(ids, is_figure) >= 0.5 else set()
        names, people = [self.columns.name_in(line.cells) for line in lines], []
        if all(is_figure(name) and not name[0].isalpha() for name in names):
            raise UnreadableError(msg("The list has no names, only numbers."))
        for line in lines:
            with at(row_named(line.number)):
                person = self.columns.person(self.table.header, line.cells)
                _check_name(person)
            person = replace(person, id="") if person.id in no_ids else person
            same = f"id:{person.number}" if person.id else spelling(person.name)
            if (first := seen.setdefault(same, line.number)) != line.number:
                raise UnreadableError(_twice(person, first, line.number))
            people.append(person)
        return people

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
        return [*self.columns_used(), *self._rows_of_note()]

    def columns_used(self) -> list[Message]:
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
        numbers = may_hold_ids(self.table, columns)
        if numbers:
            why = msg(
                "Not taken as ids, though each row has another number: {columns}.",
                columns=[*map(named, numbers[:12])],
            )
            said.append(why)
        used = {*columns.name, columns.id, *columns.logins, *numbers}
        if rest := [
            n for n in range(len(self.table.header)) if n not in used and any(self.table.column(n))
        ]:
            said.append(msg("Not used: {columns}.", columns=[*map(named, rest[:12])]))
        return said

    def _rows_of_note(self) -> list[Message]:
        said, bare = [], unnumbered_rows(self.table, self.columns)
        if bare := [n for n in bare if n not in self.left_out and n not in self.said]:
            doubt = msg("It has no number or id, unlike the others. Check that it is a pupil.")
            said.append(msg("{place}: {why}", place=rows_named(bare), why=doubt))
        return said + [
            msg("Row {n} is left out, because {why}: {text}", n=row.number, why=why, text=row.text)
            for row in self.lines
            if (why := self.left_out.get(row.number))
        ]


class Layout(NamedTuple):
    """What the teacher has said of a list. Columns count from 0, and rows from 1."""

    name: tuple[int, ...] = ()
    id: tuple[int, ...] | None = None  # one column or none, once that is said
    first_row: int | None = None
    last_row: int | None = None


def read_class_list(data: bytes, told: Layout | None = None) -> ClassList:
    told = told or Layout()
    table = read_table(data, told.first_row)
    if not table.lines:
        raise UnreadableError(msg("There are no pupils below the header."))
    if len(table.header) == 1 and share(table.column(0), _NUMBERING.match) > 0.5:
        lines = [line._replace(cells=[_NUMBERING.sub("", line.cells[0])]) for line in table.lines]
        table = table._replace(lines=lines)
    if len(table.header) == 1 and share(table.column(0), _WITH_ID.fullmatch) > 0.5:
        table = _with_ids_apart(table)
    if max((*told.name, *(told.id or ())), default=0) >= len(table.header):
        raise UnreadableError(msg("Its last column is number {n}.", n=len(table.header)))
    found = Columns() if told.name and told.id is not None else find_columns(table)
    name = told.name or found.name or ((0,) if len(table.header) == 1 else ())
    number = found.id if told.id is None else next(iter(told.id), None)
    columns = Columns(name, number, logins_in(table))
    used = [*name, *([] if number is None else [number])]
    if formulas := [line.number for line in table.lines if any(_is_formula(line, n) for n in used)]:
        why = msg(
            "A formula was saved without its result. "
            "Open the file in a spreadsheet, and save it again."
        )
        raise UnreadableError(msg("{place}: {why}", place=rows_named(formulas), why=why))
    settled = replace(columns, id=-1) if told.id is not None else columns
    asks_columns = not name or bool(doubted(table, settled, names_too=not told.name))
    asks_first_row = not told.first_row and _may_be_a_title(table, columns)
    return ClassList(table, columns, asks_columns, asks_first_row, told.last_row)


def _with_ids_apart(table: PeopleTable) -> PeopleTable:
    def split(line: Line) -> Line:
        found = _WITH_ID.fullmatch(line.cells[0])
        cells = [found[2] or found[3], found[1] or found[4]] if found else [line.cells[0], ""]
        return line._replace(cells=cells)

    return table._replace(header=["name", "id"], lines=[*map(split, table.lines)])


def _may_be_a_title(table: PeopleTable, columns: Columns, *, is_typed: bool = False) -> bool:
    """Whether the first row that would be a pupil may not be one."""
    headed = sum(map(bool, table.header))
    if not (headed or is_typed) or (headed == 1 and sum(map(bool, table.lines[0].cells)) > 1):
        return True
    left_out = other_rows(table, columns)
    first = next((line for line in table.lines if line.number not in left_out), table.lines[0])
    bare = [number for number in unnumbered_rows(table, columns) if number not in left_out]
    is_alone = sum(map(bool, first.cells)) == 1
    return bare == [first.number] or (is_alone and reads_as_title(first.text))


def typed_class_list(text: str, told: Layout | None = None) -> ClassList:
    """Names that were typed, one on each line, or columns pasted from a spreadsheet."""
    found = read_class_list(text.encode(errors="replace"), told)
    if found.asks_first_row and len(found.table.header) == 1:
        return replace(
            found, asks_first_row=_may_be_a_title(found.table, found.columns, is_typed=True)
        )
    return found


def _is_formula(line: Line, place: int) -> bool:
    """In a text file, only one that draws on its own row or another sheet. The rest are names."""
    cell, own_row = line.cells[place], rf"=.*(\b[A-Z]{{1,2}}\$?{line.number}\b|!\$?[A-Z]\$?\d)"
    return isinstance(cell, Formula) or bool(re.match(own_row, cell[: sizes.TEXT]))


def _check_name(person: Person) -> None:
    if not person.name:
        raise UnreadableError(
            msg("There is an id, but no name.") if person.id else msg("There is no name.")
        )
    check_no_id_in(person.name, has_id=bool(person.id))
    if _LOST.search(person.name):
        raise UnreadableError(
            msg(
                "“{name}” lost letters when the file was saved. Save it as xlsx or as CSV UTF-8.",
                name=person.name,
            )
        )


def _twice(person: Person, first: int, second: int) -> Message:
    if person.id:
        return msg("Rows {a} and {b} have the same id, {id}.", a=first, b=second, id=person.id)
    return msg(
        "Rows {a} and {b} both say “{name}”. If they are two pupils, "
        "give them an id column or add something to one name.",
        a=first,
        b=second,
        name=person.name,
    )
