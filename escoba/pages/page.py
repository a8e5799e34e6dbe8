"""A page: HTML that is the same for everyone, with a place for each learner's own boards."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any

from escoba.drawing.markup import DIR, Markup, el, render
from escoba.screens.panel import Panel
from escoba.screens.screen import Visit
from escoba.text import Message, msg

FAILED = msg("This part could not be shown.")


@dataclass(frozen=True)
class Recipe:
    """How to build a board for whoever opens the page."""

    build: Callable[[Visit], Panel]
    lang: str | None = None
    for_pupils: bool = True  # false for a panel that reaches beyond its learner's own files


# What a widget's function makes of its recipe. Where none is set, that is a widget for Jupyter.
HOST: ContextVar[Callable[[Recipe], Any]] = ContextVar("host")


@contextmanager
def as_recipes() -> Iterator[None]:
    """Inside, a widget's function gives its recipe, and Jupyter is never loaded."""
    before = HOST.set(lambda recipe: recipe)
    try:
        yield
    finally:
        HOST.reset(before)


@dataclass(frozen=True)
class Page:
    name: str
    edition: str  # boards keep their state for as long as this stays the same
    title: Message
    html: str  # with an empty element for each board
    recipes: Sequence[Recipe] = ()
    live: bool = False  # others change what its boards show
    alone: bool = False  # it offers no way to other pages
    code: Sequence[tuple[str, bool]] = ()  # each cell's source, and whether it gives a board

    @property
    def prefix(self) -> str:
        """Of its boards' names."""
        return f"{self.name}/{self.edition}/"

    @staticmethod
    def of_panels(
        name: str, edition: str, title: Message, *builds: Callable[[Visit], Panel], **flags: bool
    ) -> "Page":
        slots = "".join(map(slot, range(len(builds))))
        return Page(name, edition, title, slots, [*map(Recipe, builds)], code=(), **flags)


def slot(place: int) -> str:
    return f'<div class="escoba-output" data-board="{place}"></div>'


def notice(said: Markup, lang: str) -> str:
    return render(el("div", said, cls="escoba-notice", role="alert", dir=DIR), lang)
