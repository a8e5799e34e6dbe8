"""The question that opens a lesson. Its rule has not been told, so nothing is recorded."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from escoba.drawing.markup import Markup, el
from escoba.drills.questions import Question
from escoba.engine.errors import IllegalError
from escoba.screens import controls
from escoba.screens.answering.attempt import Attempt, still
from escoba.screens.panel import Action, AskingPanel
from escoba.text import Message, msg


class Guess(AskingPanel):
    def __init__(self, question: Question[Any]) -> None:
        if not isinstance(question, Question):
            raise IllegalError(msg("“{text}” is not a question.", text=repr(question)[:40]))
        self.question = question
        self._ask()

    def _ask(self) -> None:
        self.attempt = Attempt(self.question, self._guessed, hints=False, counts=False)

    def _guessed(self, attempt: Attempt) -> None:
        if attempt.verdict and not attempt.verdict.correct:
            _, *explanation = attempt.verdict.sentences
            said = [msg("Not this one, but a guess costs nothing."), *explanation]
            attempt.verdict = replace(attempt.verdict, sentences=said)
        self.verdict = attempt.verdict

    def title(self) -> Message:
        return msg("Have a guess")

    def picture(self) -> Markup:
        return still(self.question)

    def questions(self) -> Sequence[Question[Any]]:
        return [self.question]

    def view(self) -> Markup:
        again = controls.button(msg("Guess again"), Action("again", self._ask))
        return el("span", hidden=True, cls="es-guess"), self.attempt.view(again)
