"""After a round: the leftovers, a tally that the learner may make first, and the review."""

from functools import partial

from escoba.drawing.markup import Markup, el
from escoba.drawing.stills import LINES
from escoba.drills.scoring.piles import by_suit
from escoba.drills.scoring.tally import TallyQuestion
from escoba.progress.matches.bot_match import BotMatch
from escoba.progress.matches.record import write_record
from escoba.progress.store import Progress
from escoba.screens import controls
from escoba.screens.answering.attempt import Attempt, record
from escoba.screens.felt import narration, seat_views
from escoba.screens.panel import Action, File
from escoba.screens.table.round_review import Review
from escoba.text import msg
from escoba.text.score_stories import match_story


class Ending:
    def __init__(
        self,
        learner: Progress | None,
        bot_match: BotMatch,
        chair: narration.Chair,
        *,
        one_round: bool = False,
    ) -> None:
        self.bot_match, self.chair, self.one_round = bot_match, chair, one_round
        match, setup = bot_match.match, bot_match.setup
        self.names = chair.side_names(setup.teams)
        sides = [match.round.side(match.seat_of(player)) for player in range(len(self.names))]
        self.tally = TallyQuestion(
            tuple(by_suit(match.round.piles[side]) for side in sides),
            tuple(match.round.escobas[side] for side in sides),
            before=None if one_round else bot_match.rounds[-1][0].scores,
            names=self.names,
            rules=setup.rules,
        )
        self.attempt = Attempt(
            self.tally, partial(record, learner, level=None) if learner else None
        )
        self.review = Review(bot_match, chair)
        self.stage = "leftovers"

    @property
    def scored(self) -> bool:
        return self.stage in ("score", "review")

    def _to(self, stage: str) -> Action:
        return Action(stage, setattr, self, "stage", stage)

    def view(self, *onward: Markup) -> Markup:
        """`onward` are the buttons that lead out of the round."""
        score = controls.button(
            msg("Show the score"), self._to("score"), main=self.stage != "leftovers"
        )
        if self.stage == "leftovers":
            myself = controls.button(msg("Let me tally first"), self._to("tally"), main=True)
            return self._leftovers(), controls.buttons(myself, score)
        if self.stage == "tally":
            return self.attempt.view(score)
        if self.stage == "review":
            back = controls.button(msg("Show the score"), self._to("score"))
            return self.review.view(), controls.buttons(
                self.review.try_another(), self.review.switch(), back, onward[0]
            )
        return self._score(), self.after_score(*onward)

    def after_score(self, *onward: Markup) -> Markup:
        return controls.buttons(onward, self.review_button())

    def whose_review(self) -> Markup:
        """Said only where several people share the device."""
        return None

    def review_button(self) -> Markup:
        return controls.button(msg("Review my moves"), self._to("review"))

    def _leftovers(self) -> Markup:
        match = self.bot_match.match
        names = self.chair.seat_names(match)
        seat, move, table = match.round.history[-1]
        told = (
            narration.move_story(names[seat], move, table),
            narration.leftovers_story(match.round, names),
        )
        felt = controls.on_felt(
            seat_views.table_with(match.round.leftovers, None, msg("The leftovers"))
        )
        return felt, controls.status(controls.note(*told))

    def _score(self) -> Markup:
        match = self.bot_match.match
        story = [controls.joined(self.tally.story(line)) for line in LINES]
        totals: list[Markup] = [msg("Match score"), *(el("b", points) for points in match.scores)]
        return (
            controls.on_felt(map(controls.pile, self.names, self.tally.piles), data_task="score"),
            controls.tally_sheet(match.tallies[-1], self.names, totals),
            controls.status(self.outcome(), controls.note(*story)),
        )

    def outcome(self) -> Markup:
        match = self.bot_match.match
        said = el("b", match_story(match.scores, match.round.rules, self.names))
        return controls.note(said, tone="good" if match.is_over else "info")


class OwnEnding(Ending):
    """For those who play on their own device, and may keep the record."""

    def __init__(self, learner: Progress | None, bot_match: BotMatch, shows_code: bool) -> None:
        super().__init__(learner, bot_match, narration.learners_chair(bot_match.setup))
        self.shows_code = shows_code

    def after_score(self, *onward: Markup) -> Markup:
        if not self.bot_match.setup.can_be_recorded:
            return super().after_score(*onward)
        seed = self.bot_match.match.seed
        name = f"escoba-match{f'-{seed}' * self.shows_code}.txt"
        keep = Action("record", lambda: File(name, write_record(self.bot_match).encode()))
        code = msg("Match code: {n}. Enter it to get the same cards again.", n=seed)
        return (
            controls.buttons(
                onward, self.review_button(), controls.button(msg("Download the record"), keep)
            ),
            self.shows_code and el("p", code, cls="es-small"),
        )
