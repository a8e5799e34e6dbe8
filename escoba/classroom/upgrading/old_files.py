"""Read the JSON files that classes and quizzes had before the ledger."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple, get_args

from escoba.classroom import limits
from escoba.classroom.classes.roster import Membership, Pupil, Roster
from escoba.classroom.quiz.answer_key import AnswerKey, SetQuiz
from escoba.classroom.quiz.papers import Paper
from escoba.engine.errors import UnreadableError
from escoba.files.stored import Data, Format, code_of, exactly, plain_name
from escoba.files.versions import DAMAGED
from escoba.progress.homework import Task, read_tasks

CLASS, BOOK, AGENDA = "class.json", "book.json", "now.json"
KEY, CHOICES, DESK_MARKS = "teacher/key.json", "teacher/choices.json", "teacher/marks-typed.csv"


class OldPhone(NamedTuple):
    device: str = ""
    renewals: int = 0
    noted: bool = False
    since: str = ""  # when the name came from another phone


class OldClass(NamedTuple):
    title: str
    roster: Roster
    code: str
    locked: bool
    phones: Mapping[str, OldPhone]


def _pupil(data: Data) -> Pupil:
    logins, earlier = (
        tuple((exactly(str, a), exactly(str, b)) for a, b in data.get(name, ()))
        for name in ("logins", "earlier")
    )
    uid, *merged = map(plain_name, (data["key"], *data.get("merged", ())))
    [standing] = (each for each in get_args(Membership) if each == data["standing"])
    name, number = exactly(str, data["name"]), exactly(str, data["id"])
    return Pupil(uid, name, number, logins, standing, earlier, (*merged,))


def _roster(data: Data) -> Roster:
    return Roster(exactly(str, data["salt"]), (*map(_pupil, data["pupils"]),))


def read_class(folder: Path, salt: str = "") -> OldClass:
    """Version 1 had no salt, and is given this one."""

    def standing(pupil: Data) -> str:
        return "removed" if pupil["removed"] else "listed" if pupil["listed"] else "added"

    def parse(data: Data) -> OldClass:
        if data["version"] == 1:
            pupils = [{**each, "standing": standing(each)} for each in data["everyone"]]
            roster = _roster({"salt": salt, "pupils": pupils})
            phones = {each["key"]: OldPhone(exactly(str, each["device"])) for each in pupils}
        else:
            roster = _roster(data["roster"])
            phones = {
                uid: OldPhone(*map(exactly, (str, int, bool, str), each))
                for uid, each in data["phones"].items()
            }
        title, locked = exactly(str, data["title"]), exactly(bool, data["locked"])
        return OldClass(title, roster, str(int(data["code"])), locked, phones)

    return Format("escoba-class", 2).read(folder / CLASS, parse)


@dataclass(frozen=True)
class OldBook:
    out_of: float | None = None  # None went by the language
    weights: Mapping[str, float] = field(default_factory=dict)  # by folder, the first made first
    homework: tuple[Task, ...] = ()
    site: str = ""


def read_book(folder: Path) -> OldBook:
    def parse(data: Data) -> OldBook:
        weights = {name: abs(weight) for name, weight in data["weights"].items()}
        out_of, tasks = data["out_of"] and abs(data["out_of"]), read_tasks(data["homework"])
        return OldBook(out_of, weights, (*tasks,), exactly(str, data["site"]))

    path = folder / BOOK
    return Format("escoba-book", 1).read(path, parse) if path.exists() else OldBook()


class OldAgenda(NamedTuple):
    data: Data  # as the ledger keeps it, but for its quiz
    quiz: str = ""  # the folder of the one that is open
    finished: tuple[str, ...] = ()
    taken: Mapping[str, Mapping[str, str]] = {}  # in version 1, by folder: each pupil's paper


def read_agenda(folder: Path) -> OldAgenda:
    def parse(data: Data) -> OldAgenda:
        kept = {
            name: data[name] for name in ("paused", "sending", "poll", "tables") if name in data
        }
        quiz = data.get("quiz") or {}
        papers = [each for each in (*data.get("taken", ()), quiz) if "papers" in each]
        return OldAgenda(
            kept | {"at": (folder / AGENDA).stat().st_mtime},
            plain_name(quiz["folder"]) if quiz and not quiz.get("closed") else "",
            (*quiz.get("finished", ()),),
            {plain_name(each["folder"]): dict(each["papers"]) for each in papers},
        )

    return Format("escoba-agenda", 2).read(folder / AGENDA, parse)


@dataclass(frozen=True)
class OldChoices:
    chosen: Mapping[str, str] = field(default_factory=dict)  # pupil -> digest of what counts
    removed: frozenset[str] = frozenset()  # digests
    moved: Mapping[str, str] = field(default_factory=dict)  # work -> "holder/the one before/"
    answers: Mapping[str, str] = field(default_factory=dict)  # a name in the marks -> its pupil
    ruled: Mapping[int, str] = field(default_factory=dict)
    changed: Mapping[str, float] = field(default_factory=dict)  # "work:NAME", or a pupil -> mark


def read_choices(folder: Path) -> OldChoices:
    def parse(data: Data) -> OldChoices:
        changed = data.get("changed", {}).items()
        return OldChoices(
            dict(data["chosen"]),
            frozenset(map(str, data["removed"])),
            dict(data.get("moved", {})),
            dict(data.get("answers", {})),
            {int(number): str(how) for number, how in data.get("ruled", {}).items()},
            {work: mark + 0 for work, mark in changed if mark is not None},
        )

    path = folder / CHOICES
    return Format("escoba-choices", 2).read(path, parse) if path.exists() else OldChoices()


def read_key(folder: Path) -> AnswerKey:
    """Its id is the same wherever this folder is upgraded."""

    def parse(data: Data) -> AnswerKey:
        forms = [*map(Paper.from_data, data["forms"])] if data["version"] > 2 else []
        if data["version"] < 4:
            roster, papers = _before_rosters(data)
        else:
            roster = _roster(data["roster"])
            papers = [
                replace(Paper.from_data(each), pupil=each["pupil"]) for each in data["papers"]
            ]
        [skills] = {(*(each["skill"] for each in paper.stored),) for paper in (*papers, *forms)}
        if len(forms) > limits.FORMS or any(paper.pupil not in roster.by_uid for paper in papers):
            raise UnreadableError(DAMAGED)
        first, recipe = (forms or papers)[0], dict(data["quiz"])
        quiz = SetQuiz(
            code_of(recipe, first.code, folder.name),
            first.title,
            first.lang,
            first.feedback,
            recipe,
            skills,
            folder.name,
            used=(folder / KEY).stat().st_mtime,
            forms=len(forms),
        )
        return AnswerKey(quiz, roster, papers, forms)

    return Format("escoba-key", 4).read(folder / KEY, parse)


def _before_rosters(content: Data) -> tuple[Roster, list[Paper]]:
    """Until version 4, a pupil was a paper."""
    pupils, papers = [], []
    for name, standing in (("papers", "listed"), ("former", "left")):
        for paper in map(Paper.from_data, content[name]):
            person = paper.person
            past = content["students"][paper.code] if content["version"] > 1 else {}
            own = {"key": code_of(paper.code, person.name), "name": person.name, "id": person.id}
            pupils.append(_pupil({**past, **own, "standing": standing}))
            papers.append(replace(paper, pupil=pupils[-1].uid))
    return Roster(code_of(content["quiz"], [p.uid for p in pupils]), (*pupils,)), papers
