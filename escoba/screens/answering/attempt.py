"""One question being answered: its form, its hints and its verdict."""

from collections.abc import Callable
from typing import Any

from escoba.drawing.markup import Markup, el
from escoba.drawing.stills import caption
from escoba.drills.questions import Hint, Question, Verdict
from escoba.progress.store import Progress
from escoba.screens import controls
from escoba.screens.answering import form_for
from escoba.screens.answering.forms import Form
from escoba.screens.coaching import mistake_note, try_another
from escoba.screens.panel import Action
from escoba.text import msg


def verdict_notes(
    verdict: Verdict, was_shown: bool = False, form: Form[Any] | None = None
) -> Markup:
    said, solution = verdict.sentences, verdict.solution
    heading, *rest = said[: len(said) - len(solution)]
    if verdict.advice:
        return mistake_note(heading, verdict.advice, rest)
    tone = "good" if verdict.correct else "bad"
    praise = verdict.praise
    rest = [sentence for sentence in rest if sentence is not praise]
    if verdict.correct and was_shown:
        heading = msg("That is right, but it does not count once an answer has been shown.")
        tone, praise = "info", None
    worked = form.worked(solution) if form and solution else solution
    return (
        controls.note((el("strong", heading), praise and (" ", praise)), *rest, tone=tone),
        solution and controls.note(el("strong", "✓ ", msg("The right answer")), *worked),
    )


class Attempt:
    """`done` is called once, when the learner has answered."""

    def __init__(
        self,
        question: Question[Any],
        done: Callable[["Attempt"], None] | None = None,
        *,
        hints: bool = True,
        badges: bool = False,
        counts: bool = True,
    ) -> None:
        self.question = question
        self.form = form_for(question, self._submit, badges=badges)
        self.verdict: Verdict | None = None
        self.hints: list[Hint] = []  # those given so far
        self.hint_count = len(question.nudges()) + 1 if hints else 0
        self._done, self._counts = done, counts

    def _submit(self, answer: object) -> None:
        self.verdict = self.question.check(answer)
        self.form.locked, self.form.highlights = True, self.verdict.highlights
        if self._done:
            self._done(self)

    def _hint(self) -> None:
        self.hints.append(self.question.hints()[len(self.hints)])
        self.form.highlights, self.form.adds_up = self.hints[-1].highlights, True

    def view(self, *after: Markup) -> Markup:
        """`after` are the buttons to offer once the question is answered."""
        if self.verdict:
            shown = self._counts and 0 < len(self.hints) == self.hint_count
            feedback = verdict_notes(self.verdict, shown, self.form)
            missed = None if self.verdict.correct else self.question.to_analyse()
            offered: Markup = after, try_another(missed) if missed else None
        else:
            said = self.hints[-1].sentences if self.hints else ()
            left = self.hint_count - len(self.hints)
            feedback = controls.note(
                controls.joined(self.form.worked(said) if said and not left else said)
            )
            label = msg("Hint") if left > 1 else msg("Show the answer")
            hint = controls.button(label, Action("hint", self._hint)) if left else None
            offered = self.form.controls(msg("Check")), hint
        return (
            controls.prompt(self.question),
            self.form.stage(),
            controls.status(feedback if self.verdict or self.hints else None),
            controls.buttons(offered),
        )


def record(learner: Progress, attempt: Attempt, level: int | None, **more: object) -> None:
    if attempt.verdict:
        learner.answered(attempt.question, attempt.verdict, level, len(attempt.hints), **more)


def still(question: Question[Any]) -> Markup:
    return caption(question.prompt()), question.picture()
