"""Lab 6."""

from math import sqrt
from statistics import fmean, stdev

from escoba import Move, Round
from escoba.bots import bot
from escoba.engine.chance import Chance
from escoba.exercises.labs.positions import positions
from escoba.lab import margin, simulate, suppose, worth


def paired_interval(one: list[int], other: list[int]) -> tuple[float, float]:
    gaps = [a - b for a, b in zip(one, other, strict=True)]
    reach = 2 * stdev(gaps) / sqrt(len(gaps))
    return fmean(gaps) - reach, fmean(gaps) + reach


def play_out(game: Round, move: Move) -> Round:
    after = game.play(move)
    for _ in range(sum(map(len, game.hands)) - 1):
        after = after.play(bot("greedy").choose(after.view()))
    return after


def lead(game: Round, side: int) -> float:
    if game.is_over:
        return margin(game, side)
    points = [sum(map(worth, game.piles[each])) + game.escobas[each] for each in (0, 1)]
    return round(points[side] - points[1 - side], 2)  # prices are whole hundredths


def move_values(games: list[Round]) -> dict[Move, float]:
    return {
        move: fmean(lead(play_out(game, move), game.turn) for game in games)
        for move in games[0].legal_moves()
    }


def pairs_of_results() -> list[tuple[list[int], list[int]]]:
    chance = Chance("pairs")
    lucks = [[chance.between(-5, 5) for _ in range(2 + number // 3)] for number in range(40)]
    return [(luck, [each + chance.between(-2, 1) for each in luck]) for luck in lucks]


def first_moves() -> list[tuple[Round, Move]]:
    games = positions(8, [4, 5, 0, 1, 9, 29, 33, 35])[::2]
    return [(game, move) for game in games for move in game.legal_moves()]


def sides() -> list[tuple[Round, int]]:
    games = (*positions(8, [2, 6, 12, 30]), *simulate(4, seed=6))
    return [(game, side) for game in games for side in (0, 1)]


def guesses() -> list[tuple[list[Round]]]:
    chance = Chance("guesses")
    views = [game.view() for game in positions(8, [4, 3, 0, 7, 14, 31])[::3]]
    return [([suppose(view, chance.shuffled(view.unseen)) for _ in range(3)],) for view in views]
