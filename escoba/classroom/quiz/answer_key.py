"""A quiz as the ledger has it, and the teacher's key: the quiz with all its papers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from escoba.classroom.classes.roster import Pupil, Roster
from escoba.classroom.quiz.papers import Paper
from escoba.drawing.art.faces import Faces
from escoba.engine.errors import IllegalError
from escoba.files.user_files import words
from escoba.text import Message, msg

HANDOUT, TEACHER, HAND_INS = "students", "teacher", "hand-ins"  # the folders of a quiz
ALL_SHEETS, KEY_SHEET, DRAWN_KEYS, LABEL = (
    f"{TEACHER}/{name}" for name in ("sheets.html", "key.html", "key-sheets.html", "quiz.json")
)


@dataclass(frozen=True)
class Issue:
    """Who was given a paper."""

    pupil: str
    form: int | None  # that it repeats


@dataclass(frozen=True)
class SetQuiz:
    """A quiz that was set for a class."""

    id: str
    title: str
    lang: str
    feedback: str
    recipe: Mapping[str, Any]
    skills: Sequence[str]  # of each question, which is the same for every pupil
    folder: str = ""
    weight: float = 1  # 0 leaves it out of the average
    dropped: Sequence[int] = ()  # questions' numbers
    given: Sequence[int] = ()  # to everyone
    returned: float = 0  # when
    used: float = 0
    deleted: bool = False
    faces: Faces = "ink"  # the cards that it is printed with
    forms: int = 0

    @property
    def most(self) -> int:
        """The full mark."""
        return len(self.skills) - len(self.dropped)

    def heading(self, class_title: Message | None) -> str:
        """For whatever is printed."""
        return f"{self.title} — {words(class_title, self.lang)}" if class_title else self.title


@dataclass(frozen=True)
class AnswerKey:
    quiz: SetQuiz
    roster: Roster
    issued: Sequence[Paper] = ()  # each filed under a pupil's key
    forms: Sequence[Paper] = ()  # lettered, and nameless. Each paper then repeats one
    class_title: Message | None = None

    @property
    def title(self) -> str:
        return self.quiz.title

    @property
    def heading(self) -> str:
        return self.quiz.heading(self.class_title)

    @property
    def lang(self) -> str:
        return self.quiz.lang

    @cached_property
    def by_code(self) -> dict[str, Paper]:
        return {paper.code: paper for paper in self.issued}

    @cached_property
    def _by_pupil(self) -> dict[str, Paper]:
        return {paper.pupil: paper for paper in self.issued}

    def owner(self, paper: Paper) -> Pupil:
        return self.roster.by_uid[paper.pupil]

    def has_paper(self, pupil: Pupil) -> bool:
        return any(uid in self._by_pupil for uid in pupil.uids)

    def paper_of(self, pupil: Pupil) -> Paper:
        """Under their name of today. For a pupil who was given none, the first stands in."""
        own = (self._by_pupil[uid] for uid in pupil.uids if uid in self._by_pupil)
        paper = next(own, None) or replace((self.forms or self.issued)[0], code=pupil.uid)
        return replace(paper, person=pupil.person, pupil=pupil.uid)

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


def check_personal(quiz: SetQuiz) -> None:
    if quiz.forms:
        raise IllegalError(msg("This quiz has lettered forms, which are for paper only."))
