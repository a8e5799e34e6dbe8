"""A class from the command line, and from two programs at once."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path, PureWindowsPath

import pytest

from escoba.classroom.classes.folders import Classes
from escoba.classroom.desk.making import make_for
from escoba.classroom.quiz.ready_quizzes import open_quiz_file, ready_quizzes
from escoba.long_tasks import finish
from tests.classroom.school import QUIZ, marks, quiz, read_key, sit
from tests.room.direct import Class

LISTS = Path(__file__).parents[1] / "lists"


@pytest.fixture
def make(tmp_path):
    (tmp_path / "quiz.toml").write_text(QUIZ)
    return lambda *words: quiz("make", tmp_path / "quiz.toml", "--dir", tmp_path, *words)


def test_a_quiz_is_filed_in_its_class(tmp_path, make, capsys):
    assert make("--class", "7A") == make("--class", "7A", "--out", "x") == make() == 2
    assert not (tmp_path / "classes").exists()
    assert make("--class", "7A", "--roster", LISTS / "term-1.csv") == 0
    folder = tmp_path / "classes/7A/quizzes/week-2"
    sit(read_key(folder).papers[1], folder / "hand-ins")
    newer = "--roster", LISTS / "term-2.csv", "--new", "Daniela Soto"
    assert make("--class", "7a", *newer) == make("--class", "۷A") == 0
    assert marks(folder) == {
        "Ines Mora": None,
        "Daniela Soto": None,
        "Eva Lara": None,
        "Dani Soto": 4,
    }
    assert make("--class", "7A", "--roster", LISTS / "canvas.csv") == make("--class", "7B") == 2
    assert "The classes are: 7A" in capsys.readouterr().err

    assert make("--class", "7B", "--roster", LISTS / "term-1.csv") == 0
    other = tmp_path / "classes/7B/quizzes/week-2"
    assert not read_key(other).by_code.keys() & read_key(folder).by_code.keys()
    assert marks(shutil.copytree(folder, other.with_name("copied"))) == marks(folder)


def test_the_command_shows_an_unclear_list_and_names_its_options(tmp_path, make, capsys):
    words = "--class", "7A", "--roster", LISTS / "unknown-header.csv"
    assert make(*words) == 2
    said = capsys.readouterr().err
    assert "Row 2: [1] K204511  [2] MORA" in said and "--name-columns N,N --id-column N" in said
    assert make(*words, "--name-columns", "9", "--id-column", "1", "--first-row", "2") == 2
    assert make(*words, "--name-columns", "۳،۲", "--id-column", "1", "--first-row", "2") == 0
    assert "INES PILAR MORA (K204511), HUGO SOTO (K204512) and" in capsys.readouterr().out


def test_a_damaged_class_is_reported_and_left_alone(tmp_path, make, capsys):
    for name in ("7A", "7B"):
        make("--class", name, "--roster", LISTS / "term-1.csv")
    (damaged := tmp_path / "classes/7B/ledger.sqlite").write_text('{"format": "escoba-class"')
    assert (
        make("--class", "7A") == 0
        and "“7B” cannot be opened. It is damaged" in capsys.readouterr().err
    )
    assert make("--class", "7B", "--roster", LISTS / "term-1.csv") == 2
    assert "“7B” cannot be opened" in Class(tmp_path).teacher.text
    assert damaged.read_text() == '{"format": "escoba-class"'


def test_two_programs_write_to_one_class_and_lose_nothing(tmp_path):
    code = (
        "import sys, pathlib; from escoba.classroom.classes.folders import Classes, Person\n"
        "home = Classes(pathlib.Path(sys.argv[1])).find_or_add('7A', 'en')\n"
        "for n in range(40): home.add(Person(f'Pupil {sys.argv[2]}{n}'))"
    )
    writers = [subprocess.Popen([sys.executable, "-c", code, tmp_path, name]) for name in "12"]
    assert [writer.wait() for writer in writers] == [0, 0]
    [home] = Classes(tmp_path).survey().whole
    assert len(home.read().roster.pupils) == 80


def test_an_answer_that_stays_in_a_command_makes_no_second_pupil(tmp_path, make):
    for name, first in (("a", "Dani Soto"), ("b", "Daniela Soto")):
        (tmp_path / f"{name}.csv").write_text(f"name\n{first}\nEva Lara\nInes Mora")
    assert make("--class", "7A", "--roster", tmp_path / "a.csv") == 0
    for _ in range(2):
        assert make("--class", "7A", "--roster", tmp_path / "b.csv", "--new", "Daniela Soto") == 0
    everyone = Classes(tmp_path).called("7A").read().roster.everyone
    assert [pupil.name for pupil in everyone if "Soto" in pupil.name] == [
        "Daniela Soto",
        "Dani Soto",
    ]


def test_a_class_that_was_renamed_leaves_its_old_name_free(tmp_path):
    classes = Classes(tmp_path)
    classes.rename(first := classes.add("7A", "en"), "8A")
    assert classes.called("7A") is None and classes.find_or_add("7A", "en") is not first
    assert classes.add("7/1", "en") is not classes.find_or_add("7-1", "en")


def test_two_equal_makes_at_once_give_one_quiz(tmp_path, make):
    make("--class", "7A", "--roster", LISTS / "term-1.csv")
    home, asked = Classes(tmp_path).called("7A"), open_quiz_file(ready_quizzes()["one_class"], "en")
    next(slow := make_for(home, asked))
    quick = finish(make_for(home, asked))
    assert (
        finish(slow).answer_key.papers == quick.answer_key.papers
        and len([*home.quizzes.iterdir()]) == 2
    )


@pytest.mark.parametrize("name", ["CON", "nul", "Com1", "LPT²"])
def test_no_folder_gets_a_name_that_windows_reserves(tmp_path, name):
    (tmp_path / "q.toml").write_text(QUIZ.replace("Week 2", name), encoding="utf-8")
    assert quiz("make", tmp_path / "q.toml", "--dir", tmp_path, "--class", name, "--forms", 1) == 0
    [folder] = tmp_path.glob("classes/*/quizzes/*")
    assert not any(PureWindowsPath(part).is_reserved() for part in folder.parts[-3:])


def test_a_newer_ledger_is_refused_and_left_alone(tmp_path, make, capsys):
    make("--class", "7A", "--roster", LISTS / "term-1.csv")
    with closing(sqlite3.connect(path := tmp_path / "classes/7A/ledger.sqlite")) as db:
        db.execute("PRAGMA user_version = 9")
    newer = path.read_bytes()
    assert make("--class", "7A") == 2 and "newer escoba" in capsys.readouterr().err
    assert path.read_bytes() == newer
