"""A round that fits a view, made without looking at any hidden card."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from escoba.engine.capturing import Move, is_escoba
from escoba.engine.cards import DECK, Card, Cards, cards
from escoba.engine.chance import Chance
from escoba.engine.errors import IllegalError
from escoba.engine.message import msg
from escoba.engine.round import HAND_SIZE, OPENING_SIZE, Round, View

MOVES = len(DECK) - OPENING_SIZE  # in a round


def beginning(now: View | Round) -> Round:
    """The table and the piles where the history begins. Nobody holds a card yet."""
    table = now.history[0].table if now.history else now.table
    later = {*table, *(turn.move.card for turn in now.history)}
    piles = tuple(Cards(card for card in pile if card not in later) for pile in now.piles)
    swept = [now.side(turn.seat) for turn in now.history if is_escoba(turn.move, turn.table)]
    escobas = tuple(count - swept.count(side) for side, count in enumerate(now.escobas))
    last = now.last_capturer
    if any(turn.move.taken for turn in now.history):  # so it no longer matters
        last = next((side for side, pile in enumerate(piles) if pile), None)
    setting = now.rules, now.players, now.teams, now.opening, now.unrecorded
    return Round(*setting, table, piles, escobas, last, (), (), Cards())


def dealt(
    start: Round, moves: Sequence[Move], seat: int, hand: Cards, chance: Chance | None = None
) -> Round:
    """`start`, with hands and a stock from which these moves leave that seat this hand.

    The unseen cards fill the gaps: in order, or else shuffled by `chance`.
    """
    players, first = start.players, start.played
    length, now = HAND_SIZE * players, first + len(moves)
    if now > MOVES:
        raise IllegalError(msg("The round is over: no card is left to play."))
    end = min(now // length * length + length, MOVES)
    held = sum(number % players == seat for number in range(now, end))
    if len(hand) != held:
        raise IllegalError(
            msg(
                "At this moment of the round you hold {n} cards, and not {given}.",
                n=held,
                given=len(hand),
            )
        )
    played = [move.card for move in moves]
    seen = cards([*start.table, *(card for pile in start.piles for card in pile), *played, *hand])
    unseen = [card for card in DECK if card not in seen]
    unseen, own = chance.shuffled(unseen) if chance else unseen, [*hand]
    played += [(own if n % players == seat else unseen).pop() for n in range(now, end)]

    deals = []
    for deal in range(first // length, (end - 1) // length + 1):
        numbers = range(max(deal * length, first), (deal + 1) * length)
        # The order in which a hand was dealt is not on record.
        held_by = ([played[n - first] for n in numbers if n % players == s] for s in range(players))
        deals.append(tuple(Cards(sorted(each)) for each in held_by))
    stock = [each[place] for hands in deals[1:] for place in range(HAND_SIZE) for each in hands]
    return replace(start, hands=deals[0], stock=Cards(stock + unseen))


def rebuilt_rounds(now: View, chance: Chance | None = None) -> list[Round]:
    """From where the history begins. In a two-player last deal, even the other hand is true."""
    moves = [turn.move for turn in now.history]
    start = dealt(beginning(now), moves, now.seat, now.hand, chance)
    *earlier, last = accumulate(moves, Round.play, initial=start)
    hands = tuple(now.hand if seat == now.seat else each for seat, each in enumerate(last.hands))
    return [*earlier, replace(last, hands=hands)]


def rebuilt(now: View, chance: Chance | None = None) -> Round:
    return rebuilt_rounds(now, chance)[-1]


def deck_like(now: View) -> list[Card]:
    """A deck that gives the same history and own cards, for a view with its whole history."""
    start = dealt(beginning(now), [turn.move for turn in now.history], now.seat, now.hand)
    hands = [hand[place] for place in range(HAND_SIZE) for hand in start.hands]
    return [*hands, *now.opening, *start.stock]
