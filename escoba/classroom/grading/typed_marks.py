"""One row of marks, as a teacher types it."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal

from escoba.engine.errors import UnreadableError
from escoba.engine.typed import plain
from escoba.text import Message, msg
from escoba.text.spelling import folded

# ü and û are what a tick and a cross in the font Wingdings are saved as.
_RIGHT = {"true", "right", "correct", "yes", "درست", "صحیح", "ص", "د", "√", "ü", "þ"}
_WRONG = {"false", "wrong", "incorrect", "no", "غلط", "نادرست", "غ", "x", "û", "ý"}
_ABSENT = {"absent", "abs", "ausente", "غ", "غایب", "غائب", "غیبت"}
_EXCUSED = {"excused", "exempt", "ex", "exento", "معاف", "موجه", "غیبتموجه", "غایبموجه", "معذور"}
ABSENT, EXCUSED = "absent", "excused"
ABSENCES = {ABSENT: msg("absent"), EXCUSED: msg("excused")}
_HALF = {"½", "1⁄2", "half", "نیم"}
_CROSS = re.compile(r"\bX\b|CROSS MARK|MULTIPLICATION|SALTIRE")
_NUMBER = r"\d{1,4}(?:\.\d{1,17})?|\.\d{1,17}"
_FRACTIONS = ("0", "00", "25", "5", "50", "75")


@dataclass(frozen=True)
class Marks:
    """`each` is empty when only a total was typed, and None is a blank."""

    each: Sequence[float | None] = ()
    total: float | None = None
    absence: str = ""  # ABSENT or EXCUSED, in place of a mark
    form: int | None = None  # the place of the one that the pupil had, if it was given
    causes: Sequence[tuple[int, str]] = ()  # a question's number, and the mistake made in it

    @property
    def is_blank(self) -> bool:
        return self.total is None and not self.absence

    def agrees_with(self, other: "Marks") -> bool:
        rights = [mark or 0 for mark in self.each], [mark or 0 for mark in other.each]
        same_questions = not all(rights) or rights[0] == rights[1]
        return (self.total, self.absence) == (other.total, other.absence) and same_questions

    def describe(self, most: int) -> Message:
        if self.total is None:
            return ABSENCES[self.absence]
        return msg("{n} of {most}", n=rounded(self.total), most=most)


def rounded(number: float, places: int = 2) -> float:
    """As a teacher rounds: 16.125 is 16.13."""
    if number == int(number):
        return int(number)
    exact = Decimal(f"{number:.9f}")  # without the errors of binary fractions
    near = exact.quantize(Decimal(10) ** -places, ROUND_HALF_UP)
    return int(near) if near == int(near) else float(near)


def added(marks: Iterable[float | None]) -> float:
    return rounded(sum(mark or 0 for mark in marks))


def agreed(rows: Sequence[Marks]) -> Marks | None:
    """The fullest of one pupil's marks, if all agree."""
    fullest = max(rows, key=lambda each: len(each.each))
    return fullest if all(map(fullest.agrees_with, rows)) else None


def _word(cell: str) -> str:
    """Without the selectors that make a sign an emoji, or a full stop after it."""
    return re.sub("[\ufe00-\ufe0f]", "", folded(cell[:80])).rstrip(".")


def is_blank(cell: str) -> bool:
    return not _word(cell).strip("-–—_")


def absence_in(cell: str) -> str:
    """ABSENT, EXCUSED, or "" for anything else."""
    word = _word(cell).replace("\u200c", "")
    return ABSENT if word in _ABSENT else EXCUSED if word in _EXCUSED else ""


def is_zero(cell: str) -> bool:
    return _number(_word(cell)) == 0


def is_lettered(cell: str) -> bool:
    """Where ص is right, غ is wrong. Elsewhere غ alone is absent."""
    return _word(cell) in ("ص", "د")


def _number(text: str) -> float | None:
    text = re.sub("[٫,]", ".", text)
    return float(text) if re.fullmatch(_NUMBER, text) else None


def _share(text: str) -> float | None:
    """Of a percentage."""
    number = _number(text.strip("%٪")) if text != text.strip("%٪") else None
    return None if number is None else number / 100


