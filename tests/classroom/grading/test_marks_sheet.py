"""Marks from paper, as teachers type and sort them."""

import csv
import shutil

import pytest

from escoba import UnreadableError
from escoba.classroom.grading.typed_marks import read_row
from tests.classroom.school import grade, make, quiz, rows, scores, sit

NUMBERED = [("Cyra", "1"), ("Bijan", "2"), ("Ana", "3")]


def save(path, *lines):
    with path.open("w", encoding="utf-16", newline="") as file:
        csv.writer(file, delimiter=";").writerows(lines)


def type_marks(home, *typed):
    head, *body = rows(path := home / "quiz/teacher/marks.csv")
    save(path, head, *(row[:3] + list(cells) for row, cells in zip(body, typed, strict=True)))


def total(text):
    return ["", "", "", "", text]


def test_marks_from_paper(tmp_path, capsys):
    papers = make(tmp_path, names=list("ABCDEF")).papers
    sit(papers[0], tmp_path / "in")
    sit(papers[5], tmp_path / "in")
    type_marks(tmp_path, "۱۰✓", total("2,5"), "1?11", "11004", total("nan"), "")
    graded = grade(tmp_path, tmp_path / "in")
    assert [row["Score"] for row in graded.values()] == ["2", "2.5", "", "", "", "4"]
    assert [graded["A"][n] for n in "1234"] == ["1", "0", "1", ""]
    said = capsys.readouterr().out
    assert "Row 4 (C): “?” is no mark" in said and "add up to 2, but the total says 4" in said
    assert "from 0 to 4, not “nan”" in said and "marks.csv (2 of 4) counts" in said

    (tmp_path / "own.csv").write_text("نام,مجموع\nc,۳\nZ,1\nB,4", encoding="utf-8")
    assert scores(tmp_path, "--marks", tmp_path / "own.csv") == ["2", "4", "3", "", "", "4"]
    assert (
        "Z. own.csv (1 of 4) does not count yet. Nobody in the class has" in capsys.readouterr().out
    )


@pytest.mark.parametrize(
    ("typed", "score"),
    [
        ("۶/۵", 6.5),
        ("6/25", 6.25),
        ("۶٫۵", 6.5),
        ("6/10", 6),
        ("۷ از ۱۰", 7),
        ("=1+2", 3),
        ("7.00", 7),
    ],
)
def test_totals(typed, score):
    assert read_row(10, [""] * 10, typed).total == score


def test_ticks_and_crosses():
    right = [*"✓✔☑✅√ü🗸ص", "✔️", "1.00", "۱", "TRUE"]
    wrong = [*"✗✘×✕✖❌❎☒xXûغ", "✖️", "0.00", "۰"]
    cells = [*right, *wrong, "-"]
    marks = read_row(len(cells), cells, "=SUM(D2:Z2)")
    assert marks.each == [True] * len(right) + [False] * len(wrong) + [None]


@pytest.mark.parametrize(
    ("cells", "typed"),
    [("", "غ"), ("", "Absent"), ("غ", ""), ("غغغ", "0"), (["غایب"], "=SUM(D2:F2)")],
)
def test_absent(cells, typed):
    marks = read_row(3, [*cells, "", "", ""][:3], typed)
    assert marks.absence == "absent" and marks.total is None


@pytest.mark.parametrize(
    ("cells", "typed", "cause"),
    [
        ("", "3/5", "two ways"),
        ("", "3/20", "from 0 to 5"),
        ("", "2026-03-05 00:00:00", "for a date"),
        ("", "=3*4", "formula"),
        ("11", "absent", "has marks too"),
        ("غغغغغ", "", "all wrong, or absent"),
    ],
)
def test_what_can_be_read_in_two_ways_is_refused(cells, typed, cause):
    with pytest.raises(UnreadableError, match=cause):
        read_row(5, [*cells, *[""] * 5][:5], typed, lettered=True)


@pytest.mark.parametrize(
    "title", ["نمره", "جمع", "Score", "Mark", "جمع نمره", "Total (4)", "نمره از ۴"]
)
def test_headings_of_a_total(tmp_path, title):
    make(tmp_path)
    save(tmp_path / "quiz/teacher/Marks-paper.CSV", ["نام", title], ["Ana", "۲/۵"], ["Cyra", "غ"])
    graded = [(row["Score"], row["Status"]) for row in grade(tmp_path).values()]
    assert graded == [("2.5", "marked on paper"), ("", "missing"), ("", "absent")]


def test_a_total_out_of_another_number_is_refused(tmp_path, capsys):
    make(tmp_path)
    save(tmp_path / "quiz/teacher/marks.csv", ["نام", "نمره از ۲۰"], ["Ana", "3"])
    assert scores(tmp_path) == ["", "", ""] and "total out of 4" in capsys.readouterr().out


@pytest.mark.parametrize("sorted_columns", [(0,), (0, 1), (1,)])
def test_names_that_were_sorted_alone_credit_nobody(tmp_path, capsys, sorted_columns):
    make(tmp_path, names=NUMBERED)
    head, *body = rows(path := tmp_path / "quiz/teacher/marks.csv")
    for place in sorted_columns:
        body[0][place], body[2][place] = body[2][place], body[0][place]
    save(path, head, *([*row[:7], n] for n, row in enumerate(body, 1)))
    assert scores(tmp_path) == ["", "2", ""]
    said = capsys.readouterr().out
    assert said.count("Its name, id and paper do not fit one pupil") == 2


