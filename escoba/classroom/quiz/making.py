"""Make a quiz's folder: what is handed out, and apart from it what the teacher keeps."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path

from escoba.classroom.grading.marks_sheet import marks_sheet
from escoba.classroom.paper.printing import page
from escoba.classroom.paper.sheets import key_sheet, sheet
from escoba.classroom.quiz.drawing_lots import check_gradable, paper_for
from escoba.classroom.quiz.key import HANDOUT, KEY_FILE, TEACHER, Key, read_key
from escoba.classroom.quiz.papers import Paper, Student
from escoba.classroom.quiz.quiz_file import Quiz
from escoba.classroom.quiz.student_notebook import notebook
from escoba.classroom.work import Work
from escoba.drawing.markup import el
from escoba.engine.errors import IllegalError
from escoba.files import write_atomically
from escoba.text import Message, msg

ALL_SHEETS, KEY_SHEET, MARKS = (
    f"{TEACHER}/{name}" for name in ("sheets.html", "key.html", "marks.csv")
)


def make(quiz: Quiz, students: Sequence[Student], folder: Path) -> Work[Key]:
    """Papers that the folder already has stay as they are, and so does every answer and mark."""
    check_gradable(quiz)
    old = read_key(folder) if (folder / KEY_FILE).exists() else None
    if old and old.recipe != quiz.recipe():
        raise IllegalError(
            msg(
                "{path} holds a different quiz, which students may have answered. "
                "Choose a new folder, or delete that one if you never handed it out.",
                path=folder,
            )
        )
    known = {paper.student.identity: paper for paper in (*old.former, *old.papers)} if old else {}
    if known and known.keys().isdisjoint(student.identity for student in students):
        raise IllegalError(
            msg("{path} holds this quiz for another class. Choose a new folder.", path=folder)
        )
    papers = []
    for done, student in enumerate(students):
        kept = known.pop(student.identity, None)
        papers.append(replace(kept, student=student) if kept else paper_for(quiz, student))
        yield done / len(students) / 2
    key = Key(quiz.recipe(), papers, list(known.values()))
    write_atomically(folder / KEY_FILE, key.to_bytes())  # first: no paper goes out without it
    sheets, keys = [], []
    for done, paper in enumerate(papers):
        sheets.append(sheet(paper))
        keys.append(key_sheet(paper))
        path = folder / HANDOUT / f"{paper.stem}.ipynb"
        if not path.exists():  # a student may have worked in it
            write_atomically(path, notebook(paper))
        title = f"{paper.title} · {paper.student}"
        write_atomically(path.with_suffix(".html"), page(title, quiz.lang, sheets[-1:]))
        yield (1 + done / len(papers)) / 2
    write_atomically(folder / ALL_SHEETS, page(quiz.title, quiz.lang, sheets))
    heading = el("h1", msg("Key: {title}", title=quiz.title))
    write_atomically(folder / KEY_SHEET, page(quiz.title, quiz.lang, [heading, *keys]))
    _write_marks(folder / MARKS, key, old)
    return key


def _write_marks(path: Path, key: Key, old: Key | None) -> None:
    """A sheet that was typed in stays. New students then get a sheet of their own."""
    if not path.exists() or (old and path.read_bytes() == marks_sheet(old, old.papers)):
        write_atomically(path, marks_sheet(key, key.papers))
        return
    had = {paper.code for paper in (*old.papers, *old.former)} if old else set()
    new: list[Paper] = [paper for paper in key.papers if paper.code not in had]
    if new:
        names = (path.with_stem(f"{path.stem}-{n}") for n in count(2))
        write_atomically(next(p for p in names if not p.exists()), marks_sheet(key, new))


def made_words(key: Key) -> list[Message]:
    ready = msg(
        "“{title}” is ready. Students: {n}. Questions for each: {count}.",
        title=key.title,
        n=len(key.papers),
        count=len(key.skills),
    )
    left = msg("No longer on the list: {n}. Their papers are kept.", n=len(key.former))
    return [ready, left] if key.former else [ready]
