"""Which phone gets which name. A name that has work needs its own code, or the teacher."""

import hmac
from collections import Counter, defaultdict
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path
from secrets import randbelow
from threading import Lock
from typing import NamedTuple

from escoba.classroom import limits
from escoba.classroom.class_list.person import Person, check_no_id_in
from escoba.classroom.classes.enrolling import check_distinct
from escoba.classroom.classes.roster import Pupil
from escoba.classroom.classes.school_class import SchoolClass
from escoba.classroom.grading.evidence import evidence_in
from escoba.classroom.live.live_class import LiveClass
from escoba.classroom.live.room_file import LOOPBACK
from escoba.classroom.live.room_quiz import answer_files
from escoba.classroom.quiz.key import CHOICES, HAND_INS, HANDOUT, KEY_FILE, TEACHER
from escoba.classroom.stored import stamp
from escoba.engine.errors import EscobaError, IllegalError
from escoba.engine.typed import plain
from escoba.text import msg

NAMES_AN_ADDRESS = 3  # that it takes without a code or the teacher, while the room is open
GUESSES_A_NAME, GUESSES_AN_ADDRESS = 5, 10


class Caller(NamedTuple):
    device: str
    address: str


class Request(NamedTuple):
    """A phone that waits for the teacher."""

    pupil: Pupil  # who may be new
    number: int  # which the phone shows, so that the teacher can tell two apart


@lru_cache(100)
def _with_work(quiz: Path, unchanged: object) -> set[str] | None:
    with suppress(EscobaError, OSError):
        evidence = evidence_in(quiz)
        return evidence.choices.followed | {key for key, work in evidence.work.items() if work}
    return None


class Admission:
    def __init__(self, live: LiveClass) -> None:
        self.live = live
        self.requests: dict[str, Request] = {}  # by device
        self._taken: dict[str, set[str]] = defaultdict(set)  # by address
        self._guesses = Counter[str]()  # by pupil, and by address
        self._lock = Lock()

    def has_work(self, pupil: Pupil) -> bool:
        """If a quiz cannot be read, they may have."""
        home, now = self.live.home, self.live.now
        if home.progress(pupil).has_work() or any(home.feedback(pupil.key).glob("*.html")):
            return True
        renamed = tuple(pupil for each in now.corrections[-1:] for pupil in each.after)
        added = tuple(
            p for p in now.roster.pupils if p.standing == "added" and p.key not in now.phones
        )
        for quiz in (path.parents[1] for path in home.quizzes.glob(f"*/{KEY_FILE}")):
            # The room's own answers change all the time, so they are looked for apart.
            places = f"{TEACHER}/[mM]*", CHOICES, f"{HAND_INS}/*.*", f"{HANDOUT}/*.json"
            files = tuple(stamp(path) for place in places for path in quiz.glob(place))
            keys = _with_work(quiz, (files, now.moves, renamed, added))
            if keys is None or keys.intersection(pupil.keys) or answer_files(quiz, pupil):
                return True
        return False

    def check_open(self, pupil: Pupil | None = None) -> None:
        if self.live.now.locked:
            raise IllegalError(msg("The room is locked. Ask your teacher to let you in."))
        if pupil and pupil.standing == "removed":
            raise IllegalError(msg("{name} was removed. Ask your teacher.", name=pupil.name))

    def is_guarded(self, pupil: Pupil) -> bool:
        with self._lock:
            return bool(self.live.now.phone(pupil.key).device) or self.has_work(pupil)

    def newcomer(self, person: Person) -> Pupil:
        check_no_id_in(person.name, may_be_code=False)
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
                taken.add(pupil.key)
        if not allowed:
            self.request(caller, pupil)
            return True

        def claiming(now: SchoolClass) -> SchoolClass:
            unused = not now.phone(pupil.key).device and caller.device not in now.on_device
            return _handed(now, pupil, caller.device) if unused else now

        self.live.change(claiming, [caller.device])
        return caller.device in self.live.now.on_device

    def enter_by_code(self, caller: Caller, pupil: Pupil, typed: str) -> None:
        self.check_open(pupil)
        own, given = self.live.now.own_code(pupil.key), "".join(plain(typed[:20]).split())
        with self._lock:
            tried, here = self._guesses[pupil.key], self._guesses[caller.address]
            if tried >= GUESSES_A_NAME or here >= GUESSES_AN_ADDRESS:
                raise IllegalError(msg("Too many wrong codes. Ask your teacher to let you in."))
            if not hmac.compare_digest(given.encode(errors="replace"), own.encode()):
                self._guesses.update([pupil.key, caller.address] * (len(given) == len(own)))
                raise IllegalError(msg("That is not your own code. It has four digits."))

        def moving(now: SchoolClass) -> SchoolClass:
            phone = now.phone(pupil.key)._replace(device=caller.device, noted=True)
            return now.with_phone(pupil.key, phone)

        self.live.change(moving, [caller.device, pupil.key])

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
                told = [device, request.pupil.key]
                self.live.change(partial(_handed, pupil=request.pupil, device=device), told)
                self._guesses.pop(request.pupil.key, None)
                self.withdraw(device)

    def undisputed(self) -> list[str]:
        """The phones that wait for a name which no other phone wants, or is using."""
        requests, here = self.requests, {pupil.key for pupil in self.live.online()}
        wanted = Counter(request.pupil.key for request in requests.values())
        return [
            d
            for d, (pupil, _) in requests.items()
            if wanted[pupil.key] == 1 and pupil.key not in here
        ]


def _handed(now: SchoolClass, pupil: Pupil, device: str) -> SchoolClass:
    if pupil.key not in now.roster.by_key:
        check_distinct(now.roster, pupil)
        now = now.with_pupils(pupil)
    return now.handed_to(now.roster.by_key[pupil.key].key, device)
