"""Give a pupil's work in one quiz to another, and put it back exactly where it lay.

The room's files are filed anew. All else stays as it is, and gets a note.
"""

from collections.abc import Collection
from pathlib import Path

from escoba.classroom.classes.roster import Pupil
from escoba.classroom.grading.choices import changing_choices
from escoba.classroom.grading.evidence import Copy, evidence_in
from escoba.classroom.quiz.key import HAND_INS
from escoba.classroom.stored import plain_name
from escoba.files import move_file


def refile(folder: Path, marks: Collection[str], source: Pupil, target: Pupil) -> None:
    own = [each for each in evidence_in(folder).work[source.key] if each.mark in marks]
    with changing_choices(folder) as choices:
        for work in own:
            if isinstance(work, Copy) and work.in_room and work.path:
                _file_under(folder, work.path, target.key)
            else:
                choices.moved[work.mark] = f"{target.key}/{choices.moved.get(work.mark, '')}"


def take_back(folder: Path, marks: Collection[str], holder: Pupil) -> None:
    """`marks` are those that the work had before it went to `holder`."""
    origins = {Path(mark).name: Path(mark).parent.name for mark in marks}
    held = evidence_in(folder).work[holder.key]
    with changing_choices(folder) as choices:
        for work in held:
            if isinstance(work, Copy) and work.in_room and work.path:
                if work.path.name in origins:
                    _file_under(folder, work.path, plain_name(origins[work.path.name]))
            elif work.mark in marks:
                choices.moved[work.mark] = choices.moved.get(work.mark, "").partition("/")[2]


def _file_under(folder: Path, path: Path, key: str) -> None:
    (own := folder / HAND_INS / key).mkdir(exist_ok=True)
    move_file(path, own / path.name)
