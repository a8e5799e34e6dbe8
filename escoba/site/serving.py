"""A file server for a built site. It takes no type from the system, which Windows can get wrong."""

import errno
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path, PurePath
from typing import Any, BinaryIO
from urllib.parse import unquote, urlsplit

from escoba.engine.errors import IllegalError
from escoba.site.building import MARK
from escoba.text import msg

TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".ipynb": "application/json",
    ".txt": "text/plain; charset=utf-8",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".woff2": "font/woff2",
    ".wasm": "application/wasm",
}


class SiteFiles(SimpleHTTPRequestHandler):
    def handle(self) -> None:
        if self.rfile.peek(1)[:1] != b"\x16":  # type: ignore[attr-defined]
            super().handle()  # or else it is https, which must fail at once

    def guess_type(self, path: Any) -> str:
        return TYPES.get(PurePath(path).suffix.lower(), "application/octet-stream")

    def send_head(self) -> BinaryIO | None:
        if "/." in unquote(urlsplit(self.path).path):  # such as .git, which may lie beside the site
            self.send_error(HTTPStatus.NOT_FOUND)
            return None
        return super().send_head()

    def list_directory(self, path: Any) -> None:
        self.send_error(HTTPStatus.NOT_FOUND)

    def log_message(self, format: str, *args: Any) -> None:
        return None


class SiteServer(ThreadingHTTPServer):
    request_queue_size = 128

    def handle_error(self, request: Any, client_address: Any) -> None:
        return None  # a page that was left while it loaded


def site_server(folder: Path, host: str, port: int) -> SiteServer:
    if not (folder / MARK).is_file():
        raise IllegalError(
            msg(
                "{path} holds no site. Build one with {command}", path=folder, command="escoba site"
            )
        )
    try:
        return SiteServer((host, port), partial(SiteFiles, directory=str(folder)))
    except (OSError, OverflowError) as error:
        if getattr(error, "errno", errno.EACCES) in (errno.EADDRINUSE, errno.EACCES):
            raise IllegalError(
                msg("Port {port} is busy or not allowed. Choose another.", port=str(port))
            ) from None
        raise IllegalError(
            msg("This computer cannot serve at {address}", address=f"{host}:{port}")
        ) from None
