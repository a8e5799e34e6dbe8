"""Forms for captures: the cards are picked one by one."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, TypeVar

from escoba.drawing.markup import Element, Markup, el
from escoba.drills.answer_forms import FindCapture, ListCaptures, MakeMove, PickCards, TakeCards
from escoba.drills.fifteen.capture import CaptureQuestion
from escoba.drills.fifteen.hand import AllCapturesQuestion, FromHand, HandQuestion
from escoba.drills.questions import Question, Row
from escoba.drills.strategy.best_move import BestMoveQuestion
from escoba.engine.capturing import FIFTEEN, Move
from escoba.engine.cards import Card, Cards, total
from escoba.engine.errors import EscobaError
from escoba.screens import controls
from escoba.screens.answering.forms import Form, Submit
from escoba.screens.controls import need
from escoba.screens.panel import Action
from escoba.text import Message, msg, msgn

H = TypeVar("H", bound=FromHand[Any] | BestMoveQuestion)

MOST_TILES = 16  # of a shown answer. A notebook's own table may have thousands of captures


class CaptureForm(Form[CaptureQuestion], shows=TakeCards):
    def pickable(self, row: Row) -> bool:
        return row.name == "table"

    def restore(self, answer: Cards) -> None:
        self.picked = list(answer)

    def below(self) -> Markup:
        chosen = [self.question.played, *self.picked] if self.picked else []
        return self.sum_of(chosen, msg("Click the table cards to take."))

    def controls(self, confirm: Message) -> Markup:
        return (
            controls.button(confirm, Action("confirm", self.confirm), main=True),
            controls.button(msg("No capture"), Action("nothing", self.submit_nothing, ())),
        )

    def confirm(self) -> None:
        need(self.picked, msg("Choose the table cards to take first."))
        self.submit(self.picked)


class MoveForm(Form[H], shows=MakeMove):
    """One card of the hand, and any cards of the table."""

    def pickable(self, row: Row) -> bool:
        return row.name in ("hand", "table")

    def pick(self, card: Card) -> None:
        self.picked = controls.toggled(self.picked, card, self.question.hand)

    def restore(self, answer: Any) -> None:
        self.picked = [answer.card, *answer.taken] if answer else []

    def move(self) -> Move:
        return controls.picked_move(self.picked, self.question.hand)

    def capture(self) -> Move:
        move = self.move()
        need(move.taken, msg("Choose the table cards to take first."))
        return move

    def below(self) -> Markup:
        how = msg("Click a card in your hand, and cards on the table.")
        return self.sum_of(self.picked, how)

    def controls(self, confirm: Message) -> Markup:
        return controls.button(confirm, Action("confirm", self.confirm), main=True)

    def confirm(self) -> None:
        self.submit(self.move())


class HandForm(MoveForm[HandQuestion], shows=FindCapture):
    def confirm(self) -> None:
        self.submit(self.capture())

    def controls(self, confirm: Message) -> Markup:
        return (
            super().controls(confirm),
            controls.button(
                self.question.describe(None), Action("nothing", self.submit_nothing, None)
            ),
        )


def _tile(move: Move, remove: Action | None = None) -> Element:
    """Small cards, without the sum that would tell whether they are a capture."""
    cards = map(controls.card, (move.card, *move.taken))
    return el(
        "span",
        el("span", cards, cls="es-cards es-tiny", dir="ltr"),
        controls.button("✕", remove, aria_label=msg("Remove")) if remove else None,
        cls="es-found es-removable" if remove else "es-found",
        data_key=str(move),
    )


class AllCapturesForm(MoveForm[AllCapturesQuestion], shows=ListCaptures):
    def __init__(
        self, question: AllCapturesQuestion, submit: Submit, *, badges: bool = False
    ) -> None:
        super().__init__(question, submit, badges=badges)
        self.found: list[Move] = []

    def is_begun(self) -> bool:
        return bool(self.picked or self.found)

    def whole_parts(self) -> object:
        return self.found

    def restore(self, answer: Any) -> None:
        self.found = list(answer)

    def stage(self) -> Markup:
        listed = [
            _tile(move, self.action(f"drop:{move}", self.found.remove, move)) for move in self.found
        ]
        return super().stage(), el("div", listed, cls="es-chips es-list-of-moves")

    def worked(self, sentences: Sequence[Markup]) -> Sequence[Markup]:
        """Cards take less room than their names."""
        missing = [move for move in self.question.answer if move not in self.found]
        tiles = [
            *map(_tile, missing[:MOST_TILES]),
            *"…" * (len(missing) > MOST_TILES),
        ]
        lacking = bool(self.found and tiles) and (" ", msg("Your list lacks:"))
        return [(sentences[0], lacking, el("span", tiles, cls="es-chips es-list-of-moves"))]

    def controls(self, confirm: Message) -> Markup:
        return (
            controls.button(msg("Add to my list"), Action("add", self._add), main=True),
            controls.button(msg("That is all of them"), Action("confirm", self.confirm)),
            not self.found
            and controls.button(msg("No capture"), Action("nothing", self.submit_nothing, ())),
        )

    def _add(self) -> None:
        move = self.capture()
        need(move not in self.found, msg("That capture is already on your list."))
        self.found.append(move)
        self.picked = []

    def time_is_up(self) -> None:
        if total(self.picked) == FIFTEEN:
            with suppress(EscobaError):
                self._add()
        self.picked = []
        self.confirm()

    def confirm(self) -> None:
        # Whatever their sum, or the refusal would tell it.
        need(not self.picked, msg("Add the chosen cards to your list, or put them back."))
        need(self.found, msg("Add a capture to your list first."))
        self.submit(self.found)


class PickForm(Form[Question[Cards]], shows=PickCards):
    """Any cards of the last row."""

    def pickable(self, row: Row) -> bool:
        return row == self.question.rows()[-1]

    def restore(self, answer: Cards) -> None:
        self.picked = list(answer)

    def zone(self, row: Row, *more: Markup) -> Element:
        if self.pickable(row):
            return super().zone(row, *more)
        # The same cards may stand in the last row, where the picks and marks belong.
        return controls.zone(row.label, map(controls.card, self.ordered(row)), name=row.name)

    def controls(self, confirm: Message) -> Markup:
        return controls.button(confirm, Action("confirm", self.confirm), main=True), [
            controls.button(
                self.question.describe(none), Action("nothing", self.submit_nothing, none)
            )
            for none in self.question.form.nothing
        ]

    def confirm(self) -> None:
        if not self.question.form.nothing:  # then the prompt says how many
            size = len(self.question.answer)
            need(len(self.picked) == size, msgn("Choose {n} card.", "Choose {n} cards.", n=size))
        need(self.picked, msg("Choose some cards first."))
        self.submit(self.picked)
