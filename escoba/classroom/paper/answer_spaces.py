"""How each form of question is answered on paper, and how a key writes an answer."""

from typing import Any, NamedTuple

from escoba.classroom import limits
from escoba.classroom.paper.looks import Look
from escoba.classroom.paper.small_cards import cards_in_text
from escoba.drawing.markup import Element, Markup, el
from escoba.drills.questions import Question
from escoba.text import translate

LETTER = 1.9  # millimetres, on the wide side of what fonts need
LINE_WIDTH = 42


class Space(NamedTuple):
    markup: Element
    width: float
    height: float = 6.5


def length(text: Markup, lang: str) -> float:
    return LETTER * len(translate(text, lang))


def written(question: Question[Any], answer: Any, look: Look) -> tuple[Markup, float]:
    """An answer in the sheet's own words and signs, and its width."""
    if not (runs := question.form.runs(answer)):
        label = question.form.label(question, answer)
        return label, length(label, look.lang)
    return [(cards_in_text(run, look), " ") for run in runs], sum(4 + 10 * len(run) for run in runs)


def answer_spaces(question: Question[Any], look: Look, filled: bool) -> list[Space]:
    """Blanks, lines or boxes. A key's are `filled` in."""
    form = question.form

    def blank(label: Markup, number: int) -> Space:
        box = el("span", filled and el("b", number), cls="blank")
        return Space(el("span", label, box), 16 + length(label, look.lang), 9)

    def box(option: object) -> Space:
        label, tick = form.label(question, option), "✓" * (filled and question.is_right(option))
        return Space(el("span", el("span", tick, cls="box"), label), 6.5 + length(label, look.lang))

    if form.is_list:
        runs = form.runs(question.answer)
        count = 8 if len(runs) < 8 else limits.LISTED_CAPTURES  # gives nothing away
        shown = [cards_in_text(run, look) for run in runs if filled]
        lines = [*shown, *[None] * (count - len(shown))]
        return [Space(el("span", run, cls="line"), LINE_WIDTH, 8) for run in lines]
    options = (*question.fixed_options(), *form.nothing)
    return [*(blank(*each) for each in form.blanks(question)), *map(box, options)]
