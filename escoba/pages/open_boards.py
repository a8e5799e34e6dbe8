"""A learner's boards, and a browser tab that shows some: JSON values in, and JSON values out.

A tab receives `{"board", "key", "value" or "files" and "contents"}`, as screen.js sends them.
It gives any of `{"page", "art", "boards", "done", "download"}`, as lesson_page.js takes them.
"""

import binascii
import re
from base64 import b64decode, b64encode
from collections import OrderedDict
from collections.abc import Container, Mapping
from dataclasses import replace
from functools import cache
from typing import Any

from escoba.drawing.stills import art
from escoba.engine.cards import DECK
from escoba.engine.errors import EscobaError
from escoba.pages.page import FAILED, Page, Recipe, notice
from escoba.screens.panel import File
from escoba.screens.screen import Screen, Visit
from escoba.text import translate

OPEN_PAGES = 8  # for each learner. The boards of the page least lately used start afresh.
Json = dict[str, Any]
_ART_KEY = re.compile(r'data-art="([\w+]+)"')


@cache
def _drawings() -> dict[str, Any]:
    return {
        f"{card or 'back'}{'+' * badge}": (card, badge)
        for card in (*DECK, None)
        for badge in (False, True)
    }


def art_in(html: str, known: Container[str] = ()) -> dict[str, str]:
    keys = (key for key in _ART_KEY.findall(html) if key in _drawings() and key not in known)
    return {key: str(art(*_drawings()[key])) for key in keys}


def page_update(page: Page, lang: str) -> Json:
    about = {"name": page.name, "title": translate(page.title, lang), "html": page.html}
    return about | {"prefix": page.prefix, "alone": page.alone}


class _Board:
    """A screen, and its latest HTML. A fault in it leaves the rest of the page standing."""

    def __init__(self, recipe: Recipe, visit: Visit) -> None:
        self.recipe, self.visit, self.html = recipe, visit, ""
        self.lang = visit.langs[0]
        self.screen: Screen | None = None

    def speak(self, lang: str) -> None:
        if lang != self.lang:
            self.lang, self.html = lang, ""
            if self.screen and not self.recipe.lang:
                self.screen.speak(lang)

    def receive(self, message: Mapping[str, Any], buffers: list[bytes]) -> File | None:
        try:
            if not self.screen:
                langs = (self.recipe.lang or self.lang,)
                self.screen = Screen(self.recipe.build, replace(self.visit, langs=langs))
            update = self.screen.receive(message, buffers)
        except EscobaError as error:
            self.html = notice((FAILED, " ", self.visit.explain(error)), self.lang)
        except Exception:
            import logging  # only now, since a phone waits for every import

            logging.getLogger(__name__).exception("a board failed")
            self.html, self.screen = notice(FAILED, self.lang), None
        else:
            self.html = update.html
            return update.download
        return None

    @property
    def shows_progress(self) -> bool:
        return bool(self.screen and getattr(self.screen.panel, "shows_progress", False))


class OpenBoards:
    """Its tabs share its boards, and must take turns with them."""

    def __init__(self, visit: Visit) -> None:
        self.visit = visit
        self._open: OrderedDict[str, tuple[str, list[_Board]]] = OrderedDict()

    def follow_learner(self) -> None:
        """Where several share a device, every board goes to the one who is chosen now."""
        if not (learners := self.visit.learners):
            return
        self.visit = replace(self.visit, learner=(present := learners.present()))
        for board in (each for _, boards in self._open.values() for each in boards):
            if board.visit.learner is not present:
                board.visit, board.html = replace(board.visit, learner=present), ""
                if board.screen:
                    board.screen.set_learner(present)

    def boards(self, page: Page, lang: str) -> list[_Board]:
        if self._open.get(page.name, (None,))[0] != page.edition:
            visit = replace(self.visit, langs=(lang,))
            self._open[page.name] = page.edition, [_Board(each, visit) for each in page.recipes]
        self._open.move_to_end(page.name)
        if len(self._open) > OPEN_PAGES:
            self._open.popitem(last=False)
        return self._open[page.name][1]


class Tab:
    """It sends only what its browser does not have yet."""

    def __init__(self, lang: str) -> None:
        self.lang = lang
        self._shown: object = None
        self._html: dict[str, str] = {}  # by board
        self._art: set[str] = set()

    def show(
        self, open_boards: OpenBoards, page: Page, message: Mapping[str, Any] | None = None
    ) -> Json:
        """Act on any message for a board. One for a board that has gone presses nothing."""
        out: Json = {}
        open_boards.follow_learner()
        prefix, asked = page.prefix, (message or {}).get("board")
        if is_new := (shown := (prefix, page.title, page.html)) != self._shown:
            self._shown, self._html = shown, {}
            out["page"] = page_update(page, self.lang)
        boards = {
            f"{prefix}{n}": each for n, each in enumerate(open_boards.boards(page, self.lang))
        }
        for board in boards.values() if is_new or message else ():
            board.speak(self.lang)
        pressed = boards.get(asked) if isinstance(asked, str) else None
        if message and pressed and (file := pressed.receive(_for_screen(message), _files(message))):
            out["download"] = {"name": file.name, "content": b64encode(file.content).decode()}
        open_boards.follow_learner()
        for board in boards.values():
            stale = is_new or page.live or not board.html or board.shows_progress
            if stale and not (board is pressed and board.html):
                board.receive({}, [])
        changed = {name: b.html for name, b in boards.items() if b.html != self._html.get(name)}
        self._html |= changed
        lacking = art_in("".join([*changed.values(), page.html if is_new else ""]), self._art)
        self._art.update(lacking)
        out |= {"boards": changed, "art": lacking}
        return {key: value for key, value in out.items() if value}


def _for_screen(message: Mapping[str, Any]) -> Json:
    return {key: message[key] for key in ("key", "value", "files", "zone") if key in message}


def _files(message: Mapping[str, Any]) -> list[bytes]:
    try:
        return [b64decode(content) for content in message.get("contents", ())]
    except (binascii.Error, TypeError, ValueError):
        return []
