"""Classes as one file: the one that the teacher downloads, and the dated copies that we keep."""

import io
import json
import zipfile
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime
from pathlib import Path
from typing import NamedTuple

from escoba.classroom import limits
from escoba.classroom.classes.folders import HOME, Classes, ClassFolder
from escoba.classroom.desk.quiz_folders import LOOSE
from escoba.classroom.ledger.database import FILE, ledger_at
from escoba.engine.errors import EscobaError
from escoba.files.disk import write_atomically
from escoba.files.user_files import dump
from escoba.progress.events import timestamp
from escoba.text import Message

FORMAT, VERSION, LABEL = "escoba-classes", 2, "escoba-classes.json"
APART = "damaged/"
BACKUPS, DAILY = "backups", "daily"


def _is_kept(path: Path) -> bool:
    """Not prints, which are made again; nor locks and files that are being written."""
    is_print = path.suffix == ".html" and path.parent.name in ("students", "teacher")
    passing = any(part.startswith(".escoba-") for part in path.parts[-3:])
    return path.is_file() and not (is_print or passing or path.name == f"{FILE}-journal")


def _zipped(
    course: Path, paths: Sequence[Path], damaged: Sequence[Path] = (), title: str | None = None
) -> bytes:
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as packed:
        about = {"title": title, "at": timestamp()} if title else {}
        packed.writestr(LABEL, dump({"format": FORMAT, "version": VERSION, **about}))
        for path in filter(_is_kept, paths):
            name = path.relative_to(course).as_posix().encode(errors="replace").decode()
            if any(map(path.is_relative_to, damaged)):
                packed.write(path, APART + name)
            elif path.name == FILE and path.parent.parent.name == HOME:
                packed.writestr(name, ledger_at(path).copy())
            else:
                packed.write(path, name)
    return out.getvalue()


def pack(classes: Classes) -> tuple[bytes, list[Message]]:
    """What is damaged is named, and is packed apart, so that the rest can be brought in."""
    course, survey = classes.course, classes.survey()
    paths = sorted([*course.glob(f"{HOME}/*/**/*"), *course.glob(f"{LOOSE}/*/**/*")])
    return _zipped(course, paths, [*survey.damaged]), survey.troubles


class Backup(NamedTuple):
    path: Path
    title: str  # of its class
    at: str


def backups_of(course: Path) -> list[Backup]:
    """The latest first."""
    found = []
    for path in (course / BACKUPS).rglob("*.zip"):
        with (
            suppress(OSError, zipfile.BadZipFile, LookupError, ValueError),
            zipfile.ZipFile(path) as packed,
        ):
            label = json.loads(packed.read(LABEL))
            found.append(Backup(path, str(label["title"]), str(label["at"])))
    return sorted(found, key=lambda each: each.at, reverse=True)


def keep_dated_copy(course: Path, folder: Path, title: str | None) -> None:
    """Of a class's whole folder, which may lie in another course. It is never deleted.

    A class without a `title` is damaged.
    """
    content = _zipped(
        folder.parents[1], sorted(folder.rglob("*")), [] if title else [folder], title
    )
    path = course / BACKUPS / f"{folder.name}-{datetime.now():%Y-%m-%d-%H%M}.zip"
    while path.exists():
        path = path.with_stem(f"{path.stem}b")
    write_atomically(path, content)


def keep_daily_copy(home: ClassFolder) -> None:
    """Of the ledger and saved matches, as a day's work begins. The last few days' are kept."""
    if home.path.parent.name == HOME:
        with suppress(EscobaError, OSError):  # a full disk must not shut the teacher out
            _keep_todays(home.path.parents[1], home)


def _keep_todays(course: Path, home: ClassFolder) -> None:
    place, ending = course / BACKUPS / DAILY, f"-{home.read().id}.zip"
    earlier = sorted(place.glob(f"*{ending}"), key=lambda path: path.name[-len(ending) - 10 :])
    today = f"{date.today()}{ending}"
    if home.read().roster.everyone and not any(path.name.endswith(today) for path in earlier):
        home.ledger.check_whole()  # or damage would push the good copies out
        paths = [home.path / FILE, *home.path.glob("progress/*.matches/*")]
        content = _zipped(course, paths, title=str(home.title))
        write_atomically(place / f"{home.path.name}-{today}", content)
        for path in earlier[: 1 - limits.BACKUP_DAYS]:
            path.unlink()
