"""All that was handed in or typed for a quiz, sorted by whose it is. Nothing is decided here."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from escoba.classroom.class_list.people_table import table_in
from escoba.classroom.class_list.person import Person
from escoba.classroom.classes.matching import NO_ANSWERS, Answers, Doubt
from escoba.classroom.classes.roster import Pupil
from escoba.classroom.grading.choices import DROPPED, Choices
from escoba.classroom.grading.collecting import Collector, Found
from escoba.classroom.grading.marks_sheet import MarksSheet, Row, is_grade_sheet, marks_files
from escoba.classroom.grading.moved_work import MovedWork
from escoba.classroom.grading.pieces import (
    Copy,
    Turn,
    Typed,
    digests,
    is_called,
    room_digest,
    room_mark,
    with_turns_joined,
)
from escoba.classroom.grading.problems import Problem, in_bad_company, lost_changes, strays
from escoba.classroom.grading.walk_ins import key_with_walk_ins
from escoba.classroom.quiz.key import (
    ALL_SHEETS,
    CHOICES,
    DRAWN_KEYS,
    HAND_INS,
    HANDOUT,
    KEY_FILE,
    KEY_SHEET,
    TEACHER,
    TYPED_MARKS,
    Key,
)
from escoba.classroom.work import Work, finish
from escoba.engine.errors import EscobaError
from escoba.text import Message, msg
from escoba.text.spelling import spelling

DESK_GRADES = "grades.xlsx"


@dataclass(frozen=True)
class Outputs:
    """The report and the feedback go beside the grade sheet, and are named after it."""

    sheet: Path

    @property
    def report(self) -> Path:
        return self.sheet.with_name(f"{self.sheet.stem}-report.html")

    @property
    def feedback(self) -> Path:
        return self.sheet.with_name(f"{self.sheet.stem}-feedback")

    @property
    def paths(self) -> list[Path]:
        return [self.sheet, self.report, self.feedback]


class Evidence:
    def __init__(self, key: Key, folder: Path, answers: Answers = NO_ANSWERS) -> None:
        self.key, self.folder, self.choices = key, folder, Choices.read(folder)
        self.answers = {**self.choices.answers, **answers}
        self.work: dict[str, list[Copy | Typed]] = defaultdict(list)  # by the pupil's key
        self.problems: list[Problem] = []
        self.doubts: dict[Person, Doubt] = {}  # work that counts once they are answered
        self._use: Sequence[str] = ()

    def gather(
        self,
        hand_ins: Iterable[Path],
        marks: Sequence[Path] = (),
        outputs: Sequence[Path] = (),
        use: Sequence[str] = (),
    ) -> Work[None]:
        """`use` names files that count, whatever else there is for their pupils."""
        self._use = use
        named = {path.resolve(): path for path in marks}
        written = {path.resolve() for path in outputs}
        own = [p for p in marks_files(self.folder) if p.resolve() not in {*named, *written}]
        self._moved = MovedWork(self.key, self.choices, self.answers, (*own, *marks))
        collector = Collector([*self._ours(), *own, *marks, *outputs], self.folder / TEACHER)
        kept = [path for path in [self.folder / HAND_INS] if path.is_dir()]
        for found in collector.collect([*hand_ins, *kept]):
            self._receive(found)
            yield 0
        for path in own:
            self._receive_marks(path, path.name, named=False)
        for path in named.values():
            shared = sum(each.name == path.name for each in (*own, *named.values())) > 1
            self._receive_marks(path, str(path) if shared else path.name, named=True)
        work = [(pupil, each) for pupil, own in self.work.items() for each in own]
        self.problems += [
            *strays(self.folder, collector),
            *in_bad_company(self.key, self.problems, work),
            *lost_changes(self.choices, work),
        ]
        self.work.update({pupil: with_turns_joined(own) for pupil, own in self.work.items()})

    def chosen_for(self, pupil: Pupil) -> str | None:
        """A choice goes with the work that it was among."""
        own, work = self.choices.of(self.key, pupil), self.work[pupil.key]
        owners = {self.key.owner(each.paper) for each in work}
        stands = len(owners) != 1 or own == "" or any(own in digests(each) for each in work)
        return own if stands else self.choices.of(self.key, owners.pop())

    def ruled(self, how: str) -> list[int]:
        """The places of the questions that were dropped, or given to everyone."""
        places = range(len(self.key.skills))
        return [n for n in places if self.choices.ruled.get(str(n + 1)) == how]

    @cached_property
    def most(self) -> int:
        return len(self.key.skills) - len(self.ruled(DROPPED))

    def basis(self, pupil: Pupil) -> object:
        """It changes when their work does, or the choice among it."""
        work = [w.hand_in if isinstance(w, Copy) else w.marks for w in self.work[pupil.key]]
        return work, self.chosen_for(pupil)

    def _file(self, work: Copy | Typed, pupil: Pupil) -> Pupil | None:
        if isinstance(holder := self._moved.holder(work, pupil), Pupil):
            self.work[holder.key].append(work)
            return holder
        if holder:
            self.doubts[holder.person] = holder
        else:
            self._report("uncounted", work.name, msg("You said that it is someone else's."))
        return None

    def is_used(self, work: Copy | Typed) -> bool:
        return any(is_called(work, name) for name in self._use)

    def _ours(self) -> list[Path]:
        handout = self.folder / HANDOUT
        return [
            *(
                self.folder / name
                for name in (KEY_FILE, ALL_SHEETS, KEY_SHEET, DRAWN_KEYS, CHOICES)
            ),
            *(path for end in ("ipynb", "html") for path in handout.glob(f"*.{end}")),
        ]

    def _report(self, kind: str, name: str, why: Message, file: Found | None = None) -> None:
        self.problems.append(Problem(kind, name, why, file))

    def _receive(self, found: Found) -> None:
        name = re.sub(f"^({re.escape(self.folder.name)}/)?{HAND_INS}/", "", found.name)
        content, roster = found.content, self.key.roster
        if (filed := self._filed_under(found.path)) and (path := found.path):
            found = found._replace(digest=room_digest(path, found.digest))
            if found.digest in self.choices.removed:
                holder = self.choices.moved_to(self.key, room_mark(path)) or filed
                why = msg("You removed what they answered in the room.")
                return self._report("skipped", str(holder.person), why, found)
        if found.digest in self.choices.removed:
            return self._report("skipped", name, msg("You removed it at the desk."), found)
        if isinstance(content, Message):
            return self._report("damaged", name, content, found)
        if (paper := self.key.by_code.get(content.code)) is None:
            is_foreign = content.title == self.key.title and not roster.called(content.name)
            why = msg(
                "It holds {name}'s answers to “{title}”, on a paper that is not in this quiz.",
                name=content.name,
                title=content.title,
            )
            return self._report("other_class" if is_foreign else "wrong_quiz", name, why, found)
        turn = Turn.of(found.path) if filed and found.path else None
        copy = Copy(paper, content, name, found.digest, found.path, turn)
        if pupil := filed or self._author(copy):
            self._file(copy, pupil)
            return None
        why = msg(
            "It holds {name}'s answers, but here that paper is {owner}'s.",
            name=content.name,
            owner=str(self.key.owner(paper).person),
        )
        kind = "uncounted" if roster.called(content.name) else "other_class"
        return self._report(kind, name, why, found)

    def _filed_under(self, path: Path | None) -> Pupil | None:
        pupil = self.key.roster.by_key.get(path.parent.name) if path else None
        return pupil if pupil and path and path.parent.parent.name == HAND_INS else None

    def _author(self, copy: Copy) -> Pupil | None:
        """Before version 4 of the key, two classes could share a code, so the name must fit too."""
        owner, name = self.key.owner(copy.paper), copy.hand_in.name
        if not name or spelling(name) in owner.spellings or self.choices.moved.get(copy.mark):
            return owner
        for taker in self._moved.takers([copy.paper.code]):  # who went on with it in the room
            if spelling(name) in taker.spellings:
                return taker
        # Version 1 gave a paper to whoever had its id, but the notebook shows whose it was.
        made_as = replace(copy.paper, person=Person(name, copy.paper.person.id))
        called = self.key.roster.called(name)
        if len(called) == 1 and (self.folder / HANDOUT / f"{made_as.stem}.ipynb").exists():
            return called[0]
        return (
            owner if self.is_used(copy) or self.choices.of(self.key, owner) == copy.digest else None
        )

    def _receive_marks(self, path: Path, name: str, *, named: bool) -> None:
        try:
            table = table_in(path)
            if is_grade_sheet(table) and not named:
                return self._report("skipped", name, msg("It is a grade sheet, not marks."))
            exact = path == self.folder / TYPED_MARKS
            rows = [*MarksSheet(table, self.key, self.answers).rows(exact=exact)]
            all_marks = [row.marks for row in rows if isinstance(row, Row)]
            for row in rows:
                if isinstance(row, Message):
                    self._report("uncounted", name, row)
                elif isinstance(row, Doubt):
                    self.doubts[row.person] = row
                else:
                    mark, earlier = self._moved.marks_of_row(row.marks, path, all_marks)
                    typed = Typed(row.marks, name, path, row.number, mark, earlier, named)
                    pupil = self._file(typed, self.key.roster.by_key[row.marks.paper.pupil])
                    says = "" if row.marks.filed else spelling(row.written.name)
                    if pupil and says and says not in pupil.spellings:
                        said = {"name": row.written.name, "owner": str(pupil.person)}
                        why = msg("It says {name}, and was counted for {owner}.", **said)
                        self._report("check", name, why)
        except EscobaError as error:
            self._report("damaged", name, error.message)
        except OSError as error:
            if named:
                raise
            self._report("damaged", name, msg("It could not be opened: {why}", why=error.strerror))


def evidence_in(folder: Path) -> Evidence:
    """All that the quiz's own folder holds."""
    evidence = Evidence(key_with_walk_ins(folder), folder)
    finish(evidence.gather([folder], outputs=Outputs(folder / DESK_GRADES).paths))
    return evidence
