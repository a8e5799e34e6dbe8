"""What was last done to the class, and the one button that takes any of it back."""

from datetime import datetime, timedelta

from escoba.classroom import limits
from escoba.classroom.classes.folders import ClassFolder
from escoba.classroom.desk.corrections import undo
from escoba.classroom.desk.history import changed_marks, described
from escoba.classroom.ledger.acts import Done, history
from escoba.drawing.markup import Markup, el
from escoba.progress import events
from escoba.screens import controls
from escoba.screens.panel import Action
from escoba.text import msg

_RECENT = timedelta(hours=1)


def _line(home: ClassFolder, done: Done, when: Markup = None) -> Markup:
    button = controls.button(msg("Undo this"), Action(f"undo:{done.id}", undo, home, done.id))
    changes = changed_marks(done) if when else []  # or else the page has just said them
    return (
        el("div", el("span", described(done), when), button, cls="es-chips"),
        bool(changes) and controls.note(*changes),
    )


def history_bar(home: ClassFolder) -> Markup:
    """The latest stays in sight for an hour, and the others are folded away."""
    acts = history(home.ledger, limits.CORRECTIONS)
    recent = [a for a in acts[:1] if events.now() - datetime.fromisoformat(a.at) < _RECENT]
    earlier = [
        el("li", _line(home, done, (" ", el("small", controls.moment(done.at)))), data_key=done.id)
        for done in acts[len(recent) :]
    ]
    return el(
        "div",
        el("div", [_line(home, done) for done in recent], cls="es-stack"),
        bool(earlier)
        and controls.details(msg("Earlier changes"), "history", el("ul", earlier, cls="es-list")),
        cls="es-stack es-history",
        data_key="undo",
    )
