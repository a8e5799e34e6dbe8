"""Papers that are equally hard: the same traps for everyone, but not the same answers."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice
from typing import Any, NamedTuple

from escoba.classroom.quiz.quiz_file import Part
from escoba.drills.questions import Question, as_data
from escoba.engine.capturing import Move
from escoba.engine.cards import Cards

_MODELS, _OFTEN = 32, 4  # a make-up must turn up this often among the models, to be easily found
_SEARCH = 1000


class MakeUp(NamedTuple):
    """What makes a question hard, whatever its cards."""

    traps: frozenset[str]
    asks: str
    captures: int  # where they must all be listed

    @staticmethod
    def of(question: Question[Any]) -> "MakeUp":
        listed = len(question.answer) if question.form.is_list else 0
        return MakeUp(frozenset(question.traps()), question.prompt().template, listed)

    def among(self, drawn: Iterator[Question[Any]]) -> Iterator[Question[Any]]:
        """Those that are made up like this. After a long search in vain, whatever comes."""
        while True:
            alike = (each for each in islice(drawn, _SEARCH) if MakeUp.of(each) == self)
            yield next(chain(alike, drawn))


def without_suits(data: object) -> str:
    return re.sub(r"(?<=\d)[oceb]\b", "", json.dumps(data))


def gist(question: Question[Any]) -> str:
    """As much of the answer as a neighbour could copy."""
    answer = without_suits(as_data(question.form.outcome(question.answer)))
    is_cards = isinstance(question.answer, Cards | Move)
    return " ".join(sorted(re.findall(r"\w+", answer))) or "none" if is_cards else answer


def sum_of(question: Question[Any]) -> str:
    """The values that a capture takes, whatever else is on the table. Else the whole question."""
    is_capture = isinstance(question.answer, Cards | Move) and gist(question) != "none"
    return gist(question) if is_capture else without_suits(question.to_data())


class Kind(NamedTuple):
    part: Part
    make_up: MakeUp
    answer: str  # that the make-up decides, if it does


def kinds(slots: Sequence[Part], draw: Callable[[Part, str], Question[Any]]) -> list[list[Kind]]:
    """For each place, those that the papers take in turn.

    There is one, unless a trap decides the answer, as with a tie. The questions of that skill
    then change places from paper to paper, and a lone one alternates with its nearest kind.
    """
    found: dict[Part, list[Kind]] = {}
    models: dict[Part, list[Question[Any]]] = {}
    chosen: dict[object, list[Kind]] = defaultdict(list)  # by skill
    turns: list[tuple[list[Kind], int]] = []
    for place, part in enumerate(slots):
        if part not in found:
            models[part] = [
                draw(part, f"model/{n}") for n in range(1 if part.position else _MODELS)
            ]
            found[part] = [Kind(part, *each) for each in _fixed_answers(models[part]).items()]
        own = chosen[place if part.position else part.skill]
        turns.append((own, len(own)))
        own.append(_next(found[part], own))
    for own in chosen.values():
        first = own[0]
        rare = (Kind(first.part, MakeUp.of(each), gist(each)) for each in models[first.part])
        others = [each for each in found[first.part] if each.answer != first.answer] or [
            each for each in rare if each.answer != first.answer and each.make_up != first.make_up
        ]
        if first.answer and others and all(each.answer == first.answer for each in own):
            own.append(min(others, key=lambda each: distance(each.make_up, first.make_up)))
    return [own[n:] + own[:n] if any(k.answer for k in own) else [own[n]] for own, n in turns]


def distance(one: MakeUp, other: MakeUp) -> tuple[int, int]:
    return abs(len(one.traps) - len(other.traps)), len(one.traps ^ other.traps)


def _fixed_answers(models: Sequence[Question[Any]]) -> dict[MakeUp, str]:
    """The make-ups that are easily found, each with the answer that it decides, or else ""."""
    answers: dict[MakeUp, Counter[str]] = defaultdict(Counter)
    for question in models:
        answers[MakeUp.of(question)][gist(question)] += 1
    often = min(_OFTEN, max(each.total() for each in answers.values()))
    if models[0].skill == "values":  # without a picture it asks nothing
        answers = {each: seen for each, seen in answers.items() if each.traps} or answers
        often = min(often, max(each.total() for each in answers.values()))
    return {
        each: answer if times > 0.75 * seen.total() else ""
        for each, seen in answers.items()
        for answer, times in seen.most_common(1)
        if seen.total() >= often
    }


def _next(possible: Sequence[Kind], used: Sequence[Kind]) -> Kind:
    """Within a skill, traps that have not been set yet come first."""
    return min(
        possible,
        key=lambda kind: (
            [each.make_up for each in used].count(kind.make_up),
            bool(kind.answer) and kind.answer in [each.answer for each in used],
            kind.make_up.asks in [each.make_up.asks for each in used],
            kind.make_up.traps in [each.make_up.traps for each in used],
            not kind.make_up.traps,
            bool(kind.answer),
        ),
    )
