"""Who wins the primera?"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Self

from escoba.drawing.markup import Markup
from escoba.drills import praise
from escoba.drills.answer_forms import AnswerForm
from escoba.drills.questions import Highlight, Hint, among, for_each_side, highlighted
from escoba.drills.scoring import wrong_primeras
from escoba.drills.scoring.piles import FromPiles
from escoba.drills.scoring.wrong_primeras import WrongRule
from escoba.engine.cards import Card, Cards, cards
from escoba.engine.chance import Chance
from escoba.engine.rules import Rules
from escoba.engine.scoring import primera, primera_strength, primera_winner
from escoba.text import Message, msg
from escoba.text.score_stories import deciding_card, house_rules, primera_outcome, primera_story


class PrimeraWork(NamedTuple):
    """An answer with its working: the cards picked for each side, and the winner."""

    fours: tuple[Cards, ...]
    winner: int | None


Answer = int | None | PrimeraWork
_RIGHT_RULE = WrongRule()


class ComparePrimeras(AnswerForm):
    working = msg("Only the winner is marked.")

    def outcome(self, answer: Answer) -> int | None:
        return answer.winner if isinstance(answer, PrimeraWork) else answer


@dataclass(frozen=True)
class PrimeraQuestion(FromPiles[Answer]):
    """The answer is the winning side's index, or None.

    >>> PrimeraQuestion(["7o 7c 7e", "2o 2c 2e 2b"]).answer
    1
    """

    skill = "primera"
    form = ComparePrimeras()
    probes = tuple(wrong_primeras.WRONG_RULES)

    @classmethod
    def generate(cls, level: int, chance: Chance, rules: Rules, focus: str | None) -> Self:
        return cls(tuple(wrong_primeras.build(level, chance, rules, focus)), rules=rules)

    def prompt(self) -> Message:
        return msg("Who wins the primera?")

    def facts(self) -> Sequence[Message]:
        return house_rules(self.rules, "primera")

    @cached_property
    def answer(self) -> int | None:
        return primera_winner(self.piles, self.rules)

    def read(self, answer: Any) -> Answer:
        if not isinstance(answer, PrimeraWork | Mapping):
            return self.read_side(answer)
        work = answer._asdict() if isinstance(answer, PrimeraWork) else answer
        fours = work.get("fours")
        fours = fours if isinstance(fours, list | tuple) else ()
        for_each_side(fours, len(self.piles))
        picked = tuple(among(cards(f), pile) for f, pile in zip(fours, self.piles, strict=True))
        return PrimeraWork(picked, self.read_side(work.get("winner")))

    def describe(self, answer: Answer) -> Markup:
        return self.side_words(self.form.outcome(answer))

    def asks_for_cards(self) -> bool:
        return self.rules.primera != "sevens"

    def _mispicked(self, work: PrimeraWork, rule: WrongRule = _RIGHT_RULE) -> list[int]:
        """The sides for which this rule would pick other cards."""
        return [
            side
            for side, (four, pile) in enumerate(zip(work.fours, self.piles, strict=True))
            if self.asks_for_cards() and not rule.picks(four, pile, self.rules)
        ]

    def is_right(self, answer: Answer) -> bool:
        if isinstance(answer, PrimeraWork):
            return answer.winner == self.answer and not self._mispicked(answer)
        return answer == self.answer

    def wrong_rules(self) -> Mapping[str, Sequence[Answer]]:
        if self.rules.primera == "sevens":
            return {}
        rules = wrong_primeras.WRONG_RULES.items()
        return {name: [rule.winner(self.piles, self.rules)] for name, rule in rules}

    def diagnose(self, answer: Answer) -> str | None:
        if not isinstance(answer, PrimeraWork):
            return super().diagnose(answer)
        rules = wrong_primeras.WRONG_RULES
        return next(
            (
                name
                for name, winners in self.wrong_rules().items()
                if answer.winner in winners and not self._mispicked(answer, rules[name])
            ),
            None,
        )

    def _best(self) -> list[Card]:
        if self.rules.primera == "sevens":
            return [card for pile in self.piles for card in pile if card.rank == 7]
        return [card for pile in self.piles for card in primera(pile)]

    def worked(self, answer: Answer) -> Hint:
        told = self.piles, self.rules, self.names
        shown = self._best()
        if isinstance(answer, PrimeraWork) and self.rules.primera != "sevens":
            shown = [card for four in answer.fours for card in four]  # equal pictures are fine
        highlights = highlighted(shown, "good")
        if self.rules.primera == "ranked" and (decisive := deciding_card(self.piles)):
            highlights[decisive] = Highlight("hint")
        return Hint([*primera_story(*told), primera_outcome(*told)], highlights)

    def praises(self, answer: Answer) -> Sequence[Message]:
        return praise.TIE if self.answer is None else super().praises(answer)

    def fault(self, answer: Answer, mistake: str | None) -> Hint:
        if not isinstance(answer, PrimeraWork) or not (sides := self._mispicked(answer)):
            return super().fault(answer, mistake)
        said = []
        for side in sides:
            name = self.names[side]
            if not answer.fours[side]:
                said.append(msg("{side} has all four suits, and so has a primera.", side=name))
            elif not primera_strength(self.piles[side]):
                said.append(msg("{side} lacks a suit, so no four cards are a primera.", side=name))
            else:
                said.append(
                    msg("For {sides}, you did not pick the best card of each suit.", sides=name)
                )
        return Hint(said, {card: Highlight("bad") for side in sides for card in answer.fours[side]})

    def nudges(self) -> Sequence[Hint]:
        order = msg("Take one card from each suit. The order is 7, 6, ace, 5, 4, 3, 2, pictures.")
        best = Hint([msg("The cards that count are marked.")], highlighted(self._best(), "hint"))
        return [best] if self.rules.primera == "sevens" else [Hint([order]), best]
