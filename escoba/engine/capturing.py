"""A turn: one card, which takes table cards that make fifteen with it, or else is laid."""

from collections.abc import Iterable
from dataclasses import dataclass
from operator import attrgetter

from escoba.engine.cards import Card, Cards, CardsLike, cards, total
from escoba.engine.errors import IllegalError
from escoba.engine.message import msg
from escoba.engine.typed import plain

FIFTEEN = 15
NOTHING = Cards()


@dataclass(frozen=True, slots=True)
class Move:
    """A played card and the table cards that it takes, in whatever order they are given.

    >>> str(Move("4c", "7c 4b"))
    '4c:4b+7c'
    """

    card: Card
    taken: Cards

    def __init__(self, card: Card | str, taken: CardsLike = NOTHING) -> None:
        played, *others = cards([card, *cards(taken)])
        object.__setattr__(self, "card", played)
        object.__setattr__(self, "taken", Cards(sorted(others)))

    @staticmethod
    def parse(text: str) -> "Move":
        """Read `4c:4b+7c`, or `4c` for a card that is laid."""
        card, _, taken = plain(text).partition(":")
        return Move(card, taken)

    def __str__(self) -> str:
        return f"{self.card}:{'+'.join(map(str, self.taken))}" if self.taken else str(self.card)

    def __repr__(self) -> str:
        return f"Move.parse('{self}')"


def sets_totalling(goal: int, table: Iterable[Card]) -> list[Cards]:
    """Every set of these cards whose values add up to `goal`.

    >>> list(sets_totalling(11, cards("4b 7c 1o 12e")))
    [cards('1o 12e'), cards('4b 7c')]
    """
    found: list[Cards] = []
    add_sets((), sorted(table, key=attrgetter("index")), goal, found)
    return found


def add_sets(
    chosen: tuple[Card, ...], rising: list[Card], missing: int, found: list[Cards]
) -> None:
    """Add to `found` each way to complete `chosen` with cards from `rising`.

    >>> add_sets(cards("1o"), sorted(cards("4b 7c")), 7, found := [])
    >>> found
    [cards('1o 7c')]
    """
    for place, card in enumerate(rising):
        if card.value > missing:
            break  # the rest are no smaller
        if card.value == missing:
            found.append(Cards((*chosen, card)))
        else:
            add_sets((*chosen, card), rising[place + 1 :], missing - card.value, found)


def captures(card: Card | str, table: CardsLike) -> list[Cards]:
    """Every set of table cards that makes fifteen together with `card`.

    >>> captures("4c", "4b 7c 1o 10e 2o")
    [cards('1o 2o 10e'), cards('4b 7c')]
    """
    played, *others = cards([card, *cards(table)])
    return sets_totalling(FIFTEEN - played.value, others)


def moves(hand: Iterable[Card], table: Cards) -> list[Move]:
    """Any card may be played, but one that can capture must."""
    return [
        unchecked_move(card, taken)
        for card in hand
        for taken in sets_totalling(FIFTEEN - card.value, table) or [NOTHING]
    ]


def unchecked_move(card: Card, taken: Cards) -> Move:
    """A Move from cards that are already checked and sorted."""
    move = object.__new__(Move)
    object.__setattr__(move, "card", card)
    object.__setattr__(move, "taken", taken)
    return move


def table_after(move: Move, table: Cards) -> Cards:
    if move.taken:
        return Cards([card for card in table if card not in move.taken])
    return Cards((*table, move.card))


def is_escoba(move: Move, table: Cards) -> bool:
    """A capture that empties the table. Laying a card is never one."""
    return bool(move.taken) and len(move.taken) == len(table)


def sweepers(table: Iterable[Card], among: Iterable[Card]) -> Cards:
    """Those of the cards `among` that would make an escoba on this table."""
    missing = FIFTEEN - total(table)
    return Cards(card for card in among if card.value == missing)


def check(move: Move, hand: Cards, table: Cards) -> None:
    """Raise an error that names the rule, unless the move is legal."""
    card = move.card
    if card not in hand:
        raise IllegalError(msg("The {card} is not in the hand of the player to move.", card=card))
    for wanted in move.taken:
        if wanted not in table:
            raise IllegalError(msg("The {card} is not on the table.", card=wanted))
    if move.taken:
        if (made := card.value + total(move.taken)) != FIFTEEN:
            raise IllegalError(
                msg("A capture must add up to 15, and these cards make {total}.", total=made)
            )
    elif options := sets_totalling(FIFTEEN - card.value, table):
        raise IllegalError(
            msg(
                "A played card that can capture must capture: the {card} makes 15 with {taken}.",
                card=card,
                taken=min(options, key=len),
            )
        )
