"""The buttons that download a quiz's files."""

import io
import zipfile
from collections.abc import Mapping
from pathlib import Path

from escoba.classroom.desk.making import Made, write_files
from escoba.classroom.desk.quiz_folders import Opened
from escoba.classroom.paper.quiz_prints import teachers_files
from escoba.classroom.quiz.answer_key import ALL_SHEETS, DRAWN_KEYS, HANDOUT, KEY_SHEET
from escoba.classroom.quiz.set_quizzes import all_quizzes, choose_faces, key_of
from escoba.drawing.markup import Markup
from escoba.screens import controls
from escoba.screens.jobs import Job
from escoba.screens.panel import Action, File
from escoba.text import msg


def zipped(name: str, files: Mapping[str, bytes]) -> File:
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as packed:
        for each, content in files.items():
            packed.writestr(each, content)
    return File(f"{name}.zip", out.getvalue())


def _pupils_files(made: Made) -> File:
    names = [
        f"{paper.stem}{end}" for paper in made.answer_key.papers for end in (".ipynb", ".html")
    ]
    return zipped("pupils", {name: (made.folder / HANDOUT / name).read_bytes() for name in names})


class Handouts:
    def __init__(self, job: Job) -> None:
        self.job, self.two_sided = job, False

    def _print(self, opened: Opened, name: str) -> object:
        work = teachers_files(key_of(*opened), self.two_sided)
        return self.job.start(
            work, lambda files: File(Path(name).name, files[name]), msg("Making the pages…")
        )

    def _zip(self, opened: Opened) -> object:
        work, label = write_files(opened, self.two_sided), msg("Making the pages…")
        return self.job.start(work, _pupils_files, label)

    def view(self, opened: Opened) -> Markup:
        def prints(label: Markup, control: str, name: str) -> Markup:
            return controls.button(label, Action(control, self._print, opened, name))

        plain = all_quizzes(opened.home)[opened.quiz.id].faces == "numbers"
        sides = Action("two-sided", setattr, self, "two_sided", not self.two_sided)
        shapes = Action("shapes", choose_faces, *opened, "ink" if plain else "numbers")
        zipping = Action("notebooks", self._zip, opened)
        return controls.buttons(
            not opened.quiz.forms and controls.button(msg("Pupils' files (zip)"), zipping),
            prints(msg("All sheets, to print"), "sheets", ALL_SHEETS),
            prints(msg("Your key"), "key", KEY_SHEET),
            prints(msg("Each sheet with its answers"), "drawn-keys", DRAWN_KEYS),
        ), controls.buttons(
            controls.toggle(msg("For two-sided printing"), sides, self.two_sided),
            controls.toggle(msg("Numbers and shapes"), shapes, plain),
        )
