"""Build tables for capture questions: as hard as the level asks, with traps for wrong rules."""

from collections.abc import Sequence
from functools import cache

from escoba.drills.fifteen.fifteens import PASUR_SUM, TRAPS
from escoba.drills.questions import TRIES, not_found
from escoba.engine.capturing import FIFTEEN, sets_totalling
from escoba.engine.cards import DECK, Card, Cards
from escoba.engine.chance import Chance


@cache
def _partitions(goal: int, count: int, least: int = 1) -> list[tuple[int, ...]]:
    """The ways to write `goal` as `count` card values."""
    if count == 1:
        return [(goal,)] if least <= goal <= 10 else []
    return [
        (first, *rest)
        for first in range(least, min(goal, 10) + 1)
        for rest in _partitions(goal - first, count - 1, first)
    ]


def _draw(values: Sequence[int], deck: Sequence[Card]) -> list[Card] | None:
    """The first cards of `deck` that have these values, if it has them."""
    drawn: list[Card] = []
    for value in values:
        card = next((c for c in deck if c.value == value and c not in drawn), None)
        if card is None:
            return None
        drawn.append(card)
    return drawn


def cards_totalling(
    goal: int, count: int, deck: Sequence[Card], chance: Chance
) -> list[Card] | None:
    """`count` cards of a shuffled deck that add up to `goal`, or None when the try fails."""
    ways = _partitions(goal, count)
    return _draw(chance.choice(ways), deck) if ways else None


def _bait(trap: str, played: Card, chance: Chance) -> tuple[int, ...] | None:
    """The values of a set that this wrong rule would take."""
    if trap == "matched_rank":
        return (played.value,)
    picture: tuple[int, ...] = ()
    goal = FIFTEEN if trap == "forgot_played_card" else PASUR_SUM - played.value
    if trap == "printed_number":
        goal = FIFTEEN - played.rank
        if not played.is_picture:
            card = chance.choice([card for card in DECK if card.is_picture])
            picture, goal = (card.value,), goal - card.rank
            if goal == 0:
                return picture
    ways = _partitions(goal, 1) * 3 + _partitions(goal, 2)
    return picture + chance.choice(ways) if ways else None


def _fair(hand: Sequence[Card], table: Sequence[Card], shortest: int | None) -> bool:
    """No capture is shorter than `shortest`. With None, there is no capture at all."""
    found = (taken for card in hand for taken in sets_totalling(FIFTEEN - card.value, table))
    return all(shortest is not None and len(taken) >= shortest for taken in found)


def build(
    chance: Chance, held: int, size: int, shortest: int | None, focus: str | None
) -> tuple[Cards, Cards]:
    """A hand of `held` cards and a table of `size`, whose shortest capture has `shortest` cards."""
    traps = sorted(chance.shuffled(TRAPS), key=lambda trap: trap != focus)
    for tries in TRIES:
        deck = chance.shuffled(DECK)
        played = deck.pop()
        table = cards_totalling(FIFTEEN - played.value, shortest, deck, chance) if shortest else []
        if table is None:
            continue
        set_traps = []
        for trap in traps:
            for _ in range(3):
                values = _bait(trap, played, chance)
                bait = values and _draw(values, table + deck)
                bigger = table + [card for card in bait or () if card not in table]
                if bait and len(bigger) <= size and _fair([played], bigger, shortest):
                    table = bigger
                    set_traps.append(trap)
                    break
        # Insist on two traps, then on one, then on none: small tables have little room.
        if not set(traps[: 2 if tries < 15 else 1 if tries < 40 else 0]) <= set(set_traps):
            continue
        hand = [played]
        for card in deck:
            if len(hand) == held and len(table) == size:
                break
            if card in table:
                continue
            if len(hand) < held and _fair([card], table, shortest):
                hand.append(card)
            elif len(hand) == held and len(table) < size and _fair(hand, [*table, card], shortest):
                table.append(card)
        if len(hand) == held and len(table) == size:
            return Cards(chance.shuffled(hand)), Cards(chance.shuffled(table))
    raise not_found()
