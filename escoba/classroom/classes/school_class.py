"""A class as its ledger has it at one moment: its name, its pupils, their phones and homework."""

import hmac
import json
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property, lru_cache
from secrets import randbelow
from typing import NamedTuple

from escoba.classroom.classes.roster import Pupil, Roster
from escoba.classroom.ledger.acts import Act
from escoba.classroom.ledger.database import Database, as_json, insert, update
from escoba.files.stored import code_of, plain_name
from escoba.progress.homework import MOST_TASKS, Task, read_tasks

SHOWN_FOR = timedelta(days=14)  # after its date, pupils still see homework
_SCALES = {"fa": 20}  # by the language in which a class is started. Any other counts out of 100


def new_code() -> str:
    return str(100_000 + randbelow(900_000))


def usual_scale(lang: str) -> int:
    return _SCALES.get(lang, 100)


def device_tag(device: str) -> str:
    """What a phone's work is filed under."""
    return code_of(device)[:6]


class Phone(NamedTuple):
    device: str = ""  # a digest of the secret of the one device that has this name
    renewals: int = 0  # of the pupil's own code
    noted: bool = False  # the pupil has written that code down
    moves: int = 0  # it grows whenever a correction touches their work


@dataclass(frozen=True)
class SchoolClass:
    title: str
    roster: Roster
    code: str
    locked: bool
    phones: Mapping[str, Phone]  # by pupil
    out_of: float
    absent_is_zero: bool
    homework: Sequence[Task]
    site: str  # the address where pupils learn at home

    @property
    def id(self) -> str:
        """The same in every copy of the class."""
        return code_of("class", self.roster.salt)

    def phone(self, uid: str) -> Phone:
        return self.phones.get(uid, Phone())

    @cached_property
    def on_device(self) -> dict[str, Pupil]:
        held = ((self.phone(pupil.uid).device, pupil) for pupil in self.roster.everyone)
        return {device: pupil for device, pupil in held if device and pupil.standing != "removed"}

    def own_code(self, uid: str) -> str:
        """Four digits that take their name to another phone. No 0, which in Persian is a dot."""
        secret = hmac.digest(
            self.roster.salt.encode(), f"{uid} {self.phone(uid).renewals}".encode(), "sha256"
        )
        return "".join(str(1 + byte % 9) for byte in secret[:4])

    def current_homework(self, today: date) -> list[Task]:
        return [task for task in self.homework if today <= task.due + SHOWN_FOR][-MOST_TASKS:]


def read_class(db: Database) -> SchoolClass:
    own = db.execute("SELECT * FROM class").fetchone()
    columns = "id, name, school_id, logins, earlier, standing, merged_into"
    pupils = db.execute(f"SELECT {columns} FROM pupil ORDER BY place").fetchall()
    phones = db.execute("SELECT id, device, renewals, noted, moves FROM pupil")
    tasks = db.execute("SELECT id FROM homework WHERE NOT removed ORDER BY rowid")
    return SchoolClass(
        own["title"],
        _roster(own["salt"], (*pupils,)),
        own["code"],
        bool(own["locked"]),
        {uid: Phone(*rest) for uid, *rest in phones},
        own["out_of"],
        bool(own["absent_is_zero"]),
        read_tasks("-".join(row["id"] for row in tasks)),
        own["site"],
    )


@lru_cache(8)  # a phone that joins changes no pupil, so the roster keeps its indexes
def _roster(salt: str, rows: tuple[sqlite3.Row, ...]) -> Roster:
    keepers, merged = {row["id"]: row["merged_into"] for row in rows}, defaultdict(list)
    for uid, keeper in keepers.items():
        while keeper and keepers[keeper]:
            keeper = keepers[keeper]
        merged[keeper].append(uid)
    pupils = [
        Pupil(
            plain_name(row["id"]),
            row["name"],
            row["school_id"],
            (*map(tuple, json.loads(row["logins"])),),
            row["standing"],
            (*map(tuple, json.loads(row["earlier"])),),
            (*merged[row["id"]],),
        )
        for row in rows
        if not row["merged_into"]
    ]
    return Roster(salt, (*pupils,))


def _columns(pupil: Pupil) -> dict[str, object]:
    listed = {"logins": as_json(pupil.logins), "earlier": as_json(pupil.earlier)}
    return {"name": pupil.name, "school_id": pupil.id, "standing": pupil.standing, **listed}


def insert_pupil(db: Database, pupil: Pupil, **more: object) -> None:
    last = db.execute("SELECT coalesce(max(place), 0) FROM pupil").fetchone()[0]
    insert(db, "pupil", id=pupil.uid, place=last + 1, **_columns(pupil) | more)


def store_pupils(act: Act, roster: Roster, pupils: Iterable[Pupil]) -> None:
    """Over those of `roster`. If it is undone, its newcomers count as having left."""
    for pupil in pupils:
        if pupil.uid not in roster.by_uid:
            insert_pupil(act.db, pupil, standing="left")
        if pupil != roster.by_uid.get(pupil.uid):
            act.set("pupil", pupil.uid, **_columns(pupil))


def renew_code(db: Database, uid: str) -> None:
    db.execute("UPDATE pupil SET renewals = renewals + 1, noted = 0 WHERE id = ?", [uid])


def put_on_phone(db: Database, uid: str, device: str) -> None:
    """A device has one name."""
    db.execute("UPDATE pupil SET device = '' WHERE device = ? AND device != ''", [device])
    update(db, "pupil", uid, device=device)


def hand_to_phone(db: Database, uid: str, device: str) -> None:
    """Whoever had the name knows its code, so it gets a new one. "" frees the name."""
    if db.execute("SELECT device FROM pupil WHERE id = ?", [uid]).fetchone()[0]:
        renew_code(db, uid)
    put_on_phone(db, uid, device)
