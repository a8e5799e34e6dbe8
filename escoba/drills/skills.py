"""The skills of the course, and the way to a question in any of them."""

from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any, NamedTuple

from escoba.drills.deck.values import ValueQuestion
from escoba.drills.fifteen.capture import CaptureQuestion
from escoba.drills.fifteen.hand import AllCapturesQuestion, EscobaQuestion, HandQuestion
from escoba.drills.fifteen.turn import TurnQuestion
from escoba.drills.questions import Question
from escoba.drills.round.leftovers import LeftoversQuestion
from escoba.drills.round.opening import OpeningQuestion
from escoba.drills.round.seats import SeatQuestion
from escoba.drills.round.table_talk import TableTalkQuestion
from escoba.drills.scoring.match_end import MatchQuestion
from escoba.drills.scoring.primera import PrimeraQuestion
from escoba.drills.scoring.single_point import PointQuestion
from escoba.drills.scoring.tally import TallyQuestion
from escoba.drills.strategy.best_move import BestMoveQuestion, EndgameQuestion
from escoba.drills.strategy.last_deal import LastCardQuestion, LastDealQuestion
from escoba.drills.strategy.memory import MemoryQuestion
from escoba.drills.strategy.safe_lay import SafeLayQuestion
from escoba.engine.chance import Chance, fresh_seed
from escoba.engine.errors import IllegalError, UnreadableError
from escoba.engine.rules import STANDARD, Rules, check_rules
from escoba.text import Message, msg

LEVELS = range(1, 6)


class Skill(NamedTuple):
    kind: type[Question[Any]]
    title: Message
    lesson: int  # the one that teaches it


SKILLS = {
    skill.kind.skill: skill
    for skill in (
        Skill(ValueQuestion, msg("Card values"), 1),
        Skill(CaptureQuestion, msg("Making fifteen"), 2),
        Skill(HandQuestion, msg("Finding a capture in a hand"), 2),
        Skill(AllCapturesQuestion, msg("Finding every capture"), 2),
        Skill(SeatQuestion, msg("Seats and turns"), 3),
        Skill(TurnQuestion, msg("Allowed moves"), 3),
        Skill(LeftoversQuestion, msg("The leftovers"), 3),
        Skill(EscobaQuestion, msg("Spotting the escoba"), 4),
        Skill(OpeningQuestion, msg("The opening table"), 4),
        Skill(PointQuestion, msg("Cards, coins and the seven"), 5),
        Skill(PrimeraQuestion, msg("The primera"), 6),
        Skill(TallyQuestion, msg("Tallying a round"), 7),
        Skill(MatchQuestion, msg("The end of the match"), 7),
        Skill(SafeLayQuestion, msg("Safe cards to lay"), 9),
        Skill(BestMoveQuestion, msg("The best move"), 9),
        Skill(MemoryQuestion, msg("Remembering the cards"), 10),
        Skill(LastCardQuestion, msg("The 220 rule"), 10),
        Skill(LastDealQuestion, msg("The opponent's last hand"), 10),
        Skill(EndgameQuestion, msg("Last-deal puzzles"), 10),
        Skill(TableTalkQuestion, msg("Spanish at the table"), 14),
    )
}


def skill_named(name: object) -> Skill:
    if isinstance(name, str) and name in SKILLS:
        return SKILLS[name]
    text = str(name)[:40]
    if near := get_close_matches(text.lower(), SKILLS, 1):
        raise UnreadableError(
            msg("There is no skill “{text}”. Did you mean {near}?", text=text, near=near[0])
        )
    raise UnreadableError(
        msg("There is no skill “{text}”. Choose from {known}.", text=text, known=", ".join(SKILLS))
    )


def question(
    skill: str,
    level: int = 1,
    seed: int | str | None = None,
    rules: Rules = STANDARD,
    *,
    focus: str | None = None,
    teams: bool = False,
) -> Question[Any]:
    """The question that this seed always gives. `focus` asks for one that tests that mistake.

    >>> asked = question("captures", level=2, seed=7)
    >>> asked.check(asked.answer)
    Verdict(correct=True, mistake=None)
    """
    kind = skill_named(skill).kind
    if type(level) is not int or level not in LEVELS:
        raise UnreadableError(msg("The levels are 1 to 5, not {text}.", text=str(level)[:40]))
    check_rules(None if isinstance(seed, Rules) else rules)
    chance = Chance(skill, level, fresh_seed() if seed is None else seed)
    if teams and kind is not BestMoveQuestion:
        raise IllegalError(msg("Only the skill {name} has positions in teams.", name="best_move"))
    if teams:
        return BestMoveQuestion.generate_in_teams(level, chance, rules)
    for _ in range(4):
        made = kind.generate(level, chance, rules, focus)
        if focus is None or focus in made.traps():
            break
    return made


def question_from_data(data: Mapping[str, Any]) -> Question[Any]:
    """Read what `Question.to_data` wrote."""
    try:
        arguments = dict(data)
        kind = skill_named(arguments.pop("skill")).kind
        return kind(**arguments | {"rules": Rules(**arguments.get("rules", {}))})
    except UnreadableError:
        raise
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        why = getattr(error, "message", str(error))
        raise UnreadableError(msg("This is not a whole question ({why}).", why=why)) from error
