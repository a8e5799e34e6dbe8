"""The teacher starts a quiz, watches it, closes it, grades it and returns it."""

from pathlib import Path

from escoba.classroom.classes.roster import Pupil, in_order
from escoba.classroom.desk.feedback_pages import is_returned, renew_feedback, return_quiz
from escoba.classroom.desk.making import make_for
from escoba.classroom.desk.quiz_folders import LOOSE, new_folder, quizzes_in, remember
from escoba.classroom.grading.evidence import evidence_in
from escoba.classroom.live.room import Room
from escoba.classroom.live.room_quiz import RoomQuiz
from escoba.classroom.quiz.ready_quizzes import open_quiz_file, ready_quizzes
from escoba.drawing.markup import Element, Markup, el
from escoba.engine.errors import EscobaError
from escoba.screens import controls
from escoba.screens.classes.filing import Filing
from escoba.screens.confirmation import Confirmation
from escoba.screens.controls import need
from escoba.screens.desk.grading_page import GradingPage
from escoba.screens.jobs import Job
from escoba.screens.panel import Action
from escoba.screens.room.lessons_tab import presence
from escoba.text import Message, msg

OWN_PAGE = "mine"  # where a pupil finds their feedback


class QuizTab:
    def __init__(self, room: Room, job: Job, lang: str) -> None:
        self.live, self.home, self.job = room.present, room.present.home, job
        self.loose = room.course / LOOSE
        self.ready = {name: open_quiz_file(path, lang) for name, path in ready_quizzes().items()}
        self._choose(next((f"ready:{name}" for name in self.ready), ""))

    def _choose(self, chosen: str) -> None:
        self.chosen, self._asking = chosen, Confirmation()
        self.grading: GradingPage | None = None
        self.released: int | None = None
        kind, _, name = chosen.partition(":")
        self.filing = kind == "loose" and Filing(self.home, self.loose / name, self._show)

    def _show(self, folder: Path) -> None:
        self._choose(f"made:{folder.name}")

    def _make(self, name: str) -> object:
        self.live.check_no_quiz()
        need(self.live.roster.pupils, msg("Nobody has joined yet."))
        folder = new_folder(self.home, quiz := self.ready[name])
        work = make_for(quiz, self.home, folder)
        return self.job.start(work, lambda _: self._begin(folder), msg("Making the quiz…"))

    def _begin(self, folder: Path) -> None:
        self.live.start_quiz(folder)
        remember(folder)
        self._show(folder)

    def _close(self, folder: Path) -> None:
        self.live.close_quiz()
        self._show(folder)
        if is_returned(self.home, folder):  # so it was opened again
            renewing = renew_feedback(evidence_in(folder), self.live.roster.everyone)
            self.job.start(renewing, lambda _: None, msg("Grading…"))

    def _release(self, page: GradingPage) -> object:
        def returned(count: int) -> None:
            self.released = count
            self.live.send_to(OWN_PAGE)

        page.check_answered()
        return self.job.start(return_quiz(self.home, page.folder), returned, msg("Grading…"))

    def view(self) -> Markup:
        if quiz := self.live.agenda.quiz:
            close = Action("close-quiz", self._close, quiz.folder)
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
        except EscobaError as error:  # its folder was moved or damaged meanwhile
            return top, controls.alert(error.message)

    def _menu(self) -> Element:
        quizzes: dict[str, Message] = {
            f"ready:{name}": msg("Ready: {title}", title=quiz.title)
            for name, quiz in self.ready.items()
        }
        for folder in sorted(quizzes_in(self.home.quizzes)):
            quizzes[f"made:{folder.name}"] = msg("This class's: {name}", name=folder.name)
        for folder in sorted(quizzes_in(self.loose)):
            quizzes[f"loose:{folder.name}"] = msg("In no class: {name}", name=folder.name)
        if self.chosen not in quizzes:
            self._choose(next(iter(quizzes)))
        which = controls.menu(msg("Quiz"), Action("quiz", self._choose), quizzes, self.chosen)
        return controls.buttons(which)

    def _chosen(self) -> Markup:
        kind, _, name = self.chosen.partition(":")
        if self.filing:
            return self.filing.view()
        if kind == "made":
            return self._made(self.home.quizzes / name)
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
                msg("{n} of {count}", n=quiz.answered(pupil), count=len(key.skills)),
                pupil.key in quiz.finished and controls.chip(msg("Finished"), "good"),
            )

        key, pupils = quiz.key, in_order(self.live.present())
        finished, taking = self.live.quiz_count(quiz)
        count = msg("Finished the quiz: {n} of {count}", n=finished, count=taking)
        return (
            el("b", msg("“{title}”", title=key.title)),
            el("p", count),
            controls.sheet((msg("Name"), msg("Answers"), ""), map(row, pupils)),
        )

    def _made(self, folder: Path) -> Markup:
        page = self.grading = self.grading or GradingPage(self.job, folder)
        label = msg("Open it again") if any(page.evidence.work.values()) else msg("Start the quiz")
        start = Action("start-quiz", self._begin, folder)
        said = self.released is not None and msg(
            "Pupils who now have their feedback: {n}", n=self.released
        )
        release = Action("release", self._release, page)
        warning = self.live.at_stake
        if is_returned(self.home, folder):
            seen = msg("The pupils have seen the right answers.")
            warning = msg("{why} {remedy}", why=seen, remedy=warning) if warning else seen
        return (
            controls.buttons(self._asking.view(label, start, warning)),
            page.view(),
            controls.step(
                msg("3. Return it"),
                controls.buttons(controls.button(msg("Send each pupil their feedback"), release)),
                controls.status(said and controls.note(said, tone="good")),
            ),
        )
