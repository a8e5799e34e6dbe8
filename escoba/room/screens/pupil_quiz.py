"""A pupil's paper in the room. Each answer is with the teacher as soon as it is given."""

from dataclasses import replace

from escoba.classroom.screens.in_class.take_quiz import TakeQuiz
from escoba.drawing.markup import Markup
from escoba.room.state.live_class import LiveClass
from escoba.room.state.room_quiz import RoomSheet
from escoba.screens import controls
from escoba.screens.panel import Action
from escoba.text import msg


class PupilQuiz(TakeQuiz):
    def __init__(self, live: LiveClass, pupil: str, sheet: RoomSheet) -> None:
        self.live, self.pupil = live, pupil
        super().__init__(sheet)

    def _finish(self, finished: bool) -> None:
        own = {self.pupil}
        self.live.change_quiz(
            lambda quiz: replace(
                quiz, finished=quiz.finished | own if finished else quiz.finished - own
            ),
            (),
        )

    def view(self) -> Markup:
        self.live.state(self.pupil).drafts = self.keep_drafts
        if (
            not (quiz := self.live.agenda.quiz)
            or self.pupil not in quiz.finished
            or self.sheet.notice
        ):
            return super().view()
        said = msg("Your teacher has your answers. Wait for the others.")
        back = controls.button(msg("Back to my answers"), Action("reopen", self._finish, False))
        return controls.status(controls.note(said, tone="good")), controls.buttons(back)

    def owner(self) -> Markup:
        return None  # the top bar has their name

    def handing_in(self) -> Markup:
        if self.sheet.notice:  # the laptop could not save them
            return super().handing_in()
        done = Action("finished", self._finish, True)
        return controls.buttons(controls.button(msg("I have finished"), done, main=True))
