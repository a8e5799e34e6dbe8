"""A class from the command line, from two programs at once, and from the release before."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from escoba.classroom.classes.folders import Classes
from escoba.classroom.desk import corrections, quiz_folders
from escoba.classroom.desk.desk_marks import changing_marks
from escoba.classroom.grading.evidence import evidence_in
from escoba.classroom.grading.grader import grade
from escoba.classroom.grading.typed_marks import Marks
from escoba.classroom.quiz.key import read_key
from escoba.classroom.upgrading import open_classes
from escoba.classroom.work import finish
from tests.classroom.school import QUIZ, SAMPLES, quiz, sit
from tests.room.direct import Class
from tests.screens.answers import answer

LISTS = Path(__file__).parents[1] / "lists"


def marks(folder):
    results = finish(grade(evidence_in(folder))).results
    return {result.paper.person.name: result.score for result in results}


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
    assert make("--class", "7a", "--roster", LISTS / "term-2.csv") == make("--class", "۷A") == 0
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


def test_grading_work_from_elsewhere_says_that_the_book_lacks_it(tmp_path, make, capsys):
    make("--class", "7A", "--roster", LISTS / "term-1.csv")
    folder, out = tmp_path / "classes/7A/quizzes/week-2", ("--out", tmp_path / "g.csv")
    for place, is_said in ((folder / "hand-ins", False), (tmp_path / "sent", True)):
        assert quiz("grade", folder, sit(read_key(folder).papers[0], place), *out) == 0
        assert ("For the class book" in capsys.readouterr().out) == is_said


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
    (damaged := tmp_path / "classes/7B/class.json").write_text('{"format": "escoba-class"')
    assert make("--class", "7A") == 0 and f"{damaged}: It is damaged" in capsys.readouterr().err
    assert make("--class", "7B", "--roster", LISTS / "term-1.csv") == 2
    assert "7B/class.json: It is damaged" in Class(tmp_path).teacher.text
    assert damaged.read_text() == '{"format": "escoba-class"'


def test_two_programs_write_to_one_class_and_lose_nothing(tmp_path):
    code = (
        "import sys, pathlib; from escoba.classroom.classes.folders import Classes, Person\n"
        "home = Classes(pathlib.Path(sys.argv[1])).find_or_add('7A')\n"
        "for n in range(40): home.add(Person(f'Pupil {sys.argv[2]}{n}'))"
    )
    writers = [subprocess.Popen([sys.executable, "-c", code, tmp_path, name]) for name in "12"]
    assert [writer.wait() for writer in writers] == [0, 0]
    [home], _ = Classes(tmp_path).survey()
    assert len(home.read().roster.pupils) == 80


@pytest.fixture
def released(tmp_path):
    return shutil.copytree(SAMPLES / "course-with-room-1", tmp_path / "course")


def test_the_rooms_classes_of_version_1_open_whole(released):
    room = Class(released)
    [one, two], troubles = room.pages.room.classes.survey()
    assert (one.read().title, two.read().title, troubles) == ("7A", "7B", [])
    assert marks(one.quizzes / "Week-1") == {"Ines Mora": 3, "Hugo Soto Gil": 1, "Eva Lara": 2}
    ines = one.read().roster.pupils[0]
    [page] = one.feedback(ines.key).iterdir()
    assert "Score: 3 of 3" in page.read_text() and ines.id not in page.read_text()
    assert one.progress(ines).history.standing("captures").answered == 1

    omid = room.arrive("Omid Rad").on("quiz")  # on the phone that he had, in the middle of a quiz
    answer(omid, asked := room.paper_of("Omid Rad").questions[2], asked.answer)
    assert marks(two.quizzes / "Week-2") == {"Ines Mora": None, "Omid Rad": 3}


def test_the_room_follows_a_move_in_a_class_of_version_1(released):
    room = Class(released)
    omid, what = room.arrive("Omid Rad"), corrections.Belongings(["Week-2"], phone=True)
    corrections.move_work(room.live.home, room.key_of("Omid Rad"), room.key_of("Ines Mora"), what)
    answer(omid.on("quiz"), asked := room.paper_of("Ines Mora").questions[2], asked.answer)
    assert marks(room.live.agenda.quiz.folder) == {"Ines Mora": 3, "Omid Rad": None}
    assert room.live.agenda.quiz.answered(room.live.pupil(room.key_of("Omid Rad"))) == 0


def test_an_upgrade_that_is_cut_short_ends_at_the_next_start(released, monkeypatch):
    def refusing(path, target):
        if path.name == "Week-1":
            raise PermissionError(13, "in use", str(path))
        return rename(path, target)

    rename = Path.rename
    with monkeypatch.context() as patch, pytest.raises(PermissionError):
        patch.setattr(Path, "rename", refusing)
        open_classes(released)
    home = open_classes(released).called("7A")
    assert marks(home.quizzes / "Week-1") == {"Ines Mora": 3, "Hugo Soto Gil": 1, "Eva Lara": 2}


def test_desk_quizzes_of_version_3_keep_their_marks_when_they_are_filed(released):
    home, loose = open_classes(released).called("7A"), released / "classroom"
    assert marks(loose / "Forms") == {"Eva Lara": 2, "Ines Mora": 3}  # as the teacher chose
    filed = quiz_folders.file_quiz(loose / "Forms", home, {})
    assert marks(filed) == {"Ines Mora": 3, "Hugo Soto Gil": None, "Eva Lara": 2}

    teacher = (
        Class(released).teacher.press("tab:quiz").confirm("close-quiz").press("class", "class-1")
    )
    teacher.press("tab:quiz").press("quiz", "loose:Homework").press("file").sees("“Hugo Sotto”?")
    teacher.press(next(key for key in teacher.offered() if key.startswith("who:")))
    assert marks(home.quizzes / "Homework")["Hugo Soto Gil"] == 3


def test_marks_that_are_typed_now_go_before_a_choice_of_version_1(released):
    with changing_marks(folder := released / "classroom/Forms") as desk:
        [eva] = desk.key.roster.called("Eva Lara")
        desk.put(eva, Marks(desk.key.paper_of(eva), total=0))
    assert marks(folder)["Eva Lara"] == 0


def test_the_stored_class_of_version_2_opens_and_its_corrections_can_be_undone(tmp_path):
    course = shutil.copytree(SAMPLES / "course-with-class-2", tmp_path / "course")
    room = Class(course)
    home, folder = room.live.home, room.live.agenda.quiz.folder
    assert marks(folder) == {"Ana Ruiz": None, "Bea": 1, "Cai": 2} and room.arrive("Bea").on("quiz")
    while done := home.read().corrections:
        corrections.undo(home, done[-1])
    assert marks(folder) == {"Ana": 2, "Bea": 1, "Cai": None}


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
    classes.rename(first := classes.add("7A"), "8A")
    assert classes.called("7A") is None and classes.find_or_add("7A") is not first
    assert classes.add("7/1") is not classes.find_or_add("7-1")
