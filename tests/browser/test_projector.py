"""Every skill and level, as the back of a room sees it."""

import pytest

from escoba.screens.screen import styles
from tests.browser.projecting import host, in_the_room, in_the_widget, measured

LEAST_TEXT, LEAST_CARD = 20, 70  # pixels


# benchmarks/projector.py measures every combination and level, and more seeds.
@pytest.mark.parametrize(
    ("views", "lang", "width"), [(in_the_room, "fa", 1024), (in_the_widget, "en", 1366)]
)
def test_all_fits_the_screen_and_is_large(new_page, tmp_path, views, lang, width):
    page = new_page(viewport={"width": width, "height": 768})
    assert [
        (which, seen)
        for which, seen in measured(page, views, tmp_path, lang, levels=(2, 5))
        if seen["outside"] or seen["text"] < LEAST_TEXT or seen["card"] < LEAST_CARD
    ] == []


def test_the_wordiest_answers_stay_large(new_page, tmp_path):
    page = new_page(viewport={"width": 1024, "height": 768})
    found = measured(page, in_the_room, tmp_path, "en", skills=["endgame"])
    sizes = [seen["text"] for _, seen in found]
    assert min(sizes) >= LEAST_TEXT


def test_a_clicker_runs_the_show_and_the_laptop_stays_awake(page, tmp_path):
    host(page, styles())
    watching = """() => {
        window.locks = [], window.pressed = [];
        const request = async kind => (locks.push(kind), {release() {}});
        Object.defineProperty(navigator, "wakeLock", {value: {request}});
        addEventListener("click", ({target}) => pressed.push(target.dataset.action.split("@")[0]));
    }"""
    page.evaluate(watching)
    for _, update in in_the_room(tmp_path, "en", levels=[1], skills=["captures"]):
        page.evaluate("update => screen_.show(update)", update._asdict())
        page.keyboard.press("PageDown")
        page.keyboard.press("PageUp")
    assert page.evaluate("pressed") == ["causes", "reveal", "again", "next", "trap"]
    assert page.evaluate("locks") == ["screen"]
