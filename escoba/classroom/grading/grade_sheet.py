"""A quiz's results as files: the grade sheet, the class report and the feedback."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from escoba.classroom.class_list.people_table import PeopleTable, table_in
from escoba.classroom.grading.counting import STATUSES, Grade
from escoba.classroom.grading.grades import Grades, paper_behind
from escoba.classroom.grading.marks_sheet import ID, NAME, OUT_OF
from escoba.classroom.grading.reports import SCORE, STATUS, by_skill, class_report, feedback
from escoba.classroom.grading.seen_files import note_ours
from escoba.classroom.grading.typed_marks import rounded
from escoba.classroom.quiz.papers import file_stem
from escoba.drills.skills import SKILLS
from escoba.engine.errors import IllegalError, UnreadableError
from escoba.files.disk import write_atomically
from escoba.files.spreadsheets.writing import CellValue, csv_bytes, xlsx_bytes
from escoba.files.user_files import words
from escoba.long_tasks import LongTask
from escoba.text import msg


@dataclass(frozen=True)
class Outputs:
    """The report and the feedback go beside the grade sheet, and are named after it."""

    sheet: Path

    @property
    def report(self) -> Path:
        return self.sheet.with_name(f"{self.sheet.stem}-report.html")

    @property
    def feedback(self) -> Path:
        return self.sheet.with_name(f"{self.sheet.stem}-feedback")


def feedback_pages(grades: Grades) -> LongTask[dict[str, bytes]]:
    """By their files' names."""
    pages = {}
    for result in (scored := grades.scored):
        stem = file_stem(
            result.pupil.person, grades.issues.code_of(result.pupil) or result.pupil.uid
        )
        pages[f"{stem}.html"] = feedback(result, paper_behind(grades.home, result), grades.heading)
        yield len(pages) / len(scored)
    return pages


def write_grades(grades: Grades, out: Outputs) -> LongTask[None]:
    sheet = grade_sheet(grades, out.sheet.suffix)
    note_ours(grades.home, sheet)  # it may be written into the quiz's folder
    write_atomically(out.sheet, sheet)
    write_atomically(out.report, class_report(grades))
    pages = yield from feedback_pages(grades)
    codes = {*grades.issues.by_code, *grades.roster.by_uid}
    for path in out.feedback.glob("*.html"):
        if path.name not in pages and path.stem[-8:] in codes:
            path.unlink()  # from an earlier grading
    for name, page in pages.items():
        write_atomically(out.feedback / name, page)


def check_sheet(path: Path, is_ours: Callable[[PeopleTable], bool]) -> None:
    """Only an earlier sheet of the same kind may be written over."""
    if path.suffix.lower() not in (".csv", ".xlsx"):
        raise UnreadableError(
            msg("The grade sheet's name must end in {a} or {b}", a=".csv", b=".xlsx")
        )
    table = None
    with suppress(OSError, UnreadableError):
        table = table_in(path)
    if table and table.lines and not is_ours(table):
        raise IllegalError(
            msg(
                "{path} is a class list or a marks sheet. Choose another name for the grades.",
                path=path,
            )
        )


def grade_sheet(grades: Grades, suffix: str) -> bytes:
    quiz, lang = grades.quiz, grades.quiz.lang
    asked = [skill for n, skill in enumerate(quiz.skills, 1) if n not in quiz.dropped]
    skills = list(dict.fromkeys(asked))
    titles = [msg("{skill} (of {n})", skill=SKILLS[s].title, n=asked.count(s)) for s in skills]
    head = [words(t, lang) for t in (NAME, ID, SCORE, OUT_OF, msg("Percent"), STATUS, *titles)]
    logins = [dict(result.pupil.logins) for result in grades.results]
    kept = list(dict.fromkeys(title for each in logins for title in each))
    titled = [title or words(msg("Email"), lang) for title in kept]
    rows: list[Sequence[CellValue]] = [[*head, *range(1, len(quiz.skills) + 1), *titled]]
    for result, own in zip(grades.results, logins, strict=True):
        rows.append([*_row(result, skills), *map(own.get, kept)])
    return xlsx_bytes(rows, lang) if suffix.lower() == ".xlsx" else csv_bytes(rows)


def _row(result: Grade, skills: Sequence[str]) -> list[CellValue]:
    """A missing pupil's score is empty, not 0."""
    quiz, shares = result.quiz, by_skill([result])
    most, blank = quiz.most, [None] * len(quiz.skills)
    each = [None if a.right is None else rounded(a.right) for a in result.answers] or blank
    return [
        result.pupil.name,
        result.pupil.id,
        result.score,
        most,
        None if result.score is None else rounded(100 * result.score / most, 0),
        words(STATUSES[result.status], quiz.lang),
        *(rounded(shares[skill].right) if shares else None for skill in skills),
        *each,
    ]
