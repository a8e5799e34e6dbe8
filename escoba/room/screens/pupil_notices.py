"""A pupil's screens that have nothing to answer: waiting, feedback, and bringing homework."""

from escoba.classroom.book.brought_work import Brought, Intake, read_brought
from escoba.classroom.book.returned import returned_to
from escoba.classroom.classes.folders import ClassFolder
from escoba.classroom.quiz.set_quizzes import quizzes_of, titles_of
from escoba.drawing.markup import Markup, el
from escoba.files.stored import code_of
from escoba.room.state.live_class import LiveClass
from escoba.screens import controls
from escoba.screens.panel import Action, File, Panel
from escoba.screens.table.match_table import EMBLEM
from escoba.text import Ltr, Message, msg

FEEDBACK_AT = "/feedback/"


class WaitingNotice(Panel):
    def __init__(self, heading: Message, said: Message) -> None:
        self.heading, self.said = heading, said

    def title(self) -> Message:
        return self.heading

    def view(self) -> Markup:
        felt = controls.on_felt(controls.zone(None, map(controls.card, EMBLEM)))
        return felt, controls.status(controls.note(self.said))


class OwnFeedback(Panel):
    def __init__(self, live: LiveClass, pupil: str) -> None:
        self.live, self.state = live, live.state(pupil)
        self.newest = self.chosen = ""

    def title(self) -> Message:
        return msg("Your quizzes")

    def view(self) -> Markup:
        code = el("b", Ltr(self.live.now.own_code(self.state.uid)))
        return self._pages(), controls.details(msg("Your own code"), "own-code", code)

    def _pages(self) -> Markup:
        results = returned_to(self.live.home, self.live.pupil(self.state.uid))
        if not (names := [*results]):
            return el("p", msg("When your teacher returns a quiz, you will find it here."))
        if names[0] != self.newest or self.chosen not in names:
            self.newest = self.chosen = names[0]
        known, result = titles_of(quizzes_of(self.live.home)), results[self.chosen]
        titles = {name: known[name] for name in names}
        # The frame loads again when the result changes.
        state = code_of(result.score, result.answers, result.quiz.title, result.quiz.most)
        choose = Action("feedback", setattr, self, "chosen")
        # In a frame, so that the pupil stays in the room and can be called away.
        page = el(
            "iframe",
            src=f"{FEEDBACK_AT}{self.chosen}?{state}",
            title=titles[self.chosen],
            cls="es-feedback",
            data_key=self.chosen,
        )
        return len(names) > 1 and controls.menu(msg("Quiz"), choose, titles, self.chosen), page


class HomeworkDelivery(Panel):
    def __init__(self, home: ClassFolder, pupil: str) -> None:
        self.home, self.pupil = home, pupil
        self._settle(None)

    def _settle(self, said: Message | None, unclear: Brought | None = None) -> None:
        self.said, self.unclear = said, unclear

    def _upload(self, files: list[File]) -> None:
        self._settle(None)
        self._take(read_brought(*files[0]), sure=False)

    def _take(self, brought: Brought, sure: bool) -> None:
        intake = Intake(self.home, brought)
        intake.check_own(pupil := self.home.read().roster.by_uid[self.pupil])
        if not (sure or intake.owner):
            return self._settle(
                msg("This file does not bear your name. Is the work in it yours?"), brought
            )
        return self._settle(intake.take(pupil))

    def title(self) -> Message:
        return msg("Work done at home")

    def view(self) -> Markup:
        how = msg("At home, press “Download my progress”. Then choose that file here.")
        answers = self.unclear is not None and controls.buttons(
            controls.button(msg("Yes, it is mine"), Action("mine", self._take, self.unclear, True)),
            controls.button(msg("No"), Action("not-mine", self._settle, None)),
        )
        return (
            el("p", how),
            controls.buttons(
                controls.upload(msg("Hand in my progress file"), Action("bring", self._upload))
            ),
            controls.status(self.said and controls.note(self.said), answers),
        )
