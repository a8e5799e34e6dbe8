import re
from dataclasses import replace
from itertools import combinations

import pytest

from escoba import DECK, Move, cards
from escoba.bots.search import margin
from escoba.coach import exact_values
from escoba.coach.ending import perfect_line
from escoba.coach.gains import settled
from escoba.coach.reasons import reasons
from escoba.coach.risks import chance_held
from escoba.text import translate
from tests.bots.positions import HOUSES, after, opening
from tests.engine.games import SEATINGS
from tests.text.typography import faults


def position(hand, table, mine="", theirs=""):
    start = opening("1o 2o 3o", "12o 12c 12e 12b").view()
    return replace(start, hand=cards(hand), table=cards(table), piles=(cards(mine), cards(theirs)))


def said(view, move, lang="en"):
    move = Move.parse(move) if isinstance(move, str) else move
    return " ".join(translate(reason, lang) for reason in reasons(view, move))


@pytest.mark.parametrize(
    ("view", "move", "words"),
    [
        (
            position("11b 6c 1b", "", "6o 11c"),
            "11b",
            "This leaves 9 on the table; 2 sixes are unseen, "
            "so the chance of an escoba against you is 17%.",  # 1 - (33 choose 3) / (35 choose 3)
        ),
        (position("11b 6c 6e", "", "6o"), "11b", "the six of clubs is unseen"),
        (position("11b 6c 6e", "", "6o 6b"), "11b", "you have seen all four sixes"),
        (position("2b 6c", "1b"), "2b", "only 3 on the table"),
        (position("12b 6c", "11b"), "12b", "19 on the table: too much for an escoba, so"),
        (position("12b 6c", "11b"), "12b", "pass up an escoba with the six of cups"),
        (position("12b 6c", "11b"), "6c:11b", "clears the table"),
        (position("7o 1c", ""), "7o", "That escoba would take the seven of coins too."),
        (position("12b 12c", "7c 7o"), "12b", "The seven of coins lies exposed"),
        (position("10b", "7o 12b"), "10b:7o", "sure to score for the seven of coins"),
        (position("5o", "12b 1c", "1o 2o 3o 4o 10o"), "5o:12b", "sure to score for most coins"),
        (position("5o", "12b 1c", "1o", "2o"), "5o:12b", "have 2 coins, and your opponent has one"),
        (position("5c", "12b 1c", "1o", "2o"), "5c:12b", "have 3 cards, and your opponent has one"),
        (position("5o", "12b 1c"), "5o:12b", "have one coin, and your opponent has none"),
        (position("10b", "7c 12b"), "10b:7c", "Your primera gains the seven of cups."),
    ],
)
def test_reasons_are_concrete(view, move, words):
    assert words in said(view, move)


def test_a_lost_race_is_not_given_as_a_reason():
    assert "coin, and" not in said(position("5o", "12b 1c", "", "1o 2o 3o 4o 6o 10o"), "5o:12b")


@pytest.mark.parametrize(("moves", "players", "size"), [(25, 2, 2), (23, 2, 3), (22, 3, 2)])
def test_a_chance_counts_the_hands_that_the_next_player_may_hold(moves, players, size):
    view = after(moves, 1, players).view()
    hands, wanted = list(combinations(view.unseen, size)), set(view.unseen[:2])
    share = sum(bool(wanted.intersection(hand)) for hand in hands) / len(hands)
    assert chance_held(view, 2) == pytest.approx(share)


@pytest.mark.parametrize("seating", SEATINGS)
def test_a_settled_race_ends_as_it_was_called(seating):
    called = set()
    for seed, rules in enumerate(HOUSES):
        tallies = after(36, seed, *seating, rules).tally()
        for race, side in settled(after(33, seed, *seating, rules).view()).items():
            assert getattr(tallies[side], race) > 0
            called.add(race)
    assert called == {"cards", "coins", "seven_of_coins", "primera"}


def test_the_last_deal_is_explained_by_a_line_that_reaches_the_value():
    for seed in range(15):
        game = after(30 + seed % 5, seed)
        view = game.view()
        for move, value in exact_values(view).items():
            line = perfect_line(view, move)
            assert margin([tally.total for tally in line.tally()], view.seat) == value
            assert line.history[len(view.history) + 1].move in game.play(move).legal_moves()
            assert "opponent" in said(view, move)


def test_the_leftovers_are_given_to_the_right_side():
    for seed in range(12):
        game = after(35, seed, 2 + seed % 2)
        move = game.legal_moves()[0]
        ours = game.play(move).last_capturer == game.side(game.turn)
        assert bool(re.search("You end up|Your side captured", said(game.view(), move))) == ours


@pytest.mark.parametrize("seating", SEATINGS)
def test_every_move_has_a_few_reasons_in_clean_persian(seating):
    for moves in range(len(DECK) - 4):
        view = after(moves, moves, *seating, HOUSES[moves % len(HOUSES)]).view()
        for move in view.legal_moves():
            assert 1 <= len(reasons(view, move)) <= 4
            assert not re.search("[A-Za-z]", persian := said(view, move, "fa"))
            assert faults(persian) == []
