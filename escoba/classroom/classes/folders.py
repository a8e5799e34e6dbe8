"""The classes of a course folder. Any number of programs may write to one at once."""

import os
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from secrets import token_hex
from typing import NamedTuple

from escoba.classroom.class_list.person import Person
from escoba.classroom.classes.enrolling import Listing, changes, typed_pupil, with_list
from escoba.classroom.classes.matching import NO_ANSWERS, WhoIsWho
from escoba.classroom.classes.roster import Pupil
from escoba.classroom.classes.school_class import (
    SchoolClass,
    new_code,
    read_class,
    store_pupils,
    usual_scale,
)
from escoba.classroom.ledger.acts import correcting
from escoba.classroom.ledger.database import FILE, Ledger, create_ledger, ledger_at, update
from escoba.engine.errors import EscobaError, IllegalError, UnreadableError
from escoba.files.disk import trouble
from escoba.files.stored import free_name, locked
from escoba.files.user_files import folder_name, short
from escoba.text import Message, msg
from escoba.text.spelling import spelling

HOME, QUIZZES = "classes", "quizzes"
DRAFT = ".escoba-new"  # so that nobody finds a class that is half made


def start_ledger(path: Path, title: str, lang: str, salt: str = "") -> Ledger:
    salt = salt or token_hex(16)
    return create_ledger(path, salt=salt, title=title, code=new_code(), out_of=usual_scale(lang))


class ClassFolder:
    """A quiz that is `alone`, in no class, has one too: its own teacher's folder."""

    def __init__(self, path: Path, *, alone: bool = False) -> None:
        self.path, self.alone, self.quizzes = path, alone, path / QUIZZES
        self.ledger = ledger_at(path / FILE)
        self.not_upgraded: dict[Path, Message] = {}  # quizzes of an earlier release, and why

    def read(self) -> SchoolClass:
        """As it is now."""
        return self.ledger.kept("class", read_class)

    def set(self, **columns: object) -> None:
        """What is no correction, such as the room's lock."""
        with self.ledger.writing() as db:
            update(db, "class", 1, **columns)

    @property
    def title(self) -> Message:
        title, number = self.read().title, self.path.name.removeprefix("class-")
        if title or not number.isdecimal():
            return msg("{name}", name=title or self.path.name)
        return msg("Class {n}", n=int(number))

    def take_list(self, listing: Listing) -> list[Message]:
        """Gives what changed."""
        with correcting(self.ledger, "list", count=len(listing.people)) as act:
            before = self.read().roster
            after = with_list(before, listing)
            store_pupils(act, before, after.everyone)
            if after.everyone != before.everyone:
                for place, pupil in enumerate(after.everyone):
                    act.set("pupil", pupil.uid, place=place)
        return changes(before, after, listing.people)

    def add(self, person: Person, answers: WhoIsWho = NO_ANSWERS) -> Pupil:
        with correcting(self.ledger, "add", name=str(person)) as act:
            pupil = typed_pupil(roster := self.read().roster, person, answers)
            store_pupils(act, roster, [roster.with_pupils(pupil).by_uid[pupil.uid]])
        return pupil


class Survey(NamedTuple):
    whole: list[ClassFolder]
    twins: list[list[ClassFolder]]  # folders that claim one class. None of them is opened
    damaged: dict[Path, Message]

    @property
    def troubles(self) -> list[Message]:
        damaged = [
            msg("“{name}” cannot be opened. {why}", name=path.name, why=why)
            for path, why in self.damaged.items()
        ]
        return [*damaged, *map(twins_named, self.twins)]


def twins_named(homes: list[ClassFolder]) -> Message:
    return msg(
        "The folders {names} hold the same class, {title}. Keep one of them.",
        names=[msg("“{title}”", title=home.path.name) for home in homes],
        title=homes[0].title,
    )


