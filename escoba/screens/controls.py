"""The controls that panels are made of. Their looks are in screen.css."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date, datetime
from typing import Any
from zlib import crc32

from escoba.drawing.markup import Element, Markup, el
from escoba.drawing.stills import art, card_image, tally_rows
from escoba.drills.questions import Question
from escoba.drills.scoring.piles import by_suit
from escoba.engine.capturing import Move
from escoba.engine.cards import Card, Cards
from escoba.engine.errors import UnreadableError
from escoba.engine.scoring import Tally
from escoba.screens.panel import Action
from escoba.text import Ltr, Message, Sum, card_name, msg

FANNED = ("pile", "gone")  # rows whose cards overlap within each suit


def flag(on: bool) -> str:
    return "true" if on else "false"


def button(label: Markup, action: Action, *, main: bool = False, **attributes: object) -> Element:
    """The main button takes the focus when the focused control goes away."""
    kind = "es-button es-main" if main else "es-button"
    return el("button", label, cls=kind, data_action=action, data_focus=main, **attributes)


def guarded(label: Message, child: Element) -> Element:
    """It takes the focus in its button's place, so that no Enter too many can press that."""
    return el("div", child, role="group", aria_label=label, tabindex=-1, data_focus=True)


def toggle(label: Markup, action: Action | None, on: bool, **attributes: object) -> Element:
    """A button that stays pressed. Without an action it only shows its state."""
    return el(
        "button",
        label,
        cls="es-button",
        aria_pressed=flag(on),
        disabled=action is None,
        data_action=action,
        **attributes,
    )


def buttons(*children: Markup) -> Element:
    return el("div", children, cls="es-buttons")


def card(
    which: Card | None,
    action: Action | None = None,
    *,
    picked: bool = False,
    tone: str | None = None,
    tag: Markup = None,
    badge: bool = False,
) -> Element:
    """A card, or a back for None. `tone` is good, bad, hint or dim; `tag` is a short label."""
    classes = "es-card" + " es-picked" * picked + (f" es-{tone}" if tone else "")
    symbol = {"good": "✓", "bad": "✗", "hint": "★"}.get(tone or "")
    extras = (
        symbol and el("span", symbol, cls="es-symbol", aria_hidden="true"),
        tag is not None and el("span", tag, cls="es-tag"),
    )
    named = {
        "cls": classes,
        "data_key": which and str(which),
        "data_rank": which and str(which.rank),
    }
    if action is None or which is None:
        return el("span", card_image(which, badge=badge), extras, **named)
    return el(
        "button",
        el("img", alt="", draggable="false", src=art(which, badge)),
        extras,
        **named,
        data_card=str(which),
        aria_label=card_name(which),
        aria_pressed=flag(picked),
        data_action=action,
    )


def zone(label: Markup, cards: Iterable[Element], *more: Markup, name: str = "") -> Element:
    """A labelled row of cards on the felt. Long rows get smaller cards, and piles are fanned."""
    shown = list(cards)
    size = "es-cards es-many" if len(shown) > 6 else "es-cards"
    if name in FANNED:
        size = "es-cards es-fan"
    return el(
        "div",
        label and el("div", label, cls="es-label"),
        el("div", shown or el("span", msg("(no cards)"), cls="es-empty"), cls=size, dir="ltr"),
        more,
        cls="es-zone",
        role="group",
        aria_label=label or None,
        data_zone=name or None,
    )


def pile(label: Markup, cards: Iterable[Card]) -> Element:
    return zone(label, map(card, by_suit(Cards(cards))), name="pile")


def on_felt(*children: Markup, **attributes: object) -> Element:
    return el("div", children, **{"cls": "es-felt", **attributes})


def note(*sentences: Markup, tone: str = "info") -> Element:
    """A box of feedback: good, bad or info."""
    return el("div", [el("p", s) for s in sentences if s], cls=f"es-note es-{tone}")


def joined(sentences: Iterable[Markup]) -> list[Markup]:
    """Several sentences as one paragraph of a note."""
    return [part for sentence in sentences for part in (sentence, " ")]


def status(*children: Markup) -> Element:
    """Where feedback appears. Keep it in every view, so that screen readers announce changes."""
    return el("div", children, role="status", cls="es-status", data_key="status")


def chip(label: Markup, tone: str = "info") -> Element:
    return el("span", label, cls=f"es-chip es-{tone}")


def presence(online: bool) -> Element:
    said = msg("connected") if online else msg("not connected")
    return el("span", cls="es-dot", role="img", aria_label=said, title=said, data_on=online)


def day(which: date) -> Element:
    """The page writes it in the language's own calendar."""
    return el("time", Ltr(which.isoformat()), datetime=which.isoformat())


