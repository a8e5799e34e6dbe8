"""Every legal move, with its value, what it loses, and how sure that is."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import hypot, sqrt
from statistics import fmean, stdev

from escoba.bots.careful import careful
from escoba.bots.players import chance_at, check_to_move
from escoba.bots.search import exact_values, is_solvable, itemised_estimates, margin
from escoba.bots.tournaments import student
from escoba.coach import contrast, exceptions
from escoba.coach.causes import Cause, cause
from escoba.coach.ending import perfect_line
from escoba.coach.praise import praise
from escoba.coach.reasons import MOST, reasons
from escoba.coach.stills import still_loss, still_move
from escoba.coach.verdicts import assumption, estimated_verdict, exact_verdict
from escoba.drawing.stills import Picture, caption, card_row, grid
from escoba.engine.capturing import Move, is_escoba
from escoba.engine.positions.rebuilding import rebuilt
from escoba.engine.round import View
from escoba.engine.scoring import LINES
from escoba.text import Message, Signed, msg, remark, translate

BATCHES = 8  # independent searches, whose spread shows the error of their mean
GUESSES = {2: 128, 3: 48, 4: 32}  # at the hidden hands in each, by the number of players
# In points: the error that more guesses would not remove. It is larger in the last third of a
# round, where single cards decide the races.
MODEL_NOISE, LATE_NOISE, LATE = 0.3, 0.45, 24
PLAINEST_FIRST = ("escobas", "seven_of_coins", "primera", "coins", "cards")


@dataclass(frozen=True)
class Advice:
    """What one move is worth, and how much it loses against the best.

    >>> from escoba.coach import advise
    >>> best = advise(Round.start(shuffled_deck(1)).view())[0]
    >>> best.loss, best.is_mistake
    (0.0, False)
    """

    move: Move
    value: float  # the final margin in points for the side to move
    exact: bool
    loss: float  # points behind the best move
    noise: float  # a loss up to this means nothing
    view: View = field(repr=False)
    _lines: Sequence[float] = field(default=(), repr=False, compare=False)  # of an estimate

    @cached_property
    def _ranked(self) -> list["Advice"]:
        """Every move of the view. As a field, it would make a cycle for whatever copies fields."""
        return []

    @property
    def is_mistake(self) -> bool:
        return self.loss > self.noise

    @property
    def best(self) -> "Advice":
        return self._ranked[0] if self._ranked else self

    @cached_property
    def _by_line(self) -> Sequence[float]:
        if not self.exact:
            return self._lines or [0] * len(LINES)
        tallies, side = perfect_line(self.view, self.move).tally(), self.view.side(self.view.seat)
        return [margin([getattr(tally, line) for tally in tallies], side) for line in LINES]

    @cached_property
    def costs(self) -> dict[str, float]:
        """The loss, split over the five lines of the tally. A gain is negative."""
        gaps = zip(LINES, self.best._by_line, self._by_line, strict=True)
        costs = {line: round(theirs - ours, 3) + 0.0 for line, theirs, ours in gaps}
        largest = max(LINES, key=lambda line: abs(costs[line]))
        costs[largest] = round(costs[largest] + self.loss - sum(costs.values()), 3) + 0.0
        return costs

    @property
    def costliest_line(self) -> str:
        return max(PLAINEST_FIRST, key=self.costs.__getitem__)

    @cached_property
    def _cause(self) -> Cause:
        return cause(self.view, self.best.move, self.move, self.costliest_line)

    @cached_property
    def reasons(self) -> tuple[Message, ...]:
        """What the move takes, and what it leaves. A mistake opens with the better move."""
        if self.is_mistake:
            return tuple(map(remark, self._faults()))
        exception = self._exception()
        without = {"helped"} if exception else set()  # which the exception may say again
        said = *reasons(self.view, self.move, MOST - len(exception), without), *exception
        return tuple(map(remark, said))

    @property
    def praise(self) -> Message | None:
        """For whoever chose this move: what was good about it, if it is no mistake."""
        return None if self.is_mistake else praise(self.view, self.move)

    @property
    def details(self) -> tuple[Message, ...]:
        """The reasons, for a reader who has just been told the move."""
        if self.is_mistake:
            return self.reasons
        escoba = [msg("That is an escoba, worth a point.")] * is_escoba(self.move, self.view.table)
        return *escoba, *self.reasons[1:]

    @property
    def likely_reply(self) -> Move | None:
        """For a mistake, the other side's move that brings the loss about."""
        if not self.is_mistake or self._cause.way == "prepares" or not self._cause.example:
            return None
        return self._cause.example[-1].move

    def _faults(self) -> tuple[Message, ...]:
        """First of the better move, and then of this one."""
        view, best, cause = self.view, self.best.move, self._cause
        own_move = msg("your own move")
        why = contrast.because(view, cause, best, self.move, own_move)
        first, example = [contrast.better_move(best, why)], contrast.example(view, cause)
        if example and cause.way == "prepares":
            first, example = [*first, example], None
        if advice := exceptions.broken_advice(view, best, self.move):
            first += [msg("The usual advice is {advice}, but this is an exception.", advice=advice)]

        without = {"taking", "helped", "secured", "no_sweep"}
        if (cause.line, cause.way) == ("escobas", "wins"):
            without.add("missed_escoba")
        if not example:
            own = [*reasons(view, self.move, MOST - len(first), without)]
        else:
            rest = reasons(view, self.move, MOST - len(first) - 1, without | {"reply"})
            # In the order of play: the last deal's reasons tell how the round ends.
            own = [example, *rest] if is_solvable(view) else [*rest, example]
        if own and own[0] is not example and own_move not in why.values.values():
            own[0] = msg("Now look at your own move. {said}", said=own[0])
        return *first, *own

    def _exception(self) -> Sequence[Message]:
        view, move = self.view, careful(self.view)
        usual = next((each for each in self._ranked if each.move == move), None)
        if self is not self.best or not usual:
            return ()
        if not (advice := exceptions.broken_advice(view, self.move, move)):
            return ()
        if not usual.is_mistake and advice not in exceptions.FIRM:
            return ()
        if not usual.is_mistake:
            said = msg("Here that is about as good, and you may play either.")
        else:
            why = contrast.because(view, usual._cause, self.move, move, msg("the usual move"))
            said = msg("But this move is better here. {why}", why=why)
        return [msg("{said} {more}", said=exceptions.usual_move(advice, move), more=said)]

    @property
    def verdict(self) -> Message:
        """How the move compares with the best, and whether that is known or estimated."""
        if len(self._ranked) == 1 and not (is_solvable(self.view) and self.view.unseen):
            return msg("You have no other move.")
        if self.exact:
            return exact_verdict(self.loss, self.value, len(self.view.piles))
        return estimated_verdict(self.loss, self.is_mistake)

    def explain(self, lang: str) -> str:
        said = *self.reasons, self.verdict, *assumption(self.view)
        return " ".join(translate(each, lang) for each in said)

    def record(self) -> dict[str, object]:
        figures = ("value", "loss", "noise", "exact", "is_mistake")
        costs = {f"cost_{line}": cost for line, cost in self.costs.items()}
        return {"move": str(self.move), **{name: getattr(self, name) for name in figures}, **costs}

    def _repr_html_(self) -> str:
        return Ranking([self])._repr_html_()


