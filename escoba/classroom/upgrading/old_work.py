"""Put an old quiz folder's work in a ledger, with the pupils and the marks that it had.

Work had no identity then, so the teacher's choices knew each piece by a name of this kind:

    a hand-in           PAPER:DIGEST
    a phone's answers   PUPIL/FILE
    a row of a sheet    PUPIL:SHEET:DIGEST
    a row of the desk   PUPIL/TOKEN, or PUPIL
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path, PurePosixPath

from escoba.classroom.class_list.headings import heading
from escoba.classroom.class_list.people_table import read_table
from escoba.classroom.class_list.person import Person
from escoba.classroom.classes.folders import ClassFolder
from escoba.classroom.classes.matching import answer_for
from escoba.classroom.classes.roster import Pupil
from escoba.classroom.classes.school_class import insert_pupil
from escoba.classroom.grading.collecting import Collector, Found
from escoba.classroom.grading.counting import DROPPED, GIVEN
from escoba.classroom.grading.grades import Grades
from escoba.classroom.grading.hand_in_intake import hand_in_piece, read_hand_in
from escoba.classroom.grading.inbox import OUTPUTS
from escoba.classroom.grading.marks_sheet import MarksRow, MarksSheet, Reading, is_marks_name
from escoba.classroom.grading.owners import Owners
from escoba.classroom.grading.pieces import DESK, MIXED, MOVED, ROOM, SET, Piece, insert_piece
from escoba.classroom.grading.seen_files import FAULTY, IGNORED, OURS, TAKEN, note_file
from escoba.classroom.grading.sheet_intake import Sheet, own_source, read_sheet, rows_as_pieces
from escoba.classroom.grading.typed_marks import Marks
from escoba.classroom.ledger.database import Database, next_tick, update
from escoba.classroom.quiz.answer_key import HAND_INS, HANDOUT, TEACHER, AnswerKey
from escoba.classroom.quiz.hand_in import SUFFIX, HandIn
from escoba.classroom.quiz.papers import file_stem
from escoba.classroom.quiz.set_quizzes import insert_paper, insert_quiz
from escoba.classroom.upgrading.old_files import CHOICES, DESK_MARKS, KEY, read_choices
from escoba.classroom.upgrading.old_names import pupil_of_row, with_walk_ins
from escoba.drills.mistakes import MISTAKES
from escoba.engine.errors import EscobaError
from escoba.files import sizes
from escoba.files.stored import code_of, digest
from escoba.files.user_files import read_file
from escoba.text.spelling import folded, spelling, tidy

_FILED_UNDER, _CAUSES = ("Filed under", "نشان پرونده"), ("Causes", "علت‌ها")  # the desk's headings
_TURN = re.compile(r"[a-z]+-([a-z]+)-(\d{1,4})-([a-z]+)\.")  # attempt, number and phone
_DESK_GRADES = "grades.xlsx"


@dataclass
class _Old:
    piece: Piece
    name: str
    digest: str  # by which it was chosen or removed
    owner: Pupil | None  # of its paper
    changed_as: Sequence[str]  # what a mark that the teacher set was kept under
    turn: int = 0


def _marks_digest(marks: Marks) -> str:
    return digest(repr(([*marks.each], marks.total)).encode())


def _origin(name: str) -> str:
    """The code of a hand-in's paper, or the pupil whom a row of a sheet names."""
    return name.partition(":")[0] if ":" in name else name.partition("/")[2][:8]


def _time(path: Path) -> str:
    return datetime.fromtimestamp(path.stat().st_mtime, UTC).isoformat(timespec="milliseconds")


