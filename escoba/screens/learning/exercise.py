"""Set questions, in order, each of which may be tried again. In a class, the first try counts."""

from collections.abc import Sequence
from typing import Any

from escoba.drawing.markup import Markup, el
from escoba.drills.questions import Question
from escoba.engine.errors import IllegalError
from escoba.progress.history import Try
from escoba.progress.store import Progress
from escoba.screens import controls
from escoba.screens.answering.attempt import Attempt, record, still
from escoba.screens.panel import Action, AskingPanel
from escoba.text import Message, msg


class Exercise(AskingPanel):
    def __init__(
        self, questions: Sequence[Question[Any]], badges: bool, learner: Progress, counts: bool
    ) -> None:
        if not questions:
            raise IllegalError(msg("An exercise needs at least one question."))
        if stray := [each for each in questions if not isinstance(each, Question)]:
            raise IllegalError(
                msg(
                    "“{text}” is not a question. Give each by itself, as in {code}.",
                    text=repr(stray[0])[:40],
                    code="exercise(first, second)",
                )
            )
        self.asked = questions
        self.badges, self.learner = badges, learner
        self._uncounted = {n for n, each in enumerate(questions) if counts and each.skill}
        self._go(0)

    def _go(self, place: int) -> None:
        self.place = place
        self.attempt = Attempt(self.asked[place], self._tried, badges=self.badges, counts=False)
        self.attempt.form.adds_up = place not in self._uncounted

    def _tried(self, attempt: Attempt) -> None:
        self.verdict = attempt.verdict
        if self.place in self._uncounted:
            self._uncounted.remove(self.place)
            record(self.learner, attempt, None)
        elif verdict := attempt.verdict:
            tried = Try(attempt.question.skill, verdict.correct, verdict.mistake)
            self.learner.history.latest.append(tried)

    def title(self) -> Message:
        return msg("Your turn")

    def picture(self) -> Markup:
        return still(self.asked[0])

    def questions(self) -> Sequence[Question[Any]]:
        return self.asked

    def view(self) -> Markup:
        count, verdict = len(self.asked), self.attempt.verdict
        solved, last = bool(verdict and verdict.correct), self.place == count - 1
        again = Action("again", self._go, self.place)
        onward = Action("next", self._go, (self.place + 1) % count)
        after = [
            (not solved or count == 1)
            and controls.button(msg("Try again"), again, main=not solved),
            not last and controls.button(msg("Next question"), onward, main=solved),
            last and count > 1 and controls.button(msg("Start again"), onward),
        ]
        place = controls.chip(msg("Question {n} of {count}", n=self.place + 1, count=count))
        return count > 1 and el("div", place, cls="es-chips"), self.attempt.view(after)
