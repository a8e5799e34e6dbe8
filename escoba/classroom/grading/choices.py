"""What the teacher decided at the desk. It deletes no file, so each decision can be undone."""

from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path

from escoba.classroom import limits
from escoba.classroom.quiz.key import CHOICES
from escoba.classroom.user_files import at, dump, load, read_file
from escoba.engine.errors import UnreadableError
from escoba.files import write_atomically
from escoba.versions import DAMAGED

FORMAT, VERSION = "escoba-choices", 1


def digest(content: bytes) -> str:
    """Names a piece of work, wherever its file is moved."""
    return sha256(content).hexdigest()[:16]


@dataclass
class Choices:
    chosen: dict[str, str] = field(default_factory=dict)  # paper's code -> the work that counts
    removed: set[str] = field(default_factory=set)

    @staticmethod
    def read(folder: Path) -> "Choices":
        path = folder / CHOICES
        if not path.exists():
            return Choices()
        with at(path):
            content = load(read_file(path, limits.TABLE_FILE), FORMAT, VERSION, DAMAGED)
            try:
                return Choices(dict(content["chosen"]), set(map(str, content["removed"])))
            except (LookupError, TypeError, ValueError) as error:
                raise UnreadableError(DAMAGED) from error

    def write(self, folder: Path) -> None:
        content = {"chosen": self.chosen, "removed": sorted(self.removed)}
        write_atomically(folder / CHOICES, dump({"format": FORMAT, "version": VERSION, **content}))
