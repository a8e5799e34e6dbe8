"""Work done at home, which comes in as a progress file. Only certain evidence says whose it is."""

from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath
from typing import NamedTuple

from escoba.classroom.class_list.person import Person
from escoba.classroom.classes.folders import ClassFolder
from escoba.classroom.classes.matching import compare
from escoba.classroom.classes.roster import Pupil
from escoba.classroom.classes.school_class import Correction, Moved
from escoba.classroom.grading.collecting import is_litter
from escoba.classroom.zips import is_zip, unzipped
from escoba.engine.errors import EscobaError, IllegalError, UnreadableError
from escoba.progress.events import Export, read_export
from escoba.text import Message, msg, msgn
from escoba.text.spelling import spelling, tidy


class Brought(NamedTuple):
    file: str
    export: Export

    @property
    def name(self) -> str:
        """That it bears, if any."""
        return tidy(self.export.owners[-1][:200]) if self.export.owners else ""

    def receipt(self, added: int) -> Message:
        said = msgn("{n} new record was added.", "{n} new records were added.", n=added)
        skipped = msg("Damaged lines skipped: {n}.", n=self.export.damaged)
        return msg("{said} {more}", said=said, more=skipped) if self.export.damaged else said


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


class Intake:
    """It knows who has each record already, so that none is credited twice."""

    def __init__(self, home: ClassFolder) -> None:
        self.home, self.roster = home, home.read().roster
        self.holders = {
            event["id"]: pupil
            for pupil in self.roster.everyone
            for event in home.progress(pupil).stored()
        }

    def earlier_holders(self, brought: Brought) -> set[Pupil]:
        """Those who already have a part of it."""
        ids = (event["id"] for event in brought.export.events)
        return {self.holders[each] for each in ids if each in self.holders}

    def named(self, brought: Brought) -> Pupil | None:
        [found] = compare(self.roster, [Person(brought.name)], "marks") if brought.name else [None]
        return found if isinstance(found, Pupil) else None

    def owner(self, brought: Brought) -> Pupil | None:
        """By its name, or by what came in before. None where they disagree, or say nothing."""
        pupils = {*self.earlier_holders(brought), *filter(None, [self.named(brought)])}
        return pupils.pop() if len(pupils) == 1 else None

    def check_own(self, brought: Brought, pupil: Pupil) -> None:
        """A pupil cannot hand in a classmate's."""
        if {*self.earlier_holders(brought), self.named(brought) or pupil} != {pupil}:
            raise IllegalError(msg("This file holds a classmate's work. Show it to your teacher."))

    def assign(self, brought: Brought, pupil: Pupil) -> Correction:
        """Note the teacher's word as a move from nobody, so that it can be undone."""
        nobody = Pupil("nobody", brought.name or brought.file, standing="removed")
        ids = [event["id"] for event in brought.export.events if event["id"] not in self.holders]
        move = Correction("move", (nobody, pupil), (), Moved(nobody.key, pupil.key, events=ids))
        self.home.change(lambda now: now.noting(move))
        return move

    def take(self, brought: Brought, pupil: Pupil) -> int:
        """Gives the count of new records. The caller holds the pupil's lock."""
        new = [
            event
            for event in brought.export.events
            if event["id"] not in self.holders and event["kind"] != "homework"
        ]
        progress = self.home.progress(pupil)
        count = progress.merge(Export([], new, {}, 0))[0] if new else 0
        progress.check_whole()
        self.holders |= dict.fromkeys((event["id"] for event in new), pupil)
        return count
