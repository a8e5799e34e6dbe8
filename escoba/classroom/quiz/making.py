"""Make a quiz's folder: what is handed out, and apart from it what the teacher keeps."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from escoba.classroom.class_list.student import Student
from escoba.classroom.grading.marks_sheet import give_everyone_a_row
from escoba.classroom.paper.printing import page
from escoba.classroom.paper.sheets import key_sheet, sheet
from escoba.classroom.quiz.drawing_lots import check_gradable, paper_for, secret_seed
from escoba.classroom.quiz.enrolment import Enrolment
from escoba.classroom.quiz.key import (
    ALL_SHEETS,
    HANDOUT,
    KEY_FILE,
    KEY_SHEET,
    Key,
    locked,
    read_key,
)
from escoba.classroom.quiz.quiz_file import Quiz
from escoba.classroom.quiz.student_notebook import notebook
from escoba.classroom.work import Work
from escoba.drawing.markup import el
from escoba.engine.errors import IllegalError
from escoba.files import write_atomically
from escoba.text import Message, msg


class FolderTakenError(IllegalError):
    """The folder holds another quiz, or this one for another class."""

    def about(self, name: str) -> Message:
        """With this in place of the folder's whole path."""
        return replace(self.message, values={**self.message.values, "path": name})


class Made(NamedTuple):
    key: Key
    changes: list[Message]  # against the list that the folder had

    def summary(self) -> Message:
        return msg(
            "“{title}” is ready. Students: {n}. Questions for each: {count}.",
            title=self.key.title,
            n=len(self.key.papers),
            count=len(self.key.skills),
        )


def enrolment_in(folder: Path, quiz: Quiz, students: Sequence[Student]) -> Enrolment | None:
    """None for a folder that holds no quiz yet."""
    if not (folder / KEY_FILE).exists():
        return None
    old = read_key(folder)
    seed = old.recipe.get("seed") if quiz.seed is None else quiz.seed
    if old.recipe != replace(quiz, seed=seed).recipe():
        raise FolderTakenError(
            msg(
                "{path} holds a different quiz, which students may have answered. "
                "Choose a new folder, or delete that one if you never handed it out.",
                path=folder,
            )
        )
    enrolment = Enrolment(old, students)
    if enrolment.is_another_class():
        raise FolderTakenError(
            msg(
                "{path} holds this quiz for another class, that of {names}. Choose a new folder. "
                "To add a late student, give the whole list with them on it.",
                path=folder,
                names=[paper.student.name for paper in old.papers[:3]],
            )
        )
    return enrolment


def make(quiz: Quiz, students: Sequence[Student], folder: Path) -> Work[Made]:
    """Papers that the folder already has stay as they are, and so does every answer and mark.

    The key comes first, so no paper goes out without it. Making again mends a make that was cut
    short. No lock is held between steps, because whoever runs them may never come back.
    """
    check_gradable(quiz)
    while True:
        before = _stored(folder)
        made = yield from _draw_up(quiz, students, folder)
        with locked(folder):
            if _stored(folder) == before:  # or else another make came first
                write_atomically(folder / KEY_FILE, written := made.key.to_bytes())
                break
    sheets, keys, papers = [], [], made.key.papers
    for done, paper in enumerate(papers):
        sheets.append(sheet(paper))
        keys.append(key_sheet(paper))
        path = folder / HANDOUT / f"{paper.stem}.ipynb"
        if not path.exists():  # a student may have worked in it
            write_atomically(path, notebook(paper))
        title = f"{paper.title} · {paper.student}"
        write_atomically(path.with_suffix(".html"), page(title, quiz.lang, sheets[-1:]))
        yield (1 + done / len(papers)) / 2
    heading = el("h1", msg("Key: {title}", title=quiz.title))
    with locked(folder):
        if _stored(folder) == written:  # or else a later make writes these
            write_atomically(folder / ALL_SHEETS, page(quiz.title, quiz.lang, sheets))
            write_atomically(folder / KEY_SHEET, page(quiz.title, quiz.lang, [heading, *keys]))
            if extra := give_everyone_a_row(folder, made.key):
                made.changes.append(msg("New students' marks go in {name}", name=extra.name))
    return made


def _stored(folder: Path) -> bytes | None:
    return (folder / KEY_FILE).read_bytes() if (folder / KEY_FILE).exists() else None


def _draw_up(quiz: Quiz, students: Sequence[Student], folder: Path) -> Work[Made]:
    enrolment = enrolment_in(folder, quiz, students)
    if enrolment:
        enrolment.check_namesakes()
    if quiz.seed is None:
        quiz = replace(quiz, seed=enrolment.key.recipe["seed"] if enrolment else secret_seed())
    taken = {paper.code for paper in enrolment.papers} if enrolment else set()
    papers = []
    for place, student in enumerate(students):
        papers.append((enrolment and enrolment.paper_of(place)) or paper_for(quiz, student, taken))
        taken.add(papers[-1].code)
        yield place / len(students) / 2
    if not enrolment:
        return Made(Key(quiz.recipe(), papers, []), [])
    key = Key(quiz.recipe(), papers, enrolment.former(), enrolment.pasts())
    return Made(key, enrolment.changes())
