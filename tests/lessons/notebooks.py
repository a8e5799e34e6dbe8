"""Read the lessons."""

from pathlib import Path

import nbformat

from escoba.progress.outline import LESSONS
from escoba.text import languages

FOLDER = Path(__file__).parents[2] / "lessons"


NOTEBOOKS = sorted(path for path in FOLDER.rglob("*.ipynb") if "checkpoints" not in str(path))


def passages(path):
    """Each passage, as language -> Markdown."""
    cells = [c for c in nbformat.read(path, 4).cells if c.cell_type == "markdown"]
    tags = [cell.metadata.get("tags") for cell in cells]
    assert tags == [[lang] for lang in languages()] * (len(cells) // len(languages()))
    sources = iter(cell.source for cell in cells)
    return [
        dict(zip(languages(), group, strict=True))
        for group in zip(*[sources] * len(languages()), strict=True)
    ]


def code(number):
    cells = nbformat.read(FOLDER / LESSONS[number].file, 4).cells
    return "\n".join(cell.source for cell in cells if cell.cell_type == "code")
