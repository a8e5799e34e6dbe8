"""The HTML export, with the configuration that the launcher writes."""

import json
import re

import nbformat
from bs4 import BeautifulSoup
from ipywidgets import HBox, Label, Tab
from nbconvert import HTMLExporter
from traitlets.config import Config

from escoba import widgets
from escoba.course.copying import lessons_folder
from escoba.launch import write_configuration
from escoba.widgets.boxes import box_html

UNSAFE = """<img src="x" onerror="ran()"><script>ran()</script><iframe src="ran"></iframe>
<a href="javascript:ran()">a</a> <a href=" DaTa:text/html,ran()">b</a>"""


def test_a_sanitized_export_has_pictures_and_no_start_script_or_folded_code(tmp_path):
    write_configuration(tmp_path)
    config = Config(json.loads((tmp_path / "jupyter_server_config.json").read_bytes()))
    lesson = nbformat.read(lessons_folder() / "02_fifteen.ipynb", 4)
    lesson.cells[3:] = [nbformat.v4.new_markdown_cell(UNSAFE)]
    html, _ = HTMLExporter(config=config, sanitize_html=True).from_notebook_node(lesson)
    page = BeautifulSoup(html, "html.parser")
    assert page.select_one('[style*="border-radius"] img[data-card="4c"]')["src"].startswith("data")
    assert page.select_one('[dir="rtl"] > h1') and page.select_one('[dir="ltr"] > h1')
    assert not re.search("▶|<img|widgets|text-align", page.main.get_text())
    assert "ran" not in re.findall(r"\w+", str(page.main))
    assert not page.select('[src^="http"]')


def test_a_box_of_boards_has_their_pictures():
    board = widgets.capture("4c", "1o 3e 4b 7c")
    html = box_html(HBox([Label("<mine>"), Tab([board], titles=["First"])]))
    assert board.still() in html and "&lt;mine&gt;" in html and "First" in html
    assert box_html(HBox([Label("no board")])) is None
