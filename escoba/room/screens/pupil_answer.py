"""A pupil answers the question that the whole room was asked."""

from escoba.classroom.quiz.poll import Poll
from escoba.classroom.screens.in_class.large_position import solution
from escoba.drawing.markup import Markup, el
from escoba.room.state.live_class import LiveClass
from escoba.screens import controls
from escoba.screens.answering import form_for
from escoba.screens.answering.attempt import verdict_notes
from escoba.screens.panel import Action, Panel
from escoba.text import Message, msg


class PupilAnswer(Panel):
    def __init__(self, live: LiveClass, pupil: str, poll: Poll) -> None:
        self.live, self.pupil, self.poll = live, pupil, poll
        self._show_saved()

    def _show_saved(self) -> None:
        self.form = form_for(self.poll.question, self._give)
        if self.pupil in self.poll.answers:
            self.form.restore(self.poll.answers[self.pupil])
            self.form.locked = True

    def _give(self, answer: object) -> None:
        token = self.poll.token
        self.live.change_poll(lambda poll: poll.answered(token, self.pupil, answer), ())
        self.form.locked = True

    def title(self) -> Message:
        return msg("A question for the room")

    def view(self) -> Markup:
        if (now := self.live.agenda.poll) and now.token == self.poll.token:
            self.poll = now
        poll, asked = self.poll, self.poll.question
        offered: Markup = None
        if poll.stage != "asking":
            self._show_saved()  # and not a change that was begun too late
            self.form.locked = True
        elif self.form.locked:
            change = Action("change", setattr, self.form, "locked", False)
            offered = controls.button(msg("Change my answer"), change)
        else:
            offered = self.form.controls(msg("Send my answer"))
        if poll.stage == "revealed":
            self.form.highlights = (
                poll.verdicts.get(self.pupil) or asked.worked(asked.answer)
            ).highlights
        stage = el("div", self.form.stage(), cls="es-stack es-stage")
        return (
            controls.prompt(asked),
            stage,
            controls.status(self._said()),
            controls.buttons(offered),
        )

    def _said(self) -> Markup:
        poll, answered = self.poll, self.pupil in self.poll.answers
        if poll.stage == "revealed":
            return verdict_notes(poll.verdicts[self.pupil]) if answered else solution(poll.question)
        if poll.stage == "causes" and not answered:
            return controls.note(msg("The teacher has closed this question."))
        if not self.form.locked:
            again = msg("The same question again. What do you say now?")
            return controls.note(again) if poll.earlier else None
        given = msg(
            "Your answer: {answer}.", answer=poll.question.describe(poll.answers[self.pupil])
        )
        return controls.note(given, msg("It is saved. Now look at the teacher's screen."))
