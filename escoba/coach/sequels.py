"""What follows a move, as the search sees it: who takes which cards, and how likely that is."""

from collections.abc import Sequence
from typing import NamedTuple

from escoba.bots.players import chance_at
from escoba.bots.search import futures, is_solvable
from escoba.coach.ending import perfect_line
from escoba.coach.gains import captured
from escoba.engine.capturing import Move
from escoba.engine.cards import Card
from escoba.engine.round import View
from escoba.text import Message, msg

GUESSES = {2: 192, 3: 96, 4: 64}  # by the number of players


class Step(NamedTuple):
    seat: int
    move: Move | None  # None takes the leftovers
    won: Sequence[Card]
    is_escoba: bool


class Sequel(NamedTuple):
    chance: float
    steps: Sequence[Step]  # from the move itself on


def sequels(view: View, move: Move) -> list[Sequel]:
    if is_solvable(view):
        turns = perfect_line(view, move).history[len(view.history) :]
        return [Sequel(1, _steps(view, [turn.move for turn in turns]))]
    found = futures(view, move, chance_at(view, "sequels"), GUESSES[view.players])
    return [Sequel(chance, _steps(view, moves)) for chance, moves in found]


def _steps(view: View, moves: Sequence[Move]) -> list[Step]:
    table, last, steps = set(view.table), view.last_capturer or 0, []
    for place, move in enumerate(moves):
        seat = (view.seat + place) % view.players
        table.symmetric_difference_update(move.taken or [move.card])
        won = captured(move)
        steps.append(Step(seat, move, won, not table))
        last = seat if won else last
    if view.deal == view.deals:
        steps.append(Step(last, None, sorted(table), False))
    return steps


def told(view: View, step: Step, before: Sequence[Step] = ()) -> Message:
    """A step as part of a sentence, which has already told those `before` it."""
    move, mine = step.move, step.seat == view.seat
    who = msg("your opponent") if view.players == 2 else msg("an opponent")
    rivals = {each.seat for each in before if view.side(each.seat) != view.side(view.seat)}
    if move and rivals - {step.seat}:
        who = msg("the next opponent")
    if ours := view.side(step.seat) == view.side(view.seat):
        who = msg("your partner")
    if move is None:
        return msg("you take the leftovers") if ours else msg("{who} takes the leftovers", who=who)
    card, taken = move.card, move.taken
    if mine and step.is_escoba:
        return msg("you make an escoba with the {card}", card=card)
    if mine and taken:
        return msg("you take {taken} with the {card}", card=card, taken=taken)
    if mine:
        return msg("you lay the {card}", card=card)
    if step.is_escoba:
        return msg("{who} makes an escoba with the {card}", who=who, card=card)
    if taken:
        return msg("{who} takes {taken} with the {card}", who=who, card=card, taken=taken)
    return msg("{who} lays the {card}", who=who, card=card)
