"""The score of a match that is played with real cards."""

import json
from dataclasses import dataclass, field
from typing import Any

from escoba.drills.questions import as_data
from escoba.engine.cards import DECK, Card, Cards, cards
from escoba.engine.errors import IllegalError, UnreadableError
from escoba.engine.match import match_winner
from escoba.engine.positions.laying_out import holds_escobas
from escoba.engine.round import count_sides
from escoba.engine.rules import Rules
from escoba.engine.scoring import Tallies, score
from escoba.files.versions import DAMAGED, NewerError, check_version
from escoba.text import msg

FORMAT, VERSION = "escoba-scorer", 1


@dataclass
class RealRound:
    """The last side has whatever the others do not."""

    escobas: list[int]
    owners: dict[Card, int] = field(default_factory=dict)

    @property
    def piles(self) -> list[Cards]:
        last = len(self.escobas) - 1
        return [Cards(c for c in DECK if self.owners.get(c, last) == s) for s in range(last + 1)]

    def holds(self, side: int, escobas: int, rules: Rules) -> bool:
        return holds_escobas(self.piles[side], escobas, rules)

    def tally(self, rules: Rules) -> Tallies:
        return score(self.piles, self.escobas, rules)


class RealMatch:
    def __init__(self, sides: int, rules: Rules) -> None:
        self.sides, self.rules = count_sides(sides, False), rules
        self.rounds: list[RealRound] = []
        self.open = RealRound([0] * sides)  # being entered
        self.open.tally(rules)  # refuses what is no `Rules`

    @property
    def totals(self) -> list[list[int]]:
        return self.totals_under(self.rules)

    def totals_under(self, rules: Rules) -> list[list[int]]:
        return [[tally.total for tally in each.tally(rules)] for each in self.rounds]

    @property
    def scores(self) -> list[int]:
        return [sum(column) for column in zip([0] * self.sides, *self.totals, strict=True)]

    @property
    def is_over(self) -> bool:
        return match_winner(self.scores, self.rules) is not None

    def close_round(self) -> None:
        if self.is_over:
            raise IllegalError(msg("The match is over."))
        self.rounds.append(self.open)
        self.open = RealRound([0] * self.sides)

    def reopen_round(self) -> None:
        self.open = self.rounds.pop()

    def to_bytes(self) -> bytes:
        rounds = [
            {"piles": as_data(each.piles[:-1]), "escobas": each.escobas}
            for each in (*self.rounds, self.open)
        ]
        content = {"format": FORMAT, "version": VERSION, "rules": as_data(self.rules)}
        return (json.dumps(content | {"rounds": rounds}) + "\n").encode()

    @staticmethod
    def from_bytes(data: bytes) -> "RealMatch":
        try:
            content = json.loads(data)
            check_version(content["version"], VERSION)
            rounds = [*map(_round, content["rounds"])]
            match = RealMatch(len(rounds[-1].escobas), Rules(**content["rules"]))
            *match.rounds, match.open = rounds
            if any(len(each.tally(match.rules)) != match.sides for each in rounds):
                raise UnreadableError(DAMAGED)
        except NewerError:
            raise
        except (LookupError, RecursionError, TypeError, ValueError) as error:
            raise UnreadableError(DAMAGED) from error
        return match


def _round(data: Any) -> RealRound:
    owners = {card: side for side, pile in enumerate(data["piles"]) for card in cards(pile)}
    return RealRound([*map(int, data["escobas"])], owners)
