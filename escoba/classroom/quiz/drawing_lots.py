"""From a quiz to each student's own questions."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from escoba.classroom.quiz.papers import Paper, Student, paper_code
from escoba.classroom.quiz.quiz_file import Part, Quiz, part_named
from escoba.classroom.user_files import at
from escoba.drills import BestMoveQuestion, EndgameQuestion, LeftoversQuestion, TallyQuestion
from escoba.drills.base import Question
from escoba.drills.skills import question
from escoba.engine.errors import IllegalError
from escoba.text import msg

_TRIES = 12  # to find a question that is not on the paper yet; some levels have only a few


def check_gradable(quiz: Quiz) -> None:
    """Refuse questions that give their answer away, or whose marking may change."""
    for place, part in enumerate(quiz.parts, 1):
        with at(part_named(place)):
            sample = draw(quiz, part, "")
            if _is_estimated(sample):
                raise IllegalError(
                    msg(
                        "{skill} is marked by the coach's estimates, which may change, so it "
                        "cannot be graded. Use endgame or safe_lay, whose answers are exact.",
                        skill=part.skill,
                    )
                )
            hidden = isinstance(sample, LeftoversQuestion) and not sample.show_captures
            if hidden and quiz.feedback != "now":
                raise IllegalError(
                    msg(
                        "This leftovers question would put its hidden captures in the student's "
                        "notebook. Use level 1 or 2, or set {line}",
                        line='feedback = "now"',
                    )
                )


def _is_estimated(sample: Question[Any]) -> bool:
    """A teacher's own endgame may stand before the last deal, where nothing is proved."""
    if isinstance(sample, EndgameQuestion):
        return not all(advice.exact for advice in sample.advice.values())
    return isinstance(sample, BestMoveQuestion)


def draw(quiz: Quiz, part: Part, seed: str) -> Question[Any]:
    made = part.position or question(part.skill, part.level or 1, f"{quiz.seed}/{seed}", quiz.rules)
    # Only the totals of a tally are marked, so it does not ask about the match too.
    return replace(made, before=None) if isinstance(made, TallyQuestion) else made


def slots(quiz: Quiz) -> Iterator[Part]:
    """The part that each question comes from."""
    return (part for part in quiz.parts for _ in range(part.count))


def paper_for(quiz: Quiz, student: Student) -> Paper:
    """It depends on nobody else in the class."""
    stored: list[dict[str, Any]] = []
    for place, part in enumerate(slots(quiz)):
        for attempt in range(1 if part.position else _TRIES):
            data = draw(quiz, part, f"{student.identity}/{place}/{attempt}").to_data()
            if data not in stored:
                break
        stored.append(data)
    code = paper_code(quiz.title, student, stored)
    return Paper(code, quiz.title, quiz.lang, quiz.feedback, student, stored)
