from dataclasses import replace
from itertools import accumulate

import pytest

from escoba import DECK, EscobaError, Round, Rules, View, cards, shuffled_deck
from escoba.bots import BOTS, bot
from escoba.coach import advise, exact_values
from escoba.engine.cards import total
from escoba.engine.chance import Chance
from escoba.engine.positions.laying_out import holds_escobas, untaken_fifteen
from escoba.engine.positions.rebuilding import rebuilt
from escoba.engine.rules import SPANISH

SEATINGS = [(2, False), (3, False), (4, False), (4, True)]


def played(game, seed):
    chance = Chance(seed)
    steps = range(36 - game.played)
    return [*accumulate(steps, lambda g, _: g.play(chance.choice(g.legal_moves())), initial=game)]


def typed(view, **more):
    me, you = view.seat, 1 - view.seat
    last = {me: "mine", you: "theirs", None: None}[view.last_capturer]
    given = {"escobas": (view.escobas[me], view.escobas[you]), "took_last": last} | more
    return View.of(
        view.hand, view.table, view.piles[me], view.piles[you], rules=view.rules, **given
    )


@pytest.mark.parametrize(("players", "teams"), SEATINGS)
def test_every_view_of_a_round_round_trips(players, teams):
    for seed in range(12):
        rules = [Rules(), SPANISH, Rules(opening_pairs=True, primera="points", target=15)][seed % 3]
        for game in played(Round.start(shuffled_deck(seed), players, teams, rules), seed):
            view = game.view(seed % players)
            assert View.parse(line := view.notation()) == view and "\n" not in line


def test_every_position_that_was_played_can_be_typed():
    thirty = cards("1o 1c 1e 1b 2o 2c 12o 12c 3e 7b")  # an opening 30 that does not split
    decks = [[*thirty, *(card for card in DECK if card not in thirty)]]
    for seed, deck in enumerate(decks + [shuffled_deck(seed) for seed in range(60)]):
        for game in played(Round.start(deck), seed)[:-1]:
            view, same = game.view(), typed(game.view())
            known = {"opening": same.opening, "unrecorded": view.played, "history": ()}
            assert same == replace(view, **known)
            if view.deal == view.deals and seed < 15:
                assert exact_values(same) == exact_values(view)


def test_without_piles_it_is_the_earliest_moment_that_fits():
    view = View.of("7o 2c 12e", "5b 3c")
    assert (view.played, view.hand_sizes, [*map(len, view.piles)]) == (1, (2, 3), [3, 0])
    assert total(view.piles[0]) == 15
    assert "I assume the earliest moment" in advise(view)[0].explain("en")
    assert "assume" not in advise(typed(view))[0].explain("en")
    one_pile = View.of("7o 2c 12e", "5b 3c", mine="4c 4e 7b")
    assert "in the pile that you left out" in advise(one_pile)[0].explain("en")
    opening = Round.start(shuffled_deck(1)).view()
    assert View.of(opening.hand, opening.table) == opening
    assert View.of("7o 2c 12e", "").escobas == (0, 1)  # the dealer swept the opening table


def test_any_hand_and_table_of_a_real_round_can_be_played_on_from():
    for seed in range(4):
        for game in played(Round.start(shuffled_deck(seed)), seed)[seed:-1:3]:
            real = game.view()
            view = View.of(real.hand, real.table, mine=real.piles[real.seat] if seed % 2 else "")
            assert view.played <= real.played and view.legal_moves() == real.legal_moves()
            read = View.parse(view.notation())
            assert (read, read.assumed) == (view, view.assumed)
            onward = played(rebuilt(view, Chance(seed)), seed)
            assert onward[0].view() == view and sum(map(len, onward[-1].piles)) == 40
            for later in onward[1:8]:
                assert View.parse(later.view(view.seat).notation()) == later.view(view.seat)


