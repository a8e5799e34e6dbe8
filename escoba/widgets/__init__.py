"""The widgets of the course. Each takes `lang="fa"` or `"en"`; the default is the course's."""

from collections.abc import Callable
from functools import wraps
from inspect import signature
from typing import ParamSpec

from escoba.pages import recipes
from escoba.pages.page import Recipe
from escoba.widgets.board import Board
from escoba.widgets.boxes import draw_boxes

__all__ = [
    "analysis",
    "annotated_round",
    "capture",
    "capture_board",
    "checkpoint",
    "course",
    "dealing",
    "deck",
    "drill",
    "exercise",
    "experiment",
    "guess",
    "guided_round",
    "home",
    "house_rules",
    "last_deal",
    "placement",
    "play",
    "practice",
    "progress",
    "projector",
    "puzzles",
    "room",
    "rule_card",
    "scorer",
    "take_quiz",
    "teacher_desk",
    "tournament",
    "watch",
]


P = ParamSpec("P")
draw_boxes()


def _widget(recipe_for: Callable[P, Recipe]) -> Callable[P, Board]:
    @wraps(recipe_for, assigned=("__name__", "__qualname__", "__doc__"))
    def widget(*args: P.args, **kwargs: P.kwargs) -> Board:
        recipe = recipe_for(*args, **kwargs)
        return Board(recipe.build, recipe.lang)

    vars(widget)["__signature__"] = signature(recipe_for).replace(return_annotation=Board)
    return widget


analysis = _widget(recipes.analysis)
annotated_round = _widget(recipes.annotated_round)
capture = _widget(recipes.capture)
capture_board = _widget(recipes.capture_board)
checkpoint = _widget(recipes.checkpoint)
course = _widget(recipes.course)
dealing = _widget(recipes.dealing)
deck = _widget(recipes.deck)
drill = _widget(recipes.drill)
exercise = _widget(recipes.exercise)
experiment = _widget(recipes.experiment)
guess = _widget(recipes.guess)
guided_round = _widget(recipes.guided_round)
home = _widget(recipes.home)
house_rules = _widget(recipes.house_rules)
last_deal = _widget(recipes.last_deal)
placement = _widget(recipes.placement)
play = _widget(recipes.play)
practice = _widget(recipes.practice)
progress = _widget(recipes.progress)
projector = _widget(recipes.projector)
puzzles = _widget(recipes.puzzles)
room = _widget(recipes.room)
rule_card = _widget(recipes.rule_card)
scorer = _widget(recipes.scorer)
take_quiz = _widget(recipes.take_quiz)
teacher_desk = _widget(recipes.teacher_desk)
tournament = _widget(recipes.tournament)
watch = _widget(recipes.watch)
