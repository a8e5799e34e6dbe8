"""Forms for captures: pick cards, and watch their sum."""

from typing import Any, TypeVar

from escoba.drawing.markup import Element, el
from escoba.drills.base import Row
from escoba.drills.capture import CaptureQuestion
from escoba.drills.choosing import BestMoveQuestion
from escoba.drills.counting import LastDealQuestion
from escoba.drills.hand import AllCapturesQuestion, FromHand, HandQuestion
from escoba.drills.laying import SafeLayQuestion
from escoba.engine.capturing import NOTHING, Move
from escoba.engine.cards import Card
from escoba.text import Message, msg
from escoba.widgets import controls
from escoba.widgets.answering.forms import Form, Submit, running_sum
from escoba.widgets.controls import need
from escoba.widgets.panel import Action

H = TypeVar("H", bound=FromHand[Any] | BestMoveQuestion)


class CaptureForm(Form[CaptureQuestion]):
    def pickable(self, row: Row) -> bool:
        return row.name == "table"

    def below(self) -> object:
        chosen = [self.question.played, *self.picked] if self.picked else []
        return running_sum(chosen, msg("Click the table cards to take."))

    def controls(self, confirm: Message) -> object:
        return (
            controls.button(confirm, Action("confirm", self._confirm), main=True),
            controls.button(msg("No capture"), Action("nothing", self.submit_nothing, ())),
        )

    def _confirm(self) -> None:
        need(self.picked, msg("Choose the table cards to take first."))
        self.submit(self.picked)


class MoveForm(Form[H]):
    """One card of the hand, and any cards of the table."""

    def pickable(self, row: Row) -> bool:
        return row.name in ("hand", "table")

    def pick(self, card: Card) -> None:
        self.picked = controls.toggled(self.picked, card, self.question.hand)

    def move(self) -> Move:
        return controls.picked_move(self.picked, self.question.hand)

    def capture(self) -> Move:
        move = self.move()
        need(move.taken, msg("Choose the table cards to take first."))
        return move

    def below(self) -> object:
        return running_sum(self.picked, msg("Click a card in your hand, and cards on the table."))

    def controls(self, confirm: Message) -> object:
        play = Action("confirm", lambda: self.submit(self.move()))
        return controls.button(confirm, play, main=True)


class HandForm(MoveForm[HandQuestion]):
    def controls(self, confirm: Message) -> object:
        take = Action("confirm", lambda: self.submit(self.capture()))
        return (
            controls.button(confirm, take, main=True),
            controls.button(
                self.question.describe(None), Action("nothing", self.submit_nothing, None)
            ),
        )


class AllCapturesForm(MoveForm[AllCapturesQuestion]):
    def __init__(
        self, question: AllCapturesQuestion, submit: Submit, *, badges: bool = False
    ) -> None:
        super().__init__(question, submit, badges=badges)
        self.found: list[Move] = []

    def is_begun(self) -> bool:
        return bool(self.picked or self.found)

    def stage(self) -> object:
        listed = [
            controls.capture_tile(
                move,
                not self.locked
                and controls.button(msg("Remove"), Action(f"drop:{move}", self.found.remove, move)),
            )
            for move in self.found
        ]
        return super().stage(), el("div", listed, cls="es-chips")

    def controls(self, confirm: Message) -> object:
        return (
            controls.button(msg("Add to my list"), Action("add", self._add), main=True),
            controls.button(msg("That is all of them"), Action("confirm", self._confirm)),
        )

    def _add(self) -> None:
        move = self.capture()
        need(move not in self.found, msg("That capture is already on your list."))
        self.found.append(move)
        self.picked = []

    def _confirm(self) -> None:
        if len(self.picked) > 1 and self.capture() not in self.found:
            self._add()
        self.picked = []
        self.submit(self.found)


class PickForm(Form[SafeLayQuestion | LastDealQuestion]):
    """Any cards of the last row."""

    def pickable(self, row: Row) -> bool:
        return row == self.question.rows()[-1]

    def zone(self, row: Row, *more: object) -> Element:
        if self.pickable(row) or isinstance(self.question, SafeLayQuestion):
            return super().zone(row, *more)
        # The same cards stand below as suspects, where the picks and marks belong.
        return controls.zone(row.label, map(controls.card, row.cards), name=row.name)

    def controls(self, confirm: Message) -> object:
        none = isinstance(self.question, SafeLayQuestion) and controls.button(
            self.question.describe(NOTHING), Action("nothing", self.submit_nothing, ())
        )
        return controls.button(confirm, Action("confirm", self._confirm), main=True), none

    def _confirm(self) -> None:
        need(self.picked, msg("Choose some cards first."))
        self.submit(self.picked)
