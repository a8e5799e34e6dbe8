"""Choose the next question: a follow-up, a review, a learner's own move, or the weakest skill."""

from collections import deque
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from escoba.drills.questions import Question
from escoba.drills.skills import SKILLS, question, question_from_data
from escoba.drills.strategy.costly_habits import tempting_position
from escoba.engine.chance import Chance
from escoba.engine.errors import UnreadableError
from escoba.engine.rules import STANDARD, Rules
from escoba.progress import events
from escoba.progress.history import History

FOLLOW_UPS = 2  # at most, in a row


class Assignment(NamedTuple):
    question: Question[Any]
    level: int | None
    reason: str  # new, practice, review, follow_up, homework, own_move, habit or replay


def first_readable(stored: Mapping[str, Mapping[str, Any]]) -> Question[Any] | None:
    for data in stored.values():
        try:
            return question_from_data(data)
        except UnreadableError:
            continue
    return None


class Tutor:
    """With no `skills`, it covers those met so far. With a `level`, it stays there."""

    def __init__(
        self,
        seed: int,
        skills: Sequence[str] = (),
        level: int | None = None,
        rules: Rules = STANDARD,
        teams: bool = False,
    ) -> None:
        self.skills, self.level, self.rules, self.teams = skills, level, rules, teams
        self._chance = Chance("tutor", seed)
        self._asked: deque[Assignment] = deque(maxlen=FOLLOW_UPS)
        self._count = 0  # of all that were asked
        self._tested: dict[str, int] = {}  # mistake -> when a question last could show it

    def next(self, history: History, mistake: str | None = None) -> Assignment:
        """`mistake` is the one just made, if any."""
        reasons = [asked.reason for asked in self._asked]
        self._count += 1
        if mistake and reasons and reasons != ["follow_up"] * FOLLOW_UPS:
            return self._ask(self._asked[-1].question.skill, history, "follow_up", mistake)
        owed = [t.what for t in history.homework if t.what in SKILLS and not history.has_done(t)]
        if owed and not self.skills:
            return self._ask(owed[0], history, "homework")
        if (
            not self.skills
            and "own_move" not in reasons
            and (own := first_readable(history.own_moves))
        ):
            self._asked.append(Assignment(own, None, "own_move"))
            return self._asked[-1]
        if not self.skills and "habit" not in reasons and (tempting := self.for_habit(history)):
            return tempting
        pool = self.skills or self._pool(history)
        if due := [skill for skill in history.due(events.now()) if skill in pool]:
            return self._ask(due[0], history, "review")
        last = self._asked[-1].question.skill if self._asked else None
        skill = min(
            pool,
            key=lambda s: history.standing(s).mastery + self._chance.random() / 3 + (s == last) / 5,
        )
        return self._ask(skill, history, "practice" if skill in history.skills else "new")

    def for_habit(self, history: History) -> Assignment | None:
        """A position that tempts the learner into their costliest habit, if they have one."""
        habit = history.rounds.costliest_habit()
        if not (made := habit and tempting_position(habit[0], self._chance, self.rules)):
            return None
        self._asked.append(Assignment(made, None, "habit"))
        return self._asked[-1]

    def _pool(self, history: History) -> list[str]:
        """The skills met so far, and the next one once they are going well."""
        met = [s for s in SKILLS if s in history.skills or SKILLS[s].lesson in history.passed]
        if sum(history.standing(skill).level == 1 for skill in met) <= 1:
            met += [skill for skill in SKILLS if skill not in met][:1]
        return met

    def _ask(
        self, skill: str, history: History, reason: str, focus: str | None = None
    ) -> Assignment:
        level = self.level or history.standing(skill).level
        probes = self._chance.shuffled(SKILLS[skill].kind.probes)
        focus = focus or min(probes, key=lambda m: self._tested.get(m, -1), default=None)
        seed = self._chance.below(2**40)
        made = question(skill, level, seed, self.rules, focus=focus, teams=self.teams)
        traps = () if made.is_estimated() else made.traps()  # or the page would wait for the coach
        self._tested |= dict.fromkeys([*traps, focus or ""], self._count)
        self._asked.append(Assignment(made, level, reason))
        return self._asked[-1]
