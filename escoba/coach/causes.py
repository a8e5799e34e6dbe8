"""Why one move does better than another on one line of the tally."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import Literal, NamedTuple

from escoba.bots.search import is_solvable
from escoba.coach.ending import perfect_line
from escoba.coach.gains import captured
from escoba.coach.sequels import Sequel, Step, sequels
from escoba.engine.capturing import Move
from escoba.engine.cards import DECK, SEVEN_OF_COINS, Card, Cards, Suit
from escoba.engine.round import Round, View
from escoba.engine.scoring import PRIMERA_POINTS, primera, primera_points, primera_winner

# The better move wins at once, or wins later, or keeps from the others at once or later.
Way = Literal["wins", "prepares", "guards", "guards_later"]
MOST_NAMED = 3
SLIGHT = 0.025  # of a card, a coin, an escoba or a seven: less than this is not worth a word
DECAY, VOID = 0.6, -0.1  # a primera card's worth, as a share of the rank above; and no card's
_PLACES = sorted(set(PRIMERA_POINTS.values()), reverse=True)


class Cause(NamedTuple):
    line: str
    way: Way
    cards: Sequence[Card]  # those in sight that make the difference
    example: Sequence[Step]  # what follows the better move if it `prepares`, or else the other


def _primera_gains(held: Cards, won: Sequence[Card]) -> dict[Card, float]:
    """The won cards that enter a side's primera, and how much better each makes it."""

    def worth(card: Card) -> float:
        return DECAY ** _PLACES.index(primera_points(card))

    before = {card.suit: worth(card) for card in held}
    gains = {card: worth(card) - before.get(card.suit, VOID) for card in primera(won)}
    return {card: gain for card, gain in gains.items() if gain > 0}


def _decides_primera(card: Card, end: Round) -> bool:
    """Whether the primera of two sides would go otherwise, were the card in the other pile."""
    swapped = [Cards(set(pile) ^ {card}) for pile in end.piles]
    return primera_winner(swapped, end.rules) != primera_winner(end.piles, end.rules)


class _Prospects:
    """What follows one move, and how much each card counts there for the side that takes it."""

    def __init__(self, view: View, move: Move, line: str) -> None:
        self.view, self.line = view, line
        self.primeras = [primera(pile) for pile in view.piles]
        self.found = [(*each, self._worths(each)) for each in sequels(view, move)]

    def _worths(self, sequel: Sequel) -> dict[Card, float]:
        won: list[list[Card]] = [[] for _ in self.primeras]
        for step in sequel.steps:
            won[self.view.side(step.seat)] += step.won
        if self.line == "primera" and self.view.rules.primera != "sevens":
            gains = map(_primera_gains, self.primeras, won)
            return {card: gain for side in gains for card, gain in side.items()}
        return {card: 1 for side in won for card in side if self._counts(card)}

    def _counts(self, card: Card) -> bool:
        match self.line:
            case "coins":
                return card.suit is Suit.COINS
            case "seven_of_coins":
                return card is SEVEN_OF_COINS
            case "primera":
                return card.rank == 7
        return self.line == "cards"

    def _way(self, place: int, step: Step) -> Way:
        if self.view.side(step.seat) == self.view.side(self.view.seat):
            return "prepares" if place else "wins"
        return "guards" if place == 1 else "guards_later"

    def _worth(self, step: Step, worths: Mapping[Card, float]) -> float:
        if self.line == "escobas":
            return step.is_escoba
        return sum(worths.get(card, 0) for card in step.won)

    def by_way(self) -> dict[Way, float]:
        """What the others take counts against us."""
        sums: dict[Way, float] = {"wins": 0, "prepares": 0, "guards": 0, "guards_later": 0}
        for chance, steps, worths in self.found:
            for place, step in enumerate(steps):
                way = self._way(place, step)
                share = 1 if way in ("wins", "prepares") else -1 / (len(self.primeras) - 1)
                sums[way] += share * chance * self._worth(step, worths)
        return sums

    def by_card(self, *ways: Way) -> dict[Card, float]:
        """How much each card brings to whoever takes it in one of these ways."""
        sums = dict.fromkeys(DECK, 0.0)
        for chance, steps, worths in self.found:
            for place, step in enumerate(steps):
                for card in step.won if self._way(place, step) in ways else ():
                    sums[card] += chance * worths.get(card, 0)
        return sums

    def example(self, way: Way, cards: Collection[Card]) -> Sequence[Step]:
        """The run of moves that does most to bring it about. Cards of one value count alike."""
        weights: dict[tuple[object, ...], float] = defaultdict(float)
        runs: dict[tuple[object, ...], Sequence[Step]] = {}
        for chance, steps, worths in self.found:
            at_stake = {card: worths[card] for card in cards if card in worths}
            for place, step in enumerate(steps):
                if self._way(place, step) != way or not (worth := self._worth(step, at_stake)):
                    continue
                if (
                    step.seat == self.view.seat
                    and step.move
                    and step.move.card not in self.view.hand
                ):
                    continue  # a card of the next deal, which may never come to us
                run = steps[1 : place + 1]
                key = tuple(each.move and (each.move.card.value, len(each.won)) for each in run)
                weights[key] += chance * worth
                runs.setdefault(key, run)
        return runs[max(weights, key=weights.__getitem__)] if weights else ()


