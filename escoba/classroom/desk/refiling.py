"""Give a pupil's work in one quiz to another, and put it back exactly where it lay.

The room's files are filed anew. All else stays as it is, and gets a note.
"""

from collections.abc import Collection
from pathlib import Path

from escoba.classroom.classes.roster import Pupil
from escoba.classroom.grading.choices import changing_choices
from escoba.classroom.grading.evidence import evidence_in
from escoba.classroom.grading.pieces import Copy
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
    with changing_choices(folder) as choices:
        for mark in marks:
            origin, _, name = mark.rpartition("/")
            for path in (folder / HAND_INS / key / name for key in holder.keys):
                if origin and path.is_file():
                    _file_under(folder, path, plain_name(origin))
            head, _, earlier = choices.moved.get(mark, "").partition("/")
            if head in holder.keys:
                choices.moved[mark] = earlier


def _file_under(folder: Path, path: Path, key: str) -> None:
    (own := folder / HAND_INS / key).mkdir(exist_ok=True)
    move_file(path, own / path.name)
