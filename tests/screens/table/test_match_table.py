import os
import re
from pathlib import Path

import pytest

from escoba import IllegalError, Match, Rules, widgets
from escoba.bots import bot
from escoba.coach import advise
from escoba.progress.learners import course_learners
from escoba.screens.panel import File
from tests.engine.games import SEATINGS
from tests.screens.answers import answer
from tests.screens.table.matches import finish_round, play, sit, wait
from tests.screens.using import click, offered, press, text


@pytest.fixture
def no_coach(monkeypatch):
    """Judging every move takes most of a round's time."""
    monkeypatch.setattr("escoba.progress.matches.judging.Judge.catch_up", lambda self: None)


@pytest.mark.parametrize(("players", "teams"), SEATINGS)
def test_a_match_to_its_end_never_shows_a_hidden_card(players, teams, no_coach):
    board, bot_match = sit(
        "greedy", players=players, teams=teams, rules=Rules(target=5), seed=424242
    )
    while not bot_match.match.is_over:
        if bot_match.match.round.is_over:
            click(board, "score", "next")
        elif bot_match.learners_turn:
            play(board, bot("random").choose(bot_match.view))
        else:
            click(board, next(key for key in offered(board) if key.startswith("step:")))
        coming = board.panel.playing.coming
        hidden = {str(card) for card in bot_match.view.unseen if not coming or card != coming.card}
        sent = board.html + " ".join(board.art)
        assert not hidden & set(re.findall(r"\b\d+[oceb]\b", sent))
        assert "424242" not in sent
    said = click(board, "score")
    assert "The match goes to" in said
    assert "424242" in said


def test_a_refused_move_is_explained_and_a_move_can_be_undone(no_coach):
    board, bot_match = sit()
    wait(board)
    before = bot_match.match
    capture = next(move for move in bot_match.view.legal_moves() if move.taken)
    assert "can capture must" in click(board, str(capture.card), "confirm")
    click(board, *map(str, capture.taken), "confirm")
    wait(board)
    assert "You took" in text(board)
    click(board, "undo")
    assert bot_match.match == before


def test_an_opening_15_is_explained_and_marked_face_up():
    seed = next(s for s in range(200) if sum(Match.start(seed=s).round.escobas) == 1)
    board, bot_match = sit(seed=seed)
    assert "= 15, so the dealer took them: 1 escoba" in text(board)
    assert f'data-card="{bot_match.view.opening[0]}"' in board.html


def test_a_match_resumes_after_a_restart(no_coach):
    board, bot_match = sit(seed=None)
    wait(board)
    play(board, bot_match.view.legal_moves()[0])
    again = widgets.play(lang="en")
    click(again, "resume:0")
    assert again.panel.playing.bot_match.match == bot_match.match
    next(course_learners().present().matches.iterdir()).write_text("escoba match 1\nseed x")
    assert "Line 2 of the match record" in click(widgets.play(lang="en"), "resume:0")


def test_an_uploaded_record_is_played_on():
    board = widgets.play(lang="en")
    sample = Path(__file__).parents[2] / "samples/escoba-match-1.txt"
    board.press("open", [File("a.txt", sample.read_bytes())])
    assert "Round 2" in text(board)


def test_the_learner_may_tally_before_seeing_the_score(no_coach):
    board, bot_match = sit(seed=2)
    finish_round(board, bot_match)
    assert "leftovers go to" in text(board)
    assert "Before this round: 0 for you and 0 for your opponent" in click(board, "tally")
    question = board.panel.ending.tally
    assert question.answer == bot_match.match.scores
    answer(board, question, question.answer)
    assert "Right!" in text(board)


