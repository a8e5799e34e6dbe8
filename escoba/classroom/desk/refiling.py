"""Give a pupil's work in one quiz to another, and take it back. A note does it: no file moves."""

from collections.abc import Collection
from pathlib import Path

from escoba.classroom.classes.roster import Pupil
from escoba.classroom.grading.choices import changing_choices
from escoba.classroom.grading.evidence import evidence_in
from escoba.classroom.grading.pieces import digests, holders


def refile(folder: Path, marks: Collection[str], source: Pupil, target: Pupil) -> None:
    """What stays is not asked about later. Of a parted paper, it keeps the teacher's word."""
    own = evidence_in(folder).work[source.key]
    with changing_choices(folder) as choices:
        for work in own:
            staying = [part for part in work.parts if part.mark not in marks]
            for part in (each for each in work.parts if each.mark in marks):
                choices.moved[part.mark] = f"{target.key}/{choices.moved.get(part.mark, '')}"
                if staying and (mark := choices.changed.get(holders(part)[0])) is not None:
                    choices.changed |= {holders(part)[0]: None, holders(staying[-1])[0]: mark}
            if staying and choices.chosen.get(source.key) in digests(work):
                choices.chosen[source.key] = staying[0].digest
            if staying and ":" in work.mark:
                choices.moved.setdefault(work.mark, "")


def take_back(folder: Path, marks: Collection[str], holder: Pupil) -> None:
    with changing_choices(folder) as choices:
        for mark in marks:
            head, _, earlier = choices.moved.get(mark, "").partition("/")
            if head in holder.keys:
                choices.moved[mark] = earlier
