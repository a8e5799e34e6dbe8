"""Random terms, through the commands and the teacher's page, with the truth kept apart.

Each child gets the same number of answers right in every quiz, and no classmate gets that number.
"""

import re
import shutil
from dataclasses import dataclass, field
from fractions import Fraction
from math import floor
from pathlib import Path
from random import Random

import pytest

from escoba.classroom.book.returned import page_for_phone, returned_to
from escoba.classroom.classes.folders import Classes
from escoba.cli import main
from escoba.files.stored import code_of
from tests.classroom.school import asking, quiz, read_key, rows, sit
from tests.room.correcting import pressing
from tests.room.direct import Class

QUESTIONS = 10
NAMES = [
    f"{first} {last}"
    for first in ("Sara", "Zahra", "Mina", "Minoo", "Ali", "Alireza")
    for last in ("Ahmadi", "Ahmady", "Karimi", "Yazdi", "Vega", "Rad")
]


@dataclass(eq=False)
class Child:
    secret: int
    name: str
    id: str = ""
    uid: str = ""


@dataclass(eq=False)
class Quiz:
    id: str
    title: str
    folder: Path
    answered: set = field(default_factory=set)  # children, in a file, the room or at the desk
    totals: dict = field(default_factory=dict)  # in its sheet, by child
    written: dict = field(default_factory=dict)  # the name and the id of each one's row
    sheet: str = "marks.csv"
    is_dropped: bool = False  # its last question, which nobody gets right
    named: set = field(default_factory=set)  # what the book must name
    kept: Path | None = None  # an old copy of its folder

    def score(self, child):
        if child not in self.totals:
            return child.secret if child in self.answered else None
        exact = Fraction(self.totals[child]) * (QUESTIONS - self.is_dropped) / QUESTIONS
        return floor(100 * exact + Fraction(1, 2)) / 100


