"""The fixed yardstick: make the capture worth most, or else lay the least valuable card."""

from functools import cache

from escoba.engine.capturing import Move, is_escoba
from escoba.engine.cards import ACE, SEVEN_OF_COINS, Card, Suit
from escoba.engine.round import View

# In hundredths of a point.
CARD, COIN, POINT = 7, 17, 100
RANKS = {7: 30, 6: 10, ACE: 5}


def worth_by_line(card: Card) -> tuple[int, int, int, int]:
    """Toward cards, coins, the seven of coins and the primera."""
    coin, seven_of_coins = card.suit is Suit.COINS, card is SEVEN_OF_COINS
    return CARD, COIN * coin, POINT * seven_of_coins, RANKS.get(card.rank, 0)


@cache
def worth(card: Card) -> int:
    return sum(worth_by_line(card))


def greedy(view: View) -> Move:
    def gain(move: Move) -> int:
        if not move.taken:
            return -worth(move.card)
        return sum(map(worth, (move.card, *move.taken))) + POINT * is_escoba(move, view.table)

    return max(view.legal_moves(), key=gain)
