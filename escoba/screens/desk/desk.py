"""The teacher's desk: quizzes, the class book, homework and prints, by buttons."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from escoba.classroom.book.keeping import FORMAT as ALL_CLASSES
from escoba.classroom.classes.folders import Classes, ClassFolder
from escoba.classroom.classes.roster import Pupil
from escoba.classroom.desk.quiz_folders import LOOSE, quizzes_in, remember
from escoba.classroom.upgrading import open_classes
from escoba.classroom.user_files import file_words, words
from escoba.drawing.markup import Markup
from escoba.drawing.stills import caption
from escoba.engine.errors import EscobaError
from escoba.files import trouble
from escoba.screens import controls
from escoba.screens.classes.class_menu import ClassMenu
from escoba.screens.classes.filing import Filing
from escoba.screens.classes.pupil_list import PupilList
from escoba.screens.desk.book_page import BookPage
from escoba.screens.desk.grading_page import GradingPage
from escoba.screens.desk.homework_page import HomeworkPage
from escoba.screens.desk.keeping_panel import Keeping
from escoba.screens.desk.making_page import NAME_FIRST, MakingPage
from escoba.screens.desk.printing_page import PrintingPage
from escoba.screens.jobs import Job
from escoba.screens.panel import Action, File, Panel
from escoba.text import Message, msg

PAGES = {
    "make": msg("Make a quiz"),
    "grade": msg("Grade a quiz"),
    "book": msg("Class book"),
    "homework": msg("Homework"),
    "print": msg("Print"),
    "pupils": msg("Pupils"),
}


class InRoom(NamedTuple):
    """What the room gives the desk, when they are one page."""

    classes: Classes
    home: ClassFolder
    call_in: Callable[[ClassFolder], None]
    at_stake: Callable[[ClassFolder], Message | None]  # if this class were called in
    presence: Callable[[Pupil], bool]
    practise: Callable[[str], bool]  # false if nobody is there to practise


class Desk(Panel):
    def __init__(self, course: Path, lang: str, room: InRoom | None = None) -> None:
        self.course, self.room, self.job, self.page = course, room, Job(), "make"
        self.trouble: Message | None = None
        try:
            self.classes = room.classes if room else open_classes(course)
        except (EscobaError, OSError) as error:
            self.classes, self.trouble = Classes(course), trouble(error)
        self.lang = lang
        self.menu = ClassMenu(self.classes, self._choose, room.at_stake if room else lambda _: None)
        self.keeping = Keeping(self.classes, self._brought)
        self.making = MakingPage(course, self.job, lang)
        self.printing = PrintingPage(self.job, lang)
        self.pupils: PupilList | None
        self.book: BookPage | None
        self.homework: HomeworkPage | None
        self._show(room.home if room else self.classes.last_used())

    def speak(self, lang: str) -> None:
        if lang != self.lang:
            self.lang = self.printing.chosen["lang"] = lang
            self.making.questions.set_language(lang)
            if self.pupils and self.book and self.homework:
                self.pupils.lang = self.book.lang = self.homework.lang = lang

    def download(self, file: File) -> File:
        """Under the names of its class and its quiz."""
        quiz = self.folder or (self.page == "make" and self.making.folder)
        return file if file.name.startswith(ALL_CLASSES) else self.named(file, quiz or None)

    def named(self, file: File, quiz: Path | None) -> File:
        parts = [quiz.name] if quiz else []
        if self.home and not (quiz and quiz.parent.name == LOOSE):
            parts.insert(0, file_words(words(self.home.title, self.lang)))
        return file._replace(name="-".join([*parts, file.name]))

    def _show(self, home: ClassFolder | None) -> None:
        self.home = self.printing.home = home
        presence = self.room.presence if self.room else None
        self.pupils = self.book = self.homework = None
        if home:
            self.pupils = PupilList(self.classes, home, self.menu.choose, self.lang, presence)
            self.book = BookPage(home, self.job, self.lang, self._practise)
            self.homework = HomeworkPage(home, self.lang)
        self.making.turn_to(self.pupils)
        self.turn_to(self.page)

    def _choose(self, home: ClassFolder) -> None:
        if self.room:
            self.room.call_in(home)
        self.classes.remember(home)
        self._show(home)

    def _brought(self) -> None:
        self._show(self.home or self.classes.last_used())

    def _practise(self, skill: str) -> None:
        """Now, if the class is in the room, or else at home."""
        if self.homework and not (self.room and self.room.practise(skill)):
            self.homework.choose(skill)
            self.turn_to("homework")

    def _quizzes(self) -> dict[str, Path]:
        """The class's own, the latest first, and then those of no class."""
        own = quizzes_in(self.home.quizzes) if self.home else []
        return {f"{q.parent.name}/{q.name}": q for q in (*own, *quizzes_in(self.course / LOOSE))}

    def turn_to(self, page: str) -> None:
        self.page = page
        self.unread: Message | None = None
        self._open(next(iter(self._quizzes().values()), None) if page == "grade" else None)
        try:
            if page == "book" and self.book:
                self.book.open()
            elif page == "homework" and self.homework:
                self.homework.read()
        except (EscobaError, OSError) as error:
            self.unread = trouble(error)

    def _open(self, folder: Path | None) -> None:
        """One damaged quiz must not shut the teacher out of the others."""
        self.folder, self.grading, self.damage = folder, list[GradingPage | Filing](), None
        if not folder:
            return
        try:
            page = GradingPage(self.job, folder)
        except EscobaError as error:
            self.damage = error.message
            return
        remember(folder)
        loose = self.home and not page.evidence.key.home and Filing(self.home, folder, self._open)
        self.grading = [loose, page] if loose else [page]

    def title(self) -> Message:
        return msg("The teacher's desk")

    def picture(self) -> Markup:
        return caption(msg("Make a quiz for your class, hand it out, and grade it."))

    def view(self) -> Markup:
        return self.job.view() or (
            self.menu.view(self.home),
            controls.buttons(self.tabs()),
            self.body(),
        )

    def tabs(self) -> Markup:
        return [
            controls.toggle(label, Action(f"to-{key}", self.turn_to, key), key == self.page)
            for key, label in PAGES.items()
        ]

    def body(self) -> Markup:
        try:
            page = controls.alert(self.unread) if self.unread else self._page()
        except (EscobaError, OSError) as error:  # the class's file was damaged meanwhile
            page = controls.alert(trouble(error))
        return self.trouble and controls.alert(self.trouble), page

    def _page(self) -> Markup:
        of_class = {"pupils": self.pupils, "book": self.book, "homework": self.homework}
        if self.page in of_class:
            page = of_class[self.page]
            shown = page.view() if page else controls.note(NAME_FIRST)
            return shown, self.page == "pupils" and self.keeping.view()
        if self.page != "grade":
            return (self.printing if self.page == "print" else self.making).view()
        if not self.folder:
            return controls.note(msg("There is nothing to grade yet. Make a quiz first."))
        quizzes = self._quizzes()
        names: dict[str, Markup] = {
            key: msg("In no class: {name}", name=path.name) if key.startswith(LOOSE) else path.name
            for key, path in sorted(quizzes.items(), reverse=True)
        }
        which = Action("which", lambda key: self._open(quizzes[key]))
        chosen = f"{self.folder.parent.name}/{self.folder.name}"
        return (
            controls.buttons(controls.menu(msg("Quiz"), which, names, chosen)),
            self.damage and controls.alert(self.damage),
            [each.view() for each in self.grading],
        )
