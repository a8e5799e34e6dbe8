"""What a teacher does to the files of a quiz, and what the book then says."""

import os
import shutil
from pathlib import Path

import pytest
from openpyxl import load_workbook

from escoba.classroom.desk.corrections import delete_quiz
from escoba.classroom.desk.quiz_folders import opened_quiz
from tests.classroom.book.terms import book, set_quiz
from tests.classroom.school import graded, quiz, read_key, rewrite, sit, wrong

SHEETS = Path(__file__).parents[1] / "sheets"
CLASS = "Ines Mora,201\nHugo Soto,202\nOmid Rad,203"
ROWS = "name,id,total\nInes Mora,201,9\nHugo Soto,202,6\nOmid Rad,203,7"


@pytest.fixture
def folder(tmp_path):
    return set_quiz(tmp_path, "One", CLASS, count=10)


@pytest.fixture
def look(tmp_path, capsys):
    """The first quiz's marks, and all that the command says besides its one line."""

    def looking():
        capsys.readouterr()
        found = book(tmp_path)
        names = ("Ines Mora", "Hugo Soto", "Omid Rad")
        return [found[name][0] for name in names], capsys.readouterr().err

    return looking


@pytest.fixture
def sheet(folder, look):
    (path := folder / "teacher/marks.csv").write_text(ROWS)
    assert look() == (["9", "6", "7"], "")
    return path


@pytest.mark.parametrize(
    ("name", "marks"),
    [
        ("marks-sorted.csv", ["9", "6", "7"]),
        ("marks-percent.xlsx", ["9", "6", ""]),
        ("marks-excused.csv", ["9", "excused", "excused"]),
    ],
)
def test_sheets_as_teachers_have_them(folder, look, name, marks):
    shutil.copy(SHEETS / name, folder / "teacher")
    assert look() == (marks, "")


def test_the_blank_workbook_is_typed_in(folder, look):
    workbook = load_workbook(path := folder / "teacher/marks.xlsx")
    workbook.active["N3"] = 6.5
    workbook.save(path)
    assert look() == (["", "6.5", ""], "")


def test_work_from_elsewhere_and_a_choice_reach_the_book(tmp_path, folder, sheet, look):
    ines, hugo, _ = (sit(paper, tmp_path / "sent") for paper in read_key(folder).papers)
    other = set_quiz(tmp_path, "Two")
    elsewhere = sit(read_key(other).papers[0], tmp_path / "elsewhere")
    out = "--out", tmp_path / "g.csv"
    assert quiz("grade", other, elsewhere, *out) == 0 and book(tmp_path)["Ines Mora"][1] == "4"
    assert quiz("grade", folder, ines, hugo, "--use", hugo, *out) == 0
    shutil.rmtree(tmp_path / "sent")
    marks, said = look()
    assert marks == ["9", "10", "7"] and "A second mark: Ines" in said and "Hugo" not in said


def test_a_corrected_sheet_replaces_its_rows_and_each_change_is_told_once(sheet, look):
    sheet.write_text(ROWS.replace(",9", ",8").replace("203,7", "203,"))
    marks, said = look()
    assert marks == ["8", "6", ""] and "had 9, and now has 8" in said and "now has no mark" in said
    assert look() == (marks, "")


def test_a_sheet_that_was_renamed_is_corrected_under_its_new_name(sheet, look):
    renamed = sheet.rename(sheet.with_name("marks final.csv"))
    assert look() == (["9", "6", "7"], "")
    renamed.write_text(ROWS.replace(",9", ",8"))
    assert look()[0] == ["8", "6", "7"]


@pytest.mark.parametrize("was_seen", [True, False])
def test_an_older_copy_of_a_sheet_changes_nothing_and_is_named(
    tmp_path, folder, sheet, look, was_seen
):
    sheet.write_text(ROWS.replace(",9", ",8"))
    look()
    sheet.write_text(ROWS if was_seen else ROWS.replace(",9", ",2"))
    if not was_seen:
        os.utime(sheet, (1e9, 1e9))
    marks, said = look()
    assert marks == ["8", "6", "7"] and "older copy" in said and "A second mark: Ines" in said
    assert quiz("grade", folder, "--use", sheet, "--out", tmp_path / "g.csv") == 0
    assert look() == (["9" if was_seen else "2", "6", "7"], "")


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        (ROWS.replace(",9", ",9x"), "Row 2 (Ines Mora)"),
        (ROWS.replace("Ines Mora,201", "Inez Mora,"), "Whose is this: Inez Mora"),
        (
            ROWS.replace("Ines Mora", "?")
            .replace("Hugo Soto", "Ines Mora")
            .replace("?", "Hugo Soto"),
            "do not fit",
        ),
        ("name,id,total\nInes Mora,201,", "older copy"),
        ("name,notes\nInes Mora,x", "needs names, and columns"),
        ("name,total\nZal Nouri,3", "Nobody in the class"),
    ],
    ids=range(6),
)
def test_a_sheet_that_is_spoilt_takes_no_mark_away(sheet, look, typed, named):
    sheet.write_text(typed)
    marks, said = look()
    assert marks == ["9", "6", "7"] and named in said


def test_a_new_blank_sheet_takes_no_mark_away(tmp_path, sheet, look):
    sheet.unlink()
    assert quiz("make", tmp_path / "q.toml", "--class", "7A", "--dir", tmp_path) == 0
    sheet.write_text("name,total\nInes Mora,3")
    marks, said = look()
    assert marks == ["9", "6", "7"] and "A second mark: Ines" in said


