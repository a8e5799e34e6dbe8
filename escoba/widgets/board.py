"""The one widget class: a Screen in Jupyter, for whoever is learning in this course folder."""

import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any
from weakref import WeakSet

import anywidget
import traitlets
from ipywidgets import ValueWidget  # type: ignore[import-untyped]

from escoba.engine.errors import IllegalError
from escoba.progress.learners import course_learners
from escoba.screens.panel import SCOPE, File, Panel, PersonalPanel
from escoba.screens.screen import Screen, Update, Visit, script, styles
from escoba.text import course_languages, msg
from escoba.text.languages import course_folder

_boards: WeakSet["Board"] = WeakSet()  # this kernel's


def _own_lessons(folder: Path) -> dict[str, dict[str, str]]:
    if sys.platform == "emscripten":  # the site's notebooks have no `escoba.course`
        return {}
    from escoba.course.own_lessons import own_lessons

    return own_lessons(folder)


class _Value(traitlets.Any):
    """The panel has it, and takes or refuses a new one. A validator would never see None."""

    def set(self, obj: Any, value: object) -> None:
        super().set(obj, obj._taken(value))


class Board(anywidget.AnyWidget, ValueWidget):  # type: ignore[misc]
    _esm = script() + Path(__file__).with_name("adapter.js").read_text(encoding="utf-8")
    _css = styles()

    html = traitlets.Unicode().tag(sync=True)
    art = traitlets.Dict().tag(sync=True)  # the drawings that are new in `html`
    value = _Value()
    description = traitlets.Unicode()  # `interact` needs one

    def __init__(self, build: Callable[[Visit], Panel], lang: str | None = None) -> None:
        self._learners = course_learners()
        langs = (lang,) if lang else course_languages()
        folder = course_folder()
        own = partial(_own_lessons, folder)
        visit = Visit(self._learners.present(), langs, folder, self._learners, own_lessons=own)
        self._screen, self._chosen = Screen(build, visit), ""
        self._follow_language()
        super().__init__()
        self.add_class("escoba-widget")
        self.on_msg(self._receive)
        self._show(self._screen.draw())
        _boards.add(self)

    @property
    def panel(self) -> Panel:
        return self._screen.panel

    @property
    def lang(self) -> str:
        return self._screen.lang

    def _taken(self, value: object) -> object:
        if value != self.panel.value():
            self.panel.set_value(value)
            self._draw(self._screen.draw())
        return self.panel.value()

    def press(self, key: str, value: str | Sequence[File] | None = None) -> None:
        """Do what using the control with this `data-action` does, with the same checks."""
        files = () if value is None or isinstance(value, str) else value
        message: dict[str, object] = {"key": self._screen.unscoped(key)}
        if value is not None:
            message |= {"files": [each.name for each in files]} if files else {"value": value}
        if not (self._follow_learner() or self._screen.accepts(message) or SCOPE in key):
            raise IllegalError(msg("This board has no control {key} that takes that.", key=key))
        self._finish(self._screen.receive(message, [each.content for each in files]))

    def _receive(self, _: object, content: dict[str, Any], buffers: Sequence[memoryview]) -> None:
        self.send({"heard": True})  # the work may take a while
        self._follow_learner()
        update = Update(self.html, {})
        try:
            update = self._screen.receive(content, [*map(bytes, buffers)])
            if "lacks" in content:  # the trait may hold just these, and would not be sent again
                self.send({"art": update.art})
                update = update._replace(art={})
        finally:
            self._finish(update, answer=True)

    def _follow_language(self) -> bool:
        """Whether another was chosen, on any board of a course in several languages."""
        before, chosen = self.lang, self._learners.language
        if chosen != self._chosen and chosen in self._screen.visit.langs:
            self._screen.speak(chosen)
        self._chosen = chosen
        return self.lang != before

    def _follow_learner(self) -> bool:
        return self._screen.set_learner(self._learners.present())

    def _finish(self, update: Update, *, answer: bool = False) -> None:
        self._draw(update)
        if update.download:
            self.send({"download": update.download.name}, [update.download.content])
        elif answer:
            self.send({"done": True})
        self.value = self.panel.value()  # only now, since an observer may take long, or fail
        for board in [each for each in _boards if each._learners is self._learners]:
            if board._follow_language() or board._drawn_for != board._state_of_learner():
                board._follow_learner()
                board._show(board._screen.draw())

    def _state_of_learner(self) -> object:
        if not isinstance(self.panel, PersonalPanel):
            return None
        learner = self._learners.present()
        return learner, learner.learner, self.panel.shows_progress and learner.revision

    def _show(self, update: Update) -> None:
        self._draw(update)
        self.value = self.panel.value()

    def _draw(self, update: Update) -> None:
        self._drawn_for = self._state_of_learner()
        with self.hold_sync():
            self.art, self.html = update.art, update.html

    def still(self) -> str:
        """The HTML that stands in for the board until the lesson runs."""
        return self._screen.still()

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        return {**data, "text/html": self.still()}, metadata

    def __repr__(self) -> str:
        return f"<escoba widget: {self.panel.title()}>"
