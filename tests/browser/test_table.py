import pytest
from playwright.sync_api import expect

from escoba import Match
from escoba.bots import bot
from escoba.text import translate
from tests.browser.boards import boards, overflowing, pick, press, serious_findings


@pytest.mark.before_release
def test_a_whole_round_by_clicking_and_its_review(course, page):
    [board] = boards(page, course("fa"), "widgets.play('greedy', seed=3)")
    board.locator("summary").click()
    board.locator('[data-action="pace"]').select_option("fast")
    press(board, "deal")

    match = Match.start(seed=3)  # the same seed gives the same cards and the same bot
    while not match.round.is_over:
        move = bot("random" if match.turn == 0 else "greedy", 3).choose(match.round.view())
        if match.turn == 0:
            pick(board, move.card, *move.taken)
            press(board, "confirm")
            expect(board.locator(f'[data-zone="hand"] [data-card="{move.card}"]')).to_have_count(0)
        match = match.play(move)
        if len(match.round.history) == 20:
            assert serious_findings(page) == []

    press(board, "score")
    scores = board.locator(".es-sheet tr").last.locator("td")
    expect(scores).to_have_text([translate(points, "fa") for points in match.scores])
    press(board, "review")
    expect(board.get_by_text("حرکت بهتر", exact=True).first).to_be_visible(timeout=60_000)
    assert serious_findings(page) == []
    page.set_viewport_size({"width": 360, "height": 740})
    assert overflowing(board) == []
