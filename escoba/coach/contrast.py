"""A cause in words: the better move, and one short sentence on why."""

from escoba.bots.search import is_solvable
from escoba.coach.causes import Cause
from escoba.coach.gains import RACES, captured
from escoba.coach.last_deal import played_out
from escoba.coach.sequels import told
from escoba.engine.capturing import Move, sweepers, table_after
from escoba.engine.cards import SEVEN_OF_COINS
from escoba.engine.round import HAND_SIZE, View
from escoba.engine.scoring import count_coins, primera
from escoba.text import Message, msg, msgn, suit_name
from escoba.text.names import rank_name

LONGEST_RUN = 3  # moves that an example tells one by one


def better_move(better: Move, why: Message) -> Message:
    """The two sentences that open a mistake."""
    if better.taken:
        return msg(
            "Take {taken} with the {card}. {why}", card=better.card, taken=better.taken, why=why
        )
    return msg("Lay the {card}. {why}", card=better.card, why=why)


def because(view: View, cause: Cause, good: Move, bad: Move, other: Message) -> Message:
    """`other` is what to call the bad move."""
    if cause.line == "escobas" and cause.way == "wins":
        return msg("That is an escoba.")
    if cause.line == "seven_of_coins" and SEVEN_OF_COINS in captured(good):
        return msg("The {card} is a whole point, so make sure of it now.", card=SEVEN_OF_COINS)
    if is_solvable(view):
        return played_out(view, cause, good, bad)
    if cause.line == "escobas":
        return _escobas(view, cause, good, bad, other) or msg(
            "That leaves you better placed for escobas."
        )
    if cause.way == "wins":
        said = _at_once(view, cause, good, bad)
    elif cause.way == "prepares":
        said = _prepared(view, cause, good)
    else:
        said = _guarded(view, cause, other)
    return said or msg(
        "That leaves you better placed to score for {race}.", race=[RACES[cause.line]]
    )


def _escobas(view: View, cause: Cause, good: Move, bad: Move, other: Message) -> Message | None:
    if not cause.example:
        return None
    *before, sweep = cause.example
    if cause.way == "prepares":
        if sweep.move and sweep.move.card is bad.card:
            return msg("Keep the {card}: it may make an escoba.", card=bad.card)
        return msg("That may set up an escoba for your side.")
    if cause.way == "guards":
        return _safer_table(view, good, bad, other)
    last = before[-1]
    if last.seat == view.seat and last.move and last.move.card is good.card:
        return msg("If you keep the {card}, it may give an escoba away later.", card=good.card)
    return msg("After {other}, you risk an escoba later on.", other=other)


def _safer_table(view: View, good: Move, bad: Move, other: Message) -> Message | None:
    safer, riskier = (sweepers(table_after(move, view.table), view.unseen) for move in (good, bad))
    if not safer:
        rank = rank_name(riskier[0].rank)
        return msg("After {other}, any {rank} makes an escoba.", other=other, rank=rank)
    if len(safer) < len(riskier):
        return msgn(
            "Then only one card can make an escoba against you, not {more}.",
            "Then only {n} cards can make an escoba against you, not {more}.",
            n=len(safer),
            more=len(riskier),
        )
    if view.history and 0 < view.hand_sizes[(view.seat + 1) % view.players] < HAND_SIZE:
        return msg("Going by what your opponent has played, an escoba is then less likely.")
    return None


def _at_once(view: View, cause: Cause, good: Move, bad: Move) -> Message | None:
    """What the move wins at once is said as certain."""
    won, otherwise = captured(good), captured(bad)
    if cause.line == "cards":
        if not otherwise:
            return msg("That wins {n} cards, instead of none.", n=len(won))
        more = len(won) - len(otherwise)
        return msgn("That wins one more card.", "That wins {n} more cards.", n=more)
    if cause.line == "coins":
        more = count_coins(won) - count_coins(otherwise)
        return msgn("That wins one more coin.", "That wins {n} more coins.", n=more)
    pile = view.piles[view.side(view.seat)]
    if not (cards := [card for card in cause.cards if card in primera((*pile, *won))]):
        return None
    first, held = cards[0], {card.suit for card in (*pile, *otherwise)}
    if pile and cards == [first] and first.suit not in held and first.rank != 7:
        return msg(
            "A primera needs every suit, and the {card} is your first card of {suit}.",
            card=first,
            suit=suit_name(first.suit),
        )
    return msg("That strengthens your primera with {cards}.", cards=cards)


def _prepared(view: View, cause: Cause, good: Move) -> Message | None:
    if not cause.example:
        return None
    if cause.line == "cards":
        return msg("That should bring you more cards soon.")
    # The cards that the example wins, so that the two sentences agree.
    cards = [card for card in cause.cards if card in cause.example[-1].won]
    if lying := [card for card in cards if card in view.table]:
        return msg("That gives you a better chance to take {cards} later.", cards=lying)
    if good.card in cards:
        return msg("That gives you a better chance to win the {card} back.", card=good.card)
    if cards and (move := cause.example[-1].move) and move.card in cards:
        return msg("That gives you a better chance to capture with the {card}.", card=move.card)
    return None


def _guarded(view: View, cause: Cause, other: Message) -> Message | None:
    if not cause.example:
        return None
    if cause.line == "cards":
        return msg("That gives fewer cards away.")
    if cause.cards:
        return msg("After {other}, you risk losing {cards}.", other=other, cards=cause.cards)
    if cause.line == "seven_of_coins":
        return msg("That makes it harder for them to win the {card}.", card=SEVEN_OF_COINS)
    if cause.line == "coins":
        return msg("That makes it harder for them to win coins.")
    return msg("That makes it harder for them to strengthen their primera.")


def example(view: View, cause: Cause) -> Message | None:
    """The likely moves that bring a later loss about, unless the move's reasons tell them."""
    steps = cause.example
    if not steps or (cause.line, cause.way) == ("escobas", "guards"):
        return None
    if is_solvable(view) and cause.way == "guards_later" and not cause.example[-1].move:
        return None
    if len(steps) <= LONGEST_RUN:
        run = [told(view, step, steps[:place]) for place, step in enumerate(steps)]
    else:
        run = [msg("{move} later on", move=told(view, steps[-1]))]
    moves = run[0]
    for step in run[1:-1]:
        moves = msg("{moves}; then {move}", moves=moves, move=step)
    if len(run) > 1:
        moves = msg("{moves}; and then {move}", moves=moves, move=run[-1])
    if is_solvable(view):
        if cause.way == "prepares":
            return msg("It goes like this: {moves}.", moves=moves)
        return msg("After your move, {moves}.", moves=moves)
    if cause.way == "prepares":
        return msg("It might go like this: {moves}.", moves=moves)
    return msg("Here is the danger: {moves}.", moves=moves)
