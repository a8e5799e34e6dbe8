"""Sentences that point at cards. A screen marks those cards wherever they lie on its felt."""

from dataclasses import dataclass

from escoba.engine.cards import Card
from escoba.engine.message import Message


@dataclass(frozen=True)
class Remark(Message):
    cards: frozenset[Card] = frozenset()


def remark(said: Message, *meant: Card) -> Remark:
    """It points at the cards among the message's values, and at any that its words only mean."""
    return Remark(said.template, said.values, said.plural, _cards_in([said, *meant]))


def _cards_in(value: object) -> frozenset[Card]:
    match value:
        case Card():
            return frozenset([value])
        case Remark():
            return value.cards
        case Message():
            return _cards_in([*value.values.values()])
        case list() | tuple():
            return frozenset(card for each in value for card in _cards_in(each))
    return frozenset()
