"""A teacher and three phones in real browsers: the four things to do, a lost signal, a restart."""

import re

import psutil
import pytest
from playwright.sync_api import expect

from escoba.drills import CaptureQuestion
from escoba.progress.events import read_export
from escoba.room.state.room_file import RoomFile
from tests.browser.boards import overflowing, serious_findings, step
from tests.browser.desk import PHONE, control, press
from tests.browser.lab import open_lesson, start
from tests.room.running import Running
from tests.screens.answers import keys_for

NAMES = ["سارا", "علی", "Ana"]


class Signal:
    """A phone's Wi-Fi, which can go without a word to either end."""

    def __init__(self, page):
        self.up = True
        page.route_web_socket(re.compile("/socket$"), self._carry)

    def _carry(self, phone):
        if not self.up:
            return phone.close()
        laptop = phone.connect_to_server()
        phone.on_message(lambda data: self.up and laptop.send(data))
        laptop.on_message(lambda data: self.up and phone.send(data))


@pytest.fixture
def room(chromium_path, tmp_path):
    with Running(tmp_path, "--lang", "fa") as running:
        yield running


@pytest.fixture
def teacher(room, new_page):
    page = new_page(viewport={"width": 1366, "height": 768})
    page.goto(room.teachers_link)
    return page


@pytest.fixture
def phones(room, new_page, teacher):
    """The first types the address and the code. The others scan, and the last reads English."""
    pages = [new_page(**PHONE) for _ in NAMES]
    pages[1].signal = Signal(pages[1])
    pages[0].goto(room.pupils_link.removesuffix(room.code))
    pages[0].get_by_role("textbox").fill(room.code)
    pages[0].keyboard.press("Enter")
    for page in pages[1:]:
        page.goto(teacher.locator("[data-link]").get_attribute("data-link"))
    pages[2].get_by_role("link", name="English").click()
    for page, name in zip(pages, NAMES, strict=True):
        control(page, "name").fill(name)
        page.keyboard.press("Enter")
        expect(page.locator("#escoba-name")).to_have_text(name)
        page.own_code = page.locator("#escoba-own-code b").inner_text()
        page.locator("#escoba-own-code button").click()
        expect(page.locator("#escoba-own-code")).to_be_hidden()
    return pages


def restart(room, *pages):
    room.kill()
    for page in pages:
        expect(page.locator("#escoba-cut-off")).to_be_visible()
    room.start()
    for page in pages:
        expect(page.locator("#escoba-cut-off")).to_be_hidden()


def is_sound(page):
    return overflowing(page.locator(".escoba").first) + serious_findings(page) == []


def test_lessons_and_a_question(room, teacher, phones):
    sara, ali, ana = phones
    expect(teacher.locator(".es-state")).to_contain_text("۳ نفر")
    assert "token" not in teacher.url and is_sound(teacher)
    press(teacher, "tab:lessons")
    control(teacher, "send-lesson").select_option("2")
    press(teacher, "to-lesson")
    expect(sara).to_have_url(re.compile(r"/fa/\?lesson=02_fifteen$"))
    expect(ana.locator("h1")).to_have_text("Lesson 2: Making fifteen")
    board = step(sara, "فقط یک راه")
    for _ in range(3):
        press(board, "card:12b", "card:3b", "confirm")
        expect(board.get_by_role("status")).to_be_in_viewport()
        press(board, "again")
    expect(teacher.get_by_role("row", name="سارا")).to_contain_text("گیر کرده")
    assert is_sound(sara) and is_sound(teacher)
    assert sara.evaluate("[...document.images].every(image => image.naturalWidth)")

    step(ana, "Recap")
    ana.locator("a[rel=next]").click()
    expect(ana.locator("h1")).to_have_text("Lesson 3: A round")
    ana.go_back()
    ana.reload()
    expect(ana.locator("h1")).to_have_text("Lesson 2: Making fifteen")
    press(board, "card:6o")
    place = sara.evaluate("scrollY")
    press(teacher, "pause:1")
    expect(sara.locator("main")).to_contain_text("به معلم نگاه کنید")
    press(teacher, "pause:0")
    expect(control(board, "card:6o")).to_have_attribute("aria-pressed", "true")
    assert sara.evaluate("scrollY") == pytest.approx(place, abs=2)

    with teacher.expect_popup() as opened:
        teacher.locator("a[target]").click()
    projector, asked = opened.value, CaptureQuestion("4c", "11o 7e 4b")
    press(teacher, "tab:asking")
    teacher.locator("summary").first.click()
    control(teacher, "ask-about").select_option("captures")
    press(teacher, "card:11o", "card:7e", "card:4b", "to:hand", "card:4c", "ask-own")
    for page in phones:
        expect(page.locator("body")).to_have_class("escoba-alone")
    press(sara, "card:11o", "confirm")
    press(ana, *keys_for(asked, asked.answer))
    ali.signal.up = False
    press(ali, "nothing")
    expect(ali.locator("#escoba-cut-off")).to_be_visible()
    ali.signal.up = True
    press(ali, "card:11o", "confirm")
    expect(projector.locator(".es-answered")).to_contain_text("۳ از ۳")

    restart(room, teacher, projector, sara, ana)
    press(projector, "causes")
    cause = projector.locator('[data-cause="printed_number"]')
    expect(cause).to_contain_text(re.compile(r"^۲.*۴ \+ ۱۱ = ۱۵"))
    assert is_sound(sara) and serious_findings(projector) == []
    projector.keyboard.press("Space")
    expect(ana.get_by_role("status")).to_contain_text("Right!")

    press(teacher, "end")
    sara.locator("#escoba-name").click()
    with sara.expect_download() as download:
        press(sara, "export")
    export = read_export(download.value.path().read_bytes())
    assert export.owners == ["سارا"] and export.events[0]["mistake"] == "printed_number"


