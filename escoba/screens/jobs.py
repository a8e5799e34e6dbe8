"""Long work in a widget: a little at each tick of the page's timer, under a progress bar."""

import time
from collections.abc import Callable
from typing import Any

from escoba.drawing.markup import Markup
from escoba.long_tasks import LongTask, T
from escoba.screens import controls
from escoba.screens.panel import Action
from escoba.text import Message

_SLICE = 0.25  # seconds of work between two drawings


class Job:
    def __init__(self) -> None:
        self._running: tuple[LongTask[Any], Callable[[Any], object], Message] | None = None
        self._share, self._ticks = 0.0, 0

    def start(self, work: LongTask[T], done: Callable[[T], object], label: Message) -> object:
        """Short work is done at once, and shows no bar."""
        self.show(work, done, label)
        return self._step()

    def show(self, work: LongTask[T], done: Callable[[T], object], label: Message) -> None:
        """The bar comes first, and the work begins at its first tick."""
        self._running, self._share = (work, done, label), 0.0

    def _step(self) -> object:
        """Gives what `done` gives, which may be a file to download."""
        running, self._running = self._running, None  # an error ends the job
        if running is None:
            return None
        until = time.monotonic() + _SLICE
        try:
            self._share = next(running[0])
            while time.monotonic() < until:
                self._share = next(running[0])
        except StopIteration as end:
            return running[1](end.value)
        self._running, self._ticks = running, self._ticks + 1
        return None

    def view(self) -> Markup:
        """None when there is no work."""
        return self._running and (
            controls.note(self._running[2]),
            controls.meter(self._share, self._running[2]),
            controls.timer(10, Action(f"tick:{self._ticks}", self._step), job=True),
        )
