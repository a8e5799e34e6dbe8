import re
from html import unescape
from pathlib import Path
from urllib.parse import unquote

import nbformat
import pytest

from escoba import Round, View, cards, drills, pictures, shuffled_deck, widgets
from escoba.classroom.quiz.quiz_file import read_quiz
from escoba.coach import advise
from escoba.drills.skills import question_from_data
from escoba.pages.cell_runs import lesson_names, run_cell
from escoba.pages.page import Recipe
from escoba.progress.store import Progress
from escoba.screens.analysis.board import Analysis
from escoba.screens.screen import Visit
from tests.lessons.notebooks import NOTEBOOKS
from tests.room.direct import Class
from tests.screens.answers import answer
from tests.screens.using import click, offered, text

VIEW = View.of("7o 2c 12e", "5b 3c")
SAMPLE = Path(__file__).parents[2] / "samples/escoba-quiz-3.toml"


def first(board, prefix):
    return next(key for key in offered(board) if key.startswith(prefix))


def line_of(board):
    """The position's text, which its link must carry too."""
    line = unescape(re.search(r'value="([^"]*)" data-action="position"', board.html)[1])
    assert {*map(unquote, re.findall(r'position=([^"]*)"', board.html))} <= {line}
    return line


def opened(line):
    """A new board that is given a link's text."""
    board = widgets.analysis(lang="en")
    board.press("position", line)
    return board


def test_a_position_is_laid_out_judged_tried_and_taken_back():
    board = widgets.analysis(lang="en")
    click(board, "edit", "clear", "5b", "3c")
    assert "1 to 3 cards, not 0" in click(board, "analyse")
    said = click(board, "to:hand", "7o", "2c", "12e", "analyse")
    assert board.value == VIEW and "I assume the earliest moment" in said
    moves = [key[5:] for key in offered(board) if key.startswith("move:")]
    assert moves == [str(each.move) for each in advise(VIEW)]
    assert "Your move against the better one" in click(board, "move:2c")
    assert "You laid the two of cups" in click(board, "try:2c")
    assert board.value.hand == cards("7o 12e")
    click(board, "back")
    assert board.value == VIEW and "back" not in offered(board)
    assert "is no position" in (board.press("position", "hello") or text(board))
    assert board.value == VIEW


def test_the_text_and_the_link_follow_the_editor_and_bring_its_cards_back():
    board = widgets.analysis(lang="en")
    click(board, "edit", "clear", "5b", "3c")
    assert line_of(board) == "table 5b 3c; hand" and "position=" in board.html
    click(board, "to:hand", "7o", "to:mine", "4c")
    board.press("escobas:0", "1")
    line = line_of(board)
    assert line == "table 5b 3c; mine 4c; escobas 1 0; hand 7o"
    board.press("position", line)  # a reload, where the board lives on
    again = opened(line)
    assert again.panel.editor.layout == board.panel.editor.layout and "adds up to 4" in text(again)
    assert "adds up to 4" in click(again, "open")
    click(again, "to:mine", "4e", "7b", "open")
    assert again.value == View.of("7o", "5b 3c", "4c 4e 7b", escobas=(1, 0))


def test_a_reload_keeps_the_moves_that_were_tried():
    board = widgets.analysis(VIEW, lang="en")
    click(board, "try:7o:3c+5b")
    board.press("position", line_of(board))
    assert "back" in offered(board)


@pytest.mark.parametrize(
    "given", ["hand 5e 10b; opening 7e 5o 2o 1c; moves 6o 10c 2c", "hand 1o 6e; table 4c 12b"]
)
def test_a_link_that_is_cut_short_gets_no_advice_and_a_full_stop_does_no_harm(given):
    line, board = line_of(opened(given)), widgets.analysis(lang="en")
    for end in range(1, len(line)):
        board.press("position", line[:end])
        assert not [key for key in offered(board) if key.startswith(("move:", "try:"))], end
        assert line_of(board) == line[:end] and "cut short" in text(board)
    assert "cut short" in click(board, "open") and "Try this move" in click(board, "cancel")
    assert opened(f"{line}.").value == View.parse(given)
    assert "analyse" in offered(opened(given.partition(";")[0]))  # a cut link of an older release


