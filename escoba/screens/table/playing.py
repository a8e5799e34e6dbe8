"""A round in play, with hints, warnings and undo."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from escoba.bots import BotError
from escoba.coach import Advice
from escoba.drawing.markup import Markup, el
from escoba.drills.fifteen.fifteens import move_words
from escoba.drills.scoring.piles import by_suit
from escoba.engine.capturing import Move, check
from escoba.engine.cards import DECK, Card
from escoba.engine.match import Match
from escoba.engine.round import View
from escoba.progress.matches.bot_match import BotMatch
from escoba.progress.matches.judging import is_costly, ranked, weighed
from escoba.screens import controls
from escoba.screens.coaching import mistake_note
from escoba.screens.felt import narration
from escoba.screens.panel import Action
from escoba.screens.table.bot_failure import bot_failure
from escoba.screens.table.playing_felt import playing_felt
from escoba.text import Message, msg, remark

PACES = {"slow": 3000, "normal": 1700, "fast": 500}  # milliseconds that a bot's move stays up


@dataclass
class Aids:
    warnings: bool = False
    tracker: bool = False
    memory: bool = False
    sums: bool = False
    pace: str = "normal"


class Playing:
    """For one person against bots. Its kinds add a record, a guide, or more people."""

    badges = False

    def __init__(self, bot_match: BotMatch, aids: Aids, changed: Callable[[], None]) -> None:
        self.bot_match, self.aids, self.changed = bot_match, aids, changed
        self.chair = narration.learners_chair(bot_match.setup)
        self.steps = 0  # makes each timer's key new
        self._settle()

    @property
    def own_view(self) -> View:
        match = self.bot_match.match
        return match.round.view(match.seat_of(self.chair.player))

    @property
    def own_turn(self) -> bool:
        return self.bot_match.learners_turn

    def side_names(self) -> Sequence[Message]:
        return narration.side_names(self.bot_match.setup)

    def _settle(self) -> None:
        self.steps += 1
        self.picked: list[Card] = []
        self.coming: Move | None = None  # a bot's move, on show before it is made
        self.hint: Move | None = None
        self.warning: Advice | None = None
        self.failure: BotError | None = None

    def _make(self, move: Move) -> None:
        self.bot_match.play(move)
        self._settle()
        self.changed()

    def _step(self) -> None:
        """A bot shows its move, and at the next step makes it."""
        if self.coming:
            return self._make(self.coming)
        self._settle()
        try:
            self.coming = self.bot_match.bots_move()
        except BotError as error:
            self.failure = error

    def _pick(self, card: Card) -> None:
        self.warning = None
        self.picked = controls.toggled(self.picked, card, self.own_view.hand)

    def _play(self) -> None:
        view = self.own_view
        check(move := controls.picked_move(self.picked, view.hand), view.hand, view.table)
        if self.aids.warnings and not self.warning and len(view.legal_moves()) > 1:
            self._helped()  # even silence tells that the move is sound
            if is_costly(advice := weighed(view, move)):
                self.warning = advice
                return
        self._make(move)

    def _helped(self) -> None:
        return None

    def _advise(self) -> None:
        self._settle()
        self._helped()
        self.hint = self._advised()

    def _advised(self) -> Move:
        return ranked(self.own_view)[0].move

    def _undo(self) -> None:
        self._helped()
        self.bot_match.undo()
        self._settle()
        self.changed()

    def view(self) -> Markup:
        if self.failure:
            again = controls.button(msg("Try again"), Action("retry", self._step), main=True)
            return bot_failure(self.failure), controls.buttons(again, self._undo_button())
        return (
            self._felt(),
            controls.buttons(self._buttons()),
            controls.status(self._said()),
            self._tracker(),
        )

    def _shown(self) -> Match:
        return self.bot_match.match

    def _felt(self, curtain: Markup = None) -> Markup:
        return playing_felt(
            self._shown(),
            self.chair,
            self._pick if self.own_turn else None,
            self.picked,
            self.coming,
            (self.hint.card, *self.hint.taken) if self.hint else (),
            badges=self.badges,
            adds_up=self.aids.sums or bool(self.hint),
            curtain=curtain,
        )

    def _said(self) -> Markup:
        if self.warning:
            said = [*self.warning.reasons, self.warning.verdict]
            return mistake_note(msg("Wait: there is a better move."), self.warning, said)
        if self.hint:
            advice = weighed(self.own_view, self.hint)
            move = remark(msg("The coach suggests: {move}.", move=move_words(self.hint)))
            return controls.note(el("strong", move), *advice.details, advice.verdict)
        return controls.note(*narration.latest_stories(self.bot_match.match, self.chair))

    def _undo_button(self) -> Markup:
        return self.bot_match.can_undo and controls.button(msg("Undo"), Action("undo", self._undo))

    def _buttons(self) -> Markup:
        undo = self._undo_button()
        if not self.own_turn:
            step = Action(f"step:{self.steps}", self._step)
            wait = PACES[self.aids.pace] // (1 if self.coming else 3)
            onward = controls.button(msg("Continue"), step, main=True, data_key="continue")
            return onward, undo, controls.timer(wait, step)
        hint = controls.button(msg("Hint"), Action("hint", self._advise))
        if self.warning:
            rethink = controls.button(
                msg("Think again"), Action("rethink", self._settle), main=True
            )
            return rethink, hint, controls.button(msg("Play anyway"), Action("anyway", self._play))
        return self._play_button(), hint, undo

    def _play_button(self) -> Markup:
        return controls.button(msg("Play"), Action("confirm", self._play), main=True)

    def _tracker(self) -> Markup:
        if not self.aids.tracker:
            return None
        unseen = self.own_view.unseen
        cards = [
            controls.card(card, tone=None if card in unseen else "dim") for card in by_suit(DECK)
        ]
        label = msg("Bright cards are unseen: {n}. Dim ones you have seen.", n=len(unseen))
        deck = el("div", cards, cls="es-cards es-deck", dir="ltr")
        return el("div", controls.on_felt(el("p", label), deck), cls="es-apart")
