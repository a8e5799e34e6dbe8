import io
import re
import zipfile
from pathlib import Path

import pytest
from openpyxl import Workbook

from escoba import UnreadableError
from escoba.classroom import limits
from escoba.classroom.class_list.person import Person
from escoba.classroom.class_list.reading import Layout, read_class_list, typed_class_list
from escoba.files import sizes
from escoba.text import translate

CLEAN = "name,id\nعلی کریمی,007\nSara Rey,012\n"
CLASS = [Person("علی کریمی", "007"), Person("Sara Rey", "012")]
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
    "extra words": CLEAN.replace("name,id", "Name of the pupil (required),Student ID no."),
    "ids as decimals": CLEAN.replace("7", "7.0").replace("2", "2.00"),
    "two header rows": "No,Pupil,,Father,,ID\n,First name,Last name,First name,Last name,\n"
    "1,علی,کریمی,رضا,کریمی,007\n2,Sara,Rey,Juan,Rey,012",
    "a group over the header": "ردیف,مشخصات,,کد ملی\n,نام,نام خانوادگی,\n"
    "1,علی,کریمی,007\n2,Sara,Rey,012",
    "a header that divides": "name,id,marks,\n,,May,June\nعلی کریمی,007,,\nSara Rey,012,,",
    "pages": "Sadi School,\nname,id\nعلی کریمی,007\nPage 1 of 2,\n\nSadi School,\nname,id\n"
    "Sara Rey,012\nPage 2 of 2,",
    "a footer that goes on": CLEAN + "Total: 2,\nBest wishes,",
    "a count under the ids": CLEAN + "Total,2",
    "a web page": "<html><table><tr><th rowspan=2>no<th colspan=2>Pupil<th rowspan=2>id"
    "<tr><th>First name<th>Surname<tr><td>1<td>علی<td><b>کریمی</b><td>007"
    "<tr><td>2<td>Sara<td>Rey&nbsp;<td>012</table>",
    "xml of 2003": '<?xml version="1.0"?><Workbook><Table>'
    + "".join(
        f'<Row><Cell><Data>{name}</Data></Cell><Cell ss:Index="3"><Data>{n}</Data></Cell></Row>'
        for name, n in (line.split(",") for line in CLEAN.splitlines())
    ),
    "xlsx": workbook(
        [["Class 7"], [], [None, "Name", "id"], [None, "علي كريمي", 7], [None, "Sara Rey", "012"]],
        formats={"C4": "000"},
    ),
}


def read(data):
    return read_class_list(data.encode() if isinstance(data, str) else data).people()


