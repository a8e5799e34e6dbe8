"""A question as the back of a room can read it: large cards, and piles as lists of numbers."""

from collections.abc import Iterable
from functools import cache
from typing import Any
from urllib.parse import quote

from escoba.drawing.art import emblem_svg
from escoba.drawing.markup import Element, Markup, el
from escoba.drills.questions import Highlight, Highlights, Question, Row
from escoba.engine.cards import Card, Suit
from escoba.screens import controls
from escoba.text import card_name, msg, suit_name

LONG_PILE = 4  # cards, past which a pile is listed


@cache
def _emblem(suit: Suit) -> Element:
    return el("img", alt=suit_name(suit), src="data:image/svg+xml," + quote(emblem_svg(suit)))


def _listed(row: Row, highlights: Highlights) -> Element:
    def number(card: Card) -> Element:
        tone = highlights.get(card, Highlight(None)).tone
        named = {"data_card": str(card), "role": "img", "aria_label": card_name(card)}
        return el("b", str(card.rank), cls=tone and f"es-{tone}", **named)

    def line(suit: Suit) -> Element:
        own = sorted((card for card in row.cards if card.suit is suit), key=lambda card: card.rank)
        return el("div", _emblem(suit), [*map(number, own)] or "–")

    lines = el("div", map(line, Suit), cls="es-suits", dir="ltr")
    label = el("div", row.label, cls="es-label")
    return el("div", label, lines, cls="es-zone", role="group", aria_label=row.label)


def _drawn(row: Row, highlights: Highlights) -> Element:
    shown = [(card, highlights.get(card, Highlight(None))) for card in row.cards]
    cards = [controls.card(card, tone=tone, tag=tag) for card, (tone, tag) in shown]
    return controls.zone(row.label, cards, name=row.name)


def large_position(question: Question[Any], revealed: bool) -> Element:
    highlights = question.worked(question.answer).highlights if revealed else {}
    rows, scene = question.rows(), question.scene()
    piles = [row for row in rows if row.name in ("pile", "gone")]
    piles = piles if any(len(row.cards) > LONG_PILE for row in piles) else []
    # Where the last row offers cards that others show too, the marks belong to it.
    repeated = {card for row in rows[-1:] for card in row.cards}

    def own_highlights(row: Row) -> Highlights:
        return (
            highlights
            if row == rows[-1]
            else {c: m for c, m in highlights.items() if c not in repeated}
        )

    zones = {row: (_listed if row in piles else _drawn)(row, own_highlights(row)) for row in rows}
    in_play = [zones.pop(row) for row in rows if row.name in ("table", "hand", "played")]
    return controls.on_felt(
        question.facts() and el("p", controls.joined(question.facts())),
        [*zones.values()],
        in_play and el("div", in_play, cls="es-in-play"),
        scene and el("div", scene, cls="es-scene"),
    )


def options(question: Question[Any]) -> Markup:
    shown = [controls.chip(question.describe(option)) for option in question.fixed_options()]
    return shown and el("div", shown, cls="es-chips")


def solution(question: Question[Any]) -> Element:
    if question.form.is_list and question.answer:
        tiles = el("div", map(controls.capture_tile, question.answer), cls="es-chips es-captures")
        return controls.note(
            el("strong", msg("The answer: {answer}", answer="")), tiles, tone="good"
        )
    return controls.note(
        el("strong", msg("The answer: {answer}", answer=question.describe(question.answer))),
        controls.joined(question.grounds()),
        tone="good",
    )


def large_screen(parts: Iterable[Markup], *, full: bool = False, **attributes: object) -> Element:
    """When it fills the screen, the page sizes its text and cards to fit."""
    classes = "es-stack es-screen" + " es-full" * full
    return el("div", [*parts], cls=classes, data_fit=True, **attributes)


def split(position: Markup, *said: Markup) -> Element:
    """The page puts what is said below the cards or beside them, whichever reads larger."""
    return el("div", position, controls.status(said), cls="es-split")
