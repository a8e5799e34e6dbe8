"""A first visit to the site, and a return: python -m benchmarks.site"""

import shutil
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from benchmarks.slow_link import SlowLink
from escoba.site import build_site
from tests.browser.boards import pick, press
from tests.browser.conftest import QUIET
from tests.site.hosting import hosting

VISITS = 5
OFFLINE = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
NAMES = ("MB to the first answer", "s to the text", "s to a live card", "s to the next lesson")
NAMES += ("kB on a return", "s to a live card on a return")


def until(page, selector):
    """Playwright's own waits look only every half second."""
    page.wait_for_function("found => document.querySelector(found)", arg=selector, polling=20)


def visit(browser, server, address, again=True):
    with browser.new_context(viewport={"width": 360, "height": 740}) as context:
        context.set_default_timeout(200_000)
        page = context.new_page()
        server.sent.clear()
        began = time.monotonic()
        page.goto(address, wait_until="commit")
        until(page, "h1")
        text = time.monotonic() - began
        until(page, "button.es-card")
        live = time.monotonic() - began
        board = page.locator(".escoba").first
        pick(board, "7c", "5o", "3e")
        press(board, "confirm")
        board.locator(".es-status .es-good").wait_for()
        sent = sum(size for _, size in server.sent) / 1e6
        if not again:
            return sent, text, live

        link = page.locator("a[rel=next]")
        link.wait_for(state="attached")
        page.wait_for_timeout(2000)
        began = time.monotonic()
        link.evaluate("link => link.click()")
        page.wait_for_url("**/*01_deck", wait_until="commit")
        until(page, '[data-action="card:12b"]')
        onward = time.monotonic() - began

        page.close()
        page = context.new_page()
        server.sent.clear()
        began = time.monotonic()
        page.goto(address, wait_until="commit")
        until(page, "button.es-card")
        back = time.monotonic() - began
        page.wait_for_timeout(2000)
        return sent, text, live, onward, sum(size for _, size in server.sent) / 1e3, back


def report(name, figures):
    print(name, *(f"{n:.2f} {what}" for n, what in zip(figures, NAMES, strict=False)), sep="\n  ")


def measure(root):
    with hosting(root) as server, sync_playwright() as playwright:
        path = shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=path, args=QUIET + OFFLINE)
        address = "http://127.0.0.1:{}/site/fa/index.html?lesson=00_start"
        visits = [visit(browser, server, address.format(server.server_port)) for _ in range(VISITS)]
        report("on loopback", map(median, zip(*visits, strict=True)))
        with SlowLink(server.server_port) as link:
            report("at 1.6 Mbit/s", visit(browser, server, address.format(link.port), False))
    plain = [path.stat().st_size / 1e3 for path in root.glob("site/fa/[01]*.html")]
    print(f"a plain Persian lesson: {min(plain):.0f} to {max(plain):.0f} kB")
    print(f"on disk: {sum(path.stat().st_size for path in root.glob('site/**/*')) / 1e6:.0f} MB")


def main():
    with TemporaryDirectory() as scratch:
        build_site(Path(scratch, "site"))
        measure(Path(scratch))


if __name__ == "__main__":
    main()
