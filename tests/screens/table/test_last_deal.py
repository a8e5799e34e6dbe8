"""The last deals that end lessons 5 to 7."""

import re

import pytest

from escoba import UnreadableError, widgets
from escoba.bots.search import exact_values
from escoba.screens.table.last_deal import is_won
from tests.lessons.notebooks import code
from tests.screens.answers import answer
from tests.screens.using import click, offered, text


def best(view):
    values = exact_values(view)
    return max(values, key=values.get)


def most_cards(view):
    return max(view.legal_moves(), key=lambda move: len(move.taken))


def played(lesson, choose):
    [(stake, seed)] = re.findall(r'last_deal\("(\w+)", seed=(\d+)\)', code(lesson))
    board = widgets.last_deal(stake, int(seed), lang="en")
    assert "undo" not in offered(board) and "A bot has played your cards" in text(board)
    while not board.panel.ending:
        playing = board.panel.playing
        if playing.own_turn:
            move = choose(playing.own_view)
            click(board, move.card, *move.taken, "confirm")
        else:
            click(board, f"step:{playing.steps}")
    return board


@pytest.mark.parametrize(("lesson", "questions"), [(5, 3), (6, 1), (7, 1)])
@pytest.mark.parametrize("choose", [best, most_cards])
def test_the_lessons_point_hangs_on_the_learners_moves(lesson, questions, choose):
    board = played(lesson, choose)
    panel, ending = board.panel, board.panel.ending
    assert is_won(panel.stake, ending.bot_match.match) == (choose is best)
    for left in range(questions, 0, -1):
        assert not re.search("got away|is yours|You won", text(board))  # the tally comes first
        click(board, f"ask:{left}")
        answer(board, ending.attempt.question, ending.attempt.question.answer)
        assert ending.attempt.verdict.correct
    assert ("got away" in click(board, "score")) == (choose is most_cards)
    click(board, "again")
    assert panel.playing.own_view == panel.start.view


def test_an_unknown_stake_is_refused():
    with pytest.raises(UnreadableError, match="coins, primera, match"):
        widgets.last_deal("cups", 1)
