"""The site in a browser. It is one module, so that it is built once."""

import json
import os
import re
import threading
from pathlib import Path
from urllib.parse import unquote

import pytest
from nbformat.v4 import new_code_cell
from playwright.sync_api import expect

from escoba.drills import SKILLS, puzzles
from escoba.pages.lesson_pages import NAMES
from tests.browser.boards import overflowing, pick, press, serious_findings, step
from tests.browser.lab import LESSON, start
from tests.classroom import school
from tests.course.small import write_lesson
from tests.screens.answers import keys_for
from tests.site.visiting import PATIENT, answer_a_drill, answers_kept, downloaded, live, started

pytestmark = pytest.mark.site
STORED = sorted(school.SAMPLES.glob("site-storage-*.json"))
QUESTIONS = """
import hashlib, json
from escoba import Round, shuffled_deck
from escoba.bots import bot
from escoba.drills import SKILLS, question
asked = [question(skill, level, 7).to_data() for skill in SKILLS for level in (1, 3)]
move = bot("expert", seed=1).choose(Round.start(shuffled_deck(seed=7)).view())
digest = hashlib.sha256(json.dumps([asked, str(move)]).encode()).hexdigest()
"""


def test_a_lesson_reads_while_python_loads_and_python_outlasts_it(site, page, request):
    arrived = threading.Event()
    request.addfinalizer(arrived.set)
    site.before = lambda path: "/wasm-" in path and arrived.wait(60)
    site.sent.clear()
    page.goto(site.url)
    page.locator("section[lang=fa] .escoba-go").click()
    page.locator('main a[href*="00_start"]').first.click()
    expect(page.locator(".escoba-still").first).to_contain_text("فقط یک عکس")
    expect(page.locator("#escoba-notice")).to_contain_text("بارگیری", use_inner_text=True)
    step(page, "خلاصه")
    page.locator("a[rel=next]").click()
    expect(page.locator("h1")).to_contain_text("درس ۱")
    page.go_back()
    page.go_back()
    arrived.set()

    live(page)
    assert not page.evaluate("isSecureContext")
    board = page.locator(".escoba").first
    pick(board, "7c", "5o", "3e")
    press(board, "confirm")
    expect(board.locator(".es-status .es-good")).to_be_visible()
    assert overflowing(page.locator("main")) == [] and serious_findings(page, "html") == []
    assert sum(size for _, size in site.sent) < 7e6

    site.sent.clear()
    step(page, "خلاصه")
    page.locator("a[rel=next]").click()
    expect(page).to_have_url(re.compile("fa/index.html.lesson=01_deck"))
    page.locator('[data-action="card:12b"]').first.wait_for()
    assert (
        page.title().replace("\u2068", "").replace("\u2069", "") == page.locator("h1").inner_text()
    )
    assert len(re.findall(rb"/Type /Page\b", page.pdf())) > 3
    page.go_back()
    page.go_back()
    expect(board.locator(".es-status .es-good")).to_be_visible()
    assert site.sent == []


def test_every_page_and_skill_runs_on_the_trimmed_python(site, page):
    live(page, f"{site.url}fa/?lesson=none")
    for name in sorted(NAMES - {"home"}):
        page.locator(f'main a[href="?lesson={name}"]').click()
        page.locator(".escoba-neighbours").wait_for(state="attached")
        assert page.locator("main .escoba-notice, [data-board]:empty").count() == 0, name
        page.go_back()
        expect(page.locator(".escoba-neighbours")).to_have_count(0)
    page.get_by_role("link", name="خانه", exact=True).first.click()
    page.locator(".escoba").get_by_role("link", name="تمرین هفته").click()
    pick(page, "4c", "4b", "7c")
    press(page, "confirm")
    expect(page.locator(".es-status .es-good")).to_be_visible()
    live(page, f"{site.url}en/?lesson=rule_card")
    assert "</html>" in downloaded(page, "print:fa").read_text(encoding="utf-8")
    page.get_by_role("link", name="Practice").first.click()
    board = page.locator(".escoba").first
    board.locator("summary").click()
    for skill, about in SKILLS.items():
        board.locator('[data-action="skill"]').select_option(skill)
        expect(board.locator(".es-chips").first).to_contain_text(
            re.sub("[\u2066-\u2069]", "", about.title.english())
        )
        press(board, "hint")
        board.locator(".es-status .es-note").wait_for()


