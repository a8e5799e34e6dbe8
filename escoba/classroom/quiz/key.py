"""The teacher's key: what was asked for, and every paper. Grading needs nothing else."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from escoba.classroom import limits
from escoba.classroom.quiz.papers import Paper
from escoba.classroom.user_files import at, damaged, dump, load, read_file
from escoba.engine.errors import UnreadableError
from escoba.text import msg

FORMAT, VERSION = "escoba-key", 1
HANDOUT, TEACHER = "students", "teacher"  # the two folders of a quiz
KEY_FILE = f"{TEACHER}/key.json"


@dataclass(frozen=True)
class Key:
    recipe: Mapping[str, Any]
    papers: list[Paper]  # in the order of the class list
    former: list[Paper]  # of students who have left the list, and may still hand in

    @property
    def title(self) -> str:
        return self.papers[0].title

    @property
    def lang(self) -> str:
        return self.papers[0].lang

    @property
    def skills(self) -> list[str]:
        """The skill of each question, which is the same for every student."""
        return [data["skill"] for data in self.papers[0].stored]

    def to_bytes(self) -> bytes:
        papers = {name: [p.to_data() for p in getattr(self, name)] for name in ("papers", "former")}
        return dump({"format": FORMAT, "version": VERSION, "quiz": self.recipe, **papers})


def read_key(folder: Path) -> Key:
    path = folder / KEY_FILE
    if not path.is_file():
        raise UnreadableError(
            msg("{path} holds no quiz. Give the folder that the quiz was made in.", path=folder)
        )
    with at(path):
        content = load(read_file(path, limits.KEY_FILE), FORMAT, VERSION, damaged())
        try:
            papers, former = ([*map(Paper.from_data, content[n])] for n in ("papers", "former"))
            key = Key(dict(content["quiz"]), papers, former)
            if any(
                [data["skill"] for data in p.stored] != key.skills
                for p in (papers[0], *papers, *former)
            ):
                raise UnreadableError(damaged())
        except (LookupError, TypeError) as error:
            raise UnreadableError(damaged()) from error
    return key
