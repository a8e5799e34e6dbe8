"""The one check of a stored format's version."""

from escoba.engine.errors import UnreadableError
from escoba.engine.message import Message, msg

DAMAGED = msg("It is damaged or cut short.")


class NewerError(UnreadableError):
    """A file from a later release, which must be left as it is."""


def check_version(found: object, known: int, newer: Message | None = None) -> None:
    """`newer` says in the file's own words that it comes from a later release."""
    if type(found) is not int or found < 1:
        raise UnreadableError(DAMAGED)
    if found > known:
        raise NewerError(newer or msg("It comes from a newer escoba. Update escoba to read it."))


def newer_folder(path: object) -> Message:
    return msg("A newer escoba made {path}. Update escoba, or choose another folder.", path=path)
