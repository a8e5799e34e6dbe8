"""A student's bot as the league sees it: a process that gets views, and is held to its limits."""

import json
import os
import pickle
import subprocess
import sys
import time
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from io import BytesIO
from pathlib import Path

import psutil

from escoba.bots.league.own_process import FUNCTION
from escoba.engine.capturing import Move
from escoba.engine.errors import EscobaError
from escoba.engine.round import Round, View
from escoba.files.disk import trouble
from escoba.text import Message, msg
from escoba.text.decoding import decode

# The same on every system: a new Python, which finds modules where this one does.
_START = (
    "import sys; sys.path[:] = sys.argv[1:]; "
    "from escoba.bots.league.own_process import serve; serve()"
)
SECONDS_FOR_PYTHON = 60  # to start, which is not the student's doing
MOST_MEGABYTES = 1000
_LONGEST_REPLY = 4096
_JOINERS = "\u200c\u200d"
_read_move = lru_cache(maxsize=1 << 16)(Move.parse)


def printable(text: str) -> str:
    """One line, with nothing that a terminal would obey or a spreadsheet refuse."""
    shown = (c if c.isprintable() or c in _JOINERS else " " for c in text)
    return " ".join(unicodedata.normalize("NFC", "".join(shown)).split())


@dataclass(frozen=True)
class Failure:
    cause: Message
    view: View | None  # None if it failed before its first move


class OutError(Exception):
    """A contestant is out of the league. Its `failure` says why."""


class Contestant:
    """`seconds` is its time for all its moves in one round, and also for loading."""

    def __init__(self, path: Path, seconds: float) -> None:
        self.path, self.seconds = path.absolute(), seconds
        self.name = printable(path.stem)
        self.failure: Failure | None = None
        self._process: subprocess.Popen[bytes] | None = None
        self._unsent = BytesIO()
        self._pickler = pickle.Pickler(self._unsent)
        self._seconds_left = seconds
        self._deadline: float | None = None  # while it thinks
        self._last_seen: float | None = None  # that deadline, at the last check
        self._is_killed = False
        self._stopped_for: Message | None = None

    def load(self) -> None:
        try:
            source = decode(self.path.read_bytes())
        except (EscobaError, OSError) as error:
            raise self._out(trouble(error), None) from None
        self._process = subprocess.Popen(
            [
                sys.executable,
                "-B",
                "-P",
                "-c",
                _START,
                *(str(Path(p).absolute()) for p in sys.path),
            ],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONHASHSEED": "0"},  # so that a set's order repeats
        )
        self._seconds_left = SECONDS_FOR_PYTHON
        self._ask("started", None)
        self._seconds_left = self.seconds
        self._pickler.dump((str(self.path), source))
        self._ask("loaded", None)

    def begin_round(self, seed: str) -> None:
        self._seconds_left = self.seconds
        self._pickler = pickle.Pickler(self._unsent)
        self._pickler.dump(seed)

    def end_round(self) -> None:
        self._pickler.dump(None)

    def play(self, game: Round) -> Round:
        """The round after its move."""
        view = game.view()
        self._pickler.dump(view)
        answer = self._ask("move", view)
        try:
            return game.play(_read_move(answer))
        except EscobaError as error:
            cause = msg("It played “{text}”. {why}", text=answer[:60], why=error.message)
            raise self._out(cause, view) from None

    def enforce_limits(self) -> None:
        """For another thread, while this one's waits for an answer."""
        now, deadline = time.monotonic(), self._deadline
        is_long, self._last_seen = deadline == self._last_seen, deadline
        if deadline is None:
            return
        if now > deadline:
            self._stopped_for = self._too_slow()
        elif is_long and self._megabytes() > MOST_MEGABYTES:
            self._stopped_for = msg("It used more than {n} MB of memory.", n=MOST_MEGABYTES)
        if self._stopped_for:
            self.kill()

    def kill(self) -> None:
        self._is_killed = True
        for process in self._family():
            with suppress(psutil.Error):
                process.kill()

    def close(self) -> None:
        self.kill()
        if process := self._process:
            with suppress(OSError), process:  # which closes its pipes, and waits for it
                pass

    def _family(self) -> list[psutil.Process]:
        """With what it has started. On Windows, a virtual environment's Python starts another."""
        if self._process is None or self._process.poll() is not None:
            return []
        with suppress(psutil.Error):
            process = psutil.Process(self._process.pid)
            return [process, *process.children(recursive=True)]
        return []

    def _megabytes(self) -> float:
        with suppress(psutil.Error):
            return sum(process.memory_info().rss for process in self._family()) / 1e6
        return 0

    def _ask(self, expected: str, view: View | None) -> str:
        assert self._process and self._process.stdin and self._process.stdout
        deadline = self._deadline = time.monotonic() + self._seconds_left
        try:
            self._process.stdin.write(self._unsent.getvalue())
            self._process.stdin.flush()
            kind, text, line = json.loads(self._process.stdout.readline(_LONGEST_REPLY))
        except (OSError, ValueError, TypeError):
            kind, text, line = "exited", "", None
        self._deadline, self._seconds_left = None, deadline - time.monotonic()
        self._unsent.seek(0)
        self._unsent.truncate()
        if self._stopped_for or self._seconds_left < 0:
            raise self._out(self._stopped_for or self._too_slow(), view)
        if kind != expected or self._is_killed:
            raise self._out(_cause(kind, str(text), line), view)
        return str(text)

    def _too_slow(self) -> Message:
        return msg("It ran out of time. The limit, in seconds, is {n}.", n=self.seconds)

    def _out(self, cause: Message, view: View | None) -> OutError:
        self.failure = Failure(cause, view)
        self.kill()
        return OutError()


def _cause(kind: object, text: str, line: object) -> Message:
    match kind:
        case "missing":
            cause = msg("The file has no function {code}.", code=f"{FUNCTION}(view)")
        case "raised":
            cause = msg("It stopped with an error: {text}", text=text)
        case "no move":
            cause = msg(
                "It returned {text}, which is not a move. Return one of {code}.",
                text=text[:60],
                code="view.legal_moves()",
            )
        case _:
            cause = msg("It exited instead of answering.")
    return msg("Line {n}: {why}", n=line, why=cause) if isinstance(line, int) else cause
