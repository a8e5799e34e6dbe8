"""A chart from rounds that were played earlier, which the learner can have played afresh."""

from collections.abc import Callable
from threading import Lock

from escoba.drawing.markup import Markup
from escoba.drawing.stills import Picture, caption
from escoba.engine.chance import fresh_seed
from escoba.long_tasks import LongTask
from escoba.screens import controls
from escoba.screens.jobs import Job
from escoba.screens.panel import Action, Panel
from escoba.text import Message, msg

_RECORDED = msg("These rounds were played earlier, when the lesson was written.")
_PLAYING = Lock()


def _in_turn(rounds: LongTask[Picture]) -> LongTask[Picture]:
    """When a whole class tries it at once, one pupil's bots play at a time, so no press waits."""
    while True:
        try:
            with _PLAYING:
                share = next(rounds)
        except StopIteration as end:
            chart: Picture = end.value
            return chart
        yield share


class ExperimentPanel(Panel):
    """`run` plays the rounds on the decks of a seed."""

    def __init__(self, recorded: Picture, run: Callable[[int], LongTask[Picture]]) -> None:
        self.recorded = self.chart = recorded
        self.run, self.job = run, Job()

    def _start(self) -> None:
        rounds, playing = _in_turn(self.run(fresh_seed())), msg("The bots are playing…")
        self.job.show(rounds, lambda chart: setattr(self, "chart", chart), playing)

    def value(self) -> Picture:
        return self.chart

    def title(self) -> Message:
        return msg("An experiment")

    def picture(self) -> Markup:
        return self.recorded.element.children, caption(_RECORDED)

    def view(self) -> Markup:
        fresh = msg("These rounds were played just now, on new decks. Did much change?")
        again = controls.button(msg("Play new rounds now"), Action("run", self._start))
        said = controls.note(_RECORDED if self.chart is self.recorded else fresh)
        return self.chart.element, self.job.view() or (
            controls.status(said),
            controls.buttons(again),
        )
