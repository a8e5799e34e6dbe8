"""The teacher's desk: quizzes, the class book, homework and prints, by buttons."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path

from escoba.classroom.book.backups import FORMAT as ALL_CLASSES
from escoba.classroom.book.backups import keep_daily_copy
from escoba.classroom.classes.folders import Classes, ClassFolder
from escoba.classroom.classes.roster import Pupil
from escoba.classroom.desk import corrections
from escoba.classroom.desk.quiz_folders import Opened, loose_quizzes
from escoba.classroom.quiz.answer_key import SetQuiz
from escoba.classroom.quiz.set_quizzes import quiz_with, quizzes_of, remember, titles_of
from escoba.classroom.screens.desk.book_page import BookPage
from escoba.classroom.screens.desk.grading_page import GradingPage
from escoba.classroom.screens.desk.homework_page import HomeworkPage
from escoba.classroom.screens.desk.keeping_panel import Keeping
from escoba.classroom.screens.desk.making_page import NAME_FIRST, MakingPage
from escoba.classroom.screens.desk.printing_page import PrintingPage
from escoba.classroom.screens.pupils.class_menu import ClassMenu
from escoba.classroom.screens.pupils.filing import Filing
from escoba.classroom.screens.pupils.history_bar import history_bar
from escoba.classroom.screens.pupils.pupil_list import PupilList
from escoba.classroom.upgrading import open_classes
from escoba.drawing.markup import Markup
from escoba.drawing.stills import caption
from escoba.engine.errors import EscobaError
from escoba.files.disk import trouble
from escoba.files.user_files import file_words, words
from escoba.screens import controls
from escoba.screens.confirmation import Confirmation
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


class DeskHost:
    """Where the desk stands. This one is by itself, and the room has a kind of its own."""

    def open_classes(self, course: Path) -> Classes:
        return open_classes(course)

    def first_class(self, classes: Classes) -> ClassFolder | None:
        return classes.last_used()

    def presence(self, home: ClassFolder) -> Callable[[Pupil], bool] | None:
        """What tells whether a pupil of this class is connected, if any can be."""
        return None

    def class_chosen(self, home: ClassFolder) -> None:
        return None

    def without(self, home: ClassFolder) -> AbstractContextManager[None]:
        """While that class's folder is replaced or deleted."""
        return nullcontext()

    def practise(self, home: ClassFolder, skill: str) -> bool:
        """Whether the class could be set to practise it at once."""
        return False

    def check_not_under_way(self, quiz: SetQuiz) -> None:
        return None


def named(file: File, home: ClassFolder | None, opened: Opened | None, lang: str) -> File:
    """Under the titles of its class and its quiz."""
    titles = [quiz_with(opened.home, opened.quiz.id).title] if opened else []
    if home and not (opened and opened.home.alone):
        titles.insert(0, words(home.title, lang))
    return file._replace(name="-".join([*filter(None, map(file_words, titles)), file.name]))


