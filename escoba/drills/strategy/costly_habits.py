"""The habits that lose points in play, and positions that tempt a learner into each."""

from collections.abc import Callable
from itertools import islice
from typing import NamedTuple

from escoba.coach import Advice
from escoba.coach.risks import gives_escoba
from escoba.drills.strategy.best_move import BestMoveQuestion
from escoba.drills.strategy.position import positions
from escoba.engine.capturing import is_escoba
from escoba.engine.cards import SEVEN_OF_COINS, Card
from escoba.engine.chance import Chance
from escoba.engine.round import View
from escoba.engine.rules import Rules
from escoba.engine.scoring import count_coins, count_sevens
from escoba.text import Message, msg

CANDIDATES = 12  # positions that the coach looks at, at most


class Habit(NamedTuple):
    title: Message
    advice: Message
    lesson: int


HABITS = {
    "missed_escoba": Habit(
        msg("Missing an escoba"),
        msg("At each turn, add up the whole table first. Does a card of yours bring it to 15?"),
        4,
    ),
    "escobas": Habit(
        msg("Giving escobas away"),
        msg("Before you play, add up what you will leave, and what you must play next."),
        9,
    ),
    "seven_of_coins": Habit(
        msg("Letting the seven of coins go"),
        msg("It is a point by itself. Take it when you can, and think twice before you lay it."),
        13,
    ),
    "primera": Habit(
        msg("Losing the primera"),
        msg("Choose captures with sevens and sixes in them, and lay other cards first."),
        9,
    ),
    "coins": Habit(
        msg("Letting coins go"),
        msg("Of two captures, choose the one with more coins. Lay coins last."),
        9,
    ),
    "cards": Habit(
        msg("Taking too few cards"),
        msg("When nothing better is at stake, choose the capture with the most cards."),
        9,
    ),
}


def habit_of(mistake: Advice) -> str:
    """The line that it costs most on. A missed escoba is a habit of its own."""
    line, table = mistake.costliest_line, mistake.view.table
    missed = is_escoba(mistake.best.move, table) and not is_escoba(mistake.move, table)
    return "missed_escoba" if line == "escobas" and missed else line


def _may_tempt(view: View, habit: str) -> bool:
    """A quick look, to spare the coach most positions."""
    legal = view.legal_moves()
    won = [[move.card, *move.taken] if move.taken else [] for move in legal]

    def differ(count: Callable[[list[Card]], int]) -> bool:
        return len(set(map(count, won))) > 1

    if any(is_escoba(move, view.table) for move in legal):
        return habit == "missed_escoba"
    if differ(lambda cards: SEVEN_OF_COINS in cards):
        return habit == "seven_of_coins"
    if differ(count_sevens):
        return habit == "primera"
    if differ(count_coins):
        return habit == "coins"
    if len({gives_escoba(view, move) for move in legal}) > 1:
        return habit == "escobas"
    return habit == "cards" and differ(len)


def tempting_position(habit: str, chance: Chance, rules: Rules) -> BestMoveQuestion | None:
    """One in which the coach finds a mistake of this kind."""
    views = (view for view in positions(chance, rules) if _may_tempt(view, habit))
    for view in islice(views, CANDIDATES):
        made = BestMoveQuestion.of(view)
        if any(each.is_mistake and habit_of(each) == habit for each in made.advice.values()):
            return made
    return None
