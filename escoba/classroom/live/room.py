"""The room of a course folder, and the classes that take turns in it."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from threading import RLock

from escoba.classroom.classes.folders import Classes, ClassFolder
from escoba.classroom.live.admission import Admission
from escoba.classroom.live.live_class import LiveClass, Tell
from escoba.classroom.live.room_file import HOME, RoomFile
from escoba.text import Message, msg


class Room:
    def __init__(self, classes: Classes, first: ClassFolder | None = None) -> None:
        self.classes, self.course, self.home = classes, classes.course, classes.course / HOME
        self.file = RoomFile.read(self.course)
        self.tell: Tell = lambda pupils: None  # a server puts its own here
        self._lock = RLock()
        self._admissions: dict[Path, Admission] = {}
        last = classes.folder(self.file.present)
        if not (first or (self.file.present and last.path.exists())):
            last = classes.last_used() or classes.add(None)
        self.admission = self._open(first or last)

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
