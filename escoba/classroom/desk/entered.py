"""What the teacher brings to the desk: hand-ins, and marks from paper."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count
from pathlib import Path, PurePosixPath

from escoba.classroom.class_list.people_table import read_table
from escoba.classroom.class_list.person import Person
from escoba.classroom.classes.enrolling import typed_pupil
from escoba.classroom.classes.matching import Answers, Doubt, DoubtError
from escoba.classroom.classes.roster import Pupil
from escoba.classroom.desk.desk_marks import changing_marks
from escoba.classroom.grading.choices import changing_choices, digest
from escoba.classroom.grading.marks_sheet import MarksSheet, Row, is_grade_sheet
from escoba.classroom.grading.typed_marks import Marks, agreed
from escoba.classroom.grading.walk_ins import key_with_walk_ins, with_walk_ins
from escoba.classroom.quiz.key import HAND_INS, TEACHER
from escoba.classroom.stored import locked
from escoba.classroom.user_files import file_words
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


def keep_marks_sheet(folder: Path, data: bytes, answers: Answers) -> tuple[int, list[Message]]:
    """Gives the count of pupils, and each row that was refused or that replaced other marks."""
    if is_grade_sheet(table := read_table(data)):
        raise UnreadableError(msg("It is a grade sheet, not marks."))
    with changing_marks(folder) as desk:
        people = [*MarksSheet(table, desk.key).people()]
        trial = with_walk_ins(replace(desk.key, home=None), people, answers)  # it adds nobody yet
        rows = [*MarksSheet(table, trial, answers).rows()]
        if doubts := [row for row in rows if isinstance(row, Doubt)]:
            raise DoubtError(doubts)
        key = desk.key = with_walk_ins(desk.key, people, answers)
        if key.roster != trial.roster:  # another program has changed the class meanwhile
            rows = [*MarksSheet(table, key, answers).rows()]
        notes, taken = [row for row in rows if isinstance(row, Message)], 0
        moved = [row for row in desk.rows if desk.is_moved(row)]
        # Nothing tells whether the sheet has been put right since, or still has the old names.
        unclear = {each for row in moved for each in (row.paper.pupil, desk.holder(row).key)}
        for new in _agreeing((row for row in rows if isinstance(row, Row)), notes):
            held, name = desk.of(pupil := key.owner(new.paper)), str(new.paper.person)
            is_news = not any(map(new.agrees_with, held))
            if is_news and pupil.key in unclear:
                why = msg("Marks were moved to or from {name}, so enter theirs above.", name=name)
                notes.append(why)
                continue
            if is_news and held:
                said = {"old": held[0].describe(), "new": new.describe(), "name": name}
                notes.append(msg("{name} had {old}, and now has {new}.", **said))
            if pupil.key not in unclear:
                desk.put(pupil, new)
            taken += 1
    return taken, notes


def _agreeing(rows: Iterable[Row], notes: list[Message]) -> Iterator[Marks]:
    """A pupil with two rows that disagree gets neither."""
    by_pupil = defaultdict(list)
    for row in rows:
        by_pupil[row.marks.paper.pupil].append(row)
    for own in by_pupil.values():
        if marks := agreed([row.marks for row in own]):
            yield marks
        else:
            said = {"numbers": [row.number for row in own], "name": str(own[0].marks.paper.person)}
            notes.append(msg("Rows {numbers} give {name} different marks, so none counts.", **said))
