"""The labs as nbgrader's source notebooks. nbgrader removes the solutions, and does the grading."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from escoba.course.copying import lessons_folder
from escoba.course.lesson_parts import Cell, source_of, without_start
from escoba.course.notebooks import in_language
from escoba.files.disk import write_atomically
from escoba.progress.outline import LABS

_FOLDED = re.compile(r"(?s)\n*<details>.*?```python\n(.*?)```.*?</details>")
_LINK_TO_LESSON = re.compile(r"\[([^\]]*)\]\([^)]*\.ipynb\)")
# By the function that an exercise's cell ends with: its module, and what must hold of its result.
_TESTS = {
    "check": ("escoba.exercises", "result"),
    "tournament": ("escoba.bots", "result.interval[0] > 0"),
}


def write_sources(folder: Path, lang: str) -> list[Path]:
    """Write `source/LAB/LAB.ipynb` for each lab that has none yet. Gives those written."""
    written = []
    for name in LABS:
        path = folder / "source" / name / f"{name}.ipynb"
        if not path.exists():
            text = json.dumps(source_notebook(name, lang), indent=1, ensure_ascii=False)
            path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, f"{text}\n".encode())
            written.append(path)
    return written


def source_notebook(name: str, lang: str) -> dict[str, Any]:
    """A lab in which each exercise is an answer cell, and a test that is worth a point."""
    lab: dict[str, Any] = json.loads(
        in_language((lessons_folder() / f"{name}.ipynb").read_bytes(), lang)
    )
    return lab | {"cells": [*_cells(lab["cells"])]}


def _cells(cells: list[Cell]) -> Iterator[Cell]:
    solution = ""
    for cell in cells:
        source = source_of(cell)
        if cell["cell_type"] == "markdown":
            if folded := _FOLDED.search(source):
                solution = folded[1]
            passage = without_start(_FOLDED.sub("", source))
            yield cell | {"source": _LINK_TO_LESSON.sub(r"\1", passage)}
        elif solution:
            yield from _exercise(solution, call=source.splitlines()[-1])
            solution = ""
        else:
            yield cell | {"outputs": [], "execution_count": None}


def _exercise(solution: str, call: str) -> Iterator[Cell]:
    head, *body = solution.splitlines()
    name, tester = head.removeprefix("def ").partition("(")[0], call.partition("(")[0]
    module, condition = _TESTS[tester]
    answer = [head, "    ### BEGIN SOLUTION", *body, "    ### END SOLUTION"]
    test = [f"from {module} import {tester}", "", f"result = {call}"]
    test += [f"assert {condition}, result", "result"]
    yield _code(name, answer, solution=True, grade=False, locked=False)
    yield _code(f"{name}_test", test, solution=False, grade=True, locked=True, points=1)


def _code(name: str, lines: list[str], **role: int) -> Cell:
    return {
        "cell_type": "code",
        "execution_count": None,
        "id": name,
        "metadata": {"nbgrader": {"grade_id": name, "schema_version": 3, "task": False, **role}},
        "outputs": [],
        "source": "\n".join(lines),
    }
