"""Choose, add, rename and remove the learners of a computer, and move their progress by file."""

from collections.abc import Callable
from functools import partial

from escoba.drawing.markup import Markup, el
from escoba.progress import events
from escoba.progress.learners import GUEST, Learners
from escoba.progress.store import Progress
from escoba.screens import controls
from escoba.screens.panel import Action, File, PersonalPanel
from escoba.text import msg, msgn


def _name(learner: Progress) -> Markup:
    return learner.learner or msg("Guest")


def export_file(learner: Progress) -> File:
    return File(f"escoba-{learner.path.name}", learner.export())


def needs_a_name(learner: Progress) -> bool:
    """Homework goes to a teacher, who must know whose it is."""
    return learner.learner == GUEST and bool(learner.history.homework)


def export_button(learner: Progress) -> Markup:
    return controls.button(msg("Download my progress"), Action("export", export_file, learner))


class LearnerMenu:
    def __init__(self, page: PersonalPanel, learners: Learners) -> None:
        self.page, self.learners = page, learners
        self.forget()

    def forget(self) -> None:
        self.typed = ""
        self.corrected: str | None = None
        self.said: Markup = None  # a note, and any buttons that answer it

    def _become(self, learner: Progress) -> None:
        self.forget()
        self.page.learner = learner

    def _choose(self, name: str) -> None:
        self._become(self.learners.choose(name))

    def _ask(self, question: Markup, *answers: tuple[Markup, Action], tone: str = "info") -> None:
        buttons = controls.buttons(controls.button(*answer) for answer in answers)
        self.said = controls.note(question, tone=tone), buttons

    def _dismiss(self, key: str) -> Action:
        return Action(key, setattr, self, "said", None)

    def _settle(self, name: str, then: Callable[[str], File | None], own: str = "") -> File | None:
        """Go on with this name, once it is clear that it is no other learner's than one's `own`."""
        if not (others := [each for each in self.learners.may_be(name) if each != own]):
            return then(name)
        same = [
            (msg("Yes, it is {name}", name=each), Action(f"same:{place}", then, each))
            for place, each in enumerate(others)
        ]
        question = msg(
            "{name} is much like a name that is already here. Is it the same person?", name=name
        )
        self._ask(question, *same, (msg("No, someone else"), Action("other", then, name)))
        return None

    def _add(self) -> None:
        controls.need(self.typed.strip(), msg("Type a name first."))
        self._settle(self.typed, self._go_on_as)

    def _go_on_as(self, name: str) -> None:
        before, is_new = self.page.learner, not self.learners.knows(name)
        self._choose(name)
        if is_new and before.learner == GUEST and before.has_work():
            self._ask(
                msg("Was the work done so far, as Guest, yours?"),
                (msg("Yes, keep it under my name"), Action("keep", self._keep, before)),
                (msg("No, start afresh"), self._dismiss("fresh")),
            )

    def _keep(self, guest: Progress) -> None:
        self._become(self.learners.move(guest, self.page.learner))

    def _rename(self) -> None:
        name = self.page.learner.learner if self.corrected is None else self.corrected
        controls.need(name.strip(), msg("Type a name first."))
        self._settle(name, partial(self._take_name, name), self.page.learner.learner)

    def _take_name(self, typed: str, name: str) -> None:
        """If `name` is not as typed, it is another learner's, who is the same person."""
        learners, learner = self.learners, self.page.learner
        if name == typed:
            self._become(learners.rename(learner, name))
        else:
            self._become(learners.move(learner, learners.of(name)))
        self.said = controls.note(
            msg("The name is now {name}.", name=_name(self.page.learner)), tone="good"
        )

    def download(self) -> File | None:
        if not needs_a_name(self.page.learner):
            return export_file(self.page.learner)
        typing = Action("own-name", setattr, self, "typed")
        self.said = (
            controls.note(
                msg("Type your name first, so that your teacher knows whose work it is.")
            ),
            controls.buttons(
                controls.field(msg("Your name"), typing, self.typed, data_enter="named-export"),
                controls.button(
                    msg("Download"), Action("named-export", self._name_and_download), main=True
                ),
            ),
        )
        return None

    def _name_and_download(self) -> File | None:
        controls.need(any(map(str.isalnum, self.typed)), msg("Type a name first."))
        return self._settle(self.typed, partial(self._download_as, self.typed))

    def _download_as(self, typed: str, name: str) -> File:
        self._take_name(typed, name)
        return export_file(self.page.learner)

    def _warn(self) -> None:
        learner = self.page.learner
        self._ask(
            msg(
                "This deletes all the progress and matches of {name}, for good. "
                "To keep a copy, download it first.",
                name=_name(learner),
            ),
            (msg("Cancel"), self._dismiss("cancel")),
            (msg("Delete {name}", name=_name(learner)), Action("delete", self._remove, learner)),
            tone="bad",
        )

    def _remove(self, learner: Progress) -> None:
        self._become(self.learners.remove(learner))

    def _import(self, files: list[File]) -> None:
        self.said, export, here = None, events.read_export(files[0].content), self.page.learner
        if name := self.learners.name_in(export):
            self._settle(name, lambda owner: self._merge(export, self.learners.of(owner)))
            return None
        guest = self.learners.of(GUEST)
        if here is guest:
            return self._merge(export, guest)
        self._ask(
            msg("This file bears no name. Whose is it?"),
            (el("bdi", here.learner), Action("mine", self._merge, export, here)),
            (msg("Guest"), Action("guests", self._merge, export, guest)),
        )

    def _merge(self, export: events.Export, owner: Progress) -> None:
        records, matches = owner.merge(export)
        if self.page.learner.learner == GUEST and not self.page.learner.has_work():
            self._choose(owner.learner)  # a new computer
        note = controls.note(
            msg("This is the progress of {name}.", name=_name(owner)),
            msgn("{n} new record was added.", "{n} new records were added.", n=records),
            matches and msg("Saved matches added: {n}.", n=matches),
            export.damaged and msg("Damaged lines skipped: {n}.", n=export.damaged),
            tone="good",
        )
        switch = controls.button(
            msg("Go on as {name}", name=_name(owner)), Action("switch", self._choose, owner.learner)
        )
        self.said = note, owner is not self.page.learner and controls.buttons(switch)

    def view(self) -> Markup:
        learner = self.page.learner
        names = {name: name or msg("Guest") for name in self.learners.names()}
        typing = Action("name", setattr, self, "typed")
        correcting = controls.field(
            msg("Name"),
            Action("corrected", setattr, self, "corrected"),
            learner.learner if self.corrected is None else self.corrected,
            data_enter="rename",
        )
        return (
            controls.buttons(
                controls.menu(
                    msg("Who is learning?"), Action("learner", self._choose), names, learner.learner
                ),
                controls.field(msg("A new learner's name"), typing, self.typed, data_enter="add"),
                controls.button(msg("Add"), Action("add", self._add)),
            ),
            controls.buttons(
                controls.button(msg("Download my progress"), Action("export", self.download)),
                controls.upload(msg("Bring progress from a file"), Action("import", self._import)),
            ),
            controls.folded(
                msg("Correct or remove this name"),
                correcting,
                controls.button(msg("Correct the name"), Action("rename", self._rename)),
                controls.button(msg("Remove this learner"), Action("remove", self._warn)),
            ),
            controls.status(self.said),
        )
