"""One question on a sheet or a key, with the room that it needs. Sizes are in millimetres."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from math import ceil
from typing import Any, NamedTuple

from escoba.classroom.paper import small_cards
from escoba.classroom.paper.answer_spaces import answer_spaces, length, written
from escoba.classroom.paper.looks import Look
from escoba.classroom.paper.printing import on_white
from escoba.classroom.paper.small_cards import CARD_HEIGHT, CARD_WIDTH, PILE_HEIGHT, small_card
from escoba.classroom.quiz.lettered_forms import letter
from escoba.drawing.markup import Element, Markup, Rendered, el
from escoba.drills.mistakes import MISTAKES
from escoba.drills.questions import Question, Row
from escoba.engine.cards import Card
from escoba.text import Message, msg

WIDTH = 188  # of a page, within its margins
LINE = 4.8  # of text
PADDING, GAP = 3, 3  # inside a question's frame, both sides together; between its parts
_LABEL, _NUMBER = 4.6, 8
_LONG_PILE = 4  # cards, past which a pile is listed
_OTHER_RIGHTS, _USUAL_WRONGS = 5, 4  # that a key shows
_DIAGRAM = 60, 19
Size = tuple[float, float]


class Block(NamedTuple):
    markup: Markup
    width: float
    height: float


def text_height(width: float, room: float) -> float:
    return LINE * (1 if width <= room else ceil(width / (room - 10)))  # a line ends between words


def _stacked(parts: Iterable[Size], room: float) -> float:
    """The height of parts that run on in lines."""
    lines, used = [0.0], -GAP * 1.0
    for width, height in parts:
        if used + GAP + width > room and used > 0:
            lines.append(0)
            used = -GAP
        used += GAP + width
        lines[-1] = max(lines[-1], height * ceil(width / room) + 1)
    return sum(lines)


def _row(row: Row, look: Look, listed: bool, circled: Sequence[Card], number: Markup) -> Block:
    if listed:
        shown, size = (
            small_cards.listed_pile(row.cards, look),
            small_cards.pile_width(row.cards, look),
        )
    else:
        cards = Rendered("".join(small_card(c, look, c in circled) for c in row.cards))
        shown = el("div", cards or msg("(no cards)"), cls="minis", dir="ltr")
        size = CARD_WIDTH * (len(row.cards) or 2)
    width = max(size, 0.85 * length(row.label, look.lang) + _NUMBER * bool(number))
    label = el("div", number, row.label, cls="label")
    markup = el("div", label, shown, cls="own" if row.name in ("hand", "played") else None)
    return Block(markup, width, _LABEL + (PILE_HEIGHT if listed else CARD_HEIGHT))


def _cards_in(node: Markup) -> int:
    if not isinstance(node, Element):
        return 0
    return bool(node.attributes.get("data-card")) + sum(map(_cards_in, node.children))


def _position(question: Question[Any], look: Look, filled: bool, number: Markup) -> Iterator[Block]:
    rows = question.rows()
    piles = [row for row in rows if row.name in ("pile", "gone")]
    listed = any(len(row.cards) > _LONG_PILE for row in piles)
    for row in rows:
        own = question.form.circled(question, question.answer, row) if filled else ()
        yield _row(row, look, listed and row in piles, own, number if row is rows[0] else None)
    if number and not rows:
        yield Block(number, _NUMBER, LINE)
    if (scene := el("div", question.scene(), cls="scene")).children:
        drawn = on_white(scene, lambda card: small_card(card, look))
        cards = _cards_in(scene)  # the moves of a round, or else the seats around a table
        yield Block(drawn, max(WIDTH - PADDING, 17 * cards), 31) if cards else Block(drawn, 90, 43)
    if filled and (diagram := question.diagram()):
        yield Block(el("div", diagram), *_DIAGRAM)


def usual_wrongs(question: Question[Any]) -> dict[str, Any]:
    """By mistake, in the order of their letters on the key."""
    return {name: answers[0] for name, answers in [*question.traps().items()][:_USUAL_WRONGS]}


def key_notes(question: Question[Any], look: Look) -> Iterator[tuple[Markup, float]]:
    """For the key: other right answers, and the usual wrong ones with their causes."""
    others = [each for each in question.right_answers() if each != question.answer]
    if others:
        shown = [written(question, each, look) for each in others[:_OTHER_RIGHTS]]
        more = len(others) > _OTHER_RIGHTS and msg("or any other capture that makes 15")
        said = el("b", "✓ ", msg("Also right:")), [(" ", each) for each, _ in shown], " ", more
        yield said, 30 + sum(width for _, width in shown) + 70 * bool(more)
    for place, (mistake, given) in enumerate(usual_wrongs(question).items()):
        if mistake == "printed_number" and not look.has_pictures:
            continue  # the others keep their letters, by which marks are typed
        title = MISTAKES[mistake].title
        if question.form.is_list:  # only what it adds to the right list
            given = tuple(move for move in given if move not in question.answer)
        shown_wrong, width = written(question, question.form.outcome(given), look)
        if question.form.is_list and not given:
            shown_wrong, width = msg("a shorter list"), 28
        sign = el("b", "✗ ", letter(place, look.lang), ") ")
        yield (sign, shown_wrong, " – ", title), 16 + width + 0.9 * length(title, look.lang)


class QuestionBox:
    """`said` is what the question needs besides its group's instruction."""

    def __init__(
        self,
        number: int,
        question: Question[Any],
        said: Sequence[Message],
        look: Look,
        filled: bool,
    ) -> None:
        self.number, self.said, self.lang = number, said, look.lang
        self.badge = el("span", number, cls="number")  # before its first words
        self.position = [*_position(question, look, filled, None if said else self.badge)]
        self.spaces = answer_spaces(question, look, filled)
        self.notes = [*key_notes(question, look)] if filled else []

    def _across(self, widths: Iterable[float]) -> float:
        return sum(width + GAP for width in widths) - GAP

    @cached_property
    def width(self) -> float:
        """A third, a half or all of the page: the least in which its cards stand in one line."""
        cards = self._across(part.width for part in self.position)
        spaces = self._across(space.width for space in self.spaces)
        wordy = self.said or self.notes
        for share in (3, 2):
            room = WIDTH / share - PADDING
            if (
                cards <= room
                and spaces <= (1 if share == 3 else 2) * room
                and not (wordy and share == 3)
            ):
                return WIDTH / share
        return WIDTH

    def _is_beside(self, room: float) -> bool:
        """Whether the answer fits in the cards' own line."""
        widths = (*(p.width for p in self.position), *(s.width for s in self.spaces))
        return self._across(widths) <= room

    def height(self, width: float) -> float:
        room = width - PADDING
        cards = [(part.width, part.height) for part in self.position]
        spaces = [(space.width, space.height) for space in self.spaces]
        parts = [[*cards, *spaces]] if self._is_beside(room) else [cards, spaces]
        texts = [
            *(_NUMBER + length(each, self.lang) for each in self.said),
            *(w for _, w in self.notes),
        ]
        return (
            PADDING
            + sum(_stacked(p, room) for p in parts)
            + sum(text_height(w, room) for w in texts)
        )

    def markup(self, width: float) -> Element:
        cards, spaces = [p.markup for p in self.position], [s.markup for s in self.spaces]
        said = [el("p", not n and self.badge, each) for n, each in enumerate(self.said)]
        body: Markup
        if self._is_beside(width - PADDING):
            body = [said, el("div", cards, spaces, cls="parts")]
        else:
            body = [said, el("div", cards, cls="parts"), el("div", spaces, cls="parts")]
        notes = [el("p", note, cls="note") for note, _ in self.notes]
        return el(
            "section",
            body,
            notes,
            cls="question",
            style=f"width:{width:.1f}mm",
            data_question=self.number,
        )
