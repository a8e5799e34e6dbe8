"""A question bank in Moodle XML. Every question is multiple choice, and worth one mark."""

import re
from base64 import b64encode
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from html import escape
from statistics import mean
from typing import Any, NamedTuple
from xml.etree import ElementTree
from xml.etree.ElementTree import SubElement

from escoba.classroom import limits
from escoba.classroom.paper.printing import on_white
from escoba.classroom.quiz.drawing_lots import draw, secret_seed
from escoba.classroom.quiz.quiz_file import Part, Quiz
from escoba.drawing.art import card_svg
from escoba.drawing.markup import DIR, LANG, Element, Markup, el, render
from escoba.drawing.stills import card_row
from escoba.drills.questions import Question
from escoba.drills.skills import SKILLS
from escoba.engine.cards import Card
from escoba.engine.errors import IllegalError
from escoba.files.user_files import words
from escoba.long_tasks import LongTask
from escoba.text import card_name, language, msg

Node = ElementTree.Element
_ENOUGH, _TRIES = 7, 60  # tries for a new question with a trap, and for one with no capture
_MOST_LEAD = 1  # in marks, of a habit of guessing over one skill's questions
_LONGEST_NAME = 255  # Moodle's
_NOTHING_EVERY = 4  # "no capture" is one option of four, so it is right as often as any other


def export(quiz: Quiz, versions: int = 1) -> LongTask[bytes]:
    """`versions` times the quiz's questions, for Moodle to draw from at random."""
    wanted = [(p, n) for p in quiz.parts for n in range(1 if p.position else p.count * versions)]
    if versions < 1 or len(wanted) > limits.BANK:
        raise IllegalError(msg("A bank may have 1 to {n} questions.", n=limits.BANK))
    if quiz.seed is None:
        quiz = replace(quiz, seed=secret_seed())
    asked = Counter[str]()
    habits = {part.skill: _Habits(quiz.lang) for part in quiz.parts}
    categories: dict[tuple[str, int | None], list[Question[Any]]] = {}
    for done, (part, _) in enumerate(wanted):
        found = categories.setdefault((part.skill, part.level), [])
        asked[part.skill] += 1
        nothing = asked[part.skill] % _NOTHING_EVERY == 2
        found.append(_new_question(quiz, part, found, nothing, habits[part.skill]))
        yield done / len(wanted) / 2
    bank, done = Node("quiz"), 0
    for (skill, level), found in categories.items():
        group = msg("Level {n}", n=level) if level else msg("Your own positions")
        names = [words(each, quiz.lang) for each in (SKILLS[skill].title, group)]
        _category(bank, [quiz.title, *names])
        for number, question in enumerate(found, 1):
            _question(bank, question, " — ".join([*names, words(number, quiz.lang)]), quiz.lang)
            yield (1 + (done := done + 1) / len(wanted)) / 2
    ElementTree.indent(bank)
    text = ElementTree.tostring(bank, encoding="unicode")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{text}\n'.encode()


class _Habits:
    """How far a pupil who always picks the longest option, or the shortest, is ahead of chance."""

    def __init__(self, lang: str) -> None:
        self.lang, self.leads = lang, [0.0, 0.0]  # in marks

    def _gains(self, question: Question[Any]) -> list[float]:
        options = question.choices()
        lengths = [len(render(question.describe(option), self.lang)) for option in options]
        gains = []
        for length in (max(lengths), min(lengths)):
            picked = [each for each, own in zip(options, lengths, strict=True) if own == length]
            gains.append(mean(map(question.is_right, picked)) - 1 / len(options))
        return gains

    def stay_near_chance_with(self, question: Question[Any]) -> bool:
        pairs = zip(self.leads, self._gains(question), strict=True)
        return all(gain <= 0 or lead + gain <= _MOST_LEAD for lead, gain in pairs)

    def add(self, question: Question[Any]) -> None:
        pairs = zip(self.leads, self._gains(question), strict=True)
        self.leads = [lead + gain for lead, gain in pairs]


class _Fit(NamedTuple):
    """What is wanted of a question, the most important first."""

    has_choice: bool
    is_due: bool  # it has a capture, or none, as asked
    is_new: bool
    rewards_no_habit: bool
    is_tempting: bool


