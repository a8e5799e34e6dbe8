"""Lab 5."""

from itertools import product
from math import comb
from statistics import fmean

from escoba import Card, Move, Round, View, captures, cards
from escoba.engine.capturing import sweepers, table_after
from escoba.engine.cards import Cards
from escoba.engine.chance import Chance
from escoba.engine.round import HAND_SIZE
from escoba.exercises.labs.positions import positions
from escoba.lab import simulate, turns

Belief = dict[Cards, float]
Forecast = tuple[float, bool]


def holds_taker(takers: int, others: int, size: int, slip: float) -> float:
    without = comb(others, size)
    passed_up = slip * (comb(takers + others, size) - without)
    return passed_up / (passed_up + without)


def ruled_out(view: View) -> set[Card]:
    this_deal = view.history[len(view.history) - view.played % (2 * HAND_SIZE) :]
    tables = [turn.table for turn in this_deal if turn.seat != view.seat and not turn.move.taken]
    return {card for card in view.unseen if any(captures(card, table) for table in tables)}


def escoba_risk(view: View, move: Move, belief: Belief) -> float:
    left = table_after(move, view.table)
    return sum(chance for hand, chance in belief.items() if sweepers(left, hand))


def slips(game: Round, seat: int) -> tuple[int, int]:
    chosen = [
        move
        for now, move in turns(game)
        if now.turn == seat and any(each.taken for each in now.legal_moves())
    ]
    return sum(not move.taken for move in chosen), len(chosen)


def calibration(forecasts: list[Forecast], bins: int) -> list[tuple[float, float]]:
    groups = [
        [each for each in forecasts if min(int(each[0] * bins), bins - 1) == number]
        for number in range(bins)
    ]
    return [(fmean(p for p, _ in group), fmean(y for _, y in group)) for group in groups if group]


def counts() -> list[tuple[int, int, int, float]]:
    return [*product((1, 5, 0, 12), (2, 21, 9), (1, 2), (0.5, 1, 0, 0.1))]


def views() -> list[tuple[View]]:
    return [(game.view(),) for game in positions(8, range(18))]


def beliefs() -> list[tuple[View, Move, Belief]]:
    """Four hands each. Some hold one card that would sweep, and some hold two."""
    chance, found = Chance("beliefs"), []
    for view in (game.view() for game in positions(8, [1, 2, 7, 8, 13])):
        for move in view.legal_moves():
            likely = {*sweepers(table_after(move, view.table), view.unseen)}
            likely.update(chance.sample(view.unseen, 4))
            drawn = (cards(sorted(chance.sample(sorted(likely), 2))) for _ in range(30))
            hands = [*dict.fromkeys(drawn)][:4]
            found.append((view, move, dict(zip(hands, (0.1, 0.2, 0.3, 0.4), strict=True))))
    return found


def finished_rounds() -> list[tuple[Round, int]]:
    return [*product(simulate(4, "careful", "random", seed=5), (1, 0))]


def forecasts() -> list[tuple[list[Forecast], int]]:
    chance = Chance("forecasts")

    def some(count: int) -> list[Forecast]:
        chances = [chance.between(0, 16) / 16 for _ in range(count)]  # no rounding at a bin's edge
        return [(each, chance.random() < each) for each in chances]

    return [(some(2 + number // 4), chance.choice([2, 4, 5])) for number in range(60)]
