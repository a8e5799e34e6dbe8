"""What does the opponent hold in the last deal?"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any, Self

from escoba.drawing.markup import Markup
from escoba.drills.answer_forms import PickCards
from escoba.drills.fifteen.fifteens import printed_total, value_nudge
from escoba.drills.questions import (
    TRIES,
    Hint,
    Number,
    Question,
    Row,
    among,
    highlighted,
    not_found,
)
from escoba.drills.scoring.piles import by_suit, played_round
from escoba.engine.capturing import FIFTEEN
from escoba.engine.cards import DECK, Cards, cards, total
from escoba.engine.chance import Chance
from escoba.engine.errors import IllegalError
from escoba.engine.rules import Rules
from escoba.text import Message, Sum, msg, msgn


def _missing(in_sight: int) -> int:
    """Every capture removes 15 from the deck's 220."""
    return (total(DECK) - in_sight) % FIFTEEN


@dataclass(frozen=True)
class LastCardQuestion(Number):
    """The opponent has one card left. The answer is its value.

    >>> LastCardQuestion(hand="4c", table="7o 12e").answer
    4
    """

    skill = "last_card"
    hand: Cards
    table: Cards

    def __post_init__(self) -> None:
        self._tidy(hand=cards(self.hand), table=cards(self.table))
        cards(self.hand + self.table)
        if not any(c.value == self.answer and c not in self.hand + self.table for c in DECK):
            raise IllegalError(msg("No round can end with these cards."))

    @classmethod
    def generate(cls, level: int, chance: Chance, rules: Rules, focus: str | None) -> Self:
        for _ in TRIES:
            mine, hidden, *table = chance.sample(DECK, 2 + level)
            pictured = any(card.is_picture for card in (mine, *table))
            if _missing(total([mine, *table])) == hidden.value and (pictured or not focus):
                return cls(Cards([mine]), Cards(table), rules=rules)
        raise not_found()

    def prompt(self) -> Message:
        return msg("The round is ending. Your opponent has one card left. What is it worth?")

    def rows(self) -> Sequence[Row]:
        return Row("table", msg("Table"), self.table), Row("hand", msg("Your hand"), self.hand)

    @property
    def answer(self) -> int:
        return _missing(total(self.hand + self.table))

    def wrong_rules(self) -> Mapping[str, Sequence[int]]:
        return {
            "forgot_hand": [_missing(total(self.table))],
            "printed_number": [_missing(printed_total(self.hand + self.table))],
        }

    def worked(self, answer: int) -> Hint:
        shown = self.table + self.hand
        why = msg(
            "In sight: {sum}. All the cards in play must make {goal}, so the last is worth {n}.",
            sum=Sum(shown),
            goal=total(shown) + answer,
            n=answer,
        )
        return Hint([why], highlighted(shown, None, values=True))

    def nudges(self) -> Sequence[Hint]:
        rule = msg("The table and the hands together make 10, 25, 40, 55, and so on.")
        return Hint([rule]), value_nudge(self.table + self.hand)


@dataclass(frozen=True)
class LastDealQuestion(Question[Cards]):
    """All but the opponent's cards are in sight. The answer is those, out of the `suspects`.

    >>> in_sight = "4c 7o 2e 1b"
    >>> gone = [card for card in DECK if card not in cards(in_sight)]
    >>> LastDealQuestion("4c", "7o 2e", gone, suspects="1b 4c 3o").answer
    cards('1b')
    """

    skill = "last_deal"
    form = PickCards(counted=True)
    hand: Cards
    table: Cards
    gone: Cards
    suspects: Cards

    def __post_init__(self) -> None:
        self._tidy(**{n: cards(getattr(self, n)) for n in ("hand", "table", "gone", "suspects")})
        cards(self.hand + self.table + self.gone)
        if not 1 <= len(self.answer) <= 3:
            raise IllegalError(msg("A hand has 1 to 3 cards, not {n}.", n=len(self.answer)))
        among(self.answer, self.suspects)

    @classmethod
    def generate(cls, level: int, chance: Chance, rules: Rules, focus: str | None) -> Self:
        view = played_round(chance, 2, False, rules, (2, 4, 6, 4, 6)[level - 1]).view()
        gone = Cards(view.piles[0] + view.piles[1])
        decoys = [chance.choice(view.hand), *chance.sample(gone, 2 + level // 2)]
        suspects = by_suit(Cards([*view.unseen, *decoys]))
        return cls(
            view.hand, view.table, by_suit(gone) if level <= 3 else gone, suspects, rules=rules
        )

    def prompt(self) -> Message:
        return msgn(
            "It is the last deal, and your opponent holds one card. Which is it?",
            "It is the last deal, and your opponent holds {n} cards. Which are they?",
            n=len(self.answer),
        )

    def rows(self) -> Sequence[Row]:
        return (
            Row("gone", msg("Already captured"), self.gone),
            Row("shown", msg("Table"), self.table),
            Row("shown", msg("Your hand"), self.hand),
            Row("table", msg("Choose from these"), self.suspects),
        )

    @property
    def answer(self) -> Cards:
        return Cards(card for card in DECK if card not in self.hand + self.table + self.gone)

    def read(self, answer: Any) -> Cards:
        return among(cards(answer or ()), self.suspects)

    def describe(self, answer: Cards) -> Markup:
        return msg("{cards}", cards=answer) if answer else msg("nothing")

    def near_misses(self) -> Iterator[Cards]:
        right = self.answer
        for place, card in enumerate(c for c in self.suspects if c not in right):
            yield Cards(sorted([card, *(c for c in right if c is not right[place % len(right)])]))

    def wrong_rules(self) -> Mapping[str, Sequence[Cards]]:
        own = [card for card in self.suspects if card in self.hand]
        unaccounted = combinations([*own, *reversed(self.answer)], len(self.answer))
        return {"forgot_hand": [Cards(sorted(s)) for s in unaccounted if s[0] in own]}

    def fault(self, answer: Cards, mistake: str | None) -> Hint:
        seen = [card for card in answer if card not in self.answer]
        said = [msg("You can see {cards} above.", cards=seen)] if seen else []
        return Hint(said, highlighted(seen, "bad"))

    def worked(self, answer: Cards) -> Hint:
        why = msg("Every card is in sight except {cards}.", cards=answer)
        return Hint([why], highlighted(answer, "good"))

    def nudges(self) -> Sequence[Hint]:
        ruled_out = [card for card in self.suspects if card not in self.answer][:2]
        return (
            Hint([msg("Look for each card among the captured, on the table and in your hand.")]),
            Hint(
                [msg("You can see {cards} above.", cards=ruled_out)], highlighted(ruled_out, "dim")
            ),
        )
