"""A correction is one transaction that sets columns, and one undo serves them all.

The undo restores columns and never whole rows, or it would erase answers that came since.
"""

import json
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

from escoba.classroom.ledger.database import Database, Ledger, as_json, insert, update
from escoba.engine.errors import IllegalError, UnreadableError
from escoba.files.versions import DAMAGED
from escoba.progress.events import timestamp
from escoba.text import msg

_OWNED = ("work", "visit", "game")  # tables whose rows have a pupil


class Done(NamedTuple):
    """An act, as the teacher is told of it."""

    id: int
    at: str
    kind: str
    about: Mapping[str, Any]


class Change(NamedTuple):
    table: str
    row: Any
    column: str
    old: Any
    new: Any

    @property
    def is_of_phone(self) -> bool:
        return self.column == "device"


class Act:
    def __init__(self, db: Database, kind: str, about: dict[str, Any]) -> None:
        self.db, self.kind, self.about = db, kind, about
        self.changes: dict[tuple[str, object, str], Change] = {}

    def set(self, table: str, row: object, **columns: object) -> None:
        for column, new in columns.items():
            if (old := _cell(self.db, table, row, column)) != new:
                first = self.changes.get((table, row, column))
                before = first.old if first else old
                self.changes[table, row, column] = Change(table, row, column, before, new)
                _write(self.db, table, row, column, new)

    def store(self) -> None:
        """One that changed nothing leaves no trace."""
        if self.changes:
            about = {"about": as_json(self.about), "untold": bool(self.about.get("changes"))}
            act = insert(self.db, "act", at=timestamp(), kind=self.kind, **about)
            rows = [(act, *change) for change in self.changes.values()]
            self.db.executemany("INSERT INTO change VALUES (?, ?, ?, ?, ?, ?)", rows)


@contextmanager
def correcting(ledger: Ledger, kind: str, **about: object) -> Iterator[Act]:
    with ledger.writing() as db:
        yield (act := Act(db, kind, about))
        act.store()


def _cell(db: Database, table: str, row: object, column: str) -> Any:
    if not (table.isidentifier() and column.isidentifier()):
        raise UnreadableError(DAMAGED)
    return db.execute(f"SELECT {column} FROM {table} WHERE id = ?", [row]).fetchone()[0]


def _write(db: Database, table: str, row: object, column: str, value: object) -> None:
    """The room learns by `moves` whose work it must read again."""
    touched = []
    if table in _OWNED:
        touched = [_cell(db, table, row, "pupil"), value if column == "pupil" else None]
    elif column == "merged_into":
        touched = [row, value, _cell(db, table, row, column)]
    update(db, table, row, **{column: value})
    for pupil in filter(None, touched):
        keeper = _cell(db, "pupil", pupil, "merged_into")
        db.execute("UPDATE pupil SET moves = moves + 1 WHERE id IN (?, ?)", [pupil, keeper])


def history(ledger: Ledger, count: int) -> list[Done]:
    """The latest acts that stand, the latest first."""
    query = "SELECT * FROM act WHERE NOT undone ORDER BY id DESC LIMIT ?"
    return [*map(_done, ledger.rows(query, count))]


def take_untold(ledger: Ledger) -> list[Done]:
    """The acts that changed marks since this was last asked, whichever program did them."""
    rows = ledger.rows("SELECT * FROM act WHERE untold AND NOT undone ORDER BY id")
    if rows:
        with suppress(OSError), ledger.writing() as db:
            db.execute("UPDATE act SET untold = 0 WHERE untold AND id <= ?", [rows[-1]["id"]])
    return [*map(_done, rows)]


def _done(row: sqlite3.Row) -> Done:
    return Done(row["id"], row["at"], row["kind"], json.loads(row["about"]))


def take_back(db: Database, act: int) -> list[Change]:
    """Restore all that the act set but its phones, which it gives for the caller to judge."""
    if _cell(db, "act", act, "undone"):
        raise IllegalError(msg("The class has changed meanwhile. Look again."))
    later = """
        SELECT 1 FROM change AS own JOIN change AS other USING (tbl, row)
        JOIN act ON act.id = other.act
        WHERE own.act = ? AND other.act > own.act AND NOT act.undone
        AND other.col IN (own.col, 'replaced') AND own.col != 'device'
    """
    if db.execute(later, [act]).fetchone():
        raise IllegalError(msg("A later correction changed the same thing. Undo that one first."))
    rows = db.execute("SELECT tbl, row, col, old, new FROM change WHERE act = ?", [act])
    changes = [Change(*row) for row in rows.fetchall()]
    for change in changes:
        if not change.is_of_phone and _cell(db, *change[:3]) == change.new:
            _write(db, change.table, change.row, change.column, change.old)
    update(db, "act", act, undone=1)
    return [change for change in changes if change.is_of_phone]
