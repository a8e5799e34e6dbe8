"""Put a quiz that is in no class into one."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from escoba.classroom.classes.enrolling import check_same_class
from escoba.classroom.classes.folders import ClassFolder
from escoba.classroom.classes.matching import WhoIsWho, certain, who_are
from escoba.classroom.classes.roster import Pupil
from escoba.classroom.classes.school_class import insert_pupil
from escoba.classroom.desk.making import unused_folder
from escoba.classroom.desk.quiz_folders import Opened
from escoba.classroom.grading.inbox import take_in
from escoba.classroom.ledger.database import as_json, insert, update
from escoba.classroom.quiz.labels import write_label
from escoba.classroom.quiz.set_quizzes import all_quizzes, quiz_with
from escoba.engine.errors import IllegalError
from escoba.files.user_files import folder_name
from escoba.long_tasks import finish
from escoba.text import msg

_PUPILS = ("issued_to", "pupil", "first_pupil")  # columns that hold one


def file_quiz(loose: Opened, home: ClassFolder, answers: WhoIsWho, *, sure: bool = False) -> Opened:
    """Unless the teacher is `sure`, a quiz of mostly other people is refused."""
    finish(take_in(loose.home))
    folder, own = loose.home.path.parent, loose.home.read().roster.everyone
    with home.ledger.writing():
        if loose.quiz.id in all_quizzes(home):
            raise IllegalError(msg("{name} has this quiz already.", name=home.title))
        roster, people = home.read().roster, [pupil.person for pupil in own]
        found = who_are(roster, people, answers)
        if not sure:
            members = [place for place, pupil in enumerate(own) if pupil.is_member]
            check_same_class(roster, [people[n] for n in members], [found[n] for n in members])
        is_inside = folder.parent == home.quizzes
        name = folder.name if is_inside else unused_folder(home, folder_name(folder.name, "quiz"))
        copy_quiz(loose, home, dict(zip(own, certain(found), strict=True)), name)
    write_label(folder, home, loose.quiz)
    with suppress(OSError):  # if it is in use, the class makes a folder of its own
        home.quizzes.mkdir(exist_ok=True)
        folder.rename(home.quizzes / name)
    return Opened(home, quiz_with(home, loose.quiz.id))


def copy_quiz(
    loose: Opened, home: ClassFolder, who: Mapping[Pupil, Pupil | None], folder: str
) -> None:
    """With its papers and work. `who` gives each of its pupils in the class, if they are there."""
    with home.ledger.writing() as db, loose.home.ledger.reading() as source:
        uids, roster = dict[str, str](), home.read().roster
        has_list = roster.has_list
        for pupil, known in who.items():
            if known:  # their files may bear the names that this quiz knew
                both = known.called(known.name, known.id, pupil.listings)
                update(db, "pupil", known.uid, earlier=as_json(both.earlier))
            else:
                known = roster.new_pupil(pupil.person, "left" if has_list else pupil.standing)
                known = replace(known, earlier=pupil.earlier)
                roster = roster.with_pupils(known)
                insert_pupil(db, known)
            uids |= dict.fromkeys(pupil.uids, known.uid)
        [quiz] = source.execute("SELECT * FROM quiz WHERE id = ?", [loose.quiz.id])
        insert(db, "quiz", **dict(quiz) | {"folder": folder})
        for table in ("paper", "work", "file"):
            query = f"SELECT * FROM {table} WHERE quiz IN (?, '') ORDER BY rowid"
            for row in map(dict, source.execute(query, [loose.quiz.id])):
                row.pop("id", None)
                insert(db, table, **row | {n: uids[row[n]] for n in _PUPILS if row.get(n)})
        [clock] = source.execute("SELECT clock FROM class").fetchone()
        db.execute("UPDATE class SET clock = max(clock, ?)", [clock])
