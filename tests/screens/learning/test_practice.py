import re

import pytest

from escoba import widgets
from escoba.drills import SKILLS, PrimeraQuestion, question
from escoba.drills.answer_forms import AnswerForm, MakeMove, TakeCards, WriteNumber
from escoba.drills.scoring.primera import ComparePrimeras
from escoba.drills.scoring.tally import FillTally
from escoba.engine.scoring import primera
from escoba.progress.learners import course_learners
from escoba.progress.outline import LESSONS
from tests.screens.answers import answer, keys_for
from tests.screens.learning.answering import asked, rightly, wrongly
from tests.screens.using import click, offered, text
from tests.text.typography import without_spanish


@pytest.mark.parametrize("skill", SKILLS)
def test_every_skill_can_be_answered_by_clicking_in_persian(skill):
    for level in (1, 5):
        q = question(skill, level, 3)
        board = widgets.exercise(q, lang="fa")
        while "hint" in offered(board):
            click(board, "hint")
        answer(board, q, q.answer)
        assert "آفرین" in text(board)
        assert re.findall("[A-Za-z0-9]+", without_spanish(text(board))) == ["English"]


def test_showing_widgets_records_nothing(progress_folder):
    for make in (widgets.practice, widgets.progress, widgets.course, lambda: widgets.checkpoint(2)):
        assert make()._repr_mimebundle_()[0]["text/html"]
    assert not progress_folder.exists()


def test_a_mistake_is_followed_up_replayed_and_shown_on_the_progress_page():
    board = widgets.practice(seed=1, lang="en")
    board.press("skill", "captures")
    missed, mistake = asked(board), wrongly(board)
    assert "The same trap again" in click(board, "next")
    assert mistake in asked(board).traps()
    assert "Missed before" in click(board, "mode:replay")
    assert asked(board) == missed
    rightly(board)
    assert "Replay missed" not in click(board, "next")
    page = widgets.progress(lang="en")
    assert "Making fifteen" in text(page)
    assert "The lesson to reread: Lesson" in text(page)


def test_a_drill_moves_up_a_level():
    board = widgets.drill("values", seed=1, lang="en")
    for _ in range(2):
        rightly(board)
        click(board, "next")
    rightly(board)
    assert "move up to level 2" in text(board)
    assert "Level 2" in click(board, "next")


def test_a_streak_ends_when_the_time_is_up():
    board = widgets.practice(seed=1, lang="en")
    click(board, "mode:streak", "begin")
    for _ in range(2):
        q = board.panel.streak.attempt.question
        answer(board, q, q.answer)
    said = click(board, "late:3")
    assert "Your best: 2" in said
    assert "Time is up" in said


@pytest.mark.parametrize("lesson", range(len(LESSONS)))
def test_a_passed_checkpoint_marks_its_lesson_done(lesson):
    board = widgets.checkpoint(lesson, seed=1, lang="en")
    assert "hint" not in offered(board)
    for _ in LESSONS[lesson].checkpoint:
        rightly(board)
        click(board, "next")
    assert "You passed" in text(board)
    assert course_learners().present().history.passed == {lesson}
    assert f"Lessons done: {int(lesson != 12)} of 14" in text(widgets.course(lang="en"))


def test_a_failed_checkpoint_says_what_to_reread():
    board = widgets.checkpoint(1, seed=1, lang="en")
    for _ in LESSONS[1].checkpoint:
        answer(board, asked(board), 99)
        click(board, "next")
    assert 'href="01_deck.ipynb"' in board.html
    assert course_learners().present().history.passed == set()


def test_a_click_belongs_to_one_question_of_a_streak_and_its_best_is_kept_when_left():
    board = widgets.practice(seed=1, lang="en")
    click(board, "mode:streak", "begin")
    keys, q = offered(board), board.panel.streak.attempt.question
    answer(board, q, q.answer)
    for key in (each for each in keys if each.startswith(("confirm", "nothing"))):
        board.press(key)
        board._receive(board, {"key": key}, [])
    history = course_learners().present().history
    assert (history.standing("captures").answered, history.best_streak) == (1, 1)


def test_a_shown_answer_is_not_praised():
    board = widgets.drill("values", seed=1, lang="en")
    while "hint" in offered(board):
        click(board, "hint")
    rightly(board)
    assert "Right!" not in text(board) and "does not count" in text(board)


def test_the_progress_page_follows_the_drill_and_blames_no_faultless_learner():
    page, board = widgets.progress(lang="en"), widgets.drill("values", seed=1, lang="en")
    rightly(board)
    assert "Card values" in text(page) and "nothing to reread" in text(page)


@pytest.mark.parametrize("skill", SKILLS)
def test_an_unfinished_answer_gets_a_request_to_finish(skill):
    board = widgets.drill(skill, 3, seed=1, lang="en")
    q = asked(board)
    if type(q.form) is AnswerForm:
        assert "confirm" not in offered(board)  # one press is the whole answer
        return
    begun = (
        [] if isinstance(q.form, WriteNumber | TakeCards | FillTally) else keys_for(q, q.answer)[:1]
    )
    if is_primera := isinstance(q.form, ComparePrimeras):
        begun = [*keys_for(q, q.answer)[:4]][: len(primera(q.piles[0]))]
    if isinstance(q.form, MakeMove) or q.form.nothing:
        begun = []  # one card can be a whole answer
    click(board, *begun, "option:0" if is_primera else "confirm")
    assert 'role="alert"' in board.html and not course_learners().present().history.skills


def test_a_side_that_lacks_a_suit_has_a_control_of_its_own():
    board = widgets.exercise(PrimeraQuestion(["7o 7c 7e 6o", "2o 2c 2e 2b"]), lang="en")
    theirs = "2o", "2c", "2e", "2b"
    assert "Finish Side A first" in click(board, *theirs, "option:1")
    assert "Right!" in click(board, "none:0", "option:1")
    said = click(board, "again", "none:0", "none:1", "option:None")
    assert "Side B has all four suits" in said
