"""`check` with a teacher's own solution and cases."""

import sys
from collections import deque
from dataclasses import dataclass
from fractions import Fraction
from itertools import count
from math import inf, nan
from random import Random

import numpy
import pandas
import pytest

from escoba import EscobaError, Round, View, cards, shuffled_deck
from escoba.exercises import check
from escoba.lab import finish, suppose


def passes(given, right, **options):
    return bool(check(lambda _: given, lambda _: right, [0], **options))


def test_a_failure_is_false_and_an_assertion_tells_its_case():
    assert check(abs, abs, [-1])
    failed = check(abs, lambda n: n, [1, -1])
    assert not failed
    assert str(AssertionError(failed)).endswith("This should give -1, but it gave 1.\nabs(-1)")


def spins(n):
    while n: pass  # fmt: skip  # noqa: E701


def swallows_errors(n):
    while n:
        try:
            spins(n)
        except Exception:
            continue


def swallows_everything(n):
    while n:
        try:
            spins(n)
        except BaseException:
            continue


def gives_up_quietly(n):
    try:
        spins(n)
    except BaseException:
        return None


def never_yields(n):
    spins(n)
    yield from ()


def adds_for_ever(n):
    return sum(each for each in count()) if n else None


def plays_for_ever(n):
    while n:
        finish(Round.start(shuffled_deck(n)))


@pytest.mark.parametrize(
    "endless",
    [spins, swallows_errors, swallows_everything, gives_up_quietly, adds_for_ever, plays_for_ever],
)
def test_an_endless_loop_is_stopped_and_its_case_is_named(endless):
    tracer = sys.gettrace()
    checked = check(endless, lambda n: None, [0, 7], seconds=0.1)
    assert not checked and checked.case == f"{endless.__name__}(7)"
    assert "ran too long" in str(checked) and sys.gettrace() is tracer


def test_an_endless_generator_is_stopped():
    assert "never ends" in str(check(count, lambda n: [n], [7]))
    for endless in (never_yields, lambda n: (each for each in count(n))):
        checked = check(endless, lambda n: [], [7], seconds=0.05)
        assert not checked and checked.case.endswith("(7)")
    with pytest.raises(EscobaError, match="more than"):
        check(abs, count, [7])
    with pytest.raises(EscobaError, match="more than"):
        check(abs, abs, count())


def test_the_usual_limit_grows_with_the_solutions_time(monkeypatch):
    def slow(n):
        return sum(each for each in range(n))

    monkeypatch.setattr("escoba.exercises.SECONDS", 0)
    monkeypatch.setattr("escoba.exercises.TIMES_SLOWER", 1000)
    assert check(slow, slow, [50_000])
    assert not check(spins, slow, [1])


def test_leaving_python_and_endless_recursion_are_failures():
    def deeper(n):
        return deeper(n + 1)

    assert "SystemExit" in str(check(sys.exit, abs, [1]))
    assert "RecursionError" in str(check(deeper, abs, [1]))


def test_each_call_has_its_own_arguments():
    def empty(some):
        size = len(some)
        some.clear()
        return size

    cases = [{1, 2}, {"a": 1}, [1], deque([1]), bytearray(b"a")]
    assert check(empty, empty, cases) and all(cases)
    assert check(lambda pair: empty(pair[0]), lambda pair: empty(pair[0]), [(({1},),)])
    assert check(sum, sum, [iter([1, 2])]) and not check(lambda _: 0, sum, [iter([1, 2])])
    assert check(Random.random, Random.random, [Random(1)])
    assert check(lambda module: module.maxsize, lambda _: sys.maxsize, [sys])
    assert check(lambda some: empty(some) + 1, empty, [{1}]).case == "<lambda>({1})"


class Node:
    def __init__(self, weight):
        self.weight, self.next = weight, self


@dataclass
class Point:
    x: float


NEARLY = 0.1 + 0.2


@pytest.mark.parametrize(
    ("near", "right", "wrong"),
    [
        ([NEARLY], (0.3,), [0.31]),
        ({"a": [(1, NEARLY)]}, {"a": [(1, 0.3)]}, {"a": [(1, 0.4)]}),
        ({NEARLY: 1}, {0.3: 1}, {0.3: 1, 0.4: 1}),
        ({NEARLY, 1}, {0.3, 1}, [0.3, 0.3]),
        (Point(NEARLY), Point(0.3), Point(0.4)),
        (Node(NEARLY), Node(0.3), Node(0.4)),
        (NEARLY * 10, 3, 3.001),
        (Fraction(3, 10), NEARLY, "0.3"),
        (10**30, 10**30, 10**30 + 1),
        (1e300, 1e300, 10**400),
        ([float("nan"), inf], [nan, inf], [0, inf]),
        (numpy.array([[NEARLY, 1]]), [[0.3, 1]], numpy.array([0.3, 1])),
        ([NEARLY, 1], numpy.array([0.3, 1]), 0.3),
        ({"a": numpy.arange(2)}, {"a": numpy.arange(2)}, {"a": numpy.arange(3)}),
        (numpy.float32(0.5), 0.5, numpy.array([0.5, 0.5])),
        (numpy.True_, True, numpy.array([True, True])),
        (pandas.Series({"a": NEARLY}), {"a": 0.3}, pandas.Series({"b": 0.3})),
        (pandas.DataFrame([NEARLY]), pandas.DataFrame([0.3]), pandas.DataFrame([0.4])),
        ([cards("1o")], [cards("1o")], [[1, "o"]]),
        ([], [], ""),
    ],
)
def test_rounding_is_forgiven_at_any_depth_and_nothing_more(near, right, wrong):
    assert passes(near, right) and not passes(wrong, right)


def test_a_teacher_sets_the_tolerance():
    assert passes({"p": [0.26, 0.02, 101]}, {"p": [0.25, 0, 101]}, tolerance=0.03)
    assert passes(98, 100, tolerance=2) and not passes(97, 100, tolerance=2)
    assert not passes(False, True, tolerance=2) and not passes({2: 1}, {1: 1}, tolerance=2)
    assert "to within 0.03" in str(check(abs, lambda _: 0.25, [0.3], tolerance=0.03))


@pytest.mark.parametrize("name", ["tolerance", "seconds"])
@pytest.mark.parametrize("amount", [-1, "1", nan, inf])
def test_a_limit_must_be_a_number(name, amount):
    with pytest.raises(EscobaError, match=f"{name} must be a number"):
        check(abs, abs, [1], **{name: amount})


def test_cases_may_be_an_array():
    assert check(lambda n: n + n, lambda n: 2 * n, numpy.arange(3))


def test_a_round_in_a_case_can_be_pasted():
    start = Round.start(shuffled_deck(1)).play("6c:1o+10e")
    for game in (start, finish(start)):
        case = check(id, lambda _: None, [game]).case
        again = eval(case, {"id": lambda same: same, "suppose": suppose, "View": View})
        assert [*map(set, again.hands)] == [*map(set, game.hands)]
        assert (again.stock, again.history, again.tally()) == (
            game.stock,
            game.history,
            game.tally(),
        )
