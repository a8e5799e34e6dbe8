"""What the guided round says: each rule once, on the learner's turn at which it first comes up."""

from collections.abc import Iterator, Sequence

from escoba.engine.capturing import is_escoba
from escoba.engine.cards import SEVEN_OF_COINS, total
from escoba.engine.round import HAND_SIZE, View
from escoba.text import Message, Sum, msg, remark

MOST = 2  # rules in one turn


def _arising(view: View) -> Iterator[tuple[str, Message]]:
    """The rules that bear on this turn, the most pressing first."""
    legal, lately = view.legal_moves(), view.history[-view.players :]
    captures = [move for move in legal if move.taken]
    if view.deal == view.deals:
        yield (
            "leftovers",
            msg(
                "This is the last deal. After the last card, whoever captured last takes "
                "the cards that are left on the table."
            ),
        )
    if captures:
        move = min(captures, key=lambda move: len(move.taken))
        yield (
            "capture",
            msg(
                "Play one card each turn. If it makes 15 with table cards, you take them. "
                "Here the {card} takes {taken}: {sum}. Click those cards, and then “Play”.",
                card=move.card,
                taken=move.taken,
                sum=Sum((move.card, *move.taken)),
            ),
        )
    else:
        yield (
            "lay",
            msg(
                "None of your cards makes 15 now, so you lay one on the table. "
                "Click it, and then “Play”."
            ),
        )
    if any(is_escoba(move, view.table) for move in legal):
        yield (
            "escoba",
            msg(
                "The whole table adds up to {n}, and one of your cards can take it all. "
                "Clearing the table is an escoba, and worth a point.",
                n=total(view.table),
            ),
        )
    if any(is_escoba(turn.move, turn.table) for turn in lately):
        yield (
            "marked",
            msg(
                "The table was cleared: an escoba, worth a point. "
                "The capturing card stays face up in the pile, to mark it."
            ),
        )
    if view.deal > 1 and len(view.hand) == HAND_SIZE:
        yield (
            "deal",
            msg(
                "When both hands are empty, each player gets three new cards, "
                "and the table gets none. "
                "A round has {n} such deals.",
                n=view.deals,
            ),
        )
    if pictures := [card for card in (*view.hand, *view.table) if card.is_picture]:
        said = msg(
            "A picture is worth less than its printed number: a sota 8, a caballo 9, a rey 10. "
            "In this round each wears its value."
        )
        yield "pictures", remark(said, *pictures)
    if any(view.piles):
        yield (
            "pile",
            msg(
                "Captured cards go face down into a pile, with the card that took them. "
                "They are counted when the round ends."
            ),
        )
    if not view.table:
        yield "empty", msg("The table is empty, so you can only lay a card. A low one is safest.")
    if len({move.card for move in captures}) < len(captures):
        yield (
            "choice",
            msg("One of your cards makes 15 in more than one way. You choose one way only."),
        )
    if 0 < len(captures) < len(legal):
        yield (
            "must",
            msg(
                "You may play any card of your hand. But if the card that you play can make 15, "
                "it must capture."
            ),
        )
    if SEVEN_OF_COINS in (*view.hand, *view.table):
        said = msg("The seven of coins is in sight. Whoever captures it scores a point.")
        yield "seven", remark(said, SEVEN_OF_COINS)
    if captures and view.deal > 1:
        yield (
            "prizes",
            msg(
                "What should you take? The most cards score a point, and so do the most coins. "
                "Sevens count toward another point."
            ),
        )


def new_rules(turns: Sequence[View]) -> list[Message]:
    """For the last of the learner's turns. A rule that finds no room waits for its next chance."""
    told: set[str] = set()
    new: list[tuple[str, Message]] = []
    for view in turns:
        new = [rule for rule in _arising(view) if rule[0] not in told][:MOST]
        told.update(name for name, _ in new)
    return [remark(said) for _, said in new]


SCORING = {
    "cards": msg("The side with more cards scores a point."),
    "coins": msg("The side with more cards of the coin suit scores a point."),
    "seven_of_coins": msg("The side that captured the seven of coins scores a point."),
    "primera": msg(
        "The primera is a point for the best card of each suit: sevens first, then sixes, "
        "then aces. Lesson 6 explains it."
    ),
    "escobas": msg("Each escoba scores a point."),
}
