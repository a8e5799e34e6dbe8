"""The widgets of the course. Each takes `lang="fa"` or `"en"`; the default is the course's."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from escoba.bots.tournaments import Entrant, standings
from escoba.drills.base import Question
from escoba.drills.hand import HandQuestion
from escoba.engine.cards import CardsLike, cards
from escoba.engine.chance import fresh_seed
from escoba.engine.rules import STANDARD, Rules
from escoba.play.sitting import Setup
from escoba.text import course_languages
from escoba.text.languages import course_folder
from escoba.widgets.board import Board
from escoba.widgets.panels.card import RuleCard
from escoba.widgets.panels.checkpoint import Checkpoint
from escoba.widgets.panels.contest import Contest
from escoba.widgets.panels.deck import DeckBrowser
from escoba.widgets.panels.exercise import Exercise
from escoba.widgets.panels.free import CaptureBoard, Scorer
from escoba.widgets.panels.house import HouseRules
from escoba.widgets.panels.overview import CoursePage, ProgressPage
from escoba.widgets.panels.practice import Drill, Practice
from escoba.widgets.table.match import Table
from escoba.widgets.table.stepping import Watch

__all__ = [
    "capture",
    "capture_board",
    "checkpoint",
    "course",
    "deck",
    "drill",
    "exercise",
    "house_rules",
    "play",
    "practice",
    "progress",
    "projector",
    "rule_card",
    "scorer",
    "take_quiz",
    "teacher_desk",
    "tournament",
    "watch",
]


def _seed(seed: int | None) -> int:
    return fresh_seed() if seed is None else seed


def capture(
    hand: CardsLike, table: CardsLike, *, badges: bool = False, lang: str | None = None
) -> Board:
    """Find a capture with this hand on this table. `badges` shows the pictures' values."""
    return exercise(HandQuestion(cards(hand), cards(table)), badges=badges, lang=lang)


def exercise(*questions: Question[Any], badges: bool = False, lang: str | None = None) -> Board:
    """These questions, in order, with hints. Nothing is recorded."""
    return Board(Exercise(questions, badges), lang)


def deck(*, lang: str | None = None) -> Board:
    """Browse the forty cards."""
    return Board(DeckBrowser(), lang)


def drill(
    skill: str,
    level: int | None = None,
    *,
    seed: int | None = None,
    rules: Rules = STANDARD,
    lang: str | None = None,
) -> Board:
    """Endless questions in one skill, at this level or at the learner's own."""
    return Board(Drill([skill], level, _seed(seed), rules), lang)


def practice(*, seed: int | None = None, rules: Rules = STANDARD, lang: str | None = None) -> Board:
    """Whatever is due, in any skill."""
    return Board(Practice(_seed(seed), rules), lang)


def checkpoint(lesson: int, *, seed: int | None = None, lang: str | None = None) -> Board:
    """The questions that mark a lesson as done."""
    return Board(Checkpoint(lesson, _seed(seed)), lang)


def course(*, lang: str | None = None) -> Board:
    """The lessons that are done, and the next one."""
    return Board(CoursePage(), lang)


def progress(*, lang: str | None = None) -> Board:
    """Mastery by skill, the commonest mistakes and the lesson to reread."""
    return Board(ProgressPage(), lang)


def capture_board(hand: CardsLike = (), table: CardsLike = (), *, lang: str | None = None) -> Board:
    """Lay out any cards, and see every capture."""
    return Board(CaptureBoard(hand, table), lang)


def scorer(sides: int = 2, *, rules: Rules = STANDARD, lang: str | None = None) -> Board:
    """Score the rounds of a game played with real cards."""
    return Board(Scorer(sides, rules), lang)


def house_rules(
    pile: CardsLike, escobas: Sequence[int] = (0, 0), *, lang: str | None = None
) -> Board:
    """Score a round under each house rule. Side B has `pile`, and side A all the other cards."""
    return Board(HouseRules(pile, escobas), lang)


def watch(seed: int, players: int = 2, teams: bool = False, *, lang: str | None = None) -> Board:
    """Step through a round between bots, with every hand face up."""
    return Board(Watch(seed, players, teams), lang)


def play(
    opponent: str = "careful",
    *,
    players: int = 2,
    teams: bool = False,
    rules: Rules = STANDARD,
    seed: int | None = None,
    coach: bool = False,
    lang: str | None = None,
) -> Board:
    """A match against bots. The arguments fill in its setup screen; `coach` turns warnings on."""
    return Board(Table(Setup(players, teams, opponent, rules, seed), coach), lang)


def tournament(
    one: Entrant,
    other: Entrant,
    decks: int = 100,
    *,
    seed: int = 0,
    rules: Rules = STANDARD,
    players: int = 2,
    teams: bool = False,
    lang: str | None = None,
) -> Board:
    """As `escoba.bots.tournament`, with a progress bar and a chart."""
    return Board(
        Contest(partial(standings, one, other, decks, seed, rules, players, teams), decks), lang
    )


def rule_card(*, lang: str | None = None) -> Board:
    """The rules on one page, with a copy to print."""
    return Board(RuleCard(), lang)


def take_quiz(paper: Mapping[str, Any]) -> Board:
    """A student's quiz. `escoba quiz make` writes this call into each notebook."""
    from escoba.widgets.classroom.take import open_quiz

    return open_quiz(paper)


def teacher_desk(*, lang: str | None = None) -> Board:
    """Make, hand out and grade a quiz by buttons."""
    from escoba.widgets.classroom.desk import Desk

    return Board(Desk(course_folder(), lang or course_languages()[0]), lang)


def projector(
    skill: str = "captures",
    level: int = 1,
    *,
    seed: int | None = None,
    rules: Rules = STANDARD,
    lang: str | None = None,
) -> Board:
    """One large question at a time for a whole room. A click shows the answer."""
    from escoba.widgets.classroom.projector import Projector

    return Board(Projector(skill, level, _seed(seed), rules), lang)
