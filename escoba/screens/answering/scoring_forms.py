"""Forms for scoring: pick each side's primera, and fill in a score sheet line by line."""

from collections import Counter

from escoba.drawing.markup import Element, Markup, el
from escoba.drawing.stills import LINES
from escoba.drills.questions import Row
from escoba.drills.scoring.match_end import match_words
from escoba.drills.scoring.primera import ComparePrimeras, PrimeraQuestion, PrimeraWork
from escoba.drills.scoring.tally import HOW_TO_FILL, FillTally, TallyQuestion, TallySheet
from escoba.engine.cards import Card, Cards, Suit
from escoba.screens import controls
from escoba.screens.answering.forms import Form, Submit
from escoba.screens.controls import need
from escoba.screens.panel import Action
from escoba.text import Message, msg
from escoba.text.score_stories import by_side

BONUSES = {"cards": "most_cards_bonus", "coins": "all_coins_bonus", "primera": "all_sevens_bonus"}


class PrimeraForm(Form[PrimeraQuestion], shows=ComparePrimeras):
    without: frozenset[int] = frozenset()  # the sides that are said to have no primera

    def is_begun(self) -> bool:
        return bool(self.picked or self.without)

    def restore(self, answer: object) -> None:
        if isinstance(answer, PrimeraWork):
            self.picked = [card for four in answer.fours for card in four]
            self.without = frozenset(side for side, four in enumerate(answer.fours) if not four)

    def _toggle_without(self, side: int) -> None:
        self.without ^= {side}
        self.picked = [card for card in self.picked if card not in self.question.piles[side]]

    def _four(self, pile: Cards) -> Cards:
        return Cards(card for card in self.picked if card in pile)

    def pickable(self, row: Row) -> bool:
        return True

    def pick(self, card: Card) -> None:
        side = next(side for side, pile in enumerate(self.question.piles) if card in pile)
        four, self.without = self._four(self.question.piles[side]), self.without - {side}
        room = card in four or len(four) < len(Suit)
        need(room, msg("A primera has four cards. Click one of them to put it back."))
        super().pick(card)

    def facts(self) -> Markup:
        how = msg(
            "Click each side's four primera cards, or “No primera” if it lacks a suit. "
            "Then choose the winner below."
        )
        return super().facts(), self.question.asks_for_cards() and not self.locked and el(
            "p", how, cls="es-small"
        )

    def zone(self, row: Row, *more: Markup) -> Element:
        four = self._four(row.cards)
        slots = [*map(controls.card, four), *[el("span", cls="es-slot")] * (len(Suit) - len(four))]
        tray = el("div", slots, cls="es-cards es-tiny es-tray", dir="ltr", aria_hidden="true")
        side = self.question.rows().index(row)
        none = controls.toggle(
            msg("No primera"),
            self.action(f"none:{side}", self._toggle_without, side),
            side in self.without,
            aria_label=msg("{side}: {cards}.", side=row.label, cards=msg("No primera")),
        )
        offered = not self.locked or side in self.without
        working = self.question.asks_for_cards() and controls.buttons(tray, offered and none)
        return super().zone(row, working)

    def controls(self, confirm: Message) -> Markup:
        return [
            controls.button(
                self.question.describe(side), Action(f"option:{side}", self._name, side)
            )
            for side in self.question.options()
        ]

    def _name(self, winner: int | None) -> None:
        fours = tuple(map(self._four, self.question.piles))
        for side, four in enumerate(fours) if self.question.asks_for_cards() else ():
            finish = msg(
                "Finish {side} first: click its four cards, or “No primera”.",
                side=self.question.names[side],
            )
            need(side in self.without or len(four) == len(Suit), finish)
        self.submit(PrimeraWork(fours, winner))


