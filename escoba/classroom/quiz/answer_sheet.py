"""A pupil at work on a paper. Each answer goes to the disk as it is given."""

from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from typing import Any

from escoba.classroom import limits
from escoba.classroom.quiz.hand_in import SUFFIX, HandIn
from escoba.classroom.quiz.papers import Paper
from escoba.drills.questions import as_data
from escoba.engine.errors import EscobaError, UnreadableError
from escoba.files.disk import write_atomically
from escoba.files.user_files import at, read_file
from escoba.files.versions import NewerError
from escoba.text import Message, msg
from escoba.text.spelling import alike

_ANOTHERS = msg("These answers belong to another quiz or another pupil.")


class AnswerSheet:
    """Its answers are kept in a file in `folder`."""

    def __init__(self, paper: Paper, folder: Path) -> None:
        self.paper, self.path = paper, folder / f"{paper.stem}{SUFFIX}"
        self.notice: Message | None = None
        self.answers: dict[int, Any] = {}  # by place, from 0
        self._unsaved: set[int] = set()
        self._answered_at = ""
        self.refresh()

    def refresh(self) -> None:
        """Take in what is on the disk, which another tab may have written."""
        try:
            with at(self.path.name):
                found = self._read(HandIn.from_bytes(read_file(self.path, limits.HAND_IN)))
        except NewerError:
            raise
        except EscobaError:
            self._set_aside()
        except OSError:
            pass  # no answers yet
        else:
            self.answers |= {place: a for place, a in found.items() if place not in self._unsaved}

    def _read(self, hand_in: HandIn) -> dict[int, Any]:
        if hand_in.code != self.paper.code:
            raise UnreadableError(_ANOTHERS)
        self._answered_at = max(self._answered_at, hand_in.saved)
        return {
            place: question.read(hand_in.answers[str(place + 1)])
            for place, question in enumerate(self.paper.questions)
            if str(place + 1) in hand_in.answers
        }

    def _set_aside(self) -> None:
        names = (self.path.with_suffix(f".damaged{n}") for n in count(1))
        aside = next(path for path in names if not path.exists())
        try:
            self.path.rename(aside)
        except OSError:
            return  # then it cannot be written over either
        self.notice = msg(
            "Your saved answers could not be read. They are kept in {name}", name=aside.name
        )

    def give(self, place: int, answer: object) -> None:
        given = self.paper.questions[place].read(answer)
        self.refresh()
        now = datetime.now(UTC).isoformat(timespec="milliseconds")
        self._answered_at = max(now, self._answered_at)  # the clock may have been set back
        self._save({place: given})

    def resume(self, data: bytes) -> None:
        """Fill the gaps from a hand-in that was downloaded on another computer."""
        hand_in, name = HandIn.from_bytes(data), self.paper.person.name
        if not alike(hand_in.name or name, name):  # papers of key version 3 can share a code
            raise UnreadableError(_ANOTHERS)
        found = self._read(hand_in)
        self.refresh()
        self._save({place: a for place, a in found.items() if place not in self.answers})

    @property
    def is_saved(self) -> bool:
        return not self._unsaved

    def save_again(self) -> None:
        """What the disk refused before."""
        if self._unsaved:
            self.refresh()
            self._save({})

    def _save(self, new: dict[int, Any]) -> None:
        self.answers |= new
        self._unsaved |= set(new)
        try:
            self._write()
        except (EscobaError, OSError):
            self.notice = msg(
                "Your answers cannot be saved just now. Keep this page open, or download them."
            )
        else:
            self._unsaved, self.notice = set(), None

    def _write(self) -> None:
        write_atomically(self.path, self.hand_in())

    def hand_in(self) -> bytes:
        answers = {str(place + 1): as_data(self.answers[place]) for place in sorted(self.answers)}
        return HandIn.of(self.paper, answers, self._answered_at).to_bytes()
