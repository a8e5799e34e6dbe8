"""The classes of a course folder. Any number of programs may write to one at once."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import count
from pathlib import Path
from threading import RLock

from escoba.classroom.class_list.person import Person
from escoba.classroom.classes.enrolling import Listing, changes, typed_pupil, with_list
from escoba.classroom.classes.matching import NO_ANSWERS, Answers
from escoba.classroom.classes.roster import Pupil
from escoba.classroom.classes.school_class import FORMAT, SchoolClass
from escoba.classroom.stored import locked, stamp
from escoba.classroom.user_files import file_words, short
from escoba.engine.errors import EscobaError, IllegalError, UnreadableError
from escoba.files import trouble
from escoba.progress.store import Progress
from escoba.text import Message, msg
from escoba.text.spelling import spelling

HOME, FILE, QUIZZES = "classes", "class.json", "quizzes"


def free_name(wanted: Path) -> Path:
    names = (wanted.with_name(f"{wanted.name}-{n}") if n > 1 else wanted for n in count(1))
    return next(path for path in names if not path.exists())


class ClassFolder:
    def __init__(self, path: Path) -> None:
        self.path, self.file, self.quizzes = path, path / FILE, path / QUIZZES
        self._lock = RLock()
        self._known: tuple[object, SchoolClass] | None = None
        self._written = b""

    def read(self) -> SchoolClass:
        """As it is now."""
        if (known := self._known) and known[0] == stamp(self.file):
            return known[1]
        with self._lock:  # a thread that is writing will know it
            if not self._known or self._known[0] != stamp(self.file):
                self._known = stamp(self.file), FORMAT.read(self.file, SchoolClass.from_data)
            return self._known[1]

    def change(self, how: Callable[[SchoolClass], SchoolClass]) -> SchoolClass:
        with self._lock, locked(self.path):
            if self.file.read_bytes() != self._written:  # a disk's clock may be too coarse to tell
                self._known = None
            if (changed := how(before := self.read())) is not before:
                self._written = FORMAT.write(self.file, changed.to_data())
                self._known = stamp(self.file), changed
        return changed

    @property
    def title(self) -> Message:
        title, number = self.read().title, self.path.name.removeprefix("class-")
        if title or not number.isdecimal():
            return msg("{name}", name=title or self.path.name)
        return msg("Class {n}", n=int(number))

    def take_list(self, listing: Listing) -> list[Message]:
        """Gives what changed."""
        before = self.read().roster
        after = self.change(lambda now: now.relisted(with_list(now.roster, listing)))
        return changes(before, after.roster, listing.people)

    def add(self, person: Person, answers: Answers = NO_ANSWERS) -> Pupil:
        """Or find, if the class has them already."""
        found = []

        def adding(now: SchoolClass) -> SchoolClass:
            found.append(typed_pupil(now.roster, person, answers))
            return now.with_pupils(*found)

        self.change(adding)
        return found[0]

    def progress(self, pupil: Pupil) -> Progress:
        return Progress(self.path / "progress" / f"{pupil.key}.jsonl", pupil.name)

    def feedback(self, key: str) -> Path:
        return self.path / "feedback" / key

    @contextmanager
    def at_work(self, key: str) -> Iterator[None]:
        """While this pupil's files are in use, no other program moves them."""
        with locked(self.path / ".escoba-locks", key, needed=False):
            yield


class Classes:
    def __init__(self, course: Path) -> None:
        self.course, self.home = course, course / HOME
        self._folders: dict[str, ClassFolder] = {}

    def folder(self, name: str) -> ClassFolder:
        return self._folders.setdefault(name, ClassFolder(self.home / name))

    def survey(self) -> tuple[list[ClassFolder], list[Message]]:
        """Those that can be read, and what is wrong with each other one."""
        whole, troubles = [], []
        for path in sorted(self.home.glob("[!.]*/")):
            try:
                self.folder(path.name).read()
            except (EscobaError, OSError) as error:
                troubles.append(trouble(error))
            else:
                whole.append(self.folder(path.name))
        return whole, troubles

    def last_used(self) -> ClassFolder | None:
        return max(self.survey()[0], key=lambda each: each.path.stat().st_mtime_ns, default=None)

    def remember(self, home: ClassFolder) -> None:
        with suppress(OSError):
            os.utime(home.path)

    def called(self, name: str) -> ClassFolder | None:
        """By its name. One that has none, or is damaged, goes by its folder's."""
        whole = self.survey()[0]
        titled = (
            each
            for each in whole
            if spelling(name) in map(spelling, (each.read().title, str(each.title)))
        )
        others = {*self.home.glob("[!.]*/")} - {each.path for each in whole if each.read().title}
        folders = (path for path in sorted(others) if spelling(path.name) == spelling(name))
        return next(titled, None) or next((self.folder(path.name) for path in folders), None)

    def _checked(self, typed: str, own: ClassFolder | None = None) -> str:
        if not any(map(str.isalnum, title := short(typed))):
            raise UnreadableError(msg("Type the class's name first."))
        for each in self.survey()[0]:
            if each is not own and spelling(each.read().title) == spelling(title):
                raise IllegalError(msg("There is a class called {name} already.", name=title))
        return title

    def add(self, typed: str | None) -> ClassFolder:
        """None is a class that has no name yet."""
        with locked(self.home):
            title = "" if typed is None else self._checked(typed)
            path = free_name(self.home / (file_words(title)[:40] or "class-1"))
            draft = path.with_name(".escoba-new")  # so that nobody finds a class without its file
            FORMAT.write(draft / FILE, SchoolClass(title).to_data())
            draft.rename(path)
        return self.folder(path.name)

    def find_or_add(self, name: str) -> ClassFolder:
        try:
            return self.called(short(name) or "?") or self.add(name)
        except IllegalError:  # another program has just added it
            return self.called(name) or self.add(name)

    def rename(self, home: ClassFolder, typed: str) -> None:
        with locked(self.home):
            title = self._checked(typed, home)
            home.change(lambda now: replace(now, title=title))
