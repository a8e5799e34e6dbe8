from dataclasses import replace

import pytest

from escoba import EscobaError, Round
from escoba.bots.search import margin
from escoba.coach import advise, exact_values
from escoba.engine.positions.rebuilding import deck_like
from tests.bots.positions import HOUSES, after, opening
from tests.engine.games import SEATINGS


@pytest.mark.parametrize("seating", SEATINGS)
def test_every_legal_move_is_ranked_once(seating):
    for moves, rules in zip((3, 14, 22, 28), HOUSES[-4:], strict=True):
        view = after(moves, moves, *seating, rules).view()
        ranked = advise(view)
        assert sorted(str(each.move) for each in ranked) == sorted(map(str, view.legal_moves()))
        assert [each.value for each in ranked] == sorted((e.value for e in ranked), reverse=True)
        for each in ranked:
            assert each.loss == pytest.approx(ranked[0].value - each.value)
            assert not each.exact
            assert each.noise > 0
            assert ("estimate" if ranked[1:] else "no other move") in each.explain("en")
            assert ("به نظرم" in each.explain("fa")) == bool(ranked[1:])


def test_the_last_deal_of_two_is_exact_and_any_loss_is_a_mistake():
    ranked = [each for seed in range(12) for each in advise(after(30 + seed % 3, seed).view())]
    assert {each.is_mistake for each in ranked} == {True, False}
    for each in ranked:
        assert (each.exact, each.noise, each.is_mistake) == (True, 0, each.loss > 0)
        assert each.value == exact_values(each.view)[each.move]
        assert "perfect play" in each.explain("en")


@pytest.mark.parametrize("seating", SEATINGS)
def test_the_last_card_of_any_round_is_exact(seating):
    game = after(35, 2, *seating)
    for each in advise(game.view()):
        totals = [tally.total for tally in game.play(each.move).tally()]
        assert (each.exact, each.value) == (True, margin(totals, game.side(game.turn)))


def test_a_blunder_is_a_mistake_and_a_twin_of_the_best_move_is_not():
    ranked = advise(opening("4c 4e 12b", "7o 2c 1b 1c").view())
    assert [each.move.card.rank for each in ranked[:2]] == [4, 4]
    assert [each.is_mistake for each in ranked] == [False, False, True]
    assert ranked[2].loss > 2


def test_the_value_includes_the_escobas_made_so_far():
    game = opening("12b 12c 12e", "1c 2c 4c 10c")  # the dealer opens with an escoba
    view = game.view()
    without = replace(view, escobas=(0, 0))
    assert advise(view)[0].value == pytest.approx(advise(without)[0].value - 1, abs=0.002)


def test_advice_does_not_depend_on_the_hidden_cards_or_the_order_of_the_hand():
    game = after(9, 4)
    twin = Round.start(deck_like(game.view()))
    for turn in game.history:
        twin = twin.play(turn.move)
    assert set(twin.hands[0]) != set(game.hands[0])
    said = [[(a.move, a.value, a.explain("en")) for a in advise(g.view())] for g in (game, twin)]
    assert said[0] == said[1]


def test_there_is_no_advice_out_of_turn():
    with pytest.raises(EscobaError, match="not this player's turn"):
        advise(after(0, 1).view(1))
