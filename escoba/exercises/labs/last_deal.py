"""Lab 4. A value is the margin of side 0."""

from collections import Counter
from math import inf
from statistics import fmean
from typing import Any

from escoba import Move, Round
from escoba.coach import exact_values
from escoba.engine.chance import Chance
from escoba.exercises.labs.positions import positions
from escoba.lab import margin

Tree = int | list["Tree"]


def _children(game: Round) -> list[Round]:
    return [game.play(move) for move in game.legal_moves()]


def endings(game: Round) -> dict[float, int]:
    if game.is_over:
        return {margin(game): 1}
    found = sum((Counter(endings(child)) for child in _children(game)), Counter[float]())
    return dict(sorted(found.items()))


def _perfect_moves(game: Round) -> list[Move]:
    values = exact_values(game.view())
    return [move for move, value in values.items() if value == max(values.values())]


def best_line(game: Round) -> list[Move]:
    if game.is_over:
        return []
    move = _perfect_moves(game)[0]
    return [move, *best_line(game.play(move))]


def against_random(game: Round) -> float:
    if game.is_over:
        return margin(game)
    values = [against_random(child) for child in _children(game)]
    return fmean(values) if game.turn else max(values)


def best_trap(game: Round) -> Move:
    def share_of_mistakes(move: Move) -> float:
        after = game.play(move)
        return 1 - len(_perfect_moves(after)) / len(after.legal_moves())

    return max(_perfect_moves(game), key=share_of_mistakes)


def leaves_seen(tree: Tree) -> list[int]:
    seen = []

    def search(node: Tree, sign: int, low: float, high: float) -> float:
        """The value for the side to move, whose `sign` is 1 if it maximises."""
        if isinstance(node, int):
            seen.append(node)
            return sign * node
        for child in node:
            low = max(low, -search(child, -sign, -high, -low))
            if low >= high:
                break
        return low

    search(tree, 1, -inf, inf)
    return seen


def late_positions() -> list[tuple[Round]]:
    small = positions(8, [35, 34, 33, 32, 31])
    return [(game,) for game in (*small, *positions(8, [30])[:3])]


def leading_positions() -> list[tuple[Round]]:
    """With a choice among perfect moves. The larger trees are few, since each takes long."""
    large = [game for game in positions(24, [30]) if len(game.legal_moves()) <= 4]
    choices = [game for game in large if 1 < len(_perfect_moves(game)) < len(game.legal_moves())]
    return [(game,) for game in (*positions(24, [32]), *choices)]


def trees() -> list[tuple[Any]]:
    chance = Chance("trees")

    def tree(depth: int) -> Tree:
        if not depth:
            return chance.between(-4, 5)
        return [tree(depth - 1 if chance.below(6) else 0) for _ in range(chance.between(2, 3))]

    return [([[3, 5], [2, 9]],), *((tree(1 + number // 20),) for number in range(80))]
