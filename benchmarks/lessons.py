"""How long each notebook takes to run on its own, the kernel's start included."""

import os
import tempfile
from statistics import median
from time import perf_counter

import nbformat
from nbclient import NotebookClient

from escoba.progress.outline import LESSONS
from tests.lessons.notebooks import NOTEBOOKS


def seconds(path):
    with tempfile.TemporaryDirectory() as folder:
        os.environ["ESCOBA_PROGRESS_DIR"] = folder
        began = perf_counter()
        NotebookClient(nbformat.read(path, 4)).execute(cwd=folder)
        return perf_counter() - began


if __name__ == "__main__":
    taken = {path.name: median(seconds(path) for _ in range(3)) for path in NOTEBOOKS}
    usual = median(taken[lesson.file] for lesson in LESSONS)
    for name, each in taken.items():
        print(f"{name:20} {each:.1f} s, {each / usual:.2f} times the usual lesson")
