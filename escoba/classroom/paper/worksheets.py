"""Ungraded practice on paper, with its answers on pages of their own."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

from escoba.classroom import limits
from escoba.classroom.paper.looks import Look
from escoba.classroom.paper.printing import page
from escoba.classroom.paper.sheets import Heading, page_count, sheet_pages
from escoba.drawing.art.faces import Faces
from escoba.drawing.markup import Rendered
from escoba.drills.questions import Question
from escoba.drills.skills import question, skill_named
from escoba.engine.errors import UnreadableError
from escoba.files.user_files import words
from escoba.text import Message, msg

_ON_A_PAGE = 18  # at most
_TRIES = 12  # for a question that is not on the sheet yet


def level_for(skill: str, level: int, look: Look) -> int:
    """The value of a single number card is printed on it, so there two are added."""
    return 2 if (skill, level) == ("values", 1) and not look.has_pictures else level


def drawn(skill: str, level: int, count: int, seed: int | str) -> list[Question[Any]]:
    """Fewer than `count` at a level that has only a few positions."""
    found: list[Question[Any]] = []
    varied = bool(question(skill, level, 0).fixed_options())
    for place in range(count):
        made = (
            question(skill, level, f"sheet/{seed}/{place}/{n}").for_quiz() for n in range(_TRIES)
        )
        fresh = [*islice((each for each in made if each not in found), 3 if varied else 1)]
        if not fresh:
            break
        # Among a few options, the one that has been right least often comes next.
        given = [each.answer for each in found]
        found.append(min(fresh, key=lambda each: given.count(each.answer)))
    return found


def sheet_and_answers(
    title: Message, questions: Sequence[Question[Any]], look: Look
) -> tuple[list[Rendered], list[Rendered]]:
    answers = Heading(msg("Answers: {title}", title=title), None, named=True, scored=False)
    return (
        sheet_pages(Heading(title, None, named=False, scored=False), questions, look),
        sheet_pages(answers, questions, look, key=True),
    )


def worksheet(
    skill: str, level: int, count: int | None, seed: int, lang: str, faces: Faces
) -> bytes:
    """Without a `count`, as many questions as one page holds."""
    if count is not None and not 1 <= count <= limits.QUESTIONS:
        raise UnreadableError(msg("A worksheet has 1 to {n} questions.", n=limits.QUESTIONS))
    look = Look(lang, faces)
    level = level_for(skill, level, look)
    questions = drawn(skill, level, count or _ON_A_PAGE, seed)
    while count is None and page_count(questions, look) > 1:
        questions.pop()
    title = msg("{skill}, level {n}", skill=skill_named(skill).title, n=level)
    sheet, answers = sheet_and_answers(title, questions, look)
    return page(words(title, lang), lang, [sheet, answers], faces)
