"""What runs in a bot's own process. It reads pickles, and answers each with a line of JSON."""

import json
import os
import pickle
import random
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import BinaryIO

from escoba.engine.capturing import Move
from escoba.engine.round import View

FUNCTION = "my_bot"
MODULE = "students_bot"  # not the file's name, which may be that of another module
LONGEST_TEXT = 200


def serve() -> None:
    """First comes the bot's path and source. Then each round is a seed, its views, and None."""
    requests, replies = _own_pipes()

    def reply(kind: str, text: str = "", line: int | None = None) -> None:
        replies.write(json.dumps([kind, text[:LONGEST_TEXT], line]).encode() + b"\n")
        replies.flush()

    reply("started")
    path, source = pickle.load(requests)
    try:
        if (choose := _load(Path(path), source)) is None:
            return reply("missing")
        reply("loaded")
        while requests.peek(1):  # type: ignore[attr-defined]
            round_so_far = pickle.Unpickler(requests)  # a view refers to the earlier ones' parts
            random.seed(round_so_far.load())
            while view := round_so_far.load():
                answer = choose(view)
                if isinstance(answer, Move | str):
                    reply("move", str(answer))
                else:
                    reply("no move", repr(answer))
    except SystemExit as error:
        reply("exited", line=_line(error, path))
    except Exception as error:
        text = error.msg if isinstance(error, SyntaxError) else str(error)
        reply("raised", f"{type(error).__name__}: {text}".strip(": "), _line(error, path))
    requests.read()  # stay, so that whatever the bot has started is ended along with it


def _own_pipes() -> tuple[BinaryIO, BinaryIO]:
    """Take the standard streams away, so that `print` and `input` cannot disturb them."""
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nothing = os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, 0)
    os.dup2(nothing, 1)
    sys.stdout = sys.stderr = os.fdopen(nothing, "w", encoding="utf-8", errors="replace")
    if hasattr(os, "register_at_fork"):  # a fork that held the pipe open would hide an exit
        os.register_at_fork(after_in_child=pipes[1].close)
    return pipes


def _load(path: Path, source: str) -> Callable[[View], object] | None:
    os.chdir(path.parent)
    sys.path.append(str(path.parent))  # last, so that a classmate's random.py hides nothing
    sys.argv = [str(path)]
    module = sys.modules[MODULE] = ModuleType(MODULE)
    module.__file__ = str(path)
    random.seed(0)
    exec(compile(source, path, "exec", dont_inherit=True), vars(module))
    given = getattr(module, FUNCTION, None)
    choose = getattr(given, "choose", given)
    return choose if callable(choose) and not isinstance(given, type) else None


def _line(error: BaseException, path: str) -> int | None:
    """The last line of the student's file that led to it."""
    if isinstance(error, SyntaxError) and error.filename == path:
        return error.lineno
    frames = traceback.extract_tb(error.__traceback__)
    return next((frame.lineno for frame in reversed(frames) if frame.filename == path), None)
