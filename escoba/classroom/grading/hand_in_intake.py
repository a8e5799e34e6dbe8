"""Read a hand-in, mark it, and put it in the ledger."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace

from escoba.classroom.classes.folders import ClassFolder
from escoba.classroom.grading.collecting import Found
from escoba.classroom.grading.marks_sheet import SUFFIXES
from escoba.classroom.grading.owners import Owners
from escoba.classroom.grading.pieces import FILE, Piece, insert_piece, marked, pieces_of
from escoba.classroom.grading.seen_files import TAKEN, note_file
from escoba.classroom.ledger.acts import Act
from escoba.classroom.quiz.answer_key import HAND_INS, SetQuiz
from escoba.classroom.quiz.hand_in import HandIn
from escoba.classroom.quiz.set_quizzes import paper_with
from escoba.engine.errors import EscobaError, UnreadableError
from escoba.files.stored import code_of
from escoba.progress.events import timestamp
from escoba.text import Message, msg
from escoba.text.spelling import spelling

NOT_MARKS = msg("It is not a hand-in. If it holds your marks, give it as a marks sheet.")


def hand_in_digest(hand_in: HandIn) -> str:
    """The same however the file was saved."""
    return code_of(hand_in.code, spelling(hand_in.name), hand_in.answers)


def read_hand_in(found: Found) -> HandIn:
    if isinstance(found.content, Message):
        raise UnreadableError(found.content)
    try:
        return HandIn.from_bytes(found.content)
    except EscobaError as error:
        if found.place.lower().endswith(".ipynb"):
            why = msg("It is a notebook. Ask for the answers file that its last page downloads.")
            raise UnreadableError(why) from error
        if found.place.lower().endswith(SUFFIXES):
            raise UnreadableError(NOT_MARKS) from error
        raise


def hand_in_piece(home: ClassFolder, quiz: SetQuiz, found: Found, hand_in: HandIn) -> Piece:
    """Marked, but without its pupil."""
    marks, answers = marked(paper_with(home, quiz, hand_in.code), hand_in.answers)
    return Piece(
        quiz.id,
        FILE,
        hand_in.saved or timestamp(),
        marks,
        paper=hand_in.code,
        source=found.name.removeprefix(f"{HAND_INS}/"),
        digest=hand_in_digest(hand_in),
        written_name=hand_in.name,
        answers=answers,
    )


def take_hand_ins(
    home: ClassFolder, quiz: SetQuiz, act: Act, pieces: Mapping[str, Piece], came: int
) -> None:
    """`pieces` go by their files' digests. If the act is undone, they count as set aside."""
    owners, copies = Owners(home, quiz), defaultdict(list)
    for each in pieces_of(act.db, quiz.id):
        if each.has_answers:
            copies[each.paper].append(each)
    for digest, new in pieces.items():
        note_file(act.db, quiz.id, new.source, digest, TAKEN)
        if all(each.digest != new.digest for each in copies[new.paper]):
            piece = _like_a_fuller_copy(new, copies[new.paper]) or owners.assigned(new)
            row = insert_piece(act.db, piece, came=piece.came or came, removed=1)
            act.set("work", row, removed=int(piece.removed))
            copies[new.paper].append(piece)


def _like_a_fuller_copy(piece: Piece, copies: Iterable[Piece]) -> Piece | None:
    """An earlier state of work that is in already shares its pupil and its fate."""
    for each in copies:
        is_part = all(each.given.get(n, ...) == answer for n, answer in piece.given.items())
        if each.id and is_part and spelling(each.written_name) == spelling(piece.written_name):
            return replace(
                piece,
                pupil=each.pupil,
                first_pupil=each.first_pupil,
                doubt=each.doubt,
                removed=each.removed,
                came=each.came,
            )
    return None