def _new_question(
    quiz: Quiz, part: Part, found: list[Question[Any]], nothing: bool, habits: _Habits
) -> Question[Any]:
    """`nothing` asks for one with no capture, in a skill that offers that answer."""
    drawn = []
    for attempt in range(1 if part.position else _TRIES):
        question = draw(quiz, part, f"moodle/{len(found)}/{attempt}")
        none = question.form.nothing
        fit = _Fit(
            has_choice=len(question.choices()) > 1,
            is_due=not none or question.is_right(none[0]) == nothing,
            is_new=question not in found,
            rewards_no_habit=habits.stay_near_chance_with(question),
            # Fixed options are all listed, so to ask for a trap would only skew the right answers.
            is_tempting=bool(question.fixed_options() or question.mistaken_answers()),
        )
        drawn.append((fit, question))
        if all(fit) or (attempt >= _ENOUGH and any(each.is_due for each, _ in drawn)):
            break
    fit, question = max(drawn, key=lambda each: each[0])
    habits.add(question)
    if not fit.has_choice:
        raise IllegalError(
            msg(
                "A {skill} question has no wrong answer, so it cannot be exported.",
                skill=part.skill,
            )
        )
    return question


def _text(parent: Node, tag: str, text: str, **attributes: str) -> Node:
    node = SubElement(parent, tag, attributes)
    SubElement(node, "text").text = text
    return node


def _html(content: Markup, lang: str) -> str:
    side = "right" if language(lang).direction == "rtl" else "left"
    return render(el("div", content, lang=LANG, dir=DIR, style=f"text-align:{side}"), lang)


def _sentences(sentences: Iterable[Markup], lang: str) -> str:
    return _html([(sentence, " ") for sentence in sentences], lang)


def _category(bank: Node, names: Iterable[str]) -> None:
    # Moodle splits the path at single slashes, and strips whatever looks like a tag.
    kept = (re.sub(r"&\w*$", "", escape(name, quote=False)[:_LONGEST_NAME]) for name in names)
    path = "/".join(name.replace("/", "//").strip("/") or "-" for name in kept)
    _text(SubElement(bank, "question", type="category"), "category", f"top/{path}")


def _question(bank: Node, question: Question[Any], name: str, lang: str) -> None:
    shown: dict[Card, None] = {}
    rows = question.rows()
    width = 44 if sum(len(row.cards) for row in rows) > 14 else 72

    def image(card: Card) -> Element:
        shown[card] = None
        size = {"width": width, "height": round(width * 1.55), "style": "margin:3px"}
        source = f"@@PLUGINFILE@@/{card}.svg"
        return el("img", src=source, alt=card_name(card), data_card=str(card), **size)

    picture = el("div", [card_row(r.label, r.cards) for r in rows], question.scene())
    facts = [el("p", fact) for fact in question.facts()]
    stem = _html([el("p", el("b", question.prompt())), facts, on_white(picture, image)], lang)

    node = SubElement(bank, "question", type="multichoice")
    _text(node, "name", name)
    text = _text(node, "questiontext", stem, format="html")
    for card in shown:
        file = SubElement(text, "file", name=f"{card}.svg", path="/", encoding="base64")
        file.text = b64encode(card_svg(card).encode()).decode()
    worked = question.worked(question.answer).sentences
    _text(node, "generalfeedback", _sentences([*worked, question.diagram()], lang), format="html")
    settings = {
        "defaultgrade": "1",
        "penalty": "0.3333333",
        "single": "true",
        "shuffleanswers": "false" if question.fixed_options() else "true",
        "answernumbering": "none",
    }
    for tag, value in settings.items():
        SubElement(node, tag).text = value
    for option in question.choices():
        verdict = question.check(option)
        fraction = "100" if verdict.correct else "0"
        label = _html(question.describe(option), lang)
        answer = _text(node, "answer", label, fraction=fraction, format="html")
        own = [sentence for sentence in verdict.sentences if sentence not in worked]
        _text(answer, "feedback", _sentences(own, lang), format="html")
