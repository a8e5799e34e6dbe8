"""A pupil's tab and a teacher's, apart from the socket that carries them."""

from collections.abc import Callable, Mapping
from contextlib import ExitStack, suppress
from itertools import product
from threading import RLock
from typing import Any

from escoba.classroom.classes.roster import Pupil
from escoba.classroom.ledger.database import update
from escoba.classroom.live.admission import Admission, Caller
from escoba.classroom.live.pupil_state import PupilState
from escoba.classroom.live.room import Room
from escoba.engine.errors import EscobaError
from escoba.files import for_pupil, trouble
from escoba.pages.lesson_pages import Library
from escoba.pages.open_boards import Json, OpenBoards
from escoba.pages.page import Page
from escoba.progress.store import Progress
from escoba.room import guards, pupil_pages
from escoba.screens.room.entrance_tab import Laptop
from escoba.screens.room.room_console import PROJECTOR_PAGE, RoomConsole, Tabs
from escoba.screens.room.room_stage import RoomStage
from escoba.screens.screen import Visit
from escoba.serving.sockets import Visitor
from escoba.text import Message, language, languages, msg


class RoomPages:
    """What all the tabs of a room share."""

    def __init__(self, room: Room, laptop: Laptop) -> None:
        self.room, self.laptop, self.library = room, laptop, Library(room.course)
        self._boards: dict[PupilState, OpenBoards] = {}
        # They never wait for each other, so the projector goes on while the teacher grades.
        pages = product(("", PROJECTOR_PAGE), languages())
        self.tabs = Tabs()  # the teacher stays there when the class changes
        self.teachers = {page: (self.without_learner(trouble), RLock()) for page in pages}

    def without_learner(self, explain: Callable[..., Message] = for_pupil) -> OpenBoards:
        """For screens that have no learner. Nothing is recorded for it."""
        nobody = Progress(self.room.home / "nobody")
        return OpenBoards(Visit(nobody, languages(), self.room.course, explain=explain))

    def open_boards(self, state: PupilState) -> OpenBoards:
        if state not in self._boards:
            folder = state.progress.path.parent
            visit = Visit(
                state.progress, languages(), folder, None, guards.PUPILS_UPLOAD, for_pupil, True
            )
            self._boards[state] = OpenBoards(visit)
        return self._boards[state]


class TeachersTab(Visitor):
    def __init__(self, pages: RoomPages, lang: str) -> None:
        super().__init__(lang)
        self.pages = pages

    def _show(self, wanted: str, message: Mapping[str, Any] | None) -> Json:
        room, laptop = self.pages.room, self.pages.laptop
        name = wanted if wanted == PROJECTOR_PAGE else ""
        page = Page.of_panels(
            name,
            room.present.token,
            msg("Projector") if name else msg("The teacher's page"),
            lambda visit: (
                RoomStage(room)
                if name
                else RoomConsole(room, laptop, visit.langs[0], self.pages.tabs)
            ),
            live=True,
            alone=True,
        )
        open_boards, lock = self.pages.teachers[name, self.tab.lang]
        with lock:
            return self.tab.show(open_boards, page, message)


class PupilsTab(Visitor):
    def __init__(self, pages: RoomPages, lang: str, admission: Admission, caller: Caller) -> None:
        super().__init__(lang)
        self.pages = pages
        self.admission, self.live, self.caller = admission, admission.live, caller
        self._joining_boards = pages.without_learner()
        self._said: Json = {}
        self._had_name = False
        self._choices = 0
        self._seen: float | None = None  # the sending that stood when it last chose a page
        self._sent_to = ""  # until the page answers by opening it

    def leave(self) -> None:
        if self.pupil:
            self._state.leave(self)
            self._tell_table(self.pupil)
        self.pupil = ""

    def _tell_table(self, key: str) -> None:
        table = (tables := self.live.agenda.tables) and tables.table_of(key)
        self.live.tell([*filter(None, table.people)] if table else ())

    def _show(self, wanted: str, message: Mapping[str, Any] | None) -> Json:
        with ExitStack() as working:
            if pupil := self._holder():
                working.enter_context(self.live.state(pupil.key).lock)
                if (still := self._holder()) is None or still.key != pupil.key:  # it was just moved
                    working.close()
                    return self._show(wanted, None)
            if (pupil.key if pupil else "") != self.pupil:
                self.leave()
                # Nothing passes to the next.
                self._joining_boards, message = self.pages.without_learner(), None
                if pupil:
                    self.pupil, self._had_name = pupil.key, True
                    self._state = self.live.state(pupil.key)
                    self._state.arrive(self)
                    self._tell_table(pupil.key)
            if pupil:
                return self._show_pupil(pupil, wanted, message) | self._own(pupil)
        joining = pupil_pages.joining_page(self.admission, self.caller, self._had_name)
        return self.tab.show(self._joining_boards, joining, message) | self._own(None)

    def _holder(self) -> Pupil | None:
        with suppress(EscobaError, OSError):  # the teacher's page says why
            self.live.refresh()
        return self.live.now.on_device.get(self.caller.device)

    def _own(self, pupil: Pupil | None) -> Json:
        """Their name, and their code until they have written it down. Only what has changed."""
        now, own = self.live.now, {"name": pupil.name if pupil else "", "code": ""}
        if pupil and not now.phone(pupil.key).noted:
            own["code"] = language(self.tab.lang).localise(now.own_code(pupil.key))
        said, self._said = self._said, own
        return {key: value for key, value in own.items() if said.get(key) != value}

    def _show_pupil(self, pupil: Pupil, wanted: str, message: Mapping[str, Any] | None) -> Json:
        live, state, key, out = self.live, self._state, pupil.key, {}
        state.follow(pupil, live.now)
        state.progress.set_homework(live.now.current_homework(state.progress.today))
        if message and message.get("noted") and not live.now.phone(key).noted:
            with suppress(EscobaError, OSError), live.changing([key]) as db:
                update(db, "pupil", key, noted=1)
        if self._choices != self.choices:
            self._choices, self._sent_to = self.choices, ""
            self._seen = live.agenda.sending.at if live.agenda.sending else None
            live.opened(key, wanted)
        if (sent := live.follow(key, self._seen)) and sent != self._sent_to:
            out["sent"] = self.wanted = self._sent_to = wanted = sent
        page = pupil_pages.activity_page(live, pupil) or pupil_pages.chosen_page(
            live, pupil, self.pages.library, wanted, self.tab.lang
        )
        state.place = page.title
        return out | self.tab.show(self.pages.open_boards(state), page, message)