class Term:
    def __init__(self, place, seed):
        self.place, self.course, self.chance = place, place / "course", Random(seed)
        self.ids, self.step = ("none", "places", "long")[seed % 3], 0
        self.course.mkdir()
        names = self.chance.sample(NAMES, 9)
        self.unborn = [Child(n, name) for n, name in enumerate(names, 1)]
        self.chance.shuffle(self.unborn)
        self.children = [self.unborn.pop() for _ in range(5)]
        self.everyone, self.quizzes = [*self.children], []
        (place / "b.csv").write_text("name\nXavi Po\nYara Li")
        self.foreign = self.make("Week 1", "b", "--roster", place / "b.csv")
        (place / "a.csv").write_text(self.listed())
        self.set_quiz("--roster", place / "a.csv"), self.set_quiz()
        for child, pupil in zip(self.children, self.home.read().roster.pupils, strict=True):
            child.uid = pupil.uid
        self.restart()
        for each in self.quizzes:
            self.teacher.press("tab:quiz").press("quiz", f"made:{each.id}").press("release")

    @property
    def home(self):
        return Classes(self.course).called("a")

    def make(self, title, name, *more):
        text = asking({"skill": "values", "count": QUESTIONS}, top=f"seed = {len(self.quizzes)}")
        (file := self.place / "q.toml").write_text(text.replace("Week 2", title))
        assert quiz("make", file, "--dir", self.course, "--class", name, *more) == 0
        return self.course / "classes" / name / "quizzes" / title.lower().replace(" ", "-")

    def set_quiz(self, *more):
        folder = self.make(title := f"Week {len(self.quizzes) + 1}", "a", *more)
        self.quizzes.append(Quiz(read_key(folder).quiz.id, title, folder))

    def restart(self, *_):
        self.room = Class(self.course)
        self.room.pages.room.call_in(self.room.pages.room.classes.called("a"))
        self.teacher = self.room.teacher

    def grading(self, own):
        return self.teacher.at_desk("grade").press("which", own.id)

    # Class lists

    def listed(self):
        for place, child in enumerate(self.children, 1):
            child.id = {"none": "", "places": str(place), "long": f"440000{child.secret}"}[self.ids]
        return "name,id\n" + "\n".join(f"{child.name},{child.id}" for child in self.children)

    def take_list(self):
        """The teacher answers each question truly, and gives newcomers their papers."""
        teacher = self.teacher.at_desk("pupils").take_list("a.csv", self.listed().encode())
        for child in self.children:
            asked = f"who:{code_of(f'{child.name} ({child.id})' if child.id else child.name)}:"
            if asked in teacher.html:
                teacher.press(asked + child.uid)
        assert "Pupils on the list" in teacher.text
        for child, pupil in zip(self.children, self.home.read().roster.pupils, strict=True):
            assert child.uid in ("", pupil.uid)
            child.uid = pupil.uid
        assert len({child.uid for child in self.everyone}) == len(self.everyone)
        for own in self.quizzes:
            if "give-papers" in self.grading(own).offered():
                self.teacher.press("give-papers")

    def join(self, own, namesake=False):
        if self.unborn:
            child = self.unborn.pop()
            if namesake and self.ids != "none":
                child.name = self.chance.choice(self.children).name
            self.children.insert(self.chance.randint(0, len(self.children)), child)
            self.everyone.append(child)
            self.take_list()

    def namesake_joins(self, own):
        self.join(own, namesake=True)

    def leave(self, own):
        if len(self.children) > 4:
            self.children.remove(self.chance.choice(self.children))
            self.take_list()

    def renumber(self, own):
        if len({child.name for child in self.children}) == len(self.children):
            self.chance.shuffle(self.children)
            self.take_list()

    def respell(self, own):
        child = self.chance.choice(self.children)
        if not child.name.endswith("x"):
            child.name += "x"
            self.take_list()

    # Work

    def idle(self, own, count=1):
        found = [child for child in self.children if own.score(child) is None]
        return self.chance.sample(found, count) if len(found) >= count else []

    def hand_in(self, own):
        for child in self.idle(own):
            [paper] = (each for each in read_key(own.folder).papers if each.pupil == child.uid)
            file = sit(
                paper, self.place / "sent", lambda n, q, k=child.secret: q.answer if n < k else ...
            )
            way = self.chance.choice(["folder", "misfiled", "page", "command"])
            if way == "page":
                self.grading(own).upload("hand-ins", file.name, file.read_bytes())
            elif way == "command":
                assert quiz("grade", own.folder, file, "--out", self.place / "g.csv") in (0, 2)
            else:
                shutil.copy(file, (own if way == "folder" else self.quizzes[0]).folder / "students")
            own.answered.add(child)

    def write_sheet(self, own, *, sort=False):
        lines = [f"{own.written[child]},{total}" for child, total in own.totals.items()]
        lines = ["name,id,paper,total", *lines]
        (own.folder / "teacher" / own.sheet).write_text("\n".join(sorted(lines) if sort else lines))

    def mark_in_the_sheet(self, own):
        for child in self.idle(own):
            [paper] = (each for each in read_key(own.folder).papers if each.pupil == child.uid)
            own.totals[child] = child.secret
            own.written[child] = f"{child.name},{child.id},{paper.code}"
            self.write_sheet(own)

    def correct_the_sheet(self, own):
        if own.totals:
            own.totals[self.chance.choice([*own.totals])] += 1 / 32
            self.write_sheet(own)

    def type_marks(self, own, child, under):
        teacher = self.grading(own).press("pupil", under.uid)
        teacher.press("wrong", f"{child.secret + 1}-{QUESTIONS}").press("save-marks")
        own.answered.add(child)

    def mark_at_the_desk(self, own):
        for child in self.idle(own):
            self.type_marks(own, child, child)

    def take_in_the_room(self, own, child, under):
        """On a new phone, which the teacher lets in."""
        self.teacher.press("tab:quiz").press("quiz", f"made:{own.id}").confirm("start-quiz")
        phone = self.room.phone(f"phone {self.step}").press(f"pick:{under.uid}")
        if "knock" in phone.offered():
            phone.press("knock"), pressing(self.teacher, "let-in:")
        else:
            phone.press(f"claim:{under.uid}")
        paper = self.room.live.agenda.quiz.sheet(self.room.live.pupil(under.uid), "").paper
        for place, asked in enumerate(paper.questions[: child.secret], 1):
            phone.on("quiz").press(f"go:{place}").press("number", str(asked.answer)).press(
                "confirm"
            )
        self.teacher.confirm("close-quiz")
        own.answered.add(child)

    def sit_in_the_room(self, own):
        for child in self.idle(own):
            self.take_in_the_room(own, child, child)

    def move(self, source, target, start):
        teacher = self.teacher.at_desk("pupils").press(f"edit:{source.uid}")
        teacher.press("other-pupil", target.uid).press("show-work")
        for key in [key for key in teacher.offered() if key.startswith(start)]:
            teacher.press(key)
        teacher.press("move" if "move" in teacher.offered() else f"edit:{source.uid}")

    def work_under_anothers_name(self, own):
        """The other pupil does not take that quiz, since their work would then be asked about."""
        if pair := self.idle(own, 2):
            self.chance.choice([self.type_marks, self.take_in_the_room])(own, *pair)
            self.move(pair[1], pair[0], f"move:{own.id}")
            self.type_marks(own, pair[1], pair[1])

    def give_a_second_mark(self, own):
        if marked := [child for child in self.children if own.score(child) is not None]:
            child, name = self.chance.choice(marked), f"marks-{self.step}.csv"
            [paper] = (each for each in read_key(own.folder).papers if each.pupil == child.uid)
            row = f"{child.name},{paper.code},0.{self.step:02}"
            (own.folder / "teacher" / name).write_text(f"name,paper,total\n{row}")
            own.named.add(name)

    def mark_a_stranger(self, own):
        """Who may join the class later."""
        if self.unborn and all(child.name != self.unborn[-1].name for child in self.everyone):
            name = f"marks-{self.step}.csv"
            row = f"{self.unborn[-1].name},0.{self.step:02}"
            (own.folder / "teacher" / name).write_text(f"name,total\n{row}")
            own.named.add(name)

    # Corrections

    def drop_a_question(self, own):
        self.grading(own).press("ruled", str(QUESTIONS)).press("drop")
        own.is_dropped = True

    def slip_and_undo(self, own):
        one, other = self.chance.sample(self.children, 2)
        undos = [key for key in self.teacher.at_desk("pupils").offered() if key.startswith("undo:")]
        slip = self.chance.choice(["move", "merge", f"remove:{one.uid}", "delete", "change"])
        if slip == "move":
            self.move(one, other, "move:")
        elif slip == "delete":
            self.grading(own).confirm("delete-quiz")
        elif slip == "change":
            self.grading(own).press("remarked", one.uid).press("new-mark", "0").press("change-mark")
        else:
            self.teacher.press(f"edit:{one.uid}").press("other-pupil", other.uid).press(slip)
        latest = next(k for k in self.teacher.at_desk("pupils").offered() if k.startswith("undo:"))
        if latest not in undos:
            self.teacher.press(latest)

    # What teachers do to files

    def sort_the_sheet(self, own):
        if own.totals:
            self.write_sheet(own, sort=True)

    def has_copied_sheet(self, own):
        """If the sheet then goes, the copy may be taken for it, and a correction is asked about."""
        return any(own.folder.glob("teacher/* - Copy.csv"))

    def rename_the_sheet(self, own):
        if own.totals and not self.has_copied_sheet(own):
            self.write_sheet(own), self.check()
            old, own.sheet = own.folder / "teacher" / own.sheet, f"marks new {self.step}.csv"
            old.rename(old.with_name(own.sheet))

    def work_in(self, own):
        return sorted([*own.folder.glob("*/*.answers.json"), *own.folder.glob("teacher/marks*")])

    def copy_a_file(self, own):
        for path in self.work_in(own)[self.step % 3 :: 3]:
            shutil.copy(path, path.with_name(f"{path.stem} - Copy{path.suffix}"))

    def delete_files(self, own):
        has_copy = self.has_copied_sheet(own)
        for path in self.work_in(own)[self.step % 2 :: 2]:
            if not (has_copy and path.name == own.sheet):
                path.unlink()

    def copy_the_folder(self, own):
        shutil.copytree(own.folder, own.folder.with_name(f"a copy {self.step}"))

    def rename_the_folder(self, own):
        if not any(own.folder.parent.glob("a copy*")):  # or nothing tells which is the copy
            own.folder = own.folder.rename(own.folder.with_name(f"renamed {self.step}"))

    def restore_an_old_copy(self, own):
        if own.kept:
            shutil.copytree(own.kept, own.folder, dirs_exist_ok=True)
        own.kept = own.kept or shutil.copytree(own.folder, self.place / f"kept {self.step}")

    def misfile_another_classs_work(self, own):
        file = sit(read_key(self.foreign).papers[0], self.place / f"sent {self.step}")
        shutil.copy(file, own.folder / f"stray-{self.step}.json")
        own.named.add(f"stray-{self.step}.json")

    def check(self, capsys=None):
        out = self.place / "book.csv"
        assert main(["gradebook", "a", "--dir", str(self.course), "--out", str(out)]) == 0
        if not capsys:
            return
        said, (head, *body) = capsys.readouterr().err, rows(out)
        assert head[2:4] == [own.title for own in self.quizzes] and head[4] == "Average"
        for place, own in enumerate(self.quizzes, 2):
            truth = sorted((c.name, s) for c in self.everyone if (s := own.score(c)) is not None)
            assert sorted((row[0], float(row[place])) for row in body if row[place]) == truth
            named = said.replace(" - Copy", "")  # a copy is named in place of a deleted file
            assert [name for name in own.named if name not in named] == []
            for child in self.everyone:
                assert self.on_phone(own, child) == own.score(child)

    def on_phone(self, own, child):
        home = self.home
        result = returned_to(home, home.read().roster.by_uid[child.uid]).get(own.id)
        return result and score_in(page_for_phone(home, result).decode())

    def check_reports(self, own):
        """A name that only resembles a pupil's stops the command, so these come from the page."""
        truth = sorted((c.name, s) for c in self.everyone if (s := own.score(c)) is not None)
        teacher, out = self.grading(own).press("grade"), self.place / "grades.csv"
        out.write_bytes(from_page := teacher.press("csv").download)
        assert sorted((row[0], float(row[2])) for row in rows(out)[1:] if row[2]) == truth
        report = teacher.press("report").download.decode()
        cells = re.findall(r"<bdi>(\w+ \w+)[^<]*</bdi></td><td>([\d.]+)<", report)
        assert sorted((name, float(score)) for name, score in cells) == truth
        if quiz("grade", own.folder, "--out", out) == 0:
            pages = (self.place / "grades-feedback").glob("*.html")
            scores = sorted(score_in(page.read_text(encoding="utf-8")) for page in pages)
            assert out.read_bytes() == from_page and scores == sorted(s for _, s in truth)
            shutil.rmtree(self.place / "grades-feedback", ignore_errors=True)


