"""Endless practice: the tutor's next question, missed ones, a costly habit, or a timed streak."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from escoba.drawing.markup import Markup, el
from escoba.drills.questions import Question, Verdict
from escoba.drills.skills import LEVELS, SKILLS, question
from escoba.engine.rules import Rules
from escoba.progress import events
from escoba.progress.pace import seconds_since
from escoba.progress.store import Progress
from escoba.progress.tutor import Assignment, Tutor, first_readable
from escoba.screens import controls
from escoba.screens.answering.attempt import Attempt, record, still
from escoba.screens.learning.sitting import PracticeSitting
from escoba.screens.learning.streak import Streak
from escoba.screens.panel import Action, AskingPanel, PersonalPanel
from escoba.screens.tutoring import chips
from escoba.text import Message, msg

REASONS = {
    "new": msg("New"),
    "review": msg("Review"),
    "follow_up": msg("The same trap again"),
    "homework": msg("Homework"),
    "own_move": msg("From your own game"),
    "habit": msg("For your costliest habit"),
    "replay": msg("Missed before"),
}


class Drill(AskingPanel, PersonalPanel):
    """Questions in one skill or in several, recorded as they are answered."""

    def __init__(
        self,
        learner: Progress,
        skills: Sequence[str],
        level: int | None,
        seed: int,
        rules: Rules,
        teams: bool = False,
    ) -> None:
        super().__init__(learner)
        self.tutor = Tutor(seed, skills, level, rules, teams)
        self.sample = question(
            skills[0] if skills else "captures", level or 1, 0, rules, teams=teams
        )
        self._next()
        self.asked_at: datetime | None = None  # the first may lie unseen, far down a page

    def _assignment(self, mistake: str | None) -> Assignment:
        return self.tutor.next(self.learner.history, mistake)

    def _next(self, mistake: str | None = None) -> None:
        self.assignment = self._assignment(mistake)
        self.attempt = Attempt(self.assignment.question, self._answered)
        self.moved: Message | None = None
        self.asked_at = events.now()

    def _answered(self, attempt: Attempt) -> None:
        def level() -> int:
            return self.learner.history.standing(attempt.question.skill).level

        before = level()
        self.verdict = attempt.verdict
        record(self.learner, attempt, self.assignment.level, seconds=seconds_since(self.asked_at))
        if self.tutor.level is None and level() > before:
            self.moved = msg("Well done: you move up to level {n}.", n=level())
        elif self.tutor.level is None and level() < before:
            self.moved = msg("Let us go back to level {n} for a while.", n=level())

    def _set_level(self, typed: str) -> None:
        self.tutor.level = int(typed) or None
        self._next()

    def title(self) -> Message:
        return msg("Practice: {skill}", skill=SKILLS[self.sample.skill].title)

    def picture(self) -> Markup:
        return still(self.sample)

    def questions(self) -> Sequence[Question[Any]]:
        return [self.sample]

    def level_menu(self) -> Markup:
        levels = {"0": msg("Automatic")} | {str(n): msg("Level {n}", n=n) for n in LEVELS}
        choose = Action("level", self._set_level)
        return controls.menu(msg("Level"), choose, levels, str(self.tutor.level or 0))

    def asking(self, *labels: Markup) -> Markup:
        _, level, reason = self.assignment
        verdict = self.attempt.verdict
        onward = Action("next", self._next, verdict and verdict.mistake)
        return (
            chips(
                self.learner,
                labels,
                level and controls.chip(msg("Level {n}", n=level)),
                reason in REASONS and controls.chip(REASONS[reason], "good"),
            ),
            self.attempt.view(
                controls.button(msg("Next question"), onward, main=True),
                self.moved and controls.chip(self.moved, "good"),
            ),
        )

    def view(self) -> Markup:
        return self.asking(), controls.folded(msg("Options"), self.level_menu())


class Practice(Drill):
    def __init__(self, learner: Progress, seed: int, rules: Rules) -> None:
        self.mode = "tutor"
        self.streak: Streak | None = None
        self.seed = seed
        self.sitting, self.resting = PracticeSitting(learner.history), False
        super().__init__(learner, (), None, seed, rules)

    def _answered(self, attempt: Attempt) -> None:
        super()._answered(attempt)
        self.sitting.answered(bool(self.verdict and self.verdict.correct))

    def _next(self, mistake: str | None = None) -> None:
        self.resting = self.sitting.share == 1
        super()._next(mistake)

    def _sit_again(self) -> None:
        self.sitting, self.resting = PracticeSitting(self.learner.history), False
        self.asked_at = events.now()

    def _assignment(self, mistake: str | None) -> Assignment:
        history = self.learner.history
        if self.mode == "replay" and (missed := first_readable(history.missed)):
            return Assignment(missed, None, "replay")
        if self.mode == "habit" and (tempting := self.tutor.for_habit(history)):
            return tempting
        self.mode = "streak" if self.streak else "tutor"
        return super()._assignment(mistake)

    def _set_mode(self, mode: str) -> None:
        self.seed += 1
        self.mode = mode
        self.streak = (
            Streak(self.learner, self.seed, self.tutor.rules) if mode == "streak" else None
        )
        self._next()

    def _set_skill(self, skill: str) -> None:
        self.tutor.skills = [skill] if skill else []
        self._set_mode("tutor")

    def value(self) -> Verdict | None:
        return (self.streak.verdict if self.streak else None) or self.verdict

    def title(self) -> Message:
        return msg("Practice")

    def view(self) -> Markup:
        history = self.learner.history
        if self.resting and not self.streak:
            again = controls.button(
                msg("Five more minutes"), Action("more", self._sit_again), main=True
            )
            return chips(self.learner), self.sitting.report(history, again)
        missed = len(history.missed)
        modes = {
            "tutor": msg("What is due"),
            "replay": missed and msg("Replay missed ({n})", n=missed),
            "habit": history.rounds.costliest_habit() and msg("My habit"),
            "streak": msg("Timed streak"),
        }
        toggles = [
            controls.toggle(label, Action(f"mode:{key}", self._set_mode, key), key == self.mode)
            for key, label in modes.items()
            if label
        ]
        switches = el("div", toggles, cls="es-buttons es-outcomes")
        if self.streak:
            return switches, self.streak.view()
        skills = {"": msg("Automatic")} | {name: skill.title for name, skill in SKILLS.items()}
        chosen = "".join(self.tutor.skills)
        skill_menu = controls.menu(msg("Skill"), Action("skill", self._set_skill), skills, chosen)
        return (
            switches,
            self.asking(
                el("b", SKILLS[self.attempt.question.skill].title),
                controls.meter(self.sitting.share, msg("Five minutes")),
            ),
            controls.folded(msg("Options"), skill_menu, self.level_menu()),
        )
