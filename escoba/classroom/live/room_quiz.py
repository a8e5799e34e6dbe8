"""A quiz taken in the room. Its answers are hand-ins in the quiz's folder, by pupil."""

import re
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from escoba.classroom.class_list.person import Person
from escoba.classroom.classes.roster import Pupil
from escoba.classroom.grading.choices import Choices, digest
from escoba.classroom.grading.pieces import Turn, room_digest, room_mark
from escoba.classroom.quiz.answer_sheet import AnswerSheet
from escoba.classroom.quiz.hand_in import SUFFIX, HandIn
from escoba.classroom.quiz.key import CHOICES, HAND_INS, KEY_FILE, Key, read_key
from escoba.classroom.stored import code_of, stamp
from escoba.engine.errors import EscobaError

_ROOM_MARK = re.compile(r"\w+/[\w-]+")


@lru_cache(2)
def _key(folder: Path, changed: object) -> Key:
    return read_key(folder)


@lru_cache(100)
def _choices(quiz: Path, changed: object) -> tuple[dict[str, str], set[str]]:
    """Who has each of the room's files that was moved; and what was removed."""
    trails = (choices := Choices.read(quiz)).moved.items()
    moved = {mark: to.partition("/")[0] for mark, to in trails if to and _ROOM_MARK.fullmatch(mark)}
    return moved, choices.removed


def choices_stamp(quiz: Path) -> object:
    return (quiz / CHOICES).exists() and stamp(quiz / CHOICES)


def answer_files(quiz: Path, pupil: Pupil) -> list[Path]:
    moved, _ = _choices(quiz, choices_stamp(quiz))
    keys = {*pupil.keys, *(m.partition("/")[0] for m, to in moved.items() if to in pupil.keys)}
    paths = (path for key in keys for path in (quiz / HAND_INS / key).glob(f"*{SUFFIX}"))
    return [path for path in paths if moved.get(room_mark(path), path.parent.name) in pupil.keys]


@dataclass(frozen=True)
class RoomQuiz:
    folder: Path
    finished: frozenset[str] = frozenset()

    @property
    def key(self) -> Key:
        """Its papers as they are now: the desk may add one meanwhile."""
        path = self.folder / KEY_FILE
        return _key(self.folder, path.exists() and stamp(path))

    def has_begun(self, pupil: Pupil) -> bool:
        with suppress(EscobaError):  # the teacher's page says why
            return bool(answer_files(self.folder, pupil))
        return True

    def _turns(self, pupil: Pupil) -> list[tuple[Path, HandIn]]:
        """At their fullest paper. It only reads, because the pupil may be writing."""
        by_paper, (_, removed) = (
            defaultdict(list),
            _choices(self.folder, choices_stamp(self.folder)),
        )
        for path in answer_files(self.folder, pupil):
            with suppress(OSError, EscobaError):
                hand_in = HandIn.from_bytes(data := path.read_bytes())
                if (
                    hand_in.code in self.key.by_code
                    and room_digest(path, digest(data)) not in removed
                ):
                    by_paper[hand_in.code].append((path, hand_in))
        fullest = max(sorted(by_paper.values()), key=_answered, default=[])
        return sorted(fullest, key=lambda each: (Turn.of(each[0]), each[1].saved))

    def answered(self, pupil: Pupil) -> int:
        return _answered(self._turns(pupil))

    def sheet(self, pupil: Pupil, device: str) -> AnswerSheet | None:
        """None until they have a paper. It bears no id, since it goes to a phone."""
        key, turns, phone = self.key, self._turns(pupil), code_of(device)
        if not (turns or key.has_paper(pupil)):
            return None
        paper = key.paper_of(pupil, key.by_code[turns[0][1].code] if turns else None)
        if turns and Turn.of(turns[-1][0]).phone in (phone, ""):
            path, _ = turns.pop()
        else:
            own = self.folder / HAND_INS / pupil.key
            taken = (Turn.of(path).number for path in (*own.glob(f"*{SUFFIX}"), *dict(turns)))
            path = own / f"{paper.code}-{max(taken, default=0) + 1}-{phone}{SUFFIX}"
        earlier = HandIn.joined([hand_in for _, hand_in in turns]) if turns else None
        paper = replace(paper, person=Person(pupil.name))
        return AnswerSheet(paper, path.parent, path.name, earlier)


def _answered(turns: Iterable[tuple[Path, HandIn]]) -> int:
    return len({number for _, hand_in in turns for number in hand_in.answers})
