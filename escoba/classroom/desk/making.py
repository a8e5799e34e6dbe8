"""Make a quiz's folder: what is handed out, and apart from it what the teacher keeps."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path
from secrets import token_hex
from typing import NamedTuple

from escoba.classroom.classes.enrolling import AnotherClassError, Listing
from escoba.classroom.classes.folders import ClassFolder
from escoba.classroom.classes.roster import Pupil
from escoba.classroom.desk.quiz_folders import Opened, opened_quiz, own_ledger
from escoba.classroom.grading.blank_sheets import give_everyone_a_row
from escoba.classroom.paper.printing import page
from escoba.classroom.paper.quiz_prints import masters, teachers_files
from escoba.classroom.quiz.answer_key import HANDOUT, TEACHER, AnswerKey, SetQuiz
from escoba.classroom.quiz.drawing_lots import (
    check_faces,
    check_gradable,
    forms_of,
    new_papers,
    secret_seed,
    slots,
)
from escoba.classroom.quiz.labels import folder_of
from escoba.classroom.quiz.papers import Paper
from escoba.classroom.quiz.pupil_notebook import notebook
from escoba.classroom.quiz.quiz_file import Quiz, quiz_from
from escoba.classroom.quiz.ready_quizzes import as_made_before
from escoba.classroom.quiz.set_quizzes import (
    all_quizzes,
    choose_faces,
    insert_paper,
    insert_quiz,
    issues_of,
    key_of,
    quizzes_of,
    remember,
)
from escoba.drawing.art.faces import Faces
from escoba.engine.errors import IllegalError, UnreadableError
from escoba.files.disk import write_atomically
from escoba.files.stored import code_of, locked
from escoba.files.user_files import folder_name
from escoba.long_tasks import LongTask, within
from escoba.text import Message, msg


class Made(NamedTuple):
    answer_key: AnswerKey
    folder: Path
    changes: list[Message]  # against the list that the folder had
    is_new: bool = False

    def summary(self) -> Message:
        if self.answer_key.forms:
            return msg(
                "“{title}” is ready. Forms: {n}. Questions on each: {count}.",
                title=self.answer_key.title,
                n=len(self.answer_key.forms),
                count=len(self.answer_key.quiz.skills),
            )
        return msg(
            "“{title}” is ready. Pupils: {n}. Questions for each: {count}.",
            title=self.answer_key.title,
            n=len(self.answer_key.papers),
            count=len(self.answer_key.quiz.skills),
        )


def _is_same(old: SetQuiz, quiz: Quiz) -> bool:
    return old.recipe == as_made_before(quiz, old.recipe).recipe()


def make_in(
    folder: Path,
    quiz: Quiz,
    listing: Listing,
    *,
    two_sided: bool = False,
    faces: Faces | None = None,
) -> LongTask[Made]:
    """In a folder that has a roster of its own, unless it is a class's already."""
    check_gradable(quiz)
    check_faces(quiz, faces)
    # The same first list gives the same codes, and another class's list gives others.
    salt = code_of([*map(str, listing.people)])
    opened = opened_quiz(folder)  # which the caller has upgraded
    home = opened.home if opened else own_ledger(folder, quiz.lang, salt)

    def earlier() -> SetQuiz | None:
        old = opened.quiz if opened else next(iter(quizzes_of(home)), None)
        if old and not _is_same(old, quiz):
            raise IllegalError(
                msg(
                    "{path} holds a different quiz, which pupils may have answered. "
                    "Choose a new folder, or delete that one if you never handed it out.",
                    path=folder,
                )
            )
        return old

    earlier()
    try:
        said = home.take_list(listing) if listing.people else []
    except AnotherClassError as error:
        names = [pupil.name for pupil in home.read().roster.pupils[:3]]
        why = msg(
            "{path} holds this quiz for another class, that of {names}.", path=folder, names=names
        )
        raise AnotherClassError(why) from error
    issued, _ = yield from within(0, 0.5, _issue(quiz, home, earlier, home.read().roster.pupils))
    if faces:
        choose_faces(home, issued, faces)
    made = yield from within(
        0.5, 1, write_files(Opened(home, issued), two_sided, folder if opened else None)
    )
    return made._replace(folder=folder, changes=said + made.changes)


def make_for(
    home: ClassFolder,
    quiz: Quiz,
    *,
    two_sided: bool = False,
    faces: Faces | None = None,
    afresh: bool = False,
    assign: bool = True,
) -> LongTask[Made]:
    """A quiz that the class has already gets papers for its new pupils, unless it is made `afresh`.

    Without `assign`, it is left open who gets which form. Without `faces`, it keeps its cards.
    """

    def earlier() -> SetQuiz | None:
        same = (old for old in reversed(quizzes_of(home)) if _is_same(old, quiz))
        return None if afresh else next(same, None)

    check_gradable(quiz)
    check_faces(quiz, faces)
    takers = home.read().roster.pupils if assign else []
    issued, is_new = yield from within(0, 0.5, _issue(quiz, home, earlier, takers))
    remember(home, issued)
    if faces:
        choose_faces(home, issued, faces)
    made = yield from within(0.5, 1, write_files(Opened(home, issued), two_sided))
    return made._replace(is_new=is_new)


