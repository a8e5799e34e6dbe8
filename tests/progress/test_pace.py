from datetime import timedelta
from random import Random

import pytest

from escoba import widgets
from escoba.progress import events
from escoba.progress.learners import course_learners
from escoba.progress.pace import Pace
from tests.screens.learning.answering import rightly, wrongly
from tests.screens.using import click, text


@pytest.fixture
def wait(monkeypatch):
    def wait(seconds):
        later = events.now() + timedelta(seconds=seconds)
        monkeypatch.setattr(events, "now", lambda: later)

    wait(0)
    return wait


def times():
    stored = course_learners().present().stored()
    return [event["seconds"] for event in stored if event["kind"] == "answer"]


def test_only_a_right_answer_without_a_hint_or_a_pause_is_timed(wait):
    board = widgets.drill("captures", 1, seed=1)
    steps = [(5, rightly), (7, rightly), (5, wrongly), (600, rightly), (-60, rightly)]
    for seconds, answer in steps:
        wait(seconds)
        answer(board)
        wait(30)  # reading the feedback
        click(board, "next")
    click(board, "hint")
    rightly(board)
    assert times() == [None, 7, None, None, None, None]


def test_a_question_that_comes_back_after_a_reload_is_not_timed(wait):
    rightly(board := widgets.checkpoint(2))
    click(board, "next")
    wait(40)
    board = widgets.checkpoint(2)
    for _ in range(2):
        wait(3)
        rightly(board)
        click(board, "next")
    assert times() == [None, None, 3]


def test_the_progress_page_tells_of_quicker_captures_and_time_moves_no_level(wait):
    standings = []
    for name, last in (("Ana", 4), ("Bijan", 12), ("Cyra", 100)):
        learner, board = course_learners().choose(name), widgets.drill("captures", 2, seed=1)
        for seconds in [12] * 6 + [last] * 5:
            wait(seconds)
            rightly(board)
            click(board, "next")
        said = text(widgets.progress(lang="en"))
        assert {4: "Yes, they are quicker", 12: "no clear change", 100: "slower"}[last] in said
        assert f"about 12 at first, and {last} lately" in said
        standings.append(learner.history.skills)
    assert standings[0] == standings[1] == standings[2]


def verdict(seed, last_share, levels):
    """For forty answers whose times scatter widely, and grow by a third with each level."""
    pace, chance = Pace(), Random(seed)
    for n in range(40):
        level = 1 + n * levels // 40
        usual = 8 * 1.33**level * last_share ** (n / 39)
        seconds = usual * chance.lognormvariate(0, 0.4)
        pace.add({"skill": "captures", "level": level, "seconds": seconds})
    return str(pace.story()[0])


def test_chance_and_harder_levels_seldom_pass_for_a_change():
    assert sum("no clear" in verdict(seed, 1, levels=5) for seed in range(200)) > 180
    assert sum("Yes" in verdict(seed, 1 / 3, levels=1) for seed in range(200)) > 180
