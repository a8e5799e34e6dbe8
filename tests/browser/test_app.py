"""`escoba app`, at a phone's width."""

from http import HTTPStatus
from urllib.parse import parse_qs, quote, urlsplit

from nbformat.v4 import new_code_cell
from playwright.sync_api import expect

from tests.browser.boards import overflowing, pick, press, serious_findings
from tests.course.small import write_lesson


def test_the_app_teaches_without_code_and_shares_progress(launch, new_page, tmp_path):
    server, page = launch("app", "--lang", "en"), new_page(viewport={"width": 360, "height": 740})
    for address in ("/", "/en/?lesson=teacher", "/?token=wrong", "/en/socket"):
        assert page.request.get(server.origin + address).status == HTTPStatus.FORBIDDEN

    page.goto(server.address)
    page.get_by_role("link", name="Continue").click()
    checkpoint = page.locator(".escoba", has_text="Checkpoint")
    pick(checkpoint, "6c", "2b")
    press(checkpoint, "confirm")
    expect(checkpoint.locator(".es-status .es-good")).to_be_visible()
    assert '"answer"' in (tmp_path / "progress/guest.jsonl").read_text()
    assert overflowing(checkpoint) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    for absent in ("▶ Start", "import", "Opening the lesson"):
        assert absent not in page.locator("body").inner_text()

    page.get_by_role("link", name="Home", exact=True).click()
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
