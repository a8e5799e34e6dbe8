"""TOML as a teacher types it, within bounds that keep the parser quick."""

import json
import re
import tomllib
from contextlib import suppress
from typing import Any

from escoba.classroom import limits
from escoba.engine.errors import UnreadableError
from escoba.engine.typed import plain
from escoba.text import Message, msg

# A quotation mark that is never closed takes the rest of its line, and a string has a
# longest length, so no text is scanned again and again.
_PIECES = re.compile(
    r"""(?P<kept>"{3}(?:[^\\]|\\[\s\S])*?(?:"{3,5}|\\?\Z)|'{3}[\s\S]*?(?:'{3,5}|\Z)"""
    r"""|"(?:[^"\\\n]|\\.){0,1000}+"|'[^'\n]*+')|(?P<comment>\#.*)"""
    r"""|["“”„«‘](?P<quoted>[^“”»’"\n]*+)["“”»’]|(?P<unclosed>["'“”„«‘].*)"""
    r"""|(?P<space>[^\S\n]+)|(?P<word>\w+|.)|\n"""
)


def read_toml(text: str) -> dict[str, Any]:
    _check_bounds(text)
    with suppress(ValueError):
        return tomllib.loads(text)
    _check_bounds(mended := _PIECES.sub(_mended, text))
    try:
        return tomllib.loads(mended)
    except ValueError as error:
        found = re.search(r"line (\d+)", str(error))
        why = (
            msg("a key comes twice; start each question with [[questions]]")
            if re.search("overwrite|twice", str(error))
            else msg("write key = value, with text in straight quotation marks")
        )
        raise _unreadable(text, int(found[1]) if found else len(text), why) from error


def _unreadable(text: str, number: int, why: Message) -> UnreadableError:
    lines = text.rstrip().split("\n")
    number = min(number, len(lines))
    line = lines[number - 1].strip()[:60]
    return UnreadableError(
        msg("Line {n} cannot be read: {line} ({why})", n=number, line=line, why=why)
    )


def _check_bounds(text: str) -> None:
    depth = dots = 0
    for count, piece in enumerate(_PIECES.finditer(text)):
        word = piece["word"] or ""
        depth = max(depth + (word in ("[", "{")) - (word in ("]", "}")), 0)
        dots = 0 if word in ("=", ",", "]") else dots + (word == ".")
        longest = limits.QUIZ_WORD if word else limits.QUIZ_STRING
        too_long = piece.lastgroup not in ("comment", "space") and len(piece[0]) > longest
        if too_long or count > limits.QUIZ_PIECES or max(depth, dots) > limits.QUIZ_DEPTH:
            why = msg("it is far longer or more nested than a quiz needs")
            raise _unreadable(text, text.count("\n", 0, piece.start()) + 1, why)


def _mended(piece: re.Match[str]) -> str:
    """Straighten quotation marks, digits, spaces and True, outside strings."""
    match piece.lastgroup:
        case "quoted":
            return json.dumps(piece["quoted"], ensure_ascii=False)
        case "space":
            return " "
        case "word":
            word = plain(piece[0])
            return word.lower() if word.lower() in ("true", "false") else word
    return piece[0]
