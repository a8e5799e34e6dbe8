"""Serve a built site's files."""

import asyncio
import errno
from collections.abc import Callable
from pathlib import Path, PurePath

from tornado.netutil import bind_sockets
from tornado.web import Application, HTTPError, StaticFileHandler

from escoba.engine.errors import IllegalError
from escoba.pages.serving.connections import Connections, PlainServer, allow_open_files
from escoba.pages.serving.handlers import TYPES
from escoba.site.building import STAMP
from escoba.text import msg


class SiteFiles(StaticFileHandler):
    def parse_url_path(self, url_path: str) -> str:
        path = super().parse_url_path(url_path)
        if any(part.startswith(".") for part in PurePath(path).parts):
            raise HTTPError(404)  # such as .git, which may lie beside the site
        return path

    def get_content_type(self) -> str:
        return TYPES.get(PurePath(self.absolute_path or "").suffix, "application/octet-stream")

    def compute_etag(self) -> None:
        """Tornado would remember each file's, and so hide a site that is built again."""


def _listen(server: PlainServer, host: str, port: int) -> int:
    busy = IllegalError(msg("Port {port} is busy or not allowed. Choose another.", port=str(port)))
    if not 0 <= port < 1 << 16:
        raise busy
    try:
        sockets = bind_sockets(port, host)
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) in (errno.EADDRINUSE, errno.EACCES):
            raise busy from None
        raise IllegalError(
            msg("This computer cannot serve at {address}", address=f"{host}:{port}")
        ) from None
    server.add_sockets(sockets)
    return int(sockets[0].getsockname()[1])


async def serve_site(folder: Path, host: str, port: int, ready: Callable[[int], None]) -> None:
    """Until it is stopped. `ready` is given the port."""
    if not (folder / STAMP).is_file():
        raise IllegalError(
            msg(
                "{path} holds no site. Build one with {command}", path=folder, command="escoba site"
            )
        )
    allow_open_files()
    files = {"path": str(folder), "default_filename": "index.html"}
    app = Application([("/(.*)", SiteFiles, files)], log_function=lambda handler: None)
    ready(_listen(PlainServer(app, Connections()), host, port))
    await asyncio.Event().wait()
