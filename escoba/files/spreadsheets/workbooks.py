"""The visible sheets of an xlsx, xls or ods file, with each cell as it is shown."""

import io
import re
import warnings
import zipfile
from collections.abc import Container, Iterable, Iterator
from itertools import count, islice, repeat
from typing import Any, NamedTuple

from escoba.engine.errors import EscobaError, UnreadableError
from escoba.files import sizes
from escoba.files.user_files import too_large
from escoba.files.versions import DAMAGED
from escoba.text import msg

Rows = list[list[str]]
_Found = Iterator[tuple[str, Iterable[Iterable[str]], set[int]]]  # title, rows, hidden rows
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_PICTURES = (b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"{\\rtf")
_SUM = re.compile(r"=(SUM\(|\[?\.?[A-Z]+\d+\]?\+)")  # of blanks it shows 0, which nobody typed
_EXACT = 1e15  # a spreadsheet keeps 15 digits of a number


class Grid(NamedTuple):
    rows: Rows
    hidden: Container[int] = ()  # the numbers of rows that a filter or the teacher hid
    punctuated: bool = False  # split at a mark that a name may hold


class Formula(str):
    """A cell that was saved without its value."""


def sheets_of(data: bytes) -> dict[str, Grid] | None:
    """By title. None if this is no workbook, and may be text."""
    if data.startswith(_PICTURES):
        raise _no_spreadsheet()
    if not data.startswith((_ZIP, _OLD_EXCEL)):
        return None
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles that are not kept
            found = _xls(data) if data.startswith(_OLD_EXCEL) else _zipped(data)
            return {title: Grid(bounded(rows), hidden) for title, rows, hidden in found}
    except EscobaError:
        raise
    except Exception as error:  # no library has one error for a broken workbook
        why = msg("{why} Save it again as xlsx or CSV, without a password.", why=DAMAGED)
        raise UnreadableError(why) from error


def bounded(rows: Iterable[Iterable[str]]) -> Rows:
    """The rows within the limits. Empty ones may go on past them."""
    kept: Rows = []
    for row in islice(rows, 4 * sizes.TABLE_ROWS):
        cells = list(islice(row, sizes.TABLE_COLUMNS))
        if len(kept) < sizes.TABLE_ROWS:
            kept.append(cells)
        elif any(cells):
            raise UnreadableError(msg("It has more than {n} rows.", n=sizes.TABLE_ROWS))
    return kept


def _no_spreadsheet() -> UnreadableError:
    return UnreadableError(
        msg("This is a document or a picture. Copy its table into a spreadsheet first.")
    )


def _zipped(data: bytes) -> _Found:
    with zipfile.ZipFile(io.BytesIO(data)) as packed:
        if sum(each.file_size for each in packed.infolist()) > sizes.TABLE_UNPACKED:
            raise too_large(sizes.TABLE_UNPACKED)
        names = packed.namelist()
    if "content.xml" in names:
        return _ods(data)
    if any(name.startswith("xl/") for name in names):
        return _xlsx(data)
    raise _no_spreadsheet()


def _number(value: float, number_format: str | None) -> str:
    if "%" in re.sub(r'"[^"]*"|\\.', "", number_format or ""):  # a quoted sign multiplies nothing
        return f"{100 * value:g}%"
    if value != int(value):
        return str(value)
    if abs(value) >= _EXACT:
        return f"{value:.5E}"
    zeros = number_format if re.fullmatch("0+", number_format or "") else ""
    return str(int(value)).zfill(len(zeros or ""))


def _xlsx(data: bytes) -> _Found:
    from openpyxl import load_workbook

    def shown(cell: Any, formula: Any) -> str:
        """A formula that was never worked out stays as it was typed."""
        if (value := cell.value) is None and cell.data_type != "str":
            return Formula(formula.value) if formula.value else ""
        if value == 0 and _SUM.match(str(formula.value)):
            return str(formula.value)
        if type(value) in (int, float):
            return _number(value, cell.number_format)
        return "" if value is None else str(value).strip()

    values, formulas = (
        load_workbook(io.BytesIO(data), read_only=True, data_only=cached)
        for cached in (True, False)
    )
    for sheet in values.worksheets:
        if sheet.sheet_state == "visible":
            pair: list[Any] = [sheet, formulas[sheet.title]]
            for each in pair:
                each.reset_dimensions()  # some programs record the wrong size
            rows = zip(*(each.rows for each in pair), strict=True)
            with pair[0]._get_source() as source:  # the quick reader tells nothing of rows
                tags = re.findall(rb"<(?:\w+:)?row\b[^<>]*>", source.read())
            hidden = {
                int(number[1])
                for tag in tags
                if re.search(rb'hidden="(1|true)', tag)
                and (number := re.search(rb' r="(\d+)', tag))
            }
            yield sheet.title, (map(shown, *row) for row in rows), hidden


def _xls(data: bytes) -> _Found:
    import xlrd

    book = xlrd.open_workbook(
        file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
    )

    def shown(cell: Any) -> str:
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return str(xlrd.error_text_from_code[cell.value])
        if cell.ctype == xlrd.XL_CELL_DATE:
            return str(xlrd.xldate_as_datetime(cell.value, book.datemode))
        if cell.ctype == xlrd.XL_CELL_NUMBER:
            style = book.format_map.get(book.xf_list[cell.xf_index].format_key)
            return _number(cell.value, style.format_str if style else None)
        return str(cell.value).strip()

    for sheet in book.sheets():
        if not sheet.visibility:
            hidden = {place + 1 for place, row in sheet.rowinfo_map.items() if row.hidden}
            yield sheet.name, (map(shown, row) for row in sheet.get_rows()), hidden


def _ods(data: bytes) -> _Found:
    from odfdo import Document

    def shown(cell: Any) -> str:
        text = " ".join(" ".join(p.inner_text for p in cell.get_elements("text:p")).split())
        if text == "0" and _SUM.match(formula := str(cell.get_attribute("table:formula"))[3:]):
            return formula
        # Shown as 00731 it keeps its zeros, but 6.5 may be shown as 7 and an id as 4.02E+13.
        if cell.get_attribute("office:value-type") == "float" and not re.match(r"0\d+$|#", text):
            return _number(float(cell.get_attribute("office:value")), None)
        return text

    def rows(table: Any, hidden: set[int]) -> Iterator[list[str]]:
        numbers = count(1)
        # A sheet ends in a million repeats of an empty row, which must not be spelt out.
        for row in table.get_elements("descendant::table:table-row"):
            cells = (
                text
                for cell in row.get_elements("table:table-cell|table:covered-table-cell")
                for text in repeat(shown(cell), _repeats(cell, "columns"))
            )
            for each in repeat(list(islice(cells, sizes.TABLE_COLUMNS)), _repeats(row, "rows")):
                number = next(numbers)
                if row.get_attribute("table:visibility") in ("collapse", "filter"):
                    hidden.add(number)
                yield each

    document = Document(io.BytesIO(data))
    for table in document.body.tables:
        if document.get_table_displayed(table.name or ""):
            hidden = set[int]()
            yield table.name or "", rows(table, hidden), hidden


def _repeats(element: Any, what: str) -> int:
    return int(element.get_attribute(f"table:number-{what}-repeated") or 1)
