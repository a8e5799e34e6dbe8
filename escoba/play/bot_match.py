"""A match between the learner, who is player 0, and bots."""

from dataclasses import dataclass

from escoba.bots import bot
from escoba.engine.capturing import Move
from escoba.engine.match import Match
from escoba.engine.round import View
from escoba.engine.rules import STANDARD, Rules

LEARNER = 0


@dataclass(frozen=True)
class Setup:
    players: int = 2
    teams: bool = False
    opponent: str = "careful"
    rules: Rules = STANDARD
    seed: int | None = None


class BotMatch:
    """Every position so far is kept, for undo and for the review."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        first = Match.start(setup.players, setup.teams, setup.rules, seed=setup.seed)
        self.bot = bot(setup.opponent, first.seed)
        self.rounds = [[first]]

    @property
    def match(self) -> Match:
        return self.rounds[-1][-1]

    @property
    def view(self) -> View:
        """What the learner may know."""
        return self.match.round.view(self.match.seat_of(LEARNER))

    @property
    def learners_turn(self) -> bool:
        return self.match.turn == LEARNER and not self.match.round.is_over

    def bots_move(self) -> Move:
        return self.bot.choose(self.match.round.view())

    def play(self, move: Move | str) -> None:
        self.rounds[-1].append(self.match.play(move))

    def next_round(self) -> None:
        self.rounds.append([self.match.next_round()])

    @property
    def can_undo(self) -> bool:
        return any(match.turn == LEARNER for match in self.rounds[-1][:-1])

    def undo(self) -> None:
        """Go back to before the learner's last move of this round."""
        while self.can_undo:
            self.rounds[-1].pop()
            if self.learners_turn:
                return
