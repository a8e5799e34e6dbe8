import pytest
from playwright.sync_api import expect

from escoba.drills import question
from escoba.text import msg, translate
from tests.browser.boards import boards, overflowing, press, serious_findings
from tests.screens.answers import keys_for

SKILLS = ["captures", "primera", "tally"]


def wrong_answer(q):
    if q.skill == "tally":
        return q.sheet._replace(lines=(*q.lines[:4], (0, 0)))
    return next(iter(q.traps().values()))[0]


@pytest.mark.parametrize("lang", ["fa", pytest.param("en", marks=pytest.mark.before_release)])
def test_the_main_drills_wrongly_and_rightly(course, page, lang):
    calls = [f"widgets.exercise(drills.question('{skill}', 1, 1))" for skill in SKILLS]
    *drills, practice, progress = boards(
        page, course(lang), *calls, "widgets.drill('captures')", "widgets.progress()"
    )
    for board, skill in zip(drills, SKILLS, strict=True):
        q = question(skill, 1, 1)
        press(board, *keys_for(q, wrong_answer(q)))
        expect(board.get_by_role("status")).to_contain_text(translate(msg("Not quite."), lang))
        press(board, "again", *keys_for(q, q.answer))
        expect(board.get_by_role("status")).to_contain_text(translate(msg("Right!"), lang))

    press(practice, "nothing")
    expect(practice.locator('[data-action="next"]')).to_be_visible()
    expect(progress).to_contain_text(translate(msg("Making fifteen"), lang))
    with page.expect_download() as download:
        press(progress, "export")
    assert b'"skill":"captures"' in download.value.path().read_bytes()
    progress.locator('[data-action="name"]').fill("A")
    page.keyboard.press("Enter")
    expect(progress).not_to_contain_text(translate(msg("Making fifteen"), lang))
    progress.locator('[data-action="import"]').set_input_files(download.value.path())
    press(progress, "mine")
    expect(progress).to_contain_text(translate(msg("Making fifteen"), lang))

    assert serious_findings(page) == []
    page.set_viewport_size({"width": 360, "height": 740})
    assert [each for board in (*drills, progress) for each in overflowing(board)] == []
