"""Questions that open a lesson, before its rule is told. Each is asked once, so none is a skill."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from escoba.drawing.markup import Markup
from escoba.drills.answer_forms import PickCards
from escoba.drills.questions import Choice, Hint, Number, Question, Row, among, highlighted
from escoba.drills.scoring.piles import FromPiles
from escoba.engine.capturing import captures
from escoba.engine.cards import SEVEN_OF_COINS, Card, Cards, cards
from escoba.engine.scoring import leader, primera_points, score
from escoba.text import Message, msg
from escoba.text.names import in_sentence
from escoba.text.score_stories import by_side, made_by


@dataclass(frozen=True)
class _OneCard(Question[Cards]):
    form = PickCards(counted=True)
    shown: Cards

    def __post_init__(self) -> None:
        self._tidy(shown=cards(self.shown))

    def read(self, answer: Any) -> Cards:
        return among(cards(answer), self.shown)

    def describe(self, answer: Cards) -> Markup:
        return msg("{cards}", cards=answer)

    def nudges(self) -> Sequence[Hint]:
        return ()


@dataclass(frozen=True)
class WhichSeven(_OneCard):
    """A sota may take any one of the sevens shown, and the seven of coins is among them.

    >>> WhichSeven("7b 7o", sota="10c").answer
    cards('7o')
    """

    sota: Card

    def __post_init__(self) -> None:
        super().__post_init__()
        self._tidy(sota=Card.parse(str(self.sota)))

    def prompt(self) -> Message:
        return msg("Your sota can take one of these sevens. Which do you choose?")

    def rows(self) -> Sequence[Row]:
        own = Row("played", msg("Your card"), Cards([self.sota]))
        return own, Row("table", msg("Table"), self.shown)

    @property
    def answer(self) -> Cards:
        return Cards([SEVEN_OF_COINS])

    def fault(self, answer: Cards, mistake: str | None) -> Hint:
        said = msg(
            "You chose {cards}. That makes 15, but it leaves the best card to your opponent.",
            cards=answer,
        )
        return Hint([said])

    def worked(self, answer: Cards) -> Hint:
        why = msg("The seven of coins scores a point all by itself. No other card does.")
        return Hint([why], highlighted(answer, "good"))


class BestInPrimera(_OneCard):
    """The answer is the one of these cards that the primera ranks highest.

    >>> BestInPrimera("12c 1e 5b").answer
    cards('1e')
    """

    def prompt(self) -> Message:
        return msg("Which of these cards do you think is the best for the primera?")

    def rows(self) -> Sequence[Row]:
        return [Row("table", msg("Your pile"), self.shown)]

    @property
    def answer(self) -> Cards:
        return Cards([max(self.shown, key=primera_points)])

    def fault(self, answer: Cards, mistake: str | None) -> Hint:
        if any(card.is_picture for card in answer):
            said = msg(
                "You chose {cards}. Pictures have the highest values, but here they come last.",
                cards=answer,
            )
        else:
            said = msg(
                "You chose {cards}. That beats any picture, but one card beats it.", cards=answer
            )
        return Hint([said])

    def worked(self, answer: Cards) -> Hint:
        why = msg(
            "The primera has an order of its own, and {cards} is the best here.", cards=answer
        )
        return Hint([why], highlighted(answer, "good"))


@dataclass(frozen=True)
class RoundWinner(FromPiles[int | None], Choice[int | None]):
    """The answer is the side with the most points in the round, or None.

    >>> RoundWinner(["1c 2c 3c", "7o"], escobas=[0, 1]).answer
    1
    """

    escobas: Sequence[int]

    def prompt(self) -> Message:
        return msg("Who has won this round?")

    def facts(self) -> Sequence[Message]:
        return [msg("Escobas made: {counts}.", counts=made_by(self.names, self.escobas))]

    @cached_property
    def totals(self) -> list[int]:
        return [tally.total for tally in score(self.piles, self.escobas, self.rules)]

    @property
    def answer(self) -> int | None:
        return leader(self.totals)

    def describe(self, answer: int | None) -> Markup:
        return self.side_words(answer)

    def fault(self, answer: int | None, mistake: str | None) -> Hint:
        if answer is None or answer != leader([*map(len, self.piles)]):
            return super().fault(answer, mistake)
        said = msg(
            "You chose {side}, with the larger pile. But the most cards bring only one point.",
            side=in_sentence(self.names[answer]),
        )
        return Hint([said])

    def worked(self, answer: int | None) -> Hint:
        counts = by_side(self.names, self.totals)
        return Hint([msg("With everything counted, the points are {counts}.", counts=counts)])

    def nudges(self) -> Sequence[Hint]:
        return ()


@dataclass(frozen=True)
class HowManyCaptures(Number):
    """The answer is the number of sets that the card can take.

    >>> HowManyCaptures("4c", "1o 3e 4b 7c").answer
    2
    """

    played: Card
    table: Cards

    def __post_init__(self) -> None:
        played, *table = cards([self.played, *cards(self.table)])
        self._tidy(played=played, table=Cards(table))

    def prompt(self) -> Message:
        return msg("In how many different ways can the {card} capture here?", card=self.played)

    def rows(self) -> Sequence[Row]:
        own = Row("played", msg("Your card"), Cards([self.played]))
        return Row("pile", msg("Table"), self.table), own

    @cached_property
    def answer(self) -> int:
        return len(captures(self.played, self.table))

    def worked(self, answer: int) -> Hint:
        return Hint([msg("There are {n} ways.", n=answer)])

    def nudges(self) -> Sequence[Hint]:
        return ()
