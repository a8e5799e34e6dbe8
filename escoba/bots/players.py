"""The bots by name."""

from collections.abc import Callable
from dataclasses import dataclass

from escoba.bots.careful import careful
from escoba.bots.expert import expert, shrewd
from escoba.bots.greedy import greedy
from escoba.engine.capturing import Move
from escoba.engine.cards import Cards
from escoba.engine.chance import Chance
from escoba.engine.errors import IllegalError, UnreadableError
from escoba.engine.message import msg
from escoba.engine.round import View

_STRATEGIES: dict[str, Callable[[View, int], Move]] = {  # from a view and a seed
    "random": lambda view, seed: chance_at(view, seed).choice(view.legal_moves()),
    "greedy": lambda view, _: greedy(view),
    "careful": lambda view, _: careful(view),
    "shrewd": lambda view, seed: shrewd(view, chance_at(view, seed)),
    "expert": lambda view, seed: expert(view, chance_at(view, seed)),
}
BOTS = tuple(_STRATEGIES)


@dataclass(frozen=True, repr=False)
class Bot:
    """It remembers nothing: the same seed and view always give the same move.

    >>> str(Bot("greedy").choose(Round.start(shuffled_deck(1)).view()))
    '6c:1o+3o+5e'
    """

    name: str
    seed: int = 0

    def __post_init__(self) -> None:
        if self.name not in BOTS:
            raise UnreadableError(
                msg(
                    "There is no bot called “{text}”. The bots are {known}.",
                    text=str(self.name)[:40],
                    known=BOTS,
                )
            )

    def choose(self, view: View) -> Move:
        check_to_move(view)
        return _STRATEGIES[self.name](view, self.seed)

    def __repr__(self) -> str:
        return f"bot({self.name!r}, seed={self.seed!r})"


def bot(name: str, seed: int = 0) -> Bot:
    """One of `BOTS`: "random", "greedy", "careful", "shrewd" or "expert".

    >>> str(bot("careful").choose(Round.start(shuffled_deck(1)).view()))
    '2e:5e+10e'
    """
    return Bot(name, seed)


def check_to_move(view: View) -> None:
    """Raise an error unless this is the view of a seat that has a move to make."""
    if not isinstance(view, View):
        raise IllegalError(msg("Give what one player sees, as in {code}.", code="game.view()"))
    if view.is_over:
        raise IllegalError(msg("The round is over: no card is left to play."))
    if view.seat != view.turn:
        raise IllegalError(msg("It is not this player's turn, so there is no move to choose."))


def chance_at(view: View, seed: int | str) -> Chance:
    """Chance that depends on nothing but the seed and the position."""
    hand, table = (str(Cards(sorted(cards))) for cards in (view.hand, view.table))
    return Chance("bot", seed, view.played, hand, table)
