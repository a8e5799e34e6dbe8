"""What a board shows: a panel, whose view is markup with actions on its controls."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from escoba.drawing.markup import Element, Markup
from escoba.drills.questions import Question, Verdict
from escoba.engine.errors import IllegalError
from escoba.progress.store import Progress
from escoba.text import Message, msg

UPLOAD_LIMIT = 8 << 20  # bytes; Jupyter drops the connection at 10 MB
SCOPE = "@"


class File(NamedTuple):
    """An uploaded file. An action that returns one has the browser download it."""

    name: str
    content: bytes


class Action:
    """A control's `data-action`: a key that is unique on its board, and what it calls.

    A field passes its value as one more argument, and a file input a list of `File`.
    If it returns a `View`, the analysis board opens there, with a way back.
    """

    def __init__(self, key: str, function: Callable[..., object], *args: object) -> None:
        self.key = key
        self.run = partial(function, *args)


def scoped(node: Markup, scope: object) -> Markup:
    """The markup with keys of its own, so that a late click cannot land on what replaces it."""
    if not isinstance(node, Element):
        return node
    attributes = {
        name: Action(f"{value.key}{SCOPE}{scope}", value.run)
        if isinstance(value, Action)
        else value
        for name, value in node.attributes.items()
    }
    return Element(node.tag, tuple(scoped(child, scope) for child in node.children), attributes)


class Panel(ABC):
    @abstractmethod
    def title(self) -> Message: ...

    @abstractmethod
    def view(self) -> Markup:
        """The markup for the present state."""

    def value(self) -> object:
        """What a notebook's code can read and observe."""
        return None

    def set_value(self, value: object) -> None:
        raise IllegalError(msg("The value of this widget can be read, but not set."))

    def speak(self, lang: str) -> None:
        """The learner has chosen this language, which what the panel prints should follow."""
        return None

    def download(self, file: File) -> File:
        """What an action gave, under the name that it is saved by."""
        return file

    def picture(self) -> Markup:
        """A still for a lesson that has not run. It must not depend on chance or progress."""
        return None

    def questions(self) -> Sequence[Question[Any]]:
        """Those that a page without boards asks in its place."""
        return ()


class AskingPanel(Panel):
    verdict: Verdict | None = None  # the last

    def value(self) -> Verdict | None:
        return self.verdict


class PersonalPanel(Panel):
    """It belongs to the learner who began it."""

    shows_progress = False  # so that it must be drawn again after each answer elsewhere

    def __init__(self, learner: Progress) -> None:
        self.learner = learner

    def hand_over(self, learner: Progress) -> bool:
        """Go on for another learner. False if it must start afresh instead."""
        return False
