"""Which cards are safe to lay?"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any, Self

from escoba.drawing.markup import Markup
from escoba.drills.answer_forms import PickCards
from escoba.drills.fifteen.fifteens import printed_total
from escoba.drills.fifteen.hand import FromHand
from escoba.drills.questions import TRIES, Highlight, Hint, Row, among, not_found
from escoba.engine.capturing import FIFTEEN, NOTHING, captures, sweepers
from escoba.engine.cards import DECK, Card, Cards, Suit, cards, total
from escoba.engine.chance import Chance
from escoba.engine.errors import IllegalError
from escoba.engine.positions.laying_out import position_with
from escoba.engine.round import View
from escoba.engine.rules import Rules
from escoba.text import Message, Sum, msg
from escoba.text.names import rank_name, ranks_name

# Level -> cards on the table, and cards already captured.
LEVELS = {1: (0, 0), 2: (0, 6), 3: (1, 0), 4: (1, 10), 5: (2, 16)}


@dataclass(frozen=True)
class SafeLayQuestion(FromHand[Cards]):
    """The answer is every card of the hand that can give away no escoba.

    >>> SafeLayQuestion(hand="2c 7o 4e", table="").answer
    cards('2c 4e')
    """

    skill = "safe_lay"
    form = PickCards()
    gone: Cards = NOTHING

    def __post_init__(self) -> None:
        super().__post_init__()
        self._tidy(gone=cards(self.gone))
        cards(self.hand + self.table + self.gone)
        if takes := self.all_captures():
            raise IllegalError(
                msg("The {card} captures, so it cannot be laid.", card=takes[0].card)
            )

    @classmethod
    def generate(cls, level: int, chance: Chance, rules: Rules, focus: str | None) -> Self:
        size, captured = LEVELS[level]
        for _ in TRIES:
            deck = chance.shuffled(DECK)
            hand, table, rest = Cards(deck[:3]), Cards(deck[3 : 3 + size]), deck[3 + size :]
            if total(table) > 12 or any(captures(card, table) for card in hand):
                continue
            # Most or all of the cards that would sweep one of ours are gone.
            threats = sweepers((*table, chance.choice(hand)), rest)[chance.below(3) == 0 :]
            gone = [*threats, *(card for card in rest if card not in threats)][:captured]
            made = cls(hand, table, Cards(sorted(gone)), rules=rules)
            if 0 < len(made.answer) < 3 or chance.random() < 0.2:
                return made
        raise not_found()

    def prompt(self) -> Message:
        return msg("You must lay a card. Choose every card that cannot give away an escoba.")

    def rows(self) -> Sequence[Row]:
        gone = [Row("gone", msg("Already captured"), self.gone)] if self.gone else []
        return [*gone, *super().rows()]

    def to_analyse(self) -> View | None:
        """The cards that are gone stand in no piles, so others are found to complete them."""
        return position_with(self.hand, self.table, self.gone, self.rules)

    def _unseen(self) -> list[Card]:
        seen = self.hand + self.table + self.gone
        return [card for card in DECK if card not in seen]

    def _safe(self, table: Cards, threats: Iterable[Card]) -> Cards:
        return Cards(c for c in sorted(self.hand) if not sweepers((*table, c), threats))

    @property
    def answer(self) -> Cards:
        return self._safe(self.table, self._unseen())

    def read(self, answer: Any) -> Cards:
        return among(cards(answer or ()), self.hand)

    def describe(self, answer: Cards) -> Markup:
        return msg("{cards}", cards=answer) if answer else msg("None is safe")

    def near_misses(self) -> Sequence[Cards]:
        return [Cards(some) for n in (1, 2, 0, 3) for some in combinations(sorted(self.hand), n)]

    def wrong_rules(self) -> Mapping[str, Sequence[Cards]]:
        ranks = {card.rank for card in self._unseen()}
        printed = (c for c in self.hand if FIFTEEN - printed_total((*self.table, c)) not in ranks)
        return {
            "ignored_seen": [self._safe(self.table, DECK)],
            "ignored_table": [self._safe(NOTHING, self._unseen())],
            "printed_number": [Cards(sorted(printed))],
        }

    def _reason(self, card: Card) -> Message:
        after = (*self.table, card)
        if not (brooms := sweepers(after, DECK)):
            return msg(
                "The {card} leaves {sum}, which no single card clears.", card=card, sum=Sum(after)
            )
        said = {"card": card, "sum": Sum(after), "rank": rank_name(brooms[0].rank)}
        unseen, ranks = sweepers(after, self._unseen()), ranks_name(brooms[0].rank)
        if not unseen:
            return msg(
                "The {card} leaves {sum}. "
                "Any {rank} would clear that, but you have seen all four {ranks}.",
                ranks=ranks,
                **said,
            )
        if len(unseen) == 1:
            return msg(
                "The {card} leaves {sum}. Any {rank} clears that, and the {last} is unseen.",
                last=unseen[0],
                **said,
            )
        if len(unseen) == len(Suit):
            return msg(
                "The {card} leaves {sum}. Any {rank} clears that, and all four {ranks} are unseen.",
                ranks=ranks,
                **said,
            )
        return msg(
            "The {card} leaves {sum}. Any {rank} clears that, and {n} {ranks} are unseen.",
            n=len(unseen),
            ranks=ranks,
            **said,
        )

    def worked(self, answer: Cards) -> Hint:
        highlights = {
            card: Highlight("good", msg("safe"))
            if card in answer
            else Highlight("bad", msg("risky"))
            for card in self.hand
        }
        so = msg("So you can safely lay {cards}.", cards=answer)
        if not answer:
            so = msg("So none is safe.")
        elif len(answer) == len(self.hand) > 1:
            so = msg("So all of them are safe.")
        return Hint([*map(self._reason, self.hand), so], highlights)

    def nudges(self) -> Sequence[Hint]:
        return (
            Hint([msg("One card can clear a table that totals 5 to 14.")]),
            Hint([msg("See which card would make 15, and whether all four of them are in sight.")]),
        )
