"""Small JSON files, codes and digests, and the lock on a folder."""

import hashlib
import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from escoba.engine.errors import EscobaError, IllegalError, UnreadableError
from escoba.files import sizes
from escoba.files.disk import write_atomically
from escoba.files.user_files import at, dump, load, read_file
from escoba.files.versions import DAMAGED
from escoba.text import msg

if TYPE_CHECKING:
    from filelock import BaseFileLock

T = TypeVar("T")
Data = Mapping[str, Any]
_LETTERS = "bcdfghjkmnpqrstvwxz"  # no digits, so a spreadsheet leaves a code alone
PATIENCE = 30  # seconds to wait for another program that writes in the folder


def parsed(content: Data, parse: Callable[[Data], T]) -> T:
    try:
        return parse(content)
    except EscobaError:
        raise
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise UnreadableError(DAMAGED) from error


class Format(NamedTuple):
    name: str
    version: int

    def read(self, path: Path, parse: Callable[[Data], T]) -> T:
        with at(path):
            content = load(read_file(path, sizes.STORED_FILE), self.name, self.version, DAMAGED)
            return parsed(content, parse)

    def write(self, path: Path, content: Data) -> None:
        write_atomically(path, dump({"format": self.name, "version": self.version, **content}))


def exactly(kind: type[T], value: object) -> T:
    if type(value) is not kind:
        raise TypeError(value)
    return value


def plain_name(value: object) -> str:
    """The name of a file or folder, which leads nowhere else."""
    name = exactly(str, value)
    if name in ("", ".", "..") or "/" in name or "\\" in name:
        raise ValueError(name)
    return name


def code_of(*parts: object) -> str:
    """Eight letters that stand for these JSON values, and tell nothing of them."""
    digest = hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).digest()
    return "".join(_LETTERS[b % len(_LETTERS)] for b in digest[:8])


def stamp(path: Path) -> tuple[int, ...]:
    """It changes when the file is written."""
    found = path.stat()
    return found.st_ino, found.st_size, found.st_mtime_ns


def digest(content: bytes) -> str:
    """Names a file, wherever it is moved."""
    return hashlib.sha256(content).hexdigest()[:16]


def free_name(wanted: Path) -> Path:
    names = (wanted.with_name(f"{wanted.name}-{n}") if n > 1 else wanted for n in count(1))
    return next(path for path in names if not path.exists())


def lock_on(folder: Path, patience: float = 0) -> "BaseFileLock | None":
    """None while another program holds it. A killed program's lock ends with it."""
    from filelock import FileLock, Timeout  # the site has none

    folder.mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder / ".escoba-lock", thread_local=False)
    try:
        lock.acquire(patience, poll_interval=0.01)
    except Timeout:
        return None
    return lock


def is_locked(folder: Path) -> bool:
    if not folder.is_dir():
        return False
    if lock := lock_on(folder):
        lock.release()
    return lock is None


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keep other programs out while folders are made or swapped."""
    if not (lock := lock_on(folder, PATIENCE)):
        raise IllegalError(
            msg("Another program is writing in {path}. Try again when it is done.", path=folder)
        )
    try:
        yield
    finally:
        lock.release()