def test_a_quiz_and_a_game(room, teacher, phones):
    sara, ali, ana = phones
    press(teacher, "tab:quiz", "start-quiz")
    for page, name, count in zip(phones, NAMES, (3, 1, 2), strict=True):
        control(page, "finish").wait_for()
        for asked in room.sheet_of(name).paper.questions[:count]:
            press(page, *keys_for(asked, asked.answer), "next")
            expect(control(page, "skip")).to_be_visible()
    expect(ana.get_by_role("link", name="Practice")).to_be_hidden()
    restart(room, teacher, *phones)
    second_tab = sara.context.new_page()
    second_tab.goto(sara.url)
    press(second_tab, "finish", "finished")
    expect(control(sara, "reopen")).to_be_visible()
    second_tab.close()
    press(teacher, "tab:quiz")
    expect(teacher.get_by_role("row", name="سارا")).to_contain_text("۳ از ۱۰تمام کرده")
    press(teacher, "ask-close-quiz", "close-quiz", "release")
    expect(sara.frame_locator("iframe").locator("header")).to_contain_text("۳ از ۱۰")

    press(teacher, "tab:play")
    control(teacher, "seating").select_option("3")
    expect(teacher.locator(".es-group:has(:nth-child(4))")).to_contain_text("Ana")
    press(teacher, "deal")
    pages = dict(zip(map(room.key_of, NAMES), phones, strict=True))
    expect(sara.locator(".es-mine .es-card")).to_have_count(3)
    for turn in range(6):
        [table] = room.agenda.tables.tables
        page, move = pages[table.people[table.played.match.turn]], table.played.bots_move()
        assert len(table.played.match.round.history) == turn
        press(page, *(f"card:{card}" for card in (move.card, *move.taken)), "confirm")
        expect(control(page, "confirm")).to_be_hidden()
        if turn == 2:
            restart(room, teacher, *phones)
    assert is_sound(sara)
    ali.close()
    expect(ana.get_by_role("status")).to_contain_text("Away: علی")
    press(teacher, "ask-close", "close")
    expect(ana.locator("#escoba-closed")).to_be_visible()


def test_next_week_at_another_address_takes_a_name_and_four_digits(room, phones):
    sara = phones[0]
    room.host = "127.0.0.2"
    room.restart()
    sara.goto(room.pupils_link)
    sara.get_by_role("button", name="سارا").click()
    control(sara, "own-code").fill(sara.own_code)
    sara.keyboard.press("Enter")
    expect(sara.locator("#escoba-name")).to_have_text("سارا")


def test_the_notebooks_button_opens_the_room(course, page):
    server = course("fa")
    RoomFile(port=0, chosen="127.0.0.1").write(server.folder)
    board = open_lesson(page, server, "teacher.ipynb").locator(".escoba").first
    start(page)
    try:
        press(board, "open")
        with page.expect_popup() as opened:
            board.get_by_role("link").click()
        server.end_kernels()
        expect(opened.value.locator("[data-link]")).to_be_visible()
        press(opened.value, "ask-close", "close")
        expect(opened.value.locator("#escoba-closed")).to_be_visible()
    finally:
        for each in psutil.process_iter(["cmdline"]):
            if str(server.folder) in (each.info["cmdline"] or ()):
                each.kill()
