"""The checks that every request passes, and the page that a socket fills."""

import hmac
from collections.abc import Callable, Collection
from pathlib import Path, PurePath
from typing import Any

from tornado.web import Application, HTTPError, RequestHandler

from escoba.drawing.markup import DIR, LANG, Markup, el
from escoba.pages import page_frame, page_shell
from escoba.text import Message, language, languages, msg

ASSETS_AT, TRANSPORT = "/assets/", "socket.js"
LOOPBACK = "127.0.0.1"
LAPTOP_NAMES = (LOOPBACK, "localhost")
COOKIE: dict[str, Any] = {"httponly": True, "samesite": "Lax", "expires_days": 365}
# Not from the system, since Windows can give a script a type that browsers refuse.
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


def same(given: str, secret: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), secret.encode())


def hidden_notice(name: str, *said: Markup) -> Markup:
    return el("div", said, id=f"escoba-{name}", cls="escoba-notice", role="alert", hidden=True)


def shell(lang: str, at: str, *links: Markup, above: Markup = None, cls: str | None = None) -> str:
    """`at` is the page's address, with its language in place of {}."""
    cut_off = msg("The connection is lost. Trying again… What was shown as saved is safe.")
    needs = msg("This page needs JavaScript. Turn it on, or try another browser.")
    notices = hidden_notice("cut-off", cut_off), above, el("noscript", needs)
    homes = {code: at.format(code) for code in languages()}
    return page_shell.shell(
        lang, ASSETS_AT, TRANSPORT, homes, *links, above=notices, data_home=homes[lang], cls=cls
    )


class Guarded(RequestHandler):
    framed_by = "none"

    def initialize(self) -> None:
        self.lang: str = self.settings["lang"]  # unless the address names another

    def set_default_headers(self) -> None:
        self.clear_header("Server")
        self.set_header("Cache-Control", "no-store")
        self.set_header("Referrer-Policy", "same-origin")
        self.set_header("X-Content-Type-Options", "nosniff")

    def prepare(self) -> None:
        host, origin = self.request.host, self.request.headers.get("Origin")
        known = self.request.host_name in self.settings["hosts"]()
        if not known or origin not in (None, f"http://{host}"):
            raise HTTPError(403)
        self.set_header(
            "Content-Security-Policy",
            f"default-src 'self' ws://{host}; img-src 'self' data:; style-src 'self' "
            "'unsafe-inline'; base-uri 'none'; form-action 'self'; "
            f"frame-ancestors '{self.framed_by}'",
        )

    def is_on_laptop(self) -> bool:
        connection: Any = self.request.connection
        reached = connection.stream.socket.getsockname()[0] if connection.stream else LOOPBACK
        return self.request.remote_ip == reached == LOOPBACK

    def check_token(self, token: str, cookie: str) -> None:
        given = self.get_query_argument("token", None) or self.get_cookie(cookie) or ""
        here = self.is_on_laptop() and self.request.host_name in LAPTOP_NAMES
        if not (here and same(given, token)):
            raise HTTPError(403)

    def plain_page(self, *parts: Markup) -> str:
        others = [
            el("a", language(code).name, href=f"/{code}/", lang=code)
            for code in languages()
            if code != self.lang
        ]
        board = el("div", el("div", parts, cls="es-body"), cls="escoba", lang=LANG, dir=DIR)
        bar, main = page_frame.top_bar(self.lang, others), el("main", board, cls="escoba-lesson")
        return page_shell.styled(self.lang, ASSETS_AT, None, bar, main)

    def refusal(self) -> Message:
        return msg("This page is not for you, or it does not exist.")

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        home = el("a", msg("The start page"), href="/")
        self.finish(self.plain_page(el("p", self.refusal()), home))


class Missing(Guarded):
    def prepare(self) -> None:
        super().prepare()
        raise HTTPError(404)


class Asset(Guarded):
    def get(self, name: str) -> None:
        if (text := self.settings["assets"].get(name)) is None:
            raise HTTPError(404)
        self.set_header("Content-Type", TYPES[PurePath(name).suffix])
        self.set_header("Cache-Control", "no-cache")
        self.finish(text)


def application(
    routes: list[Any], lang: str, hosts: Callable[[], Collection[str]], **settings: Any
) -> Application:
    transport = Path(__file__).with_name(TRANSPORT).read_text(encoding="utf-8")
    return Application(
        [*routes, (rf"{ASSETS_AT}([\w.]+)", Asset)],
        default_handler_class=Missing,
        assets=page_shell.assets() | {TRANSPORT: transport},
        compress_response=True,
        log_function=lambda handler: None,  # the addresses hold the token and the code
        lang=lang,
        hosts=hosts,
        **settings,
    )
