"""Screens without Jupyter, and for many learners in one process."""

import re
import subprocess
import sys

from escoba import Rules
from escoba.progress.store import Progress
from escoba.screens.learning.practice import Drill
from escoba.screens.screen import Screen, Visit


def drill(folder, name, lang):
    visit = Visit(Progress(folder / f"{name}.jsonl", name), (lang,), folder)
    return Screen(lambda given: Drill(given.learner, ["captures"], 1, 7, Rules()), visit)


def test_each_screen_has_its_own_learner_and_language(tmp_path, progress_folder):
    ana, bijan = drill(tmp_path, "Ana", "fa"), drill(tmp_path, "Bijan", "en")
    assert 'dir="rtl"' in ana.draw().html and "Bijan" in bijan.draw().html
    ana.receive({"key": "nothing"})
    assert [each.visit.learner.revision for each in (ana, bijan)] == [1, 0]
    assert not progress_folder.exists()


def test_a_drawing_is_sent_once_and_again_to_a_page_that_lacks_it(tmp_path):
    screen = drill(tmp_path, "Ana", "en")
    first = screen.draw()
    assert set(first.art) == set(re.findall(r'data-art="(\w+)"', first.html))
    assert screen.receive({"key": "hint"}).art == {}
    assert list(screen.receive({"lacks": [min(first.art)]}).art) == [min(first.art)]


def test_an_error_stands_beside_its_control(tmp_path):
    screen = drill(tmp_path, "Ana", "en")
    screen.draw()
    html = screen.receive({"key": "confirm"}).html
    assert html.index('"confirm"') < html.index('role="alert"') < html.index("<details")


def test_the_screens_load_no_jupyter():
    code = """
import importlib, pkgutil, sys
import escoba.screens as screens
for each in pkgutil.walk_packages(screens.__path__, "escoba.screens."):
    importlib.import_module(each.name)
print(*{name.split(".")[0] for name in sys.modules}, "escoba.screens.table.playing" in sys.modules)
"""
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert loaded.endswith("True\n")
    assert not re.findall("anywidget|ipy|IPython|jupyter|traitlets|nbformat|tornado", loaded)
