"""Who gets the point for cards, for coins, or for the seven of coins?"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from escoba.drawing.markup import Markup
from escoba.drills import praise
from escoba.drills.questions import TRIES, Hint, highlighted, not_found, one_of
from escoba.drills.scoring.piles import FromPiles, by_suit
from escoba.engine.cards import DECK, SEVEN_OF_COINS, Cards, Suit
from escoba.engine.chance import Chance
from escoba.engine.rules import Rules
from escoba.engine.scoring import leader, score
from escoba.text import Message, msg
from escoba.text.score_stories import line_story

# Level -> sides, and whether their piles are sorted by suit.
LEVELS = {1: (2, True), 2: (2, False), 3: (3, True), 4: (3, False), 5: (4, False)}
PROMPTS = {
    "cards": msg("Who gets the point for cards?"),
    "coins": msg("Who gets the point for coins?"),
    "seven_of_coins": msg("Who gets the point for the seven of coins?"),
}


@dataclass(frozen=True)
class PointQuestion(FromPiles[int | None]):
    """The answer is the index of the side that scores this `line`, or None.

    >>> PointQuestion(["1o 2o 3c", "7o 4e"], line="coins").answer
    0
    """

    skill = "points"
    line: str

    def __post_init__(self) -> None:
        super().__post_init__()
        self._tidy(line=one_of(self.line, PROMPTS))

    @classmethod
    def generate(cls, level: int, chance: Chance, rules: Rules, focus: str | None) -> Self:
        sides, arranged = LEVELS[level]
        tie = focus == "tie_scored" or (focus is None and chance.random() < 0.33)
        lines = ["coins", "coins", "cards", *([] if tie or focus else ["seven_of_coins"])]
        line = chance.choice(lines)
        for _ in TRIES:
            owners = [chance.below(sides) for _ in DECK]
            dealt = list(zip(chance.shuffled(DECK), owners, strict=True))
            piles = [Cards(card for card, owner in dealt if owner == s) for s in range(sides)]
            made = cls(tuple(map(by_suit, piles) if arranged else piles), line, rules=rules)
            if (made.answer is None) == tie:
                return made
        raise not_found()

    def prompt(self) -> Message:
        return PROMPTS[self.line]

    def _winner(self, line: str) -> int | None:
        tallies = score(self.piles, [0] * len(self.piles), self.rules)
        return leader([int(getattr(tally, line)) for tally in tallies])

    @cached_property
    def answer(self) -> int | None:
        return self._winner(self.line)

    def read(self, answer: Any) -> int | None:
        return self.read_side(answer)

    def describe(self, answer: int | None) -> Markup:
        return self.side_words(answer)

    def _counted(self) -> list[Cards]:
        wanted = {
            "cards": lambda card: True,
            "coins": lambda card: card.suit is Suit.COINS,
            "seven_of_coins": lambda card: card is SEVEN_OF_COINS,
        }[self.line]
        return [Cards(filter(wanted, pile)) for pile in self.piles]

    def wrong_rules(self) -> Mapping[str, Sequence[int | None]]:
        counts = [len(some) for some in self._counted()]
        tied = [side for side, count in enumerate(counts) if count == max(counts) > 0]
        other = {"cards": "coins", "coins": "cards"}.get(self.line)
        mixed = self._winner(other) if other else None
        return {"tie_scored": tied, "cards_for_coins": [] if mixed is None else [mixed]}

    def worked(self, answer: int | None) -> Hint:
        story = line_story(self.line, self.piles, [0] * len(self.piles), self.rules, self.names)
        counted = [card for some in self._counted() for card in some]
        return Hint(story, {} if self.line == "cards" else highlighted(counted, "good"))

    def praises(self, answer: int | None) -> Sequence[Message]:
        return praise.TIE if answer is None else super().praises(answer)

    def nudges(self) -> Sequence[Hint]:
        if self.line == "seven_of_coins":
            return [Hint([msg("Find the card: whoever has it scores.")])]
        return [Hint([msg("Count for each side. A tie for the lead scores for nobody.")])]
