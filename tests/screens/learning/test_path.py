import re

import pytest

from escoba import Move, drills, widgets
from escoba.bots import bot
from escoba.drawing.markup import render
from escoba.progress.history import History
from escoba.progress.learners import course_learners
from escoba.progress.matches.bot_match import BotMatch, Setup
from escoba.progress.matches.record import write_record
from escoba.screens.coaching import in_tenths
from escoba.screens.learning.sitting import PracticeSitting
from tests.screens.answers import answer
from tests.screens.using import click, offered, press, text


def answer_all(board):
    while (attempt := board.panel.attempt) and "again" not in offered(board):
        answer(board, attempt.question, attempt.question.answer)
        click(board, "next")


def onward(home):
    return re.search(r'href="(\w+).ipynb"[^>]*es-onward', home.html)[1]


def test_the_home_leads_on_and_a_placement_moves_it():
    home = widgets.home(lang="en")
    assert onward(home) == "00_start" and home.html.count("es-main") == 1
    listed = re.findall(r'href="(\d\d)_\w+.ipynb"[^>]*es-lesson', home.html)
    assert listed[:-1] == sorted(listed[:-1]) and len(listed) == 15
    assert re.search("Labs, for those who program Lesson 12: .* Lab 1", text(home))
    assert "I know this game" in text(home) and 'href="short_way.ipynb"' in home.html
    answer_all(placement := widgets.placement(seed=1, lang="en"))
    assert "Lesson 9" in text(placement)
    assert onward(home) == "09_strategy" and "I know this game" not in text(home)


def test_a_placement_outlasts_a_reload_and_can_be_taken_again():
    board = widgets.placement(lang="en")
    answer(board, asked := board.panel.attempt.question, asked.mistaken_answers()[0][0])
    click(board, "next")
    again = widgets.placement(lang="en")
    assert text(again) == text(board) and "Question 2 of" in text(again)
    assert again.panel.attempt.question == board.panel.attempt.question
    answer_all(again)
    board = widgets.placement(lang="en")
    assert "Lesson 9" in text(board)
    assert 'href="placement.ipynb"' in widgets.home().html
    for key in ("again", "next"):
        click(board, key)
        answer(board, asked := board.panel.attempt.question, asked.mistaken_answers()[0][0])
    assert onward(widgets.home()) == "01_deck"
    course_learners().choose("Bea")
    assert "Question 1 of" in text(widgets.placement(lang="en"))


def test_checkpoints_and_the_final_move_levels():
    progress = widgets.progress()
    answer_all(widgets.checkpoint(0))
    assert progress.value == {"captures": 2, "hand": 2, "escoba": 2}
    assert 'aria-valuenow="0"' not in progress.html
    answer_all(widgets.checkpoint(11, seed=1))
    assert progress.value["captures"] == 5 and min(progress.value.values()) == 2


def test_the_daily_puzzle_comes_first_and_a_miss_opens_on_the_analysis_board():
    board, home = widgets.puzzles(lang="en"), widgets.home(lang="en")
    daily = board.panel.puzzle
    assert "Daily puzzle" in text(board) and widgets.puzzles().panel.puzzle == daily
    wrong = next(move for move in daily.view.legal_moves() if move != daily.answer)
    answer(board, board.panel.attempt.question, wrong)
    assert re.search("Not quite. (Take|Lay) ", text(board)) and "Done ✓" in text(home)
    assert "Analysis board" in click(board, "analysis")
    assert "Daily puzzle" not in click(board, "close", "next")
    assert widgets.puzzles().panel.puzzle == board.panel.puzzle != daily
    answer(board, board.panel.attempt.question, board.panel.puzzle.answer)
    first, second = course_learners().present().history.puzzles.ratings
    assert first < min(900, second) and "<polyline" in board.html


def test_a_sitting_ends_with_what_went_better_and_what_is_due():
    board = widgets.practice(seed=1, lang="en")
    for _ in range(20):
        answer(board, asked := board.panel.attempt.question, asked.answer)
        said = click(board, "next")
    assert re.search("20 of 20 right. What went better .* up to level .* Due next", said)
    click(board, "more")
    assert "hint" in offered(board)


def test_the_annotated_round_goes_to_its_tally():
    board = widgets.annotated_round(lang="en")
    answer(board, board.panel.attempt.question, Move("4o"))
    assert "The expert's choice: take the seven of swords" in text(board)
    assert "Opponent took the five of coins" in click(board, "next")
    answer_all(board)
    assert "12 of 13 right" in text(board) and "Total 6 0" in text(board)


def test_a_language_that_is_chosen_once_holds_for_every_board_and_print():
    first, second, fixed = widgets.deck(), widgets.teacher_desk(), widgets.deck(lang="fa")
    click(first, "lang:en")
    assert (second.lang, widgets.home().lang, fixed.lang) == ("en", "en", "fa")
    assert not re.search("[آ-ی]", text(second).replace("فارسی", ""))
    assert 'value="en" selected' in (second.press("to-print") or second.html)


@pytest.mark.parametrize("taken", [["1o"], ["4b", "7c"]])
def test_picked_cards_are_not_marked_and_the_refusal_does_not_tell_their_sum(taken):
    board = widgets.exercise(drills.AllCapturesQuestion("4c", "4b 7c 1o"), lang="en")
    assert "Add the chosen cards" in click(board, "4c", *taken, "confirm")
    assert board.value is None


def test_the_tallys_answer_stands_alone_and_says_whether_the_match_is_over():
    asked = drills.question("tally", 2, 1)
    board = widgets.exercise(
        drills.TallyQuestion(asked.piles, asked.escobas, before=(20, 3)), lang="en"
    )
    said = click(board, "hint", "hint", "hint", "hint")
    assert "The match:" in said and "are marked" not in said


@pytest.mark.parametrize("costs", [(0.16, 0.16, 0.17), (0.26, 0.26, -0.04), (0.04, 0.04, 0.04)])
def test_the_bars_add_up_to_the_loss(costs):
    shown = in_tenths(dict(enumerate(costs)))
    assert sum(shown.values()) == pytest.approx(round(sum(costs), 1))


def test_the_play_page_replays_only_the_newest_matches_until_it_is_asked():
    (folder := course_learners().present().matches).mkdir(parents=True)
    for seed in range(12):
        played = BotMatch(Setup.against("greedy", seed=seed))
        played.play(bot("greedy").choose(played.match.round.view()))
        (folder / f"202601{seed + 10}-000000.txt").write_text(write_record(played))
    board = widgets.play(lang="en")
    assert text(board).count("Resume") == 5 and click(board, "older").count("Resume") == 12


def test_a_sitting_of_mostly_wrong_answers_praises_nothing():
    board = widgets.practice(seed=1, lang="en")
    press(board, "skill", "values")
    for number in range(20):
        asked = board.panel.attempt.question
        answer(board, asked, asked.answer + (number < 19))
        said = click(board, "next")
    assert "1 of 20 right. No skill moved up" in said


def test_a_sitting_without_a_miss_speaks_of_none():
    (sitting := PracticeSitting(history := History())).answered(True)
    assert "you missed nothing" in render(sitting.report(history, None), "en")
