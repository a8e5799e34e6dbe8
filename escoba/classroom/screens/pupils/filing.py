"""Put a quiz that belongs to no class into the chosen one."""

from collections.abc import Callable

from escoba.classroom.classes.enrolling import AnotherClassError
from escoba.classroom.classes.folders import ClassFolder
from escoba.classroom.classes.matching import WhoIsWho
from escoba.classroom.desk.filing import file_quiz
from escoba.classroom.desk.quiz_folders import Opened
from escoba.classroom.screens.pupils.who_is_it import WhoIsIt
from escoba.drawing.markup import Markup
from escoba.screens import controls
from escoba.screens.panel import Action
from escoba.text import Message, msg


class Filing:
    def __init__(self, home: ClassFolder, loose: Opened, filed: Callable[[Opened], object]) -> None:
        self.home, self.loose, self.filed, self.who = home, loose, filed, WhoIsIt()
        self.warning: Message | None = None

    def _file(self, answers: WhoIsWho) -> object:
        try:
            opened = file_quiz(self.loose, self.home, answers, sure=bool(self.warning))
        except AnotherClassError as error:
            self.warning = error.message
            return None
        return self.filed(opened)

    def view(self) -> Markup:
        label = msg("It is {name}'s quiz", name=self.home.title)
        filing = Action("file-anyway" if self.warning else "file", self.who.attempt, self._file)
        return (
            controls.note(msg("This quiz is in no class yet."), self.warning),
            controls.buttons(controls.button(msg("Yes, go on") if self.warning else label, filing)),
            self.who.view(),
        )
