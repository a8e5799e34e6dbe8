"""Marks over a term, as a teacher enters and reads them."""

import io
import re
import zipfile

import pytest
from openpyxl import load_workbook

from escoba.classroom.grading.shorthand import Entry
from escoba.classroom.paper.cells import usual_wrongs
from escoba.cli import main
from escoba.drills.mistakes import MISTAKES
from escoba.files.user_files import words
from tests.classroom.book.terms import book, desk_at, pupil_uid, set_quiz, term
from tests.classroom.school import asking, files, quiz, read_key, sit
from tests.classroom.screens.desk.steps import keys, mark, scores
from tests.screens.using import click, press, text


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def quiz_id(folder):
    return read_key(folder).quiz.id


def test_a_missed_quiz_is_empty_and_each_quiz_counts_alike(tmp_path):
    term(tmp_path)
    assert book(tmp_path) == {
        "Name": ["One", "Two", "Average", "Status"],
        "Ana": ["4", "5", "75", ""],
        "Bijan": ["1", "", "25", "from 1 of 2 quizzes"],
        "Cyra": ["", "", "", ""],
    }
    assert book(tmp_path, "--lang", "fa")["Ana"][2] == "75"
    assert book(tmp_path, "--out-of", "۱۰")["Ana"][2] == "7.5"


def test_absent_excused_and_unmarked_look_apart_and_an_absence_can_count_as_0(tmp_path, capsys):
    one = set_quiz(tmp_path, "One", "Ana,1\nBijan,2\nCyra,3\nDara,4")
    (one / "teacher/marks.csv").write_text("name,total\nAna,4\nBijan,4\nCyra,4\nDara,4")
    rows = "name,total\nAna,2\nBijan,absent\nCyra,معاف"
    (set_quiz(tmp_path, "Two") / "teacher/marks.csv").write_text(rows, encoding="utf-8")
    capsys.readouterr()
    assert [*book(tmp_path).values()][1:] == [
        ["4", "2", "75", ""],
        ["4", "absent", "100", "from 1 of 2 quizzes"],
        ["4", "excused", "100", ""],
        ["4", "", "100", "from 1 of 2 quizzes"],
    ]
    said = capsys.readouterr()
    assert (len(said.out.splitlines()), said.err) == (1, "")
    desk = desk_at("to-book", "absent-zero")
    assert "Bijan 50 4 absent Cyra 100 4 excused Dara 100 from 1 of 2 quizzes 4" in text(desk)


def test_a_half_is_rounded_up_and_the_scale_is_that_of_the_classs_first_language(tmp_path):
    folder = set_quiz(tmp_path, "One", "Ana,1", count=8, more=("--lang", "fa"))
    (folder / "teacher/marks.csv").write_text("name,total\nAna,6.45")
    assert book(tmp_path)["Ana"] == book(tmp_path, "--lang", "en")["Ana"] == ["6.45", "16.13"]
    assert "Ana 16.13" in text(desk_at("to-book"))


def test_the_scale_and_the_weights_are_kept_for_the_class(tmp_path):
    one, two = term(tmp_path)
    desk = desk_at("to-book", ("out-of", "۲۰"), (f"weight:{quiz_id(two)}", "3"))
    two.rename(two.with_name("renamed"))
    assert "Ana 12.5 4 5" in text(desk) and book(tmp_path)["Ana"][2] == "12.5"
    press(desk, f"weight:{quiz_id(one)}", "-1")
    assert "Type a number from 0 to 100" in text(desk)
    press(desk, f"weight:{quiz_id(one)}", "0")
    assert [row[-1] for row in book(tmp_path).values()] == ["Average", "10", "", ""]


def test_the_book_follows_a_file_that_changes_and_a_course_that_moves(tmp_path):
    (course := tmp_path / "course").mkdir()
    _, two = term(course)
    assert book(course)["Ana"][:3] == ["4", "5", "75"]
    (two / "teacher/marks.csv").write_text(
        "name,1,2,3,4,5,6,7,8,9,10\nAna,0.5,۰٫۵,1,1,1,1,1,1,0,0", encoding="utf-8"
    )
    moved = course.rename(tmp_path / "درس من")
    assert book(moved)["Ana"][:3] == ["4", "7", "85"]


