"""Marks that were entered at the desk. A row stays under the pupil it was typed for, wherever it
is moved, so no correction can lose one.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from secrets import token_hex

from escoba.classroom.class_list.people_table import table_in
from escoba.classroom.classes.matching import Doubt
from escoba.classroom.classes.roster import Pupil
from escoba.classroom.grading.choices import Choices, changing_choices
from escoba.classroom.grading.marks_sheet import MarksSheet, Row
from escoba.classroom.grading.marks_writing import marks_sheet
from escoba.classroom.grading.typed_marks import Marks
from escoba.classroom.grading.walk_ins import key_with_walk_ins
from escoba.classroom.quiz.key import TYPED_MARKS, Key
from escoba.classroom.user_files import at
from escoba.engine.errors import UnreadableError
from escoba.files import write_atomically


class DeskMarks:
    def __init__(self, folder: Path, key: Key, choices: Choices) -> None:
        self.key, self.choices, self.rows = key, choices, list[Marks]()
        if (path := folder / TYPED_MARKS).exists():
            with at(TYPED_MARKS):
                for row in MarksSheet(table_in(path), key, choices.answers).rows(exact=True):
                    if not isinstance(row, Row):  # or the next press would drop it
                        raise UnreadableError(row.message() if isinstance(row, Doubt) else row)
                    self.rows.append(replace(row.marks, filed=row.marks.row_name))

    def holder(self, row: Marks) -> Pupil:
        return self.choices.moved_to(self.key, row.filed) or self.key.owner(row.paper)

    def is_moved(self, row: Marks) -> bool:
        return self.holder(row).key != self.key.owner(row.paper).key

    def of(self, pupil: Pupil) -> list[Marks]:
        """Those typed for this very pupil come first."""
        held = [row for row in self.rows if self.holder(row).key == pupil.key]
        return sorted(held, key=lambda row: not row.filed.startswith(pupil.key))

    def put(self, pupil: Pupil, marks: Marks) -> None:
        """Of several rows, it takes the place of one. It goes before an earlier choice."""
        held = self.of(pupil)
        if old := next(filter(marks.agrees_with, held), held[0] if held else None):
            paper = marks.paper if marks.paper.pupil == old.paper.pupil else old.paper
            self.rows[self.rows.index(old)] = replace(marks, paper=paper, filed=old.filed)
        else:
            self.rows.append(replace(marks, filed=f"{pupil.key}/{token_hex(4)}"))
        is_new = not old or old.digest != marks.digest
        had_choice = any(self.choices.of(self.key, p) for p in (pupil, self.key.owner(marks.paper)))
        if len(held) > 1 or (is_new and had_choice):
            self.choices.chosen[pupil.key] = marks.digest


@contextmanager
def changing_marks(folder: Path) -> Iterator[DeskMarks]:
    """Its key's roster may be given more pupils too."""
    with changing_choices(folder) as choices:
        desk = DeskMarks(folder, key_with_walk_ins(folder), choices)
        had_rows = bool(desk.rows)
        yield desk
        if not (desk.key.home or desk.key.issued):
            desk.key.write(folder)
        if desk.rows or had_rows:
            write_atomically(folder / TYPED_MARKS, marks_sheet(desk.key, desk.rows, keys=True))
