"""Copy the lessons into a folder, and keep them fresh without ever losing an edit."""

import os
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from escoba.course.manifest import Edition, read_manifest, shown_languages, write_manifest
from escoba.course.notebooks import digest, in_language, sign, sources_digest
from escoba.engine.errors import IllegalError, UnreadableError
from escoba.files.disk import write_atomically
from escoba.text import msg
from escoba.text.languages import COURSE_FILE

DEFAULT_FOLDER, FIRST_LESSON = "escoba-course", "00_start.ipynb"
HOME = "home.ipynb"
PACKAGE = Path(__file__).parent.parent


@dataclass
class Copy:
    """What `copy_course` did. Names are relative to `folder`, with forward slashes.

    >>> from escoba.course import copy_course
    >>> "01_deck.ipynb" in copy_course("my-course", "fa", trust=False).added
    True
    """

    folder: Path
    lang: str
    added: list[str] = field(default_factory=list)
    refreshed: list[str] = field(default_factory=list)
    newer: dict[str, str] = field(default_factory=dict)  # an edited file -> its newer version
    trust_failed: bool = False


def copy_course(
    folder: Path | str, lang: str | None = None, *, source: Path | None = None, trust: bool = True
) -> Copy:
    """Make or refresh a copy of the course. Without `lang`, a folder keeps its language.

    `trust` signs the notebooks that this call writes, for the current user's Jupyter.

    >>> copy_course("my-course", lang="fa", trust=False).lang
    'fa'
    """
    folder, source = Path(os.path.realpath(folder)), (source or lessons_folder()).resolve()
    if folder.is_relative_to(source):
        raise IllegalError(
            msg("{path} holds the original lessons. Choose another folder.", path=source)
        )
    before = read_manifest(folder)
    manifest = deepcopy(before)
    manifest.lang = before.lang if lang is None else lang
    shown_languages(manifest.lang)
    files = dict(_course_files(source, manifest.lang))
    folder.mkdir(parents=True, exist_ok=True)
    copier = _Copier(Copy(folder, manifest.lang), manifest.files)
    try:
        for name, data in files.items():
            copier.deliver(name, data)
    finally:  # also after a full disk, so that the next run knows what this one wrote
        if trust and copier.notebooks:
            copier.copy.trust_failed = not sign(copier.notebooks)
        if manifest != before or not (folder / COURSE_FILE).exists():
            write_manifest(folder, manifest)
    return copier.copy


def lessons_folder() -> Path:
    """The originals: inside an installed package, and beside it in a checkout."""
    for folder in (PACKAGE / "lessons", PACKAGE.parent / "lessons"):
        if (folder / FIRST_LESSON).is_file():
            return folder
    raise UnreadableError(msg("The lessons are missing. Install escoba again."))


def _course_files(source: Path, lang: str) -> Iterator[tuple[str, bytes]]:
    for path in sorted(source.rglob("*")):
        name = path.relative_to(source)
        litter = any(part.startswith((".", "__pycache__")) for part in name.parts)
        if path.is_file() and not litter and path.name != COURSE_FILE:
            data = path.read_bytes()
            if path.suffix == ".ipynb":
                data = in_language(data, lang)
            yield name.as_posix(), data


@dataclass
class _Copier:
    copy: Copy
    editions: dict[str, Edition]
    notebooks: list[bytes] = field(default_factory=list)  # those written, to be signed

    def deliver(self, name: str, data: bytes) -> None:
        """Put a file under its name or, if the learner's work is there, beside it."""
        if self._settle(name, data):
            return
        path = Path(name)
        for n in count(1):
            beside = path.with_stem(f"{path.stem}.new{n if n > 1 else ''}").as_posix()
            if self._settle(beside, data):
                self.copy.newer[name] = beside
                return

    def _settle(self, name: str, data: bytes) -> bool:
        """Bring `name` up to date, unless that would lose something."""
        path = self.copy.folder / name
        new, old = Edition(digest(data), sources_digest(data)), self.editions.get(name)
        if not os.path.lexists(path):
            done = self.copy.added
        elif old == new:
            return True  # any edits were made to this very edition
        elif (found := _sources_on_disk(path)) == new.sources and old is None:
            self.editions[name] = new  # ours, though the manifest has lost it
            return True
        elif old and found in (old.sources, new.sources):
            done = self.copy.refreshed
        else:
            return False
        write_atomically(path, data)
        self.editions[name] = new
        done.append(name)
        if path.suffix == ".ipynb":
            self.notebooks.append(data)
        return True


def _sources_on_disk(path: Path) -> str:
    """Empty for a link, a folder or an unreadable file: none of those is ours."""
    try:
        return sources_digest(path.read_bytes()) if path.is_file() and not path.is_symlink() else ""
    except OSError:
        return ""
