"""One learner's progress file. It only ever grows, so no crash or second notebook loses a line."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, timedelta, timezone, tzinfo
from pathlib import Path
from typing import Any

from escoba.drills.questions import Question, Verdict
from escoba.engine.errors import IllegalError, UnreadableError
from escoba.files.disk import write_atomically
from escoba.progress import events
from escoba.progress.events import Event
from escoba.progress.history import History, question_key
from escoba.progress.homework import Task, write_tasks
from escoba.text import Message, msg, msgn

WIDEST_ZONE = 15 * 60
EARLIEST = "2020"  # before any release, so that only a wrong clock gives an earlier time


def _horizon() -> str:
    return (events.now() + timedelta(days=1)).isoformat()


class Progress:
    def __init__(self, path: Path, learner: str = "") -> None:
        self.path = path
        self.learner = learner
        self.zone: tzinfo | None = None  # as their browser says; None is this computer's
        self._unsaved: list[Event] = []
        self._forget()

    def _forget(self) -> None:
        self._ids = {event["id"] for event in self._unsaved}  # the events stay on the disk
        self._history = History(self._unsaved, self.zone)
        self._latest = ""
        self._times: dict[str, str] = {}  # by id: where an event with a wrong time stands
        self._read = 0  # bytes, up to the last whole line
        self._damaged = self._torn = 0
        self._refusal: Message | None = None
        self._owner, self._version = self.learner, 0  # as the file's headers have them

    @property
    def matches(self) -> Path:
        """The folder of this learner's saved matches."""
        return self.path.with_suffix(".matches")

    @property
    def revision(self) -> int:
        """It changes whenever the history does."""
        self._refresh()
        return len(self._ids)

    @property
    def history(self) -> History:
        """Up to date with the file, whoever else writes to it."""
        self._refresh()
        return self._history

    @property
    def notice(self) -> Message | None:
        """What the learner should know about the file, if anything."""
        self.save_again()
        self._refresh()
        if self._refusal:
            return self._refusal
        if self._unsaved:
            return msg(
                "Progress cannot be saved just now. You can go on practising, "
                "and download your progress from the progress page."
            )
        if count := self._damaged + self._torn:
            return msgn(
                "{n} damaged line of your progress file was skipped. All the rest is here.",
                "{n} damaged lines of your progress file were skipped. All the rest is here.",
                n=count,
            )
        return None

    def _refresh(self) -> None:
        try:
            with self.path.open("rb") as file:
                if self._refusal or file.seek(0, os.SEEK_END) < self._read:
                    self._forget()
                file.seek(self._read)
                data = file.read()
        except OSError:
            if self._read or self._refusal:
                self._forget()
            return
        end = data.rfind(b"\n") + 1
        try:
            (headers, whole, damaged), (_, last, self._torn) = map(
                events.decode, (data[:end], data[end:])
            )
        except UnreadableError as error:
            self._refusal = error.message
            return
        for header in headers:
            self._owner = str(header.get("learner", self._owner))
            self._version = max(self._version, int(float(header["version"])))
        self._read += end
        self._damaged += damaged
        self._take(whole + last)

    def _take(self, found: list[Event]) -> None:
        new = {event["id"]: event for event in found if event["id"] not in self._ids}
        self._ids |= set(new)
        # An event from a clock that was plainly wrong stands where it was written.
        horizon, last = _horizon(), self._latest
        for event in new.values():
            if EARLIEST <= event["at"] < horizon:
                last = event["at"]
            else:
                self._times[event["id"]] = last

        def when(event: Event) -> str:
            return str(self._times.get(event["id"], event["at"]))

        ordered = sorted(new.values(), key=when)
        if ordered and when(ordered[0]) < self._latest:
            self._history = History(zone=self.zone)
            ordered = sorted((self._events() | new).values(), key=when)
        for event in ordered:
            self._history.add(event)
            self._latest = when(event)

    def _stored(self) -> list[Event]:
        return events.decode(self.path.read_bytes())[1]

    def _events(self) -> dict[str, Event]:
        """All that were taken in, by id."""
        stored: list[Event] = []
        with suppress(OSError, UnreadableError):
            stored = self._stored()
        return {each["id"]: each for each in (*stored, *self._unsaved) if each["id"] in self._ids}

    def save(self, *new: Event) -> None:
        """Append these, and any that could not be saved before. `notice` says if that fails."""
        self._refresh()
        self._take(list(new))
        self._unsaved += new
        if not self._refusal and self._append(self._unsaved):
            self._unsaved = []

    def _append(self, new: list[Event]) -> bool:
        """Whether they were written."""
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self.path.open("ab+", buffering=0) as file:
                size = file.seek(0, os.SEEK_END)
                file.seek(max(size - 1, 0))
                lead = b"" if file.read(1) == b"\n" else b"\n"  # close a line that a crash tore
                if not size:
                    lead = events.encode(events.header(self.learner))
                elif self._version < events.VERSION:
                    lead += events.encode(events.header(self._owner))
                data = lead + events.encode(*new)
                return file.write(data) == len(data)
        except OSError:
            return False

    def record(self, kind: str, **fields: object) -> None:
        """It comes after all that went before, though the clock was set back."""
        self._refresh()
        if self._latest >= _horizon():
            self.reread()
        event = events.new_event(kind, day=self.today.isoformat(), **fields)
        self.save(event | {"at": max(event["at"], self._latest)})

    @property
    def today(self) -> date:
        return self._history.today(events.now())

    def set_zone(self, minutes: object) -> None:
        """So many minutes ahead of UTC."""
        if type(minutes) is int and abs(minutes) <= WIDEST_ZONE:
            before = events.now().astimezone(self.zone)
            self.zone = timezone(timedelta(minutes=minutes))
            self._history.zone = self.zone
            if before.utcoffset() != timedelta(minutes=minutes):
                self.reread()

    @property
    def is_saved(self) -> bool:
        return not self._unsaved

    def save_again(self) -> None:
        """What the disk refused before."""
        if self._unsaved:
            self.save()

    def reread(self) -> None:
        self._forget()
        self._refresh()

    def answered(
        self,
        question: Question[Any],
        verdict: Verdict,
        level: int | None,
        hints: int = 0,
        seconds: object = None,
        **more: object,
    ) -> None:
        """An answer copied from the last hint is not right, and one after any hint is not timed."""
        right = verdict.correct and not (hints and hints == len(question.hints()))
        data, history = question.to_data(), self.history
        awaited = question_key(data) in history.missed or question_key(data) in history.own_moves
        self.record(
            "answer",
            skill=question.skill,
            level=level,
            right=right,
            hints=hints,
            mistake=verdict.mistake,
            question=data if awaited or not right else None,
            seconds=seconds if right and not hints else None,
            **more,
        )

    def set_homework(self, tasks: Sequence[Task]) -> None:
        if [*tasks] != self.history.homework:
            self.record("homework", tasks=write_tasks(tasks))

    def has_work(self) -> bool:
        return bool(self.revision) or any(self.matches.glob("*"))

    def respell(self, name: str) -> None:
        self.check_whole()
        self.save()
        with self.path.open("ab") as file:
            file.write(events.encode(events.header(name)))
        self.learner = name

    def check_whole(self) -> None:
        """Raise an error unless all of it is on the disk, and can be read."""
        self._refresh()
        if (self._refusal or self._unsaved) and (notice := self.notice):
            raise IllegalError(notice)

    def stored(self) -> list[Event]:
        self._refresh()
        return [*self._events().values()]

    def delete(self) -> None:
        for path in (*self.matches.glob("*"), self.path):
            path.unlink(missing_ok=True)
        with suppress(OSError):
            self.matches.rmdir()
        self._unsaved = []
        self._forget()

    def export(self) -> bytes:
        self._refresh()
        saved = (path for path in sorted(self.matches.glob("[!.]*")) if path.is_file())
        matches = {path.name: path.read_bytes().decode(errors="replace") for path in saved}
        found = self._events().values()
        header = events.header(self.learner)
        return events.encode(header | ({"matches": matches} if matches else {}), *found)

    def merge(self, export: events.Export) -> tuple[int, int]:
        """Add another copy. Returns the counts of new records and of new matches."""
        self._refresh()
        new = {event["id"]: event for event in export.events if event["id"] not in self._ids}
        self.save(*new.values())
        return len(new), sum(self._merge_match(*each) for each in export.matches.items())

    def _merge_match(self, name: str, text: str) -> bool:
        """The copy that has gone further stays. Copies that have parted ways both stay."""

        def moves(record: str) -> list[str]:
            """The two versions of a record differ only between its seed and its first round."""
            return (
                re.sub(r"(?s)escoba match \d\s+(seed \d+).*?round 1", r"\1", record)
                .removesuffix("end\n")
                .split()
            )

        path, theirs = self.matches / name, moves(text)
        while path.exists():
            ours = moves(path.read_bytes().decode(errors="replace"))
            if ours[: len(theirs)] == theirs:
                return False
            if theirs[: len(ours)] == ours:
                break
            path = path.with_stem(f"{path.stem}b")
        write_atomically(path, text.encode(errors="replace"))
        return True
