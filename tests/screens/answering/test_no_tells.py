"""The screen does none of the work that it tests."""

import re

import pytest

from escoba import Move, View, cards, drills, widgets
from escoba.drawing.markup import el
from escoba.drills import SKILLS
from escoba.engine.capturing import check
from escoba.screens.answering.capture_forms import MoveForm
from escoba.screens.answering.forms import ChoiceForm, Form
from tests.screens.answering.guesser import Sitting, lead_over_guessing, own_words, questions
from tests.screens.using import click, text

LUCK = 0.2  # of the share of right answers, in so few questions


@pytest.mark.parametrize("skill", SKILLS)
def test_a_learner_who_knows_no_rule_does_not_beat_guessing(skill):
    lead, sign = lead_over_guessing(skill)
    assert lead < LUCK, sign


def running_sum(form, chosen, idle, real=Form.sum_of):
    form.adds_up = True
    return real(form, chosen, idle)


def refusal(form):
    check(form.move(), form.question.hand, form.question.view.table)
    form.submit(form.move())


def right_cards_first(form, row):
    right = form.question.answer
    return sorted(row.cards, key=lambda card: card not in right)


def right_option_longest(form, confirm, real=ChoiceForm.controls):
    shown = zip(form.question.fixed_options(), real(form, confirm), strict=True)
    more = {True: "indeed", False: None}
    return [
        el("button", b.children, more[form.question.is_right(o)], **b.attributes) for o, b in shown
    ]


@pytest.mark.parametrize(
    ("skill", "kind", "method", "tell"),
    [
        ("captures", Form, "sum_of", running_sum),
        ("endgame", MoveForm, "confirm", refusal),
        ("safe_lay", Form, "ordered", right_cards_first),
        ("seats", ChoiceForm, "controls", right_option_longest),
    ],
)
def test_that_learner_finds_a_tell(monkeypatch, skill, kind, method, tell):
    monkeypatch.setattr(kind, method, tell)
    assert lead_over_guessing(skill)[0] > LUCK


def figures(sitting):
    """Those outside the controls, which show what was entered."""
    sitting.look()
    return re.findall(r"\d+", " ".join(own_words(n) for n in sitting.shown if n.tag != "button"))


@pytest.mark.parametrize("skill", SKILLS)
def test_no_press_makes_the_screen_count_or_add(skill):
    sitting = Sitting(questions(skill)[2])
    before = figures(sitting)
    for key in [key for key in sitting.controls if key != "number"]:
        sitting.press(key)
        assert figures(sitting) == before, key


def test_after_a_hint_the_tally_counts_and_adds():
    board = widgets.drill("tally", 1, seed=1, lang="en")
    click(board, "7o", "point:cards:0", "point:coins:0")
    assert "marked: 1" not in text(board) and "<b>2</b>" not in board.html
    assert "marked: 1" in click(board, "hint") and "<b>2</b>" in board.html


@pytest.mark.parametrize("first", ["7o 7c 7e", "7o 7c 7e 3b"])
def test_a_refusal_does_not_tell_whether_a_side_lacks_a_suit(first):
    board = widgets.exercise(drills.PrimeraQuestion([first, "2o 2c 2e 2b"]), lang="en")
    assert "Finish Side A first" in click(board, "7o", "7c", "7e", "option:0")


@pytest.mark.parametrize(
    ("move", "mistake", "said"),
    [
        ("4c:11o", "printed_number", "4 + 9 = 13"),
        ("4c:2e", None, "4 + 2 = 6"),
        ("4c", "skipped_capture", "So you may not lay it."),
    ],
)
def test_a_move_against_the_rules_is_a_wrong_answer(move, mistake, said):
    asked = drills.BestMoveQuestion(View.of(cards("4c 1o 3b"), cards("11o 2e 12b")))
    verdict = asked.check(Move.parse(move))
    assert (verdict.correct, verdict.mistake) == (False, mistake)
    assert said in verdict.explain("en") and "A good move" in verdict.explain("en")
