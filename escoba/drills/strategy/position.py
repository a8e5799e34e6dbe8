"""Questions about a moment in a round, and the rounds that they come from."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate
from typing import Any, Self

from escoba.bots.players import check_to_move
from escoba.drills.questions import TRIES, A, Question, not_found
from escoba.drills.scoring.piles import careless_move
from escoba.engine.capturing import NOTHING, Move
from escoba.engine.cards import DECK, Cards, cards
from escoba.engine.chance import Chance
from escoba.engine.positions.rebuilding import deck_like, rebuilt_rounds
from escoba.engine.round import Round, View
from escoba.engine.rules import STANDARD, Rules


def positions(chance: Chance, rules: Rules, teams: bool = False) -> Iterator[View]:
    """Choices before the last deal, in one careless round after another."""
    for _ in TRIES:
        game = Round.start(chance.shuffled(DECK), 4 if teams else 2, teams, rules)
        while game.stock:
            legal = game.legal_moves()
            if len(legal) > 2:
                yield game.view()
            game = game.play(careless_move(chance, legal))
    raise not_found()


def _arguments(view: View) -> dict[str, Any]:
    setting = {"players": view.players, "teams": view.teams, "rules": view.rules}
    if view.unrecorded:
        line = replace(view, rules=STANDARD, assumed=()).notation()
        return setting | {"deck": NOTHING, "moves": (), "position": line}
    played = tuple(turn.move for turn in view.history)
    return setting | {"deck": Cards(deck_like(view)), "moves": played, "position": ""}


@dataclass(frozen=True)
class Position(Question[A]):
    """The position after `moves` are played from `deck`, as the next to play sees it.

    Or else `position` is a view's notation. A view may also stand in place of the deck.
    """

    deck: Cards = NOTHING
    moves: tuple[Move, ...] = ()
    position: str = field(default="", kw_only=True)
    players: int = field(default=2, kw_only=True)
    teams: bool = field(default=False, kw_only=True)

    def __post_init__(self) -> None:
        given: object = View.parse(self.position) if self.position else self.deck
        if isinstance(given, View):
            check_to_move(given)
            rules = given.rules if self.rules == STANDARD else self.rules
            self._tidy(**_arguments(replace(given, rules=rules)))
        played = tuple(m if isinstance(m, Move) else Move.parse(m) for m in self.moves)
        self._tidy(deck=cards(self.deck), moves=played)
        check_to_move(self.view)

    @classmethod
    def of(cls, view: View, **more: Any) -> Self:
        """The question that this view poses. It holds nothing that the view does not."""
        return cls(**_arguments(view), **more)

    def rounds(self) -> list[Round]:
        """From the deal, or from where the record begins, to the position."""
        if self.position:
            return rebuilt_rounds(replace(View.parse(self.position), rules=self.rules))
        start = Round.start(self.deck, self.players, self.teams, self.rules)
        return [*accumulate(self.moves, Round.play, initial=start)]

    @cached_property
    def view(self) -> View:
        return self.rounds()[-1].view()
