"""Write a spreadsheet in which text stays text."""

import csv
import io
from collections.abc import Iterable, Sequence

from escoba.text import language

CellValue = str | int | float | None
FORMULA = tuple("=+-@＝＋－＠")


def csv_bytes(rows: Iterable[Sequence[CellValue]]) -> bytes:
    """UTF-8 with a BOM, which tells Excel the encoding."""
    out = io.StringIO()
    writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
    for row in rows:
        writer.writerow(f"'{c}" if isinstance(c, str) and c.startswith(FORMULA) else c for c in row)
    return out.getvalue().encode("utf-8-sig")


def xlsx_bytes(rows: Sequence[Sequence[CellValue]], lang: str) -> bytes:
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
    sheet.freeze_panes, sheet.sheet_view.rightToLeft = "B2", language(lang).direction == "rtl"
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()
