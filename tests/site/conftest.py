"""The real site, built once and served under a sub-path, and a browser that sees only it."""

import os
from urllib.parse import urlsplit

import pytest
from nbformat.v4 import new_code_cell
from playwright.sync_api import sync_playwright

from escoba.cli import main
from tests.browser.conftest import QUIET, chromium_path
from tests.course.small import passages, write_lesson
from tests.site.hosting import HOST, ONLY_HOST, hosting

__all__ = ["chromium_path"]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    root = tmp_path_factory.mktemp("www")
    folder = root / "school/escoba"
    course = tmp_path_factory.mktemp("course")
    (course / "escoba-course.json").write_text('{"version": 1, "lang": "both"}')
    code = ["1 / 0", "from escoba import widgets\nwidgets.capture('4c', '4b 7c')", "import psutil"]
    own = [*passages("# تمرین هفته", "# This {week}"), *map(new_code_cell, code)]
    write_lesson(course / "هفته 1.ipynb", *own)
    assert main(["site", str(folder), "--dir", str(course)]) == 0
    for path in folder.rglob("*"):
        os.utime(path, (1e9, 1e9))  # a browser reuses old files for long, without asking
    with hosting(root) as server:
        server.folder, server.url = folder, f"http://{HOST}:{server.server_port}/school/escoba/"
        yield server


@pytest.fixture(scope="module")
def browser(chromium_path):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium_path, args=QUIET + ONLY_HOST)


@pytest.fixture
def page(browser, site):
    """A new phone. No other host resolves, and asking for one fails the test."""
    asked = []
    with browser.new_context(viewport={"width": 360, "height": 740}) as context:
        context.set_default_timeout(90_000)
        context.on("request", lambda request: asked.append(request.url))
        yield context.new_page()
    web = [url for url in asked if urlsplit(url).scheme in ("http", "https")]
    assert [url for url in web if not url.startswith(site.url)] == []
