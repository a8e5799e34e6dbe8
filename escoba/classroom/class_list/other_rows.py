"""Rows of a class list that are nobody: page headers, footers, a learning system's extras."""

import re

from escoba.classroom.class_list.columns import Columns, serial_column
from escoba.classroom.class_list.headings import (
    NAME_KINDS,
    heading,
    is_figure,
    kind_of,
    share,
    words_of,
)
from escoba.classroom.class_list.people_table import Line, PeopleTable
from escoba.text import Message, msg

_HEADINGS = [(kind, True) for kind in NAME_KINDS]
_SYSTEM = re.compile(r"student test|test student|points possible|.*previewuser|overall average")
_CLERICAL = re.compile(
    "totals?|count|sum|average|mean|signature|signed|page|date|printed|teacher|principal"
    "|students|pupils|class|list|school|points|highest|lowest|group|firma|página|fecha"
    "|girls|boys|absent|year|دختران|پسران|غا[یئ]بین|غایبان|حاضرین"
    "|تعداد|جمع|مجموع|میانگین|معدل|امضا[ءی]?|صفحه|تاریخ|دبیر|معلم|آموزگار|مدیر"
    "|بیشترین|کمترین|نمره|معاون|گروه|نفر|کلاس|لیست|فهرست|مدرسه|دبیرستان|دبستان|آموزشگاه"
    "|آموزان|نمرات|اسامی|تحصیلی|بسمه|باسمه|تهیه|تنظیم"
)
_GRADE = "اول|دوم|سوم|چهارم|پنجم|ششم|هفتم|هشتم|نهم|(یاز|دواز)?دهم"
_SMALL = re.compile(
    f"of|the|s|number|and|[a-z]|کل|و|از|نام|دانش|آموزشی|چاپ|مهر|الف|ب|سال|پایه|تعالی|کننده|خانم|آقای|{_GRADE}"
)
_ALSO_NAMES = ("مهر", "دانش", "نام", "اول", "پایه", "تعالی", "page")
_ABOUT_PUPILS = re.compile("^دانش آموزان |نام خانوادگی")
_OPENING = re.compile(rf"(به? ?نام خدا\w*|مدرسه|دبیرستان|دبستان|آموزشگاه|کلاس|{_GRADE})\b")


def other_rows(table: PeopleTable, columns: Columns) -> dict[int, Message]:
    """Why each such row is left out, by its number."""
    found = {line.number: msg("it stands above the headings") for line in table.above}
    tops = [line.cells for line in (*table.header_lines, *table.above)]
    again = {_bare(cells) for cells in tops}
    shape = _Shape(table, columns)
    numbered = columns.id is not None and columns.id == serial_column(table)
    in_footer = False  # a note below the last numbered row begins it
    for line in table.lines:
        name = columns.name_in(line.cells)
        alone = sum(map(bool, line.cells)) == 1
        if line.hidden:
            found[line.number] = msg("it is hidden in the sheet")
        elif line.cells in tops or (_bare(line.cells) in again and not shape.is_anchored(line)):
            found[line.number] = msg("it repeats the top of the page")
        elif kind_of(name) in _HEADINGS and not shape.is_anchored(line):
            found[line.number] = msg("it is a heading")
        elif _SYSTEM.fullmatch(words_of(name)):
            found[line.number] = msg("a learning system added it")
        elif not name and (
            columns.id is None or not line.cells[columns.id] or (numbered and alone)
        ):
            found[line.number] = msg("it has no name")
        elif shape.is_note(line) or (in_footer and line.number > shape.last):
            in_footer = line.number > shape.last > 0
            found[line.number] = msg("it looks like a note, not a pupil")
    return found


def reads_as_title(text: str) -> bool:
    text = text.replace("\u200c", "")
    return kind_of(text)[0] in NAME_KINDS or bool(_OPENING.match(words_of(text)))


def unnumbered_rows(table: PeopleTable, columns: Columns) -> list[int]:
    """Those without the number or id that the others have."""
    shape = _Shape(table, columns)
    return [line.number for line in table.lines if shape.anchors and not shape.is_anchored(line)]


def _bare(cells: list[str]) -> str:
    """The same on every page, whatever the page's number."""
    return re.sub(r"\d", "", heading("".join(cells)))


class _Shape:
    """The row number or id that most rows have."""

    def __init__(self, table: PeopleTable, columns: Columns) -> None:
        self.columns = columns
        marks = {serial_column(table), columns.id, *columns.logins}
        self.anchors = {
            n: share(table.column(n), is_figure) >= 0.5
            for n in marks
            if n is not None and 3 * sum(map(bool, table.column(n))) >= len(table.lines)
        }
        self.last = max((line.number for line in table.lines if self.is_anchored(line)), default=0)

    def is_anchored(self, line: Line) -> bool:
        """It has its own row number or id."""
        cells = ((line.cells[place], figures) for place, figures in self.anchors.items())
        return any(is_figure(cell) if figures else cell for cell, figures in cells)

    def is_note(self, line: Line) -> bool:
        name = self.columns.name_in(line.cells) or line.text
        words = [word for word in words_of(name).split() if not word.isdecimal()]
        clerical = [word for word in words if _CLERICAL.fullmatch(word)]
        formal = [word for word in words if word in clerical or _SMALL.fullmatch(word)]
        if clerical and formal == words and words != ["page"]:
            return True
        if self.is_anchored(line):
            return False
        long = [word for word in formal if len(word) > 1 and word not in _ALSO_NAMES]
        is_phrase = bool(clerical) and len(words) > 2 and words[0] in formal and len(long) > 1
        is_title = bool(clerical) and words[0] in clerical and bool(re.search(r"\d", name))
        return is_phrase or is_title or ":" in name or bool(_ABOUT_PUPILS.search(" ".join(words)))
