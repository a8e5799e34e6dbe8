import pytest

from escoba import widgets
from escoba.drills import SKILLS, CaptureQuestion, PointQuestion, praise, question
from tests.screens.using import click


@pytest.mark.parametrize("skill", sorted({*SKILLS} - {"best_move"}))
def test_praise_varies_from_question_to_question_but_not_for_one(skill):
    asked = [question(skill, 2, seed) for seed in range(14)]
    said = [each.check(each.answer).praise for each in asked]
    assert len(set(said)) > 1
    assert said == [each.check(each.answer).sentences[1] for each in asked]


def test_praise_is_for_what_these_cards_asked():
    def earned(asked):
        return set(asked.praises(asked.answer))

    usual = set(praise.BY_SKILL["captures"])
    assert earned(CaptureQuestion("4c", "4b 7c 11o")) == usual
    assert earned(CaptureQuestion("6c", "11o")) == {*usual, *praise.PICTURES}
    assert earned(CaptureQuestion("4c", "1o 3e 7c")) == {*usual, *praise.LONG_CAPTURE}
    assert earned(CaptureQuestion("4c", "11o")) == set(praise.NO_CAPTURE)
    assert earned(PointQuestion(["1o", "2o"], "coins")) == set(praise.TIE)


@pytest.mark.parametrize("shown", [False, True])
def test_a_wrong_answer_and_one_that_was_shown_get_none(shown):
    board = widgets.drill("values", 1, seed=1, lang="en")
    asked = board.panel.attempt.question
    assert asked.check(asked.answer + 1).praise is None
    click(board, *["hint"] * (len(asked.hints()) if shown else 0))
    board.press("number", str(asked.answer))
    assert click(board, "confirm").count(str(asked.check(asked.answer).praise)) == (not shown)
