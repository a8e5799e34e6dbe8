"""All that a class plan of the teacher's guide needs, as one file of masters to photocopy."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count
from math import ceil
from pathlib import Path
from typing import NamedTuple

from escoba.classroom import desk_files, limits
from escoba.classroom.paper.kit import KIT, kit_pages
from escoba.classroom.paper.printing import page, table
from escoba.classroom.paper.quiz_prints import masters
from escoba.classroom.paper.worksheets import drawn, sheet_and_answers
from escoba.classroom.quiz.key import Key, read_key
from escoba.classroom.quiz.making import make
from escoba.classroom.quiz.quiz_file import Quiz
from escoba.classroom.quiz.ready_quizzes import as_made_before, open_quiz_file, ready_quizzes
from escoba.classroom.user_files import short, words
from escoba.classroom.work import Work
from escoba.drawing.art.faces import Faces
from escoba.drawing.markup import Markup, el
from escoba.engine.errors import EscobaError, UnreadableError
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


def _plans_quiz(course: Path, quiz: Quiz, group: str) -> Work[tuple[Path, Key]]:
    """One folder for each class's name, so that printing again gives the same questions."""
    base = desk_files.quiz_folder(course, f"{quiz.title} {group}")
    for folder in (base.with_name(f"{base.name}-{n}") if n > 1 else base for n in count(1)):
        if not folder.exists():
            break
        with suppress(EscobaError):
            key = read_key(folder)
            if key.recipe == as_made_before(quiz, key.recipe).recipe():
                return folder, key
    return folder, (yield from make(quiz, [], folder)).key


def _quiz_items(key: Key, pupils: int) -> list[_Item]:
    forms = [*masters(key)]
    return [
        *(
            _Item((key.title, " — ", form.heading.owner), form.pages(), ceil(pupils / len(forms)))
            for form in forms
        ),
        _Item(msg("Key: {title}", title=key.title), [p for f in forms for p in f.key_pages()], 0),
    ]


def _cover(plan: Plan, items: Sequence[_Item], pupils: int, folder: Path | None) -> Markup:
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
    where = folder is not None and msg(
        "To enter the marks, choose “{name}” under “Grade a quiz”.", name=folder.name
    )
    head = msg("What to photocopy"), msg("Pages of this file"), msg("Copies")
    sides = msg("Print this file on one side only.")
    parts = el("p", said, " ", sides), table(head, rows), where and el("p", where)
    return el("article", el("header", el("h1", plan.title)), parts, cls="page")


def plan_pack(
    course: Path, name: str, pupils: int, lang: str, faces: Faces, group: str = ""
) -> Work[bytes]:
    """Its quiz gets a folder, so that the desk can grade it. `group` names the class."""
    if not 1 <= pupils <= limits.STUDENTS:
        raise UnreadableError(msg("A class has 1 to {n} pupils.", n=limits.STUDENTS))
    plan, groups, folder = PLANS[name], ceil(pupils / GROUP), None
    questions = [each for part in plan.worksheet for each in drawn(*part, seed=name)]
    sheet, answers = sheet_and_answers(plan.title, questions, lang)
    items = [
        *(_Item(KIT[each], kit_pages(each), groups) for each in plan.for_groups),
        _Item(msg("Worksheet"), sheet, ceil(pupils / 2)),
        _Item(msg("Answers: {title}", title=msg("Worksheet")), answers, 0),
    ]
    if plan.quiz:
        quiz = replace(open_quiz_file(ready_quizzes()[plan.quiz], lang), forms=FORMS)
        folder, key = yield from _plans_quiz(course, quiz, short(group))
        desk_files.remember(folder)
        items += _quiz_items(key, pupils)
    pages = [_cover(plan, items, pupils, folder), [item.pages for item in items]]
    return page(words(plan.title, lang), lang, pages, faces)
