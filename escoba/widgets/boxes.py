"""A picture for a box of boards, such as an `HBox`, which would be saved as a line of Python."""

from IPython.core.getipython import get_ipython
from ipywidgets import Box, HBox, Label, Widget  # type: ignore[import-untyped]

from escoba.drawing.markup import Markup, Rendered, el, render
from escoba.text.languages import SOURCE
from escoba.widgets.board import Board


def _has_board(widget: Widget) -> bool:
    return isinstance(widget, Board) or any(map(_has_board, getattr(widget, "children", ())))


def _picture(widget: Widget) -> Markup:
    if isinstance(widget, Board):
        return Rendered(widget.still())
    if isinstance(widget, Label):
        return el("div", widget.value, dir="auto")
    if not isinstance(widget, Box):
        return None
    titles = dict(enumerate(getattr(widget, "titles", ())))  # of tabs and accordions
    style = "flex:1 1 260px;min-width:0;margin:2px"
    parts = [
        el("div", el("b", titles.get(place)), picture, style=style)
        for place, child in enumerate(widget.children)
        if (picture := _picture(child))
    ]
    is_row = isinstance(widget, HBox) or type(widget) is Box
    return el("div", parts, style="display:flex;flex-wrap:wrap" if is_row else None)


def box_html(box: Box) -> str | None:
    """None for a box without boards, which is left as it is."""
    return render(_picture(box), SOURCE) if _has_board(box) else None


def draw_boxes() -> None:
    """Have this kernel show `box_html` beside each live box."""
    shell = get_ipython()
    if shell and shell.display_formatter:
        shell.display_formatter.formatters["text/html"].for_type(Box, box_html)
