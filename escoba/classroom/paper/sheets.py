"""The printed quiz, and the teacher's printed key."""

from collections.abc import Callable
from functools import partial
from typing import Any

from escoba.classroom import limits
from escoba.classroom.paper.printing import Rendered, html, position, table
from escoba.classroom.quiz.papers import Paper
from escoba.drawing.markup import Element, Markup, el
from escoba.drills.questions import FormName, Question
from escoba.text import Message, msg

_LISTED = 12  # right answers in a key; a crowded table can have hundreds


def header(paper: Paper, *more: Markup) -> Element:
    name = el("bdi", str(paper.student), cls="name")
    code = el("span", msg("Paper {code}", code=paper.code), cls="small")
    return el("header", el("h1", el("bdi", paper.title)), name, more, code)


def asked(paper: Paper, place: int, *below: Markup) -> Element:
    question = paper.questions[place]
    prompt = el(
        "div", el("span", place + 1, cls="number"), el("span", question.prompt()), cls="prompt"
    )
    # The code on every question tells whose a loose page is.
    owner = el("span", paper.code, cls="owner")
    return el("section", owner, prompt, position(question, paper.lang), below, cls="question")


def _box(label: Markup) -> Element:
    return el("span", el("span", cls="box"), label)


def _blank(label: Markup) -> Element:
    return el("span", label, el("span", cls="blank"))


def _lines(question: Question[Any]) -> Markup:
    how = msg("Write one capture on each line, your own card first. Some lines may stay empty.")
    count = 8 if len(question.answer) < 8 else limits.LISTED_CAPTURES  # gives nothing away
    return el("span", how, style="flex-basis:100%"), [el("span", cls="line")] * count


def _circling(how: Message, question: Question[Any]) -> Markup:
    return el("span", how), [_box(question.describe(none)) for none in question.none_option()]


def _boxes(question: Question[Any]) -> Markup:
    return [_box(question.describe(option)) for option in question.fixed_options()]


_A_MOVE = partial(_circling, msg("Circle your card, and any table cards that it takes."))
_ANSWER_SPACES: dict[FormName, Callable[[Question[Any]], Markup]] = {
    "choice": _boxes,
    "primera": _boxes,
    "number": lambda _: _blank(msg("Your answer")),
    "tally": lambda question: [_blank(row.label) for row in question.rows()],
    "all_captures": _lines,
    "capture": lambda _: (
        el("span", msg("Circle the table cards that it takes.")),
        _box(msg("No capture")),
    ),
    "hand": _A_MOVE,
    "move": _A_MOVE,
    "pick": lambda question: _circling(
        msg("Circle them under “{label}”.", label=question.rows()[-1].label), question
    ),
}


def sheet(paper: Paper) -> Rendered:
    questions = [
        asked(paper, place, el("div", _ANSWER_SPACES[question.form](question), cls="answer"))
        for place, question in enumerate(paper.questions)
    ]
    score = _blank(msg("Score out of {n}", n=len(questions)))
    return html(el("article", header(paper, score), questions, cls="sheet"), paper.lang)


def _key_line(question: Question[Any]) -> Markup:
    right = question.right_answers()
    first, *others = (question.describe(answer) for answer in right[:_LISTED])
    more = len(right) > _LISTED and el("div", msg("or any other capture that makes 15"))
    return first, [el("div", msg("or: {answer}", answer=other)) for other in others], more


def key_sheet(paper: Paper) -> Rendered:
    """One student's right answers, to mark a sheet by."""
    rows = [(n, _key_line(question)) for n, question in enumerate(paper.questions, 1)]
    name = el("h2", el("bdi", str(paper.student)), " · ", msg("Paper {code}", code=paper.code))
    return html(el("section", name, table(("#", msg("Right answer")), rows), cls="key"), paper.lang)
