"""The desk's first page: choose the questions, see to the class, and make the quiz."""

from pathlib import Path

from escoba.classroom.desk.making import Made, make_for
from escoba.classroom.desk.quiz_folders import Opened
from escoba.classroom.export import moodle
from escoba.classroom.screens.desk.handouts import Handouts
from escoba.classroom.screens.desk.question_picker import QuestionPicker
from escoba.classroom.screens.pupils.pupil_list import PupilList
from escoba.drawing.markup import Markup, el
from escoba.engine.errors import UnreadableError
from escoba.files.user_files import file_words
from escoba.screens import controls
from escoba.screens.controls import need
from escoba.screens.jobs import Job
from escoba.screens.panel import Action, File
from escoba.text import msg

MOODLE_VERSIONS = 3
NAME_FIRST = msg("First give your class a name, at the top of the desk.")


class MakingPage:
    def __init__(self, course: Path, job: Job, lang: str) -> None:
        self.job = job
        self.questions, self.handouts = QuestionPicker(course, lang), Handouts(job)
        self.turn_to(None)

    def turn_to(self, pupils: PupilList | None) -> None:
        self.pupils = pupils
        self.made: tuple[object, Opened, Made] | None = None  # until something is changed

    @property
    def opened(self) -> Opened | None:
        """The quiz that was just made."""
        return self.made[1] if self.made and self.made[0] == self._state() else None

    def _state(self) -> object:
        return self.questions.quiz, self.pupils and self.pupils.home.read().roster

    def _make(self, afresh: bool) -> object:
        if not (pupils := self.pupils):
            raise UnreadableError(NAME_FIRST)
        if pupils.typed["late-name"].strip():  # though its button was not pressed
            pupils.add_typed()
        waiting = pupils.loader.is_waiting or pupils.who.doubts
        need(not waiting, msg("First answer the question about the class, above."))
        self.questions.check(quiz := self.questions.quiz)

        def done(made: Made) -> None:
            self.made = self._state(), Opened(pupils.home, made.answer_key.quiz), made

        work = make_for(pupils.home, quiz, afresh=afresh)
        return self.job.start(work, done, msg("Making the quiz…"))

    def _export(self) -> object:
        quiz = self.questions.quiz
        name = "moodle.xml" if self.opened else f"{file_words(quiz.title) or 'quiz'}-moodle.xml"
        work = moodle.export(quiz, MOODLE_VERSIONS)
        return self.job.start(work, lambda bank: File(name, bank), msg("Making the quiz…"))

    def view(self) -> Markup:
        making = controls.buttons(
            controls.button(msg("Make the quiz"), Action("make", self._make, False), main=True),
            controls.button(msg("Export for Moodle"), Action("moodle", self._export)),
        )
        return (
            controls.step(msg("1. The questions"), self.questions.view()),
            controls.step(msg("2. The class"), self._class()),
            controls.step(msg("3. Make and hand out"), making, controls.status(self._outcome())),
        )

    def _class(self) -> Markup:
        if not self.pupils:
            return el("p", NAME_FIRST)
        home = self.pupils.home
        names = [str(pupil.person) for pupil in home.read().roster.pupils]
        count = msg("Pupils in {name}: {n}", name=home.title, n=len(names))
        optional = msg(
            "With forms you need no list. You can type the names as you enter the marks."
        )
        return (
            el("p", el("b", count)),
            names and el("p", msg("{name}", name=names), cls="es-small"),
            bool(self.questions.quiz.forms) and not names and el("p", optional),
            self.pupils.adding(),
        )

    def _outcome(self) -> Markup:
        if not self.made or self.made[0] != self._state():
            return None
        _, opened, made = self.made
        again = not made.is_new
        same = again and msg("The class had this quiz already, so everyone keeps their paper.")
        afresh = Action("afresh", self._make, True)
        return (
            controls.note(made.summary(), same, tone="good"),
            self.handouts.view(opened),
            again
            and controls.buttons(controls.button(msg("Give it again, as a new quiz"), afresh)),
        )
