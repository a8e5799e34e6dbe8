"""Listen on the laptop and on one of its addresses, and keep the room's clock."""

import asyncio
import gc
import logging
import sys
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import replace

from tornado.netutil import bind_sockets
from tornado.web import Application

from escoba.engine.errors import EscobaError, IllegalError
from escoba.pages.lesson_pages import NAMES
from escoba.pages.serving.connections import Connections, PlainServer, allow_open_files
from escoba.pages.serving.handlers import LAPTOP_NAMES, application
from escoba.pages.serving.sockets import BEAT, CLOSED, Switchboard
from escoba.room.screens.pupil_notices import FEEDBACK_AT
from escoba.room.server import guards, handlers
from escoba.room.server.addresses import laptop_addresses, unlikeliness
from escoba.room.server.sockets import PupilsSocket, TeachersSocket
from escoba.room.server.visitors import RoomPages
from escoba.room.state.room import Room
from escoba.room.state.room_file import LOOPBACK
from escoba.text import languages, msg

EVERY_ADDRESS = "0.0.0.0"
TICK = 0.1  # seconds
IDLE_SECONDS = 3600  # with no page open, before an unattended room closes
_SWITCH_SECONDS = 0.0005  # Python's own 5 ms would let a bot's search delay every click


class RoomServer:
    """With a `host` it stays there. Without, it follows the laptop's likeliest address."""

    def __init__(self, room: Room, lang: str, host: str | None, port: int | None) -> None:
        self.room, self.lang, self.host, self.wanted_port = room, lang, host, port
        self.pages, self.board = RoomPages(room, self), Switchboard()
        self._servers: dict[str, PlainServer] = {}
        self._connections = Connections()
        self._known = self._find_addresses()

    def _find_addresses(self) -> dict[str, str]:
        return laptop_addresses() if self.host in (None, EVERY_ADDRESS) else {str(self.host): ""}

    def addresses(self) -> dict[str, str]:
        return self._known

    def _best_address(self) -> str:
        chosen, present = self.room.file.chosen, self.room.file.address
        best, known = next(iter(self._known)), self._known
        if chosen in known or present == best or present not in known:
            return chosen if chosen in known else best
        as_good = unlikeliness(present, known[present]) == unlikeliness(best, known[best])
        return present if as_good else best

    def move_to(self, address: str) -> None:
        """From a worker thread."""
        asyncio.run_coroutine_threadsafe(self._offer(address), self._loop).result()
        self.room.update(lambda file: replace(file, chosen=address))

    def close(self) -> None:
        self._loop.call_soon_threadsafe(self._closed.set)

    def _application(self) -> Application:
        lang = "|".join(languages())
        return application(
            [
                (rf"/(?:({lang})/?|((?:\d|%\w\w)+)/?)?", handlers.PupilsPage),
                (rf"/({lang})/socket", PupilsSocket),
                (rf"/teacher(?:/({lang}))?/?", handlers.TeachersPage),
                (rf"/teacher/({lang})/socket", TeachersSocket),
                (rf"{FEEDBACK_AT}([^/]+)", handlers.Feedback),
            ],
            self.lang,
            lambda: {*LAPTOP_NAMES, *map(str.lower, self._known)},
            pages=self.pages,
            board=self.board,
            guesses={},
            websocket_max_message_size=guards.PUPILS_MESSAGE,
        )

    def _listen(self, address: str, port: int) -> int:
        try:
            sockets = bind_sockets(port, address)
        except (OSError, OverflowError, UnicodeError):
            raise IllegalError(
                msg(
                    "The room cannot use {address}. The port is busy, "
                    "or that is not this laptop's address.",
                    address=f"{address}:{port}",
                )
            ) from None
        server = PlainServer(self._app, self._connections)
        server.add_sockets(sockets)
        self._servers[address] = server
        return int(sockets[0].getsockname()[1])

    async def _offer(self, address: str, keeping: Collection[str] = ()) -> None:
        """Give the pupils this address. Phones that came by another stay connected."""
        bound = LOOPBACK if address in LAPTOP_NAMES else address
        if not {bound, EVERY_ADDRESS} & set(self._servers):
            self._listen(bound, self.room.file.port)
        for old in set(self._servers) - {bound, LOOPBACK, EVERY_ADDRESS, *keeping}:
            self._servers.pop(old).stop()
        self.room.update(lambda file: replace(file, address=address))

    async def _open(self) -> None:
        first, wanted = EVERY_ADDRESS if self.host == EVERY_ADDRESS else LOOPBACK, self.wanted_port
        if wanted is not None and not 0 <= wanted < 1 << 16:
            raise IllegalError(
                msg("Port {port} is busy or not allowed. Choose another.", port=str(wanted))
            )
        address = self._best_address()
        try:
            port = self._listen(first, self.room.file.port if wanted is None else wanted)
        except IllegalError:
            if wanted is not None:
                raise
            port = self._listen(first, 0)
        self.room.update(lambda file: replace(file, port=port))
        await self._offer(address)

    async def _keep_time(self) -> None:
        while True:
            await asyncio.sleep(TICK)
            try:
                await self._loop.run_in_executor(self.board.workers, self.room.present.tick)
            except Exception:
                logging.getLogger(__name__).exception("the clock failed")

    async def _keep_watch(self, unattended: bool) -> None:
        used_at = time.monotonic()
        while True:
            await asyncio.sleep(BEAT)
            self.board.beat()
            used_at = time.monotonic() if self.board.sockets else used_at
            if unattended and time.monotonic() - used_at > IDLE_SECONDS:
                self._closed.set()
            known = await self._loop.run_in_executor(self.board.workers, self._find_addresses)
            if known != self._known:  # a hotspot was turned on or off
                self._known = known
                self.board.refresh(())
            if (best := self._best_address()) != self.room.file.address:
                with suppress(IllegalError, OSError):  # a new address may need a moment
                    await self._offer(best, known if self.room.present.online() else ())

    def _prepare_lessons(self) -> None:
        for name in sorted(NAMES):
            if not self._closed.is_set():
                self.pages.library.page(name, self.lang)
        gc.collect()
        gc.freeze()  # every pupil waits while the collector runs, so spare it all that is loaded

    async def serve(self, ready: Callable[[], None], *, unattended: bool = False) -> None:
        """Until the teacher closes the room."""
        sys.setswitchinterval(_SWITCH_SECONDS)
        allow_open_files()
        logging.getLogger("tornado.general").setLevel(logging.ERROR)
        self._loop, self._closed = asyncio.get_running_loop(), asyncio.Event()
        self._app = self._application()
        await self._open()

        def tell(pupils: Collection[str] | None) -> None:
            with suppress(RuntimeError):  # the room has closed
                self._loop.call_soon_threadsafe(self.board.refresh, pupils)

        self.room.tell = tell
        self.board.workers.submit(self._prepare_lessons)
        duties = [*map(asyncio.create_task, (self._keep_time(), self._keep_watch(unattended)))]
        ready()
        try:
            await self._closed.wait()
        finally:
            self._closed.set()
            for duty in duties:
                duty.cancel()
            with suppress(EscobaError):
                self.room.present.check_saved()
            for server in self._servers.values():
                server.stop()
            for socket in self.board.sockets:
                socket.close(CLOSED)
            await asyncio.sleep(TICK)  # for the last messages to leave
