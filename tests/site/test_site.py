import json
import re
import shutil
import threading
from pathlib import Path
from urllib.parse import unquote

import pytest
from axe_playwright_python.sync_playwright import Axe
from nbformat.v4 import new_code_cell
from playwright.sync_api import expect

from escoba.course.copying import lessons_folder
from escoba.site import build_site
from tests.browser.boards import overflowing, pick, press
from tests.browser.lab import LESSON, start
from tests.classroom import school
from tests.course.small import write_lesson
from tests.screens.answers import keys_for

pytestmark = pytest.mark.site
PATIENT = {"timeout": 120_000}
QUESTIONS = """
import hashlib, json
from escoba import Round, shuffled_deck
from escoba.bots import bot
from escoba.drills import SKILLS, question
asked = [question(skill, level, 7).to_data() for skill in SKILLS for level in (1, 3)]
move = bot("expert", seed=1).choose(Round.start(shuffled_deck(seed=7)).view())
digest = hashlib.sha256(json.dumps([asked, str(move)]).encode()).hexdigest()
"""


def live(page, address=None):
    if address:
        page.goto(address)
    page.locator(f'{LESSON}[data-escoba="started"]').wait_for()
    expect(page.locator("#escoba-notice")).to_be_hidden()


def open_file(page, site, path):
    page.goto(f"{site.url}en/?lesson=none")
    expect(page.locator("#escoba-notice")).to_contain_text("no such lesson", use_inner_text=True)
    page.locator("#escoba-open").set_input_files(path)
    page.locator(f"{LESSON} .jp-Cell").first.wait_for()
    start(page)


def answer_a_drill(page):
    """Any answer counts toward progress. The first drill is about a card's value."""
    board = page.locator(".escoba").first
    if board.locator('[data-action="number"]').count():
        board.locator('[data-action="number"]').fill("7")
        press(board, "confirm")
    else:
        board.locator('[data-action^="option:"], [data-action="nothing"]').first.click()
    board.locator(".es-status .es-note").first.wait_for()


def downloaded(page, key):
    with page.expect_download() as download:
        press(page, key)
    return Path(download.value.path())


def answers_kept(page):
    return downloaded(page, "export").read_text().count('"answer"')


def test_a_lesson_reads_while_python_loads_and_then_comes_alive(site, page, request):
    arrived = threading.Event()
    request.addfinalizer(arrived.set)
    site.before = lambda path: "jlab_core" in path and arrived.wait(60)
    site.sent.clear()
    page.goto(site.url)
    page.locator("section[lang=fa] .escoba-go").click(no_wait_after=True)
    expect(page.frame_locator("#escoba-preview").locator("h1")).to_be_visible(**PATIENT)
    expect(page.locator("#escoba-notice")).to_contain_text("بارگیری می‌شوند", use_inner_text=True)
    arrived.set()

    live(page)
    assert not page.evaluate("isSecureContext")
    board = page.locator(".escoba").first
    pick(board, "7c", "5o", "3e")
    press(board, "confirm")
    expect(board.locator(".es-status .es-good")).to_be_visible()
    assert overflowing(board) == []
    assert sum(size for _, size in site.sent) < 25e6
    assert page.title() == page.locator("h1").inner_text().strip()

    page.locator('a[data-lesson][href="01_deck.ipynb"]').click()
    expect(page).to_have_url(re.compile("fa/index.html.lesson=01_deck"))
    page.locator('.jp-RenderedMarkdown a[href*="02_fifteen.ipynb"]').click()
    expect(page).to_have_url(re.compile("lesson=02_fifteen"))


def test_a_match_against_expert(site, page):
    live(page, f"{site.url}en/?lesson=play")
    page.locator('[data-action="opponent"]').select_option("expert")
    press(page, "deal")
    hand = page.locator('[data-zone="hand"] button[data-card]')
    for held in (3, 2):
        expect(page.locator('[data-action="confirm"]')).to_be_visible(**PATIENT)
        expect(hand).to_have_count(held)
        press(page, "hint")
        advised = page.locator("button.es-card.es-hint")
        advised.first.wait_for()
        pick(page, *advised.evaluate_all("cards => cards.map(card => card.dataset.card)"))
        press(page, "confirm")
        expect(hand).to_have_count(held - 1, **PATIENT)


def test_every_lesson_runs_and_a_seed_means_the_same_as_in_cpython(site, page, tmp_path):
    cells = [
        new_code_cell("".join(cell["source"]), metadata={"jupyter": {"source_hidden": True}})
        for path in sorted((site.folder / "en").glob("*.ipynb"))
        for cell in json.loads(path.read_bytes())["cells"]
        if cell["cell_type"] == "code"
    ]
    cells.append(
        new_code_cell('assert "print" in get_ipython().kernel.complete("prin", 4)["matches"]')
    )
    write_lesson(tmp_path / "all.ipynb", *cells, new_code_cell(f"{QUESTIONS}print(digest)"))
    open_file(page, site, tmp_path / "all.ipynb")
    exec(QUESTIONS, here := {})
    expect(page.locator(".jp-OutputArea-output").last).to_have_text(here["digest"], **PATIENT)
    assert (
        page.locator('[data-mime-type$="stderr"], [data-mime-type$="error"]').all_inner_texts()
        == []
    )


