"""WebSockets. The event loop only carries messages, so no slow press holds up another pupil's."""

import asyncio
import json
import logging
import math
import time
from collections.abc import Collection, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

from tornado.websocket import WebSocketClosedError, WebSocketHandler

from escoba.pages.open_boards import Json, Tab
from escoba.pages.serving.handlers import Guarded

SEND_AGAIN, DISPLACED, CLOSED, FULL = 4001, 4002, 4003, 1013  # as socket.js knows them
SILENCE = 15  # seconds, after which a phone counts as gone
BEAT = 2  # seconds between two signs of life
SOCKETS = 480  # fewer than the room's connections, so that pages still load
LARGE_MESSAGE = 12 << 20  # bytes, from the laptop itself
_NAME_LIMIT = 200  # characters in a page's name


class Visitor:
    """One tab. `serve` may take long, and runs in a thread, but never twice at once."""

    pupil = ""

    def __init__(self, lang: str) -> None:
        self.tab = Tab(lang)
        self.wanted: str | None = None  # until the page asks
        self.choices = 0  # of a page

    def serve(self, message: Mapping[str, Any] | None = None) -> Json:
        """Answer a message. With none, give whatever has changed."""
        if message and isinstance(name := message.get("open"), str):
            self.wanted, self.choices, message = name[:_NAME_LIMIT], self.choices + 1, None
        if self.wanted is None:
            return {}
        out = self._show(self.wanted, message)
        board = message and message.get("board")
        return out | {"done": board[: 3 * _NAME_LIMIT]} if isinstance(board, str) else out

    def _show(self, wanted: str, message: Mapping[str, Any] | None) -> Json:
        raise NotImplementedError

    def leave(self) -> None:
        return None


class Switchboard:
    """The open sockets. Use it on the event loop only."""

    def __init__(self) -> None:
        self.sockets: list[Socket] = []
        self.workers = ThreadPoolExecutor(SOCKETS)  # a thread starts only if none is idle

    def refresh(self, pupils: Collection[str] | None) -> None:
        """These pupils' tabs, or everyone's. The teacher's always."""
        for socket in self.sockets:
            own = socket.visitor.pupil, socket.device
            if pupils is None or not socket.device or any(each in pupils for each in own):
                socket.refresh()

    def beat(self) -> None:
        """Tell each page that the room is there, and find the phones that no longer are."""
        for socket in [*self.sockets]:
            if time.monotonic() - socket.heard_at > SILENCE:
                socket.dismiss(None)
            else:
                socket.say({})
                with suppress(WebSocketClosedError):
                    socket.ping()


class Socket(Guarded, WebSocketHandler):
    visitor: Visitor
    device = ""  # none for the teacher
    pause = 0.0

    def initialize(self) -> None:
        super().initialize()
        self.board: Switchboard = self.settings["board"]
        self._turn = asyncio.Lock()
        self.heard_at = time.monotonic()
        self._stale = False
        self._refreshing: asyncio.Task[None] | None = None

    def check_origin(self, origin: str) -> bool:
        return origin == f"http://{self.request.host}"

    def get_compression_options(self) -> dict[str, Any] | None:
        browser = self.request.headers.get("User-Agent", "")
        if "AppleWebKit" in browser and "Chrome" not in browser:
            return None  # Safari can drop a socket that compresses (WebKit bug 228296)
        return {"compression_level": 3, "mem_level": 4}

    def admit(self, visitor: Visitor) -> None:
        self.set_nodelay(True)
        self.visitor = visitor
        self.board.sockets.append(self)

    def is_welcome(self) -> bool:
        return True

    def say(self, update: Json) -> "asyncio.Future[None] | None":
        with suppress(WebSocketClosedError):
            sent = self.write_message(
                json.dumps(update, ensure_ascii=False).encode(errors="replace")
            )
            sent.add_done_callback(lambda each: each.cancelled() or each.exception())
            return sent
        return None

    async def _serve(self, message: Mapping[str, Any] | None) -> None:
        async with self._turn:
            if self not in self.board.sockets:
                return
            if not self.is_welcome():
                return self.close(SEND_AGAIN)
            loop = asyncio.get_running_loop()
            try:
                update = await loop.run_in_executor(self.board.workers, self.visitor.serve, message)
            except Exception:
                logging.getLogger(__name__).exception("a tab failed")
                return self.close()
            if update and (sent := self.say(update)):
                _, unsent = await asyncio.wait([sent], timeout=SILENCE)
                if unsent:  # a phone that does not read gets no more
                    self.dismiss(None)

    async def on_message(self, message: str | bytes) -> None:
        """Tornado reads nothing more from this socket meanwhile, not even a pong."""
        self.heard_at = math.inf
        try:
            await self._answer(message)
        finally:
            self.heard_at = time.monotonic()

    def on_pong(self, data: bytes) -> None:
        self.heard_at = time.monotonic()

    def dismiss(self, code: int | None) -> None:
        """Without waiting for the phone to agree."""
        self.close(code)
        self.on_close()

    async def _answer(self, message: str | bytes) -> None:
        try:
            read = json.loads(message)
        except (ValueError, RecursionError):
            return
        if isinstance(read, dict):
            await self._serve(read)
            for other in self.board.sockets:
                if other is not self and other.device in (self.device, ""):
                    other.refresh()

    def refresh(self) -> None:
        self._stale = True
        if not self._refreshing or self._refreshing.done():
            self._refreshing = asyncio.ensure_future(self._refresh())

    async def _refresh(self) -> None:
        while self._stale:
            self._stale = False
            await self._serve(None)
            await asyncio.sleep(self.pause)

    def on_close(self) -> None:
        async def leave() -> None:
            async with self._turn:
                self.visitor.leave()

        if self in self.board.sockets:
            self.board.sockets.remove(self)
            self._leaving = asyncio.ensure_future(leave())
