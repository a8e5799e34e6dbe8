"""Take in a marks sheet. One that comes again under its name replaces its earlier rows."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from escoba.classroom.class_list.people_table import read_table
from escoba.classroom.class_list.person import Person, check_no_id_in
from escoba.classroom.classes.folders import ClassFolder
from escoba.classroom.classes.matching import who_is
from escoba.classroom.classes.roster import Pupil
from escoba.classroom.classes.school_class import store_pupils
from escoba.classroom.grading.marks_sheet import MarksRow, MarksSheet, Reading, is_grade_sheet
from escoba.classroom.grading.owners import Owners
from escoba.classroom.grading.pieces import SHEET, Piece, insert_piece, pieces_of
from escoba.classroom.ledger.acts import Act
from escoba.classroom.ledger.database import Database
from escoba.classroom.quiz.answer_key import SetQuiz
from escoba.classroom.quiz.set_quizzes import issues_of
from escoba.engine.errors import EscobaError, UnreadableError
from escoba.files.stored import code_of
from escoba.progress.events import timestamp
from escoba.text import msg
from escoba.text.spelling import spelling

_FEW = 2  # rows. A sheet that shares no name with more than these is another sheet


class Sheet(NamedTuple):
    source: str  # its name, with its place unless that is the quiz's own folder
    content: bytes
    digest: str
    modified: float = 0
    given: bool = False  # by the teacher just now, so it is meant as it is

    @property
    def name(self) -> str:
        return self.source.rpartition("/")[2]


class GradeSheetError(UnreadableError):
    """What we wrote is no work."""


def read_sheet(
    home: ClassFolder, quiz: SetQuiz, sheet: Sheet, *, any_kind: bool = False
) -> Reading:
    table = read_table(sheet.content)
    if is_grade_sheet(table) and not any_kind:
        raise GradeSheetError(msg("It is a grade sheet, not marks."))
    found, codes = MarksSheet(table, quiz, home.read().roster).read(), issues_of(home, quiz).by_code
    for row in [each for each in found.rows if each.code and each.code not in codes]:
        found.rows.remove(row)
        found.unread.append(row)
        why = msg("Its paper, {code}, is not in this quiz.", code=row.code[:20])
        found.faults.append(row.fault(why))
    return found


def rows_as_pieces(quiz: SetQuiz, source: str, rows: Sequence[MarksRow]) -> list[Piece]:
    """A row is known by what it says, wherever it stands and however its file is called."""
    pieces, times = [], Counter[str]()
    for _, written, code, marks in rows:
        each = [None if mark is None else float(mark) for mark in marks.each]
        total = None if marks.total is None else float(marks.total)
        said = code_of(*_writing(written), code, each, total, marks.absence, marks.form)
        times[said] += 1
        pieces.append(
            Piece(
                quiz.id,
                SHEET,
                timestamp(),
                marks,
                paper=code,
                source=source,
                digest=f"{said}{times[said]}",
                written_name=written.name,
                written_id=written.id,
            )
        )
    return pieces


def _writing(person: Person) -> tuple[str, str]:
    return spelling(person.name), person.number


def own_source(quiz: SetQuiz, name: str) -> str:
    """Of a sheet in the quiz's own folder, however that is called."""
    return f"{quiz.id}/{name}"


def set_source_apart(db: Database, quiz: SetQuiz, source: str) -> None:
    """So that the next sheet of this name replaces none of its rows."""
    rename_source(db, quiz, source, f"{timestamp()}/{source}")


def rename_source(db: Database, quiz: SetQuiz, old: str, new: str) -> None:
    values = new, quiz.id, old
    db.execute(
        "UPDATE work SET source = ? WHERE quiz = ? AND source = ? AND origin = 'sheet'", values
    )
    db.execute("UPDATE file SET name = ? WHERE quiz = ? AND name = ?", values)


