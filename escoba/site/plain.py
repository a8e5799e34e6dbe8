"""A lesson as plain HTML: its passages, pictures and questions, with no script."""

import re
from collections.abc import Iterator, Sequence
from html import escape
from typing import Any

from escoba.course.lesson_parts import Cell, shows_code, source_of
from escoba.drawing.markup import DIR, LANG, Element, Markup, el, render
from escoba.drawing.stills import caption, felt
from escoba.drills.questions import Question
from escoba.pages.lesson_pages import markdown
from escoba.screens import controls
from escoba.text import msg

_NOTEBOOK_LINK = re.compile(r'(href="[^":]+)\.ipynb(?=["#])')


def plain_name(notebook: str) -> str:
    return f"{notebook.removesuffix('.ipynb')}.html"


def _asked(question: Question[Any]) -> Element:
    # A dot between numbers would read as the Persian zero.
    options = [(question.describe(each), " / ") for each in question.fixed_options()]
    listed = options and caption(el("span", options).children[:-1])
    answer = el("b", msg("The answer: {answer}", answer=question.describe(question.answer)))
    why = controls.joined(question.grounds())
    folded = el("details", el("summary", msg("Show the answer")), el("p", answer), el("p", why))
    return el(
        "div",
        felt(caption(question.prompt()), question.picture(), listed),
        el("div", folded, cls="jp-RenderedHTMLCommon jp-RenderedMarkdown", lang=LANG, dir=DIR),
        cls="escoba-output",
    )


def questions_html(questions: Sequence[Question[Any]], below: Markup, lang: str) -> str:
    return render(el("div", map(_asked, questions), el("p", below, dir=DIR)), lang)


def lesson_html(cells: Sequence[Cell], instead: dict[str, str] | None = None) -> str:
    """`instead` holds HTML to show in place of some cells' outputs, by their source."""
    html = "\n".join((instead or {}).get(source_of(c)) or "".join(_parts(c)) for c in cells)
    return _NOTEBOOK_LINK.sub(r"\1.html", html)


def _parts(cell: Cell) -> Iterator[str]:
    if cell["cell_type"] == "markdown":
        passage = markdown(source_of(cell))
        yield f'<div class="jp-RenderedHTMLCommon jp-RenderedMarkdown">{passage}</div>'
    elif shows_code(cell):
        yield f'<pre class="escoba-code" tabindex="0">{escape(source_of(cell))}</pre>'
    for output in cell.get("outputs", ()):
        data = output.get("data", {})
        if "text/html" in data:
            yield f'<div class="escoba-output">{"".join(data["text/html"])}</div>'
        elif text := "".join(data.get("text/plain", output.get("text", ""))):
            yield f'<pre tabindex="0">{escape(text)}</pre>'
