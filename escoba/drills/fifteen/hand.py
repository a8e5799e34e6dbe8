"""Captures from a whole hand: find one, find the escoba, or find them all."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self, TypeVar

from escoba.drawing.markup import Markup
from escoba.drills import praise
from escoba.drills.answer_forms import FindCapture, ListCaptures
from escoba.drills.fifteen import fifteens, table_building
from escoba.drills.fifteen.capture import NOTHING_SHARE
from escoba.drills.questions import (
    TRIES,
    Highlight,
    Hint,
    Question,
    Reckoning,
    Row,
    highlighted,
    not_found,
)
from escoba.engine.capturing import FIFTEEN, Move, is_escoba, moves, sweepers
from escoba.engine.cards import DECK, Cards, cards, total
from escoba.engine.chance import Chance
from escoba.engine.errors import IllegalError, UnreadableError
from escoba.engine.round import HAND_SIZE
from escoba.engine.rules import Rules
from escoba.text import Message, Sum, msg, msgn

A = TypeVar("A")


@dataclass(frozen=True)
class FromHand(Question[A]):
    """A question about a hand and a table."""

    hand: Cards
    table: Cards

    def __post_init__(self) -> None:
        self._tidy(hand=cards(self.hand), table=cards(self.table))
        cards(self.hand + self.table)
        if not 1 <= len(self.hand) <= HAND_SIZE:
            raise IllegalError(msg("A hand has 1 to 3 cards, not {n}.", n=len(self.hand)))

    def rows(self) -> Sequence[Row]:
        return Row("table", msg("Table"), self.table), Row("hand", msg("Your hand"), self.hand)

    @cached_property
    def _moves(self) -> list[Move]:
        return moves(self.hand, self.table)

    def all_captures(self) -> list[Move]:
        return [move for move in self._moves if move.taken]

    def read_move(self, given: object) -> Move:
        return fifteens.read_move(given, self.hand, self.table)

    def nudges(self) -> Sequence[Hint]:
        values = fifteens.value_nudge(self.hand + self.table)
        needs = [
            msg("The {card} needs {n}.", card=card, n=FIFTEEN - card.value) for card in self.hand
        ]
        return values, Hint(needs, values.highlights)


@dataclass(frozen=True)
class HandQuestion(FromHand[Move | None]):
    """The answer is any capture, as a `Move`, or None when the hand has none.

    >>> HandQuestion("4c 1o", "4b 7c 2e").check(None)
    Verdict(correct=False, mistake='missed_capture')
    """

    skill = "hand"
    form = FindCapture()
    shared_prompt = msg("Find a capture.")

    @classmethod
    def generate(cls, level: int, chance: Chance, rules: Rules, focus: str | None) -> Self:
        held, size, shortest = ((2, 3, 1), (3, 4, 1), (3, 4, 2), (3, 6, 2), (3, 7, 3))[level - 1]
        nothing = chance.random() < NOTHING_SHARE and focus != "missed_capture"
        hand, table = table_building.build(chance, held, size, None if nothing else shortest, focus)
        return cls(hand, table, rules=rules)

    def prompt(self) -> Message:
        return msg("Choose a card from your hand, and the table cards that make 15 with it.")

    def wanted(self) -> list[Move]:
        return self.all_captures()

    @cached_property
    def answer(self) -> Move | None:
        return min(self.wanted(), key=lambda move: len(move.taken), default=None)

    def read(self, answer: Any) -> Move | None:
        move = self.read_move(answer) if answer else None
        return move if move and move.taken else None

    def describe(self, answer: Move | None) -> Markup:
        return fifteens.move_words(answer) if answer else msg("No capture")

    def is_right(self, answer: Move | None) -> bool:
        return answer in self.right_answers()

    def right_answers(self) -> Sequence[Move | None]:
        return self.wanted() or [None]

    def near_misses(self) -> Sequence[Move]:
        return fifteens.near_fifteens(self.hand, self.table)

    def wrong_rules(self) -> Mapping[str, Sequence[Move | None]]:
        return {**fifteens.wrong_moves(self.hand, self.table), "missed_capture": [None]}

    def worked(self, answer: Move | None) -> Hint:
        if answer:
            return fifteens.fifteen(answer)
        return Hint([fifteens.no_fifteen(card) for card in self.hand])

    def praises(self, answer: Move | None) -> Sequence[Message]:
        if not answer:
            return praise.NO_CAPTURE
        return *super().praises(answer), *fifteens.capture_praises(answer)

    def fault(self, answer: Move | None, mistake: str | None) -> Hint:
        return fifteens.miscount(answer) if answer else Hint([])

    def reckoning(self, answer: Move | None, mistake: str | None) -> Reckoning | None:
        return fifteens.reckoning((answer.card, *answer.taken), mistake) if answer else None


@dataclass(frozen=True)
class EscobaQuestion(HandQuestion):
    """The answer is the move that clears the table, or None.

    >>> str(EscobaQuestion("4c 1o", "4b 7c").answer)
    '4c:4b+7c'
    """

    skill = "escoba"
    shared_prompt = msg("Can you make an escoba?")

    @classmethod
    def generate(cls, level: int, chance: Chance, rules: Rules, focus: str | None) -> Self:
        possible = chance.random() < 0.65 or focus == "missed_escoba"
        for tries in TRIES:
            deck = chance.shuffled(DECK)
            table = table_building.cards_totalling(chance.between(5, 14), level, deck, chance)
            if table is None:
                continue
            hand = [card for card in deck if card not in table][:HAND_SIZE]
            made = cls(Cards(hand), Cards(chance.shuffled(table)), rules=rules)
            if bool(made.wanted()) == possible and (
                focus is None or tries > 40 or focus in made.traps()
            ):
                return made
        raise not_found()

    def prompt(self) -> Message:
        return msg("Can you make an escoba? If so, choose the card and what it takes.")

    def wanted(self) -> list[Move]:
        return [move for move in self.all_captures() if is_escoba(move, self.table)]

    def describe(self, answer: Move | None) -> Markup:
        return fifteens.move_words(answer) if answer else msg("No escoba")

    def choices(self) -> list[Move | None]:
        """Each card is offered with the whole table, or only the right one would take it all."""
        sweeps = [Move(card, self.table) for card in self.hand] if self.table else []
        wrong = [each for each in (*sweeps, None) if not self.is_right(each)]
        traps = [few[0] for few in self.mistaken_answers() if few[0] not in wrong]
        return [self.answer, *traps[:1], *wrong]

    def wrong_rules(self) -> Mapping[str, Sequence[Move | None]]:
        partial = [move for move in self.all_captures() if not is_escoba(move, self.table)]
        wrong = fifteens.wrong_moves(self.hand, self.table)
        return {**wrong, "partial_sweep": partial, "missed_escoba": [None]}

    def worked(self, answer: Move | None) -> Hint:
        if answer:
            works = fifteens.fifteen(answer)
            return Hint(
                [*works.sentences, msg("The table is left empty: escoba!")], works.highlights
            )
        missing = FIFTEEN - total(self.table)
        if not self.table:
            why = msg("The table is empty, so there is nothing to sweep.")
        elif not sweepers(self.table, DECK):
            why = msg("The table makes {sum}, so no single card clears it.", sum=Sum(self.table))
        else:
            why = msg(
                "The table makes {sum}. An escoba needs a card worth {n}, and you hold none.",
                sum=Sum(self.table),
                n=missing,
            )
        return Hint([why], highlighted(self.hand + self.table, None, values=True))

    def praises(self, answer: Move | None) -> Sequence[Message]:
        return super().praises(answer) if answer else praise.NO_ESCOBA

    def fault(self, answer: Move | None, mistake: str | None) -> Hint:
        if answer and mistake == "partial_sweep":
            return Hint([], highlighted((c for c in self.table if c not in answer.taken), "bad"))
        return super().fault(answer, mistake)

    def nudges(self) -> Sequence[Hint]:
        whole = msg("Add up the whole table, and see what is missing to make 15.")
        return Hint([whole]), fifteens.value_nudge(self.hand + self.table)


@dataclass(frozen=True)
class AllCapturesQuestion(FromHand[tuple[Move, ...]]):
    """The answer is every capture that the hand can make, in any order.

    >>> [str(move) for move in AllCapturesQuestion("4c 5o", "4b 7c 12e").answer]
    ['4c:4b+7c', '5o:12e']
    """

    skill = "all_captures"
    form = ListCaptures()

    @classmethod
    def generate(cls, level: int, chance: Chance, rules: Rules, focus: str | None) -> Self:
        held, size, count = ((2, 3, 1), (2, 4, 2), (3, 4, 3), (3, 5, 4), (3, 6, 6))[level - 1]
        for tries in TRIES:
            dealt = chance.sample(DECK, held + size)
            made = cls(Cards(dealt[:held]), Cards(dealt[held:]), rules=rules)
            if count <= len(made.all_captures()) <= count + 1 and (
                focus is None or tries > 60 or focus in made.traps()
            ):
                return made
        raise not_found()

    def prompt(self) -> Message:
        return msg("Find every capture that this hand can make.")

    @cached_property
    def answer(self) -> tuple[Move, ...]:
        return _in_order(self.all_captures())

    def read(self, answer: Any) -> tuple[Move, ...]:
        if isinstance(answer, str) or not isinstance(answer, Iterable):
            raise UnreadableError(msg("Give the captures as a list."))
        return _in_order(move for move in map(self.read_move, answer) if move.taken)

    def describe(self, answer: tuple[Move, ...]) -> Markup:
        words: Markup = fifteens.move_words(answer[0]) if answer else msg("No capture")
        for move in answer[1:]:
            words = msg("{first}; {then}", first=words, then=fifteens.move_words(move))
        return words

    def near_misses(self) -> Sequence[tuple[Move, ...]]:
        near = fifteens.near_fifteens(self.hand, self.table)
        return [_in_order((*self.answer, move)) for move in near]

    def wrong_rules(self) -> Mapping[str, Sequence[tuple[Move, ...]]]:
        right = self.answer
        extra = {
            name: [_in_order((*right, move)) for move in found[:3]]
            for name, found in fifteens.wrong_moves(self.hand, self.table).items()
        }
        fewer = [_in_order(m for m in right if m != missed) for missed in right]
        return extra | {"missed_capture": fewer}

    def diagnose(self, answer: tuple[Move, ...]) -> str | None:
        false = [move for move in answer if move not in self.answer]
        if not false:
            return "missed_capture"
        wrong = fifteens.wrong_moves(self.hand, self.table)
        return next((name for name, found in wrong.items() if set(false) <= set(found)), None)

    def reckoning(self, answer: tuple[Move, ...], mistake: str | None) -> Reckoning | None:
        false = next((move for move in answer if move not in self.answer), None)
        return fifteens.reckoning((false.card, *false.taken), mistake) if false else None

    def worked(self, answer: tuple[Move, ...]) -> Hint:
        count = msgn("This hand has {n} capture.", "This hand has {n} captures.", n=len(answer))
        if not answer:
            count = msg("This hand has no capture.")
        elif len(answer) == 1:
            count = msg("This hand has just one capture.")
        return Hint([count, *(fifteens.fifteen(move).sentences[0] for move in answer[:12])])

    def praises(self, answer: tuple[Move, ...]) -> Sequence[Message]:
        return super().praises(answer) if answer else praise.NO_CAPTURE

    def fault(self, answer: tuple[Move, ...], mistake: str | None) -> Hint:
        if false := [move for move in answer if move not in self.answer]:
            return fifteens.miscount(false[0])
        missed = next(move for move in self.answer if move not in answer)
        highlights = {card: Highlight("hint", card.value) for card in (missed.card, *missed.taken)}
        also = msg(
            "You could also take {taken} with the {card}.", card=missed.card, taken=missed.taken
        )
        return Hint([also], highlights)

    def nudges(self) -> Sequence[Hint]:
        return *super().nudges(), Hint(self.worked(self.answer).sentences[:1])


def _in_order(found: Iterable[Move]) -> tuple[Move, ...]:
    return tuple(sorted(set(found), key=lambda move: (move.card, move.taken)))