class SheetIntake:
    def __init__(self, home: ClassFolder, quiz: SetQuiz, act: Act, came: int) -> None:
        self.home, self.quiz, self.act, self.came = home, quiz, act, came
        self.owners, self.pieces = Owners(home, quiz), pieces_of(act.db, quiz.id)

    def take(self, source: str, reading: Reading, *, replacing: bool) -> None:
        rows = rows_as_pieces(self.quiz, source, reading.rows)
        known, present = {piece.digest for piece in self.pieces}, {row.digest for row in rows}
        earlier = [p for p in self.pieces if replacing and (p.origin, p.source) == (SHEET, source)]
        gone = [piece for piece in earlier if piece.digest not in present]
        new = [row for row in rows if row.digest not in known]
        if self.owners.takes_anyone:
            self._enrol([row.written for row in new])
        new = [self._in_place_of(row, gone) for row in new]
        unclear = [*((r.written, r.code) for r in reading.unread)]
        unclear += [(row.written, row.paper) for row in new if not row.pupil]
        named = {self.owners.holder(row.pupil) for row in new if row.pupil}
        is_another = len(gone) == len(earlier) > _FEW  # no row stayed, and none was corrected
        if is_another and not self._share_a_pupil(gone, named, unclear):
            set_source_apart(self.act.db, self.quiz, source)
        else:
            self._withdraw(gone, unclear)
        for row in new:
            self.act.set("work", insert_piece(self.act.db, row, replaced=1), replaced=0)

    def _enrol(self, people: Sequence[Person]) -> None:
        """One name is one pupil, unless it comes with different ids."""
        roster, new = self.owners.roster, dict[str, dict[str, Person]]()
        for person in sorted(people, key=lambda each: not each.id):
            same_name = new.setdefault(spelling(person.name), {})
            if _is_a_name(person) and not who_is(roster, person) and (person.id or not same_name):
                same_name.setdefault(person.number, person)
        added = [roster.new_pupil(p, "added") for same in new.values() for p in same.values()]
        self.owners.roster = roster.with_pupils(*added)
        store_pupils(self.act, roster, added)

    def _in_place_of(self, row: Piece, gone: list[Piece]) -> Piece:
        """A corrected row keeps the pupil and the standing of the one that it replaces."""
        row = replace(row, came=self.came)
        same = [each for each in gone if _writing(each.written) == _writing(row.written)]
        same = [each for each in same if row.paper in ("", each.paper)]
        if len(same) == 1 and not self.owners.is_moved(same[0]):
            old, pupil = same[0], self.owners.holder(same[0].pupil)
            row = self.owners.given_to(row, pupil) if pupil else replace(row, doubt=old.doubt)
            row = replace(row, removed=old.removed and not pupil)
        else:
            row = self.owners.assigned(row)
            pupil = self.owners.holder(row.pupil)
            same = [
                each for each in gone if pupil and self.owners.holder(each.pupil) == pupil
            ] or same
            if len(same) != 1:
                return row
            old = same[0]
        gone.remove(old)
        self.act.set("work", old.id, replaced=1)
        own = (each for each in self.pieces if pupil and each.pupil in pupil.uids)
        if not pupil or old.removed or old.picked < max((p.picked for p in own), default=0):
            return row  # it is news, which the teacher has not weighed
        row = replace(row, override=old.override, override_of=old.override_of)
        return replace(row, came=old.came, picked=old.picked)

    def _unclear_pupils(self, unclear: Sequence[tuple[Person, str]]) -> set[Pupil]:
        return {pupil for written, code in unclear for pupil in self.owners.possible(written, code)}

    def _share_a_pupil(
        self, gone: Sequence[Piece], named: set[Pupil | None], unclear: Sequence[tuple[Person, str]]
    ) -> bool:
        pupils = named | self._unclear_pupils(unclear)
        return any(self.owners.holder(piece.pupil) in pupils for piece in gone)

    def _withdraw(self, gone: Sequence[Piece], unclear: Sequence[tuple[Person, str]]) -> None:
        """A mark stays while a row that cannot be read or placed may be meant for it."""
        pupils = self._unclear_pupils(unclear) if gone else set()
        for piece in gone:
            if pupils.isdisjoint(map(self.owners.holder, (piece.pupil, piece.first_pupil))):
                self.act.set("work", piece.id, replaced=1)


def _is_a_name(person: Person) -> bool:
    try:
        check_no_id_in(person.name)
    except EscobaError:
        return False
    return bool(person.name)
