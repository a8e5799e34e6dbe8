"""A table of people: its header, wherever and however it stands, and the rows around it."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from escoba.classroom.class_list.headings import (
    NAME_KINDS,
    header_likeness,
    is_address,
    is_figure,
    kind_of,
)
from escoba.files import sizes
from escoba.files.spreadsheets.grid import TOP, read_grid
from escoba.files.spreadsheets.workbooks import Rows
from escoba.files.user_files import read_file


class Line(NamedTuple):
    number: int  # as a spreadsheet shows it
    cells: list[str]
    overflows: bool = False  # past the header, so a comma may have split a name
    hidden: bool = False

    @property
    def text(self) -> str:
        return " / ".join(cell for cell in self.cells if cell)[:80]


class PeopleTable(NamedTuple):
    """Every line is as wide as the header. Empty lines are left out."""

    header: list[str]  # blank where there is none
    header_lines: list[Line]  # as they were written
    above: list[Line]
    lines: list[Line]

    def repeats_header(self, line: Line) -> bool:
        return any(line.cells == each.cells for each in self.header_lines)

    def column(self, place: int) -> list[str]:
        return [line.cells[place] for line in self.lines]

    def top(self, count: int) -> list[Line]:
        """The first rows, from a little above the header."""
        return [*self.above[-2:], *self.header_lines, *self.lines][:count]


def read_table(data: bytes, first_row: int | None = None) -> PeopleTable:
    """`first_row` is the first pupil's, where the teacher has said so."""
    grid = read_grid(data, header_likeness)
    width = max((_length(row) for row in grid.rows), default=0)
    rows = [(row + [""] * width)[:width] for row in grid.rows]
    start, end = _header_span(rows)
    if first_row and not (0 < end < first_row and header_likeness(rows[start]) > 2):
        end = min(first_row - 1, len(rows))
        start = max(end - 1, 0)
    header = _joined(rows[start:end]) if end else [""] * width
    written = max(map(len, grid.rows[start:end]), default=width) if grid.punctuated else width
    written = width if first_row else written
    filled = ((n, row) for n, row in enumerate(rows, 1) if any(row))
    lines = [Line(n, row, any(row[written:]), n in grid.hidden) for n, row in filled]
    above = [line for line in lines if line.number <= start]
    heads = [line for line in lines if start < line.number <= end]
    skipped = [line for line in lines if end < line.number < (first_row or 0)]
    return PeopleTable(
        header,
        heads + skipped,
        above,
        [line for line in lines if line.number > end and line not in skipped],
    )


def table_in(path: Path) -> PeopleTable:
    return read_table(read_file(path, sizes.TABLE_FILE))


def _length(row: Sequence[str]) -> int:
    return max((place for place, cell in enumerate(row, 1) if cell), default=0)


def _filled(row: Sequence[str]) -> int:
    return sum(map(bool, row))


def _has_data(row: Sequence[str]) -> bool:
    return any(is_figure(cell) or is_address(cell) for cell in row)


def _header_span(rows: Rows) -> tuple[int, int]:
    """The header's one or two rows, or (0, 0)."""
    scores = [header_likeness(row) for row in rows[:TOP]]
    if max(scores, default=0) < 2:
        return 0, 0
    at = scores.index(max(scores))
    if at and _heads(rows[at - 1], rows[at]):
        return at - 1, at + 1
    return at, at + 1 + (at + 1 < len(rows) and _continues(rows[at], rows[at + 1]))


def _heads(upper: list[str], header: list[str]) -> bool:
    """Whether the row above holds headings that were merged over both rows, or over columns."""
    if _filled(upper) < 2 or _has_data(upper) or any(":" in cell for cell in upper):
        return False
    named = [cell for cell in header if cell]
    fills = any(over and not cell for over, cell in zip(upper, header, strict=True))
    return fills or len(set(named)) < len(named)


def _continues(header: list[str], lower: list[str]) -> bool:
    """Whether the row below divides merged headings."""
    names = [n for n, cell in enumerate(header) if kind_of(cell)[0] in NAME_KINDS]
    if not any(cell and not over for over, cell in zip(header, lower, strict=True)):
        return False
    parts = {kind_of(cell)[0] for cell in lower if cell}
    divided = "last" in parts and not _has_data(lower)
    return divided or not any(lower[: names[-1] + 1])


def _joined(rows: Rows) -> list[str]:
    header, over = [], ""
    for upper, lower in zip(rows[0], rows[-1], strict=True):
        over = upper or over  # a merged cell has its text in the first column only
        anothers = lower and lower != upper and kind_of(over)[0] == "other"
        header.append(f"{over} {lower}" if anothers else lower or upper)
    return header
