"""Make a quiz's folder: what is handed out, and apart from it what the teacher keeps."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from escoba.classroom.classes.enrolling import AnotherClassError, Listing, changes, with_list
from escoba.classroom.classes.folders import ClassFolder
from escoba.classroom.classes.roster import Pupil, Roster
from escoba.classroom.grading.marks_writing import give_everyone_a_row
from escoba.classroom.grading.walk_ins import key_with_walk_ins
from escoba.classroom.paper.printing import page
from escoba.classroom.paper.quiz_prints import ONE_SIDED, Printing, masters, teachers_files
from escoba.classroom.quiz.drawing_lots import check_gradable, forms_of, new_papers, secret_seed
from escoba.classroom.quiz.key import HANDOUT, KEY_FILE, TEACHER, Key, read_key
from escoba.classroom.quiz.pupil_notebook import notebook
from escoba.classroom.quiz.quiz_file import Quiz, quiz_from
from escoba.classroom.quiz.ready_quizzes import as_made_before
from escoba.classroom.stored import code_of, locked
from escoba.classroom.work import Work, within
from escoba.engine.errors import IllegalError, UnreadableError
from escoba.files import write_atomically
from escoba.text import Message, msg


class Made(NamedTuple):
    key: Key
    changes: list[Message]  # against the list that the folder had

    def summary(self) -> Message:
        if self.key.forms:
            return msg(
                "“{title}” is ready. Forms: {n}. Questions on each: {count}.",
                title=self.key.title,
                n=len(self.key.forms),
                count=len(self.key.skills),
            )
        return msg(
            "“{title}” is ready. Pupils: {n}. Questions for each: {count}.",
            title=self.key.title,
            n=len(self.key.papers),
            count=len(self.key.skills),
        )


def holds(key: Key, quiz: Quiz) -> bool:
    return key.recipe == as_made_before(quiz, key.recipe).recipe()


def make(quiz: Quiz, listing: Listing, folder: Path, how: Printing = ONE_SIDED) -> Work[Made]:
    """In a folder that has a roster of its own, unless it is a class's already."""
    said: list[Message] = []

    def enrolled(old: Key | None) -> Roster:
        # The same first list gives the same codes, and another class's list gives others.
        roster = old.roster if old else Roster(code_of([*map(str, listing.people)]))
        if not listing.people:
            return roster
        try:
            if old and old.home:
                said.extend(old.home.take_list(listing))
                return old.home.read().roster
            said[:] = changes(roster, after := with_list(roster, listing), listing.people)
        except AnotherClassError as error:
            why = msg(
                "{path} holds this quiz for another class, that of {names}.",
                path=folder,
                names=[p.name for p in roster.pupils[:3]],
            )
            raise AnotherClassError(why) from error
        return after

    made = yield from _make(quiz, folder, how, enrolled, lambda roster: roster.pupils)
    return Made(made.key, said + made.changes)


def make_for(
    quiz: Quiz, home: ClassFolder, folder: Path, how: Printing = ONE_SIDED, *, assign: bool = True
) -> Work[Made]:
    """For a class. Without `assign`, it is left open who gets which form."""
    return _make(quiz, folder, how, lambda _: home.read().roster, lambda r: r.pupils * assign)


def give_papers(folder: Path, pupils: Sequence[Pupil]) -> Work[Key]:
    """To late pupils of its class. Only the key is written."""
    quiz = quiz_from((key := read_key(folder)).recipe)
    return _issue(quiz, folder, lambda old: (old or key).roster, lambda _: pupils)


def _make(
    quiz: Quiz,
    folder: Path,
    how: Printing,
    roster_for: Callable[[Key | None], Roster],
    takers: Callable[[Roster], Sequence[Pupil]],
) -> Work[Made]:
    """The key comes first, so no paper goes out without it, and making again mends the rest."""
    check_gradable(quiz)
    yield from within(0, 0.5, _issue(quiz, folder, roster_for, takers))
    return (yield from within(0.5, 1, write_files(folder, how)))


def _stored(folder: Path) -> bytes | None:
    return (folder / KEY_FILE).read_bytes() if (folder / KEY_FILE).exists() else None


def _issue(
    quiz: Quiz,
    folder: Path,
    roster_for: Callable[[Key | None], Roster],
    takers: Callable[[Roster], Sequence[Pupil]],
) -> Work[Key]:
    """Papers that the folder has stay as they are.

    No lock is held between steps, because whoever runs them may never come back.
    """
    while True:
        old = key_with_walk_ins(folder) if (before := _stored(folder)) else None
        if old and not holds(old, quiz):
            raise IllegalError(
                msg(
                    "{path} holds a different quiz, which pupils may have answered. "
                    "Choose a new folder, or delete that one if you never handed it out.",
                    path=folder,
                )
            )
        roster = roster_for(old)
        if old:
            asked, key = as_made_before(quiz, old.recipe), replace(old, roster=roster)
        else:
            asked = replace(quiz, seed=quiz.seed or secret_seed())
            key = Key(asked.recipe(), roster, forms=forms_of(asked))
        late = [pupil for pupil in takers(roster) if not key.has_paper(pupil)]
        issued = [*key.issued]
        for done, paper in enumerate(new_papers(asked, key, late)):
            issued.append(paper)
            yield done / len(late)
        if not (issued or key.forms):
            raise UnreadableError(msg("Give the class list first."))
        with locked(folder / TEACHER):
            if _stored(folder) == before:  # or else another make came first
                (key := replace(key, issued=issued)).write(folder)
                return key


def write_files(folder: Path, how: Printing = ONE_SIDED) -> Work[Made]:
    """Notebooks, sheets and keys, under the pupils' names of today."""
    written, key, sheets, said = _stored(folder), read_key(folder), [], []
    for done, master in enumerate(all_masters := [*masters(key)]):
        path = folder / HANDOUT / f"{master.stem}.ipynb"
        if not key.forms and not path.exists():  # a pupil may have worked in it
            write_atomically(path, notebook(master.paper))
        sheets.append(pages := master.pages())
        title = f"{key.heading} — {master.heading.owner}"
        write_atomically(path.with_suffix(".html"), page(title, key.lang, pages, how.faces))
        yield done / len(all_masters) / 2
    files = yield from within(0.5, 1, teachers_files(key, how, sheets))
    with locked(folder / TEACHER):
        if _stored(folder) == written:  # or else a later make writes these
            for name, content in files.items():
                write_atomically(folder / name, content)
            if extra := give_everyone_a_row(folder, key):
                said.append(msg("New pupils' marks go in {name}", name=extra.name))
    return Made(key, said)
