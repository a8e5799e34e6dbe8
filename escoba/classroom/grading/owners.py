"""Whose a piece of work is. That is decided once, when it comes in."""

from dataclasses import replace

from escoba.classroom.class_list.person import Person
from escoba.classroom.classes.folders import ClassFolder
from escoba.classroom.classes.matching import Doubt, who_is
from escoba.classroom.classes.roster import Pupil
from escoba.classroom.grading.pieces import (
    DESK,
    FILE,
    MIXED,
    MOVED,
    ROOM,
    SHEET,
    SIMILAR,
    UNKNOWN,
    Piece,
    read_pieces,
)
from escoba.classroom.quiz.answer_key import SetQuiz
from escoba.classroom.quiz.set_quizzes import issues_of
from escoba.text.spelling import spelling


class Owners:
    def __init__(self, home: ClassFolder, quiz: SetQuiz) -> None:
        self.roster, self.issues = home.read().roster, issues_of(home, quiz)
        with home.ledger.reading() as db:
            passed_on = read_pieces(db, "quiz = ? AND pupil != first_pupil", quiz.id)
        self._moved = [piece for piece in passed_on if self.is_moved(piece)]

    @property
    def takes_anyone(self) -> bool:
        """Without a class list, the pupils are whoever the marks name."""
        return not (self.roster.has_list or self.issues.by_code)

    def holder(self, uid: str | None) -> Pupil | None:
        return self.roster.by_uid.get(uid or "")

    def is_moved(self, piece: Piece) -> bool:
        return self.holder(piece.pupil) != self.holder(piece.first_pupil)

    def _owner_of(self, paper: str) -> Pupil | None:
        issue = self.issues.by_code.get(paper)
        return self.holder(issue.pupil) if issue else None

    def possible(self, written: Person, paper: str) -> set[Pupil]:
        """All whom it may be from."""
        found = who_is(self.roster, written)
        named = found.pupils if isinstance(found, Doubt) else [found]
        return {*filter(None, (*named, self._owner_of(paper)))}

    def decide(self, written: Person, paper: str) -> Pupil | str:
        """The pupil, or else why there is none."""
        found, owner = who_is(self.roster, written), self._owner_of(paper)
        if owner:
            is_named = not written.name or spelling(written.name) in owner.spellings
            holders = self.roster.with_id(written.number)
            if found == owner or (is_named and (owner in holders or not holders)):
                return owner
            return SIMILAR if isinstance(found, Doubt) and found.pupils == [owner] else MIXED
        if isinstance(found, Doubt):
            holders = self.roster.with_id(written.number)
            is_anothers_id = any(pupil not in self.roster.called(written.name) for pupil in holders)
            return MIXED if self.roster.called(written.name) and is_anothers_id else SIMILAR
        return found or UNKNOWN

    def _follows_a_move(self, piece: Piece, pupil: Pupil) -> bool:
        """Another version of work that was moved may be either pupil's."""
        if piece.origin == FILE:
            return any(each.paper == piece.paper and each.has_answers for each in self._moved)
        typed = (each for each in self._moved if each.origin in (SHEET, DESK))
        return any(self.holder(each.first_pupil) == pupil for each in typed)

    def _taker_named(self, piece: Piece) -> Pupil | None:
        """One who went on with a classmate's paper in the room signs it with their own name."""
        rooms = (p for p in self._moved if p.origin == ROOM and p.paper == piece.paper)
        takers = filter(None, (self.holder(each.pupil) for each in rooms if piece.origin == FILE))
        return next(
            (each for each in takers if spelling(piece.written_name) in each.spellings), None
        )

    def assigned(self, piece: Piece) -> Piece:
        """With its pupil, or with the reason why it waits for the teacher."""
        found = self.decide(piece.written, piece.paper)
        if found == MIXED and (taker := self._taker_named(piece)):
            return self.given_to(piece, taker)
        if isinstance(found, str):
            return replace(piece, doubt=MIXED if piece.origin == FILE else found)
        if self._follows_a_move(piece, found):
            return replace(piece, doubt=MOVED)
        return self.given_to(piece, found)

    def given_to(self, piece: Piece, pupil: Pupil) -> Piece:
        paper = piece.paper or self.issues.code_of(pupil)
        return replace(piece, pupil=pupil.uid, first_pupil=pupil.uid, paper=paper)
