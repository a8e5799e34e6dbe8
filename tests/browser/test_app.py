"""`escoba app`, at a phone's width."""

from http import HTTPStatus
from urllib.parse import parse_qs, quote, urlsplit

from nbformat.v4 import new_code_cell
from playwright.sync_api import expect

from escoba.pages.lesson_pages import IN_STEPS
from escoba.progress.outline import SHORT_WAY
from tests.browser.boards import overflowing, pick, press, serious_findings, step
from tests.course.small import write_lesson

# Each step's height at first paint, were its board to grow to the one screen that a task may take.
HEIGHTS = """() => {
    const heights = [];
    for (const mark of document.querySelectorAll(".escoba-steps button")) {
        mark.click();
        const task = document.querySelector("[data-shown] .escoba:has(.es-felt)");
        const growth = task ? Math.max(innerHeight - 12 - task.offsetHeight, 0) : 0;
        const wide = [...document.querySelectorAll("html, [data-shown] > *")];
        const overflows = wide.some(each => each.scrollWidth > each.clientWidth + 1);
        heights.push([mark.title, document.body.offsetHeight + growth, overflows]);
    }
    return heights;
}"""


def test_a_lesson_comes_in_short_steps_and_keeps_its_place(launch, new_page):
    server, page = launch("app"), new_page(viewport={"width": 360, "height": 740})
    page.goto(server.address)
    page.goto(f"{server.origin}/en/?lesson=06_primera")
    shown = page.locator(".escoba-step:visible")
    shown.get_by_role("button", name="Continue").click()
    shown.get_by_role("button", name="Continue").dblclick()
    page.reload()
    expect(shown.locator("h2")).to_have_text("Find the primera")
    assert serious_findings(page, "html") == []
    page.get_by_role("link", name="فارسی").click()
    expect(page.locator("[aria-current=step]")).to_have_attribute("data-step", "3")
    shown.get_by_role("button", name="قبلی").click()
    expect(shown).to_contain_text("گام ۲ از")
    page.go_back()
    expect(shown).to_contain_text("گام ۳ از")
    page.emulate_media(media="print")
    expect(shown).to_have_count(page.locator(".escoba-step").count())
    page.emulate_media(media="screen")

    for name in set(IN_STEPS) - {"12_python", SHORT_WAY}:  # the Persian is the longer
        page.goto(f"{server.origin}/fa/?lesson={name}&step=nonsense")
        shown.locator(".escoba").wait_for()
        assert [each for each in page.evaluate(HEIGHTS) if each[1] > 2 * 740 or each[2]] == []


def test_the_app_teaches_without_code_and_shares_progress(launch, new_page, tmp_path):
    server, page = launch("app", "--lang", "en"), new_page(viewport={"width": 360, "height": 740})
    for address in ("/", "/en/?lesson=teacher", "/?token=wrong", "/en/socket"):
        assert page.request.get(server.origin + address).status == HTTPStatus.FORBIDDEN

    page.goto(server.address)
    page.get_by_role("link", name="Continue").click()
    checkpoint = step(page, "Checkpoint")
    pick(checkpoint, "6c", "2b")
    press(checkpoint, "confirm")
    expect(checkpoint.locator(".es-status .es-good")).to_be_visible()
    assert '"answer"' in (tmp_path / "progress/guest.jsonl").read_text()
    assert overflowing(checkpoint) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    for absent in ("▶ Start", "import", "Opening the lesson"):
        assert absent not in page.locator("body").inner_text()

    page.get_by_role("link", name="Home", exact=True).click()
    page.get_by_text("Labs, for those who program").click()
    page.locator('a[data-lesson][href*="12_python"]').click()
    expect(page.locator("main")).to_contain_text("needs JupyterLab")
    page.get_by_role("link", name="Home", exact=True).click()
    page.locator('a[data-lesson][href*="01_deck"]').click()
    expect(page.locator("h1")).to_contain_text("Lesson 1")
    page.locator(".escoba").first.wait_for()
    expect(page.locator("main")).not_to_contain_text("In Python")

    page.goto(f"{server.origin}/en/?lesson=teacher")
    expect(page.locator(".escoba", has_text="Open the room")).to_be_visible()

    write_lesson(server.folder / "broken.ipynb", new_code_cell("1 / 0"))
    page.goto(f"{server.origin}/en/?lesson=broken")
    expect(page.get_by_role("alert")).to_contain_text("could not be shown")


def test_a_link_opens_a_position_and_the_address_follows_the_board(launch, new_page):
    server, page = launch("app", "--lang", "fa"), new_page(viewport={"width": 360, "height": 740})
    page.goto(server.address)
    page.goto(f"{server.origin}/fa/?lesson=analysis&position={quote('hand 1o 6e; table 4c 12b')}")
    board = page.locator(".escoba")
    press(board, "try:1o:4c+12b")
    expect(board.locator('[data-action="back"]')).to_be_visible()
    assert overflowing(board) == serious_findings(page) == []
    line = board.locator('[data-action="position"]').input_value()
    assert parse_qs(urlsplit(page.url).query)["position"] == [line]
    link = board.locator(".es-link a").get_attribute("href")
    field = board.locator('[data-action="position"]')
    field.fill("hand 7o; table 1b")
    field.press("Enter")
    expect(board.locator('[data-zone="hand"] [data-card="7o"]')).to_be_in_viewport()
    press(board, "edit", "clear", "card:5b")
    expect(field).to_have_value("table 5b; hand")
    page.reload()
    expect(board.locator('.es-picked[data-card="5b"]')).to_be_visible()
    page.goto(f"{server.origin}/en/{link}")
    expect(board.locator('[data-action="position"]')).to_have_value(line)
