"""Why one move is better in the last deal for two, where both can be followed to the end."""

from collections.abc import Callable
from typing import NamedTuple

from escoba.coach.causes import Cause
from escoba.coach.ending import perfect_line
from escoba.engine.capturing import Move
from escoba.engine.cards import SEVEN_OF_COINS
from escoba.engine.positions.rebuilding import rebuilt
from escoba.engine.round import Round, View
from escoba.engine.scoring import count_coins, primera_winner
from escoba.text import Message, msg

Goal = Callable[[Round], bool]  # a test of the finished round


class Gain(NamedTuple):
    said: Message
    goal: Goal | None = None  # none for a count, which holds only for the best play


def played_out(view: View, cause: Cause, good: Move, bad: Move) -> Message:
    """It is said as certain only if the opponent cannot prevent it."""
    said, goal = _gain(view, cause, perfect_line(view, good), perfect_line(view, bad))
    if goal and _can_force(rebuilt(view).play(good), view.seat, goal):
        return msg("Then, whatever your opponent does, {gain}.", gain=said)
    return msg("Then, if you both play your best, {gain}.", gain=said)


def _can_force(game: Round, seat: int, goal: Goal) -> bool:
    if game.is_over:
        return goal(game)
    ends = (_can_force(game.play(move), seat, goal) for move in game.legal_moves())
    return any(ends) if game.turn == seat else all(ends)


def _gain(view: View, cause: Cause, better: Round, worse: Round) -> Gain:
    me = view.seat
    if cause.line == "escobas":
        return _escobas(view, better, worse)
    if cause.line == "primera":
        return _primera(view, cause, better, worse)
    if cause.line == "seven_of_coins":
        said = msg("the {card} is yours", card=SEVEN_OF_COINS)
        return Gain(said, lambda end: SEVEN_OF_COINS in end.piles[me])
    if cause.line == "cards":
        n, fewer = len(better.piles[me]), len(worse.piles[me])
        return Gain(msg("you end with {n} cards, not {fewer}", n=n, fewer=fewer))
    n, fewer = count_coins(better.piles[me]), count_coins(worse.piles[me])
    if not fewer:
        return Gain(msg("your opponent does not get all the coins"))
    return Gain(msg("you end with {n} coins, not {fewer}", n=n, fewer=fewer))


def _escobas(view: View, better: Round, worse: Round) -> Gain:
    me, you, so_far = view.seat, 1 - view.seat, view.escobas
    if better.escobas[me] > worse.escobas[me] == so_far[me]:
        return Gain(msg("you make an escoba"), lambda end: end.escobas[me] > so_far[me])
    if worse.escobas[you] > better.escobas[you] == so_far[you]:
        return Gain(msg("you give no escoba away"), lambda end: end.escobas[you] == so_far[you])
    return Gain(msg("you come out better on escobas"))


def _primera(view: View, cause: Cause, better: Round, worse: Round) -> Gain:
    me = view.seat

    def winner(end: Round) -> int | None:
        return primera_winner(end.piles, view.rules)

    if winner(better) == winner(worse):  # so the house rule's bonus is at stake
        if winner(better) == me:
            return Gain(msg("you get all four sevens"))
        return Gain(msg("your opponent does not get all four sevens"))
    if winner(better) != me:
        said = msg("your opponent does not win the primera")
        return Gain(said, lambda end: winner(end) != 1 - me)
    cards = cause.cards if cause.way in ("wins", "prepares") else ()
    said = msg("you win the primera")
    if cards:
        said = msg("you win the primera, thanks to {cards}", cards=cards)
    return Gain(said, lambda end: winner(end) == me and set(cards) <= set(end.piles[me]))
