"""Positions on white, and the standalone pages that hold them."""

import re
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import Any

from escoba.classroom.paper.looks import Look
from escoba.drawing.art.faces import Faces, back_of, face_svg
from escoba.drawing.art.signs import sign
from escoba.drawing.colours import COLOURS_CSS, CREAM, FELT, GOLD
from escoba.drawing.document import document
from escoba.drawing.markup import DIR, Element, Markup, Rendered, el, render
from escoba.drills.questions import Question
from escoba.engine.cards import Card, Suit
from escoba.files.user_files import words
from escoba.text import Ltr, card_name, msg, suit_name

_HOW_TO_PRINT = msg(
    "To print, press {keys}. Keep the size at 100%, and turn off “Headers and footers”.",
    keys=Ltr("Ctrl+P"),
)
_INKS = {
    f"background-color:{FELT}": "background:none",
    f"background-color:{CREAM}": "border:1px solid #000",
    f"background-color:{GOLD}": "border:3px solid #000",
    GOLD: "#000",
    CREAM: "#000",
}


def on_white(node: Markup, draw: Callable[[Card], Markup]) -> Markup:
    """A still made for the felt, in black on white, with its cards drawn by `draw`."""
    if not isinstance(node, Element):
        return node
    if node.tag == "img" and node.attributes.get("data-card"):
        return draw(Card.parse(str(node.attributes["data-card"])))
    attributes = dict(node.attributes)
    for felt, ink in _INKS.items() if "style" in attributes else ():
        attributes["style"] = str(attributes["style"]).replace(felt, ink)
    return Element(node.tag, tuple(on_white(child, draw) for child in node.children), attributes)


@cache
def _card(card: Card, look: Look) -> Rendered:
    """The drawing, with its number and suit in print below, which no copier can blur."""
    face = el("svg", el("use", href=f"#card-{card}"), viewBox="0 0 200 310", aria_hidden="true")
    label = el("span", el("b", look.number(card)), " ", suit_name(card.suit), dir=DIR)
    named = {"data_card": str(card), "role": "img", "aria_label": look.worded(card_name(card))}
    return render(el("span", face, label, cls="card", **named), look.lang)


def position(question: Question[Any], look: Look) -> Element:
    rows = [
        el(
            "div",
            el("div", row.label, cls="label"),
            el(
                "div",
                Rendered("".join([_card(c, look) for c in row.cards])) or msg("(no cards)"),
                cls="cards",
                dir="ltr",
            ),
            cls="row many" if len(row.cards) > 9 or row.name == "pile" else "row",
        )
        for row in question.rows()
    ]
    scene = question.scene()
    drawn = scene and on_white(el("div", scene, cls="scene"), lambda card: _card(card, look))
    return el(
        "div", [el("p", fact) for fact in question.facts()], el("div", rows, drawn, cls="rows")
    )


@cache
def _drawing(name: str, faces: Faces) -> str:
    """What a `<use>` refers to: card-7o, card-12o-badge, card-back or sign-o."""
    kind, which, *badge = name.split("-")
    if kind == "sign":
        return f'<g id="{name}">{sign(Suit(which), plain=faces == "numbers")}</g>'
    svg = back_of(faces) if which == "back" else face_svg(Card.parse(which), faces, bool(badge))
    address = "data:image/svg+xml," + svg.replace("%", "%25").replace("#", "%23")
    return render(el("image", id=name, width=200, height=310, href=address), "en")


@cache
def _style() -> str:
    sheets = sorted(Path(__file__).parent.glob("*.css"))
    return COLOURS_CSS + "".join(path.read_text(encoding="utf-8") for path in sheets)


def page(title: str, lang: str, parts: Markup, faces: Faces = "colour") -> bytes:
    """A whole file, which needs no other. It holds each drawing once."""
    body = "\n".join(render(part, lang) for part in el("main", parts).children)
    shown = sorted(set(re.findall(r'<use href="#([\w-]+)"', body)))
    drawings = "".join(_drawing(name, faces) for name in shown)
    hint = render(el("p", _HOW_TO_PRINT, cls="hint"), lang) * ('class="page' in body)
    defined = el("svg", el("defs", Rendered(drawings)), cls="drawings", aria_hidden="true")
    shown_parts = defined, Rendered(hint), el("main", Rendered(body))
    style = el("style", Rendered(_style()))
    return document(lang, words(title, lang), style, shown_parts, cls=faces).encode()


def table(
    head: Iterable[Markup], rows: Iterable[Iterable[Markup]], **attributes: object
) -> Element:
    top = el("thead", el("tr", [el("th", each, scope="col") for each in head]))
    body = el("tbody", [el("tr", [el("td", each) for each in row]) for row in rows])
    return el("table", top, body, **{"cls": "list", **attributes})
