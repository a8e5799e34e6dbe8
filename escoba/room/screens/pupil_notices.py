"""A pupil's screens that have nothing to answer."""

from escoba.classroom.book.returned import returned_to
from escoba.classroom.quiz.set_quizzes import quizzes_of, titles_of
from escoba.drawing.markup import Markup, el
from escoba.files.stored import code_of
from escoba.room.state.live_class import LiveClass
from escoba.screens import controls
from escoba.screens.panel import Action, Panel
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
