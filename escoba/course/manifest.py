"""`escoba-course.json`: a course folder's language, and what we wrote into it."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

from escoba.engine.errors import UnreadableError
from escoba.files.disk import write_atomically
from escoba.files.versions import NewerError, check_version, newer_folder
from escoba.text import languages, msg
from escoba.text.languages import COURSE_FILE, FIRST_PAIR

VERSION = 1
BOTH = "both"


@dataclass(frozen=True)
class Edition:
    """Two digests of a file as we wrote it."""

    whole: str
    sources: str  # of what a learner could edit; running and saving leaves it alone


@dataclass
class Manifest:
    lang: str = BOTH
    files: dict[str, Edition] = field(default_factory=dict)


def shown_languages(lang: str) -> tuple[str, ...]:
    """The codes that a `--lang` choice stands for.

    >>> shown_languages("both")
    ('fa', 'en')
    """
    if lang == BOTH:
        return FIRST_PAIR
    if lang not in languages():
        known = ", ".join((*languages(), BOTH))
        raise UnreadableError(
            msg("There is no language “{text}”. Choose from {known}.", text=lang, known=known)
        )
    return (lang,)


def folder_language(folder: Path) -> str:
    """The language of a course folder, or "both" where none can be read.

    >>> from escoba.course import copy_course
    >>> folder_language(copy_course("english-course", "en", trust=False).folder)
    'en'
    """
    try:
        return read_manifest(folder).lang
    except (OSError, UnreadableError):
        return BOTH


def read_manifest(folder: Path) -> Manifest:
    path = folder / COURSE_FILE
    if not path.exists():
        return Manifest()
    try:
        stored = json.loads(path.read_bytes())
        check_version(stored["version"], VERSION, newer_folder(folder))
        shown_languages(stored["lang"])
        files = {name: Edition(**each) for name, each in stored.get("files", {}).items()}
        return Manifest(stored["lang"], files)
    except NewerError:
        raise
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise UnreadableError(
            msg("{path} is damaged. Delete it and try again; your lessons will stay.", path=path)
        ) from None


def write_manifest(folder: Path, manifest: Manifest) -> None:
    text = json.dumps({"version": VERSION, **asdict(manifest)}, indent=1, ensure_ascii=False)
    write_atomically(folder / COURSE_FILE, f"{text}\n".encode())
