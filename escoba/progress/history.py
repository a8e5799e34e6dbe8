"""What a learner's answers add up to: levels, mastery, mistakes and what is due."""

import json
from collections import Counter, deque
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, timedelta, tzinfo
from typing import Any, NamedTuple

import fsrs

from escoba.drills.skills import SKILLS
from escoba.engine.errors import UnreadableError
from escoba.progress.events import Event, day_of
from escoba.progress.homework import LESSON, PUZZLES, Task, read_tasks
from escoba.progress.outline import FINAL, FIRST_STRATEGY, MAIN_PATH
from escoba.progress.pace import Pace
from escoba.progress.puzzle_record import PuzzleRecord
from escoba.progress.rounds import Rounds

UP_AFTER, DOWN_AFTER, TOP_LEVEL = 3, 2, 5  # answers in a row
REVIEW_LENGTH = 3  # answers that finish a day's review
PASS_SHARE = 0.75
LONG_OVERDUE = timedelta(days=30)  # beyond twice the planned wait
_SCHEDULER = fsrs.Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)


@dataclass
class Standing:
    """One skill."""

    level: int = 1
    run: int = 0  # right answers in a row, or wrong ones below zero
    answered: int = 0
    recent: deque[bool] = field(default_factory=lambda: deque(maxlen=10))  # at any level
    at_level: deque[bool] = field(default_factory=lambda: deque(maxlen=10))  # at the present one
    days: dict[str, list[int]] = field(default_factory=dict)  # date -> [right unaided, answered]

    def add(self, event: Event, when: str) -> None:
        right, level = event["right"], event.get("level")
        unaided = right and not event["hints"]
        self.answered += 1
        self.recent.append(right)
        day = self.days.setdefault(when, [0, 0])
        day[0] += unaided
        day[1] += 1
        if level is None:  # a replayed or a set question, which moves no level
            self.at_level.extend([right] * (self.level == 1))
            return
        if level >= self.level or not right:
            self.at_level.append(right)
        before = self.level
        if unaided and level >= self.level:
            self.run = max(self.run, 0) + 1
        elif not right and level <= self.level:
            self.run = min(self.run, 0) - 1
        if self.run >= UP_AFTER:
            self.level, self.run = min(level + 1, TOP_LEVEL), 0
        elif self.run <= -DOWN_AFTER:
            self.level, self.run = max(self.level - 1, 1), 0
        if self.level != before:
            self.at_level.clear()

    def raise_to(self, level: int) -> None:
        if (level := min(level, TOP_LEVEL)) > self.level:
            self.level, self.run = level, 0
            self.at_level.clear()

    @property
    def mastery(self) -> float:
        """From 0 to 1: the levels passed, and recent accuracy for the present one."""
        accuracy = sum(self.at_level) / max(len(self.at_level), UP_AFTER)
        return (self.level - 1 + accuracy) / TOP_LEVEL

    def due(self, today: str) -> date | None:
        """When FSRS wants the next review. A day's answers count as one review."""
        card = fsrs.Card(card_id=0)
        past = sorted(day for day in self.days.items() if day[0] <= today)  # a clock may be wrong
        for day, (right, answered) in past[-100:]:
            if day == today and answered < REVIEW_LENGTH and card.last_review:
                continue  # today's review is not finished
            share = right / answered
            rating = "Good" if share >= PASS_SHARE else "Hard" if share >= 0.5 else "Again"
            when = datetime.fromisoformat(day).replace(tzinfo=UTC)
            last = card.last_review
            if last and when - last > 2 * (card.due - last) + LONG_OVERDUE:
                card = fsrs.Card(card_id=0)  # such a gap may be a wrong clock's, and proves nothing
            card, _ = _SCHEDULER.review_card(card, fsrs.Rating[rating], when)
        return card.due.date() if card.last_review else None


class Try(NamedTuple):
    skill: str
    right: bool
    mistake: str | None


def question_key(data: dict[str, Any]) -> str:
    return json.dumps(data, sort_keys=True)


