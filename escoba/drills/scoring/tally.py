"""Score a finished round, and say whether the match is over."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import astuple, dataclass, field, replace
from functools import cached_property
from itertools import combinations
from typing import Any, NamedTuple, Self

from escoba.drawing.markup import Markup
from escoba.drawing.stills import LINES
from escoba.drills.answer_forms import AnswerForm, Asked
from escoba.drills.questions import Hint, Verdict, for_each_side, highlighted, wrong
from escoba.drills.scoring.piles import FromPiles, by_suit, played_round
from escoba.drills.scoring.primera import PrimeraQuestion
from escoba.engine.cards import SEVEN_OF_COINS, Suit
from escoba.engine.chance import Chance
from escoba.engine.errors import UnreadableError
from escoba.engine.match import match_winner
from escoba.engine.rules import Rules
from escoba.engine.scoring import count_coins, leader, primera, primera_strength, score
from escoba.engine.typed import whole_number
from escoba.text import Message, Sum, msg
from escoba.text.score_stories import (
    by_side,
    deciding_place,
    house_rules,
    line_story,
    made_by,
    match_story,
)

Points = tuple[int, ...]  # by side


class TallySheet(NamedTuple):
    """An answer with its working: the five lines, and the match's winner if one is asked for."""

    lines: tuple[Points, ...]
    winner: int | None = None


Answer = Points | TallySheet
_PRIMERA, _ESCOBAS = 3, 4  # their places among the lines


def _totals(lines: Iterable[Points]) -> Points:
    return tuple(map(sum, zip(*lines, strict=True)))


HOW_TO_FILL = msg("Mark cards as you count, and click the sheet to score.")


class FillTally(AnswerForm):
    working = msg("Only the totals are marked.")

    def blanks(self, question: Asked) -> list[tuple[Markup, int]]:
        return [(row.label, n) for row, n in zip(question.rows(), question.answer, strict=True)]

    def outcome(self, answer: Answer) -> Points:
        return _totals(answer.lines) if isinstance(answer, TallySheet) else answer


