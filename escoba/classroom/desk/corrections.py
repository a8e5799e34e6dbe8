"""Rename a pupil, merge two, move work from one to another or swap it. Undo each, or a list.

A correction is written down before any file is touched, so one that is cut short can be undone.
"""

from collections.abc import Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from datetime import UTC, date, datetime
from typing import NamedTuple

from escoba.classroom.class_list.person import Person
from escoba.classroom.classes.enrolling import check_distinct
from escoba.classroom.classes.folders import ClassFolder
from escoba.classroom.classes.roster import Pupil
from escoba.classroom.classes.school_class import Correction, Moved, SchoolClass
from escoba.classroom.desk.feedback_pages import page_of, return_quiz
from escoba.classroom.desk.quiz_folders import quizzes_in
from escoba.classroom.desk.refiling import refile, take_back
from escoba.classroom.grading.evidence import evidence_in
from escoba.classroom.grading.pieces import Copy, Typed
from escoba.classroom.work import finish
from escoba.engine.errors import EscobaError, IllegalError
from escoba.files import move_file
from escoba.text import msg

QuizWork = dict[str, list[Copy | Typed]]  # one pupil's, by folder


class Day(NamedTuple):
    """Of lessons, practice and games. The one on which a name went to another phone is two."""

    date: date
    on_last_phone: bool = False


class Belongings(NamedTuple):
    """What a pupil has, or the part of it that is to move."""

    quizzes: Collection[str] = ()  # by folder, or as "folder/mark" for one piece of work
    days: Collection[Day] = ()
    phone: bool = False


def _moment(at: str) -> datetime:
    with suppress(ValueError, OverflowError):
        return datetime.fromisoformat(at).astimezone()
    return datetime.fromisoformat(at[:10]).replace(tzinfo=UTC)


def _days(home: ClassFolder, pupil: Pupil) -> tuple[dict[str, Day], dict[str, Day]]:
    """Of each event, and of each match."""
    progress, since = home.progress(pupil), home.read().phone(pupil.key).since
    passed = _moment(since or "2000-01-01")

    def day(at: datetime) -> Day:
        return Day(at.date(), at.date() == passed.date() and at <= passed)

    matches = {path.name: path.stat().st_mtime for path in progress.matches.glob("[!.]*")}
    return (
        {event["id"]: day(_moment(event["at"])) for event in progress.stored()},
        {name: day(datetime.fromtimestamp(at).astimezone()) for name, at in matches.items()},
    )


def quiz_work(home: ClassFolder, key: str) -> QuizWork:
    found = {}
    for folder in quizzes_in(home.quizzes):
        with suppress(EscobaError):  # nothing can be moved in a damaged quiz
            found[folder.name] = evidence_in(folder).work[key]
    return {name: work for name, work in found.items() if work}


def belongings(home: ClassFolder, pupil: Pupil) -> Belongings:
    """But their quizzes."""
    days = {day for each in _days(home, pupil) for day in each.values()}
    return Belongings((), sorted(days, reverse=True), bool(home.read().phone(pupil.key).device))


def _pupil(home: ClassFolder, key: str) -> Pupil:
    return home.read().roster.by_key[key]


def rename(home: ClassFolder, key: str, typed: Person) -> None:
    def renaming(now: SchoolClass) -> SchoolClass:
        before = now.roster.by_key[key]
        check_distinct(now.roster, after := before.called(typed.name, typed.id))
        return now if after == before else now.noting(Correction("rename", [before], [after]))

    home.change(renaming)


@contextmanager
def _both(home: ClassFolder, source: str, target: str) -> Iterator[None]:
    with ExitStack() as held:
        for key in sorted({source, target}):
            held.enter_context(home.at_work(key))
        yield


