"""The labs as assignments, by the steps of docs/labs.md."""

import csv
import os
import re
import shlex
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import nbformat
import pytest

from escoba.exercises.__main__ import main
from escoba.progress.outline import LABS
from tests.lessons.labs import solutions

MANUAL = (Path(__file__).parents[2] / "docs/labs.md").read_text(encoding="utf-8")
EXAMPLE = "lab_4_last_deal"


def read(folder, lab):
    return nbformat.read(folder / lab / f"{lab}.ipynb", 4)


@pytest.mark.parametrize("lang", ["fa", "en", "both"])
def test_each_exercise_is_an_answer_and_a_test_and_no_passage_has_a_solution(tmp_path, lang):
    assert main([str(tmp_path), "--lang", lang]) == 0
    for lab in LABS:
        notebook = read(tmp_path / "source", lab)
        nbformat.validate(notebook)
        graded = [cell.metadata.nbgrader for cell in notebook.cells if "nbgrader" in cell.metadata]
        assert [each.grade_id for each in graded if each.solution] == [*solutions(lab)]
        points = sum(each.get("points", 0) for each in graded)
        assert re.search(rf"\| `{lab}` \|[^|]*\| {points} \|", MANUAL)
        prose = "".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
        assert not re.search(r"```|<details|\.ipynb|▶", prose)
        assert bool(re.search("[آ-ی]", prose)) == (lang != "en")


def test_a_lecturers_edits_are_kept(tmp_path, capsys):
    main([str(tmp_path)])
    path = tmp_path / "source" / EXAMPLE / f"{EXAMPLE}.ipynb"
    path.write_text("mine")
    assert main([str(tmp_path), "--lang", "en"]) == 0
    assert path.read_text() == "mine" and "there already" in capsys.readouterr().out
    assert main([str(path)]) == 1 and capsys.readouterr().err


def follow(block, folder, lab, lang):
    scripts = Path(sys.executable).parent
    for line in block.strip().splitlines():
        program, *words = shlex.split(line.replace(EXAMPLE, lab).replace("lang en", f"lang {lang}"))
        done = subprocess.run(
            [scripts / program, *words],
            cwd=folder,
            env=os.environ | {"PATH": f"{scripts}{os.pathsep}{os.environ['PATH']}"},
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == 0, done.stderr


def hand_in(folder, lab, student, sources):
    notebook = read(folder / "release", lab)
    for cell in notebook.cells:
        cell.source = sources.get(cell.metadata.get("nbgrader", {}).get("grade_id"), cell.source)
    (folder / "submitted" / student / lab).mkdir(parents=True)
    nbformat.write(notebook, folder / "submitted" / student / lab / f"{lab}.ipynb")


@pytest.mark.before_release
@pytest.mark.skipif(not find_spec("nbgrader"), reason="needs the test-grading extra")
@pytest.mark.parametrize(("lab", "lang"), [*zip(LABS, ["both", "en", "fa"] * 2, strict=True)])
def test_a_lecturer_hands_a_lab_out_and_grades_it(tmp_path, lab, lang):
    preparing, grading = re.findall(r"(?s)```sh\n(.*?)```", MANUAL)
    follow(preparing, tmp_path, lab, lang)
    right = solutions(lab)
    released = "\n".join(cell.source for cell in read(tmp_path / "release", lab).cells)
    assert released.count("raise NotImplementedError") == len(right)
    assert not any(solution.partition("\n")[2].strip() in released for solution in right.values())

    first = next(iter(right))
    endless = f"def {first}(*arguments):\n    while True:\n        pass"
    hand_in(tmp_path, lab, "ana", right)
    hand_in(tmp_path, lab, "mina", right | {first: endless})
    hand_in(tmp_path, lab, "omid", {f"{name}_test": "pass" for name in right})
    follow(grading, tmp_path, lab, lang)

    with (tmp_path / "grades.csv").open(encoding="utf-8") as file:
        scores = {row["student_id"]: float(row["score"]) for row in csv.DictReader(file)}
    assert scores == {"ana": len(right), "mina": len(right) - 1, "omid": 0}
    feedback = (tmp_path / "feedback/mina" / lab / f"{lab}.html").read_text(encoding="utf-8")
    assert "ran too long" in feedback
