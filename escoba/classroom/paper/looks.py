"""How a print looks: its language and its cards. Number cards have no sota, caballo or rey."""

from dataclasses import replace
from typing import Any, NamedTuple

from escoba.drawing.art.faces import Faces, number_on
from escoba.drawing.markup import Element, Markup
from escoba.drawing.rule_card import PRIMERA_ORDER, SPANISH
from escoba.drills.mistakes import MISTAKES
from escoba.engine.cards import CABALLO, DECK, REY, SOTA, Card
from escoba.text import Message, card_name, msg, suit_name
from escoba.text.names import rank_name, ranks_name
from escoba.text.score_stories import EQUAL_PICTURES, POINTS_TABLE


class Look(NamedTuple):
    lang: str
    faces: Faces

    @property
    def has_pictures(self) -> bool:
        return self.faces != "numbers"

    def number(self, card: Card) -> str:
        return str(number_on(card.rank, self.faces))

    def worded(self, node: Markup) -> Markup:
        """With each card called what it shows."""
        said: Markup = node if self.has_pictures else _in_numbers(node)
        return said


def _number_name(card: Card) -> Message:
    suit = suit_name(card.suit)
    return {
        SOTA: msg("eight of {suit}", suit=suit),
        CABALLO: msg("nine of {suit}", suit=suit),
        REY: msg("ten of {suit}", suit=suit),
    }[card.rank]


_INSTEAD = {card_name(card): _number_name(card) for card in DECK if card.is_picture} | {
    rank_name(SOTA): msg("eight"),
    rank_name(CABALLO): msg("nine"),
    rank_name(REY): msg("ten"),
    ranks_name(SOTA): msg("eights"),
    ranks_name(CABALLO): msg("nines"),
    ranks_name(REY): msg("tens"),
    PRIMERA_ORDER: msg("The primera's order, best at the left (8, 9 and 10 are equal)"),
    EQUAL_PICTURES: msg("In the primera, 8, 9 and 10 are all equal."),
    MISTAKES["pictures_high"].advice: msg(
        "It looks as if you ranked the cards by value. In the primera, 8, 9 and 10 are the "
        "weakest. Before them come 7, 6, ace, 5, 4, 3 and 2, in that order."
    ),
    POINTS_TABLE: msg(
        "Points: seven 21, six 18, ace 16, five 15, four 14, three 13, two 12, any other 10."
    ),
}


def _in_numbers(value: object) -> Any:
    match value:
        case Element(tag, children, attributes):
            named = {name: _in_numbers(each) for name, each in attributes.items()}
            return Element(tag, tuple(map(_in_numbers, children)), named)
        case Message():
            values = {name: _in_numbers(each) for name, each in value.values.items()}
            return _INSTEAD.get(value) or replace(value, values=values)
        case Card(is_picture=True):
            return _number_name(value)
        case str() if value == SPANISH[PRIMERA_ORDER]:
            return "Orden para la setenta, de mejor a peor (8, 9 y 10 valen lo mismo)"
        case list() | tuple():
            return [*map(_in_a_list, value)]
    return value


def _in_a_list(item: object) -> object:
    if isinstance(item, Card) and item.is_picture:
        return msg("the {number_card}", number_card=_number_name(item))
    return _in_numbers(item)
