"""Bring classes from a file, and delete one. Two copies of a class are never merged."""

import io
import shutil
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from secrets import token_hex
from tempfile import TemporaryDirectory
from typing import NamedTuple

from escoba.classroom import limits
from escoba.classroom.book.backups import APART, FORMAT, LABEL, VERSION, keep_dated_copy
from escoba.classroom.classes.folders import HOME, Classes, ClassFolder
from escoba.classroom.desk.quiz_folders import LOOSE, loose_quizzes
from escoba.classroom.grading.collecting import is_litter
from escoba.classroom.grading.grades import Grades
from escoba.classroom.grading.inbox import take_in
from escoba.classroom.quiz.set_quizzes import all_quizzes, quizzes_of
from escoba.classroom.upgrading import open_classes
from escoba.engine.errors import UnreadableError
from escoba.files.stored import code_of, free_name, locked
from escoba.files.user_files import load, safe_name
from escoba.files.versions import DAMAGED
from escoba.files.zips import is_zip, member_bytes, opened
from escoba.long_tasks import finish
from escoba.text import Message, msg
from escoba.text.spelling import spelling

_NOT_OURS = msg("This is not a file of classes. Make one with “Download all classes”.")
# All that a teacher would miss. Phones, the room's code and the like are left out.
_CONTENT = (
    "SELECT title, out_of, absent_is_zero, site FROM class",
    "SELECT id, name, school_id, standing, merged_into FROM pupil ORDER BY id",
    "SELECT id, title, weight, dropped, given, deleted FROM quiz ORDER BY id",
    "SELECT quiz, code FROM paper ORDER BY quiz, code",
    "SELECT quiz, pupil, marks, override, picked, removed, replaced FROM work ORDER BY id",
    "SELECT event.id, pupil FROM event JOIN visit ON visit.id = event.visit ORDER BY event.id",
    "SELECT * FROM homework ORDER BY id",
)


class Described(NamedTuple):
    """Enough to tell two copies of a class apart."""

    contents: Message
    changed_at: str  # "" if nothing was ever done


class Rivals(NamedTuple):
    """A class that is here, and differs in the file."""

    class_id: str
    title: Message
    here: Described
    there: Described


def described(home: ClassFolder) -> Described:
    quizzes = quizzes_of(home)
    contents = msg(
        "Pupils: {pupils}. Quizzes: {quizzes}. Marks: {marks}.",
        pupils=len(home.read().roster.pupils),
        quizzes=len(quizzes),
        marks=sum(len(Grades(home, quiz).scored) for quiz in quizzes),
    )
    times = "SELECT at FROM act UNION ALL SELECT at FROM work WHERE origin = 'room'"
    return Described(contents, home.ledger.rows(f"SELECT max(at) FROM ({times})")[0][0] or "")


def _essence(home: ClassFolder) -> str:
    finish(take_in(home))
    return code_of([[*map(tuple, home.ledger.rows(query))] for query in _CONTENT])


def _files(data: bytes) -> dict[PurePosixPath, bytes]:
    """From the label down. A Mac that zips a folder again adds a level, and files of its own."""
    if not is_zip(data):
        raise UnreadableError(_NOT_OURS)
    packed, members = opened(io.BytesIO(data), most_files=limits.KEPT_FILES, names_in="utf-8")
    named = {PurePosixPath(unicodedata.normalize("NFC", m.filename)): m for m in members}
    named = {path: member for path, member in named.items() if not any(map(is_litter, path.parts))}
    labels = sorted((path for path in named if path.name == LABEL), key=lambda p: len(p.parts))
    load(member_bytes(packed, named[labels[0]]) if labels else b"0", FORMAT, VERSION, _NOT_OURS)
    inside = (path for path in named if path.is_relative_to(labels[0].parent))
    return {p.relative_to(labels[0].parent): member_bytes(packed, named[p]) for p in inside}


