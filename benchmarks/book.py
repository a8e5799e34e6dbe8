"""How long the class book takes to open, as the term grows.

`python -m benchmarks.book` takes about five minutes. Every pupil has marks from paper in half of
the quizzes, and a hand-in in the others. Each opening is in a new process, timed from the press.
"""

import io
import os
import subprocess
import sys
import time
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from escoba.classroom.class_list.person import Person
from escoba.classroom.classes.enrolling import Listing
from escoba.classroom.classes.folders import Classes
from escoba.classroom.quiz.answer_sheet import AnswerSheet
from escoba.cli import main
from escoba.engine.chance import Chance
from escoba.widgets import teacher_desk
from tests.classroom.school import read_key
from tests.screens.using import press

QUIZ = 'title = "Week {n}"\nlang = "en"\n[[questions]]\nskill = "captures"\nlevel = 2\ncount = 10'


def hold_term(course: Path, pupils: int, quizzes: int) -> None:
    people = [f"Pupil {n},{1000 + n}" for n in range(pupils)]
    (course / "list.csv").write_text("\n".join(["name,id", *people]))
    for number in range(quizzes):
        (course / "q.toml").write_text(QUIZ.format(n=number))
        words = ["quiz", "make", f"{course}/q.toml", "--class", "A", "--dir", str(course)]
        main([*words, "--roster", f"{course}/list.csv"])
        folder = course / f"classes/A/quizzes/week-{number}"
        if number % 2:
            chance = Chance(number)
            marks = [f"{person},{chance.below(11)}" for person in people]
            (folder / "teacher/marks.csv").write_text("\n".join(["name,id,total", *marks]))
            continue
        for paper in read_key(folder).papers:
            sheet = AnswerSheet(paper, folder / "hand-ins")
            for place, question in enumerate(paper.questions):
                sheet.give(place, question.choices()[0] if place < 3 else question.answer)


def with_a_newcomer(course: Path, number: int) -> Path:
    """The last pupil leaves, and the others are listed in the opposite order."""
    [home] = Classes(course).survey().whole
    staying = [pupil.person for pupil in home.read().roster.pupils[:-1]]
    newcomer = Person(f"Newcomer {number}", str(9000 + number))
    home.take_list(Listing([*reversed(staying), newcomer], {str(newcomer): ""}))
    return course


def opening(course: Path) -> float:
    words = [sys.executable, "-m", "benchmarks.book", str(course)]
    return float(subprocess.run(words, capture_output=True, check=True).stdout)


def open_book(course: Path) -> float:
    os.chdir(course)
    board = teacher_desk(lang="en")
    began = time.perf_counter()
    press(board, "to-book")
    if "Week 1" not in board.html:
        raise SystemExit("The book did not open.")
    return time.perf_counter() - began


def report(pupils: int, quizzes: int) -> None:
    quiet = io.StringIO()
    with TemporaryDirectory() as folder, redirect_stdout(quiet), redirect_stderr(quiet):
        hold_term(course := Path(folder), pupils, quizzes)
        first, later = opening(course), median(opening(course) for _ in range(3))
        relisted = median(opening(with_a_newcomer(course, n)) for n in range(3))
    print(
        f"{pupils} pupils, {quizzes} quizzes: {later:.3f} s; after a new list, {relisted:.3f} s; "
        f"with all work still to take in, {first:.2f} s"
    )


if __name__ == "__main__":
    if sys.argv[1:]:
        print(open_book(Path(sys.argv[1])))
    else:
        for size in ((40, 20), (400, 20), (40, 200)):
            report(*size)
