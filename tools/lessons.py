"""`python -m tools.lessons [NOTEBOOK...]` runs the lessons, and saves them with their pictures."""

import json
import os
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from nbclient import NotebookClient

from escoba.course.copying import lessons_folder
from escoba.course.lesson_parts import with_nbconvert_style
from escoba.launch import strip_widgets
from escoba.progress.outline import SHORT_WAY
from escoba.text import languages
from tools.short_way import short_way


def add_style(notebook: nbformat.NotebookNode) -> None:
    """Each language's first passage carries what nbconvert's page needs."""
    for lang in languages():
        first = next(cell for cell in notebook.cells if cell.metadata.get("tags") == [lang])
        first.source = with_nbconvert_style(first.source)


def refresh(path: Path) -> bool:
    """Whether it changed. It runs in an empty folder, so that nobody's progress shows."""
    notebook = nbformat.read(path, as_version=4)
    metadata = dict(notebook.metadata)
    with TemporaryDirectory() as folder:
        client = NotebookClient(notebook, record_timing=False, store_widget_state=False)
        client.extra_arguments = ["--log-level=ERROR"]
        client.execute(cwd=folder, env=os.environ | {"ESCOBA_PROGRESS_DIR": folder})
    notebook.metadata = nbformat.from_dict(metadata)  # without this machine's Python version
    strip_widgets(notebook)
    add_style(notebook)
    text = nbformat.writes(notebook) + "\n"
    changed: bool = json.loads(text) != json.loads(path.read_bytes())
    if changed:
        path.write_bytes(text.encode())
    return changed


if __name__ == "__main__":
    paths = [*map(Path, sys.argv[1:])] or sorted(lessons_folder().glob("*.ipynb"))
    with ProcessPoolExecutor(2) as pool:
        for path, is_new in zip(paths, pool.map(refresh, paths), strict=True):
            print(f"{path.name}: {'refreshed' if is_new else 'unchanged'}")
    for path in lessons_folder().glob(f"{SHORT_WAY}.ipynb"):
        path.write_bytes(short_way(path).encode())
