"""Lay out a position by pressing cards."""

from collections.abc import Callable, Mapping
from typing import Any

from escoba.drawing.markup import Element, Markup, el
from escoba.drills.own_positions import LaidOut
from escoba.drills.questions import Highlight
from escoba.drills.scoring.piles import by_suit
from escoba.engine.cards import DECK, Card, Cards, cards
from escoba.engine.round import HAND_SIZE
from escoba.screens import controls
from escoba.screens.panel import Action
from escoba.text import msg

ROWS = {
    "table": msg("Table"),
    "hand": msg("Your hand"),
    "mine": msg("Your pile"),
    "theirs": msg("Opponent's pile"),
}
MOST_ESCOBAS = 9  # on offer


def whole_deck(click: Callable[[Card], None], placed: Mapping[Card, Highlight]) -> Element:
    shown = [
        controls.card(
            card,
            Action(f"card:{card}", click, card),
            picked=card in placed and not placed[card].tone,
            tone=placed[card].tone if card in placed else None,
            tag=placed[card].tag if card in placed else None,
        )
        for card in by_suit(DECK)
    ]
    return el("div", shown, cls="es-cards es-deck", dir="ltr")


class Editor:
    """Without `piles`, it has only a table and a hand."""

    def __init__(
        self, layout: LaidOut | None = None, *, piles: bool, table_limit: int = 20
    ) -> None:
        self.layout = layout or LaidOut()
        cards(self._placed())
        self.rows = [*ROWS][: None if piles else 2]
        self.target, self.limits = "table", {"table": table_limit, "hand": HAND_SIZE}

    def _row(self, name: str) -> Cards:
        row: Cards = getattr(self.layout, name)
        return row

    def _placed(self) -> list[Card]:
        return [card for name in ROWS for card in self._row(name)]

    def _set(self, name: str, value: Any) -> None:
        self.layout = self.layout._replace(**{name: value})

    def place(self, card: Card) -> None:
        for name in ROWS:
            if card in self._row(name):
                return self._set(name, Cards(each for each in self._row(name) if each is not card))
        row, limit = self._row(self.target), self.limits.get(self.target, len(DECK))
        controls.need(len(row) < limit, msg("At most {n} cards fit here.", n=limit))
        self._set(self.target, Cards((*row, card)))

    def _clear(self) -> None:
        self.layout, self.target = LaidOut(rules=self.layout.rules), "table"

    def _sweep(self, side: int, count: str) -> None:
        mine, theirs = self.layout.escobas
        self._set("escobas", (mine, int(count)) if side else (int(count), theirs))

    def view(self, *buttons: Markup) -> Markup:
        """`buttons` use the position."""
        targets = [
            controls.toggle(
                ROWS[row], Action(f"to:{row}", setattr, self, "target", row), row == self.target
            )
            for row in self.rows
        ]
        zones = [
            controls.zone(ROWS[row], map(controls.card, self._row(row)), name=row)
            for row in self.rows[:2]
        ] + [controls.pile(ROWS[row], self._row(row)) for row in self.rows[2:] if self._row(row)]
        placed = dict.fromkeys(self._placed(), Highlight(None))
        how = msg("Choose where cards go, then click them. A second click takes one back.")
        clear = controls.button(msg("Clear"), Action("clear", self._clear))
        return (
            el("p", how, cls="es-small"),
            el("div", targets, not buttons and clear, cls="es-buttons es-outcomes"),
            controls.on_felt(whole_deck(self.place, placed), zones, cls="es-felt es-laid"),
            buttons and controls.buttons(buttons, clear),
            self.rows[2:] and self._counts(),
        )

    def _counts(self) -> Markup:
        labels = msg("Your escobas"), msg("Opponent's escobas")
        counts: dict[str, Markup] = {str(n): n for n in range(MOST_ESCOBAS + 1)}
        sides = {"": msg("Not known"), "mine": msg("You"), "theirs": msg("Opponent")}
        took = Action("took_last", lambda side: self._set("took_last", side or None))
        return controls.folded(
            msg("Escobas, and the last capture"),
            [
                controls.menu(label, Action(f"escobas:{n}", self._sweep, n), counts, str(made))
                for n, (label, made) in enumerate(zip(labels, self.layout.escobas, strict=True))
            ],
            controls.menu(msg("Who captured last?"), took, sides, self.layout.took_last or ""),
        )
