"""The guided round, and several people at one device."""

import re

import pytest

from escoba import Rules, widgets
from escoba.bots import bot
from escoba.progress.learners import course_learners
from tests.screens.table.matches import play, wait
from tests.screens.using import click, offered, text


def test_each_rule_is_told_once_and_the_score_is_counted_line_by_line():
    board = widgets.guided_round(lang="en")
    assert "6 + 4 + 5 = 15" in click(board, "deal")
    played, said = board.panel.playing.bot_match, []
    while not played.match.round.is_over:
        said.append(text(board))
        assert text(widgets.guided_round(lang="en")) == said[-1]  # as after a reload
        click(board, "hint")
        play(board, board.panel.playing.hint)
        wait(board)
    rules = ("Play one card", "you lay one", "Clearing the table", "it must capture", "a sota 8")
    for rule in (*rules, "three new cards, and", "This is the last deal", "to mark it"):
        assert sum(rule in each for each in said) == 1, rule
    counted = [click(board, f"count:{line}") for line in range(5)]
    assert "Coins" not in counted[0] and "The point goes to you." in counted[0]
    ours, theirs = played.match.scores
    assert f"You win the round by {ours - theirs}!" in counted[-1]
    assert not any(key.startswith("resume") for key in offered(widgets.play()))
    assert board.html.index("You win") < board.html.index("Play another round")
    other_tab = widgets.guided_round(lang="en")
    click(other_tab, *(f"count:{line}" for line in range(5)))
    assert "Deal 1 of 6" in click(board, "again")
    assert click(other_tab, "again") == text(board)
    assert course_learners().present().revision == 0


def test_a_second_tab_joins_the_guided_round_and_does_not_restart_it():
    first, second = widgets.guided_round(lang="en"), widgets.guided_round(lang="en")
    click(first, "deal", "6c", "5e", "4c", "confirm")
    assert "You took" in click(second, "deal")


def test_a_guided_round_that_cannot_be_saved_says_so_at_the_deal(progress_folder):
    progress_folder.write_text("a file, where the folder should be")
    assert "cannot be saved here" in click(widgets.guided_round(lang="en"), "deal")


@pytest.mark.parametrize(
    ("seating", "people", "seats"),
    [("2", "2", "pp"), ("3", "2", "ppb"), ("2", "partners", "pbpb"), ("2", "4", "pppp")],
)
def test_people_at_one_device_see_only_their_own_hand(seating, people, seats):
    board = widgets.play("greedy", rules=Rules(target=50), seed=5, lang="en")
    board.press("seating", seating)
    board.press("people", people)
    click(board, "tracker", "deal")
    played = board.panel.playing.bot_match
    assert "".join("p" if seat == "person" else "b" for seat in played.setup.seats) == seats
    while not (game := played.match.round).is_over:
        coming = board.panel.playing.coming
        held = {str(c) for hand in game.hands for c in hand if not coming or c != coming.card}
        assert not held & set(re.findall(r"\b\d+[oceb]\b", board.html))
        assert "undo" not in offered(board)
        [key] = {key for key in offered(board) if key.startswith(("show:", "step:"))}
        if key.startswith("show:"):
            assert f"Pass the device to Player {played.match.turn + 1}" in text(board)
            click(board, key)
            pickable = {key[5:] for key in offered(board) if key.startswith("card:")}
            assert pickable == set(map(str, game.hands[game.turn] + game.table))
            play(board, bot("random").choose(game.view()))
        else:
            click(board, key)
    assert click(board, "score").count("Review: Player") == seats.count("p")
    last = max(played.setup.people)
    assert f"Round 1 Player {last + 1} The coach" in click(board, f"review:{last}")
    click(board, "next")
    assert [event["kind"] for event in course_learners().present().stored()] == ["options"]
    again = widgets.play(lang="en")
    assert f"People at this device: {seats.count('p')}" in text(again)
    click(again, "resume:0")
    assert not any(key.startswith("card:") for key in offered(again))


def test_the_argentine_rules_are_a_preset():
    board = widgets.play(lang="en")
    board.press("preset", "argentine")
    click(board, "deal")
    assert board.panel.playing.bot_match.setup.rules == Rules(target=15)
