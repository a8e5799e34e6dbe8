"""A move and its loss, as advice and reviews draw them in a notebook."""

from escoba.drawing.markup import Markup, el
from escoba.drawing.stills import sign, still_card
from escoba.engine.capturing import Move
from escoba.text import Ltr


def still_move(move: Move) -> Markup:
    taken = [still_card(card, 34) for card in move.taken]
    return el("div", still_card(move.card, 34), taken and sign("+"), taken, dir="ltr")


def still_loss(points: float, is_mistake: bool) -> Markup:
    return el("b", Ltr(f"{points:.2f}"), " ✗" if is_mistake else " ✓")
