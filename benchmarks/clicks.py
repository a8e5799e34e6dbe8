"""From a click to the frame that shows its feedback, in Chromium, against the real command."""

import shutil
import tempfile
from pathlib import Path
from statistics import quantiles

from playwright.sync_api import sync_playwright

from tests.browser.conftest import QUIET
from tests.browser.lab import open_lesson, serving, start

CLICK = """(board, key) => new Promise(resolve => {
    const began = performance.now();
    const watcher = new MutationObserver(() => {
        watcher.disconnect();
        requestAnimationFrame(() => resolve(performance.now() - began));
    });
    watcher.observe(board, {subtree: true, childList: true, attributes: true});
    board.querySelector(`[data-action="${key}"]`).click();
})"""
KEYS = ["card:6o", "card:7e", "card:2c", "confirm", "again"] * 40

if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as home,
        serving(Path(home), "--lang", "fa") as server,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        page = browser.new_page()
        board = open_lesson(page, server, "02_fifteen.ipynb").locator(".escoba").nth(1)
        start(page)
        board.scroll_into_view_if_needed()
        cuts = quantiles([board.evaluate(CLICK, key) for key in KEYS], n=20)
        print(f"{len(KEYS)} clicks: median {cuts[9]:.0f} ms, 95th percentile {cuts[18]:.0f} ms")
