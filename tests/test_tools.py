"""The steps of docs/contributing.md, on a copy of the project."""

import json
import re
import shutil

import polib

from escoba.course.copying import lessons_folder
from tests.course.small import passages, read
from tests.project import ROOT, python
from tools.lesson_text import lesson_lines
from tools.transcript import transcripts


def test_a_new_language_changes_no_folder_and_falls_back_on_english(tmp_path):
    for name in ("escoba", "tools"):
        shutil.copytree(ROOT / name, tmp_path / name)
    (tmp_path / "lessons").mkdir()
    lesson = shutil.copy(lessons_folder() / "play.ipynb", tmp_path / "lessons/00_start.ipynb")

    def run(*words):
        return python(*words, cwd=tmp_path, PYTHONPATH=str(tmp_path))

    assert re.fullmatch(
        r"de: \d+ to translate\nfa: 0 to translate\n", run("-m", "tools.messages", "de")
    )
    catalogue = polib.pofile(str(tmp_path / "escoba/locale/de/screens.po"))
    entry = catalogue.find("Play a match")
    assert entry.occurrences == [("escoba/screens/table/match_table.py", "")]
    entry.msgstr = "Eine Partie"
    catalogue.save()
    content = json.loads(lesson.read_bytes())
    content["cells"].insert(0, passages("", "Hallo")[1] | {"metadata": {"tags": ["de"]}})
    lesson.write_text(json.dumps(content))
    assert "refreshed" in run("-m", "tools.lessons")

    code = """
import os, sys
from escoba.course import copy_course
from escoba.widgets import play
for folder, lang in (("old", None), ("new", "de")):
    os.chdir(copy_course(os.path.join(sys.argv[1], folder), lang, trust=False).folder)
    print(play().lang)
"""
    assert run("-c", code, tmp_path).split() == ["fa", "de"]
    old, new = (read(tmp_path / name / lesson.name).cells for name in ("old", "new"))
    assert [cell.metadata.get("tags") for cell in old] == [["fa"], ["en"], None, ["fa"], ["en"]]
    assert [cell.metadata.get("tags") for cell in new] == [["de"], None, ["en"]]
    assert "Eine Partie" in new[1].outputs[0].data["text/html"]
    assert "Eine Partie" not in "\n".join(lesson_lines({"cells": old}))


def test_a_new_drill_is_one_file_and_one_entry(tmp_path):
    shutil.copytree(ROOT / "escoba", tmp_path / "escoba")
    (tmp_path / "lessons").symlink_to(ROOT / "lessons")
    steps = (ROOT / "docs/contributing.md").read_text(encoding="utf-8")
    drill, listing = re.findall(r"```(?:python|text)\n(.*?)```", steps, re.DOTALL)
    (tmp_path / "escoba/drills/deck/highest.py").write_text(drill)
    needed, entry = listing.strip().split("\n\n")
    skills = tmp_path / "escoba/drills/skills.py"
    text = skills.read_text().replace("\nLEVELS = ", f"\n{needed}\nLEVELS = ")
    skills.write_text(text.replace("        Skill(Capture", f"{entry}\n        Skill(Capture"))
    (tmp_path / "q.toml").write_text('title = "T"\nlang = "en"\n[[questions]]\nskill = "highest"')
    code = """
from pathlib import Path
from escoba import widgets
from escoba.cli import main
board = widgets.drill("highest", seed=1, lang="en")
board.press("number", str(max(card.rank for card in board.panel.attempt.question.shown)))
board.press("confirm")
assert "printed numbers" in board.html and "The highest card" in widgets.progress(lang="en").html
assert not main("quiz make q.toml --forms 1 --out quiz".split())
assert not main("quiz export q.toml --format moodle --out bank.xml".split())
for shown in (widgets.projector("highest", lang="en").html, *(
    Path(name).read_text() for name in ("quiz/teacher/sheets.html", "bank.xml")
)):
    print("What is the highest card worth?" in shown)
"""
    assert python("-c", code, cwd=tmp_path, PYTHONPATH=str(tmp_path)).split()[-3:] == ["True"] * 3


def test_learners_are_told_what_the_transcripts_say():
    for path, content in transcripts().items():
        assert path.read_text(encoding="utf-8") == content, "run python -m tools.transcript"


def test_a_lesson_reads_as_short_text_in_a_diff():
    data = (lessons_folder() / "02_fifteen.ipynb").read_bytes()
    text = "\n".join(lesson_lines(json.loads(data)))
    assert "[4c]" in text and "# Lesson 2" in text and "svg" not in text
    assert len(text) < len(data) / 10
