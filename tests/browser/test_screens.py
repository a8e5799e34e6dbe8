"""What every screen does in the page, on a phone with an older and slower browser."""

import json

import pytest
from playwright.sync_api import expect

from escoba.progress.outline import checkpoint_question
from tests.browser.boards import boards, overflowing, press
from tests.browser.lab import open_lesson, start
from tests.screens.answers import keys_for

PATIENT = {"timeout": 30_000}
# Firefox 115 and Safari 16 lack the first. The second holds each widget's module back.
OLDER_AND_SLOWER = """
delete AbortSignal.any;
const RealBlob = Blob;
window.Blob = class extends RealBlob {
    constructor(parts, options) {
        const late = options?.type === "text/javascript" && !window.waited;
        window.waited ||= late;
        super(late ? ["await new Promise(go => setTimeout(go, 2500));", ...parts] : parts, options);
    }
};
"""


def test_presses_show_what_they_caused_and_a_dead_kernel_says_so(course, new_page):
    server, page = course("en"), new_page(viewport={"width": 360, "height": 740})
    page.add_init_script(OLDER_AND_SLOWER)
    calls = "checkpoint(0, seed=1)", "drill('primera', 4, seed=1)", "practice(seed=1)"
    checkpoint, primera, practice = boards(page, server, *(f"widgets.{call}" for call in calls))

    for place in range(4):
        q = checkpoint_question(0, place, 1)[0]
        press(checkpoint, *keys_for(q, q.answer))
        expect(checkpoint.locator(".es-status .es-good")).to_be_in_viewport()
        checkpoint.locator('[data-action="next"]').evaluate("button => button.scrollIntoView()")
        press(checkpoint, "next")
        expect(checkpoint.locator(".es-prompt" if place < 3 else ".es-status")).to_be_in_viewport()
        if place < 3:
            expect(page.locator(".es-announcer")).to_have_text(
                checkpoint.locator(".es-prompt").inner_text()
            )
    assert page.evaluate("window.waited")

    fifth = primera.locator("button.es-card").nth(4)
    for card in primera.locator("button.es-card").all()[:5]:
        card.click()
    expect(primera.get_by_role("alert")).to_be_in_viewport(ratio=1)
    expect(fifth).to_be_in_viewport()

    press(practice, "mode:streak", "begin")
    practice.locator('[data-action="nothing@1"]').dblclick(delay=100)
    expect(practice.locator('[data-action$="@1"]')).to_have_count(0)
    press(practice, "mode:tutor")
    expect(practice.locator('[data-action="hint"]')).to_be_visible()
    lines = (server.folder / "escoba-progress/guest.jsonl").read_text().splitlines()
    assert [json.loads(line).get("kind") for line in lines].count("answer") == 5

    server.end_kernels()
    expect(practice.get_by_role("alert")).to_contain_text("Press “▶ Start”", timeout=10_000)
    expect(practice.get_by_role("alert")).to_be_in_viewport()
    start(page)
    expect(page.locator(".escoba")).to_have_count(3, **PATIENT)
    expect(page.locator(".es-lost")).to_have_count(0)


@pytest.mark.before_release
def test_the_progress_page_follows_a_drill_in_another_tab(course, page):
    server = course("en")
    [progress] = boards(page, server, "widgets.progress()")
    other = page.context.new_page()
    lesson = open_lesson(other, server, "00_start.ipynb")
    start(other)
    press(lesson.locator(".escoba", has_text="Checkpoint"), "nothing")
    expect(progress).to_contain_text("Making fifteen", **PATIENT)


def test_widgets_sit_in_boxes_and_keep_their_layout(course, page):
    drill = "widgets.drill('captures', seed=1)"
    boxes = (
        f"from ipywidgets import Accordion, HBox, Label, Tab, VBox; HBox([{drill}, {drill}])",
        "narrow = widgets.deck(); narrow.layout.width = '300px'; "
        "HBox([narrow, widgets.analysis()])",
        f"VBox([Tab([Label(), {drill}]), Accordion([{drill}], selected_index=0)])",
    )
    boards(page, course("en"), *boxes)
    page.locator(".widget-tab-bar li").nth(1).click()
    every = page.locator(".escoba")
    expect(every).to_have_count(6)
    left, right, narrow, wide, tabbed, folded = (each.bounding_box() for each in every.all())
    assert left["y"] == right["y"] and 300 < left["width"] == pytest.approx(right["width"], abs=1)
    assert 290 < narrow["width"] <= 300 < wide["width"]
    assert min(tabbed["width"], folded["width"]) > 600
    for board in every.all()[:2] + every.all()[4:]:
        press(board, "nothing")
        expect(board.locator(".es-status .es-note").first).to_be_visible()
        assert overflowing(board) == []
