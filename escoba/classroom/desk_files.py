"""The files behind the teacher's notebook: a folder for each quiz, inside the course."""

import io
import zipfile
from collections.abc import Iterable
from itertools import count
from pathlib import Path, PurePosixPath

from escoba.classroom.grading.marks_sheet import Marks, marks_sheet, read_marks
from escoba.classroom.quiz.key import KEY_FILE, TEACHER, Key
from escoba.classroom.quiz.papers import file_words
from escoba.engine.errors import UnreadableError
from escoba.files import write_atomically
from escoba.text import Message, msg
from escoba.text.languages import course_folder

HAND_INS, TYPED_MARKS = "hand-ins", f"{TEACHER}/marks-typed.csv"


def home() -> Path:
    return course_folder() / "classroom"


def quiz_folder(name: str) -> Path:
    return home() / (file_words(name) or "quiz")


def quiz_folders() -> list[Path]:
    """The newest first."""
    keys = sorted(home().glob(f"*/{KEY_FILE}"), key=lambda path: -path.stat().st_mtime)
    return [path.parent.parent for path in keys]


def keep_hand_in(folder: Path, name: str, content: bytes) -> None:
    """Store an upload under a safe name. It replaces nothing, and the same file is kept once."""
    given = PurePosixPath(name)
    # The end of a long name holds the paper's code.
    stem, suffix = file_words(given.stem[-38:]) or "file", file_words(given.suffix)[:8] or "file"
    for n in count(1):
        path = folder / HAND_INS / f"{stem}-{n}.{suffix}"
        if not path.exists():
            return write_atomically(path, content)
        if path.read_bytes() == content:
            return None


def _whole(data: bytes, key: Key) -> dict[str, Marks]:
    found: dict[str, Marks] = {}
    for row in read_marks(data, key):
        if isinstance(row, Message):
            raise UnreadableError(row)
        if found.setdefault(row.paper.code, row) is not row:
            raise UnreadableError(msg("{key} is given twice.", key=str(row.paper.student)))
    return found


def typed_marks(folder: Path, key: Key) -> dict[str, Marks]:
    """The marks that were entered at the desk, by paper."""
    path = folder / TYPED_MARKS
    return _whole(path.read_bytes(), key) if path.exists() else {}


def keep_marks(folder: Path, key: Key, marks: Iterable[Marks]) -> None:
    """A row with no mark in it takes that student's marks back."""
    rows = (typed_marks(folder, key) | {each.paper.code: each for each in marks}).values()
    write_atomically(folder / TYPED_MARKS, marks_sheet(key, [each.paper for each in rows], rows))


def keep_marks_sheet(folder: Path, key: Key, data: bytes) -> int:
    """All of an uploaded sheet, or none of it. Returns the number of students."""
    marks = _whole(data, key)
    keep_marks(folder, key, marks.values())
    return len(marks)


def zipped(paths: Iterable[Path]) -> bytes:
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as packed:
        for path in paths:
            packed.write(path, path.name)
    return out.getvalue()
