"""The placement, the learner's own day, and the puzzles' rating."""

from datetime import UTC, datetime, timedelta
from pathlib import Path
from shutil import copy

import pytest

from escoba.drills import SKILLS, puzzles, question
from escoba.drills.fifteen.missing import SLIPS
from escoba.drills.mistakes import MISTAKES
from escoba.engine.chance import Chance
from escoba.progress import events
from escoba.progress.outline import FIRST_STRATEGY
from escoba.progress.placement import MOST, PROBES, Placement
from escoba.progress.puzzle_record import PuzzleRecord
from escoba.progress.rating import Rating
from escoba.progress.store import Progress
from escoba.progress.tutor import Tutor
from tests.drills import learners

RULES = [n for n, mistake in MISTAKES.items() if mistake.lesson < FIRST_STRATEGY and n not in SLIPS]


def placed(answer, seed):
    placement = Placement(seed)
    while not placement.is_over:
        asked = placement.question()
        verdict = asked.check(answer(asked))
        placement.answered(verdict.correct, verdict.mistake)
    return placement


def test_a_perfect_learner_meets_strategy_within_fifteen_answers(tmp_path):
    for seed in range(10):
        placement, learner = placed(lambda q: q.answer, seed), Progress(tmp_path / f"{seed}")
        learner.record("placement", lesson=placement.lesson, levels=placement.levels)
        first = Tutor(seed).next(learner.history).question
        assert placement.asked == 12 and learner.history.upcoming == FIRST_STRATEGY
        assert SKILLS[first.skill].lesson >= FIRST_STRATEGY
        assert learner.history.standing("primera").level == 3


@pytest.mark.parametrize("mistake", RULES)
def test_a_learner_with_a_wrong_rule_is_not_placed_past_it(mistake):
    """Where the tests have a learner of their own for the rule, that one answers."""

    def answer(q):
        if mistake in learners.MISTAKES.get(q.skill, ()):
            return learners.LEARNERS[q.skill](mistake)(q)
        return next(iter(q.wrong_rules().get(mistake, ())), q.answer)

    for seed in range(4):
        assert placed(answer, seed).lesson <= MISTAKES[mistake].lesson


def slipping(*places):
    placement = Placement(1)
    while not placement.is_over:
        placement.answered(placement.asked not in places, None)
    return placement


@pytest.mark.parametrize("place", range(len(PROBES)))
def test_one_slip_anywhere_is_asked_again_and_costs_no_lesson(place):
    placement = slipping(place)
    assert (placement.asked, placement.lesson) == (13, FIRST_STRATEGY)
    assert placement.levels[PROBES[place].skill] == 2
    assert slipping(place, place + 1).lesson < FIRST_STRATEGY


def test_a_fourth_slip_ends_it_at_the_first_lesson_that_had_one():
    assert (slipping(1, 5, 9).asked, slipping(1, 5, 9).lesson) == (MOST, FIRST_STRATEGY)
    assert (slipping(1, 5, 9, 14).asked, slipping(1, 5, 9, 14).lesson) == (MOST, 3)


def test_reviews_go_by_the_learners_own_day(tmp_path, monkeypatch):
    learner, asked = Progress(tmp_path / "p.jsonl"), question("captures", 1, 1)
    evening = datetime(2026, 3, 1, 23, 45, tzinfo=UTC)  # 20:45 in Buenos Aires
    learner.set_zone(-180)
    for minutes in (0, 10, 20, 25):
        monkeypatch.setattr(events, "now", lambda m=minutes: evening + timedelta(minutes=m))
        learner.answered(asked, asked.check(asked.mistaken_answers()[0][0]), 1)
    assert [*learner.history.standing("captures").days] == ["2026-03-01"]
    assert learner.history.due(evening + timedelta(hours=3)) == []
    assert learner.history.due(evening + timedelta(hours=4)) == ["captures"]
    elsewhere = Progress(learner.path)  # as the teacher's laptop reads it
    assert [*elsewhere.history.standing("captures").days] == ["2026-03-01"]


def test_glickmans_own_example():
    games = (Rating(1400, 30), True), (Rating(1550, 100), False), (Rating(1700, 300), False)
    assert Rating(1500, 200).after(games) == pytest.approx((1464.06, 151.52, 0.059996), rel=1e-4)


@pytest.mark.parametrize("strength", [700, 1500])
def test_a_rating_finds_a_simulated_learner_and_no_puzzle_comes_twice(strength):
    record, chance = PuzzleRecord(), Chance(strength)
    for _ in range(80):
        puzzle = record.next()
        right = chance.random() < 1 / (1 + 10 ** ((puzzle.rating - strength) / 400))
        event = {"puzzle": puzzle.key, "rating": puzzle.rating, "theme": puzzle.theme}
        record.add(event | {"right": right}, "2026-01-01")
    assert abs(record.rating.value - strength) < 150 and len(record.tried) == 80
    before = record.rating
    record.add(event | {"right": True}, "2026-01-02")
    assert record.rating == before and len(puzzles()) > 80


def test_version_3_opens(tmp_path):
    sample = Path(__file__).parents[1] / "samples/escoba-progress-3.jsonl"
    learner = Progress(Path(copy(sample, tmp_path)))
    history = learner.history
    assert (history.placed, history.puzzles.ratings, learner.notice) == (3, [1074], None)
    assert [history.has_done(task) for task in history.homework] == [True]
    assert history.rounds.without_luck() == ("shrewd", [0.5])


def test_version_4_opens(tmp_path):
    sample = Path(__file__).parents[1] / "samples/escoba-progress-4.jsonl"
    learner = Progress(Path(copy(sample, tmp_path)))
    history = learner.history
    assert (history.pace.pairs(), learner.notice) == ([(9.5, 4.0)], None)
    assert Placement(*history.placing).asked == 1
    assert [aids["pace"] for aids in history.aids.values()] == ["fast"]
