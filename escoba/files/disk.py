"""Write a file so that a crash or a full disk never leaves half of it."""

import contextlib
import errno
import os
import shutil
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from escoba.engine.errors import EscobaError
from escoba.engine.message import Message, msg

T = TypeVar("T")
PATIENCE = 3  # seconds, for a file that another thread, a virus scanner or the indexer has open
_SHARING = (32, 33)  # Windows: another program has the file, or a part of it


class FileInUseError(PermissionError):
    """Windows lets nobody replace a file that Excel has open."""


def patiently(use: Callable[[], T], path: Path) -> T:
    """Windows refuses to replace or move a file while anything has it open, and to read it then."""
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            return use()
        except PermissionError:
            if time.monotonic() > deadline or not (path.is_file() and os.access(path, os.W_OK)):
                raise
            time.sleep(0.02)


def move_file(path: Path, new: Path) -> None:
    patiently(lambda: path.rename(new), path)


def write_atomically(path: Path, data: bytes) -> None:
    """Give `path` all of `data`, or leave it as it was. Makes any missing folders."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".escoba-{os.urandom(8).hex()}.tmp")
    written = False
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with contextlib.suppress(OSError):  # a new file, or a disk without permissions
            shutil.copymode(path, draft)
        written = True
        patiently(lambda: draft.replace(path), path if path.exists() else draft)
    except OSError as error:
        in_use = written and error.errno == errno.EACCES and os.access(path, os.W_OK)
        kind = FileInUseError if in_use and path.is_file() else OSError
        raise kind(error.errno, error.strerror, str(path)) from error  # not the draft's name
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def trouble(error: EscobaError | OSError) -> Message:
    return error.message if isinstance(error, EscobaError) else disk_trouble(error)


def disk_trouble(error: OSError) -> Message:
    """What went wrong, and what to do about it."""
    path = error.filename2 or error.filename
    if isinstance(error, FileInUseError) or getattr(error, "winerror", None) in _SHARING:
        return msg(
            "{path} is open in another program, such as Excel. Close it and try again.", path=path
        )
    match error.errno:
        case errno.EACCES | errno.EPERM | errno.EROFS if path:
            return msg("{path} is read-only or not yours. Choose another place.", path=path)
        case errno.ENOSPC | errno.EDQUOT:
            return msg("The disk is full. Make some room and try again.")
        case errno.ENOTDIR | errno.EEXIST if path:
            return msg("{path} cannot be a folder, because a file is in the way.", path=path)
        case errno.ENOENT if path:
            return msg("{path} was not found.", path=path)
    return msg("The system refused: {why}", why=error)
