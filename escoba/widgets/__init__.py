"""The widgets of the course. Each takes `lang="fa"` or `"en"`; the default is the course's.

Those that the first lesson does without are imported when called, so that it starts sooner.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from escoba.bots.entrants import Entrant
from escoba.bots.tournaments import standings
from escoba.drills.fifteen.hand import HandQuestion
from escoba.drills.questions import Question, one_of
from escoba.engine.cards import Cards, CardsLike, cards
from escoba.engine.chance import fresh_seed
from escoba.engine.round import View
from escoba.engine.rules import STANDARD, Rules
from escoba.pages.page import HOST, Recipe
from escoba.screens.analysis.board import Analysis
from escoba.screens.learning.checkpoint import Checkpoint
from escoba.screens.learning.exercise import Exercise
from escoba.screens.learning.guess import Guess
from escoba.screens.learning.home import Home
from escoba.screens.learning.overview import CoursePage, ProgressPage
from escoba.screens.learning.practice import Drill, Practice
from escoba.screens.panel import Panel
from escoba.screens.screen import Visit

if TYPE_CHECKING:
    from escoba.widgets.board import Board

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


def _in_jupyter(recipe: Recipe) -> "Board":
    from escoba.widgets.board import Board
    from escoba.widgets.boxes import draw_boxes

    draw_boxes()
    return Board(recipe.build, recipe.lang)


def _shown(build: Callable[[Visit], Panel], lang: str | None, for_pupils: bool = True) -> "Board":
    board: Board = HOST.get(_in_jupyter)(Recipe(build, lang, for_pupils))
    return board


def _seed(seed: int | None) -> int:
    return fresh_seed() if seed is None else seed


def _cards(hand: CardsLike | View, table: CardsLike) -> tuple[Cards, Cards]:
    return (hand.hand, hand.table) if isinstance(hand, View) else (cards(hand), cards(table))


def analysis(view: View | str | None = None, *, lang: str | None = None) -> "Board":
    """Lay out any position, see every move judged, and play on. Its `value` is the `View`.

    >>> board = analysis(View.of("7o 2c 12e", "5b 3c"))
    >>> board.value = View.of("1o 6e", "4c 12b")
    """
    return _shown(lambda _: Analysis(view), lang)


def capture(
    hand: CardsLike | View, table: CardsLike = (), *, badges: bool = False, lang: str | None = None
) -> "Board":
    """Find a capture with this hand on this table. `badges` shows the pictures' values.

    >>> board = capture(hand="4c", table="4b 7c", lang="en")
    >>> for key in ("card:4c", "card:4b", "card:7c", "confirm"):
    ...     board.press(key)
    >>> "Right!" in board.html
    True
    """
    return exercise(HandQuestion(*_cards(hand, table)), badges=badges, lang=lang)


def exercise(*questions: Question[Any], badges: bool = False, lang: str | None = None) -> "Board":
    """These questions, in order, with hints. They are recorded only in the room.

    >>> from escoba.drills import CaptureQuestion, ValueQuestion
    >>> board = exercise(ValueQuestion("12o"), CaptureQuestion("4c", "4b 7c"))
    """
    return _shown(lambda visit: Exercise(questions, badges, visit.learner, visit.in_class), lang)


def guess(question: Question[Any], *, lang: str | None = None) -> "Board":
    """A question to ask before its rule is told. It has no hints, and is never recorded.

    >>> from escoba.drills import CaptureQuestion
    >>> board = guess(CaptureQuestion("5c", "10o 12b"))
    """
    return _shown(lambda _: Guess(question), lang)


def deck(*, lang: str | None = None) -> "Board":
    """Browse the forty cards.

    >>> board = deck(lang="fa")
    """
    from escoba.screens.exploring.deck_browser import DeckBrowser

    return _shown(lambda _: DeckBrowser(), lang)


def drill(
    skill: str,
    level: int | None = None,
    *,
    seed: int | None = None,
    rules: Rules = STANDARD,
    teams: bool = False,
    lang: str | None = None,
) -> "Board":
    """Endless questions in one skill, at this level or at the learner's own.

    >>> board = drill("primera", level=2, seed=7)
    """
    return _shown(
        lambda visit: Drill(visit.learner, [skill], level, _seed(seed), rules, teams), lang
    )


def practice(
    *, seed: int | None = None, rules: Rules = STANDARD, lang: str | None = None
) -> "Board":
    """Whatever is due, in any skill.

    >>> board = practice()
    """
    return _shown(lambda visit: Practice(visit.learner, _seed(seed), rules), lang)


def checkpoint(lesson: int, *, seed: int | None = None, lang: str | None = None) -> "Board":
    """The questions that mark a lesson as done.

    >>> board = checkpoint(lesson=2)
    """
    return _shown(lambda visit: Checkpoint(visit.learner, lesson, seed), lang)


def course(*, lang: str | None = None) -> "Board":
    """The lessons that are done, and the next one.

    >>> board = course(lang="fa")
    """
    return _shown(lambda visit: CoursePage(visit.learner, visit.learners), lang)


def home(*, lang: str | None = None) -> "Board":
    """The first screen: where to go on, what there is for today, and the lessons.

    >>> board = home()
    """
    return _shown(
        lambda visit: Home(visit.learner, visit.learners, visit.own_lessons, visit.langs[0]), lang
    )


def placement(*, seed: int | None = None, lang: str | None = None) -> "Board":
    """At most fifteen questions, which set the learner's levels and their place to begin.

    >>> board = placement()
    """
    from escoba.screens.learning.placing import Placing

    return _shown(lambda visit: Placing(visit.learner, _seed(seed)), lang)


def puzzles(*, lang: str | None = None) -> "Board":
    """The daily puzzle, and then others near the learner's rating.

    >>> board = puzzles()
    """
    from escoba.screens.learning.puzzling import Puzzling

    return _shown(lambda visit: Puzzling(visit.learner), lang)


def annotated_round(*, lang: str | None = None) -> "Board":
    """A round between experts, in which the learner guesses each move.

    >>> board = annotated_round()
    """
    from escoba.screens.learning.annotated_round import AnnotatedRound

    return _shown(lambda _: AnnotatedRound(), lang)


def progress(*, lang: str | None = None) -> "Board":
    """Mastery by skill, the commonest mistakes and the lesson to reread.

    >>> board = progress()
    """
    return _shown(lambda visit: ProgressPage(visit.learner, visit.learners), lang)


def capture_board(
    hand: CardsLike | View = (), table: CardsLike = (), *, lang: str | None = None
) -> "Board":
    """Lay out any cards, and see every capture.

    >>> board = capture_board(hand="4c 1o", table="4b 7c 10e")
    """
    from escoba.screens.exploring.capture_board import CaptureBoard

    return _shown(lambda _: CaptureBoard(*_cards(hand, table)), lang)


def scorer(sides: int = 2, *, rules: Rules = STANDARD, lang: str | None = None) -> "Board":
    """Score the rounds of a game played with real cards.

    >>> board = scorer(sides=3, rules=Rules(target=31))
    """
    from escoba.screens.exploring.scorer import Scorer

    return _shown(lambda visit: Scorer(visit.learner, sides, rules), lang)


def house_rules(
    pile: CardsLike, escobas: Sequence[int] = (0, 0), *, lang: str | None = None
) -> "Board":
    """Score a round under each house rule. Side B has `pile`, and side A all the other cards.

    >>> board = house_rules(pile="7o 7c 7e 7b 1o", escobas=(1, 0))
    """
    from escoba.screens.exploring.house_rules import HouseRules

    return _shown(lambda _: HouseRules(pile, escobas), lang)


def watch(
    seed: int = 0,
    players: int = 2,
    teams: bool = False,
    *,
    bot: Entrant = "careful",
    opponent: Entrant = "careful",
    lang: str | None = None,
) -> "Board":
    """Step through a round between bots, with every hand face up. `bot` leads.

    >>> board = watch(seed=3, players=3)
    """
    from escoba.screens.table.stepping import Watch

    return _shown(lambda _: Watch(seed, players, teams, bot, opponent), lang)


def guided_round(*, lang: str | None = None) -> "Board":
    """A first round against a bot, with each rule explained as it comes up.

    >>> board = guided_round()
    """
    from escoba.screens.table.guided_round import GuidedRound

    return _shown(lambda visit: GuidedRound(visit.learner), lang)


def dealing(*, lang: str | None = None) -> "Board":
    """The cut, the deal and the first turns, moving round a table of four.

    >>> board = dealing()
    """
    from escoba.screens.exploring.dealing import Dealing

    return _shown(lambda _: Dealing(), lang)


def last_deal(stake: str, seed: int, *, lang: str | None = None) -> "Board":
    """Play and tally a round's last deal, for the "coins", the "primera" or the "match".

    >>> board = last_deal("coins", seed=1)
    """
    from escoba.screens.table.last_deal import LastDeal

    return _shown(lambda _: LastDeal(stake, seed), lang)


def experiment(name: str, *, lang: str | None = None) -> "Board":
    """The recorded chart of one of `escoba.experiments`, and a button that runs it afresh.

    >>> board = experiment("leftovers")
    """
    from escoba.experiments import EXPERIMENTS, recorded, run_afresh
    from escoba.screens.exploring.experiment import ExperimentPanel

    name = one_of(name, EXPERIMENTS)
    return _shown(lambda _: ExperimentPanel(recorded(name), partial(run_afresh, name)), lang)


def play(
    opponent: Entrant = "careful",
    *,
    players: int = 2,
    teams: bool = False,
    rules: Rules = STANDARD,
    seed: int | None = None,
    coach: bool = False,
    lang: str | None = None,
) -> "Board":
    """A match against bots. The arguments fill in its setup screen; `coach` turns warnings on.

    >>> board = play("expert", players=4, teams=True, rules=Rules(target=11))
    """
    from escoba.progress.matches.bot_match import Setup
    from escoba.screens.table.match_table import MatchTable

    return _shown(
        lambda visit: MatchTable(
            visit.learner, Setup.against(opponent, players, teams, rules, seed), coach
        ),
        lang,
    )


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
) -> "Board":
    """As `escoba.bots.tournament`, with a progress bar and a chart.

    >>> board = tournament("careful", "greedy", decks=20)
    """
    from escoba.screens.exploring.contest import Contest

    return _shown(
        lambda _: Contest(
            partial(standings, one, other, decks, seed, rules, players, teams), decks
        ),
        lang,
    )


def rule_card(*, lang: str | None = None) -> "Board":
    """The rules on one page, with a copy to print.

    >>> board = rule_card(lang="fa")
    """
    from escoba.screens.exploring.rule_card_panel import RuleCard

    def to_print(name: str, lang: str) -> bytes:
        from escoba.classroom.paper.kit import table_print

        return table_print(name, lang, "colour")

    return _shown(lambda _: RuleCard(to_print), lang)


def take_quiz(paper: Mapping[str, Any]) -> "Board":
    """A pupil's quiz. `escoba quiz make` writes this call into each notebook.

    >>> paper = {"format": "escoba-paper", "version": 1, "code": "abcdefgh", "title": "Week 1"}
    >>> paper |= {"lang": "en", "feedback": "later", "name": "Ana", "id": ""}
    >>> board = take_quiz(paper | {"questions": [{"skill": "values", "shown": "12o"}]})
    """
    from escoba.classroom.quiz.answer_sheet import AnswerSheet
    from escoba.classroom.quiz.papers import Paper
    from escoba.classroom.screens.in_class.take_quiz import TakeQuiz

    read = Paper.from_data(paper)  # its answers are kept beside the notebook
    return _shown(lambda _: TakeQuiz(AnswerSheet(read, Path.cwd())), read.lang, for_pupils=False)


def teacher_desk(*, lang: str | None = None) -> "Board":
    """Make, hand out and grade a quiz by buttons.

    >>> board = teacher_desk()
    """
    from escoba.classroom.screens.desk.desk import Desk

    return _shown(lambda visit: Desk(visit.folder, visit.langs[0]), lang, for_pupils=False)


def room(*, lang: str | None = None) -> "Board":
    """The button that opens the room, as `escoba class` does.

    >>> board = room()
    """
    from escoba.room.screens.room_button import RoomButton
    from escoba.room.state.opening import open_room

    return _shown(lambda visit: RoomButton(visit.folder, open_room), lang, for_pupils=False)


def projector(
    skill: str = "captures",
    level: int = 1,
    *,
    seed: int | None = None,
    rules: Rules = STANDARD,
    lang: str | None = None,
) -> "Board":
    """One large question at a time for a whole room. A click shows the answer.

    >>> board = projector("primera", level=2)
    """
    from escoba.classroom.screens.in_class.projector import Projector

    return _shown(lambda _: Projector(skill, level, _seed(seed), rules), lang)
