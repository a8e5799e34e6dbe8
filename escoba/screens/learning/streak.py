"""A timed streak: quick captures that get harder, until one is wrong or too slow."""

from escoba.drawing.markup import Markup, el
from escoba.drills.questions import Verdict
from escoba.drills.skills import LEVELS, question
from escoba.engine.rules import Rules
from escoba.progress import events
from escoba.progress.pace import seconds_since
from escoba.progress.store import Progress
from escoba.screens import controls
from escoba.screens.answering.attempt import Attempt, record
from escoba.screens.panel import Action, scoped
from escoba.screens.tutoring import chips
from escoba.text import msg

SECONDS = 20
PER_LEVEL = 4


class Streak:
    def __init__(self, learner: Progress, seed: int, rules: Rules) -> None:
        self.learner, self.seed, self.rules = learner, seed, rules
        self.asked = self.length = 0
        self.attempt: Attempt | None = None
        self.verdict: Verdict | None = None  # the last
        self.running = False

    def _level(self) -> int:
        return min(1 + self.length // PER_LEVEL, LEVELS[-1])

    def _ask(self, length: int) -> None:
        self.length, self.asked, self.running = length, self.asked + 1, True
        made = question("captures", self._level(), f"{self.seed}/{self.asked}", self.rules)
        self.attempt, self.asked_at = Attempt(made, self._answered, hints=False), events.now()

    def _answered(self, attempt: Attempt) -> None:
        record(self.learner, attempt, self._level(), seconds=seconds_since(self.asked_at))
        self.verdict = attempt.verdict
        if attempt.verdict and attempt.verdict.correct:
            self._ask(self.length + 1)
            if self.length > self.learner.history.best_streak:  # now, for the streak may be left
                self.learner.record("streak", length=self.length)
        else:
            self._end()

    def _end(self) -> None:
        self.running = False

    def view(self) -> Markup:
        best = self.learner.history.best_streak
        labels = chips(
            self.learner,
            controls.chip(msg("In a row: {n}", n=self.length), "good"),
            controls.chip(msg("Your best: {n}", n=best)),
        )
        begin = controls.button(msg("Start the clock"), Action("begin", self._ask, 0), main=True)
        if self.attempt and self.running:
            bar = el("span", style=f"width:100%;animation-duration:{SECONDS}s")
            clock = el("span", bar, cls="es-meter es-clock", data_key=f"clock{self.asked}")
            late = controls.timer(1000 * SECONDS, Action(f"late:{self.asked}", self._end))
            return (
                labels,
                clock,
                [scoped(part, self.asked) for part in el("div", self.attempt.view()).children],
                late,
            )
        if self.attempt and self.attempt.verdict:
            return labels, self.attempt.view(begin)
        rule = msg("You have {n} seconds for each capture. One slip ends the streak.", n=SECONDS)
        said = controls.note(bool(self.attempt) and msg("Time is up."), rule)
        return labels, controls.status(said), controls.buttons(begin)
