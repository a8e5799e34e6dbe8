"""One pupil while the room is open: their progress, and what the teacher sees of it."""

import time
from collections import Counter
from collections.abc import Callable, Mapping
from threading import RLock
from typing import NamedTuple

from escoba.classroom.classes.folders import ClassFolder
from escoba.classroom.classes.pupil_progress import PupilProgress
from escoba.classroom.classes.roster import Pupil
from escoba.classroom.classes.school_class import SchoolClass, device_tag
from escoba.progress.history import History, Try
from escoba.room.state.room_quiz import RoomQuiz, RoomSheet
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
    """Use `progress`, a sheet, or any screen of this pupil's only under `lock`."""

    def __init__(self, home: ClassFolder, pupil: Pupil) -> None:
        self.home, self.uid, self.progress = home, pupil.uid, PupilProgress(home, pupil)
        self.lock = RLock()
        self._sheets: dict[str, RoomSheet] = {}  # by quiz
        self._checked: dict[str, object] = {}  # how things stood when each was last looked for
        phone = home.read().phone(pupil.uid)
        self._moves, self.progress.device = phone.moves, device_tag(phone.device)
        self._device = phone.device
        self.drafts: Callable[[], None] | None = None  # saves what is begun in an open quiz
        self.place: Message | None = None  # the page that they last opened
        self._tabs: set[object] = set()
        self._left_at = time.monotonic()  # after a restart, everyone has time to come back
        self._glance = Glance(frozenset(), {}, {}, None, None)
        self.start_afresh()

    def follow(self, pupil: Pupil, now: SchoolClass) -> None:
        """Take up a new name or phone, and forget work that may have been moved to someone else."""
        self.progress.learner, phone = pupil.name, now.phone(pupil.uid)
        if (phone.moves, phone.device) != (self._moves, self._device):
            if self.drafts and phone.moves == self._moves:
                self.drafts()  # the last phone's
            self._moves, self._device, self.drafts = phone.moves, phone.device, None
            self.progress.device = device_tag(phone.device)

    def sheet(self, quiz: RoomQuiz, pupil: Pupil) -> RoomSheet | None:
        """It outlasts the page, and so do answers that the disk has refused."""
        old, standing = self._sheets.get(quiz.id), (self._moves, self._device)
        if not old or (self._checked[quiz.id] != standing and old.is_saved):
            if not (new := quiz.sheet(pupil, self._device)):
                self._sheets.pop(quiz.id, None)
            elif not old or old.edition != new.edition:
                self._sheets[quiz.id] = new
            self._checked[quiz.id] = standing
        return self._sheets.get(quiz.id)

    @property
    def is_saved(self) -> bool:
        return self.progress.is_saved and all(each.is_saved for each in [*self._sheets.values()])

    def keep_drafts(self) -> None:
        """Unless work has changed hands since their page was drawn."""
        with self.lock:
            if self.drafts and self.home.read().phone(self.uid).moves == self._moves:
                self.drafts()
            self.drafts = None

    def save_again(self) -> None:
        with self.lock:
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
