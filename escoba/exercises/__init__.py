"""Exercises that check themselves: a learner's function is tried against a reference."""

from collections.abc import Callable, Iterable, Iterator
from copy import deepcopy
from functools import partial
from inspect import isfunction, signature
from math import isfinite
from numbers import Real
from time import monotonic
from typing import Any

from escoba import IllegalError, Move, Round, View
from escoba.drawing.markup import el
from escoba.drawing.stills import Picture, caption
from escoba.drills.questions import one_of
from escoba.exercises.cases import EXERCISES, Arguments, by_names
from escoba.exercises.comparing import same
from escoba.exercises.limits import MOST_ITEMS, TooMany, TooSlow, listed, within
from escoba.text import Message, course_languages, msg, translate

__all__ = ["check"]

# A case may take so many seconds, and so many times as long as the solution took.
SECONDS, TIMES_SLOWER = 3, 50
LONGEST_ARGUMENT = 1000  # characters shown


class Checked(Picture):
    """What `check` found. It is true only if the function passed."""

    def __init__(self, passed: bool, said: Message, case: str = "") -> None:
        style = "font-family:monospace;margin:6px;overflow-wrap:anywhere"
        super().__init__(caption(said), el("div", case, dir="ltr", style=style) if case else None)
        self.passed, self.said, self.case = passed, said, case

    def __bool__(self) -> bool:
        return self.passed

    def __str__(self) -> str:
        lines = [translate(self.said, lang) for lang in course_languages()]
        return "\n".join([*lines, self.case]).strip()


class _Items(list[object]):
    """An iterator among the arguments, kept so that each call can read it from its start."""


def _copied(argument: object) -> object:
    if isinstance(argument, Move | Round | View):  # they cannot change
        return argument
    if isinstance(argument, _Items):
        return iter(deepcopy(argument))
    try:
        return deepcopy(argument)
    except TypeError:  # a module, say
        return argument


def _result(function: Callable[..., object], arguments: list[object]) -> object:
    given = function(*arguments)
    return listed(given) if isinstance(given, Iterator) else given


def _written(argument: object) -> str:
    """As code that the learner can paste."""
    if isinstance(argument, View):
        return f'View.parse("{argument.notation()}")'
    if isinstance(argument, Round):
        others = [hand for seat, hand in enumerate(argument.hands) if seat != argument.turn]
        hidden = " ".join(str(card) for some in (*others, argument.stock) for card in some)
        return f'suppose({_written(argument.view())}, "{hidden}")'
    if type(argument) is list and any(isinstance(each, Round | View) for each in argument):
        return f"[{', '.join(map(_written, argument))}]"
    text = argument.__name__ if isfunction(argument) else repr(argument)
    return text if len(text) <= LONGEST_ARGUMENT else f"{text[:LONGEST_ARGUMENT]}…"


def _fault(
    function: Callable[..., object],
    solution: Callable[..., object],
    arguments: Arguments,
    tolerance: float,
    seconds: float | None,
) -> Message | None:
    """What is wrong with the function in this case, if anything."""
    began = monotonic()
    right = _result(solution, [*map(_copied, arguments)])
    if seconds is None:
        seconds = SECONDS + TIMES_SLOWER * (monotonic() - began)
    try:
        given = within(seconds, partial(_result, function, [*map(_copied, arguments)]))
    except TooSlow:
        return msg("Your function ran too long here, so I stopped it. Does every loop end?")
    except TooMany:
        return msg("Your function gives one item after another here, and never ends.")
    except (Exception, SystemExit) as error:
        return msg("Your function stopped with {error}", error=repr(error)[:200])
    if same(given, right, tolerance):
        return None
    shown = {"right": repr(right)[:300], "given": repr(given)[:200]}
    if given is None or given is ...:
        return msg("Your function returns nothing here. It should give {right}.", **shown)
    if tolerance:
        return msg(
            "Not yet. This should give {right}, to within {tolerance}, but it gave {given}.",
            **shown,
            tolerance=repr(tolerance),
        )
    return msg("Not yet. This should give {right}, but it gave {given}.", **shown)


def _arguments(case: object) -> Arguments:
    given = case if type(case) is tuple else (case,)
    return tuple(_Items(listed(each)) if isinstance(each, Iterator) else each for each in given)


def _check_amount(name: str, amount: object) -> None:
    if not isinstance(amount, Real) or not isfinite(amount) or amount < 0:
        raise IllegalError(msg("{name} must be a number, 0 or more.", name=name))


def check(
    function: Callable[..., object],
    solution: Callable[..., object] | None = None,
    cases: Iterable[Any] | None = None,
    *,
    tolerance: float = 0,
    seconds: float | None = None,
) -> Checked:
    """Try a function on many cases, and show the first that fails. The result is then false.

    Without a `solution`, the function's name says which of the course's exercises it is.
    Each number in an answer may be off by `tolerance`, and each case may take `seconds`.

    >>> def value(rank):
    ...     return rank if rank < 8 else rank - 2
    >>> assert check(value)
    >>> check(lambda pile: 0, solution=lambda pile: sum(card.rank == 7 for card in pile)).passed
    False
    """
    _check_amount("tolerance", tolerance)
    _check_amount("seconds", 0 if seconds is None else seconds)
    name = getattr(function, "__name__", str(function))
    if solution is None:
        solution, own_cases = EXERCISES[one_of(name, EXERCISES)]
        cases = own_cases() if cases is None else cases
    elif cases is None:
        cases = by_names([*signature(solution).parameters])
    try:
        tried = [] if cases is None else [*map(_arguments, listed(iter(cases)))]
        for arguments in tried:
            if fault := _fault(function, solution, arguments, tolerance, seconds):
                return Checked(False, fault, f"{name}({', '.join(map(_written, arguments))})")
    except TooMany:
        raise IllegalError(
            msg("The cases or the solution give more than {n} items.", n=MOST_ITEMS)
        ) from None
    if not tried:
        known = "view, hand, table, unseen, pile, move, card"
        raise IllegalError(
            msg("Give some cases, or name the solution's parameters from {known}.", known=known)
        )
    return Checked(True, msg("Right! Your function passes all {n} cases.", n=len(tried)))
