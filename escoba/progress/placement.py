"""A placement: questions up through the rules, each of which a known wrong rule gets wrong.

After a miss it asks about the same rule again. A second miss ends it at that rule's lesson, and one
slip too many at the first lesson that had one.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

from escoba.drills.mistakes import MISTAKES
from escoba.drills.questions import TRIES, Question, not_found
from escoba.drills.skills import SKILLS, question, question_from_data
from escoba.progress.history import Try
from escoba.progress.outline import FIRST_STRATEGY

SLIPS = 3  # misses that a right answer to the same rule makes good
KNOWN, SHAKY = 3, 2  # the levels for a skill without a miss, and with one


class Probe(NamedTuple):
    skill: str
    level: int
    catches: str  # these mistakes


PROBES = (
    Probe(
        "captures", 3, "printed_number forgot_played_card matched_rank sum_eleven missed_capture"
    ),
    Probe("seats", 2, "clockwise"),
    Probe("turn", 2, "skipped_capture"),
    Probe("turn", 2, "forced_card"),
    Probe("leftovers", 2, "last_player"),
    Probe("escoba", 3, "partial_sweep missed_escoba"),
    Probe("opening", 2, "thirty_as_one split_thirty"),
    Probe("points", 3, "tie_scored cards_for_coins"),
    Probe("primera", 3, "ace_low pictures_high same_suit_twice added_up three_suits"),
    Probe("match", 3, "level_finish"),
    Probe("match", 2, "past_target"),
    Probe("tally", 2, "forgot_escobas"),
)
MOST = len(PROBES) + SLIPS  # questions
# Piles on which all five wrong primeras lose are too rare to draw.
PRIMERAS = (
    ("2o 7c 10e 1b", "4o 7e 6b 10b 11b", "7o 5c 11e 2b 5b"),
    ("1o 11o 5c 4e 3b", "2o 3c 11c 7e 12e", "10o 1c 3e 1b"),
    ("5o 3c 12c 4e 4b", "1o 4c 12e 2b", "7o 1c 10c 1b 5b"),
)


def catches(asked: Question[Any], mistake: str) -> bool:
    answers = asked.wrong_rules().get(mistake, ())
    return bool(answers) and not any(map(asked.is_right, answers))


class Placement:
    def __init__(self, seed: int, tries: Iterable[Try] = ()) -> None:
        self.seed, self.passed = seed, 0
        self.misses: list[tuple[int, str | None]] = []  # each one's probe, and its mistake
        for tried in tries:
            if not self.is_over:
                self.answered(tried.right, tried.mistake)

    @property
    def asked(self) -> int:
        return self.passed + len(self.misses)

    @property
    def _missed_here(self) -> list[tuple[int, str | None]]:
        return [miss for miss in self.misses if miss[0] == self.passed]

    @property
    def is_over(self) -> bool:
        return self.passed == len(PROBES) or len(self._missed_here) > 1 or len(self.misses) > SLIPS

    def question(self) -> Question[Any]:
        skill, level, mistakes = PROBES[self.passed]
        if skill == "primera":
            piles = PRIMERAS[(self.seed + self.asked) % len(PRIMERAS)]
            return question_from_data({"skill": skill, "piles": piles})
        for number in TRIES:
            made = question(skill, level, f"{self.seed}/{self.asked}/{number}")
            if all(catches(made, mistake) for mistake in mistakes.split()):
                return made.for_quiz()
        raise not_found()

    def answered(self, right: bool, mistake: str | None) -> None:
        if right:
            self.passed += 1
        else:
            self.misses.append((self.passed, mistake))

    @property
    def lesson(self) -> int:
        """The first whose rule was missed and not made good."""
        if self.passed == len(PROBES):
            return FIRST_STRATEGY
        counted = self.misses if len(self.misses) > SLIPS else self._missed_here
        doubted = [name for probe, _ in counted for name in PROBES[probe].catches.split()]
        named = [mistake for _, mistake in counted if mistake in MISTAKES]
        return min(MISTAKES[mistake].lesson for mistake in (*doubted, *named))

    @property
    def levels(self) -> dict[str, int]:
        behind = (name for name, skill in SKILLS.items() if skill.lesson < self.lesson)
        shaky = {PROBES[probe].skill for probe, _ in self.misses}
        return {name: SHAKY if name in shaky else KNOWN for name in behind}
