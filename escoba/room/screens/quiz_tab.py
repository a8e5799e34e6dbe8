"""The teacher starts a quiz, watches it, closes it, grades it and returns it."""

from escoba.classroom.book.returned import return_quiz
from escoba.classroom.classes.roster import Pupil, in_order
from escoba.classroom.desk.making import make_for
from escoba.classroom.desk.quiz_folders import Opened, loose_quizzes
from escoba.classroom.grading.inbox import take_in
from escoba.classroom.quiz.answer_key import SetQuiz
from escoba.classroom.quiz.ready_quizzes import open_quiz_file, ready_quizzes
from escoba.classroom.quiz.set_quizzes import quiz_with, quizzes_of, remember, titles_of
from escoba.classroom.screens.desk.grading_page import GradingPage
from escoba.classroom.screens.pupils.filing import Filing
from escoba.classroom.screens.pupils.history_bar import history_bar
from escoba.drawing.markup import Element, Markup, el
from escoba.engine.errors import EscobaError
from escoba.long_tasks import finish
from escoba.room.screens.lessons_tab import presence
from escoba.room.state.room import Room
from escoba.room.state.room_quiz import RoomQuiz
from escoba.screens import controls
from escoba.screens.confirmation import Confirmation
from escoba.screens.controls import need
from escoba.screens.jobs import Job
from escoba.screens.panel import Action
from escoba.text import Message, msg

OWN_PAGE = "mine"  # where a pupil finds their feedback


class QuizTab:
    def __init__(self, room: Room, job: Job, lang: str) -> None:
        self.live, self.home, self.job = room.present, room.present.home, job
        self.course = room.course
        self.ready = {name: open_quiz_file(path, lang) for name, path in ready_quizzes().items()}
        self._choose(next((f"ready:{name}" for name in self.ready), ""))

    def _loose(self) -> dict[str, Opened]:
        return {f"loose:{each.quiz.id}": each for each in loose_quizzes(self.course, self.home)}

    def _choose(self, chosen: str) -> None:
        self.chosen, self._asking = chosen, Confirmation()
        self.grading: GradingPage | None = None
        self.released: int | None = None
        loose = self._loose().get(chosen) if chosen.startswith("loose:") else None
        self.filing = loose and Filing(self.home, loose, lambda filed: self._show(filed.quiz.id))

    def _show(self, quiz: str) -> None:
        self._choose(f"made:{quiz}")

    def _make(self, name: str) -> object:
        self.live.check_no_quiz()
        need(self.live.roster.pupils, msg("Nobody has joined yet."))
        work = make_for(self.home, self.ready[name], afresh=True)
        return self.job.start(
            work, lambda made: self._begin(made.answer_key.quiz), msg("Making the quiz…")
        )

    def _begin(self, quiz: SetQuiz) -> None:
        self.live.start_quiz(quiz)
        remember(self.home, quiz)
        self._show(quiz.id)

    def _close(self, quiz: str) -> None:
        self.live.close_quiz()
        self._show(quiz)

    def _release(self, quiz: SetQuiz) -> None:
        finish(take_in(self.home))
        self.released = return_quiz(self.home, quiz)
        self.live.send_to(OWN_PAGE)

    def view(self) -> Markup:
        if quiz := self.live.agenda.quiz:
            close = Action("close-quiz", self._close, quiz.id)
            finished, count = self.live.quiz_count(quiz)
            early = msg("Pupils who have not finished: {n}", n=count - finished)
            warning = early if finished < count else None
            top = controls.buttons(
                self._asking.view(msg("Close the quiz"), close, warning, main=True)
            )
        else:
            top = self._menu()
        try:
            return top, self._watching(quiz) if quiz else self._chosen()
        except EscobaError as error:  # it was deleted meanwhile
            return top, controls.alert(error.message)

    def _menu(self) -> Element:
        quizzes: dict[str, Message] = {
            f"ready:{name}": msg("Ready: {title}", title=quiz.title)
            for name, quiz in self.ready.items()
        }
        for quiz, title in titles_of(quizzes_of(self.home)).items():
            quizzes[f"made:{quiz}"] = msg("This class's: {name}", name=title)
        for key, loose in self._loose().items():
            quizzes[key] = msg("In no class: {name}", name=loose.quiz.title)
        if self.chosen not in quizzes:
            self._choose(next(iter(quizzes)))
        which = controls.menu(msg("Quiz"), Action("quiz", self._choose), quizzes, self.chosen)
        return controls.buttons(which)

    def _chosen(self) -> Markup:
        kind, _, name = self.chosen.partition(":")
        if self.filing:
            return self.filing.view()
        if kind == "made":
            return self._made(quiz_with(self.home, name))
        how = msg(
            "Each pupil gets their own paper. Lessons and hints close until you close the quiz."
        )
        start = Action("start-quiz", self._make, name)
        return el("p", how), controls.buttons(
            self._asking.view(msg("Start the quiz"), start, self.live.at_stake, main=True)
        )

    def _watching(self, quiz: RoomQuiz) -> Markup:
        def row(pupil: Pupil) -> tuple[Markup, ...]:
            return (
                presence(self.live, pupil),
                msg("{n} of {count}", n=answered.get(pupil.uid, 0), count=len(asked.skills)),
                pupil.uid in quiz.finished and controls.chip(msg("Finished"), "good"),
            )

        asked, answered, pupils = quiz.quiz, quiz.answered(), in_order(self.live.present())
        finished, taking = self.live.quiz_count(quiz)
        count = msg("Finished the quiz: {n} of {count}", n=finished, count=taking)
        return (
            el("b", msg("“{title}”", title=asked.title)),
            el("p", count),
            controls.sheet((msg("Name"), msg("Answers"), ""), map(row, pupils)),
        )

    def _made(self, quiz: SetQuiz) -> Markup:
        page = self.grading = self.grading or GradingPage(self.job, Opened(self.home, quiz))
        label = msg("Open it again") if page.grades.pieces else msg("Start the quiz")
        start = Action("start-quiz", self._begin, quiz)
        said = self.released is not None and msg(
            "Pupils who now have their feedback: {n}", n=self.released
        )
        release = Action("release", self._release, quiz)
        warning = self.live.at_stake
        if quiz.returned:
            seen = msg("The pupils have seen the right answers.")
            warning = msg("{why} {remedy}", why=seen, remedy=warning) if warning else seen
        return (
            controls.buttons(self._asking.view(label, start, warning)),
            history_bar(self.home),
            page.view(),
            controls.step(
                msg("3. Return it"),
                controls.buttons(controls.button(msg("Send each pupil their feedback"), release)),
                controls.status(said and controls.note(said, tone="good")),
            ),
        )
