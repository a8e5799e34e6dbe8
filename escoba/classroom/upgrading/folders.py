"""Find the classes and quizzes that have no ledger yet, and give each one."""

import hashlib
import shutil
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from escoba.classroom.classes.folders import (
    DRAFT,
    QUIZZES,
    Classes,
    ClassFolder,
    cause_of,
    start_ledger,
)
from escoba.classroom.classes.matching import who_are
from escoba.classroom.classes.pupil_progress import add_events
from escoba.classroom.classes.roster import Pupil, Roster
from escoba.classroom.classes.school_class import device_tag, insert_pupil
from escoba.classroom.desk.quiz_folders import LOOSE, Opened, opened_quiz
from escoba.classroom.ledger.database import FILE, Database, as_json, insert, update
from escoba.classroom.quiz.answer_key import LABEL, TEACHER, AnswerKey
from escoba.classroom.quiz.labels import write_label
from escoba.classroom.quiz.set_quizzes import all_quizzes
from escoba.classroom.upgrading import old_files
from escoba.classroom.upgrading.old_files import CLASS, KEY, OldAgenda, OldClass, OldPhone
from escoba.classroom.upgrading.old_work import OldQuiz
from escoba.course import BOTH, folder_language, shown_languages
from escoba.engine.errors import EscobaError, IllegalError, UnreadableError
from escoba.files.stored import Format, code_of, free_name, is_locked, locked
from escoba.files.user_files import at
from escoba.progress import events
from escoba.text import Message, msg

_ROOM, _ROOM_FILE = "room", Format("escoba-room", 1)
_DONE = "upgraded.txt"  # in a class of version 1, which stays in room/
Sitters = Mapping[str, Mapping[str, str]]  # by quiz folder and paper: who answered it in the room


def open_classes(course: Path, *, in_room: bool = False) -> Classes:
    classes = Classes(course)
    first = [p.parent for p in sorted((course / _ROOM).glob(f"*/{CLASS}"))]
    first = [folder for folder in first if not (folder / _DONE).exists()]
    second = [p.parent for p in sorted(classes.home.glob(f"[!.]*/{CLASS}")) if _is_old(p.parent)]
    if (first or second) and not in_room and is_locked(course / _ROOM):
        raise IllegalError(msg("Close the room first. It was opened by an earlier escoba."))
    for folder in first:
        with _noting(classes.not_upgraded, folder), locked(classes.home):
            _upgrade_first_version(classes, folder)
    for folder in second:
        with _noting(classes.not_upgraded, folder):
            _upgrade_class(folder)
    for home in classes.survey().whole:
        _upgrade_quizzes_of(home)
    for folder in _old_quizzes(course / LOOSE):
        with _noting(classes.not_upgraded, folder):
            _upgrade_alone(folder)
    return classes


def upgrade_quiz(folder: Path) -> None:
    """With its class, if it is in one."""
    above = folder.resolve().parent
    if not _is_old_quiz(folder):
        return
    if above.name == LOOSE or (above.name == QUIZZES and _is_old(above.parent)):
        course = above.parent if above.name == LOOSE else above.parents[2]
        if why := open_classes(course).not_upgraded.get(above.parent):
            raise UnreadableError(msg("{place}: {why}", place=above.parent, why=why))
    if above.name == QUIZZES and _is_old(above.parent):  # a class that lies in no course
        _upgrade_class(above.parent)
    if above.name == QUIZZES and above.with_name(FILE).exists():
        _upgrade_in_class(ClassFolder(above.parent), folder)
    else:
        _upgrade_alone(folder)


def open_quiz(folder: Path) -> Opened:
    upgrade_quiz(folder)
    if not (opened := opened_quiz(folder)):
        why = msg("{path} holds no quiz. Give the folder that the quiz was made in.", path=folder)
        raise UnreadableError(why)
    return opened


@contextmanager
def _noting(troubles: dict[Path, Message], folder: Path) -> Iterator[None]:
    """What cannot be read is named, and is tried again at the next start."""
    try:
        yield
    except (EscobaError, OSError) as error:
        troubles[folder] = cause_of(error)


def _is_old(folder: Path) -> bool:
    """A class whose quizzes bear labels had a ledger, and its old files are out of date."""
    has_had_one = (folder / FILE).exists() or any(folder.glob(f"{QUIZZES}/*/{LABEL}"))
    return (folder / CLASS).exists() and not has_had_one


def _is_old_quiz(folder: Path) -> bool:
    is_upgraded = (folder / LABEL).exists() or (folder / TEACHER / FILE).exists()
    return (folder / KEY).is_file() and not is_upgraded


def _old_quizzes(place: Path) -> list[Path]:
    return [*filter(_is_old_quiz, (path.parents[1] for path in sorted(place.glob(f"*/{KEY}"))))]


