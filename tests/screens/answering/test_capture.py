import pytest

from escoba import IllegalError, drills, widgets
from tests.screens.using import click, offered, text


def capture(**options):
    return widgets.capture("4c 12e", "1o 3e 4b 7c", **{"lang": "en", **options})


def test_the_sum_runs_as_cards_are_picked_and_dropped():
    board = capture()
    assert "4 + 7 + 3 = 14" in click(board, "7c", "3e", "4c")
    assert "10 + 7 = 17" in click(board, "12e", "3e")


def test_a_wrong_answer_is_explained_and_can_be_tried_again():
    board = capture()
    said = click(board, "12e", "3e", "confirm")
    assert "10 + 3 = 13, which is 2 short" in said
    assert "printed numbers" in said
    assert "card:7c" not in offered(board)
    assert "Right!" in click(board, "again", "4c", "7c", "4b", "confirm")


def test_half_an_answer_is_not_marked():
    board = capture()
    assert "Choose a card from your hand first" in click(board, "7c", "confirm")
    assert "Choose the table cards" in click(board, "7c", "4c", "confirm")
    assert "You missed a capture" in click(board, "nothing")


def test_the_language_switches_and_keeps_the_state():
    board = capture()
    assert "۴ + ۷ = ۱۱" in click(board, "4c", "7c", "lang:fa")
    assert 'dir="rtl"' in board.html
    assert 'data-card="7c" aria-label="هفتِ جام"' in board.html


def test_two_widgets_share_nothing():
    one, other = capture(), capture()
    before = other.html
    click(one, "4c", "hint", "lang:fa")
    assert other.html == before == capture().html


def test_a_late_click_is_ignored():
    board = capture()
    click(board, "nothing")
    before = board.html
    board._receive(board, {"key": "confirm"}, [])
    assert board.html == before


def test_it_has_a_picture_and_a_steady_repr():
    data, _ = capture(lang=None)._repr_mimebundle_()
    assert data["text/plain"] == "<escoba widget: Your turn>"
    assert all(part in data["text/html"] for part in ('data-card="7c"', "▶ Start", "▶ شروع"))


def test_an_impossible_position_is_refused():
    with pytest.raises(IllegalError, match="twice"):
        widgets.capture("4c", "4c")


def test_an_exercise_goes_through_its_questions():
    board = widgets.exercise(*map(drills.ValueQuestion, ["12o", "10c 1b"]), lang="en")
    board.press("number", "ten")
    assert "not a whole number" in click(board, "confirm")
    board.press("number", "۱۰")
    assert "Right!" in click(board, "confirm")
    assert "Question 2 of 2" in click(board, "next")


def test_the_deck_browser_tells_number_from_value():
    board = widgets.deck(lang="en")
    assert "Printed number: 11. Value: 9." in click(board, "suit:e", "11e")
    assert "two breaks" in text(board)


def test_a_crowded_table_shows_only_the_first_of_its_many_captures():
    table = " ".join(f"{rank}{suit}" for rank in (1, 2, 3, 4) for suit in "ocb")
    asked = drills.AllCapturesQuestion("5e", table)
    click(board := widgets.exercise(asked, lang="en"), "nothing")
    assert len(asked.answer) > 100 and "…" in text(board) and board.html.count("data-card") < 200
