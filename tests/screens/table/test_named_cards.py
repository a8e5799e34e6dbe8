"""The cards that the coach or the guide names are marked on the felt, and no others."""

import re

import pytest

from escoba import DECK, Move, View, cards, widgets
from escoba.coach import advise
from escoba.drawing.markup import el, render
from escoba.drills import BestMoveQuestion
from escoba.drills.fifteen.fifteens import move_words
from escoba.screens import controls
from escoba.screens.felt.named_cards import with_named_cards
from escoba.text import msg, remark, translate
from tests.screens.answers import answer
from tests.screens.table.matches import finish_round, play, sit, wait
from tests.screens.using import click

POSITION = "hand 4e 12b 12c; opening 7c 11b 2c 4b"


def marked(view):
    html = render(with_named_cards(el("div", view)), "en", lambda name, value: (name, str(value)))
    return set(cards(set(re.findall(r'data-key="(\w+)"[^>]* data-named', html))))


def named(sentences, view):
    """Those in sight whose names stand in the Persian text."""
    words = " ".join(translate(each, "fa") for each in sentences)
    return {card for card in (*view.hand, *view.table) if translate(card, "fa") in words}


def test_only_a_remark_marks_cards_and_only_on_a_felt():
    one, two, three, four = DECK[:4]
    said = msg("{said}", said=msg("{card} {taken}", card=one, taken=[two]))
    felt = controls.on_felt(controls.zone(None, map(controls.card, DECK[:5])))
    assert marked([felt, controls.note(said)]) == set()
    assert marked([felt, controls.note(remark(said))]) == {one, two}
    assert marked([felt, controls.note(remark(remark(said, four)))]) == {one, two, four}
    assert marked([controls.card(three), remark(said, three)]) == set()


def test_the_analysis_board_marks_what_the_opened_move_names(monkeypatch):
    monkeypatch.setattr("escoba.coach.advice.GUESSES", {2: 8})
    board, view = widgets.analysis(POSITION, lang="en"), View.parse(POSITION)
    seen = []
    for advice in advise(view):
        click(board, f"move:{advice.move}")
        seen.append(frozenset(marked(board.panel.view())))
        assert seen[-1] == named(advice.reasons, view)
    assert len(set(seen)) > 1
    click(board, "judged")
    assert marked(board.panel.view()) == set()


def test_a_question_marks_nothing_until_it_is_answered():
    asked = BestMoveQuestion.of(View.parse(POSITION))
    board, wrong = widgets.exercise(asked, lang="en"), Move.parse("4e:2c+11b")
    assert marked(board.panel.view()) == set()
    answer(board, asked, wrong)
    assert marked(board.panel.view()) == named(asked.advice[wrong].reasons, asked.view) != set()


def test_a_match_marks_its_hint_its_warning_and_its_review(monkeypatch):
    monkeypatch.setattr("escoba.coach.advice.GUESSES", {2: 8})
    board, bot_match = sit("greedy", coach=True, seed=14)
    wait(board)
    while (worst := advise(bot_match.view)[-1]).loss < 0.6 or not worst.is_mistake:
        play(board, advise(bot_match.view)[0].move)
        wait(board)
    view, best = bot_match.view, worst.best
    assert marked(board.panel.view()) == set()
    click(board, "hint")
    assert marked(board.panel.view()) == named([move_words(best.move), *best.details], view)
    play(board, worst.move)
    assert marked(board.panel.view()) == named(worst.reasons, view)
    click(board, "anyway", "warnings")
    finish_round(board, bot_match)
    click(board, "score", "review")
    wait(board, "judge:")
    click(board, f"decision:{len(view.history)}")
    assert marked(board.panel.view()) == named(worst.reasons, view)


@pytest.mark.parametrize("keys", [["deal"], ["deal", "hint"]])
def test_the_guide_marks_the_capture_that_it_explains(keys):
    board = widgets.guided_round(lang="en")
    click(board, *keys)
    [move] = (move for move in board.panel.playing.own_view.legal_moves() if move.taken)
    assert marked(board.panel.view()) == {move.card, *move.taken}
    assert board.html.count("data-named") == 1 + len(move.taken)


def test_the_annotated_round_marks_the_experts_move_and_says_what_was_good():
    board = widgets.annotated_round(lang="en")
    answer(board, board.panel.attempt.question, Move.parse("10e:7e"))
    assert marked(board.panel.view()) == set(cards("10e 7e"))
    assert "You were right to go for sevens." in board.html
