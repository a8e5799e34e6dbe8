"""The room of a course folder, and the classes that take turns in it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from threading import RLock

from escoba.classroom.classes.folders import Classes, ClassFolder
from escoba.room.state.admission import Admission
from escoba.room.state.live_class import LiveClass, Tell
from escoba.room.state.room_file import HOME, RoomFile
from escoba.text import Message, msg


class Room:
    def __init__(self, classes: Classes, lang: str, first: ClassFolder | None = None) -> None:
        self.classes, self.course, self.home = classes, classes.course, classes.course / HOME
        self.file = RoomFile.read(self.course)
        self.tell: Tell = lambda pupils: None  # a server puts its own here
        self._lock = RLock()
        self._admissions: dict[Path, Admission] = {}
        self.lang = lang
        self.admission = self._open(first or self._likeliest())

    def _likeliest(self) -> ClassFolder:
        """The page names any class that cannot be opened, so the room opens without it."""
        last = (home for home in self.classes.survey().whole if home.path.name == self.file.present)
        return next(last, None) or self.classes.last_used() or self.classes.add(None, self.lang)

    @property
    def present(self) -> LiveClass:
        return self.admission.live

    def update(self, change: Callable[[RoomFile], RoomFile]) -> None:
        with self._lock:
            (file := change(self.file)).write(self.course)
            self.file = file
        self.tell(())

    @property
    def pupils_link(self) -> str:
        return self.file.pupils_link(self.present.now.code)

    def _open(self, home: ClassFolder) -> Admission:
        if home.path not in self._admissions:
            self._admissions[home.path] = Admission(
                LiveClass(home, lambda pupils: self.tell(pupils))
            )
        self.update(lambda file: replace(file, present=home.path.name))
        return self._admissions[home.path]

    def at_stake(self, home: ClassFolder) -> Message | None:
        """If this class were called in."""
        if home.path == self.present.folder:
            return None
        self.present.check_no_quiz()
        if not (here := len(self.present.online())):
            return None
        return msg(
            "Change to {other}? {name} is in the room, and its phones will be cut off: {n}.",
            other=home.title,
            name=self.present.home.title,
            n=here,
        )

    def call_in(self, home: ClassFolder) -> None:
        """This class takes the room. The one that was in it keeps all that it had."""
        with self._lock:
            if home.path != self.present.folder:
                self.present.check_no_quiz()
                self.present.check_saved()
                self.admission = self._open(home)
            self.present.refresh()
        self.tell(None)

    @contextmanager
    def without(self, home: ClassFolder) -> Iterator[None]:
        """While that class's folder is replaced or deleted."""
        with self._lock:
            if is_present := home.path == self.present.folder:
                self.present.check_no_quiz()
            try:
                yield
            finally:
                self._admissions.pop(home.path, None)
                if is_present:
                    self.admission = self._open(self._likeliest())
        self.tell(None)