def moment(at: str) -> Element | None:
    """A day and its time, from a timestamp. The page writes them as it does a day."""
    try:
        when = datetime.fromisoformat(at).astimezone()
    except (ValueError, OverflowError, OSError):  # a pupil's file may say anything
        return None
    return el("time", Ltr(f"{when:%Y-%m-%d %H:%M}"), datetime=when.isoformat(timespec="seconds"))


def meter(share: float, label: Markup) -> Element:
    bar = el("span", style=f"width:{share:.0%}")
    value = round(100 * share)
    return el(
        "span", bar, cls="es-meter", role="progressbar", aria_label=label, aria_valuenow=value
    )


def field(label: Markup, action: Action, value: str = "", **attributes: object) -> Element:
    """A text box. `data_enter` names the action that the Enter key then presses."""
    defaults = {"type": "text", "dir": "auto", "autocomplete": "off", "maxlength": 300}
    box = el("input", value=value, data_action=action, **{**defaults, **attributes})
    return el("label", el("span", label), box, cls="es-field")


def menu(label: Markup, action: Action, options: Mapping[str, Markup], chosen: str) -> Element:
    listed = [
        el("option", text, value=key, selected=key == chosen) for key, text in options.items()
    ]
    return el("label", el("span", label), el("select", listed, data_action=action), cls="es-field")


def upload(label: Markup, action: Action, *, multiple: bool = False) -> Element:
    box = el("input", type="file", multiple=multiple, data_action=action)
    return el("label", label, box, cls="es-button es-upload")


def timer(milliseconds: int, action: Action, *, job: bool = False) -> Element:
    """Presses its action after a while. Give each wait a new key.

    While a `job` goes on, the press that began it is not over.
    """
    return el("span", hidden=True, data_after=milliseconds, data_action=action, data_job=job)


def sheet(head: Iterable[Markup], rows: Iterable[Iterable[Markup]]) -> Element:
    """A table whose first column heads the rows."""
    top = el("tr", [el("th", each, scope="col") if each else el("td") for each in head])
    body = [
        el("tr", el("th", first, scope="row"), [el("td", each) for each in rest])
        for first, *rest in rows
    ]
    return el("table", el("thead", top), el("tbody", body), cls="es-sheet")


def prompt(question: Question[Any], *more: Markup) -> Element:
    """The page brings it into view when the question is another."""
    which = crc32(repr(question).encode())
    return el("p", question.prompt(), more, cls="es-prompt", data_question=which)


def folded(summary: Markup, *children: Markup) -> Element:
    return details(summary, "folded", buttons(children))


def details(summary: Markup, key: str, *children: Markup) -> Element:
    return el("details", el("summary", summary), el("div", children, cls="es-stack"), data_key=key)


def step(title: Markup, *children: Markup) -> Element:
    return el("div", el("strong", title), children, cls="es-stack es-step")


def scrolling(label: Markup, *children: Markup) -> Element:
    """A long list, in a box that keeps the buttons around it in reach."""
    return el("div", children, cls="es-scrolling", role="group", aria_label=label, tabindex=0)


def alert(error: Markup, **attributes: object) -> Element:
    shown = note(error, tone="bad")
    return el("div", shown, role="alert", cls="es-alert", data_key="alert", **attributes)


def capture_tile(move: Move, *more: Markup, cls: str = "") -> Element:
    """A capture in small cards, with its sum."""
    chosen = (move.card, *move.taken)
    small = el("span", map(card, chosen), cls="es-cards es-tiny", dir="ltr")
    added = el("bdi", Sum(chosen), dir="ltr")
    return el("span", small, added, more, cls=f"es-found {cls}".strip(), data_key=str(move))


def need(enough: object, what: Message) -> None:
    """Stop an action, and ask for what it lacks."""
    if not enough:
        raise UnreadableError(what)


def toggled(picked: list[Card], clicked: Card, hand: Sequence[Card] = ()) -> list[Card]:
    """The picks after a click. At most one is from the `hand`, and it stands first."""
    if clicked in picked:
        return [each for each in picked if each is not clicked]
    if clicked in hand:
        return [clicked, *(each for each in picked if each not in hand)]
    return [*picked, clicked]


def picked_move(picked: list[Card], hand: Sequence[Card]) -> Move:
    need(picked and picked[0] in hand, msg("Choose a card from your hand first."))
    return Move(picked[0], picked[1:])


def tally_sheet(
    tallies: Sequence[Tally], names: Sequence[Markup], *more: Iterable[Markup]
) -> Element:
    return el("div", sheet(("", *names), [*tally_rows(tallies), *more]), cls="es-tight")
