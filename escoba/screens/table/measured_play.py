"""A learner's own round, which the coach measures, and which may stop to test their memory."""

from collections.abc import Callable

from escoba.drawing.markup import Markup
from escoba.drills.strategy.memory import ASKS, MemoryQuestion, can_ask
from escoba.engine.capturing import Move
from escoba.engine.chance import Chance
from escoba.engine.round import HAND_SIZE
from escoba.progress.matches.judging import Judge
from escoba.screens import controls
from escoba.screens.answering.attempt import Attempt, record
from escoba.screens.panel import Action
from escoba.screens.table.playing import Aids, Playing
from escoba.text import msg

ASKING_DEALS = {2: (3, 5), 3: (2, 4), 4: (2, 3)}  # by the number of players


class MeasuredPlay(Playing):
    def __init__(self, judge: Judge, aids: Aids, changed: Callable[[], None]) -> None:
        self.judge = judge
        self.asking: Attempt | None = None
        super().__init__(judge.bot_match, aids, changed)

    def _helped(self) -> None:
        self.judge.helped()

    def _step(self) -> None:
        if not self.coming:  # judged here and not at the click, where the wait would be felt
            self.judge.catch_up()
        super()._step()

    def _make(self, move: Move) -> None:
        super()._make(move)
        self._ask()

    def _ask(self) -> None:
        view = self.own_view
        first_turn = self.own_turn and len(view.hand) == HAND_SIZE
        if not (self.aids.memory and first_turn and view.deal in ASKING_DEALS[view.players]):
            return
        if asks := [ask for ask in ASKS if can_ask(view, ask)]:
            chance = Chance("memory", str(view.opening), view.deal)
            question = MemoryQuestion.of(view, ask=chance.choice(asks))
            learner = self.judge.learner
            self.asking = Attempt(question, lambda done: record(learner, done, None), hints=False)
            self.asking.form.skip()

    def view(self) -> Markup:
        if not self.asking:
            return super().view()
        onward = Action("play_on", setattr, self, "asking", None)
        return self.asking.view(controls.button(msg("Play on"), onward, main=True))
