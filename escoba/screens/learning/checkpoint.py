"""A lesson's checkpoint: a few questions without hints, whose result counts toward progress."""

from collections.abc import Sequence
from datetime import datetime
from math import ceil
from typing import Any

from escoba.drawing.markup import Markup, el
from escoba.drills.questions import Question
from escoba.drills.skills import SKILLS
from escoba.engine.chance import fresh_seed
from escoba.progress import events
from escoba.progress.history import PASS_SHARE
from escoba.progress.outline import checkpoint_question, lesson_numbered
from escoba.progress.pace import seconds_since
from escoba.progress.store import Progress
from escoba.screens import controls
from escoba.screens.answering.attempt import Attempt, record, still
from escoba.screens.panel import Action, AskingPanel, PersonalPanel
from escoba.screens.tutoring import chips, lesson_link
from escoba.text import Message, msg


class Checkpoint(AskingPanel, PersonalPanel):
    def __init__(self, learner: Progress, lesson: int, seed: int | None) -> None:
        super().__init__(learner)
        self.count = len(lesson_numbered(lesson).checkpoint)
        self.needed = ceil(PASS_SHARE * self.count)
        self.lesson = lesson
        last_seed, results = learner.history.begun.get(lesson, (0, []))
        if 0 < len(results) < self.count and seed in (None, last_seed):
            self._begin(last_seed, results)
        else:
            self._begin(fresh_seed() if seed is None else seed)
        self.asked_at: datetime | None = None  # it waits at the foot of its lesson

    def _begin(self, seed: int, results: Sequence[tuple[str, bool]] = ()) -> None:
        self.seed, self.results = seed, [*results]
        self._ask()

    def _ask(self) -> None:
        self.place, self.asked_at = len(self.results), events.now()
        if self.place < self.count:
            made, self.level = checkpoint_question(self.lesson, self.place, self.seed)
            self.attempt = Attempt(made, self._answered, hints=False)

    def _right(self) -> int:
        return sum(right for _, right in self.results)

    def _answered(self, attempt: Attempt) -> None:
        self.verdict = attempt.verdict
        where, seconds = [self.lesson, self.seed, self.place], seconds_since(self.asked_at)
        record(self.learner, attempt, self.level, checkpoint=where, seconds=seconds)
        correct = bool(attempt.verdict and attempt.verdict.correct)
        self.results.append((attempt.question.skill, correct))
        if len(self.results) == self.count:
            result = {"lesson": self.lesson, "right": self._right(), "of": self.count}
            self.learner.record("checkpoint", **result)

    def title(self) -> Message:
        return msg("Checkpoint")

    def picture(self) -> Markup:
        return still(checkpoint_question(self.lesson, 0, 0)[0])

    def questions(self) -> Sequence[Question[Any]]:
        return [checkpoint_question(self.lesson, place, 0)[0] for place in range(self.count)]

    def view(self) -> Markup:
        if self.place == self.count:
            return chips(
                self.learner,
            ), self._report()
        done = self.lesson in self.learner.history.passed
        label = msg("Next question") if self.place + 1 < self.count else msg("See the result")
        return (
            chips(
                self.learner,
                controls.chip(msg("Question {n} of {count}", n=self.place + 1, count=self.count)),
                controls.chip(msg("To pass: {n} right", n=self.needed)),
                done and controls.chip(msg("Done"), "good"),
            ),
            self.attempt.view(controls.button(label, Action("next", self._ask), main=True)),
        )

    def _report(self) -> Markup:
        passed = self._right() >= self.needed
        score = msg("You got {n} of {count} right.", n=self._right(), count=self.count)
        then = (
            msg("You passed, and this lesson now counts as done.")
            if passed
            else msg("You need {n}. Look back over the lesson, and try again.", n=self.needed)
        )
        rows = []
        for name in dict.fromkeys(skill for skill, _ in self.results):
            highlights = [right for skill, right in self.results if skill == name]
            count = msg("{n} of {count}", n=sum(highlights), count=len(highlights))
            advice = "✓" if all(highlights) else lesson_link(min(SKILLS[name].lesson, self.lesson))
            rows.append((SKILLS[name].title, count, advice))
        again = Action("again", self._begin, self.seed + 1)
        return (
            controls.status(
                controls.note(el("strong", score), then, tone="good" if passed else "bad")
            ),
            controls.sheet((msg("Skill"), msg("Right"), msg("To reread")), rows),
            controls.buttons(controls.button(msg("Try again"), again, main=not passed)),
        )
