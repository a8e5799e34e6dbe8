"""Still pictures for lessons and teachers' notebooks. What they state comes from the engine."""

from collections.abc import Sequence

from escoba.drawing.markup import Markup, el
from escoba.drawing.stills import (
    Picture,
    caption,
    card_row,
    grid,
    row,
    sign,
    still_card,
    tally_grid,
    with_note,
)
from escoba.drills.scoring.piles import with_the_rest
from escoba.engine.capturing import Move, captures
from escoba.engine.cards import DECK, CardsLike, Suit, cards, total
from escoba.engine.round import View
from escoba.engine.rules import STANDARD
from escoba.engine.scoring import primera, read_piles, score
from escoba.text import msg, side_name, suit_name
from escoba.text.score_stories import deciding_card, primera_outcome

__all__ = ["pile", "piles", "position", "primeras", "show", "suits", "sums", "tally", "values"]


def show(*groups: CardsLike, badges: bool = False) -> Picture:
    """Some cards, or the cards of two to four sides.

    >>> picture = show("10o 11o 12o", badges=True)
    """
    if len(groups) == 1:
        return Picture(card_row(None, cards(groups[0]), badges))
    return Picture([card_row(side_name(n), p, badges) for n, p in enumerate(read_piles(groups))])


def position(hand: CardsLike | View, table: CardsLike = ()) -> Picture:
    """A table, and a hand below it. A view gives both.

    >>> picture = position(hand="4c 1o", table="4b 7c")
    """
    if isinstance(hand, View):
        return position(hand.hand, hand.table)
    cards(cards(hand) + cards(table))
    rows = card_row(msg("Table"), cards(table)), card_row(msg("Your hand"), cards(hand))
    return Picture([el("div", each) for each in rows])


def sums(*moves: str, badges: bool = False) -> Picture:
    """Each move, such as `"4c:4b+7c"`, as a sum of cards, ticked if it makes fifteen.

    >>> picture = sums("4c:4b+7c", "4c:11o")
    """
    lines = []
    for move in map(Move.parse, moves):
        chosen = (move.card, *move.taken)
        terms = [part for card in chosen for part in (sign("+"), card)][1:]
        works = move.taken in captures(move.card, move.taken)
        result = sign("="), sign(el("b", total(chosen))), sign("✓" if works else "✗")
        lines.append(el("div", row(None, *terms, *result, width=64, badge=badges)))
    return Picture(lines)


def suits(*ranks: int) -> Picture:
    """The four suits: every card, or only these printed numbers.

    >>> picture = suits(1, 7)
    """
    wanted = [card for card in DECK if not ranks or card.rank in ranks]
    return Picture([card_row(suit_name(s), [c for c in wanted if c.suit is s]) for s in Suit])


def values(some: CardsLike) -> Picture:
    """Cards above their printed numbers and their values.

    >>> picture = values("7o 10c 12b")
    """
    shown = cards(some)
    printed: Sequence[Markup] = (msg("Printed number"), *(card.rank for card in shown))
    worth: Sequence[Markup] = (msg("Value"), *(el("b", card.value) for card in shown))
    return Picture(grid(("", *(still_card(card, 56, "13vw") for card in shown)), [printed, worth]))


def pile(face_up: CardsLike) -> Picture:
    """A pile with these cards face up in it, to mark escobas.

    >>> picture = pile(face_up="7o 3c")
    """
    marks = [part for card in cards(face_up) for part in (card, None)]
    return Picture(card_row(msg("Your pile"), [None, *marks]))


def primeras(*sides: CardsLike) -> Picture:
    """Each side's primera, one above the other, with the deciding card marked, and the winner.

    >>> picture = primeras("7o 6c 1e 5b", "6o 7c 7e 2b")
    """
    whole = read_piles(sides)
    names = [side_name(side) for side in range(len(whole))]
    rows, decisive = [], deciding_card(whole)
    for name, own in zip(names, whole, strict=True):
        four = [with_note(card, card is decisive and msg("decides")) for card in primera(own)]
        rows.append(el("div", row(name, *four)))
    return Picture(rows, caption(el("b", primera_outcome(whole, STANDARD, names))))


def piles(second: CardsLike) -> Picture:
    """Two piles at the end of a round: side B has these cards, and side A the rest.

    >>> picture = piles(second="7o 7c 1e 2b")
    """
    both = enumerate(with_the_rest(second))
    return Picture([el("div", row(side_name(side), *some, width=48)) for side, some in both])


def tally(second: CardsLike, escobas: Sequence[int] = (0, 0)) -> Picture:
    """The tally of the round that `piles` shows.

    >>> picture = tally(second="7o 7c 1e 2b", escobas=(1, 0))
    """
    return Picture(tally_grid(score(with_the_rest(second), escobas)))
