"""A few lettered forms, in place of a paper for each pupil."""

from escoba.engine.errors import UnreadableError
from escoba.files.user_files import words
from escoba.text import Message, languages, msg
from escoba.text.spelling import folded

FORM = msg("Form")
_LETTERS = msg("A B C D E F G H")


def letter(place: int, lang: str) -> str:
    return words(_LETTERS, lang).split()[place]


def form_name(place: int, lang: str) -> Message:
    return msg("Form {letter}", letter=letter(place, lang))


def form_called(typed: str, forms: int, lang: str) -> int:
    """Its place, from its letter in any language or its number."""
    for place in range(forms):
        names = [n for c in languages() for n in (letter(place, c), words(form_name(place, c), c))]
        if folded(typed) in map(folded, [*names, str(place + 1)]):
            return place
    known = [letter(place, lang) for place in range(forms)]
    raise UnreadableError(
        msg("Under “{title}”, type one of these: {known}.", title=FORM, known=known)
    )
