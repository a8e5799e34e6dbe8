"""The guess, the deal round the table, and an experiment."""

import re

import pytest

from escoba import IllegalError, drills, experiments, widgets
from escoba.progress.store import Progress
from escoba.screens.exploring.dealing import HANDS
from escoba.screens.screen import Screen, Visit
from tests.screens.using import click, offered, press, pressed, recipes, text


def test_a_wrong_guess_is_explained_and_costs_nothing_even_in_a_class(tmp_path):
    learner = Progress(tmp_path / "ana.jsonl", "Ana")
    recipe = recipes.guess(drills.CaptureQuestion("5c", "10o 12b"))
    screen = Screen(recipe.build, Visit(learner, ("en",), tmp_path, in_class=True))
    assert "hint" not in offered(screen.draw())
    assert "=" not in text(pressed(screen, "card:10o"))
    said = text(pressed(screen, "confirm"))
    assert "a guess costs nothing" in said and "5 + 8 = 13" in said and "5 + 10 = 15" in said
    assert not learner.path.exists() and not learner.history.latest
    assert "confirm" in offered(pressed(screen, "again"))
    with pytest.raises(IllegalError, match="not a question"):
        widgets.guess("5c")


def test_the_cards_go_round_from_the_dealers_right():
    board = widgets.dealing(lang="en")
    click(board, "scene:1", "scene:2", "scene:3")
    found = re.findall(r"left:(\d+)%;top:(\d+)%;transition-delay:(\d+)ms\" data-key", board.html)
    places = [(int(x) + 4, int(y)) for x, y, _ in found[:4]]
    assert places == [*HANDS[1:], HANDS[0]] and places[0][0] > 50  # the dealer sits at the bottom
    delays = [int(delay) for _, _, delay in found[:12]]
    assert delays == sorted(set(delays)) and "data-card=" not in board.html
    click(board, "scene:4")
    assert board.html.count("data-card=") == 4
    turns = [click(board, f"scene:{place}") for place in range(5, 9)]
    assert [re.findall(r"to Player (\d)", said) for said in turns] == [[], ["3"], ["4"], ["1"]]
    assert "Player 2 dealer" in click(board, "scene:9")


def test_an_experiment_says_whether_its_rounds_are_recorded_or_new(monkeypatch):
    monkeypatch.setattr(experiments, "ROUNDS", 20)
    board = widgets.experiment("card_worth", lang="en")
    before = board.value.figures
    assert "played earlier" in text(board) and "500 rounds" in text(board)
    assert "played earlier" in board._screen.still()
    press(board, "run")
    assert "played just now" in text(board) and "20 rounds" in text(board)
    assert board.value.figures != before and board.value.figures.keys() == before.keys()
