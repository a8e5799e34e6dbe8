"""A Jupyter Server extension that gives keeping.js a lesson's original, and its notices."""

import os
from pathlib import Path

import nbformat
from jupyter_server.auth.decorator import authorized
from jupyter_server.base.handlers import APIHandler
from jupyter_server.serverapp import ServerApp
from jupyter_server.utils import to_os_path, url_path_join
from tornado.web import HTTPError, authenticated

from escoba.course import BOTH, folder_language, shown_languages
from escoba.course.restoring import course_of, original_of
from escoba.drawing.markup import DIR, LANG, Markup, Rendered, el, render
from escoba.engine.errors import EscobaError
from escoba.files.disk import trouble
from escoba.text import Message, msg, translate

_COPY = el("bdi", data_copy=True)
_CLOSE = {"close": msg("Close")}
_NOTICES: dict[str, tuple[Markup, dict[str, Message]]] = {
    "offer": (
        msg(
            "This lesson has been changed, and may not work. "
            "If you bring back the original, your copy is kept beside it."
        ),
        {"restore": msg("Bring back the original"), "keep": msg("Leave it as it is")},
    ),
    "restored": (
        (msg("The original is back. Press “▶ Start”. Your copy is in this file:"), " ", _COPY),
        _CLOSE,
    ),
    "both": (
        (
            msg("This notebook was also changed in another window. That version is in this file:"),
            " ",
            _COPY,
        ),
        _CLOSE,
    ),
    "failed": (msg("The original could not be brought back. Open escoba again."), _CLOSE),
}


def _notice(said: Markup, buttons: dict[str, Message], lang: str) -> str:
    langs = shown_languages(lang)
    lines = [Rendered(render(el("p", said, lang=LANG, dir=DIR), code)) for code in langs]
    presses = [
        el("button", " · ".join(translate(label, code) for code in langs), data_press=press)
        for press, label in buttons.items()
    ]
    notice = el("div", lines, presses, id="escoba-keeping", role="alert", lang=LANG, dir=DIR)
    return render(notice, langs[0])


def _is_unreadable(path: Path) -> bool:
    try:
        nbformat.reader.reads(path.read_text(encoding="utf-8"))
    except (ValueError, AttributeError, nbformat.ValidationError):
        return True
    return False


class LessonHandler(APIHandler):
    auth_resource = "contents"

    def _notebook(self, name: str) -> tuple[Path, str]:
        """Its path, and the language of its course."""
        root = Path(self.contents_manager.root_dir)
        path = Path(os.path.normpath(to_os_path(name, str(root))))  # type: ignore[arg-type]
        if not path.is_relative_to(root):
            raise HTTPError(404)
        folder = course_of(path)
        return path, folder_language(folder) if folder else BOTH

    @authenticated
    @authorized
    def get(self, name: str) -> None:
        path, lang = self._notebook(name)
        try:
            original = original_of(path)
        except (EscobaError, OSError):
            original = None
        self.finish(
            {
                "fixed": original.fixed_cells() if original else [],
                "unreadable": original is not None and _is_unreadable(path),
                "notices": {kind: _notice(*parts, lang) for kind, parts in _NOTICES.items()},
            }
        )

    @authenticated
    @authorized
    def post(self, name: str) -> None:
        path, lang = self._notebook(name)
        try:
            if not (original := original_of(path)):
                raise HTTPError(404)
            self.finish({"copy": original.restore().name})
        except (EscobaError, OSError) as error:
            self.finish({"trouble": _notice(trouble(error), _CLOSE, lang)})


def _load_jupyter_server_extension(server: ServerApp) -> None:
    address = url_path_join(server.base_url, "escoba/lesson/(.+)")
    server.web_app.add_handlers(".*", [(address, LessonHandler)])
