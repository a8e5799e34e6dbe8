"""Read the files in folders and zips. A zip is read in memory and never unpacked."""

import io
import os
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from escoba.classroom import limits
from escoba.classroom.grading.marks_sheet import SUFFIXES
from escoba.engine.errors import EscobaError, UnreadableError
from escoba.files import sizes
from escoba.files.stored import digest
from escoba.files.user_files import read_file, too_large
from escoba.files.zips import member_bytes, opened
from escoba.text import Message, msg
from escoba.text.spelling import tidy

# What systems and editors leave behind. Nothing else is passed over without a word.
_LITTER = re.compile(
    r"__MACOSX|__pycache__|Thumbs\.db|desktop\.ini|\.DS_Store|\.ipynb_checkpoints|\.git"
    r"|(\._|~\$|\.~lock\.|\.escoba-).*"
)
_ZIP_DEPTH = 2  # a school's site zips the zips that pupils sent


class Found(NamedTuple):
    place: str  # its path from the folder that was searched
    content: bytes | Message  # or why it cannot be read
    digest: str

    @property
    def name(self) -> str:
        return tidy(self.place)


class TooManyError(UnreadableError):
    """Far more files than any class hands in."""


def is_litter(name: str) -> bool:
    return bool(_LITTER.fullmatch(name))


def found_as(place: str, content: bytes | Message) -> Found:
    """One that cannot be read is known by its name."""
    own = content if isinstance(content, bytes) else os.fsencode(place.rpartition("/")[2])
    return Found(place, content, digest(own))


def _unopened(place: str, error: OSError) -> Found:
    return found_as(place, msg("It could not be opened: {why}", why=error.strerror))


class Collector:
    """Keeps count, so that the limits hold for everything together."""

    def __init__(self) -> None:
        self._files = self._unpacked = 0

    def _count(self, more: int) -> None:
        self._files += more
        if self._files > sizes.FILES:
            raise TooManyError(
                msg("There are more than {n} files. Give only the hand-ins.", n=sizes.FILES)
            )

    def named(self, path: Path, without: Iterable[Path] = ()) -> Iterator[Found]:
        """A file or a folder. `without` are whole paths inside it that hold no work."""
        path.stat()  # a path that is mistyped stops the work
        if not path.is_dir():
            return self.file(path, path.name)
        top = path.resolve()
        inner = (each.relative_to(top) for each in without if each.is_relative_to(top))
        passed = {f"{top.name}/{each.as_posix()}" for each in inner}
        return self.folder(path, f"{top.name}/", passed.__contains__)

    def folder(self, path: Path, above: str, is_passed: Callable[[str], bool]) -> Iterator[Found]:
        """`is_passed` says of a place that it holds no work."""
        try:
            with os.scandir(path) as listing:
                entries = sorted(listing, key=lambda entry: entry.name)
        except OSError as error:
            yield _unopened(above.rstrip("/"), error)
            return
        wanted = [e for e in entries if not (is_passed(above + e.name) or is_litter(e.name))]
        self._count(len(wanted))
        for entry in wanted:
            place = above + entry.name
            if not entry.is_dir():
                yield from self.file(Path(entry.path), place)
            elif entry.is_symlink():
                yield found_as(place, msg("It is a link to a folder. Give that folder itself."))
            else:
                yield from self.folder(Path(entry.path), f"{place}/", is_passed)

    def file(self, path: Path, place: str) -> Iterator[Found]:
        try:
            if not path.is_file():
                path.stat()
                yield found_as(place, msg("It is not a hand-in."))
            elif place.lower().endswith(".zip"):
                with path.open("rb") as file:
                    yield from self._zip(place, file, 1)
            else:
                limit = sizes.TABLE_FILE if place.lower().endswith(SUFFIXES) else limits.HAND_IN
                yield found_as(place, read_file(path, limit))
        except TooManyError:
            raise
        except EscobaError as error:
            yield found_as(place, error.message)
        except OSError as error:
            yield _unopened(place, error)

    def content(self, place: str, data: bytes, depth: int = 0) -> Iterator[Found]:
        """Of a file that is in memory already."""
        try:
            if place.lower().endswith(".zip") and depth < _ZIP_DEPTH:
                yield from self._zip(place, io.BytesIO(data), depth + 1)
            elif len(data) > limits.HAND_IN:
                raise too_large(limits.HAND_IN)
            else:
                yield found_as(place, data)
        except TooManyError:
            raise
        except EscobaError as error:
            yield found_as(place, error.message)

    def _zip(self, place: str, file: IO[bytes], depth: int) -> Iterator[Found]:
        if file.seek(0, os.SEEK_END) > sizes.ZIPS:
            raise too_large(sizes.ZIPS)
        packed, members = opened(file, sizes.ZIPS - self._unpacked)
        if not members:
            raise UnreadableError(msg("It is empty."))
        self._unpacked += sum(member.file_size for member in members)
        self._count(len(members))
        for member in members:
            if not any(map(is_litter, PurePosixPath(member.filename).parts)):
                yield from self._member(f"{place}/{member.filename[-200:]}", packed, member, depth)

    def _member(
        self, place: str, packed: zipfile.ZipFile, member: zipfile.ZipInfo, depth: int
    ) -> Iterator[Found]:
        try:
            if member.file_size > limits.HAND_IN and not place.lower().endswith(".zip"):
                raise too_large(limits.HAND_IN)
            data = member_bytes(packed, member)
        except EscobaError as error:
            yield found_as(place, error.message)
        else:
            yield from self.content(place, data, depth)
