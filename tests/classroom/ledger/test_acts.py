"""A correction is whole or absent, and one undo takes it back."""

import shutil
import subprocess
import sys

import pytest

from escoba.classroom.class_list.person import Person
from escoba.classroom.classes.enrolling import Listing
from escoba.classroom.classes.folders import Classes
from escoba.classroom.classes.pupil_progress import PupilProgress, games_folder, settle_games
from escoba.classroom.desk import corrections, moving
from escoba.classroom.desk.handing_in import upload_sheet
from escoba.classroom.grading.grades import Grades
from escoba.classroom.grading.typed_marks import Marks
from escoba.classroom.ledger.acts import history
from escoba.classroom.quiz.set_quizzes import quizzes_of
from escoba.long_tasks import finish
from tests.classroom.school import full_disk
from tests.room.correcting import ANA, grading, listed_room, start_quiz, work


@pytest.fixture(scope="module")
def term(tmp_path_factory):
    """Ana has practice, a game and room answers. Bijan has two marks, and one row is nobody's."""
    room = listed_room(course := tmp_path_factory.mktemp("term"))
    phone = room.arrive(ANA).open("drill-captures-1").press("nothing")
    (games := games_folder(room.live.home, room.key_of(ANA))).mkdir(parents=True)
    (games / "20260101-0.txt").write_text("a game")
    start_quiz(room)
    work(room, phone, ANA, range(3))
    room.teacher.press("tab:quiz").confirm("close-quiz")
    grading(room).upload("marks", "a.csv", b"name,total\nBijan Rad,5\nZal,2")
    room.teacher.upload("marks", "b.csv", b"name,total\nBijan Rad,6")
    return course


def correct(home, kind):
    [quiz], (sara, ana, bijan) = quizzes_of(home), home.read().roster.pupils
    grades, owned = Grades(home, quiz), moving.belongings(home, ana)
    newer = Listing([Person("Ana Ruiz", ana.id), bijan.person, Person("Kai Wu")], same_class=True)
    {
        "list": lambda: home.take_list(newer),
        "rename": lambda: corrections.rename(home, ana.uid, Person("Ana Ruiz")),
        "remove": lambda: corrections.remove_pupil(home, ana.uid),
        "move": lambda: moving.move_work(home, ana.uid, sara.uid, owned),
        "swap": lambda: moving.move_work(home, ana.uid, bijan.uid, owned, swap=True),
        "merge": lambda: moving.merge(home, ana.uid, sara.uid),
        "drop": lambda: corrections.rule_on(home, quiz, 1, "dropped"),
        "change": lambda: corrections.change_mark(home, quiz, sara, "4"),
        "type": lambda: corrections.enter_marks(home, quiz, ana, Marks(total=1), ""),
        "choose": lambda: corrections.choose(home, quiz, [grades.pieces[-1].id]),
        "discard": lambda: corrections.set_aside(home, quiz, [grades.pieces[0].id]),
        "give": lambda: corrections.give(home, quiz, grades.waiting[0].id, sara),
        "sheet": lambda: finish(upload_sheet(home, quiz, "a.csv", b"name,total\nBijan Rad,1")),
        "delete": lambda: corrections.delete_quiz(home, quiz),
    }[kind]()


KINDS = "list rename remove move swap merge drop change type choose discard give sheet delete"


def state(home):
    settle_games(home)
    now, found = home.read(), []
    for quiz in quizzes_of(home):
        grades = Grades(home, quiz)
        found += [(each.pupil.uid, each.score) for each in grades.results], len(grades.questions)
    for pupil in now.roster.pupils:
        games = [path.name for path in games_folder(home, pupil.uid).glob("*")]
        found += pupil, now.phone(pupil.uid).device, PupilProgress(home, pupil).stored(), games
    return found


@pytest.fixture
def home(term, tmp_path):
    return Classes(shutil.copytree(term, tmp_path / "course")).last_used()


@pytest.mark.parametrize("kind", KINDS.split())
def test_a_full_disk_leaves_no_part_of_it_and_one_undo_takes_all_of_it_back(
    home, monkeypatch, kind
):
    before = state(home)
    with full_disk(monkeypatch), pytest.raises(OSError, match="No space"):
        correct(home, kind)
    assert state(home) == before
    correct(home, kind)
    assert state(home) != before
    corrections.undo(home, history(home.ledger, 1)[0].id)
    assert state(home) == before


KILLED = """
import os, pathlib, sqlite3, sys
from escoba.classroom.classes.folders import Classes
from tests.classroom.ledger.test_acts import correct

class Dying(sqlite3.Connection):
    def execute(self, command, *values):
        if command == "BEGIN IMMEDIATE":  # so that its changes reach the file before the commit
            super().execute("PRAGMA cache_size = 1")
        if command == "COMMIT":
            if sys.argv[2] == "after":
                super().execute(command)
            os._exit(9)
        return super().execute(command, *values)

connect = sqlite3.connect
sqlite3.connect = lambda *given, **named: connect(*given, factory=Dying, **named)
correct(Classes(pathlib.Path(sys.argv[1])).last_used(), "swap")
"""


@pytest.mark.parametrize("when", ["before", "after"])
def test_a_kill_leaves_a_swap_whole_or_absent(term, home, tmp_path, when):
    twin = Classes(shutil.copytree(term, tmp_path / "twin")).last_used()
    if when == "after":
        correct(twin, "swap")
    killed = subprocess.run([sys.executable, "-c", KILLED, tmp_path / "course", when], check=False)
    assert killed.returncode == 9 and state(home) == state(twin)
