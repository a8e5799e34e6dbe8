"""From a quiz's folder to its ledger: its class's, or one of its own if it is in no class."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from escoba.classroom.classes.folders import (
    DRAFT,
    HOME,
    QUIZZES,
    Classes,
    ClassFolder,
    start_ledger,
)
from escoba.classroom.ledger.database import FILE
from escoba.classroom.quiz.answer_key import TEACHER, SetQuiz
from escoba.classroom.quiz.labels import quiz_in, read_label
from escoba.classroom.quiz.set_quizzes import quiz_with, quizzes_of
from escoba.engine.errors import EscobaError, UnreadableError
from escoba.files.stored import locked
from escoba.text import msg

LOOSE = "classroom"  # in a course folder, where the desk finds quizzes of no class


class Opened(NamedTuple):
    home: ClassFolder
    quiz: SetQuiz


def own_ledger(folder: Path, lang: str, salt: str) -> ClassFolder:
    """Of a quiz in no class. It is started if there is none."""
    place = folder / TEACHER
    with locked(place):
        if not (place / FILE).exists():
            start_ledger(place / DRAFT, "", lang, salt)
            (place / DRAFT).rename(place / FILE)
    return ClassFolder(place, alone=True)


def _alone_in(folder: Path) -> Opened | None:
    """One that was filed in a class bears that class's label."""
    if not (folder / TEACHER / FILE).exists():
        return None
    home, label = ClassFolder(folder / TEACHER, alone=True), read_label(folder)
    if label and label.school_class != home.read().id:
        return None
    return next((Opened(home, quiz) for quiz in quizzes_of(home)), None)


def _class_with(class_id: str, folder: Path) -> ClassFolder | None:
    for above in folder.resolve().parents:
        if (above / HOME).is_dir() and (home := Classes(above).with_id(class_id)):
            return home
    return None


def opened_quiz(folder: Path) -> Opened | None:
    """None where no quiz was made."""
    if opened := _alone_in(folder):
        return opened
    label, above = read_label(folder), folder.resolve().parent
    home = _class_with(label.school_class, folder) if label else None
    if not home and above.name == QUIZZES and above.with_name(FILE).exists():
        home = ClassFolder(above.parent)
    if home and (quiz := quiz_in(home, folder)):
        return Opened(home, quiz_with(home, quiz.id))
    if label and not (folder / TEACHER / FILE).exists():
        raise UnreadableError(
            msg(
                "The marks of {path} are kept in its class, which is not there. "
                "Give the quiz's folder in that class, and this one as its hand-ins.",
                path=folder,
            )
        )
    return None


def loose_quizzes(course: Path, home: ClassFolder | None) -> list[Opened]:
    """Those in no class that lie in the course's `classroom/`, or among this class's own."""
    found: list[Opened] = []
    for place in (course / LOOSE, *([home.quizzes] if home else [])):
        for path in sorted(place.glob(f"*/{TEACHER}/{FILE}")):
            with suppress(EscobaError, OSError):  # grading it by its folder says why
                found += filter(None, [_alone_in(path.parents[1])])
    return found
