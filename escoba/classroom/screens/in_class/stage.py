"""A question on the projector. With phones, how many have answered, and then why they erred."""

from collections.abc import Callable, Collection
from typing import Any, Protocol

from escoba.classroom.quiz.poll import Group, Poll
from escoba.classroom.screens.in_class.large_position import (
    large_position,
    options,
    solution,
    split,
)
from escoba.drawing.markup import Element, Markup, el
from escoba.drills.mistakes import MISTAKES
from escoba.drills.questions import Question, Reckoning
from escoba.screens import controls
from escoba.screens.panel import Action, scoped
from escoba.text import Message, Sum, msg

DRAWN = 3  # causes whose commonest answer is drawn
DRAWN_CARDS = 6


class Asker(Protocol):
    """The room, or the projector by itself."""

    def phones(self) -> Collection[str] | None:
        """The pupils who are expected to answer. None where nobody has a phone."""

    def change_poll(self, change: Callable[[Poll], Poll]) -> None: ...

    def reveal(self) -> None: ...

    def ask_next(self, poll: Poll, *, same_trap: bool = False) -> None: ...


def _sum(reckoning: Reckoning) -> Markup:
    cards = [
        controls.card(card, tone="dim" if n is None else None, tag=n)
        for card, n in zip(*reckoning, strict=True)
    ]
    added = Sum(n for n in reckoning.counted if n is not None)
    drawn = len(cards) <= DRAWN_CARDS and el("span", cards, cls="es-cards", dir="ltr")
    return el("div", drawn, el("bdi", added, dir="ltr"), cls="es-reckoning")


def _wrong_answer(question: Question[Any], group: Group) -> Markup:
    if reckoning := question.reckoning(group.commonest, group.mistake):
        return _sum(reckoning)
    if question.form.is_list:
        return None
    return group.mistake and question.describe(group.commonest)


def _vote(poll: Poll, option: object, size: int, before: int | None) -> Element:
    change = before is not None and controls.chip(msg("before: {n}", n=before))
    return el(
        "div",
        el("b", size),
        el("div", poll.question.describe(option), " ", change),
        cls="es-cause",
        style=f"--es-share:{size / max(len(poll.answers), 1):.0%}",
    )


def _cause(poll: Poll, group: Group, drawn: bool) -> Element:
    if group.right:
        title = msg("Right answers")
    else:
        title = MISTAKES[group.mistake].title if group.mistake else msg("Other mistakes")
    change = group.before is not None and controls.chip(msg("before: {n}", n=group.before))
    answer = drawn and not group.right and group.size > 0 and _wrong_answer(poll.question, group)
    return el(
        "div",
        el("b", group.size),
        el("div", el("div", title, " ", change), answer and el("div", answer)),
        cls="es-cause es-good" if group.right else "es-cause es-bad",
        style=f"--es-share:{group.size / max(len(poll.answers), 1):.0%}",
        data_cause=group.mistake or ("right" if group.right else "other"),
    )


def _said(poll: Poll, phones: Collection[str] | None) -> Markup:
    if phones is None:
        return (solution if poll.stage == "revealed" else options)(poll.question)
    if poll.stage == "asking":
        count = len({*poll.answers, *phones})
        answered = msg("Answered: {n} of {count}", n=len(poll.answers), count=count)
        meter = controls.meter(len(poll.answers) / max(count, 1), answered)
        return options(poll.question), el("div", el("b", answered), meter, cls="es-answered")
    held = poll.stage == "causes"
    if held and (votes := poll.votes()):  # among so few, a cause would give the answer away
        return el("div", [_vote(poll, *vote) for vote in votes], cls="es-causes")
    causes = [_cause(poll, group, held and n <= DRAWN) for n, group in enumerate(poll.groups)]
    if held:
        return el("div", causes, cls="es-causes")
    return solution(poll.question), el("div", causes, cls="es-causes es-brief")


def _steps(asker: Asker, poll: Poll) -> list[tuple[Message, Action]]:
    """The main one first."""
    reveal = msg("Show the answer"), Action("reveal", asker.reveal)
    if poll.stage == "revealed":
        trap = Action("trap", lambda: asker.ask_next(poll, same_trap=True))
        onward = msg("Next question"), Action("next", asker.ask_next, poll)
        return [onward, (msg("Another with the same trap"), trap)] if poll.trap() else [onward]
    if poll.stage == "causes":
        return [reveal, (msg("Ask again"), Action("again", asker.change_poll, Poll.again))]
    label = msg("Show the votes") if poll.question.fixed_options() else msg("Show the causes")
    held = label, Action("causes", asker.change_poll, Poll.held_back)
    return [reveal] if asker.phones() is None else [held, reveal]


def poll_stage(asker: Asker, poll: Poll, *more: Markup) -> list[Markup]:
    position = large_position(poll.question, poll.stage == "revealed")
    # The main button keeps its place and the focus, so the space bar runs the whole show.
    buttons = [
        controls.button(label, action, main=not n, data_key=action.key if n else "step")
        for n, (label, action) in enumerate(_steps(asker, poll))
    ]
    return [
        controls.prompt(poll.question),
        split(position, _said(poll, asker.phones())),
        controls.buttons([scoped(each, poll.token) for each in buttons], more),
    ]
