"""The teacher's desk: all of `escoba quiz`, by buttons."""

from escoba.classroom import desk_files as desk
from escoba.drawing.pictures import caption
from escoba.engine.errors import EscobaError
from escoba.text import Message, msg
from escoba.widgets import controls
from escoba.widgets.classroom.jobs import Job, disk_action
from escoba.widgets.classroom.marking import Marking
from escoba.widgets.classroom.setting import Setting
from escoba.widgets.controls import need
from escoba.widgets.panel import Action, Panel


class Desk(Panel):
    def __init__(self, lang: str) -> None:
        self.job = Job()
        self.setting = Setting(self.job, lang)
        self.marking: Marking | None = None

    def _open(self, name: str | None = None) -> None:
        folders = desk.quiz_folders()
        need(folders, msg("There is nothing to grade yet. Make a quiz first."))
        # One damaged quiz must not shut the teacher out of the others.
        for folder in [each for each in folders if name in (None, each.name)]:
            try:
                self.marking = Marking(self.job, folder)
                return
            except EscobaError:
                if name or folder == folders[-1]:
                    raise

    def title(self) -> Message:
        return msg("The teacher's desk")

    def picture(self) -> object:
        return caption(msg("Make a quiz for your class, hand it out, and grade it."))

    def view(self) -> object:
        if working := self.job.view():
            return working
        pages = controls.buttons(
            controls.toggle(
                msg("Make a quiz"),
                Action("to-make", setattr, self, "marking", None),
                not self.marking,
            ),
            controls.toggle(
                msg("Grade a quiz"), disk_action("to-grade", self._open), bool(self.marking)
            ),
        )
        if not self.marking:
            return pages, self.setting.view()
        names = {folder.name: folder.name for folder in desk.quiz_folders()}
        which = controls.menu(
            msg("Quiz"), disk_action("which", self._open), names, self.marking.folder.name
        )
        return pages, which, self.marking.view()
