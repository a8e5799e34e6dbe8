"""The review of a round: one decision at a time, from the worst, beside the better move."""

from escoba.coach import Advice, Decision, review
from escoba.drawing.markup import Markup, el
from escoba.progress.matches.bot_match import BotMatch
from escoba.screens import controls
from escoba.screens.coaching import mistake_note, try_another
from escoba.screens.felt import seat_views
from escoba.screens.felt.narration import Chair
from escoba.screens.panel import Action
from escoba.screens.table.stepping import Stepper
from escoba.text import msg


def _judgement(advice: Advice, moves: bool) -> Markup:
    if advice.is_mistake:
        grade = msg("Points lost: {n}.", n=round(advice.loss, 1))
        return mistake_note(grade, advice, [*advice.reasons, advice.verdict], moves)
    return controls.note(
        el("b", advice.praise or msg("Good move")), *advice.reasons, advice.verdict, tone="good"
    )


class Review:
    def __init__(self, bot_match: BotMatch, chair: Chair) -> None:
        match = bot_match.match
        self.seat = match.seat_of(chair.player)
        names = chair.seat_names(match)
        positions = [each.round for each in bot_match.rounds[-1]]
        self.stepper = Stepper(positions, names, self.seat, self._comment)
        self.coming = review(match.round, self.seat)
        self.decisions: dict[int, Decision] = {}
        self.ready = self.stepping = False

    def _judge(self) -> None:
        """One decision a step, so that the progress bar moves."""
        if decision := next(self.coming, None):
            self.decisions[decision.number] = decision
        else:
            self.ready = True
            self.stepper.number = next((each.number for each in self._mistakes()), -1)

    def _comment(self, number: int) -> Markup:
        history = self.stepper.positions[-1].history
        if decision := self.decisions.get(number):
            return _judgement(decision.played, moves=True)
        forced = 0 <= number < len(history) and history[number].seat == self.seat
        return forced and controls.note(msg("You had no choice here, so this move is not judged."))

    def _compared(self, decision: Decision) -> Markup:
        view, played, best = decision.view, decision.played, decision.best
        moves = [(msg("You played"), played), (msg("The better move"), best)][
            : 1 + played.is_mistake
        ]
        deal = msg("Deal {deal} of {deals}", deal=view.deal, deals=view.deals)
        felt = controls.on_felt(
            [
                seat_views.table_with(view.table, each.move, label, made=each is played)
                for label, each in moves
            ],
            controls.zone(
                (msg("Your hand"), el("br"), deal), map(controls.card, view.hand), name="hand"
            ),
            cls="es-felt es-compared",
            data_task=decision.number,
        )
        return felt, controls.status(_judgement(played, moves=False))

    def _mistakes(self) -> list[Decision]:
        """The costliest first."""
        mistakes = (each for each in self.decisions.values() if each.played.is_mistake)
        return sorted(mistakes, key=lambda decision: -decision.played.loss)

    def _shown(self) -> Decision | None:
        first = None if self.stepping else next(iter(self.decisions.values()), None)
        return self.decisions.get(self.stepper.number, first)

    def try_another(self) -> Markup:
        shown = self._shown() if self.ready else None
        return try_another(shown.view) if shown else None

    def switch(self) -> Markup:
        label = msg("My decisions") if self.stepping else msg("The whole round")
        action = Action(
            f"stepping:{int(not self.stepping)}", setattr, self, "stepping", not self.stepping
        )
        return (
            self.ready
            and bool(self.decisions)
            and controls.button(label, action, data_key="stepping")
        )

    def view(self) -> Markup:
        if not self.ready:
            label, done = msg("The coach is going over your moves."), max(self.decisions, default=0)
            step = Action(f"judge:{len(self.decisions)}", self._judge)
            share = done / len(self.stepper.positions)
            return el("p", label), controls.meter(share, label), controls.timer(0, step)
        if self.stepping or not (shown := self._shown()):
            return self.stepper.view(in_deal=False)
        mistakes = self._mistakes()
        summary = msg(
            "Real decisions: {count}. Mistakes: {n}. Points lost, by my estimate: {lost}.",
            count=len(self.decisions),
            n=len(mistakes),
            lost=round(sum(decision.played.loss for decision in self.decisions.values()), 1),
        )
        fair = msg("Each move is judged by what you could know then, not by how it turned out.")
        jumps = [
            controls.toggle(
                (place, "✗" if decision.played.is_mistake else "✓"),
                self.stepper.go(f"decision:{number}", number),
                decision is shown,
            )
            for place, (number, decision) in enumerate(self.decisions.items(), 1)
        ]
        return (
            el("p", el("b", summary), " ", fair, cls="es-small"),
            el("div", jumps, cls="es-buttons es-tabs"),
            self._compared(shown),
        )
