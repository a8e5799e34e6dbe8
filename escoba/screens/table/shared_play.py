"""Two to four people at one device. No hand shows until its holder asks for it."""

from escoba.drawing.markup import Markup, el
from escoba.progress.matches.bot_match import BotMatch
from escoba.screens import controls
from escoba.screens.felt import narration
from escoba.screens.panel import Action
from escoba.screens.table.playing import Playing
from escoba.screens.table.round_end import OwnEnding
from escoba.screens.table.round_review import Review
from escoba.text import Message, msg


class SharedPlay(Playing):
    shown_at = -1  # the `_moment` at which a hand was asked for

    @property
    def own_turn(self) -> bool:
        return self.shown_at == self._moment()

    def _moment(self) -> int:
        return sum(map(len, self.bot_match.rounds))

    def _waits(self) -> bool:
        """For a person to take the device."""
        return not self.own_turn and self.bot_match.match.turn in self.bot_match.setup.people

    def _show(self) -> None:
        self.chair = narration.learners_chair(self.bot_match.setup, self.bot_match.match.turn)
        self.shown_at = self._moment()

    def _felt(self, curtain: Markup = None) -> Markup:
        if self._waits():
            # On the felt, so that a second press on "Play" cannot land on it.
            name = self.chair.names[self.bot_match.match.turn]
            show = Action(f"show:{self._moment()}", self._show)
            button = controls.button(msg("I am {name}: show my cards", name=name), show, main=True)
            curtain = controls.guarded(self._pass_on(), button)
        elif not self.own_turn:
            curtain = msg("Watch the table.")
        return super()._felt(curtain)

    def _buttons(self) -> Markup:
        return el("p", el("b", self._pass_on())) if self._waits() else super()._buttons()

    def _pass_on(self) -> Message:
        name = self.chair.names[self.bot_match.match.turn]
        return msg("Pass the device to {name}. The others look away.", name=name)

    def _undo_button(self) -> Markup:
        return None  # it would show the last player's hand

    def _tracker(self) -> Markup:
        return self.own_turn and super()._tracker()


class SharedEnding(OwnEnding):
    """Nothing is recorded, since nobody knows whose answer a tally is."""

    reviewed = 0  # the player

    def __init__(self, bot_match: BotMatch, shows_code: bool) -> None:
        super().__init__(None, bot_match, shows_code)
        chairs = (narration.learners_chair(bot_match.setup, n) for n in bot_match.setup.people)
        self.reviews = {chair.player: Review(bot_match, chair) for chair in chairs}

    def _review(self, player: int) -> None:
        self.review, self.reviewed, self.stage = self.reviews[player], player, "review"

    def whose_review(self) -> Markup:
        return self.stage == "review" and controls.chip(self.chair.names[self.reviewed])

    def review_button(self) -> Markup:
        return [
            controls.button(
                msg("Review: {name}", name=self.chair.names[player]),
                Action(f"review:{player}", self._review, player),
            )
            for player in self.reviews
        ]
