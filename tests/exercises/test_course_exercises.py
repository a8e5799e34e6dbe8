from itertools import combinations
from math import ceil, comb, sqrt
from statistics import pstdev, stdev

import pytest

from escoba import EscobaError, captures, cards
from escoba.exercises import EXERCISES, check
from tests.lessons import labs


def total(some):
    return sum(card.value for card in some)


def sets(table, sizes=range(1, 12)):
    return [some for size in sizes for some in combinations(table, size)]


def fifteens(card, offered):
    return [some for some in offered if card.value + total(some) == 15]


WRONG = {
    "value": [
        lambda rank: rank,
        lambda rank: rank - 2,
        lambda rank: min(rank, 10),
        lambda rank: rank if rank < 7 else rank - 2,
        lambda rank: rank if rank <= 10 else rank - 2,
    ],
    "makes_fifteen": [
        lambda card, taken: False,
        lambda card, taken: total(taken) == 15,
        lambda card, taken: card.value + total(taken) >= 15,
        lambda card, taken: (card.value + total(taken)) % 15 == 0,
        lambda card, taken: card.rank + sum(each.rank for each in taken) == 15,
        lambda card, taken: card.value + total(taken[:4]) == 15,
        lambda card, taken: card.value + sum({each.value for each in taken}) == 15,
        lambda card, taken: bool(captures(card, taken)),
    ],
    "count_coins": [
        lambda pile: len(pile),
        lambda pile: any(card.suit == "o" for card in pile),
        lambda pile: sum(card.suit == "c" for card in pile),
        lambda pile: total(card for card in pile if card.suit == "o"),
        lambda pile: sum(card.suit == "o" and card.rank < 10 for card in pile),
        lambda pile: sum(card.suit == "o" for card in pile[1:]),
        lambda pile: min(6, sum(card.suit == "o" for card in pile)),
    ],
    "has_primera": [
        lambda pile: len(pile) >= 4,
        lambda pile: len({card.suit for card in pile}) >= 3,
        lambda pile: len({card.suit for card in pile}) == len(pile) == 4,
        lambda pile: len({card.suit for card in pile if card.rank < 10}) == 4,
        lambda pile: len({card.suit for card in pile[:9]}) == 4,
        lambda pile: len(pile) > 9 or len({card.suit for card in pile}) == 4,
        lambda pile: {card.suit for card in pile} >= {"o", "c", "e"},
    ],
    "match_over": [
        lambda scores: max(scores) >= 21,
        lambda scores: 21 in scores and scores.count(max(scores)) == 1,
        lambda scores: max(scores) > 21 and scores.count(max(scores)) == 1,
        lambda scores: sum(each >= 21 for each in scores) == 1,
        lambda scores: max(scores) >= 21 and len(set(scores)) == len(scores),
        lambda scores: max(scores) >= 21 and scores[0] != scores[1],
        lambda scores: max(scores[:3]) >= 21 and scores.count(max(scores)) == 1,
        lambda scores: max(scores) >= 21 and max(scores) - sorted(scores)[-2] >= 2,
    ],
    "find_captures": [
        *(lambda card, table, n=n: fifteens(card, sets(table, range(1, n))) for n in range(2, 9)),
        lambda card, table: fifteens(card, sets(table, range(1, len(table)))),
        lambda card, table: fifteens(card, sets(table, range(2, 12))),
        lambda card, table: captures(card, table)[:1],
        lambda card, table: captures(card, table) * 2,
        lambda card, table: captures(card, table[:7]),
        lambda card, table: [(card, *some) for some in captures(card, table)],
        lambda card, table: [s for s in sets(table) if card.rank + sum(c.rank for c in s) == 15],
        lambda card, table: [
            *{(*(c.value for c in s),): s for s in captures(card, table)}.values()
        ],
    ],
    "count_sweepers": [
        lambda table, unseen: 4 * (5 <= total(table) <= 14),
        lambda table, unseen: sum(bool(captures(card, table)) for card in unseen),
        lambda table, unseen: sum(card.rank + total(table) == 15 for card in unseen),
    ],
    "chance_held": [
        lambda wanted, unseen: wanted / unseen,
        lambda wanted, unseen: min(1, 3 * wanted / unseen),
        lambda wanted, unseen: 1 - (1 - wanted / unseen) ** 3,
        lambda wanted, unseen: comb(unseen - wanted, 3) / comb(unseen, 3),
    ],
    "total_left": [
        lambda view, move: total(view.table) - total(move.taken),
        lambda view, move: total(view.table) + move.card.value,
        lambda view, move: total(view.table) + move.card.value - total(move.taken),
    ],
    "standard_error": [
        stdev,
        lambda margins: stdev(margins) / len(margins),
        lambda margins: pstdev(margins) / sqrt(len(margins)),
    ],
    "rounds_needed": [
        lambda gap, spread: ceil((spread / gap) ** 2),
        lambda gap, spread: ceil(2 * spread / gap),
        lambda gap, spread: round((2 * spread / gap) ** 2),
        lambda gap, spread: int((2 * spread / gap) ** 2) + 1,
    ],
}


def named(name, function):
    def wrapper(*arguments):
        return function(*arguments)

    wrapper.__name__ = name
    return wrapper


@pytest.mark.parametrize("name", [name for name in EXERCISES if name not in labs.WRONG])
def test_each_plausible_wrong_solution_fails_and_is_shown_its_case(name):
    for place, wrong in enumerate(
        [*WRONG[name], lambda *_: None, lambda *_: ..., lambda *_: 1 / 0]
    ):
        checked = check(named(name, wrong))
        assert not checked and not checked.passed, place
        assert checked.case.startswith(f"{name}(") and name in checked._repr_html_()


def test_captures_may_come_in_any_order_and_container():
    def find_captures(card, table):
        yield from (frozenset(some) for some in reversed(captures(card, table)))

    assert check(find_captures).passed


def test_a_teachers_own_exercise():
    def highest(hand):
        return max(hand)

    assert check(lambda hand: sorted(hand)[-1], highest).passed
    assert not check(lambda hand: hand[0], highest).passed
    assert not check(list, sorted, [cards("3o 1o")]).passed
    assert check(lambda scores: scores.pop(), lambda scores: scores[-1], [[1, 2]]).passed
    with pytest.raises(EscobaError, match="Give some cases"):
        check(len, lambda anything: 0)
