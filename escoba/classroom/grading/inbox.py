"""Take in what is new in a class's quiz folders, and name all that lies there and does not count.

A file is known by its content. Once it is in, it can be renamed, copied or deleted.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from escoba.classroom.classes.folders import ClassFolder
from escoba.classroom.grading.collecting import Collector, Found, TooManyError, is_litter
from escoba.classroom.grading.grades import Grades
from escoba.classroom.grading.hand_in_intake import hand_in_piece, read_hand_in, take_hand_ins
from escoba.classroom.grading.marks_sheet import Reading, is_marks_name
from escoba.classroom.grading.pieces import Piece
from escoba.classroom.grading.problems import Problem
from escoba.classroom.grading.seen_files import (
    seen_files,
)
from escoba.classroom.grading.sheet_files import SheetFile
from escoba.classroom.grading.sheet_intake import (
    GradeSheetError,
    Sheet,
    own_source,
    read_sheet,
)
from escoba.classroom.ledger.acts import Act, correcting
from escoba.classroom.ledger.database import next_tick
from escoba.classroom.quiz.answer_key import HAND_INS, TEACHER, SetQuiz
from escoba.classroom.quiz.hand_in import HandIn
from escoba.classroom.quiz.labels import folders_by_quiz, own_folder, read_label
from escoba.classroom.quiz.set_quizzes import all_quizzes, issues_of, quizzes_of
from escoba.engine.errors import EscobaError
from escoba.files.stored import code_of
from escoba.long_tasks import LongTask
from escoba.text import Message, msg
from escoba.text.spelling import tidy

# What we write in a quiz's folder.
OUTPUTS = re.compile(
    r"students/[^/]+\.(ipynb|html)|teacher/((sheets|key|key-sheets)\.html|quiz\.json|ledger\.sq.*)"
    r"|.+-report\.html|.+-feedback/[^/]+\.html"
)


def _is_output(place: str) -> bool:
    return bool(OUTPUTS.fullmatch(place))


class Inbox:
    """Add files to it, and then `take_in`."""

    def __init__(self, home: ClassFolder) -> None:
        self.home = home
        self.problems: list[Problem] = []
        self.brought_any = False
        self._hand_ins: dict[str, dict[str, tuple[Found, HandIn]]] = defaultdict(dict)
        self._sheets: dict[str, dict[str, Sheet]] = defaultdict(dict)  # both by quiz
        self._folders: dict[Path, str] = {}  # with what goes before their sheets' names
        self._marks_before: dict[str, object] = {}
        self.seen = seen_files(home)

    def _report(self, kind: str, name: str, why: Message, quiz: str, digest: str) -> None:
        if digest in self.seen.ignored:
            kind, why = "aside", msg("You chose to ignore it.")
        problem = Problem(kind, name.removeprefix(f"{HAND_INS}/"), why, quiz, digest)
        if problem not in self.problems[-50:]:
            self.problems.append(problem)

    def add_class(self) -> None:
        """All that lies in its quizzes' folders."""
        home = self.home
        if home.alone:
            for own in quizzes_of(home):
                self.add_folder(home.path.parent, own)
            return
        for quiz_id, paths in folders_by_quiz(home).items():
            if quiz := all_quizzes(home).get(quiz_id):
                paths = [*dict.fromkeys([own_folder(home, quiz, paths), *paths])]
            for path in (each for each in paths if not is_litter(each.name)):
                try:
                    if quiz and quiz.deleted:
                        self._add_misfiled(path)
                    elif quiz:
                        self.add_folder(path, quiz)
                    else:
                        self._add_stray(path)
                except TooManyError as error:
                    self._report("damaged", tidy(path.name), error.message, quiz_id, "")

    def _add_stray(self, path: Path) -> None:
        if why := self.home.not_upgraded.get(path):
            self._report("damaged", tidy(path.name), why, "", code_of(tidy(path.name)))
        elif path.is_dir() and (read_label(path) or (path / TEACHER).is_dir()):
            why = msg("It is not a quiz of this class, so nothing in it counts here.")
            self._report("other_class", tidy(path.name), why, "", code_of(tidy(path.name)))
        else:
            self.add_hand_ins(Collector().named(path), None)

    def _add_misfiled(self, folder: Path) -> None:
        """In a deleted quiz's folder, only what belongs to another quiz matters."""
        for found in Collector().folder(folder, "", _is_output):
            with suppress(EscobaError):
                if not self._is_known(found) and self._quiz_with(read_hand_in(found).code, None):
                    self.add_hand_ins([found], None)

    def add_folder(self, folder: Path, quiz: SetQuiz) -> None:
        """A quiz's first folder is its own. Sheets in any other are those of a copy."""
        if quiz.deleted or folder.resolve() in self._folders:
            return
        is_copy = own_source(quiz, "") in self._folders.values()
        above = tidy(f"{folder.name}/") if is_copy else ""
        self._folders[folder.resolve()] = own_source(quiz, above)
        for found in Collector().folder(folder, "", _is_output):
            above, _, name = found.place.rpartition("/")
            if above == TEACHER and is_marks_name(name) and isinstance(found.content, bytes):
                self.add_sheet(
                    quiz, self.sheet_at(folder / found.place, found.content, found.digest)
                )
            elif not found.place.startswith(f"{TEACHER}/") or isinstance(found.content, Message):
                self.add_hand_ins([found], quiz)
            elif not self._is_known(found):
                why = msg(
                    "In this folder only spreadsheets are read, "
                    "and only if their name starts with {word}.",
                    word="marks",
                )
                self._report("skipped", found.name, why, quiz.id, found.digest)

    def sheet_at(self, path: Path, content: bytes, digest: str) -> Sheet:
        place = path.parent.resolve()
        above = self._folders.get(place.parent) if place.name == TEACHER else None
        source = (above or tidy(f"{place.as_posix()}/")) + tidy(path.name)
        return Sheet(source, content, digest, path.stat().st_mtime)

    def add_sheet(self, quiz: SetQuiz, sheet: Sheet) -> None:
        self._sheets[quiz.id][sheet.source] = sheet

    def _is_known(self, found: Found) -> bool:
        is_waiting = any(found.digest in each for each in self._hand_ins.values())
        return found.digest in self.seen.ours or found.digest in self.seen.taken or is_waiting

    def add_hand_ins(self, files: Iterable[Found], quiz: SetQuiz | None) -> None:
        """They came for this quiz, but each finds its own by its paper's code."""
        for found in (each for each in files if not self._is_known(each)):
            place = quiz.id if quiz else ""
            try:
                hand_in = read_hand_in(found)
            except EscobaError as error:
                self._report("damaged", found.name, error.message, place, found.digest)
                continue
            if own := self._quiz_with(hand_in.code, quiz):
                self._hand_ins[own.id][found.digest] = found, hand_in
                continue
            why = msg(
                "It holds {name}'s answers to “{title}”, on a paper that is not in this quiz.",
                name=hand_in.name,
                title=hand_in.title,
            )
            kind = "wrong_quiz" if self.home.read().roster.called(hand_in.name) else "other_class"
            self._report(kind, found.name, why, place, found.digest)

    def _quiz_with(self, code: str, likeliest: SetQuiz | None) -> SetQuiz | None:
        if likeliest and code in issues_of(self.home, likeliest).by_code:
            return likeliest
        found = [q for q in quizzes_of(self.home) if code in issues_of(self.home, q).by_code]
        return found[0] if len(found) == 1 else None

    def take_in(self) -> LongTask[None]:
        quizzes = all_quizzes(self.home)
        for done, quiz in enumerate(quizzes.values()):
            pieces, hand_ins = {}, self._hand_ins[quiz.id]
            for digest, (found, hand_in) in hand_ins.items():
                pieces[digest] = hand_in_piece(self.home, quiz, found, hand_in)
                yield (done + len(pieces) / len(hand_ins)) / len(quizzes)
            self._take_quiz(quiz, pieces)
            yield (done + 1) / len(quizzes)

    def _take_quiz(self, quiz: SetQuiz, pieces: dict[str, Piece]) -> None:
        readings, known = {}, []
        for sheet in self._sheets[quiz.id].values():
            if not SheetFile(self.home, quiz, sheet).is_new:
                known.append(sheet)
            elif reading := self._read(quiz, sheet):
                readings[sheet] = reading
        for sheet in known:
            SheetFile(self.home, quiz, sheet).follow_renaming(self._sheets[quiz.id])
        if pieces or readings:
            self._take_together(quiz, readings, pieces)
        for sheet in (*known, *readings):
            with suppress(EscobaError):  # it could be read when it came
                for kind, why in SheetFile(self.home, quiz, sheet).remarks(readings.get(sheet)):
                    self._report(kind, sheet.name, why, quiz.id, sheet.digest)

    def _read(self, quiz: SetQuiz, sheet: Sheet) -> Reading | None:
        try:
            return read_sheet(self.home, quiz, sheet, any_kind=sheet.given)
        except EscobaError as error:
            kind = "skipped" if isinstance(error, GradeSheetError) else "damaged"
            self._report(kind, sheet.name, error.message, quiz.id, sheet.digest)
            return None

    def _take_together(
        self, quiz: SetQuiz, sheets: dict[Sheet, Reading], hand_ins: dict[str, Piece]
    ) -> None:
        """In one transaction, and at one time. Another program may have taken some meanwhile."""
        with self.home.ledger.writing() as db:
            came, self._marks_before = next_tick(db), self._marks(quiz)
            for sheet, reading in sheets.items():
                if (file := SheetFile(self.home, quiz, sheet)).is_new:
                    with self._arrival(
                        quiz, "sheet", name=sheet.name, count=len(reading.rows)
                    ) as act:
                        file.take(act, reading, came)
            taken = seen_files(self.home).taken
            if new := {digest: each for digest, each in hand_ins.items() if digest not in taken}:
                with self._arrival(quiz, "hand-ins") as act:
                    take_hand_ins(self.home, quiz, act, new, came)
                    act.about["count"] = len(act.changes)

    def _marks(self, quiz: SetQuiz) -> dict[str, object]:
        """Each pupil's score, or the kind of their absence."""
        results = (result for result in Grades(self.home, quiz).results if result.pieces)
        return {r.pupil.uid: r.status if r.score is None else r.score for r in results}

    @contextmanager
    def _arrival(self, quiz: SetQuiz, kind: str, **about: object) -> Iterator[Act]:
        """It notes each mark that was there before, and is another now."""
        with correcting(self.home.ledger, kind, quiz=quiz.title, **about) as act:
            yield act
            self.brought_any |= bool(act.changes)
            roster, before = self.home.read().roster, self._marks_before
            after = self._marks(quiz) if before else {}
            act.about["changes"] = [
                [roster.label(roster.by_uid[uid]), old, after.get(uid)]
                for uid, old in before.items()
                if old != after.get(uid)
            ]
            self._marks_before = {uid: after[uid] for uid in before if uid in after}


def take_in(home: ClassFolder) -> LongTask[Inbox]:
    (inbox := Inbox(home)).add_class()
    yield from inbox.take_in()
    return inbox
