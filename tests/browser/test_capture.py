from playwright.sync_api import expect

from tests.browser.boards import boards, left_to_right, overflowing, pick, press, serious_findings
from tests.browser.lab import darken, open_lesson, start


def test_a_persian_lesson_by_mouse_and_by_keyboard(course, page):
    lesson = open_lesson(page, course("fa"), "02_fifteen.ipynb")
    expect(lesson).to_contain_text("این فقط یک عکس است")
    expect(lesson).not_to_contain_text("only a picture")
    assert left_to_right(lesson.locator("p bdi").first) == "۱۵−۴=۱۱"
    start(page)
    board = lesson.locator(".escoba").nth(1)
    status = board.get_by_role("status")

    pick(board, "12b", "3b")
    expect(board.locator("[data-sum]")).to_contain_text("۱۳")
    assert left_to_right(board.locator("[data-sum]")) == "۱۰+۳=۱۳"
    press(board, "confirm")
    expect(status).to_contain_text("شمارهٔ روی کارت را حساب کرده‌اید")
    assert "۱۰+۳=۱۳" in left_to_right(status.locator("p").nth(1))
    press(board, "again")
    pick(board, "6o", "7e", "2c")
    press(board, "confirm")
    expect(status).to_contain_text("آفرین")
    press(board, "again")

    def keys(*names):
        for name in names:
            page.keyboard.press(name)

    first = board.get_by_role("button", name="دوی جام")  # the table is 2 7 sota 3, the hand 6 rey 1
    expect(first).to_be_focused()
    keys("m", "Space", "ArrowLeft", "Enter", "Tab", "Enter")
    expect(status).to_contain_text("درست نیست")
    page.wait_for_timeout(500)  # or it is the second half of a double Enter
    keys("Enter")
    expect(first).to_be_focused()
    keys("Space", "Tab", "Tab", "Tab", "Space", "ArrowRight", "ArrowRight", "Space")
    keys("Tab", "Tab", "Enter")
    expect(status).to_contain_text("آفرین")


def test_twenty_cards_on_a_phone_by_touch_in_both_themes(course, new_page):
    page = new_page(has_touch=True)
    call = "widgets.capture('7o 1c', [card for card in DECK if card.value % 2 == 0])"
    board, twin = boards(page, course("en"), call, call)
    page.set_viewport_size({"width": 360, "height": 740})
    for card in ("7o", "12b"):
        board.locator(f'[data-card="{card}"]').tap()
    press(board, "confirm")
    expect(board.get_by_role("status")).to_contain_text("7 + 10 = 17")
    expect(twin.locator(".es-picked")).to_have_count(0)
    press(twin, "lang:fa", "hint")
    expect(twin).to_have_attribute("dir", "rtl")
    assert overflowing(board) == overflowing(twin) == []

    page.set_viewport_size({"width": 1280, "height": 900})
    assert serious_findings(page) == []
    darken(page)
    expect(board).to_have_css("color", "rgb(255, 255, 255)", timeout=30_000)
    assert serious_findings(page) == []
