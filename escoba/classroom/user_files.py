"""Files and text as people save and type them."""

import codecs
import json
import re
import unicodedata
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from escoba.classroom import limits
from escoba.engine.errors import EscobaError, UnreadableError
from escoba.engine.typed import plain
from escoba.text import Message, msg, translate

_JOINERS = "\u200c\u200d"  # unseen, but part of a word
_PERSIAN = str.maketrans("يىك", "ییک")
_BOMS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}


class NewerError(UnreadableError):
    """A file from a later release, which must be left as it is."""


@contextmanager
def at(place: object) -> Iterator[None]:
    """Say where an error inside happened."""
    try:
        yield
    except EscobaError as error:
        raise type(error)(msg("{place}: {why}", place=place, why=error.message)) from error


def too_large(limit: int) -> UnreadableError:
    return UnreadableError(msg("It is larger than the limit of {n} MB.", n=limit // limits.MB))


def read_file(path: Path, limit: int) -> bytes:
    if path.is_dir():
        raise UnreadableError(msg("This is a folder, not a file."))
    if path.stat().st_size > limit:
        raise too_large(limit)
    with path.open("rb") as file:
        return file.read(limit)


def decode(data: bytes) -> str:
    """Text in any encoding that Excel or Notepad saves, with plain line ends."""
    encoding = next((name for bom, name in _BOMS.items() if data.startswith(bom)), None)
    if encoding is None and b"\0" in data:
        # In UTF-16, the high bytes of Latin and Persian letters are 0 and 6.
        even, odd = (data[start::2].count(0) + data[start::2].count(6) for start in (0, 1))
        encoding = "utf-16-le" if odd > even else "utf-16-be"
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeError:
        if encoding or re.search(rb"(?:[\xd8\xd9\xdb][\x80-\xbf]){3}", data):
            raise UnreadableError(msg("Its text is damaged. Save it again as UTF-8.")) from None
        text = data.decode("cp1256")
        # Spanish accents, read as Windows-1256, put Persian letters inside Latin words.
        if re.search("[A-Za-z][\u0621-\u0652]|[\u0621-\u0652][A-Za-z]", text):
            text = data.decode("cp1252", "replace")
    text = re.sub("\r+\n?", "\n", text).rstrip("\x1a")
    return re.sub(r"(?m)^```\w*$", "", text)  # the fence around text copied from a page


def tidy(text: str) -> str:
    """A name or a title on one line, with Persian ی and ک and no hidden characters."""
    shaped = re.sub("[\ufb50-\ufefc]+", lambda m: unicodedata.normalize("NFKC", m[0]), text)
    kept = (
        c
        for c in unicodedata.normalize("NFC", " ".join(shaped.split())).translate(_PERSIAN)
        if c in _JOINERS
        or (unicodedata.category(c) not in ("Cc", "Cf", "Cs") and c not in "\ufffe\uffff")
    )
    return " ".join("".join(kept).split())


def short(text: str) -> str:
    """`tidy`, for text that must keep to the limit."""
    if len(text := tidy(text[: 10 * limits.TEXT])) > limits.TEXT:
        raise UnreadableError(
            msg("“{text}…” is longer than {n} characters.", text=text[:20], n=limits.TEXT)
        )
    return text


def folded(text: str) -> str:
    """The same for every way to type these words."""
    return "".join(plain(tidy(text)).casefold().split())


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


def check_version(found: object, known: int) -> None:
    if type(found) is not int or found < 1:
        raise UnreadableError(damaged())
    if found > known:
        raise NewerError(msg("It comes from a newer escoba. Update escoba to read it."))


def damaged() -> Message:
    return msg("It is damaged or cut short.")


def load(data: bytes, kind: str, version: int, otherwise: Message) -> dict[str, Any]:
    """A stored JSON file of this kind. `otherwise` says that it is something else."""
    try:
        content = json.loads(decode(data))
    except (ValueError, RecursionError):
        raise UnreadableError(
            damaged() if kind.encode() in data or not data else otherwise
        ) from None
    if not isinstance(content, dict) or content.get("format") != kind:
        raise UnreadableError(otherwise)
    check_version(content.get("version"), version)
    return content


def dump(content: object) -> bytes:
    return (json.dumps(content, ensure_ascii=False) + "\n").encode()
