"""A pupil's tab and a teacher's, apart from the socket that carries them."""

from collections.abc import Callable, Mapping
from contextlib import ExitStack, suppress
from itertools import product
from pathlib import PurePath
from threading import RLock
from typing import Any

from escoba.classroom.classes.roster import Pupil
from escoba.classroom.ledger.database import update
from escoba.engine.errors import EscobaError
from escoba.files.disk import trouble
from escoba.pages.lesson_pages import Library
from escoba.pages.open_boards import Json, OpenBoards
from escoba.pages.page import Page
from escoba.pages.serving.sockets import Visitor
from escoba.progress.store import Progress
from escoba.room.screens.entrance_tab import Laptop
from escoba.room.screens.room_console import PROJECTOR_PAGE, RoomConsole, Tabs
from escoba.room.screens.room_stage import RoomStage
from escoba.room.server import guards, pupil_pages
from escoba.room.state.admission import Admission, Caller
from escoba.room.state.pupil_state import PupilState
from escoba.room.state.room import Room
from escoba.screens.screen import Visit
from escoba.text import Message, language, languages, msg


def for_pupil(error: EscobaError | OSError) -> Message:
    """A phone is never shown a path of the teacher's laptop."""
    if isinstance(error, EscobaError) and not _names_a_path(error.message):
        return error.message
    return msg("The teacher's laptop could not do that. Try again, or tell your teacher.")


def _names_a_path(value: object) -> bool:
    if isinstance(value, Message):
        return any(map(_names_a_path, value.values.values()))
    return isinstance(value, PurePath)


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

    def _tell_table(self, uid: str) -> None:
        table = (tables := self.live.agenda.tables) and tables.table_of(uid)
        self.live.tell([*filter(None, table.people)] if table else ())

    def _show(self, wanted: str, message: Mapping[str, Any] | None) -> Json:
        with ExitStack() as working:
            if pupil := self._holder():
                working.enter_context(self.live.state(pupil.uid).lock)
                if (still := self._holder()) is None or still.uid != pupil.uid:  # it was just moved
                    working.close()
                    return self._show(wanted, None)
            if (pupil.uid if pupil else "") != self.pupil:
                self.leave()
                # Nothing passes to the next.
                self._joining_boards, message = self.pages.without_learner(), None
                if pupil:
                    self.pupil, self._had_name = pupil.uid, True
                    self._state = self.live.state(pupil.uid)
                    self._state.arrive(self)
                    self._tell_table(pupil.uid)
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
        if pupil and not now.phone(pupil.uid).noted:
            own["code"] = language(self.tab.lang).localise(now.own_code(pupil.uid))
        said, self._said = self._said, own
        return {key: value for key, value in own.items() if said.get(key) != value}

    def _show_pupil(self, pupil: Pupil, wanted: str, message: Mapping[str, Any] | None) -> Json:
        live, state, uid, out = self.live, self._state, pupil.uid, {}
        state.follow(pupil, live.now)
        state.progress.set_homework(live.now.current_homework(state.progress.today))
        if message and message.get("noted") and not live.now.phone(uid).noted:
            with suppress(EscobaError, OSError), live.changing([uid]) as db:
                update(db, "pupil", uid, noted=1)
        if self._choices != self.choices:
            self._choices, self._sent_to = self.choices, ""
            self._seen = live.agenda.sending.at if live.agenda.sending else None
            live.opened(uid, wanted)
        if (sent := live.follow(uid, self._seen)) and sent != self._sent_to:
            out["sent"] = self.wanted = self._sent_to = wanted = sent
        page = pupil_pages.activity_page(live, pupil) or pupil_pages.chosen_page(
            live, pupil, self.pages.library, wanted, self.tab.lang
        )
        state.place = page.title
        return out | self.tab.show(self.pages.open_boards(state), page, message)
