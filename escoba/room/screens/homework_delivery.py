"""A pupil brings the progress file of their work at home."""

from escoba.classroom.book.brought_work import Brought, Intake, read_brought
from escoba.classroom.classes.folders import ClassFolder
from escoba.drawing.markup import Markup, el
from escoba.screens import controls
from escoba.screens.panel import Action, File, Panel
from escoba.text import Message, msg


class HomeworkDelivery(Panel):
    def __init__(self, home: ClassFolder, pupil: str) -> None:
        self.home, self.pupil = home, pupil
        self._settle(None)

    def _settle(self, said: Message | None, unclear: Brought | None = None) -> None:
        self.said, self.unclear = said, unclear

    def _upload(self, files: list[File]) -> None:
        self._settle(None)
        self._take(read_brought(*files[0]), sure=False)

    def _take(self, brought: Brought, sure: bool) -> None:
        intake = Intake(self.home, brought)
        intake.check_own(pupil := self.home.read().roster.by_uid[self.pupil])
        if not (sure or intake.owner):
            return self._settle(
                msg("This file does not bear your name. Is the work in it yours?"), brought
            )
        return self._settle(intake.take(pupil))

    def title(self) -> Message:
        return msg("Work done at home")

    def view(self) -> Markup:
        how = msg("At home, press “Download my progress”. Then choose that file here.")
        answers = self.unclear is not None and controls.buttons(
            controls.button(msg("Yes, it is mine"), Action("mine", self._take, self.unclear, True)),
            controls.button(msg("No"), Action("not-mine", self._settle, None)),
        )
        return (
            el("p", how),
            controls.buttons(
                controls.upload(msg("Hand in my progress file"), Action("bring", self._upload))
            ),
            controls.status(self.said and controls.note(self.said), answers),
        )
