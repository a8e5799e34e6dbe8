"""Keep a server's open connections under what the system can watch."""

import sys
from contextlib import suppress
from typing import Any

from tornado.http1connection import HTTP1ServerConnection
from tornado.httpserver import HTTPServer
from tornado.httputil import HTTPConnection, HTTPMessageDelegate
from tornado.iostream import IOStream
from tornado.web import Application

CONNECTIONS = 500  # past 512, Windows' `select` fails, and Tornado never reads again
IDLE_SECONDS = 10
OPEN_FILES = 1024  # macOS starts a program with 256
_TLS_HANDSHAKE = 0x16


class Connections:
    """Those of all of a server's addresses. Use it on the event loop only."""

    def __init__(self) -> None:
        self._open: set[IOStream] = set()
        self.requests: dict[IOStream, int] = {}  # awaited so far, on each that is no WebSocket

    def admit(self, stream: IOStream) -> bool:
        """When all are in use, an idle connection makes way. A WebSocket never does."""
        self._open = {each for each in self._open if not each.closed()}
        if len(self._open) >= CONNECTIONS:
            plain = [each for each in self.requests if each in self._open]
            if not plain:
                return False
            idlest = min(plain, key=self._need)
            idlest.close()
            self._open.remove(idlest)
        self._open.add(stream)
        self.requests[stream] = 0
        return True

    def _need(self, stream: IOStream) -> tuple[bool, bool]:
        """Least for one that has had its answer, since a browser opens that again by itself."""
        return stream.writing(), self.requests[stream] < 2


class PlainServer(HTTPServer):
    """A phone may try https first, and falls back on http only when that has failed."""

    def initialize(self, app: Application, connections: Connections) -> None:  # type: ignore[override]
        super().initialize(
            app, max_body_size=1024, idle_connection_timeout=IDLE_SECONDS, body_timeout=10
        )
        self.shared = connections

    def handle_stream(self, stream: IOStream, address: tuple[Any, ...]) -> None:
        def first_read(buffer: bytearray) -> int | None:
            if count := IOStream.read_from_fd(stream, buffer):
                del vars(stream)["read_from_fd"]
            return 0 if count and buffer[0] == _TLS_HANDSHAKE else count  # 0 ends the stream

        if not self.shared.admit(stream):
            stream.close()
            return
        vars(stream)["read_from_fd"] = first_read
        super().handle_stream(stream, address)

    def start_request(
        self, server_conn: object, request_conn: HTTPConnection
    ) -> HTTPMessageDelegate:
        assert isinstance(server_conn, HTTP1ServerConnection)
        self.shared.requests[server_conn.stream] += 1
        return super().start_request(server_conn, request_conn)

    def on_close(self, server_conn: object) -> None:
        """Also when the connection becomes a WebSocket."""
        assert isinstance(server_conn, HTTP1ServerConnection)
        del self.shared.requests[server_conn.stream]
        super().on_close(server_conn)


def allow_open_files() -> None:
    """Enough for every connection, and for the class's files beside them."""
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= now < OPEN_FILES:
            with suppress(ValueError, OSError):  # the system allows no more
                resource.setrlimit(resource.RLIMIT_NOFILE, (OPEN_FILES, most))
