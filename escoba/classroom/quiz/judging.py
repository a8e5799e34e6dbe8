"""One mark for each question, by the same standard on screen, on paper and in Moodle."""

from typing import Any

from escoba.drills.questions import Question, Verdict


def judge(question: Question[Any], answer: object) -> Verdict:
    """Only the outcome counts. Working helps to name the mistake behind a wrong one."""
    given = question.read(answer)
    verdict = question.check(question.form.outcome(given))
    if verdict.correct or question.form.outcome(given) is given:
        return verdict
    with_working = question.check(given)
    return with_working if with_working.mistake else verdict
