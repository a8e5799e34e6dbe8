import pytest

from escoba import IllegalError, widgets
from escoba.classroom.screens.in_class.large_position import solution
from escoba.drawing.markup import render
from escoba.drills import MissingQuestion, question
from escoba.drills.fifteen.missing import SLIPS
from escoba.drills.skills import LEVELS
from tests import plain
from tests.classroom.export.exported import export
from tests.classroom.paper.printed import PAGE, printed
from tests.classroom.school import asking
from tests.screens.using import click, text


def places(html):
    """The filled and the empty ones."""
    return html.count("border:0.6em solid"), html.count("0.1em dashed")


def test_the_levels_go_from_one_card_to_four():
    for level, size in zip(LEVELS, (1, 2, 2, 3, 4), strict=True):
        for asked in (question("missing", level, seed) for seed in range(40)):
            assert len(asked.shown) == size
            assert 0 < asked.answer == 15 - sum(plain.value(str(card)) for card in asked.shown)
            if level in (2, 3):
                assert any(card.is_picture for card in asked.shown) == (level == 3)


@pytest.mark.parametrize(
    ("shown", "answer", "mistake"),
    [
        ("11o", 4, "printed_number"),
        ("11o", 1, "stopped_at_ten"),
        ("11o", 9, "gave_the_sum"),
        ("11o", 7, "one_too_many"),
        ("11o", 5, "one_too_few"),
        ("11o", 2, "sum_eleven"),
        ("7o", 12, "swapped_digits"),
        ("7o 5c", 8, "left_a_card_out"),
        ("7o", 15, None),
        ("12o", 0, None),
    ],
)
def test_a_slip_is_named(shown, answer, mistake):
    verdict = MissingQuestion(shown).check(answer)
    assert (verdict.correct, verdict.mistake) == (False, mistake)


@pytest.mark.parametrize("slip", [*SLIPS, "printed_number"])
def test_a_follow_up_sets_the_same_trap(slip):
    assert all(slip in question("missing", 4, seed, focus=slip).traps() for seed in range(5))


@pytest.mark.parametrize(
    ("shown", "there", "said"),
    [
        ("4c 3o", 7, "It takes 3 to fill the ten, and then the whole five: 3 + 5 = 8."),
        ("12o", 10, "only the five is missing"),
        ("11o 4c", 13, "the five still needs 2"),
    ],
)
def test_the_ten_is_filled_and_then_the_five(shown, there, said):
    asked = MissingQuestion(shown)
    assert said in asked.check(15 - there).explain("en")
    assert places(render(asked.diagram(), "en")) == (there, 15 - there)


@pytest.mark.parametrize("shown", ["", "7o 10c"])
def test_something_must_be_there_and_something_missing(shown):
    with pytest.raises(IllegalError):
        MissingQuestion(shown)


def test_the_picture_comes_with_the_second_hint_and_its_sums_with_the_verdict():
    board = widgets.exercise(MissingQuestion("7o"), lang="en")
    click(board, "hint")
    assert places(board.html) == (0, 0)
    assert "=" not in click(board, "hint") and places(board.html) == (7, 8)
    board.press("number", "8")
    click(board, "confirm")
    assert "7 + 3 = 10" in text(board) and "10 + 5 = 15" in text(board)


def test_the_picture_is_with_the_answer_on_paper_on_the_projector_and_in_moodle(tmp_path):
    html = printed(tmp_path, "worksheet", "--skill", "missing", "--count", 1, "--seed", 1)
    assert [sum(places(page)) for page in html.split(PAGE)[1:]] == [0, 15]
    assert places(render(solution(MissingQuestion("7o")), "fa")) == (7, 8)
    [node] = export(tmp_path, asking({"skill": "missing", "shown": "7o"}))[1:]
    assert places(node.findtext("questiontext/text")) == (0, 0)
    assert places(node.findtext("generalfeedback/text")) == (7, 8)
