"""The teacher's page: the class at the top, and under it the room or the desk."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Protocol

from escoba.classroom.screens.desk.desk import Desk, named
from escoba.classroom.screens.pupils.class_menu import ClassMenu
from escoba.drawing.markup import Markup, el
from escoba.engine.errors import EscobaError
from escoba.files.stored import code_of
from escoba.room.screens.asking_tab import AskingTab
from escoba.room.screens.desk_in_room import DeskInRoom
from escoba.room.screens.entrance_tab import EntranceTab, Laptop
from escoba.room.screens.lessons_tab import LessonsTab, drill_page
from escoba.room.screens.quiz_tab import QuizTab
from escoba.room.screens.seating_tab import SeatingTab
from escoba.room.state.room import Room
from escoba.screens import controls
from escoba.screens.confirmation import Confirmation
from escoba.screens.panel import Action, File, Panel
from escoba.text import Message, msg

PROJECTOR_PAGE = "projector"
_MOVE_FIRST = msg("If a classmate has answered under it, first move that work, under “Pupils”.")
TABS = {
    "entrance": msg("Joining"),
    "lessons": msg("Lessons"),
    "asking": msg("Ask the room"),
    "quiz": msg("Quiz"),
    "play": msg("Games"),
}


class ConsoleTab(Protocol):
    def view(self) -> Markup: ...


@dataclass
class Tabs:
    """Where the teacher is."""

    desk: str = ""  # its page, or none in the room


class RoomConsole(Panel):
    """For the class that was in the room when it was made."""

    def __init__(self, room: Room, laptop: Laptop, lang: str, place: Tabs) -> None:
        self.live, self.laptop, self.place = room.present, laptop, place
        live, self.admission = self.live, room.admission
        self.menu = ClassMenu(room.classes, room.call_in, lang, room.at_stake)
        self.desk = Desk(room.course, lang, DeskInRoom(room, self._practise))
        self.job, self.quiz = self.desk.job, QuizTab(room, self.desk.job, lang)
        self.tabs: dict[str, ConsoleTab] = {
            "entrance": EntranceTab(room, laptop),
            "lessons": LessonsTab(live),
            "asking": AskingTab(live),
            "quiz": self.quiz,
            "play": SeatingTab(live),
        }
        self.tab, self.at_desk = "entrance", bool(place.desk)
        self.desk.turn_to(place.desk or "make")
        self._ending, self._closing = Confirmation(), Confirmation()

    def _practise(self, skill: str) -> bool:
        if not self.live.online() or self.live.agenda.activity:
            return False
        self.live.begin(None, drill_page(skill, None))
        self.tab, self.at_desk = "lessons", False
        return True

    def _to_desk(self) -> None:
        self.at_desk = True
        self.desk.turn_to(self.desk.page)

    def download(self, file: File) -> File:
        if self.at_desk:
            return self.desk.download(file)
        return named(
            file,
            self.live.home,
            self.quiz.grading.opened if self.quiz.grading else None,
            self.desk.lang,
        )

    def title(self) -> Message:
        return msg("The teacher's page")

    def view(self) -> Markup:
        if working := self.job.view():
            return working
        with suppress(EscobaError, OSError):  # the menu of classes says why
            self.live.refresh()
        self.place.desk = self.desk.page if self.at_desk else ""
        state = el("div", not self.at_desk and self._state(), cls="es-chips es-state")
        trouble = self.live.trouble
        return (
            el("div", self._classes(), state, cls="es-buttons"),
            el("div", self._requests(), cls="es-stack", data_key="knocks", aria_live="polite"),
            el("div", self._tabs(), cls="es-buttons", data_key="tabs"),
            trouble and el("div", controls.note(trouble, tone="bad"), data_key="trouble"),
            el("div", self.desk.body(), cls="es-stack", data_key=f"desk-{self.desk.page}")
            if self.at_desk
            else self._room(),
        )

    def _classes(self) -> Markup:
        """The desk's class is its own choice, so reading another's book cuts off no phone."""
        if self.at_desk:
            return self.desk.menu.view(self.desk.home)
        other = self.desk.home if self.desk.home is not self.live.home else None
        return self.menu.view(self.live.home), other is not None and controls.button(
            msg("Call {name} into the room", name=other.title),
            Action("call-in", self.menu.choose, other),
        )

    def _tabs(self) -> Markup:
        if self.at_desk:
            label = msg("The room ({n} here)", n=len(self.live.online()))
            back = Action("to-room", setattr, self, "at_desk", False)
            return self.desk.tabs(), controls.button(label, back, data_across=True)
        tabs = [
            controls.toggle(label, Action(f"tab:{key}", setattr, self, "tab", key), key == self.tab)
            for key, label in TABS.items()
        ]
        desk = Action("to-desk", self._to_desk)
        return tabs, controls.button(msg("Quizzes, the book and pupils"), desk, data_across=True)

    def _room(self) -> Markup:
        closing = self._closing.view(
            msg("Close the room"),
            Action("close", self.laptop.close),
            msg("Every phone will be cut off. All that was saved will be here next time."),
        )
        return (
            el("div", self.tabs[self.tab].view(), cls="es-stack", data_key=self.tab),
            el("div", controls.buttons(closing), cls="es-step", data_key="closing"),
        )

    def _requests(self) -> Markup:
        admission, rows = self.admission, []
        for device, (pupil, number) in admission.requests.items():
            # No whole id: this page may be projected.
            name = self.live.roster.tagged_name(pupil)
            said = msg("{name} asks to come in, with number {n}.", name=name, n=number)
            here = self.live.is_online(pupil)
            quiz = self.live.agenda.quiz
            begun = here and quiz is not None and pupil.uid in quiz.answered()
            row = el(
                "div",
                el("span", said),
                here and controls.chip(msg("Another phone is using this name."), "bad"),
                begun and el("span", _MOVE_FIRST),
                controls.button(
                    msg("Let in"), Action(f"let-in:{device}", admission.let_in, device)
                ),
                controls.button(msg("No"), Action(f"refuse:{device}", admission.withdraw, device)),
                cls="es-chips",
            )
            rows.append(el("li", row, data_key=device))
        plain = admission.undisputed() if rows else []
        everyone = Action(f"let-all-in@{code_of(plain)}", admission.let_in, *plain)
        return rows and (
            controls.scrolling(msg("Waiting to come in"), el("ul", rows, cls="es-list")),
            len(plain) > 1
            and controls.buttons(controls.button(msg("Let in all {n}", n=len(plain)), everyone)),
        )

    def _state(self) -> Markup:
        live, agenda = self.live, self.live.agenda
        end: Markup = None
        doing = msg("The class is at its lessons.")
        if agenda.quiz:
            doing = msg("The class is taking a quiz.")
        elif agenda.poll or agenda.tables:
            doing = (
                msg("The class is playing.")
                if agenda.tables
                else msg("A question is on every phone.")
            )
            label, ending = msg("End it, and go back to lessons"), Action("end", live.begin, None)
            end = self._ending.view(label, ending, live.at_stake)
        pause = Action(f"pause:{int(not agenda.paused)}", live.pause, not agenda.paused)
        return (
            controls.chip(msg("In the room: {n}", n=len(live.online())), "good"),
            el("span", msg("Every screen is paused.") if agenda.paused else doing),
            end,
            controls.toggle(msg("Pause every screen"), pause, agenda.paused, data_key="pause"),
            el(
                "a",
                msg("The projector's screen"),
                href=f"?lesson={PROJECTOR_PAGE}",
                target="_blank",
                cls="es-button",
            ),
        )
