import re

import pytest

from escoba import Card, Match, Round, cards, pictures, shuffled_deck
from escoba.drawing.markup import el, only_language, render
from escoba.drawing.stills import felt, tally_grid
from escoba.text import msg
from tests.engine.games import random_round

HOSTILE = '<b>"x" --> & <!--/each--></b>'


def test_text_stays_text():
    html = render(el("p", HOSTILE, msg("{x}", x=HOSTILE), title=HOSTILE), ("fa", "en"))
    assert "<b>" not in html
    assert 'title="&lt;b&gt;&quot;x&quot;' in html


@pytest.mark.parametrize("lang", ["fa", "en"])
def test_a_bilingual_picture_reduces_to_one_language(lang):
    text = msg("Your answer: {answer}.", answer=HOSTILE)
    picture = felt(
        pictures.position("7o", "1c").element,
        tally_grid(random_round(1).tally()),
        el("p", text, title=text),
    )
    assert only_language(render(picture, ("fa", "en")), lang) == render(picture, lang)


def drawn(thing):
    return set(re.findall(r'data-card="(\w+)"', thing._repr_html_()))


def test_the_engine_draws_itself():
    game = Round.start(shuffled_deck(1))
    assert drawn(Card.parse("7o")) == {"7o"}
    assert drawn(cards("1o 12b")) == {"1o", "12b"}
    assert len(drawn(game)) == len(drawn(Match.start(seed=1))) == 10
    assert drawn(game.view()) == drawn(game.table) | drawn(game.hands[0])
    assert len(drawn(random_round(1))) == 40
    assert "Primera" in game.tally()._repr_html_()
    assert "پریمِرا" in game.tally()[0]._repr_html_()


def test_a_sum_is_ticked_only_when_it_makes_fifteen():
    assert "✓" in pictures.sums("12e:5c")._repr_html_()
    assert "✓" not in pictures.sums("12e:3c")._repr_html_()
