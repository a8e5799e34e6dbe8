"""The room's few addresses."""

import asyncio
from math import ceil

from tornado.web import Finish, HTTPError

from escoba.classroom.book.returned import page_for_phone, returned_to
from escoba.drawing.markup import el
from escoba.pages import page_shell
from escoba.pages.serving.handlers import COOKIE, Guarded, hidden_notice, shell
from escoba.room.screens.quiz_tab import OWN_PAGE
from escoba.room.server import guards
from escoba.room.server.visitors import RoomPages
from escoba.screens import controls
from escoba.text import Message, msg

_TEACHERS_COOKIE = "escoba-teacher"
_ADDRESSES_KEPT = 10_000
_CLOSED = hidden_notice("closed", msg("The room is closed. Your work is saved."))
_OWN_CODE = hidden_notice(
    "own-code",
    (msg("Your own code is"), " ", el("b"), el("br")),
    msg("Write it down, and tell nobody. You may need it to come in on another day."),
    el("button", msg("I have written it down")),
)


class InRoom(Guarded):
    @property
    def pages(self) -> RoomPages:
        pages: RoomPages = self.settings["pages"]
        return pages

    @property
    def pass_name(self) -> str:
        """One for each class of each room, since a phone may be used in several."""
        room = self.pages.room
        return f"escoba-{guards.short_digest(f'{room.file.token} {room.present.folder.name}')}"

    def admitted_device(self) -> str | None:
        room = self.pages.room
        return guards.device_of(
            self.get_cookie(self.pass_name) or "", room.file.token, room.present
        )


class ForTeacher(InRoom):
    def prepare(self) -> None:
        super().prepare()
        self.check_token(self.pages.room.file.token, _TEACHERS_COOKIE)

    def refusal(self) -> Message:
        return msg("The teacher's page opens only on the laptop, from the link that escoba gave.")


class TeachersPage(ForTeacher):
    def get(self, lang: str | None) -> None:
        self.set_cookie(_TEACHERS_COOKIE, self.pages.room.file.token, path="/teacher", **COOKIE)
        self.finish(shell(lang or self.lang, "/teacher/{}/", above=_CLOSED, cls="escoba-wide"))


class PupilsPage(InRoom):
    def get(self, lang: str | None, code: str | None) -> None:
        self.lang = lang or self.lang
        if not self.admitted_device():
            self._admit(code or self.get_query_argument("code", None))
        own = el("a", href=f"?lesson={OWN_PAGE}", id="escoba-name", dir="auto")
        links = page_shell.place_links(), own
        self.finish(shell(self.lang, "/{}/", links, above=(_CLOSED, _OWN_CODE)))

    def _admit(self, code: str | None) -> None:
        if code is None:
            raise self._asking(200 if self.request.path == "/" else 403)
        known: dict[str, guards.Bucket] = self.settings["guesses"]
        if len(known) > _ADDRESSES_KEPT:
            del known[next(iter(known))]
        fresh = guards.Bucket(guards.GUESSES, guards.GUESSES_A_SECOND)
        guesses = known.setdefault(self.request.remote_ip or "", fresh)
        if wait := ceil(guesses.wait()):
            self.set_header("Retry-After", wait)
            raise self._asking(429, code, msg("Too many wrong codes. Wait {n} seconds.", n=wait))
        room = self.pages.room
        if not guards.is_code(code, room.present):
            guesses.take()
            raise self._asking(
                403, code, msg("That is not the code. Look at the teacher's screen.")
            )
        self.set_cookie(self.pass_name, guards.new_pass(room.file.token, room.present), **COOKIE)

    def _asking(self, status: int, typed: str = "", error: Message | None = None) -> Finish:
        box = el(
            "input",
            name="code",
            value=typed[:20],
            inputmode="numeric",
            dir="ltr",
            size=10,
            autocomplete="off",
            autofocus=True,
            required=True,
        )
        lesson = self.get_query_argument("lesson", "")[:80]
        form = el(
            "form",
            el("label", el("span", msg("The room's code")), box, cls="es-field"),
            lesson and el("input", type="hidden", name="lesson", value=lesson),
            el("button", msg("Join"), cls="es-button es-main"),
            action=f"/{self.lang}/",
            cls="es-buttons",
        )
        self.set_status(status)
        heading = el("h1", msg("Join the class"))
        return Finish(self.plain_page(heading, form, error and controls.alert(error)))


class Feedback(InRoom):
    """A pupil's own, and only from the list of their own."""

    framed_by = "self"

    async def get(self, quiz: str) -> None:
        live = self.pages.room.present
        pupil = (device := self.admitted_device()) and live.now.on_device.get(device)
        if not pupil or live.agenda.quiz:
            raise HTTPError(403)
        workers, loop = self.settings["board"].workers, asyncio.get_running_loop()
        results = await loop.run_in_executor(workers, returned_to, live.home, pupil)
        if quiz not in results:
            raise HTTPError(404)
        self.finish(await loop.run_in_executor(workers, page_for_phone, live.home, results[quiz]))
