import json
import os
import re
import subprocess
import sys

import nbformat
import pytest

from escoba.classroom.options import right_answers
from escoba.classroom.user_files import words
from tests.classroom.school import (
    NAMES,
    QUIZ,
    asking,
    every_skill,
    files,
    grade,
    make,
    rows,
    run_notebook,
    scores,
    sit,
)
from tests.widgets.using import text


def test_each_student_gets_different_questions_of_the_same_skills(tmp_path):
    papers = make(tmp_path, names=[f"Student {n}" for n in range(12)]).papers
    asked = [json.dumps(data) for paper in papers for data in paper.stored]
    assert len(set(asked)) == len(asked) == 48
    assert {(q.skill, len(q.table)) for paper in papers for q in paper.questions} == {
        ("captures", 4)
    }


def test_a_paper_repeats_no_question_while_there_are_others(tmp_path):
    for paper in make(tmp_path, asking({"skill": "values", "count": 8})).papers:
        assert len(set(paper.questions)) == 8


def test_another_process_makes_the_same_bytes(tmp_path):
    make(tmp_path, every_skill(2), NAMES[:1])
    command = [sys.executable, "-m", "escoba", "quiz", "make", "quiz.toml", "--roster", "class.csv"]
    env = os.environ | {"PYTHONHASHSEED": "5"}
    subprocess.run([*command, "--out", "again"], cwd=tmp_path, env=env, check=True)
    assert files(tmp_path / "again") == files(tmp_path / "quiz")


def test_a_paper_depends_on_the_seed_and_on_nobody_else(tmp_path):
    ana = make(tmp_path).papers[0]
    make(tmp_path, names=["Aaron", *reversed(NAMES)], out="larger")
    assert files(tmp_path / "quiz/students").items() < files(tmp_path / "larger/students").items()
    assert make(tmp_path, QUIZ.replace("987", "1"), out="other").papers[0].stored != ana.stored


def test_the_students_files_hold_the_questions_and_no_more(tmp_path):
    paper = make(tmp_path, names=NAMES[:1]).papers[0]
    handed = files(tmp_path / "quiz/students")
    assert sorted(handed) == [f"{paper.stem}.html", f"{paper.stem}.ipynb"]
    nbformat.validate(nbformat.reads(handed[f"{paper.stem}.ipynb"].decode(), 4))
    assert [set(data) for data in paper.stored] == [{"skill", "played", "table"}] * 4
    for content in handed.values():
        assert not re.search(rb"987654321|seed|Right answer| = 15", content)


@pytest.mark.parametrize(("lang", "direction"), [("fa", "rtl"), ("en", "ltr")])
def test_the_sheet_draws_every_card_and_the_key_has_every_answer(tmp_path, lang, direction):
    paper = make(tmp_path, every_skill(3).replace('"en"', f'"{lang}"'), NAMES[:1]).papers[0]
    sheet = (tmp_path / f"quiz/students/{paper.stem}.html").read_text(encoding="utf-8")
    key = words((tmp_path / "quiz/teacher/key.html").read_text(encoding="utf-8"), "en")
    assert f'<html lang="{lang}" dir="{direction}">' in sheet
    assert "background-color" not in sheet
    for question, part in zip(paper.questions, sheet.split('class="question"')[1:], strict=True):
        shown = [str(card) for row in question.rows() for card in row.cards]
        assert re.findall(r'data-card="(\w+)"', part)[: len(shown)] == shown
        assert all(f'<image id="card-{card}"' in sheet for card in shown)
        assert question.answer in right_answers(question)
        assert all(words(question.describe(a), lang) in key for a in right_answers(question))


def test_making_again_keeps_answers_notebooks_and_marks(tmp_path):
    ana = make(tmp_path).papers[0]
    sit(ana, tmp_path / "quiz/students")
    (tmp_path / f"quiz/students/{ana.stem}.ipynb").write_text("edited")
    marks = tmp_path / "quiz/teacher/marks.csv"
    marks.write_bytes(
        marks.read_bytes()
        .replace(b'"","","","",""', b"1,0,1,1,", 2)
        .replace(b"1,0,1,1,", b",,,,", 1)
    )
    before, typed = files(tmp_path / "quiz/students"), marks.read_bytes()

    make(tmp_path, names=["Dara", *NAMES[1:]])
    assert before.items() < files(tmp_path / "quiz/students").items()
    assert marks.read_bytes() == typed
    assert [row[0] for row in rows(marks.with_name("marks-2.csv"))] == ["Name", "Dara"]
    assert scores(tmp_path, tmp_path / "quiz") == ["", "3", "", "4"]  # Ana has left, but answered


def test_making_again_keeps_the_stored_questions_when_the_drills_change(tmp_path, monkeypatch):
    first = make(tmp_path, names=[("Anna", "7")]).papers[0]
    monkeypatch.setattr("escoba.drills.capture.LEVELS", {2: (7, 3)})
    ana, new = make(tmp_path, names=[("Ana", "7"), "Bijan"]).papers
    assert (ana.stored, ana.code, ana.student.name) == (first.stored, first.code, "Ana")
    assert len(new.questions[0].table) == 7
    assert len(rows(tmp_path / "quiz/teacher/marks.csv")) == 3


def test_a_changed_quiz_or_a_newer_key_is_not_written_over(tmp_path, capsys):
    make(tmp_path)
    before = files(tmp_path / "quiz")
    make(tmp_path, QUIZ.replace("count = 4", "count = 5"), status=2)
    assert "holds a different quiz" in capsys.readouterr().err
    make(tmp_path, names=["Xavi"], status=2)
    assert "for another class" in capsys.readouterr().err
    assert files(tmp_path / "quiz") == before
    key = tmp_path / "quiz/teacher/key.json"
    key.write_bytes(newer := key.read_bytes().replace(b'"version": 1', b'"version": 2', 1))
    make(tmp_path, status=2)
    assert "newer escoba" in capsys.readouterr().err
    assert key.read_bytes() == newer


def test_names_and_titles_stay_text_everywhere(tmp_path, monkeypatch):
    names = ["=1+1", "<b>x</b>", "../x", "x", "CON", "a'''\"\"\"\\ {0} $x$", "ش" * 120, "😀"]
    home = tmp_path / "home"
    key = make(home, QUIZ.replace('"Week 2"', "'<b>@SUM(1)</title>'"), names)
    monkeypatch.chdir(home / "quiz/students")
    assert len(files(home / "quiz/students")) == 2 * len(names)
    for paper, name in zip(key.papers, names, strict=True):
        assert re.fullmatch(r"[\w-]+", paper.stem)
        board = run_notebook(home / f"quiz/students/{paper.stem}.ipynb")
        assert name in text(board) and "<b>" not in board.html
        sit(paper, home / "in")
    assert list(grade(home, home / "in")) == ["'=1+1", *names[1:]]
    assert rows(home / "quiz/teacher/marks.csv")[1][0] == "'=1+1"
    assert [path.name for path in tmp_path.iterdir()] == ["home"]
    for name, content in files(home).items():
        if name.endswith(".ipynb"):
            content = json.loads(content)["cells"][0]["source"].encode()
        if name.endswith((".html", ".ipynb")):
            assert not re.search(rb"<b>[x@]", content), name


def test_long_work_shows_a_progress_bar(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("escoba.launch.quiz._PATIENCE", -1)
    make(tmp_path)
    assert "[###############---------------]  50%" in capsys.readouterr().err
