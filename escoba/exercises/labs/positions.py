"""Positions from real rounds, for cases."""

from collections.abc import Iterable
from functools import cache

from escoba import Round
from escoba.lab import simulate, turns


@cache
def _rounds(count: int) -> list[list[Round]]:
    return [[now for now, _ in turns(game)] for game in simulate(count, "greedy", "random", seed=4)]


def positions(rounds: int, moves_made: Iterable[int]) -> list[Round]:
    """Each of so many rounds, after each of these numbers of moves."""
    return [each[made] for made in moves_made for each in _rounds(rounds)]
