"""The button in the teacher's notebook that opens the room."""

from collections.abc import Callable
from pathlib import Path

from escoba.drawing.markup import Markup, el
from escoba.drawing.stills import caption
from escoba.long_tasks import LongTask
from escoba.room.state.room_file import RoomFile, is_open
from escoba.screens import controls
from escoba.screens.jobs import Job
from escoba.screens.panel import Action, Panel
from escoba.text import Message, msg


class RoomButton(Panel):
    def __init__(self, course: Path, opening: Callable[[Path], LongTask[None]]) -> None:
        self.course, self.opening, self.job = course, opening, Job()
        self.opened = False

    def _open(self) -> None:
        self.opened = False
        work, label = self.opening(self.course), msg("Opening the room…")
        self.job.start(work, lambda _: setattr(self, "opened", True), label)

    def title(self) -> Message:
        return msg("The room")

    def picture(self) -> Markup:
        return caption(msg("Your pupils' phones join this laptop, with no internet."))

    def view(self) -> Markup:
        if working := self.job.view():
            return working
        button = controls.button(msg("Open the room"), Action("open", self._open), main=True)
        said = None
        if self.opened and is_open(self.course):
            link = RoomFile.read(self.course).teachers_link
            there = el("a", msg("Go to the room"), href=link, target="_blank", rel="noopener")
            said = controls.note(msg("The room is open, in a tab of its own."), there, tone="good")
        how = msg("Put this laptop and the phones on one Wi-Fi or hotspot. No internet is needed.")
        return el("p", how), controls.buttons(button), controls.status(said)