@pytest.mark.parametrize("name", BOTS)
def test_every_bot_takes_a_typed_position(name):
    view = View.of("7o 2c", "5b 3c 12e", mine="4o 4c 7c", escobas=(1, 0))
    assert bot(name).choose(view) in view.legal_moves()


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        (("7o 2c", "7o"), "appears twice"),
        (("", "5b"), "1 to 3 cards, not 0"),
        (("1o 2o 3o 4o", "5b"), "1 to 3 cards, not 4"),
        (("1o", "5b", "7o 7c"), "your pile adds up to 14"),
        (("1o", "5b", "", "12o 12c 12e"), "opponent's pile cannot be split"),
        (("1o", "5b", "7o 10c", "", (2, 0)), "too few cards in your pile for 2"),
        (("1o", "7o 10o 7c 10c 7e 2o 2c 2e 2b 4o 4c"), "would have been captured"),
        (("1o 2o 3o", "5b 3c", "7o 10c", "7c 10o"), "you hold 2 cards, and not 3"),
        (("1o 2o 3o", "5b", "7o 10c", "7c 10o"), "your pile cannot hold 1 captures"),
        (("1o 2o", "", "7o 4c 4e", "7c 5o 3e", (1, 0)), "Only an escoba leaves the table empty"),
        (("1o", "5b", "", "", (30, 0)), "No moment of a round"),
        (("1o", "5b", "", "", (1,)), "count of escobas"),
        (("1o", "5b", "", "", (0, 0), "me"), "mine, theirs"),
    ],
)
def test_a_position_that_cannot_occur_is_refused_with_the_cause(given, cause):
    with pytest.raises(EscobaError, match=cause):
        View.of(*given)


@pytest.mark.parametrize(
    "text",
    [
        "hand 7o 2c 12e; table 5b 3c",
        "\u200f TABLE: ۵b، ۳c؛ Hand = 7o,2c,12e;\r\n",
        "“hand\xa07o 2c 12e;table 5b 3c”",
        "hand 7o 2c 12e; table 5b 3c.",
        "(«hand 7o 2c 12e; table 5b 3c»)،",
    ],
)
def test_a_line_is_read_as_people_type_it(text):
    assert View.parse(text) == View.of("7o 2c 12e", "5b 3c")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is no position"),
        ("hand 1o; tabel 5b", "“tabel 5b” is no position"),
        ("hand 1o; hand 2o", "given twice"),
        ("hand 1o; table 5b; players 3", "Give either"),
        ("hand 1o 2o 3o; opening 5b", "four cards, not 1"),
        ("hand 1o 2o 3o; opening 5b 5c 6o 6c; moves 12b", "must capture"),
        ("hand 1o 2o 3o; opening 5b 5c 6o 6c; seat 2", "seats are 0 to 1"),
        ("hand 1o; table 5b; all_coins_bonus no", "true or false"),
        ("hand " + "1o " * 400, "at most 1000"),
    ],
)
def test_a_bad_line_names_its_cause(text, cause):
    with pytest.raises(EscobaError, match=cause):
        View.parse(text)


@pytest.mark.parametrize(("players", "teams"), SEATINGS)
def test_no_real_table_or_count_of_escobas_is_doubted(players, teams):
    for seed in range(25):
        games = played(Round.start(shuffled_deck(seed), players, teams), seed)
        assert not any(untaken_fifteen(game.table, game.rules) for game in games)
        for pile, escobas in zip(games[-1].piles, games[-1].escobas, strict=True):
            assert holds_escobas(pile, escobas, Rules())


@pytest.mark.parametrize(
    ("pile", "rules", "most"),
    [
        ("1o 2c", Rules(), 0),
        ("7o 10c", Rules(), 1),
        ("12o 12c 12e", Rules(), 0),
        ("12o 12c 12e 5b 1o", Rules(), 1),
        ("12o 12c 3e 7b", Rules(), 2),  # an opening 30
        ("12o 12c 3e 7b", Rules(opening_pairs=True), 0),
        (DECK, Rules(), 14),
    ],
)
def test_each_escoba_needs_a_fifteen_of_its_own(pile, rules, most):
    assert [n for n in range(16) if holds_escobas(cards(pile), n, rules)] == [*range(most + 1)]
