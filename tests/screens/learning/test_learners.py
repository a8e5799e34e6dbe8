"""Work stays with the learner who did it."""

import pytest

from escoba import widgets
from escoba.progress.learners import course_learners
from escoba.progress.store import Progress
from escoba.screens.panel import File
from tests.screens.learning.answering import asked, rightly
from tests.screens.using import click, offered, press, text


def add(page, name):
    page.press("name", name)
    return click(page, "add")


def work():
    rightly(widgets.drill("values", seed=1))
    click(widgets.play(seed=1), "deal")


def owned(name):
    learner = course_learners().of(name)
    return learner.history.standing("values").answered, len(list(learner.matches.glob("*.txt")))


@pytest.fixture
def page():
    return widgets.progress(lang="en")


@pytest.mark.parametrize("elsewhere", [False, True])
def test_a_checkpoint_starts_afresh_for_another_learner(page, progress_folder, elsewhere):
    add(page, "Ana")
    board = widgets.checkpoint(0, lang="en")
    for _ in range(3):
        rightly(board)
        click(board, "next")
    if elsewhere:  # in another notebook, so that this click is already on its way
        (progress_folder / "current.txt").write_text("Bijan")
        board._receive(board, {"key": "nothing"}, [])
    else:
        add(page, "Bijan")
    assert "Bijan is learning now" in text(board) and "Question 1 of 4" in text(board)
    assert not course_learners().of("Bijan").revision
    assert asked(board).skill == "captures" and course_learners().of("Ana").revision == 3


def test_a_file_goes_to_its_owner_with_the_matches(page, tmp_path, monkeypatch):
    add(page, "<b>Ana")
    work()
    file = press(page, "export")
    monkeypatch.setenv("ESCOBA_PROGRESS_DIR", str(tmp_path / "laptop"))
    page = widgets.progress(lang="en")
    add(page, "Bijan")
    for _ in range(2):
        press(page, "import", [file])
    assert (owned("<b>Ana"), owned("Bijan")) == ((1, 1), (0, 0))
    assert "This is the progress of <b>Ana" in text(page) and "<b>Ana" not in page.html
    assert "Card values" in click(page, "switch")


def test_a_file_without_a_name_is_asked_about(page):
    work()
    file = press(page, "export")
    add(page, "Ana")
    click(page, "fresh")
    press(page, "import", [file])
    assert "Whose is it?" in text(page) and owned("Ana") == (0, 0)
    click(page, "mine")
    assert owned("Ana") == (1, 1)


def test_a_file_cannot_write_outside_its_owners_matches(page, progress_folder):
    header = b'{"format":"escoba-progress","version":1,"learner":"A","matches":{"../x.txt":""}}'
    press(page, "import", [File("a", header)])
    assert "Damaged lines skipped: 1" in text(page) and not (progress_folder / "x.txt").exists()


def test_a_guest_keeps_their_work_corrects_the_name_and_is_removed_after_a_warning(page):
    work()
    assert "as Guest, yours?" in add(page, "Anna")
    assert "Card values" in click(page, "keep") and owned("") == (0, 0)
    add(page, "Bijan")
    assert "keep" not in offered(page)
    page.press("learner", "Anna")
    page.press("corrected", "bijan")
    assert "called bijan already" in click(page, "rename")
    for name in ("ana", "Ana"):
        page.press("corrected", name)
        click(page, "rename")
        assert course_learners().names() == sorted(["", name, "Bijan"]) and owned(name) == (1, 1)
    page.press("learner", "Bijan")
    assert "Ana" in course_learners().names()
    page.press("learner", "Ana")
    assert "for good" in click(page, "remove") and owned("Ana") == (1, 1)
    click(page, "delete")
    assert course_learners().names() == ["", "Bijan"] and owned("Ana") == (0, 0)


SPACED, JOINED = "علی رضا", "علی\u200cرضا"


@pytest.mark.parametrize(("key", "names"), [("same:0", [SPACED]), ("other", [SPACED, JOINED])])
@pytest.mark.parametrize("way", ["add", "rename", "file"])
def test_a_name_much_like_another_is_asked_about_once(page, tmp_path, way, key, names):
    add(page, SPACED)
    (away := Progress(tmp_path / "away.jsonl", JOINED)).record("streak", length=3)
    file = File("a", away.export())
    if way == "add":
        add(page, JOINED)
    elif way == "file":
        press(page, "import", [file])
    else:
        add(page, "Bijan")
        course_learners().present().record("streak", length=3)
        page.press("corrected", JOINED)
        click(page, "rename")
    assert "the same person?" in text(page) and JOINED not in course_learners().names()
    click(page, key)
    assert course_learners().names() == ["", *names]
    assert course_learners().of(names[-1]).history.best_streak == (0 if way == "add" else 3)
    if way == "file":
        press(page, "import", [file])
    else:
        add(page, names[-1])
    assert "the same person?" not in text(page) and course_learners().names() == ["", *names]
