"""The lessons in order, and the checkpoint that ends each."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from escoba.drills.questions import Question
from escoba.drills.skills import question, question_from_data
from escoba.engine.errors import UnreadableError
from escoba.engine.rules import ARGENTINE, SPANISH, STANDARD, Rules
from escoba.text import Message, msg


class Ask(NamedTuple):
    skill: str
    level: int
    rules: Rules = STANDARD
    teams: bool = False


class Lesson(NamedTuple):
    file: str
    title: Message
    checkpoint: Sequence[Ask | dict[str, str]]  # generated, or set out as a question's data


def _asks(**levels: Sequence[int]) -> list[Ask]:
    return [Ask(skill, level) for skill, each in levels.items() for level in each]


LESSONS = (
    Lesson(
        "00_start.ipynb",
        msg("Start here"),
        # Set by hand, because the pictures come only in lesson 1.
        [
            {"skill": "captures", "played": "7e", "table": "4o 6c 2b"},
            {"skill": "captures", "played": "3c", "table": "6b 2o 1e"},
            {"skill": "hand", "hand": "5b 2e", "table": "7o 1c 3b"},
            {"skill": "escoba", "hand": "7b 4e 1o", "table": "5c 6e"},
        ],
    ),
    Lesson("01_deck.ipynb", msg("The Spanish deck"), _asks(values=[1, 1, 2, 2, 3])),
    Lesson(
        "02_fifteen.ipynb",
        msg("Making fifteen"),
        _asks(captures=[1, 2, 2], hand=[2], all_captures=[2]),
    ),
    Lesson("03_round.ipynb", msg("A round"), _asks(seats=[2, 3], turn=[1, 2], leftovers=[1])),
    Lesson("04_escoba.ipynb", msg("The escoba"), _asks(escoba=[1, 2, 3], opening=[1, 3])),
    Lesson("05_points.ipynb", msg("Cards, coins and the seven"), _asks(points=[1, 1, 1, 2])),
    Lesson("06_primera.ipynb", msg("The primera"), _asks(primera=[1, 1, 2, 3])),
    Lesson("07_match.ipynb", msg("The tally and the match"), _asks(match=[1, 3], tally=[1, 2])),
    Lesson(
        "08_players.ipynb",
        msg("More players, and house rules"),
        [
            *_asks(seats=[4], points=[3], match=[4]),
            Ask("primera", 1, Rules(primera="sevens")),
            Ask("opening", 3, Rules(opening_pairs=True)),
        ],
    ),
    Lesson("09_strategy.ipynb", msg("Playing well"), _asks(safe_lay=[1, 2, 3], best_move=[1, 2])),
    Lesson(
        "10_counting.ipynb",
        msg("Counting"),
        _asks(last_card=[1, 2], last_deal=[1], endgame=[1], memory=[1]),
    ),
    Lesson(
        "11_final.ipynb",
        msg("A coached match, and the final test"),
        _asks(captures=[3, 4], turn=[3], escoba=[3], opening=[4], leftovers=[2], points=[3])
        + _asks(primera=[2, 3], tally=[2], match=[3], safe_lay=[3], best_move=[2], last_card=[2]),
    ),
    Lesson("12_python.ipynb", msg("For programmers"), _asks(all_captures=[2, 3], best_move=[2, 3])),
    Lesson(
        "13_winning.ipynb",
        msg("Playing to win"),
        [*_asks(best_move=[3, 4], memory=[2], endgame=[2]), Ask("best_move", 2, teams=True)],
    ),
    Lesson(
        "14_real_table.ipynb",
        msg("At a real table"),
        [
            Ask("table_talk", 2),
            Ask("table_talk", 5),
            Ask("match", 2, ARGENTINE),
            Ask("primera", 2, Rules(primera="points")),
            Ask("tally", 2, SPANISH),
        ],
    ),
)
FIRST_STRATEGY, FINAL = 9, 11
SIDE_PATH = 12  # for programmers, so it is listed with the labs
LABS = {
    "lab_1_escobas": msg("Lab 1: How likely is an escoba?"),
    "lab_2_bot": msg("Lab 2: Write a bot"),
    "lab_3_luck": msg("Lab 3: Luck or skill?"),
    "lab_4_last_deal": msg("Lab 4: Solve the last deal"),
    "lab_5_bayes": msg("Lab 5: What do they hold?"),
    "lab_6_monte_carlo": msg("Lab 6: Guess and play out"),
}
SHORT_WAY = "short_way"  # the page that holds the steps for someone who must play tonight
MAIN_PATH = [number for number in range(len(LESSONS)) if number != SIDE_PATH]


def neighbours(number: int) -> tuple[int | None, int | None]:
    """The lessons before and after."""
    before = max((other for other in MAIN_PATH if other < number), default=None)
    return before, min((other for other in MAIN_PATH if other > number), default=None)


def lesson_numbered(number: int) -> Lesson:
    if type(number) is not int or not 0 <= number < len(LESSONS):
        raise UnreadableError(msg("The lessons are numbered 0 to {n}.", n=len(LESSONS) - 1))
    return LESSONS[number]


def checkpoint_question(lesson: int, place: int, seed: int) -> tuple[Question[Any], int | None]:
    """A question of a checkpoint, and its level."""
    ask = LESSONS[lesson].checkpoint[place]
    if isinstance(ask, Ask):
        made = question(ask.skill, ask.level, f"{seed}/{place}", ask.rules, teams=ask.teams)
        return made, ask.level
    return question_from_data(ask), None
