"""Why one move does better than another on one line of the tally."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Literal, NamedTuple

from escoba.coach.sequels import Sequel, Step, sequels
from escoba.engine.capturing import Move
from escoba.engine.cards import DECK, SEVEN_OF_COINS, Card, Suit
from escoba.engine.round import View
from escoba.engine.scoring import PRIMERA_POINTS, primera, primera_points

# The better move wins at once, or wins later, or keeps from the others at once or later.
Way = Literal["wins", "prepares", "guards", "guards_later"]
MOST_NAMED = 3
DECAY, VOID = 0.6, -0.1  # a primera card's worth, as a share of the rank above; and no card's
_PLACES = sorted(set(PRIMERA_POINTS.values()), reverse=True)


class Cause(NamedTuple):
    line: str
    way: Way
    cards: Sequence[Card]  # those in sight that make the difference
    example: Sequence[Step]  # what follows the better move if it `prepares`, or else the other
    counts: tuple[float, float]  # what each move brings to our side on this line, in the end


def _primera_worth(view: View, card: Card) -> float:
    """The most that it adds to any side's primera."""
    if view.rules.primera == "sevens":
        return card.rank == 7

    def worth(card: Card) -> float:
        return DECAY ** _PLACES.index(primera_points(card))

    held = [[worth(c) for c in primera(pile) if c.suit is card.suit] for pile in view.piles]
    return max(0, worth(card) - min(best[0] if best else VOID for best in held))


class _Stakes:
    """How much each card and each step counts on one line."""

    def __init__(self, view: View, line: str) -> None:
        self.view, self.line = view, line
        self.worth = {
            card: _primera_worth(view, card)
            if line == "primera"
            else {
                "cards": True,
                "coins": card.suit is Suit.COINS,
                "seven_of_coins": card is SEVEN_OF_COINS,
            }.get(line, 0)
            for card in DECK
        }

    def is_ours(self, step: Step) -> bool:
        return self.view.side(step.seat) == self.view.side(self.view.seat)

    def of(self, step: Step) -> float:
        return (
            step.is_escoba if self.line == "escobas" else sum(map(self.worth.__getitem__, step.won))
        )

    def by_way(self, found: Sequence[Sequel]) -> dict[Way, float]:
        """What the others take counts against us."""
        sums: dict[Way, float] = {"wins": 0, "prepares": 0, "guards": 0, "guards_later": 0}
        for chance, steps in found:
            for place, step in enumerate(steps):
                if self.is_ours(step):
                    sums["prepares" if place else "wins"] += chance * self.of(step)
                else:
                    share = chance / (len(self.view.piles) - 1)
                    sums["guards" if place == 1 else "guards_later"] -= share * self.of(step)
        return sums

    def gaps(self, more: Sequence[Sequel], less: Sequence[Sequel], ours: bool) -> dict[Card, float]:
        """How much more each card brings our side, or the others, after one move than another."""
        sums = dict.fromkeys(DECK, 0.0)
        for sign, found in ((1, more), (-1, less)):
            for chance, steps in found:
                for step in steps:
                    for card in step.won if self.is_ours(step) == ours else ():
                        sums[card] += sign * chance * self.worth[card]
        return sums

    def example(self, found: Sequence[Sequel], way: Way, cards: Sequence[Card]) -> Sequence[Step]:
        """The run of moves that does most to bring it about. Cards of one value count alike."""
        weights: dict[tuple[object, ...], float] = defaultdict(float)
        runs: dict[tuple[object, ...], Sequence[Step]] = {}
        for chance, steps in found:
            for place, step in enumerate(steps):
                if not place or self.is_ours(step) != (way == "prepares"):
                    continue
                if (way == "guards") != (place == 1) or (cards and not set(cards) & set(step.won)):
                    continue
                run = steps[1 : place + 1]
                key = tuple(each.move and (each.move.card.value, len(each.won)) for each in run)
                weights[key] += chance * self.of(step)
                runs.setdefault(key, run)
        likeliest = max(weights, key=weights.__getitem__, default=())
        return runs[likeliest] if weights.get(likeliest) else ()


def cause(view: View, better: Move, other: Move, line: str) -> Cause:
    stakes, good, bad = _Stakes(view, line), sequels(view, better), sequels(view, other)
    gets, got = stakes.by_way(good), stakes.by_way(bad)
    gain = {way: gets[way] - got[way] for way in gets}
    gained, spared = stakes.gaps(good, bad, ours=True), stakes.gaps(bad, good, ours=False)
    in_sight = [*view.hand, *view.table, *(view.unseen if len(good) == 1 else ())]
    taken = [card for card in good[0].steps[0].won if card not in bad[0].steps[0].won]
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
    gaps = {c: (gained if ours else spared)[c] for c in (taken if way == "wins" else in_sight)}
    widest = max([*gaps.values(), 0.05])
    named = sorted((card for card in gaps if gaps[card] >= widest / 2), key=lambda c: -gaps[c])
    if line == "primera":  # beside a seven or a six, a low card is not worth a word
        named = [card for card in named if card.rank in (6, 7)] or named
    if way != "wins" and sum(map(gaps.__getitem__, named)) < (won if ours else kept) / 4:
        named = []  # it turns on cards that are not in sight
    cards = sorted(named[:MOST_NAMED])
    example = () if way == "wins" else stakes.example(good if ours else bad, way, cards)
    counts = gets["wins"] + gets["prepares"], got["wins"] + got["prepares"]
    return Cause(line, way, cards, example, counts)
