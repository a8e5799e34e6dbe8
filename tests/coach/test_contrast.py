"""Why a mistake is one: its costs, its opening sentence, and exceptions to the course's advice."""

import re
from functools import cache

import pytest

from escoba import Move, cards
from escoba.bots.search import estimates, futures, itemised_estimates
from escoba.classroom.screens.in_class.large_position import solution
from escoba.coach import advise
from escoba.coach.ending import perfect_line
from escoba.drawing.markup import render
from escoba.drills import question
from escoba.drills.fifteen.fifteens import move_words
from escoba.engine.chance import Chance
from escoba.engine.scoring import LINES
from escoba.site.plain import _asked
from escoba.text import translate
from tests.bots.positions import HOUSES, after, opening
from tests.engine.games import SEATINGS


@cache
def advised(hand, table):
    return {str(each.move): each for each in advise(opening(hand, table).view())}


@pytest.mark.parametrize("seating", SEATINGS)
def test_the_split_comes_from_the_same_search_and_changes_no_value(seating):
    for moves, rules in zip((2, 13, 27, 32), HOUSES[::-7], strict=True):
        view = after(moves, moves, *seating, rules).view()
        [plain], [split] = estimates(view, Chance(1), 8), itemised_estimates(view, Chance(1), 8, 1)
        assert {move: each.value for move, each in split.items()} == plain
        assert all(sum(e.lines) == pytest.approx(e.value, abs=0.005) for e in split.values())
        move = next(iter(plain))
        assert sum(each.chance for each in futures(view, move, Chance(1), 8)) == pytest.approx(1)


@pytest.mark.parametrize("seating", SEATINGS)
def test_costs_add_up_and_every_mistake_opens_with_the_better_move(seating):
    views = [after(moves, moves, *seating).view() for moves in (4, 17, 25, 30, 31, 35)]
    ranked = [each for view in views for each in advise(view)]
    assert any(each.is_mistake for each in ranked)
    for each in ranked:
        assert tuple(each.costs) == LINES
        assert sum(each.costs.values()) == pytest.approx(each.loss, abs=1e-6)
        assert 1 <= len(each.reasons) <= 4
        if each.is_mistake:
            better = translate(move_words(each.best.move), "en")
            first, why = translate(each.reasons[0], "en").split(". ")
            assert first.lower() == better and len(why.split()) < 25
            assert not re.search("[A-Za-z0-9]", each.explain("fa"))


def test_in_the_last_deal_the_costs_are_those_of_the_two_tallies():
    ranked = [each for seed in range(25) for each in advise(after(30, seed).view())]
    assert {each.costliest_line for each in ranked if each.is_mistake} == set(LINES)
    for each in ranked:
        good, bad = (perfect_line(each.view, a.move).tally() for a in (each.best, each))
        for line in LINES:
            lead = [getattr(ours, line) - getattr(theirs, line) for ours, theirs in (good, bad)]
            assert each.costs[line] == lead[0] - lead[1]
        assert not re.search(r"[−+]\d|margin", each.explain("en"))
    said = {re.sub(r"\d", "n", str(each.verdict)) for each in ranked}
    assert sum("you win the round by n" in s or "you lose the round by n" in s for s in said) == 2


@pytest.mark.parametrize(
    ("hand", "table", "move", "line", "words"),
    [
        ("4c 4e 12b", "7o 2c 1b 1c", "12b", "seven_of_coins", "seven of coins is a whole point"),
        ("5b 2e 3c", "1c 2c 3e 4b", "2e", "escobas", "That is an escoba."),
        ("4e 12b 12c", "10o 10c 3b 3o", "4e:3b+10c", "coins", "That wins 2 more coins."),
        (
            "4e 12b 12c",
            "7c 11b 2c 4b",
            "4e:2c+11b",
            "primera",
            "your primera with the seven of cups",
        ),
    ],
)
def test_the_blame_falls_on_the_line_and_the_cards_at_stake(hand, table, move, line, words):
    mistake = advised(hand, table)[move]
    assert (mistake.is_mistake, mistake.costliest_line) == (True, line)
    assert words in translate(mistake.reasons[0], "en")


@pytest.mark.parametrize(("moves", "seed"), [(12, 43), (18, 282)])
def test_a_seven_that_is_given_away_is_named_before_a_low_card_that_is_missed(moves, seed):
    [laid] = (each for each in advise(after(moves, seed).view()) if each.move == Move("7b"))
    assert "you risk losing the seven of clubs" in laid.explain("en")


def test_a_later_loss_shows_the_reply_that_causes_it():
    q = question("best_move", 3, 166)
    mistake = q.advice[Move("7o")]
    assert cards("7o")[0] in mistake.likely_reply.taken
    assert "Here is the danger: your opponent takes" in mistake.explain("en")


def test_a_move_against_the_usual_advice_says_why():
    best, safe, _ = question("best_move", 4, 0).advice.values()
    assert "The usual advice is to leave no escoba, which means laying" in best.explain("en")
    assert "But this move is better here." in best.explain("en")
    assert "but this is an exception" in safe.explain("en")
    assert "exception" not in advised("5b 2e 3c", "1c 2c 3e 4b")["5b:1c+2c+3e+4b"].explain("en")


def test_laying_the_seven_of_coins_is_never_called_the_usual_advice():
    for advice in question("best_move", 3, 166).advice.values():
        assert "usual advice" not in advice.explain("en")


def test_best_move_names_its_move_once():
    for seed in range(6):
        q = question("best_move", 2, seed)
        taken = translate(list(q.answer.taken) or [q.answer.card], "en").removeprefix("the ")
        for move in (q.answer, *(m for m in q.advice if not q.is_right(m))):
            said = q.check(move).explain("en").lower()
            assert said.count(translate(move_words(q.answer), "en")) == 1
            assert f"captures the {taken}" not in said
        for shown in (solution(q), _asked(q)):  # the projector, and a plain lesson page
            assert render(shown, "en").count(translate(move_words(q.answer), "en")) == 1