def _start(draft: Path, roster: Roster, title: str, lang: str) -> ClassFolder:
    start_ledger(draft / FILE, title, lang, roster.salt)
    with (home := ClassFolder(draft)).ledger.writing() as db:
        for pupil in roster.everyone:
            insert_pupil(db, pupil)
            for uid in pupil.merged:
                insert_pupil(db, replace(pupil, uid=uid), merged_into=pupil.uid)
    return home


def _put_in_place(draft: Path) -> None:
    (draft / FILE).rename(draft.with_name(FILE))
    shutil.rmtree(draft, ignore_errors=True)


def _upgrade_alone(folder: Path) -> None:
    with locked(folder / TEACHER):
        if _is_old_quiz(folder):  # unless another program came first
            answer_key, draft = old_files.read_key(folder), folder / TEACHER / DRAFT
            with (
                home := _start(draft, answer_key.roster, "", answer_key.lang)
            ).ledger.writing() as db:
                OldQuiz(home, folder, answer_key, {}).store(db)
            _put_in_place(draft)
            write_label(folder, ClassFolder(folder / TEACHER, alone=True), answer_key.quiz)


def _upgrade_quizzes_of(home: ClassFolder) -> None:
    for folder in _old_quizzes(home.quizzes):
        with _noting(home.not_upgraded, folder):
            _upgrade_in_class(home, folder)


def _is_of(roster: Roster, answer_key: AnswerKey) -> bool:
    return all(pupil.uid in roster.by_uid for pupil in answer_key.roster.everyone)


def _upgrade_in_class(home: ClassFolder, folder: Path) -> None:
    """A folder that the class has already, under any name, only gets its label."""
    if not _is_old_quiz(folder):
        return
    if not _is_of(home.read().roster, answer_key := old_files.read_key(folder)):
        _upgrade_alone(folder)
        return
    with home.ledger.writing() as db:
        papers = db.execute(
            "SELECT quiz FROM paper WHERE code = ?",
            [(answer_key.forms or answer_key.issued)[0].code],
        )
        quizzes = all_quizzes(home)
        same = [
            quizzes[each] for [each] in papers if quizzes[each].recipe == answer_key.quiz.recipe
        ]
        if not (quiz := quizzes.get(answer_key.quiz.id) or next(iter(same), None)):
            _store_quiz(db, home, home.path, folder, answer_key, {})
    write_label(folder, home, quiz or answer_key.quiz)


def _store_quiz(
    db: Database,
    home: ClassFolder,
    old: Path,
    folder: Path,
    answer_key: AnswerKey,
    sitters: Mapping[str, str],
) -> None:
    """`old` is the class's folder, where its weight and its feedback were kept."""
    pages = [p for p in old.glob("feedback/*/*") if p.stem == folder.name]
    quiz = replace(
        answer_key.quiz,
        weight=old_files.read_book(old).weights.get(folder.name, 1),
        returned=max((page.stat().st_mtime for page in pages), default=0),
    )
    OldQuiz(home, folder, replace(answer_key, quiz=quiz), sitters).store(db)


def _agenda(folder: Path) -> OldAgenda:
    with suppress(EscobaError, FileNotFoundError):  # a damaged one only ends the activity
        return old_files.read_agenda(folder)
    return OldAgenda({})


def _upgrade_class(folder: Path) -> None:
    with locked(folder):
        if _is_old(folder):
            draft = folder / DRAFT
            _write_ledger(draft, folder, folder / QUIZZES, old_files.read_class(folder), {})
            _put_in_place(draft)


def _write_ledger(
    draft: Path, old: Path, quizzes: Path, school: OldClass, sitters: Sitters
) -> None:
    book, agenda, uids = old_files.read_book(old), _agenda(old), {}
    order = {name: place for place, name in enumerate(book.weights)}
    for folder in sorted(_old_quizzes(quizzes), key=lambda each: order.get(each.name, -1)):
        with suppress(EscobaError):  # it is named once the class is open
            old_files.read_choices(folder)
            if _is_of(school.roster, answer_key := old_files.read_key(folder)):
                uids[folder] = answer_key
    # The scale went by the language.
    lang, langs = folder_language(old.parents[1]), [answer_key.lang for answer_key in uids.values()]
    lang = langs[-1] if langs and lang == BOTH else shown_languages(lang)[0]
    with (home := _start(draft, school.roster, school.title, lang)).ledger.writing() as db:
        update(db, "class", 1, code=school.code, locked=school.locked, site=book.site)
        if book.out_of:
            update(db, "class", 1, out_of=book.out_of)
        for task in dict.fromkeys(book.homework):
            insert(db, "homework", id=str(task))
        for pupil in school.roster.everyone:
            phone = school.phones.get(pupil.uid, OldPhone())
            update(
                db,
                "pupil",
                pupil.uid,
                device=phone.device,
                renewals=phone.renewals,
                noted=phone.noted,
            )
            _store_progress(db, old, pupil, phone)
        for folder, answer_key in uids.items():
            _store_quiz(db, home, old, folder, answer_key, sitters.get(folder.name, {}))
        doing = dict(agenda.data)
        if agenda.quiz and (open_one := uids.get(quizzes / agenda.quiz)):
            doing["quiz"] = {"id": open_one.quiz.id, "finished": agenda.finished}
        update(db, "class", 1, agenda=as_json(doing) if doing else "")


