"""What the teacher should look into, and the checks that need all of a quiz's work at once."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from escoba.classroom.grading.choices import Choices
from escoba.classroom.grading.collecting import Collector, Found, is_litter
from escoba.classroom.grading.pieces import Copy, Typed, holders
from escoba.classroom.quiz.hand_in import HandIn
from escoba.classroom.quiz.key import TEACHER, Key
from escoba.text import Message, msg
from escoba.text.spelling import tidy

Held = Sequence[tuple[str, Copy | Typed]]  # each piece, after its pupil's key
PROBLEMS = {
    "conflict": msg("Not graded"),
    "missing": msg("Missing"),
    "duplicate": msg("Duplicate"),
    "check": msg("Please check"),
    "damaged": msg("Unreadable"),
    "uncounted": msg("Not counted"),
    "other_class": msg("Another class"),
    "wrong_quiz": msg("Wrong quiz"),
    "skipped": msg("Skipped"),
}


class Problem(NamedTuple):
    kind: str
    name: str  # of a pupil or a file
    why: Message
    file: Found | None = None  # that was handed in, and does not count

    def message(self) -> Message:
        return msg("{kind}: {name}. {why}", kind=PROBLEMS[self.kind], name=self.name, why=self.why)


def strays(folder: Path, collector: Collector) -> Iterator[Problem]:
    why = msg(
        "In this folder only spreadsheets are read, and only if their name starts with {word}.",
        word="marks",
    )

    def visit(path: Path) -> Iterator[Problem]:
        if is_litter(path.name) or collector.accounts_for(path):
            return
        with suppress(OSError):
            if path.is_dir() and not path.is_symlink():
                for inner in sorted(path.iterdir()):
                    yield from visit(inner)
                return
        yield Problem("skipped", tidy(path.relative_to(folder).as_posix()), why)

    return visit(folder / TEACHER)


def in_bad_company(key: Key, problems: Sequence[Problem], work: Held) -> Iterator[Problem]:
    """Where two classes do share a code and a name, only the files beside it give it away."""
    foreign = Counter(
        problem.name.rpartition("/")[0]
        for problem in problems
        if problem.kind == "other_class"
        and problem.file
        and isinstance(problem.file.content, HandIn)
        and problem.file.content.code in key.by_code
    )
    for place, count in foreign.items():
        here = [w for _, w in work if isinstance(w, Copy) and w.name.rpartition("/")[0] == place]
        for copy in here if len(here) <= min(count, 2) else ():
            why = msg(
                "It was counted for {owner}, but it came with another class's files, "
                "and may be a namesake's.",
                owner=str(copy.paper.person),
            )
            yield Problem("check", copy.name, why)


def lost_changes(choices: Choices, work: Held) -> Iterator[Problem]:
    held = {holder for _, each in work for holder in holders(each)}
    changed = (holder for holder, mark in choices.changed.items() if mark is not None)
    if any(holder.count(":") == 3 for holder in {*changed} - held):  # a row of the teacher's sheet
        why = msg("A mark that you changed no longer counts, because its row is not as it was.")
        yield Problem("check", TEACHER, why)
