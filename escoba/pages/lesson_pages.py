"""From a notebook to a page. Its cells run once, and what they draw serves every learner."""

import json
import logging
from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path
from threading import Lock
from urllib.parse import quote

from escoba.course.copying import HOME, lessons_folder
from escoba.course.lesson_parts import (
    Cell,
    first_heading,
    shows_code,
    source_of,
    tagged_languages,
    without_code,
    without_names,
)
from escoba.course.notebooks import digest, in_language
from escoba.course.own_lessons import in_nearest_language
from escoba.drawing.markup import Markup, el, only_language, render
from escoba.drawing.stills import Art, Picture
from escoba.pages.cell_runs import lesson_names, run_cell
from escoba.pages.page import FAILED, Page, Recipe, notice, slot
from escoba.pages.page_frame import MORE_PLACES, PLACES
from escoba.pages.rendering import joined, output, sections_of
from escoba.pages.steps import in_steps
from escoba.progress.outline import LESSONS, SHORT_WAY, neighbours
from escoba.screens.tutoring import lesson_title
from escoba.text import Message, msg

START = HOME.removesuffix(".ipynb")
ORDER = [lesson.file.removesuffix(".ipynb") for lesson in LESSONS]
IN_STEPS = (*ORDER, SHORT_WAY)
NAMES = frozenset({*ORDER, *(name.removesuffix(".ipynb") for name in PLACES | MORE_PLACES)})
_NEEDS_LAB = msg("This lesson is about writing code, so it needs JupyterLab, on a computer.")
_IS_ABOUT_CODE = msg("This lesson is about writing code. Open it as a notebook, below.")
_TO_CODE = msg("In Python (optional): open this lesson as a notebook. It is a large download.")


def values_of(sources: Sequence[str]) -> Iterator[object]:
    names = lesson_names()
    for source in sources:
        try:
            value = run_cell(source, names)
        except (Exception, SystemExit) as error:  # a teacher's own cell
            logging.getLogger(__name__).warning("%s\n%r", source, error)
            value = FAILED
        yield value


def by_key(name: str, value: object) -> tuple[str, object]:
    """For `render`: name each drawing, so that it is sent only once."""
    return ("data-art", value.key) if isinstance(value, Art) else (name, value)


def _still(value: object, lang: str) -> str:
    if value is FAILED:
        return notice(FAILED, lang)
    if isinstance(value, Picture):
        return render(value.element, lang, by_key)
    if html := getattr(value, "_repr_html_", str)():
        return only_language(html, lang)
    return f'<pre dir="ltr">{escape(repr(value))}</pre>'


def _title(name: str, cells: Sequence[Cell]) -> Message:
    if name in ORDER:
        return lesson_title(ORDER.index(name))
    return (PLACES | MORE_PLACES).get(f"{name}.ipynb") or msg(
        "{name}", name=first_heading(cells) or name
    )


def _neighbours(name: str, lang: str) -> str:
    def link(page: str, label: Markup, **attributes: object) -> Markup:
        return el("a", label, href=f"?lesson={page}", **attributes)

    def lesson(number: int | None, label: Message, relation: str) -> Markup:
        if number is None:
            return None
        return link(ORDER[number], (el("small", label), LESSONS[number].title), rel=relation)

    before, after = neighbours(ORDER.index(name)) if name in ORDER else (None, None)
    links = (
        lesson(before, msg("The lesson before"), "prev"),
        name != START and link(START, msg("The start page")),
        lesson(after, msg("The next lesson"), "next"),
    )
    return render(el("nav", links, cls="escoba-neighbours", aria_label=msg("Lessons")), lang)


def _cells(path: Path, lang: str) -> list[Cell] | None:
    """None if this copy of a lesson holds another language only."""
    data = path.read_bytes()
    tagged = tagged_languages(json.loads(data)["cells"])
    if len(tagged) == 1 and lang not in tagged and (lessons_folder() / path.name).exists():
        return None
    cells: list[Cell] = json.loads(in_nearest_language(data, lang))["cells"]
    return cells


class Library:
    """The pages of a course folder, as its notebooks are now.

    Only on the learner's `own_computer` does it serve the teacher's widgets. On the site,
    `notebooks_at` is where a lesson opens with its code. Both serve every notebook of the folder.
    The room is neither, and serves only the course's lessons.
    """

    def __init__(self, folder: Path, notebooks_at: str = "", *, own_computer: bool = False) -> None:
        self.folder, self.notebooks_at, self.own_computer = folder, notebooks_at, own_computer
        self._pages: dict[tuple[str, str], tuple[object, Page]] = {}
        self._outputs: dict[str, list[object]] = {}  # by edition, which the languages share
        self._locks: dict[str, Lock] = {}

    def page(self, name: str, lang: str) -> Page | None:
        serves_all = self.own_computer or self.notebooks_at
        others = (path.stem for path in self.folder.glob("*.ipynb") if serves_all)
        if name not in NAMES and name not in others:
            return None
        path = self.folder / f"{name}.ipynb"
        stamp = path.is_file() and ((stat := path.stat()).st_mtime_ns, stat.st_size)
        with self._locks.setdefault(name, Lock()):
            if self._pages.get((name, lang), (None,))[0] != stamp:
                self._pages[name, lang] = stamp, self._make(name, lang, path)
            return self._pages[name, lang][1]

    def _make(self, name: str, lang: str, path: Path) -> Page:
        try:
            cells = _cells(path, lang)
        except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
            logging.getLogger(__name__).warning("%s: %r", path, error)
            cells = None
        if cells is None and not (lessons_folder() / path.name).exists():
            return Page(name, "", _title(name, ()), notice(FAILED, lang))
        if cells is None:
            original = in_language((lessons_folder() / path.name).read_bytes(), lang)
            cells = json.loads(original)["cells"]
        has_own_code = name not in NAMES and any(cell["cell_type"] == "code" for cell in cells)
        has_code = bool(self.notebooks_at) and (has_own_code or any(map(shows_code, cells)))
        cells = without_code(cells, lang, _IS_ABOUT_CODE if has_code else _NEEDS_LAB)
        sources = [source_of(cell) for cell in cells if cell["cell_type"] == "code"]
        edition = digest(json.dumps(sources).encode())[:12]
        if edition not in self._outputs:
            self._outputs[edition] = [*values_of(sources)]
        values, recipes, code = iter(self._outputs[edition]), list[Recipe](), []

        def output_of(cell: Cell) -> str:
            value = next(values)
            is_board = isinstance(value, Recipe) and (value.for_pupils or self.own_computer)
            if value is not FAILED:  # or it would stop the site's Python before the boards
                code.append((source_of(cell), is_board))
            if not isinstance(value, Recipe):
                return "" if value is None else output(_still(value, lang))
            if not is_board:
                return ""
            recipes.append(value)
            return slot(len(recipes) - 1)

        if not (self.notebooks_at or self.own_computer):
            cells = [{**cell, "source": without_names(source_of(cell))} for cell in cells]
        sections, ending = sections_of(cells, output_of, "?lesson={}"), _neighbours(name, lang)
        if has_code:
            link = el("a", _TO_CODE, href=f"{self.notebooks_at}?lesson={quote(name)}")
            ending = render(el("p", link, cls="escoba-to-code"), lang) + ending
        if name in IN_STEPS and len(sections) > 1:
            html = in_steps(sections, ending, lang)
        else:
            html = joined(sections) + ending
        while code and not code[-1][1] and name not in NAMES:
            code.pop()  # no board needs it, and it may import what the site lacks
        return Page(name, edition, _title(name, cells), html, recipes, code=code)
