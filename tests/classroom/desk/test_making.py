import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

from escoba.classroom.class_list.person import Person
from escoba.classroom.classes.enrolling import Listing
from escoba.classroom.desk import making
from escoba.classroom.quiz.drawing_lots import questions_for
from escoba.classroom.quiz.quiz_file import quiz_from, read_quiz
from escoba.classroom.quiz.ready_quizzes import ready_quizzes
from escoba.long_tasks import finish
from tests.classroom.school import (
    NAMES,
    QUIZ,
    SAMPLES,
    asking,
    every_skill,
    files,
    grade,
    make,
    quiz,
    read_key,
    rows,
    run_notebook,
    scores,
    sit,
)
from tests.screens.using import text


def test_each_pupil_gets_different_questions_of_the_same_skills(tmp_path):
    papers = make(tmp_path, names=[f"Pupil {n}" for n in range(12)]).papers
    asked = [json.dumps(data) for paper in papers for data in paper.stored]
    assert len(set(asked)) == len(asked) == 48
    assert {(q.skill, len(q.table)) for paper in papers for q in paper.questions} == {
        ("captures", 4)
    }


def test_a_paper_repeats_no_question_while_there_are_others(tmp_path):
    for paper in make(tmp_path, asking({"skill": "values", "count": 8})).papers:
        assert len(set(paper.questions)) == 8


def test_another_process_makes_the_same_bytes(tmp_path):
    make(tmp_path, f"seed = 5\n{every_skill(2)}", NAMES[:1])
    command = [sys.executable, "-m", "escoba", "quiz", "make", "quiz.toml", "--roster", "class.csv"]
    env = os.environ | {"PYTHONHASHSEED": "5"}
    subprocess.run([*command, "--out", "again"], cwd=tmp_path, env=env, check=True)
    again, first = (files(tmp_path / name) for name in ("again", "quiz"))
    own = {f"teacher/{name}" for name in ("ledger.sqlite", "quiz.json", "marks.xlsx")}
    assert {name for name in again | first if again[name] != first[name]} <= own


def test_a_paper_depends_on_the_seed_and_on_nobody_else(tmp_path):
    ana = make(tmp_path).papers[0]
    assert make(tmp_path, names=["Aaron", *reversed(NAMES)], out="b").papers[3].stored == ana.stored
    assert make(tmp_path, QUIZ.replace("987", "1"), out="other").papers[0].stored != ana.stored


def test_the_pupils_files_hold_the_questions_and_no_more(tmp_path):
    paper = make(tmp_path, names=NAMES[:1]).papers[0]
    handed = files(tmp_path / "quiz/students")
    assert sorted(handed) == [f"{paper.stem}.html", f"{paper.stem}.ipynb"]
    nbformat.validate(nbformat.reads(handed[f"{paper.stem}.ipynb"].decode(), 4))
    assert [set(data) for data in paper.stored] == [{"skill", "played", "table"}] * 4
    for content in handed.values():
        assert not re.search(rb"987654321|seed|Right answer| = 15", content)


@pytest.mark.parametrize(("lang", "direction"), [("fa", "rtl"), ("en", "ltr")])
def test_the_sheet_draws_every_card(tmp_path, lang, direction):
    paper = make(tmp_path, every_skill(3).replace('"en"', f'"{lang}"'), NAMES[:1]).papers[0]
    sheet = (tmp_path / f"quiz/students/{paper.stem}.html").read_text(encoding="utf-8")
    assert f'<html lang="{lang}" dir="{direction}">' in sheet
    assert "background-color" not in sheet
    for question, part in zip(paper.questions, sheet.split('class="question"')[1:], strict=True):
        shown = [str(card) for row in question.rows() for card in row.cards]
        assert sorted(re.findall(r'data-card="(\w+)"', part)[: len(shown)]) == sorted(shown)
        assert "circled" not in part and "✗" not in part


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
    monkeypatch.setattr("escoba.drills.fifteen.capture.LEVELS", {2: (7, 3)})
    ana, new = make(tmp_path, names=[("Ana", "7"), "Bijan"], more=["--same", "Ana", "Anna"]).papers
    assert (ana.stored, ana.code, ana.person.name) == (first.stored, first.code, "Ana")
    assert len(new.questions[0].table) == 7
    assert len(rows(tmp_path / "quiz/teacher/marks.csv")) == 3


def test_a_changed_quiz_is_not_written_over(tmp_path, capsys):
    make(tmp_path)
    before = files(tmp_path / "quiz")
    make(tmp_path, QUIZ.replace("count = 4", "count = 5"), status=2)
    assert "holds a different quiz" in capsys.readouterr().err
    make(tmp_path, names=["Xavi"], status=2)
    assert "for another class" in capsys.readouterr().err
    assert files(tmp_path / "quiz") == before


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
    monkeypatch.setattr("escoba.commands.quiz_command._PATIENCE", -1)
    make(tmp_path)
    assert "[###############---------------]  50%" in capsys.readouterr().err