def test_a_learners_path_runs_on_the_trimmed_python(site, page):
    live(page, f"{site.url}en/index.html?lesson=home&homework=puzzles.1.20260101.20990101")
    page.get_by_role("link", name="1 puzzle").click()
    page.locator('[data-zone="table"]').wait_for()
    shown = page.locator("button[data-card]").evaluate_all("all => all.map(e => e.dataset.card)")
    daily = next(p for p in puzzles() if {*map(str, (*p.view.hand, *p.view.table))} == {*shown})
    wrong = next(move for move in daily.view.legal_moves() if move != daily.answer)
    pick(page, *map(str, (wrong.card, *wrong.taken)))
    press(page, "confirm", "analysis")
    page.locator('[data-action^="try:"]').first.wait_for(**PATIENT)
    page.get_by_role("link", name="Home").click()
    expect(page.locator(".es-homework")).to_contain_text("Done")
    page.locator("#escoba-unkept button").click()
    page.get_by_label("Your name").fill("Sara")
    with page.expect_download() as download:
        press(page, "named-export")
    assert download.value.suggested_filename.startswith("escoba-sara-")
    page.get_by_role("link", name="I know this game").click()
    press(page, "nothing")
    page.locator('[data-action="next"]').wait_for()


@pytest.mark.before_release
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


@pytest.mark.before_release
def test_every_notebook_runs_and_a_seed_means_the_same_as_in_cpython(site, page, tmp_path):
    cells = [
        new_code_cell("".join(cell["source"]), metadata={"jupyter": {"source_hidden": True}})
        for path in sorted((site.folder / "en").glob("*.ipynb"))
        if path.name.isascii()  # not the teacher's own, which fails on purpose
        for cell in json.loads(path.read_bytes())["cells"]
        if cell["cell_type"] == "code"
    ]
    cells.append(
        new_code_cell('assert "print" in get_ipython().kernel.complete("prin", 4)["matches"]')
    )
    write_lesson(tmp_path / "all.ipynb", *cells, new_code_cell(f"{QUESTIONS}print(digest)"))
    live(page, f"{site.url}en/?lesson=12_python")
    page.locator(".escoba-to-code a").click()
    page.locator(f"{LESSON} .jp-Cell").first.wait_for()
    with page.expect_navigation():
        page.locator("#escoba-open").set_input_files(tmp_path / "all.ipynb")
    page.locator(f"{LESSON} .jp-Cell").first.wait_for()
    start(page)
    exec(QUESTIONS, here := {})
    expect(page.locator(".jp-OutputArea-output").last).to_have_text(here["digest"], **PATIENT)
    assert (
        page.locator('[data-mime-type$="stderr"], [data-mime-type$="error"]').all_inner_texts()
        == []
    )


def answer_questions(page, paper, places):
    for place in places:
        question = paper.questions[place]
        press(page, f"go:{place + 1}", *keys_for(question, question.answer))
        page.locator('[data-action="next"]').wait_for()


def test_a_quiz_is_taken_without_running_its_code_and_graded_on_the_laptop(site, page, tmp_path):
    [paper] = school.make(tmp_path, names=["Ana"]).papers
    path = tmp_path / f"quiz/students/{paper.stem}.ipynb"
    path.write_text(path.read_text().replace("from escoba", "raise SystemExit; from escoba"))
    live(page, f"{site.url}en/?lesson=quiz")
    chooser = page.locator("input[type=file]:not([accept])").last
    chooser.set_input_files(path)
    answer_questions(page, paper, range(4))
    chooser.set_input_files(tmp_path / "class.csv")
    expect(page.get_by_role("alert")).to_contain_text("not a quiz")
    press(page, "dismiss")
    expect(page.get_by_role("alert")).to_have_count(0)
    page.reload()
    assert school.scores(tmp_path, downloaded(page, "download")) == ["4"]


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


