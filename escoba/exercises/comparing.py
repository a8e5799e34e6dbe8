"""Whether a learner's answer is the right one."""

from collections.abc import Collection, Iterable, Mapping, Set
from dataclasses import fields, is_dataclass
from decimal import Decimal
from fractions import Fraction
from math import isclose, isnan
from numbers import Rational, Real
from typing import Any

from escoba import Move, Round, View
from escoba.engine.cards import Cards

ROUNDING = 1e-9


def same(given: Any, right: Any, tolerance: float = 0) -> bool:
    """Numbers may differ by `tolerance`, at any depth. No container is told from another."""
    try:
        return _Comparison(tolerance).same(given, right)
    except (TypeError, ValueError, ArithmeticError):  # they cannot even be compared
        return False


class _Comparison:
    def __init__(self, tolerance: float) -> None:
        self.tolerance = tolerance
        self.begun: set[tuple[int, int]] = set()  # objects may refer to each other

    def same(self, given: Any, right: Any) -> bool:
        given, right = _plain(given, right), _plain(right, given)
        if given is right:
            return True
        if isinstance(right, Move | Round | View):
            return bool(given == right)
        if isinstance(right, Real | Decimal) and isinstance(given, Real | Decimal):
            return self._close(given, right)
        if isinstance(right, Mapping) and isinstance(given, Mapping):
            return self._same_mappings(given, right)
        if _is_container(right) and _is_container(given):
            return len(given) == len(right) and self._same_items(given, right)
        if type(given) is type(right) and (names := _attributes(given, right)):
            return self._same_objects(given, right, names)
        return bool(given == right)

    def _close(self, given: Any, right: Any) -> bool:
        if isinstance(right, bool):
            return bool(given == right)
        if isinstance(right, Rational) and isinstance(given, Rational):
            return abs(Fraction(given) - Fraction(right)) <= self.tolerance
        if isnan(right):
            return isnan(given)
        return isclose(given, right, rel_tol=ROUNDING, abs_tol=self.tolerance + ROUNDING)

    def _same_mappings(self, given: Mapping[Any, Any], right: Mapping[Any, Any]) -> bool:
        if given.keys() == right.keys():
            return all(self.same(given[key], right[key]) for key in right)
        if len(given) != len(right):
            return False
        keys = _Comparison(0)  # a key is a label, so it may differ only by rounding
        pairs = zip(sorted(given), sorted(right), strict=True)
        return all(keys.same(a, b) and self.same(given[a], right[b]) for a, b in pairs)

    def _same_items(self, given: Collection[Any], right: Collection[Any]) -> bool:
        if isinstance(right, Set):
            return right == set(given) or self.same(sorted(given), sorted(right))
        if all(isinstance(each, Cards) for each in right):  # captures may come in any order
            sets = [sorted(each) for each in given if isinstance(each, Iterable)]
            return sorted(sets) == sorted(map(sorted, right)) and len(sets) == len(given)
        return all(map(self.same, given, right))

    def _same_objects(self, given: object, right: object, names: list[str]) -> bool:
        if (pair := (id(given), id(right))) in self.begun:
            return True
        self.begun.add(pair)
        return all(self.same(getattr(given, n, ...), getattr(right, n, ...)) for n in names)


def _attributes(given: Any, right: Any) -> list[str]:
    """What to compare in a dataclass, or in copies of an object that has no `==` of its own."""
    if callable(right):
        return []
    if is_dataclass(right):
        return [each.name for each in fields(right) if each.compare]
    has_equality = any("__eq__" in vars(kind) for kind in type(right).__mro__[:-1])
    if not has_equality and hasattr(right, "__dict__"):
        return [*vars(right).keys() | vars(given).keys()]
    return []


def _is_container(value: object) -> bool:
    return isinstance(value, Collection) and not isinstance(value, str | bytes | Mapping)


def _plain(value: Any, other: Any) -> Any:
    """NumPy's and pandas' values as Python's own, without importing either."""
    library = type(value).__module__.partition(".")[0]
    has_labels = isinstance(other, Mapping) or hasattr(other, "to_dict")
    if library == "pandas" and hasattr(value, "to_dict") and has_labels:
        return value.to_dict()
    if library in ("numpy", "pandas") and hasattr(value, "tolist"):
        return value.tolist()
    return value
