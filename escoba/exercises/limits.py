"""Stop a function that never ends. Pyodide has no threads or signals, so this traces its lines."""

import sys
from collections.abc import Callable, Iterator
from itertools import islice
from time import monotonic
from types import FrameType
from typing import Any, TypeVar

MOST_ITEMS = 1_000_000  # from one generator
T = TypeVar("T")


class TooSlow(BaseException):
    """Not an `Exception`, so that the learner's own `except Exception` lets it through."""


class TooMany(Exception):
    """A generator gave more than `MOST_ITEMS`."""


def listed(items: Iterator[T]) -> list[T]:
    found = [*islice(items, MOST_ITEMS + 1)]
    if len(found) > MOST_ITEMS:
        raise TooMany
    return found


class _Watch:
    def __init__(self, seconds: float, caller: FrameType) -> None:
        self.deadline, self.caller = monotonic() + seconds, caller
        self.is_on, self.has_stopped = True, False

    def trace(self, frame: FrameType, event: str, argument: object) -> Any:
        if event == "call" and frame.f_globals.get("__package__") == "escoba.engine":
            return None  # it ends, and tracing it would slow every search
        if self.is_on and event in ("call", "line") and monotonic() > self.deadline:
            self.has_stopped = True
            raise TooSlow(_Reminder(self))
        return self.trace

    def resume(self, frame: FrameType | None) -> None:
        if self.is_on:
            sys.settrace(self.trace)
            while frame and frame is not self.caller:
                frame.f_trace, frame = self.trace, frame.f_back


class _Reminder:
    """Python stops tracing when a tracer raises. This starts it again after a bare `except:`."""

    def __init__(self, watch: _Watch) -> None:
        self.watch = watch

    def __del__(self) -> None:
        if self.watch.is_on:
            self.watch.resume(sys._getframe(1))


def within(seconds: float, work: Callable[[], T]) -> T:
    """The result of `work`, or `TooSlow`. A loop inside one call of a built-in is not stopped."""
    watch, earlier = _Watch(seconds, sys._getframe()), sys.gettrace()
    sys.settrace(watch.trace)
    try:
        result = work()
    finally:
        watch.is_on = False
        sys.settrace(earlier)
    if watch.has_stopped:
        raise TooSlow
    return result
