"""The printed quiz, and the teacher's printed key."""

from typing import Any

from escoba.classroom import limits
from escoba.classroom.options import fixed_options, right_answers
from escoba.classroom.paper.printing import Rendered, html, position, table
from escoba.classroom.quiz.papers import Paper
from escoba.drawing.markup import Element, el
from escoba.drills import (
    AllCapturesQuestion,
    BestMoveQuestion,
    CaptureQuestion,
    HandQuestion,
    LastDealQuestion,
    SafeLayQuestion,
    TallyQuestion,
)
from escoba.drills.base import Question
from escoba.engine.capturing import NOTHING
from escoba.text import Message, msg

_LISTED = 12  # right answers in a key; a crowded table can have hundreds


def header(paper: Paper, *more: object) -> Element:
    name = el("bdi", str(paper.student), cls="name")
    code = el("span", msg("Paper {code}", code=paper.code), cls="small")
    return el("header", el("h1", el("bdi", paper.title)), name, more, code)


def asked(paper: Paper, place: int, *below: object) -> Element:
    question = paper.questions[place]
    prompt = el(
        "div", el("span", place + 1, cls="number"), el("span", question.prompt()), cls="prompt"
    )
    # The code on every question tells whose a loose page is.
    owner = el("span", paper.code, cls="owner")
    return el("section", owner, prompt, position(question, paper.lang), below, cls="question")


def _box(label: object) -> Element:
    return el("span", el("span", cls="box"), label)


def _blank(label: object) -> Element:
    return el("span", label, el("span", cls="blank"))


def _answer_space(question: Question[Any]) -> object:
    if listed := fixed_options(question):
        return [_box(question.describe(option)) for option in listed]
    if isinstance(question, TallyQuestion):
        return [*map(_blank, question.names)]
    if isinstance(question, AllCapturesQuestion):
        how = msg("Write one capture on each line, your own card first. Some lines may stay empty.")
        lines = (
            8 if len(question.answer) < 8 else limits.LISTED_CAPTURES
        )  # their number gives nothing away
        return el("span", how, style="flex-basis:100%"), [el("span", cls="line")] * lines
    circled: tuple[Message, object]
    if isinstance(question, CaptureQuestion):
        circled = msg("Circle the table cards that it takes."), msg("No capture")
    elif isinstance(question, SafeLayQuestion):
        circled = (
            msg("Circle them under “{label}”.", label=question.rows()[-1].label),
            question.describe(NOTHING),
        )
    elif isinstance(question, LastDealQuestion):
        circled = msg("Circle them under “{label}”.", label=question.rows()[-1].label), None
    elif isinstance(question, HandQuestion | BestMoveQuestion):
        none = isinstance(question, HandQuestion) and question.describe(None)
        circled = msg("Circle your card, and any table cards that it takes."), none
    else:
        return _blank(msg("Your answer"))
    return el("span", circled[0]), circled[1] and _box(circled[1])


def sheet(paper: Paper) -> Rendered:
    questions = [
        asked(paper, place, el("div", _answer_space(question), cls="answer"))
        for place, question in enumerate(paper.questions)
    ]
    score = _blank(msg("Score out of {n}", n=len(questions)))
    return html(el("article", header(paper, score), questions, cls="sheet"), paper.lang)


def _key_line(question: Question[Any]) -> object:
    right = right_answers(question)
    first, *others = (question.describe(answer) for answer in right[:_LISTED])
    more = len(right) > _LISTED and el("div", msg("or any other capture that makes 15"))
    return first, [el("div", msg("or: {answer}", answer=other)) for other in others], more


def key_sheet(paper: Paper) -> Rendered:
    """One student's right answers, to mark a sheet by."""
    rows = [(n, _key_line(question)) for n, question in enumerate(paper.questions, 1)]
    name = el("h2", el("bdi", str(paper.student)), " · ", msg("Paper {code}", code=paper.code))
    return html(el("section", name, table(("#", msg("Right answer")), rows), cls="key"), paper.lang)
