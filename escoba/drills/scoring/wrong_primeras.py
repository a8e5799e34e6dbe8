"""The primera under wrong rules, and piles on which those rules go wrong."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from escoba.drills.questions import TRIES, not_found
from escoba.engine.cards import ACE, DECK, VALUES, Card, Cards, Suit
from escoba.engine.chance import Chance
from escoba.engine.rules import Rules
from escoba.engine.scoring import PRIMERA_POINTS, Strength, leader, primera_points, primera_winner


class WrongRule(NamedTuple):
    points: Mapping[int, int] = PRIMERA_POINTS
    any_suits: bool = False
    adds: bool = False
    least: int = len(Suit)  # cards that it needs

    def four(self, pile: Iterable[Card]) -> list[Card]:
        falling = sorted(pile, key=lambda card: -self.points[card.rank])
        best = {card.suit: card for card in reversed(falling)}
        return falling[:4] if self.any_suits else [c for c in falling if best[c.suit] is c]

    def strength(self, pile: Iterable[Card], rules: Rules) -> Strength:
        points = tuple([self.points[card.rank] for card in self.four(pile)])
        if len(points) < self.least:
            return ()
        return (sum(points),) if self.adds or rules.primera == "points" else points

    def picks(self, four: Sequence[Card], pile: Cards, rules: Rules) -> bool:
        """Whether this rule can choose these cards. No cards stand for no primera."""
        if not four:
            return not self.strength(pile, rules)

        def worth(some: Iterable[Card]) -> list[tuple[int, str]]:
            return sorted((self.points[c.rank], "" if self.any_suits else c.suit) for c in some)

        return worth(four) == worth(self.four(pile))

    def winner(self, piles: Iterable[Iterable[Card]], rules: Rules) -> int | None:
        return leader([self.strength(pile, rules) for pile in piles])


# Ranking by value puts the ace low too, so the narrower mistake comes first.
WRONG_RULES = {
    "ace_low": WrongRule({**PRIMERA_POINTS, ACE: 11}),
    "pictures_high": WrongRule(VALUES),
    "same_suit_twice": WrongRule(any_suits=True),
    "added_up": WrongRule(adds=True),
    "three_suits": WrongRule(least=1),
}


class Traps(NamedTuple):
    mistakes: tuple[str, ...]  # each must show, as an answer of its own
    tie: bool = False
    lacks_suit: bool = False


PLANS = [
    *[Traps(("added_up",))] * 7,
    *[Traps(("ace_low",))] * 2,
    *[Traps(("ace_low", "same_suit_twice"))] * 4,
    *[Traps(("pictures_high",))] * 2,
    *[Traps(("pictures_high", "same_suit_twice"), tie=True)] * 4,
    Traps(("ace_low",), tie=True),
    Traps(("same_suit_twice",), lacks_suit=True),
    Traps(("three_suits",), lacks_suit=True),
]
# Level -> sides, cards in a pile, and the places on which the primera may be decided.
LEVELS: dict[int, tuple[int, int, tuple[int, ...]]] = {
    1: (2, 6, (0, 1)),
    2: (2, 7, (1, 2)),
    3: (2, 9, (1, 2, 3)),
    4: (2, 12, (2, 3)),
    5: (3, 10, (2, 3)),
}
_LIKELY = (7, 7, 7, 6, 6, 6, ACE, ACE, ACE, 5, 5, 4, 4, 3, 2, 10, 11, 12)
_SUITS = tuple(Suit)
_CARD = {(card.rank, card.suit): card for card in DECK}
_points = PRIMERA_POINTS.__getitem__
_LOWER = {rank: [each for each in _LIKELY if _points(each) < _points(rank)] for rank in _LIKELY}


def _falling_ranks(options: Sequence[int], count: int, chance: Chance) -> list[int]:
    return sorted([chance.choice(options) for _ in range(count)], key=_points, reverse=True)


def _fours(plan: Traps, place: int, chance: Chance) -> list[list[Card]] | None:
    """Two primeras that are equal before `place`, or None if the try fails."""

    one = other = _falling_ranks(_LIKELY, len(_SUITS), chance)
    if not plan.tie:
        if not (lower := _LOWER[one[place]]):
            return None
        other = one[:place] + _falling_ranks(lower, len(one) - place, chance)
        loses_on_sums = sum(map(_points, one)) <= sum(map(_points, other))
        if loses_on_sums != ("added_up" in plan.mistakes):
            return None
    if "ace_low" in plan.mistakes and (ACE not in one if plan.tie else one[place] != ACE):
        return None
    suits = chance.shuffled(_SUITS)
    first = [_CARD[each] for each in zip(one, suits, strict=True)]
    for _ in range(4):
        second = [_CARD[each] for each in zip(other, chance.shuffled(suits), strict=True)]
        if not any(card in first for card in second):
            return [first[:3], second] if plan.lacks_suit else [first, second]
    return None


@cache
def _no_better(best: tuple[int, ...]) -> list[Card]:
    """`best` has the primera points of each suit's best card."""
    return [card for card in DECK if primera_points(card) <= best[_SUITS.index(card.suit)]]