def give_papers(home: ClassFolder, quiz: SetQuiz, pupils: Sequence[Pupil]) -> LongTask[object]:
    """To late pupils. No file is written."""
    return _issue(quiz_from(quiz.recipe), home, lambda: quiz, pupils)


def _new_key(quiz: Quiz, home: ClassFolder) -> AnswerKey:
    skills = [part.skill for part in slots(quiz)]
    about = quiz.title, quiz.lang, quiz.feedback, quiz.recipe(), skills
    new = SetQuiz(token_hex(6), *about, used=time.time(), forms=quiz.forms)
    return AnswerKey(new, home.read().roster, forms=forms_of(quiz))


def unused_folder(home: ClassFolder, wanted: str) -> str:
    taken = {each.folder.casefold() for each in all_quizzes(home).values()}
    names = (f"{wanted}-{n}" if n > 1 else wanted for n in count(1))
    return next(n for n in names if n.casefold() not in taken and not (home.quizzes / n).exists())


def _issue(
    quiz: Quiz, home: ClassFolder, earlier: Callable[[], SetQuiz | None], takers: Sequence[Pupil]
) -> LongTask[tuple[SetQuiz, bool]]:
    """Gives the quiz, and whether it is new. Papers that it has stay as they are.

    No lock is held between steps, because whoever runs them may never come back.
    """
    old = earlier()
    asked = (
        as_made_before(quiz, old.recipe) if old else replace(quiz, seed=quiz.seed or secret_seed())
    )
    answer_key = key_of(home, old) if old else _new_key(asked, home)
    late, papers = [pupil for pupil in takers if not answer_key.has_paper(pupil)], list[Paper]()
    for paper in new_papers(asked, answer_key, late):
        papers.append(paper)
        yield len(papers) / len(late)
    if not (answer_key.issued or papers or answer_key.forms):
        raise UnreadableError(msg("Give the class list first."))
    with home.ledger.writing() as db:
        if is_first := not (old or earlier()):
            name = unused_folder(home, folder_name(quiz.title.lower(), "quiz"))
            answer_key = replace(answer_key, quiz=replace(answer_key.quiz, folder=name))
            insert_quiz(db, answer_key)
        if old or is_first:
            _store_papers(home, answer_key, papers)
            return answer_key.quiz, is_first
    return (yield from _issue(quiz, home, earlier, takers))  # an equal make came first


def _store_papers(home: ClassFolder, answer_key: AnswerKey, papers: Sequence[Paper]) -> None:
    """A quiz that is given again has new codes, so that no earlier hand-in counts for it."""
    with home.ledger.writing() as db:
        issues, roster = issues_of(home, answer_key.quiz), home.read().roster
        used = {row[0] for row in db.execute("SELECT code FROM paper")} if papers else set()
        forms = [form.stored for form in answer_key.forms]
        for paper in (each for each in papers if not issues.code_of(roster.by_uid[each.pupil])):
            code = code_of(paper.code, answer_key.quiz.id) if paper.code in used else paper.code
            form = forms.index(paper.stored) if forms else None
            insert_paper(db, answer_key.quiz, replace(paper, code=code), form)


def write_files(opened: Opened, two_sided: bool, folder: Path | None = None) -> LongTask[Made]:
    """Notebooks, sheets and keys, under the pupils' names of today."""
    home, folder = opened.home, folder or folder_of(*opened)
    answer_key, sheets, said = key_of(*opened), [], []
    for done, master in enumerate(all_masters := [*masters(answer_key)]):
        path = folder / HANDOUT / f"{master.stem}.ipynb"
        if not answer_key.forms and not path.exists():  # a pupil may have worked in it
            write_atomically(path, notebook(master.paper))
        sheets.append(pages := master.pages())
        title = f"{answer_key.heading} — {master.heading.owner}"
        sheet = page(title, answer_key.lang, pages, answer_key.quiz.faces)
        write_atomically(path.with_suffix(".html"), sheet)
        yield done / len(all_masters) / 2
    files = yield from within(0.5, 1, teachers_files(answer_key, two_sided, sheets))
    with locked(folder / TEACHER):
        if len(issues_of(*opened).by_code) == len(
            answer_key.issued
        ):  # or else a later make writes these
            for name, content in files.items():
                write_atomically(folder / name, content)
            if extra := give_everyone_a_row(home, folder, answer_key):
                said.append(msg("New pupils' marks go in {name}", name=extra.name))
    return Made(answer_key, folder, said)
