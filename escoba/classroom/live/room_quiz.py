"""A quiz taken in the room. Its answers are hand-ins in the quiz's folder, by pupil."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from escoba.classroom.class_list.person import Person
from escoba.classroom.classes.roster import Pupil
from escoba.classroom.grading.choices import Choices, digest
from escoba.classroom.grading.pieces import Turn, Turns, attempts, room_digest, room_mark
from escoba.classroom.quiz.answer_sheet import AnswerSheet
from escoba.classroom.quiz.hand_in import SUFFIX, HandIn
from escoba.classroom.quiz.key import CHOICES, HAND_INS, KEY_FILE, Key, read_key
from escoba.classroom.stored import code_of, stamp
from escoba.engine.errors import EscobaError

_ROOM_MARK = re.compile(r"[\w-]+/[\w-]+")


@lru_cache(2)
def _key(folder: Path, changed: object) -> Key:
    return read_key(folder)


@lru_cache(100)
def _choices(quiz: Path, changed: object) -> tuple[dict[str, str], Choices]:
    """First, who has each of the room's files that was moved."""
    trails = (choices := Choices.read(quiz)).moved.items()
    moved = {mark: to.partition("/")[0] for mark, to in trails if to and _ROOM_MARK.fullmatch(mark)}
    return moved, choices


def _stamp(path: Path) -> object:
    return path.exists() and stamp(path)


def choices_stamp(quiz: Path) -> object:
    return _stamp(quiz / CHOICES)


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
        return _key(self.folder, _stamp(self.folder / KEY_FILE))

    def has_begun(self, pupil: Pupil) -> bool:
        with suppress(EscobaError):  # the teacher's page says why
            return bool(answer_files(self.folder, pupil))
        return True

    def _turns(self, pupil: Pupil) -> Turns:
        """Of the attempt that counts. It only reads, because the pupil may be writing."""
        key, (_, choices) = self.key, _choices(self.folder, choices_stamp(self.folder))
        picked, files, chosen = choices.of(key, pupil), [], set()
        for path in sorted(answer_files(self.folder, pupil)):
            with suppress(OSError, EscobaError):
                hand_in = HandIn.from_bytes(data := path.read_bytes())
                known_as = room_digest(path, digest(data))
                if hand_in.code in key.by_code and known_as not in choices.removed:
                    files.append((path, hand_in))
                    if known_as == picked:
                        chosen.add(path)

        def rank(turns: Turns) -> tuple[bool, int, str]:
            return any(path in chosen for path, _ in turns), _answered(turns), turns[-1][1].saved

        return max(reversed(attempts(files)), key=rank) if files else []

    def answered(self, pupil: Pupil) -> int:
        return _answered(self._turns(pupil))

    def sheet(self, pupil: Pupil, device: str) -> AnswerSheet | None:
        """None until they have a paper. It bears no id, since it goes to a phone."""
        key, turns, phone = self.key, self._turns(pupil), code_of(device)[:6]
        if not (turns or key.has_paper(pupil)):
            return None
        paper = key.paper_of(pupil, key.by_code[turns[0][1].code] if turns else None)
        own, last = self.folder / HAND_INS / pupil.key, Turn.of(turns[-1][0]) if turns else None
        if last and last.phone == phone:
            path, _ = turns.pop()
        else:
            taken = (Turn.of(path).number for path in (*own.glob(f"*{SUFFIX}"), *dict(turns)))
            number = max(taken, default=0) + 1
            attempt = last.attempt if last else code_of(pupil.key, phone, number)[:4]
            path = own / f"{paper.code}-{attempt}-{number}-{phone}{SUFFIX}"
        earlier = HandIn.joined([hand_in for _, hand_in in turns]) if turns else None
        paper = replace(paper, person=Person(pupil.name))
        return AnswerSheet(paper, path.parent, path.name, earlier)


def _answered(turns: Turns) -> int:
    return len({number for _, hand_in in turns for number in hand_in.answers})
