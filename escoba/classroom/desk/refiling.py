"""Give a pupil's work in one quiz to another, and put it back exactly where it lay.

Files that are ours are filed anew. The teacher's own stay as they are, and get a note.
"""

from collections.abc import Collection, Mapping
from dataclasses import replace
from pathlib import Path

from escoba.classroom.classes.roster import Pupil
from escoba.classroom.desk.entered import change_marks
from escoba.classroom.grading.choices import OF_WORK, changing_choices
from escoba.classroom.grading.evidence import Copy, Typed, evidence_in
from escoba.classroom.grading.typed_marks import Marks
from escoba.classroom.quiz.key import HAND_INS, Key
from escoba.classroom.stored import plain_name
from escoba.files import move_file


def refile(folder: Path, marks: Collection[str], source: Pupil, target: Pupil) -> None:
    trails = {}
    for work in (each for each in evidence_in(folder).work[source.key] if each.mark in marks):
        if isinstance(work, Copy) and work.in_room and work.path:
            _file_under(folder, work.path, target.key)
        elif isinstance(work, Typed) and work.at_desk:
            trails[work.mark] = f"{target.key}/{work.mark}"
        else:
            with changing_choices(folder) as choices:
                choices.moved[work.mark] = f"{target.key}/{choices.moved.get(work.mark, '')}"
    _refile_desk_marks(folder, trails)


def take_back(folder: Path, marks: Collection[str], holder: Pupil) -> None:
    """`marks` are those that the work had before it went to `holder`."""
    trails, origins = {}, {Path(mark).name: Path(mark).parent.name for mark in marks}
    for work in evidence_in(folder).work[holder.key]:
        if isinstance(work, Copy) and work.in_room and work.path:
            if work.path.name in origins:
                _file_under(folder, work.path, plain_name(origins[work.path.name]))
        elif isinstance(work, Typed) and work.at_desk:
            if (earlier := work.mark.partition("/")[2]) in marks:
                trails[work.mark] = earlier
        elif work.mark in marks:
            with changing_choices(folder) as choices:
                if earlier := choices.moved.pop(work.mark, "").partition("/")[2]:
                    choices.moved[work.mark] = earlier
    _refile_desk_marks(folder, trails)


def _file_under(folder: Path, path: Path, key: str) -> None:
    (own := folder / HAND_INS / key).mkdir(exist_ok=True)
    move_file(path, own / path.name)


def _refile_desk_marks(folder: Path, trails: Mapping[str, str]) -> None:
    def refiled(key: Key, marks: Marks) -> Marks:
        trail = trails.get(marks.filed or marks.paper.pupil, "")
        if not (pupil := key.roster.holder(trail)):
            return marks
        form = key.form_of(marks.paper) if marks.form is None else marks.form
        return replace(marks, paper=key.paper_of(pupil, marks.paper), form=form, filed=trail)

    if trails:
        change_marks(folder, lambda key, rows: (key, [refiled(key, each) for each in rows]))
        with changing_choices(folder) as choices:
            names = {OF_WORK + old: OF_WORK + new for old, new in trails.items()}
            choices.changed = {names.get(name, name): n for name, n in choices.changed.items()}
