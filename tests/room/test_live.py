"""Questions in every skill, and sending the class to a page."""

import re
import time

import pytest

from escoba.classroom.quiz.poll import Poll
from escoba.drills import own_positions
from escoba.drills.skills import SKILLS, question
from tests.classroom.school import full_disk
from tests.room.direct import Class
from tests.screens.answers import answer


@pytest.mark.parametrize("skill", SKILLS)
def test_every_skill_is_answered_on_the_cards_and_outlasts_a_restart(tmp_path, skill):
    room, asked = Class(tmp_path, "Ana", "Bea"), question(skill, 3, 1)
    room.live.begin(Poll(asked, 3))
    answer(room.phones["Ana"].on("poll"), asked, asked.answer)
    again = Class(tmp_path, "Ana", "Bea")
    assert again.live.agenda == room.live.agenda and "It is saved" in again.phones["Ana"].text
    assert "1 Right answers" in again.projector.press("reveal").text
    assert again.phones["Ana"].sees("Right!") and again.phones["Bea"].sees("The answer:")


def test_a_late_click_answers_neither_a_closed_question_nor_the_next(tmp_path):
    room = Class(tmp_path, "Ana")
    room.teacher.press("tab:asking").press("ask")
    [board] = (ana := room.phones["Ana"].on("poll")).boards
    for step in ("causes", "again", "ask"):
        room.teacher.press(step)
        ana.ask(board, key="nothing")
        assert room.live.agenda.poll.answers == {}


@pytest.mark.parametrize("skill", [skill for skill in own_positions.SKILLS if skill != "endgame"])
def test_a_laid_out_position_is_asked_or_says_what_it_lacks(tmp_path, skill):
    teacher = (room := Class(tmp_path)).teacher.press("tab:asking").press("ask-about", skill)
    assert "es-alert" in teacher.press("ask-own").html and room.live.agenda.poll is None
    hand = [] if skill in ("values", "opening") else ["to:hand", "card:2c"]
    for key in ("card:1o", "card:1c", "card:1e", "card:1b", *hand, "ask-own"):
        teacher.press(key)
    assert room.live.agenda.poll.question.skill == skill
    assert teacher.press("reveal").press("next").text and room.live.agenda.poll.level == 2


def test_nothing_is_shown_as_saved_on_a_full_disk(tmp_path, monkeypatch):
    room = Class(tmp_path, "Ana")
    room.teacher.press("tab:asking").press("ask")
    with full_disk(monkeypatch):
        said = room.phones["Ana"].press("nothing").text
    assert (
        "laptop could not do that" in said
        and "saved" not in said
        and not room.live.agenda.poll.answers
    )


def test_a_clock_that_is_set_back_sends_nobody_to_a_lesson_again(tmp_path, monkeypatch):
    room = Class(tmp_path, "Ana")
    room.teacher.press("tab:lessons").press("to-drill")
    ana, earlier = room.phones["Ana"].on("drill-captures-0"), time.time() - 3600
    monkeypatch.setattr(time, "time", lambda: earlier)
    assert ana.open("practice").on("practice").wanted == "practice"
    room.teacher.press("to-drill")
    assert ana.on("drill-captures-0")


def test_a_phone_that_never_heard_where_to_go_is_sent_again(tmp_path):
    room = Class(tmp_path, "Ana")
    room.teacher.press("tab:lessons").press("to-drill")
    assert room.phones["Ana"].visitor.serve()["sent"] == "drill-captures-0"  # lost on the way
    assert room.arrive("Ana").page["name"] == "drill-captures-0"
    assert room.arrive("Ana").page["name"] == "mine"


@pytest.mark.parametrize("skill", SKILLS)
def test_held_back_causes_do_not_give_the_answer_away(tmp_path, skill):
    room, asked = Class(tmp_path, "Ana"), question(skill, 3, 166 if skill == "best_move" else 1)
    wrong = next(
        a for a in (*asked.fixed_options(), *asked.near_misses()) if not asked.check(a).correct
    )
    room.live.begin(Poll(asked, 3, "causes", {room.key_of("Ana"): wrong}))
    room.projector.send()
    if asked.fixed_options():
        assert not re.search("es-good|es-bad|Right answers", room.projector.html)
    else:
        assert "0 Right answers" in room.projector.text and "The answer" not in room.projector.text


def test_wrong_answers_to_the_rooms_questions_make_nobody_stuck(tmp_path):
    room, asked = Class(tmp_path, "Ana"), question("values", 1, 1)
    for _ in range(3):
        room.live.begin(Poll(asked, 1, answers={room.key_of("Ana"): asked.answer + 1}))
    assert "tuck" not in room.teacher.press("end").press("tab:lessons").text
