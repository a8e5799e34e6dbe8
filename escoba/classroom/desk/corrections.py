"""What the teacher puts right about pupils, quizzes and marks. One `undo` takes back any of it."""

from collections.abc import Collection
from dataclasses import replace

from escoba.classroom.class_list.person import Person
from escoba.classroom.classes.enrolling import check_distinct, check_own_id, typed_person
from escoba.classroom.classes.folders import ClassFolder
from escoba.classroom.classes.pupil_progress import settle_games
from escoba.classroom.classes.roster import Membership, Pupil, Roster
from escoba.classroom.classes.school_class import renew_code, store_pupils
from escoba.classroom.grading.counting import DROPPED, GIVEN
from escoba.classroom.grading.grades import case_of
from escoba.classroom.grading.owners import Owners
from escoba.classroom.grading.pieces import DESK, SET, Piece, insert_piece, pieces_of, read_pieces
from escoba.classroom.grading.seen_files import IGNORED, note_file
from escoba.classroom.grading.typed_marks import Marks, typed_number
from escoba.classroom.ledger.acts import Act, Change, correcting, take_back
from escoba.classroom.ledger.database import Database, as_json, insert, next_tick, update
from escoba.classroom.quiz.answer_key import SetQuiz
from escoba.classroom.quiz.set_quizzes import issues_of, quiz_with
from escoba.engine.errors import IllegalError, UnreadableError
from escoba.files.user_files import short
from escoba.progress.events import timestamp
from escoba.progress.homework import Task
from escoba.text import msg


def undo(home: ClassFolder, act: int) -> None:
    """What has been done since stays with whoever did it."""
    with home.ledger.writing() as db:
        before = home.read().roster
        _put_phones_back(db, take_back(db, act))
        after = home.read().roster
        for pupil in (each for each in after.pupils if each != before.by_uid.get(each.uid)):
            if not _is_merged(before, pupil):
                check_own_id(after, pupil)
    settle_games(home)


def _is_merged(roster: Roster, pupil: Pupil) -> bool:
    """Two who are parted again may share an id, as they did before."""
    return bool(roster.by_uid[pupil.uid].merged)


def _put_phones_back(db: Database, changes: list[Change]) -> None:
    """Unless a name or a phone has changed hands since. Each name gets a new code."""
    devices = dict(map(tuple, db.execute("SELECT id, device FROM pupil")))
    others = {device for uid, device in devices.items() if uid not in {c.row for c in changes}}
    if all(devices[c.row] == c.new and not (c.old and c.old in others) for c in changes):
        for change in changes:
            update(db, "pupil", change.row, device=change.old)
            renew_code(db, change.row)


def rename(home: ClassFolder, uid: str, typed: Person) -> None:
    with correcting(home.ledger, "rename", now=str(typed)) as act:
        before = (roster := home.read().roster).by_uid[uid]
        if (typed.name, typed.id) != (before.name, before.id):
            check_distinct(roster, after := before.called(typed.name, typed.id))
            act.about["was"] = roster.label(before)
            store_pupils(act, roster, [after])


def _set_standing(home: ClassFolder, uid: str, standing: Membership, kind: str) -> None:
    with correcting(home.ledger, kind) as act:
        pupil = replace((roster := home.read().roster).by_uid[uid], standing=standing)
        if pupil.is_member:
            check_own_id(roster.with_pupils(pupil), pupil)
        act.about["name"] = roster.label(pupil)
        store_pupils(act, roster, [pupil])


def remove_pupil(home: ClassFolder, uid: str) -> None:
    _set_standing(home, uid, "removed", "remove")


def bring_back(home: ClassFolder, uid: str) -> None:
    _set_standing(home, uid, "added", "add")


def rename_quiz(home: ClassFolder, quiz: SetQuiz, typed: str) -> None:
    if not (title := short(typed)):
        raise UnreadableError(msg("Type a title for the quiz."))
    with correcting(home.ledger, "rename", was=quiz.title, now=title) as act:
        act.set("quiz", quiz.id, title=title)


def delete_quiz(home: ClassFolder, quiz: SetQuiz) -> None:
    """Its folder and its work stay where they are."""
    with correcting(home.ledger, "delete-quiz", quiz=quiz.title) as act:
        act.set("quiz", quiz.id, deleted=1)


def weigh(home: ClassFolder, quiz: SetQuiz, weight: float) -> None:
    with correcting(home.ledger, "weight", quiz=quiz.title, n=weight) as act:
        act.set("quiz", quiz.id, weight=weight)


def set_scale(home: ClassFolder, out_of: float) -> None:
    with correcting(home.ledger, "scale", n=out_of) as act:
        act.set("class", 1, out_of=out_of)


def count_absence_as_zero(home: ClassFolder, counts: bool) -> None:
    with correcting(home.ledger, "absence-zero" if counts else "absence-out") as act:
        act.set("class", 1, absent_is_zero=int(counts))


def set_homework(home: ClassFolder, task: Task, *, removed: bool = False) -> None:
    with correcting(home.ledger, "unset" if removed else "set", task=str(task)) as act:
        if not act.db.execute("SELECT 1 FROM homework WHERE id = ?", [str(task)]).fetchone():
            insert(act.db, "homework", id=str(task), removed=1)
        act.set("homework", str(task), removed=int(removed))