def score_in(page):
    return float(re.search(r"Score: ([\d.]+) of", page)[1])


def hold_term(place, seed, capsys):
    term = Term(place, seed)
    lists = [term.join, term.namesake_joins, term.leave, term.renumber, term.respell]
    work = [term.hand_in, term.mark_in_the_sheet, term.correct_the_sheet] * 2
    work += [term.mark_at_the_desk, term.sit_in_the_room, term.work_under_anothers_name]
    others = [term.give_a_second_mark, term.mark_a_stranger, term.drop_a_question, term.restart]
    others += [term.slip_and_undo, term.slip_and_undo, term.misfile_another_classs_work]
    to_files = [term.sort_the_sheet, term.rename_the_sheet, term.copy_a_file, term.delete_files]
    to_files += [term.copy_the_folder, term.rename_the_folder, *[term.restore_an_old_copy] * 3]
    for step in term.chance.choices([*lists, *work, *others, *to_files], k=32):
        term.step += 1
        step(term.chance.choice(term.quizzes))
        capsys.readouterr()
        term.check(capsys)
    for own in term.quizzes:
        shutil.rmtree(place / "grades-feedback", ignore_errors=True)
        term.check_reports(own)


@pytest.mark.parametrize("seed", [*range(5), 58])
def test_all_agree_with_the_truth_whatever_is_done_to_lists_and_files(tmp_path, capsys, seed):
    hold_term(tmp_path, seed, capsys)


@pytest.mark.before_release
@pytest.mark.parametrize("seed", range(5, 120))
def test_many_more_terms(tmp_path, capsys, seed):
    hold_term(tmp_path, seed, capsys)
