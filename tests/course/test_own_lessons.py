"""A teacher's own notebooks: on the home page and the site, and never in the room."""

import json

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from escoba import widgets
from escoba.cli import main
from escoba.course.own_lessons import own_lessons
from escoba.pages.lesson_pages import Library
from escoba.site.site_lessons import gather_lessons
from tests.course.small import contents, passages, write_lesson

SECRET = new_markdown_cell("# SECRET")


@pytest.fixture
def course(tmp_path):
    folder = tmp_path / "course"
    write_lesson(folder / "week #1.ipynb", *passages("# هفتهٔ اول", "# Week *one* & two"))
    write_lesson(folder / "extra.ipynb", new_markdown_cell("```\n# no\n```\n\n## تمرین بیشتر"))
    (folder / "escoba-course.json").write_text('{"version": 1, "lang": "both"}')
    for name in (
        "_notes", "teacher", "teacher-Copy1", "home.mine", "01_deck.new2", "extra-Copy1", "index",
        "classes/7A/quizzes/one/students/sara", ".ipynb_checkpoints/extra-checkpoint",
    ):  # fmt: skip
        write_lesson(folder / f"{name}.ipynb", SECRET)
    for n, code in enumerate(
        ["take_quiz({})", "widgets.room()", "teacher_desk()", "open('classes/7A/marks.csv')"]
    ):
        write_lesson(folder / f"work{n}.ipynb", SECRET, new_code_cell(code))
    write_lesson(folder / "Untitled.ipynb", new_code_cell("SECRET"))
    for name in ("broken.ipynb", "progress/sara.jsonl", "key.json"):
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text("SECRET")
    return folder


def test_the_home_page_lists_lessons_under_their_first_heading(course, monkeypatch):
    assert own_lessons(course) == {
        "extra": {"fa": "تمرین بیشتر", "en": "تمرین بیشتر"},
        "week #1": {"fa": "هفتهٔ اول", "en": "Week one & two"},
    }
    monkeypatch.chdir(course)
    home = widgets.home()
    assert "هفتهٔ اول" in home.html and 'href="week%20%231.ipynb"' in home.html
    home.press("lang:en")
    assert "Week one &amp; two" in home.html and "SECRET" not in home.html


def test_the_site_gets_those_lessons_and_nothing_else(course, tmp_path):
    notebook = json.loads((course / "extra.ipynb").read_bytes())
    notebook["metadata"]["widgets"] = {"state": "SECRET"}
    (course / "extra.ipynb").write_text(json.dumps(notebook))
    said = []
    gathered = contents(gather_lessons(tmp_path / "gathered", course, said.append))
    assert {"extra.ipynb", "week #1.ipynb", "01_deck.ipynb"} <= {path.name for path in gathered}
    assert [path for path, data in gathered.items() if b"SECRET" in data] == []
    left_out = {each.values["name"] for each in said if "why" in each.values}
    assert {"_notes.ipynb", "work0.ipynb", "Untitled.ipynb", "broken.ipynb"} <= left_out


def test_a_site_needs_a_course_folder(tmp_path, capsys):
    assert main(["site", str(tmp_path / "site"), "--dir", str(tmp_path)]) == 2
    assert "is not a course folder" in capsys.readouterr().err


def test_the_app_serves_them_in_any_language_and_the_room_does_not(course):
    write_lesson(course / "only.ipynb", passages("# فقط فارسی", "")[0])
    app, room = Library(course, own_computer=True), Library(course)
    assert "فقط فارسی" in app.page("only", "en").html
    assert '<div dir="rtl" lang="fa">' in app.page("extra", "fa").html
    assert room.page("extra", "fa") is None
