"""Guess the hidden hands from what the other players did, and did not do."""

from bisect import bisect
from itertools import accumulate
from math import exp
from typing import NamedTuple

from escoba.bots.search import habits
from escoba.bots.search.bits import each, mask
from escoba.bots.search.habits import appeal, favourite
from escoba.engine.chance import Chance
from escoba.engine.round import HAND_SIZE, View


class Style(NamedTuple):
    habit: int
    blur: int  # a gap in appeal this small is often overlooked
    whim: int  # the most that a player's taste adds to a card's appeal
    lapse: float  # the chance of a move that nothing explains


CARELESS = Style(habits.CARELESS, blur=10, whim=9, lapse=0.01)
WARY = Style(habits.WARY, blur=100, whim=200, lapse=0.03)
STRICT = Style(habits.STRICT, blur=10, whim=9, lapse=0.01)
USUALLY_STRICT = 2  # the odds before any move: `careful` is the usual opponent, and what we teach


class Played(NamedTuple):
    deal: int
    card: int
    taken: int
    table: int
    pool: int

    def odds_against(self, card: int, style: Style) -> float:
        """How much likelier a player who also held `card` was to play that instead."""
        gap = favourite(card, self.table, self.pool, style.habit)[0]
        gap -= appeal(self.card, self.taken, self.table, self.pool, style.habit)
        return exp(min(gap / style.blur, 50))


Hand = tuple[int, list[tuple[int, int]]]  # its holder's habit; each card, with a whim
Guess = dict[int, Hand]  # by seat


def _moves_by(view: View, seat: int) -> list[Played]:
    pool, found = mask(view.unseen) | mask(view.hand), []
    for number, turn in reversed(list(enumerate(view.history, view.unrecorded))):
        pool |= (card := 1 << turn.move.card.index)
        if turn.seat == seat:
            deal = number // (HAND_SIZE * view.players) + 1
            found.append(Played(deal, card, mask(turn.move.taken), mask(turn.table), pool))
    return found[::-1]


def carelessness(view: View, seat: int) -> float:
    return _chance_of(CARELESS, view, seat)


def strictness(view: View, seat: int) -> float:
    """Zero with more players, who make too few moves to tell, or in a position with no past."""
    if view.players > 2 or (view.unrecorded and not _moves_by(view, seat)):
        return 0
    return _chance_of(STRICT, view, seat, USUALLY_STRICT)


def _chance_of(style: Style, view: View, seat: int, odds: float = 1) -> float:
    """As against wary. Later moves show what each choice passed over."""
    moves = _moves_by(view, seat)
    for place, move in enumerate(moves):
        kept = [later.card for later in moves[place + 1 :] if later.deal == move.deal]
        if kept:
            odds *= _likelihood(move, kept, style) / _likelihood(move, kept, WARY)
    return odds / (1 + odds)


def _likelihood(move: Played, kept: list[int], style: Style) -> float:
    odds = 1.0
    for card in kept:
        odds += move.odds_against(card, style)
    return style.lapse + 1 / odds


class Guesser:
    """Deals the unseen cards to the other seats, each card as often as it is likely there."""

    def __init__(self, view: View, adapt: bool) -> None:
        self.unseen = each(mask(view.unseen))
        self.sizes = {s: size for s, size in enumerate(view.hand_sizes) if size and s != view.seat}
        self.other, chance_of = (CARELESS, carelessness) if adapt else (STRICT, strictness)
        self.shares = {seat: chance_of(view, seat) for seat in self.sizes}
        self.ladders: dict[tuple[int, Style], list[int]] = {}
        for seat in self.sizes:
            moves = [move for move in _moves_by(view, seat) if move.deal == view.deal]
            for style in (self.other, WARY) if self.shares[seat] else (WARY,):
                weights = (self._weight(card, moves, style) for card in self.unseen)
                self.ladders[seat, style] = list(accumulate(weights))

    @staticmethod
    def _weight(card: int, moves: list[Played], style: Style) -> int:
        weight = 1e6
        for move in moves:
            weight *= _likelihood(move, [card], style)
        return round(weight)

    def guesses(self, count: int, chance: Chance) -> list[Guess]:
        found: list[Guess] = [{} for _ in range(count)]
        dealt = [0] * count
        for seat, size in self.sizes.items():
            order, split = chance.shuffled(range(count)), round(self.shares[seat] * count)
            for style, places in ((self.other, order[:split]), (WARY, order[split:])):
                for place in places:
                    found[place][seat] = style.habit, []
                for _ in range(size if places else 0):
                    # Evenly spaced draws cover the cards better than independent ones.
                    ladder, offset = self.ladders[seat, style], chance.random()
                    for step, place in enumerate(chance.shuffled(places)):
                        card = self._draw(ladder, (step + offset) / len(places))
                        if card & dealt[place]:
                            card = self._redraw(ladder, dealt[place], chance.random())
                        dealt[place] |= card
                        found[place][seat][1].append((card, chance.below(style.whim)))
        return found

    def _draw(self, ladder: list[int], share: float) -> int:
        return self.unseen[bisect(ladder, share * ladder[-1], hi=len(ladder) - 1)]

    def _redraw(self, ladder: list[int], dealt: int, share: float) -> int:
        rungs = zip(self.unseen, [0, *ladder], ladder, strict=False)
        weights = (0 if card & dealt else high - low for card, low, high in rungs)
        return self._draw(list(accumulate(weights)), share)
