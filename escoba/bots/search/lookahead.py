"""Play each move out to the end of the deal, against many guesses at the hidden hands.

The guesses travel together, and part only where another player would show a different card.
So the searcher's later choices rest on what it will have seen by then, and on nothing hidden.
"""

from collections.abc import Iterator
from functools import lru_cache

from escoba.bots.search.bits import ALL, POINT, SIZE, each, mask, pack, takings, unpack
from escoba.bots.search.guessing import Guess, Guesser
from escoba.bots.search.habits import choices, favourite, table_features
from escoba.bots.search.points import margin, pile_points
from escoba.bots.search.races import Races
from escoba.bots.search.weights import WEIGHTS
from escoba.engine.capturing import Move
from escoba.engine.chance import Chance
from escoba.engine.positions.rebuilding import MOVES
from escoba.engine.round import HAND_SIZE, View

USUAL_MOVES = 6  # with more moves than this, each gets fewer guesses
FEWEST_GUESSES = 2

_races = lru_cache(maxsize=8)(Races)


def estimates(
    view: View,
    chance: Chance,
    guesses: int,
    batches: int = 1,
    adapt: bool = False,
    sight: int | None = None,
) -> list[dict[Move, float]]:
    """Each legal move's expected final margin, once for each independent batch of guesses.

    Another player is wary or strict, each in as many guesses as their moves make likely. With
    `adapt` it is wary or careless, so that it can be trapped.
    With `sight`, it looks only so many moves ahead.
    """
    search, lead = Search(view, sight), margin(view.escobas, view.side(view.seat))
    return [
        {move: lead + search.start(move, batch) / len(batch) / POINT for move in view.legal_moves()}
        for batch in guessed(view, chance, guesses, batches, adapt)
    ]


def value_between_deals(view: View) -> float:
    """The final margin of the seat that leads, whatever it was dealt."""
    search, piles = Search(view), pack(map(mask, view.piles))
    judged = search._judged(mask(view.table), search.pool, piles, 0)
    return margin(view.escobas, view.side(view.seat)) + judged / POINT


def guessed(
    view: View, chance: Chance, guesses: int, batches: int, adapt: bool = False
) -> Iterator[list[Guess]]:
    guesser = Guesser(view, adapt)
    count = min(guesses, max(FEWEST_GUESSES, guesses * USUAL_MOVES // len(view.legal_moves())))
    return (guesser.guesses(count, chance) for _ in range(batches))


class Search:
    """Every value is a total over the guesses that lead to the position."""

    def __init__(self, view: View, sight: int | None = None) -> None:
        self.view, self.sides, self.side = view, len(view.piles), view.side(view.seat)
        self.hand, self.pool = mask(view.hand), mask(view.hand) | mask(view.unseen)
        self.last_cards = (view.deal * HAND_SIZE - 1) * view.players  # the move that begins them
        self.end = min(self.last_cards + view.players, view.played + (sight or SIZE))
        weights = WEIGHTS[view.players, self.sides]
        self.races = _races(view.rules, weights, self.side)
        self.table_weights = weights.table[(self.side - self.end) % self.sides]
        self.horizon = self._scored if self.end == MOVES else self._judged
        self.known: dict[int, int] = {}  # the value of the piles
        self.escoba = [  # its value, by the side that makes it
            POINT if side == self.side else -POINT // (self.sides - 1) for side in range(self.sides)
        ]

    def start(self, move: Move, guesses: list[Guess]) -> int:
        view = self.view
        piles, last = pack(map(mask, view.piles)), view.last_capturer or 0
        card, taken, table = 1 << move.card.index, mask(move.taken), mask(view.table)
        return self._after(view.played, card, taken, table, self.pool, piles, last, guesses)

    def _after(
        self, number: int, card: int, taken: int, table: int, pool: int, piles: int, last: int,
        guesses: list[Guess],
    ) -> int:  # fmt: skip
        """The value from move `number` on. `pool` is every card that is not yet face up."""
        value = 0
        if taken:
            last = number % self.sides
            piles |= (card | taken) << SIZE * last
            table ^= taken
            if not table:
                value = len(guesses) * self.escoba[last]
        else:
            table |= card
        pool ^= card
        number += 1
        if number == self.end:
            return value + len(guesses) * self.horizon(table, pool, piles, last)

        seat = number % self.view.players
        if seat == self.view.seat:
            return value + max(
                [
                    self._after(number, card, taken, table, pool, piles, last, guesses)
                    for card in each(self.hand & pool)
                    for taken in choices(card, table)
                ]
            )
        last_card = number >= self.last_cards
        for (card, taken), some in replies(seat, table, pool, guesses, last_card).items():
            value += self._after(number, card, taken, table, pool, piles, last, some)
        return value

    def _judged(self, table: int, pool: int, piles: int, last: int) -> int:
        if piles not in self.known:
            self.known[piles] = round(POINT * self.races.value(unpack(piles, self.sides)))
        value = 0.0
        for weight, feature in zip(self.table_weights, table_features(table, pool), strict=True):
            value += weight * feature
        return self.known[piles] + round(POINT * value)

    def _scored(self, table: int, pool: int, piles: int, last: int) -> int:
        piles |= table << SIZE * last
        if piles not in self.known:
            points = pile_points(unpack(piles, self.sides), self.view.rules)
            self.known[piles] = round(POINT * margin(points, self.side))
        return self.known[piles]


def replies(
    seat: int, table: int, pool: int, guesses: list[Guess], last_card: bool
) -> dict[tuple[int, int], list[Guess]]:
    """The guesses, grouped by the move that the seat would make."""
    liked: tuple[dict[int, tuple[int, int]], ...] = ({}, {}, {})  # by habit
    groups: dict[tuple[int, int], list[Guess]] = {}
    for guess in guesses:
        habit, hand = guess[seat]
        known, most, reply = liked[habit], -ALL, (0, 0)
        for card, whim in hand:
            if card & pool:
                if card not in known:
                    options = takings(card, table)
                    forced = last_card and len(options) == 1  # so there is nothing to weigh
                    known[card] = (0, options[0]) if forced else favourite(card, table, pool, habit)
                appeal, taken = known[card]
                if appeal + whim > most:
                    most, reply = appeal + whim, (card, taken)
        groups.setdefault(reply, []).append(guess)
    return groups