class Desk(Panel):
    def __init__(self, course: Path, lang: str, host: DeskHost | None = None) -> None:
        self.course, self.lang, self.job, self.page = course, lang, Job(), "make"
        self.host = host or DeskHost()
        self.trouble: Message | None = None
        try:
            self.classes = self.host.open_classes(course)
        except (EscobaError, OSError) as error:
            self.classes, self.trouble = Classes(course), trouble(error)
        self.menu = ClassMenu(self.classes, self._choose, lang)
        self.keeping = Keeping(self.classes, self._replacing)
        self.making = MakingPage(course, self.job, lang)
        self.printing = PrintingPage(self.job, lang)
        self.pupils: PupilList | None
        self.book: BookPage | None
        self.homework: HomeworkPage | None
        self._show(self.host.first_class(self.classes))

    def speak(self, lang: str) -> None:
        if lang != self.lang:
            self.lang = self.menu.lang = self.printing.chosen["lang"] = lang
            self.making.questions.set_language(lang)
            if self.pupils and self.book and self.homework:
                self.pupils.lang = self.book.lang = self.homework.lang = lang

    def download(self, file: File) -> File:
        if file.name.startswith(ALL_CLASSES):
            return file
        opened = self.making.opened if self.page == "make" else self.opened
        return named(file, self.home, opened, self.lang)

    def _show(self, home: ClassFolder | None) -> None:
        self.home = self.printing.home = home
        self.pupils = self.book = self.homework = None
        if home:
            presence = self.host.presence(home)
            self.pupils = PupilList(self.classes, home, self._choose, self.lang, presence)
            self.book = BookPage(home, self.job, self.lang, self._practise)
            self.homework = HomeworkPage(home, self.lang)
        self.making.turn_to(self.pupils)
        self.turn_to(self.page)

    def _choose(self, home: ClassFolder) -> None:
        self.host.class_chosen(home)
        self.classes.remember(home)
        self._show(home)

    @contextmanager
    def _replacing(self, home: ClassFolder | None) -> Iterator[None]:
        """While classes are added, or this one's folder is replaced or deleted."""
        with self.host.without(home) if home else nullcontext():
            yield
        if self.home in self.classes.survey().whole:
            self._show(self.home)
        else:
            self._show(self.classes.last_used())

    def _practise(self, skill: str) -> None:
        """Now, if the class is in the room, or else at home."""
        if self.home and self.homework and not self.host.practise(self.home, skill):
            self.homework.choose(skill)
            self.turn_to("homework")

    def _quizzes(self) -> dict[str, Opened]:
        """The class's own, and then those of no class."""
        own = [Opened(self.home, quiz) for quiz in quizzes_of(self.home)] if self.home else []
        loose = loose_quizzes(self.course, self.home)
        return {each.quiz.id: each for each in own} | {
            each.home.path.parent.name + "/": each for each in loose
        }

    def _last_used(self) -> Opened | None:
        quizzes = self._quizzes().values()
        return max(quizzes, key=lambda each: (not each.home.alone, each.quiz.used), default=None)

    def turn_to(self, page: str) -> None:
        self.page = page
        self.unread: Message | None = None
        self._open(None)
        try:
            if self.home:
                keep_daily_copy(self.home)
            if page == "grade":
                self._open(self._last_used())
            elif page == "book" and self.book:
                self.book.open()
        except (EscobaError, OSError) as error:
            self.unread = trouble(error)

    def _open(self, opened: Opened | None) -> None:
        self.grading = opened and GradingPage(self.job, opened)
        self.opened, self._deleting = opened, Confirmation()
        self.filing: Filing | None = None
        if opened:
            remember(*opened)
            if self.home and opened.home.alone:
                self.filing = Filing(self.home, opened, self._open)

    def _delete_quiz(self, opened: Opened) -> None:
        self.host.check_not_under_way(opened.quiz)
        corrections.delete_quiz(*opened)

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
        if self.page == "grade":
            return self._grading()
        of_class = {"pupils": self.pupils, "book": self.book, "homework": self.homework}
        if self.page not in of_class:
            return (self.printing if self.page == "print" else self.making).view()
        page = of_class[self.page]
        shown = (history_bar(page.home), page.view()) if page else controls.note(NAME_FIRST)
        return shown, self.page == "pupils" and self.keeping.view(self.home)

    def _grading(self) -> Markup:
        quizzes = self._quizzes()
        keys = {(each.home.path, each.quiz.id): key for key, each in quizzes.items()}
        if not (self.opened and (self.opened.home.path, self.opened.quiz.id) in keys):
            self._open(self._last_used())  # it was deleted, or its deleting was undone
        if not (self.opened and self.grading):
            nothing = controls.note(msg("There is nothing to grade yet. Make a quiz first."))
            return self.home is not None and history_bar(self.home), nothing
        titles = titles_of(quizzes_of(self.home)) if self.home else {}
        names: dict[str, Markup] = {
            key: titles.get(key) or msg("In no class: {name}", name=each.quiz.title)
            for key, each in reversed(quizzes.items())
        }
        which = Action("which", lambda key: self._open(quizzes[key]))
        deleting = self._deleting.view(
            msg("Delete this quiz"),
            Action("delete-quiz", self._delete_quiz, self.opened),
            msg("Its marks will leave the book. You can undo this."),
        )
        chosen = keys[self.opened.home.path, self.opened.quiz.id]
        return (
            controls.buttons(controls.menu(msg("Quiz"), which, names, chosen)),
            history_bar(self.opened.home),
            self.filing is not None and self.filing.view(),
            self.grading.view(),
            controls.details(
                msg("Rename or delete this quiz"),
                "quiz-itself",
                controls.buttons(self.grading.naming(), not self.opened.home.alone and deleting),
            ),
        )
