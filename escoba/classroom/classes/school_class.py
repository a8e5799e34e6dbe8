"""`class.json`: a class's name and roster, its phones, and the corrections that can be undone."""

import hmac
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from secrets import randbelow, token_hex
from typing import NamedTuple

from escoba.classroom import limits
from escoba.classroom.classes.roster import Pupil, Roster
from escoba.classroom.stored import Data, Format, exactly, plain_name
from escoba.progress import events

FORMAT = Format("escoba-class", 2)


def new_code() -> str:
    return str(100_000 + randbelow(900_000))


class Phone(NamedTuple):
    device: str = ""  # a digest of the secret of the one device that has this name
    renewals: int = 0  # of the pupil's own code
    noted: bool = False  # the pupil has written that code down
    since: str = ""  # when the name came here, if another phone had it before


class Moved(NamedTuple):
    """Work that went from one pupil to another."""

    source: str = ""
    target: str = ""
    quizzes: Mapping[str, Sequence[str]] = {}  # by folder: the marks of its pieces of work
    events: Sequence[str] = ()
    matches: Sequence[str] = ()
    devices: Sequence[str] = ()  # those that the two had, if the phone went too


class Correction(NamedTuple):
    kind: str  # list, rename, merge, move or swap
    before: Sequence[Pupil]
    after: Sequence[Pupil]
    moved: Moved = Moved()
    back: Moved = Moved()  # the other half of a swap


@dataclass(frozen=True)
class SchoolClass:
    """It never changes: each method gives the next one."""

    title: str = ""
    roster: Roster = field(default_factory=lambda: Roster(token_hex(16)))
    code: str = field(default_factory=new_code)
    locked: bool = False
    phones: Mapping[str, Phone] = field(default_factory=dict)  # by pupil
    corrections: tuple[Correction, ...] = ()  # the latest last
    moves: int = 0  # it grows whenever work changes hands

    def with_pupils(self, *pupils: Pupil) -> "SchoolClass":
        return replace(self, roster=self.roster.with_pupils(*pupils))

    def noting(self, correction: Correction) -> "SchoolClass":
        corrections = (*self.corrections, correction)[-limits.CORRECTIONS :]
        moves = self.moves + bool(correction.moved.source)
        return replace(self.with_pupils(*correction.after), corrections=corrections, moves=moves)

    def is_latest(self, correction: Correction) -> bool:
        return _gist(correction) in map(_gist, self.corrections[-1:])

    def touched_since(self, earlier: "SchoolClass") -> set[str]:
        """The pupils of the corrections that were made or undone."""
        now, then = (Counter(map(_gist, each.corrections)) for each in (self, earlier))
        return {pupil.key for _, before, _ in (now - then) + (then - now) for pupil in before}

    def relisted(self, roster: Roster) -> "SchoolClass":
        """Any list but the first can be undone, and its newcomers then count as having left."""
        known, now = self.roster.by_key, replace(self, roster=roster)
        after = [pupil for pupil in roster.everyone if known.get(pupil.key) != pupil]
        before = [known.get(pupil.key) or replace(pupil, standing="left") for pupil in after]
        return now.noting(Correction("list", before, after)) if known and after else now

    def phone(self, key: str) -> Phone:
        return self.phones.get(key, Phone())

    @cached_property
    def on_device(self) -> dict[str, Pupil]:
        held = ((self.phone(pupil.key).device, pupil) for pupil in self.roster.everyone)
        return {device: pupil for device, pupil in held if device and pupil.standing != "removed"}

    def own_code(self, key: str) -> str:
        """Four digits that take their name to another phone. No 0, which in Persian is a dot."""
        secret = hmac.digest(
            self.roster.salt.encode(), f"{key} {self.phone(key).renewals}".encode(), "sha256"
        )
        return "".join(str(1 + byte % 9) for byte in secret[:4])

    def with_phone(self, key: str, phone: Phone, *, with_work: bool = False) -> "SchoolClass":
        """A device has one name. One that comes `with_work` begins no new turn at it."""
        if (
            key in self.phones
            and phone.device not in ("", self.phones[key].device)
            and not with_work
        ):
            phone = phone._replace(since=events.timestamp())
        phones = {
            pupil: each._replace(device="") if each.device == phone.device != "" else each
            for pupil, each in self.phones.items()
        }
        return replace(self, phones=phones | {key: phone})

    def handed_to(self, key: str, device: str, *, with_work: bool = False) -> "SchoolClass":
        """Whoever had the name knows its code, so it gets a new one. "" frees the name."""
        phone = self.phone(key)
        renewals = phone.renewals + bool(phone.device)
        return self.with_phone(key, Phone(device, renewals, since=phone.since), with_work=with_work)

    def to_data(self) -> Data:
        corrections = [
            {
                "kind": each.kind,
                "before": [pupil.to_data() for pupil in each.before],
                "after": [pupil.to_data() for pupil in each.after],
                "moved": each.moved._asdict(),
                "back": each.back._asdict(),
            }
            for each in self.corrections
        ]
        own = {name: getattr(self, name) for name in ("title", "code", "locked", "phones", "moves")}
        return own | {"roster": self.roster.to_data(), "corrections": corrections}

    @staticmethod
    def from_data(data: Data) -> "SchoolClass":
        data = _from_version_1(data) if data["version"] == 1 else data
        phones = {
            key: Phone(*map(exactly, (str, int, bool, str), each))
            for key, each in data["phones"].items()
        }
        return SchoolClass(
            exactly(str, data["title"]),
            Roster.from_data(data["roster"]),
            str(int(data["code"])),
            exactly(bool, data["locked"]),
            phones,
            (*map(_correction, data["corrections"]),),
            exactly(int, data["moves"]),
        )


def _gist(correction: Correction) -> tuple[str, tuple[Pupil, ...], tuple[Pupil, ...]]:
    """The same after it was stored."""
    return correction.kind, (*correction.before,), (*correction.after,)


def _correction(data: Data) -> Correction:
    before, after = ([*map(Pupil.from_data, data[name])] for name in ("before", "after"))
    moved, back = Moved(**data["moved"]), Moved(**data["back"])
    for name in (*moved.quizzes, *moved.matches, *back.quizzes, *back.matches):
        plain_name(name)
    return Correction(exactly(str, data["kind"]), before, after, moved, back)


def _from_version_1(data: Data) -> Data:
    def pupil(each: Data) -> Data:
        standing = "removed" if each["removed"] else "listed" if each["listed"] else "added"
        return {**each, "standing": standing, "logins": (), "earlier": (), "merged": ()}

    everyone = data["everyone"]
    return {
        **data,
        "roster": {"salt": token_hex(16), "pupils": [*map(pupil, everyone)]},
        "phones": {each["key"]: Phone(each["device"]) for each in everyone},
        "corrections": (),
        "moves": 0,
    }
