"""The site's other pages: the landing page, the plain lessons, and the notebook's page."""

import json
from collections.abc import Sequence
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import quote

from escoba.course import FIRST_LESSON, copying
from escoba.course.lesson_parts import started_for_you, title_of
from escoba.course.own_lessons import in_nearest_language
from escoba.drawing.markup import DIR, LANG, Markup, Rendered, el, render
from escoba.drawing.stills import card_image
from escoba.engine.cards import cards
from escoba.pages import page_frame, page_shell
from escoba.pages.page_shell import NAME
from escoba.pages.rendering import PASSAGE
from escoba.site.course_pages import (
    LITE_CONFIG,
    NOTEBOOKS_AT,
    NOTICES,
    SitePages,
    course_page,
    notice_bar,
)
from escoba.site.plain import plain_html, plain_name, questions_html
from escoba.text import Message, language, languages, msg, translate

NOTEBOOK_NOTICES = {
    "missing": msg("There is no such lesson here. Choose one from the list of lessons."),
    "unreadable": msg("This file is not a notebook."),
    "full": msg("This browser would not keep that. Its storage is full or turned off."),
}


def write_pages(site: Path, all_pages: Sequence[SitePages], loader: str, edition: str) -> None:
    for site_pages in all_pages:
        lang, folder = site_pages.lang, site / site_pages.lang
        (folder / NOTEBOOKS_AT).parent.mkdir(parents=True)
        shown = {
            path.name: in_nearest_language(path.read_bytes(), lang)
            for path in sorted(site_pages.folder.glob("*.ipynb"))
        }
        places = page_frame.PLACES | page_frame.MORE_PLACES
        titles = {
            name: title_of(json.loads(data)["cells"]) or translate(places.get(name, name), lang)
            for name, data in shown.items()
        }
        titles |= {f"{name}.ipynb": title for name, title in site_pages.own.items()}
        for name, data in shown.items():
            live = started_for_you(
                data, escape(translate(msg("This is only a picture so far."), lang))
            )
            live.setdefault("metadata", {})["title"] = titles[name]
            _write(folder / name, json.dumps(live, ensure_ascii=False))
            _write(folder / plain_name(name), _plain(site_pages, name, data, titles, edition))
        _write(folder / "contents.html", _contents(lang, titles, edition))
        _write(folder / "index.html", course_page(site_pages, edition))
        _write(folder / NOTEBOOKS_AT, _notebook(lang, loader, edition))
    _write(site / "index.html", _landing(edition))


def _write(path: Path, text: str) -> None:
    path.write_text(text, encoding="utf-8")


def _live_address(name: str) -> str:
    return f"index.html?lesson={quote(name.removesuffix('.ipynb'))}"


def _page(lang: str, title: Markup, assets: str, head: Markup, *body: Markup, **more: Any) -> str:
    return page_shell.styled(lang, f"{assets}/", head, body, title=title, sheet="site.css", **more)


def _other_languages(lang: str, address: str) -> list[Markup]:
    return [
        el("a", language(code).name, href=f"../{code}/{address}", lang=code)
        for code in languages()
        if code != lang
    ]


def _plain_page(lang: str, name: str, title: Markup, live: str, main: Markup, edition: str) -> str:
    places = [
        el("a", label, href="contents.html" if place == copying.HOME else plain_name(place))
        for place, label in page_frame.PLACES.items()
    ]
    bar = page_frame.top_bar(lang, places, _other_languages(lang, quote(name)))
    link = el("a", msg("Open it with live exercises"), href=_live_address(live))
    notice = el("div", msg("This copy is for reading."), " ", link, cls="escoba-notice", dir=DIR)
    body = el("header", bar, notice), el("main", main, cls="escoba-lesson")
    return _page(lang, title, f"../escoba/{edition}", None, body, cls="escoba-plain")


def _plain(
    site_pages: SitePages, name: str, notebook: bytes, titles: dict[str, str], edition: str
) -> str:
    lang, asked = site_pages.lang, {}
    link = el("a", msg("Try this in the live lesson"), href=_live_address(name), cls="escoba-try")
    if page := site_pages.pages.get(Path(name).stem):
        sources = (source for source, gives in page.code if gives)
        for source, panel in zip(sources, site_pages.panels(page), strict=True):
            asked[source] = questions_html(own, link, lang) if (own := panel.questions()) else ""
    cells = started_for_you(notebook, render(link, lang))["cells"]
    main = Rendered(plain_html(cells, asked))
    return _plain_page(lang, plain_name(name), titles[name], name, main, edition)


def _contents(lang: str, titles: dict[str, str], edition: str) -> str:
    heading = msg("Lessons")
    links = [el("li", el("a", title, href=quote(plain_name(n)))) for n, title in titles.items()]
    listed = el("div", el("h1", heading), el("ul", links), lang=LANG, dir=DIR)
    main = el("div", listed, cls=PASSAGE)
    return _plain_page(lang, "contents.html", heading, copying.HOME, main, edition)


def _notebook(lang: str, loader: str, edition: str) -> str:
    back = el("a", msg("Back to the lesson"), href="../index.html", data_same_page=True)
    opener = el("label", msg("Open a notebook"), el("input", type="file", id="escoba-open"))
    close = el("button", msg("Close"), type="button")
    assets = f"../../escoba/{edition}"
    return _page(
        lang,
        NAME,
        assets,
        (el("script", type="module", src=f"{assets}/notebook_page.js"), Rendered(loader)),
        page_frame.top_bar(lang, back, opener),
        notice_bar({**NOTICES, **NOTEBOOK_NOTICES}, close),
        cls="jp-ThemedContainer escoba-live",
        dir="ltr",  # as JupyterLab is laid out
        data_notebook="notebooks",
        data_first=Path(FIRST_LESSON).stem,
    )


def _landing(edition: str) -> str:
    def choice(lang: str) -> Rendered:
        pitch: Sequence[Message] = (
            msg("Make fifteen, and sweep the table."),
            msg("Learn the Spanish card game by playing it. There is nothing to install."),
        )
        section = el(
            "section",
            el("h2", pitch[0]),
            el("p", pitch[1]),
            el(
                "a",
                msg("Learn in {language}", language=language(lang).name),
                href=f"{lang}/index.html",
                cls="escoba-go",
            ),
            el("a", msg("Read the lessons as plain pages"), href=f"{lang}/contents.html"),
            el("small", msg("Plain pages open at once on a slow connection.")),
            lang=LANG,
            dir=DIR,
        )
        return Rendered(render(section, lang))

    names = " · ".join(translate(NAME, lang) for lang in languages())
    fan = el("div", [card_image(card, width=120) for card in cards("11b 1o 5c")], cls="escoba-fan")
    body = el("header", fan, el("h1", names)), el("main", map(choice, languages()))
    return _page(
        languages()[-1], names, f"escoba/{edition}", LITE_CONFIG, body, cls="escoba-landing"
    )
