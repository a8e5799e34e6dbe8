"""Homework, from the teacher's page to a pupil's home and back."""

import io
import re
import zipfile
from datetime import date
from urllib.parse import unquote

import pytest

from escoba import widgets
from escoba.engine.errors import UnreadableError
from escoba.progress import events
from escoba.progress.events import read_export
from escoba.progress.homework import Task, read_tasks, write_tasks
from escoba.screens.panel import File
from tests.classroom.book.terms import at_home, desk_at, pupil_uid, set_quiz
from tests.classroom.screens.desk.steps import keys
from tests.room.direct import Class
from tests.screens.using import click, press, text


@pytest.fixture
def desk(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    set_quiz(tmp_path, "One", "Ana Rey,1\nBijan Rad,2\nCyra,3")
    return desk_at("to-homework", "set-homework")


def test_a_heap_goes_through_the_roster_and_the_same_file_twice_adds_nothing(desk, tmp_path):
    heap = io.BytesIO()
    with zipfile.ZipFile(heap, "w") as packed:
        for number, name in enumerate(("ana  rey", "Bijan Raad", "")):
            packed.writestr(f"{number}.jsonl", at_home(name).content)
        packed.writestr("photo.jpg", b"\xff\xd8")
        packed.writestr("__MACOSX/._0.jsonl", b"\0")
    press(desk, "progress-files", [File("all.zip", heap.getvalue())])
    said = text(desk)
    assert "Done by 1 of 3" in said and "photo.jpg" in said and "._0" not in said
    assert "Ana Rey finished lesson 1." in said and "bears the name Bijan Raad" in said
    desk = desk_at("to-homework")  # they wait, though the page was closed
    assert "bears no name. Whoever made it finished lesson 1. 2026-12-3" in text(desk)
    press(desk, keys(desk, "whose:")[0], pupil_uid(tmp_path, "Bijan Rad"))
    press(desk, keys(desk, "whose:")[0], "nobody")
    desk = desk_at("to-homework", ("progress-files", [at_home("Bijan Raad")]))
    assert "only what came from Bijan Rad before" in text(
        desk
    ) and "Nothing yet from: Cyra" in text(desk)
    press(desk, "to-book")
    press(desk, f"open:{pupil_uid(tmp_path, 'Bijan Rad')}")
    assert "Done Homework is the pupil's own report" in text(desk)


def test_the_pupils_page_tells_whether_captures_are_getting_quicker(desk, tmp_path):
    right = {"skill": "captures", "level": 2, "right": True, "hints": 0}
    answers = [events.new_event("answer", **right, seconds=n) for n in [11] * 5 + [4.5] * 5]
    press(desk, "progress-files", [File("p", events.encode(events.header("Cyra"), *answers))])
    press(desk, "to-book")
    press(desk, f"open:{pupil_uid(tmp_path, 'Cyra')}")
    assert "quicker. Seconds for a right answer: about 11 at first, and 4.5 lately" in text(desk)


@pytest.mark.parametrize("later", [False, True])
def test_a_file_that_was_given_to_the_wrong_pupil_is_taken_back_alone(desk, tmp_path, later):
    press(desk, "progress-files", [at_home("Cyra", 2), at_home("")])
    press(desk, keys(desk, "whose:")[0], pupil_uid(tmp_path, "Cyra"))
    assert "✓ Cyra" in text(desk)
    if later:
        press(desk := desk_at("to-pupils"), keys(desk, "undo:")[0])
        desk = desk_at("to-homework")
    else:
        press(desk, keys(desk, "undo:")[0])
    press(desk, keys(desk, "whose:")[0], pupil_uid(tmp_path, "Ana Rey"))
    assert "✓ Ana Rey" in text(desk) and "Done by 1 of 3" in text(desk)
    press(desk, "progress-files", [at_home("Cyra", 2)])
    assert "only what came from Cyra before" in text(desk)


def test_a_file_that_was_cut_short_gives_what_it_has_and_says_so(desk):
    press(desk, "progress-files", [File("p.jsonl", at_home("Cyra").content + b'{"id":"x')])
    assert "Cyra finished lesson 1. Damaged lines skipped: 1" in text(desk)


def test_a_classmates_file_under_another_name_is_named_and_adds_nothing(desk):
    own = at_home("Ana Rey")
    copied = File("c.jsonl", own.content.replace(b'"Ana Rey"', b'"Cyra"'))
    press(desk, "progress-files", [own, copied])
    assert "came from Ana Rey before" in text(desk) and "Done by 1 of 3" in text(desk)


@pytest.mark.parametrize("typed", ["https://a.org/x/", "https://a.org/x/fa/index.html?lesson=home"])
def test_a_link_puts_the_homework_on_the_home_screen(desk, typed):
    press(desk, "site", "a.org")
    assert "Copy the whole address" in text(desk)
    press(desk, "site", typed)
    link = re.search(r"https://a.org/x/en/index.html\?lesson=home&homework=(\S+)", text(desk))
    home = widgets.home(lang="en")
    press(home, "homework", unquote(link[1])[:-3])
    assert "cut short" in text(home)
    press(home, "homework", unquote(link[1]))
    assert "Homework ✎ Lesson 1" in text(widgets.home(lang="en"))


def test_homework_that_was_removed_comes_back(desk):
    assert "Done by" not in click(desk, *keys(desk, "unset:"))
    assert "Done by 0 of 3" in click(desk, keys(desk, "undo:")[0])


def test_a_guest_with_homework_gives_a_name_before_the_download():
    press(home := widgets.home(lang="en"), "homework", "lesson.1.20261231.20990107")
    assert press(home, "export") is None and "Type a name first" in click(home, "named-export")
    press(home, "own-name", "Sara Rey")
    assert read_export(press(home, "named-export").content).owners == ["Sara Rey"]
    assert read_export(press(home, "export").content).events


def test_tasks_are_written_and_read_back():
    days = date(2026, 12, 31), date(2027, 1, 7)
    tasks = [Task("lesson", 3, *days), Task("safe_lay", 2, *days), Task("puzzles", 5, *days)]
    assert read_tasks(write_tasks(tasks)) == read_tasks(f"{write_tasks(tasks)}.") == tasks
    with pytest.raises(UnreadableError):
        read_tasks("lesson.99.20261231.20270107")


@pytest.fixture
def room(tmp_path):
    room = Class(tmp_path)
    room.teacher.at_desk("pupils").type_list("Ana Rey\nBijan Rad")
    room.teacher.at_desk("homework").press("set-homework")
    return room


def test_a_pupil_sees_homework_in_the_room_and_hands_in_only_their_own(room):
    ana = room.arrive("Ana Rey").open("home").sees("Homework ✎ Lesson 1").open("mine")
    ana.upload("bring", *at_home("Bijan Rad")).sees("a classmate's work")
    ana.upload("bring", *at_home("")).sees("Is the work in it yours?").press("mine")
    room.arrive("Bijan Rad").open("mine").upload("bring", *at_home("")).sees("classmate's")
    room.teacher.at_desk("homework").sees("Done by 1 of 2 ✓ Ana Rey")
    assert re.search("Lesson 1[^✎]*Done", ana.open("home").text)


def test_the_first_try_at_a_lessons_exercise_counts_in_the_room(room):
    ana = room.arrive("Ana Rey").open("02_fifteen")
    progress = room.progress("Ana Rey")
    ana.press("nothing")  # the opening guess, which costs nothing
    assert not progress.path.exists()
    ana.press("card:6o").press("nothing")
    assert [event["kind"] for event in progress.stored()].count("answer") == 1
