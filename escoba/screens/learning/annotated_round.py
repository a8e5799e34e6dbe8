"""A round between experts. The learner guesses each decision of one, and then reads the note."""

from escoba.drawing.markup import Markup, el
from escoba.drills.fifteen.fifteens import move_words
from escoba.drills.strategy.annotated import NOTES, ROUND
from escoba.drills.strategy.best_move import BestMoveQuestion
from escoba.engine.positions.rebuilding import rebuilt_rounds
from escoba.engine.round import View
from escoba.screens import controls
from escoba.screens.answering.attempt import Attempt, still, verdict_notes
from escoba.screens.coaching import try_another
from escoba.screens.felt import narration
from escoba.screens.panel import Action, AskingPanel
from escoba.text import Message, msg, remark

DECISIONS = [*NOTES]
NAMES = narration.player_names(2, teams=False)


class AnnotatedRound(AskingPanel):
    def __init__(self) -> None:
        self.rounds = rebuilt_rounds(View.parse(ROUND))
        self._go(0)

    def _go(self, place: int) -> None:
        self.place = place
        self.right: int = self.right if place else 0
        if place < len(DECISIONS):
            self.question = self._question(place)
            self.attempt = Attempt(self.question, self._answered, hints=False)

    def _question(self, place: int) -> BestMoveQuestion:
        return BestMoveQuestion.of(self.rounds[DECISIONS[place]].view())

    def _answered(self, attempt: Attempt) -> None:
        self.verdict = attempt.verdict
        self.right += bool(self.verdict and self.verdict.correct)

    def title(self) -> Message:
        return msg("Guess the expert's move")

    def picture(self) -> Markup:
        return still(self._question(0))

    def _since(self) -> Markup:
        """What was played between the last decision and this one."""
        numbers = [-1, *DECISIONS, len(self.rounds)]
        turns = self.rounds[-1].history[numbers[self.place] + 1 : numbers[self.place + 1]]
        told = [narration.move_story(NAMES[turn.seat], turn.move, turn.table) for turn in turns]
        return bool(told) and controls.note(controls.joined(told))

    def view(self) -> Markup:
        final, count = self.rounds[-1], len(DECISIONS)
        if self.place == count:
            score = msg("You got {n} of {count} right.", n=self.right, count=count)
            return (
                controls.status(self._since(), controls.note(el("b", score), tone="good")),
                controls.tally_sheet(final.tally(), NAMES),
                controls.buttons(controls.button(msg("Start again"), Action("again", self._go, 0))),
            )
        number, attempt = DECISIONS[self.place], self.attempt
        said, offered = self._since(), attempt.form.controls(msg("Check"))
        if verdict := attempt.verdict:
            move = move_words(final.history[number].move)
            played = el("b", remark(msg("The expert's choice: {move}.", move=move)))
            yours = verdict.correct and (el("b", self._praise() or msg("Good move")), " ✓")
            said = controls.note(yours, played, remark(NOTES[number]), tone="good")
            said = said if verdict.correct else (said, verdict_notes(verdict))
            onward = Action("next", self._go, self.place + 1)
            offered = (
                controls.button(msg("Next move"), onward, main=True),
                try_another(self.rounds[number].view()),
            )
        place = controls.chip(msg("Question {n} of {count}", n=self.place + 1, count=count))
        return (
            el("div", place, cls="es-chips"),
            controls.prompt(attempt.question),
            attempt.form.stage(),
            controls.status(said),
            controls.buttons(offered),
        )

    def _praise(self) -> Message | None:
        move = controls.picked_move(self.attempt.form.picked, self.question.hand)
        return self.question.advice[move].praise
