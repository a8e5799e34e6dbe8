"""Put an error beside the control that caused it."""

from escoba.drawing.markup import Element
from escoba.screens.panel import Action

_ROWS = {"es-buttons", "es-chips", "es-cards", "es-sheet"}


def beside(node: Element, key: str, error: Element) -> Element | None:
    """The tree with `error` below that control's row. None if the control is gone."""
    placed, waiting = _place(node, key, error)
    if waiting:
        return Element(node.tag, (*node.children, error), node.attributes)
    return None if placed is node else placed


def _place(node: Element, key: str, error: Element) -> tuple[Element, bool]:
    """The new node, and whether it holds the control but not yet the error."""
    action = node.attributes.get("data-action")
    if isinstance(action, Action) and action.key == key and not node.attributes.get("hidden"):
        return node, True
    for place, child in enumerate(node.children):
        if not isinstance(child, Element):
            continue
        new, waiting = _place(child, key, error)
        if waiting and _ROWS.isdisjoint(str(child.attributes.get("class")).split()):
            return node, True
        if waiting or new is not child:
            added = (new, error) if waiting else (new,)
            children = (*node.children[:place], *added, *node.children[place + 1 :])
            return Element(node.tag, children, node.attributes), False
    return node, False
