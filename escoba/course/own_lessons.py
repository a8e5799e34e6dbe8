"""The notebooks that a teacher has added to a course folder, and which of them are lessons."""

import json
import re
from functools import lru_cache
from pathlib import Path

from escoba.course import copying
from escoba.course.lesson_parts import first_heading, source_of, tagged_languages
from escoba.course.notebooks import in_language
from escoba.text import Message, languages, msg
from escoba.text.languages import COURSE_FILE

_COPY_ENDING = re.compile(r"(\.(new|mine)\d*|-Copy\d+)+$")
_CLASS_WORK = re.compile(
    r"""\b(take_quiz|teacher_desk)\b|\broom\(|\bclassroom\b[./\\'"]|\bimport .*\bclassroom\b"""
    r"""|\bescoba\.classroom\b|['"/\\]classes[/\\'"]"""
)
_SITE_PAGES = ("contents", "index", "jupyter-lite", "quiz")


def added_notebooks(folder: Path) -> list[Path]:
    """Those at the top of the folder that are not the course's own, nor copies of its own."""
    ours = {path.stem.lower() for path in copying.lessons_folder().glob("*.ipynb")}
    return [
        path
        for path in sorted(folder.glob("*.ipynb"))
        if not path.name.startswith(".") and _COPY_ENDING.sub("", path.stem).lower() not in ours
    ]


def why_no_lesson(path: Path) -> Message | None:
    """Why an added notebook is neither listed nor published, if it is not."""
    if path.name.startswith("_") or path.is_symlink():
        return msg("It is private: its name begins with _, or it is a link.")
    if path.stem.lower() in _SITE_PAGES:
        return msg("The site uses that name. Rename it.")
    if _COPY_ENDING.search(path.stem):
        return msg("It is a copy of another. Rename it to make it a lesson.")
    try:
        titles, has_class_work = _read(path)
    except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return msg("This file is not a notebook.")
    if has_class_work:
        return msg("It holds a quiz, or works with a class.")
    return None if all(titles.values()) else msg("It has no heading.")


def own_lessons(folder: Path) -> dict[str, dict[str, str]]:
    """By name, without .ipynb: each lesson's first heading, in every language."""
    added = added_notebooks(folder) if (folder / COURSE_FILE).is_file() else []
    return {path.stem: _read(path)[0] for path in added if why_no_lesson(path) is None}


def in_nearest_language(notebook: bytes, lang: str) -> bytes:
    """Like `in_language`, but one that is written in another language alone stays whole."""
    tagged = tagged_languages(json.loads(notebook)["cells"])
    return in_language(notebook, tagged.pop() if len(tagged) == 1 else lang)


def _read(path: Path) -> tuple[dict[str, str], bool]:
    stat = path.stat()
    return _read_once(path, stat.st_mtime_ns, stat.st_size)


@lru_cache(maxsize=256)  # the home page is drawn again after every answer
def _read_once(path: Path, *stamp: int) -> tuple[dict[str, str], bool]:
    data = path.read_bytes()
    titles = {
        lang: first_heading(json.loads(in_nearest_language(data, lang))["cells"])
        for lang in languages()
    }
    code = [source_of(cell) for cell in json.loads(data)["cells"] if cell["cell_type"] == "code"]
    return titles, any(map(_CLASS_WORK.search, code))