def test_saving_goes_on_after_the_database_has_failed(site, page):
    page.add_init_script("navigator.standalone = true")  # an iPhone's home screen
    live(page, f"{site.url}en/?lesson=01_deck")
    page.locator("#escoba-empty button").click()
    expect(page.locator("label", has=page.locator('[data-action="import"]'))).to_be_in_viewport()
    [worker] = page.workers
    worker.evaluate("""() => {
        const real = IDBDatabase.prototype.transaction;
        self.failures = 3;
        IDBDatabase.prototype.transaction = function (...how) {
            if (self.failures-- > 0) throw new DOMException("lost", "UnknownError");
            return real.apply(this, how);
        };
    }""")
    answer_a_drill(page)
    expect(page.locator("#escoba-empty")).to_be_hidden()
    worker.evaluate(
        "async () => { while (failures >= 0) await new Promise(r => setTimeout(r, 99)) }"
    )
    assert answers_kept(page) == 1
    live(page, f"{site.url}en/?lesson=practice")
    assert answers_kept(page) == 1


def test_a_failed_download_and_an_old_browser_are_told_apart(site, page):
    notice = page.locator("#escoba-notice")
    archive = next(site.folder.glob("python/core-*"))
    away = archive.rename(site.folder / "away")
    try:
        page.goto(f"{site.url}en/")
        expect(notice).to_contain_text("could not be loaded", use_inner_text=True, **PATIENT)
        expect(page.locator('main a[href*="00_start"]').first).to_be_visible()
    finally:
        away.rename(archive)
    page.add_init_script("delete window.DecompressionStream")
    page.goto(f"{site.url}en/?lesson=03_round")
    expect(notice).to_contain_text("too old", use_inner_text=True)
    notice.get_by_role("link").click()
    expect(page).to_have_url(re.compile("03_round.html"))


def test_plain_pages_need_no_script_and_link_up(site, page):
    for path in site.folder.glob("[ef][na]/*.html"):
        html = path.read_text(encoding="utf-8")
        assert path.name == "index.html" or "<script" not in html
        for link in re.findall(r'href="(?!data:|https?:)([^"?#]+)', html):
            assert (path.parent / unquote(link)).is_file(), (path.name, link)
    for name in ("", "fa/contents.html", "fa/06_primera.html", "en/12_python.html"):
        page.goto(site.url + name)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, name
        assert serious_findings(page, "html") == []
    page.goto(f"{site.url}en/00_start.html")
    answer = page.locator("details").first
    expect(answer.locator("b")).to_be_hidden()
    answer.locator("summary").click()
    expect(answer.locator("b")).to_contain_text("seven of cups")


@pytest.mark.parametrize("sample", STORED, ids=lambda path: path.stem)
def test_all_that_a_released_site_stored_is_still_there(site, page, sample):
    """Each sample is a browser's storage after a match, a drill, some code and half a quiz."""
    kept = json.loads(sample.read_bytes())
    origin = {"origin": site.url.removesuffix("/school/escoba/"), **kept["stored"]}
    page.context.set_storage_state({"cookies": [], "origins": [origin]})
    page.goto(site.url + kept["quiz"])
    expect(page.locator("[data-answered]")).to_have_count(2, **PATIENT)
    page.get_by_role("link", name="Home").click()
    assert answers_kept(page) == 1
    page.get_by_role("link", name="Match", exact=True).click()
    press(page, "resume:0")
    expect(page.locator('[data-zone="hand"] .es-card')).to_have_count(3)
    started(page, f"{site.url}en/notebook/?lesson=02_fifteen")
    expect(page.locator(".jp-OutputArea-output", has_text="'my own'")).to_have_count(1)


