"""Work that the teacher brings or names, beside what lies in the quiz's folder."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from escoba.classroom import limits
from escoba.classroom.classes.folders import ClassFolder
from escoba.classroom.classes.matching import (
    Doubt,
    DoubtError,
    WhoIsWho,
    pupil_meant,
)
from escoba.classroom.desk import corrections
from escoba.classroom.grading.collecting import Collector
from escoba.classroom.grading.grades import Grades
from escoba.classroom.grading.hand_in_intake import hand_in_digest
from escoba.classroom.grading.inbox import Inbox
from escoba.classroom.grading.marks_sheet import SUFFIXES
from escoba.classroom.grading.owners import Owners
from escoba.classroom.grading.pieces import MOVED, SIMILAR, Piece
from escoba.classroom.grading.sheet_intake import Sheet, read_sheet, rows_as_pieces
from escoba.classroom.quiz.answer_key import SetQuiz
from escoba.classroom.quiz.hand_in import HandIn
from escoba.classroom.quiz.labels import read_label
from escoba.engine.errors import EscobaError, UnreadableError
from escoba.files import sizes
from escoba.files.stored import digest
from escoba.files.user_files import at, read_file
from escoba.long_tasks import LongTask
from escoba.text import msg
from escoba.text.spelling import spelling, tidy


def upload_hand_ins(
    home: ClassFolder, quiz: SetQuiz, files: Iterable[tuple[str, bytes]]
) -> LongTask[Inbox]:
    inbox, collector = Inbox(home), Collector()
    for name, content in files:
        inbox.add_hand_ins(collector.content(name[-200:], content), quiz)
    yield from inbox.take_in()
    return inbox


def upload_sheet(home: ClassFolder, quiz: SetQuiz, name: str, content: bytes) -> LongTask[Inbox]:
    sheet = Sheet(f"uploaded/{tidy(name[-200:])}", content, digest(content), given=True)
    if not any(read_sheet(home, quiz, sheet)):  # which also refuses what is no marks sheet
        raise UnreadableError(msg("It has no marks in it."))
    (inbox := Inbox(home)).add_sheet(quiz, sheet)
    yield from inbox.take_in()
    return inbox


def gather(
    home: ClassFolder,
    quiz: SetQuiz,
    folder: Path,
    hand_ins: Sequence[Path],
    marks: Sequence[Path],
    use: Sequence[str],
    outputs: set[Path],
) -> LongTask[Inbox]:
    """For `quiz grade`. The sheets in `marks` go before other work, and only `use` counts."""
    inbox, collector = Inbox(home), Collector()
    used = [path for path in map(Path, use) if path.is_file()]
    copies = [path for path in hand_ins if (label := read_label(path)) and label.quiz == quiz.id]
    others = {path.resolve() for path in (*marks, *copies, folder, home.path)}
    for path in (each for each in hand_ins if each.resolve() not in others):
        inbox.add_hand_ins(
            collector.named(path, others | {each.resolve() for each in outputs}), quiz
        )
    inbox.add_class()
    for each in (folder, *copies):
        inbox.add_folder(each, quiz)
    named = {path: _sheet(inbox, quiz, path) for path in marks}
    named |= {path: _sheet(inbox, quiz, path) for path in used if path.suffix.lower() in SUFFIXES}
    for path in (each for each in used if each not in named):
        inbox.add_hand_ins(collector.file(path, path.name), quiz)
    yield from inbox.take_in()
    rows = {path: _rows_of(home, quiz, sheet) for path, sheet in named.items()}
    _pick_over_others(home, quiz, {each for path in marks for each in rows[path]})
    for name in use:
        _use(home, quiz, name, rows.get(Path(name)))
    return inbox


def _sheet(inbox: Inbox, quiz: SetQuiz, path: Path) -> Sheet:
    with at(path):
        content = read_file(path, sizes.TABLE_FILE)
    inbox.add_sheet(
        quiz, sheet := inbox.sheet_at(path, content, digest(content))._replace(given=True)
    )
    return sheet


def _rows_of(home: ClassFolder, quiz: SetQuiz, sheet: Sheet) -> set[str]:
    """Their digests."""
    with suppress(EscobaError):  # the inbox has said why
        rows = read_sheet(home, quiz, sheet, any_kind=True).rows
        return {piece.digest for piece in rows_as_pieces(quiz, sheet.source, rows)}
    return set()


def _pick_over_others(home: ClassFolder, quiz: SetQuiz, digests: set[str]) -> None:
    """Where they are in question. A later word of the teacher's stands."""
    picked = []
    for case in Grades(home, quiz).cases.values() if digests else ():
        own = [v.first for v in (*case.counted, *case.disputed) if v.first.digest in digests]
        if case.disputed and not any(piece.picked for piece in own):
            picked += [piece.id for piece in own]
    if picked:
        corrections.choose(home, quiz, picked)


def _use(home: ClassFolder, quiz: SetQuiz, name: str, digests: set[str] | None) -> None:
    """By its path, or by the name that the notices give it."""
    if digests is None and Path(name).is_file():
        with at(name):
            digests = {hand_in_digest(HandIn.from_bytes(read_file(Path(name), limits.HAND_IN)))}

    def is_meant(piece: Piece) -> bool:
        if digests is not None:
            return piece.digest in digests
        return f"/{piece.source}".endswith("/" + tidy(name).replace("\\", "/"))

    grades = Grades(home, quiz)
    if not (pieces := [*filter(is_meant, grades.pieces)]):
        raise UnreadableError(msg("{name} is not among this quiz's work.", name=name))
    for piece in (each for each in pieces if each.has_answers and not each.pupil):
        if piece.doubt != MOVED:  # so it bears another name than its paper does
            corrections.give(home, quiz, piece.id, grades.candidates(piece)[0])
    ids, grades = {piece.id for piece in pieces}, Grades(home, quiz)
    settled = {
        piece.id
        for case in grades.cases.values()
        if not case.disputed and ids >= {piece.id for piece in case.pieces}
        for piece in case.pieces
    }
    if wanted := [p.id for p in grades.pieces if p.pupil and p.id in ids - settled]:
        corrections.choose(home, quiz, wanted)


def answer_whose(home: ClassFolder, quiz: SetQuiz, answers: WhoIsWho) -> None:
    """Settle what waits under these names. A name that only resembles a pupil's stops the work."""
    grades, said = Grades(home, quiz), {spelling(name): meant for name, meant in answers.items()}
    doubts = {}
    for piece in grades.waiting:
        meant = said.get(spelling(str(piece.written)), said.get(spelling(piece.written_name)))
        if meant:
            corrections.give(home, quiz, piece.id, pupil_meant(grades.roster, meant))
        elif meant is not None and Owners(home, quiz).takes_anyone:
            corrections.give(home, quiz, piece.id, None)
        elif meant is not None:
            corrections.set_aside(home, quiz, [piece.id])
        elif piece.doubt in (SIMILAR, MOVED) and (pupils := grades.candidates(piece)):
            doubts[piece.written] = Doubt(piece.written, pupils, grades.roster)
    if doubts:
        raise DoubtError([*doubts.values()])
