"""Files that people hand us: their limits, their errors, and where an error is."""

import json
import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from pathlib import Path
from stat import S_ISDIR
from typing import Any

from escoba.engine.errors import EscobaError, UnreadableError
from escoba.engine.typed import plain
from escoba.files import sizes
from escoba.files.disk import patiently
from escoba.files.versions import DAMAGED, check_version
from escoba.text import Message, msg, translate
from escoba.text.spelling import tidy

_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9¹²³]", re.IGNORECASE)


@contextmanager
def at(place: object) -> Iterator[None]:
    """Say where an error inside happened."""
    try:
        yield
    except EscobaError as error:
        # The same error, because one that asks a question carries more than its message.
        error.message = msg("{place}: {why}", place=place, why=error.message)
        error.args = (error.message,)
        raise


def too_large(limit: int) -> UnreadableError:
    if limit < sizes.MB:
        return UnreadableError(msg("It is larger than the limit of {n} kB.", n=limit // sizes.KB))
    return UnreadableError(msg("It is larger than the limit of {n} MB.", n=limit // sizes.MB))


def read_file(path: Path, limit: int) -> bytes:
    if S_ISDIR((status := path.stat()).st_mode):
        raise UnreadableError(msg("This is a folder, not a file."))
    if status.st_size > limit:
        raise too_large(limit)
    with patiently(lambda: path.open("rb"), path) as file:
        return file.read(limit)


def short(text: str) -> str:
    """`tidy`, for text that must keep to the limit."""
    if len(text := tidy(text[: 10 * sizes.TEXT])) > sizes.TEXT:
        raise UnreadableError(
            msg("“{text}…” is longer than {n} characters.", text=text[:20], n=sizes.TEXT)
        )
    return text


def file_words(text: str) -> str:
    """Letters and digits only, so that it is safe in a file name on any disk."""
    return "-".join(re.findall(r"\w+", text)).encode()[:80].decode(errors="ignore").strip("-")


def folder_name(title: str, otherwise: str) -> str:
    """Never one that Windows keeps for a device."""
    name = file_words(title)[:40].strip("-") or otherwise
    return f"{name}-1" if _DEVICES.fullmatch(name) else name


def safe_name(name: str) -> str:
    """A name from another computer, as any disk takes it."""
    safe = re.sub(r'[\\/:*?"<>|\x00-\x1f]', "-", name).rstrip(". ") or "-"
    return f"-{safe}" if _DEVICES.fullmatch(safe.partition(".")[0].rstrip()) else safe


def words(value: object, lang: str) -> str:
    """A message without direction marks, for a spreadsheet or a title."""
    return re.sub("[\u2066-\u2069]", "", translate(value, lang))


def one_of(given: object, known: Collection[str]) -> str:
    """The known word that was typed, or an error that offers the nearest."""
    text = re.sub(r"[\s-]+", "_", plain(str(given)[:40]).lower())
    if text in known:
        return text
    listed = ", ".join(known)
    if near := get_close_matches(text, known, 1):
        raise UnreadableError(
            msg("“{text}” is not known here. Did you mean {near}?", text=text, near=near[0])
        )
    raise UnreadableError(
        msg("“{text}” is not one of the options: {known}.", text=text, known=listed)
    )


def load(data: bytes, kind: str, version: int, otherwise: Message) -> dict[str, Any]:
    """A stored JSON file of this kind. `otherwise` says that it is something else."""
    try:
        content = json.loads(data)
    except (ValueError, RecursionError):
        raise UnreadableError(DAMAGED if kind.encode() in data or not data else otherwise) from None
    if not isinstance(content, dict) or content.get("format") != kind:
        raise UnreadableError(otherwise)
    check_version(content.get("version"), version)
    return content


def dump(content: object) -> bytes:
    return (json.dumps(content, ensure_ascii=False) + "\n").encode()
