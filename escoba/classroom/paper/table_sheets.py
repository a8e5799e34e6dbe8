"""What lies beside the deck at each table: a score sheet, and the rule card."""

from itertools import groupby

from escoba.classroom.paper.printing import on_white
from escoba.classroom.paper.small_cards import legend
from escoba.drawing.markup import Element, el
from escoba.drawing.rule_card import PRIMERA_ORDER, SCORING, rule_card
from escoba.drawing.stills import LINES
from escoba.engine.cards import Card
from escoba.engine.scoring import PRIMERA_POINTS
from escoba.text import card_name, msg, side_name

ROUNDS, SIDES = 7, 4


def _primera_order() -> Element:
    equals = groupby(PRIMERA_POINTS, PRIMERA_POINTS.__getitem__)
    steps = [el("b", " = ".join(map(str, ranks))) for _, ranks in equals]
    order = [part for step in steps for part in (" > ", step)][1:]
    return el("div", el("div", PRIMERA_ORDER), el("div", order, dir="ltr"), cls="order")


def score_sheet() -> Element:
    names = [
        el("span", side_name(n), el("span", cls="line"), cls="name-line") for n in range(SIDES)
    ]
    columns = (*LINES.values(), msg("This round"), msg("Match score"))
    head = el("tr", el("td", colspan=2), [el("th", each, scope="col") for each in columns])
    rounds = [
        el(
            "tbody",
            [
                el(
                    "tr",
                    side == 0 and el("th", msg("Round {n}", n=number), rowspan=SIDES),
                    el("th", side_name(side), scope="row"),
                    [el("td")] * len(columns),
                )
                for side in range(SIDES)
            ],
        )
        for number in range(1, ROUNDS + 1)
    ]
    return el(
        "article",
        el("header", el("h1", msg("Score sheet"))),
        el("div", names, cls="sides"),
        el("table", el("thead", head), rounds, cls="scores"),
        _primera_order(),
        [el("p", rule, cls="small") for rule in SCORING],
        cls="page",
    )


def _face(card: Card) -> Element:
    named = {"data_card": str(card), "role": "img", "aria_label": card_name(card)}
    return el("svg", el("use", href=f"#card-{card}"), viewBox="0 0 200 310", cls="face", **named)


def rules_sheet(spanish: bool = False) -> Element:
    signs = el("footer", el("span", legend(), cls="legend"))
    return el("article", on_white(rule_card(spanish), _face), signs, cls="page rules")
