"""Mark the cards that a view's remarks point at."""

from collections.abc import Collection, Iterator

from escoba.drawing.markup import Element, Markup
from escoba.text.remarks import Remark


def with_named_cards(view: Element) -> Element:
    """The view with a mark on each such card on a felt. Its look is in table.css."""
    named = {str(card) for remark in _remarks(view) for card in remark.cards}
    return _marked(view, named, on_felt=False) if named else view


def _remarks(node: Markup) -> Iterator[Remark]:
    if isinstance(node, Remark):
        yield node
    elif isinstance(node, Element):
        for child in node.children:
            yield from _remarks(child)


def _marked(node: Element, named: Collection[str], on_felt: bool) -> Element:
    classes, attributes = str(node.attributes.get("class")).split(), node.attributes
    if on_felt and "es-card" in classes and attributes.get("data-key") in named:
        return Element(node.tag, node.children, {**attributes, "data-named": True})
    on_felt = on_felt or "es-felt" in classes
    children = (
        _marked(child, named, on_felt) if isinstance(child, Element) else child
        for child in node.children
    )
    return Element(node.tag, tuple(children), attributes)
