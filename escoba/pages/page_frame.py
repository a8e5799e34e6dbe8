"""What surrounds a lesson outside JupyterLab: in the app, in the room and on the site."""

from pathlib import Path

from escoba.course.copying import HOME
from escoba.drawing.colours import COLOURS_CSS
from escoba.drawing.markup import DIR, Element, Markup, el
from escoba.drawing.stills import art
from escoba.engine.cards import Card
from escoba.progress.outline import LABS, SHORT_WAY
from escoba.text import msg

READING_CSS = Path(__file__).with_name("reading.css")  # for JupyterLab's class names
PAGE_CSS = Path(__file__).with_name("page.css")
EMBLEM = Card.parse("7o")
PLACES = {
    HOME: msg("Home"),
    "practice.ipynb": msg("Practice"),
    "play.ipynb": msg("Match"),
    "rule_card.ipynb": msg("Rule card"),
}
# Pages that the bar has no room for.
MORE_PLACES = {
    "puzzles.ipynb": msg("Rated puzzles"),
    "placement.ipynb": msg("Where to begin"),
    "analysis.ipynb": msg("Analysis board"),
    f"{SHORT_WAY}.ipynb": msg("The short way"),
    **{f"{name}.ipynb": title for name, title in LABS.items()},
}


def styles() -> str:
    return COLOURS_CSS + "\n".join(
        path.read_text(encoding="utf-8") for path in (READING_CSS, PAGE_CSS)
    )


def top_bar(lang: str, *links: Markup) -> Element:
    emblem = el("img", src=art(EMBLEM), alt="", height=30)
    return el("nav", emblem, links, cls="escoba-bar", lang=lang, dir=DIR)
