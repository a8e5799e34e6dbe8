from escoba import DECK, Rules, widgets
from tests.classroom.school import SAMPLES
from tests.screens.using import click, offered, text


def test_the_capture_board_lists_every_capture():
    board = widgets.capture_board(lang="en")
    said = click(board, "1o", "3e", "4b", "7c", "to:hand", "4c")
    assert "2 captures" in said
    assert "4 + 4 + 7 = 15" in said
    assert "Escoba!" in click(board, "4b")
    assert "At most 3" in click(board, "2o", "2c", "2e")


def test_a_crowded_board_shows_its_captures_a_page_at_a_time():
    board = widgets.capture_board("1o", [c for c in DECK if c.value % 2 == 0], lang="en")
    assert text(board).count("= 15") == 12
    assert click(board, "more").count("= 15") == 60


def test_the_scorer_explains_rounds_and_keeps_the_match():
    board = widgets.scorer(rules=Rules(target=5), lang="en")
    said = click(board, "7o", "7c", "7e", "1b", "escoba:0:1")
    assert "Cards: 4 for Side A and 36 for Side B" in said
    assert "Total 3 2" in said
    assert "match goes on" in click(board, "add")
    assert "match goes to Side B" in click(board, "1o", "add")
    assert "The match: 3 for Side A and 2 for Side B" in click(board, "undo")
    assert "add" in offered(board)


def test_the_scorer_takes_no_more_escobas_than_a_pile_can_hold():
    board = widgets.scorer(lang="en")
    assert "Side A cannot make 2 escobas" in click(board, "7o", "10c", "escoba:0:1", "escoba:0:1")
    assert board.panel.match.open.escobas == [1, 0]
    assert "Side A cannot make 1 escoba:" in click(board, "10c", "add") and board.value == ()
    click(board, "10c", "add")
    assert board.value[0][0].escobas == 1


def test_the_scorer_outlasts_a_reload_takes_its_options_and_stops_at_the_winner():
    board = widgets.scorer(lang="en")
    board.press("sides", "3")
    board.press("target", "11")
    click(board, "rule:most_cards_bonus", "1o", "add", "1c")
    other_tab = widgets.scorer(lang="en")
    assert text(other_tab) == text(board) and "0 for Side B and 5 for Side C" in text(board)
    click(board, "add", "2c", "add")
    assert "went on in another tab" in click(other_tab, "add")
    assert "match goes to Side C" in text(other_tab) and "card:1o" not in offered(other_tab)
    assert "Match score" not in click(board, "new")


def test_the_stored_scorer_opens_and_a_newer_one_is_left_alone():
    sample = (SAMPLES / "escoba-scorer-1.json").read_bytes()
    path = widgets.scorer().panel.path
    path.parent.mkdir(parents=True)
    path.write_bytes(sample)
    assert "The match: 3 for Side A and 2 for Side B" in text(widgets.scorer(lang="en"))
    path.write_bytes(newer := sample.replace(b'"version": 1', b'"version": 2'))
    assert "newer escoba" in click(widgets.scorer(lang="en"), "1o")
    assert path.read_bytes() == newer
