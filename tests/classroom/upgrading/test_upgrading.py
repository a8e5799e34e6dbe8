"""What earlier releases stored opens whole, and its files stay as they were."""

import json
import shutil
import zipfile
from pathlib import Path

import pytest

from escoba.classroom.book.gradebook import open_book
from escoba.classroom.book.returned import returned_to
from escoba.classroom.classes.pupil_progress import PupilProgress
from escoba.classroom.desk import corrections, moving
from escoba.classroom.desk.filing import file_quiz
from escoba.classroom.grading.typed_marks import Marks
from escoba.classroom.quiz.set_quizzes import quizzes_of
from escoba.classroom.upgrading import open_classes, open_quiz
from escoba.engine.errors import EscobaError
from escoba.long_tasks import finish
from tests.classroom.school import SAMPLES, files, full_disk, marks, read_key
from tests.room.correcting import feedback_of, pressing
from tests.room.direct import Class
from tests.screens.answers import answer

WEEK_1 = {"Ines Mora": 3, "Hugo Soto Gil": 1, "Eva Lara": 2}


def sample(name, tmp_path):
    return shutil.copytree(SAMPLES / name, tmp_path / "course")


def unpacked(term, tmp_path):
    with zipfile.ZipFile(term) as packed:
        packed.extractall(tmp_path)
    return json.loads((tmp_path / "books.json").read_bytes())


def check_book(home, old):
    book = finish(open_book(home))
    assert [column.title for column in book.columns] == old["titles"]
    found = {pupil.uid: pupil for pupil in book.pupils}
    assert found.keys() >= old["pupils"].keys()
    for key, was in old["pupils"].items():
        results = (column.result(found[key]) for column in book.columns)
        assert [result and result.score for result in results] == pytest.approx(was["marks"])
        # A half was rounded to the even side.
        assert book.average(found[key]).value == pytest.approx(was["average"], abs=0.0101)
        assert len(PupilProgress(home, found[key]).stored()) == was["events"]


@pytest.mark.parametrize("term", sorted(SAMPLES.glob("term-*.zip")), ids=lambda path: path.stem)
def test_a_random_term_has_the_book_that_it_had(tmp_path, term):
    """Each holds `books.json`: what the release that wrote it had in its books."""
    books, before = unpacked(term, tmp_path), files(tmp_path)
    for _ in range(2):
        classes = open_classes(tmp_path)
        for name, old in books.items():
            check_book(classes.folder(name), old)
    assert before.items() < files(tmp_path).items()


def test_a_folder_from_before_the_upgrade_that_is_put_back_counts_nothing_twice(tmp_path):
    books = unpacked(min(SAMPLES.glob("term-*.zip")), tmp_path / "course")
    quizzes, kept = tmp_path / "course/classes/a/quizzes", tmp_path / "kept"
    shutil.copytree(quizzes, kept)
    open_classes(tmp_path / "course")
    for folder in kept.iterdir():
        shutil.copytree(folder, quizzes / f"{folder.name} old")
    check_book(open_classes(tmp_path / "course").folder("a"), books["a"])


def test_a_class_whose_ledger_is_gone_does_not_fall_back_on_its_old_files(tmp_path):
    open_classes(course := sample("course-with-class-2", tmp_path))
    (course / "classes/7A/ledger.sqlite").unlink()
    with pytest.raises(EscobaError, match="its marks is missing"):
        open_classes(course).called("7A")


@pytest.mark.parametrize("name", ["course-with-room-1", "course-with-class-2"])
def test_an_upgrade_that_meets_a_full_disk_ends_at_the_next_start(tmp_path, monkeypatch, name):
    course = sample(name, tmp_path)
    with full_disk(monkeypatch):
        assert "disk is full" in str(open_classes(course).survey().troubles[0])
    home = open_classes(course).called("7A")
    assert any(marks(next(home.quizzes.iterdir())).values())


def test_a_damaged_quiz_is_named_and_comes_in_once_it_is_mended(tmp_path):
    key = sample("course-with-class-2", tmp_path) / "classes/7A/quizzes/week-2/teacher/key.json"
    whole = key.read_bytes()
    key.write_text("{")
    [trouble] = finish(open_book(open_classes(tmp_path / "course").called("7A"))).troubles
    assert "week-2. It is damaged" in str(trouble)
    key.write_bytes(whole)
    assert marks(key.parents[1]) == {"Ana Ruiz": None, "Bea": 1, "Cai": 2}


def test_a_class_of_version_2_goes_on_with_its_open_quiz(tmp_path):
    room = Class(sample("course-with-class-2", tmp_path))
    assert marks(room.quiz_folder) == {"Ana Ruiz": None, "Bea": 1, "Cai": 2}
    assert room.arrive("Bea").on("quiz")


def test_a_quiz_of_no_class_keeps_its_marks_and_choices(tmp_path):
    folder = sample("quiz-with-choices-2", tmp_path)
    assert marks(folder) == {"Sara Ahmady": None, "Ana Rey": 1, "Bijan Rad": 3.5}


