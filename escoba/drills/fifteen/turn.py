"""Is this move allowed?"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from escoba.drawing.markup import Markup
from escoba.drills.fifteen import fifteens
from escoba.drills.fifteen.hand import FromHand
from escoba.drills.questions import TRIES, Choice, Highlight, Hint, not_found
from escoba.engine.capturing import Move, moves
from escoba.engine.cards import DECK, Cards
from escoba.engine.chance import Chance
from escoba.engine.rules import Rules
from escoba.text import Message, msg

_WORDS = {
    "allowed": msg("Yes"),
    "must_capture": msg("No: it skips a forced capture"),
    "not_fifteen": msg("No: it does not make 15"),
}


@dataclass(frozen=True)
class TurnQuestion(Choice[str], FromHand[str]):
    """The answer is "allowed", "must_capture" or "not_fifteen".

    >>> TurnQuestion(hand="4c", table="4b 7c", move="4c").answer
    'must_capture'
    """

    skill = "turn"
    move: Move

    def __post_init__(self) -> None:
        FromHand.__post_init__(self)
        self._tidy(move=self.read_move(self.move))

    @classmethod
    def generate(cls, level: int, chance: Chance, rules: Rules, focus: str | None) -> Self:
        # Half of the lays are allowed, and half of the captures, so the wording tells nothing.
        kinds = ["forced_card", "skipped_capture", "capture", "trap"]
        kind = focus if focus in kinds else "trap" if focus else chance.choice(kinds)
        for _ in TRIES:
            dealt = chance.sample(DECK, 4 + level)
            hand, table = Cards(dealt[:3]), Cards(dealt[3:])
            legal = moves(hand, table)
            takes = [move for move in legal if move.taken]
            if kind == "trap":
                traps = fifteens.wrong_moves(hand, table)
                options = traps.get(focus or "", [m for found in traps.values() for m in found])
            elif kind == "forced_card":
                options = [move for move in legal if not move.taken and takes]
            else:
                options = takes if kind == "capture" else [Move(move.card) for move in takes]
            if options:
                return cls(hand, table, chance.choice(options), rules=rules)
        raise not_found()

    def prompt(self) -> Message:
        card, taken = self.move.card, self.move.taken
        if taken:
            return msg(
                "You want to take {taken} with the {card}. Is that allowed?", card=card, taken=taken
            )
        return msg("You want to lay the {card}. Is that allowed?", card=card)

    def options(self) -> Sequence[str]:
        return list(_WORDS)

    @cached_property
    def answer(self) -> str:
        if self.move in moves(self.hand, self.table):
            return "allowed"
        return "not_fifteen" if self.move.taken else "must_capture"

    def describe(self, answer: str) -> Markup:
        return _WORDS[answer]

    def wrong_rules(self) -> Mapping[str, Sequence[str]]:
        if not self.move.taken:
            forced = ["must_capture"] if self.all_captures() else []
            return {"skipped_capture": ["allowed"], "forced_card": forced}
        traps = fifteens.wrong_moves(self.hand, self.table)
        return {name: ["allowed"] for name, found in traps.items() if self.move in found}

    def worked(self, answer: str) -> Hint:
        card = self.move.card
        if answer == "not_fifteen":
            return fifteens.miscount(self.move, chosen=False)
        if self.move.taken:
            return fifteens.fifteen(self.move)
        if answer == "allowed":
            return Hint(
                [fifteens.no_fifteen(card), msg("So you may lay it.")], {card: Highlight("good")}
            )
        return fifteens.must_capture(card, self.table)

    def nudges(self) -> Sequence[Hint]:
        only = msg("Only the card that you play matters, not the others in your hand.")
        return Hint([only]), fifteens.value_nudge(self.hand + self.table)
