"""What counts for one pupil in one quiz. The book, the reports and the phones all ask here.

What the teacher picked counts, or else what came first. Whatever comes later and disagrees is a
question, and changes no mark.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from escoba.classroom.classes.roster import Pupil
from escoba.classroom.grading.pieces import ROOM, Piece
from escoba.classroom.grading.typed_marks import ABSENCES, Marks, added, agreed, rounded
from escoba.classroom.quiz.answer_key import SetQuiz
from escoba.text import Message, msg, msgn

STATUSES = {
    "graded": msg("graded"),
    "paper": msg("marked on paper"),
    "changed": msg("changed by the teacher"),
    **ABSENCES,
    "missing": msg("missing"),
    "damaged": msg("damaged"),
    "conflict": msg("marks disagree"),
}
DROPPED, GIVEN = "dropped", "given"


class Answer(NamedTuple):
    """One question of a pupil's paper, after the teacher's rulings."""

    skill: str
    right: float | None  # from 0 to 1; None was left blank
    mistake: str | None = None
    ruling: str = ""  # DROPPED or GIVEN


@dataclass(frozen=True)
class Grade:
    pupil: Pupil
    quiz: SetQuiz
    status: str
    score: float | None = None
    answers: Sequence[Answer] = ()  # empty without a mark, or with a total alone
    pieces: Sequence[Piece] = field(default=(), repr=False)  # that count, the first in front

    @property
    def counted(self) -> list[Answer]:
        return [answer for answer in self.answers if answer.ruling != DROPPED]

    def describe(self) -> Message:
        if self.score is None:
            return STATUSES[self.status]
        return msg("{n} of {most}", n=self.score, most=self.quiz.most)


def joined_answers(pieces: Sequence[Piece]) -> dict[str, Any]:
    """Each blank is filled by the first piece that has an answer there."""
    return {n: answer for piece in reversed(pieces) for n, answer in piece.given.items()}


def _joined_marks(pieces: Sequence[Piece]) -> Marks:
    if len(pieces) == 1:
        return pieces[0].marks
    giver = {int(number): piece for piece in reversed(pieces) for number in piece.given}
    numbers = range(1, len(pieces[0].marks.each) + 1)
    each = [giver[n].marks.each[n - 1] if n in giver else None for n in numbers]
    causes = [(n, name) for piece in pieces for n, name in piece.marks.causes if giver[n] is piece]
    return Marks(each, added(each), causes=causes)


class Version:
    """One piece of work, or all that went from phone to phone on one paper."""

    def __init__(self, pieces: Sequence[Piece]) -> None:
        self.pieces = pieces[::-1]  # a later phone's answer takes the place of an earlier one's
        self.first, self.ids = pieces[0], [piece.id for piece in pieces]
        self.came = min(piece.came for piece in pieces)
        self.picked = max(piece.picked for piece in pieces)
        self.marks = _joined_marks(self.pieces)

    @cached_property
    def given(self) -> dict[str, Any]:
        return joined_answers(self.pieces)

    def may_join(self, other: "Version") -> bool:
        """Copies of one paper may. A retake in the room is never mixed with what it replaced."""
        one, two = self.first, other.first
        is_retake = one.origin == two.origin == ROOM
        return one.has_answers and two.has_answers and one.paper == two.paper and not is_retake

    def differences(self, given: Mapping[str, Any]) -> list[int]:
        return sorted(int(n) for n, answer in self.given.items() if given.get(n, answer) != answer)

    def describe(self, most: int) -> Message:
        if len(self.pieces) == 1:
            return self.first.describe(most)
        answers = msgn("{n} answer", "{n} answers", n=len(self.given))
        return msg("{row} ({name})", row=self.first.label, name=answers)


def versions_of(pieces: Sequence[Piece]) -> list[Version]:
    together: dict[object, list[Piece]] = defaultdict(list)
    for piece in pieces:
        together[(piece.paper, piece.attempt) if piece.origin == ROOM else piece.id].append(piece)
    return [*map(Version, together.values())]


def _has_lapsed(version: Version, others: Sequence[Version]) -> bool:
    """An absence gives way to a mark that comes later, and to the pupil's own answers."""
    marked = [other for other in others if not other.marks.absence]
    if not (version.marks.absence and marked):
        return False
    since = max(version.came, version.picked)
    if any(max(other.came, other.picked) > since for other in marked):
        return True
    return not version.picked and all(other.first.has_answers for other in marked)


