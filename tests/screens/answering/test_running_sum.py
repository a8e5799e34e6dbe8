"""The running sum is help, so it does not show where an answer counts."""

import pytest

from escoba import Move, cards, drills, widgets
from escoba.screens.answering import form_for
from tests.screens.table.matches import wait
from tests.screens.using import click, offered, press


def shows_a_sum(board):
    keys = [key for key in offered(board) if key.startswith("card:")]
    assert keys
    press(board, keys[0])
    return "data-sum" in board.html


def test_a_checkpoint_has_none():
    assert not shows_a_sum(widgets.checkpoint(lesson=2, seed=1, lang="en"))


def test_the_placement_has_none():
    board = widgets.placement(seed=1, lang="en")
    while not any(key.startswith("card:") for key in offered(board)):
        click(board, next(key for key in offered(board) if not key.startswith("lang:")))
    assert not shows_a_sum(board)


def test_practice_has_one_only_after_a_hint():
    board = widgets.drill("captures", seed=1, lang="en")
    assert not shows_a_sum(board)
    click(board, "hint")
    assert "data-sum" in board.html


def test_in_a_match_it_is_an_option_that_is_kept_and_the_guided_round_has_it():
    click(board := widgets.play(seed=1), "deal")
    wait(board)
    assert not shows_a_sum(board)
    click(board, "sums")
    assert "data-sum" in board.html
    click(again := widgets.play(), "resume:0")
    assert shows_a_sum(again)
    click(guided := widgets.guided_round(), "deal")
    assert shows_a_sum(guided)


@pytest.mark.parametrize(
    ("picked", "kept"), [("4c 1o", ["4c:4b+7c"]), ("4c 1o 12e", ["4c:4b+7c", "4c:1o+12e"])]
)
def test_when_time_is_up_a_list_keeps_what_is_whole(picked, kept):
    given, asked = [], drills.AllCapturesQuestion("4c", "4b 7c 1o 12e")
    form = form_for(asked, given.extend)
    form.restore([Move.parse("4c:4b+7c")])
    form.picked = [*cards(picked)]
    form.time_is_up()
    assert [*map(str, given)] == kept
