"""What the scoring questions share: each side's pile, and its name."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from escoba.drills.questions import Question, Row
from escoba.engine.capturing import Move
from escoba.engine.cards import DECK, Cards, CardsLike, Suit, cards
from escoba.engine.chance import Chance
from escoba.engine.errors import UnreadableError
from escoba.engine.round import Round
from escoba.engine.rules import Rules
from escoba.engine.scoring import read_piles
from escoba.engine.typed import whole_number
from escoba.text import Message, msg, side_name

A = TypeVar("A")


@dataclass(frozen=True)
class FromPiles(Question[A]):
    piles: tuple[Cards, ...]
    names: Sequence[Message] = field(default=(), kw_only=True, compare=False, repr=False)

    def __post_init__(self) -> None:
        piles = read_piles(self.piles)
        self._tidy(piles=piles, names=self.names or [*map(side_name, range(len(piles)))])

    def rows(self) -> Sequence[Row]:
        return [Row("pile", name, pile) for name, pile in zip(self.names, self.piles, strict=True)]

    def options(self) -> Sequence[int | None]:
        """Each side, and nobody."""
        return [*range(len(self.piles)), None]

    def fixed_options(self) -> Sequence[int | None]:
        return self.options()

    def read_side(self, answer: Any) -> int | None:
        side = None if answer is None else whole_number(answer)
        if side not in self.options():
            raise UnreadableError(msg("There is no side {n} here.", n=side))
        return side

    def side_words(self, side: int | None) -> Message:
        return msg("Nobody") if side is None else self.names[side]


def by_suit(pile: Cards) -> Cards:
    return Cards(sorted(pile, key=lambda card: (list(Suit).index(card.suit), card.value)))


def with_the_rest(second: CardsLike) -> tuple[Cards, Cards]:
    """Two piles, sorted by suit: all the other cards, and these."""
    pile = cards(second)
    return by_suit(Cards(card for card in DECK if card not in pile)), by_suit(pile)


def careless_move(chance: Chance, legal: Sequence[Move]) -> Move:
    return chance.choice([move for move in legal if move.taken] or legal)


def played_round(
    chance: Chance, players: int, teams: bool, rules: Rules, unplayed: int = 0
) -> Round:
    """A round between players who capture when they can, with this many cards still to play."""
    game = Round.start(chance.shuffled(DECK), players, teams, rules)
    while game.stock or sum(map(len, game.hands)) > unplayed:
        game = game.play(careless_move(chance, game.legal_moves()))
    return game
