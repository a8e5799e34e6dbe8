"""What a column's heading says of it, and what its cells look like."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache

from escoba.engine.typed import plain
from escoba.text.spelling import folded, tidy

NAME_KINDS = ("full", "name", "student", "first", "middle", "last")
_WHOLE = {
    "name": "name, student name, student's name, pupil name, نام, اسم, nombre, "
    "نام دانش‌آموز, نام دانشجو",
    "full": "full name, name and surname, first and last name, نام و نام خانوادگی, نام کامل, "
    "نام خانوادگی و نام, نام و نام خانوادگی دانش‌آموز, نام و نام خانوادگی دانشجو, nombre completo",
    "student": "student, students, pupil, pupils, learner, learners, child, names, اسامی, "
    "دانش‌آموز, دانش‌آموزان, دانشجو, alumno, alumnos, alumna, estudiante",
    "first": "first name, first, given name, forename, نام کوچک",
    "last": "last name, last, surname, family name, family, نام خانوادگی, فامیل, فامیلی, "
    "نام فامیل, شهرت, apellido, apellidos",
    "id": "id, student id, id number, student number, student no, student code, شناسه, کد, "
    "شماره دانش‌آموزی, شماره دانشجویی, کد دانش‌آموزی, کد دانش‌آموز, کد دانشجویی",
    "other_id": "کد ملی, شماره ملی, national id",
    "serial": "ردیف, ر, no, n, nr, row, شماره, number",
}
_LAST = r"(last|family) ?names?|surnames?|apellidos?|نام ?خانوادگی|نام ?فامیل"
# Headings with more words. The first that fits decides.
_WITHIN = {
    "other": r"father|mother|parents?|guardian|teacher|tutor|padre|madre|پدر|مادر|ولی|دبیر|معلم"
    r"|مدیر|carer|contact|emergency|سرپرست|قیم|phone|mobile|tel|تلفن|همراه|موبایل|تماس|پستی",
    "login": r"e ?mail|mail|correo|user ?name|login|usuario|sis user id|ایمیل|رایانامه"
    r"|پست الکترونیکی?|کاربری",
    "other_id": r"(کد|شماره|شناسه) ?(ملی|دانش ?آموزی?|دانشجویی?)|sid|dni|matrícula"
    r"|(student|pupil|learner|national|roll|admission|registration|candidate|org defined) ?(s )?"
    r"(id|no|number|code)|^id (number|no)",
    "place": r"school|house|class|course|group|section|team|file"
    r"|مدرسه|آموزشگاه|کلاس|درس|گروه|رشته|پایه",
    "full": rf"full ?names?|(نام|name|nombres?) ?(و|and|y|&) ?({_LAST})|({_LAST}) ?(و|and|y|&)? "
    r"(نام|(first |given )?name|nombres?)|first (name )?(and )?last name",
    "last": _LAST,
    "first": r"(first|given) ?names?|forenames?|نام ?کوچک|nombres",
    "middle": r"middle ?names?|segundo nombre",
    "name": r"names?|nombre|^نام|^اسم|اسامی",
}
_PATTERNS = {kind: re.compile(rf"\b(?:{words})\b") for kind, words in _WITHIN.items()}
_PUPILS = re.compile("students?|pupils?|دانشآموز(ان)?|دانشجو(یان)?")


def heading(cell: str) -> str:
    """A column's heading, however it is spaced or decorated."""
    return re.sub(r"[\W_]", "", folded(cell[:80]).replace("ۀ", "ه"))


_KINDS = {heading(word): kind for kind, known in _WHOLE.items() for word in known.split(",")}


def words_of(cell: str) -> str:
    """Only the words, in lower case and one space apart."""
    text = plain(tidy(cell[:120]).replace("\u200c", " ")).casefold().replace("ۀ", "ه")
    return " ".join(re.findall(r"[^\W_]+|&", text.replace("\u0654", "")))


@lru_cache(4096)
def kind_of(cell: str) -> tuple[str, bool]:
    """What this heading stands over, or "", and whether it is the whole of a known heading."""
    if kind := _KINDS.get(heading(cell)):
        return kind, True
    if (kind := _KINDS.get(_PUPILS.sub("", heading(cell)), "")) in NAME_KINDS:
        return kind, True
    if "@" in cell:
        return "", False
    text = words_of(cell)
    kind = next((kind for kind, found in _PATTERNS.items() if found.search(text)), "")
    is_prose = kind in NAME_KINDS and (text.count(" ") > 8 or re.search(r"\d\d|^\d ", text))
    return "" if is_prose else kind, False


def header_likeness(row: list[str]) -> int:
    """A title such as "Students", or a form's "Name:", yields to a real header below it."""
    kinds = [(*kind_of(cell), cell) for cell in row if cell]
    if not any(kind in NAME_KINDS for kind, _, _ in kinds):
        return 0
    score = 0
    for kind, whole, cell in kinds:
        if kind in (*NAME_KINDS, "id", "other_id", "login"):
            weak = kind == "student" or ":" in cell
            score += (2 if weak else 4) if whole else 1 if weak or len(kinds) < 2 else 3
    return score


def is_figure(cell: str) -> bool:
    return bool(re.fullmatch(r"[A-Za-z]{0,3}-?\d[\d./+eE-]*", plain(cell[:40])))


def is_address(cell: str) -> bool:
    return bool(re.fullmatch(r"[^\s@]+@[^\s@]+", cell[:200]))


def is_name(cell: str) -> bool:
    """Letters, as a person's name has them."""
    text = tidy(cell[:200])
    return bool(re.search(r"[^\W\d_]{2}", text)) and not re.search(r"[\d=@<>{}\[\]:_/\\]", text)


def share(cells: Sequence[str], test: Callable[[str], object]) -> float:
    """Of the cells that are filled."""
    filled = [cell for cell in cells if cell]
    return sum(bool(test(cell)) for cell in filled) / len(filled) if filled else 0
