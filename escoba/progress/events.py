"""The lines of a progress file."""

import json
import os
import re
from contextlib import suppress
from datetime import UTC, date, datetime, tzinfo
from typing import Any, NamedTuple

from escoba.engine.errors import UnreadableError
from escoba.files.versions import NewerError, check_version
from escoba.text import msg
from escoba.text.decoding import ascii_lines

FORMAT, VERSION = "escoba-progress", 4
Event = dict[str, Any]

_NEWER = msg("This progress file comes from a newer escoba. It is left as it is; please update.")
_NONE = type(None)
_FIELDS: dict[str, dict[str, tuple[type, ...]]] = {
    "answer": {
        "skill": (str,),
        "level": (int, _NONE),
        "right": (bool,),
        "hints": (int,),
        "mistake": (str, _NONE),
        "question": (dict, _NONE),
        "seconds": (float, int, _NONE),
    },
    "checkpoint": {"lesson": (int,), "right": (int,), "of": (int,)},
    "position": {"question": (dict,)},
    "streak": {"length": (int,)},
    "move": {"round": (str,), "number": (int,), "costs": (dict,), "habit": (str,)},
    "help": {"round": (str,)},
    "options": {"match": (str,), "aids": (dict,)},
    "round": {"round": (str,), "opponent": (str,), "lead": (int,), "won_match": (bool, _NONE)},
    "placement": {"lesson": (int,), "levels": (dict,)},
    "homework": {"tasks": (str,)},
    "puzzle": {"puzzle": (str,), "rating": (int,), "theme": (str,), "right": (bool,)},
}
LARGEST_COST, LARGEST_RATING = 100, 4000


def now() -> datetime:
    return datetime.now(UTC)


def day_of(event: Event, zone: tzinfo | None) -> str:
    """The learner's own date. An older line has none, so it is taken in their present zone."""
    if "day" not in event:
        with suppress(ValueError, OverflowError, OSError):
            return datetime.fromisoformat(event["at"]).astimezone(zone).date().isoformat()
    return str(event.get("day", event["at"][:10]))


def timestamp() -> str:
    return now().isoformat(timespec="milliseconds")


def new_event(kind: str, **fields: object) -> Event:
    return {"id": os.urandom(6).hex(), "at": timestamp(), "kind": kind, **fields}


def header(learner: str) -> Event:
    return {"format": FORMAT, "version": VERSION, "learner": learner}


def encode(*lines: Event) -> bytes:
    return "".join(json.dumps(line, separators=(",", ":")) + "\n" for line in lines).encode()


def _is_whole(event: Event) -> bool:
    fields = {"id": (str,), **_FIELDS[event["kind"]]}
    date.fromisoformat(event["at"][:10])
    date.fromisoformat(event.get("day", "2000-01-01"))
    if not 0 <= event.get("rating", 0) < LARGEST_RATING:
        return False
    if not all(level in range(1, 6) for level in event.get("levels", {}).values()):
        return False
    points = *event.get("costs", {}).values(), event.get("luck") or 0
    if not all(abs(each) < LARGEST_COST for each in points):
        return False
    return all(type(event.get(name)) in types for name, types in fields.items())


def decode(data: bytes) -> tuple[list[Event], list[Event], int]:
    """The headers, the events, and the number of lines that could not be read."""
    headers, events, damaged = [], [], 0
    for line in ascii_lines(data):
        try:
            event = json.loads(line.decode())
            if event.get("format") == FORMAT:
                check_version(int(float(event["version"])), VERSION, _NEWER)
                headers.append(event)
            elif _is_whole(event):
                events.append(event)
            else:
                damaged += 1
        except NewerError:
            raise
        except (
            ArithmeticError,
            AttributeError,
            LookupError,
            RecursionError,
            TypeError,
            ValueError,
        ):
            damaged += 1
    return headers, events, damaged


def owner(data: bytes) -> str:
    """The name in a file's last header: a corrected spelling is appended as one more."""
    lines = [line for line in ascii_lines(data) if FORMAT.encode() in line]
    return str(decode(b"\n".join(lines))[0][-1]["learner"])


class Export(NamedTuple):
    """A progress file as it is downloaded. Its header carries the saved matches."""

    owners: list[str]
    events: list[Event]
    matches: dict[str, str]  # a file's text, by its name
    damaged: int


def read_export(data: bytes) -> Export:
    headers, found, damaged = decode(data)
    if not headers and not found:
        raise UnreadableError(msg("This is not an escoba progress file."))
    matches = {}
    for each in headers:
        carried = each.get("matches", {})
        for name, text in carried.items() if isinstance(carried, dict) else ():
            if re.fullmatch(r"\w[\w-]{0,60}\.(txt|json)", name) and isinstance(text, str):
                matches[name] = text
            else:
                damaged += 1
    return Export([str(each.get("learner") or "") for each in headers], found, matches, damaged)
