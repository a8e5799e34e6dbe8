"""A lesson as plain HTML: its passages and pictures, with no script."""

import re
from collections.abc import Iterator, Sequence
from html import escape

from escoba.course.lesson_parts import Cell, shows_code, source_of

_NOTEBOOK_LINK = re.compile(r'(href="[^":]+)\.ipynb(?=["#])')


def plain_name(notebook: str) -> str:
    return f"{notebook.removesuffix('.ipynb')}.html"


def lesson_html(cells: Sequence[Cell]) -> str:
    """One element for each cell, so that the live lesson can take over at the same place."""
    html = "\n".join(f"<div>{''.join(_parts(cell))}</div>" for cell in cells)
    return _NOTEBOOK_LINK.sub(r"\1.html", html)


def _parts(cell: Cell) -> Iterator[str]:
    from nbconvert.filters import markdown2html_mistune

    if cell["cell_type"] == "markdown":
        passage = markdown2html_mistune(source_of(cell))
        yield f'<div class="jp-RenderedHTMLCommon jp-RenderedMarkdown">{passage}</div>'
    elif shows_code(cell):
        yield f'<pre class="escoba-code" tabindex="0">{escape(source_of(cell))}</pre>'
    for output in cell.get("outputs", ()):
        data = output.get("data", {})
        if "text/html" in data:
            yield f'<div class="escoba-output">{"".join(data["text/html"])}</div>'
        elif text := "".join(data.get("text/plain", output.get("text", ""))):
            yield f'<pre tabindex="0">{escape(text)}</pre>'
