"""One question put to the whole room, and its answers grouped by cause."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from secrets import token_hex
from typing import Any, Literal, NamedTuple

from escoba.classroom.quiz.drawing_lots import secret_seed
from escoba.drills.questions import Question, Verdict, as_data
from escoba.drills.skills import LEVELS, question, question_from_data
from escoba.engine.errors import IllegalError
from escoba.files.stored import Data, exactly
from escoba.text import msg

Stage = Literal["asking", "causes", "revealed"]  # at "causes" the right answer is held back
STAGES: dict[str, Stage] = {"asking": "asking", "causes": "causes", "revealed": "revealed"}
AnswersByPupil = Mapping[str, Any]  # by pupil
_SEARCHES = 12  # for a question with the same trap


class Group(NamedTuple):
    """Answers with one cause. It holds no names."""

    right: bool
    mistake: str | None  # None where no known wrong rule gives them
    size: int
    before: int | None  # its size at the last asking
    commonest: Any


@dataclass(frozen=True)
class Poll:
    question: Question[Any]
    level: int | None = None  # None for a position that the teacher laid out
    stage: Stage = "asking"
    answers: AnswersByPupil = field(default_factory=dict)
    earlier: AnswersByPupil | None = None  # those of the last asking, before the discussion
    token: str = field(default_factory=lambda: token_hex(4))  # of this asking

    @staticmethod
    def of(skill: str, level: int) -> "Poll":
        """Where it can, a question on which some mistake shows."""
        made = (question(skill, level, secret_seed()) for _ in range(3))
        first = next(made)
        return Poll(first if first.traps() else next((q for q in made if q.traps()), first), level)

    def answered(self, token: str, pupil: str, answer: object) -> "Poll":
        if token != self.token or self.stage != "asking":
            raise IllegalError(msg("The teacher has closed this question."))
        return replace(self, answers={**self.answers, pupil: self.question.read(answer)})

    def under(self, uids: Mapping[str, str]) -> "Poll":
        """With these pupils' answers under other keys."""
        answers, earlier = (
            {uids.get(pupil, pupil): answer for pupil, answer in (each or {}).items()}
            for each in (self.answers, self.earlier)
        )
        return replace(self, answers=answers, earlier=earlier or None)

    def held_back(self) -> "Poll":
        return replace(self, stage="causes") if self.stage == "asking" else self

    def again(self) -> "Poll":
        return Poll(
            self.question, self.level, earlier={**(self.earlier or {}), **self.answers} or None
        )

    @cached_property
    def verdicts(self) -> dict[str, Verdict]:
        return {pupil: self.question.check(answer) for pupil, answer in self.answers.items()}

    @cached_property
    def groups(self) -> list[Group]:
        """The right answers, then the mistakes from the commonest down, then all the rest."""
        given: dict[tuple[bool, str | None], list[Any]] = defaultdict(list, {(True, None): []})
        for pupil, verdict in self.verdicts.items():
            given[verdict.correct, verdict.mistake].append(self.answers[pupil])
        checked = map(self.question.check, (self.earlier or {}).values())
        before = Counter((verdict.correct, verdict.mistake) for verdict in checked)
        groups = [
            Group(
                *cause,
                len(given[cause]),
                before[cause] if self.earlier else None,
                max(given[cause], key=given[cause].count, default=None),
            )
            for cause in [*{**given, **before}]
        ]
        return sorted(groups, key=lambda g: (not g.right, g.mistake is None, -g.size))

    def votes(self) -> list[tuple[Any, int, int | None]]:
        """Each of the question's few options, with its count now and at the last asking."""
        now, before = [*self.answers.values()], [*(self.earlier or {}).values()]
        options = self.question.fixed_options()
        return [(o, now.count(o), before.count(o) if before else None) for o in options]

    def trap(self) -> str | None:
        """The mistake that most fell for, now or before the discussion."""
        fallen = [group for group in self.groups if group.mistake]
        worst = max(fallen, key=lambda group: group.size + (group.before or 0), default=None)
        return worst.mistake if worst else next(iter(self.question.traps()), None)

    def with_same_trap(self) -> "Poll":
        """At this level if the trap shows there, or else at the nearest where it does."""
        trap, own = self.trap(), self.level or 2
        for level in sorted(LEVELS, key=lambda n: abs(n - own)):
            for _ in range(_SEARCHES if level == own else 2):
                made = question(
                    self.question.skill, level, secret_seed(), self.question.rules, focus=trap
                )
                if made != self.question and (trap is None or trap in made.traps()):
                    return Poll(made, level)
        raise IllegalError(msg("No other question with this trap was found. Try again."))

    def to_data(self) -> Data:
        def kept(answers: AnswersByPupil) -> Data:
            return {pupil: as_data(answer) for pupil, answer in answers.items()}

        return {
            "level": self.level,
            "stage": self.stage,
            "key": self.token,
            "question": self.question.to_data(),
            "answers": kept(self.answers),
            "earlier": self.earlier and kept(self.earlier),
        }

    @staticmethod
    def from_data(data: Data) -> "Poll":
        asked = question_from_data(data["question"])

        def read(answers: Data) -> AnswersByPupil:
            return {pupil: asked.read(answer) for pupil, answer in answers.items()}

        level = data["level"] and exactly(int, data["level"])
        answers, earlier = read(data["answers"]), data["earlier"] and read(data["earlier"])
        return Poll(asked, level, STAGES[data["stage"]], answers, earlier, str(data["key"]))
