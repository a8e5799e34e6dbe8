"""What the teacher brings to the desk: hand-ins, and marks from paper."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path, PurePosixPath

from escoba.classroom.class_list.people_table import read_table, table_in
from escoba.classroom.class_list.person import Person
from escoba.classroom.classes.enrolling import typed_pupil
from escoba.classroom.classes.matching import Answers, Doubt, DoubtError
from escoba.classroom.classes.roster import Pupil
from escoba.classroom.grading.choices import Choices, changing_choices, digest
from escoba.classroom.grading.marks_sheet import MarksSheet, Row, is_grade_sheet, marks_sheet
from escoba.classroom.grading.typed_marks import Marks, agreed
from escoba.classroom.grading.walk_ins import key_with_walk_ins, with_walk_ins
from escoba.classroom.quiz.key import HAND_INS, TEACHER, TYPED_MARKS, Key
from escoba.classroom.stored import locked
from escoba.classroom.user_files import at, file_words
from escoba.engine.errors import UnreadableError
from escoba.files import write_atomically
from escoba.text import Message, msg


def keep_hand_in(folder: Path, name: str, content: bytes) -> None:
    """Store an upload under a safe name. It replaces nothing, and the same file is kept once."""
    given = PurePosixPath(name)
    # The end of a long name holds the paper's code.
    stem, suffix = file_words(given.stem[-38:]) or "file", file_words(given.suffix)[:8] or "file"
    with changing_choices(folder) as choices:
        choices.removed.discard(digest(content))
        for n in count(1):
            path = folder / HAND_INS / f"{stem}-{n}.{suffix}"
            if not path.exists():
                return write_atomically(path, content)
            if path.read_bytes() == content:
                return None


def add_pupil(folder: Path, person: Person, answers: Answers) -> Pupil:
    """To the quiz's class, or to its own roster."""
    with locked(folder / TEACHER):
        if (key := key_with_walk_ins(folder)).home:
            return key.home.add(person, answers)
        pupil = typed_pupil(key.roster, person, answers)
        replace(key, roster=key.roster.with_pupils(pupil)).write(folder)
    return pupil


def desk_marks(folder: Path, key: Key) -> list[Marks]:
    if not (path := folder / TYPED_MARKS).exists():
        return []
    with at(TYPED_MARKS):
        sheet = MarksSheet(table_in(path), key, Choices.read(folder).answers)
        rows = [*sheet.rows(exact=True)]
        for fault in (row for row in rows if not isinstance(row, Row)):  # or a press would drop it
            raise UnreadableError(fault.message() if isinstance(fault, Doubt) else fault)
    return [row.marks for row in rows if isinstance(row, Row)]


def change_marks(folder: Path, how: Callable[[Key, list[Marks]], tuple[Key, list[Marks]]]) -> Key:
    """`how` may add pupils to the key's roster too."""
    with locked(folder / TEACHER):
        key = key_with_walk_ins(folder)
        key, marks = how(key, before := desk_marks(folder, key))
        if not (key.home or key.issued):
            key.write(folder)
        if marks or before:
            kept = [each for each in marks if not each.is_blank]
            write_atomically(folder / TYPED_MARKS, marks_sheet(key, kept, keys=True))
    return key


def _replacing(old: Sequence[Marks], new: Sequence[Marks]) -> list[Marks]:
    """Marks that were moved to a pupil keep their trail when they are corrected."""
    trails = {each.paper.pupil: each.filed for each in reversed(old)}
    own = {each.paper.pupil: replace(each, filed=trails.get(each.paper.pupil, "")) for each in new}
    return [*(each for each in old if each.paper.pupil not in own), *own.values()]


def keep_marks(folder: Path, marks: Sequence[Marks]) -> Key:
    """Blank marks take that pupil's back."""
    return change_marks(folder, lambda key, old: (key, _replacing(old, marks)))


def keep_marks_sheet(folder: Path, data: bytes, answers: Answers) -> tuple[int, list[Message]]:
    """Gives the count of pupils, and each row that was refused or that replaced other marks."""
    if is_grade_sheet(table := read_table(data)):
        raise UnreadableError(msg("It is a grade sheet, not marks."))
    marks: dict[str, Marks] = {}
    notes: list[Message] = []

    def taking(key: Key, before: list[Marks]) -> tuple[Key, list[Marks]]:
        key = with_walk_ins(key, MarksSheet(table, key).people(), answers)
        rows = [*MarksSheet(table, key, answers).rows()]
        if doubts := [row for row in rows if isinstance(row, Doubt)]:
            raise DoubtError(doubts)
        notes.extend(row for row in rows if isinstance(row, Message))
        marks.update(_agreeing((row for row in rows if isinstance(row, Row)), notes))
        for old in before:
            first = key.roster.holder(old.filed.rpartition("/")[2])
            again = first and first.key != old.paper.pupil and marks.get(first.key)
            if again and again.agrees_with(old):
                names = {"a": str(again.paper.person), "b": str(old.paper.person)}
                notes.append(msg("The marks of {a} were moved to {b}, and stay there.", **names))
                del marks[again.paper.pupil]
        for old in before:
            if not (new := marks.get(old.paper.pupil, old)).agrees_with(old):
                said = {
                    "old": old.describe(),
                    "new": new.describe(),
                    "name": str(old.paper.person),
                }
                notes.append(msg("{name} had {old}, and now has {new}.", **said))
        return key, _replacing(before, [*marks.values()])

    change_marks(folder, taking)
    return len(marks), notes


def _agreeing(rows: Iterable[Row], notes: list[Message]) -> Iterator[tuple[str, Marks]]:
    """A pupil with two rows that disagree gets neither."""
    by_pupil = defaultdict(list)
    for row in rows:
        by_pupil[row.marks.paper.pupil].append(row)
    for pupil, own in by_pupil.items():
        if marks := agreed([row.marks for row in own]):
            yield pupil, marks
        else:
            said = {"numbers": [row.number for row in own], "name": str(own[0].marks.paper.person)}
            notes.append(msg("Rows {numbers} give {name} different marks, so none counts.", **said))
