"""Any spreadsheet, or columns pasted from one, as rows of text."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice

from escoba.engine.errors import UnreadableError
from escoba.files import sizes
from escoba.files.spreadsheets.web_tables import is_page, page_rows
from escoba.files.spreadsheets.workbooks import Grid, Rows, bounded, sheets_of
from escoba.files.spreadsheets.writing import FORMULA
from escoba.files.user_files import too_large
from escoba.text import msg
from escoba.text.decoding import decode

Likeness = Callable[[list[str]], int]  # how much a row looks like the header; 0 is not at all
TOP = 50  # rows in which the header stands
# A list of one column is read with tabs, so that the comma in "Ahmadi, Sara" stays.
_DELIMITERS = "\t,;،؛|"


def read_grid(data: bytes, likeness: Likeness) -> Grid:
    if len(data) > sizes.TABLE_FILE:
        raise too_large(sizes.TABLE_FILE)
    sheets = sheets_of(data)
    if sheets is not None:
        return _one_sheet(sheets, likeness)
    lines = re.split("\r*\n|\r", decode(data).rstrip("\x1a"))
    return _text("\n".join("" if line[:3] == "```" else line for line in lines), likeness)


def _one_sheet(sheets: dict[str, Grid], likeness: Likeness) -> Grid:
    filled = {title: each.rows for title, each in sheets.items() if any(map(any, each.rows))}
    found = [title for title, rows in filled.items() if max(map(likeness, rows[:TOP])) > 1]
    if len(titles := found or list(filled)) > 1:
        raise UnreadableError(
            msg("The sheets {names} each hold a list. Keep only one.", names=titles)
        )
    return sheets[titles[0]] if titles else Grid([])


def _text(text: str, likeness: Likeness) -> Grid:
    if is_page(text):
        return Grid(page_rows(text))

    # Commas with a space after them, and no figure anywhere, are part of the names.
    prose = not re.search(r"[,،]\S|[\d@]", text[:5000])

    def fit(delimiter: str) -> tuple[int, ...]:
        rows = list(islice(_split(text, delimiter, strict=False), TOP))
        header = max(rows, key=likeness, default=[])
        if not likeness(header):
            return 0, _evenness(rows)
        packed = len(re.findall(rf"(?m)^.*[{delimiter}]\S", text[:5000]))  # under a lone title
        return likeness(header), len(header), 2 * packed > text[:5000].count("\n")

    fits = {delimiter: fit(delimiter) for delimiter in _DELIMITERS}
    delimiter = max(fits, key=fits.__getitem__)
    if prose and delimiter in ",،" and not fits[delimiter][0]:
        delimiter = "\t"
    return Grid(bounded(_split(text, delimiter, strict=True)), (), delimiter != "\t")


def _evenness(rows: Rows) -> int:
    """Without a header, columns are those that most rows share."""
    widths = Counter(len(row) for row in rows if any(row))
    width, count = widths.most_common(1)[0] if widths else (0, 0)
    return count if width > 1 else 0


def _split(text: str, delimiter: str, *, strict: bool) -> Iterator[list[str]]:
    lines = io.StringIO(re.sub(f'" +(?=[{delimiter}\n]|$)', '"', text))
    done = 0
    try:
        for row in csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict):
            yield [_unguarded(cell.strip()) for cell in row[: sizes.TABLE_COLUMNS]]
            done += 1
    except csv.Error:
        if strict:
            raise UnreadableError(
                msg("Row {n} opens a quotation mark and never closes it.", n=done + 1)
            ) from None


def _unguarded(cell: str) -> str:
    """Undo the two ways in which a CSV file keeps a cell as text: '007 and ="007"."""
    if kept := re.fullmatch(r'="([^"]*)"', cell):
        return kept[1]
    return cell[1:] if cell[:1] == "'" and cell[1:].startswith((*FORMULA, "0")) else cell
