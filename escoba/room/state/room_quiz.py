"""A quiz taken in the room. Each phone's answers are one piece of work in the ledger."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from secrets import token_hex

from escoba.classroom.class_list.person import Person
from escoba.classroom.classes.folders import ClassFolder
from escoba.classroom.classes.roster import Pupil
from escoba.classroom.classes.school_class import device_tag
from escoba.classroom.grading.counting import Version, joined_answers
from escoba.classroom.grading.grades import case_of
from escoba.classroom.grading.pieces import ROOM, Piece, insert_piece, marked, stored_marks
from escoba.classroom.ledger.database import next_tick, update
from escoba.classroom.quiz.answer_key import SetQuiz
from escoba.classroom.quiz.answer_sheet import AnswerSheet
from escoba.classroom.quiz.papers import Paper
from escoba.classroom.quiz.set_quizzes import issues_of, paper_with, quiz_with
from escoba.drills.questions import as_data
from escoba.files.stored import code_of


class RoomSheet(AnswerSheet):
    """It shows what earlier phones answered too, but writes only this phone's own piece."""

    def __init__(
        self, home: ClassFolder, paper: Paper, piece: Piece, earlier: Sequence[Piece]
    ) -> None:
        super().__init__(paper, Path())
        self.home, self.piece, self._earlier = home, piece, [each.id for each in earlier]
        self.token = token_hex(4)  # of its page
        self._own = {int(number) - 1 for number in piece.given}
        for number, answer in joined_answers([piece, *earlier]).items():
            self.answers[int(number) - 1] = paper.questions[int(number) - 1].read(answer)

    @property
    def edition(self) -> str:
        """The same for two sheets that hold the same pieces."""
        return code_of(self.paper.code, self.piece.id, self.piece.source, self._earlier)

    def refresh(self) -> None:
        """All of a phone's tabs share this one sheet."""

    def _write(self) -> None:
        own, piece = self._own | self._unsaved, self.piece
        marks, answers = marked(self.paper, {str(n + 1): as_data(self.answers[n]) for n in own})
        written = {"marks": stored_marks(marks), "answers": answers, "at": self._answered_at}
        with self.home.ledger.writing(own="") as db:
            row = piece.id or insert_piece(db, piece, came=next_tick(db))
            update(db, "work", row, **written)
        self._own, piece.id = own, row


@dataclass(frozen=True)
class RoomQuiz:
    home: ClassFolder = field(compare=False)
    id: str
    finished: frozenset[str] = frozenset()

    @property
    def quiz(self) -> SetQuiz:
        return quiz_with(self.home, self.id)

    def answered(self) -> dict[str, int]:
        """How many questions, by each pupil who has begun."""
        query = """
            SELECT pupil, paper, attempt, count(DISTINCT key) FROM work, json_each(answers)
            WHERE quiz = ? AND origin = 'room' AND NOT removed GROUP BY pupil, paper, attempt
        """
        found: dict[str, int] = defaultdict(int)
        with self.home.ledger.reading() as db:
            pupils = self.home.read().roster.by_uid
            for pupil, _, _, count in db.execute(query, [self.id]):
                found[pupils[pupil].uid] = max(found[pupils[pupil].uid], count)
        return dict(found)

    def _attempt(self, pupil: Pupil) -> Version | None:
        """The one that counts, or else their fullest."""
        case = case_of(self.home, self.quiz, pupil)
        own = [version for version in case.versions if version.first.origin == ROOM]
        return max(own, key=lambda each: (each in case.counted, len(each.given)), default=None)

    def sheet(self, pupil: Pupil, device: str) -> RoomSheet | None:
        """None until they have a paper. It bears no id, since it goes to a phone."""
        quiz, attempt, phone = self.quiz, self._attempt(pupil), device_tag(device)
        if not (
            code := attempt.first.paper if attempt else issues_of(self.home, quiz).code_of(pupil)
        ):
            return None
        paper = replace(paper_with(self.home, quiz, code), person=Person(pupil.name))
        earlier = [*attempt.pieces] if attempt else []
        if earlier and earlier[0].source == phone:
            return RoomSheet(self.home, paper, earlier[0], earlier[1:])
        piece = Piece(
            quiz.id,
            ROOM,
            "",
            marked(paper, {})[0],
            pupil=pupil.uid,
            first_pupil=pupil.uid,
            paper=code,
            source=phone,
            attempt=attempt.first.attempt if attempt else token_hex(4),
            written_name=pupil.name,
        )
        return RoomSheet(self.home, paper, piece, earlier)
