"""A quiz's folder bears a label, so it is known under any name and in any place."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from escoba.classroom.classes.folders import ClassFolder
from escoba.classroom.ledger.database import update
from escoba.classroom.quiz.answer_key import LABEL, TEACHER, SetQuiz
from escoba.classroom.quiz.set_quizzes import all_quizzes
from escoba.engine.errors import EscobaError
from escoba.files.stored import Format, exactly, free_name

FORMAT = Format("escoba-quiz-label", 1)


class Label(NamedTuple):
    school_class: str
    quiz: str


def read_label(folder: Path) -> Label | None:
    """None where there is none that can be read."""
    try:
        return FORMAT.read(
            folder / LABEL,
            lambda data: Label(exactly(str, data["class"]), exactly(str, data["quiz"])),
        )
    except (EscobaError, OSError):
        return None


def write_label(folder: Path, home: ClassFolder, quiz: SetQuiz) -> None:
    if read_label(folder) != (label := Label(home.read().id, quiz.id)):
        FORMAT.write(folder / LABEL, {"class": label.school_class, "quiz": label.quiz})


def quiz_in(home: ClassFolder, folder: Path) -> SetQuiz | None:
    """The quiz of this class whose files lie there. A folder that lost its label goes by name."""
    quizzes = all_quizzes(home)
    if label := read_label(folder):
        return quizzes.get(label.quiz) if label.school_class == home.read().id else None
    return next((quiz for quiz in quizzes.values() if quiz.folder == folder.name), None)


def _last_marked(folder: Path) -> float:
    sheets = (path for path in folder.glob(f"{TEACHER}/[mM]*") if path.is_file())
    return max((path.stat().st_mtime for path in sheets), default=0)


def own_folder(home: ClassFolder, quiz: SetQuiz, folders: Sequence[Path]) -> Path:
    """Among those that hold this quiz. It follows a renaming, and notes the new name."""
    if named := [each for each in folders if each.name == quiz.folder]:
        return named[0]
    folder = max(folders, key=_last_marked)
    with suppress(OSError), home.ledger.writing() as db:
        update(db, "quiz", quiz.id, folder=folder.name)
    return folder


def folders_by_quiz(home: ClassFolder) -> dict[str, list[Path]]:
    """All that lies in `quizzes/`. What is no quiz's folder goes under ""."""
    found = defaultdict(list)
    for path in sorted(home.quizzes.glob("*")):
        quiz = quiz_in(home, path) if path.is_dir() else None
        found[quiz.id if quiz else ""].append(path)
    return found


def folder_of(home: ClassFolder, quiz: SetQuiz) -> Path:
    """Where its files lie. A folder that was deleted is made again."""
    quiz, folder = all_quizzes(home)[quiz.id], home.path.parent
    if not home.alone:
        lying = folders_by_quiz(home)[quiz.id]
        folder = own_folder(home, quiz, lying or [free_name(home.quizzes / quiz.folder)])
    write_label(folder, home, quiz)
    return folder
