"""Marks from paper, pressed one by one or opened as a sheet."""

from collections.abc import Callable
from pathlib import Path

from escoba.classroom import desk_files
from escoba.classroom.grading.marks_sheet import blank_sheet
from escoba.classroom.grading.typed_marks import Marks
from escoba.classroom.quiz.key import read_key
from escoba.classroom.user_files import at
from escoba.drawing.markup import Markup, el
from escoba.screens import controls
from escoba.screens.panel import Action, File
from escoba.text import msg


class PaperMarks:
    """Every press reads the folder again, because another tab may have changed it."""

    def __init__(self, folder: Path, changed: Callable[[], None]) -> None:
        self.folder, self.changed = folder, changed
        self.said: Markup = None
        self._choose("")

    def _choose(self, code: str) -> None:
        self._read(code)
        self.before = self.marks  # what there is to go back to

    def _read(self, code: str) -> None:
        self.key = read_key(self.folder)
        paper = next((p for p in self.key.all_papers if p.code == code), self.key.papers[0])
        self.typed = desk_files.typed_marks(self.folder, self.key)
        self.marks = self.typed.get(paper.code, Marks(paper))

    def _keep(self, marks: Marks) -> None:
        desk_files.keep_marks(self.folder, read_key(self.folder), [marks])
        self._read(marks.paper.code)
        self.changed()

    def _set(self, marks: Marks) -> None:
        self._keep(marks)
        self.before = self.marks

    def _flip(self, place: int) -> None:
        """A press that is taken back leaves no mark. A real 0 has a button of its own."""
        self._read(self.marks.paper.code)
        each = [bool(mark) for mark in self.marks.each] or [False] * len(self.key.skills)
        each[place] = not each[place]
        undone = Marks(self.marks.paper) if any(self.before.each) else self.before
        self._keep(Marks(self.marks.paper, each, sum(each)) if any(each) else undone)

    def _upload(self, files: list[File]) -> None:
        self.said = None
        with at(files[0].name):
            key = read_key(self.folder)
            count, notes = desk_files.keep_marks_sheet(self.folder, key, files[0].content)
        taken = msg("Students whose marks were read: {n}", n=count)
        self.said = controls.note(taken, *notes, tone="bad" if notes or not count else "good")
        self._choose(self.marks.paper.code)
        self.changed()

    def _blank_sheet(self) -> File:
        key = read_key(self.folder)
        return File(f"marks-{self.folder.name}.csv", blank_sheet(key, key.papers))

    def view(self) -> Markup:
        count, marks, paper = len(self.key.skills), self.marks, self.marks.paper
        names = {p.code: f"{p.student}{' ✓' * (p.code in self.typed)}" for p in self.key.all_papers}
        toggles = [
            controls.toggle(place + 1, Action(f"mark:{place + 1}", self._flip, place), bool(right))
            for place, right in enumerate(marks.each or [False] * count)
        ]
        wholes = (
            (msg("All are right"), "all-right", Marks(paper, [True] * count, count)),
            (msg("All are wrong"), "all-wrong", Marks(paper, [False] * count, 0)),
            (msg("Absent"), "absent", Marks(paper, absent=True)),
        )
        score = (
            msg("Absent")
            if marks.absent
            else msg("Score: {n} of {most}", n=marks.total, most=count)
        )
        standing = (
            controls.chip(msg("No mark yet"))
            if marks.is_blank
            else (
                controls.chip(score, "good"),
                controls.button(msg("Remove"), Action("unmark", self._set, Marks(paper))),
            )
        )
        return controls.details(
            msg("Marks from paper"),
            "paper",
            el("p", msg("Press the number of each right answer. Every press is saved.")),
            controls.buttons(
                controls.menu(msg("Name"), Action("student", self._choose), names, paper.code)
            ),
            el("div", toggles, cls="es-buttons es-tabs"),
            controls.buttons(
                controls.button(label, Action(key, self._set, whole))
                for label, key, whole in wholes
            ),
            el("div", standing, cls="es-chips", aria_live="polite"),
            controls.buttons(
                controls.button(
                    msg("A marks sheet to fill in"), Action("blank", self._blank_sheet)
                ),
                controls.upload(msg("Open a filled marks sheet"), Action("marks", self._upload)),
            ),
            el("div", self.said, aria_live="polite"),
        )