class OldQuiz:
    """`sitters` says by paper who answered it in the room, where the files do not."""

    def __init__(
        self, home: ClassFolder, folder: Path, answer_key: AnswerKey, sitters: Mapping[str, str]
    ) -> None:
        self.home, self.folder, self.sitters = home, folder, sitters
        self.choices = read_choices(folder)
        ruled = sorted(n for n in self.choices.ruled if 1 <= n <= len(answer_key.quiz.skills))
        dropped, given = (
            [n for n in ruled if self.choices.ruled[n] == h] for h in (DROPPED, GIVEN)
        )
        self.quiz = replace(answer_key.quiz, dropped=dropped, given=given)
        self.answer_key = replace(answer_key, quiz=self.quiz, roster=home.read().roster)
        sheets = (path for path in (folder / TEACHER).iterdir() if is_marks_name(path.name))
        self.sheets = sorted(sheets)

    def store(self, db: Database) -> None:
        insert_quiz(db, self.answer_key)
        for paper in {paper.code: paper for paper in self.answer_key.issued}.values():
            insert_paper(db, self.quiz, paper, self.answer_key.form_of(paper))
        readings = {path: found for path in self.sheets if (found := self._read(db, path))}
        self._enrol(db, [row for reading in readings.values() for row in reading.rows])
        self.owners, came = Owners(self.home, self.quiz), next_tick(db)
        work = sorted(self._hand_ins(db), key=lambda each: (each.turn, each.piece.at))
        for path, reading in readings.items():
            work += self._rows(path, reading.rows)
        held = defaultdict(list)
        for each in work:
            if each.piece.pupil and not each.piece.removed:
                held[self.answer_key.roster.by_uid[each.piece.pupil]].append(each)
        for pupil, own in held.items():
            chosen = self._chosen_among(pupil, own)
            for each in own:
                each.piece.picked = came if each.digest == chosen else 0
        for each in work:
            each.piece.id = insert_piece(db, each.piece, came=came)
        self._keep_changed_marks(db, held)
        for path in (self.folder / name for name in (KEY, CHOICES, DESK_MARKS, _DESK_GRADES)):
            if path.is_file():
                note_file(db, "", "", digest(path.read_bytes()), OURS)

    def _read(self, db: Database, path: Path) -> Reading | None:
        """What cannot be read is left to the inbox, which names it."""
        with suppress(EscobaError, OSError):
            content = read_file(path, sizes.TABLE_FILE)
            if path == self.folder / DESK_MARKS:
                return MarksSheet(read_table(content), self.quiz, self.answer_key.roster).read(
                    with_zeros=True
                )
            sheet = Sheet(own_source(self.quiz, tidy(path.name)), content, digest(content))
            reading = read_sheet(self.home, self.quiz, sheet)
            state = FAULTY if reading.faults else TAKEN
            note_file(db, self.quiz.id, sheet.source, sheet.digest, state, path.stat().st_mtime)
            return reading
        return None

    def _enrol(self, db: Database, rows: Sequence[MarksRow]) -> None:
        if Owners(self.home, self.quiz).takes_anyone:
            before = self.answer_key.roster
            after = with_walk_ins(before, [row.written for row in rows], self.choices.answers)
            for pupil in after.everyone[len(before.everyone) :]:
                insert_pupil(db, pupil)
            self.answer_key = replace(self.answer_key, roster=after)

    def _holder(self, trail: str) -> Pupil | None:
        return self.answer_key.roster.by_uid.get(trail.partition("/")[0])

    def _takers(self, origins: Collection[str]) -> list[Pupil]:
        trails = (trail for name, trail in self.choices.moved.items() if _origin(name) in origins)
        return [*filter(None, (self._holder(uid) for trail in trails for uid in trail.split("/")))]

    def _file(self, old: _Old, pupil: Pupil, file: str, origins: Collection[str]) -> None:
        """Another version of work that was moved counted only once the teacher said whose it is."""
        holder = self._holder(self.choices.moved.get(old.name, ""))
        old.piece.first_pupil = pupil.uid
        others = [each for each in self._takers(origins) if each != pupil and ":" in old.name]
        if others and not holder:
            answers = {spelling(written): meant for written, meant in self.choices.answers.items()}
            asked = (str(Person(each.name, f"{file}, {old.digest[:4]}")) for each in pupil.listings)
            meant = next((answers[n] for n in map(spelling, asked) if n in answers), None)
            if (holder := self._holder(meant or "")) not in (pupil, *others):
                holder = None
            if not holder and old.name not in self.choices.moved:
                old.piece.first_pupil, old.piece.doubt = None, MOVED
                old.piece.removed |= meant == ""
                return
        old.piece.pupil = (holder or pupil).uid

    def _hand_ins(self, db: Database) -> Iterator[_Old]:
        def is_passed(place: str) -> bool:
            return place == TEACHER or bool(OUTPUTS.fullmatch(place))

        for found in Collector().folder(self.folder, "", is_passed):
            hand_in = None
            with suppress(EscobaError):
                hand_in = read_hand_in(found)
            if hand_in and hand_in.code in self.answer_key.by_code:
                note_file(db, self.quiz.id, found.name, found.digest, TAKEN)
                yield self._hand_in(found, hand_in)
            elif found.digest in self.choices.removed:
                note_file(db, "", found.name, found.digest, IGNORED)

    def _hand_in(self, found: Found, hand_in: HandIn) -> _Old:
        place, owner = (
            PurePosixPath(found.place),
            self.answer_key.owner(self.answer_key.by_code[hand_in.code]),
        )
        piece = hand_in_piece(self.home, self.quiz, found, hand_in)
        sitter = self._holder(place.parts[1]) if place.parent.parent.name == HAND_INS else None
        if place.parent.name == HAND_INS and place.name.endswith(hand_in.code + SUFFIX):
            sitter = self._holder(self.sitters.get(hand_in.code, ""))
        if sitter:
            name, turn = (
                f"{place.parent.name}/{place.name.partition('.')[0]}",
                _TURN.match(place.name),
            )
            attempt, number, phone = turn.groups() if turn else ("first", "0", "")
            piece = replace(piece, origin=ROOM, attempt=attempt, source=phone)
            known_as = digest(name.encode()) if int(number) else found.digest
            old = _Old(piece, name, known_as, owner, [name], int(number))
        else:
            old = _Old(piece, f"{hand_in.code}:{found.digest}", found.digest, owner, [found.digest])
        piece.removed = old.digest in self.choices.removed
        if pupil := sitter or self._author(old, owner):
            self._file(old, pupil, place.name, [hand_in.code])
        else:
            piece.doubt = MIXED
        return old

    def _author(self, old: _Old, owner: Pupil) -> Pupil | None:
        """Before version 4 of the key, two classes could share a code, so the name had to fit."""
        name, paper = old.piece.written_name, self.answer_key.by_code[old.piece.paper]
        if not name or spelling(name) in owner.spellings or self.choices.moved.get(old.name):
            return owner
        for taker in self._takers([paper.code]):  # who went on with it in the room
            if spelling(name) in taker.spellings:
                return taker
        # Version 1 gave a paper to whoever had its id, but the notebook shows whose it was.
        stem, called = (
            file_stem(Person(name, paper.person.id), paper.code),
            self.answer_key.roster.called(name),
        )
        if len(called) == 1 and (self.folder / HANDOUT / f"{stem}.ipynb").exists():
            return called[0]
        return owner if self._chosen_for(owner) == old.digest else None

    def _rows(self, path: Path, rows: Sequence[MarksRow]) -> Iterator[_Old]:
        roster, is_desks = self.answer_key.roster, path == self.folder / DESK_MARKS
        filed, causes = _desk_columns(path) if is_desks else ({}, {})
        pupils = []
        for row in rows:
            coded = (
                self.answer_key.owner(self.answer_key.by_code[row.code])
                if row.code in self.answer_key.by_code
                else None
            )
            own = self._holder(filed.get(row.number, ""))
            pupils.append(own or pupil_of_row(roster, row.written, coded, self.choices.answers))
        pieces = rows_as_pieces(self.quiz, own_source(self.quiz, tidy(path.name)), rows)
        held = {(pupil, _marks_digest(row.marks)) for pupil, row in zip(pupils, rows, strict=True)}
        for row, pupil, piece in zip(rows, pupils, pieces, strict=True):
            piece.at, known_as = _time(path), _marks_digest(row.marks)
            if not pupil:
                doubt = self.owners.decide(row.written, row.code)
                piece.doubt = doubt if isinstance(doubt, str) else MIXED
                piece.removed = answer_for(self.choices.answers, row.written, roster) == ""
                yield _Old(piece, "", known_as, None, [])
                continue
            if is_desks:
                marks = replace(row.marks, causes=causes.get(row.number, ()))
                piece = replace(piece, origin=DESK, source="", digest="", marks=marks)
                names = [filed.get(row.number) or pupil.uid]
            else:
                names = self._row_names(pupil, path, known_as)
                if (taker := self._holder(self.choices.moved.get(names[0], ""))) != pupil:
                    names[0] += "+" if taker and (taker, known_as) in held else ""
            piece.paper = piece.paper or self.owners.issues.code_of(pupil)
            old = _Old(piece, names[0], known_as, pupil, names)
            self._file(old, pupil, path.name, pupil.uids)
            yield old

    def _row_names(self, pupil: Pupil, path: Path, known_as: str) -> list[str]:
        """Its name, and those from before it was corrected. Its file may have been renamed."""
        here, sheets = code_of(path.name), {code_of(each.name) for each in self.sheets}
        own, earlier = f"{pupil.uid}:{here}:{known_as}", []
        moved = {name for name, trail in self.choices.moved.items() if trail}
        changed = {name.removeprefix("work:") for name in self.choices.changed}
        for name in sorted(each for each in moved | changed if each.count(":") == 2):
            key, sheet, version = name.split(":")
            if key in pupil.uids and (sheet == here or sheet not in sheets):
                if version == known_as:
                    own = name
                elif name not in moved:
                    earlier.append(name)
        return [own, *earlier]

    def _chosen_for(self, pupil: Pupil) -> str | None:
        """Version 1 of the choices went by the paper's code."""
        answer_key, chosen = self.answer_key, self.choices.chosen
        codes = [answer_key.paper_of(pupil).code] + [
            code_of(answer_key.title, f"{each.identity}/{folded(each.name)}", form.stored)
            for form in answer_key.forms[:1]
            for each in pupil.listings
        ]
        return next((chosen[name] for name in (*pupil.uids, *codes) if name in chosen), None)

    def _chosen_among(self, pupil: Pupil, work: Sequence[_Old]) -> str | None:
        """A choice went with the work that it was among."""
        own, owners = self._chosen_for(pupil), {each.owner for each in work}
        if len(owners) != 1 or own == "" or any(own == each.digest for each in work):
            return own
        return self._chosen_for(owners.pop() or pupil)

    def _keep_changed_marks(self, db: Database, held: Mapping[Pupil, Sequence[_Old]]) -> None:
        cases, changed, most = (
            Grades(self.home, self.quiz).cases,
            self.choices.changed,
            self.quiz.most,
        )
        for pupil in self.answer_key.roster.everyone if changed else ():
            counted = cases[pupil.uid].counted if pupil.uid in cases else []
            first = [
                each
                for each in held.get(pupil, ())
                if counted and each.piece.id == counted[0].first.id
            ]
            names = [f"work:{each.changed_as[0]}" for each in first] + [*pupil.uids]
            names += [f"work:{name}" for each in held.get(pupil, ()) for name in each.changed_as]
            if (mark := next((changed[n] for n in names if n in changed), None)) is None:
                continue
            if counted:
                update(db, "work", counted[0].first.id, override=min(mark, most), override_of=most)
            else:
                piece = Piece(self.quiz.id, SET, _time(self.folder / CHOICES), Marks())
                own = {
                    "pupil": pupil.uid,
                    "first_pupil": pupil.uid,
                    "picked": (now := next_tick(db)),
                }
                insert_piece(db, piece, override=min(mark, most), override_of=most, came=now, **own)


def _desk_columns(path: Path) -> tuple[dict[int, str], dict[int, list[tuple[int, str]]]]:
    """By row: the pupil whom it was typed for, and its causes."""
    table = read_table(path.read_bytes())

    def cells(titles: Sequence[str]) -> dict[int, str]:
        places = [n for n, cell in enumerate(table.header) if heading(cell) in map(heading, titles)]
        return {line.number: line.cells[n] for n in places for line in table.lines}

    causes = {
        row: [
            (int(n), name) for n, name in re.findall(r"(\d{1,3}):(\w+)", cell) if name in MISTAKES
        ]
        for row, cell in cells(_CAUSES).items()
    }
    return cells(_FILED_UNDER), causes