class TallyForm(Form[TallyQuestion], shows=FillTally):
    """The answer is the sheet. Clicked cards keep the place, and a hint has them counted."""

    def __init__(self, question: TallyQuestion, submit: Submit, *, badges: bool = False) -> None:
        super().__init__(question, submit, badges=badges)
        self.points: Counter[tuple[str, int]] = Counter()
        self.outcome: list[int | None] = []  # the match's winner, once chosen

    def is_begun(self) -> bool:
        return bool(self.picked or self.points.total())

    def restore(self, answer: object) -> None:
        for line, row in (
            zip(LINES, answer.lines, strict=True) if isinstance(answer, TallySheet) else ()
        ):
            self.points.update({(line, side): points for side, points in enumerate(row)})

    def pickable(self, row: Row) -> bool:
        return True

    def facts(self) -> Markup:
        how = msg("Click cards to count them, and the sheet to score.")
        how = how if self.adds_up else HOW_TO_FILL
        return super().facts(), not self.locked and el("p", how, cls="es-small")

    def zone(self, row: Row, *more: Markup) -> Element:
        count = self.adds_up and sum(card in row.cards for card in self.picked)
        label = msg("{side} (marked: {n})", side=row.label, n=count) if count else row.label
        return super().zone(row._replace(label=label))

    def _step(self, line: str, side: int) -> None:
        """A click adds a point, and one click past the most starts again from 0."""
        most = 1 + (line in BONUSES and getattr(self.question.rules, BONUSES[line]))
        most = max(self.question.escobas) + 2 if line == "escobas" else most
        self.points[line, side] = (self.points[line, side] + 1) % (most + 1)

    def _cell(self, place: int, line: str, side: int) -> Markup:
        points, true = self.points[line, side], self.question.lines[place][side]
        name = msg(
            "{line}, {side}: {n}", line=LINES[line], side=self.question.names[side], n=points
        )
        step = self.action(f"point:{line}:{side}", self._step, line, side)
        said = el("span", msg("should be {n}", n=true), cls="es-spoken")
        wrong = bool(self.highlights) and self.locked and points != true
        return (
            controls.toggle(points, step, points > 0, aria_label=name),
            wrong and controls.chip((el("span", "✓", true, aria_hidden="true"), said), "good"),
        )

    def stage(self) -> Markup:
        question, sides = self.question, range(len(self.question.piles))
        adds = self.adds_up or self.locked
        rows = [
            (
                question.names[side],
                *(self._cell(place, line, side) for place, line in enumerate(LINES)),
                el("b", sum(self.points[line, side] for line in LINES) if adds else "–"),
            )
            for side in sides
        ]
        sheet = el("div", controls.sheet(("", *LINES.values(), msg("Total")), rows), cls="es-lines")
        return super().stage(), sheet, question.before and self._match(question.before)

    def _match(self, before: tuple[int, ...]) -> Markup:
        names = self.question.names
        brief = len(names) > 3  # or the buttons would not fit a phone
        options = [
            controls.toggle(
                names[side]
                if brief and side is not None
                else match_words(None if side is None else names[side]),
                self.action(f"option:{side}", setattr, self, "outcome", [side]),
                self.outcome == [side],
            )
            for side in self.question.options()
        ]
        counts = by_side(names, before)
        asked = msg("Before this round: {counts}. Is the match over now?", counts=counts)
        return not self.locked and (
            el("p", asked, brief and (" ", msg("Who wins?")), cls="es-small"),
            el("div", options, cls="es-buttons es-outcomes"),
        )

    def controls(self, confirm: Message) -> Markup:
        clear = self.picked and controls.button(
            msg("Clear marks"), Action("clear", self.picked.clear)
        )
        return controls.button(confirm, Action("confirm", self.confirm), main=True), clear

    def confirm(self) -> None:
        begun = self.points.total() or not any(self.question.answer)
        need(begun, msg("Fill in the score sheet first."))
        need(self.outcome or not self.question.before, msg("Say whether the match is over first."))
        sides = range(len(self.question.piles))
        lines = tuple(tuple(self.points[line, side] for side in sides) for line in LINES)
        self.submit(TallySheet(lines, *self.outcome))
        self.picked = []
