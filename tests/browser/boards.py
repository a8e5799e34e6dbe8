"""Run widgets in a notebook of the test's own, and inspect them on screen."""

from axe_playwright_python.sync_playwright import Axe
from nbformat.v4 import new_code_cell

from tests.browser.lab import open_lesson, start
from tests.course.small import write_lesson

IMPORTS = "from escoba import *; from escoba import drills, widgets\n"


def boards(page, server, *calls):
    """A live board for each expression."""
    hidden = {"jupyter": {"source_hidden": True}}
    cells = [new_code_cell(IMPORTS + call, metadata=hidden) for call in calls]
    write_lesson(server.folder / "boards.ipynb", *cells)
    lesson = open_lesson(page, server, "boards.ipynb")
    start(page)
    found = [lesson.locator(".escoba").nth(place) for place in range(len(calls))]
    found[-1].wait_for()
    return found


def press(board, *keys):
    for key in keys:
        board.locator(f'[data-action="{key}"], [data-action^="{key}@"]').click()


def step(page, heading):
    """Go by the bar to the step of a lesson that has this heading, and give its board."""
    page.locator(f'.escoba-steps [aria-label*="{heading}"]').click()
    return page.locator(".escoba-step[data-shown] .escoba")


def pick(board, *cards):
    for card in cards:
        board.locator(f'button[data-card="{card}"]').click()


def left_to_right(locator):
    """An element's characters, in the order in which they stand on screen."""
    return locator.evaluate(
        """element => {
            const placed = [], walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
            for (let node; (node = walker.nextNode()); ) {
                [...node.data].forEach((character, at) => {
                    const range = new Range();
                    range.setStart(node, at);
                    range.setEnd(node, at + 1);
                    const box = range.getBoundingClientRect();
                    if (box.width && character.trim()) placed.push([box.left, character]);
                });
            }
            return placed.sort((a, b) => a[0] - b[0]).map(each => each[1]).join("");
        }"""
    )


def serious_findings(page, within=".escoba"):
    found = Axe().run(page, context=within).response["violations"]
    return [
        (each["id"], each["nodes"][0]["html"][:200])
        for each in found
        if each["impact"] in ("serious", "critical")
    ]


def overflowing(board):
    """What sticks out of the board, or out of the window, once Lab has laid itself out."""
    for _ in range(20):
        if not (found := _overflowing(board)):
            break
        board.page.wait_for_timeout(250)
    return found


def _overflowing(board):
    return board.evaluate(
        """board => {
            const edge = board.getBoundingClientRect();
            const right = Math.min(edge.right, innerWidth);
            return [...board.querySelectorAll("*")].filter(each => {
                const box = each.getBoundingClientRect();
                return box.width && (box.left < edge.left - 1 || box.right > right + 1);
            }).map(each => each.outerHTML.slice(0, 80));
        }"""
    )
