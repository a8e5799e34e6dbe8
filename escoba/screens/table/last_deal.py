"""The last deal of a round, with one lesson's point at stake. The learner plays, then tallies."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from escoba.bots.greedy import greedy
from escoba.drawing.markup import Markup, el
from escoba.drawing.stills import caption, card_row
from escoba.drills.questions import Question, one_of
from escoba.drills.scoring.primera import PrimeraQuestion
from escoba.drills.scoring.single_point import PROMPTS, PointQuestion
from escoba.engine.cards import Cards
from escoba.engine.match import Match, match_winner
from escoba.engine.scoring import count_coins, primera
from escoba.progress.matches.bot_match import LEARNER, BotMatch, Setup
from escoba.screens import controls
from escoba.screens.answering.attempt import Attempt
from escoba.screens.felt import narration
from escoba.screens.panel import Action, Panel
from escoba.screens.table.playing import Aids, Playing
from escoba.screens.table.round_end import Ending
from escoba.text import Message, msg
from escoba.text.score_stories import holdings

SCORES_BEFORE = (19, 19)  # where the match is at stake
# By stake: the task, and what is said when it is won and when it is not.
STAKES = {
    "coins": (
        msg("Your task: win the point for coins."),
        msg("You have the most coins, so that point is yours. Well played!"),
        msg("The point for coins got away. Play again, and look for coins before you capture."),
    ),
    "primera": (
        msg("Your task: win the primera."),
        msg("You found the cards that your four needed, and the primera is yours!"),
        msg("The primera got away. Play again: which card would make your four better?"),
    ),
    "match": (
        msg(
            "You both have {n} points. Your task: win the match.",
            n=SCORES_BEFORE[0],
        ),
        msg("You won the match, in its very last deal!"),
        msg("The match got away. Play again: which points are still open?"),
    ),
}


def played_up_to_last_deal(seed: int) -> BotMatch:
    """Greedy bots have played both seats. The opponent now plays without a mistake."""
    bot_match = BotMatch(Setup.against("expert", seed=seed))
    match = bot_match.match
    while match.round.deal < match.round.deals or match.turn != LEARNER:
        match = match.play(greedy(match.round.view()))
    bot_match.rounds = [[match]]  # so that Undo stops here
    return bot_match


def is_won(stake: str, match: Match) -> bool:
    tallies = match.tallies[-1]
    if stake == "match":
        scores = [before + own.total for before, own in zip(SCORES_BEFORE, tallies, strict=True)]
        return match_winner(scores) == LEARNER
    return bool(getattr(tallies[LEARNER], stake))


class TakenOver(Playing):
    def _said(self) -> Markup:
        if self.hint or self.bot_match.can_undo:
            return super()._said()
        return controls.note(msg("A bot has played your cards so far. These last three are yours."))


class StakedEnding(Ending):
    """The tally, as far as the learner has learnt it. Only then is the result told."""

    def __init__(self, bot_match: BotMatch, stake: str) -> None:
        super().__init__(None, bot_match, narration.learners_chair(bot_match.setup))
        piles, names = self.tally.piles, self.names
        questions: dict[str, list[Question[Any]]] = {
            "coins": [PointQuestion(piles, line, names=names) for line in PROMPTS],
            "primera": [PrimeraQuestion(piles, names=names)],
            "match": [replace(self.tally, before=SCORES_BEFORE)],
        }
        self.stake, self.unasked = stake, questions[stake]

    def _ask(self) -> None:
        self.stage, self.attempt = "tally", Attempt(self.unasked.pop(0), counts=False)

    def view(self, *onward: Markup) -> Markup:
        ask = Action(f"ask:{len(self.unasked)}", self._ask)
        if self.stage == "leftovers":
            tally = controls.button(msg("Now tally it"), ask, main=True)
            return self._leftovers(), controls.buttons(tally)
        if self.stage == "tally" and self.unasked:
            return self.attempt.view(controls.button(msg("Next point"), ask, main=True))
        if self.stage == "tally":
            return self.attempt.view(
                controls.button(msg("See the result"), self._to("score"), main=True)
            )
        _, won, lost = STAKES[self.stake]
        if is_won(self.stake, self.bot_match.match):
            said = controls.note(el("strong", won), tone="good")
        else:
            said = controls.note(lost)
        piles = controls.on_felt(map(controls.pile, self.names, self.tally.piles))
        return piles, controls.status(said), controls.buttons(onward)


class LastDeal(Panel):
    def __init__(self, stake: str, seed: int) -> None:
        self.stake, self.start = one_of(stake, STAKES), played_up_to_last_deal(seed)
        self._deal()

    def _deal(self) -> None:
        self.playing = TakenOver(self.start.snapshot(), Aids(), self._moved)
        self.ending: Ending | None = None

    def _moved(self) -> None:
        if self.playing.bot_match.match.round.is_over:
            self.ending = StakedEnding(self.playing.bot_match, self.stake)

    def title(self) -> Message:
        return msg("The last deal")

    def picture(self) -> Markup:
        view = self.start.view
        table = el("div", card_row(msg("Table"), view.table))
        return caption(STAKES[self.stake][0]), table, card_row(msg("Your hand"), view.hand)

    def _piles(self) -> Sequence[Cards]:
        """The learner's, and the opponent's."""
        view = self.playing.own_view
        return view.piles[view.seat], view.piles[1 - view.seat]

    def _standing(self) -> Markup:
        """How the race stands, since the learner did not see the cards go."""
        names, piles = self.playing.side_names(), self._piles()
        coins = holdings("coins", names, [*map(count_coins, piles)])
        fours = [
            el(
                "div",
                name,
                el("span", map(controls.card, primera(pile)), cls="es-cards es-tiny", dir="ltr"),
            )
            for name, pile in zip(names, piles, strict=True)
        ]
        return (
            self.stake != "primera" and el("p", coins, cls="es-small"),
            self.stake != "coins" and el("div", fours, cls="es-fours es-small"),
        )

    def view(self) -> Markup:
        if self.ending:
            again = controls.button(msg("Play this deal again"), Action("again", self._deal))
            return self.ending.view(again)
        task = el("p", STAKES[self.stake][0], cls="es-prompt")
        return task, self._standing(), self.playing.view()
