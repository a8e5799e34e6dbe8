"""`escoba app`: the course's pages on this computer, with no code and nothing to run."""

import asyncio
import os
import secrets
import threading
import webbrowser
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from escoba.course import shown_languages
from escoba.course.own_lessons import own_lessons
from escoba.pages import page_shell
from escoba.pages.lesson_pages import START, Library
from escoba.pages.open_boards import Json, OpenBoards
from escoba.pages.serving.handlers import (
    COOKIE,
    LAPTOP_NAMES,
    LOOPBACK,
    Guarded,
    application,
    shell,
)
from escoba.pages.serving.sockets import BEAT, LARGE_MESSAGE, Socket, Switchboard, Visitor
from escoba.progress.learners import course_learners
from escoba.screens.screen import Visit
from escoba.text import Message, languages, msg


class _Course:
    """What all the tabs share. They take turns."""

    def __init__(self, folder: Path) -> None:
        learners = course_learners()
        self.library, self.lock = Library(folder, own_computer=True), threading.Lock()
        own = partial(own_lessons, folder)
        visit = Visit(learners.present(), languages(), folder, learners, own_lessons=own)
        self.open_boards = OpenBoards(visit)


class _Tab(Visitor):
    def __init__(self, course: _Course, lang: str) -> None:
        super().__init__(lang)
        self.course = course

    def _show(self, wanted: str, message: Mapping[str, Any] | None) -> Json:
        library, lang = self.course.library, self.tab.lang
        with self.course.lock:
            page = library.page(wanted, lang) or library.page(START, lang)
            return self.tab.show(self.course.open_boards, page, message) if page else {}


class _Private(Guarded):
    @property
    def cookie(self) -> str:
        return f"escoba-app-{self.settings['port']}"  # a cookie does not tell ports apart

    def prepare(self) -> None:
        super().prepare()
        self.check_token(self.settings["token"], self.cookie)

    def refusal(self) -> Message:
        return msg("Open the address that escoba printed when it started.")


class _Page(_Private):
    def get(self, lang: str | None) -> None:
        self.set_cookie(self.cookie, self.settings["token"], **COOKIE)
        self.finish(shell(lang or self.lang, "/{}/", page_shell.place_links()))


class _AppSocket(_Private, Socket):
    def open(self, *args: str, **kwargs: str) -> None:
        self.admit(_Tab(self.settings["course"], args[0]))


def run_app(
    folder: Path, lang: str, *, port: int, browser: bool, ready: Callable[[str], None]
) -> None:
    """Serve `folder` until interrupted. `ready` gets the address of the first lesson."""
    os.chdir(folder)  # where a lesson's cells would run in Jupyter
    token, board, codes = secrets.token_hex(24), Switchboard(), "|".join(languages())
    address = f"http://{LOOPBACK}:{port}/?token={token}"

    async def serve() -> None:
        application(
            [(rf"/(?:({codes})/?)?", _Page), (rf"/({codes})/socket", _AppSocket)],
            shown_languages(lang)[0],
            lambda: LAPTOP_NAMES,
            board=board,
            course=_Course(folder),
            token=token,
            port=port,
            websocket_max_message_size=LARGE_MESSAGE,
        ).listen(port, LOOPBACK)
        ready(address)
        if browser:
            threading.Thread(target=webbrowser.open, args=[address]).start()
        while True:
            await asyncio.sleep(BEAT)
            board.beat()

    with suppress(KeyboardInterrupt):
        asyncio.run(serve())
