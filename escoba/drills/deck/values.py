"""What are these cards worth?"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from escoba.drills import praise
from escoba.drills.answer_forms import WriteNumber
from escoba.drills.fifteen.fifteens import adding_praises, printed_total, reckoning, value_nudge
from escoba.drills.questions import TRIES, Hint, Number, Reckoning, Row, highlighted, not_found
from escoba.engine.cards import DECK, Cards, cards, total
from escoba.engine.chance import Chance
from escoba.engine.errors import IllegalError
from escoba.engine.rules import Rules
from escoba.text import Message, Sum, msg


@dataclass(frozen=True)
class ValueQuestion(Number):
    """The answer is the sum of the cards' values.

    >>> ValueQuestion("12o 3c").check(15)
    Verdict(correct=False, mistake='printed_number')
    """

    skill = "values"
    form = WriteNumber("=")
    shared_prompt = msg("What are the cards worth? Add them up if there are several.")
    shown: Cards

    def __post_init__(self) -> None:
        self._tidy(shown=cards(self.shown))
        if not self.shown:
            raise IllegalError(msg("This question needs at least one card."))

    @classmethod
    def generate(cls, level: int, chance: Chance, rules: Rules, focus: str | None) -> Self:
        needs_picture = focus is not None or chance.random() < 0.7
        for _ in TRIES:
            shown = chance.sample(DECK, level)
            if not needs_picture or any(card.is_picture for card in shown):
                return cls(Cards(shown), rules=rules)
        raise not_found()

    def prompt(self) -> Message:
        if len(self.shown) == 1:
            return msg("What is this card worth?")
        return msg("What are these cards worth together?")

    def rows(self) -> Sequence[Row]:
        return [Row("table", msg("Table"), self.shown)]

    @property
    def answer(self) -> int:
        return total(self.shown)

    def wrong_rules(self) -> Mapping[str, Sequence[int]]:
        return {"printed_number": [printed_total(self.shown)]}

    def worked(self, answer: int) -> Hint:
        if len(self.shown) == 1:
            why = msg("The {card} is worth {n}.", card=self.shown[0], n=answer)
        else:
            why = msg("The values make {sum}.", sum=Sum(self.shown))
        return Hint([why], highlighted(self.shown, None, values=True))

    def praises(self, answer: int) -> Sequence[Message]:
        usual = super().praises(answer) if len(self.shown) > 1 else praise.OWN_NUMBER
        return *usual, *adding_praises(self.shown)

    def reckoning(self, answer: int, mistake: str | None) -> Reckoning | None:
        return reckoning(self.shown, mistake) if mistake == "printed_number" else None

    def nudges(self) -> Sequence[Hint]:
        rule = msg(
            "Cards 1 to 7 are worth their number. A picture is worth 2 less than its number."
        )
        return [Hint([rule]), *([value_nudge(self.shown)] if len(self.shown) > 1 else [])]
