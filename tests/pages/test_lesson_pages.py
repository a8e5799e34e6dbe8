"""The notebooks as pages, with no transport."""

import json
import random
import re
import subprocess
import sys
from html import unescape

import pytest

from escoba.course import copy_course
from escoba.pages import open_boards
from escoba.pages.lesson_pages import IN_STEPS, NAMES, Library
from escoba.pages.open_boards import OpenBoards, Tab
from escoba.pages.rendering import sections_of
from escoba.progress.store import Progress
from escoba.screens.learning.exercise import Exercise
from escoba.screens.screen import Screen, Visit
from tests.screens.answers import keys_for
from tests.screens.using import pressed


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    return Library(copy_course(tmp_path_factory.mktemp("pages"), "fa", trust=False).folder)


def new_boards(folder):
    return OpenBoards(Visit(Progress(folder / "ana.jsonl", "Ana"), ("en",), folder))


@pytest.mark.parametrize("lang", ["fa", "en"])
def test_every_page_is_whole_and_has_no_code_or_start(library, tmp_path, lang):
    tab, learner, art = Tab(lang), new_boards(tmp_path), set()
    for name in sorted(NAMES):
        page = library.page(name, lang)
        sent = tab.show(learner, page)
        html = page.html + "".join(sent.get("boards", {}).values())
        assert not re.search(
            '▶|<pre|escoba-notice|needs-start|shared-computer|\\.ipynb"', page.html
        )
        assert "escoba-notice" not in html and len(sent.get("boards", ())) == len(page.recipes)
        assert (
            f'lang="{lang}"' in html and f'lang="{"en" if lang == "fa" else "fa"}"' not in page.html
        )
        assert set(re.findall(r'href="\?lesson=(\w+)', html)) <= NAMES
        assert not art & set(sent.get("art", ()))
        art |= set(sent.get("art", ()))
        assert set(re.findall(r'data-art="([^"]+)', html)) <= art and "data:image" not in page.html
    links = re.findall(r'href="\?lesson=(\w+)', library.page("02_fifteen", lang).html)
    assert links[-3:] == ["01_deck", "home", "03_round"]
    assert "JupyterLab" in library.page("12_python", lang).html


@pytest.mark.parametrize("lang", ["fa", "en"])
def test_a_lesson_has_a_step_for_each_heading(library, lang):
    for name in set(IN_STEPS) - {"12_python"}:
        first, *others = library.page(name, lang).html.split('<section class="escoba-step"')[1:]
        assert "<h1>" in first and "<h2>" not in first and len(others) > 5
        for step in others:
            assert step.count("<h2>") == 1 and step.count("<div") == step.count("</div>")
            assert re.search(f'lang="{lang}">\\s*<h2>', step)
        assert ["escoba-neighbours" in step for step in others].index(True) == len(others) - 1
    assert "escoba-step" not in library.page("practice", lang).html


def test_a_heading_inside_a_passage_begins_a_step():
    sources = (
        '<div dir="rtl" lang="fa">\n\nیک\n\n## دو\n\n</div>',
        "```\n## code\n```\n### A &amp; B",
    )
    cells = [{"cell_type": "markdown", "source": source} for source in sources]
    sections = sections_of(cells, str, "{}")
    assert [each.heading for each in sections] == ["", "دو", "A & B"]
    assert [each.html.count('lang="fa"') for each in sections] == [1, 1, 0]
    assert "## code" in sections[1].html


def screens(library, folder):
    visit = new_boards(folder).visit
    for name in sorted(NAMES):
        yield from (Screen(recipe.build, visit) for recipe in library.page(name, "en").recipes)


def test_every_exercise_of_the_course_can_be_answered(library, tmp_path):
    answered = set()
    for screen in screens(library, tmp_path):
        screen.draw()
        for asked in screen.panel.asked if isinstance(screen.panel, Exercise) else ():
            for key in keys_for(asked, asked.answer):
                html = pressed(screen, *([key] if isinstance(key, str) else key)).html
            assert "Right!" in html, asked
            answered.add(type(asked).__name__)
            screen.receive({"key": "next"})
    assert {"SuitQuestion", "DealsQuestion", "BestMoveQuestion"} < answered


def test_no_board_fails_under_presses_at_random(library, tmp_path):
    chance, presses = random.Random(1), 0
    for screen in screens(library, tmp_path):
        html = screen.draw().html
        for _ in range(12):
            if keys := re.findall(r'<button[^>]* data-action="(?!lang:)([^"]+)"', html):
                html, presses = pressed(screen, unescape(chance.choice(keys))).html, presses + 1
    assert presses > 600


def test_a_teachers_edit_shows_and_cells_run_once_for_everyone(tmp_path):
    library = Library(copy_course(tmp_path, "both", trust=False).folder)
    path, log = tmp_path / "01_deck.ipynb", tmp_path / "ran"
    before, notebook = library.page("01_deck", "en"), json.loads(path.read_bytes())
    cells = [
        ("markdown", "Bring **scissors** ![](attachment:a.png)"),
        (
            "code",
            f"from escoba import *\nwith open({str(log)!r}, 'a') as f: f.write('x')\ncards('7o')",
        ),
        ("code", "1 / 0"),
        ("code", "from escoba import widgets\nwidgets.teacher_desk()"),
        ("code", "widgets.room()"),
        ("code", "widgets.drill('capture')"),
    ]
    pasted = {"attachments": {"a.png": {"image/png": "QUJD"}}}
    notebook["cells"][:0] = [
        {"cell_type": kind, "metadata": {}, "source": source, **pasted} for kind, source in cells
    ]
    path.write_text(json.dumps(notebook))
    page = library.page("01_deck", "en")
    assert "<strong>scissors</strong>" in page.html and "data:image/png;base64,QUJD" in page.html
    assert page.html.count("could not be shown") == 1 and 'data-card="7o"' in page.html
    assert len(page.recipes) == len(before.recipes) + 1
    for lang in ("en", "fa", "en"):
        boards = Tab(lang).show(new_boards(tmp_path), library.page("01_deck", lang))["boards"]
    assert log.read_text() == "x" and "Did you mean captures" in next(iter(boards.values()))

    path.write_text("{")
    assert library.page("01_deck", "en").html == before.html


def test_boards_keep_their_state_across_languages_and_within_the_limit(library, tmp_path):
    learner, tab = new_boards(tmp_path), Tab("en")

    def first_board(lang):
        return next(
            iter(Tab(lang).show(learner, library.page("02_fifteen", lang))["boards"].items())
        )

    board, _ = first_board("en")
    tab.show(learner, library.page("02_fifteen", "en"), {"board": board, "key": "card:7c"})
    assert "es-picked" in first_board("fa")[1] and 'dir="rtl"' in first_board("fa")[1]
    for name in sorted(NAMES - {"02_fifteen"})[: open_boards.OPEN_PAGES]:
        tab.show(learner, library.page(name, "en"))
    assert "es-picked" not in first_board("en")[1]


def test_a_page_loads_no_jupyter(library):
    code = (
        "import sys, pathlib, escoba.room.server.room_server\n"
        "from escoba.pages.lesson_pages import Library\n"
        f"assert Library(pathlib.Path({str(library.folder)!r})).page('02_fifteen', 'fa').recipes\n"
        "assert not {'IPython', 'anywidget', 'ipywidgets'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
