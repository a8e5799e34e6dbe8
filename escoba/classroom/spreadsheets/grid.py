"""Spreadsheets, read as teachers save them, and written so that text stays text."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import Any, NamedTuple

from escoba.classroom import limits
from escoba.classroom.user_files import damaged, decode, too_large
from escoba.engine.errors import EscobaError, UnreadableError
from escoba.text import msg

Rows = list[list[str]]
Likeness = Callable[[list[str]], int]  # how much a row looks like the header; 0 is not at all
Cell = str | int | float | None
_FORMULA = tuple("=+-@＝＋－＠")
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"


class Table(NamedTuple):
    header: list[str]
    rows: list[tuple[int, list[str]]]  # numbered as a spreadsheet does, and as wide as the header


def read_table(data: bytes, likeness: Likeness) -> Table | None:
    """The rows below the header, wherever it stands. None if there is no header."""
    if len(data) > limits.TABLE_FILE:
        raise too_large(limits.TABLE_FILE)
    if data.startswith(_OLD_EXCEL):
        raise UnreadableError(msg("It is an old or locked Excel file. Save it as xlsx or CSV."))
    if data.startswith(b"PK\x03\x04"):
        found = {
            title: (rows, top)
            for title, rows in _sheets(data).items()
            if (top := _header_at(rows, likeness)) is not None
        }
        if len(found) > 1:
            raise UnreadableError(
                msg("The sheets {names} each hold a list. Keep only one.", names=list(found))
            )
        return next((_table(rows, top, False) for rows, top in found.values()), None)
    text = decode(data)
    fits = {}
    # A list of one column is read with tabs, so that the comma in "Ahmadi, Sara" stays.
    for delimiter in "\t,;،؛|":
        rows = _split(text, delimiter, 50, strict=False)
        if (top := _header_at(rows, likeness)) is not None:
            fits[delimiter, top] = likeness(rows[top]), len(rows[top])
    if not fits:
        return None
    delimiter, top = max(fits, key=fits.__getitem__)
    return _table(_split(text, delimiter, None, strict=True), top, True)


def _header_at(rows: Rows, likeness: Likeness) -> int | None:
    scores = [likeness(row) for row in rows[:50]]
    return scores.index(max(scores)) if any(scores) else None


def _split(text: str, delimiter: str, most: int | None, *, strict: bool) -> Rows:
    rows: Rows = []
    lines = io.StringIO(re.sub(f'" +(?=[{delimiter}\n]|$)', '"', text))
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)
    try:
        for row in islice(reader, most):
            rows.append([_unguarded(cell.strip()) for cell in row[: limits.TABLE_COLUMNS]])
            if strict and len(rows) > limits.TABLE_ROWS:
                _check_rows(rows.pop())
    except csv.Error:
        if strict:
            raise UnreadableError(
                msg("Row {n} opens a quotation mark and never closes it.", n=len(rows) + 1)
            ) from None
    return rows


def _check_rows(extra: Sequence[str]) -> None:
    if any(extra):
        raise UnreadableError(msg("It has more than {n} rows.", n=limits.TABLE_ROWS))


def _unguarded(cell: str) -> str:
    """Undo the two ways in which a CSV file keeps a cell as text: '007 and ="007"."""
    if kept := re.fullmatch(r'="([^"]*)"', cell):
        return kept[1]
    return cell[1:] if cell[:1] == "'" and cell[1:].startswith((*_FORMULA, "0")) else cell


def _table(rows: Rows, top: int, is_text: bool) -> Table:
    header, body = rows[top], []
    for number, row in enumerate(rows[top + 1 :], top + 2):
        if is_text and any(row[len(header) :]):
            raise UnreadableError(
                msg(
                    "Row {n} has more cells than the header. "
                    "Put quotation marks around a name that holds a comma.",
                    n=number,
                )
            )
        cells = (row + [""] * len(header))[: len(header)]
        if any(cells) and cells != header:
            body.append((number, cells))
    return Table(header, body)


def _sheets(data: bytes) -> dict[str, Rows]:
    from openpyxl import load_workbook

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as packed:
            if sum(each.file_size for each in packed.infolist()) > limits.TABLE_UNPACKED:
                raise too_large(limits.TABLE_UNPACKED)
        with warnings.catch_warnings(action="ignore"):  # about styles that it cannot keep
            values, formulas = (
                load_workbook(io.BytesIO(data), read_only=True, data_only=cached)
                for cached in (True, False)
            )
            return {
                sheet.title: _sheet_rows(sheet, formulas[sheet.title])
                for sheet in values.worksheets
                if sheet.sheet_state == "visible"
            }
    except EscobaError:
        raise
    except Exception as error:  # openpyxl has no one error for a broken workbook
        why = msg("{why} Save it again as xlsx or CSV.", why=damaged())
        raise UnreadableError(why) from error


def _sheet_rows(values: Any, formulas: Any) -> Rows:
    rows: Rows = []
    for sheet in (values, formulas):
        sheet.reset_dimensions()  # some programs record the wrong size
    for pair in islice(zip(values.rows, formulas.rows, strict=True), 4 * limits.TABLE_ROWS):
        cells = islice(zip(*pair, strict=True), limits.TABLE_COLUMNS)
        rows.append([_shown(value, formula) for value, formula in cells])
        if len(rows) > limits.TABLE_ROWS:
            _check_rows(rows.pop())
    width = max(map(len, rows), default=0)
    return [row + [""] * (width - len(row)) for row in rows]


def _shown(cell: Any, formula: Any) -> str:
    """A cell as Excel shows it. A formula that was never worked out stays as it was typed."""
    value = formula.value if cell.value is None and cell.data_type != "str" else cell.value
    if type(value) in (int, float) and value == int(value):
        zeros = cell.number_format if re.fullmatch("0+", cell.number_format or "") else ""
        return str(int(value)).zfill(len(zeros))
    return "" if value is None else str(value).strip()


def csv_bytes(rows: Iterable[Sequence[Cell]]) -> bytes:
    """UTF-8 with a BOM, which tells Excel the encoding."""
    out = io.StringIO()
    writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
    for row in rows:
        writer.writerow(
            f"'{c}" if isinstance(c, str) and c.startswith(_FORMULA) else c for c in row
        )
    return out.getvalue().encode("utf-8-sig")


def xlsx_bytes(rows: Sequence[Sequence[Cell]], *, right_to_left: bool) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book = Workbook()
    sheet = book.worksheets[0]
    for row in rows:
        sheet.append(list(row))
    for place, column in enumerate(sheet.columns, 1):
        for cell in column:
            if isinstance(cell.value, str):
                cell.data_type, cell.number_format = "s", "@"
        column[0].font = Font(bold=True)
        longest = max(len(str(cell.value or "")) for cell in column)
        sheet.column_dimensions[get_column_letter(place)].width = min(longest + 3, 40)
    sheet.freeze_panes, sheet.sheet_view.rightToLeft = "B2", right_to_left
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()
