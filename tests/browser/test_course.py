import re

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser.lab import LESSON, open_lesson, start
from tests.lessons.notebooks import NOTEBOOKS

ALIKE = ("02", "04", "05", "06", "07", "09", "11", "13")  # their kinds of board are in the others
OTHER_LANGUAGE = {"fa": r"\b(?:the|and|your|you)\b", "en": "[آ-ی]"}
# The text on show, without code and without the words that are marked as another language's.
OWN_TEXT = """(part, lang) => {
    const copy = part.cloneNode(true);
    const apart = `.cm-editor, .jp-InputPlaceholder, pre, [lang]:not([lang=${lang}], div)`;
    for (const each of copy.querySelectorAll(apart)) each.remove();
    return copy.textContent.replaceAll("فارسی", "");
}"""


def widgets_in(path):
    outputs = [o for cell in nbformat.read(path, 4).cells for o in cell.get("outputs", ())]
    return sum("<escoba widget" in o.get("data", {}).get("text/plain", "") for o in outputs)


@pytest.mark.before_release
def test_every_kind_of_board_comes_alive_in_persian_and_turns_to_english(course, page):
    """That an English copy's own text and pictures are English is in test_text.py."""
    server = course("fa")
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    open_lesson(page, server)
    for path in (path for path in NOTEBOOKS if path.name[:2] not in ALIKE):
        # By a link, as a learner would: loading Lab anew for each would take minutes.
        link = f'<a data-lesson href="{path.name}"></a>'
        page.evaluate("html => document.body.insertAdjacentHTML('beforeend', html)", link)
        page.locator("body > a[data-lesson]").last.dispatch_event("click")
        page.wait_for_url(re.compile(re.escape(path.name)))
        lesson = page.locator(LESSON)
        lesson.locator(".jp-Cell").first.wait_for()
        start(page)
        expect(lesson.locator(".escoba")).to_have_count(widgets_in(path), timeout=60_000)
        expect(lesson.locator('[data-mime-type="application/vnd.jupyter.stderr"]')).to_have_count(0)
        text = lesson.locator(".jp-Notebook").evaluate(OWN_TEXT, "fa")
        assert not re.findall(f"model not found|{OTHER_LANGUAGE['fa']}", text), path.name
        switches = lesson.locator('[data-action="lang:en"]')
        switches.evaluate_all("buttons => buttons.forEach(button => button.click())")
        expect(switches).to_have_count(0, timeout=60_000)
        # A quiz at the desk keeps its own language, and so its title.
        for board in lesson.locator(".escoba", has_not_text="The teacher's desk").all():
            assert not re.findall(OTHER_LANGUAGE["en"], board.evaluate(OWN_TEXT, "en")), path.name
    assert errors == []
