"""Make and grade the final quiz, of 20 questions, with the real commands."""

import os
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from subprocess import DEVNULL, Popen

from escoba.classroom.quiz.hand_in import SUFFIX, HandIn
from escoba.drills.questions import as_data
from escoba.engine.chance import Chance
from tests.classroom.school import read_key


def timed(*words):
    """Seconds on the clock, seconds of processor time, and peak memory in MB."""
    began = time.perf_counter()
    process = Popen(
        [sys.executable, "-m", "escoba", "quiz", *words], stdout=DEVNULL, stderr=DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, words
    return time.perf_counter() - began, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def hand_in(folder, inbox):
    """Everyone answers everything, most of it wrongly, which costs more to explain."""
    inbox.mkdir()
    for paper in read_key(folder).papers:
        chance = Chance(paper.code)
        given = {
            str(n): as_data(chance.choice(q.choices())) for n, q in enumerate(paper.questions, 1)
        }
        (inbox / f"{paper.stem}{SUFFIX}").write_bytes(HandIn.of(paper, given).to_bytes())


def run(people):
    with tempfile.TemporaryDirectory() as name:
        roster, folder, inbox = (Path(name, part) for part in ("class.csv", "quiz", "in"))
        roster.write_text("name\n" + "".join(f"Pupil {n}\n" for n in range(people)))
        made = timed("make", "final", "--lang", "fa", "--roster", roster, "--out", folder)
        # In a process of its own: a child's peak memory starts from its parent's.
        assert Popen([sys.executable, "-m", "benchmarks.classroom", folder, inbox]).wait() == 0
        return made, timed("grade", folder, inbox, "--out", Path(name, "grades.csv"))


if __name__ == "__main__" and sys.argv[1:]:
    hand_in(*map(Path, sys.argv[1:]))
elif __name__ == "__main__":
    for people, repeats in ((40, 3), (400, 1)):
        runs = zip(*(run(people) for _ in range(repeats)), strict=True)
        for command, figures in zip(("make", "grade"), runs, strict=True):
            clock, processor, memory = map(median, zip(*figures, strict=True))
            print(f"{command} {people}: {clock:.2f} s ({processor:.2f} s of CPU), {memory:.0f} MB")
