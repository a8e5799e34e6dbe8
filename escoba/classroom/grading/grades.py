"""One quiz's results for the whole class, and all that waits for the teacher."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from escoba.classroom.classes.folders import ClassFolder
from escoba.classroom.classes.matching import Doubt, who_is
from escoba.classroom.classes.roster import Pupil
from escoba.classroom.grading.counting import Case, Grade
from escoba.classroom.grading.pieces import MIXED, MOVED, SET, Piece, pieces_of, read_pieces
from escoba.classroom.grading.problems import Problem, in_order_of_kind
from escoba.classroom.quiz.answer_key import SetQuiz
from escoba.classroom.quiz.papers import Paper
from escoba.classroom.quiz.set_quizzes import form_at, issues_of, paper_with, quiz_with
from escoba.text import Message, msg

_LISTED = 12  # pieces of one pupil's work in a notice


def case_of(home: ClassFolder, quiz: SetQuiz, pupil: Pupil) -> Case:
    with home.ledger.reading() as db:
        return Case(quiz_with(home, quiz.id), pupil, pieces_of(db, quiz.id, *pupil.uids))


def paper_behind(home: ClassFolder, result: Grade) -> Paper | None:
    """The questions that the pupil had, where that is known. They may have been a classmate's."""
    quiz, first = result.quiz, result.pieces[0] if result.pieces else None
    if first and first.marks.form is not None:
        return form_at(home, quiz, first.marks.form)
    if first and first.paper:
        return paper_with(home, quiz, first.paper)
    return form_at(home, quiz, 0) if quiz.forms == 1 else None


