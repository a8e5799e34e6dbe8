"""Without a class list, the pupils are whoever the marks name."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from escoba.classroom.class_list.people_table import table_in
from escoba.classroom.class_list.person import Person
from escoba.classroom.classes.matching import Answers, compare
from escoba.classroom.classes.roster import Roster
from escoba.classroom.grading.choices import Choices
from escoba.classroom.grading.marks_sheet import MarksSheet, is_grade_sheet, marks_files
from escoba.classroom.quiz.key import Key, read_key
from escoba.engine.errors import EscobaError
from escoba.text.spelling import spelling


def with_walk_ins(key: Key, people: Iterable[Person], answers: Answers) -> Key:
    """One name is one pupil, unless it comes with different ids. A class keeps them at once."""
    if key.issued or any(pupil.standing == "listed" for pupil in key.roster.everyone):
        return key
    named = sorted(people, key=lambda each: not each.id)

    def grown(roster: Roster) -> Roster:
        new: dict[str, dict[str, Person]] = {}
        for person, found in zip(named, compare(roster, named, "marks", answers), strict=True):
            same_name = new.setdefault(spelling(person.name), {})
            if not (found or roster.called(person.name)) and (person.id or not same_name):
                same_name.setdefault(person.number, person)
        added = (roster.new_pupil(each, "added") for same in new.values() for each in same.values())
        return roster.with_pupils(*added)

    if (roster := grown(key.roster)) != key.roster and key.home:
        roster = key.home.change(lambda now: replace(now, roster=grown(now.roster))).roster
    return replace(key, roster=roster)


def key_with_walk_ins(
    folder: Path, marks: Iterable[Path] = (), answers: Answers | None = None
) -> Key:
    key, people = read_key(folder), list[Person]()
    for path in () if key.issued else (*marks_files(folder), *marks):
        with suppress(EscobaError, OSError):  # the grading says what is wrong with it
            if not is_grade_sheet(table := table_in(path)):
                people += MarksSheet(table, key).people()
    return with_walk_ins(key, people, {**Choices.read(folder).answers, **(answers or {})})
