"""What a move wins, and what that does to the races for the four points."""

from escoba.engine.capturing import Move, is_escoba, sweepers
from escoba.engine.cards import DECK, SEVEN_OF_COINS, Card, Cards
from escoba.engine.round import View
from escoba.engine.scoring import count_coins, primera, score
from escoba.text import Message, msg, msgn

RACES: dict[str, Message | Card] = {  # what each point is scored for
    "cards": msg("most cards"),
    "coins": msg("most coins"),
    "seven_of_coins": SEVEN_OF_COINS,
    "primera": msg("the primera"),
}


def captured(move: Move) -> tuple[Card, ...]:
    """The cards that the move puts in the pile."""
    return (move.card, *move.taken) if move.taken else ()


def settled(view: View, move: Move | None = None) -> dict[str, int]:
    """The races that a side has won whatever follows, now or after the move, and their winners."""
    piles, winners = _piles(view, move), dict[str, int]()
    free = [card for card in DECK if not any(card in pile for pile in piles)]
    for side, pile in enumerate(piles):
        rivals = [(*rival, *free) for other, rival in enumerate(piles) if other != side]
        worst = [score([pile, rival], [0, 0], view.rules)[0] for rival in rivals]
        winners |= {race: side for race in RACES if all(getattr(tally, race) for tally in worst)}
    return winners


def _piles(view: View, move: Move | None) -> list[Cards]:
    piles, side = list(view.piles), view.side(view.seat)
    if move:
        piles[side] = Cards((*piles[side], *captured(move)))
    return piles


def taking(view: View, move: Move) -> Message:
    if not move.taken:
        return msg("The {card} captures nothing and stays on the table.", card=move.card)
    if is_escoba(move, view.table):
        return msg("The {card} clears the table: an escoba, worth a point.", card=move.card)
    return msg("The {card} captures {taken}.", card=move.card, taken=move.taken)


def missed_escoba(view: View, move: Move) -> Message | None:
    brooms = sweepers(view.table, view.hand)
    if not brooms or is_escoba(move, view.table):
        return None
    return msg("You pass up an escoba with the {card}.", card=min(brooms))


def secured(view: View, move: Move) -> Message | None:
    before, after, side = settled(view), settled(view, move), view.side(view.seat)
    mine = [name for race, name in RACES.items() if after.get(race) == side != before.get(race)]
    return msg("You are then sure to score for {races}.", races=mine) if mine else None


def helped(view: View, move: Move) -> Message | None:
    """The open races in which the capture counts: the primera and the coins, or else the cards."""
    if not move.taken:
        return None
    won, decided, rivals = captured(move), settled(view, move), _piles(view, move)
    pile = rivals.pop(view.side(view.seat))
    ranks = (7,) if view.rules.primera == "sevens" else (7, 6)
    best = [card for card in primera(pile) if card in won and card.rank in ranks]
    if best and "primera" not in decided:
        return msg("Your primera gains {cards}.", cards=best)
    if count_coins(won) and "coins" not in decided:
        n, theirs = count_coins(pile), max(map(count_coins, rivals))
        return _standing(view, msgn("one coin", "{n} coins", n=n), n, theirs)
    if "cards" in decided:
        return None
    n, theirs = len(pile), max(map(len, rivals))
    return _standing(view, msg("{count} cards", count=n), n, theirs)


def _standing(view: View, mine: Message, n: int, theirs: int) -> Message:
    """Our count, against the highest of the others."""
    if len(view.piles) > 2:
        if not theirs:
            return msg("You then have {mine}, and the others have none.", mine=mine)
        who = msg("your strongest rival")
    else:
        who = msg("the other side") if view.teams else msg("your opponent")
    if not theirs:
        return msg("You then have {mine}, and {who} has none.", mine=mine, who=who)
    if theirs == n:
        return msg("You and {who} then have {mine} each.", mine=mine, who=who)
    return msgn(
        "You then have {mine}, and {who} has one.",
        "You then have {mine}, and {who} has {n}.",
        n=theirs,
        mine=mine,
        who=who,
    )
