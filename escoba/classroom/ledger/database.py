"""Open the ledger for one reading or one transaction, and know when it has changed.

It uses the rollback journal, since WAL fails on network drives, and keeps no connection while
idle, since Windows could not move the folder. Threads take turns by a lock of our own, because
SQLite's waits by sleeping.
"""

import errno
import json
import os
import sqlite3
import time
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from threading import RLock, get_ident
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from escoba.classroom.ledger.schema import APPLICATION_ID, TABLES, VERSION
from escoba.engine.errors import IllegalError, UnreadableError
from escoba.files.stored import PATIENCE, stamp
from escoba.files.user_files import at
from escoba.files.versions import DAMAGED, check_version
from escoba.text import msg

T = TypeVar("T")
Database = sqlite3.Connection
FILE = "ledger.sqlite"
_COARSE_CLOCK = 2  # seconds within which a disk may give two writes one time
_RECHECK = 0.1  # seconds between two looks inside a file that is so fresh
_ERRORS = {"FULL": errno.ENOSPC, "IOERR": errno.EIO, "READONLY": errno.EROFS}
_ERRORS |= {"CANTOPEN": errno.EACCES, "PERM": errno.EACCES}
_LEDGERS: WeakValueDictionary[Path, "Ledger"] = WeakValueDictionary()


def as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def insert(db: Database, table: str, **columns: object) -> int:
    """Gives the new row's number."""
    marks = ", ".join("?" * len(columns))
    command = f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({marks})"
    return db.execute(command, [*columns.values()]).lastrowid or 0


def update(db: Database, table: str, row: object, **columns: object) -> None:
    """A change that is no correction, and is not undone."""
    settings = ", ".join(f"{name} = ?" for name in columns)
    db.execute(f"UPDATE {table} SET {settings} WHERE id = ?", [*columns.values(), row])


def next_tick(db: Database) -> int:
    db.execute("UPDATE class SET clock = clock + 1")
    return int(db.execute("SELECT clock FROM class").fetchone()[0])


def ledger_at(path: Path) -> "Ledger":
    """The one that all of this program shares."""
    return _LEDGERS.setdefault(path.resolve(), Ledger(path.resolve()))


def create_ledger(path: Path, **class_row: object) -> "Ledger":
    """In a place where nobody looks yet."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.unlink(missing_ok=True)
    with _explained(path), closing(sqlite3.connect(path)) as db:
        versions = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {VERSION};"
        db.executescript(f"BEGIN; {versions} {TABLES}")
        insert(db, "class", id=1, revision=os.urandom(8).hex(), **class_row)
        db.commit()
    return ledger_at(path)


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    """SQLite's errors, as those of any other file."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        name = getattr(error, "sqlite_errorname", "SQLITE_").split("_")[1]
        if name in _ERRORS:
            raise OSError(_ERRORS[name], os.strerror(_ERRORS[name]), str(path)) from error
        if name == "BUSY":
            why = msg("Another program is writing in this class. Try again when it is done.")
            raise IllegalError(why) from error
        if name in ("CORRUPT", "NOTADB"):
            raise UnreadableError(msg("{place}: {why}", place=path, why=DAMAGED)) from error
        raise


class Ledger:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.writes = Counter[str]()  # of each pupil's own answers, by this program
        self.foreign = 0  # grows when another program has written
        self._edition = 0  # grows then too, and at each write that is no pupil's own
        self._lock = RLock()
        self._db: Database | None = None
        self._holder = 0  # the thread that has it open
        self._revision: str | None = None
        self._stamp: tuple[int, ...] = ()
        self._checked_at = 0.0
        self._kept: dict[Hashable, tuple[int, Any]] = {}

    @contextmanager
    def _opened(self, begin: str) -> Iterator[Database]:
        self.path.stat()  # or SQLite would make an empty one
        connection = sqlite3.connect(self.path, PATIENCE, isolation_level=None)
        with _explained(self.path), closing(connection) as db:
            db.row_factory = sqlite3.Row
            db.execute(begin)
            self._check(db)
            self._db, self._holder = db, get_ident()
            try:
                yield db
            finally:
                self._db, self._holder = None, 0

    def _check(self, db: Database) -> None:
        with at(self.path):
            if db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
                raise UnreadableError(DAMAGED)
            check_version(db.execute("PRAGMA user_version").fetchone()[0], VERSION)
        revision = db.execute("SELECT revision FROM class").fetchone()[0]
        if revision != self._revision:
            self.foreign, self._edition = self.foreign + 1, self._edition + 1
        self._revision, self._stamp, self._checked_at = revision, stamp(self.path), time.time()

    @contextmanager
    def reading(self) -> Iterator[Database]:
        """All that is read inside is of one moment."""
        with self._lock:
            if self._db:
                yield self._db
            else:
                with self._opened("BEGIN") as db:
                    yield db

    @contextmanager
    def writing(self, own: str | None = None) -> Iterator[Database]:
        """One transaction. One that holds only a pupil's `own` answers leaves `kept` as it is."""
        with self._lock:
            if self._db:
                yield self._db
                return
            with self._opened("BEGIN IMMEDIATE") as db:
                yield db
                if not db.total_changes:
                    return
                update(db, "class", 1, revision=(revision := os.urandom(8).hex()))
                db.execute("COMMIT")
                self._revision = revision
                if own is None:
                    self._edition += 1
                else:
                    self.writes[own] += 1
                # The stamp is taken under SQLite's lock, or it could hide another program's write.
                db.execute("BEGIN")
                self._check(db)

    def rows(self, query: str, *values: object) -> list[sqlite3.Row]:
        with self.reading() as db:
            return db.execute(query, values).fetchall()

    def edition(self) -> int:
        """It waits for no thread that has the file open, since that one has just checked it."""
        if not self._db:
            found = stamp(self.path)
            is_fresh = self._checked_at < found[-1] / 1e9 + _COARSE_CLOCK
            if found != self._stamp or (
                is_fresh and abs(time.time() - self._checked_at) > _RECHECK
            ):
                with self.reading():
                    pass
        return self._edition

    def kept(self, name: Hashable, load: Callable[[Database], T]) -> T:
        """What `load` gives, which is read again only after a change."""
        if self._holder == get_ident() and self._db and self._db.total_changes:
            return load(self._db)  # nobody else may see it before it is committed
        if self._kept.get(name, (None,))[0] != self.edition():
            with self.reading() as db:
                if self._kept.get(name, (None,))[0] != self._edition:
                    self._kept[name] = self._edition, load(db)
        found: T = self._kept[name][1]
        return found

    def copy(self) -> bytes:
        """The whole file, as of one moment."""
        with self.reading() as db:
            return db.serialize()

    def check_whole(self) -> None:
        if self.rows("PRAGMA quick_check")[0][0] != "ok":
            raise UnreadableError(msg("{place}: {why}", place=self.path, why=DAMAGED))
