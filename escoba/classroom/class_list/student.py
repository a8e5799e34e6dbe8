"""A student, as a class list names them."""

from dataclasses import dataclass, field

from escoba.text.spelling import folded


@dataclass(frozen=True)
class Student:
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

    @property
    def has_lasting_id(self) -> bool:
        """A national number or an account name, which no other class gives to someone else."""
        digits = sum(map(str.isdecimal, self.number))
        return digits >= 7 or (not digits and len(self.number) >= 3)

    def __str__(self) -> str:
        return f"{self.name} ({self.id})" if self.id else self.name
