from collections import Counter

import pytest

from escoba import DECK, IllegalError, Rules, View, widgets
from escoba.coach import advise
from escoba.drills import MemoryQuestion, question
from escoba.drills.skills import LEVELS
from escoba.drills.strategy.costly_habits import HABITS, habit_of, tempting_position
from escoba.engine.chance import Chance
from escoba.screens.felt.seat_views import face_up
from tests.screens.using import click, offered, text


def test_the_answers_follow_from_the_moves_that_were_shown():
    asked = Counter()
    for level, seed in ((level, seed) for level in LEVELS for seed in range(12)):
        q = question("memory", level, seed)
        played = [str(move.card) for move in q.moves]
        seen = Counter(name[:-1] for name in [*played, *map(str, q.view.opening + q.view.hand)])
        ours, theirs = (sum(str(c)[-1] == "o" for c in pile) for pile in q.view.piles)
        asked[q.ask] += 1
        if q.ask == "gone":
            assert [rank for rank in q.options() if seen[str(rank)] == 4] == [q.answer]
        elif q.ask == "coins":
            assert q.answer == ["level", "ours", "theirs"][(ours > theirs) - (ours < theirs)]
        else:
            assert q.answer == 4 - seen["7" if q.ask == "sevens" else "6"]
    assert len(asked) == 4


def test_a_question_that_has_no_answer_is_refused():
    with pytest.raises(IllegalError, match="has no answer"):
        MemoryQuestion(DECK[::-1][1::2] + DECK[::-1][::2], (), "gone")


def test_the_piles_stay_face_down_until_the_answer():
    board = widgets.drill("memory", 3, seed=2, lang="en")
    q = board.panel.attempt.question
    shown = []
    while steps := [key for key in offered(board) if key.startswith("step:")]:
        assert not any(key.startswith("option:") for key in offered(board))
        shown.append(click(board, steps[0]))
    assert sum("took" in said or "laid" in said for said in shown) == len(q.moves)
    highlights = face_up(q.view, 0) + face_up(q.view, 1)  # for escobas
    hidden = [
        f'data-card="{card}"' for pile in q.view.piles for card in pile if card not in highlights
    ]
    assert hidden and not any(card in board.html for card in hidden)
    click(board, f"option:{q.answer}")
    assert "Right!" in text(board) and all(card in board.html for card in hidden)


def test_hard_puzzles_leave_the_opponents_hand_to_be_worked_out():
    for level in LEVELS:
        q = question("endgame", level, 1)
        printed = {card for row in q.rows() for card in row.cards}
        assert set(DECK) - printed == (set(q.view.unseen) if level > 3 else set())


def test_best_move_has_positions_in_teams_and_no_other_skill_has():
    assert all(question("best_move", level, 1, teams=True).view.teams for level in LEVELS)
    for skill in ("endgame", "captures"):
        with pytest.raises(IllegalError, match="positions in teams"):
            question(skill, teams=True)


@pytest.mark.parametrize("habit", HABITS)
def test_each_habit_has_positions_that_tempt_it(habit):
    q = tempting_position(habit, Chance(habit), Rules())
    assert habit in {habit_of(each) for each in q.advice.values() if each.is_mistake}


@pytest.mark.parametrize("seed", range(6))
def test_the_best_move_does_not_hang_on_moves_that_the_question_hides(seed):
    asked = question("best_move", 2 + seed % 3, seed)
    view, shown = asked.view, {row.name: row.cards for row in asked.rows()}
    piles, last = (view.piles[view.seat], view.piles[1 - view.seat]), view.last_capturer
    took = None if last is None else "mine" if last == view.seat else "theirs"
    escobas = view.escobas[view.seat], view.escobas[1 - view.seat]
    typed = View.of(shown["hand"], shown["table"], *piles, escobas, took)
    assert View.parse(asked.to_analyse().notation()).history == ()
    assert {*asked.right_answers()} == {a.move for a in advise(typed) if not a.is_mistake}
