from pathlib import Path

import pytest

from escoba import Rules, UnreadableError
from escoba.progress.matches.bot_match import BotMatch, Setup
from escoba.progress.matches.record import read_record, write_record
from tests.engine.games import SEATINGS

SAMPLE = (Path(__file__).parents[2] / "samples/escoba-match-1.txt").read_text()
PERSIAN = str.maketrans("0123456789", "۰۱۲۳۴۵۶۷۸۹")


@pytest.mark.parametrize(
    "data",
    [
        SAMPLE.encode(),
        SAMPLE.replace("\n", "\r\n\r\n").upper().encode("utf-8-sig"),
        SAMPLE.translate(PERSIAN).replace("+", " + ").encode("utf-16"),
    ],
    ids=["as written", "from Windows", "retyped"],
)
def test_version_1_opens_whole(data):
    bot_match = read_record(data)
    assert bot_match.setup == Setup(
        ("person", "greedy"), False, Rules(target=15, all_coins_bonus=True), 7
    )
    assert (len(bot_match.rounds), len(bot_match.match.round.history)) == (2, 9)
    again = read_record(write_record(bot_match).encode())
    assert (again.setup, again.match) == (bot_match.setup, bot_match.match)


def test_version_2_has_a_person_or_a_bot_in_each_seat():
    sample = (Path(__file__).parents[2] / "samples/escoba-match-2.txt").read_text()
    bot_match = read_record(sample.encode())
    assert bot_match.setup == Setup(("person", "expert", "person"), False, Rules(target=11), 7)
    assert len(bot_match.match.round.history) == 11 and write_record(bot_match) == sample
    for seats, cause in (("person clever", "clever"), ("person", "not 1")):
        with pytest.raises(UnreadableError, match=f"Line 3 .*{cause}"):
            read_record(sample.replace("person expert person", seats).encode())


@pytest.mark.parametrize(("players", "teams"), SEATINGS)
def test_a_whole_match_round_trips(players, teams):
    bot_match = BotMatch(Setup.against("random", players, teams, Rules(primera="sevens", target=8)))
    while not bot_match.match.is_over:
        bot_match.next_round() if bot_match.match.round.is_over else bot_match.play(
            bot_match.bots_move()
        )
    assert read_record(write_record(bot_match).encode()).rounds == bot_match.rounds


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("escoba match 1", "hello", "Line 1 .* begins with"),
        ("match 1", "match 3", "Line 1 .* newer"),
        ("seed 7\n", "", "Line 7 .* seed is missing"),
        ("players 2", "players 5", "Line 3 .* not 5"),
        ("greedy", "clever", "Line 5 .*clever"),
        ("target", "goal", "Line 7 .* not a setting"),
        ("round 1\n", "round 1\n8o ", "Line 9 .* sota"),
        ("seed 7", "seed 8", "Line 9 .* not in the hand"),
        ("round 2", "round 3", "Line 15 .* Round 2 should"),
        ("end\n", "", "Line 17 .* cut short"),
        ("end\n", "end\n1o", "Line 19 .* Nothing may follow"),
    ],
)
def test_a_damaged_record_is_refused_with_its_line_and_cause(old, new, cause):
    with pytest.raises(UnreadableError, match=cause):
        read_record(SAMPLE.replace(old, new).encode())
