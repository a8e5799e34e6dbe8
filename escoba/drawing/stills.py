"""Still pictures. They use only `<img>` and `style=`, which an untrusted notebook keeps."""

from collections.abc import Iterable, Sequence
from functools import cache
from urllib.parse import quote

from escoba.drawing.art import back_svg, card_svg
from escoba.drawing.colours import CREAM, FELT, GOLD
from escoba.drawing.markup import DIR, LANG, Element, Markup, el, render
from escoba.engine.cards import Card
from escoba.engine.hooks import Drawable
from escoba.engine.scoring import Tally
from escoba.text import Message, card_name, course_languages, msg, side_name

FONTS = "Vazirmatn, 'Segoe UI', Tahoma, 'Geeza Pro', 'Noto Sans Arabic', system-ui, sans-serif"
STILL_NOTE_STYLE = f"color:{GOLD};font-size:14px;margin:8px 12px 0"  # also finds that note again
LINES = {
    "cards": msg("Cards"),
    "coins": msg("Coins"),
    "seven_of_coins": msg("Seven of coins"),
    "primera": msg("Primera"),
    "escobas": msg("Escobas"),
}


class Art(str):
    """The `data:` address of a card's drawing. A widget sends each only once, by its `key`."""

    key: str


DRAWN: dict[str, str] = {}  # by key. The site fills it ahead, to spare a phone the drawing


@cache
def art(card: Card | None, badge: bool = False) -> Art:
    """A card's face, or the back for None."""
    key = f"{card or 'back'}{'+' if badge else ''}"
    if key not in DRAWN:
        svg = card_svg(card, badge=badge) if card else back_svg()
        DRAWN[key] = "data:image/svg+xml," + quote(svg, safe=" '=/:,.()-;")
    address = Art(DRAWN[key])
    address.key = key
    return address


def card_image(card: Card | None, *, badge: bool = False, **attributes: object) -> Element:
    name = card_name(card) if card else msg("a card face down")
    return el("img", alt=name, data_card=card and str(card), **attributes, src=art(card, badge))


def still_card(
    card: Card | None, width: int = 72, most: str = "21vw", badge: bool = False
) -> Element:
    style = f"margin:3px;vertical-align:middle;max-width:{most};height:auto"
    return card_image(card, badge=badge, width=width, style=style)


def with_note(card: Card, note: Markup) -> Element:
    """A card of a row. One that a sentence points to has a note, and a frame round both."""
    style = "display:inline-block;vertical-align:top;border-radius:8px"
    if not note:
        return el("span", still_card(card, 60), style=style)
    word = el("div", el("b", note), dir=DIR, style="color:#1c1b18;font-size:13px")
    return el("span", still_card(card, 60), word, style=f"{style};background-color:{GOLD}")


def sign(text: Markup) -> Element:
    """A plus, an arrow or a total between cards."""
    return el("span", text, style="font-size:24px;margin:0 6px;vertical-align:middle")


def row(label: Markup, *items: Markup, width: int = 72, badge: bool = False) -> Element:
    """Cards and signs from left to right, under a label. None is a card face down."""
    drawn = [
        still_card(item, width, badge=badge) if item is None or isinstance(item, Card) else item
        for item in items
    ]
    return el(
        "div",
        label and el("div", label, style=f"color:{GOLD};font-size:15px;margin-bottom:2px"),
        el("div", drawn or el("div", msg("(no cards)"), dir=DIR), dir="ltr"),
        style="display:inline-block;vertical-align:top;margin:6px 12px",
    )


def card_row(label: Markup, some: Sequence[Card | None], badge: bool = False) -> Element:
    return row(label, *some, width=72 if len(some) <= 8 else 60, badge=badge)


def felt(*children: Markup) -> Element:
    style = (
        f"background-color:{FELT};color:{CREAM};border-radius:14px;padding:12px 6px;"
        f"text-align:center;line-height:1.6;font-size:16px;font-family:{FONTS}"
    )
    return el("div", children, lang=LANG, dir=DIR, style=style)


def caption(*children: Markup) -> Element:
    return el("div", children, style="margin:6px 12px")


def grid(head: Sequence[Markup], rows: Iterable[Sequence[Markup]]) -> Element:
    """A table on the felt. The first cell of each row is its heading."""
    cell = (
        f"padding:5px min(10px,1vw);text-align:center;color:{CREAM};background-color:{FELT};"
        "border:none;border-bottom:1px solid #4d7f6d;font-size:15px;vertical-align:middle"
    )
    top = [el("th" if t else "td", t, style=f"{cell};color:{GOLD}") for t in head]
    body = [
        el("tr", el("th", first, style=cell), [el("td", each, style=cell) for each in rest])
        for first, *rest in rows
    ]
    table = el("table", el("tr", top), body, style="margin:4px auto;border-collapse:collapse")
    return el("div", table, style="overflow:auto")


def tally_rows(tallies: Sequence[Tally]) -> list[tuple[Markup, ...]]:
    lines = [(label, *(getattr(t, line) for t in tallies)) for line, label in LINES.items()]
    return [*lines, (msg("Total"), *(el("b", t.total) for t in tallies))]


def tally_grid(tallies: Sequence[Tally], names: Sequence[Message] | None = None) -> Element:
    return grid(("", *(names or map(side_name, range(len(tallies))))), tally_rows(tallies))


class Picture(Drawable):
    """A drawing for a notebook to show, in the languages of the course."""

    def __init__(self, *children: Markup) -> None:
        self.element = felt(*children)

    def _repr_html_(self) -> str:
        return render(self.element, course_languages())

    def __repr__(self) -> str:
        return "<Picture>"
