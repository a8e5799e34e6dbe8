"""Find the hand-ins in files, folders and zips. A zip is read in memory and never unpacked."""

import io
import os
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from escoba.classroom import limits
from escoba.classroom.quiz.hand_in import HandIn
from escoba.classroom.user_files import damaged, read_file, tidy, too_large
from escoba.engine.errors import EscobaError, UnreadableError
from escoba.text import Message, msg

_LITTER = ("__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini")
_ZIP_DEPTH = 2  # a school's site zips the zips that students sent
# Other methods unpack without a bound on their memory.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_BROKEN = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError)


class Found(NamedTuple):
    name: str
    content: HandIn | Message  # or why it is none


class TooManyError(UnreadableError):
    """Far more files than any class hands in."""


def _is_litter(name: str) -> bool:
    return name in _LITTER or (name.startswith((".", "~$")) and name != "..")


def _read(name: str, data: bytes) -> Found:
    try:
        return Found(name, HandIn.from_bytes(data))
    except EscobaError as error:
        if name.lower().endswith(".ipynb"):
            why = msg("It is a notebook. Ask for the answers file that its last page downloads.")
            return Found(name, why)
        if name.lower().endswith((".csv", ".xlsx")):
            why = msg(
                "It is not a hand-in. If it holds your marks, give it as a marks sheet (--marks)."
            )
            return Found(name, why)
        return Found(name, error.message)


class Collector:
    """Keeps count, so that the limits hold for everything together."""

    def __init__(self, skipped: Iterable[Path] = ()) -> None:
        self._skipped = {os.path.realpath(path) for path in skipped}
        self._files = self._unpacked = 0

    def collect(self, paths: Iterable[Path]) -> Iterator[Found]:
        listed = [each for path in paths for each in self._files_in(path)]
        for name, path in listed:
            try:
                if path.suffix.lower() == ".zip":
                    with path.open("rb") as file:
                        yield from self._zip(name, file, 1)
                else:
                    yield _read(name, read_file(path, limits.HAND_IN))
            except TooManyError:
                raise
            except EscobaError as error:
                yield Found(name, error.message)
            except OSError as error:
                yield Found(name, msg("The system refused: {why}", why=error.strerror))

    def _count(self, more: int) -> None:
        self._files += more
        if self._files > limits.HAND_IN_FILES:
            raise TooManyError(
                msg(
                    "There are more than {n} files. Give only the hand-ins.", n=limits.HAND_IN_FILES
                )
            )

    def _files_in(self, top: Path) -> Iterator[tuple[str, Path]]:
        top.stat()  # a path that is mistyped stops the work
        paths = [] if top.is_dir() else [top]
        for folder, inner, names in os.walk(top):
            inner[:] = sorted(name for name in inner if not _is_litter(name))
            self._count(len(inner) + len(names))
            paths += [Path(folder, name) for name in sorted(names) if not _is_litter(name)]
        for path in paths:
            real = Path(os.path.realpath(path))
            if path.is_file() and self._skipped.isdisjoint(map(str, (real, *real.parents))):
                self._skipped.add(str(real))  # named twice is not handed in twice
                yield tidy(path.relative_to(top.parent).as_posix()), path

    def _zip(self, name: str, file: IO[bytes], depth: int) -> Iterator[Found]:
        if file.seek(0, os.SEEK_END) > limits.ZIPS:
            raise too_large(limits.ZIPS)
        try:
            packed = zipfile.ZipFile(file)
        except _BROKEN as error:
            raise UnreadableError(damaged()) from error
        members = [each for each in packed.infolist() if not each.filename.endswith("/")]
        size = sum(member.file_size for member in members)
        if self._unpacked + size > limits.ZIPS or len(members) > limits.HAND_IN_FILES:
            raise UnreadableError(
                msg(
                    "Unpacked, it passes the limit of {mb} MB or {n} files.",
                    mb=limits.ZIPS // limits.MB,
                    n=limits.HAND_IN_FILES,
                )
            )
        self._unpacked += size
        self._count(len(members))
        for member in members:
            if not any(map(_is_litter, PurePosixPath(member.filename).parts)):
                inner = f"{name}/{tidy(member.filename[-200:])}"
                try:
                    yield from self._member(inner, packed, member, depth)
                except TooManyError:
                    raise
                except EscobaError as error:
                    yield Found(inner, error.message)

    def _member(
        self, name: str, packed: zipfile.ZipFile, member: zipfile.ZipInfo, depth: int
    ) -> Iterator[Found]:
        nested = name.lower().endswith(".zip") and depth < _ZIP_DEPTH
        if member.file_size > limits.HAND_IN and not nested:
            raise too_large(limits.HAND_IN)
        if member.flag_bits & 1 or member.compress_type not in _METHODS:
            raise UnreadableError(
                msg("It is locked or packed in a rare way. Unpack the zip first.")
            )
        try:
            with packed.open(member) as file:
                data = file.read(member.file_size + 1)
        except _BROKEN as error:
            raise UnreadableError(damaged()) from error
        yield from self._zip(name, io.BytesIO(data), depth + 1) if nested else [_read(name, data)]
