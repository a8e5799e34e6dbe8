"""Long work as a generator, so that a terminal or a widget can show progress without a thread."""

from collections.abc import Callable, Generator
from typing import TypeVar, cast

T = TypeVar("T")
LongTask = Generator[float, None, T]  # yields the share that is done, and returns the result


def finish(work: LongTask[T], show: Callable[[float], None] | None = None) -> T:
    while True:
        try:
            share = next(work)
        except StopIteration as end:
            result: T = end.value
            return result
        if show:
            show(share)


def within(start: float, end: float, work: LongTask[T]) -> LongTask[T]:
    """As one stretch of a longer work."""
    while True:
        try:
            share = next(work)
        except StopIteration as done:
            return cast(T, done.value)
        yield start + share * (end - start)
