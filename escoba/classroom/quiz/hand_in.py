"""The hand-in: a pupil's answers and nothing else. The notebook saves them in the same file."""

from dataclasses import dataclass
from typing import Any

from escoba.classroom.quiz.papers import Paper
from escoba.engine.errors import UnreadableError
from escoba.files import sizes
from escoba.files.user_files import dump, load
from escoba.files.versions import DAMAGED
from escoba.text import msg
from escoba.text.spelling import tidy

FORMAT, VERSION = "escoba-hand-in", 1
SUFFIX = ".answers.json"


@dataclass(frozen=True)
class HandIn:
    code: str
    title: str
    name: str
    saved: str  # when the last answer was given, by the pupil's clock
    answers: dict[str, Any]  # by question number, from "1"

    @staticmethod
    def of(paper: Paper, answers: dict[str, Any], saved: str = "") -> "HandIn":
        return HandIn(paper.code, paper.title, paper.person.name, saved, answers)

    def to_bytes(self) -> bytes:
        return dump({"format": FORMAT, "version": VERSION, **vars(self)})

    @staticmethod
    def from_bytes(data: bytes) -> "HandIn":
        content = load(data, FORMAT, VERSION, msg("It is not a hand-in."))
        answers = content.get("answers")
        if not isinstance(content.get("code"), str) or not isinstance(answers, dict):
            raise UnreadableError(DAMAGED)
        texts = (content.get(key) for key in ("code", "title", "name", "saved"))
        code, title, name, saved = (
            tidy(t[: sizes.TEXT]) if isinstance(t, str) else "" for t in texts
        )
        return HandIn(code, title, name, saved, answers)