@pytest.mark.parametrize("page", ["cp1256", "cp1252"])
def test_a_list_that_excel_scrambled_is_refused(page):
    with pytest.raises(UnreadableError, match="lost letters"):
        read(CLEAN.encode().decode(page, "replace"))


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
        ("name\nŁukasz Wałęsa".encode("cp1250"), ["Łukasz Wałęsa"]),
        ("name\nJosé Muñoz\nAna García".encode("mac_roman"), ["José Muñoz", "Ana García"]),
        ("name,class\nسارا,هفتمA".encode("cp1256"), ["سارا"]),
        (
            "name\nEllen Page\nمهر‌ناز نیک نام\nStudent 2",
            ["Ellen Page", "مهر‌ناز نیک نام", "Student 2"],
        ),
        ("First name,Middle name,Last name\nAna,Luz,Rey", ["Ana Rey"]),
        ("name,email\nSara,a@b.c\nSara,d@b.c", ["Sara"] * 2),
        ("نام\nمعلم زاده علی\nدبیر سیاقی محمد", ["معلم زاده علی", "دبیر سیاقی محمد"]),
        ("name,id\nAli Rad,1\nAli Rad 2,\nAna Rey,2", ["Ali Rad", "Ali Rad 2", "Ana Rey"]),
        ("name,id\nAli,1\nAna,2\n,3\n,4", ["Ali", "Ana"]),
        (
            "name,id\nAli,-\nAna,-\nBo,اتباع\nCy,اتباع\nDi,5\nEd,6\nFa,7\nGu,8",
            ["Ali", "Ana", "Bo", "Cy", "Di", "Ed", "Fa", "Gu"],
        ),
        ("نام\nمحمد‌رضا", ["محمد‌رضا"]),
        ("name,id\nنام,کد\nAna,101\nBo,102", ["Ana", "Bo"]),
        *(
            (f"name\n{name}\nمریم نوری", [name, "مریم نوری"])
            for name in (
                "سارا دانش‌پایه",
                "علی کریمی (کلاس هفتم)",
                "دانش تعالی",
                "نام‌آور احمدی",
                "بهنام احمدی",
                "دبیر مهر علی",
            )
        ),
        ("name,id\nAna Rey (2012),101\nAna Rey (2013),102", ["Ana Rey (2012)", "Ana Rey (2013)"]),
        ("name,email\nعلی رضایی,a@b.c\nعلی رضائی,d@b.c", ["علی رضایی", "علی رضائی"]),
        ("name,id\nAna,101\nBo,102\nAli,AR\nAli,ARB", ["Ana", "Bo", "Ali", "Ali"]),
        ("name\n=1+1", ["=1+1"]),
        ("name,id\nSara,1\nSara,\nSara,2", ["Sara"] * 3),
    ],
    ids=lambda _: "",
)
def test_names_stay_whole(data, names):
    assert [person.name for person in read(data)] == names


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("", "no pupils"),
        ('name,id\n"=B2&"" ""&C2",1', "Row 2: A formula was saved without"),
        (workbook([["name"], ["=1+1"]]), "Row 2: A formula was saved without"),
        ("name,id\nA,2026-03-01 00:00:00", "Row 2: Excel took the id for a date"),
        ("name,id\nA,1\n#N/A,2", "Row 3: A cell shows"),
        (workbook([["name", "id"], ["A", 1234567890123456789]]), "rounded"),
        (b"%PDF-1.7", "document or a picture"),
        ("name\n\n", "no pupils"),
        ("name\n0081234567\n0087654321", "no names"),
        ("name\nK204511\nK204512", "holds an id"),
        ("name\nعلی\nSara\nعلي", "Rows 2 and 4 both say “علی”"),
        ("name\nعلی رضایی\nعلی رضائی", "Rows 2 and 3 both say"),
        ("name,id\nA,0012345671\nB,12345671", "Rows 2 and 3 have the same id"),
        ("no,name\n1,علی رضایی (4071)", "holds an id"),
        ("name\nعلی رضایی ۰۰۱ ۲۳۴ ۵۶۷۱\nAna", "holds an id"),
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
        (b"\xd0\xcf\x11\xe0 old", "without a password"),
        (workbook([["name"], ["A"]])[:900], "damaged"),
        (workbook([["name"], ["A"]], [["name"], ["B"]]), "each hold a list"),
        ("name\n" + "\n".join(map(str, range(limits.PUPILS + 1))), "at most 1000 pupils"),
        ("name\n" + "x\n" * sizes.TABLE_ROWS, "more than 5000 rows"),
        (b" " * (sizes.TABLE_FILE + 1), "limit of 5 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 40 else "",
)
def test_a_list_that_is_ambiguous_or_broken_is_refused_with_the_cause(data, cause):
    with pytest.raises(UnreadableError) as refusal:
        read(data)
    assert cause in refusal.value.explain("en")


def test_a_workbook_that_unpacks_to_too_much_is_refused():
    out = io.BytesIO(workbook([["name"], ["A"]]))
    with zipfile.ZipFile(out, "a", zipfile.ZIP_DEFLATED) as packed:
        packed.writestr("xl/media/scan.bmp", bytes(sizes.TABLE_UNPACKED))
    with pytest.raises(UnreadableError, match="limit of 20 MB"):
        read(out.getvalue())


def test_typed_names_need_no_header():
    for text in ("Ana\n\nBijan", "1. Ana\n۲- Bijan"):
        assert typed_class_list(text).people() == [Person("Ana"), Person("Bijan")]
    assert typed_class_list(CLEAN.replace(",", "\t")).people() == CLASS


LISTS = Path(__file__).parents[1] / "lists"
PERSIAN = "سارا احمدی (0012345678)|علی کریمی (0023456789)"
READ = {
    "1256-with-latin.csv": ("سارا احمدی", []),
    "canvas.csv": ("Varga, Ilka (4101)|Tamm, Oskar (4102)", [2, 3, 6]),
    "filtered.xlsx": ("سارا نمونه|مینا فرضی", [3, 5]),
    "given-and-family.csv": ("Ines Mora|Hugo Soto", []),
    "footer.xlsx": (f"{PERSIAN}|مینا یزدی (34567890)", [1, 7, 8]),
    "libreoffice.ods": ("Sara Ahmadi (101)|Ali Karimi (102)", []),
    "long-headers.csv": (PERSIAN, []),
    "old-excel.xls": ("Sara Ahmadi (101)|Ali Karimi (102)", []),
    "sid-namesakes.csv": ("Nima Daryaei (00731)|Nima Daryaei (00732)|Ilka Varga (00733)", []),
    "two-surnames.csv": ("Ana García Ruiz|Luis Vega Sanz", []),
}


