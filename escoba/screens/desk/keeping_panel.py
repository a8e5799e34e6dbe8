"""Download all classes as one file, and bring such a file in."""

from collections.abc import Callable
from datetime import date
from pathlib import Path

from escoba.classroom import limits
from escoba.classroom.book.keeping import FORMAT, bring_in, pack
from escoba.classroom.classes.folders import Classes
from escoba.classroom.user_files import at, read_file
from escoba.drawing.markup import Markup, el
from escoba.screens import controls
from escoba.screens.panel import UPLOAD_LIMIT, Action, File
from escoba.text import Message, msg


class Keeping:
    def __init__(self, classes: Classes, changed: Callable[[], None]) -> None:
        self.classes, self.changed = classes, changed
        self.said: list[Message] = []
        self.damaged: list[Message] = []

    def _download(self) -> File:
        content, self.damaged = pack(self.classes.course)
        return File(f"{FORMAT}-{date.today()}.zip", content)

    def _bring(self, files: list[File]) -> None:
        self.said = []
        with at(files[0].name):
            self.said = bring_in(self.classes, files[0].content)
        self.changed()

    def _bring_from(self, path: Path) -> None:
        with at(path.name):
            content = read_file(path, limits.ZIPS)
        self._bring([File(path.name, content)])

    def view(self) -> Markup:
        lying = [
            controls.button(
                msg("Bring in {name}", name=path.name), Action(f"bring:{n}", self._bring_from, path)
            )
            for n, path in enumerate(sorted(self.classes.course.glob(f"{FORMAT}*.zip")))
        ]
        how = msg(
            "The file holds names, marks and keys, so keep it to yourself. "
            "If it is over {n} MB, put it in the course's folder, and it will show here.",
            n=UPLOAD_LIMIT // limits.MB,
        )
        apart = msg("The file is made. All of it can be brought in but this:")
        return controls.details(
            msg("Keep your classes, or move them to another laptop"),
            "keeping",
            controls.buttons(
                controls.button(msg("Download all classes"), Action("keep-all", self._download)),
                controls.upload(msg("Bring classes from a file"), Action("bring-all", self._bring)),
                lying,
            ),
            el("p", how, cls="es-small"),
            controls.status(
                bool(self.said) and controls.note(*self.said, tone="good"),
                bool(self.damaged) and controls.note(apart, *self.damaged, tone="bad"),
            ),
        )
