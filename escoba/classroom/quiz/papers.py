"""A paper: one pupil's questions. It is all that a pupil's notebook holds."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from escoba.classroom.class_list.person import Person
from escoba.drills.questions import Question
from escoba.drills.skills import question_from_data
from escoba.engine.errors import UnreadableError
from escoba.files.stored import Data
from escoba.files.user_files import file_words
from escoba.files.versions import DAMAGED, check_version
from escoba.text import language

FORMAT, VERSION = "escoba-paper", 1


def file_stem(person: Person, code: str) -> str:
    return "-".join(filter(None, (file_words(person.name), file_words(person.id)[:20], code)))


@dataclass(frozen=True)
class Paper:
    code: str
    title: str
    lang: str
    feedback: str
    person: Person
    stored: Sequence[Data]  # the questions, as `Question.to_data` gives them
    pupil: str = ""  # the key that it is filed under, which only the teacher's files hold

    @cached_property
    def questions(self) -> list[Question[Any]]:
        return [question_from_data(data) for data in self.stored]

    @property
    def stem(self) -> str:
        """The name of this pupil's files."""
        return file_stem(self.person, self.code)

    def to_data(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "version": VERSION,
            "code": self.code,
            "title": self.title,
            "lang": self.lang,
            "feedback": self.feedback,
            "name": self.person.name,
            "id": self.person.id,
            "questions": list(self.stored),
        }

    @staticmethod
    def from_data(data: Data) -> "Paper":
        if not isinstance(data, Mapping) or data.get("format") != FORMAT:
            raise UnreadableError(DAMAGED)
        check_version(data.get("version"), VERSION)
        texts = [data.get(key) for key in ("code", "title", "lang", "feedback", "name", "id")]
        stored = data.get("questions")
        if not (
            all(isinstance(text, str) for text in texts) and isinstance(stored, list) and stored
        ):
            raise UnreadableError(DAMAGED)
        code, title, lang, feedback, name, number = map(str, texts)
        if not re.fullmatch("[a-z]{8}", code):
            raise UnreadableError(DAMAGED)
        return Paper(code, title, language(lang).code, feedback, Person(name, number), stored)
