"""Making fifteen, rightly and wrongly: what the capture questions share."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import combinations

from escoba.drills import praise
from escoba.drills.questions import Highlight, Hint, Reckoning, among, highlighted
from escoba.engine.capturing import FIFTEEN, Move, captures, sets_totalling, unchecked_move
from escoba.engine.cards import Card, Cards, total
from escoba.text import Message, Sum, msg

PASUR_SUM = 11
TRAPS = ("printed_number", "forgot_played_card", "matched_rank", "sum_eleven")


def printed_total(some: Iterable[Card]) -> int:
    return sum(card.rank for card in some)


def wrong_captures(played: Card, table: Cards) -> dict[str, list[Cards]]:
    """What each wrong rule would take with this card."""
    missing = FIFTEEN - played.rank
    # Two pictures are past 15 by their printed numbers, so a set holds at most one.
    pips = [card for card in table if not card.is_picture]
    printed = sets_totalling(missing, pips) if played.is_picture else []
    for picture in (card for card in table if card.is_picture):
        rests = (
            [Cards()] if picture.rank == missing else sets_totalling(missing - picture.rank, pips)
        )
        printed += [Cards((*rest, picture)) for rest in rests]
    return {
        "printed_number": printed,
        "forgot_played_card": sets_totalling(FIFTEEN, table),
        "matched_rank": [Cards([card]) for card in table if card.rank == played.rank],
        "sum_eleven": sets_totalling(PASUR_SUM - played.value, table),
    }


def wrong_moves(hand: Cards, table: Cards) -> dict[str, list[Move]]:
    by_card = {card: wrong_captures(card, table) for card in hand}
    return {
        name: [unchecked_move(card, taken) for card in hand for taken in by_card[card][name]]
        for name in TRAPS
    }


def read_move(given: object, hand: Cards, table: Cards) -> Move:
    """Any move with these cards. To refuse one that breaks a rule would give the rule away."""
    move = given if isinstance(given, Move) else Move.parse(str(given))
    among(Cards([move.card]), hand)
    among(move.taken, table)
    return move


def move_words(move: Move) -> Message:
    if move.taken:
        return msg("take {taken} with the {card}", card=move.card, taken=move.taken)
    return msg("lay the {card}", card=move.card)


def fifteen(move: Move) -> Hint:
    """Why a capture works."""
    cards = (move.card, *move.taken)
    why = msg("The {card} takes {taken}: {sum}.", card=move.card, taken=move.taken, sum=Sum(cards))
    return Hint([why], highlighted(cards, "good", values=True))


def adding_praises(added: Sequence[Card]) -> Sequence[Message]:
    return praise.PICTURES if any(card.is_picture for card in added) else ()


def capture_praises(move: Move) -> Sequence[Message]:
    long = praise.LONG_CAPTURE if len(move.taken) > 2 else ()
    return *long, *adding_praises((move.card, *move.taken))


def no_fifteen(played: Card) -> Message:
    return msg(
        "The {card} is worth {value}, so it needs {missing} more, "
        "and no set of table cards makes {missing}.",
        card=played,
        value=played.value,
        missing=FIFTEEN - played.value,
    )


def must_capture(card: Card, table: Cards) -> Hint:
    works = fifteen(Move(card, min(captures(card, table), key=len)))
    return Hint([*works.sentences, msg("So you may not lay it.")], works.highlights)


def miscount(move: Move, *, chosen: bool = True) -> Hint:
    """The arithmetic of a set that is no capture. The learner may not have `chosen` it."""
    cards = (move.card, *move.taken)
    gap = total(cards) - FIFTEEN
    over, under = (
        (
            msg("Your cards make {sum}, which is {gap} too many."),
            msg("Your cards make {sum}, which is {gap} short of 15."),
        )
        if chosen
        else (
            msg("These cards make {sum}, which is {gap} too many."),
            msg("These cards make {sum}, which is {gap} short of 15."),
        )
    )
    why = replace(over if gap > 0 else under, values={"sum": Sum(cards), "gap": abs(gap)})
    highlights = highlighted(move.taken, "bad", values=True)
    return Hint([why], highlights | {move.card: Highlight(None, move.card.value)})


def reckoning(cards: Sequence[Card], mistake: str | None) -> Reckoning:
    """How a mistake adds up these cards, of which the played one is the first."""
    counted: list[int | None] = [c.rank if mistake == "printed_number" else c.value for c in cards]
    return Reckoning(cards, [None, *counted[1:]] if mistake == "forgot_played_card" else counted)


def value_nudge(shown: Iterable[Card]) -> Hint:
    why = msg("Add values, not printed numbers. Each card now shows its value.")
    return Hint([why], highlighted(shown, None, values=True))


def near_fifteens(hand: Sequence[Card], table: Cards) -> list[Move]:
    """The sets that come closest to 15 without making it."""
    sets = [(card, s) for card in hand for n in (1, 2, 3) for s in combinations(table[:12], n)]
    off = {Move(card, some): abs(card.value + total(some) - FIFTEEN) for card, some in sets}
    return sorted((move for move in off if off[move]), key=off.__getitem__)[:6]
