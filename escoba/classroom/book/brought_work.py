"""Work done at home, which comes in as a progress file. Only certain evidence says whose it is."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from escoba.classroom.class_list.person import Person
from escoba.classroom.classes.folders import ClassFolder
from escoba.classroom.classes.matching import who_is
from escoba.classroom.classes.pupil_progress import add_events
from escoba.classroom.classes.roster import Pupil
from escoba.classroom.grading.collecting import is_litter
from escoba.classroom.ledger.acts import correcting
from escoba.classroom.ledger.database import insert, update
from escoba.engine.errors import EscobaError, IllegalError, UnreadableError
from escoba.files.zips import is_zip, unzipped
from escoba.progress.events import Event, Export, day_of, read_export
from escoba.progress.history import PASS_SHARE
from escoba.text import Message, msg, msgn
from escoba.text.spelling import spelling, tidy


class Brought(NamedTuple):
    file: str
    export: Export

    @property
    def name(self) -> str:
        """That it bears, if any."""
        return tidy(self.export.owners[-1][:200]) if self.export.owners else ""

    @property
    def work(self) -> list[Event]:
        """Without what the pupil was told to do."""
        return [event for event in self.export.events if event["kind"] != "homework"]


def what_was_done(events: Sequence[Event]) -> list[Message]:
    """Each goes on from a pupil's name."""
    kinds = Counter(event["kind"] for event in events)
    tests = (event for event in events if event["kind"] == "checkpoint")
    lessons = sorted({test["lesson"] for test in tests if test["right"] >= PASS_SHARE * test["of"]})
    n, numbers = len(lessons), lessons[:30]
    said = {
        msgn("finished lesson {numbers}", "finished lessons {numbers}", n=n, numbers=numbers): n,
        msgn("answered {n} question", "answered {n} questions", n=kinds["answer"]): kinds["answer"],
        msgn("tried {n} puzzle", "tried {n} puzzles", n=kinds["puzzle"]): kinds["puzzle"],
        msgn("played {n} round", "played {n} rounds", n=kinds["round"]): kinds["round"],
    }
    return [each for each, count in said.items() if count] or [msg("practised a little")]


def read_brought(file: str, data: bytes) -> Brought:
    export = read_export(data)
    if len(names := {spelling(name): name for name in export.owners if name}) > 1:
        said = msg("This file mixes the progress of {names}.", names=[*names.values()])
        raise UnreadableError(said)
    return Brought(tidy(file[-80:]), export)


def read_heap(files: Iterable[tuple[str, bytes]], depth: int = 2) -> Iterator[Brought | Message]:
    """Each progress file, or why one is none."""
    for name, data in files:
        try:
            if is_zip(data) and depth:
                inner = unzipped(data).items()
                wanted = (
                    (n, d) for n, d in inner if not any(map(is_litter, PurePosixPath(n).parts))
                )
                yield from read_heap(wanted, depth - 1)
            else:
                yield read_brought(name, data)
        except EscobaError as error:
            yield msg("{place}: {why}", place=tidy(name[-80:]), why=error.message)


class Waiting(NamedTuple):
    """A file whose pupil the teacher has still to name."""

    visit: int
    file: str
    name: str
    day: str  # of its last work
    events: list[Event]


class Intake:
    """One file, and who has which of its records already. Each counts once in a class."""

    def __init__(self, home: ClassFolder, brought: Brought) -> None:
        self.home, self.brought, roster = home, brought, home.read().roster
        query = """
            SELECT event.id, visit.id, pupil FROM event JOIN visit ON visit.id = event.visit
            WHERE event.id IN (SELECT value FROM json_each(?))
        """
        rows = home.ledger.rows(query, json.dumps([event["id"] for event in brought.work]))
        known = {event for event, _, _ in rows}
        self.new = [event for event in brought.work if event["id"] not in known]
        self.holders = {roster.by_uid[pupil] for _, _, pupil in rows if pupil}
        self.unowned = sorted({visit for _, visit, pupil in rows if not pupil})
        found = who_is(roster, Person(brought.name)) if brought.name else None
        self.named = found if isinstance(found, Pupil) else None

    @property
    def owner(self) -> Pupil | None:
        """By its name, or by what came in before. None where they disagree, or say nothing."""
        pupils = {*self.holders, *filter(None, [self.named])}
        return pupils.pop() if len(pupils) == 1 else None

    def check_own(self, pupil: Pupil) -> None:
        """A pupil cannot hand in a classmate's."""
        if {*self.holders, self.named or pupil} != {pupil}:
            raise IllegalError(msg("This file holds a classmate's work. Show it to your teacher."))

    def take(self, pupil: Pupil | None) -> Message:
        """Without a pupil, it waits for the teacher. Gives what happened."""
        brought, uid = self.brought, pupil.uid if pupil else None
        with self.home.ledger.writing(own=uid) as db:
            for visit in self.unowned:
                update(db, "visit", visit, pupil=uid, removed=0)
            if self.new:
                last = max(self.new, key=lambda event: event["at"])
                about = {
                    "day": day_of(last, None),
                    "began": last["at"],
                    "written_name": brought.name,
                }
                if self.unowned:
                    update(db, "visit", visit := self.unowned[-1], **about)
                else:
                    visit = insert(db, "visit", pupil=uid, file=brought.file or "?", **about)
                add_events(db, visit, self.new)
        said = self._outcome(pupil)
        skipped = msg("Damaged lines skipped: {n}.", n=brought.export.damaged)
        return msg("{said} {more}", said=said, more=skipped) if brought.export.damaged else said

    def _outcome(self, pupil: Pupil | None) -> Message:
        file, is_news = self.brought.file, self.new or self.unowned
        if pupil and is_news:
            done = what_was_done(self.brought.work if self.unowned else self.new)
            return msg("{name} {done}.", name=pupil.name, done=done)
        if is_news:
            return msg("“{file}” waits until you say whose it is.", file=file)
        if names := [each.name for each in self.holders]:
            return msg("“{file}” holds only what came from {names} before.", file=file, names=names)
        return msg("“{file}” holds no work.", file=file)


def waiting_files(home: ClassFolder) -> list[Waiting]:
    with home.ledger.reading() as db:
        query = "SELECT id, file, written_name, day FROM visit WHERE pupil IS NULL AND NOT removed"
        inside = "SELECT data FROM event WHERE visit = ?"
        return [
            Waiting(
                visit, file, name, day, [json.loads(line) for [line] in db.execute(inside, [visit])]
            )
            for visit, file, name, day in db.execute(query).fetchall()
        ]


def settle(home: ClassFolder, waiting: Waiting, pupil: Pupil | None) -> None:
    """None is nobody in this class."""
    kind, name = ("brought", pupil.name) if pupil else ("not-brought", waiting.file)
    with correcting(home.ledger, kind, name=name) as act:
        act.set("visit", waiting.visit, pupil=pupil and pupil.uid, removed=int(not pupil))
