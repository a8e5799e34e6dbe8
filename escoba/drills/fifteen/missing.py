"""What is missing to make 15?"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, Self

from escoba.drawing.markup import Markup
from escoba.drawing.ten_and_five import FIVE, TEN, ten_and_five
from escoba.drills.answer_forms import WriteNumber
from escoba.drills.fifteen.fifteens import PASUR_SUM, adding_praises, printed_total
from escoba.drills.mistakes import Mistake
from escoba.drills.questions import TRIES, Hint, Number, Row, highlighted, not_found
from escoba.engine.capturing import FIFTEEN
from escoba.engine.cards import DECK, Cards, cards, total
from escoba.engine.chance import Chance
from escoba.engine.errors import IllegalError
from escoba.engine.rules import Rules
from escoba.text import Message, Sum, msg

# Level -> cards, and how often one of them is a picture.
LEVELS = {1: (1, 0.3), 2: (2, 0.0), 3: (2, 1.0), 4: (3, 0.4), 5: (4, 0.4)}
SLIPS = {
    "gave_the_sum": Mistake(
        msg("Giving the sum itself"),
        msg("That is what is there already. The question is how much more makes 15."),
        2,
    ),
    "stopped_at_ten": Mistake(
        msg("Stopping at ten"),
        msg("That only reaches 10. From there to 15 is another 5."),
        2,
    ),
    "one_too_many": Mistake(
        msg("Counting one too many"),
        msg("That is one too many. When you count up to 15, begin with the next number."),
        2,
    ),
    "one_too_few": Mistake(
        msg("Counting one too few"),
        msg("That is one too few. When you count up to 15, count the 15 as well."),
        2,
    ),
    "swapped_digits": Mistake(
        msg("Subtracting the wrong way round"),
        msg("It looks as if you took the 5 of 15 from the larger number. Count up to 15 instead."),
        2,
    ),
    "left_a_card_out": Mistake(
        msg("Leaving a card out of the sum"),
        msg("It looks as if you left a card out. Add them all up first."),
        2,
    ),
}


@dataclass(frozen=True)
class MissingQuestion(Number):
    """The answer is what the cards lack of 15.

    >>> MissingQuestion("4c 2o").check(4)
    Verdict(correct=False, mistake='stopped_at_ten')
    """

    skill = "missing"
    form = WriteNumber(msg("Still needed"))
    shared_prompt = msg("What is missing to make 15?")
    mistakes: ClassVar[Mapping[str, Mistake]] = SLIPS
    shown: Cards

    def __post_init__(self) -> None:
        self._tidy(shown=cards(self.shown))
        if not self.shown:
            raise IllegalError(msg("This question needs at least one card."))
        if self.answer < 1:
            raise IllegalError(
                msg("These cards make {n}. They must make less than 15.", n=total(self.shown))
            )

    @classmethod
    def generate(cls, level: int, chance: Chance, rules: Rules, focus: str | None) -> Self:
        size, pictures = LEVELS[level]
        pictured = chance.random() < pictures or (focus == "printed_number" and pictures > 0)
        for tries in TRIES:
            shown = Cards(chance.sample(DECK, size))
            if total(shown) < FIFTEEN and any(card.is_picture for card in shown) == pictured:
                made = cls(shown, rules=rules)
                if focus is None or tries > 200 or focus in made.traps():
                    return made
        raise not_found()

    def prompt(self) -> Message:
        return msg("What is missing to make 15?")

    def rows(self) -> Sequence[Row]:
        return [Row("table", msg("Table"), self.shown)]

    @property
    def answer(self) -> int:
        return FIFTEEN - total(self.shown)

    def wrong_rules(self) -> Mapping[str, Sequence[int]]:
        there, several = total(self.shown), len(self.shown) > 1
        gives = {
            "printed_number": [FIFTEEN - printed_total(self.shown)],
            "stopped_at_ten": [TEN - there],
            "gave_the_sum": [there],
            "one_too_many": [self.answer + 1],
            "one_too_few": [self.answer - 1],
            "sum_eleven": [PASUR_SUM - there],
            "left_a_card_out": sorted({self.answer + c.value for c in self.shown if several}),
            # 15 - 7 as 12: the ten stays, and the 5 is taken from the 7.
            "swapped_digits": [TEN + there - FIVE] if FIVE < there < TEN else [],
        }
        return {name: [n for n in answers if n > 0] for name, answers in gives.items()}

    def diagram(self, *, solved: bool = True) -> Markup:
        return ten_and_five(total(self.shown), solved=solved)

    def _worth(self) -> Message:
        if len(self.shown) == 1:
            return msg("The {card} is worth {n}.", card=self.shown[0], n=total(self.shown))
        return msg("The values make {sum}.", sum=Sum(self.shown))

    def worked(self, answer: int) -> Hint:
        there = total(self.shown)
        if there < TEN:
            how = msg(
                "It takes {n} to fill the ten, and then the whole five: {sum}.",
                n=TEN - there,
                sum=Sum([TEN - there, FIVE]),
            )
        elif there == TEN:
            how = msg("The ten is full, so only the five is missing.")
        else:
            how = msg("The ten is full, and the five still needs {n}.", n=answer)
        return Hint([self._worth(), how], highlighted(self.shown, None, values=True))

    def praises(self, answer: int) -> Sequence[Message]:
        return *super().praises(answer), *adding_praises(self.shown)

    def fault(self, answer: int, mistake: str | None) -> Hint:
        return Hint([msg("Your answer makes {sum}.", sum=Sum([total(self.shown), answer]))])

    def nudges(self) -> Sequence[Hint]:
        split = msg("Fifteen is a ten and a five. Fill the ten first, and then the five.")
        count = msg("Count the empty places in the picture.")
        return Hint([split]), Hint(
            [self._worth(), count], highlighted(self.shown, None, values=True)
        )
