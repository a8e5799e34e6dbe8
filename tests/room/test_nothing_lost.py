"""No one press, and no week's wait, loses work or shows too much."""

import errno
import time
from dataclasses import astuple

import pytest

from escoba.cli import main
from escoba.drawing.stills import LINES
from escoba.room.state import tables
from tests.classroom.school import marks
from tests.room.direct import Class
from tests.room.tables import play_on, seated
from tests.screens.answers import keys_for

pytestmark = pytest.mark.usefixtures("no_waiting")


@pytest.mark.parametrize(
    ("tab", "key"),
    [("asking", "ask"), ("lessons", "to-lesson"), ("lessons", "to-drill"), ("quiz", "start-quiz")],
)
def test_games_end_only_on_the_teachers_word(tmp_path, tab, key):
    room = seated(tmp_path, ["Ana", "Bea"], "2")
    assert key not in room.teacher.press(f"tab:{tab}").offered()
    room.teacher.press(f"ask-{key}").sees("still playing").press(f"no-{key}")
    assert room.live.agenda.tables
    room.teacher.confirm(key)
    assert not room.live.agenda.tables


def test_closing_a_quiz_asks_and_keeps_answers_that_were_not_saved(tmp_path):
    room = Class(tmp_path, "Ana", "Bea", "Cai")
    room.phones["Cai"].visitor.leave()
    room.teacher.press("tab:quiz").press("start-quiz")
    folder, ana = room.quiz_folder, room.phones["Ana"].on("quiz")
    questions = enumerate(room.paper_of("Ana").questions)
    *_, last = begun = [
        (n, each) for n, each in questions if "confirm" in keys_for(each, each.answer)
    ]
    for place, asked in (last, begun[0]):
        ana.press(f"go:{place + 1}")
        for key in keys_for(asked, asked.answer)[:-1]:
            ana.press(*([key] if isinstance(key, str) else key))
    for page in (room.teacher, room.projector):
        page.sees("Finished the quiz: 0 of 2")
    room.teacher.press("ask-close-quiz").sees("not finished: 2").press("close-quiz")
    assert marks(folder) == {"Ana": 2, "Bea": None, "Cai": None}


def test_next_week_the_room_opens_with_its_code(tmp_path, monkeypatch):
    room = seated(tmp_path, ["Ana", "Bea"], "2")
    assert "es-small-code" in room.projector.sees("same cards").html
    assert Class(tmp_path).live.agenda.tables
    monkeypatch.setattr(time, "time", lambda now=time.time: now() + 7 * 86400)
    assert "Scan this" in Class(tmp_path).projector.text
    room.live.tick()  # the laptop only slept
    assert not room.live.agenda.tables


def test_one_round_is_tallied_without_the_match_and_before_the_projector_tells(tmp_path):
    room = seated(tmp_path, ["Ana", "Bea"], "2")
    play_on(room, table := room.live.agenda.tables.tables[0])
    ana = room.phones["Ana"].press("tally")
    assert "match over" not in ana.text
    for line, row in zip(
        LINES, zip(*map(astuple, table.played.match.tallies[0]), strict=True), strict=True
    ):
        for side, points in enumerate(row):
            for _ in range(points):
                ana.press(f"point:{line}:{side}")
    assert "Right!" in ana.press("confirm").text
    assert "points after" not in room.projector.sees("same cards").text
    room.phones["Bea"].press("score")
    room.projector.sees("points after round 1")


def test_a_phone_is_shown_no_path(tmp_path, monkeypatch):
    def refused(path, data):
        raise PermissionError(errno.EACCES, "denied", str(path))

    room = seated(tmp_path, ["Ana", "Bea"], "2")
    [table] = room.live.agenda.tables.tables
    monkeypatch.setattr(tables, "write_atomically", refused)
    play_on(room, table, 1)
    heard = "".join(line for phone in room.phones.values() for line in phone.heard)
    assert "laptop could not do that" in heard and tmp_path.name not in heard


def test_another_language_leaves_an_open_room_alone(room, capsys):
    before = (room.course / "01_deck.ipynb").read_bytes()
    assert main(["class", "--dir", str(room.course), "--lang", "fa", "--no-browser"]) == 2
    assert (room.course / "01_deck.ipynb").read_bytes() == before
