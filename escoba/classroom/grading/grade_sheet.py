"""Grade a quiz and write the results: the grade sheet, the class report and the feedback."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from escoba.classroom.class_list.people_table import Table, table_in
from escoba.classroom.classes.matching import NO_ANSWERS, Answers, DoubtError, pupil_meant
from escoba.classroom.grading.choices import changing_choices
from escoba.classroom.grading.evidence import Evidence, Outputs
from escoba.classroom.grading.grader import STATUSES, Grades, Result, grade
from escoba.classroom.grading.marks_sheet import ID, NAME, OUT_OF, is_grade_sheet
from escoba.classroom.grading.pieces import is_called
from escoba.classroom.grading.reports import SCORE, STATUS, by_skill, class_report, feedback
from escoba.classroom.grading.typed_marks import added
from escoba.classroom.grading.walk_ins import key_with_walk_ins
from escoba.classroom.spreadsheets.writing import Cell, csv_bytes, xlsx_bytes
from escoba.classroom.user_files import words
from escoba.classroom.work import Work
from escoba.drills.skills import SKILLS
from escoba.engine.errors import IllegalError, UnreadableError
from escoba.files import write_atomically
from escoba.text import msg


def grade_quiz(
    folder: Path,
    hand_ins: Iterable[Path],
    out: Outputs,
    marks: Sequence[Path] = (),
    use: Sequence[str] = (),
    answers: Answers = NO_ANSWERS,
) -> Work[Grades]:
    check_sheet(out.sheet, is_grade_sheet)
    key = key_with_walk_ins(folder, marks, answers)
    evidence = Evidence(key, folder, answers)
    yield from evidence.gather(hand_ins, marks, out.paths, use)
    for name in use:
        if not any(is_called(each, name) for own in evidence.work.values() for each in own):
            raise UnreadableError(msg("{name} is not among this quiz's work.", name=name))
    if evidence.doubts:
        raise DoubtError([*evidence.doubts.values()])
    if answers:  # so that the next grading need not ask
        with changing_choices(folder) as choices:
            for written, meant in answers.items():
                choices.answers[written] = meant and pupil_meant(key.roster, meant).key
    grades = yield from grade(evidence)
    write_atomically(out.sheet, grade_sheet(grades, out.sheet.suffix))
    write_atomically(out.report, class_report(grades))
    current = {result.paper.stem for result in grades.scored}
    codes = {*key.by_code, *key.roster.by_key}
    for path in out.feedback.glob("*.html"):
        if path.stem not in current and path.stem[-8:] in codes:
            path.unlink()  # from an earlier grading
    for done, result in enumerate(grades.scored):
        write_atomically(out.feedback / f"{result.paper.stem}.html", feedback(result, key.heading))
        yield (1 + done / len(current)) / 2
    return grades


def check_sheet(path: Path, is_ours: Callable[[Table], bool]) -> None:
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
    lang, asked = grades.key.lang, grades.key.skills
    skills = list(dict.fromkeys(asked))
    titles = [msg("{skill} (of {n})", skill=SKILLS[s].title, n=asked.count(s)) for s in skills]
    head = [words(t, lang) for t in (NAME, ID, SCORE, OUT_OF, msg("Percent"), STATUS, *titles)]
    logins = [dict(result.paper.person.logins) for result in grades.results]
    kept = list(dict.fromkeys(title for each in logins for title in each))
    titled = [title or words(msg("Email"), lang) for title in kept]
    rows: list[Sequence[Cell]] = [[*head, *range(1, len(asked) + 1), *titled]]
    for result, own in zip(grades.results, logins, strict=True):
        rows.append([*_row(result, skills), *map(own.get, kept)])
    return xlsx_bytes(rows, lang) if suffix.lower() == ".xlsx" else csv_bytes(rows)


def _row(result: Result, skills: Sequence[str]) -> list[Cell]:
    """A missing pupil's score is empty, not 0."""
    paper, shares = result.paper, by_skill([result])
    most, blank = result.most, [None] * len(paper.stored)
    each = [None if a.right is None else added([a.right]) for a in result.answers] or blank
    return [
        paper.person.name,
        paper.person.id,
        result.score,
        most,
        None if result.score is None else int(100 * result.score / most + 0.5),
        words(STATUSES[result.status], paper.lang),
        *(added([shares[skill].right]) if shares else None for skill in skills),
        *each,
    ]
