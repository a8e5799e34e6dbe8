"""A lesson as it reads where there is no Start button, or no code."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from html import unescape
from itertools import takewhile
from typing import Any
from unicodedata import bidirectional

import mistune

from escoba.drawing.markup import DIR, LANG, el, render
from escoba.drawing.stills import STILL_NOTE_STYLE
from escoba.text import Message, languages, msg, translate

Cell = dict[str, Any]

_OPTIONAL = msg("In Python (optional)")
_CLAUSE = '<span class="needs-start">(?:(?!</span>).)*</span>'
_START_CLAUSES = re.compile(rf"(?m)^(?:- )?{_CLAUSE}\n| {_CLAUSE}|{_CLAUSE} ?")
_STILL_NOTE = re.compile(f'(?<=<div style="{re.escape(STILL_NOTE_STYLE)}">).*?(?=</div>)')
_STILL_NOTE_WHOLE = re.compile(f'<div style="{re.escape(STILL_NOTE_STYLE)}">.*?</div>')
# For a lesson's first passage. JupyterLab drops it. nbconvert keeps it, and needs it: its own
# styles align every paragraph left, and its page has no Start button.
NBCONVERT_STYLE = (
    "<style>.jp-RenderedHTMLCommon [dir=rtl] :is(p,th,td){text-align:right}"
    f'.needs-start,[style="{STILL_NOTE_STYLE}"]{{display:none}}</style>'
)
_NBCONVERT_STYLE = re.compile(r"\n\n<style>\.jp-RenderedHTMLCommon \[dir=rtl\].*?</style>")
_NOT_PROSE = re.compile(r"(?s)```.*?```|`.*?`|\$.*?\$|<.*?>|\]\(.*?\)")
# Lessons of course folder version 1 had no marks, and a learner keeps one that they edited.
_UNMARKED = {
    "1. Press **▶ Start** in the bar above the lesson, and wait a moment. "
    "The picture below comes to life.": "1. Wait for the cards to appear below.",
    "دکمهٔ **▶ شروع** را در نوار بالای درس بزنید و چند لحظه صبر کنید. "
    "عکسِ زیر زنده می‌شود.": "صبر کنید تا کارت‌ها در پایین بیایند.",
    "Whenever you open a lesson, press **▶ Start** first. ": "",
    "هر درس را که باز می‌کنید، اول **▶ شروع** را بزنید. ": "",
    "- If a double click turns a passage into strange text, press **▶ Start** again.\n": "",
    "- اگر روی متنی دو بار کلیک کردید و به‌هم ریخت، دوباره **▶ شروع** را بزنید.\n": "",
    "Press **▶ Start** first; after": "After",
    "اول **▶ شروع** را بزنید؛ ": "",
    " Press **▶ Start** first.": "",
    " اول **▶ شروع** را بزنید.": "",
    "Press **▶ Start**, choose your opponent,": "Choose your opponent,",
    "**▶ شروع** را بزنید، حریفتان": "حریفتان",
    "are enough. Press **▶ Start**.": "are enough.",
    "کافی است. **▶ شروع** را بزنید.": "کافی است.",
    "To print it, press **▶ Start**, ": "To print it, ",
    "برای چاپ، **▶ شروع** را بزنید، ": "برای چاپ، ",
}


def source_of(cell: Cell) -> str:
    return "".join(cell["source"])


def shows_code(cell: Cell) -> bool:
    return "python" in cell["metadata"].get("tags", ())


def is_folded(cell: Cell) -> bool:
    return bool(cell["metadata"].get("jupyter", {}).get("source_hidden"))


def tagged_languages(cells: Sequence[Cell]) -> set[str]:
    return {tag for cell in cells for tag in cell["metadata"].get("tags", ())} & set(languages())


def with_direction(passage: str) -> str:
    """A user's own Markdown, set from right to left if most of its letters are so written."""
    kinds = Counter(map(bidirectional, _NOT_PROSE.sub("", passage)))
    if " dir=" in passage or kinds["AL"] + kinds["R"] <= kinds["L"]:
        return passage
    return f'<div dir="rtl" lang="fa">\n\n{passage}\n\n</div>'


def title_of(cells: Sequence[Cell]) -> str:
    """The first main heading, as plain text."""
    passages = "\n".join(source_of(cell) for cell in cells if cell["cell_type"] == "markdown")
    found = re.search(r"^# (.+)", passages, re.MULTILINE)
    return re.sub(r"<.*?>|[*`]", "", found[1]) if found else ""


def first_heading(cells: Sequence[Cell]) -> str:
    """Of any level, as plain text."""
    passages = "\n\n".join(source_of(cell) for cell in cells if cell["cell_type"] == "markdown")
    found = re.search(r"(?s)<h[1-6]\b[^>]*>(.*?)</h[1-6]>", str(mistune.html(passages)))
    return " ".join(unescape(re.sub("<.*?>", "", found[1])).split()) if found else ""


def before_python(cells: Sequence[Cell]) -> list[Cell]:
    """The lesson without its optional last part."""
    headings = {f"## {translate(_OPTIONAL, code)}" for code in languages()}
    return list(takewhile(lambda cell: headings.isdisjoint(source_of(cell).splitlines()), cells))


def without_start(passage: str) -> str:
    """A passage without the clauses that are marked as needing the Start button."""
    passage = _START_CLAUSES.sub("", _NBCONVERT_STYLE.sub("", passage))
    for clause, instead in _UNMARKED.items():
        passage = passage.replace(clause, instead)
    return passage


def with_nbconvert_style(passage: str) -> str:
    """A passage that ends in `NBCONVERT_STYLE`, inside its language's `div`."""
    body = _NBCONVERT_STYLE.sub("", passage).removesuffix("\n\n</div>")
    return f"{body}\n\n{NBCONVERT_STYLE}\n\n</div>"


def without_still_note(html: str) -> str:
    """A widget's picture without the line that asks for Start."""
    return _STILL_NOTE_WHOLE.sub("", html)


def without_names(passage: str) -> str:
    """A passage without what it says of adding a name on a shared computer."""
    return re.sub(r' ?<span class="shared-computer">.*?</span>', "", passage)


def without_code(cells: Sequence[Cell], lang: str, instead: Message) -> list[Cell]:
    """The cells to show where no code shows. A lesson that is about code says `instead`."""
    cells = before_python(cells)
    if any(map(shows_code, cells)):
        note = el("div", el("blockquote", instead), lang=LANG, dir=DIR)
        said = {"cell_type": "markdown", "metadata": {}, "source": render(note, lang)}
        cells = [*(cell for cell in cells[:1] if cell["cell_type"] == "markdown"), said]
    return [
        {**cell, "source": with_direction(without_start(source_of(cell)))}
        if cell["cell_type"] == "markdown"
        else cell
        for cell in cells
    ]


def started_for_you(notebook: bytes, instead: str) -> dict[str, Any]:
    """A one-language lesson that never asks for Start. A widget's picture says `instead`."""
    content: dict[str, Any] = json.loads(notebook)
    for cell in content["cells"]:
        if cell["cell_type"] == "markdown":
            cell["source"] = with_direction(without_start(source_of(cell)))
        for output in cell.get("outputs", ()):
            if "text/html" in (data := output.get("data", {})):
                data["text/html"] = _STILL_NOTE.sub(lambda _: instead, "".join(data["text/html"]))
    return content
