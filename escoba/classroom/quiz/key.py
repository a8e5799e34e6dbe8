"""The teacher's key: what was asked for, and every paper. Grading needs nothing else."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from escoba.classroom import limits
from escoba.classroom.classes.folders import FILE, QUIZZES, ClassFolder
from escoba.classroom.classes.roster import Pupil, Roster
from escoba.classroom.quiz.papers import Paper
from escoba.classroom.stored import Data, Format, code_of
from escoba.classroom.user_files import words
from escoba.engine.errors import IllegalError, UnreadableError
from escoba.text import msg
from escoba.versions import DAMAGED

FORMAT = Format("escoba-key", 4)
HANDOUT, TEACHER = "students", "teacher"  # the two folders of a quiz
HAND_INS = "hand-ins"  # where the desk keeps what is uploaded, and the room a folder for each pupil
KEY_FILE, ALL_SHEETS, KEY_SHEET, DRAWN_KEYS, MARKS, TYPED_MARKS, CHOICES = (
    f"{TEACHER}/{name}"
    for name in (
        "key.json",
        "sheets.html",
        "key.html",
        "key-sheets.html",
        "marks.csv",
        "marks-typed.csv",
        "choices.json",
    )
)


@dataclass(frozen=True)
class Key:
    recipe: Mapping[str, Any]
    roster: Roster
    issued: Sequence[Paper] = ()  # each filed under a pupil's key
    forms: Sequence[Paper] = ()  # lettered, and nameless. Each paper then repeats one
    home: ClassFolder | None = field(default=None, compare=False)  # whose roster it is

    @property
    def _first(self) -> Paper:
        return (self.forms or self.issued)[0]

    @property
    def title(self) -> str:
        return self._first.title

    @property
    def heading(self) -> str:
        """Its title and its class, for whatever is printed."""
        return f"{self.title} — {words(self.home.title, self.lang)}" if self.home else self.title

    @property
    def lang(self) -> str:
        return self._first.lang

    @property
    def skills(self) -> list[str]:
        """The skill of each question, which is the same for every pupil."""
        return [data["skill"] for data in self._first.stored]

    @cached_property
    def by_code(self) -> dict[str, Paper]:
        return {paper.code: paper for paper in self.issued}

    @cached_property
    def _by_pupil(self) -> dict[str, Paper]:
        return {paper.pupil: paper for paper in self.issued}

    def owner(self, paper: Paper) -> Pupil:
        return self.roster.by_key[paper.pupil]

    def has_paper(self, pupil: Pupil) -> bool:
        return any(key in self._by_pupil for key in pupil.keys)

    def paper_of(self, pupil: Pupil, answered: Paper | None = None) -> Paper:
        """Under their name of today. For a pupil who was given none, the first stands in."""
        own = (self._by_pupil[key] for key in pupil.keys if key in self._by_pupil)
        paper = answered or next(own, None) or replace(self._first, code=pupil.key)
        return replace(paper, person=pupil.person, pupil=pupil.key)

    @cached_property
    def papers(self) -> list[Paper]:
        """Of those who are expected to take it, in the order of the class list."""
        expected = (each for each in self.roster.pupils if self.has_paper(each) or not self.issued)
        return [*map(self.paper_of, expected)]

    def form_of(self, paper: Paper) -> int | None:
        """The place of the form that it repeats, where that is known."""
        places = (n for n, form in enumerate(self.forms) if form.stored == paper.stored)
        return next(places, None) if paper.code in self.by_code or len(self.forms) == 1 else None

    def stems(self, paper: Paper) -> list[str]:
        """Every name that this paper's files have had."""
        listings = *self.owner(paper).listings, paper.person
        return [*dict.fromkeys(replace(paper, person=each).stem for each in listings)]

    def write(self, folder: Path) -> bytes:
        """It holds the roster as it is now, so a copy of the folder needs no class."""
        papers = [{**paper.to_data(), "pupil": paper.pupil} for paper in self.issued]
        content = {"papers": papers, "forms": [form.to_data() for form in self.forms]}
        return FORMAT.write(
            folder / KEY_FILE, {"quiz": self.recipe, **content, "roster": self.roster.to_data()}
        )


def read_key(folder: Path) -> Key:
    """With its class's roster, if the folder is in the class that it was made for."""
    path = folder / KEY_FILE
    if not path.is_file():
        raise UnreadableError(
            msg("{path} holds no quiz. Give the folder that the quiz was made in.", path=folder)
        )
    key, above = FORMAT.read(path, _key), folder.resolve().parent
    if above.name == QUIZZES and above.with_name(FILE).exists():
        roster = (home := ClassFolder(above.parent)).read().roster
        if all(pupil.key in roster.by_key for pupil in key.roster.everyone):
            return replace(key, roster=roster, home=home)
    return key


def _key(content: Data) -> Key:
    forms = [*map(Paper.from_data, content["forms"])] if content["version"] > 2 else []
    if content["version"] < 4:
        roster, papers = _before_rosters(content)
    else:
        roster = Roster.from_data(content["roster"])
        papers = [replace(Paper.from_data(each), pupil=each["pupil"]) for each in content["papers"]]
    key = Key(dict(content["quiz"]), roster, papers, forms)
    skills = {(*(data["skill"] for data in paper.stored),) for paper in (*papers, *forms)}
    unknown = any(paper.pupil not in roster.by_key for paper in papers)
    if len(skills) != 1 or len(forms) > limits.FORMS or unknown:
        raise UnreadableError(DAMAGED)
    return key


def _before_rosters(content: Data) -> tuple[Roster, list[Paper]]:
    """Until version 4, a pupil was a paper."""
    pupils, papers = [], []
    for name, standing in (("papers", "listed"), ("former", "left")):
        for paper in map(Paper.from_data, content[name]):
            person, nothing = paper.person, {"logins": (), "earlier": ()}
            past = content["students"][paper.code] if content["version"] > 1 else nothing
            own = {"key": code_of(paper.code, person.name), "name": person.name, "id": person.id}
            pupils.append(Pupil.from_data({**past, **own, "standing": standing, "merged": ()}))
            papers.append(replace(paper, pupil=pupils[-1].key))
    return Roster(code_of(content["quiz"], [p.key for p in pupils]), (*pupils,)), papers


def check_personal(key: Key) -> None:
    if key.forms:
        raise IllegalError(msg("This quiz has lettered forms, which are for paper only."))
