"""What the room gives the desk, when they are one page."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path

from escoba.classroom.classes.folders import Classes, ClassFolder
from escoba.classroom.classes.roster import Pupil
from escoba.classroom.quiz.answer_key import SetQuiz
from escoba.classroom.screens.desk.desk import DeskHost
from escoba.room.state.room import Room


class DeskInRoom(DeskHost):
    """`send_to_drill` gives False if nobody is there to practise."""

    def __init__(self, room: Room, send_to_drill: Callable[[str], bool]) -> None:
        self.room, self.send_to_drill = room, send_to_drill

    def open_classes(self, course: Path) -> Classes:
        return self.room.classes

    def first_class(self, classes: Classes) -> ClassFolder | None:
        return self.room.present.home

    def presence(self, home: ClassFolder) -> Callable[[Pupil], bool] | None:
        return self.room.present.is_online if home is self.room.present.home else None

    def class_chosen(self, home: ClassFolder) -> None:
        """The room keeps its class, unless that has no pupils."""
        if not self.room.present.roster.everyone:
            self.room.call_in(home)

    def without(self, home: ClassFolder) -> AbstractContextManager[None]:
        return self.room.without(home)

    def practise(self, home: ClassFolder, skill: str) -> bool:
        return home is self.room.present.home and self.send_to_drill(skill)

    def check_not_under_way(self, quiz: SetQuiz) -> None:
        running = self.room.present.agenda.quiz
        if running and running.id == quiz.id:
            self.room.present.check_no_quiz()
