"""The site's front end: the lesson page, and what it shows before Python has started."""

import json
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import quote

from escoba.course import copying
from escoba.course.own_lessons import own_lessons
from escoba.drawing.colours import FELT
from escoba.drawing.markup import DIR, LANG, Markup, Rendered, el, render
from escoba.drawing.stills import STILL_NOTE_STYLE, caption, felt
from escoba.pages import page_shell
from escoba.pages.lesson_pages import NAMES, ORDER, START, Library, by_key
from escoba.pages.open_boards import Json, art_in, page_update
from escoba.pages.page import Page
from escoba.pages.page_frame import MORE_PLACES, PLACES
from escoba.pages.rendering import PASSAGE
from escoba.progress.store import Progress
from escoba.screens.panel import Panel
from escoba.screens.screen import Visit
from escoba.screens.tutoring import lesson_title
from escoba.site.own_device import CONTENTS, QUIZ, quiz_page, stored
from escoba.text import languages, msg, translate

NOTEBOOKS_AT = "notebook/index.html"
FIRST_SCRIPT = Path(__file__).with_name("browser") / "first.js"
NOTICES = {
    "loading": msg("The exercises are loading. You can read the lesson meanwhile."),
    "starting": msg("The exercises are starting…"),
    "failed": msg("The exercises could not be loaded. Check your connection, and reload the page."),
    "old": msg("This browser is too old for the exercises. Update it, or try another."),
}
LITE_CONFIG = el(
    "script", "{}", id="jupyter-config-data", type="application/json"
)  # in each folder
PLAIN = msg("Read the lessons as plain pages")


class SitePages:
    """Every page of the course in one language, made once."""

    def __init__(self, library: Library, lang: str, scratch: Path) -> None:
        self.lang, self.visit = lang, Visit(Progress(scratch / "nobody"), (lang,), scratch)
        self.folder = library.folder
        self.own = {name: titles[lang] for name, titles in own_lessons(self.folder).items()}
        names = (*sorted(NAMES), *self.own)
        self.pages = {name: page for name in names if (page := library.page(name, lang))}
        self.pages[CONTENTS] = _contents(lang, self.own)

    @staticmethod
    def in_each_language(lessons: Path, scratch: Path) -> list["SitePages"]:
        library = Library(lessons, NOTEBOOKS_AT)
        return [SitePages(library, lang, scratch) for lang in languages()]

    def panels(self, page: Page) -> list[Panel]:
        return [recipe.build(self.visit) for recipe in page.recipes]

    def for_python(self) -> bytes:
        pages = {
            n: stored(page, translate(page.title, self.lang)) for n, page in self.pages.items()
        }
        for name, titles in own_lessons(self.folder).items():
            pages[name] |= {"own": titles, "title": titles[self.lang]}
        return json.dumps(pages, ensure_ascii=False).encode()

    def write_stills(self, folder: Path) -> dict[str, str]:
        """Each page as a Tab would send it, with a picture in each board's place. Gives the art."""
        folder.mkdir()
        art: dict[str, str] = {}
        for page in (*self.pages.values(), quiz_page()):
            boards = {f"{page.prefix}{n}": self._still(p) for n, p in enumerate(self.panels(page))}
            art |= art_in(page.html + "".join(boards.values()))
            update: Json = {"page": page_update(page, self.lang), "boards": boards}
            (folder / f"{page.name}.json").write_text(
                json.dumps(update, ensure_ascii=False), "utf-8"
            )
        return art

    def _still(self, panel: Panel) -> str:
        said = el("div", msg("This is only a picture so far."), style=STILL_NOTE_STYLE)
        picture = felt(caption(el("b", panel.title())), panel.picture(), said)
        return render(el("div", picture, cls="escoba-still"), self.lang, by_key)


def _contents(lang: str, own: Mapping[str, str]) -> Page:
    titles: dict[str, Markup] = {name: lesson_title(number) for number, name in enumerate(ORDER)}
    places = (PLACES | MORE_PLACES).items()
    titles |= {Path(name).stem: title for name, title in places if name != copying.HOME}
    titles |= {quote(name): el("bdi", title) for name, title in own.items()}
    listed = el(
        "div",
        el("h1", msg("Lessons")),
        el("p", msg("There is no such lesson here. Choose one from the list of lessons.")),
        el(
            "ul",
            [el("li", el("a", title, href=f"?lesson={name}")) for name, title in titles.items()],
        ),
        lang=LANG,
        dir=DIR,
    )
    html = render(el("div", listed, cls=PASSAGE), lang)
    return Page(CONTENTS, "", msg("Lessons"), html)


def notice_bar(notices: dict[str, Markup], *more: Markup) -> Markup:
    said = [el("span", text, data_state=s, hidden=s != "loading") for s, text in notices.items()]
    bar = el("progress", aria_label=NOTICES["loading"])
    return el(
        "div", said, more, bar, id="escoba-notice", cls="escoba-notice", role="status", dir=DIR
    )


def _foot() -> Markup:
    def part(name: str, said: Markup, label: Markup) -> Markup:
        button = el("button", label, type="button")
        return el("div", said, " ", button, id=f"escoba-{name}", cls="escoba-notice", hidden=True)

    empty = msg(
        "This copy starts empty. If you have worked in Safari, download your progress there, "
        "and bring it in here."
    )
    unsafe = msg(
        "This browser may erase your progress, for example after a week without a visit. "
        "Download a copy now and then."
    )
    ready = msg("This course now works without a connection.")
    return el(
        "footer",
        part("unkept", unsafe, msg("Download my progress")),
        part("empty", empty, msg("Bring progress from a file")),
        part("install", ready, msg("Add it to the home screen")),
    )


def course_page(site_pages: SitePages, edition: str) -> str:
    plain = el("a", PLAIN, href="contents.html", id="escoba-plain")
    head = (
        el("link", rel="manifest", href="manifest.json"),
        el("link", rel="apple-touch-icon", href="../icon-180.png"),
        el("meta", name="theme-color", content=FELT),
        LITE_CONFIG,
        el("script", Rendered(FIRST_SCRIPT.read_text("utf-8"))),
    )
    return page_shell.shell(
        site_pages.lang,
        f"../escoba/{edition}/",
        "course.js",
        {code: f"../{code}/index.html" for code in languages()},
        page_shell.place_links(),
        el("a", msg("Quiz"), href=f"?lesson={QUIZ}"),
        head=head,
        above=el("noscript", el("p", el("a", PLAIN, href="contents.html"), cls="escoba-notice")),
        below=(_foot(), notice_bar({**NOTICES}, " ", plain)),
        data_pages=" ".join([START, QUIZ, *map(quote, site_pages.pages)]),
    )