class Ranking(list[Advice]):
    """Every legal move of a view, best first: a list that draws itself."""

    def records(self) -> list[dict[str, object]]:
        return [advice.record() for advice in self]

    def _repr_html_(self) -> str:
        if not self:
            return Picture(caption(msg("(no cards)")))._repr_html_()
        best = self[0]
        rows = [
            (still_move(each.move), Signed(each.value), still_loss(each.loss, each.is_mistake))
            for each in self
        ]
        return Picture(
            card_row(msg("Table"), best.view.table),
            card_row(msg("Your hand"), best.view.hand),
            grid((msg("The move"), msg("Final margin"), msg("Points lost")), rows),
            [caption(said) for said in (*best.reasons, best.verdict, *assumption(best.view))],
        )._repr_html_()


def advise(view: View) -> Ranking:
    """Every legal move, best first. The same view always gets the same advice.

    >>> [str(advice.move) for advice in advise(Round.start(shuffled_deck(1)).view())]
    ['2e:5e+10e', '2b:5e+10e', '6c:1o+3o+5e', '6c:1o+10e']
    """
    check_to_move(view)
    if is_solvable(view):
        found = _exactly(view, exact_values(view))
    elif not view.unseen:
        found = _last_card(view)
    else:
        found = _estimated(view)
    found.sort(key=lambda advice: (advice.loss, advice.move.card, advice.move.taken))
    for advice in found:
        advice._ranked.extend(found)
    return Ranking(found)


def _last_card(view: View) -> list[Advice]:
    game, side = rebuilt(view), view.side(view.seat)
    values = {
        move: margin([tally.total for tally in game.play(move).tally()], side)
        for move in view.legal_moves()
    }
    return _exactly(view, values)


def _exactly(view: View, values: Mapping[Move, float]) -> list[Advice]:
    top = max(values.values())
    return [Advice(move, value, True, top - value, 0, view) for move, value in values.items()]


def _estimated(view: View) -> list[Advice]:
    batches = itemised_estimates(view, chance_at(view, "coach"), GUESSES[view.players], BATCHES)
    values = {move: round(fmean(batch[move].value for batch in batches), 3) for move in batches[0]}
    best = min(values, key=lambda move: (-values[move], move.card, move.taken))
    floor = LATE_NOISE if view.played >= LATE else MODEL_NOISE

    def noise(move: Move) -> float:
        error = stdev(each[best].value - each[move].value for each in batches) / sqrt(BATCHES)
        return round(hypot(student(BATCHES - 1) * error, floor), 3)

    def lines(move: Move) -> list[float]:
        return [*map(fmean, zip(*(batch[move].lines for batch in batches), strict=True))]

    return [
        Advice(move, value, False, round(values[best] - value, 3), noise(move), view, lines(move))
        for move, value in values.items()
    ]
