"""What every lesson's text must be. nbval runs their code."""

import json
import re

import nbformat
import pytest

from escoba.course.lesson_parts import NBCONVERT_STYLE
from escoba.course.notebooks import in_language
from escoba.engine.typed import plain
from escoba.text import language
from tests.lessons.notebooks import NOTEBOOKS, passages
from tests.text.typography import faults

each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)


def sums(text):
    return re.findall(r"\d+(?: [+−×] \d+)+ = \d+", plain(text))


def links(text):
    return re.findall(r"\]\(([^)]+)\)", text)


@each_notebook
def test_every_passage_is_in_every_language(path):
    for passage in passages(path):
        for lang, text in passage.items():
            assert text.startswith(f'<div dir="{language(lang).direction}" lang="{lang}">\n\n')
            assert text.endswith("\n\n</div>")
            assert re.findall(r"(?m)^#+ ", text) == re.findall(r"(?m)^#+ ", passage["en"])
            assert (sums(text), links(text)) == (sums(passage["en"]), links(passage["en"]))
        assert re.search("[آ-ی]", passage["fa"])
        assert not re.search("[آ-ی]", passage["en"])


@each_notebook
def test_the_persian_keeps_to_the_typography(path):
    persian = [passage["fa"].replace(NBCONVERT_STYLE, "") for passage in passages(path)]
    assert [fault for text in persian for fault in faults(text)] == []


@each_notebook
def test_the_first_passage_has_the_style_for_nbconvert(path):
    assert all(NBCONVERT_STYLE in text for text in passages(path)[0].values())


@each_notebook
def test_sums_add_up_and_links_lead_somewhere(path):
    english = "\n".join(passage["en"] for passage in passages(path))
    for written in sums(english):
        assert eval(written.replace("−", "-").replace("×", "*").replace("=", "==")), written
    assert [link for link in links(english) if not (path.parent / link).is_file()] == []


@each_notebook
def test_outputs_are_committed_as_pictures(path):
    notebook = nbformat.read(path, 4)
    assert all(cell.outputs for cell in notebook.cells if cell.cell_type == "code")
    assert "widget-view" not in path.read_text(encoding="utf-8")
    assert "widgets" not in notebook.metadata


@each_notebook
def test_an_english_copy_holds_no_persian(path):
    for cell in json.loads(in_language(path.read_bytes(), "en"))["cells"]:
        pictures = [o["data"].get("text/html", "") for o in cell.get("outputs", ()) if "data" in o]
        shown = "".join(part for each in (cell["source"], *pictures) for part in each)
        marked = re.sub(r'<(t[dh]|span|bdi)\b[^>]* lang="fa".*?</\1>', "", shown)  # a glossary
        assert not re.findall("[آ-ی]+", marked)