class Case:
    """All of one pupil's work in one quiz."""

    def __init__(self, quiz: SetQuiz, pupil: Pupil, pieces: Sequence[Piece]) -> None:
        self.quiz, self.pupil = quiz, pupil
        self.versions = versions_of([piece for piece in pieces if not piece.removed])
        self.counted, self.disputed = self.versions, list[Version]()  # and those to ask about
        self.last_pick = max((version.picked for version in self.versions), default=0)
        if len(self.versions) > 1:
            self._decide([each for each in self.versions if not _has_lapsed(each, self.versions)])

    def _decide(self, versions: list[Version]) -> None:
        pick = max(version.picked for version in versions)
        earliest = min(version.came for version in versions)
        first = [v for v in versions if (v.picked == pick if pick else v.came == earliest)]
        later = [each for each in versions if each not in first and each.came > pick]
        if rows := [each for each in first if not each.first.has_answers]:
            fullest = agreed([row.marks for row in rows])
            self.counted = [row for row in rows if row.marks is fullest][:1]
        else:
            self.counted = _with_blanks_filled(first, later)
        self.disputed = [each for each in (*first, *later) if self._disagrees(each)]

    def _disagrees(self, version: Version) -> bool:
        if not self.counted:
            return True
        if version is (best := self.counted[0]):
            return False
        if best.may_join(version):
            return version not in self.counted or bool(version.differences(self.given))
        if best.first.has_answers == version.first.has_answers:
            return not version.marks.agrees_with(self.marks)
        return version.marks.total != self.marks.total

    @property
    def pieces(self) -> list[Piece]:
        """Those that count."""
        return [piece for version in self.counted for piece in version.pieces]

    @property
    def given(self) -> dict[str, Any]:
        return joined_answers(self.pieces)

    @property
    def marks(self) -> Marks:
        """Before any ruling."""
        return _joined_marks(self.pieces)

    @property
    def overridden(self) -> Piece | None:
        """The piece that bears a mark which the teacher set."""
        return next((piece for piece in self.pieces if piece.override is not None), None)

    @property
    def shared(self) -> Version | None:
        """What several phones answered, until the teacher has said that all of it is theirs."""
        for version in self.counted:
            phones = {piece.source for piece in version.pieces}
            if len(phones) > 1 and not all(piece.picked for piece in version.pieces):
                return version
        return None

    @cached_property
    def result(self) -> Grade:
        quiz, pieces = self.quiz, self.pieces
        if not pieces:
            return Grade(self.pupil, quiz, "conflict" if self.versions else "missing")
        answers = _ruled(quiz, marks := self.marks)
        status = marks.absence or ("graded" if pieces[0].has_answers else "paper")
        score = None
        if (changed := self.overridden) and changed.override is not None:
            # It keeps its share when a question is dropped.
            status, score = "changed", changed.override * quiz.most / (changed.override_of or 1)
        elif answers:
            score = sum(answer.right or 0 for answer in answers if answer.ruling != DROPPED)
        elif marks.total is not None:  # so each question counts for its share of it
            asked = quiz.most - len(quiz.given)
            score = marks.total / len(quiz.skills) * asked + len(quiz.given)
        score = None if score is None else rounded(score)
        return Grade(self.pupil, quiz, status, score, answers, pieces)


def _with_blanks_filled(first: list[Version], later: list[Version]) -> list[Version]:
    """The fullest copy and its fellows. One that came later joins only if it changes no answer."""
    counted = sorted(first, key=lambda each: (len(each.given), each.pieces[0].at), reverse=True)
    counted = [each for each in counted if each is counted[0] or counted[0].may_join(each)]
    for version in later:
        given = joined_answers([piece for each in counted for piece in each.pieces])
        if counted[0].may_join(version) and not version.differences(given):
            counted.append(version)
    return counted


def _ruled(quiz: SetQuiz, marks: Marks) -> list[Answer]:
    answers, causes = [], dict(marks.causes)
    for number, (skill, right) in enumerate(zip(quiz.skills, marks.each, strict=False), 1):
        if number in quiz.dropped:
            answers.append(Answer(skill, None, None, DROPPED))
        elif number in quiz.given:
            answers.append(Answer(skill, 1, None, GIVEN))
        else:
            answers.append(Answer(skill, right, causes.get(number)))
    return answers
