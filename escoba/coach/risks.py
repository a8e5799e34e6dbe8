"""What a move leaves for the next player, who is always an opponent.

A chance here comes from counting alone: each unseen card is as likely as any other.
"""

from math import comb

from escoba.coach.gains import settled
from escoba.engine.capturing import FIFTEEN, Move, captures, sweepers, table_after
from escoba.engine.cards import DECK, SEVEN_OF_COINS, Suit, total
from escoba.engine.round import HAND_SIZE, View
from escoba.text import Message, Percent, msg
from escoba.text.names import ranks_name


def gives_escoba(view: View, move: Move) -> bool:
    """Whether an unseen card would clear the table that the move leaves."""
    return bool(sweepers(table_after(move, view.table), view.unseen))


def chance_held(view: View, wanted: int) -> float:
    """The chance that the next player has one or more of so many unseen cards."""
    unseen, size = len(view.unseen), view.hand_sizes[(view.seat + 1) % view.players] or HAND_SIZE
    return 1 - comb(unseen - wanted, size) / comb(unseen, size)


def _shown(chance: float) -> Percent:
    return Percent(min(chance, 0.99))  # what is certain has a sentence of its own


def sweep(view: View, move: Move) -> Message | None:
    left = table_after(move, view.table)
    brooms = sweepers(left, view.unseen)
    if not brooms:
        return None
    ranks, chance = ranks_name(brooms[0].rank), chance_held(view, len(brooms))
    if len(brooms) == 1:
        unseen = msg("the {card} is unseen", card=brooms[0])
    elif len(brooms) == len(Suit):
        unseen = msg("all four {ranks} are unseen", ranks=ranks)
    else:
        unseen = msg("{n} {ranks} are unseen", n=len(brooms), ranks=ranks)
    if chance == 1:
        return msg(
            "This leaves {total} on the table; {unseen}, "
            "and the next player is sure to be able to make an escoba.",
            total=total(left),
            unseen=unseen,
        )
    return msg(
        "This leaves {total} on the table; {unseen}, "
        "so the chance of an escoba against you is {chance}.",
        total=total(left),
        unseen=unseen,
        chance=_shown(chance),
    )


def no_sweep(view: View, move: Move) -> Message | None:
    left = table_after(move, view.table)
    if not left or not view.unseen or sweepers(left, view.unseen):
        return None
    if brooms := sweepers(left, DECK):
        return msg(
            "This leaves {total} on the table, but you have seen all four {ranks}, "
            "so the next player cannot make an escoba.",
            total=total(left),
            ranks=ranks_name(brooms[0].rank),
        )
    if total(left) >= FIFTEEN:
        return msg(
            "This leaves {total} on the table: too much for an escoba, so you give none away.",
            total=total(left),
        )
    return msg("This leaves only {total} on the table: too little to capture.", total=total(left))


def exposed_seven(view: View, move: Move) -> Message | None:
    """The seven of coins, or else a seven that the primera turns on, if it could be taken."""
    left, unseen = table_after(move, view.table), view.unseen
    sevens = [card for card in left if card.rank == 7]
    if SEVEN_OF_COINS in sevens:
        seven = SEVEN_OF_COINS
    elif sevens and "primera" not in settled(view, move):
        seven = min(sevens)
    else:
        return None
    takers = sum(any(seven in taken for taken in captures(card, left)) for card in unseen)
    if not takers:
        return None
    if takers == len(sweepers(left, unseen)):
        return msg("That escoba would take the {card} too.", card=seven)
    if (chance := chance_held(view, takers)) == 1:
        return msg("The {card} lies exposed: the next player can certainly take it.", card=seven)
    return msg(
        "The {card} lies exposed: the chance that the next player can take it is {chance}.",
        card=seven,
        chance=_shown(chance),
    )
