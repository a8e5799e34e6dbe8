"""What a teacher sets: a lesson, a level in a skill, or some puzzles, with a date."""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from escoba.drills.skills import LEVELS, SKILLS
from escoba.engine.errors import UnreadableError
from escoba.engine.typed import unpunctuated
from escoba.progress.outline import LESSONS
from escoba.text import Message, msg, msgn

LESSON, PUZZLES = "lesson", "puzzles"
MOST_PUZZLES, MOST_TASKS = 100, 30


class Task(NamedTuple):
    what: str  # LESSON, PUZZLES, or a skill
    number: int  # of the lesson, of puzzles, or the level
    given: date
    due: date

    def __str__(self) -> str:
        return f"{self.what}.{self.number}.{self.given:%Y%m%d}.{self.due:%Y%m%d}"

    @property
    def title(self) -> Message:
        if self.what == LESSON:
            return msg("Lesson {n}: {title}", n=self.number, title=LESSONS[self.number].title)
        if self.what == PUZZLES:
            return msgn("{n} puzzle", "{n} puzzles", n=self.number)
        return msg("{skill}, level {n}", skill=SKILLS[self.what].title, n=self.number)


def write_tasks(tasks: Iterable[Task]) -> str:
    """As a link carries them."""
    return "-".join(map(str, tasks))


def read_tasks(text: str) -> list[Task]:
    numbers = {LESSON: range(len(LESSONS)), PUZZLES: range(1, MOST_PUZZLES + 1)}
    numbers |= dict.fromkeys(SKILLS, LEVELS)
    tasks = []
    try:
        for written in filter(None, unpunctuated(text).split("-")):
            what, number, given, due = written.split(".")
            numbers[what].index(int(number))
            tasks.append(Task(what, int(number), *map(date.fromisoformat, (given, due))))
    except (LookupError, ValueError):
        raise UnreadableError(
            msg("This link to homework is cut short or damaged. Ask your teacher for it again.")
        ) from None
    return tasks
