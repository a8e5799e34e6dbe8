"""Where quizzes lie: in their class, or loose in `classroom/` until the teacher files them."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from escoba.classroom.classes.book_settings import Settings, change_settings
from escoba.classroom.classes.enrolling import check_same_class
from escoba.classroom.classes.folders import ClassFolder, free_name
from escoba.classroom.classes.matching import Answers, certain, compare
from escoba.classroom.classes.roster import Pupil, Roster
from escoba.classroom.classes.school_class import SchoolClass
from escoba.classroom.desk.desk_marks import changing_marks
from escoba.classroom.desk.making import holds
from escoba.classroom.quiz.key import KEY_FILE, read_key
from escoba.classroom.quiz.quiz_file import Quiz
from escoba.classroom.user_files import file_words
from escoba.engine.errors import EscobaError

LOOSE = "classroom"


def quizzes_in(place: Path) -> list[Path]:
    """The one last made or chosen comes first."""
    keys = sorted(place.glob(f"*/{KEY_FILE}"), key=lambda path: -path.stat().st_mtime_ns)
    return [path.parent.parent for path in keys]


def remember(folder: Path) -> None:
    with suppress(OSError):
        os.utime(folder / KEY_FILE)


def new_folder(home: ClassFolder, quiz: Quiz) -> Path:
    """It comes last in the class's book."""
    folder = free_name(home.quizzes / (file_words(quiz.title.lower())[:40] or "quiz"))

    def listed(now: Settings) -> Settings:
        earlier = {name: weight for name, weight in now.weights.items() if name != folder.name}
        return replace(now, weights=earlier | {folder.name: 1})

    with suppress(EscobaError):  # the book says that its file is damaged
        change_settings(home, listed)
    return folder


def folder_with(home: ClassFolder, quiz: Quiz) -> Path | None:
    """Where the class has this quiz already."""
    for folder in quizzes_in(home.quizzes):
        with suppress(EscobaError):
            if (key := read_key(folder)).home and holds(key, quiz):
                return folder
    return None


def file_quiz(folder: Path, home: ClassFolder, answers: Answers, *, sure: bool = False) -> Path:
    """Unless the teacher is `sure`, a quiz of mostly other people is refused."""

    def who(roster: Roster, pupils: Sequence[Pupil]) -> list[Pupil | None]:
        found = compare(roster, [pupil.person for pupil in pupils], "list", answers)
        if not sure:
            members = (each for p, each in zip(pupils, found, strict=True) if p.is_member)
            check_same_class(roster, [*members])
        return certain(found)

    return take_quiz_into(home, folder, who)


def take_quiz_into(
    home: ClassFolder, folder: Path, who: Callable[[Roster, Sequence[Pupil]], list[Pupil | None]]
) -> Path:
    """Move a quiz that has a roster of its own into a class, whose pupils take over its keys."""
    with changing_marks(folder) as desk:  # which stores its pupils, and marks by their keys
        own = desk.key.roster.everyone

    def adopting(now: SchoolClass) -> SchoolClass:
        pupils = [pupil for pupil in own if pupil.key not in now.roster.by_key]
        has_list = any(pupil.standing == "listed" for pupil in now.roster.everyone)
        return now.with_pupils(
            *(
                known.absorbing(pupil)
                if known
                else replace(pupil, standing="left" if has_list else pupil.standing)
                for pupil, known in zip(pupils, who(now.roster, pupils), strict=True)
            )
        )

    home.change(adopting)
    home.quizzes.mkdir(exist_ok=True)
    return folder.rename(free_name(home.quizzes / folder.name))
