"""A small class that makes, takes and grades quizzes as users do."""

import csv
import json
import sqlite3
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from escoba.classroom.grading.grades import Grades
from escoba.classroom.grading.inbox import take_in
from escoba.classroom.quiz.answer_sheet import AnswerSheet
from escoba.classroom.quiz.set_quizzes import key_of
from escoba.classroom.upgrading import open_quiz
from escoba.cli import main
from escoba.drills import SKILLS
from escoba.long_tasks import finish

QUIZ = """title = "Week 2"
seed = 987654321
lang = "en"

[[questions]]
skill = "captures"
level = 2
count = 4
"""
SAMPLES = Path(__file__).parents[1] / "samples"
NAMES = ("Ana", "Bijan", "Cyra")


def asking(*parts, top=""):
    """A quiz file. Each part is a dict of keys."""
    blocks = ("".join(f"{k} = {json.dumps(v)}\n" for k, v in part.items()) for part in parts)
    return f'title = "Week 2"\nlang = "en"\n{top}\n' + "".join(
        f"[[questions]]\n{b}" for b in blocks
    )


def every_skill(level, without=("best_move",)):
    """Leftovers past level 2 cannot be graded."""
    levels = {skill: min(level, 2) if skill == "leftovers" else level for skill in SKILLS}
    return asking(*({"skill": s, "level": n} for s, n in levels.items() if s not in without))


def read_key(folder):
    return key_of(*open_quiz(folder))


def graded(folder):
    home, own = open_quiz(folder)
    return Grades(home, own, finish(take_in(home)).problems)


def marks(folder):
    return {result.pupil.name: result.score for result in graded(folder).results}


def quiz(*words):
    return main(["quiz", *map(str, words)])


def make(home, text=QUIZ, names=NAMES, out="quiz", status=0, more=()):
    home.mkdir(exist_ok=True)
    (home / "quiz.toml").write_text(text, encoding="utf-8")
    with (home / "class.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(
            [["name", "id"], *(n if type(n) is tuple else [n] for n in names)]
        )
    words = home / "quiz.toml", "--roster", home / "class.csv", "--out", home / out, *more
    assert quiz("make", *words) == status
    return read_key(home / out) if status == 0 else None


def sit(paper, folder, answer=lambda place, question: question.answer):
    """Answer a paper, and give the hand-in's path. `...` leaves a question blank."""
    sheet = AnswerSheet(paper, folder)
    for place, question in enumerate(paper.questions):
        if (given := answer(place, question)) is not ...:
            sheet.give(place, given)
    return sheet.path


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def grade(home, *words):
    """Each pupil's row of the grade sheet, by name."""
    assert quiz("grade", home / "quiz", *words, "--out", home / "grades.csv") == 0
    head, *body = rows(home / "grades.csv")
    return {row[0]: dict(zip(head, row, strict=True)) for row in body}


def scores(home, *words):
    return [row["Score"] for row in grade(home, *words).values()]


def files(folder):
    found = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


def run_notebook(path):
    """The board that a pupil's notebook shows."""
    source = json.loads(path.read_bytes())["cells"][-1]["source"]
    imports, call = source.split("\n\n")
    names = {}
    exec(imports, names)
    return eval(call, names)


def wrong(place, asked):
    return next(option for option in asked.choices() if not asked.is_right(option))


@contextmanager
def full_disk(monkeypatch):
    """Every ledger refuses at the last moment, as SQLite does."""

    class Full(sqlite3.Connection):
        def execute(self, command, *values):
            if command == "COMMIT":
                error = sqlite3.OperationalError("database or disk is full")
                error.sqlite_errorname = "SQLITE_FULL"
                raise error
            return super().execute(command, *values)

    with monkeypatch.context() as patch:
        patch.setattr(sqlite3, "connect", partial(sqlite3.connect, factory=Full))
        yield


def rewrite(path, **changes):
    path.write_text(json.dumps(json.loads(path.read_bytes()) | changes))
