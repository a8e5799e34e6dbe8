"""Bring back the original of a lesson that was changed by accident, and keep the changed one."""

import json
import os
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from escoba.course import copying
from escoba.course.lesson_parts import Cell, is_folded, source_of
from escoba.course.manifest import Edition, read_manifest, write_manifest
from escoba.course.notebooks import digest, in_language, sign, sources_digest
from escoba.files.disk import write_atomically
from escoba.text.languages import COURSE_FILE


@dataclass(frozen=True)
class Original:
    """A lesson of a course folder, as `escoba` would write it now."""

    folder: Path
    name: str
    data: bytes

    def fixed_cells(self) -> list[Cell]:
        """The passages and the folded code. Code on show is there to be changed."""
        return [
            {"cell_type": cell["cell_type"], "source": source_of(cell)}
            for cell in json.loads(self.data)["cells"]
            if cell["cell_type"] != "code" or is_folded(cell)
        ]

    def restore(self) -> Path:
        """Write the original. Gives the file that now holds what was there."""
        path, manifest = self.folder / self.name, read_manifest(self.folder)
        names = (path.with_stem(f"{path.stem}.mine{n if n > 1 else ''}") for n in count(1))
        kept = next(name for name in names if not os.path.lexists(name))
        write_atomically(kept, path.read_bytes())
        write_atomically(path, self.data)
        manifest.files[self.name] = Edition(digest(self.data), sources_digest(self.data))
        write_manifest(self.folder, manifest)
        sign([self.data])
        return kept


def course_of(path: Path) -> Path | None:
    """The course folder that a file lies in."""
    return next((folder for folder in path.parents if (folder / COURSE_FILE).is_file()), None)


def original_of(path: Path) -> Original | None:
    """None unless this notebook is a lesson in a course folder."""
    folder = course_of(path)
    if folder is None or path.suffix != ".ipynb" or not path.is_file():
        return None
    name = path.relative_to(folder).as_posix()
    source = copying.lessons_folder() / name
    if not source.is_file():
        return None
    return Original(folder, name, in_language(source.read_bytes(), read_manifest(folder).lang))
