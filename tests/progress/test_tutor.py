from datetime import UTC, datetime, timedelta

from escoba.progress import events
from escoba.progress.history import History
from escoba.progress.tutor import Tutor

START = datetime(2026, 1, 1, 9, tzinfo=UTC)


def answers(history, results, day=0, skill="captures", hints=0):
    for right in results:
        level = history.standing(skill).level
        event = events.new_event("answer", skill=skill, level=level, right=bool(right), hints=hints)
        history.add(event | {"at": (START + timedelta(day)).isoformat()})
    return history.standing(skill).level


def test_levels_move_up_and_down():
    history = History()
    assert answers(history, [1] * 5, hints=1) == 1
    assert answers(history, [1, 1, 0, 1, 1]) == 1
    assert answers(history, [1]) == 2
    assert answers(history, [1] * 20) == 5
    assert history.standing("captures").mastery == 1
    assert answers(history, [0, 0]) == 4


def test_what_went_badly_is_due_sooner():
    history = History()
    answers(history, [1, 1, 1])
    answers(history, [0, 0, 0], skill="primera")
    assert history.due(START) == []
    assert history.due(START + timedelta(1)) == ["primera"]
    assert history.due(START + timedelta(30)) == ["primera", "captures"]


def test_a_review_is_labelled_until_it_is_done(monkeypatch):
    history, tutor = History(), Tutor(1)
    answers(history, [1, 1, 1])
    monkeypatch.setattr(events, "now", lambda: START + timedelta(30))
    for _ in range(3):
        asked = tutor.next(history)
        assert (asked.question.skill, asked.reason) == ("captures", "review")
        answers(history, [1], day=30)
    assert tutor.next(history).reason != "review"


def test_a_named_mistake_is_tested_again_but_not_for_ever():
    history, tutor = History(), Tutor(1, ["primera"])
    tutor.next(history)
    later = [tutor.next(history, "added_up") for _ in range(3)]
    assert [asked.reason for asked in later] == ["follow_up", "follow_up", "new"]
    assert all("added_up" in asked.question.traps() for asked in later[:2])


def test_new_skills_come_in_the_order_of_the_course():
    history, tutor, met = History(), Tutor(2), {}
    for _ in range(25):
        skill = tutor.next(history).question.skill
        met[skill] = answers(history, [1], day=4000, skill=skill)
    assert list(met)[:4] == ["values", "missing", "captures", "hand"]


def test_mastery_is_whole_only_after_the_top_level():
    history = History()
    assert answers(history, [1] * 12) == 5
    assert history.standing("captures").mastery == 0.8
