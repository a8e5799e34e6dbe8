"""The class list."""

import re
from dataclasses import dataclass

from escoba.classroom import limits
from escoba.classroom.quiz.papers import Student
from escoba.classroom.spreadsheets.grid import Table, read_table
from escoba.classroom.user_files import at, folded, short
from escoba.engine.errors import UnreadableError
from escoba.engine.typed import plain
from escoba.text import Message, msg

_HEADERS = {
    "name": "name, student name, student's name, pupil name, نام, اسم, nombre, "
    "نام دانش‌آموز, نام دانشجو",
    "full": "full name, name and surname, first and last name, نام و نام خانوادگی, نام کامل, "
    "نام خانوادگی و نام, نام و نام خانوادگی دانش‌آموز, نام و نام خانوادگی دانشجو, nombre completo",
    "student": "student, students, pupil, learner, names, اسامی, "
    "دانش‌آموز, دانش‌آموزان, دانشجو, alumno",
    "first": "first name, first, given name, forename, نام کوچک",
    "last": "last name, last, surname, family name, family, نام خانوادگی, فامیل, فامیلی, "
    "نام فامیل, شهرت, apellido, apellidos",
    "id": "id, student id, id number, student number, student no, student code, شناسه, کد, "
    "شماره دانش‌آموزی, شماره دانشجویی, کد دانش‌آموزی, کد دانش‌آموز, کد دانشجویی",
    "other_id": "کد ملی, شماره ملی, national id",
}


def heading(cell: str) -> str:
    """A column's heading, however it is spaced or decorated."""
    return re.sub(r"[\W_]", "", folded(cell[:80]).replace("ۀ", "ه"))


_KINDS = {heading(word): kind for kind, known in _HEADERS.items() for word in known.split(",")}


def header_likeness(row: list[str]) -> int:
    """A title such as "Students", or a form's "Name:", yields to a real header below it."""
    known = [(kind, cell) for cell in row if (kind := _KINDS.get(heading(cell)))]
    if all(kind in ("id", "other_id") for kind, _ in known):
        return 0
    return sum(1 if kind == "student" or cell.endswith(":") else 2 for kind, cell in known)


@dataclass(frozen=True)
class Columns:
    name: list[int]
    id: int | None

    @staticmethod
    def of(header: list[str]) -> "Columns":
        found: dict[str, int] = {}
        for place, cell in enumerate(header):
            if (kind := _KINDS.get(heading(cell))) and found.setdefault(kind, place) != place:
                raise UnreadableError(
                    msg(
                        "The columns “{a}” and “{b}” mean the same. Remove or rename one.",
                        a=header[found[kind]],
                        b=cell,
                    )
                )
        choices = ("full", "first last", "name last", "name", "student", "first", "last")
        kinds = next(each for each in map(str.split, choices) if set(each) <= set(found))
        return Columns([found[kind] for kind in kinds], found.get("id", found.get("other_id")))

    def student(self, row: list[str]) -> Student:
        name = short(" ".join(row[place] for place in self.name))
        return Student(name, "" if self.id is None else plain(short(row[self.id])))


def row_named(number: int) -> Message:
    return msg("Row {n}", n=number)


def read_roster(data: bytes) -> list[Student]:
    table = read_table(data, header_likeness)
    if table is None:
        raise UnreadableError(
            msg("No column of names was found. Write “name” in the row above the first student.")
        )
    if not (students := _students(table)):
        raise UnreadableError(msg("There are no students below the header."))
    return students


def read_names(text: str) -> list[Student]:
    """Names that were typed or pasted, one on each line, with or without a header."""
    headed = read_table(text.encode(errors="replace"), header_likeness)
    return read_roster((text if headed else f"name\n{text}").encode(errors="replace"))


def _students(table: Table) -> list[Student]:
    columns = Columns.of(table.header)
    seen: dict[str, int] = {}
    students = []
    for number, row in table.rows:
        with at(row_named(number)):
            student = columns.student(row)
            if not student.name and not student.id:
                continue  # a row number, or a note in another column
            _check_name(student.name)
        if (first := seen.setdefault(student.identity, number)) != number:
            raise UnreadableError(_twice(student, first, number))
        students.append(student)
        if len(students) > limits.STUDENTS:
            raise UnreadableError(msg("A class may have at most {n} students.", n=limits.STUDENTS))
    return students


def _check_name(name: str) -> None:
    if not name:
        raise UnreadableError(msg("There is an id, but no name."))
    if re.search("\ufffd|\\?\\?|[آ-ی]\\?|\\?[آ-ی]", name):
        raise UnreadableError(
            msg(
                "“{name}” lost letters when the file was saved. Save it as xlsx or as CSV UTF-8.",
                name=name,
            )
        )


def _twice(student: Student, first: int, second: int) -> Message:
    if student.id:
        return msg("Rows {a} and {b} have the same id, {id}.", a=first, b=second, id=student.id)
    return msg(
        "Rows {a} and {b} both say “{name}”. If they are two students, "
        "give them an id column or add something to one name.",
        a=first,
        b=second,
        name=student.name,
    )
