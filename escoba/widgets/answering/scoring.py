"""Forms for scoring: pick each side's primera, and fill in a score sheet line by line."""

from collections import Counter

from escoba.drawing.markup import Element, el
from escoba.drawing.pictures import LINES
from escoba.drills.base import Row
from escoba.drills.match import match_words
from escoba.drills.primera import PrimeraQuestion, PrimeraWork
from escoba.drills.tally import TallyQuestion, TallySheet
from escoba.engine.cards import Card, Cards, Suit
from escoba.text import Message, msg
from escoba.text.scoring import by_side
from escoba.widgets import controls
from escoba.widgets.answering.forms import Form, Submit
from escoba.widgets.controls import need
from escoba.widgets.panel import Action

BONUSES = {"cards": "most_cards_bonus", "coins": "all_coins_bonus", "primera": "all_sevens_bonus"}


class PrimeraForm(Form[PrimeraQuestion]):
    def _four(self, pile: Cards) -> Cards:
        return Cards(card for card in self.picked if card in pile)

    def _needs_fours(self) -> bool:
        return self.question.rules.primera != "sevens"

    def pickable(self, row: Row) -> bool:
        return True

    def pick(self, card: Card) -> None:
        four = self._four(next(pile for pile in self.question.piles if card in pile))
        room = card in four or len(four) < len(Suit)
        need(room, msg("A primera has four cards. Click one of them to put it back."))
        super().pick(card)

    def facts(self) -> object:
        how = msg("Click each side's four primera cards. Then choose the winner below.")
        return super().facts(), self._needs_fours() and not self.locked and el("p", how)

    def zone(self, row: Row, *more: object) -> Element:
        four = self._four(row.cards)
        slots = [*map(controls.card, four), *[el("span", cls="es-slot")] * (len(Suit) - len(four))]
        tray = el("div", slots, cls="es-cards es-tiny es-tray", dir="ltr", aria_hidden="true")
        return el("div", super().zone(row, self._needs_fours() and tray), cls="es-wide")

    def controls(self, confirm: Message) -> object:
        return [
            controls.button(
                self.question.describe(side), Action(f"option:{side}", self._name, side)
            )
            for side in self.question.options()
        ]

    def _name(self, winner: int | None) -> None:
        fours = tuple(map(self._four, self.question.piles))
        # A side that lacks a suit may be left blank, but not every side.
        need(any(fours) or not self._needs_fours(), msg("Click each side's primera cards first."))
        self.submit(PrimeraWork(fours, winner))


class TallyForm(Form[TallyQuestion]):
    """Clicked cards are a counting aid. The answer is the sheet."""

    def __init__(self, question: TallyQuestion, submit: Submit, *, badges: bool = False) -> None:
        super().__init__(question, submit, badges=badges)
        self.points: Counter[tuple[str, int]] = Counter()
        self.outcome: list[int | None] = []  # the match's winner, once chosen

    def is_begun(self) -> bool:
        return bool(self.picked or self.points.total())

    def pickable(self, row: Row) -> bool:
        return True

    def facts(self) -> object:
        how = msg("Click cards to count them. Then click the score sheet, line by line.")
        return super().facts(), not self.locked and el("p", how, cls="es-small")

    def zone(self, row: Row, *more: object) -> Element:
        count = sum(card in row.cards for card in self.picked)
        label = msg("{side} (marked: {n})", side=row.label, n=count) if count else row.label
        return el("div", super().zone(row._replace(label=label)), cls="es-wide es-pile")

    def _step(self, line: str, side: int) -> None:
        """A click adds a point, and one click past the most starts again from 0."""
        most = 1 + (line in BONUSES and getattr(self.question.rules, BONUSES[line]))
        most = max(self.question.escobas) + 2 if line == "escobas" else most
        self.points[line, side] = (self.points[line, side] + 1) % (most + 1)

    def _cell(self, place: int, line: str, side: int) -> object:
        points, true = self.points[line, side], self.question.lines[place][side]
        name = msg(
            "{line}, {side}: {n}", line=LINES[line], side=self.question.names[side], n=points
        )
        step = self.action(f"point:{line}:{side}", self._step, line, side)
        wrong = bool(self.marks) and self.locked and points != true
        return (
            controls.toggle(points, step, points > 0, aria_label=name),
            wrong and controls.chip(msg("should be {n}", n=true), "bad"),
        )

    def stage(self) -> object:
        question, sides = self.question, range(len(self.question.piles))
        lines = [
            (label, *(self._cell(place, line, side) for side in sides))
            for place, (line, label) in enumerate(LINES.items())
        ]
        totals = [el("b", sum(self.points[line, side] for line in LINES)) for side in sides]
        sheet = controls.sheet(("", *question.names), [*lines, (msg("Total"), *totals)])
        return super().stage(), sheet, question.before and self._match(question.before)

    def _match(self, before: tuple[int, ...]) -> object:
        names = self.question.names
        options = [
            controls.toggle(
                match_words(None if side is None else names[side]),
                self.action(f"option:{side}", setattr, self, "outcome", [side]),
                self.outcome == [side],
            )
            for side in self.question.options()
        ]
        asked = msg(
            "Before this round: {counts}. Is the match over now?", counts=by_side(names, before)
        )
        return el("p", asked), controls.buttons(options)

    def controls(self, confirm: Message) -> object:
        clear = self.picked and controls.button(
            msg("Clear marks"), Action("clear", self.picked.clear)
        )
        return controls.button(confirm, Action("confirm", self._confirm), main=True), clear

    def _confirm(self) -> None:
        need(self.outcome or not self.question.before, msg("Say whether the match is over first."))
        sides = range(len(self.question.piles))
        lines = tuple(tuple(self.points[line, side] for side in sides) for line in LINES)
        self.submit(TallySheet(lines, *self.outcome))
        self.picked = []
