"""Which phone gets which name. A name that has work needs its own code, or the teacher."""

import hmac
import time
from collections import Counter, defaultdict
from contextlib import suppress
from secrets import randbelow
from threading import Lock
from typing import NamedTuple

from escoba.classroom import limits
from escoba.classroom.class_list.person import Person, check_no_id_in
from escoba.classroom.classes.enrolling import check_distinct
from escoba.classroom.classes.pupil_progress import games_folder
from escoba.classroom.classes.roster import Pupil
from escoba.classroom.classes.school_class import hand_to_phone, insert_pupil, put_on_phone
from escoba.classroom.grading.inbox import take_in
from escoba.classroom.ledger.database import Database, as_json, update
from escoba.engine.errors import EscobaError, IllegalError
from escoba.engine.typed import plain
from escoba.long_tasks import finish
from escoba.room.state.live_class import LiveClass
from escoba.room.state.room_file import LOOPBACK
from escoba.text import msg

NAMES_AN_ADDRESS = 3  # that it takes without a code or the teacher, while the room is open
GUESSES_A_NAME, GUESSES_AN_ADDRESS = 5, 10
LOOK_SECONDS = 5  # between two looks into the quizzes' folders


class Caller(NamedTuple):
    device: str
    address: str


class Request(NamedTuple):
    """A phone that waits for the teacher."""

    pupil: Pupil  # who may be new
    number: int  # which the phone shows, so that the teacher can tell two apart


class Admission:
    def __init__(self, live: LiveClass) -> None:
        self.live = live
        self.requests: dict[str, Request] = {}  # by device
        self._taken: dict[str, set[str]] = defaultdict(set)  # by address
        self._guesses = Counter[str]()  # by pupil, and by address
        self._lock, self._looking = Lock(), Lock()
        self._look_at = 0.0

    def _look_for_marks(self) -> None:
        """Marks that lie in a quiz's folder guard a name too."""
        with self._looking:
            if time.monotonic() > self._look_at:
                with suppress(EscobaError, OSError):  # the teacher's page says why
                    finish(take_in(self.live.home))
                self._look_at = time.monotonic() + LOOK_SECONDS

    def has_work(self, pupil: Pupil) -> bool:
        query = """
            WITH own AS (SELECT value FROM json_each(?))
            SELECT 1 FROM work WHERE pupil IN own AND NOT replaced
            UNION ALL SELECT 1 FROM visit WHERE pupil IN own LIMIT 1
        """
        home = self.live.home
        self._look_for_marks()
        has_games = any(games_folder(home, pupil.uid).glob("*"))
        return has_games or bool(home.ledger.rows(query, as_json(pupil.uids)))

    def check_open(self, pupil: Pupil | None = None) -> None:
        if self.live.now.locked:
            raise IllegalError(msg("The room is locked. Ask your teacher to let you in."))
        if pupil and pupil.standing == "removed":
            raise IllegalError(msg("{name} was removed. Ask your teacher.", name=pupil.name))

    def is_guarded(self, pupil: Pupil) -> bool:
        return bool(self.live.now.phone(pupil.uid).device) or self.has_work(pupil)

    def newcomer(self, person: Person) -> Pupil:
        check_no_id_in(person.name)
        check_distinct(roster := self.live.roster, pupil := roster.new_pupil(person, "added"))
        if len(roster.pupils) >= limits.IN_ROOM:
            raise IllegalError(msg("A room holds at most {n} pupils.", n=limits.IN_ROOM))
        return pupil

    def enter(self, caller: Caller, pupil: Pupil) -> bool:
        """Under a name that nobody has used. False if it needs its code."""
        self.check_open(pupil)
        if self.is_guarded(pupil):
            return False
        with self._lock:
            taken = self._taken[caller.address]
            if allowed := len(taken) < NAMES_AN_ADDRESS or caller.address == LOOPBACK:
                taken.add(pupil.uid)
        if not allowed:
            self.request(caller, pupil)
            return True

        with self.live.changing([caller.device]) as db:
            now = self.live.home.read()
            if not now.phone(pupil.uid).device and caller.device not in now.on_device:
                self._hand(db, pupil, caller.device)
        return caller.device in self.live.now.on_device

    def enter_by_code(self, caller: Caller, pupil: Pupil, typed: str) -> None:
        self.check_open(pupil)
        own, given = self.live.now.own_code(pupil.uid), "".join(plain(typed[:20]).split())
        with self._lock:
            tried, here = self._guesses[pupil.uid], self._guesses[caller.address]
            if tried >= GUESSES_A_NAME or here >= GUESSES_AN_ADDRESS:
                raise IllegalError(msg("Too many wrong codes. Ask your teacher to let you in."))
            if not hmac.compare_digest(given.encode(errors="replace"), own.encode()):
                if len(given) == len(own):  # or else it is a slip, and no guess
                    self._guesses.update([pupil.uid, caller.address])
                raise IllegalError(msg("That is not your own code. It has four digits."))

        with self.live.changing([caller.device, pupil.uid]) as db:
            put_on_phone(db, pupil.uid, caller.device)
            update(db, "pupil", pupil.uid, noted=1)

    def _hand(self, db: Database, pupil: Pupil, device: str) -> None:
        if not (known := (roster := self.live.home.read().roster).by_uid.get(pupil.uid)):
            check_distinct(roster, pupil)
            insert_pupil(db, pupil)
        hand_to_phone(db, (known or pupil).uid, device)

    def request(self, caller: Caller, pupil: Pupil) -> None:
        self.check_open(pupil)
        with self._lock:
            requests = self.requests | {caller.device: Request(pupil, 100 + randbelow(900))}
            self.requests = dict([*requests.items()][-limits.IN_ROOM :])
        self.live.tell([caller.device])

    def withdraw(self, device: str) -> Request | None:
        with self._lock:
            request = (requests := dict(self.requests)).pop(device, None)
            self.requests = requests
        self.live.tell([device])
        return request

    def let_in(self, *devices: str) -> None:
        for device in devices:
            if request := self.requests.get(device):
                with self.live.changing([device, request.pupil.uid]) as db:
                    self._hand(db, request.pupil, device)
                self._guesses.pop(request.pupil.uid, None)
                self.withdraw(device)

    def undisputed(self) -> list[str]:
        """The phones that wait for a name which no other phone wants, or is using."""
        requests, here = self.requests, {pupil.uid for pupil in self.live.online()}
        wanted = Counter(request.pupil.uid for request in requests.values())
        return [
            d
            for d, (pupil, _) in requests.items()
            if wanted[pupil.uid] == 1 and pupil.uid not in here
        ]
