"""The notebooks that a site is built from. Nothing else of a course folder is ever read."""

import json
import shutil
from collections.abc import Callable
from pathlib import Path

from escoba.course import copying
from escoba.course.own_lessons import added_notebooks, why_no_lesson
from escoba.engine.errors import UnreadableError
from escoba.launch.saving import strip_widgets
from escoba.text import Message, msg
from escoba.text.languages import COURSE_FILE

NEED_A_DISK = ["teacher.ipynb"]


def check_course(course: Path) -> None:
    if not (course / COURSE_FILE).is_file():
        raise UnreadableError(
            msg(
                "{path} is not a course folder. Make one with {command}",
                path=course,
                command="escoba copy",
            )
        )


def gather_lessons(folder: Path, course: Path | None, say: Callable[[Message], None]) -> Path:
    """Fill `folder` with the original lessons, and those that were added to `course`."""
    folder.mkdir()
    (folder / COURSE_FILE).write_text("{}")
    for path in copying.lessons_folder().glob("*.ipynb"):
        if path.name not in NEED_A_DISK:
            shutil.copyfile(path, folder / path.name)
    for path in added_notebooks(course) if course else ():
        if why := why_no_lesson(path):
            say(msg("Not published: {name}. {why}", name=path.name, why=why))
            continue
        notebook = json.loads(path.read_bytes())
        strip_widgets(notebook)  # a live board's state names its learner
        (folder / path.name).write_text(json.dumps(notebook), encoding="utf-8")
        say(msg("Published, with its code and all that it shows: {name}", name=path.name))
    return folder