def test_a_ready_quiz_cannot_be_foreseen_but_can_be_extended(tmp_path, capsys):
    def made(source, out, *names):
        (tmp_path / "class.csv").write_text("\n".join(["name", *names]))
        words = "--roster", tmp_path / "class.csv", "--out", tmp_path / out, "--lang", "en"
        assert quiz("make", source, *words) == 0
        return read_key(tmp_path / out)

    (tmp_path / "course").mkdir()
    copy = shutil.copy(ready_quizzes()["captures"], tmp_path / "course")
    keys = [made(source, f"q{n}", "Ana") for n, source in enumerate(["captures", copy] * 2)]
    assert len({key.papers[0].code for key in keys}) == 4
    again = made("captures", "q0", "Ana", "Bijan")
    assert (again.papers[0], again.quiz.recipe) == (keys[0].papers[0], keys[0].quiz.recipe)
    assert all(
        keys[0].quiz.recipe["seed"].encode() not in f
        for f in files(tmp_path / "q0/students").values()
    )

    (edited := tmp_path / "mine.toml").write_text(
        Path(copy).read_text().replace("level = 1", "level = 2")
    )
    assert (
        len({made(edited, f"own{n}", "Ana").quiz.recipe["seed"] for n in range(2)} | {"101"}) == 3
    )


def test_a_file_without_a_seed_gets_a_secret_one(tmp_path):
    text = QUIZ.replace("seed = 987654321", "")
    first, other = (make(tmp_path, text, out=name).papers[0] for name in ("quiz", "other"))
    assert first.stored != other.stored and make(tmp_path, text).papers[0] == first


def test_an_own_file_gives_the_questions_of_its_stored_key(tmp_path):
    stored = json.loads((SAMPLES / "escoba-key-1.json").read_bytes())
    made = questions_for(quiz_from(stored["quiz"]), "id:007", 0)
    pairs = zip(made, stored["papers"][0]["questions"], strict=True)
    assert {now["skill"] for now, then in pairs if now != then} <= {"turn"}  # see the changelog


def test_make_shows_what_it_read_and_the_grades_keep_the_logins(tmp_path, capsys):
    (tmp_path / "quiz.toml").write_text(QUIZ)
    roster = Path(__file__).parents[1] / "lists" / "canvas.csv"
    assert quiz("make", tmp_path / "quiz.toml", "--roster", roster, "--out", tmp_path / "quiz") == 0
    said = capsys.readouterr().out
    for part in (
        "Varga, Ilka (4101) and Tamm",
        "come from: “Student”",
        "Row 3 is left",
        "Row 6 is",
    ):
        assert part in said
    assert all(b"ivarga" not in data for data in files(tmp_path / "quiz/students").values())
    make(tmp_path, names=[("Varga, Ilka", "4101"), "Late", ("Tamm, Oskar", "4102")])
    assert [row["SIS Login ID"] for row in grade(tmp_path).values()] == ["ivarga", "", "otamm"]


def started(folder, *names):
    return making.make_in(folder, read_quiz(QUIZ.encode()), Listing([*map(Person, names)]))


@pytest.mark.parametrize("steps", range(1, 7))
def test_two_makes_at_once_leave_no_paper_without_its_key(tmp_path, steps):
    finish(started(tmp_path, "Ana", "Bijan"))
    slow = started(tmp_path, "Ana", "Bijan", "Cyra")
    for _ in range(steps):
        next(slow)
    finish(started(tmp_path, "Ana", "Bijan", "Dara"))
    finish(slow)
    key = read_key(tmp_path)
    handed = {path.stem for path in tmp_path.glob("students/*")}
    assert {p.stem for p in key.papers} <= handed <= {p.stem for p in key.issued}
    assert [row[2] for row in rows(tmp_path / "teacher/marks.csv")[1:]] == [
        p.code for p in key.papers
    ]


@pytest.mark.parametrize("typed_in", [False, True])
def test_making_again_mends_a_make_that_was_killed(tmp_path, typed_in):
    finish(started(tmp_path, "Ana", "Bijan"))
    marks = tmp_path / "teacher/marks.csv"
    if typed_in:
        marks.write_bytes(marks.read_bytes().replace(b'""\r', b"3\r", 1))
    killed = started(tmp_path, "Ana", "Bijan", "Cyra")
    while len(read_key(tmp_path).papers) < 3:
        next(killed)
    for _ in range(2):
        finish(started(tmp_path, "Ana", "Bijan", "Cyra"))
    listed = [row[0] for path in tmp_path.glob("teacher/marks*.csv") for row in rows(path)[1:]]
    assert sorted(listed) == list(NAMES) and len(list(tmp_path.glob("students/*"))) == 6


def test_a_file_without_a_seed_is_another_quiz_once_it_asks_for_the_same_traps(tmp_path):
    make(tmp_path, text := QUIZ.replace("seed = 987654321", ""))
    words = tmp_path / "quiz.toml", "--roster", tmp_path / "class.csv", "--out", tmp_path / "quiz"
    assert quiz("make", *words) == 0
    (tmp_path / "quiz.toml").write_text(f"same_traps = true\n{text}")
    assert quiz("make", *words) == 2


def test_a_teacher_may_give_short_codes_in_place_of_names(tmp_path):
    papers = make(tmp_path, names=["P1", "P2"]).papers
    assert [paper.person.name for paper in papers] == ["P1", "P2"]
