"""Download all classes as one file, bring one in, choose between two copies, or delete a class."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from datetime import date
from pathlib import Path

from escoba.classroom.book.backups import FORMAT, backups_of, pack
from escoba.classroom.book.keeping import (
    Described,
    Rivals,
    bring_in,
    delete_class,
    described,
    keep_one,
)
from escoba.classroom.classes.folders import Classes, ClassFolder
from escoba.drawing.markup import Markup, el
from escoba.files import sizes
from escoba.files.user_files import at, read_file
from escoba.screens import controls
from escoba.screens.confirmation import Confirmation
from escoba.screens.panel import UPLOAD_LIMIT, Action, File
from escoba.text import Message, msg

Replacing = Callable[[ClassFolder | None], AbstractContextManager[None]]


def _option(label: Message, copy: Described, action: Action) -> Markup:
    when = bool(copy.changed_at) and (
        " ",
        msg("Last changed:"),
        " ",
        controls.moment(copy.changed_at),
    )
    return el(
        "div", el("span", copy.contents, when), controls.button(label, action), cls="es-chips"
    )


class Keeping:
    """`replacing` is held while a class's folder changes hands."""

    def __init__(self, classes: Classes, replacing: Replacing) -> None:
        self.classes, self.replacing, self._deleting = classes, replacing, Confirmation()
        self.said: list[Message] = []
        self.damaged: list[Message] = []
        self.rivals: list[Rivals] = []
        self._brought = b""

    def _download(self) -> File:
        content, self.damaged = pack(self.classes)
        return File(f"{FORMAT}-{date.today()}.zip", content)

    def _bring(self, files: list[File]) -> None:
        self.said, self.rivals, self._brought = [], [], files[0].content
        with self.replacing(None), at(files[0].name):
            self.said, self.rivals = bring_in(self.classes, self._brought)

    def _bring_from(self, path: Path) -> None:
        with at(path.name):
            content = read_file(path, sizes.ZIPS)
        self._bring([File(path.name, content)])

    def _keep(self, rivals: Rivals, from_file: bool) -> None:
        with self.replacing(self.classes.with_id(rivals.class_id) if from_file else None):
            keep_one(self.classes, self._brought, rivals.class_id, from_file=from_file)
        self.rivals.remove(rivals)
        self.said = [msg("The other copy of {name} is among the backups.", name=rivals.title)]

    def _keep_twin(self, kept: ClassFolder, twins: list[ClassFolder]) -> None:
        for other in (each for each in twins if each is not kept):
            with self.replacing(other):
                delete_class(self.classes, other)
        self.said = [msg("The other copy of {name} is among the backups.", name=kept.title)]

    def _delete(self, home: ClassFolder) -> None:
        title = home.title
        with self.replacing(home):
            delete_class(self.classes, home)
        self.said = [msg("{name} was deleted. A copy is among the backups.", name=title)]

    def _choices(self) -> Markup:
        why = msg("The one that you do not keep becomes a backup.")
        from_files = [
            (
                controls.note(
                    msg("{name} is here already, and differs in the file.", name=each.title), why
                ),
                _option(
                    msg("Keep the one here"),
                    each.here,
                    Action(f"keep-here:{n}", self._keep, each, False),
                ),
                _option(
                    msg("Take the file's"),
                    each.there,
                    Action(f"keep-file:{n}", self._keep, each, True),
                ),
            )
            for n, each in enumerate(self.rivals)
        ]
        twins = [
            _option(
                msg("Keep “{name}”", name=home.path.name),
                described(home),
                Action(f"keep-twin:{home.path.name}", self._keep_twin, home, homes),
            )
            for homes in self.classes.survey().twins
            for home in homes
        ]
        return el("div", from_files, bool(twins) and (controls.note(why), twins), cls="es-stack")

    def _backups(self) -> Markup:
        listed = [
            el(
                "li",
                el(
                    "div",
                    el("span", el("bdi", each.title), " – ", controls.moment(each.at)),
                    controls.button(
                        msg("Bring it back"),
                        Action(f"backup:{each.path.name}", self._bring_from, each.path),
                    ),
                    cls="es-chips",
                ),
            )
            for each in backups_of(self.classes.course)
        ]
        return bool(listed) and controls.details(
            msg("Backups"), "backups", el("ul", listed, cls="es-list")
        )

    def view(self, home: ClassFolder | None) -> Markup:
        lying = [
            controls.button(
                msg("Bring in {name}", name=path.name), Action(f"bring:{n}", self._bring_from, path)
            )
            for n, path in enumerate(sorted(self.classes.course.glob(f"{FORMAT}*.zip")))
        ]
        how = msg(
            "The file holds names, marks and keys, so keep it to yourself. "
            "If it is over {n} MB, put it in the course's folder, and it will show here.",
            n=UPLOAD_LIMIT // sizes.MB,
        )
        apart = msg("The file is made. All of it can be brought in but this:")
        deleting = home is not None and self._deleting.view(
            msg("Delete this class"),
            Action(f"delete-class:{home.read().id}", self._delete, home),
            msg(
                "{name} will be deleted, with all its marks. A copy is kept as a backup.",
                name=home.title,
            ),
        )
        return (
            controls.details(
                msg("Keep your classes, or move them to another laptop"),
                "keeping",
                controls.buttons(
                    controls.button(
                        msg("Download all classes"), Action("keep-all", self._download)
                    ),
                    controls.upload(
                        msg("Bring classes from a file"), Action("bring-all", self._bring)
                    ),
                    lying,
                ),
                el("p", how, cls="es-small"),
                self._backups(),
                controls.buttons(deleting),
            ),
            self._choices(),
            controls.status(
                bool(self.said) and controls.note(*self.said, tone="good"),
                bool(self.damaged) and controls.note(apart, *self.damaged, tone="bad"),
            ),
        )
