"""What do the first four table cards give the dealer?"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

from escoba.drawing.markup import Markup
from escoba.drills.fifteen.fifteens import printed_total, reckoning, value_nudge
from escoba.drills.fifteen.table_building import cards_totalling
from escoba.drills.questions import TRIES, Choice, Hint, Reckoning, Row, highlighted, not_found
from escoba.engine.capturing import FIFTEEN
from escoba.engine.cards import DECK, Cards, cards, total
from escoba.engine.chance import Chance
from escoba.engine.errors import IllegalError
from escoba.engine.round import OPENING_SIZE, opening_escobas
from escoba.engine.rules import Rules
from escoba.text import Message, Sum, msg
from escoba.text.score_stories import house_rules

_WORDS = (msg("No escoba"), msg("One escoba"), msg("Two escobas"))


@dataclass(frozen=True)
class OpeningQuestion(Choice[int]):
    """The answer is the dealer's escobas: 0, 1 or 2.

    >>> OpeningQuestion("12o 12c 5e 5b").answer
    2
    """

    skill = "opening"
    table: Cards

    def __post_init__(self) -> None:
        self._tidy(table=cards(self.table))
        if len(self.table) != OPENING_SIZE:
            raise IllegalError(msg("An opening table has 4 cards, not {n}.", n=len(self.table)))

    @classmethod
    def generate(cls, level: int, chance: Chance, rules: Rules, focus: str | None) -> Self:
        """Higher levels have more pictures, and miss 15 and 30 by less."""
        wanted = 2 if focus in ("thirty_as_one", "split_thirty") else chance.below(3)
        for tries in TRIES:
            miss = chance.choice([-1, 1]) * chance.choice(
                [[6, 7], [4, 5], [3], [1, 2], [2]][level - 1]
            )
            goal = FIFTEEN * wanted or FIFTEEN * chance.between(1, 2) + miss
            table = cards_totalling(goal, OPENING_SIZE, chance.shuffled(DECK), chance) or []
            pictures = sum(card.is_picture for card in table)
            fits = pictures == min((level + 1) // 2 if goal > 22 else level // 3, 3)
            if table and (fits or tries > 30):
                made = cls(Cards(chance.shuffled(table)), rules=rules)
                if made.answer == wanted or (made.answer == 0 and chance.random() < 0.1):
                    return made
        raise not_found()

    def prompt(self) -> Message:
        return msg("These are the first four table cards. What does the dealer score?")

    def rows(self) -> Sequence[Row]:
        return [Row("table", msg("Table"), self.table)]

    def facts(self) -> Sequence[Message]:
        return house_rules(self.rules, "opening_pairs")

    def options(self) -> Sequence[int]:
        return range(3)

    @property
    def answer(self) -> int:
        return opening_escobas(self.table, self.rules)

    def describe(self, answer: int) -> Markup:
        return _WORDS[answer]

    def wrong_rules(self) -> Mapping[str, Sequence[int]]:
        other = replace(self.rules, opening_pairs=not self.rules.opening_pairs)
        return {
            "printed_number": [{15: 1, 30: 2}.get(printed_total(self.table), 0)],
            "thirty_as_one": [min(self.answer, 1)],
            "split_thirty": [opening_escobas(self.table, other)],
        }

    def worked(self, answer: int) -> Hint:
        if answer == 1:
            then = msg("The dealer takes all four, and scores one escoba.")
        elif answer:
            then = msg("The dealer takes all four, and scores two escobas.")
        elif total(self.table) == 2 * FIFTEEN:
            then = msg("They do not split into two fifteens, so by the house rule they stay.")
        else:
            then = msg("That is neither 15 nor 30, so the cards stay.")
        added = msg("The values make {sum}.", sum=Sum(self.table))
        return Hint([added, then], highlighted(self.table, None, values=True))

    def reckoning(self, answer: int, mistake: str | None) -> Reckoning | None:
        return reckoning(self.table, mistake) if mistake == "printed_number" else None

    def nudges(self) -> Sequence[Hint]:
        return Hint([msg("Add up all four, and look for 15 or 30.")]), value_nudge(self.table)
