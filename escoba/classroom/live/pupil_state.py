"""One pupil while the room is open: their progress, and what the teacher sees of it."""

import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from threading import RLock
from typing import NamedTuple

from escoba.classroom.classes.folders import ClassFolder
from escoba.classroom.classes.roster import Pupil
from escoba.classroom.classes.school_class import SchoolClass
from escoba.classroom.live.room_quiz import RoomQuiz, choices_stamp
from escoba.classroom.quiz.answer_sheet import AnswerSheet
from escoba.progress.history import History, Try
from escoba.text import Message

STUCK_AFTER = 3  # wrong answers in a row
GRACE_SECONDS = 10  # without a connection, before a bot takes their seat


class Glance(NamedTuple):
    passed: frozenset[int]
    levels: Mapping[str, int]
    mistakes: Mapping[str, int]  # in their latest answers
    stuck: Try | None
    notice: Message | None


def _stuck(history: History, since: Try | None) -> Try | None:
    last = [*history.latest][-STUCK_AFTER:]
    if len(last) < STUCK_AFTER or any(each.right or each is since for each in last):
        return None
    return max(reversed(last), key=lambda each: (each.mistake is not None, last.count(each)))


class PupilState:
    """Use `progress`, a sheet, or any screen of this pupil's only `at_work`."""

    def __init__(self, home: ClassFolder, pupil: Pupil) -> None:
        self.home, self.key, self.progress = home, pupil.key, home.progress(pupil)
        self.lock = RLock()
        self._sheets: dict[Path, AnswerSheet] = {}  # by quiz
        self._checked: dict[Path, object] = {}  # how things stood when each was last looked for
        self._moves, self._device = home.read().moves, home.read().phone(pupil.key).device
        self.drafts: Callable[[], None] | None = None  # saves what is begun in an open quiz
        self.place: Message | None = None  # the page that they last opened
        self._tabs: set[object] = set()
        self._left_at = time.monotonic()  # after a restart, everyone has time to come back
        self._glance = Glance(frozenset(), {}, {}, None, None)
        self.start_afresh()

    @contextmanager
    def at_work(self) -> Iterator[None]:
        with self.lock, self.home.at_work(self.key):
            yield

    def follow(self, pupil: Pupil, now: SchoolClass) -> None:
        """Take up a new name or phone, and forget work that may have been moved to someone else."""
        self.progress.learner, device = pupil.name, now.phone(pupil.key).device
        if (now.moves, device) != (self._moves, self._device):
            if self.drafts and now.moves == self._moves:
                self.drafts()  # the last phone's
            self._moves, self._device, self.drafts = now.moves, device, None
            self.progress.reread()

    def pass_over(self, before: int, moves: int) -> None:
        """These moves were other pupils', so what is begun here is still theirs."""
        if self._moves == before:
            self._moves = moves

    def sheet(self, quiz: RoomQuiz, pupil: Pupil) -> AnswerSheet | None:
        """It outlasts the page, and so do answers that the disk has refused."""
        old = self._sheets.get(folder := quiz.folder)
        standing = self._moves, self._device, choices_stamp(folder)
        if not old or (self._checked[folder] != standing and old.is_saved):
            if not (new := quiz.sheet(pupil, self._device)):
                self._sheets.pop(folder, None)
            elif not old or old.edition != new.edition:
                self._sheets[folder] = new
            else:
                old.refresh()
            self._checked[folder] = standing
        return self._sheets.get(folder)

    @property
    def is_saved(self) -> bool:
        return self.progress.is_saved and all(each.is_saved for each in [*self._sheets.values()])

    def keep_drafts(self, moves: int) -> None:
        """Unless work has changed hands since their page was drawn."""
        with self.at_work():
            if self.drafts and moves == self._moves:
                self.drafts()
            self.drafts = None

    def save_again(self) -> None:
        with self.at_work():
            self.progress.save_again()
            for sheet in self._sheets.values():
                sheet.save_again()

    def start_afresh(self) -> None:
        """Answers until now, such as last week's or a poll's, do not make them stuck."""
        self._since = next(reversed(self.progress.history.latest), None)

    def arrive(self, tab: object) -> None:
        self._tabs.add(tab)

    def leave(self, tab: object) -> None:
        self._tabs.discard(tab)
        self._left_at = time.monotonic()

    @property
    def is_online(self) -> bool:
        return bool(self._tabs)

    @property
    def is_about(self) -> bool:
        return self.is_online or time.monotonic() - self._left_at < GRACE_SECONDS

    def glance(self) -> Glance:
        """It never waits: while the pupil's press is at work, the last glance stands."""
        if self.lock.acquire(blocking=False):
            try:
                history = self.progress.history
                self._glance = Glance(
                    frozenset(history.passed),
                    {skill: standing.level for skill, standing in history.skills.items()},
                    Counter(each.mistake for each in history.latest if each.mistake),
                    _stuck(history, self._since),
                    self.progress.notice,
                )
            finally:
                self.lock.release()
        return self._glance

    def feedback_pages(self) -> dict[str, int]:
        """When each was written, by name. The newest is first."""
        pages = self.home.feedback(self.key).glob("*.html")
        written = ((path.name, path.stat().st_mtime_ns) for path in pages)
        return dict(sorted(written, key=lambda each: -each[1]))