class History:
    def __init__(self, events: Iterable[Event] = (), zone: tzinfo | None = None) -> None:
        self.zone = zone  # None is this computer's
        self.skills: dict[str, Standing] = {}
        self.mistakes: deque[str | None] = deque(maxlen=200)  # of the latest answers
        self.latest: deque[Try] = deque(maxlen=20)  # with exercises, which no file records
        self.missed: dict[str, dict[str, Any]] = {}  # questions, until answered rightly
        self.own_moves: dict[str, dict[str, Any]] = {}  # costly moves, until asked
        self.passed: set[int] = set()  # lessons
        self.begun: dict[int, tuple[int, list[tuple[str, bool]]]] = {}  # checkpoints, with seeds
        self._asked: dict[int, dict[str, int]] = {}  # by checkpoint: each skill's highest level
        self.placed: int | None = None  # the lesson that a placement said to begin at
        self.placing: tuple[int, list[Try]] | None = None  # an unfinished one's seed and answers
        self.aids: dict[str, dict[str, Any]] = {}  # the options of each saved match
        self.pace = Pace()
        self.puzzles = PuzzleRecord()
        self.homework: list[Task] = []  # as last told
        self.best_streak = 0
        self.rounds = Rounds()
        for event in events:
            self.add(event)

    def add(self, event: Event) -> None:
        match event["kind"]:
            case "answer":
                self._met(event["skill"]).add(event, day_of(event, self.zone))
                self.mistakes.append(event.get("mistake"))
                self.latest.append(Try(event["skill"], event["right"], event.get("mistake")))
                self.pace.add(event)
                self._add_to_checkpoint(event)
                self._add_to_placement(event)
                if data := event.get("question"):
                    key = question_key(data)
                    self.own_moves.pop(key, None)
                    self.missed.pop(key, None)
                    if not event["right"]:
                        self.missed[key] = data
            case "position":
                self.own_moves[question_key(event["question"])] = event["question"]
            case "checkpoint" if event["right"] >= PASS_SHARE * event["of"]:
                self._pass(event["lesson"])
            case "placement":
                self.placed, self.placing = event["lesson"], None
                for skill, level in event["levels"].items():
                    self._met(skill).raise_to(level)
            case "homework":
                with suppress(UnreadableError):
                    self.homework = read_tasks(event["tasks"])
            case "puzzle":
                self.puzzles.add(event, day_of(event, self.zone))
            case "options":
                self.aids[event["match"]] = event["aids"]
            case "streak":
                self.best_streak = max(self.best_streak, event["length"])
            case "move" | "help" | "round":
                self.rounds.add(event)

    def _met(self, skill: str) -> Standing:
        if skill not in self.skills:
            self.skills[skill] = Standing()
        return self.skills[skill]

    def _pass(self, lesson: int) -> None:
        """A skill with no miss moves past its hardest question. The final vouches for the rules."""
        self.passed.add(lesson)
        missed = {skill for skill, right in self.begun.get(lesson, (0, []))[1] if not right}
        rules = (name for name, skill in SKILLS.items() if skill.lesson < FIRST_STRATEGY)
        shown = dict.fromkeys(rules if lesson == FINAL else (), 1) | self._asked.get(lesson, {})
        for skill in (each for each in shown if each not in missed):
            self._met(skill).raise_to(shown[skill] + 1)

    def _add_to_checkpoint(self, event: Event) -> None:
        match event.get("checkpoint"):
            case [int(lesson), int(seed), int(place)]:
                last_seed, results = self.begun.get(lesson, (seed, []))
                results = results if place and last_seed == seed else []
                level = event.get("level") or 1
                if place == len(results):
                    self.begun[lesson] = seed, [*results, (event["skill"], event["right"])]
                    asked = self._asked[lesson] = self._asked.get(lesson, {}) if place else {}
                    asked[event["skill"]] = max(asked.get(event["skill"], 1), level)

    def _add_to_placement(self, event: Event) -> None:
        tried = Try(event["skill"], event["right"], event.get("mistake"))
        match event.get("placement"), self.placing:
            case [int(seed), 0], _:
                self.placing = seed, [tried]
            case [seed, place], (last_seed, tries) if (seed, place) == (last_seed, len(tries)):
                tries.append(tried)

    def standing(self, skill: str) -> Standing:
        return self.skills.get(skill) or Standing()

    def has_done(self, task: Task) -> bool:
        if task.what == LESSON:
            return task.number in self.passed
        if task.what == PUZZLES:
            since = task.given.isoformat()
            return sum(day >= since for day in self.puzzles.days) >= task.number
        return self.standing(task.what).level >= task.number

    def commonest_mistakes(self) -> list[tuple[str, int]]:
        return Counter(filter(None, self.mistakes)).most_common()

    def today(self, now: datetime) -> date:
        return now.astimezone(self.zone).date()

    def reviews(self, now: datetime) -> list[tuple[date, str]]:
        """Each skill's next review, the earliest first."""
        today = self.today(now).isoformat()
        dates = ((each.due(today), name) for name, each in self.skills.items() if name in SKILLS)
        return sorted((day, name) for day, name in dates if day)

    def due(self, now: datetime) -> list[str]:
        """The skills to review, the longest overdue first."""
        return [name for day, name in self.reviews(now) if day <= self.today(now)]

    @property
    def upcoming(self) -> int | None:
        """The lesson to go on with."""
        ahead = (n for n in MAIN_PATH if n >= (self.placed or 0) and n not in self.passed)
        return next(ahead, None)
