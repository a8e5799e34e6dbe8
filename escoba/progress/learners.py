"""The learners who share a computer, and whose turn it is."""

import hashlib
import os
import re
from contextlib import suppress
from functools import cache
from pathlib import Path

from escoba.engine.errors import EscobaError, IllegalError, UnreadableError
from escoba.engine.typed import plain
from escoba.files.disk import write_atomically
from escoba.progress import events
from escoba.progress.store import Progress
from escoba.text import msg
from escoba.text.decoding import decode_unicode
from escoba.text.languages import course_folder
from escoba.text.spelling import alike, tidy

NAME_LIMIT = 60
GUEST = ""


def _key(name: str) -> str:
    return plain(tidy(name)).casefold()


def checked_name(name: str) -> str:
    if len(name := tidy(name[: 10 * NAME_LIMIT])) > NAME_LIMIT:
        raise UnreadableError(msg("A name may have at most {n} characters.", n=NAME_LIMIT))
    return name


class Learners:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._open: dict[Path, Progress] = {}
        self._owners: dict[Path, tuple[int, str]] = {}  # a file's size, and whose it was then
        self._chosen_here: str | None = None  # when the folder is read-only
        self._language = ""  # the same

    def _path_for(self, name: str) -> Path:
        """Safe on any disk, and the same however the name was typed."""
        key = _key(name)
        letters = "-".join(re.findall(r"\w+", key))[:30] or "x"
        stem = f"{letters}-{hashlib.sha256(key.encode()).hexdigest()[:8]}" if key else "guest"
        return self.folder / f"{stem}.jsonl"

    def _files(self) -> dict[Path, str]:
        found = {}
        for path in sorted(self.folder.glob("*.jsonl")):
            with suppress(OSError, EscobaError, LookupError):
                size = path.stat().st_size
                if self._owners.get(path, (None,))[0] != size:
                    self._owners[path] = size, events.owner(path.read_bytes())
                found[path] = self._owners[path][1]
        return found

    def of(self, name: str) -> Progress:
        path = self._path_for(name)
        # Version 1 named files by a spelling that told more letters apart.
        if name and (name != tidy(name) or not path.exists()):
            files = sorted(self._files().items(), key=lambda file: file[1] != name)
            path = next((at for at, owner in files if _key(owner) == _key(name)), path)
        if path not in self._open:
            self._open[path] = Progress(path, name)
        return self._open[path]

    def present(self) -> Progress:
        """The learner last chosen, in any notebook of this course."""
        name = GUEST
        with suppress(OSError, EscobaError):
            name = " ".join(decode_unicode((self.folder / "current.txt").read_bytes()).split())
        name = name if self._chosen_here is None else self._chosen_here
        progress = self.of(name)
        progress.learner = name  # its spelling may have been corrected elsewhere
        return progress

    @property
    def language(self) -> str:
        """The one last chosen on any board, if any was."""
        with suppress(OSError):
            return (
                self._language
                or (self.folder / "language.txt").read_bytes().decode("latin-1").strip()
            )
        return ""

    def choose_language(self, code: str) -> None:
        try:
            write_atomically(self.folder / "language.txt", code.encode())
            self._language = ""
        except OSError:
            self._language = code

    def names(self) -> list[str]:
        """Everyone who has a file here, the guest first."""
        present = self.present()
        return sorted({GUEST, *(self._files() | {present.path: present.learner}).values()})

    def knows(self, name: str) -> bool:
        return _key(name) in map(_key, self.names())

    def may_be(self, name: str) -> list[str]:
        """The learners of whom a new name may be another spelling. Only a person can tell."""
        if self.knows(name := checked_name(name)):
            return []
        return [each for each in self.names() if each and alike(each, name)]

    def choose(self, name: str) -> Progress:
        """An unknown name is added."""
        known = self.names()
        if name not in known:
            name = next((each for each in known if _key(each) == _key(name)), checked_name(name))
        self._set_present(name)
        (progress := self.present()).save()
        return progress

    def _set_present(self, name: str) -> None:
        try:
            write_atomically(self.folder / "current.txt", name.encode())
            self._chosen_here = None
        except OSError:
            self._chosen_here = name

    def rename(self, progress: Progress, name: str) -> Progress:
        if _key(name := checked_name(name)) == _key(progress.learner):
            progress.respell(name)
            self._set_present(name)
            return progress
        if self.knows(name):
            raise IllegalError(msg("There is a learner called {name} already.", name=name))
        return self.move(progress, self.of(name))

    def move(self, source: Progress, target: Progress) -> Progress:
        """Give all of one learner's work to another, who becomes the present one."""
        source.check_whole()
        target.merge(events.read_export(source.export()))
        target.check_whole()
        self._set_present(target.learner)
        source.delete()
        return target

    def remove(self, progress: Progress) -> Progress:
        progress.delete()
        self._set_present(GUEST)
        return self.present()

    def name_in(self, export: events.Export) -> str:
        """That it bears, if any, or else that of the near namesake who has some of its work."""
        if len({_key(name) for name in export.owners}) > 1:
            raise UnreadableError(
                msg(
                    "This file mixes the progress of {names}.",
                    names=[n for n in export.owners if n],
                )
            )
        name = checked_name(export.owners[-1]) if any(map(_key, export.owners)) else GUEST
        ids = {event["id"] for event in export.events}
        for other in self.may_be(name):
            if any(event["id"] in ids for event in self.of(other).stored()):
                return other
        return name


def course_learners() -> Learners:
    """Those of the course folder that we run in."""
    return _learners_in(
        Path(os.environ.get("ESCOBA_PROGRESS_DIR") or course_folder() / "escoba-progress")
    )


_learners_in = cache(Learners)
