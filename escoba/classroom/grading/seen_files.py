"""The files that the ledger knows by their content, so that none is taken in twice."""

import time
from collections import defaultdict
from typing import NamedTuple

from escoba.classroom.classes.folders import ClassFolder
from escoba.classroom.ledger.database import Database, insert
from escoba.files.stored import digest as digest_of

TAKEN = "taken"
FAULTY = "faulty"  # a sheet that was taken in, but for some rows that cannot be read
OLDER = "older"  # a sheet that went back to an earlier state, and so replaced nothing
UNDONE = "undone"  # a sheet whose marks the teacher took back
OURS = "ours"  # one that holds no work, such as a blank sheet or a grade sheet
IGNORED = "ignored"  # the teacher wants to hear no more of it


class Seen(NamedTuple):
    quiz: str
    name: str
    digest: str
    modified: float
    state: str


class SeenFiles:
    def __init__(self, db: Database) -> None:
        self.ours, self.ignored = set[str](), set[str]()
        self.taken: dict[str, list[Seen]] = defaultdict(list)  # by digest, the first first
        self.latest: dict[tuple[str, str], Seen] = {}  # by quiz and name
        for row in db.execute("SELECT quiz, name, digest, modified, state FROM file ORDER BY id"):
            seen = Seen(*row)
            if seen.state == OURS:
                self.ours.add(seen.digest)
            elif seen.state == IGNORED:
                self.ignored.add(seen.digest)
            elif seen.state:
                self.taken[seen.digest].append(seen)
                self.latest[seen.quiz, seen.name] = seen


def note_file(
    db: Database, quiz: str, name: str, digest: str, state: str, modified: float = 0
) -> int:
    """A time in the future would make every later sheet look older."""
    when = min(modified, time.time())
    return insert(db, "file", quiz=quiz, name=name, digest=digest, modified=when, state=state)


def seen_files(home: ClassFolder) -> SeenFiles:
    return home.ledger.kept("files", SeenFiles)


def note_ours(home: ClassFolder, content: bytes) -> None:
    if (digest := digest_of(content)) not in seen_files(home).ours:
        with home.ledger.writing() as db:
            note_file(db, "", "", digest, OURS)
