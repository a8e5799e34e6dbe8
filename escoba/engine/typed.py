"""Text as people type it, on any keyboard."""

import unicodedata

from escoba.engine.errors import UnreadableError
from escoba.engine.message import msg


def plain(text: str) -> str:
    """The text with Latin digits and commas, and without invisible marks."""
    if text.isascii():
        return text.strip()
    visible = (c for c in unicodedata.normalize("NFKC", text) if unicodedata.category(c) != "Cf")
    return "".join(str(int(c)) if c.isdecimal() else c for c in visible).replace("،", ",").strip()


def unpunctuated(text: str) -> str:
    """Without the quotation marks or the full stop of a sentence that it was copied from."""
    return plain(text).strip("\"'“”‘’«»`()[]<>.۔,:!?؟ ")


def whole_number(typed: object) -> int:
    """A number from 0 up, given as an int or typed in any digits."""
    text = plain(str(typed))
    if not text.isdecimal() or len(text) > 18:
        raise UnreadableError(msg("“{text}” is not a whole number from 0 up.", text=text[:40]))
    return int(text)