def test_a_leaver_keeps_their_marks_and_a_newcomer_gets_none(tmp_path):
    term(tmp_path)
    set_quiz(tmp_path, "One", "Ana,1\nCyra,3\nDara,4", count=5)
    found = book(tmp_path)
    assert [*found] == ["Name", "Ana", "Cyra", "Dara", "Bijan"]
    assert found["Name"][:3] == ["One", "Two", "One (2)"]
    assert found["Bijan"] == ["1", "", "", "25", "has left"] and not any(found["Dara"])


def test_text_stays_text_in_both_sheets(tmp_path):
    set_quiz(tmp_path, "=1+1", "=Ana,007")
    desk = desk_at("to-book")
    sheet, comma = press(desk, "book-xlsx"), press(desk, "book-csv")
    head, ana, *_ = load_workbook(io.BytesIO(sheet.content)).active
    assert {cell.data_type for cell in (head[2], *ana[:2])} == {"s"}
    assert (sheet.name, ana[0].value, ana[1].value) == ("7A-book.xlsx", "=Ana", "007")
    assert not re.search(rb'(^|,|\n)"?=', comma.content)


def test_a_quiz_is_renamed_and_deleted_and_both_are_undone(tmp_path):
    term(tmp_path)
    desk = desk_at("to-grade", ("quiz-title", "Autumn"))
    assert (
        book(tmp_path)["Name"][:2] == ["One", "Autumn"]
        and press(desk, "blank").name[:9] == "7A-Autumn"
    )
    click(desk, "ask-delete-quiz", "delete-quiz")
    assert book(tmp_path)["Ana"] == ["4", "100"]
    click(desk, keys(desk, "undo:")[0]), click(desk, keys(desk, "undo:")[0])
    assert book(tmp_path)["Name"][:2] == ["One", "Two"] and book(tmp_path)["Ana"][2] == "75"


def test_the_command_writes_over_nothing_else_and_names_the_classes(tmp_path, capsys):
    term(tmp_path)
    before = files(tmp_path)
    assert main(["gradebook", "7A", "--dir", ".", "--out", "list.csv"]) == 2
    assert main(["gradebook", "7B", "--dir", ".", "--out", "new.csv"]) == 2
    assert "7A" in capsys.readouterr().err and files(tmp_path) == before


def test_each_ruling_changes_the_marks_and_is_undone(tmp_path):
    one, _ = term(tmp_path)
    desk = desk_at("to-grade", ("which", quiz_id(one)), ("ruled", "1"), "drop")
    assert scores(desk) == ["3", "0", ""] and book(tmp_path)["Bijan"][:3] == ["0", "", "0"]
    press(desk, "ruled", "2")
    press(desk, "give")
    assert scores(desk) == ["3", "1", ""]
    press(desk, "remarked", cyra := pupil_uid(tmp_path, "Cyra"))
    press(desk, "new-mark", "4")
    assert "from 0 to 3" in click(desk, "change-mark")
    press(desk, "new-mark", "۱/۵")
    press(desk, "change-mark")
    assert book(tmp_path)["Cyra"][:3] == ["1.5", "", "50"]
    desk = desk_at("to-grade", "unrule:1", "unrule:2", f"unchange:{cyra}")
    assert scores(desk) == ["4", "1", ""] and len([*one.glob("hand-ins/*")]) == 2


def test_a_dropped_question_leaves_every_report_and_a_set_mark_keeps_its_share(tmp_path):
    own = {"skill": "captures", "played": "12b", "table": "3b 5o"}
    (tmp_path / "q.toml").write_text(asking(own, {"skill": "values", "count": 7}))
    (tmp_path / "list.csv").write_text("name\nAna\nBijan")
    assert quiz("make", "q.toml", "--class", "7A", "--dir", ".", "--roster", "list.csv") == 0
    for paper in read_key(folder := tmp_path / "classes/7A/quizzes/week-2").papers:
        sit(paper, folder / "hand-ins", lambda place, asked: asked.answer if place else "3b")
    ana, bijan = (pupil_uid(tmp_path, name) for name in ("Ana", "Bijan"))
    desk = desk_at("to-grade", ("remarked", bijan), ("new-mark", "7"), "change-mark", "grade")
    cause, skill = "Counting pictures as 10", "Making fifteen"
    assert cause in press(desk, "report").content.decode() and "Teach again" in text(desk)

    press(desk, "drop")
    assert scores(desk) == ["7", "6.13"] and "You set 7 of 8, which is now 6.13 of 7" in text(desk)
    with zipfile.ZipFile(io.BytesIO(press(desk, "feedback").content)) as pages:
        feedback = pages.read(pages.namelist()[0])
    assert b"Score: 7 of 7" in feedback and b"dropped this question" in feedback
    parents = press(desk_at("to-book", f"open:{ana}"), "for-parent").content
    for page in (press(desk, "report").content, press(desk, "csv").content, feedback, parents):
        assert not re.search(f"{cause}|{skill}|Teach again|Read again", page.decode())


