"""Use a widget as the browser does, without one."""

import re
from html import unescape

from escoba.screens.panel import File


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


def press(board, key, *values):
    """Press, wait for any progress bar, and give what was downloaded."""
    sent = []
    board.send = lambda content, buffers: sent.append(File(content["download"], buffers[0]))
    board.press(key, *values)
    while ticks := [key for key in offered(board) if key.startswith("tick:")]:
        board.press(ticks[0])
    return sent[0] if sent else None
