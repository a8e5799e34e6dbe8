"""What is said in Spanish at a real table, as lesson 14 gives it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from escoba.drawing.markup import Markup
from escoba.drills.questions import WRONG_OPTIONS, Choice, Hint, Row, one_of
from escoba.engine.chance import Chance
from escoba.engine.rules import Rules
from escoba.text import Message, msg

WORDS = {
    "barajar": msg("to shuffle"),
    "cortar": msg("to cut"),
    "repartir": msg("to deal"),
    "mazo": msg("the stock"),
    "mesa": msg("the table"),
    "oros": msg("the coins"),
    "la setenta": msg("the primera"),
}
DURING_PLAY = {
    "¿Quién reparte?": msg("Who deals?"),
    "Corta, por favor.": msg("Cut, please."),
    "Te toca.": msg("It is your turn."),
    "No tengo nada.": msg("I have nothing to capture with."),
    "¡Últimas!": msg("These are the last cards!"),
    "Vamos a contar.": msg("Let us count the points."),
    "Más despacio, por favor.": msg("More slowly, please."),
}
BEFORE_THE_DEAL = {
    "¿A cuántos puntos jugamos?": msg("What score do we play to?"),
    "¿Contamos la setenta o los sietes?": msg("Do we count the primera, or the sevens?"),
    "¿Hay puntos extra?": msg("Are there bonuses?"),
    "¿Y si la mesa suma treinta?": msg("What if the table makes 30?"),
    "¿Y si alguien no ve un quince?": msg("What if someone misses a 15?"),
}
MEANINGS = WORDS | DURING_PLAY | BEFORE_THE_DEAL
# What a level asks about, and whether the learner must find the Spanish.
_LEVELS = (
    (WORDS, False),
    (DURING_PLAY, False),
    (BEFORE_THE_DEAL, False),
    (DURING_PLAY, True),
    (BEFORE_THE_DEAL, True),
)


@dataclass(frozen=True)
class TableTalkQuestion(Choice[int]):
    """The answer is the place of what is `said` among the `offered`, which are all in Spanish.

    >>> TableTalkQuestion("Te toca.", ["¡Últimas!", "Te toca."]).answer
    1
    """

    skill = "table_talk"
    said: str
    offered: Sequence[str]
    speaking: bool = False  # the meaning is given, and the Spanish is chosen

    def __post_init__(self) -> None:
        self._tidy(offered=tuple(one_of(each, MEANINGS) for each in self.offered))
        self._tidy(said=one_of(self.said, self.offered))

    @classmethod
    def generate(cls, level: int, chance: Chance, rules: Rules, focus: str | None) -> Self:
        phrases, speaking = _LEVELS[level - 1]
        offered = chance.sample(phrases, WRONG_OPTIONS + 1)
        return cls(chance.choice(offered), offered, speaking, rules=rules)

    def prompt(self) -> Message:
        if self.speaking:
            return msg("How do you say “{meaning}” in Spanish?", meaning=MEANINGS[self.said])
        return msg("You hear “{spanish}”. What does it mean?", spanish=self.said)

    def rows(self) -> Sequence[Row]:
        return ()

    def options(self) -> Sequence[int]:
        return range(len(self.offered))

    @property
    def answer(self) -> int:
        return self.offered.index(self.said)

    def describe(self, answer: int) -> Markup:
        spanish = self.offered[answer]
        return msg("{name}", name=spanish) if self.speaking else MEANINGS[spanish]

    def _means(self, answer: int) -> Message:
        spanish = self.offered[answer]
        return msg("“{spanish}” means “{meaning}”", spanish=spanish, meaning=MEANINGS[spanish])

    def fault(self, answer: int, mistake: str | None) -> Hint:
        if self.speaking:
            return Hint([self._means(answer)])
        said = msg("For what you chose, they would say “{spanish}”", spanish=self.offered[answer])
        return Hint([said])

    def worked(self, answer: int) -> Hint:
        return Hint([self._means(answer)])

    def nudges(self) -> Sequence[Hint]:
        other = next(place for place in self.options() if place != self.answer)
        return [Hint([msg("You can rule one out:"), self._means(other)])]