@contextmanager
def _unpacked(course: Path, data: bytes) -> Iterator[tuple[Classes, list[Message]]]:
    """All of it is read first, so that a damaged file changes nothing."""
    files = _files(data)
    with TemporaryDirectory(prefix=".escoba-", dir=course) as scratch:
        for path, content in files.items():
            if ".." in path.parts:
                raise UnreadableError(msg("{place}: {why}", place=str(path)[:80], why=DAMAGED))
            if path.parts[0] in (HOME, LOOSE) and len(path.parts) > 2:
                place = Path(scratch, *map(safe_name, path.parts))
                place.parent.mkdir(parents=True, exist_ok=True)
                free_name(place).write_bytes(content)
        copies = open_classes(Path(scratch))
        for trouble in copies.survey().troubles:
            raise UnreadableError(trouble)
        for copy in copies.survey().whole:
            copy.ledger.check_whole()
        lost = msg("What was damaged on the other laptop was not brought in.")
        yield copies, [lost] if any(str(path).startswith(APART) for path in files) else []


def bring_in(classes: Classes, data: bytes) -> tuple[list[Message], list[Rivals]]:
    """Adds the classes that are not here. Gives what happened, and those to choose between."""
    rivals = []
    with _unpacked(classes.course, data) as (copies, said):
        for copy in copies.survey().whole:
            if not (home := classes.with_id(copy.read().id)):
                said.append(msg("{name} was added.", name=_add(classes, copy).title))
            elif _essence(home) == _essence(copy):
                said.append(msg("{name} is here already, and is the same.", name=home.title))
            else:
                rivals.append(Rivals(home.read().id, home.title, *map(described, (home, copy))))
        _add_loose_quizzes(classes, copies)
    return said, rivals


def _add_loose_quizzes(classes: Classes, copies: Classes) -> None:
    """One that differs from a quiz of no class here is put beside it."""
    filed = {quiz for home in classes.survey().whole for quiz in all_quizzes(home)}
    here = {_essence(each.home) for each in loose_quizzes(classes.course, None)}
    for home, quiz in loose_quizzes(copies.course, None):
        if quiz.id not in filed and _essence(home) not in here:
            (classes.course / LOOSE).mkdir(exist_ok=True)
            home.path.parent.rename(free_name(classes.course / LOOSE / home.path.parent.name))


def _add(classes: Classes, copy: ClassFolder) -> ClassFolder:
    """Beside any other class of that name. A damaged folder of its name becomes a dated copy."""
    with locked(classes.home):
        survey, title, number = classes.survey(), copy.read().title, 1
        while title and spelling(title) in {spelling(each.read().title) for each in survey.whole}:
            title = f"{copy.read().title} ({(number := number + 1)})"
        copy.set(title=title)
        if (wanted := classes.home / copy.path.name) in survey.damaged:
            _retire(classes, wanted, None)
        return classes.folder(copy.path.rename(free_name(wanted)).name)


def keep_one(classes: Classes, data: bytes, class_id: str, *, from_file: bool) -> None:
    """Of two copies of a class. The other is kept as a dated backup."""
    with _unpacked(classes.course, data) as (copies, _), locked(classes.home):
        home, copy = classes.with_id(class_id), copies.with_id(class_id)
        if not (home and copy):
            raise UnreadableError(msg("The class has changed meanwhile. Look again."))
        if from_file:
            _retire(classes, home.path, str(home.title))
            copy.path.rename(home.path)
        else:
            keep_dated_copy(classes.course, copy.path, str(copy.title))


def delete_class(classes: Classes, home: ClassFolder) -> None:
    """It is kept as a dated backup."""
    with locked(classes.home):
        _retire(classes, home.path, str(home.title))


def _retire(classes: Classes, folder: Path, title: str | None) -> None:
    keep_dated_copy(classes.course, folder, title)
    gone = folder.rename(folder.with_name(f".escoba-{token_hex(4)}"))  # all of it at once, or none
    shutil.rmtree(gone, ignore_errors=True)