def rule_on(home: ClassFolder, quiz: SetQuiz, number: int, how: str = "") -> None:
    """DROPPED, GIVEN, or else it counts as it was answered."""
    with correcting(home.ledger, how or "unruled", quiz=quiz.title, n=number) as act:
        quiz = quiz_with(home, quiz.id)
        dropped, given = {*quiz.dropped} - {number}, {*quiz.given} - {number}
        if how:
            {DROPPED: dropped, GIVEN: given}[how].add(number)
        if len(dropped) == len(quiz.skills):
            why = msg("A quiz must keep one question. Leave it out of the book instead.")
            raise IllegalError(why)
        act.set("quiz", quiz.id, dropped=as_json(sorted(dropped)), given=as_json(sorted(given)))


def _add_picked(act: Act, piece: Piece, pupil: Pupil) -> None:
    now = next_tick(act.db)
    piece = replace(piece, pupil=pupil.uid, first_pupil=pupil.uid, came=now, picked=now)
    act.set("work", insert_piece(act.db, piece, replaced=1), replaced=0)


def change_mark(home: ClassFolder, quiz: SetQuiz, pupil: Pupil, typed: str | None) -> None:
    """None gives them back the mark that their work earned."""
    about = {"quiz": quiz.title, "name": pupil.name}
    with correcting(home.ledger, "unchange" if typed is None else "change", **about) as act:
        case = case_of(home, quiz, pupil)
        mark = act.about["n"] = None if typed is None else typed_number(typed, case.quiz.most)
        bearer = case.overridden or next((each.first for each in case.counted), None)
        if bearer and bearer.origin == SET and mark is None:
            act.set("work", bearer.id, replaced=1)
        elif bearer and not (bearer.marks.absence and mark is not None):
            act.set("work", bearer.id, override=mark, override_of=case.quiz.most)
        elif mark is not None:
            set_mark = Piece(quiz.id, SET, timestamp(), Marks(), override=mark)
            _add_picked(
                act,
                replace(
                    set_mark, override_of=case.quiz.most, paper=issues_of(home, quiz).code_of(pupil)
                ),
                pupil,
            )


def enter_marks(home: ClassFolder, quiz: SetQuiz, pupil: Pupil, marks: Marks, paper: str) -> None:
    """From paper. They take the place of what was entered before, and they count."""
    mark = marks.absence or marks.total
    with correcting(home.ledger, "marks", quiz=quiz.title, name=pupil.name, mark=mark) as act:
        own = [p for p in pieces_of(act.db, quiz.id, *pupil.uids) if p.origin in (DESK, SET)]
        counted = case_of(home, quiz, pupil).pieces
        for piece in (each for each in own if len(own) == 1 or each in counted):
            act.set("work", piece.id, replaced=1)
        paper = paper or issues_of(home, quiz).code_of(pupil)
        _add_picked(act, Piece(quiz.id, DESK, timestamp(), marks, paper=paper), pupil)


def _name_on(home: ClassFolder, piece: Piece) -> str:
    pupil = home.read().roster.by_uid.get(piece.pupil or "")
    return pupil.name if pupil else piece.written_name or piece.file_name


def _pieces(db: Database, ids: Collection[int]) -> list[Piece]:
    return read_pieces(db, "id IN (SELECT value FROM json_each(?))", as_json([*ids]))


def choose(home: ClassFolder, quiz: SetQuiz, ids: Collection[int]) -> None:
    """Only this counts for its pupils, and what they have besides is asked about no more."""
    with correcting(home.ledger, "choose", quiz=quiz.title) as act:
        pieces, now = _pieces(act.db, ids), next_tick(act.db)
        act.about["names"] = [*dict.fromkeys(_name_on(home, piece) for piece in pieces)]
        for piece in pieces:
            act.set("work", piece.id, picked=now, removed=0)


def set_aside(
    home: ClassFolder, quiz: SetQuiz, ids: Collection[int], *, back: bool = False
) -> None:
    with correcting(home.ledger, "put-back" if back else "discard", quiz=quiz.title) as act:
        for piece in _pieces(act.db, ids):
            act.about["name"] = _name_on(home, piece)
            act.set("work", piece.id, removed=int(not back))


def give(home: ClassFolder, quiz: SetQuiz, piece_id: int, pupil: Pupil | None) -> None:
    """Work that waits. Without a pupil it is a newcomer's, under the name that it bears."""
    with correcting(home.ledger, "whose", quiz=quiz.title) as act:
        [piece], owners = _pieces(act.db, [piece_id]), Owners(home, quiz)
        if piece.pupil:
            raise IllegalError(msg("The class has changed meanwhile. Look again."))
        if not pupil:
            pupil = owners.roster.new_pupil(
                typed_person(piece.written_name, piece.written_id), "added"
            )
            check_own_id(owners.roster.with_pupils(pupil), pupil)
            store_pupils(act, owners.roster, [pupil])
        act.about |= {"written": str(piece.written) or piece.file_name, "name": pupil.name}
        given = owners.given_to(piece, pupil)
        act.set("work", piece.id, pupil=pupil.uid, first_pupil=pupil.uid, paper=given.paper)
        act.set("work", piece.id, removed=0, came=next_tick(act.db))


def ignore_file(home: ClassFolder, name: str, digest: str) -> None:
    with correcting(home.ledger, "ignore", name=name) as act:
        act.set("file", note_file(act.db, "", name, digest, ""), state=IGNORED)
