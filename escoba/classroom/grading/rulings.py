"""After a quiz: drop a question, give everyone its mark, or change a pupil's. Each is undone."""

from pathlib import Path

from escoba.classroom.grading.choices import changing_choices
from escoba.classroom.grading.evidence import evidence_in
from escoba.classroom.grading.grader import Case
from escoba.classroom.grading.typed_marks import typed_number
from escoba.classroom.quiz.key import read_key
from escoba.engine.errors import IllegalError
from escoba.text import msg


def rule_on(folder: Path, number: int, how: str | None) -> None:
    """None counts the question as it was answered."""
    key = read_key(folder)
    with changing_choices(folder) as choices:
        choices.ruled[str(number)] = how or ""
        if choices.drops_all(key):
            raise IllegalError(
                msg("A quiz must keep one question. Leave it out of the book instead.")
            )


def change_mark(folder: Path, pupil: str, typed: str | None) -> None:
    """None gives them back the mark that their work earned."""
    evidence = evidence_in(folder)
    case = Case(evidence, evidence.key.roster.by_key[pupil])
    mark = None if typed is None else typed_number(typed, evidence.most)
    with changing_choices(folder) as choices:
        if case.change:
            choices.changed[case.change.holder] = None
        if mark is not None:
            choices.changed[case.holders()[0]] = mark
