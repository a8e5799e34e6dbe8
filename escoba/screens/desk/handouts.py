"""The buttons that download a quiz's files."""

from pathlib import Path

from escoba.classroom import desk_files
from escoba.classroom.quiz.key import ALL_SHEETS, HANDOUT, KEY_SHEET, read_key
from escoba.drawing.markup import Markup
from escoba.screens import controls
from escoba.screens.panel import Action, File
from escoba.text import msg


def download(label: Markup, key: str, path: Path) -> Markup:
    return controls.button(label, Action(key, lambda: File(path.name, path.read_bytes())))


def _students_files(folder: Path) -> File:
    stems = [paper.stem for paper in read_key(folder).papers]
    paths = [folder / HANDOUT / f"{stem}{end}" for stem in stems for end in (".ipynb", ".html")]
    return File(f"{folder.name}.zip", desk_files.zipped(paths))


def handouts(folder: Path) -> Markup:
    return controls.buttons(
        controls.button(msg("Students' files (zip)"), Action("notebooks", _students_files, folder)),
        download(msg("All sheets, to print"), "sheets", folder / ALL_SHEETS),
        download(msg("Your key"), "key", folder / KEY_SHEET),
    )