def _planned(
    home: ClassFolder, source: Pupil, target: Pupil, what: Belongings, own: QuizWork
) -> Moved:
    if source.key == target.key:
        raise IllegalError(msg("Choose another pupil."))
    home.progress(source).check_whole()
    now, (events, matches) = home.read(), _days(home, source)
    there = home.progress(target).matches
    quizzes = {
        name: [
            part.mark
            for each in work
            for part in each.parts
            if {name, f"{name}/{part.mark}"} & {*what.quizzes}
        ]
        for name, work in own.items()
    }
    return Moved(
        source.key,
        target.key,
        {name: marks for name, marks in quizzes.items() if marks},
        [event for event, day in events.items() if day in what.days],
        [name for name, day in matches.items() if day in what.days and not (there / name).exists()],
        [now.phone(each.key).device for each in (source, target)] if what.phone else (),
    )


def _mirrored(what: Belongings, own: QuizWork, theirs: QuizWork, target: Pupil) -> Belongings:
    """The same things of the target's: for the first phone's answers, the first phone's."""
    quizzes = []
    for name, _, mark in (each.partition("/") for each in what.quizzes):
        parts = [part for each in theirs.get(name, ()) for part in each.parts]
        if name in what.quizzes or len(parts) < 2:
            quizzes.append(name)
        elif len(own.get(name, ())) == len(theirs[name]) == 1:
            pairs = zip([each.mark for each in own[name][0].parts], parts, strict=False)
            quizzes += [f"{name}/{other.mark}" for each, other in pairs if each == mark]
        else:
            why = msg("{name} has several pieces of work there. Move each.", name=target.name)
            raise IllegalError(why)
    return what._replace(quizzes=quizzes)


def _phones_after(moved: Moved, swap: bool) -> list[str]:
    """The source's and the target's, if the phone moves."""
    return [moved.devices[1] if swap else "", moved.devices[0]] if moved.devices else []


def _with_phones(now: SchoolClass, moved: Moved, devices: Sequence[str]) -> SchoolClass:
    for key, device in zip((moved.source, moved.target), devices, strict=False):
        now = now.handed_to(key, device, with_work=True)
    return now


def _with_phone_moved(now: SchoolClass, moved: Moved, *, swap: bool = False) -> SchoolClass:
    return _with_phones(now, moved, _phones_after(moved, swap))


def _with_phones_back(now: SchoolClass, done: Correction) -> SchoolClass:
    """Unless either name has gone to another phone since."""
    moved = done.moved
    held = [now.phone(key).device for key in (moved.source, moved.target)]
    as_left = held == _phones_after(moved, done.kind == "swap")
    return _with_phones(now, moved, moved.devices) if as_left else now


def move_work(
    home: ClassFolder, source: str, target: str, what: Belongings, *, swap: bool = False
) -> None:
    """In a `swap`, the same things of the target's go to the source."""
    with _both(home, source, target):
        pupils = _pupil(home, source), _pupil(home, target)
        own = quiz_work(home, pupils[0].key) if what.quizzes else {}
        moved, back = _planned(home, *pupils, what, own), Moved()
        if swap:
            theirs = quiz_work(home, pupils[1].key) if what.quizzes else {}
            back = _planned(home, *pupils[::-1], _mirrored(what, own, theirs, pupils[1]), theirs)
        correction = Correction("swap" if swap else "move", pupils, (), moved, back)
        home.change(lambda now: _with_phone_moved(now, moved, swap=swap).noting(correction))
        _move_files(home, back, pupils[1], pupils[0])
        _move_files(home, moved, *pupils)
        _reissue_feedback(home, correction)


def merge(home: ClassFolder, gone: str, kept: str, *, with_phone: bool = True) -> None:
    """Quizzes are not touched: the pupil who is kept answers to both keys."""
    with _both(home, gone, kept):
        pupils = _pupil(home, gone), _pupil(home, kept)
        own = belongings(home, pupils[0])
        moved = _planned(home, *pupils, own._replace(phone=own.phone and with_phone), {})

        def merging(now: SchoolClass) -> SchoolClass:
            source, target = before = now.roster.by_key[gone], now.roster.by_key[kept]
            standing = (
                target.standing if target.is_member or not source.is_member else source.standing
            )
            after = replace(target.absorbing(source), standing=standing)
            return _with_phone_moved(now, moved).noting(Correction("merge", before, [after], moved))

        correction = home.change(merging).corrections[-1]
        _move_files(home, moved, *pupils)
        _reissue_feedback(home, correction)


