"""Pages as a printer gets them."""

import re

import pytest

from escoba.classroom.classes.folders import Classes
from escoba.classroom.desk.plans import PLANS, plan_pack
from escoba.classroom.paper.kit import KIT, table_print
from escoba.classroom.paper.looks import Look
from escoba.classroom.paper.printing import page as whole_file
from escoba.classroom.paper.worksheets import drawn, sheet_and_answers
from escoba.drills import SKILLS
from escoba.long_tasks import finish
from escoba.text import msg
from tests.browser.boards import overflowing
from tests.browser.lab import open_lesson, start
from tests.classroom.school import quiz

pytestmark = pytest.mark.parametrize(
    "lang", ["fa", pytest.param("en", marks=pytest.mark.before_release)]
)
NAMES = ["Ana", "محمدامیرحسین میرزاآقازادهٔ طباطبایی اصفهانی نژاد", "Bijan", "Cyra"]


def count(pdf):
    return len(re.findall(rb"/Type /Page\b", pdf))


def pages_of(page, content):
    """The same on A4 and Letter. Questions lie inside the pages that we cut, so none is split."""
    page.emulate_media(media="print")
    page.set_viewport_size({"width": 711, "height": 1000})  # A4 within its margins
    page.set_content(content.decode())
    assert overflowing(page.locator("main")) == []
    assert page.locator(".question:not(.page *)").count() == 0
    a4 = page.pdf(prefer_css_page_size=True)
    page.add_style_tag(content="@page { size: letter }")
    letter = page.pdf(prefer_css_page_size=True)
    assert b"/MediaBox [0 0 594.9" in a4 and b"/MediaBox [0 0 612" in letter
    assert count(a4) == count(letter) == page.locator(".page").count()
    return count(a4)


@pytest.mark.parametrize(
    ("name", "most"), [("captures", 1), ("one_class", 1), ("scoring", 2), ("final", 3)]
)
def test_a_ready_quiz_fits(page, tmp_path, lang, name, most):
    (tmp_path / "class.csv").write_text("\n".join(["name", *NAMES]), encoding="utf-8")
    assert (
        quiz("make", name, "--roster", tmp_path / "class.csv", "--out", tmp_path, "--lang", lang)
        == 0
    )
    most += (name, lang) == ("final", "en")
    pages = pages_of(page, (tmp_path / "teacher/sheets.html").read_bytes())
    assert pages <= most * len(NAMES) + (name == "final")  # one name takes two lines
    pages_of(page, (tmp_path / "teacher/key-sheets.html").read_bytes())
    page.goto((tmp_path / "teacher/key.html").as_uri())
    assert count(page.pdf(prefer_css_page_size=True)) == 1


def test_the_deck_takes_five_pages_and_the_tables_sheets_one(page, lang):
    assert [pages_of(page, table_print(name, lang, "ink")) for name in KIT] == [5, 1, 1, 1]
    assert pages_of(page, table_print("deck", lang, "colour", backs=True)) == 10


def test_no_question_of_any_skill_and_level_is_split(page, lang):
    """The two languages share the skills."""
    for skill in [*SKILLS][lang == "en" :: 2]:
        count = 2 if skill == "best_move" else 5
        asked = [each for level in range(1, 6) for each in drawn(skill, level, count, 1)]
        sheets = sheet_and_answers(msg("Worksheet"), asked, Look(lang, "colour"))
        pages_of(page, whole_file(skill, lang, sheets))


def test_a_plans_cover_gives_the_true_page_numbers(page, tmp_path, lang):
    for name in PLANS:
        total = pages_of(
            page,
            finish(plan_pack(Classes(tmp_path).find_or_add("7A", lang), name, 30, lang, "ink")),
        )
        last = page.locator(".page").first.locator("tr").last.locator("td").nth(1).inner_text()
        assert int(re.findall(r"\d+", last)[-1]) == total


@pytest.mark.before_release
def test_jupyterlab_prints_the_whole_lesson(course, page, lang):
    lesson = open_lesson(page, course(lang), "02_fifteen.ipynb")
    start(page)
    height = lesson.locator(".jp-WindowedPanel-outer").evaluate("node => node.scrollHeight")
    page.emulate_media(media="print")
    assert not page.locator("#jp-MainMenu").is_visible()
    assert count(page.pdf(format="A4")) >= height // 1300 >= 3


def test_the_key_to_two_forms_of_one_page_takes_two(page, tmp_path, lang):
    (listed := tmp_path / "class.csv").write_text(
        "\n".join(["name", *(f"Pupil {n}" for n in range(30))])
    )
    words = "--forms", "2", "--class", "7A", "--dir", tmp_path, "--roster", listed, "--lang", lang
    for name in ("captures", "one_class"):
        assert quiz("make", name, *words) == 0
    keys = [path.read_bytes() for path in tmp_path.glob("classes/7A/quizzes/*/teacher/key.html")]
    assert [pages_of(page, key) for key in keys] == [2, 2]
