"""Text in any encoding that Excel or Notepad saves."""

import codecs
import re
from contextlib import suppress

from escoba.engine.errors import UnreadableError
from escoba.engine.message import msg

_BOMS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
_PERSIAN, _WESTERN = "cp1256", "cp1252"
_LATIN = ("cp1250", "cp1254", "mac_roman")
_SAMPLE = 20_000  # bytes that decide the encoding
_SCRIPT = "\u0400-\u06ff"
# What a wrong code page does to words.
_ODD = re.compile(
    rf"(?<![{_SCRIPT}])[{_SCRIPT}]{{1,2}}[A-Za-z]|[A-Za-z][{_SCRIPT}]{{1,2}}(?![{_SCRIPT}])"
    rf"|[{_SCRIPT}][À-ž]|[À-ž][{_SCRIPT}]|[À-ž]{{3}}|[a-z][À-ÞŽŠŒŸ]|[а-я][А-Я]|[\ufffdÞþÐð]"
    r"|[A-Za-z][¡-©¬-³µ-¹¼-¿×÷–—‡‰][A-Za-zÀ-ž]|[£¥¯‡][a-z]"
)


def decode(data: bytes) -> str:
    """The text, with plain line ends."""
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
        text = data.decode(_code_page(data[:_SAMPLE]), "replace")
    text = re.sub("\r+\n?", "\n", text).rstrip("\x1a")
    return re.sub(r"(?m)^```\w*$", "", text)  # the fence around text copied from a page


def _code_page(data: bytes) -> str:
    """A class list is too short for statistics alone, so the page with sane words wins."""
    ranked = []
    with suppress(ImportError):  # the site has no chardet
        from chardet import detect_all

        pages = [_PERSIAN, _WESTERN, *_LATIN, "cp1251"]
        found = detect_all(data, ignore_threshold=True, include_encodings=pages)
        ranked = [codecs.lookup(each["encoding"]).name for each in found if each["encoding"]]
    # Statistics take Spanish names for Polish, and short Persian ones for Russian.
    first = ranked[:1] if ranked[:1] == ["cp1251"] and len(set(data) - set(range(128))) > 9 else []
    return min(
        [*first, _PERSIAN, _WESTERN, *ranked],
        key=lambda page: len(_ODD.findall(data.decode(page, "replace"))),
    )


def unscrambled(text: str) -> str:
    """Undo UTF-8 that Excel opened in a code page, and saved again."""
    for page in () if text.isascii() else (_WESTERN, _PERSIAN):
        with suppress(UnicodeError):
            mended = text.encode(page).decode()
            if re.fullmatch("[\0-\u017f\u0600-\u06ff\u200c-\u201f\ufeff]+", mended):
                return mended
    return text


def ascii_lines(data: bytes) -> list[bytes]:
    """The lines of a file that we append to in ASCII, which `decode` cannot read whole.

    Dropping these marks undoes a crash's zeros and an editor's UTF-16 alike.
    """
    for mark in (b"\0", *_BOMS):
        data = data.replace(mark, b"")
    return [line for line in data.splitlines() if line.strip()]
