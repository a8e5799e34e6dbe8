"""Which suit is this? A lesson asks this once, so it is no skill."""

from collections.abc import Sequence
from dataclasses import dataclass

from escoba.drawing.markup import Markup, el
from escoba.drawing.stills import art
from escoba.drills.questions import Choice, Hint, Row
from escoba.engine.cards import Card, Suit
from escoba.text import Message, msg, suit_name
from escoba.text.names import FRAMES


@dataclass(frozen=True)
class SuitQuestion(Choice[Suit]):
    """Only the top edge of the card shows. The answer is its suit.

    >>> SuitQuestion("3c").answer is Suit.CUPS
    True
    """

    card: Card

    def __post_init__(self) -> None:
        self._tidy(card=Card.parse(str(self.card)))

    def prompt(self) -> Message:
        return msg("You can see only the top edge of this card. What is its suit?")

    def rows(self) -> Sequence[Row]:
        return ()

    def scene(self) -> Markup:
        count = list(Suit).index(self.card.suit)
        breaks = msg("a frame with this many breaks: {n}", n=count)
        if not count:
            breaks = msg("a frame with no break")
        image = el("img", alt=breaks, width=240, style="max-width:none", src=art(self.card))
        return el("div", image, style="width:240px;height:30px;overflow:hidden;margin:12px auto")

    def options(self) -> Sequence[Suit]:
        return list(Suit)

    @property
    def answer(self) -> Suit:
        return self.card.suit

    def describe(self, answer: Suit) -> Markup:
        return suit_name(answer)

    def worked(self, answer: Suit) -> Hint:
        return Hint([FRAMES[answer]])

    def nudges(self) -> Sequence[Hint]:
        return [Hint([msg("Count the breaks in the line.")])]
