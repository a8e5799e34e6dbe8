"""The cases of each exercise: small ones first, and always those that a near miss fails on."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, product
from math import ceil, comb, sqrt
from statistics import stdev
from typing import Any

from escoba.engine.capturing import FIFTEEN, captures, sweepers, table_after
from escoba.engine.cards import DECK, VALUES, Cards, Suit, cards, total
from escoba.engine.chance import Chance
from escoba.engine.match import match_winner
from escoba.engine.round import HAND_SIZE, Round, View
from escoba.engine.scoring import count_coins, primera_strength
from escoba.exercises.labs import hidden_hands, last_deal, playouts

COUNT = 200  # of the cases that are drawn by chance
Arguments = tuple[Any, ...]
# As many cards as can make fifteen, and then fewer.
_LONGEST = (
    "1o 1c 1e 1b 2o 2c 2e 2b 3o",
    "5c 1o 2e 3b 4c",
    "12o 5c",
    "10o 7c",
    "11o 6c",
    "12o 12c 12e",
)


def _piles(name: str, most: int) -> Iterator[Cards]:
    chance = Chance(name)
    for number in range(COUNT):
        yield Cards(chance.sample(DECK, number * (most + 1) // COUNT))


def _plays(name: str) -> list[Arguments]:
    """A card and a table. Many make fifteen, with few cards or with many."""
    chance, found = Chance(name), [*map(cards, _LONGEST)]
    for number in range(COUNT):
        low = DECK[: chance.choice([12, 24, 40])]
        some = chance.sample(low, 1 + number * 9 // COUNT)
        last = sweepers(some, [card for card in DECK if card not in some])
        found += [Cards(some), Cards([*last[:1], *some])][: 1 + bool(last)]
    return [(card, Cards(table)) for card, *table in sorted(found, key=len)]


def _primera_piles() -> list[Arguments]:
    """Every choice of suits, as large piles and as pictures alone."""
    suits = [some for count in range(5) for some in combinations(Suit, count)]
    ranks = [(7,), (12,), (2, 3), (*VALUES,)]
    made = [Cards(c for c in DECK if c.suit in s and c.rank in r) for s, r in product(suits, ranks)]
    return [(pile,) for pile in sorted([*made, *_piles("primera", 12)], key=len)]


def views(name: str) -> Iterator[View]:
    chance = Chance(name)
    for _ in range(ceil(COUNT / 36)):
        game = Round.start(chance.shuffled(DECK))
        while not game.is_over:
            yield game.view()
            game = game.play(chance.choice(game.legal_moves()))


def _tables_and_unseen() -> Iterator[Arguments]:
    chance = Chance("sweepers")
    for number in range(COUNT):
        table, deck = number % 4, chance.shuffled(DECK)
        yield Cards(deck[:table]), Cards(sorted(deck[table : table + 3 + number // 6]))


def _margins() -> Iterator[Arguments]:
    chance = Chance("margins")
    for number in range(COUNT):
        yield ([chance.between(-6, 7) for _ in range(2 + number // 10)],)


def _gaps() -> Iterator[Arguments]:
    return product((0.5, 1, 0.25, 1.3, 0.07, 2.1), (3, 1, 1.7, 3.3))


# By a function's name: the right answer, and the arguments to try.
EXERCISES: dict[str, tuple[Callable[..., object], Callable[[], Sequence[Arguments]]]] = {
    "value": (VALUES.get, lambda: [(rank,) for rank in VALUES]),
    "makes_fifteen": (
        lambda card, taken: card.value + total(taken) == FIFTEEN,
        lambda: _plays("makes_fifteen"),
    ),
    "count_coins": (count_coins, lambda: [(pile,) for pile in _piles("coins", 40)]),
    "has_primera": (lambda pile: bool(primera_strength(pile)), _primera_piles),
    "match_over": (
        lambda scores: match_winner(scores) is not None,
        lambda: [([*each],) for n in (2, 3, 4) for each in product((3, 20, 21, 22, 30), repeat=n)],
    ),
    "find_captures": (captures, lambda: _plays("find_captures")),
    "count_sweepers": (
        lambda table, unseen: len(sweepers(table, unseen)),
        lambda: [*_tables_and_unseen()],
    ),
    "chance_held": (
        lambda wanted, unseen: 1 - comb(unseen - wanted, HAND_SIZE) / comb(unseen, HAND_SIZE),
        lambda: [(w, n) for n in range(33, 2, -1) for w in range(min(n, 4) + 1)],
    ),
    "total_left": (
        lambda view, move: total(table_after(move, view.table)),
        lambda: [(view, move) for view in views("left") for move in view.legal_moves()],
    ),
    "standard_error": (lambda margins: stdev(margins) / sqrt(len(margins)), lambda: [*_margins()]),
    "rounds_needed": (lambda gap, spread: ceil((2 * spread / gap) ** 2), lambda: [*_gaps()]),
    "endings": (last_deal.endings, last_deal.late_positions),
    "best_line": (last_deal.best_line, last_deal.late_positions),
    "against_random": (last_deal.against_random, last_deal.late_positions),
    "best_trap": (last_deal.best_trap, last_deal.leading_positions),
    "leaves_seen": (last_deal.leaves_seen, last_deal.trees),
    "holds_taker": (hidden_hands.holds_taker, hidden_hands.counts),
    "ruled_out": (hidden_hands.ruled_out, hidden_hands.views),
    "escoba_risk": (hidden_hands.escoba_risk, hidden_hands.beliefs),
    "slips": (hidden_hands.slips, hidden_hands.finished_rounds),
    "calibration": (hidden_hands.calibration, hidden_hands.forecasts),
    "paired_interval": (playouts.paired_interval, playouts.pairs_of_results),
    "play_out": (playouts.play_out, playouts.first_moves),
    "lead": (playouts.lead, playouts.sides),
    "move_values": (playouts.move_values, playouts.guesses),
}


def by_names(names: Sequence[str]) -> list[Arguments] | None:
    """Cases from real rounds, for a function whose parameters have the game's own names."""
    chance, found = Chance("names"), []
    for view in views("names"):
        move = chance.choice(view.legal_moves())
        known: dict[str, object] = {
            "view": view,
            "hand": view.hand,
            "table": view.table,
            "unseen": view.unseen,
        }
        known |= {"pile": view.piles[view.seat], "move": move, "card": move.card}
        if not known.keys() >= {*names}:
            return None
        found.append(tuple(known[name] for name in names))
    return found