@dataclass(frozen=True)
class TallyQuestion(FromPiles[Answer]):
    """The answer is each side's total. `before` is the match score before this round.

    >>> TallyQuestion(["7o 1c 2e 3b", "4o"], escobas=[1, 0]).check([4, 0]).correct
    True
    """

    skill = "tally"
    form = FillTally()
    probes = ("tie_scored", "forgot_escobas")
    escobas: Points
    before: Points | None = field(default=None, kw_only=True)
    teams: bool = field(default=False, kw_only=True)

    def __post_init__(self) -> None:
        super().__post_init__()
        self._tidy(escobas=self._points(self.escobas))
        if self.before is not None:
            self._tidy(before=self._points(self.before))

    @classmethod
    def generate(cls, level: int, chance: Chance, rules: Rules, focus: str | None) -> Self:
        players, teams = {4: (4, True), 5: (3, False)}.get(level, (2, False))
        trap = focus or chance.choice(["tie_scored", "tie_scored", "forgot_escobas"])
        candidates = []
        for _ in range(4):
            game = played_round(chance, players, teams, rules)
            piles = tuple(map(by_suit, game.piles)) if level <= 2 else game.piles
            made = cls(piles, game.escobas, teams=teams, rules=rules)
            fits = ((deciding_place(piles) or 0) <= 1) == (level == 1)
            candidates.append((2 * (trap in made.traps()) + fits, made))
            if candidates[-1][0] >= (3 if len(candidates) < 2 else 2):
                break
        made = max(candidates, key=lambda candidate: candidate[0])[1]
        # Near the target, and now and then level at it.
        after = [rules.target + chance.between(-4, 1) for _ in made.piles]
        if chance.random() < 0.15:
            after[0] = after[1] = max(*after, rules.target)
        before = [a - won for a, won in zip(after, made.answer, strict=True)]
        made._tidy(before=tuple(min(max(b, 0), rules.target - 1) for b in before))
        return made

    def prompt(self) -> Message:
        return msg("The round is over. How many points does each side score?")

    def facts(self) -> Sequence[Message]:
        made = msg("Escobas made: {counts}.", counts=made_by(self.names, self.escobas))
        teams = [msg("Each side is a team of two, with one pile.")] if self.teams else []
        return [*teams, made, *house_rules(self.rules)]

    @cached_property
    def lines(self) -> tuple[Points, ...]:
        return tuple(zip(*map(astuple, score(self.piles, self.escobas, self.rules)), strict=True))

    @property
    def answer(self) -> Points:
        return _totals(self.lines)

    @property
    def after(self) -> Points | None:
        return self.before and _totals([self.before, self.answer])

    @property
    def sheet(self) -> TallySheet:
        return TallySheet(self.lines, match_winner(self.after, self.rules) if self.after else None)

    def _points(self, given: Any) -> Points:
        listed = isinstance(given, Iterable) and not isinstance(given, str | Mapping)
        points = tuple(map(whole_number, given)) if listed else ()
        for_each_side(points, len(self.piles))
        return points

    def read(self, answer: Any) -> Answer:
        if not isinstance(answer, TallySheet | Mapping):
            return self._points(answer)
        sheet = answer._asdict() if isinstance(answer, TallySheet) else answer
        lines = sheet.get("lines")
        if not isinstance(lines, list | tuple) or len(lines) != len(LINES):
            raise UnreadableError(msg("A tally has five lines."))
        return TallySheet(tuple(map(self._points, lines)), self.read_side(sheet.get("winner")))

    def describe(self, answer: Answer) -> Markup:
        return msg("{cards}", cards=by_side(self.names, self.form.outcome(answer)))

    def is_right(self, answer: Answer) -> bool:
        return answer == (self.sheet if isinstance(answer, TallySheet) else self.answer)

    def fixed_options(self) -> Sequence[int | None]:
        return ()  # `options` are the winners of the match

    def near_misses(self) -> Iterator[Points]:
        for giver, taker in combinations(range(len(self.piles)), 2):
            for lost, won in ((1, 1), (-1, -1), (1, 0), (0, 1), (-1, 0)):
                moved = list(self.answer)
                moved[giver] -= lost
                moved[taker] += won
                if min(moved) >= 0:
                    yield tuple(moved)

    def choices(self) -> list[Answer]:
        """One error, another, and both, so that the right totals do not lie amid the others."""
        chance, right = self.own_chance(), self.answer
        near = chance.shuffled([*self.near_misses()])
        first = self.form.outcome(
            chance.choice([few[0] for few in self.mistaken_answers()] or near)
        )
        for second in near:
            both = tuple(a + b - c for a, b, c in zip(first, second, right, strict=True))
            if min(both) >= 0 and len({right, first, second, both}) == 4:
                return [right, first, second, both]
        return super().choices()

    def for_quiz(self) -> Self:
        return replace(self, before=None)

    def _tied_lines(self) -> dict[int, Points]:
        """The lines that are tied, as they would be if a tie scored."""
        amounts: dict[int, list[Any]] = {
            0: [len(pile) for pile in self.piles],
            1: [count_coins(pile) for pile in self.piles],
            _PRIMERA: [primera_strength(pile, self.rules) for pile in self.piles],
        }
        return {
            line: tuple(int(amount == max(each)) for amount in each)
            for line, each in amounts.items()
            if leader(each) is None and max(each)
        }

    def wrong_rules(self) -> Mapping[str, Sequence[Answer]]:
        tied = list(self._tied_lines().values())
        some_ties = [_totals([self.answer, *these]) for these in (tied, *([one] for one in tied))]
        return {"tie_scored": some_ties, "forgot_escobas": [_totals(self.lines[:-1])]}

    def diagnose(self, answer: Answer) -> str | None:
        if not isinstance(answer, TallySheet):
            return super().diagnose(answer)
        pairs = enumerate(zip(answer.lines, self.lines, strict=True))
        off = {line: mine for line, (mine, true) in pairs if mine != true}
        # A wrong rule spoils its own lines and no other.
        if off and off.items() <= self._tied_lines().items():
            return "tie_scored"
        if list(off) == [_ESCOBAS] and not any(off[_ESCOBAS]):
            return "forgot_escobas"
        if list(off) == [_PRIMERA] and sum(map(bool, off[_PRIMERA])) <= 1:
            return (
                PrimeraQuestion(self.piles, rules=self.rules).check(leader(off[_PRIMERA])).mistake
            )
        if not off and self.after and answer.winner is not None:
            tied = self.after[answer.winner] == max(self.after) >= self.rules.target
            return "level_finish" if tied else None
        return None

    def story(self, line: str) -> list[Message]:
        return line_story(line, self.piles, self.escobas, self.rules, self.names)

    def check(self, answer: Any) -> Verdict:
        """A sheet shows its right lines itself, so only its wrong ones are explained."""
        given = self.read(answer)
        if not isinstance(given, TallySheet) or self.is_right(given):
            return super().check(given)
        pairs = zip(LINES, given.lines, self.lines, strict=True)
        missed = [s for line, mine, true in pairs if mine != true for s in self.story(line)]
        closing = self.worked(given)
        return wrong(
            Hint([]), self.diagnose(given), Hint([*missed, *closing.sentences], closing.highlights)
        )

    def worked(self, answer: Answer) -> Hint:
        totals = msg("The round: {counts}.", counts=by_side(self.names, self.answer))
        highlights = highlighted([SEVEN_OF_COINS], "good")
        lines = [] if isinstance(answer, TallySheet) else [s for n in LINES for s in self.story(n)]
        if not (self.before and self.after):
            return Hint([*lines, totals], highlights)
        sums = [Sum(pair) for pair in zip(self.before, self.answer, strict=True)]
        match = msg("The match: {counts}.", counts=by_side(self.names, sums))
        return Hint(
            [totals, match, match_story(self.after, self.rules, self.names), *lines], highlights
        )

    def nudges(self) -> Sequence[Hint]:
        shown = [card for pile in self.piles for card in pile]
        coins = highlighted((card for card in shown if card.suit is Suit.COINS), "hint")
        best = highlighted((card for pile in self.piles for card in primera(pile)), "hint")
        return (
            Hint(self.story("cards")[:1]),
            Hint([msg("The coins are marked. Look for the seven among them.")], coins),
            Hint([msg("Now the best card of each suit is marked.")], best),
        )
