"""Fifteen as a frame of ten and a frame of five, with a counter for each point that is there.

It has only borders, in the colour of the text. So it shows on the felt, in Moodle and in print.
"""

from escoba.drawing.markup import Element, Markup, el
from escoba.engine.capturing import FIFTEEN
from escoba.text import Sum, msg

TEN, FIVE = 10, 5
_PLACE = "display:block;box-sizing:border-box;margin:0.12em;border-radius:50%"
_COUNTER = f"{_PLACE};border:0.6em solid"
_GAP = f"{_PLACE};border:0.1em dashed;width:1.2em;height:1.2em"


def _frame(places: range, there: int, label: Markup) -> Element:
    drawn = [el("span", style=_COUNTER if n < there else _GAP) for n in places]
    rows = [
        el("span", drawn[n : n + FIVE], style="display:flex;align-items:center")
        for n in range(0, len(drawn), FIVE)
    ]
    box = "display:block;padding:0.15em;border:0.12em solid;border-radius:0.5em"
    return el(
        "span",
        el("span", rows, style=box),
        el("b", label, style="display:block;white-space:nowrap"),
        style="display:inline-block;margin:0 0.3em;vertical-align:bottom;text-align:center",
    )


def ten_and_five(there: int, *, solved: bool = True) -> Element:
    """Once `solved`, each frame has the sum that fills it."""
    ten: Markup = Sum([there, TEN - there]) if solved and there < TEN else TEN
    start = max(there, TEN)
    five: Markup = Sum([start, FIFTEEN - start]) if solved else FIVE
    return el(
        "span",
        _frame(range(TEN), there, ten),
        _frame(range(TEN, FIFTEEN), there, five),
        role="img",
        aria_label=msg(
            "A frame of ten and a frame of five, with {n} of the places filled", n=there
        ),
        dir="ltr",
        style="display:block;margin:0.5em 0 0;text-align:center",
    )
