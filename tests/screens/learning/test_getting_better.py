"""Rounds are measured, and the progress page and the tutor use the measure."""

from pathlib import Path

import pytest

from escoba import widgets
from escoba.bots import bot
from escoba.coach import review
from escoba.drills.strategy.costly_habits import habit_of
from escoba.progress import events
from escoba.progress.learners import course_learners
from escoba.progress.matches.judging import ranked
from escoba.progress.matches.record import write_record
from escoba.progress.store import Progress
from escoba.screens.panel import File
from tests.screens.answers import answer
from tests.screens.table.matches import finish_round, play, sit, wait
from tests.screens.using import click, offered, text

SAMPLES = Path(__file__).parents[2] / "samples"


@pytest.fixture(autouse=True)
def quick_coach(monkeypatch):
    monkeypatch.setattr("escoba.coach.advice.GUESSES", {2: 4})
    ranked.cache_clear()
    yield
    ranked.cache_clear()


def rounds():
    return course_learners().present().history.rounds


def test_a_round_is_measured_once_as_its_review_has_it_even_across_a_reload():
    board, played = sit("greedy")
    for _ in range(3):
        wait(board)
        play(board, bot("random").choose(played.view))
    board = widgets.play(lang="en")
    click(board, "resume:0")
    finish_round(board, played := board.panel.playing.bot_match)
    click(widgets.play(lang="en"), "resume:0")
    [measured], match = rounds().finished, played.match
    moves = [each.played for each in review(match.round, match.seat_of(0))]
    assert not measured.helped and measured.end["lead"] == match.scores[0] - match.scores[1]
    assert measured.lost == pytest.approx(sum(each.loss for each in moves), abs=0.01)
    assert measured.lost > 1
    said = text(widgets.progress(lang="en"))
    assert "The habit that costs you most" in said and "Greedy" in said


@pytest.mark.parametrize("aid", ["hint", "undo", "warnings"])
def test_a_round_with_help_is_kept_apart(aid):
    board, played = sit("greedy")
    wait(board)
    play(board, played.view.legal_moves()[0])
    wait(board)
    click(board, aid)
    if aid == "warnings":
        play(board, played.view.legal_moves()[0])
        click(board, "warnings", *{"rethink"} & set(offered(board)))
    finish_round(board, played)
    assert [each.helped for each in rounds().finished] == [True]
    said = text(widgets.progress(lang="en"))
    assert "1 round with hints, warnings or undo" in said and "habit" not in said


def test_a_round_that_was_played_elsewhere_is_not_measured():
    board, played = sit("greedy")
    finish_round(board, played)
    course_learners().choose("Bea")
    widgets.play().press("open", [File("a.txt", write_record(played).encode())])
    assert rounds().finished == []


def test_the_table_asks_what_the_learner_remembers():
    board, played = sit("greedy")
    click(board, "memory")
    asked = []
    while not played.match.round.is_over:
        wait(board)
        if attempt := board.panel.playing.asking:
            asked.append(played.view.deal)
            click(board, f"option:{attempt.question.answer}", "play_on")
        if played.learners_turn:
            play(board, bot("random").choose(played.view))
    assert asked == [3, 5]
    assert list(course_learners().present().history.skills["memory"].recent) == [True, True]


def test_the_sample_names_a_habit_and_practice_brings_positions_for_it():
    learner = course_learners().present()
    learner.merge(events.read_export((SAMPLES / "escoba-progress-2.jsonl").read_bytes()))
    assert [each.helped for each in rounds().finished] == [False, True]
    habit, _ = rounds().costliest_habit()
    board = widgets.practice(seed=1, lang="en")
    while "For your costliest habit" not in text(board):
        answer(board, asked := board.panel.attempt.question, asked.answer)
        click(board, "next")
    for key in ("mode:habit", "next", "mode:tutor"):
        asked = board.panel.attempt.question
        assert "For your costliest habit" in text(board)
        assert habit in {habit_of(each) for each in asked.advice.values() if each.is_mistake}
        answer(board, asked, asked.answer)
        click(board, key)
    assert "For your costliest habit" not in text(board)
    course_learners().choose("Bea")
    assert "mode:habit" not in offered(widgets.practice())


def test_the_page_does_not_say_that_there_is_nothing_to_reread_and_then_name_a_lesson():
    board, page = widgets.drill("values", seed=1), widgets.progress(lang="en")
    answer(board, asked := board.panel.attempt.question, asked.answer)
    assert "nothing to reread" in text(page) and "Lesson" not in text(page)
    sample = events.read_export((SAMPLES / "escoba-progress-2.jsonl").read_bytes())
    course_learners().present().save(*(each for each in sample.events if "round" in each))
    said = text(widgets.progress(lang="en"))
    assert "nothing to reread" not in said and "The lesson on this habit: Lesson" in said


def test_a_version_1_file_stays_whole_and_turns_version_4_at_its_first_new_line(tmp_path):
    old = (SAMPLES / "escoba-progress-1.jsonl").read_bytes()
    (path := tmp_path / "a.jsonl").write_bytes(old)
    (progress := Progress(path, "another spelling")).record("streak", length=2)
    for _ in range(2):
        progress.record("help", round="a/1")
    data = path.read_bytes()
    assert data.startswith(old) and data.count(b'"version":4') == 1
    assert events.owner(data) == events.owner(old) and b'"version":4' in progress.export()
    assert Progress(path).revision == len(events.decode(old)[1]) + 3


@pytest.mark.parametrize("costs", ['{"coins":"x"}', '{"coins":NaN}', '{"coins":1e999}', "[]"])
def test_a_damaged_move_is_skipped(costs):
    line = '{"id":"a","at":"2026-01-01","kind":"move","round":"a","number":1,"habit":"","costs":'
    assert events.decode(f"{line}{costs}}}".encode())[1:] == ([], 1)


def test_the_lead_without_luck_is_kept_apart_by_opponent_and_compared_over_time():
    learner = course_learners().present()
    played = [("greedy", 9, 0), *[("careful", 2, 3)] * 5, *[("careful", 0, -0.5)] * 6]
    for number, (opponent, lead, luck) in enumerate([*played, ("careful", 9, None)]):
        learner.record("round", round=f"m/{number}", opponent=opponent, lead=lead, luck=luck)
    said = text(widgets.progress(lang="en"))
    assert "Against Careful" in said and "Rounds 1 to 5 −1.0 0 Rounds 6 to 11 +0.5 0" in said
