"""Marks from paper, typed faster than the laptop answers."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.desk import control, press, unfold
from tests.classroom.book.terms import book, set_quiz
from tests.room.running import Running


class SlowLaptop:
    """It can hold its answers back."""

    def __init__(self, page):
        self.held = None
        page.route_web_socket(re.compile("/socket$"), self._carry)

    def _carry(self, browser):
        self.browser = browser
        browser.connect_to_server().on_message(self._answer)

    def _answer(self, data):
        if self.held is None:
            self.browser.send(data)
        else:
            self.held.append(data)

    def catch_up(self):
        held, self.held = self.held, None
        for data in held:
            self.browser.send(data)


@pytest.fixture
def marking(chromium_path, page, tmp_path):
    (course := tmp_path / "course").mkdir()
    set_quiz(course, "One", "Ana,1\nBijan,2\nCyra,3\nDara,4", count=10)
    laptop = SlowLaptop(page)
    with Running(tmp_path, "--lang", "en") as room:
        page.goto(room.teachers_link)
        press(page, "to-desk", "to-grade")
        unfold(page, "paper")
        control(page, "wrong").click()
        yield laptop


def test_a_refusal_stays_and_no_key_is_lost_in_a_slow_save(marking, page, tmp_path):
    shown, keys = page.locator('[data-key="marking"] strong'), page.keyboard
    keys.type("3 77\n")
    page.wait_for_timeout(1000)  # past the pause after which typing is sent
    expect(page.locator('[data-key="paper"] [role="alert"]')).to_contain_text("77")
    expect(control(page, "wrong")).to_have_value("3 77")
    expect(shown).to_contain_text("Ana")

    marking.held = []
    keys.press("Backspace")
    keys.type("\n1 2 3\n")
    keys.type("4 5", delay=200)
    marking.catch_up()
    expect(shown).to_contain_text("Cyra")
    keys.type(" 6 7\n")
    expect(shown).to_contain_text("Dara")
    assert [book(tmp_path / "course")[name][0] for name in ("Ana", "Bijan", "Cyra")] == [
        "8",
        "7",
        "6",
    ]
