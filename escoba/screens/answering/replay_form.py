"""A choice that is made from memory: first the moves are played, and the piles stay face down."""

from collections.abc import Sequence
from typing import Any

from escoba.drawing.markup import Element, Markup, el
from escoba.drills.questions import Question
from escoba.engine.round import View
from escoba.screens import controls
from escoba.screens.answering.forms import ChoiceForm, Submit
from escoba.screens.felt import narration, seat_views
from escoba.screens.panel import Action
from escoba.text import Message, msg

PACE = 2600  # milliseconds that a move stays up


class ReplayForm(ChoiceForm):
    def __init__(self, question: Question[Any], submit: Submit, views: Sequence[View]) -> None:
        super().__init__(question, submit)
        self.views = views
        self.number = -1  # of the move on show; -1 is the deal
        self.running = False

    @property
    def watched(self) -> bool:
        return self.locked or bool(self.highlights) or self.number == len(self.views) - 1

    def restore(self, answer: Any) -> None:
        self.skip()

    def skip(self) -> None:
        self.number = len(self.views) - 1

    def _step(self) -> None:
        self.number += 1

    def stage(self) -> Markup:
        if self.highlights:  # the answer is out, so the piles turn over
            return super().stage()
        last = self.views[-1]
        view = last if self.watched else self.views[max(self.number, 0)]
        turn = None if self.watched or self.number < 0 else last.history[self.number]
        names = narration.player_names(view.players, view.teams)

        def seat(place: int) -> Element:
            at = (view.seat + place) % view.players
            moving = bool(turn and turn.seat == at)
            held = [card for card in view.hand if not turn or card is not turn.move.card]
            hand = [None] * (view.hand_sizes[at] - moving) if place else held
            cards = seat_views.small_hand(map(controls.card, hand))
            return seat_views.seat(view, at, names[place], cards, moving)

        told: Message | None = msg("Watch the moves first. The piles stay face down.")
        if turn:
            who = names[(turn.seat - view.seat) % view.players]
            told = narration.move_story(who, turn.move, turn.table)
        elif self.watched:
            told = None
        elif view.table != view.opening:
            told = narration.opening_story(view)
        swept = [controls.card(card) for card in view.opening if self.number < 0 and not view.table]
        return controls.on_felt(
            seat_views.others([seat(place) for place in range(1, view.players)]),
            controls.zone(msg("Table"), swept, name="table")
            if swept and not self.watched
            else seat_views.table_with(view.table, turn and turn.move),
            el("div", el("span", told), cls="es-wide es-sum es-idle es-told", aria_live="polite"),
            el("div", seat(0), cls="es-wide es-others"),
            **seat_views.motion(view),
        )

    def controls(self, confirm: Message) -> Markup:
        if self.watched:
            return super().controls(confirm)
        step = Action(f"step:{self.number}", self._step)
        run = Action("running", setattr, self, "running", not self.running)
        return (
            controls.button(msg("Next move"), step, main=True, data_key="forward"),
            controls.toggle(msg("Go on by itself"), run, self.running),
            self.running and controls.timer(PACE, step),
        )
