"""Mark the hand-ins against the stored questions. Only the answers in them are believed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from escoba.classroom import limits
from escoba.classroom.grading.collecting import Collector, Found
from escoba.classroom.grading.marks_sheet import Marks, marks_files, read_marks
from escoba.classroom.grading.one_mark import mark
from escoba.classroom.quiz.hand_in import HandIn
from escoba.classroom.quiz.key import HANDOUT, TEACHER, Key
from escoba.classroom.quiz.papers import Paper
from escoba.classroom.user_files import read_file
from escoba.classroom.work import Work
from escoba.drills.base import Question, Verdict
from escoba.engine.errors import EscobaError
from escoba.text import Message, msg

STATUSES = {
    "graded": msg("graded"),
    "paper": msg("marked on paper"),
    "missing": msg("missing"),
    "damaged": msg("damaged"),
}
PROBLEMS = {
    "missing": msg("Missing"),
    "duplicate": msg("Duplicate"),
    "damaged": msg("Unreadable"),
    "wrong_quiz": msg("Wrong quiz"),
}


class Problem(NamedTuple):
    kind: str
    name: str  # of a student or a file
    why: Message

    def message(self) -> Message:
        return msg("{kind}: {name}. {why}", kind=PROBLEMS[self.kind], name=self.name, why=self.why)


class Answer(NamedTuple):
    right: bool | None  # None was left blank
    given: object = None
    verdict: Verdict | None = None  # paper has none


@dataclass(frozen=True)
class Result:
    paper: Paper
    status: str
    score: float | None = None
    answers: Sequence[Answer] = ()  # empty for a missing hand-in, or a total alone


@dataclass
class Grades:
    key: Key
    results: list[Result] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)

    @property
    def scored(self) -> list[Result]:
        return [result for result in self.results if result.score is not None]


def grade(
    key: Key,
    folder: Path,
    hand_ins: Iterable[Path],
    marks: Iterable[Path] = (),
    skipped: Iterable[Path] = (),
) -> Work[Grades]:
    """The first half of the work. Typed marks come from the teacher's folder and from `marks`."""
    grader, papers = _Grader(key), [*key.papers, *key.former]
    sheets = list({path.resolve(): path for path in (*marks_files(folder), *marks)}.values())
    ours = [path for end in ("ipynb", "html") for path in (folder / HANDOUT).glob(f"*.{end}")]
    for found in Collector([folder / TEACHER, *ours, *sheets, *skipped]).collect(hand_ins):
        grader.receive(found)
        yield 0
    for path in sheets:
        grader.receive_marks(path)
    for done, paper in enumerate(papers):
        grader.settle(paper, expected=done < len(key.papers))
        yield done / len(papers) / 2
    grader.grades.problems.sort(key=lambda problem: list(PROBLEMS).index(problem.kind))
    return grader.grades


class _Grader:
    def __init__(self, key: Key) -> None:
        self.grades = Grades(key)
        self.codes = {paper.code for paper in (*key.papers, *key.former)}
        self.handed: dict[str, list[tuple[str, HandIn]]] = {}
        self.typed: dict[str, list[tuple[str, Marks]]] = {}
        self.unreadable: list[str] = []

    def report(self, kind: str, name: object, why: Message) -> None:
        self.grades.problems.append(Problem(kind, str(name), why))

    def receive(self, found: Found) -> None:
        name, content = found
        if isinstance(content, Message):
            self.unreadable.append(name)
            self.report("damaged", name, content)
        elif content.code in self.codes:
            self.handed.setdefault(content.code, []).append((name, content))
        else:
            why = msg(
                "It holds {name}'s answers to “{title}”, on a paper that is not in this quiz.",
                name=content.name,
                title=content.title,
            )
            self.report("wrong_quiz", name, why)

    def receive_marks(self, path: Path) -> None:
        try:
            for row in read_marks(read_file(path, limits.TABLE_FILE), self.grades.key):
                if isinstance(row, Message):
                    self.report("damaged", path.name, row)
                else:
                    self.typed.setdefault(row.paper.code, []).append((path.name, row))
        except EscobaError as error:
            self.report("damaged", path.name, error.message)

    def settle(self, paper: Paper, *, expected: bool) -> None:
        """The teacher's marks go before a hand-in, and a later hand-in before an earlier one."""
        handed = sorted(
            self.handed.pop(paper.code, []), key=lambda each: (each[1].saved, len(each[1].answers))
        )
        typed = self.typed.get(paper.code, [])
        names = [name for name, _ in handed] + [name for name, _ in typed]
        if len(names) > 1:
            why = msg("Found in {names}. Only {name} was graded.", names=names[:10], name=names[-1])
            self.report("duplicate", paper.student, why)
        if typed:
            marks = typed[-1][1]
            result = Result(paper, "paper", marks.total, [Answer(right) for right in marks.each])
        elif handed:
            answers = self._answers(paper, *handed[-1])
            result = Result(paper, "graded", sum(bool(a.right) for a in answers), answers)
        elif expected:
            spoilt = any(paper.code in name for name in self.unreadable)
            result = Result(paper, "damaged" if spoilt else "missing")
            why = msg("Their file could not be read.") if spoilt else msg("Nothing was handed in.")
            self.report("missing", paper.student, why)
        else:
            return
        self.grades.results.append(result)

    def _answers(self, paper: Paper, name: str, hand_in: HandIn) -> list[Answer]:
        answers, spoilt = [], []
        for number, question in enumerate(paper.questions, 1):
            answer = Answer(None)
            if str(number) in hand_in.answers:
                try:
                    answer = _marked(question, hand_in.answers[str(number)])
                except (ValueError, TypeError, RecursionError):
                    spoilt.append(number)
            answers.append(answer)
        if spoilt:
            why = msg(
                "These answers cannot be read, and count as blank: {numbers}.", numbers=spoilt
            )
            self.report("damaged", name, why)
        return answers


def _marked(question: Question[Any], data: object) -> Answer:
    verdict = mark(question, data)
    return Answer(verdict.correct, question.read(data), verdict)
