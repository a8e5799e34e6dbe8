"""Cards as a sheet draws them: a number and a sign, in black. Sizes are in millimetres."""

from collections.abc import Iterable, Sequence
from functools import cache

from escoba.classroom.paper.looks import Look
from escoba.drawing.markup import Element, Markup, Rendered, el, render
from escoba.engine.cards import Card, Suit
from escoba.text import card_name, suit_name

CARD_WIDTH, CARD_HEIGHT = 11.2, 16  # with the room to circle it
PILE_HEIGHT = 19


@cache
def suit_sign(suit: Suit) -> Element:
    return el("svg", el("use", href=f"#sign-{suit.value}"), viewBox="-10 -10 20 20", cls="sign")


def _named(card: Card, look: Look) -> dict[str, object]:
    return {"data_card": str(card), "role": "img", "aria_label": look.worded(card_name(card))}


@cache
def small_card(card: Card, look: Look, circled: bool = False) -> Rendered:
    face = el("span", el("b", look.number(card)), suit_sign(card.suit))
    return render(
        el("span", face, cls="mini circled" if circled else "mini", **_named(card, look)), look.lang
    )


@cache
def _in_text(card: Card, look: Look) -> Rendered:
    return render(
        el("span", look.number(card), suit_sign(card.suit), dir="ltr", **_named(card, look)),
        look.lang,
    )


def cards_in_text(some: Iterable[Card], look: Look) -> Element:
    return el("span", Rendered(" ".join(_in_text(c, look) for c in some)), cls="run")


def _by_suit(pile: Sequence[Card]) -> dict[Suit, list[Card]]:
    ordered = sorted(pile, key=lambda card: card.rank)
    return {suit: [card for card in ordered if card.suit is suit] for suit in Suit}


@cache
def _in_pile(card: Card, look: Look) -> Rendered:
    return render(el("b", look.number(card), **_named(card, look)), look.lang)


def listed_pile(pile: Sequence[Card], look: Look) -> Element:
    """A line for each suit."""
    lines = [
        el("div", suit_sign(suit), Rendered("".join(_in_pile(c, look) for c in own)) or "–")
        for suit, own in _by_suit(pile).items()
    ]
    return el("div", lines, cls="pile", dir="ltr")


def pile_width(pile: Sequence[Card], look: Look) -> float:
    lines = _by_suit(pile).values()
    return 6 + max(sum(2.2 + 2.3 * len(look.number(card)) for card in own) for own in lines)


def legend() -> Markup:
    return [el("span", suit_sign(suit), " ", suit_name(suit)) for suit in Suit]
