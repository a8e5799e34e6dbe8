"""A pupil's lessons and games. They are filed by visit: one day on one phone, or one file."""

import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from escoba.classroom.classes.folders import ClassFolder
from escoba.classroom.classes.roster import Pupil
from escoba.classroom.ledger.database import Database, insert
from escoba.engine.errors import EscobaError
from escoba.files.disk import move_file
from escoba.progress import events
from escoba.progress.events import Event
from escoba.progress.store import Progress


def games_folder(home: ClassFolder, uid: str) -> Path:
    return home.path / "progress" / f"{uid}.matches"


def add_events(db: Database, visit: int, new: Iterable[Event]) -> None:
    rows = [(event["id"], visit, json.dumps(event, separators=(",", ":"))) for event in new]
    db.executemany("INSERT OR IGNORE INTO event VALUES (?, ?, ?)", rows)


def settle_games(home: ClassFolder) -> None:
    """Put each saved match with the pupil whom the ledger names. It can be done again."""
    owners = dict(map(tuple, home.ledger.rows("SELECT id, pupil FROM game")))
    roster = home.read().roster
    for path in [*home.path.glob("progress/*.matches/*")] if owners else ():
        if path.name in owners:
            place = games_folder(home, roster.by_uid[owners[path.name]].uid) / path.name
            if not place.exists():
                with suppress(OSError):  # then it waits for the next time
                    place.parent.mkdir(exist_ok=True)
                    move_file(path, place)


class PupilProgress(Progress):
    def __init__(self, home: ClassFolder, pupil: Pupil) -> None:
        self.home, self.uid, self.ledger = home, pupil.uid, home.ledger
        self.device = ""  # the tag of the phone that is in use
        super().__init__(games_folder(home, pupil.uid).with_suffix(".jsonl"), pupil.name)

    def _forget(self) -> None:
        super()._forget()
        self._seen: object = None

    def _standing(self) -> tuple[int, int, int]:
        """It changes whenever their events may have."""
        moves = self.home.read().phone(self.uid).moves
        return self.ledger.foreign, self.ledger.writes[self.uid], moves

    def _stored(self) -> list[Event]:
        pupil = self.home.read().roster.by_uid[self.uid]
        query = """
            SELECT data FROM visit JOIN event ON event.visit = visit.id
            WHERE pupil IN (SELECT value FROM json_each(?)) ORDER BY event.rowid
        """
        rows = self.ledger.rows(query, json.dumps(pupil.uids))
        found: list[Event] = json.loads(f"[{','.join(row[0] for row in rows)}]")
        return found

    def _refresh(self) -> None:
        with suppress(EscobaError, OSError):  # the teacher's page says why
            if (standing := self._standing()) != self._seen:
                found = self._stored()
                if not self._ids <= {event["id"] for event in (*found, *self._unsaved)}:
                    self._forget()  # some were moved to a classmate
                self._take(found)
                self._seen = standing

    def _append(self, new: list[Event]) -> bool:
        if not new:
            return True
        own = {"pupil": self.uid, "device": self.device, "day": self.today.isoformat()}
        query = "SELECT id FROM visit WHERE pupil = ? AND device = ? AND day = ? AND file = ''"
        try:
            with self.ledger.writing(own=self.uid) as db:
                foreign, writes, moves = standing = self._standing()
                row = db.execute(query, [*own.values()]).fetchone()
                visit = row[0] if row else insert(db, "visit", began=events.timestamp(), **own)
                add_events(db, visit, new)
        except (EscobaError, OSError):
            return False
        if standing == self._seen:  # so there is nothing to read back
            self._seen = foreign, writes + 1, moves
        return True
