"""Names as people type them, and when two spellings may be one name."""

import re
import unicodedata
from difflib import SequenceMatcher
from functools import lru_cache

from escoba.engine.typed import plain

_JOINERS = "\u200c\u200d"  # unseen, but part of a word
_PERSIAN = str.maketrans("يىك", "ییک")
# What other keyboards and older spellings have for a Persian letter.
_VARIANTS = str.maketrans("ئێېےۍەھہۀةۂأإٱؤڪ", "یییییههههههاااوک", "ـء")
_ALPHABET = {letter: n for n, letter in enumerate(" آابپتثجچحخدذرزژسشصضطظعغفقکگلمنوهی")}
_SOUNDS = str.maketrans("صثذضظطغح", "سسزززتقه")
# Letters that differ by a dot or a stroke, or that are typed for one another.
_TWINS = ("کگ", "بپت", "جچخه", "رزژ", "سش", "فق", "ckq", "gj", "iy", "vwb")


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


def folded(text: str) -> str:
    """The same for every way to type these words."""
    return "".join(plain(tidy(text)).casefold().split())


def _letters(name: str) -> str:
    """In lower case, without Persian vowel marks, and with one form of each letter."""
    return re.sub("[\u064b-\u065f\u0670]", "", plain(tidy(name)).casefold().translate(_VARIANTS))


@lru_cache(8192)
def spelling(name: str) -> str:
    """The same for one name from any keyboard: رضایی and رضائی, but not José and Jose."""
    return "".join(_letters(name).split())


@lru_cache(4096)
def alphabetical(name: str) -> tuple[int, ...]:
    """Sorts by the Persian alphabet, and then other letters without their accents."""
    bare = (c if c in _ALPHABET else unicodedata.normalize("NFD", c)[0] for c in _letters(name))
    return tuple(_ALPHABET.get(c, len(_ALPHABET) + ord(c)) for c in bare)


@lru_cache(4096)
def _sounds(name: str) -> tuple[str, ...]:
    """The words, without accents, and with one letter for each Persian sound."""
    parted = unicodedata.normalize("NFKD", _letters(name.replace("\u200c", " ")))
    bare = "".join(c for c in parted if not unicodedata.combining(c))
    return tuple(re.findall(r"\w+", bare.translate(_SOUNDS)))


def alike(one: str, other: str) -> bool:
    """Whether one may be the other with a slip, in another order, or with a part left out."""
    a, b = sorted((_sounds(one), _sounds(other)), key=len)
    if not a:
        return folded(one) == folded(other)
    x, y = "".join(a), "".join(b)
    if x == y or sorted(a) == sorted(b) or (len(a) < len(b) and {*a} <= {*b}):
        return True
    if f"سید{min(x, y, key=len)}" in (x, y):  # a title, which lists leave out or join on
        return True
    if len(a) != len(b):  # a double name is written as one word, or as two
        return len(a) > 1 and ((len(x) == len(y) and x in y + y) or _slip(x, y, 3))
    differing = [pair for pair in zip(a, b, strict=True) if pair[0] != pair[1]]
    if len(differing) == 1 < len(a) and _completes(*sorted(differing[0], key=len)):
        return True
    return all(_slip(*pair, 4 if len(a) == 1 else 3) for pair in differing)


def _completes(short: str, long: str) -> bool:
    """Ali and Alireza, or an initial."""
    return long.isalpha() and long.startswith(short) and len(long) > len(short) + 1


def _slip(a: str, b: str, shortest: int) -> bool:
    """Mina and Sina are two people, so a short word must keep its first letter."""
    length = max(len(a), len(b))
    opens_alike = a[0] == b[0] or any({a[0], b[0]} <= set(twins) for twins in _TWINS)
    if length < shortest or not (a + b).isalpha() or (length < 6 and not opens_alike):
        return False
    if length > 6 and (a + b).isascii() and _consonants(a) == _consonants(b):
        return True  # Persian has no one spelling in Latin letters
    if any(a[:n] + a[n + 1] + a[n] + a[n + 2 :] == b for n in range(len(a) - 1)):
        return True
    steps = SequenceMatcher(None, a, b).get_opcodes()
    edits = sum(max(j - i, n - m) for step, i, j, m, n in steps if step != "equal")
    return edits <= 1 + (length > 8)


def _consonants(word: str) -> str:
    return re.sub(r"(.)\1", r"\1", re.sub("[aeiouy]", "", word))