def test_the_last_question_cannot_be_dropped(tmp_path):
    set_quiz(tmp_path, "One", "Ana,1", count=1)
    assert "must keep one question" in text(desk_at("to-grade", "drop"))


def test_a_changed_mark_goes_with_the_work_that_is_moved(tmp_path):
    one, _ = term(tmp_path)
    bijan, cyra = (pupil_uid(tmp_path, name) for name in ("Bijan", "Cyra"))
    desk = desk_at("to-grade", ("which", quiz_id(one)), ("remarked", bijan), ("new-mark", "2"))
    click(desk, "change-mark", "to-pupils", f"edit:{bijan}")
    press(desk, "other-pupil", cyra)
    click(desk, "show-work")
    click(desk, *keys(desk, "move:"), "move")
    assert [book(tmp_path)[name][0] for name in ("Bijan", "Cyra")] == ["", "2"]


@pytest.mark.parametrize(
    ("typed", "wrongs", "form"),
    [
        ("3 7", {3: "", 7: ""}, None),
        ("۳،۱۰", {3: "", 10: ""}, None),
        ("b3a7", {3: "a", 7: ""}, 1),
        ("ا ٢ب 4-5", {2: "ب", 4: "", 5: ""}, 0),
        ("", {}, None),
    ],
)
def test_the_keys_of_a_paper_are_read_from_any_keyboard(typed, wrongs, form):
    assert Entry.read(typed, 10, 2) == Entry(wrongs, form)


def test_a_papers_causes_reach_the_report_and_the_parents_page(tmp_path):
    folder = set_quiz(tmp_path, "One", "Ana,1\nBijan,2", count=10)
    usual = [[*usual_wrongs(each)] for each in read_key(folder).papers[0].questions]
    cause = max(MISTAKES, key=lambda name: sum(name in each for each in usual))
    typed = [f"{n}{'abcd'[each.index(cause)]}" for n, each in enumerate(usual, 1) if cause in each]
    desk = desk_at("to-grade")
    assert "no wrong answer “z”" in mark(desk, "1z")
    mark(desk, " ".join(typed[:2]))
    title = words(MISTAKES[cause].title, "en")
    assert scores(desk) == ["8", ""] and title in (report := press(desk, "report")).content.decode()
    assert report.name == "7A-One-grades-report.html" and b"7A" in report.content

    desk = desk_at("to-book", f"open:{pupil_uid(tmp_path, 'Ana')}")
    assert "One 8 of 10 Average 80 of 100" in text(desk) and title in text(desk)
    page = press(desk, "for-parent")
    assert page.name == "7A-Ana.html" and title.encode() in page.content
    assert b"Bijan" not in page.content


def test_a_skill_shows_who_needs_it_and_offers_practice_and_a_worksheet(tmp_path):
    term(tmp_path)
    desk = desk_at("to-book", "needs:captures")
    assert "Bijan 1 of 4" in text(desk) and "Ana" not in text(desk)
    assert b"Making fifteen" in press(desk, "worksheet").content
    assert "Making fifteen, level" in click(desk, "practise", "set-homework")


def test_the_class_is_named_on_every_sheet_and_key(tmp_path):
    folder = set_quiz(tmp_path, "One", "Ana,1\nBijan,2", more=("--forms", "2"))
    prints = [*folder.rglob("*.html")]
    assert len(prints) >= 2
    for path in prints:
        parts = path.read_text(encoding="utf-8").split("<article")[1:]
        assert parts and all("7A" in part for part in parts), path
