"""A lesson as plain HTML: its passages, pictures and questions, with no script."""

from collections.abc import Iterator, Mapping, Sequence
from html import escape
from typing import Any

from escoba.course.lesson_parts import Cell, source_of
from escoba.drawing.markup import DIR, LANG, Element, Markup, el, render
from escoba.drawing.stills import caption, felt
from escoba.drills.questions import Question
from escoba.pages.rendering import PASSAGE, joined, output, sections_of
from escoba.screens import controls
from escoba.text import msg
from escoba.text.languages import SOURCE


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
        el("div", folded, cls=PASSAGE, lang=LANG, dir=DIR),
        cls="escoba-output",
    )


def questions_html(questions: Sequence[Question[Any]], below: Markup, lang: str) -> str:
    return render(el("div", map(_asked, questions), el("p", below, dir=DIR)), lang)


def plain_html(cells: Sequence[Cell], instead: Mapping[str, str]) -> str:
    """With the outputs that the notebook holds, or what stands `instead`, by a cell's source."""

    def output_of(cell: Cell) -> str:
        return instead.get(source_of(cell)) or "".join(_stored(cell))

    return joined(sections_of(cells, output_of, "{}.html"))


def _stored(cell: Cell) -> Iterator[str]:
    for each in cell.get("outputs", ()):
        data = each.get("data", {})
        if "text/html" in data:
            yield output("".join(data["text/html"]))
        elif kind := next((k for k in ("image/png", "image/jpeg") if k in data), None):
            address = f"data:{kind};base64,{''.join(data[kind])}"
            picture = el("img", src=address, alt="", style="max-width:100%")
            yield output(render(picture, SOURCE))
        elif text := "".join(data.get("text/plain", each.get("text", ""))):
            yield f'<pre tabindex="0">{escape(text)}</pre>'