def test_a_name_and_an_id_that_disagree_credit_nobody(tmp_path, capsys):
    make(tmp_path, names=NUMBERED)
    save(
        tmp_path / "quiz/teacher/marks.csv",
        ["name", "id", "total"],
        ["Ana", 1, 4],
        ["Xavi", 3, 4],
        ["Bijan", "02", 1],
    )
    assert scores(tmp_path) == ["", "1", ""]
    assert "do not fit one pupil: Ana (3) and Cyra (1)" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        (["11002", total(0), total(0)], ["2", "4", ""]),
        ([total(0)] * 3, ["", "4", ""]),
        (["00000", total("=SUM(D3:G3)"), total("=1+2")], ["0", "4", "3"]),
        ([total(3), "", total(0)], ["3", "4", "0"]),  # marked by totals, so this 0 was typed
        (["", total("absent"), ""], ["", "4", ""]),
    ],
)
def test_a_sum_of_blank_cells_is_no_mark(tmp_path, typed, expected):
    sit(make(tmp_path).papers[1], tmp_path / "in")
    type_marks(tmp_path, *typed)
    assert scores(tmp_path, tmp_path / "in") == expected


def test_marks_that_disagree_are_named_and_none_is_taken(tmp_path, capsys):
    make(tmp_path)
    type_marks(tmp_path, "1100", total(2), "")
    other = tmp_path / "quiz/teacher/marks-z.csv"
    save(other, ["name", "total"], ["Ana", 2], ["Bijan", 3], ["Cyra", 1], ["Cyra", 4])
    graded = grade(tmp_path)
    assert [row["Status"] for row in graded.values()] == [
        "marked on paper",
        *["marks disagree"] * 2,
    ]
    assert graded["Ana"]["1"] == "1"
    assert "marks-z.csv (1 of 4) and marks-z.csv (4 of 4)" in capsys.readouterr().out
    assert scores(tmp_path, "--use", "marks.csv") == ["2", "2", ""]


def test_an_earlier_grade_sheet_is_not_marks(tmp_path, capsys):
    ana = make(tmp_path).papers[0]
    sit(ana, tmp_path / "in", lambda place, q: ... if place else q.answer)
    earlier = tmp_path / "quiz/teacher/marks-week2.csv"
    for _ in range(2):
        assert quiz("grade", tmp_path / "quiz", tmp_path / "in", "--out", earlier) == 0
    sit(ana, tmp_path / "in")
    earlier.write_bytes(earlier.read_bytes() + b"\r\n")  # as a spreadsheet saved it again
    assert scores(tmp_path, tmp_path / "in") == ["4", "", ""]
    assert "marks-week2.csv. It is a grade sheet" in capsys.readouterr().out
    shutil.move(earlier, tmp_path / "edited.csv")
    assert scores(tmp_path, "--marks", tmp_path / "edited.csv") == ["1", "", ""]


@pytest.mark.parametrize(
    ("sheet", "expected", "said"),
    [
        ("name,Score,Total\nAna,3,4\nBijan,2,2", ["", "2", ""], "totals disagree: 3 and 4"),
        ("name,1,2,3,4,Quiz 2\nAna,,,,,3", ["", "", ""], "Row 2: The column “Quiz 2” is not read"),
        ("name,1,2,3,4,total\nAna,,,,,3\nBijan,,,,,0\nCyra,,,,,0", ["3", "", ""], "Rows 3 and 4"),
    ],
)
def test_doubts_in_a_sheet_are_named(tmp_path, capsys, sheet, expected, said):
    make(tmp_path)
    (tmp_path / "quiz/teacher/marks.csv").write_text(sheet)
    assert scores(tmp_path) == expected and said in capsys.readouterr().out


@pytest.mark.parametrize(("answer", "mark"), [("--same Bijen Bijan", "3"), ("--new Bijen", "")])
def test_a_similar_name_in_the_marks_is_asked_about_once(tmp_path, capsys, answer, mark):
    make(tmp_path)
    (tmp_path / "quiz/teacher/marks.csv").write_text("name,total\nBijen,3\nAna,1")
    assert quiz("grade", tmp_path / "quiz", "--out", tmp_path / "grades.csv") == 2
    assert '--same "Bijen" "Bijan"' in capsys.readouterr().err
    assert scores(tmp_path, *answer.split()) == scores(tmp_path) == ["1", mark, ""]


def test_one_name_from_two_keyboards_is_one_pupil(tmp_path):
    assert quiz("make", "captures", "--lang", "en", "--forms", 2, "--out", tmp_path / "quiz") == 0
    names = "علی رضایی", "علی رضائی", "فاطمه هاشمی", "فاطمە ھاشمی"
    save(tmp_path / "quiz/teacher/marks.csv", ["name", "total"], *([name, 7] for name in names))
    assert scores(tmp_path) == ["7", "7"]
