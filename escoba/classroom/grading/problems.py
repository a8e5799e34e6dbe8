"""What the teacher is told about a quiz's work."""

from typing import NamedTuple

from escoba.text import Message, msg

PROBLEMS = {
    "conflict": msg("Not graded"),
    "whose": msg("Whose is this"),
    "second": msg("A second mark"),
    "phones": msg("Two phones"),
    "missing": msg("Missing"),
    "duplicate": msg("Duplicate"),
    "check": msg("Please check"),
    "damaged": msg("Unreadable"),
    "uncounted": msg("Not counted"),
    "other_class": msg("Another class"),
    "wrong_quiz": msg("Wrong quiz"),
    "skipped": msg("Skipped"),
    "aside": msg("Set aside"),
}
_ONLY_NEWS = ("missing", "duplicate", "aside")


class Problem(NamedTuple):
    kind: str
    name: str  # of a pupil or a file
    why: Message
    quiz: str = ""
    file: str = ""  # the digest of one that does not count, which the teacher may ignore

    @property
    def needs_teacher(self) -> bool:
        is_remark = self.kind == "check" and not self.file
        return self.kind not in _ONLY_NEWS and not is_remark

    def message(self) -> Message:
        return msg("{kind}: {name}. {why}", kind=PROBLEMS[self.kind], name=self.name, why=self.why)


def in_order_of_kind(problems: list[Problem]) -> list[Problem]:
    kinds = [*PROBLEMS]
    return sorted(problems, key=lambda problem: kinds.index(problem.kind))
