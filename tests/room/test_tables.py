"""Pupils at tables."""

import re
from dataclasses import replace

import pytest

from escoba import IllegalError
from escoba.progress.matches.bot_match import BotMatch
from escoba.progress.matches.record import read_record
from escoba.room.state import tables
from tests.room.direct import Class
from tests.room.tables import play_on, seated

pytestmark = pytest.mark.usefixtures("no_waiting")


@pytest.mark.parametrize("seating", ["2", "3", "4", "teams"])
def test_tables_play_one_deal_and_the_projector_compares_their_seats(tmp_path, seating):
    room = seated(tmp_path, ["Ana", "Bea", "Cai", "Dora", "Eli"], seating)
    first, *others = room.live.agenda.tables.tables
    assert {table.played.match for table in others} == {first.played.match}
    assert others[-1].played.setup.seats[-1] == "greedy"

    play_on(room, first)
    ana = room.phones["Ana"].press("score")
    assert "review" not in ana.offered() and "when every table has played" in ana.text
    for table in others:
        play_on(room, table)
    assert "coach is going over" in ana.press("review").text
    everything = "".join(line for phone in room.phones.values() for line in phone.heard)
    assert str(first.played.match.seed) not in everything and "record" not in ana.offered()

    for phone in (each for each in room.phones.values() if each is not ana):
        phone.press("score")
    room.projector.sees("The same cards in the same seat")
    compared = room.projector.html.split('data-seat="')[1]
    for table in (first, *others):
        name = room.live.pupil(table.people[0]).name
        assert re.search(rf"{name}[^<]* <b>{table.played.match.scores[0]}</b>", compared)
    assert read_record(first.path.read_bytes()).rounds == first.played.rounds


def test_a_bot_plays_for_whoever_drops_out_until_they_are_back(tmp_path):
    room = seated(tmp_path, ["Ana", "Bea"], "2")
    [table] = room.live.agenda.tables.tables
    room.phones.pop("Bea").visitor.leave()
    room.phones["Ana"].sees("Away: Bea")
    play_on(room, table, 8)
    assert (made := len(table.played.match.round.history)) >= 6

    room = Class(tmp_path)  # a restart, with nobody back yet
    for _ in range(3):
        room.live.tick()
    [table] = room.live.agenda.tables.tables
    assert len(table.played.match.round.history) == made
    assert room.arrive("Ana").page["name"] == room.arrive("Bea").page["name"] == "table"
    with pytest.raises(IllegalError, match="not your turn"):
        table.play(table.people[1 - table.played.match.turn], table.played.bots_move())
    play_on(room, table)
    assert table.is_over


def test_a_match_waits_for_everyone_between_rounds_and_seats_a_late_pupil(tmp_path):
    room = seated(
        tmp_path, ["Ana", "Bea"], "2", per_table="1", length="21", **{"same-deal:0": None}
    )
    one, other = room.live.agenda.tables.tables
    assert one.played.match.seed != other.played.match.seed
    assert room.arrive("Cai").page["name"] == "mine"
    room.live.tick()
    play_on(room, one)
    for name, rounds in (("Ana", 1), ("Cai", 2)):
        room.phones[name].press("score").press("next")
        room.live.tick()
        assert len(one.played.rounds) == rounds
    assert Class(tmp_path).live.agenda.tables.tables[0].people == one.people


def test_two_presses_change_places(tmp_path):
    room = Class(tmp_path, "Ana", "Bea", "Cai")
    room.teacher.press("tab:play").press("seat:0:1").press("seat:1:1")
    assert "Group 1 Ana Bot Group 2 Cai Bea" in room.teacher.text


def test_bots_finish_an_abandoned_table_only_while_others_wait_for_it(tmp_path, monkeypatch):
    room = seated(tmp_path, ["Ana", "Bea"], "2", per_table="1")
    kept, left = room.live.agenda.tables.tables
    room.phones.pop("Bea").visitor.leave()
    play_on(room, kept)
    room.live.tick()
    assert not left.played.match.round.history
    monkeypatch.setattr(tables, "ABANDONED_SECONDS", 0)
    for _ in range(36):
        room.live.tick()
    assert room.live.agenda.tables.may_see_hands(1)


def test_late_pupils_take_a_removed_pupils_seat_and_then_a_new_table(tmp_path):
    room = seated(tmp_path, ["Ana", "Bea"], "2")
    bea = room.key_of("Bea")
    room.teacher.at_desk("pupils").press(f"edit:{bea}").press(f"remove:{bea}").press("tab:play")
    for name in ("Cai", "Dora"):
        room.arrive(name)
        room.live.tick()
    old, new = Class(tmp_path).live.agenda.tables.tables
    assert (old.people[1], new.people) == (room.key_of("Cai"), (room.key_of("Dora"), None))
    assert old.played.match == new.played.match
    assert "still playing" in room.teacher.press("ask-end").text and room.live.agenda.tables


def test_matches_of_different_lengths_are_compared_by_their_final_scores(tmp_path):
    room = seated(
        tmp_path, ["Ana", "Bea"], "2", per_table="1", length="11", **{"same-deal:0": None}
    )
    dealt = room.live.agenda.tables
    for seed, table in enumerate(dealt.tables):
        table.played = played = BotMatch(replace(table.played.setup, seed=seed + 1))
        while not table.is_over:
            played.next_round() if played.match.round.is_over else played.play(played.bots_move())
    assert len({len(table.played.rounds) for table in dealt.tables}) == 2
    room.live.begin(replace(dealt, terms=replace(dealt.terms, same_deal=True)))
    shown = room.projector.sees("final points").text
    for name, table in zip(("Ana", "Bea"), dealt.tables, strict=True):
        match = table.played.match
        assert f"{name}{' ★' * (match.winner == 0)} {match.scores[0]}" in shown
