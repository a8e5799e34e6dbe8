"""The short way is made of the lessons' own steps. Only its first and last passages are its own."""

import json
import re
from pathlib import Path

from escoba.course.lesson_parts import Cell, source_of
from escoba.text import languages

# By lesson, the English headings of the steps, in the order in which the short way has them.
STEPS = {
    "00_start": ["Make fifteen"],
    "01_deck": ["Printed number and value", "Take two away"],
    "02_fifteen": ["The rule", "Choose one way", "When nothing makes 15"],
    "03_round": ["Your first round", "Sitting down and dealing"],
    "05_points": ["Three points"],
    "06_primera": ["The best card of each suit", "Compare card by card"],
    "07_match": ["Five lines, always in the same order", "Tally a round"],
    "14_real_table": ["Five questions before the deal", "What is said during play"],
}


def _steps(lesson: Path) -> dict[str, list[Cell]]:
    """By English heading. A passage has a cell for each language, and ends with the English."""
    steps: dict[str, list[Cell]] = {}
    step: list[Cell] = []
    passage: list[Cell] = []
    for cell in json.loads(lesson.read_bytes())["cells"]:
        passage.append(cell)
        if cell["cell_type"] == "markdown" and cell["metadata"]["tags"] != ["en"]:
            continue
        if heading := re.search("(?m)^## (.+)", source_of(cell)):
            step = steps[heading[1]] = []
        step += passage
        passage = []
    return steps


def short_way(path: Path) -> str:
    """The notebook at `path`, with the steps as the lessons beside it have them now."""
    notebook, own = json.loads(path.read_bytes()), len(languages())
    cells = notebook["cells"][:own]
    for name, headings in STEPS.items():
        steps = _steps(path.with_name(f"{name}.ipynb"))
        cells += [cell for heading in headings for cell in steps[heading]]
    cells += notebook["cells"][-own:]
    notebook["cells"] = [cell | {"id": f"c{number:02}"} for number, cell in enumerate(cells)]
    for count, cell in enumerate((c for c in notebook["cells"] if c["cell_type"] == "code"), 1):
        cell["execution_count"] = count
        for output in (each for each in cell["outputs"] if "execution_count" in each):
            output["execution_count"] = count
    return json.dumps(notebook, indent=1, ensure_ascii=False, sort_keys=True) + "\n"
