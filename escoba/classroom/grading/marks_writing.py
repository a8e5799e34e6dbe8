"""The marks sheets that we write: a blank one to type in, and the desk's own."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path

from escoba.classroom import limits
from escoba.classroom.class_list.people_table import read_table, table_in
from escoba.classroom.grading import typed_marks
from escoba.classroom.grading.marks_sheet import (
    CAUSES,
    CODE,
    FILED_UNDER,
    ID,
    NAME,
    TOTAL,
    MarksSheet,
    is_grade_sheet,
    marks_files,
)
from escoba.classroom.grading.typed_marks import Marks
from escoba.classroom.quiz.key import MARKS, TYPED_MARKS, Key
from escoba.classroom.quiz.lettered_forms import FORM, letter
from escoba.classroom.quiz.papers import Paper
from escoba.classroom.spreadsheets.writing import Cell, csv_bytes
from escoba.classroom.user_files import read_file, words
from escoba.engine.errors import EscobaError
from escoba.files import write_atomically
from escoba.text import msg


def marks_sheet(key: Key, rows: Iterable[Marks], *, keys: bool = False) -> bytes:
    most = len(key.skills)
    lines: list[Sequence[Cell]] = [
        [*_header(key), *[words(t, key.lang) for t in (FILED_UNDER, CAUSES)] * keys]
    ]
    for marks in rows:
        each = [
            None if mark is None else typed_marks.added([mark])
            for mark in marks.each or [None] * most
        ]
        total = words(msg("absent"), key.lang) if marks.absent else marks.total
        person = marks.paper.person
        place = key.form_of(marks.paper) if marks.form is None else marks.form
        form = None if place is None else letter(place, key.lang)
        which = form if key.forms else marks.paper.code * (marks.paper.code in key.by_code)
        cells = [person.name, person.id, which, *each, None if marks.each else total]
        causes = " ".join(f"{number}:{mistake}" for number, mistake in marks.causes)
        lines.append([*cells, *[marks.row_name, causes] * keys])
    return csv_bytes(lines)


def blank_sheet(key: Key, papers: Iterable[Paper]) -> bytes:
    return marks_sheet(key, map(Marks, papers))


def _header(key: Key) -> list[Cell]:
    titles = NAME, ID, FORM if key.forms else CODE, TOTAL
    name, number, code, total = (words(title, key.lang) for title in titles)
    return [name, number, code, *range(1, len(key.skills) + 1), total]


def give_everyone_a_row(folder: Path, key: Key) -> Path | None:
    """A sheet that was typed in stays. Pupils who are on none then get one more: its path."""
    first = folder / MARKS
    if not first.exists() or is_untouched(first, key):
        write_atomically(first, blank_sheet(key, key.papers))
        return None
    listed = set()
    for path in set(marks_files(folder)) - {folder / TYPED_MARKS}:
        with suppress(EscobaError, OSError):
            sheet = MarksSheet(table_in(path), key)
            for line in [] if is_grade_sheet(sheet.table) else sheet.table.lines:
                with suppress(EscobaError):
                    listed.add(sheet.owner(line).pupil)
    if not (new := [paper for paper in key.papers if paper.pupil not in listed]):
        return None
    names = (first.with_stem(f"{first.stem}-{n}") for n in count(2))
    write_atomically(path := next(p for p in names if not p.exists()), blank_sheet(key, new))
    return path


def is_untouched(path: Path, key: Key) -> bool:
    """Whether it is a blank sheet just as we write them, for whatever list."""
    with suppress(EscobaError):
        data = read_file(path, limits.TABLE_FILE)
        blanks = [None] * (len(key.skills) + 1)
        rows = [[*line.cells[:3], *blanks] for line in read_table(data).lines]
        # A name or a form that was typed in is the teacher's work.
        kept = not key.forms or blank_sheet(key, key.papers).startswith(data)
        return kept and data == csv_bytes([_header(key), *rows])
    return False