def test_a_quiz_is_taken_here_and_graded_on_the_laptop(site, page, tmp_path):
    [paper] = school.make(tmp_path, names=["Ana"]).papers
    open_file(page, site, tmp_path / f"quiz/students/{paper.stem}.ipynb")
    for place, question in enumerate(paper.questions):
        press(page, f"go:{place + 1}", *keys_for(question, question.answer))
        page.locator('[data-action="next"]').wait_for()
    page.reload()
    start(page)
    press(page, "finish")
    assert school.scores(tmp_path, downloaded(page, "download")) == ["4"]

    page.locator("#escoba-open").set_input_files(tmp_path / "grades.csv")
    expect(page.locator("#escoba-notice")).to_contain_text("not a notebook", use_inner_text=True)


def test_a_newer_store_is_left_alone_and_the_learner_is_told(site, page):
    page.goto(site.url)
    opened = """([name, version]) => new Promise((done) => {
        indexedDB.open(name, version ?? undefined).onsuccess = ({ target: { result } }) =>
            done([result.version, result.objectStoreNames.length]);
    })"""
    page.evaluate(opened, ["escoba /school/escoba/", 2])
    live(page, f"{site.url}en/?lesson=practice")
    answer_a_drill(page)
    expect(page.locator(".escoba").first).to_contain_text("Progress cannot be saved")
    assert page.evaluate(opened, ["escoba /school/escoba/", None]) == [2, 0]


def test_a_failed_download_is_explained(site, page):
    archive = site.folder / "python/stdlib.bin"
    away = archive.rename(site.folder / "away")
    try:
        page.goto(f"{site.url}en/")
        notice = page.locator("#escoba-notice")
        expect(notice).to_contain_text("could not be loaded", use_inner_text=True, **PATIENT)
        expect(page.locator("h1")).to_be_visible()
    finally:
        away.rename(archive)


def test_plain_pages_need_no_script_and_link_up(site, page):
    for path in site.folder.glob("[ef][na]/*.html"):
        html = path.read_text(encoding="utf-8")
        assert path.name == "index.html" or "<script" not in html
        for link in re.findall(r'href="(?!data:|https?:)([^"?#]+)', html):
            assert (path.parent / unquote(link)).is_file(), (path.name, link)
    for name in ("", "fa/contents.html", "fa/06_primera.html", "en/12_python.html"):
        page.goto(site.url + name)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, name
        found = Axe().run(page).response["violations"]
        assert [each["id"] for each in found if each["impact"] in ("serious", "critical")] == []


def test_progress_and_typed_code_outlast_tabs_reloads_and_a_rebuild(
    site, page, tmp_path, monkeypatch
):
    live(page, f"{site.url}fa/?lesson=practice")
    other = page.context.new_page()
    live(other, f"{site.url}en/?lesson=practice")
    answer_a_drill(other)
    answer_a_drill(page)
    assert answers_kept(other) == 2
    other.goto(f"{site.url}en/?lesson=02_fifteen")
    other.locator(".cm-content", has_text="from escoba import captures").fill("'my ' + 'own'")

    lessons = shutil.copytree(lessons_folder(), tmp_path / "lessons")
    fifteen = lessons / "02_fifteen.ipynb"
    fifteen.write_bytes(fifteen.read_bytes().replace(b"# Lesson 2:", b"# Better lesson 2:"))
    monkeypatch.setattr("escoba.course.copying.lessons_folder", lambda: lessons)
    build_site(site.folder)

    live(other, f"{site.url}en/index.html?lesson=02_fifteen")
    expect(other.locator("h1")).to_contain_text("Better lesson 2")
    expect(other.locator(".jp-OutputArea-output", has_text="'my own'")).to_have_count(1)
    other.close()
    page.reload()
    live(page)
    expect(page.locator(LESSON)).not_to_contain_text("model not found")
    assert answers_kept(page) == 2
    laptop = Path(__file__).parents[1] / "samples/escoba-progress-1.jsonl"
    page.locator('[data-action="import"]').set_input_files(laptop)
    page.locator(".escoba", has=page.locator('[data-action="import"]')).locator(
        ".es-status .es-good"
    ).wait_for()
    assert answers_kept(page) == 2
    press(page, "switch")  # to the learner whose name the file bears
    expect(page.locator('[data-action="switch"]')).to_have_count(0)
    assert answers_kept(page) == laptop.read_text().count('"answer"')