def undo(home: ClassFolder, correction: Correction) -> None:
    """The latest. What has been done since stays with whoever did it."""
    moved = correction.moved

    def check_latest(now: SchoolClass) -> None:
        if not now.is_latest(correction):
            raise IllegalError(msg("The class has changed meanwhile. Look again."))

    def undoing(now: SchoolClass) -> SchoolClass:
        check_latest(now)
        now = _with_phones_back(_with_entries_restored(now, correction), correction)
        return replace(now, corrections=now.corrections[:-1], moves=now.moves + 1)

    if not moved.source:
        home.change(undoing)
        _reissue_feedback(home, correction)
        return
    with _both(home, moved.source, moved.target):
        check_latest(home.read())
        source, target = correction.before
        _with_entries_restored(home.read(), correction)  # which may refuse
        # The files go first, so that a failure leaves it to be undone.
        _move_files(home, moved, target, source, undoing=True)
        _move_files(home, correction.back, source, target, undoing=True)
        home.change(undoing)
        _reissue_feedback(home, correction)


def _with_entries_restored(now: SchoolClass, done: Correction) -> SchoolClass:
    after = {pupil.key: pupil for pupil in done.after}
    restored = [
        _reverted(now.roster.by_key[old.key], old, after[old.key]) if old.key in after else old
        for old in (done.before if after else ())
    ]
    keys = {pupil.key for pupil in restored}
    others = replace(now.roster, everyone=(*(p for p in now.roster.pupils if p.key not in keys),))
    for pupil in (each for each in restored if each.is_member):
        check_distinct(others, pupil)
    return now.with_pupils(*reversed(restored))


def _reverted(now: Pupil, before: Pupil, after: Pupil) -> Pupil:
    """What a later list has changed stays, and so does every key and name gained since."""
    unchanged = ("name", "id", "logins", "standing")
    back = {n: getattr(before, n) for n in unchanged if getattr(now, n) == getattr(after, n)}
    for name in ("merged", "earlier"):
        gained = (each for each in getattr(now, name) if each not in getattr(after, name))
        back[name] = (*getattr(before, name), *gained)
    pupil = replace(now, **back)
    return pupil.called(pupil.name, pupil.id)


def _move_files(
    home: ClassFolder, moved: Moved, source: Pupil, target: Pupil, *, undoing: bool = False
) -> None:
    giver, taker = home.progress(source), home.progress(target)
    giver.give({*moved.events}, taker)
    for path in (giver.matches / name for name in moved.matches):
        if path.exists() and not (taker.matches / path.name).exists():
            taker.matches.mkdir(parents=True, exist_ok=True)
            move_file(path, taker.matches / path.name)
    for name, marks in moved.quizzes.items():
        if (home.quizzes / name).exists():
            if undoing:
                take_back(home.quizzes / name, marks, source)
            else:
                refile(home.quizzes / name, marks, source, target)


def _reissue_feedback(home: ClassFolder, done: Correction) -> None:
    """It is taken away first, so that a damaged quiz leaves nobody with another's."""
    unchanged = {(pupil.key, pupil.person) for pupil in done.after if not done.moved.source}
    keys = [pupil.key for pupil in done.before if (pupil.key, pupil.person) not in unchanged]
    moved = {*done.moved.quizzes, *done.back.quizzes}
    for quiz in (each for each in quizzes_in(home.quizzes) if done.after or each.name in moved):
        if pages := [page for key in keys if (page := page_of(home, key, quiz)).exists()]:
            for page in pages:
                page.unlink()
            with suppress(EscobaError):
                finish(return_quiz(home, quiz, keys))
