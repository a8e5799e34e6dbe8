"""The forty Spanish cards, and how they are written."""

import re
from collections.abc import Iterable
from enum import StrEnum
from functools import total_ordering
from typing import NoReturn

from escoba.engine.errors import IllegalError, UnreadableError
from escoba.engine.hooks import Drawable
from escoba.engine.message import msg
from escoba.engine.typed import plain


class Suit(StrEnum):
    """Coins, cups, swords or clubs.

    >>> Card.parse("7o").suit is Suit.COINS
    True
    """

    COINS = "o"  # oros
    CUPS = "c"  # copas
    SWORDS = "e"  # espadas
    CLUBS = "b"  # bastos


ACE, SOTA, CABALLO, REY = 1, 10, 11, 12

# Printed number -> value in a capture. There is no printed 8 or 9.
VALUES = {ACE: 1, 2: 2, 3: 3, 4: 4, 5: 5, 6: 6, 7: 7, SOTA: 8, CABALLO: 9, REY: 10}


@total_ordering
class Card(Drawable):
    """One card. Each exists once, and cards sort by value, then by suit.

    >>> Card.parse("12b").rank, Card.parse("12b").value
    (12, 10)
    """

    __slots__ = ("index", "rank", "suit", "value")
    rank: int  # the printed number
    suit: Suit
    value: int
    index: int  # 0 to 39, its place in a sorted deck

    def __new__(cls, rank: int, suit: str) -> "Card":
        return _BY_NAME.get(f"{rank}{suit}") or cls.parse(f"{rank}{suit}")

    @staticmethod
    def parse(text: str) -> "Card":
        """Read a printed number and a suit letter, such as `7o` or `12B`."""
        name = "".join(plain(str(text)).lower().split())
        return _BY_NAME.get(name) or _refuse(name)

    @property
    def is_picture(self) -> bool:
        return self.rank >= SOTA

    def __str__(self) -> str:
        return f"{self.rank}{self.suit}"

    def __repr__(self) -> str:
        return f"Card.parse('{self}')"

    def __hash__(self) -> int:
        return self.index

    def __lt__(self, other: "Card") -> bool:
        return self.index < other.index

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a card cannot be changed")

    def __reduce__(self) -> tuple[object, ...]:
        return Card, (self.rank, self.suit.value)


class Cards(tuple[Card, ...], Drawable):
    """A hand, a table or a pile: a tuple that draws itself."""

    __slots__ = ()

    def __str__(self) -> str:
        return " ".join(map(str, self))

    def __repr__(self) -> str:
        return f"cards('{self}')"


CardsLike = str | Iterable[Card | str]


def cards(given: CardsLike = ()) -> Cards:
    """Read several different cards, such as `"1o 3e, 4B"`.

    >>> cards("1o 3e, 4B")
    cards('1o 3e 4b')
    """
    if isinstance(given, str):
        joined = re.sub(r"(?<=\d)\s+(?=[a-z]\b)", "", plain(given).lower())  # "7 o" is 7o
        given = re.findall(r"[^\s,;؛+]+", joined)
    elif not isinstance(given, Iterable):
        raise UnreadableError(msg("“{text}” is not a list of cards.", text=str(given)[:40]))
    found: dict[int, Card] = {}
    for each in given:
        card = each if isinstance(each, Card) else Card.parse(each)
        if card.index in found:
            raise IllegalError(
                msg("The {card} appears twice, but the deck has each card once.", card=card)
            )
        found[card.index] = card
    return Cards(found.values())


def total(some: Iterable[Card]) -> int:
    """The sum of the cards' values."""
    return sum([card.value for card in some])


def _refuse(name: str) -> NoReturn:
    """Say why `name` is no card."""
    parts = re.fullmatch(r"(\d{1,4})(\D+)", name)
    if not parts:
        why = msg("Write a printed number and then a suit letter, such as 7o or 12b.")
    elif parts[2] not in list(Suit):
        why = msg("The suit letters are o (coins), c (cups), e (swords) and b (clubs).")
    elif parts[1] == "8":
        why = msg("No 8 is printed: the card worth 8 is the sota, {card}.", card=f"10{parts[2]}")
    elif parts[1] == "9":
        why = msg("No 9 is printed: the card worth 9 is the caballo, {card}.", card=f"11{parts[2]}")
    else:
        why = msg("The printed numbers (ranks) are 1 to 7, 10, 11 and 12.")
    raise UnreadableError(msg("“{text}” is not a card. {why}", text=name[:40], why=why))


def _make(index: int, rank: int, suit: Suit) -> Card:
    card = object.__new__(Card)
    for name, value in {"index": index, "rank": rank, "suit": suit, "value": VALUES[rank]}.items():
        object.__setattr__(card, name, value)
    return card


DECK = Cards(
    _make(4 * row + column, rank, suit)
    for row, rank in enumerate(VALUES)
    for column, suit in enumerate(Suit)
)
_BY_NAME = {str(card): card for card in DECK}
SEVEN_OF_COINS = Card(7, Suit.COINS)
