import io
import zipfile

import pytest
from openpyxl import Workbook

from escoba import UnreadableError
from escoba.classroom import limits
from escoba.classroom.class_list.roster import read_names, read_roster
from escoba.classroom.quiz.papers import Student

CLEAN = "name,id\nعلی کریمی,007\nSara Rey,012\n"
CLASS = [Student("علی کریمی", "007"), Student("Sara Rey", "012")]
ARABIC = CLEAN.replace("ی", "ي").replace("ک", "ك")


def workbook(*sheets, formats=None):
    book, out = Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
        for cell, number_format in (formats or {}).items():
            sheet[cell].number_format = number_format
    book.save(out)
    return out.getvalue()


SAME = {
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16 tabs": CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
    "utf-16 without a bom": CLEAN.encode("utf-16-le"),
    "utf-16 big-endian": CLEAN.encode("utf-16-be"),
    "windows-1256": ARABIC.encode("cp1256"),
    "arabic letters": ARABIC,
    "semicolons": "sep=;\n" + CLEAN.replace(",", ";"),
    "old mac line ends": CLEAN.replace("\n", "\r"),
    "a title": "Class 7, spring; list of names\n\n" + CLEAN,
    "a title that could be a header": "Students\nName:,Ms Rey\n" + CLEAN,
    "a fence": f"```csv\n{CLEAN}```",
    "empty rows": CLEAN.replace("\n", "\n\n,\n"),
    "a repeated header": CLEAN.replace("Sara", "name,id\nSara"),
    "padding": " Name , ID \n  علی \u200f کریمی , 007\nSara\xa0Rey,012",
    "two columns": "ID,Last Name,First name\n007,کریمی,علی\n012,Rey,Sara",
    "persian": "ردیف,نام,نام خانوادگي,شمارهٔ دانش‌آموزی\n۱,علی,کریمی,۰۰۷\n۲,Sara,Rey,۰۱۲\n۳,,,",
    "a father's name": "نام و نام‌خانوادگی,نام پدر,کد\nعلی کریمی,رضا,007\nSara Rey,Juan,012",
    "guarded ids": 'name,id\nعلی کریمی,="007"\nSara Rey,\'012',
    "xlsx": workbook(
        [["Class 7"], [], [None, "Name", "id"], [None, "علي كريمي", 7], [None, "Sara Rey", "012"]],
        formats={"C4": "000"},
    ),
}


def read(data):
    return read_roster(data.encode() if isinstance(data, str) else data)


@pytest.mark.parametrize("way", SAME)
def test_a_list_reads_the_same_however_it_was_saved(way):
    assert read(SAME[way]) == read(CLEAN) == CLASS


@pytest.mark.parametrize(
    ("data", "names"),
    [
        ("name\nRey, Sara\nO'Neil; Pat", ["Rey, Sara", "O'Neil; Pat"]),
        ("اسامی\n\nنام\nسارا", ["سارا"]),
        ('name,notes\n"Ana" ,"a\nb\nc\n"\nBob', ["Ana", "Bob"]),
        ("name\nJosé Muñoz".encode("cp1252"), ["José Muñoz"]),
        ("نام\nمحمد‌رضا", ["محمد‌رضا"]),
        ("name,id\nSara,1\nSara,2\nSara,", ["Sara"] * 3),
        (workbook([["name"], ["=1+1"]]), ["=1+1"]),
    ],
    ids=range(7),
)
def test_names_stay_whole(data, names):
    assert [student.name for student in read(data)] == names


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("", "No column of names"),
        ("Sara\nAli", "No column of names"),
        ("name\n\n", "no students"),
        ("name\nعلی\nSara\nعلي", "Rows 2 and 4 both say “علی”"),
        ("name,id\nA,7\nB,۷", "Rows 2 and 3 have the same id"),
        ("name,id\nA,7\n,8", "Row 3: There is an id, but no name"),
        ("name,id\nRey, Sara,7", "Row 2 has more cells"),
        ('name,id\n"Ana,1\nBob,2\n', "Row 2 opens a quotation mark"),
        ('name,id\n"Ana,1\nBob,2', "Row 2 opens a quotation mark"),
        ("name,Name\nA,B", "mean the same"),
        ("name\n???? ??", "lost letters"),
        ("name\nعل?".encode("cp1256"), "lost letters"),
        ("name\n" + "x" * 121, "longer than 120"),
        ("name\nعلی کریمی".encode()[:-1], "text is damaged"),
        (b"\xd0\xcf\x11\xe0 old", "old or locked Excel"),
        (workbook([["name"], ["A"]])[:900], "damaged"),
        (workbook([["name"], ["A"]], [["name"], ["B"]]), "each hold a list"),
        ("name\n" + "\n".join(map(str, range(limits.STUDENTS + 1))), "at most 1000 students"),
        ("name\n" + "x\n" * limits.TABLE_ROWS, "more than 5000 rows"),
        (b" " * (limits.TABLE_FILE + 1), "limit of 5 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 40 else "",
)
def test_a_list_that_is_ambiguous_or_broken_is_refused_with_the_cause(data, cause):
    with pytest.raises(UnreadableError, match=cause):
        read(data)


def test_a_workbook_that_unpacks_to_too_much_is_refused():
    out = io.BytesIO(workbook([["name"], ["A"]]))
    with zipfile.ZipFile(out, "a", zipfile.ZIP_DEFLATED) as packed:
        packed.writestr("xl/media/scan.bmp", bytes(limits.TABLE_UNPACKED))
    with pytest.raises(UnreadableError, match="limit of 20 MB"):
        read(out.getvalue())


def test_typed_names_need_no_header():
    assert read_names("Ana\n\nBijan") == [Student("Ana"), Student("Bijan")]
    assert read_names(CLEAN.replace(",", "\t")) == CLASS
