"""Questions in columns on numbered pages: a pupil's sheet, or its key with the answers drawn.

The pages are cut here and not by the browser, so that each can bear its owner and its number.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from escoba.classroom.paper.answer_spaces import length
from escoba.classroom.paper.cells import WIDTH, QuestionBox, text_height
from escoba.classroom.paper.looks import Look
from escoba.classroom.paper.small_cards import legend
from escoba.drawing.markup import Element, Markup, Rendered, el, render
from escoba.drills.questions import Question
from escoba.text import Message, msg, translate

HEIGHT = 257  # millimetres: Letter is the shorter paper
_HEADER, _FOOTER = 13, 7


class Heading(NamedTuple):
    title: Markup
    owner: Markup  # a name, a form, or nothing
    named: bool  # or else there is a line to write a name on
    scored: bool = True
    code: str = ""


class _Line(NamedTuple):
    instruction: Sequence[Message]
    cells: Sequence[QuestionBox]

    @property
    def width(self) -> float:
        """Of each cell. One that stands alone takes the whole line."""
        return WIDTH / len(self.cells)


def _lines(questions: Sequence[Question[Any]], look: Look, filled: bool) -> Iterator[_Line]:
    """Neighbours in one skill share whatever they would all say."""
    for _, run in groupby(enumerate(questions, 1), lambda each: each[1].skill):
        numbered = [*run]
        said = [(q.shared_prompt or q.prompt(), *q.facts()) for _, q in numbered]
        shared = [each for each in said[0] if all(each in others for others in said)]
        first = numbered[0][1]
        instruction = [*shared, *filter(None, [first.form.instruction(first)])]
        cells: list[QuestionBox] = []
        for (number, question), own in zip(numbered, said, strict=True):
            cell = QuestionBox(number, question, [s for s in own if s not in shared], look, filled)
            if cells and max(c.width for c in (*cells, cell)) * (len(cells) + 1) > WIDTH + 1:
                yield _Line(instruction, cells)
                cells = []
            cells.append(cell)
        yield _Line(instruction, cells)


def _cut(lines: Iterator[_Line], lang: str, room: float) -> list[list[Markup]]:
    pages: list[list[Markup]] = [[]]
    used, last = 0.0, None
    for line in lines:
        words = sum(length(each, lang) + 2 for each in line.instruction)
        told = 2.5 + text_height(1.05 * words, WIDTH) * bool(words)
        height = max(cell.height(line.width) for cell in line.cells)
        if pages[-1] and used + height + told * (line.instruction is not last) > room:
            pages.append([])
            used, last = 0, None
        if line.instruction is not last:
            pages[-1].append(el("h2", [(each, " ") for each in line.instruction]))
            used += told
        pages[-1].append(el("div", [cell.markup(line.width) for cell in line.cells], cls="cells"))
        used, last = used + height, line.instruction
    return pages


def _header(heading: Heading, most: int, first: bool) -> Element:
    name = not heading.named and el("span", msg("Name"), el("span", cls="line"), cls="name-line")
    score = (
        heading.scored
        and first
        and el("span", msg("Score out of {n}", n=most), el("span", cls="blank"))
    )
    owner = heading.owner and el("bdi", heading.owner, cls="name")
    return el("header", el("h1", el("bdi", heading.title)), owner, name, score)


def page_count(questions: Sequence[Question[Any]], look: Look) -> int:
    return len(_cut(_lines(questions, look, False), look.lang, HEIGHT - _HEADER - _FOOTER))


def room_under(heading: Heading, lang: str) -> float:
    words = sum(len(translate(each or "", lang)) for each in (heading.title, heading.owner))
    header = _HEADER + 7 * int((2.7 * words + 50 * (not heading.named) + 48) // WIDTH)
    return HEIGHT - header - _FOOTER


def sheet_pages(
    heading: Heading, questions: Sequence[Question[Any]], look: Look, *, key: bool = False
) -> list[Rendered]:
    pages = _cut(_lines(questions, look, key), look.lang, room_under(heading, look.lang))
    return numbered_pages(heading, pages, len(questions), look)


def numbered_pages(
    heading: Heading, pages: Sequence[Markup], most: int, look: Look
) -> list[Rendered]:
    code = heading.code and el("span", msg("Paper {code}", code=heading.code))
    return [
        render(
            el(
                "article",
                _header(heading, most, number == 1),
                look.worded(parts),
                el(
                    "footer",
                    el("span", legend(), cls="legend"),
                    code,
                    el("b", msg("Page {n} of {count}", n=number, count=len(pages))),
                ),
                cls="page sheet",
            ),
            look.lang,
        )
        for number, parts in enumerate(pages, 1)
    ]


def padded(pages: list[Rendered], heading: Heading, lang: str) -> list[Rendered]:
    """An even number, so that in two-sided printing no sheet holds two pupils."""
    said = el("footer", el("bdi", heading.owner), msg("This page is blank on purpose."))
    return pages + [render(el("article", said, cls="page sheet"), lang)] * (len(pages) % 2)
