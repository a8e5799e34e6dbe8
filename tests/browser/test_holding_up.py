"""A lesson in JupyterLab survives stray keys, Back, a second tab and an export."""

import re
from pathlib import Path

import pytest
from nbconvert import HTMLExporter
from nbformat.v4 import new_code_cell, new_markdown_cell
from playwright.sync_api import expect

from tests.browser.lab import LESSON, open_lesson, save, start
from tests.course.small import read, write_lesson

NOTICE = "#escoba-keeping"
STRAY = ["m", "i", "n", "a", "Enter", "7", "x", "d", "d", "Shift+M", "Alt+Enter", "Shift+Enter"]
BOXED = """import ipywidgets
from escoba import widgets
ipywidgets.HBox([widgets.capture("4c", "1o 3e 4b 7c"), widgets.capture("7o", "5b 3c")])"""
PERSIAN = "`score` را برای هر دو طرف حساب کنید.\n\n1. یک\n2. دو\n\nAnd English."
# How far a paragraph's text stands from its right edge.
GAP = """paragraph => {
    const text = new Range();
    text.selectNodeContents(paragraph);
    return paragraph.getBoundingClientRect().right - text.getBoundingClientRect().right;
}"""


def written(path):
    return [(cell.cell_type, cell.source) for cell in read(path).cells]


def press_stray_keys(page):
    for key in STRAY:
        page.keyboard.press(key)


def write_in_passage(page, text):
    page.locator(f"{LESSON} .jp-RenderedMarkdown p:visible").first.dblclick(
        position={"x": 9, "y": 9}
    )
    page.keyboard.press("x")  # which would cut the cell out
    page.locator(f"{LESSON} .jp-mod-active .cm-content").click()
    page.keyboard.press("Control+End")
    page.keyboard.insert_text(text)


def export(page):
    """By the File menu, with the dialog's default. Gives the page that shows the download."""
    page.get_by_role("menuitem", name="File", exact=True).click()
    page.locator(".lm-Menu-item", has_text="Export Notebook").click()
    page.locator(".lm-Menu-item").get_by_text("HTML", exact=True).click()
    with page.expect_download() as download:
        page.locator(".jp-Dialog .jp-mod-accept").click()
    shown = page.context.new_page()
    shown.set_content(Path(download.value.path()).read_text(encoding="utf-8"))
    return shown


def test_no_key_changes_a_lesson_and_a_damaged_one_comes_back(course, page):
    server = course("fa")
    home = server.folder / "home.ipynb"
    original = written(home)
    lesson = open_lesson(page, server, home.name)
    lesson.locator("img[data-card]").first.click()
    press_stray_keys(page)
    start(page)
    lesson.locator(".escoba .es-head strong").click()
    press_stray_keys(page)
    lesson.locator(".jp-RenderedMarkdown p").click(position={"x": 9, "y": 9})
    press_stray_keys(page)
    save(page)
    assert written(home) == original
    expect(page.locator(f"{NOTICE}, .cm-focused")).to_have_count(0)

    lesson.locator('.escoba a[href="play.ipynb"]').click()
    expect(page).to_have_title(re.compile("^play"))
    for go, title in ((page.go_back, "^home"), (page.go_forward, "^play"), (page.go_back, "^home")):
        go()
        expect(page).to_have_title(re.compile(title))

    write_in_passage(page, "mina")
    page.locator(NOTICE).get_by_role("button", name="برگرداندن درس اصلی").click()
    expect(page.locator(NOTICE)).to_contain_text("home.mine.ipynb")
    expect(lesson).not_to_contain_text("mina")
    assert written(home) == original
    assert written(server.folder / "home.mine.ipynb")[0][1].endswith("mina")


@pytest.mark.before_release
def test_ones_own_notebook_has_its_direction_its_keys_and_an_export(course, page):
    server = course("fa")
    write_lesson(server.folder / "own.ipynb", new_markdown_cell(PERSIAN), new_code_cell(BOXED))
    lesson = open_lesson(page, server, "own.ipynb")
    expect(lesson.locator(".jp-RenderedMarkdown ol")).to_have_css("direction", "rtl")
    persian, english = lesson.locator(".jp-RenderedMarkdown > p").all()
    assert persian.evaluate(GAP) < 2 < english.evaluate(GAP)

    start(page)
    lesson.locator(".escoba .es-head strong").first.click()
    press_stray_keys(page)
    persian.click()
    page.keyboard.press("a")
    expect(lesson.locator(".jp-Cell")).to_have_count(3)

    shown = export(page)
    left, right = (each.bounding_box() for each in shown.locator(".jp-RenderedHTML [lang]").all())
    assert left["y"] == right["y"] and left["x"] + left["width"] <= right["x"]
    assert shown.locator('img[data-card="4c"]').first.evaluate("card => card.naturalWidth") > 0
    assert shown.locator(".jp-RenderedMarkdown p").first.evaluate(GAP) < 2
    assert not re.search("▶|<img|children=", shown.locator("body").inner_text())


@pytest.mark.before_release
def test_two_tabs_save_in_peace_and_lose_no_edit(course, page):
    server = course("en")
    path, other = server.folder / "play.ipynb", page.context.new_page()
    for tab in (page, other):
        open_lesson(tab, server, path.name)
    for tab in (page, other, page):
        start(tab)
        save(tab)
    write_in_passage(page, "first edit")
    save(page)

    start(other)
    other.keyboard.press("Control+s")
    expect(other.locator(".jp-mod-dirty")).to_have_count(0)
    assert written(path)[0][1].endswith("first edit")

    write_in_passage(other, "second edit")
    other.locator(NOTICE).get_by_role("button", name="Leave it as it is").click()
    save(other)
    expect(other.locator(NOTICE)).to_contain_text("play-Copy1.ipynb")
    assert written(path)[0][1].endswith("second edit")
    assert written(server.folder / "play-Copy1.ipynb")[0][1].endswith("first edit")
    assert page.locator(".jp-Dialog").count() == other.locator(".jp-Dialog").count() == 0


@pytest.mark.before_release
def test_an_unreadable_lesson_is_offered_its_original(course, page):
    server = course("en")
    (server.folder / "play.ipynb").write_text('{"cells": [')
    page.goto(server.url(f"doc/tree/{server.inner}play.ipynb"))
    page.locator(NOTICE).get_by_role("button", name="Bring back the original").click()
    expect(page.locator(f"{LESSON} h1")).to_be_visible()
    expect(page.locator(".jp-Dialog")).to_have_count(0)
    assert (server.folder / "play.mine.ipynb").read_text() == '{"cells": ['


@pytest.mark.before_release
def test_plain_nbconvert_aligns_persian_right_and_asks_for_no_start(page):
    lesson = Path(__file__).parents[2] / "lessons/02_fifteen.ipynb"
    exporter = HTMLExporter(mathjax_url="data:,", require_js_url="data:,")
    page.set_content(exporter.from_filename(str(lesson))[0])
    gaps = [
        each.evaluate(GAP)
        for each in page.locator(".jp-RenderedMarkdown [lang=fa] > p:visible").all()
    ]
    assert len(gaps) > 10 and max(gaps) < 2
    assert "▶" not in page.locator("body").inner_text()
