"""Decide which work counts for each pupil, and mark it against the stored questions."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from escoba.classroom.classes.roster import Pupil
from escoba.classroom.grading.choices import DROPPED, GIVEN
from escoba.classroom.grading.evidence import Evidence
from escoba.classroom.grading.one_mark import mark
from escoba.classroom.grading.pieces import Copy, Typed, digests, holders
from escoba.classroom.grading.problems import PROBLEMS, Problem
from escoba.classroom.grading.typed_marks import added, agreed
from escoba.classroom.quiz.key import Key
from escoba.classroom.quiz.papers import Paper
from escoba.classroom.work import Work
from escoba.drills.questions import Verdict
from escoba.text import Message, msg

STATUSES = {
    "graded": msg("graded"),
    "paper": msg("marked on paper"),
    "changed": msg("changed by the teacher"),
    "absent": msg("absent"),
    "missing": msg("missing"),
    "damaged": msg("damaged"),
    "conflict": msg("marks disagree"),
}
_LISTED = 12  # pieces of one pupil's work in a notice


class Answer(NamedTuple):
    right: float | None  # from 0 to 1; None was left blank
    given: object = None
    verdict: Verdict | None = None  # paper has none
    mistake: str | None = None


class Change(NamedTuple):
    """A mark that the teacher set."""

    holder: str  # the pupil or the piece of work that it is kept under
    mark: float


@dataclass(frozen=True)
class Result:
    paper: Paper
    status: str
    score: float | None = None
    answers: Sequence[Answer] = ()  # empty for a missing hand-in, or a total alone
    questions_known: bool = True  # not where nobody says which form the pupil had
    most: int = 0  # the full mark


@dataclass
class Grades:
    key: Key
    most: int
    results: list[Result] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)

    @property
    def scored(self) -> list[Result]:
        return [result for result in self.results if result.score is not None]


def grade(evidence: Evidence) -> Work[Grades]:
    """The first half of the work."""
    key = evidence.key
    grades = Grades(key, evidence.most, problems=list(evidence.problems))
    expected = {paper.pupil for paper in key.papers}
    for done, pupil in enumerate(key.roster.everyone):
        case = Case(evidence, pupil)
        if pupil.key in expected or case.work or case.change:  # though they may have left
            grades.results.append(case.result())
            grades.problems += case.problems
        yield done / len(key.roster.everyone) / 2
    grades.problems.sort(key=lambda problem: list(PROBLEMS).index(problem.kind))
    return grades


class Case:
    """One pupil's work. The teacher's choice goes first, then typed marks, then hand-ins."""

    def __init__(self, evidence: Evidence, pupil: Pupil) -> None:
        self.evidence, self.pupil, self.paper = evidence, pupil, evidence.key.paper_of(pupil)
        self.work = evidence.work[pupil.key]
        self.problems: list[Problem] = []

    def result(self) -> Result:
        result, most = self._as_marked(), self.evidence.most
        result = replace(result, score=self._after_rulings(result), most=most)
        if not (change := self.change):
            return result
        self.problems = [each for each in self.problems if each.kind != "missing"]
        if change.holder in self.pupil.keys and result.score is not None:
            why = msg("You set their mark to {n}, so their work does not count.", n=change.mark)
            self._report("check", why)
        return replace(result, score=min(change.mark, most), status="changed")

    def holders(self) -> list[str]:
        """What a changed mark may be kept under. It goes with the work that counts, if any does."""
        rows, copies, _ = self._counting
        counted: Sequence[Copy | Typed] = rows or copies
        is_clear = not rows or agreed([row.marks for row in rows])
        first = holders(counted[0])[:1] if counted and is_clear else []
        others = (holder for each in self.work for holder in holders(each))
        return [*first, *self.pupil.keys, *others]

    @cached_property
    def change(self) -> Change | None:
        changed = self.evidence.choices.changed
        for holder in self.holders() if changed else ():
            if (mark := changed.get(holder)) is not None:
                return Change(holder, mark)
        return None

    def _after_rulings(self, result: Result) -> float | None:
        dropped, given = map(self.evidence.ruled, (DROPPED, GIVEN))
        if result.score is None or not (dropped or given):
            return result.score
        if result.answers:
            kept = ((n, each) for n, each in enumerate(result.answers) if n not in dropped)
            return added(1 if n in given else each.right for n, each in kept)
        why = msg("Only a total was typed, so the other questions were given their share of it.")
        self._report("check", why)
        share = result.score / len(self.paper.stored)
        return added([share * (self.evidence.most - len(given)), len(given)])

    @cached_property
    def _counting(self) -> tuple[list[Typed], list[Copy], bool]:
        """The rows, or else the copies with the fullest first; and whether the teacher chose them.

        The time comes second: a hand-in of version 1 may bear the time of its download.
        """
        picked = self.evidence.chosen_for(self.pupil)
        chosen = [each for each in self.work if self.evidence.is_used(each)] or [
            each for each in self.work if picked in digests(each)
        ]
        copies = [each for each in chosen or self.work if isinstance(each, Copy)]
        copies.sort(key=lambda copy: (len(copy.answers), copy.hand_in.saved), reverse=True)
        rows = [each for each in chosen or self.work if isinstance(each, Typed)]
        rows = [row for row in rows if row.named] or rows
        if copies and all(row.marks.absent for row in rows):
            rows = []
        return rows, copies, bool(chosen)

    def _as_marked(self) -> Result:
        rows, copies, chosen = self._counting
        if rows or copies:
            return self._from_rows(rows, chosen) if rows else self._from_copies(copies, chosen)
        spoilt = any(
            problem.kind == "damaged" and self.paper.code in problem.name
            for problem in self.evidence.problems
        )
        why = msg("Their file could not be read.") if spoilt else msg("Nothing was handed in.")
        self._report("missing", why)
        had_paper = self.evidence.key.has_paper(self.pupil)
        return Result(self.paper, "damaged" if spoilt else "missing", questions_known=had_paper)

    def _report(self, kind: str, why: Message) -> None:
        self.problems.append(Problem(kind, str(self.paper.person), why))

    def _notice(self, outcome: Message, kind: str = "duplicate") -> None:
        if len(self.work) > 1:
            found = [each.describe() for each in self.work[:_LISTED]]
            self._report(kind, msg("Found in {names}. {outcome}", names=found, outcome=outcome))

    def _only(self, name: object, chosen: bool) -> None:
        self._notice(
            msg("Only {name} was graded, as you chose.", name=name)
            if chosen
            else msg("Only {name} was graded.", name=name)
        )

    def _from_rows(self, rows: list[Typed], chosen: bool) -> Result:
        if not (marks := agreed([row.marks for row in rows])):
            self._notice(msg("These marks disagree. Correct them, or choose one."), "conflict")
            return Result(self.paper, "conflict")
        self._only(next(row.label for row in rows if row.marks is marks), chosen)
        status = "absent" if marks.absent else "paper"
        causes = dict(marks.causes)
        answers = [Answer(mark, mistake=causes.get(n)) for n, mark in enumerate(marks.each, 1)]
        result = Result(self.paper, status, marks.total, answers)
        key, given = self.evidence.key, {row.marks.form for row in rows} - {None}
        if not key.forms or marks.absent:
            paper = replace(self.paper, stored=marks.paper.stored)  # it may have been a classmate's
            return replace(result, paper=paper, questions_known=marks.paper.code in key.by_code)
        if len(given) > 1 or (form := next(iter(given), key.form_of(marks.paper))) is None:
            why = msg("It is not clear which form they had, so their feedback shows no questions.")
            self._report("check", why)
            return replace(result, questions_known=False)
        return replace(result, paper=replace(self.paper, stored=key.forms[form].stored))

    def _from_copies(self, copies: list[Copy], chosen: bool) -> Result:
        """The first counts, and the others fill its blanks."""
        best, *others = copies
        others = [copy for copy in others if copy.paper.code == best.paper.code]
        others = [copy for copy in others if not (copy.turn and best.turn)]  # a retake stands alone
        paper = replace(self.paper, stored=best.paper.stored)  # it may have been a classmate's
        given: dict[int, Any] = {}
        for copy in (best, *others):
            given = copy.answers | given
        filled = sorted(set(given) - set(best.answers))
        differing = sorted({n for c in others for n, a in c.answers.items() if a != given[n]})
        if filled:
            self._notice(
                msg(
                    "{name} was graded, with these answers from the others: {numbers}.",
                    name=best.label,
                    numbers=filled,
                )
            )
        else:
            self._only(best.describe() if best.turn else best.name, chosen)
        if differing:
            why = msg("Their copies give different answers to: {numbers}.", numbers=differing)
            self._report("check", why)
        for copy in copies:
            if spoilt := [number for number in copy.spoilt if number not in given]:
                why = msg(
                    "These answers cannot be read, and count as blank: {numbers}.", numbers=spoilt
                )
                self.problems.append(Problem("damaged", copy.name, why))
        answers = [Answer(None)] * len(paper.stored)
        for number, answer in given.items():
            verdict = mark(paper.questions[number - 1], answer)
            answers[number - 1] = Answer(verdict.correct, answer, verdict, verdict.mistake)
        return Result(paper, "graded", sum(bool(a.right) for a in answers), answers)
