"""The one widget class. It shows a panel's HTML, and passes clicks to the panel's actions."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from escoba.drawing.markup import DIR, LANG, Element, el, render
from escoba.drawing.pictures import GOLD, Art, caption, felt
from escoba.engine.errors import EscobaError
from escoba.files import disk_trouble
from escoba.text import Message, course_languages, language, languages, msg
from escoba.widgets.controls import alert
from escoba.widgets.panel import UPLOAD_LIMIT, Action, File, Panel
from escoba.widgets.placing import beside

HERE = Path(__file__).parent


class Board(anywidget.AnyWidget):
    _esm = (HERE / "board.js").read_text(encoding="utf-8")
    _css = "".join(path.read_text(encoding="utf-8") for path in sorted(HERE.rglob("*.css")))

    html = traitlets.Unicode().tag(sync=True)
    art = traitlets.Dict().tag(sync=True)  # the drawings of the cards in sight

    def __init__(self, panel: Panel, lang: str | None = None) -> None:
        self.panel = panel
        self.lang = language(lang or course_languages()[0]).code
        self._langs = (lang,) if lang else course_languages()
        self._error: Message | None = None
        self._pressed = ""
        self._actions: dict[str, Action] = {}
        super().__init__()
        self.on_msg(self._receive)
        self._show()

    def press(self, key: str, *values: object) -> None:
        """Do what a click on the control with this `data-action` does."""
        action = self._actions[key]
        self._error = None
        # A long job's error belongs to the press that began it.
        self._pressed = self._pressed if key.startswith("tick:") else key
        try:
            result = action.run(*values)
        except EscobaError as error:
            self._error = error.message
        except OSError as error:
            self._error = disk_trouble(error)
        else:
            if isinstance(result, File):
                self.send({"download": result.name}, [result.content])
        self._show()

    def _receive(self, _: object, content: dict[str, Any], buffers: Sequence[memoryview]) -> None:
        if content.get("key") not in self._actions:
            return self._show()  # a refresh, or a second click on a control that is gone
        values = [content["value"]] if "value" in content else []
        if "files" in content:
            if len(buffers) != len(content["files"]):
                self._pressed = content["key"]
                self._error = msg("Choose files of at most {n} MB in all.", n=UPLOAD_LIMIT >> 20)
                return self._show()
            values = [list(map(File, content["files"], map(bytes, buffers)))]
        self.press(content["key"], *values)

    def _show(self) -> None:
        actions: dict[str, Action] = {}
        art: dict[str, str] = {}

        def claim(name: str, value: object) -> tuple[str, object]:
            if isinstance(value, Action):
                actions[value.key] = value
                return name, value.key
            if isinstance(value, Art):
                art[value.key] = str(value)
                return "data-art", value.key
            return name, value

        html = render(self._frame(), self.lang, claim)
        self._actions = actions
        with self.hold_sync():
            self.art, self.html = art, html

    def _frame(self) -> Element:
        switches = [
            el(
                "button",
                language(code).name,
                cls="es-quiet",
                lang=code,
                data_key=f"lang{place}",
                data_action=Action(f"lang:{code}", setattr, self, "lang", code),
            )
            for place, code in enumerate(c for c in languages() if c != self.lang)
        ]
        title, body = self.panel.title(), el("div", self.panel.view(), cls="es-body")
        if self._error:
            error = alert(self._error)
            body = beside(body, self._pressed, error) or el(
                "div", error, body.children, cls="es-body"
            )
        return el(
            "div",
            el("div", el("strong", title), el("span", switches), cls="es-head"),
            body,
            cls="escoba",
            role="group",
            aria_label=title,
            lang=LANG,
            dir=DIR,
            data_upload_limit=UPLOAD_LIMIT,
        )

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """The widget, and a picture that stands in for it until the lesson runs."""
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        how = msg("This is only a picture. Press “▶ Start” above the lesson to bring it to life.")
        still = felt(
            caption(el("b", self.panel.title())),
            self.panel.picture(),
            el("div", how, style=f"color:{GOLD};font-size:14px;margin:8px 12px 0"),
        )
        return {**data, "text/html": render(still, self._langs)}, metadata

    def __repr__(self) -> str:
        return f"<escoba widget: {self.panel.title()}>"
