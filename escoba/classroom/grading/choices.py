"""What the teacher decided about a quiz's work. It deletes no file, so each can be undone."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path

from escoba.classroom.classes.roster import Pupil
from escoba.classroom.quiz.key import CHOICES, TEACHER, Key
from escoba.classroom.stored import Data, Format, code_of, locked
from escoba.text.spelling import folded

FORMAT = Format("escoba-choices", 2)
DROPPED, GIVEN = "dropped", "given"
OF_WORK = "work:"  # before the name of a piece of work whose mark was changed


def digest(content: bytes) -> str:
    """Names a piece of work, wherever its file is moved."""
    return sha256(content).hexdigest()[:16]


@dataclass
class Choices:
    """One that is undone leaves a blank, so that an older copy cannot bring it back."""

    chosen: dict[str, str] = field(default_factory=dict)  # pupil -> the work that counts
    removed: set[str] = field(default_factory=set)
    moved: dict[str, str] = field(default_factory=dict)  # work -> its trail of pupils' keys
    answers: dict[str, str] = field(default_factory=dict)  # a name in the marks -> its pupil
    ruled: dict[str, str] = field(default_factory=dict)  # a question's number -> DROPPED or GIVEN
    changed: dict[str, float | None] = field(default_factory=dict)  # work, or a pupil -> its mark
    unsaid: set[str] = field(default_factory=set)  # names whose answer was undone

    def of(self, key: Key, pupil: Pupil) -> str | None:
        """The work that was chosen for them. Version 1 went by the paper's code."""
        if not self.chosen:
            return None
        codes = [key.paper_of(pupil).code] + [
            code_of(key.title, f"{each.identity}/{folded(each.name)}", form.stored)
            for form in key.forms[:1]
            for each in pupil.listings
        ]
        return next((self.chosen[n] for n in (*pupil.keys, *codes) if n in self.chosen), None)

    def moved_to(self, key: Key, mark: str) -> Pupil | None:
        return key.roster.holder(self.moved.get(mark, ""))

    def drops_all(self, key: Key) -> bool:
        return [*self.ruled.values()].count(DROPPED) >= len(key.skills)

    @property
    def followed(self) -> set[str]:
        """The work that is moved, or whose mark is changed."""
        changed = (each for each, mark in self.changed.items() if mark is not None)
        moved = (each for each, trail in self.moved.items() if trail)
        return {*moved, *(each.removeprefix(OF_WORK) for each in changed)}

    def take_in(self, other: "Choices") -> bool:
        """All that it says and this does not, but its removals. False where the two differ."""
        same = True
        for name in ("chosen", "moved", "answers", "ruled", "changed"):
            own = getattr(self, name)
            for key, value in getattr(other, name).items():
                if key not in self.unsaid:
                    own.setdefault(key, value)
                same &= key in own and own[key] == value
        return same

    @staticmethod
    def read(folder: Path) -> "Choices":
        return FORMAT.read(folder / CHOICES, _parse) if (folder / CHOICES).exists() else Choices()


def _parse(data: Data) -> Choices:
    moved, answers = (dict(data[n]) if data["version"] > 1 else {} for n in ("moved", "answers"))
    changed = {work: mark and mark + 0 for work, mark in data.get("changed", {}).items()}
    ruled = {str(int(number)): str(how) for number, how in data.get("ruled", {}).items()}
    removed, unsaid = (set(map(str, each)) for each in (data["removed"], data.get("unsaid", ())))
    return Choices(dict(data["chosen"]), removed, moved, answers, ruled, changed, unsaid)


@contextmanager
def changing_choices(folder: Path) -> Iterator[Choices]:
    with locked(folder / TEACHER):
        choices = Choices.read(folder)
        before = deepcopy(choices)
        yield choices
        if choices != before:
            lists = {"removed": sorted(choices.removed), "unsaid": sorted(choices.unsaid)}
            FORMAT.write(folder / CHOICES, vars(choices) | lists)
