"""Marks from paper, which the teacher types into a spreadsheet."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from escoba.classroom.class_list.roster import Columns, header_likeness, heading, row_named
from escoba.classroom.quiz.key import TEACHER, Key
from escoba.classroom.quiz.papers import Paper, Student
from escoba.classroom.spreadsheets.grid import Cell, csv_bytes, read_table
from escoba.classroom.user_files import folded, words
from escoba.engine.errors import EscobaError, UnreadableError
from escoba.engine.typed import plain
from escoba.text import Message, languages, msg

NAME, ID, CODE, TOTAL = msg("Name"), msg("ID"), msg("Paper"), msg("Total")
_MARKS = dict.fromkeys(["1", "1.0", "✓", "✔", "true", "right", "درست"], True) | dict.fromkeys(
    ["0", "0.0", "✗", "✘", "false", "wrong", "غلط", "نادرست"], False
)


@dataclass(frozen=True)
class Marks:
    """One student's row. `each` is empty when only a total was typed, and None is a blank."""

    paper: Paper
    each: Sequence[bool | None]
    total: float | None


def marks_files(folder: Path) -> list[Path]:
    found = (folder / TEACHER).glob("marks*")
    return sorted(path for path in found if path.suffix.lower() in (".csv", ".xlsx"))


def marks_sheet(key: Key, papers: Iterable[Paper], typed: Iterable[Marks] = ()) -> bytes:
    count, given = len(key.skills), {marks.paper.code: marks for marks in typed}
    head = [words(title, key.lang) for title in (NAME, ID, CODE)]
    rows: list[Sequence[Cell]] = [[*head, *range(1, count + 1), words(TOTAL, key.lang)]]
    for paper in papers:
        marks = given.get(paper.code, Marks(paper, [], None))
        each = [None if m is None else int(m) for m in marks.each or [None] * count]
        total = None if marks.each else marks.total
        rows.append([paper.student.name, paper.student.id, paper.code, *each, total])
    return csv_bytes(rows)


def column(header: list[str], title: Message) -> int | None:
    """Where this heading stands, in any language."""
    known = {heading(words(title, lang)) for lang in languages()}
    return next((place for place, cell in enumerate(header) if heading(cell) in known), None)


def read_marks(data: bytes, key: Key) -> Iterator[Marks | Message]:
    """Each row that was filled in, or what is wrong with it."""
    table = read_table(data, header_likeness)
    numbers = [heading(cell).removeprefix("q") for cell in table.header] if table else []
    wanted = [str(n) for n in range(1, len(key.skills) + 1)]
    found = sorted((n for n in numbers if n.isdecimal()), key=int)
    total = column(table.header, TOTAL) if table else None
    if table is None or (found != wanted and (found or total is None)):
        raise UnreadableError(
            msg("A marks sheet needs names, and columns 1 to {n} or a total.", n=len(wanted))
        )
    places = [numbers.index(n) for n in found]
    columns, code = Columns.of(table.header), column(table.header, CODE)
    index = _index([*key.papers, *key.former])
    for number, row in table.rows:
        cells, typed = [row[place] for place in places], "" if total is None else row[total]
        if any(cells) or typed:
            try:
                paper = _whose(index, columns.student(row), "" if code is None else row[code])
                yield _marks(paper, cells, typed)
            except EscobaError as error:
                who = msg("{row} ({name})", row=row_named(number), name=row[columns.name[0]][:40])
                yield msg("{place}: {why}", place=who, why=error.message)


def _index(papers: Iterable[Paper]) -> dict[str, list[Paper]]:
    index: dict[str, list[Paper]] = {}
    for paper in papers:
        for name in {paper.code, paper.student.identity, Student(paper.student.name).identity}:
            index.setdefault(name, []).append(paper)
    return index


def _whose(index: dict[str, list[Paper]], student: Student, code: str) -> Paper:
    if code and folded(code) not in index:
        raise UnreadableError(msg("These answers belong to another quiz or another student."))
    # A spreadsheet drops an id's leading zeros, so the name is the last resort.
    tried = folded(code), student.identity, Student(student.name).identity
    found = next((index[name] for name in tried if name in index), [])
    if len(found) != 1:
        raise UnreadableError(msg("This fits no one student of the class. Add the paper's code."))
    return found[0]


def _marks(paper: Paper, cells: Sequence[str], typed: str) -> Marks:
    for cell in cells:
        if cell and folded(cell) not in _MARKS:
            raise UnreadableError(
                msg("“{text}” is no mark. Type 1 for right and 0 for wrong.", text=cell[:20])
            )
    each = [_MARKS.get(folded(cell)) for cell in cells] if any(cells) else []
    if not typed or typed.startswith("="):
        return Marks(paper, each, each.count(True))
    most = len(paper.stored)
    try:
        total = float(plain(typed).replace("٫", ".").replace(",", "."))
    except ValueError:
        total = -1
    if not 0 <= total <= most:
        raise UnreadableError(
            msg("The total must be from 0 to {n}, not “{text}”.", n=most, text=typed[:20])
        )
    if each and total != each.count(True):
        raise UnreadableError(
            msg(
                "The marks add up to {n}, but the total says {total}.",
                n=each.count(True),
                total=total,
            )
        )
    return Marks(paper, each, int(total) if total.is_integer() else total)
