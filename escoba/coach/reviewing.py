"""Go back over a round, and judge each decision by what could be known at the time."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from escoba.coach.advice import Advice, advise
from escoba.coach.stills import still_loss, still_move
from escoba.drawing.stills import Picture, grid
from escoba.engine.errors import IllegalError
from escoba.engine.positions.rebuilding import rebuilt_rounds
from escoba.engine.round import Round, View
from escoba.text import msg


@dataclass(frozen=True)
class Decision:
    """A move that was played, beside the coach's own.

    >>> from escoba.coach import review
    >>> game = Round.start(shuffled_deck(1))
    >>> [decision] = review(game.play(game.legal_moves()[0]), seat=0)
    >>> str(decision.played.move), str(decision.best.move)
    ('2e:5e+10e', '2e:5e+10e')
    """

    number: int  # its index in the round's history
    view: View
    played: Advice
    best: Advice


class Decisions(Iterator[Decision]):
    """Each is judged only when it is asked for."""

    def __init__(self, now: View) -> None:
        self._now, self._coming = now, _decisions(now)

    def __next__(self) -> Decision:
        return next(self._coming)

    @cached_property
    def _all(self) -> list[Decision]:
        return [*_decisions(self._now)]

    def records(self) -> list[dict[str, object]]:
        return [
            {"number": each.number, "position": each.view.notation(), "best": str(each.best.move)}
            | each.played.record()
            for each in self._all
        ]

    def _repr_html_(self) -> str:
        rows = [
            (
                each.view.deal,
                still_move(each.played.move),
                each.played.is_mistake and still_move(each.best.move),
                still_loss(each.played.loss, each.played.is_mistake),
            )
            for each in self._all
        ]
        head = msg("Deal"), msg("You played"), msg("The better move"), msg("Points lost")
        return Picture(grid(head, rows))._repr_html_()

    def __repr__(self) -> str:
        return f"<review of seat {self._now.seat}>"


def review(game: Round, seat: int) -> Decisions:
    """The seat's decisions so far, in order. A forced move is no decision.

    >>> game = Round.start(shuffled_deck(1))
    >>> [each.played.is_mistake for each in review(game.play(game.legal_moves()[0]), seat=0)]
    [False]
    """
    if not isinstance(game, Round):
        raise IllegalError(msg("Give a round to review, as in {code}.", code="match.round"))
    if type(seat) is not int or not 0 <= seat < game.players:
        raise IllegalError(
            msg("The seats are numbered from 0 to {last}.", last=game.players - 1),
        )
    return Decisions(game.view(seat))


def _decisions(now: View) -> Iterator[Decision]:
    before = zip(rebuilt_rounds(now), now.history, strict=False)
    for number, (game, (seat, move, _)) in enumerate(before):
        if seat == now.seat and len(game.legal_moves()) > 1:
            ranked = advise(view := game.view())
            played = next(advice for advice in ranked if advice.move == move)
            yield Decision(number, view, played, ranked[0])