def test_the_coach_warns_hints_reviews_and_sends_the_move_to_practice():
    board, bot_match = sit("greedy", coach=True, seed=3)
    wait(board)
    while (worst := advise(bot_match.view)[-1]).loss < 0.6 or not worst.is_mistake:
        play(board, advise(bot_match.view)[0].move)
        wait(board)
    view = bot_match.view
    assert "there is a better move" in play(board, worst.move)
    assert bot_match.view == view
    assert "The coach suggests" in click(board, "hint")
    play(board, worst.move)
    click(board, "anyway", "warnings")
    finish_round(board, bot_match)
    click(board, "score", "review")
    wait(board, "judge:")
    assert 1 <= text(board).count("The better move") <= 3
    assert "Points lost" in click(board, f"decision:{len(view.history)}")

    practice = widgets.practice(lang="en")
    assert "From your own game" in text(practice)
    asked = practice.panel.attempt.question
    assert (set(asked.hand), asked.view.table) == (set(view.hand), view.table)
    waiting = len(course_learners().present().history.own_moves)
    answer(practice, asked, asked.answer)
    assert len(course_learners().present().history.own_moves) == waiting - 1


def test_a_bad_setup_is_refused_at_once():
    with pytest.raises(IllegalError, match="Teams need 4"):
        widgets.play(players=3, teams=True)


def test_a_round_can_be_watched_to_its_leftovers():
    board = widgets.watch(3, lang="en")
    assert "Player 1 took" in click(board, "forward")
    assert "three new cards" in click(board, "deal")
    assert "leftovers go to" in click(board, *["deal"] * 6)


def test_a_tournament_runs_in_steps_and_names_a_failing_bot():
    board = widgets.tournament("greedy", "random", 12, lang="en")
    click(board, "start")
    wait(board)
    assert "greedy is very probably the stronger" in text(board)
    board = widgets.tournament(lambda view: 1 / 0, "random", lang="en")
    assert "ZeroDivisionError" in click(board, "start", "step:0")
    assert "start" in offered(board)


def test_a_second_tab_does_not_write_over_later_moves(no_coach):
    board, bot_match = sit()
    wait(board)
    other = widgets.play(lang="en")
    click(other, "resume:0")
    stale = bot_match.view.legal_moves()[-1]
    for _ in range(2):
        play(board, bot_match.view.legal_moves()[0])
        wait(board)
    assert "went on in another tab" in play(other, stale)
    again = widgets.play(lang="en")
    click(again, "resume:0")
    for each in (other, again):
        assert each.panel.playing.bot_match.match == bot_match.match


def test_every_unfinished_match_is_listed_newest_first_with_its_true_score(no_coach):
    for seed in range(4):
        sit("random", seed=seed)
    board, bot_match = sit("greedy", seed=2)
    finish_round(board, bot_match)
    for age, path in enumerate(sorted(course_learners().present().matches.iterdir())):
        os.utime(path, (1e9 - age, 1e9 - age))  # a browser keeps no file times
    lobby = widgets.play(lang="en")
    labels = text(lobby).split("Resume ")[1:]
    mine, theirs = bot_match.match.scores
    assert len(labels) == lobby.html.count("<time") == 5 and "greedy" in labels[0].lower()
    assert f"You: {mine} | Opponent: {theirs}" in labels[0]


@pytest.mark.parametrize("typed", [False, True])
def test_the_match_code_waits_for_the_end_unless_it_was_typed(no_coach, monkeypatch, typed):
    monkeypatch.setattr("escoba.engine.match.fresh_seed", lambda: 424242)
    board, bot_match = sit("greedy", seed=424242 if typed else None)
    finish_round(board, bot_match)
    assert ("424242" in click(board, "score")) == typed
    assert ("424242" in press(board, "record").name) == typed
    click(board, "leave")
    assert "424242" not in board.html


def test_what_a_bot_prints_is_shown_as_text():
    def chatty(view):
        print("<i>holding", len(view.hand))
        return view.legal_moves()[0]

    board = widgets.tournament(chatty, "random", 2, lang="en")
    assert "<i>holding 3" in click(board, "start", "step:0") and "<i>" not in board.html


def test_a_round_sends_each_drawing_once(no_coach):
    board, sent = widgets.play("greedy", seed=1, lang="en"), []
    sent += board.art
    board.observe(lambda change: sent.extend(change.new), "art")
    click(board, "deal")
    finish_round(board, board.panel.playing.bot_match)
    click(board, "score")
    assert len(sent) == len(set(sent)) == 41