def cause_of(error: EscobaError | OSError) -> Message:
    """Without its path."""
    if isinstance(error, FileNotFoundError):
        return msg("The file with its marks is missing.")
    said = trouble(error)
    return why if isinstance(why := said.values.get("why"), Message) else said


class Classes:
    def __init__(self, course: Path) -> None:
        self.course, self.home = course, course / HOME
        self.not_upgraded: dict[Path, Message] = {}  # what an earlier release stored, and why
        self._folders: dict[str, ClassFolder] = {}

    def folder(self, name: str) -> ClassFolder:
        if name not in self._folders:
            self._folders[name] = ClassFolder(self.home / name)
        return self._folders[name]

    def survey(self) -> Survey:
        by_id, damaged = defaultdict(list), dict(self.not_upgraded)
        for path in sorted(self.home.glob("[!.]*/")):
            try:
                by_id[self.folder(path.name).read().id].append(self.folder(path.name))
            except (EscobaError, OSError) as error:
                damaged.setdefault(path, cause_of(error))
        whole = [homes[0] for homes in by_id.values() if len(homes) == 1]
        return Survey(whole, [homes for homes in by_id.values() if len(homes) > 1], damaged)

    def last_used(self) -> ClassFolder | None:
        whole = self.survey().whole
        return max(whole, key=lambda each: each.path.stat().st_mtime_ns, default=None)

    def remember(self, home: ClassFolder) -> None:
        with suppress(OSError):
            os.utime(home.path)

    def with_id(self, class_id: str) -> ClassFolder | None:
        survey = self.survey()
        for homes in survey.twins:
            if homes[0].read().id == class_id:
                raise IllegalError(twins_named(homes))
        return next((home for home in survey.whole if home.read().id == class_id), None)

    def called(self, name: str) -> ClassFolder | None:
        """By its name, or if it has none by its folder's. It never chooses between two."""

        def is_called(home: ClassFolder) -> bool:
            names = [str(home.title)] if home.read().title else [str(home.title), home.path.name]
            return spelling(name) in map(spelling, names)

        survey = self.survey()
        homes = [*filter(is_called, (*survey.whole, *(each for t in survey.twins for each in t)))]
        if len({home.read().id for home in homes}) > 1:
            folders = [msg("“{title}”", title=home.path.name) for home in homes]
            why = msg(
                "The folders {names} each hold a class called {title}. "
                "Rename one on the teacher's page.",
                names=folders,
                title=name,
            )
            raise IllegalError(why)
        if homes:
            return self.with_id(homes[0].read().id)
        for path, said in zip(survey.damaged, survey.troubles, strict=False):
            if spelling(path.name) in (spelling(name), spelling(folder_name(name, name))):
                raise UnreadableError(said)
        return None

    def _checked(self, typed: str, own: ClassFolder | None = None) -> str:
        if not any(map(str.isalnum, title := short(typed))):
            raise UnreadableError(msg("Type the class's name first."))
        for each in self.survey().whole:
            if each is not own and spelling(each.read().title) == spelling(title):
                raise IllegalError(msg("There is a class called {name} already.", name=title))
        return title

    def add(self, typed: str | None, lang: str) -> ClassFolder:
        """None is a class that has no name yet. `lang` gives it its first scale."""
        with locked(self.home):
            title = "" if typed is None else self._checked(typed)
            path = free_name(self.home / folder_name(title, "class-1"))
            start_ledger(self.home / DRAFT / FILE, title, lang)
            (self.home / DRAFT).rename(path)
        return self.folder(path.name)

    def find_or_add(self, name: str, lang: str) -> ClassFolder:
        if found := self.called(short(name) or "?"):
            return found
        try:
            return self.add(name, lang)
        except IllegalError:  # another program has just added it
            return self.called(name) or self.add(name, lang)

    def rename(self, home: ClassFolder, typed: str) -> None:
        with locked(self.home):
            title = self._checked(typed, home)
            with correcting(home.ledger, "class", now=title) as act:
                act.set("class", 1, title=title)