def _gaps(more: _Prospects, less: _Prospects, *ways: Way) -> dict[Card, float]:
    after, otherwise = more.by_card(*ways), less.by_card(*ways)
    return {card: after[card] - otherwise[card] for card in DECK}


def _widest(gaps: Mapping[Card, float], among: Collection[Card]) -> list[Card]:
    """The cards that make most of the difference, the greatest first."""
    least = max([SLIGHT, *(gaps[card] / 2 for card in among)])
    return sorted((card for card in among if gaps[card] >= least), key=lambda card: -gaps[card])


def cause(view: View, better: Move, other: Move, line: str) -> Cause:
    good, bad = _Prospects(view, better, line), _Prospects(view, other, line)
    gets, got = good.by_way(), bad.by_way()
    gain = {way: gets[way] - got[way] for way in gets}
    gained = _gaps(good, bad, "wins", "prepares")
    spared = _gaps(bad, good, "guards", "guards_later")
    in_sight = [*view.hand, *view.table, *(view.unseen if is_solvable(view) else ())]
    taken = [card for card in captured(better) if card not in captured(other)]
    # What the other move only puts off is no gain.
    won, kept = gain["wins"] + gain["prepares"], gain["guards"] + gain["guards_later"]
    at_once = gain["wins"] > 0 and gain["wins"] >= gain["prepares"] / 2
    if line == "primera":  # nor is a low card, where the other move risks a seven
        stake = {card: max(gained[card], spared[card]) for card in in_sight}
        at_once &= sum(stake[card] for card in taken) >= max(stake.values())
    way: Way = "guards" if gain["guards"] >= gain["guards_later"] else "guards_later"
    if won > kept + 0.01 or (at_once and won >= kept / 2):
        way = "wins" if at_once else "prepares"
    ours = way in ("wins", "prepares")
    in_all = won if ours else kept
    if min(gain[way], in_all) < SLIGHT:  # the difference lies beyond this deal
        return Cause(line, way, (), ())

    gaps = gained if ours else spared
    if line == "primera" and is_solvable(view):
        end = perfect_line(view, better if ours else other)
        gaps = {card: gap if _decides_primera(card, end) else 0 for card, gap in gaps.items()}
    if way == "prepares":
        gaps = gaps | dict.fromkeys(captured(better), 0)
    named = _widest(gaps, taken if way == "wins" else in_sight)
    if line == "primera":  # beside a seven or a six, a low card is not worth a word
        named = [card for card in named if card.rank in (6, 7)] or named
    if way != "wins" and sum(map(gaps.__getitem__, named)) < in_all / 4:
        named = []  # it turns on cards that are not in sight
    cards = sorted(named[:MOST_NAMED])
    if way == "wins":
        return Cause(line, way, cards, ())
    example = (good if ours else bad).example(way, cards or _widest(gaps, DECK))
    return Cause(line, way, cards, example)