def test_two_tabs_share_progress_which_can_be_taken_away(site, page):
    live(page, f"{site.url}fa/?lesson=practice")
    other = page.context.new_page()
    live(other, f"{site.url}en/?lesson=practice")
    expect(other.locator("#escoba-unkept")).to_be_hidden()
    answer_a_drill(other)
    answer_a_drill(page)
    assert answers_kept(other) == 2
    with other.expect_download() as download:
        other.locator("#escoba-unkept button").click()
    assert download.value.path().read_text().count('"answer"') == 2
    other.close()
    page.reload()
    laptop = Path(__file__).parents[1] / "samples/escoba-progress-1.jsonl"
    page.locator('[data-action="import"]').set_input_files(laptop)
    page.locator(".escoba", has=page.locator('[data-action="import"]')).locator(
        ".es-status .es-good"
    ).wait_for()
    assert answers_kept(page) == 2
    press(page, "switch")  # to the learner whose name the file bears
    expect(page.locator('[data-action="switch"]')).to_have_count(0)
    assert answers_kept(page) == laptop.read_text().count('"answer"')


def publish_anew(folder):
    """As a rebuild would, in a moment: a new edition, whose pages bear a mark."""
    old = (folder / "escoba/edition.txt").read_text()
    (folder / "escoba" / old).rename(folder / "escoba/newer")
    pages = [*folder.glob("index.html"), *folder.glob("*/index.html")]
    for path in (*pages, folder / "escoba/edition.txt", folder / "service_worker.js"):
        text = path.read_text(encoding="utf-8").replace(old, "newer")
        path.write_text(text.replace("<main", "<main data-newer"), encoding="utf-8")


def test_installed_it_needs_no_connection_and_a_new_build_waits_for_the_next_lesson(
    site, browser, page
):
    for path in site.folder.rglob("*"):
        os.utime(path, (1e9, 1e9))  # a browser reuses old files for long, without asking
    live(page, f"{site.url}en/?lesson=02_fifteen")
    with browser.new_context(viewport={"width": 360, "height": 740}) as context:
        home = f"http://127.0.0.1:{site.server_port}/school/escoba/"  # as secure as https
        live(phone := context.new_page(), f"{home}en/")
        phone.wait_for_function("navigator.serviceWorker.controller")
        session = context.new_cdp_session(phone)
        faults = session.send("Page.getInstallabilityErrors")["installabilityErrors"]
        assert [each for each in faults if each["errorId"] != "in-incognito"] == []
        site.before = lambda path: 1 / 0  # the server hangs up
        site.sent.clear()
        phone.goto(home)
        phone.locator("section[lang=fa] .escoba-go").click()
        live(phone)
        live(phone, f"{home}en/?lesson=practice")
        answer_a_drill(phone)
        assert site.sent == []
        site.before = lambda path: None

        publish_anew(site.folder)
        phone.evaluate("""async () => {
            const found = await (await navigator.serviceWorker.ready).update();
            while (!found.waiting) await new Promise(next => setTimeout(next, 50));
        }""")
        expect(phone.locator(".es-status .es-note").first).to_be_visible()
        phone.get_by_role("link", name="Home").click()
        phone.wait_for_function("performance.getEntriesByType('navigation')[0].type === 'reload'")
        phone.locator('a[data-lesson][href="02_fifteen.ipynb"]').click(**PATIENT)
        expect(phone.locator("main[data-newer] h1")).to_contain_text("Lesson 2")
        assert len(phone.evaluate("caches.keys()")) == 1
        phone.go_back()
        assert answers_kept(phone) == 1

    page.goto("about:blank")
    page.goto(f"{site.url}en/?lesson=02_fifteen")  # on plain http, from the browser's old copy
    expect(page.locator("main[data-newer] h1")).to_contain_text("Lesson 2", **PATIENT)
