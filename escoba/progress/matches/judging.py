"""The coach judges a learner's moves as they are made, and the progress file keeps the result."""

from functools import lru_cache

from escoba.coach import Advice, advise
from escoba.coach.luck import luck
from escoba.drills.strategy.best_move import BestMoveQuestion
from escoba.drills.strategy.costly_habits import habit_of
from escoba.engine.capturing import Move
from escoba.engine.round import View
from escoba.progress.matches.bot_match import LEARNER, BotMatch
from escoba.progress.rounds import PlayedRound
from escoba.progress.store import Progress

COSTLY = 0.4  # points lost that are worth a warning, and a place in practice
MOST_UNJUDGED = 2  # with more, the round was played somewhere else, and is not measured

ranked = lru_cache(maxsize=16)(advise)  # for a hint, a warning and the record alike


def weighed(view: View, move: Move) -> Advice:
    return next(each for each in ranked(view) if each.move == move)


def is_costly(advice: Advice) -> bool:
    return advice.is_mistake and advice.loss >= COSTLY


class Judge:
    """`name` tells this match from the learner's others."""

    def __init__(self, learner: Progress, bot_match: BotMatch, name: str) -> None:
        self.learner, self.bot_match, self.name = learner, bot_match, name

    @property
    def _round(self) -> str:
        return f"{self.name}/{len(self.bot_match.rounds)}"

    def _so_far(self) -> PlayedRound:
        return self.learner.history.rounds.begun[self._round]

    def helped(self) -> None:
        if not self._so_far().helped:
            self.learner.record("help", round=self._round)

    def catch_up(self) -> None:
        """Judge the moves that are new, and record the round if it is over."""
        match, known = self.bot_match.match, self._so_far()
        history, seat = match.round.history, match.seat_of(LEARNER)
        new = [
            (position.round.view(), history[number].move)
            for number, position in enumerate(self.bot_match.rounds[-1][:-1])
            if history[number].seat == seat
            and known.moves.get(number, {}).get("move") != str(history[number].move)
            and len(position.round.legal_moves()) > 1
        ]
        is_whole = len(new) <= MOST_UNJUDGED
        if known.end or (match.round.is_over and not is_whole):
            return
        for view, move in new:
            if is_whole or len(view.history) == len(history) - 1:
                self._judge(weighed(view, move))
        if match.round.is_over:
            points = [tally.total for tally in match.tallies[-1]]
            positions = [position.round for position in self.bot_match.rounds[-1][:-1]]
            self.learner.record(
                "round",
                round=self._round,
                opponent=self.bot_match.setup.opponent,
                lead=points.pop(LEARNER) - max(points),
                won_match=match.winner == LEARNER if match.is_over else None,
                luck=round(luck(positions, seat), 2) if match.round.players == 2 else None,
            )

    def _judge(self, advice: Advice) -> None:
        self.learner.record(
            "move",
            round=self._round,
            number=len(advice.view.history),
            move=str(advice.move),
            costs=advice.costs if advice.loss else {},
            habit=habit_of(advice) if advice.is_mistake else "",
        )
        if is_costly(advice):
            # In practice the earlier moves are not shown, so it must be a mistake without them too.
            again = BestMoveQuestion.of(advice.view)
            if advice.exact or not again.is_right(advice.move):
                self.learner.record("position", question=again.to_data())
