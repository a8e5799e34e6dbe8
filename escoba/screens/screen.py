"""One panel in front of one learner: a message in, and HTML out. Any transport can carry it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from escoba.drawing.colours import COLOURS_CSS
from escoba.drawing.markup import DIR, LANG, Element, el, render
from escoba.drawing.stills import STILL_NOTE_STYLE, Art, caption, felt
from escoba.engine.errors import EscobaError
from escoba.engine.round import View
from escoba.files.disk import trouble
from escoba.progress.learners import Learners
from escoba.progress.store import Progress
from escoba.screens.analysis.board import Analysis
from escoba.screens.controls import alert, button, buttons, note
from escoba.screens.error_placing import beside
from escoba.screens.felt.named_cards import with_named_cards
from escoba.screens.panel import SCOPE, UPLOAD_LIMIT, Action, File, Panel, PersonalPanel
from escoba.screens.presses import Takes, fits, what_each_takes
from escoba.text import Message, language, languages, msg

HERE = Path(__file__).parent
_LOST = {
    "data_lost_start": msg(
        "This lesson has stopped answering. Press “▶ Start” above it. If that does not help, "
        "open escoba again. What was saved is safe."
    ),
    "data_lost": msg(
        "This lesson has stopped answering. Reload the page. If that does not help, "
        "open escoba again. What was saved is safe."
    ),
}


@cache
def script() -> str:
    """One module, since a widget can import none. Its `mount` shows a screen in a page."""
    parts = sorted(HERE.glob("*.js"), key=lambda path: (path.stem == "screen", path.stem))
    return "".join(path.read_text(encoding="utf-8") for path in parts)


@cache
def styles() -> str:
    """Those of every folder of screens in the package."""
    others = set(HERE.parent.glob("**/screens/**/*.css")) - {HERE / "screen.css"}
    sheets = [HERE / "screen.css", *sorted(others, key=lambda path: path.name)]
    return COLOURS_CSS + "".join(path.read_text(encoding="utf-8") for path in sheets)


@dataclass(frozen=True)
class Visit:
    """All that a screen knows of its surroundings. It looks nothing up."""

    learner: Progress
    langs: tuple[str, ...]  # it starts in the first
    folder: Path
    learners: Learners | None = None  # who share this computer, and may take turns
    upload_limit: int = UPLOAD_LIMIT
    explain: Callable[[EscobaError | OSError], Message] = trouble
    in_class: bool = False  # so that a lesson's exercises count too
    own_lessons: Callable[[], Mapping[str, Mapping[str, str]]] = dict  # titles by name and language


class Update(NamedTuple):
    html: str
    art: dict[str, str]  # only the drawings that were not sent before, by key
    download: File | None = None


class Screen:
    def __init__(self, build: Callable[[Visit], Panel], visit: Visit) -> None:
        self._build, self.visit = build, visit
        self.lang = language(visit.langs[0]).code
        self.panel = build(visit)
        self._analysis: Panel | None = None  # in front of the panel
        self._error: Message | None = None
        self._notice: Message | None = None
        self._pressed = ""
        self._actions: dict[str, Action] = {}
        self._takes: dict[str, Takes] = {}
        self._sent: set[str] = set()

    def set_learner(self, learner: Progress) -> bool:
        """Whether that made the panel start afresh."""
        if learner is self.visit.learner:
            return False
        self.visit = replace(self.visit, learner=learner)
        if not isinstance(self.panel, PersonalPanel) or self.panel.hand_over(learner):
            return False
        self.panel, self._actions, self._error = self._build(self.visit), {}, None
        self._analysis = None
        name = learner.learner or msg("Guest")
        self._notice = msg("{name} is learning now, so this has started afresh.", name=name)
        return True

    def speak(self, lang: str) -> None:
        self.lang = lang
        self.panel.speak(lang)

    def _choose_language(self, lang: str) -> None:
        self.speak(lang)
        if self.visit.learners and len(self.visit.langs) > 1:
            self.visit.learners.choose_language(lang)

    def accepts(self, message: Mapping[str, Any]) -> bool:
        """Whether a control that is on show can have sent it."""
        key = message.get("key")
        return isinstance(key, str) and key in self._actions and fits(message, self._takes[key])

    def unscoped(self, key: str) -> str:
        """The whole key of the control that this stands for, in a view with `scoped` keys."""
        return next((each for each in self._actions if each.partition(SCOPE)[0] == key), key)

    def receive(self, message: Mapping[str, Any], buffers: Sequence[bytes] = ()) -> Update:
        """`{"key", "value" or "files"}` presses. `{"lacks"}` asks for drawings again."""
        self.visit.learner.set_zone(message.get("zone"))
        self._sent.difference_update(map(str, message.get("lacks", ())))
        if not self.accepts(message):
            return self.draw()  # a refresh, or a second click on a control that is gone
        key = message["key"]
        if "files" not in message:
            return self._press(key, *([message["value"]] if "value" in message else []))
        if (
            len(buffers) == len(message["files"])
            and sum(map(len, buffers)) <= self.visit.upload_limit
        ):
            return self._press(key, [*map(File, message["files"], buffers)])
        self._pressed = key
        self._error = msg("Choose files of at most {n} MB in all.", n=self.visit.upload_limit >> 20)
        return self.draw()

    def _press(self, key: str, *values: object) -> Update:
        action, result = self._actions[key], None
        self._error = self._notice = None
        if self._takes[key] != "time":  # a timer's error belongs to the press that began it
            self._pressed = key
        try:
            result = action.run(*values)
            if isinstance(result, View):
                self._analysis = Analysis(result)
        except (EscobaError, OSError) as error:
            self._error = self.visit.explain(error)
        file = self.panel.download(result) if isinstance(result, File) else None
        return self.draw()._replace(download=file)

    def draw(self) -> Update:
        actions: dict[str, Action] = {}
        art: dict[str, str] = {}

        def claim(name: str, value: object) -> tuple[str, object]:
            if isinstance(value, Action):
                actions[value.key] = value
                return name, value.key
            if isinstance(value, Art):
                if value.key not in self._sent:
                    art[value.key] = str(value)
                return "data-art", value.key
            return name, value

        frame = self._frame()
        html = render(frame, self.lang, claim)
        self._actions, self._takes = actions, dict(what_each_takes(frame))
        self._sent.update(art)
        return Update(html, art)

    def still(self) -> str:
        """A picture that stands in for the screen until the lesson runs."""
        how = msg("This is only a picture. Press “▶ Start” above the lesson to bring it to life.")
        picture = felt(
            caption(el("b", self.panel.title())),
            self.panel.picture(),
            el("div", how, style=STILL_NOTE_STYLE),
        )
        return render(picture, self.visit.langs)

    def _frame(self) -> Element:
        switches = [
            el(
                "button",
                language(code).name,
                cls="es-quiet",
                lang=code,
                data_key=f"lang{place}",
                data_action=Action(f"lang:{code}", self._choose_language, code),
            )
            for place, code in enumerate(c for c in languages() if c != self.lang)
        ]
        notice = self._notice and el("div", note(self._notice), cls="es-notice", data_key="notice")
        panel = self._analysis or self.panel
        close = Action("close", setattr, self, "_analysis", None)
        back = bool(self._analysis) and buttons(button(msg("Close the analysis"), close))
        title, body = panel.title(), el("div", notice, back, panel.view(), cls="es-body")
        if self._error:
            error = alert(self._error, data_pressed=True)
            body = beside(body, self._pressed, error) or el(
                "div", error, body.children, cls="es-body"
            )
        return el(
            "div",
            el("div", el("strong", title), el("span", switches), cls="es-head"),
            with_named_cards(body),
            cls="escoba",
            role="group",
            aria_label=title,
            lang=LANG,
            dir=DIR,
            data_upload_limit=self.visit.upload_limit,
            data_personal=isinstance(self.panel, PersonalPanel),
            **_LOST,
        )
