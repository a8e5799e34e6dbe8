"""Which move is best? The coach estimates it, or in the last deal proves it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from escoba.bots.careful import careful
from escoba.bots.greedy import greedy
from escoba.coach import Advice, advise, exact_values
from escoba.coach.risks import gives_escoba
from escoba.drawing.markup import Markup
from escoba.drills.answer_forms import MakeMove
from escoba.drills.fifteen import fifteens
from escoba.drills.fifteen.fifteens import move_words
from escoba.drills.questions import TRIES, Hint, Row, Verdict, highlighted, not_found
from escoba.drills.scoring.piles import by_suit, played_round
from escoba.drills.strategy.position import Position, positions
from escoba.engine.capturing import Move, is_escoba
from escoba.engine.cards import SEVEN_OF_COINS, Cards
from escoba.engine.chance import Chance
from escoba.engine.round import View
from escoba.engine.rules import Rules
from escoba.engine.scoring import count_coins, count_sevens
from escoba.text import Message, msg
from escoba.text.score_stories import ROUND_RULES, holdings, house_rules


def _endings(chance: Chance, rules: Rules, unplayed: int) -> Iterator[View]:
    """Last deals. Other hands from the same six cards cost far less than another round."""
    for _ in TRIES:
        last_deal = played_round(chance, 2, False, rules, 6)
        for _ in range(5):
            six = chance.shuffled(last_deal.hands[0] + last_deal.hands[1])
            game = replace(last_deal, hands=(Cards(six[:3]), Cards(six[3:])))
            for _ in range(6 - unplayed):
                game = game.play(chance.choice(game.legal_moves()))
            yield game.view()
    raise not_found()


def _suits_level(view: View, level: int) -> bool:
    """A sure point, the better capture, a safe card, a tempting trap, or a trap among many."""
    legal = view.legal_moves()
    takes = [(move.card, *move.taken) for move in legal if move.taken]
    if level == 1:
        sure = [m for m in legal if is_escoba(m, view.table) or SEVEN_OF_COINS in m.taken]
        return len(sure) == 1 and len(takes) > 1
    if level == 2:
        prizes = [count_sevens(taken) + count_coins(taken) for taken in takes]
        return len(takes) > 1 and max(prizes) - min(prizes) >= 2
    risky = sum(gives_escoba(view, move) for move in legal)
    if level == 3:
        return not takes and 0 < risky < len(legal)
    return len(legal) >= level - 1 and len(takes) > level - 4 and greedy(view) != careful(view)


@dataclass(frozen=True)
class BestMoveQuestion(Position[Move]):
    """Any legal move that is no mistake is right.

    >>> str(BestMoveQuestion(shuffled_deck(1)).answer)
    '2e:5e+10e'
    """

    skill = "best_move"
    form = MakeMove()

    @classmethod
    def generate(cls, level: int, chance: Chance, rules: Rules, focus: str | None) -> Self:
        return cls.of(next(view for view in positions(chance, rules) if _suits_level(view, level)))

    @classmethod
    def generate_in_teams(cls, level: int, chance: Chance, rules: Rules) -> Self:
        views = positions(chance, rules, teams=True)
        return cls.of(next(view for view in views if _suits_level(view, level)))

    @property
    def hand(self) -> Cards:
        return self.view.hand

    @property
    def _as_shown(self) -> View:
        """Without the earlier moves, from which the coach would read the other hands."""
        view = self.view
        if not view.history:
            return view
        return replace(view, opening=Cards(), unrecorded=view.played, history=())

    @cached_property
    def advice(self) -> dict[Move, Advice]:
        return {each.move: each for each in advise(self._as_shown)}

    def prompt(self) -> Message:
        return msg("It is your turn. What is the best move?")

    def _piles(self) -> list[Cards]:
        """Ours, and everyone else's."""
        mine, piles = self.view.side(self.view.seat), self.view.piles
        theirs = [card for side, pile in enumerate(piles) if side != mine for card in pile]
        return [by_suit(piles[mine]), by_suit(Cards(theirs))]

    def facts(self) -> Sequence[Message]:
        view = self.view
        deal = msg("Deal {deal} of {deals}", deal=view.deal, deals=view.deals)
        players = [msg("Players: {n}", n=view.players)] if view.players > 2 else []
        if view.teams:
            players = [msg("Two teams: an opponent plays next, and then your partner.")]
        return [deal, *players, *house_rules(self.rules, *ROUND_RULES)]

    def rows(self) -> Sequence[Row]:
        labels = msg("Your team") if self.teams else msg("Your pile"), msg("Captured by others")
        piles = [Row("gone", *each) for each in zip(labels, self._piles(), strict=True) if each[1]]
        return [
            *piles,
            Row("table", msg("Table"), self.view.table),
            Row("hand", msg("Your hand"), self.hand),
        ]

    @property
    def answer(self) -> Move:
        return next(iter(self.advice))

    def read(self, answer: Any) -> Move:
        return fifteens.read_move(answer, self.hand, self.view.table)

    def describe(self, answer: Move) -> Markup:
        return move_words(answer)

    def is_right(self, answer: Move) -> bool:
        return answer in self.advice and not self.advice[answer].is_mistake

    def right_answers(self) -> Sequence[Move]:
        return [move for move in self.advice if self.is_right(move)]

    def near_misses(self) -> Sequence[Move]:
        return list(self.advice)

    def is_estimated(self) -> bool:
        return True

    def to_analyse(self) -> View:
        """Only a position for two can be linked and edited without its past."""
        return self._as_shown if self.players == 2 else self.view

    def wrong_rules(self) -> Mapping[str, Sequence[Move]]:
        view, best = self.view, self.answer
        missed = [m for m in self.advice if is_escoba(best, view.table) > is_escoba(m, view.table)]
        gave = [m for m in self.advice if gives_escoba(view, m) > gives_escoba(view, best)]
        return {"missed_escoba": missed, "gave_escoba": gave if len(self.hand) > 1 else []}

    def diagnose(self, answer: Move) -> str | None:
        if answer in self.advice:
            return super().diagnose(answer)
        if not answer.taken:
            return "skipped_capture"
        wrong = fifteens.wrong_moves(self.hand, self.view.table)
        return next((name for name, found in wrong.items() if answer in found), None)

    def worked(self, answer: Move) -> Hint:
        advice = self.advice[answer]
        card, taken = answer.card, answer.taken
        if taken:
            good = msg("A good move: take {taken} with the {card}.", card=card, taken=taken)
        else:
            good = msg("A good move: lay the {card}.", card=card)
        said = [good, *advice.details, advice.verdict]
        return Hint(said, highlighted((answer.card, *answer.taken), "good"))

    def grounds(self) -> Sequence[Message]:
        best = self.advice[self.answer]
        return best.details if best.exact else [*best.details, best.verdict]

    def fault(self, answer: Move, mistake: str | None) -> Hint:
        if answer not in self.advice and answer.taken:
            return fifteens.miscount(answer)
        if answer not in self.advice:
            return Hint(fifteens.must_capture(answer.card, self.view.table).sentences)
        advice = self.advice[answer]
        return Hint(
            [*advice.reasons, advice.verdict], highlighted((answer.card, *answer.taken), "bad")
        )

    def check(self, answer: Any) -> Verdict:
        verdict, advice = super().check(answer), self.advice.get(self.read(answer))
        if verdict.correct and advice and advice.praise:
            heading, _, *why = verdict.sentences  # the coach's praise is more to the point
            return replace(verdict, sentences=[heading, advice.praise, *why], praise=advice.praise)
        if verdict.correct or not advice:
            return verdict
        # The coach has named the better move and said why, so no solution follows.
        said = verdict.sentences[: -len(verdict.solution)]
        return replace(verdict, sentences=said, solution=(), advice=advice)

    def nudges(self) -> Sequence[Hint]:
        return [Hint([msg("For each move, ask what it wins, and what it leaves your opponent.")])]


