"""The steps of docs/contributing.md, on a copy of the project."""

import json
import re
import shutil

import polib

from escoba.course.copying import lessons_folder
from tests.course.small import passages, read
from tests.test_packaging import ROOT, python
from tools.lesson_text import lesson_lines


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


def test_a_lesson_reads_as_short_text_in_a_diff():
    data = (lessons_folder() / "02_fifteen.ipynb").read_bytes()
    text = "\n".join(lesson_lines(json.loads(data)))
    assert "[4c]" in text and "# Lesson 2" in text and "svg" not in text
    assert len(text) < len(data) / 10