@pytest.mark.parametrize("name", READ)
def test_lists_as_teachers_have_them(name):
    listed = read_class_list((LISTS / name).read_bytes())
    assert ("|".join(map(str, listed.people())), sorted(listed.left_out)) == READ[name]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("error-cells.xlsx", "Rows 3 and 4: A cell shows"),
        ("formulas.xlsx", "Rows 2 and 3: A formula.*save it again"),
        ("lost-letters.csv", "lost letters"),
        ("rounded-ids.csv", "Excel rounded the ids.*xlsx"),
    ],
)
def test_damaged_lists_are_refused(name, cause):
    with pytest.raises(UnreadableError) as refusal:
        read((LISTS / name).read_bytes())
    assert re.search(cause, refusal.value.explain("en"))


def test_a_million_repeats_in_an_ods_are_not_spelt_out():
    out = io.BytesIO()
    filler = (
        b'<table:table-row table:number-rows-repeated="1048000">'
        b'<table:table-cell table:number-columns-repeated="16000"/></table:table-row></table:table>'
    )
    with zipfile.ZipFile(LISTS / "libreoffice.ods") as old, zipfile.ZipFile(out, "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b"</table:table>", filler))
    assert len(read(out.getvalue())) == 2


@pytest.mark.parametrize(
    ("data", "told", "pupils"),
    [
        ("unknown-header.csv", ((2, 1), (0,), 2), "INES PILAR MORA (K204511)|HUGO SOTO (K204512)"),
        ("unknown-id.csv", ((0,), (2,)), "Ines Mora (44-107)|Hugo Soto (44-108)"),
        ("merged-header.xlsx", ((1, 2),), PERSIAN),
        ("blank-names.csv", ((0,), ()), "Ilka Varga|Oskar Tamm"),
        ("no-header.csv", ((), None, 1), "سارا احمدی|علی کریمی"),
        ("Schüler\nAna Rey\nAli Rad", ((), None, 2), "Ana Rey|Ali Rad"),
        ("Ana Rey,007\nAli Rad,012", ((0,), (1,), 1), "Ana Rey (007)|Ali Rad (012)"),
        ("نام,شهرت خانواده\nعلی,کریمی\nسارا,احمدی", ((0, 1),), "علی کریمی|سارا احمدی"),
        ("Students\nKlasse,Wer\n7b,Ana Rey\n7b,Ali Rad", ((1,), (), 3), "Ana Rey|Ali Rad"),
        ("name,id\nWer,Kennung\nAna,101\nAli,102", ((), None, 3), None),
        ("footer.csv", ((), None, None, 4), "Ines Mora (201)|Hugo Soto (202)"),
        ("name,id\nAna,101\nAli,102\nLate Comer,", ((), None, None, 4), None),
        ("name,id\nAna,101\nAli,102\n\nGeprüft von Rey,", ((), None, None, 3), None),
    ],
)
def test_an_unclear_list_is_asked_about_and_then_read_as_told(data, told, pupils):
    data = (LISTS / data).read_bytes() if data.endswith(("csv", "xlsx")) else data.encode()
    with pytest.raises(UnreadableError, match="It is not clear"):
        read(data)
    people = read_class_list(data, Layout(*told)).people()
    assert "|".join(map(str, people[:2])) == (pupils or "Ana (101)|Ali (102)")


def test_a_hidden_row_of_an_ods_is_left_out():
    out = io.BytesIO()
    with zipfile.ZipFile(LISTS / "libreoffice.ods") as old, zipfile.ZipFile(out, "w") as new:
        for name in old.namelist():
            start, row, end = old.read(name).rpartition(b"<table:table-row ")
            new.writestr(name, start + row + b'table:visibility="filter" ' * bool(row) + end)
    assert read(out.getvalue()) == [Person("Sara Ahmadi", "101")]


@pytest.mark.parametrize(
    "text",
    [
        "Student,Emergency contact name\nInes Mora,Pilar Gil\nHugo Soto,Juan Paz",
        "نام و نام خانوادگی سرپرست,دانش‌آموز\nPilar Gil,Ines Mora\nJuan Paz,Hugo Soto",
        "House name,Child\nRed Kite,Ines Mora\nBlue Jay,Hugo Soto",
        "Name,Carer first name,Carer last name\nInes Mora,Pilar,Gil\nHugo Soto,Juan,Paz",
        "Student Name,Preferred Name\nInes Mora,Nessa\nHugo Soto,Huguito",
        "Student First Name,Student Last Name,City\nInes,Mora,Lugo\nHugo,Soto,Vigo",
        "Name,Surname\nInes Mora,Mora\nHugo Soto,Soto",
        "Name\nYear 7 Maths\nGirls\nInes Mora\nBoys\nHugo Soto",
        "Name,Birth date,Score\nInes Mora,1391/02/03,17.5\nHugo Soto,1391/04/05,18.25",
    ],
    ids=range(9),
)
def test_other_people_and_other_figures_are_not_read(text):
    assert read(text) == [Person("Ines Mora"), Person("Hugo Soto")]


@pytest.mark.parametrize(
    "text",
    [
        "Student,Sponsor name\nInes Mora,Pilar Gil\nHugo Soto,Juan Paz",
        "Nombre,Apellido del padre\nInes,Mora\nHugo,Soto",
        "Name,Family\nInes Mora,F1023\nHugo Soto,F1024",
        *(f"Name,{title}\nInes Mora,44107\nHugo Soto,44108" for title in ("File No", "شماره")),
        "ردیف,نام و نام خانوادگی اولیا,هنرجو\n1,حسن رضایی,علی رضایی\n2,رضا نوری,سینا نوری",
        "نام کامل,کد ملی والدین,کد ملی فرزند\nعلی رضایی,4410701,4410702\nسینا نوری,4410801,4410802",
        "ردیف,نام و نام خانوادگی,,\n1,علی رضایی,3,آرش احمدی\n2,کیان گودرزی,4,سینا نوری",
        "نام,نام خ\nامیر علی,رضایی\nمحمد حسین,نوری",
        "name,id,کد ملی\nInes Mora,17,4410701\nHugo Soto,,4410801\nAli Rad,,4410901",
    ],
    ids=range(10),
)
def test_a_column_that_may_hold_names_or_ids_is_asked_about(text):
    assert read_class_list(text.encode()).asks_columns


@pytest.mark.parametrize(
    "text",
    [
        "بسمه تعالی\nاسامی دانش آموزان پایه هفتم\n{a}\n{b}",
        "نام\n{a}\n{b}\nمهر و امضای مدیر",
        "نام\n{a}\n{b}\nدبیر ریاضی خانم اکبری",
        "نام\n{a}\n{b}\nمیانگین نمرات",
        "نام و نام خانوادگی هنرجو\n{a}\n{b}",
        "سال تحصیلی 1403-1404\n{a}\n{b}",
        "ردیف,نام\n1,{a}\n2,{b}\n3,میانگین نمرات کلاس",
        "ردیف,نام\n1,{a}\n2,{b}\n,نام و نام خانوادگی دبیر\n,مریم اکبری",
        "ردیف,نام\n1,{a}\n,دانش آموزان انتقالی\n2,{b}",
        "نام,کد ملی\n{a},0\n{b},0",
    ],
    ids=range(10),
)
def test_titles_and_footers_are_nobody(text):
    a, b = "علی رضایی", "کیان گودرزی"
    assert typed_class_list(text.format(a=a, b=b)).people() == [Person(a), Person(b)]


@pytest.mark.parametrize("top", ["اسم هنرجو", "اسامی\nهفتم یاس", "بنام خدا", "دبیرستان شهید بهشتی"])
def test_a_first_name_that_reads_as_a_title_is_asked_about(top):
    text = f"{top}\nعلی رضایی\nکیان گودرزی"
    assert typed_class_list(text).asks_first_row
    assert len(typed_class_list(text, Layout(first_row=text.count("\n"))).people()) == 2


def test_a_word_among_the_ids_is_no_id_even_once():
    assert [each.id for each in read("name,id\nAna,101\nAli,اتباع\nBo,102")] == ["101", "", "102"]


@pytest.mark.parametrize("numbers", [("7", "12"), ("1", "2")])
def test_a_column_of_short_numbers_is_not_dropped_without_a_word(numbers):
    listed = read_class_list("name,Kennung\nAna,{}\nAli,{}".format(*numbers).encode())
    assert re.search("Not taken as ids.*Kennung", translate(listed.account()[-1], "en"))
