"""All classes as one file, and that file brought into a course. What is there already stays."""

import io
import re
import zipfile
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from escoba.classroom import limits
from escoba.classroom.book.merging import merge_class, merge_quizzes
from escoba.classroom.classes.book_settings import FILE as BOOK
from escoba.classroom.classes.book_settings import read_settings
from escoba.classroom.classes.folders import HOME, QUIZZES, Classes, ClassFolder, free_name
from escoba.classroom.desk.quiz_folders import LOOSE, quizzes_in
from escoba.classroom.grading.choices import Choices
from escoba.classroom.quiz.key import read_key
from escoba.classroom.stored import locked
from escoba.classroom.user_files import at, dump, load
from escoba.classroom.zips import is_zip, unzipped
from escoba.engine.errors import EscobaError, UnreadableError
from escoba.progress import events
from escoba.text import Message, msg
from escoba.versions import DAMAGED

FORMAT, VERSION, LABEL = "escoba-classes", 1, "escoba-classes.json"
APART = "damaged/"
_NOT_OURS = msg("This is not a file of classes. Make one with “Download all classes”.")
_UNSAFE = re.compile(r'^\.*$|[\\:*?"<>|\x00-\x1f]')


def _is_kept(within: Path) -> bool:
    """Not prints, which are made again; nor what the room is doing just now."""
    is_print = within.suffix == ".html" and within.parts[2:3] != ("feedback",)
    passing = any(part.startswith(".escoba-") for part in within.parts)
    return not (is_print or passing or (len(within.parts) == 3 and within.name.startswith("now.")))


def unreadable(course: Path) -> dict[Path, Message]:
    """The classes, quizzes and files of a course that cannot be opened, each with the cause."""
    readers: dict[Path, Callable[[], object]] = {}
    for home in map(ClassFolder, sorted(course.glob(f"{HOME}/[!.]*/"))):
        readers[home.path], readers[home.path / BOOK] = home.read, partial(read_settings, home)
        for path in home.path.glob("progress/*.jsonl"):
            readers[path] = partial(_read_progress, path)
    for place in (*course.glob(f"{HOME}/*/{QUIZZES}"), course / LOOSE):
        readers |= {quiz: partial(_read_quiz, quiz) for quiz in quizzes_in(place)}
    found: dict[Path, Message] = {}
    for path, read in readers.items():
        try:
            if found.keys().isdisjoint(path.parents):
                read()
        except (EscobaError, FileNotFoundError) as error:
            said = error.message.values if isinstance(error, EscobaError) else {}
            file = where if isinstance(where := said.get("place"), Path) else path
            name = file.relative_to(course).as_posix()  # the rest is of no use to anyone
            found[path] = msg("{place}: {why}", place=name, why=said.get("why", DAMAGED))
    return found


def _read_progress(path: Path) -> None:
    with at(path):
        events.decode(path.read_bytes())


def _read_quiz(folder: Path) -> None:
    read_key(folder), Choices.read(folder)


def pack(course: Path) -> tuple[bytes, list[Message]]:
    """What is damaged is named, and is packed apart, so that the rest can be brought in."""
    out, damaged = io.BytesIO(), unreadable(course)
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as packed:
        packed.writestr(LABEL, dump({"format": FORMAT, "version": VERSION}))
        for path in sorted([*course.glob(f"{HOME}/*/**/*"), *course.glob(f"{LOOSE}/*/**/*")]):
            if path.is_file() and _is_kept(within := path.relative_to(course)):
                is_whole = damaged.keys().isdisjoint((path, *path.parents))
                packed.write(path, ("" if is_whole else APART) + within.as_posix())
    return out.getvalue(), [*damaged.values()]


def _unpack(data: bytes, place: Path) -> list[Message]:
    """And read all of it, so that a damaged file is refused before anything changes."""
    files = unzipped(data, limits.KEPT_FILES) if is_zip(data) else {}
    load(files.pop(LABEL, b"0"), FORMAT, VERSION, _NOT_OURS)
    whole = {name: content for name, content in files.items() if not name.startswith(APART)}
    for name, content in whole.items():
        top, *inner = PurePosixPath(name).parts
        if top not in (HOME, LOOSE) or len(inner) < 2 or any(map(_UNSAFE.search, inner)):
            raise UnreadableError(msg("{place}: {why}", place=name[:80], why=DAMAGED))
        (path := place.joinpath(top, *inner)).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    for why in unreadable(place).values():
        raise UnreadableError(why)
    return [msg("What was damaged on the other laptop was not brought in.")] * (
        len(whole) < len(files)
    )


def bring_in(classes: Classes, data: bytes) -> list[Message]:
    """Gives what happened to each class."""
    with TemporaryDirectory(prefix=".escoba-", dir=classes.course) as scratch:
        said, known = _unpack(data, Path(scratch)), classes.survey()[0]
        by_salt = {home.read().roster.salt: home for home in known}
        for copy in Classes(Path(scratch)).survey()[0]:
            if home := by_salt.get(copy.read().roster.salt):
                added, differing = merge_class(home, copy)
                said += [
                    msg("{name} was here already. Things added: {n}.", name=home.title, n=added)
                ]
                kept = msg("Where the two differ, what is here was kept: {names}.", names=differing)
                said += [kept] * bool(differing)
            else:
                said += [msg("{name} was added.", name=_add(classes, copy).title)]
        filed = [quiz for home in classes.survey()[0] for quiz in quizzes_in(home.quizzes)]
        merge_quizzes(classes.course / LOOSE, Path(scratch) / LOOSE, filed)
    return said


def _add(classes: Classes, copy: ClassFolder) -> ClassFolder:
    """Beside any other class of that name."""
    with locked(classes.home):
        title, number = copy.read().title, 1
        while title and classes.called(title):
            title = f"{copy.read().title} ({(number := number + 1)})"
        copy.change(lambda now: replace(now, title=title))
        return classes.folder(copy.path.rename(free_name(classes.home / copy.path.name)).name)
