"""A notebook's cells as HTML: in the app, in the room, and on the site's live and plain pages."""

import re
from collections.abc import Callable, Iterable
from html import escape, unescape
from typing import NamedTuple

import mistune

from escoba.course.lesson_parts import Cell, shows_code, source_of

PASSAGE = "jp-RenderedHTMLCommon jp-RenderedMarkdown"  # JupyterLab's, so one style sheet serves
_NOTEBOOK_LINK = re.compile(r'href="(?:\./)?([^":]+)\.ipynb(?:#[^"]*)?"')
_IN_ONE_LANGUAGE = re.compile(r'(<div dir="\w+" lang="\w+">)(.*)</div>', re.DOTALL)
_RENDERER = mistune.HTMLRenderer(escape=False, allow_harmful_protocols=["attachment:"])
_markdown = mistune.create_markdown(renderer=_RENDERER, plugins=["table", "strikethrough"])


class Section(NamedTuple):
    """From one heading to the next."""

    html: str

    @property
    def heading(self) -> str:
        found = re.search(r"<h[1-3]>(.*?)</h[1-3]>", self.html)
        return unescape(re.sub("<.*?>", "", found[1])) if found else ""


def sections_of(
    cells: Iterable[Cell], output_of: Callable[[Cell], str], address: str
) -> list[Section]:
    """A link to a notebook leads to `address`, with its name in place of {}."""
    sections = [""]
    for cell in cells:
        if cell["cell_type"] == "markdown":
            continued, *begun = _cut_at_headings(_passage(cell))
            sections[-1] += continued
            sections += begun
        elif cell["cell_type"] == "code":
            if shows_code(cell):
                code = escape(source_of(cell))
                sections[-1] += f'<pre class="escoba-code" tabindex="0">{code}</pre>'
            sections[-1] += output_of(cell)

    def linked(html: str) -> str:
        return _NOTEBOOK_LINK.sub(lambda link: f'href="{address.format(link[1])}"', html)

    return [Section(linked(html)) for html in sections if html]


def joined(sections: Iterable[Section]) -> str:
    return "".join(section.html for section in sections)


def _cut_at_headings(passage: str) -> list[str]:
    """What stands before the first heading, if anything, and then a piece for each heading."""
    opening, closing = f'<div class="{PASSAGE}">', "</div>"
    if wrapped := _IN_ONE_LANGUAGE.fullmatch(passage.strip()):  # as each piece must be too
        opening, passage, closing = opening + wrapped[1], wrapped[2], 2 * closing
    pieces = re.split("(?=<h[23]>)", passage)
    return [f"{opening}{piece}{closing}" if piece.strip() else "" for piece in pieces]


def output(html: str) -> str:
    return f'<div class="escoba-output">{html}</div>'


def _passage(cell: Cell) -> str:
    html = str(_markdown(source_of(cell)))
    for name, kinds in cell.get("attachments", {}).items():  # pictures that were pasted in
        for kind, data in kinds.items():
            html = html.replace(f"attachment:{name}", escape(f"data:{kind};base64,{''.join(data)}"))
    return html
