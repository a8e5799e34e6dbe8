"""Find the hand-ins in files, folders and zips. A zip is read in memory and never unpacked."""

import io
import os
import re
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from escoba.classroom import limits
from escoba.classroom.grading.choices import digest
from escoba.classroom.grading.marks_sheet import SUFFIXES
from escoba.classroom.quiz.hand_in import HandIn
from escoba.classroom.user_files import read_file, too_large
from escoba.classroom.zips import member_bytes, opened
from escoba.engine.errors import EscobaError, UnreadableError
from escoba.text import Message, msg
from escoba.text.spelling import tidy

# What systems and editors leave behind. Nothing else is passed over without a word.
_LITTER = re.compile(
    r"__MACOSX|__pycache__|Thumbs\.db|desktop\.ini|\.DS_Store|\.ipynb_checkpoints|\.git"
    r"|(\._|~\$|\.~lock\.|\.escoba-).*"
)
_ZIP_DEPTH = 2  # a school's site zips the zips that pupils sent


class Found(NamedTuple):
    name: str
    content: HandIn | Message  # or why it is none
    digest: str
    path: Path | None = None  # None inside a zip


class TooManyError(UnreadableError):
    """Far more files than any class hands in."""


NOT_MARKS = msg("It is not a hand-in. If it holds your marks, give it as a marks sheet.")


def is_litter(name: str) -> bool:
    return bool(_LITTER.fullmatch(name))


def _unread(name: str, why: Message) -> Found:
    return Found(name, why, digest(name.rpartition("/")[2].encode()))


def _read(name: str, data: bytes, path: Path | None = None) -> Found:
    content: HandIn | Message
    try:
        content = HandIn.from_bytes(data)
    except EscobaError as error:
        content = NOT_MARKS if name.lower().endswith(SUFFIXES) else error.message
        if name.lower().endswith(".ipynb"):
            content = msg(
                "It is a notebook. Ask for the answers file that its last page downloads."
            )
    return Found(name, content, digest(data), path)


class Collector:
    """Keeps count, so that the limits hold for everything together.

    `ours` are files and folders that are no hand-ins. A `closed` folder is entered only if it,
    or something in it, is named.
    """

    def __init__(self, ours: Iterable[Path] = (), closed: Path | None = None) -> None:
        self._ours = {os.path.realpath(path) for path in ours}
        self._closed = closed and os.path.realpath(closed)
        self._seen: set[str] = set()
        self._files = self._unpacked = 0

    def accounts_for(self, path: Path) -> bool:
        real = Path(os.path.realpath(path))
        return str(real) in self._seen or not self._ours.isdisjoint(map(str, (real, *real.parents)))

    def collect(self, paths: Iterable[Path]) -> Iterator[Found]:
        listed = [each for path in paths for each in self._files_in(path)]
        for name, path in listed:
            try:
                if isinstance(path, OSError):
                    raise path
                if path.is_dir():
                    yield _unread(name, msg("It is a link to a folder. Give that folder itself."))
                elif path.exists() and not path.is_file():
                    yield _unread(name, msg("It is not a hand-in."))
                elif path.suffix.lower() == ".zip":
                    with path.open("rb") as file:
                        yield from self._zip(name, file, 1)
                else:
                    yield _read(name, read_file(path, limits.HAND_IN), path)
            except TooManyError:
                raise
            except EscobaError as error:
                yield _unread(name, error.message)
            except OSError as error:
                yield _unread(name, msg("It could not be opened: {why}", why=error.strerror))

    def _count(self, more: int) -> None:
        self._files += more
        if self._files > limits.HAND_IN_FILES:
            raise TooManyError(
                msg(
                    "There are more than {n} files. Give only the hand-ins.", n=limits.HAND_IN_FILES
                )
            )

    def _files_in(self, top: Path) -> Iterator[tuple[str, Path | OSError]]:
        def named(path: Path) -> str:
            return tidy(path.relative_to(top.parent).as_posix())

        top.stat()  # a path that is mistyped stops the work
        paths = [] if top.is_dir() else [top]
        shut: list[OSError] = []
        for folder, inner, names in os.walk(top, onerror=shut.append) if top.is_dir() else ():
            self._count(len(inner) + len(names))
            links = [name for name in inner if Path(folder, name).is_symlink()]
            inner[:] = [
                name
                for name in sorted(inner)
                if not is_litter(name) and os.path.realpath(Path(folder, name)) != self._closed
            ]
            paths += [Path(folder, name) for name in sorted(names + links) if not is_litter(name)]
        for error in shut:
            yield named(Path(error.filename)), error
        for path in paths:
            if path.is_symlink() and path.is_dir():
                yield named(path), path
            elif not self.accounts_for(path):
                self._seen.add(os.path.realpath(path))  # named twice is not handed in twice
                yield named(path), path

    def _zip(self, name: str, file: IO[bytes], depth: int) -> Iterator[Found]:
        if file.seek(0, os.SEEK_END) > limits.ZIPS:
            raise too_large(limits.ZIPS)
        packed, members = opened(file, limits.ZIPS - self._unpacked)
        if not members:
            raise UnreadableError(msg("It is empty."))
        self._unpacked += sum(member.file_size for member in members)
        self._count(len(members))
        for member in members:
            if not any(map(is_litter, PurePosixPath(member.filename).parts)):
                inner = f"{name}/{tidy(member.filename[-200:])}"
                try:
                    yield from self._member(inner, packed, member, depth)
                except TooManyError:
                    raise
                except EscobaError as error:
                    yield _unread(inner, error.message)

    def _member(
        self, name: str, packed: zipfile.ZipFile, member: zipfile.ZipInfo, depth: int
    ) -> Iterator[Found]:
        nested = name.lower().endswith(".zip") and depth < _ZIP_DEPTH
        if member.file_size > limits.HAND_IN and not nested:
            raise too_large(limits.HAND_IN)
        data = member_bytes(packed, member)
        yield from self._zip(name, io.BytesIO(data), depth + 1) if nested else [_read(name, data)]