class Grades:
    """`files` is what was found wrong with the files that lie in the class's folders."""

    def __init__(self, home: ClassFolder, quiz: SetQuiz, files: Sequence[Problem] = ()) -> None:
        with home.ledger.reading() as db:
            self.quiz, self.roster = quiz_with(home, quiz.id), home.read().roster
            self.issues, self.pieces = issues_of(home, quiz), pieces_of(db, quiz.id)
            self.heading = self.quiz.heading(None if home.alone else home.title)
        self.home, self.files = home, [each for each in files if each.quiz == quiz.id]
        held: dict[Pupil, list[Piece]] = defaultdict(list)
        for piece in self.pieces:
            if piece.pupil:
                held[self.roster.by_uid[piece.pupil]].append(piece)
        cases = (Case(self.quiz, pupil, held[pupil]) for pupil in self.roster.everyone)
        # Of those who are expected to take it, and of anyone else who has work.
        self.cases = {c.pupil.uid: c for c in cases if c.versions or self._is_expected(c.pupil)}
        self.waiting = [each for each in self.pieces if not (each.pupil or each.removed)]
        self.set_aside = [each for each in self.pieces if each.removed and each.origin != SET]

    def _is_expected(self, pupil: Pupil) -> bool:
        return pupil.is_member and (bool(self.issues.code_of(pupil)) or not self.issues.by_code)

    def _is_spoilt(self, case: Case) -> bool:
        """Whether all that came from them is a file that cannot be read."""
        code = "" if case.versions else self.issues.code_of(case.pupil)
        return bool(code) and any(f.kind == "damaged" and code in f.name for f in self.files)

    @cached_property
    def results(self) -> list[Grade]:
        return [
            replace(case.result, status="damaged") if self._is_spoilt(case) else case.result
            for case in self.cases.values()
        ]

    @property
    def scored(self) -> list[Grade]:
        return [result for result in self.results if result.score is not None]

    def candidates(self, piece: Piece) -> list[Pupil]:
        """Whom work without a pupil may be from. They are only offered."""
        roster, issue = self.roster, self.issues.by_code.get(piece.paper)
        found = who_is(roster, piece.written)
        named = found.pupils if isinstance(found, Doubt) else [found] if found else []
        pupils = [*([roster.by_uid[issue.pupil]] if issue else []), *named]
        if piece.doubt == MOVED:
            uids = {uid for pupil in pupils for uid in pupil.uids}
            with self.home.ledger.reading() as db:
                moved = read_pieces(db, "quiz = ? AND pupil != first_pupil", self.quiz.id)
            pupils += [
                roster.by_uid[each.pupil]
                for each in moved
                if each.pupil and (each.first_pupil in uids or each.paper == piece.paper != "")
            ]
        return [*dict.fromkeys(pupils)]

    def why_waiting(self, piece: Piece) -> Message:
        work, names = piece.describe(len(self.quiz.skills)), self.candidates(piece)
        labels = [*map(self.roster.label, names)]
        if piece.doubt == MOVED:
            why = msg("Earlier work under this name was moved, so it may be {names}.", names=labels)
        elif piece.doubt == MIXED:
            why = msg("Its name, id and paper do not fit one pupil: {names}.", names=labels)
        elif names:
            why = msg("The class has {names}.", names=labels)
        else:
            why = msg("Nobody in the class has this name.")
        return msg("{work} does not count yet. {why}", work=work, why=why)

    def name_on(self, piece: Piece) -> str:
        pupil = self.roster.by_uid.get(piece.pupil or "")
        return self.roster.label(pupil) if pupil else str(piece.written) or piece.file_name

    @cached_property
    def questions(self) -> list[Problem]:
        """All that waits for the teacher."""
        found = [Problem("whose", self.name_on(p), self.why_waiting(p)) for p in self.waiting]
        for case in self.cases.values():
            if case.disputed or case.shared:
                found += self._told(case, questions_about(case))
        return in_order_of_kind([*found, *(each for each in self.files if each.needs_teacher)])

    @property
    def asides(self) -> list[Problem]:
        """Work that does not count, by the teacher's own word."""
        most = len(self.quiz.skills)
        removed = [(self.name_on(piece), piece.describe(most)) for piece in self.set_aside]
        for case in self.cases.values():
            passed = [
                v for v in case.versions if v.picked < case.last_pick and v not in case.counted
            ]
            name = self.roster.label(case.pupil)
            removed += [(name, v.describe(most)) for v in passed if v not in case.disputed]
        found = [
            Problem("aside", name, msg("{work} does not count, as you chose.", work=work))
            for name, work in removed
        ]
        return [*found, *(each for each in self.files if each.kind == "aside")]

    @property
    def problems(self) -> list[Problem]:
        """The questions, and all else that a report of this quiz says."""
        found = [*self.questions, *self.asides]
        for case in self.cases.values():
            found += self._told(case, self._remarks(case))
        return in_order_of_kind(found)

    def _told(self, case: Case, said: Iterator[tuple[str, Message]]) -> list[Problem]:
        return [Problem(kind, self.roster.label(case.pupil), why) for kind, why in said]

    def _remarks(self, case: Case) -> Iterator[tuple[str, Message]]:
        quiz, result = self.quiz, case.result
        if not case.versions:
            is_spoilt = self._is_spoilt(case)
            spoilt, nothing = msg("Their file could not be read."), msg("Nothing was handed in.")
            yield "missing", spoilt if is_spoilt else nothing
        if not case.counted:
            return
        best = case.counted[0]
        if len(case.versions) > 1 and not (case.disputed or case.last_pick):
            outcome = msg("Only {name} was graded.", name=best.first.label)
            if filled := sorted(map(int, case.given.keys() - best.given.keys())):
                outcome = msg(
                    "{name} was graded, with these answers from the others: {numbers}.",
                    name=best.first.label,
                    numbers=filled,
                )
            yield "duplicate", _found_in(case, outcome)
        if spoilt_ones := [n for p in case.pieces for n in p.spoilt if str(n) not in case.given]:
            why = msg(
                "These answers cannot be read, and count as blank: {numbers}.", numbers=spoilt_ones
            )
            yield "check", why
        if changed := case.overridden:
            if changed.override_of != quiz.most:
                was = msg("{n} of {most}", n=changed.override, most=changed.override_of)
                yield (
                    "check",
                    msg("You set {was}, which is now {now}.", was=was, now=result.describe()),
                )
        elif result.score is not None and not result.answers and (quiz.dropped or quiz.given):
            why = msg(
                "Only a total was typed, so the other questions were given their share of it."
            )
            yield "check", why
        is_known = best.marks.form is not None or best.first.paper
        if quiz.forms > 1 and result.score is not None and not is_known:
            why = msg("It is not clear which form they had, so their feedback shows no questions.")
            yield "check", why


def _found_in(case: Case, outcome: Message) -> Message:
    found = [each.describe(len(case.quiz.skills)) for each in case.versions[:_LISTED]]
    return msg("Found in {names}. {outcome}", names=found, outcome=outcome)


def questions_about(case: Case) -> Iterator[tuple[str, Message]]:
    """Each with its kind."""
    most = len(case.quiz.skills)
    if not case.counted:
        if case.disputed:
            yield (
                "conflict",
                _found_in(case, msg("These marks disagree. Correct them, or choose one.")),
            )
        return
    best = case.counted[0]
    for version in case.disputed[:_LISTED]:
        said = msg(
            "{counted} counts, but {other} disagrees. Choose one.",
            counted=best.describe(most),
            other=version.describe(most),
        )
        if best.may_join(version) and (numbers := version.differences(case.given)):
            why = msg("Their copies give different answers to: {numbers}.", numbers=numbers)
            said = msg("{why} {remedy}", why=why, remedy=said)
        yield "second", said
    if shared := case.shared:
        why = msg(
            "More than one phone answered their paper, and all of it counts: {parts}. "
            "If one was a classmate's, move that work.",
            parts=[piece.summary(most) for piece in reversed(shared.pieces)],
        )
        yield "phones", why
