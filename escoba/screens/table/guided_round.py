"""A first round, which the learner plays with a guide. Its score is counted line by line."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from escoba.bots.greedy import greedy
from escoba.drawing.markup import Element, Markup, el
from escoba.drawing.stills import LINES, card_row, tally_rows
from escoba.drills.fifteen.fifteens import fifteen
from escoba.engine.capturing import Move
from escoba.engine.cards import SEVEN_OF_COINS, Card, Cards, Suit
from escoba.engine.errors import EscobaError
from escoba.engine.scoring import primera
from escoba.progress.matches.bot_match import LEARNER, BotMatch, Setup
from escoba.progress.matches.saved_matches import GUIDED, SavedMatch, other_copies, swap_in
from escoba.progress.store import Progress
from escoba.screens import controls
from escoba.screens.felt import narration
from escoba.screens.panel import Action
from escoba.screens.table import guide
from escoba.screens.table.match_heading import match_heading
from escoba.screens.table.playing import Aids, Playing
from escoba.screens.table.round_end import Ending
from escoba.screens.table.saved_match_panel import SavedMatchPanel
from escoba.screens.tutoring import chips
from escoba.text import Message, msg, remark

# The learner leads, with one easy capture and no picture in sight, and soon meets every rule.
FIRST_SEED = 4789
OPPONENT = "greedy"


class GuidedPlay(Playing):
    badges = True

    def _advised(self) -> Move:
        return greedy(self.own_view)

    def _said(self) -> Markup:
        if self.hint and self.hint.taken:
            return controls.note(*map(remark, fifteen(self.hint).sentences))
        if self.hint:
            lay = msg("Lay the {card}: click it, and then “Play”.", card=self.hint.card)
            return controls.note(remark(lay))
        turns = [match.round.view() for match in self.bot_match.rounds[-1] if match.turn == LEARNER]
        if not (rules := self.own_turn and guide.new_rules(turns)):
            return super()._said()
        match = self.bot_match.match
        last = [turn for turn in match.round.history[-1:] if turn.seat != self.own_view.seat]
        told = (narration.move_story(self.chair.names[1], t.move, t.table) for t in last)
        return controls.note(*rules, tone="good"), bool(last) and controls.note(*told)


class CountedEnding(Ending):
    counted = 0  # lines of the tally

    def _count(self) -> None:
        self.counted += 1

    def view(self, *onward: Markup) -> Markup:
        step = Action(f"count:{self.counted}", self._count)
        if not self.counted:
            count = controls.button(msg("Count the score"), step, main=True, data_key="count")
            return self._leftovers(), controls.buttons(count)
        line, tallies = [*LINES][self.counted - 1], self.bot_match.match.tallies[-1]
        rows, said = tally_rows(tallies), [guide.SCORING[line], *self.tally.story(line)]
        if more := self.counted < len(LINES):
            rows = rows[: self.counted]
        else:
            said = [*self.tally.story(line), _result(tallies[0].total - tallies[1].total)]
        piles = [
            controls.zone(name, _counting(pile, line), name="pile")
            for name, pile in zip(self.names, self.tally.piles, strict=True)
        ]
        next_point = controls.button(msg("Next point"), step, main=True, data_key="count")
        return (
            controls.on_felt(piles, data_task="score"),
            more and controls.buttons(next_point),
            el("div", controls.sheet(("", *self.names), rows), cls="es-tight"),
            controls.status(controls.note(controls.joined(said), tone="good")),
            # Not where "Next point" was, or one press too many would deal anew.
            not more and controls.guarded(said[-1], controls.buttons(onward)),
        )


def _counting(pile: Cards, line: str) -> list[Element]:
    def counts(card: Card) -> bool:
        return {
            "coins": card.suit is Suit.COINS,
            "seven_of_coins": card is SEVEN_OF_COINS,
            "primera": card in primera(pile),
        }.get(line, True)

    return [controls.card(card, tone=None if counts(card) else "dim") for card in pile]


def _result(lead: int) -> Message:
    if not lead:
        return msg("The round ends level. A match goes on, round after round, to 21 points.")
    if lead > 0:
        return msg("You win the round by {n}! A match goes on to 21 points.", n=lead)
    return msg(
        "You lose the round by {n}. A match goes on to 21 points, so you could catch up.", n=-lead
    )


class GuidedRound(SavedMatchPanel):
    """It is saved like a match, but it counts toward no progress."""

    def __init__(self, learner: Progress) -> None:
        super().__init__(learner)
        self.file = SavedMatch(learner.matches / f"{GUIDED}.txt")
        self.ending: Ending | None = None
        with suppress(OSError, EscobaError):
            self._sit(self.file.load(), self.file)

    def _playing(self, bot_match: BotMatch, changed: Callable[[], None]) -> Playing:
        return GuidedPlay(bot_match, Aids(sums=True, pace="slow"), changed)

    def _look(self, bot_match: BotMatch) -> None:
        chair = narration.learners_chair(bot_match.setup)
        over = bot_match.match.round.is_over
        self.ending = CountedEnding(None, bot_match, chair) if over else None

    def _deal(self, seed: int | None) -> None:
        if self.file.has_moved_on():  # in another tab
            with suppress(OSError, EscobaError):
                return self._sit(self.file.load(), self.file)
        self._sit(bot_match := BotMatch(Setup.against(OPPONENT, seed=seed)), self.file)
        self._save(bot_match)

    def _swap(self, copy: Path) -> None:
        SavedMatch(copy).load()  # which refuses a damaged one
        swap_in(self.file.path, copy)
        self._sit(self.file.load(), self.file)

    def title(self) -> Message:
        return msg("Your first round")

    def picture(self) -> Markup:
        view = BotMatch(Setup.against(OPPONENT, seed=FIRST_SEED)).view
        return el("div", card_row(msg("Table"), view.table)), card_row(msg("Your hand"), view.hand)

    def view(self) -> Markup:
        if not self.playing:
            how = msg(
                "Play a whole round against a bot. A guide explains each rule as it comes up."
            )
            deal = Action("deal", self._deal, FIRST_SEED)
            return (
                chips(self.learner),
                controls.on_felt(controls.zone(None, [controls.card(None)] * 3)),
                el("p", how),
                controls.buttons(controls.button(msg("Deal the cards"), deal, main=True)),
            )
        copies = [
            controls.button(
                msg("Change to the round from your other device"),
                Action(f"copy:{n}", self._swap, copy),
            )
            for n, copy in enumerate(other_copies(self.file.path))
        ]
        others = copies and controls.buttons(copies)
        if self.ending:
            again = controls.button(msg("Play another round"), Action("again", self._deal, None))
            return chips(self.learner), self._notice(), self.ending.view(again), others
        heading = match_heading(self.learner, self.playing, None, one_round=True)
        return heading, self._notice(), self.playing.view(), others
