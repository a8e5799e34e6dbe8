"""One mark for each question, by the same standard on screen, on paper and in Moodle."""

from typing import Any

from escoba.drills.base import Question, Verdict
from escoba.drills.primera import PrimeraWork
from escoba.drills.tally import TallySheet


def outcome(answer: object) -> object:
    """An answer without its working, as a sheet of paper asks for it."""
    if isinstance(answer, PrimeraWork):
        return answer.winner
    if isinstance(answer, TallySheet):
        return tuple(map(sum, zip(*answer.lines, strict=True)))
    return answer


def mark(question: Question[Any], answer: object) -> Verdict:
    """Only the outcome counts. Working helps to name the mistake behind a wrong one."""
    given = question.read(answer)
    verdict = question.check(outcome(given))
    if verdict.correct or outcome(given) is given:
        return verdict
    with_working = question.check(given)
    return with_working if with_working.mistake else verdict
