"""All that a class plan of the teacher's guide needs, as one file of masters to photocopy."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from math import ceil
from typing import NamedTuple

from escoba.classroom import limits
from escoba.classroom.classes.folders import ClassFolder
from escoba.classroom.desk.making import make_for
from escoba.classroom.paper.kit import KIT, kit_pages
from escoba.classroom.paper.looks import Look
from escoba.classroom.paper.printing import page, table
from escoba.classroom.paper.quiz_prints import masters
from escoba.classroom.paper.worksheets import drawn, level_for, sheet_and_answers
from escoba.classroom.quiz.answer_key import AnswerKey
from escoba.classroom.quiz.ready_quizzes import open_quiz_file, ready_quizzes
from escoba.classroom.quiz.set_quizzes import quizzes_of, titles_of
from escoba.drawing.art.faces import Faces
from escoba.drawing.markup import Markup, el
from escoba.engine.errors import UnreadableError
from escoba.files.user_files import words
from escoba.long_tasks import LongTask
from escoba.text import Message, msg

GROUP, FORMS = 4, 2  # pupils who share a deck; forms of the quiz


class Plan(NamedTuple):
    title: Message
    for_groups: Sequence[str]  # deck, rules, scores
    worksheet: Sequence[tuple[str, int, int]]  # skill, level, count
    quiz: str = ""


PLANS = {
    "single": Plan(
        msg("One class of 45 minutes"),
        ("deck", "rules", "scores"),
        (("values", 1, 3), ("values", 2, 3), ("captures", 1, 6), ("captures", 2, 2)),
        "one_class",
    ),
    "1": Plan(
        msg("Class 1 of four: making fifteen"),
        ("deck",),
        (("values", 2, 3), ("values", 3, 3), ("captures", 1, 3), ("captures", 2, 4)),
        "captures",
    ),
    "2": Plan(
        msg("Class 2 of four: a whole round"), ("rules",), (("turn", 2, 4), ("escoba", 2, 4))
    ),
    "3": Plan(
        msg("Class 3 of four: scoring"),
        ("scores",),
        (("points", 1, 2), ("primera", 1, 4)),
        "scoring",
    ),
    "4": Plan(
        msg("Class 4 of four: playing well"), (), (("safe_lay", 1, 4), ("last_card", 1, 6)), "final"
    ),
}


class _Item(NamedTuple):
    name: Markup
    pages: Sequence[Markup]
    copies: int  # 0 is for the teacher alone


def _quiz_items(answer_key: AnswerKey, pupils: int) -> list[_Item]:
    forms = [*masters(answer_key)]
    return [
        *(
            _Item(
                (answer_key.title, " — ", form.heading.owner),
                form.pages(),
                ceil(pupils / len(forms)),
            )
            for form in forms
        ),
        _Item(
            msg("Key: {title}", title=answer_key.title),
            [p for f in forms for p in f.key_pages()],
            0,
        ),
    ]


def _cover(plan: Plan, group: Message, items: Sequence[_Item], pupils: int, title: str) -> Markup:
    rows, first = [], 2
    for name, pages, copies in items:
        last = first + len(pages) - 1
        span = msg("{a} to {b}", a=first, b=last) if last > first else first
        rows.append((name, span, copies or msg("none: it is for you")))
        first = last + 1
    total = sum(len(item.pages) * item.copies for item in items)
    said = msg(
        "For {n} pupils: {total} pages in all. Four pupils share a deck, and two a worksheet.",
        n=pupils,
        total=total,
    )
    where = bool(title) and msg(
        "To enter the marks, choose “{name}” under “Grade a quiz”.", name=title
    )
    head = msg("What to photocopy"), msg("Pages of this file"), msg("Copies")
    sides = msg("Print this file on one side only.")
    parts = el("p", said, " ", sides), table(head, rows), where and el("p", where)
    return el("article", el("header", el("h1", plan.title), el("b", group)), parts, cls="page")


def plan_pack(
    home: ClassFolder, name: str, pupils: int, lang: str, faces: Faces
) -> LongTask[bytes]:
    """Its quiz is kept in the class, so printing again gives the same questions."""
    if not 1 <= pupils <= limits.PUPILS:
        raise UnreadableError(msg("A class has 1 to {n} pupils.", n=limits.PUPILS))
    plan, groups, title = PLANS[name], ceil(pupils / GROUP), ""
    look, counts = Look(lang, faces), Counter[tuple[str, int]]()
    for skill, level, count in plan.worksheet:
        counts[skill, level_for(skill, level, look)] += count
    questions = [each for part, count in counts.items() for each in drawn(*part, count, name)]
    sheet, answers = sheet_and_answers(plan.title, questions, look)
    items = [
        *(_Item(KIT[each], kit_pages(each, look), groups) for each in plan.for_groups),
        _Item(msg("Worksheet"), sheet, ceil(pupils / 2)),
        _Item(msg("Answers: {title}", title=msg("Worksheet")), answers, 0),
    ]
    if plan.quiz:
        quiz = replace(open_quiz_file(ready_quizzes()[plan.quiz], lang), forms=FORMS)
        answer_key = (yield from make_for(home, quiz, faces=faces, assign=False)).answer_key
        title = titles_of(quizzes_of(home))[answer_key.quiz.id]
        items += _quiz_items(answer_key, pupils)
    pages = [_cover(plan, home.title, items, pupils, title), [item.pages for item in items]]
    return page(words(plan.title, lang), lang, pages, faces)
