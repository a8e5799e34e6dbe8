"""A tournament between two bots, with a progress bar, an interval and a chart."""

import io
from collections.abc import Callable, Iterator
from contextlib import redirect_stderr, redirect_stdout

from escoba.bots import Result
from escoba.bots.tournaments import findings, margins_chart
from escoba.drawing.markup import Markup, el
from escoba.drawing.stills import caption
from escoba.screens import controls
from escoba.screens.panel import Action, Panel
from escoba.text import Message, msg

PRINTED = 4000  # characters


class Contest(Panel):
    def __init__(self, begin: Callable[[], Iterator[Result]], decks: int) -> None:
        begin()  # refuses bad arguments now, and not at the first click
        self.begin, self.decks = begin, decks
        self.coming: Iterator[Result] | None = None
        self.result: Result | None = None
        self.printed = ""  # the end of it

    def _start(self) -> None:
        self.coming, self.result, self.printed = self.begin(), None, ""

    def _step(self) -> None:
        coming, self.coming = self.coming, None  # so that a bot's error stops the tournament
        try:
            # What a click prints belongs to no cell, so Jupyter would show it nowhere.
            with redirect_stdout(out := io.StringIO()), redirect_stderr(out):
                if coming and (result := next(coming, None)):
                    self.coming, self.result = coming, result
        finally:
            self.printed = (self.printed + out.getvalue())[-PRINTED:]

    def value(self) -> Result | None:
        return self.result

    def title(self) -> Message:
        return msg("Tournament")

    def _method(self) -> Message:
        return msg("Both bots play the same {n} decks, from every seat.", n=self.decks)

    def picture(self) -> Markup:
        return caption(self._method())

    def view(self) -> Markup:
        played = len(self.result.margins) if self.result else 0
        over = None if self.coming else self.result
        running = (
            controls.button(msg("Stop"), Action("stop", setattr, self, "coming", None)),
            controls.timer(0, Action(f"step:{played}", self._step)),
        )
        start = controls.button(
            msg("Start the tournament"), Action("start", self._start), main=True
        )
        return (
            el("p", self._method()),
            controls.buttons(running if self.coming else start),
            controls.meter(played / self.decks, self.title()),
            controls.status(controls.note(*findings(over)) if over else None),
            self.printed
            and controls.step(
                msg("The end of what the bots printed"),
                el("pre", self.printed, cls="es-printed", dir="ltr", tabindex=0),
            ),
            controls.on_felt(margins_chart(self.result)) if self.result else None,
        )
