"""Which columns hold the name, the id and the login: by their headings, then by their cells."""

import re
from dataclasses import dataclass

from escoba.classroom.class_list.headings import (
    is_address,
    is_figure,
    is_name,
    kind_of,
    share,
)
from escoba.classroom.class_list.people_table import Table
from escoba.classroom.class_list.student import Student
from escoba.classroom.user_files import short
from escoba.engine.errors import UnreadableError
from escoba.engine.typed import plain
from escoba.text import msg

_MOST = 0.7
_CHOICES = ("full", "first last", "name last", "name", "student", "first", "last")


@dataclass(frozen=True)
class Columns:
    name: tuple[int, ...] = ()
    id: int | None = None
    logins: tuple[int, ...] = ()

    def name_in(self, cells: list[str]) -> str:
        return " ".join(filter(None, (cells[place] for place in self.name)))

    def student(self, header: list[str], cells: list[str]) -> Student:
        number = "" if self.id is None else plain(short(cells[self.id]))
        number = number if number.strip("-–—_.") else ""
        logins = ((short(header[n]), short(cells[n])) for n in self.logins if cells[n])
        return Student(
            short(self.name_in(cells)), re.sub(r"^(\d+)\.0+$", r"\1", number), (*logins,)
        )


def find_columns(table: Table) -> Columns:
    headed = _headed(table.header)
    name = _named(table, headed)
    guessed = not name
    name = name or _names_by_shape(table)
    logins = tuple(
        place
        for place, cell in enumerate(table.header)
        if place not in name
        and (kind := kind_of(cell)[0]) != "other"
        and (kind == "login" or (not kind and share(table.column(place), is_address) > _MOST))
    )
    ids = headed.get("id") or headed.get("other_id")
    names = [text for line in table.lines if (text := Columns(name).name_in(line.cells))]
    if not ids and (guessed or len(set(names)) < len(names)):
        free = [n for n, cell in enumerate(table.header) if kind_of(cell)[0] in ("", "spare")]
        ids = [n for n in free if n not in name and _holds_ids(table.column(n))]
        if not ids and len(set(names)) < len(names):  # namesakes can go by their logins
            ids = [n for n in logins if _is_unique(table.column(n))]
    return Columns(name, ids[0] if ids else None, logins)


def serial_column(table: Table) -> int | None:
    """The one that counts the rows."""
    for place in range(len(table.header)):
        cells = [plain(cell[:20]).strip(".-)") for cell in table.column(place) if cell]
        counted = [cell for cell in cells if cell.isdecimal()]
        if len(counted) > 1 and counted == [str(n + 1) for n in range(len(counted))]:
            return place
    return next((n for n, cell in enumerate(table.header) if kind_of(cell)[0] == "serial"), None)


def _headed(header: list[str]) -> dict[str, list[int]]:
    """The columns of each kind. A whole heading goes before one with more words."""
    whole: dict[str, list[int]] = {}
    within: dict[str, list[int]] = {}
    for place, cell in enumerate(header):
        kind, is_whole = kind_of(cell)
        (whole if is_whole else within).setdefault(kind, []).append(place)
    for kind, places in whole.items():
        if len(places) > 1 and kind not in ("serial", "spare"):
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


def _named(table: Table, headed: dict[str, list[int]]) -> tuple[int, ...]:
    kinds = next((each for each in map(str.split, _CHOICES) if set(each) <= set(headed)), [])
    if not kinds:
        return ()
    places = [headed[kinds[0]][0]]
    if len(kinds) > 1:  # Spanish names have two surnames
        return (*places, *headed["last"][:2])
    # A heading merged over several columns stands in the first.
    while (beside := places[-1] + 1) < len(table.header) and not table.header[beside]:
        cells = table.column(beside)
        is_notes = kinds == ["name"] and (not all(cells) or share(cells, str.islower) >= 0.5)
        if is_notes or not _holds_names(cells) or not _single_words(table.column(places[0])):
            break
        places.append(beside)
    return _without_gaps(table, places[0], headed) if len(places) == 1 else tuple(places[:3])


def _without_gaps(table: Table, place: int, headed: dict[str, list[int]]) -> tuple[int]:
    """A column with blanks yields to one that has the same names, and the rest."""
    names = table.column(place)
    for other in range(len(table.header)) if not all(names) else ():
        pairs = list(zip(names, table.column(other), strict=True))
        same = [name == cell for name, cell in pairs if name]
        fills = any(cell and not name for name, cell in pairs)
        if fills and (other in headed.get("spare", ()) or (same and all(same))):
            return (other,)
    return (place,)


def _names_by_shape(table: Table) -> tuple[int, ...]:
    places = [
        place
        for place, cell in enumerate(table.header)
        if not kind_of(cell)[0] and _holds_names(table.column(place))
    ]
    first = places[0] if places else -1
    # Full names never have one word, but some surnames do.
    in_two = first + 1 in places and share(table.column(first), lambda cell: " " not in cell) > 0.2
    return tuple(places[: 1 + in_two])


def _holds_names(cells: list[str]) -> bool:
    """A column of classes or sexes has letters too, but few different cells."""
    filled = [cell for cell in cells if cell]
    varied = len(set(filled)) > min(len(filled) / 3, 4)
    return 2 * len(filled) > len(cells) and varied and share(cells, is_name) >= 0.5


def _single_words(cells: list[str]) -> bool:
    return share(cells, lambda cell: " " not in cell) >= 0.5


def _is_unique(cells: list[str]) -> bool:
    filled = [cell for cell in cells if cell]
    return len(set(filled)) == len(filled) > _MOST * len(cells)


def _holds_ids(cells: list[str]) -> bool:
    """Figures that are too long for marks or row numbers, and are no dates or phone numbers."""

    def is_id(cell: str) -> bool:
        text = plain(cell)
        return (
            is_figure(text) and len(text) > 2 and not re.search(r"^09\d{9}$|/|\d[.-]\d\d?\b", text)
        )

    return _is_unique(cells) and share(cells, is_id) > _MOST