def test_a_sheet_in_a_copy_of_the_folder_is_a_second_mark(folder, sheet, look):
    copy = shutil.copytree(folder, folder.with_name("a copy"))
    assert look() == (["9", "6", "7"], "")
    (copy / "teacher/marks.csv").write_text(ROWS.replace(",9", ",2"))
    marks, said = look()
    assert marks == ["9", "6", "7"] and "A second mark: Ines" in said


def test_the_same_sheet_in_two_quizzes_is_pointed_out(tmp_path, look):
    names = f"{CLASS}\nEva Lara,204\nKai Wu,205"
    for title in ("One", "Two"):
        rows = names.replace("\n", ",3\n")
        (set_quiz(tmp_path, title, names) / "teacher/marks.csv").write_text(
            f"name,id,total\n{rows},3"
        )
    assert "“Two”: Please check: marks.csv. It is the same as the sheet of “One”" in look()[1]


def test_a_fuller_hand_in_adds_its_answers_but_a_changed_answer_is_a_question(folder, look):
    ines, place = read_key(folder).papers[0], folder / "hand-ins"
    sit(ines, place, lambda n, asked: wrong(n, asked) if n == 0 else asked.answer if n < 4 else ...)
    assert look() == (["3", "", ""], "")
    sit(ines, place, lambda n, asked: asked.answer if 0 < n < 7 else ...)
    marks, said = look()
    assert marks[0] == "6" and "had 3, and now has 6" in said
    sit(ines, place)
    marks, said = look()
    assert marks[0] == "6" and "different answers to: 1" in said


def test_a_hand_in_that_an_editor_saved_again_is_the_same_work(folder, look):
    path = sit(read_key(folder).papers[0], folder / "hand-ins")
    look()
    rewrite(path, saved="2999")
    assert look() == (["10", "", ""], "") and len(graded(folder).pieces) == 1


def test_all_that_lies_there_and_does_not_count_is_named(tmp_path, folder, look):
    other = set_quiz(tmp_path, "Two")
    sit(read_key(folder).papers[0], other / "hand-ins")  # misfiled, but it finds its quiz
    (tmp_path / "b.csv").write_text("name\nXavi\nYara")
    words = tmp_path / "q.toml", "--dir", tmp_path, "--roster", tmp_path / "b.csv"
    assert quiz("make", *words, "--class", "7B") == 0
    theirs = shutil.copytree(tmp_path / "classes/7B/quizzes/two", folder.with_name("theirs"))
    sit(read_key(theirs).papers[0], folder / "students")
    for name in ("teacher/نمرات.xlsx", "marks.csv", "hand-ins/photo.jpg", "../loose.txt"):
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(name)
    assert quiz("grade", folder, "--out", folder / "grades.csv") == 0
    marks, said = look()
    assert marks == ["10", "", ""] and "grades" not in said and len(said.splitlines()) == 6
    for part in (
        "نمرات.xlsx",
        "marks.csv",
        "photo.jpg",
        "loose.txt",
        "Xavi's",
        "theirs. It is not",
    ):
        assert part in said


def test_a_copy_of_a_classs_quiz_is_not_graded_apart_from_its_class(
    tmp_path_factory, folder, capsys
):
    away = tmp_path_factory.mktemp("stick")
    shutil.copytree(folder, away / "quiz")
    assert quiz("grade", away / "quiz", "--out", away / "g.csv") == 2
    assert "kept in its class" in capsys.readouterr().err


def test_a_copy_that_is_given_as_hand_ins_is_read_as_a_quizs_folder(
    tmp_path_factory, folder, look, capsys
):
    away = tmp_path_factory.mktemp("stick")
    copy = shutil.copytree(folder, away / "one")
    sit(read_key(folder).papers[0], copy / "hand-ins")
    (copy / "teacher/marks.csv").write_text("name,total\nHugo Soto,6")
    capsys.readouterr()
    assert quiz("grade", folder, copy, "--out", away / "g.csv") == 0
    assert "Unreadable" not in "".join(capsys.readouterr())
    assert look() == (["10", "6", ""], "")


def test_a_hand_in_misfiled_under_a_deleted_quiz_still_counts(tmp_path, folder, look):
    other = set_quiz(tmp_path, "Two")
    for each in (folder, other):
        sit(read_key(each).papers[0], other / "hand-ins")
    delete_quiz(*opened_quiz(other))
    assert look() == (["10", "", ""], "")


def test_a_sheet_that_was_deleted_is_still_corrected_though_a_copy_of_the_folder_has_it(
    folder, sheet, look
):
    shutil.copytree(folder, folder.with_name("a copy"))
    sheet.unlink()
    look()
    sheet.write_text(ROWS.replace(",9", ",8"))
    assert look()[0] == ["8", "6", "7"]


def test_where_a_copy_may_be_the_renamed_sheet_a_correction_is_asked_about(sheet, look):
    shutil.copy(sheet, sheet.with_name("marks - Copy.csv"))
    renamed = sheet.rename(sheet.with_name("marks final.csv"))
    look()
    renamed.write_text(ROWS.replace(",9", ",8"))
    marks, said = look()
    assert marks == ["9", "6", "7"] and "A second mark: Ines" in said
