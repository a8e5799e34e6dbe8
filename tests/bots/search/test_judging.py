"""The parts of the search that estimate: races, threats and guesses."""

from collections import Counter
from itertools import combinations
from statistics import fmean

import pytest

from escoba import DECK, Round, Rules, View, captures, cards, shuffled_deck
from escoba.bots import bot
from escoba.bots.greedy import worth
from escoba.bots.search import carelessness
from escoba.bots.search.bits import mask
from escoba.bots.search.guessing import Guesser, strictness
from escoba.bots.search.habits import STRICT, appeal, threat
from escoba.bots.search.races import Races
from escoba.bots.search.weights import WEIGHTS
from escoba.engine.chance import Chance
from tests.bots.positions import HOUSES, after, opening, played
from tests.engine.games import SEATINGS


def gain(card, mine, theirs="", rules=HOUSES[0]):
    """What it is worth that the card goes to us and not to them."""
    value = Races(rules, WEIGHTS[2, 2], 0).value
    card, mine, theirs = (mask(cards(each)) for each in (card, mine, theirs))
    return value([mine | card, theirs]) - value([mine, theirs | card])


def test_cards_rank_as_the_course_teaches():
    gains = [gain(card, "") for card in ("7o", "7c", "6c", "12c")]
    assert gains == sorted(gains, reverse=True)
    assert gain("12o", "") > gain("12c", "") > 0


def test_a_coin_counts_only_while_the_race_is_open():
    close, won = ("1o 2o 3o 4o 5o", "6o 7o 10o 11o"), ("1o 2o 3o 4o 5o 6o", "7o 10o 11o")
    assert gain("12o", *close) - gain("12c", *close) == pytest.approx(1, abs=0.05)
    assert gain("12o", *won) - gain("12c", *won) == pytest.approx(0, abs=0.05)


@pytest.mark.parametrize(
    ("house", "card", "mine"),
    [
        ({"all_sevens_bonus": True}, "7b", "7o 7c 7e"),
        ({"all_coins_bonus": True}, "12o", "1o 2o 3o 4o 5o 6o 7o 10o 11o"),
        ({"most_cards_bonus": True}, "12b", DECK[:30]),
    ],
)
def test_a_bonus_makes_its_last_card_worth_a_point_more(house, card, mine):
    theirs = DECK[30:39] if len(mine) == 30 else ""
    extra = gain(card, mine, theirs, Rules(**house)) - gain(card, mine, theirs)
    assert extra == pytest.approx(1)


def test_a_six_is_a_plain_card_when_only_sevens_count():
    assert gain("6c", "", rules=Rules(primera="sevens")) == pytest.approx(
        gain("12c", "", "", HOUSES[2])
    )


@pytest.mark.parametrize("seating", SEATINGS)
def test_the_sides_margins_cancel_out(seating):
    for seed, rules in enumerate(HOUSES):
        piles = [mask(pile) for pile in after(seed + 6, seed, *seating).piles]
        weights = WEIGHTS[seating[0], len(piles)]
        values = [Races(rules, weights, side).value(piles) for side in range(len(piles))]
        assert sum(values) == pytest.approx(0, abs=1e-9)


def test_the_threat_is_the_mean_best_capture_over_all_hands():
    chance = Chance("threat")
    for size in (1, 2, 3, 4, 5) * 4:
        table = chance.sample(DECK, size)
        pool = chance.sample([card for card in DECK if card not in table], 12)
        best = {
            card: max(
                (
                    sum(map(worth, (card, *t))) + 100 * (len(t) == size)
                    for t in captures(card, table)
                ),
                default=0,
            )
            for card in pool
        }
        expected = fmean(max(best[card] for card in hand) for hand in combinations(pool, 3))
        # The search averages the played card's own worth over its suits.
        assert threat(mask(table), mask(pool)) / 10 == pytest.approx(expected, abs=9)


@pytest.mark.parametrize("seating", SEATINGS)
def test_a_guess_deals_each_seat_its_share_of_the_unseen_cards(seating):
    for moves in (0, 7, 20, 31):
        view = after(moves, moves, *seating).view()
        for guess in Guesser(view, adapt=True).guesses(20, Chance(1)):
            sizes = [len(guess[seat][1]) if seat in guess else 0 for seat in range(view.players)]
            assert sizes == [size * (s != view.seat) for s, size in enumerate(view.hand_sizes)]
            dealt = [card for _, hand in guess.values() for card, _ in hand]
            assert len(set(dealt)) == len(dealt)
            assert sum(dealt) & ~mask(view.unseen) == 0


def test_who_passed_over_an_escoba_is_not_thought_to_hold_its_card():
    view = opening("12b 12c 12e", "7o 2c 1b 1c").play("12b").view()
    guesses = Guesser(view, adapt=False).guesses(400, Chance(1))
    held = Counter(card for guess in guesses for card, _ in guess[0][1])
    assert held[mask(cards("4c"))] * 10 < held[mask(cards("12o"))]


def test_a_round_shows_who_is_careless():
    games = [
        played(Round.start(shuffled_deck(seed)), bot("greedy"), bot("expert"), until=30)
        for seed in range(5)
    ]
    assert fmean(carelessness(game.view(1), 0) for game in games) > 0.7
    assert fmean(carelessness(game.view(0), 1) for game in games) < 0.15


def test_a_strict_player_chooses_as_careful_does_and_is_soon_known():
    same, known = [], []
    for seed in range(20):
        game = played(Round.start(shuffled_deck(seed)), bot("careful"), bot("shrewd"), until=24)
        known.append((strictness(game.view(1), 0), strictness(game.view(0), 1)))
        view = game.view()
        table, pool = mask(view.table), mask(view.unseen)
        liked = {
            move: appeal(1 << move.card.index, mask(move.taken), table, pool, STRICT)
            for move in view.legal_moves()
        }
        same.append(liked[bot("careful").choose(view)] == max(liked.values()))
    careful, shrewd = map(fmean, zip(*known, strict=True))
    assert all(same) and careful > 0.85 and shrewd < 0.25


def test_the_coach_doubts_between_two_habits_until_moves_tell_them_apart():
    def strict_share(view):
        guesses = Guesser(view, adapt=False).guesses(30, Chance(1))
        return fmean(guess[1][0] == STRICT for guess in guesses)

    assert strict_share(Round.start(shuffled_deck(1)).view()) == 2 / 3
    assert strict_share(Round.start(shuffled_deck(1), 3).view()) == 0
    assert (
        strict_share(View.of("1o 2c 3e", "4b 6b", mine="7o 5c 3b", theirs="10c 6c 1b 11o 6o")) == 0
    )
