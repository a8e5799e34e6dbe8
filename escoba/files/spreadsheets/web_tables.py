"""A table in a web page, which is what many school systems give as an "Excel file"."""

import re
from html.parser import HTMLParser

from escoba.files import sizes
from escoba.files.spreadsheets.workbooks import Rows, bounded


def is_page(text: str) -> bool:
    return bool(re.match(r"\s*<[!?\w]", text) and re.search(r"(?i)<(?:ss:)?table\b", text))


def page_rows(text: str) -> Rows:
    """Excel's XML of 2003 is read too: it has rows and cells under other names."""
    parser = _Parser()
    parser.feed(text)
    parser.close()
    return bounded((" ".join(cell.split()) for cell in row) for row in parser.rows)


class _Parser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.rows: Rows = []
        self._open: int | None = None  # the cell that text goes to
        self._covered: dict[int, int] = {}  # column -> the count of rows when its span ends

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        tag = tag.removeprefix("ss:")
        numbers = {
            name: min(int(value), sizes.TABLE_COLUMNS)
            for name, value in attrs
            if value and re.fullmatch("[0-9]{1,6}", value)
        }
        if tag in ("tr", "row"):
            self.rows.append([])
            self._open = None
        elif tag in ("td", "th", "cell") and self.rows:
            self._cell(self.rows[-1], numbers)
        elif tag in ("br", "p", "div"):
            self.handle_data(" ")

    def _cell(self, row: list[str], numbers: dict[str, int]) -> None:
        row += [""] * (numbers.get("ss:index", 0) - 1 - len(row))
        while self._covered.get(len(row), 0) >= len(self.rows):
            row.append("")
        self._open = len(row) if len(row) < sizes.TABLE_COLUMNS else None
        for _ in range(0 if self._open is None else max(numbers.get("colspan", 1), 1)):
            self._covered[len(row)] = len(self.rows) + numbers.get("rowspan", 1) - 1
            row.append("")
        row += [""] * (numbers.get("ss:mergeacross", 0) if self._open is not None else 0)

    def handle_endtag(self, tag: str) -> None:
        if tag.removeprefix("ss:") in ("td", "th", "cell"):
            self._open = None

    def handle_data(self, data: str) -> None:
        if self._open is not None:
            self.rows[-1][self._open] += data
