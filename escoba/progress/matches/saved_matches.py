"""A learner's saved matches: a file for each, beside their progress."""

import os
from contextlib import suppress
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from escoba.engine.errors import EscobaError
from escoba.files.disk import move_file, write_atomically
from escoba.progress import events
from escoba.progress.matches.bot_match import BotMatch, Setup
from escoba.progress.matches.record import read_record, write_record

GUIDED = "guided-round"  # the file of lesson 3's round, which is no match to resume


class MatchSummary(NamedTuple):
    setup: Setup
    round: int
    scores: tuple[int, ...]
    is_over: bool


class SavedMatch:
    """One match's file, which another tab may be playing too."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._known: bytes | None = None  # what it held when we last read or wrote it

    @staticmethod
    def new(folder: Path) -> "SavedMatch":
        name = f"{events.now():%Y%m%d-%H%M%S-%f}{os.urandom(2).hex()}.txt"
        return SavedMatch(folder / name)

    @property
    def begun(self) -> datetime | None:
        """From its name, because a browser keeps no file times."""
        with suppress(ValueError):
            return datetime.strptime(self.path.name[:15], "%Y%m%d-%H%M%S").replace(tzinfo=UTC)
        return None

    def load(self) -> BotMatch:
        data = self.path.read_bytes()
        match, self._known = read_record(data), data
        return match

    def has_moved_on(self) -> bool:
        with suppress(OSError):
            return self.path.read_bytes() != self._known
        return False

    def save(self, match: BotMatch) -> bool:
        """Whether it could be written."""
        with suppress(OSError):
            write_atomically(self.path, data := write_record(match).encode())
            self._known = data
            return True
        return False

    def summary(self) -> MatchSummary | None:
        """None if it cannot be opened."""
        with suppress(OSError):
            return _summary(self.path.read_bytes())
        return None


@lru_cache(1000)
def _summary(data: bytes) -> MatchSummary | None:
    with suppress(EscobaError):
        read = read_record(data)
        return MatchSummary(read.setup, len(read.rounds), read.match.scores, read.match.is_over)
    return None


def other_copies(path: Path) -> list[Path]:
    """Those that came with imported progress, and had parted ways with this one."""
    return sorted(path.parent.glob(f"{path.stem}b*{path.suffix}"))


def swap_in(path: Path, copy: Path) -> None:
    """Each takes the other's place. A crash leaves one of them twice, and loses neither."""
    if not path.exists():
        return move_file(copy, path)
    spare = max([path, *other_copies(path)], key=lambda each: len(each.name))
    spare = spare.with_stem(f"{spare.stem}b")
    write_atomically(spare, path.read_bytes())
    write_atomically(path, copy.read_bytes())
    spare.replace(copy)


def resumable(
    folder: Path, newest: int
) -> tuple[list[tuple[SavedMatch, MatchSummary | None]], bool]:
    """Of the newest: the unfinished, and the last, whose ending may not have been seen.

    Each must be replayed, so the older wait. It also says whether there are any.
    """
    names = sorted((p.name for p in folder.glob("*.txt") if GUIDED not in p.name), reverse=True)
    found = [(file, file.summary()) for file in (SavedMatch(folder / n) for n in names[:newest])]
    unfinished = [(file, each) for file, each in found[1:] if not (each and each.is_over)]
    return found[:1] + unfinished, len(names) > newest
