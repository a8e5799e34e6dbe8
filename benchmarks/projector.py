"""`python -m benchmarks.projector`: how large the projector draws every skill and level."""

import shutil
from itertools import product
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from tests.browser.projecting import in_the_room, in_the_widget, measured

SEEDS = range(2)

if __name__ == "__main__":
    with sync_playwright() as playwright, TemporaryDirectory() as folder:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for views, width in product((in_the_room, in_the_widget), (1366, 1024)):
            found = []
            for lang, seed in product(("fa", "en"), SEEDS):
                page = browser.new_page(viewport={"width": width, "height": 768})
                found += measured(page, views, Path(folder), lang, seed)
                page.close()
            outside = sum(bool(seen["outside"]) for _, seen in found)
            print(f"{views.__name__}, {width}×768: {len(found)} views, {outside} overflow")
            for part in ("text", "card"):
                sizes = sorted((seen[part], which) for which, seen in found if seen[part] < 999)
                middle = median(size for size, _ in sizes)
                print(f"  {part}: median {middle:.0f} px, least {sizes[0][0]:.0f} px {sizes[0][1]}")
