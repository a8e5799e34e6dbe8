"""A free board, for a real table or a projector: any cards in, every capture out."""

from escoba.drawing.markup import Markup, el
from escoba.drawing.stills import card_row
from escoba.drills.own_positions import LaidOut
from escoba.engine.capturing import is_escoba, moves
from escoba.engine.cards import Cards, CardsLike, cards
from escoba.engine.errors import IllegalError
from escoba.screens import controls
from escoba.screens.analysis.editor import Editor
from escoba.screens.panel import Action, Panel
from escoba.text import Message, msg, msgn

PAGE = 12  # captures; a crowded table has many thousands


class CaptureBoard(Panel):
    def __init__(self, hand: CardsLike, table: CardsLike) -> None:
        self.set_value((hand, table))
        self.first = self.value()

    def value(self) -> tuple[Cards, Cards]:
        return self.editor.layout.hand, self.editor.layout.table

    def set_value(self, value: object) -> None:
        if not isinstance(value, tuple | list) or len(value) != 2:
            raise IllegalError(
                msg("Give a hand and a table, as in {code}.", code='("4c", "4b 7c")')
            )
        self.editor = Editor(LaidOut(cards(value[0]), cards(value[1])), piles=False)
        self.shown: dict[object, int] = {}  # for the cards as they lie

    def title(self) -> Message:
        return msg("Lay out any cards")

    def picture(self) -> Markup:
        return card_row(msg("Table"), self.first[1]), card_row(msg("Your hand"), self.first[0])

    def view(self) -> Markup:
        return self.editor.view(), self._captures()

    def _captures(self) -> Markup:
        hand, table = lying = self.value()
        shown = self.shown.get(lying, PAGE)
        found = [move for move in moves(hand, table) if move.taken]
        found.sort(key=lambda move: len(move.taken))
        listed = [
            controls.capture_tile(
                move, is_escoba(move, table) and controls.chip(msg("Escoba!"), "good")
            )
            for move in found[:shown]
        ]
        more = Action("more", setattr, self, "shown", {lying: shown + 4 * PAGE})
        count = msgn("This hand has {n} capture.", "This hand has {n} captures.", n=len(found))
        return controls.status(
            el("b", count if found else msg("No capture")),
            el("div", listed, cls="es-chips", aria_live="off"),
            len(found) > shown and controls.buttons(controls.button(msg("Show more"), more)),
        )
