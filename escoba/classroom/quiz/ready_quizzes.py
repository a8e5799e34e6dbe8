"""The quizzes that come with the lessons. Every pupil has them, so their seeds are no secret."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from escoba.classroom import limits
from escoba.classroom.quiz.quiz_file import Part, Quiz, read_quiz
from escoba.files.user_files import read_file

_PACKAGE = Path(__file__).parents[2]
_FORMER_TITLES = {"آزمون پانزده‌سازی": "آزمون جمع کردن"}
_FORMER_OPENING = Part("values", 1)  # of `captures`
_PUBLIC_SEEDS = ("101", "102", "103", "104")  # theirs, which their copies inherit


def ready_quizzes() -> dict[str, Path]:
    """Inside an installed package, or beside a checkout's."""
    homes = (_PACKAGE.parent, _PACKAGE)
    return {p.stem: p for home in homes for p in sorted(home.glob("lessons/quizzes/*.toml"))}


def secret(quiz: Quiz) -> Quiz:
    """A seed that every pupil has is left to be drawn."""
    return replace(quiz, seed=None) if quiz.seed in _PUBLIC_SEEDS else quiz


def quiz_in_file(data: bytes, lang: str | None = None) -> Quiz:
    return secret(read_quiz(data, lang))


def open_quiz_file(path: Path, lang: str | None = None) -> Quiz:
    return quiz_in_file(read_file(path, limits.QUIZ_FILE), lang)


def _ready_name(quiz: Quiz) -> str | None:
    if quiz.seed is not None:
        return None
    for name, path in ready_quizzes().items():
        if open_quiz_file(path, quiz.lang).parts == quiz.parts:
            return name
    return None


def as_made_before(quiz: Quiz, recipe: Mapping[str, Any]) -> Quiz:
    """With what a folder decides for itself: a drawn seed, and a ready quiz's earlier version."""
    if quiz.same_traps and not recipe.get("same_traps") and _ready_name(quiz):
        quiz = replace(quiz, same_traps=False)
    if _FORMER_OPENING.recipe() in recipe.get("questions", ()) and _ready_name(quiz) == "captures":
        quiz = replace(quiz, parts=(_FORMER_OPENING, *quiz.parts[1:]))
    if recipe.get("title") == _FORMER_TITLES.get(quiz.title):
        quiz = replace(quiz, title=recipe["title"])
    return replace(quiz, seed=recipe.get("seed")) if quiz.seed is None else quiz