def _store_progress(db: Database, old: Path, pupil: Pupil, phone: OldPhone) -> None:
    visits: dict[tuple[str, str], dict[str, events.Event]] = defaultdict(dict)
    for path in filter(Path.exists, (old / "progress" / f"{uid}.jsonl" for uid in pupil.uids)):
        with at(path):
            for event in events.decode(path.read_bytes())[1]:
                device = device_tag(phone.device) if event["at"] > phone.since else ""
                visits[events.day_of(event, None), device][event["id"]] = event
    for (day, device), found in visits.items():
        began = min(event["at"] for event in found.values())
        visit = insert(db, "visit", pupil=pupil.uid, device=device, day=day, began=began)
        shared = db.execute(
            "SELECT id FROM event WHERE id IN (SELECT value FROM json_each(?))", [as_json([*found])]
        )
        for [taken] in shared.fetchall():  # two pupils could hold one record, and both keep it
            found[taken] = found[taken] | {"id": f"{taken}-{pupil.uid}"}
        add_events(db, visit, found.values())


def _follow_in_room(old: Path, home: ClassFolder) -> None:
    """The room names its class by the folder, which may be called otherwise now."""
    path = old.with_name("room.json")
    room = _ROOM_FILE.read(path, dict) if path.exists() else {}
    if room.get("present") == old.name != home.path.name:
        _ROOM_FILE.write(path, room | {"present": home.path.name})


def _upgrade_first_version(classes: Classes, old: Path) -> None:
    """It lay in `room/`, and the quizzes that it took in `classroom/`. Both are copied."""
    loose = classes.course / LOOSE
    secret = (old / CLASS).read_bytes() + old.name.encode(errors="replace")
    salt, taken = hashlib.sha256(secret).hexdigest()[:32], _agenda(old).taken
    school, draft, sitters = old_files.read_class(old, salt), classes.home / DRAFT, {}
    if not (home := classes.with_id(code_of("class", salt))):
        shutil.rmtree(draft, ignore_errors=True)
        shutil.copytree(old, draft, ignore=shutil.ignore_patterns("*.json*", "feedback"))
        for name, papers in taken.items():
            with suppress(EscobaError, FileNotFoundError):  # it then waits for the teacher
                school = school._replace(roster=_adopting(school.roster, loose / name, papers))
                shutil.copytree(loose / name, draft / QUIZZES / name)
                sitters[name] = {code: pupil for pupil, code in papers.items()}
        _write_ledger(draft, old, draft / QUIZZES, school, sitters)
        home = classes.folder(draft.rename(free_name(classes.home / old.name)).name)
    for quiz in all_quizzes(home).values():
        if quiz.folder in taken and _is_old_quiz(loose / quiz.folder):
            write_label(loose / quiz.folder, home, quiz)
    _follow_in_room(old, home)
    (old / _DONE).write_text(f"classes/{home.path.name}\n", encoding="utf-8")


def _adopting(roster: Roster, folder: Path, papers: Mapping[str, str]) -> Roster:
    """The room knew who answered each paper. A name that is in doubt stays a pupil apart."""
    answer_key = old_files.read_key(folder)
    sitters = {code: roster.by_uid.get(pupil) for pupil, code in papers.items()}
    own = [answer_key.owner(paper) for paper in answer_key.issued]
    has_list = roster.has_list
    named = who_are(roster, [pupil.person for pupil in own])
    for paper, pupil, found in zip(answer_key.issued, own, named, strict=True):
        if pupil.uid in roster.by_uid:
            continue
        # A paper that the teacher lent to a classmate stays with the pupil who has no other.
        is_lent = isinstance(found, Pupil) and found.uid not in papers
        if isinstance(meant := found if is_lent else sitters.get(paper.code), Pupil):
            known = roster.by_uid[meant.uid]
            known = known.called(known.name, known.id or pupil.id, pupil.listings)
            roster = roster.with_pupils(replace(known, merged=(*known.merged, pupil.uid)))
        else:
            roster = roster.with_pupils(
                replace(pupil, standing="left" if has_list else pupil.standing)
            )
    return roster