def _mark(cell: str) -> float | None:
    if is_blank(cell):
        return None
    word = _word(cell)
    sign = unicodedata.name(word, "") if len(word) == 1 and not word.isalnum() else ""
    number = 0.5 if word in _HALF else _number(re.sub("/(?=0)|(?<=^0)/", ".", word))
    if number is None:
        number = _share(word)
    if number is not None and 0 < number < 1:
        return number
    if number == 1 or word in _RIGHT or re.search(r"\bCHECK\b", sign.replace("NOT CHECK", "")):
        return True
    if number == 0 or word in _WRONG or _CROSS.search(sign):
        return False
    raise UnreadableError(
        msg("“{text}” is no mark. Type 1 for right, 0 for wrong, or 0.5.", text=cell[:20])
    )


def read_row(most: int, cells: Sequence[str], total: str, *, lettered: bool = False) -> Marks:
    """`lettered` says that this sheet writes غ for a wrong answer."""
    filled = [cell for cell in cells if not is_blank(cell)]
    if filled and all(map(absence_in, filled)) and not absence_in(total):
        if lettered and len(filled) == len(cells) and _word(filled[0]) == "غ":
            if is_blank(total):
                raise UnreadableError(
                    msg("This may mean all wrong, or absent. Type 0 or “absent” as the total.")
                )
        elif is_blank(total) or is_zero(total) or total.startswith("="):
            return Marks(absence=absence_in(filled[0]))
    if absence_in(total):
        if any(_mark(cell) for cell in filled if not absence_in(cell)):
            raise UnreadableError(msg("It says absent, but has marks too."))
        return Marks(absence=absence_in(total))
    each = [*map(_mark, cells)] if filled else []
    counted = added(each) if each else None
    typed = _total(total, most, worked_out=bool(cells))
    if typed is not None and counted not in (None, typed):
        raise UnreadableError(
            msg("The marks add up to {n}, but the total says {total}.", n=counted, total=typed)
        )
    return Marks(each, counted if typed is None else typed)


def typed_number(text: str, most: int) -> float:
    """From 0 to `most`, written in any way that a total may be."""
    with suppress(UnreadableError):
        if (number := _total(text, most, worked_out=False)) is not None:
            return number
    raise UnreadableError(msg("Type a number from 0 to {n}.", n=most))


def typed_scale(text: str, most: int) -> float:
    if not (number := typed_number(text, most)):
        raise UnreadableError(msg("The scale must be above 0."))
    return number


def _total(cell: str, most: int, *, worked_out: bool) -> float | None:
    """None for a blank, and for a formula over the row's own marks if it is `worked_out` here."""
    if is_blank(cell):
        return None
    text = _word(cell)
    terms = [*map(_number, text.removeprefix("=").split("+"))]
    if None not in terms:
        total = sum(filter(None, terms), 0.0)
    elif (share := _share(text)) is not None:
        total = float(rounded(share * most))
    elif text.startswith("="):
        if worked_out and re.search(r"[a-z]\$?\d", text):
            return None
        raise UnreadableError(
            msg("The formula “{text}” has no result in the file. Type the total.", text=cell[:20])
        )
    elif re.match(r"\d{4}-\d\d-\d\d|\d\d?-[a-z]{3}$|\d+/\d+/\d+$", text):
        raise UnreadableError(
            msg("Excel took the total for a date. Type a half with a point, as {n}.", n="6.5")
        )
    else:
        total = _slashed(cell, text, most)
    if not 0 <= total <= most:
        raise UnreadableError(
            msg("The total must be from 0 to {n}, not “{text}”.", n=most, text=cell[:20])
        )
    return int(total) if total.is_integer() else total


def _slashed(cell: str, text: str, most: int) -> float:
    """Persian writes six and a half as ۶/۵, and English six out of ten as 6/10. Else -1."""
    found = re.fullmatch(rf"({_NUMBER})(/|of|outof|از)(\d{{1,3}})", re.sub("[٫,]", ".", text))
    if not found:
        return -1
    whole, between, rest = found.groups()
    latin = plain(cell) == cell.strip()
    fraction = rest in _FRACTIONS or (len(rest) == 1 and not latin and int(rest) != most)
    decimal = between == "/" and fraction and whole.isdecimal()
    out_of = int(rest) == most
    if decimal and out_of and latin:
        raise UnreadableError(
            msg(
                "“{text}” can be read in two ways. Type {a} or {b}.",
                text=cell[:20],
                a=whole,
                b=f"{whole}.{rest}",
            )
        )
    if decimal and (not out_of or int(whole) < most):
        return float(f"{whole}.{rest}")
    return float(whole) if out_of else -1
