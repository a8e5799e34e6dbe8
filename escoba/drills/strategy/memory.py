"""Part of a round is played, and the piles are face down. What do you remember?"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from escoba.drawing.markup import Markup
from escoba.drills.questions import TRIES, Hint, Row, highlighted, not_found, one_of
from escoba.drills.scoring.piles import by_suit, careless_move
from escoba.drills.strategy.position import Position
from escoba.engine.cards import DECK, Card, Cards, Suit
from escoba.engine.chance import Chance
from escoba.engine.errors import IllegalError
from escoba.engine.round import Round, View
from escoba.engine.rules import Rules
from escoba.engine.scoring import count_coins
from escoba.text import Message, msg
from escoba.text.names import ranks_name
from escoba.text.score_stories import holdings

COUNTED = {"sevens": 7, "sixes": 6}
ASKS = (*COUNTED, "coins", "gone")
# By level: the moves that are played, and what may be asked.
LEVELS = (
    (4, ("sevens",)),
    (6, ("sevens", "coins")),
    (10, ("sevens", "sixes", "coins")),
    (14, ("sevens", "coins", "gone")),
    (20, ("sixes", "coins", "gone")),
)
LEADS = {"ours": msg("You lead"), "level": msg("It is level"), "theirs": msg("You are behind")}
EARLY_COUNTS = (1, 2, 3)
OPTIONS = 4  # of the values to choose from
RANKS = sorted({card.rank for card in DECK})


def _out(rank: int, seen: Collection[Card]) -> int:
    return sum(card.rank == rank and card not in seen for card in DECK)


def _seen(view: View) -> set[Card]:
    return set(DECK).difference(view.unseen)


def can_ask(view: View, ask: str) -> bool:
    """Whether the question has one answer here, and that needs the piles."""
    captured = [card for pile in view.piles for card in pile]
    if ask == "gone":
        out = [_out(rank, _seen(view)) for rank in RANKS]
        return 0 in out and sum(map(bool, out)) >= OPTIONS - 1
    if ask == "coins":
        return count_coins(captured) > 1
    return any(card.rank == COUNTED[ask] for card in captured)


@dataclass(frozen=True)
class MemoryQuestion(Position[int | str]):
    """`ask` is "sevens" or "sixes" (how many are out), "coins" (who leads) or "gone" (a rank).

    On paper and on a projector nothing moves, so the piles are face up, and it tests counting.

    >>> from escoba.drills import question
    >>> moves = question("memory", level=1, seed=1)
    >>> MemoryQuestion(moves.deck, moves.moves, ask="sevens").answer
    3
    """

    skill = "memory"
    ask: str = "sevens"

    def __post_init__(self) -> None:
        super().__post_init__()
        one_of(self.ask, ASKS)
        if self.position:
            raise IllegalError(msg("A question of memory needs the moves from the first deal on."))
        if self.ask == "gone" and not can_ask(self.view, self.ask):
            raise IllegalError(msg("Here the question about a value that is gone has no answer."))

    @classmethod
    def generate(cls, level: int, chance: Chance, rules: Rules, focus: str | None) -> Self:
        length, asks = LEVELS[level - 1]
        ask = chance.choice(asks)
        # Left to chance, early in a round three would be out most of the time.
        wanted = chance.choice(EARLY_COUNTS) if ask in COUNTED and level < 3 else None
        for _ in TRIES:
            game = Round.start(chance.shuffled(DECK), rules=rules)
            for _ in range(length):
                game = game.play(careless_move(chance, game.legal_moves()))
            view = game.view()
            if can_ask(view, ask) and (wanted is None or wanted == _out(COUNTED[ask], _seen(view))):
                return cls.of(view, ask=ask)
        raise not_found()

    def replay(self) -> Sequence[View]:
        return [game.view(self.view.seat) for game in self.rounds()]

    def prompt(self) -> Message:
        if self.ask == "coins":
            return msg("Who has captured more coins so far?")
        if self.ask == "gone":
            return msg("Which value can no longer come, because you have seen all four?")
        return msg(
            "How many {ranks} are still out: not captured, not on the table, not in your hand?",
            ranks=ranks_name(COUNTED[self.ask]),
        )

    def _piles(self, piles: Sequence[Cards]) -> tuple[Cards, list[Cards]]:
        """Ours, and the others."""
        others = [*piles]
        return others.pop(self.view.side(self.view.seat)), others

    def rows(self) -> Sequence[Row]:
        ours, others = self._piles(self.view.piles)
        labels = [msg("Your pile"), *[msg("Captured by others")] * len(others)]
        piles = zip(labels, [ours, *others], strict=True)
        return [
            *(Row("gone", label, by_suit(pile)) for label, pile in piles if pile),
            Row("table", msg("Table"), self.view.table),
            Row("hand", msg("Your hand"), self.view.hand),
        ]

    def options(self) -> Sequence[int | str]:
        if self.ask != "gone":
            return [*LEADS] if self.ask == "coins" else range(len(Suit) + 1)
        # The decoys are the values that are nearest to being gone.
        seen = _seen(self.view)
        ranks = sorted(RANKS, key=lambda rank: _out(rank, seen))
        return sorted([ranks[0], *[rank for rank in ranks if _out(rank, seen)][: OPTIONS - 1]])

    def fixed_options(self) -> Sequence[int | str]:
        return self.options()

    def read(self, answer: object) -> int | str:
        return one_of(answer, self.options())

    def describe(self, answer: int | str) -> Markup:
        if isinstance(answer, str):
            return LEADS[answer]
        return ranks_name(answer) if self.ask == "gone" else answer

    def _coins(self, piles: Sequence[Cards]) -> tuple[int, int]:
        ours, others = self._piles(piles)
        return count_coins(ours), max(map(count_coins, others))

    def _lead(self, piles: Sequence[Cards]) -> str:
        ours, theirs = self._coins(piles)
        return "level" if ours == theirs else "ours" if ours > theirs else "theirs"

    @property
    def answer(self) -> int | str:
        seen = _seen(self.view)
        if self.ask == "gone":
            return next(rank for rank in RANKS if not _out(rank, seen))
        return self._lead(self.view.piles) if self.ask == "coins" else _out(COUNTED[self.ask], seen)

    def wrong_rules(self) -> Mapping[str, Sequence[int | str]]:
        view = self.view
        capturing = {turn.move.card for turn in view.history if turn.move.taken}
        if self.ask == "gone":
            return {}
        if self.ask == "coins":
            piles = [Cards(card for card in pile if card not in capturing) for pile in view.piles]
            return {"forgot_capturing_card": [self._lead(piles)]}
        rank, seen = COUNTED[self.ask], _seen(view)
        return {
            "counted_piles_only": [_out(rank, seen.difference(view.hand, view.table))],
            "forgot_capturing_card": [_out(rank, seen - capturing)],
        }

    def worked(self, answer: int | str) -> Hint:
        if isinstance(answer, str):
            rival = msg("your opponent") if len(self.view.piles) == 2 else msg("your nearest rival")
            counts = holdings("coins", (msg("you"), rival), self._coins(self.view.piles))
            coins = [card for pile in self.view.piles for card in pile if card.suit is Suit.COINS]
            return Hint([counts], highlighted(coins, "good"))
        rank = answer if self.ask == "gone" else COUNTED[self.ask]
        seen = sorted(card for card in _seen(self.view) if card.rank == rank)
        said = msg("You have seen all four {ranks}.", ranks=ranks_name(rank))
        if not seen:
            said = msg("You have seen none of the four {ranks}.", ranks=ranks_name(rank))
        elif answer == 1 and len(seen) < len(Suit):
            said = msg("You have seen {cards}. Just one is left.", cards=seen)
        elif len(seen) < len(Suit):
            said = msg("You have seen {cards}. Of the four, that leaves {n}.", cards=seen, n=answer)
        return Hint([said], highlighted(seen, "good"))

    def nudges(self) -> Sequence[Hint]:
        if self.ask == "coins":
            how = msg(
                "Keep one number: add one for each coin you take, and take one off for theirs."
            )
        elif self.ask == "gone":
            how = msg(
                "Start from the cards in sight. Which of their values did you see most often?"
            )
        else:
            how = msg("Count down from four each time one appears, wherever it goes afterwards.")
        return [Hint([how])]
