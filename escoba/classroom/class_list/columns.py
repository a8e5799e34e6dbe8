"""Which columns hold the name, the id and the login, and whether the headings leave a doubt."""

import re
from dataclasses import dataclass

from escoba.classroom.class_list.headings import (
    heading,
    is_address,
    is_name,
    kind_of,
    share,
)
from escoba.classroom.class_list.people_table import PeopleTable
from escoba.classroom.class_list.person import Person
from escoba.engine.errors import UnreadableError
from escoba.engine.typed import plain
from escoba.files.user_files import short
from escoba.text import msg
from escoba.text.spelling import spelling

_CHOICES = ("full", "first last", "name last", "student last", "name", "student")
_DATE_OR_MARK = re.compile(
    r"\d{4}([-/.])\d\d?\1\d\d?( [\d:]+)?|\d\d?([-/.])\d\d?\3\d{4}|\d\d?[.,٫/]\d\d?"
)


@dataclass(frozen=True)
class Columns:
    name: tuple[int, ...] = ()
    id: int | None = None
    logins: tuple[int, ...] = ()

    def name_in(self, cells: list[str]) -> str:
        first, *rest = [cells[place] for place in self.name] or [""]
        rest = [part for part in rest if not first.endswith(f" {part}")]  # a whole name already
        return " ".join(filter(None, (first, *rest)))

    def person(self, header: list[str], cells: list[str]) -> Person:
        number = "" if self.id is None else plain(short(cells[self.id]))
        number = number if number.strip("-–—_.") else ""
        logins = ((short(header[n]), short(cells[n])) for n in self.logins if cells[n])
        return Person(short(self.name_in(cells)), re.sub(r"^(\d+)\.0+$", r"\1", number), (*logins,))


def find_columns(table: PeopleTable) -> Columns:
    """By their headings alone."""
    headed = _headed(table.header)
    kinds = next((each for each in map(str.split, _CHOICES) if set(each) <= set(headed)), [])
    # Spanish names have two surnames.
    name = [*headed[kinds[0]][:1], *headed["last"][:2]] if kinds[1:] else []
    name = name or [headed[kind][0] for kind in kinds]
    logins, ids = logins_in(table), headed.get("id") or headed.get("other_id")
    names = [text for line in table.lines if (text := Columns((*name,)).name_in(line.cells))]
    if not ids and len({*map(spelling, names)}) < len(names):  # namesakes can go by their logins
        ids = [n for n in logins if is_unique(table.column(n))]
    return Columns((*name,), ids[0] if ids else None, logins)


def logins_in(table: PeopleTable) -> tuple[int, ...]:
    return tuple(
        place
        for place, kind in enumerate(kind_of(cell)[0] for cell in table.header)
        if kind == "login" or (not kind and share(table.column(place), is_address) > 0.7)
    )


def doubted(table: PeopleTable, columns: Columns, *, names_too: bool) -> list[int]:
    """Other columns that may hold the id, or a part of the name."""
    names = [columns.name_in(line.cells) for line in table.lines]
    short_names = (
        names_too
        and len(columns.name) == 1
        and (not all(names) or share(names, lambda name: " " not in name) > 0.2)
    )
    guessed = names_too and not all(kind_of(table.header[n])[1] for n in columns.name)
    headings = [heading(table.header[n]) for n in columns.name]
    bare = names_too and headings == ["نام"]  # which also means the first name
    is_sure_id = columns.id is not None and (
        columns.id < 0  # the teacher has said
        or (kind_of(table.header[columns.id])[1] and is_unique(table.column(columns.id)))
    )

    def is_doubted(place: int) -> bool:
        kind, cells = kind_of(title := table.header[place])[0], table.column(place)
        named = kind in ("name", "student", "first", "last")
        of_names = (
            (short_names and (named or kind in ("", "other")))
            or (guessed and (named or not kind))
            or (bare and named)
            or (names_too and not title)  # a second block of pupils may stand there
        )
        rivals = ("", "place", "serial") if columns.id is None else ("id", "other_id")
        of_ids = not is_sure_id and (kind in rivals or (named and columns.id is None))
        return (of_names and _holds_names(cells)) or (of_ids and _holds_ids(cells))

    used = {*columns.name, columns.id, *columns.logins, _counting_column(table)}
    odd = [n for n in columns.name[1:] if names_too and _holds_ids(table.column(n))]
    return odd + [n for n in range(len(table.header)) if n not in used and is_doubted(n)]


def serial_column(table: PeopleTable) -> int | None:
    """The one that counts the rows, or is headed as if it did."""
    headed = (n for n, cell in enumerate(table.header) if kind_of(cell)[0] == "serial")
    return next(headed, None) if (counting := _counting_column(table)) is None else counting


def _counting_column(table: PeopleTable) -> int | None:
    for place in range(len(table.header)):
        cells = [plain(cell[:20]).strip(".-)") for cell in table.column(place) if cell]
        counted = [cell for cell in cells if cell.isdecimal()]
        if len(counted) > 1 and counted == [str(n + 1) for n in range(len(counted))]:
            return place
    return None


def _headed(header: list[str]) -> dict[str, list[int]]:
    """The columns of each kind. A whole heading goes before one with more words."""
    whole: dict[str, list[int]] = {}
    within: dict[str, list[int]] = {}
    for place, cell in enumerate(header):
        kind, is_whole = kind_of(cell)
        (whole if is_whole else within).setdefault(kind, []).append(place)
    for kind, places in whole.items():
        if len(places) > 1 and kind != "serial":
            raise UnreadableError(
                msg(
                    "The columns “{a}” and “{b}” mean the same. Remove or rename one.",
                    a=header[places[0]],
                    b=header[places[1]],
                )
            )
    if {"full", "name", "first"} & set(whole):
        within = {kind: at for kind, at in within.items() if kind not in ("full", "name", "first")}
    return within | whole


def _holds_names(cells: list[str]) -> bool:
    """A column of classes or sexes has letters too, but few different cells."""
    filled = [cell for cell in cells if cell]
    varied = len(set(filled)) > min(len(filled) / 3, 4)
    return 2 * len(filled) > len(cells) and varied and share(cells, is_name) >= 0.5


def is_unique(cells: list[str]) -> bool:
    filled = [cell for cell in cells if cell]
    return len(set(filled)) == len(filled) > len(cells) / 2


def _holds_ids(cells: list[str]) -> bool:
    """They have digits, are too long for marks, and are no dates."""

    def is_id(cell: str) -> bool:
        has_digits = len(cell) > 2 and re.search(r"\d", cell)
        return bool(has_digits) and not _DATE_OR_MARK.fullmatch(plain(cell[:40]))

    return is_unique(cells) and share(cells, is_id) >= 0.5


def may_hold_ids(table: PeopleTable, columns: Columns) -> list[int]:
    """Columns that are not used, and have another whole number in each row, however short."""
    used = {*columns.name, columns.id, *columns.logins}
    return [
        place
        for place in range(len(table.header))
        if place not in used and is_unique(cells := table.column(place))
        if share(cells, lambda cell: plain(cell[:40]).isdecimal()) >= 0.5
    ]