@pytest.fixture
def first(tmp_path):
    return sample("course-with-room-1", tmp_path)


def test_the_rooms_classes_of_version_1_open_whole(first):
    before, room = files(first), Class(first)
    survey = room.pages.room.classes.survey()
    one, two = survey.whole
    assert (one.read().title, two.read().title, survey.troubles) == ("7A", "7B", [])
    assert marks(one.quizzes / "Week-1") == marks(first / "classroom/Week-1") == WEEK_1
    ines = one.read().roster.pupils[0]
    assert [result.score for result in returned_to(one, ines).values()] == [3]
    assert PupilProgress(one, ines).history.standing("captures").answered == 1

    omid = room.arrive("Omid Rad").on("quiz")  # on the phone that he had, in the middle of a quiz
    answer(omid, asked := room.paper_of("Omid Rad").questions[2], asked.answer)
    assert marks(two.quizzes / "Week-2") == {"Ines Mora": None, "Omid Rad": 3}
    assert feedback_of(room, "Omid Rad") == [] and len(open_classes(first).survey().whole) == 2
    assert before.items() < files(first).items()


def test_the_room_follows_a_move_in_a_class_of_version_1(first):
    omid, home = (room := Class(first)).arrive("Omid Rad"), room.live.home
    what = moving.belongings(home, room.live.pupil(room.key_of("Omid Rad")))
    moving.move_work(home, room.key_of("Omid Rad"), room.key_of("Ines Mora"), what)
    answer(omid.on("quiz"), asked := room.paper_of("Ines Mora").questions[2], asked.answer)
    assert marks(room.quiz_folder) == {"Ines Mora": 3, "Omid Rad": None}


def test_desk_quizzes_of_version_3_keep_their_marks_when_they_are_filed(first):
    home, loose = open_classes(first).called("7A"), first / "classroom"
    assert marks(loose / "Forms") == {"Eva Lara": 2, "Ines Mora": 3}  # as the teacher chose
    file_quiz(open_quiz(loose / "Forms"), home, {})
    assert marks(home.quizzes / "Forms") == {"Ines Mora": 3, "Hugo Soto Gil": None, "Eva Lara": 2}

    teacher = Class(first).teacher.press("tab:quiz").confirm("close-quiz").press("class", "class-1")
    teacher.press("tab:quiz").press("quiz", f"loose:{read_key(loose / 'Homework').quiz.id}")
    pressing(teacher.press("file").sees("“Hugo Sotto”?"), "who:")
    assert marks(home.quizzes / "Homework")["Hugo Soto Gil"] == 3


def test_marks_that_are_typed_now_go_before_a_choice_of_version_1(first):
    home, quiz = open_quiz(folder := first / "classroom/Forms")
    [eva] = home.read().roster.called("Eva Lara")
    corrections.enter_marks(home, quiz, eva, Marks(total=0), "")
    assert marks(folder)["Eva Lara"] == 0


@pytest.fixture
def stored(tmp_path):
    """Version 1 of the room."""
    home = tmp_path / "room"
    (home / "class-1/matches").mkdir(parents=True)
    shutil.copy(SAMPLES / "escoba-room-1.json", home / "room.json")
    shutil.copy(SAMPLES / "escoba-class-1.json", home / "class-1/class.json")
    shutil.copy(SAMPLES / "escoba-match-2.txt", home / "class-1/matches/game-1.txt")
    (tmp_path / "classroom/quiz/teacher").mkdir(parents=True)
    shutil.copy(SAMPLES / "escoba-key-2.json", tmp_path / "classroom/quiz/teacher/key.json")
    return home


@pytest.mark.parametrize("kind", ["poll", "quiz", "tables"])
def test_what_the_room_of_version_1_was_doing_goes_on(stored, kind):
    shutil.copy(agenda := SAMPLES / f"escoba-agenda-1-{kind}.json", stored / "class-1/now.json")
    live, old = Class(stored.parent).live, json.loads(agenda.read_bytes())
    assert [pupil.name for pupil in live.roster.pupils] == ["سارا", "Ana"]
    assert (live.now.title, live.now.code, live.now.locked) == ("7b", "123456", True)
    assert live.now.on_device["1" * 64].id == "401"
    live.agenda.write(live.home)
    kept = ("paused", "sending", *[kind] * (kind != "quiz"))  # that quiz was closed
    new = json.loads(live.home.ledger.rows("SELECT agenda FROM class")[0][0])
    assert [new[name] for name in kept] == [old[name] for name in kept]
    assert len(quizzes_of(live.home)) == (kind != "tables")


@pytest.mark.parametrize("name", ["room.json", "class-1/class.json"])
def test_a_newer_file_is_named_and_left_alone(stored, name):
    newer = (stored / name).read_bytes().replace(b'"version": 1', b'"version": 9')
    (stored / name).write_bytes(newer)
    assert "newer escoba" in str(open_classes(stored.parent).survey().troubles[0])
    assert [path.read_bytes() for path in stored.parent.rglob(Path(name).name)] == [newer]
