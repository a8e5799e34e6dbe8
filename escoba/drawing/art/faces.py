"""The deck for paper: in colour, in ink that survives a photocopier, or as plain numbers."""

import re
from functools import cache
from typing import Literal

from escoba.drawing.art import pen
from escoba.drawing.art.back import back_svg
from escoba.drawing.art.card import card_svg, frame, picture
from escoba.drawing.art.digits import number_paths, number_width
from escoba.drawing.art.signs import BLACK, sign
from escoba.engine.cards import VALUES, Card, Suit

Faces = Literal["colour", "ink", "numbers"]
FACES: tuple[Faces, ...] = ("colour", "ink", "numbers")
_HALF_TURN = "rotate(180 100 155)"
# The colour that goes black on a suit's number cards. Coins and swords stay white.
_SOLID = {Suit.CUPS: pen.RED, Suit.CLUBS: pen.GREEN}


def number_on(rank: int, faces: Faces) -> int:
    """Number cards have no pictures, so each prints its value."""
    return VALUES[rank] if faces == "numbers" else rank


def _inked(drawing: str, solid: str | None) -> str:
    """Outlines alone: washes, patterns and pale ornament go, and fills turn white."""

    def shape(found: re.Match[str]) -> str:
        attributes = dict(re.findall(r"([\w-]+)='([^']*)'", found[2]))
        fill, stroke = attributes.get("fill"), attributes.get("stroke")
        is_ink = pen.INK in (fill, stroke) and "opacity" not in attributes
        if stroke and not is_ink and (stroke == "none" or not fill):
            attributes["display"] = "none"
        if fill and fill != "none":
            attributes["fill"] = BLACK if fill in (solid, pen.INK) else pen.WHITE
        if stroke and stroke != "none":
            attributes["stroke"] = BLACK
        attributes.pop("stroke-width", None) if fill else None
        return f"<{found[1]}{''.join(f' {k}={v!r}' for k, v in attributes.items())}{found[3]}>"

    return re.sub(r"<(\w+)([^>]*?)(/?)>", shape, drawing)


def _on_white(*parts: str) -> str:
    blank = pen.tag("rect", x=1, y=1, width=198, height=308, rx=13, fill=pen.WHITE)
    return pen.document(
        "0 0 200 310", pen.tag("g", blank + "".join(parts), stroke=BLACK, stroke_width=1.6)
    )


def _number(number: int, x: float, y: float, scale: float) -> str:
    """Centred on that point."""
    place = pen.at(x - number_width(number) * scale / 2, y - 12 * scale, scale)
    return pen.group(place, number_paths(number, BLACK))


def _number_card(card: Card) -> str:
    """A 6 and a 9 are underlined, since a card may lie either way up."""
    number, shape = number_on(card.rank, "numbers"), sign(card.suit, plain=True)
    corner = pen.group(pen.at(19, 19), number_paths(number, BLACK))
    middle = _number(number, 100, 112, 2.7) + pen.group(pen.at(100, 204, 3.6), shape)
    if number in (6, 9):
        corner += pen.tag("path", d="M18 50H34", stroke_width=2.5)
        middle += pen.tag("path", d="M80 160H120", stroke_width=5)
    corners = pen.twice("n", _HALF_TURN, corner, pen.group(pen.at(28, 66), shape))
    return _on_white(middle, corners)


def _corners(card: Card) -> str:
    own = pen.group(pen.at(19, 19), number_paths(card.rank, BLACK))
    corners = pen.twice("n", _HALF_TURN, frame(card.suit), own)
    if not (card.is_picture or card.rank == 1):  # their pips are sign enough
        return corners
    clearing = pen.tag("circle", r=13, fill=pen.WHITE, stroke="none")
    return corners + pen.group(pen.at(30, 63, 1.2), clearing, sign(card.suit))


def _badge(card: Card) -> str:
    ring = pen.tag("circle", cx=171, cy=29, r=22, fill=pen.WHITE, stroke_width=2.5)
    return ring + _number(card.value, 171, 29, 0.85)


@cache
def face_svg(card: Card, faces: Faces, badge: bool = False) -> str:
    """Only a picture card gets a `badge`, since the others are worth their number."""
    badge = badge and card.is_picture
    if faces == "colour":
        return card_svg(card, badge=badge)
    if faces == "numbers":
        return _number_card(card)
    middle = _inked(picture(card), None if card.is_picture else _SOLID.get(card.suit))
    return _on_white(middle, _corners(card), _badge(card) * badge)


@cache
def back_of(faces: Faces) -> str:
    """A lattice hides what shows through thin paper, and takes little toner."""
    if faces == "colour":
        return back_svg()
    tile = pen.tag("path", d="M0 0L14 14M14 0L0 14", stroke=BLACK, stroke_width=1.5)
    lattice = pen.tag(
        "pattern", tile, id="p", x=2, y=1, width=14, height=14, patternUnits="userSpaceOnUse"
    )
    field = pen.tag("rect", x=16, y=15, width=168, height=280, rx=6, fill="url(#p)", stroke=BLACK)
    return pen.document("0 0 200 310", pen.tag("defs", lattice), field)
