"""For one who knows the game: a few questions, which set the levels and the place to begin."""

from escoba.drawing.markup import Markup, el
from escoba.drawing.stills import caption
from escoba.progress.outline import FIRST_STRATEGY
from escoba.progress.placement import MOST, Placement
from escoba.progress.store import Progress
from escoba.screens import controls
from escoba.screens.answering.attempt import Attempt, record
from escoba.screens.panel import Action, AskingPanel, PersonalPanel
from escoba.screens.tutoring import chips, lesson_link, lesson_title, page_link
from escoba.text import Message, msg


class Placing(AskingPanel, PersonalPanel):
    def __init__(self, learner: Progress, seed: int) -> None:
        super().__init__(learner)
        begun = Placement(*learner.history.placing or (seed, ()))
        self.placement = Placement(seed) if begun.is_over else begun
        self.attempt: Attempt | None = None
        if self.placement.asked or learner.history.placed is None:
            self._ask()

    def _begin(self, seed: int) -> None:
        self.placement = Placement(seed)
        self._ask()

    def _ask(self) -> None:
        self.number = self.placement.asked + 1
        self.attempt = None
        if not self.placement.is_over:
            self.attempt = Attempt(self.placement.question(), self._answered, hints=False)

    def _answered(self, attempt: Attempt) -> None:
        self.verdict, placement = attempt.verdict, self.placement
        record(self.learner, attempt, None, placement=[placement.seed, placement.asked])
        if self.verdict:
            placement.answered(self.verdict.correct, self.verdict.mistake)
        if placement.is_over:
            self.learner.record("placement", lesson=placement.lesson, levels=placement.levels)

    def title(self) -> Message:
        return msg("Where to begin")

    def picture(self) -> Markup:
        return caption(msg("At most {n} questions find your place in the course.", n=MOST))

    def view(self) -> Markup:
        if self.attempt:
            label = msg("See the result") if self.placement.is_over else msg("Next question")
            place = msg("Question {n} of at most {count}", n=self.number, count=MOST)
            onward = controls.button(label, Action("next", self._ask), main=True)
            return chips(self.learner, controls.chip(place)), self.attempt.view(onward)
        lesson = min(max(self.learner.history.placed or 0, 0), FIRST_STRATEGY)
        said = (
            msg("You know the rules. Go straight to playing well.")
            if lesson == FIRST_STRATEGY
            else msg("Begin here. The earlier lessons stay open, if you want them.")
        )
        again = Action("again", self._begin, self.placement.seed + 1)
        return (
            chips(self.learner),
            controls.status(controls.note(el("strong", lesson_title(lesson)), said, tone="good")),
            controls.buttons(
                lesson_link(lesson, msg("Continue"), cls="es-button es-main"),
                page_link("practice", msg("Practice"), cls="es-button"),
                controls.button(msg("Take it again"), again),
            ),
        )
