"""Use a widget as the browser does, without one."""

import re
from html import unescape
from types import SimpleNamespace

from escoba import widgets
from escoba.pages.page import as_recipes
from escoba.screens.panel import File

# The widgets' functions, as a lesson page calls them.
recipes = SimpleNamespace(
    **{name: as_recipes()(getattr(widgets, name)) for name in widgets.__all__}
)


def text(board):
    words = unescape(re.sub(r"<[^>]+>", " ", board.html))
    return " ".join(re.sub("[\u2066-\u2069]", "", words).split())


def offered(board):
    return [unescape(key) for key in re.findall(r'data-action="([^"]+)"', board.html)]


def click(board, *keys):
    """Press controls. A bare card, such as "7o", stands for its button."""
    for key in keys:
        board.press(f"card:{key}" if re.fullmatch(r"\d+[oceb]", str(key)) else key)
    return text(board)


def job_in(html):
    """The key of the timer that drives a progress bar, if there is one."""
    timer = re.search(r"<[^>]* data-job[^>]*>", html)
    return timer and re.search(r'data-action="([^"]+)"', timer[0])[1]


def pressed(screen, key, *value):
    """The update after a press on a bare screen, which must be on offer."""
    message = {"key": key, **dict(zip(["value"], value, strict=False))}
    assert screen.accepts(message), message
    return screen.receive(message)


def press(board, key, *values):
    """Press, wait for any progress bar, and give what was downloaded."""
    sent = []
    board.send = lambda content, buffers: sent.append(File(content["download"], buffers[0]))
    board.press(key, *values)
    while job := job_in(board.html):
        board.press(job)
    return sent[0] if sent else None
