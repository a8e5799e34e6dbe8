"""The blank marks sheets that we write for the teacher to type in."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path

from escoba.classroom.class_list.people_table import table_in
from escoba.classroom.classes.folders import ClassFolder
from escoba.classroom.classes.roster import Pupil
from escoba.classroom.grading.marks_sheet import (
    CODE,
    ID,
    NAME,
    TOTAL,
    MarksSheet,
    is_grade_sheet,
    is_marks_name,
)
from escoba.classroom.grading.owners import Owners
from escoba.classroom.grading.seen_files import note_ours, seen_files
from escoba.classroom.grading.sheet_intake import own_source, set_source_apart
from escoba.classroom.quiz.answer_key import TEACHER, AnswerKey
from escoba.classroom.quiz.lettered_forms import FORM, letter
from escoba.classroom.quiz.papers import Paper
from escoba.engine.errors import EscobaError
from escoba.files import sizes
from escoba.files.disk import write_atomically
from escoba.files.spreadsheets.writing import CellValue, csv_bytes, xlsx_bytes
from escoba.files.stored import digest
from escoba.files.user_files import read_file, words

_SUFFIXES = (".csv", ".xlsx")


def blank_sheet(answer_key: AnswerKey, papers: Iterable[Paper], suffix: str) -> bytes:
    titles = NAME, ID, FORM if answer_key.forms else CODE, TOTAL
    *about, total = (words(title, answer_key.lang) for title in titles)
    most = len(answer_key.quiz.skills)
    rows: list[Sequence[CellValue]] = [[*about, *range(1, most + 1), total]]
    for paper in papers:
        which = paper.code if paper.code in answer_key.by_code else None
        if answer_key.forms:
            place = answer_key.form_of(paper)
            which = None if place is None else letter(place, answer_key.lang)
        rows.append([paper.person.name, paper.person.id, which, *[None] * (most + 1)])
    return xlsx_bytes(rows, answer_key.lang) if suffix == ".xlsx" else csv_bytes(rows)


def give_everyone_a_row(home: ClassFolder, folder: Path, answer_key: AnswerKey) -> Path | None:
    """A sheet that was typed in stays. Pupils who are on none then get one more: its path."""
    first = folder / TEACHER / "marks.csv"
    sheets = [path for path in sorted(first.parent.iterdir()) if is_marks_name(path.name)]
    pair = [first.with_suffix(suffix) for suffix in _SUFFIXES]
    if all(_is_untouched(home, path) for path in pair if path.exists()):
        is_current = all(map(Path.exists, pair))
        if not (
            is_current and first.read_bytes() == blank_sheet(answer_key, answer_key.papers, ".csv")
        ):
            _write(home, first, answer_key, answer_key.papers)
        return None
    listed = _pupils_on(home, answer_key, sheets)
    if not (new := [paper for paper in answer_key.papers if answer_key.owner(paper) not in listed]):
        return None
    names = (first.with_stem(f"{first.stem}-{n}") for n in count(2))
    path = next(p for p in names if not any(p.with_suffix(s).exists() for s in _SUFFIXES))
    _write(home, path, answer_key, new)
    return path


def _is_untouched(home: ClassFolder, path: Path) -> bool:
    with suppress(EscobaError):
        return digest(read_file(path, sizes.TABLE_FILE)) in seen_files(home).ours
    return False


def _write(home: ClassFolder, path: Path, answer_key: AnswerKey, papers: Sequence[Paper]) -> None:
    for each in map(path.with_suffix, reversed(_SUFFIXES)):  # the CSV shows that both are done
        content = blank_sheet(answer_key, papers, each.suffix)
        with home.ledger.writing() as db:
            note_ours(home, content)
            set_source_apart(db, answer_key.quiz, own_source(answer_key.quiz, each.name))
        write_atomically(each, content)


def _pupils_on(home: ClassFolder, answer_key: AnswerKey, sheets: Iterable[Path]) -> set[Pupil]:
    owners, listed = Owners(home, answer_key.quiz), set[Pupil]()
    for path in sheets:
        with suppress(EscobaError, OSError):
            sheet = MarksSheet(table_in(path), answer_key.quiz, answer_key.roster)
            for row in map(sheet.row_of, [] if is_grade_sheet(sheet.table) else sheet.lines()):
                if isinstance(pupil := owners.decide(row.written, row.code), Pupil):
                    listed.add(pupil)
    return listed
