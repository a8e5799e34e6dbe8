"""Play a match by its controls."""

from escoba import widgets
from escoba.bots import bot
from tests.screens.using import click, offered


def sit(*arguments, **options):
    board = widgets.play(*arguments, **{"lang": "en", "seed": 1, **options})
    click(board, "deal")
    return board, board.panel.playing.bot_match


def wait(board, prefix="step:"):
    while key := next((key for key in offered(board) if key.startswith(prefix)), None):
        click(board, key)


def play(board, move):
    return click(board, *map(str, (move.card, *move.taken)), "confirm")


def finish_round(board, bot_match):
    wait(board)
    while not bot_match.match.round.is_over:
        play(board, bot("random").choose(bot_match.view))
        wait(board)
