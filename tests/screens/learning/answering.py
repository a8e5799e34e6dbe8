"""Answer what a board asks."""

from tests.screens.answers import answer


def asked(board):
    return board.panel.attempt.question


def rightly(board):
    answer(board, asked(board), asked(board).answer)


def wrongly(board):
    mistake, answers = next(iter(asked(board).traps().items()))
    answer(board, asked(board), answers[0])
    return mistake
