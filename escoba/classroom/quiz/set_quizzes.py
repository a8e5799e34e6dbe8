"""The quizzes and papers in a class's ledger."""

import json
import sqlite3
import time
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from escoba.classroom.class_list.person import Person
from escoba.classroom.classes.folders import ClassFolder
from escoba.classroom.classes.roster import Pupil
from escoba.classroom.ledger.database import Database, as_json, insert, update
from escoba.classroom.quiz.answer_key import AnswerKey, Issue, SetQuiz
from escoba.classroom.quiz.drawing_lots import check_faces
from escoba.classroom.quiz.papers import Paper
from escoba.classroom.quiz.quiz_file import quiz_from
from escoba.drawing.art.faces import Faces
from escoba.engine.errors import IllegalError
from escoba.files.stored import plain_name
from escoba.files.user_files import words
from escoba.text import msg

_AS_JSON = ("recipe", "skills", "dropped", "given")


def _read_quizzes(db: Database) -> dict[str, SetQuiz]:
    query = """
        SELECT *, (SELECT count(*) FROM paper WHERE quiz = quiz.id AND issued_to IS NULL) AS forms
        FROM quiz ORDER BY rowid
    """
    found = {}
    for row in db.execute(query):
        plain_name(row["folder"])
        found[row["id"]] = SetQuiz(**dict(row) | {n: json.loads(row[n]) for n in _AS_JSON})
    return found


def all_quizzes(home: ClassFolder) -> dict[str, SetQuiz]:
    """By id, the first made first. The deleted ones too."""
    return home.ledger.kept("quizzes", _read_quizzes)


def quizzes_of(home: ClassFolder) -> list[SetQuiz]:
    return [quiz for quiz in all_quizzes(home).values() if not quiz.deleted]


def quiz_with(home: ClassFolder, quiz_id: str) -> SetQuiz:
    """As it is now."""
    if (quiz := all_quizzes(home).get(quiz_id)) is None or quiz.deleted:
        raise IllegalError(msg("This quiz was deleted."))
    return quiz


def titles_of(quizzes: Iterable[SetQuiz], taken: Iterable[str] = ()) -> dict[str, str]:
    """By id. A title that has come before gets a number."""
    titles, times = dict[str, str](), Counter(taken)
    for quiz in quizzes:
        title = quiz.title
        while title in times:
            times[quiz.title] += 1
            title = f"{quiz.title} ({words(times[quiz.title], quiz.lang)})"
        titles[quiz.id], times[title] = title, 1
    return titles


def remember(home: ClassFolder, quiz: SetQuiz) -> None:
    """The page opens on it next time."""
    with suppress(OSError), home.ledger.writing() as db:
        update(db, "quiz", quiz.id, used=time.time())


def choose_faces(home: ClassFolder, quiz: SetQuiz, faces: Faces) -> None:
    """For its sheets and keys, and for the feedback on them."""
    check_faces(quiz_from(quiz.recipe), faces)
    with home.ledger.writing() as db:
        update(db, "quiz", quiz.id, faces=faces)


@dataclass(frozen=True)
class Issues:
    """Who has which paper of a quiz, without the questions."""

    by_code: Mapping[str, Issue]

    @cached_property
    def _codes(self) -> dict[str, str]:
        return {issue.pupil: code for code, issue in self.by_code.items()}

    def code_of(self, pupil: Pupil) -> str:
        return next((self._codes[uid] for uid in pupil.uids if uid in self._codes), "")


def issues_of(home: ClassFolder, quiz: SetQuiz) -> Issues:
    def read(db: Database) -> Issues:
        query = "SELECT code, issued_to, form FROM paper WHERE quiz = ? AND issued_to IS NOT NULL"
        return Issues({code: Issue(*rest) for code, *rest in db.execute(query, [quiz.id])})

    return home.ledger.kept(("issues", quiz.id), read)


def _paper(quiz: SetQuiz, row: sqlite3.Row) -> Paper:
    person, stored = Person(row["name"], row["school_id"]), json.loads(row["questions"])
    pupil = row["issued_to"] or ""
    return Paper(row["code"], quiz.title, quiz.lang, quiz.feedback, person, stored, pupil)


def paper_with(home: ClassFolder, quiz: SetQuiz, code: str) -> Paper:
    [row] = home.ledger.rows("SELECT * FROM paper WHERE quiz = ? AND code = ?", quiz.id, code)
    return _paper(quiz, row)


def first_paper(home: ClassFolder, quiz: SetQuiz) -> Paper:
    """It stands in for a pupil who was given none."""
    [row] = home.ledger.rows("SELECT * FROM paper WHERE quiz = ? ORDER BY rowid LIMIT 1", quiz.id)
    return _paper(quiz, row)


def form_at(home: ClassFolder, quiz: SetQuiz, place: int) -> Paper:
    query = "SELECT * FROM paper WHERE quiz = ? AND issued_to IS NULL AND form = ?"
    [row] = home.ledger.rows(query, quiz.id, place)
    return _paper(quiz, row)


def key_of(home: ClassFolder, quiz: SetQuiz) -> AnswerKey:
    with home.ledger.reading() as db:
        quiz, roster = quiz_with(home, quiz.id), home.read().roster
        rows = db.execute("SELECT * FROM paper WHERE quiz = ? ORDER BY rowid", [quiz.id]).fetchall()
    papers = [_paper(quiz, row) for row in rows]
    issued, forms = [p for p in papers if p.pupil], [p for p in papers if not p.pupil]
    return AnswerKey(quiz, roster, issued, forms, None if home.alone else home.title)


def insert_quiz(db: Database, answer_key: AnswerKey) -> None:
    """With its forms, but not yet its pupils' papers."""
    own = {name: value for name, value in vars(answer_key.quiz).items() if name != "forms"}
    insert(db, "quiz", **own | {name: as_json(own[name]) for name in _AS_JSON})
    for place, form in enumerate(answer_key.forms):
        insert_paper(db, answer_key.quiz, form, place)


def insert_paper(db: Database, quiz: SetQuiz, paper: Paper, form: int | None) -> None:
    insert(
        db,
        "paper",
        quiz=quiz.id,
        code=paper.code,
        issued_to=paper.pupil or None,
        form=form,
        name=paper.person.name,
        school_id=paper.person.id,
        questions=as_json([*paper.stored]),
    )
