"""A match whose seats each hold a person or a bot. A learner who plays alone is player 0."""

from copy import copy
from dataclasses import dataclass

from escoba.bots import bot
from escoba.bots.entrants import Entrant, Player
from escoba.engine.capturing import Move
from escoba.engine.match import Match
from escoba.engine.round import View, count_sides
from escoba.engine.rules import STANDARD, Rules

LEARNER = 0
PERSON, OWN = "person", "own"
STAND_IN = "careful"  # the bot that plays for a person who is not there


@dataclass(frozen=True)
class Setup:
    seats: tuple[str, ...] = (PERSON, STAND_IN)  # by player: PERSON, or a bot's name
    teams: bool = False
    rules: Rules = STANDARD
    seed: int | None = None
    own: Player | None = None  # a learner's own bot, for the seats called OWN

    @staticmethod
    def against(
        opponent: Entrant,
        players: int = 2,
        teams: bool = False,
        rules: Rules = STANDARD,
        seed: int | None = None,
    ) -> "Setup":
        """The learner, and this bot in every other seat."""
        count_sides(players, teams)
        name, own = (
            (bot(opponent).name, None) if isinstance(opponent, str) else (OWN, Player(opponent, 0))
        )
        return Setup((PERSON, *[name] * (players - 1)), teams, rules, seed, own)

    @property
    def players(self) -> int:
        return len(self.seats)

    @property
    def people(self) -> list[int]:
        return [player for player, seat in enumerate(self.seats) if seat == PERSON]

    @property
    def is_shared(self) -> bool:
        return len(self.people) > 1

    @property
    def can_be_recorded(self) -> bool:
        """A record cannot hold a learner's own bot."""
        return OWN not in self.seats

    @property
    def opponent(self) -> str:
        return next((seat for seat in self.seats if seat != PERSON), STAND_IN)


class BotMatch:
    """Every position so far is kept, for undo and for the review."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.rounds = [[Match.start(setup.players, setup.teams, setup.rules, seed=setup.seed)]]

    def snapshot(self) -> "BotMatch":
        """A copy, which later moves in this one leave alone."""
        other = copy(self)
        other.rounds = [[*positions] for positions in self.rounds]
        return other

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
        match = self.match
        name = self.setup.seats[match.turn]
        if name == OWN and self.setup.own:
            return self.setup.own.move(match.round.view())
        return bot(STAND_IN if name == PERSON else name, match.seed).choose(match.round.view())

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
