from dataclasses import replace

import pytest

from escoba import Card, EscobaError, Move, Round, View, shuffled_deck
from escoba.coach import advise
from escoba.lab import averages, chart, finish, is_safe, simulate, suppose, swing, turns, worth
from tests.project import ROOT, read

VIEW = View.of("7o 2c 12e", "5b 3c 11e 1b")


def test_notation_will_do_for_a_card_a_move_or_a_view():
    [game] = simulate(1)
    for written in ("7o", "۷O", " 12b"):
        assert worth(written) == worth(Card.parse(written))
        assert swing(game, written) == swing(game, Card.parse(written))
    view = View.of("3b 6c 12e", "")
    assert [is_safe(view, move) for move in ("3b", "6c", Card.parse("3b"))] == [True, False, True]
    assert is_safe(VIEW.notation(), "12e:5b") is is_safe(VIEW, Move.parse("12e:5b")) is False
    assert suppose(VIEW.notation(), str(VIEW.unseen)).stock == suppose(VIEW, VIEW.unseen).stock
    assert 'data-card="7o"' in chart({"7o": 1, "7c": 2})._repr_html_()
    assert 'data-card="5b"' in chart({Move.parse("12e:5b"): 1})._repr_html_()
    assert "data-card" not in chart({"7b": 1, "8b": 2})._repr_html_()


@pytest.mark.parametrize(
    "call", [worth, lambda text: swing(simulate(1)[0], text), lambda text: is_safe(VIEW, text)]
)
@pytest.mark.parametrize("given", ["8o", 7, None])
def test_bad_notation_is_refused_with_its_cause(call, given):
    with pytest.raises(EscobaError, match="is not a card"):
        call(given)


@pytest.mark.parametrize(("players", "teams"), [(2, False), (3, False), (4, True)])
def test_supposing_the_true_order_gives_the_true_round(players, teams):
    for now, _ in turns(finish(Round.start(shuffled_deck(1), players, teams))):
        for seat in range(players):
            others = now.hands[:seat] + now.hands[seat + 1 :]
            hidden = [card for some in (*others, now.stock) for card in some]
            assert suppose(now.view(seat), hidden) == now


def test_suppose_wants_just_the_unseen_cards():
    for hidden in (VIEW.unseen[:3], [*VIEW.unseen[1:], "7o"]):
        with pytest.raises(EscobaError, match="Give all 33 cards"):
            suppose(VIEW, hidden)


def test_labels_of_mixed_kinds_come_in_order():
    labels = ["b", 10, (2, 1), "a", 2, (1, 3), 1.5]
    assert [*averages((label, 0) for label in labels)] == [1.5, 2, 10, (1, 3), (2, 1), "b", "a"]


def test_a_chart_does_not_round_a_share_up_to_certainty():
    assert "99.7%" in chart({"a": 0.997, "b": 0.5}, percent=True)._repr_html_()


def test_the_coach_assumes_nothing_in_the_guides_first_example():
    lines = read(ROOT / "docs/notebooks.md").splitlines()
    view = eval(next(line for line in lines if ">>> view = " in line).partition(" = ")[2])
    assert "assume" not in advise(view)._repr_html_()
    assert "assume" in advise(replace(view, assumed=("theirs",)))._repr_html_()