def _filled(fours: Sequence[list[Card]], size: int, chance: Chance) -> list[list[Card]]:
    """Piles with those primeras, filled up with cards that are no better."""
    used = {card.index for four in fours for card in four}
    piles = []
    for four in fours:
        best = {card.suit: primera_points(card) for card in four}
        weaker = _no_better(tuple([best.get(suit, 0) for suit in _SUITS]))
        spare = [card for card in weaker if card.index not in used]
        extra = chance.sample(spare, min(size - len(four), len(spare)))
        used.update(card.index for card in extra)
        piles.append(four + extra)
    return piles


def _shows(plan: Traps, piles: Sequence[list[Card]], rules: Rules) -> bool:
    """Each mistake of the plan gives a wrong answer that no unrelated mistake gives."""
    right = None if plan.tie else int(plan.lacks_suit)
    answers: dict[int | None, str] = {}
    for name in plan.mistakes:
        answer = WRONG_RULES[name].winner(piles, rules)
        if answer == right or answers.setdefault(answer, name) != name:
            return False
    related = {("ace_low", "pictures_high"), ("same_suit_twice", "three_suits")}
    for name, rule in WRONG_RULES.items():
        if name not in plan.mistakes:
            owner = answers.get(rule.winner(piles, rules))
            if owner and (owner, name) not in related:
                return False
    return True


def build(level: int, chance: Chance, rules: Rules, focus: str | None) -> list[Cards]:
    sides, size, places = LEVELS[level]
    plans = [plan for plan in PLANS if rules.primera == "ranked" or "added_up" not in plan.mistakes]
    wanted = [p for p in plans if focus in p.mistakes]
    plan = chance.choice(wanted or plans)
    if rules.primera == "sevens":
        plan = Traps((), tie=chance.random() < 0.3)
        if sides == 2 and min(places) > 1 and not plan.tie:
            places = (0, 1)  # two sides whose best two cards are equal have as many sevens
    for tries in TRIES:
        if tries % 250 == 0:  # too rare at this level: ask for one mistake, and then for none
            plan = plan._replace(mistakes=plan.mistakes[:-1])
        place = chance.choice(places)
        fours = _fours(plan, min(place, 2) if "added_up" in plan.mistakes else place, chance)
        for _ in range(3 if fours else 0):
            piles = _filled(fours or (), size, chance)
            if min(map(len, piles)) < min(size, 8) or not _shows(plan, piles, rules):
                continue
            if sides == 3:
                spare = [card for card in DECK if all(card not in pile for pile in piles)]
                piles.append(chance.sample(spare, size))
                if not _shows(plan, piles, rules):
                    continue
            found = [Cards(chance.shuffled(pile)) for pile in chance.shuffled(piles)]
            if (primera_winner(found, rules) is None) == plan.tie:
                return found
    raise not_found()
