"""What copying needs to know about notebooks: their languages, their edits and their trust."""

import hashlib
import json
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from escoba.course.lesson_parts import Cell
from escoba.course.manifest import BOTH, shown_languages
from escoba.drawing.markup import only_language
from escoba.text import languages
from escoba.text.languages import SOURCE


def in_language(notebook: bytes, lang: str) -> bytes:
    """The notebook without the passages and captions of other languages."""
    content = json.loads(notebook)
    cells = [*_chosen(content["cells"], shown_languages(lang))]
    if lang == BOTH and cells == content["cells"]:
        return notebook
    for cell in cells if lang != BOTH else ():
        for output in cell.get("outputs", ()):
            data = output.get("data", {})
            if "text/html" in data:
                html = only_language("".join(data["text/html"]), lang)
                data["text/html"] = html.splitlines(keepends=True)
    return (json.dumps(content | {"cells": cells}, indent=1, ensure_ascii=False) + "\n").encode()


def _chosen(cells: Iterable[Cell], langs: Sequence[str]) -> Iterator[Cell]:
    """English ends each passage, and stands in for a language that the passage lacks."""
    lacking = set(langs)
    for cell in cells:
        tagged = set(cell["metadata"].get("tags", ())) & set(languages())
        if not tagged or tagged & set(langs) or (SOURCE in tagged and lacking):
            yield cell
        lacking = lacking - tagged if tagged and SOURCE not in tagged else set(langs)


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def sources_digest(data: bytes) -> str:
    """A digest of a notebook's non-empty cells, or of all of any other file."""
    try:
        cells = [(cell["cell_type"], "".join(cell["source"])) for cell in json.loads(data)["cells"]]
    except (ValueError, LookupError, TypeError, RecursionError):
        return digest(data)
    return digest(json.dumps([cell for cell in cells if cell[1].strip()]).encode())


def sign(notebooks: Iterable[bytes]) -> bool:
    """Tell this user's Jupyter to trust these contents. False if it cannot keep that."""
    from jupyter_core.paths import jupyter_data_dir
    from nbformat import reads
    from nbformat.sign import NotebookNotary

    try:
        Path(jupyter_data_dir()).mkdir(mode=0o700, parents=True, exist_ok=True)
        with NotebookNotary(data_dir=jupyter_data_dir()) as notary:
            for notebook in notebooks:
                notary.sign(reads(notebook.decode(), as_version=4))
    except (OSError, sqlite3.Error):
        return False
    return True
