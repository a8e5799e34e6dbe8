"""What does this card take, if anything?"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from escoba.drawing.markup import Markup
from escoba.drills import praise
from escoba.drills.answer_forms import TakeCards
from escoba.drills.fifteen import fifteens, table_building
from escoba.drills.questions import Highlight, Hint, Question, Reckoning, Row, among
from escoba.engine.capturing import FIFTEEN, NOTHING, Move, sets_totalling
from escoba.engine.cards import Card, Cards, cards
from escoba.engine.chance import Chance
from escoba.engine.rules import Rules
from escoba.text import Message, msg

# Level -> cards on the table, and cards in the shortest capture.
LEVELS = {1: (3, 1), 2: (4, 2), 3: (6, 2), 4: (7, 3), 5: (9, 4)}
NOTHING_SHARE = 0.22


@dataclass(frozen=True)
class CaptureQuestion(Question[Cards]):
    """The answer is the table cards taken, in any order, or `()` for nothing.

    >>> CaptureQuestion("4c", "11o 4e 7c").check("11o")
    Verdict(correct=False, mistake='printed_number')
    """

    skill = "captures"
    form = TakeCards()
    shared_prompt = msg("You play your card. What does it take, if anything?")
    probes = (*fifteens.TRAPS, "missed_capture")
    played: Card
    table: Cards

    def __post_init__(self) -> None:
        played, *table = cards([self.played, *cards(self.table)])
        self._tidy(played=played, table=Cards(table))

    @classmethod
    def generate(cls, level: int, chance: Chance, rules: Rules, focus: str | None) -> Self:
        size, shortest = LEVELS[level]
        nothing = chance.random() < NOTHING_SHARE and focus != "missed_capture"
        hand, table = table_building.build(chance, 1, size, None if nothing else shortest, focus)
        return cls(hand[0], table, rules=rules)

    def prompt(self) -> Message:
        return msg("You play the {card}. What does it take, if anything?", card=self.played)

    def rows(self) -> Sequence[Row]:
        return Row("table", msg("Table"), self.table), Row(
            "played", msg("Your card"), Cards([self.played])
        )

    @cached_property
    def answer(self) -> Cards:
        return min(self.right_answers(), key=len)

    def read(self, answer: Any) -> Cards:
        return among(cards(() if answer is None else answer), self.table)

    def describe(self, answer: Cards) -> Markup:
        return msg("{cards}", cards=answer) if answer else msg("nothing")

    def is_right(self, answer: Cards) -> bool:
        return answer in self.right_answers()

    def right_answers(self) -> Sequence[Cards]:
        return sets_totalling(FIFTEEN - self.played.value, self.table) or [NOTHING]

    def near_misses(self) -> Sequence[Cards]:
        return [move.taken for move in fifteens.near_fifteens([self.played], self.table)]

    def wrong_rules(self) -> Mapping[str, Sequence[Cards]]:
        return fifteens.wrong_captures(self.played, self.table) | {"missed_capture": [NOTHING]}

    def worked(self, answer: Cards) -> Hint:
        if not answer:
            stays = msg("It takes nothing, and stays on the table.")
            highlights = {self.played: Highlight(None, self.played.value)}
            return Hint([fifteens.no_fifteen(self.played), stays], highlights)
        works = fifteens.fifteen(Move(self.played, answer))
        if others := len(self.right_answers()) - 1:
            several = msg("{n} other sets work too.", n=others)
            more = msg("One other set works too.") if others == 1 else several
            return Hint([*works.sentences, more], works.highlights)
        return works

    def praises(self, answer: Cards) -> Sequence[Message]:
        if not answer:
            return praise.NO_CAPTURE
        return *super().praises(answer), *fifteens.capture_praises(Move(self.played, answer))

    def fault(self, answer: Cards, mistake: str | None) -> Hint:
        return fifteens.miscount(Move(self.played, answer)) if answer else Hint([])

    def reckoning(self, answer: Cards, mistake: str | None) -> Reckoning | None:
        return fifteens.reckoning((self.played, *answer), mistake) if answer else None

    def nudges(self) -> Sequence[Hint]:
        values = fifteens.value_nudge((self.played, *self.table))
        missing = FIFTEEN - self.played.value
        steps = [
            values,
            Hint([msg("Look for table cards that make {n}.", n=missing)], values.highlights),
        ]
        if len(self.answer) > 1:
            start = self.answer[-1]
            highlights = {**values.highlights, start: Highlight("hint", start.value)}
            steps.append(Hint([msg("Start with the {card}.", card=start)], highlights))
        return steps