def test_the_table_that_opens_lesson_2_is_judged_with_a_remark():
    board = opened("hand 4c; table 1o 3e 4b 7c")
    assert {"move:4c:4b+7c", "move:4c:1o+3e+7c"} <= {*offered(board)}
    assert "only for practice" in text(board)
    assert "only for practice" not in text(opened("hand 4c; table 1o 3e 4b 6c"))


def test_every_hand_and_table_that_the_course_shows_opens(tmp_path, monkeypatch):
    shown, visit = [], Visit(Progress(tmp_path / "p.jsonl"), ("en",), tmp_path)
    monkeypatch.setattr(pictures, "position", lambda hand, table: shown.append((hand, table)))
    skills = ("captures", "hand", "all_captures", "turn", "escoba", "safe_lay", "last_card")
    asked = [drills.question(s, n, seed) for s in skills for n in range(1, 6) for seed in (1, 2)]
    for cell in (cell for path in NOTEBOOKS for cell in nbformat.read(path, 4).cells):
        shows = re.search(r"\b(position|capture|exercise|guess)\(", cell.source)
        if cell.cell_type == "code" and shows and "python" not in cell.metadata.get("tags", ()):
            recipe = run_cell(cell.source, lesson_names())
            asked += recipe.build(visit).questions() if isinstance(recipe, Recipe) else ()
    for rows in ({row.name: row.cards for row in each.rows()} for each in asked):
        if "table" in rows and (hand := rows.get("hand") or rows.get("played")):
            shown.append((hand, rows["table"]))
    assert len(shown) > 80
    for hand, table in shown:
        view = Analysis(f"hand {hand}; table {table}").value()
        assert (view.hand, view.table) == (cards(hand), cards(table))


@pytest.mark.parametrize(("players", "teams"), [(2, False), (3, False), (4, True)])
def test_a_round_is_played_on_to_its_tally(players, teams):
    game = Round.start(shuffled_deck(2), players, teams)
    board = widgets.analysis(game.play(game.legal_moves()[0]).view(), lang="en")
    board.press("opponent", "greedy")
    click(board, "edit", "analyse", "judged")
    while not board.value.is_over:
        assert not [key for key in offered(board) if key.startswith("move:")]
        move = board.value.legal_moves()[0]
        click(board, *map(str, (move.card, *move.taken)), "confirm")
    assert board.value.players == players and "Total" in text(board)


@pytest.mark.parametrize("skill", ["best_move", "endgame", "safe_lay"])
def test_a_missed_strategy_question_opens_on_the_board_and_back(skill):
    for level in range(1, 6):
        asked = drills.question(skill, level, 3)
        board = widgets.exercise(asked, lang="en")
        if wrong := [each for each in asked.choices() if not asked.is_right(each)]:
            answer(board, asked, wrong[0])
            assert "Analysis board" in click(board, "analysis")
            assert line_of(board).endswith(f"hand {asked.hand}") and first(board, "try:")
            assert "Not quite" in click(board, "close")


def test_a_question_about_a_typed_position_is_stored_and_read_back():
    [part] = read_quiz(SAMPLE.read_bytes()).parts
    asked = part.position
    assert not asked.is_estimated() and asked.view.unrecorded == 32
    assert question_from_data(asked.to_data()) == asked == drills.EndgameQuestion(asked.view)


def test_a_teacher_lays_out_a_quiz_question(tmp_path):
    [part] = read_quiz(SAMPLE.read_bytes()).parts
    board = widgets.teacher_desk(lang="en")
    view = part.position.view
    click(board, *map(str, view.table), "to:hand", *map(str, view.hand))
    board.press("about", "endgame")
    assert "Fill both piles" in click(board, "add-own")
    for row, side in (("mine", view.seat), ("theirs", 1 - view.seat)):
        click(board, f"to:{row}", *map(str, view.piles[side]))
    assert "Your own positions" in click(board, "add-own")


def test_pupils_cannot_reach_it_during_a_question_or_a_quiz(tmp_path):
    room = Class(tmp_path, "Ana")
    ana = room.phones["Ana"].open("analysis")
    [board] = ana.boards
    for begin, page in ((("tab:asking", "ask"), "poll"), (("tab:quiz", "start-quiz"), "quiz")):
        for key in begin:
            room.teacher.press(key)
        ana.open("analysis", lambda: ana.page["name"] == page)  # noqa: B023
        ana.ask(board, key="edit")
        assert ana.page["name"] == page and "Analysis" not in ana.text
