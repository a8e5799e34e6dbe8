"""A pupil, as a class list names them."""

import re
from dataclasses import dataclass, field

from escoba.engine.errors import UnreadableError
from escoba.text import msg
from escoba.text.spelling import folded


@dataclass(frozen=True)
class Person:
    name: str
    id: str = ""
    # E-mail and login, under the list's own headings. They never go into a paper.
    logins: tuple[tuple[str, str], ...] = field(default=(), compare=False)

    @property
    def identity(self) -> str:
        """What the questions depend on: the id, or else the name however it is typed."""
        return f"id:{folded(self.id)}" if self.id else f"name:{folded(self.name)}"

    @property
    def number(self) -> str:
        """The id, with or without the leading zeros that a spreadsheet drops."""
        return folded(self.id).lstrip("0") or folded(self.id)[:1]

    def __str__(self) -> str:
        return f"{self.name} ({self.id})" if self.id else self.name


def check_no_id_in(name: str, *, has_id: bool = False) -> None:
    """Every phone in the room sees the names."""
    if re.search(r"\d{5}" if has_id else r"(\d[ -]?){5}|\(\d{4}\)", name):
        raise UnreadableError(msg("“{name}” holds an id. Give the id apart.", name=name))