@dataclass(frozen=True)
class EndgameQuestion(BestMoveQuestion):
    """A two-player last deal, in which exactly one move is best.

    >>> from escoba.drills import question
    >>> puzzle = question("endgame", level=1, seed=1)
    >>> EndgameQuestion(puzzle.deck, puzzle.moves).check(puzzle.answer).correct
    True
    """

    skill = "endgame"

    @classmethod
    def generate(cls, level: int, chance: Chance, rules: Rules, focus: str | None) -> Self:
        """Levels 1 to 4 have 3 to 6 cards to play. Level 5 looks for a trap for the greedy."""
        found = None
        for tries, view in enumerate(_endings(chance, rules, min(level + 2, 6))):
            values = exact_values(view)
            best = [move for move, value in values.items() if value == max(values.values())]
            if len(best) == 1 < len(values):
                found = view
                if level < 5 or best != [greedy(view)]:
                    break
            if found and tries >= 7:
                break
        return cls.of(found or view)

    def is_estimated(self) -> bool:
        """A teacher's own endgame may stand before the last deal, where nothing is proved."""
        return not all(advice.exact for advice in self.advice.values())

    def prompt(self) -> Message:
        if len(self.view.legal_moves()) < 2 or (self.position and len(self.right_answers()) > 1):
            return super().prompt()
        return msg("It is the last deal. One move is better than all the others. Which?")

    def facts(self) -> Sequence[Message]:
        names, piles = (msg("you"), msg("your opponent")), self._piles()
        last = names[self.view.last_capturer != self.view.seat]
        return [
            holdings("cards", names, [*map(len, piles)]),
            holdings("coins", names, [*map(count_coins, piles)]),
            msg("Last to capture: {side}.", side=last),
            *[msg("Your opponent holds the cards that you do not see.")] * self._hides_the_hand(),
            *house_rules(self.rules, *ROUND_RULES),
        ]

    def rows(self) -> Sequence[Row]:
        *piles, table, hand = super().rows()
        theirs = Row("shown", msg("So your opponent holds"), self.view.unseen)
        return [*piles, *[theirs] * (not self._hides_the_hand()), table, hand]

    def _hides_the_hand(self) -> bool:
        """With all six cards to play, as at levels 4 and 5, the learner works it out."""
        return self.view.hand_sizes == (3, 3)

    def nudges(self) -> Sequence[Hint]:
        held = msg("Every card is in sight except {cards}.", cards=self.view.unseen)
        onward = msg("Play each move out to the end. Who captures last and takes the leftovers?")
        return [Hint([held])] * self._hides_the_hand() + [Hint([onward])]
