"""Marks from paper, which the teacher types into a spreadsheet."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from escoba.classroom.class_list.columns import find_columns, is_unique, serial_column
from escoba.classroom.class_list.headings import heading, words_of
from escoba.classroom.class_list.people_table import Line, Table
from escoba.classroom.class_list.person import Person
from escoba.classroom.class_list.reading import is_rounded, row_named, rows_named
from escoba.classroom.classes.matching import (
    NO_ANSWERS,
    Answers,
    Doubt,
    DoubtError,
    answer_for,
    compare,
    pupil_meant,
)
from escoba.classroom.classes.roster import Pupil
from escoba.classroom.grading import typed_marks
from escoba.classroom.grading.typed_marks import Marks
from escoba.classroom.quiz.key import TEACHER, Key
from escoba.classroom.quiz.lettered_forms import FORM, form_called
from escoba.classroom.quiz.papers import Paper
from escoba.classroom.user_files import words
from escoba.drills.mistakes import MISTAKES
from escoba.engine.errors import EscobaError, UnreadableError
from escoba.text import Message, languages, msg
from escoba.text.spelling import folded, spelling

NAME, ID, CODE, TOTAL, OUT_OF = msg("Name"), msg("ID"), msg("Paper"), msg("Total"), msg("Out of")
FILED_UNDER = msg("Filed under")  # the pupil's key, in the sheet that the desk writes
CAUSES = msg("Causes")  # there too, as "3:sum_eleven"
SUFFIXES = (".csv", ".tsv", ".xlsx", ".xls", ".ods")
_QUESTION = re.compile(r"(?:q|question|س|سوال|سؤال|پرسش)?(\d{1,3})")
_FIGURE = r"\d{1,3}([./,٫]\d+)?"
_TOTAL = re.compile(
    r"(?:(?:total|final|quiz) )?(?:total|sum|score|marks?|grade|points|nota"
    r"|(?:(?:جمع|مجموع) )?(?:جمع|مجموع|نمره|نمرات)(?: ها)?(?: کل| نهایی| آزمون)?)"
    r"(?: (?:out of|of|از))?(?: (\d{1,3}))?"
)
_SUMMARY = re.compile(
    r"(?:class )?(?:mean|average|median|total|sum|max(?:imum)?|min(?:imum)?)"
    r"|(?:میانگین|معدل|میانه|جمع|مجموع|بیشترین|کمترین|بارم)(?: کل| کلاس| نمره| نمرات)*"
)


class Row(NamedTuple):
    number: int
    marks: Marks
    written: Person


def marks_files(folder: Path) -> list[Path]:
    found = (folder / TEACHER).iterdir()
    return sorted(
        path
        for path in found
        if path.name.lower().startswith("marks") and path.suffix.lower() in SUFFIXES
    )


def column(header: list[str], title: Message) -> int | None:
    """Where this heading stands, in any language."""
    known = {heading(words(title, lang)) for lang in languages()}
    return next((place for place, cell in enumerate(header) if heading(cell) in known), None)


def is_grade_sheet(table: Table) -> bool:
    return None not in (column(table.header, OUT_OF), column(table.header, msg("Status")))


class MarksSheet:
    def __init__(self, table: Table, key: Key, answers: Answers = NO_ANSWERS) -> None:
        self.table, self.key, self.answers = table, key, answers
        self.filed, self.causes = (column(table.header, title) for title in (FILED_UNDER, CAUSES))
        self.columns, self.code = find_columns(table), column(table.header, CODE)
        if self.columns.id is None:
            self.columns = replace(self.columns, id=self._id_column())
        self.form = column(table.header, FORM) if key.forms else None
        most = len(key.skills)
        titles = (heading(re.sub(r"\.0+$", "", cell)) for cell in table.header)
        numbered = ((_QUESTION.fullmatch(title), n) for n, title in enumerate(titles))
        questions = sorted((int(found[1]), place) for found, place in numbered if found)
        self.questions = [place for _, place in questions]
        self.totals = self._total_columns(most)
        whole = [number for number, _ in questions] == [*range(1, most + 1)]
        if not self.columns.name or not (whole or (not questions and self.totals)):
            raise UnreadableError(
                msg("A marks sheet needs names, and columns 1 to {n} or a total.", n=most)
            )

    def _id_column(self) -> int | None:
        """Under an unknown heading: one without repeats, in which some pupil has their own id."""
        called, lines = self.key.roster.called, self.table.lines
        ids = [{n for p in called(self.columns.name_in(x.cells)) for n in p.numbers} for x in lines]
        for place in range(len(self.table.header) if any(ids) else 0):
            cells = [Person("", cell[:40]).number for cell in self.table.column(place)]
            is_own = any(
                len(cell) > 3 and cell in own for cell, own in zip(cells, ids, strict=True)
            )
            if is_own and is_unique(cells):
                return place
        return None

    def _total_columns(self, most: int) -> list[int]:
        header = self.table.header
        found = {n: m for n, cell in enumerate(header) if (m := _TOTAL.fullmatch(words_of(cell)))}
        fitting = {place for place, match in found.items() if int(match[1] or most) == most}
        fitting |= {place for place in [column(header, TOTAL)] if place is not None}
        if fitting or self.questions or not found:
            return sorted(fitting)
        raise UnreadableError(
            msg(
                "It is not clear which column is the total out of {n}: {columns}. "
                "Head that one “{title}”.",
                n=most,
                columns=[header[place] for place in found],
                title=TOTAL,
            )
        )

    def written(self, line: Line) -> Person:
        person = self.columns.person(self.table.header, line.cells)
        return replace(person, id="") if is_rounded(person.id) else person

    def owner(self, line: Line, *, exact: bool = False) -> Paper:
        """Its code, name and id must all point to one pupil. We wrote an `exact` sheet."""
        key, code = self.key, "" if self.code is None else folded(line.cells[self.code])
        if code and code not in key.by_code:
            raise UnreadableError(msg("Its paper, {code}, is not in this quiz.", code=code[:20]))
        paper = key.by_code.get(code)
        filed = line.cells[self.filed] if exact and self.filed is not None else ""
        pupil = key.roster.holder(filed) or self._pupil(self.written(line), paper)
        if filed and self.code is not None and not code:  # any paper of theirs came later
            return replace(key.paper_of(pupil), code=pupil.key)
        return key.paper_of(pupil, paper)

    @cached_property
    def _names(self) -> Counter[str]:
        filled = filter(self._filled, self.table.lines)
        return Counter(spelling(self.columns.name_in(line.cells)) for line in filled)

    def _pupil(self, person: Person, paper: Paper | None) -> Pupil:
        roster, coded = self.key.roster, paper and self.key.owner(paper)
        if coded and not (person.name or person.id):
            return coded
        among = replace(roster, everyone=(coded,)) if coded else roster
        [found] = compare(among, [person], "marks")
        shared = isinstance(found, Doubt) and len(roster.namesakes(person.name)) > 1
        # One answer would take both rows.
        if shared and not person.id and self._names[spelling(person.name)] > 1:
            raise UnreadableError(msg("Two pupils have this name. Give their rows ids."))
        said = answer_for(self.answers, person, roster)
        if said and (pupil := pupil_meant(roster, said)) in among.everyone:
            return pupil
        if isinstance(found, Pupil) and (not person.id or person.number in found.numbers):
            return found  # who may be the "someone else" of an earlier answer
        if said == "":
            raise UnreadableError(msg("Nobody in the class has this name."))
        meant = found.pupils if isinstance(found, Doubt) else [found] if found else []
        holders = [each for each in roster.everyone if person.id and person.number in each.numbers]
        bearers = roster.called(person.name)
        mixed = any(others and not any(p in meant for p in others) for others in (holders, bearers))
        if coded and (mixed or not found):
            raise UnreadableError(
                msg(
                    "Its paper, {code}, is {owner}'s, so it counts for nobody. "
                    "Were the names sorted without the other columns?",
                    code=paper and paper.code,
                    owner=str(coded.person),
                )
            )
        if holders and mixed:
            said_of_id = {"id": person.id, "owner": holders[0].name}
            raise UnreadableError(
                msg("Its id, {id}, is {owner}'s, so it counts for nobody.", **said_of_id)
            )
        if isinstance(found, Doubt):
            raise DoubtError([found])
        if not found:
            raise UnreadableError(msg("Nobody in the class has this name."))
        return found

    def people(self) -> Iterator[Person]:
        """Those who have a mark. A row such as the class's mean is nobody."""
        for line in self.table.lines:
            sums_up = _SUMMARY.fullmatch(words_of(self.columns.name_in(line.cells)))
            filed = self.filed is not None and self.key.roster.holder(line.cells[self.filed])
            is_row = not self.table.repeats_header(line) and self._filled(line)
            if is_row and not sums_up and not filed:
                with suppress(EscobaError):
                    if (person := self.written(line)).name:
                        yield person

    def rows(self, *, exact: bool = False) -> Iterator[Row | Doubt | Message]:
        """Each row that was filled in, or what is unclear or wrong in it."""
        lines = [line for line in self.table.lines if not self.table.repeats_header(line)]
        summed = [] if exact else self._summed_blanks(lines)
        empty = [line for line in lines if not (self._filled(line) or line.overflows)]
        passed_over = {*summed, *(line.number for line in empty)}
        filled = [line for line in lines if line.number not in passed_over]
        lettered = any(typed_marks.is_lettered(c) for line in filled for c in self._cells(line))
        for line in filled:
            name = self.columns.name_in(line.cells)[:40]
            who = msg("{row} ({name})", row=row_named(line.number), name=name)
            try:
                if not (marks := self._marks(line, lettered, exact)).is_blank:
                    yield Row(line.number, marks, self.written(line))
            except DoubtError as error:
                yield from error.doubts
            except EscobaError as error:
                yield msg("{place}: {why}", place=who, why=error.message)
        if summed:
            why = msg(
                "A total of 0 beside blank cells is no mark. "
                "For a real 0, type 0 under the questions."
            )
            yield msg("{place}: {why}", place=rows_named(summed), why=why)
        yield from self._unread_columns(empty)

    def _cells(self, line: Line) -> list[str]:
        return [line.cells[place] for place in self.questions]

    def _totals(self, line: Line) -> list[str]:
        return [line.cells[n] for n in self.totals if not typed_marks.is_blank(line.cells[n])]

    def _filled(self, line: Line) -> bool:
        return bool(self._totals(line)) or not all(map(typed_marks.is_blank, self._cells(line)))

    def _marks(self, line: Line, lettered: bool, exact: bool) -> Marks:
        if line.overflows:
            raise UnreadableError(msg("It has more cells than the header."))
        paper, totals = self.owner(line, exact=exact), self._totals(line) or [""]
        read = [
            typed_marks.read_row(paper, self._cells(line), t, lettered=lettered) for t in totals
        ]
        marks, *others = [each for each in read if not each.is_blank] or read
        if not all(map(marks.agrees_with, others)):
            raise UnreadableError(msg("Its totals disagree: {totals}.", totals=totals))
        if exact and self.filed is not None and self.key.roster.holder(line.cells[self.filed]):
            marks = replace(marks, filed=line.cells[self.filed])
        if exact and self.causes is not None:
            named = re.findall(r"(\d{1,3}):(\w+)", line.cells[self.causes])
            marks = replace(marks, causes=tuple((int(n), m) for n, m in named if m in MISTAKES))
        if self.form is None or typed_marks.is_blank(line.cells[self.form]):
            return marks
        return replace(marks, form=form_called(line.cells[self.form], self.key.forms))

    def _summed_blanks(self, lines: list[Line]) -> list[int]:
        """The rows where a formula that was filled down has added up nothing."""
        bare = [line for line in lines if all(map(typed_marks.is_blank, self._cells(line)))]
        zeros = [
            line.number
            for line in bare
            if self.questions and self._totals(line)
            if all(map(typed_marks.is_zero, self._totals(line)))
        ]
        filled_down = all(map(self._totals, lines)) and len(zeros) > max(len(lines) / 2, 1)
        return zeros if len(bare) < len(lines) or filled_down else []

    def _unread_columns(self, empty: list[Line]) -> Iterator[Message]:
        """Figures beside no mark may be marks under a heading that we do not know."""
        known = {
            *self.questions,
            *self.totals,
            *self.columns.logins,
            self.columns.id,
            self.form,
            self.filed,
        }
        for place in set(range(len(self.table.header))) - known - {serial_column(self.table)}:
            rows = [line.number for line in empty if re.fullmatch(_FIGURE, line.cells[place])]
            if rows and not is_grade_sheet(self.table):
                title = self.table.header[place][:40]
                why = msg(
                    "The column “{column}” is not read. A total goes under “{title}”.",
                    column=title,
                    title=TOTAL,
                )
                yield msg("{place}: {why}", place=rows_named(rows), why=why)
