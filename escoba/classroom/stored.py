"""The JSON files of a class, a quiz and the room, and the locks on their folders."""

import hashlib
import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from escoba.classroom import limits
from escoba.classroom.user_files import at, dump, load, read_file
from escoba.engine.errors import EscobaError, IllegalError, UnreadableError
from escoba.files import write_atomically
from escoba.text import msg
from escoba.versions import DAMAGED

T = TypeVar("T")
Data = Mapping[str, Any]
_LETTERS = "bcdfghjkmnpqrstvwxz"  # no digits, so a spreadsheet leaves a code alone
_PATIENCE = 30  # seconds to wait for another program that writes in the folder


class Format(NamedTuple):
    name: str
    version: int

    def read(self, path: Path, parse: Callable[[Data], T]) -> T:
        with at(path):
            content = load(read_file(path, limits.STORED_FILE), self.name, self.version, DAMAGED)
            try:
                return parse(content)
            except EscobaError:
                raise
            except (AttributeError, LookupError, TypeError, ValueError) as error:
                raise UnreadableError(DAMAGED) from error

    def write(self, path: Path, content: Data) -> bytes:
        data = dump({"format": self.name, "version": self.version, **content})
        write_atomically(path, data)
        return data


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


@contextmanager
def locked(folder: Path, name: str = ".escoba-lock", *, needed: bool = True) -> Iterator[None]:
    """Keep other writers out. A killed program's lock ends with it.

    One that is not `needed` is done without on a disk that cannot be written.
    """
    from filelock import FileLock, Timeout  # the site has none

    with ExitStack() as held:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            held.enter_context(FileLock(folder / name).acquire(_PATIENCE, poll_interval=0.01))
        except Timeout:
            raise IllegalError(
                msg("Another program is writing in {path}. Try again when it is done.", path=folder)
            ) from None
        except OSError:
            if needed:
                raise
        yield
