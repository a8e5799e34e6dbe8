"""Random terms at the desk and in the room: no work is credited to another pupil, or lost."""

from dataclasses import dataclass, field
from random import Random

import pytest

from escoba.classroom.class_list.person import Person
from escoba.classroom.classes.enrolling import AnotherClassError, Listing
from escoba.classroom.classes.folders import Classes
from escoba.classroom.classes.matching import DoubtError
from escoba.classroom.desk import corrections, entered
from escoba.classroom.desk.desk_marks import changing_marks
from escoba.classroom.desk.making import make_for
from escoba.classroom.grading.choices import changing_choices
from escoba.classroom.grading.evidence import evidence_in
from escoba.classroom.grading.grader import Case
from escoba.classroom.grading.pieces import Copy
from escoba.classroom.grading.rulings import change_mark
from escoba.classroom.grading.typed_marks import Marks
from escoba.classroom.quiz.hand_in import HandIn
from escoba.classroom.quiz.key import read_key
from escoba.classroom.quiz.quiz_file import read_quiz
from escoba.classroom.work import finish
from escoba.text import translate
from tests.classroom.school import asking
from tests.room.direct import Class

QUESTIONS = 4
QUIZ = read_quiz(asking({"skill": "values", "count": QUESTIONS}).encode())
NAMES = [
    f"{first} {last}"
    for first in ("Sara", "Zahra", "Mina", "Minoo", "Ali", "Alireza")
    for last in ("Ahmadi", "Ahmady", "Karimi", "Yazdi", "Vega", "Rad")
]


@dataclass(eq=False)
class Child:
    """The truth. All that they answer, and every mark that they get, is their `secret`."""

    secret: int
    name: str
    id: str
    key: str = ""
    papers: list = field(default_factory=list)  # as each was handed out
    work: set = field(default_factory=set)  # "room", "desk", and files
    practised: int = 0
    changed: bool = False  # by the teacher, to one more than their secret


class Term:
    """The desk and the room each read the classes for themselves, as two programs do."""

    def __init__(self, course, seed):
        self.course, self.chance, self.desk = course, Random(seed), Classes(course)
        self.ids, self.step = ("none", "places", "own")[seed % 3], 0
        names = self.chance.sample(NAMES, len(NAMES))
        self.unborn = [Child(100 + n, name, str(9000 + n)) for n, name in enumerate(names)]
        self.lists = {name: [self.unborn.pop() for _ in range(5)] for name in "ab"}
        self.everyone = {name: set() for name in "ab"}
        self.strays = {name: set() for name in "ab"}  # files that must be named, and not counted
        for name, children in self.lists.items():
            self.desk.add(name)
            self.take_list(name, children)
        self.room = Class(course)

    def folder(self, name):
        return self.desk.folder(name).quizzes / "quiz"

    def listed(self, children):
        ids = {"none": lambda n, c: "", "places": lambda n, c: str(n), "own": lambda n, c: c.id}
        return [Person(c.name, ids[self.ids](n, c)) for n, c in enumerate(children, 1)]

    def take_list(self, name, children):
        """The teacher answers each question truly."""
        home, people, answers = self.desk.folder(name), self.listed(children), {}
        try:
            home.take_list(Listing(people))
        except DoubtError as error:
            answers = {str(d.person): children[people.index(d.person)].key for d in error.doubts}
            home.take_list(Listing(people, answers))
        key = finish(make_for(QUIZ, home, self.folder(name))).key
        for child, paper in zip(children, key.papers, strict=True):
            assert child.key in ("", paper.pupil)
            child.key = paper.pupil
            child.papers.append(paper)
        self.everyone[name] |= {*children}
        assert len({child.key for child in self.everyone[name]}) == len(self.everyone[name])

    def insert(self, name, children):
        children.insert(self.chance.randint(0, len(children)), self.unborn.pop())
        self.take_list(name, children)

    def leave(self, name, children):
        if len(children) > 4:
            children.remove(self.chance.choice(children))
            self.take_list(name, children)

    def replace(self, name, children):
        children[self.chance.randrange(len(children))] = self.unborn.pop()
        self.take_list(name, children)

    def sort(self, name, children):
        self.chance.shuffle(children)
        self.take_list(name, children)

    def respell(self, name, children):
        child = self.chance.choice(children)
        first, last = child.name.split()
        if self.chance.random() < 0.5 or len(first) < 4 or first.endswith("x"):
            child.name = f"{first} {last}{'x' * self.step}"
            pupil = self.desk.folder(name).read().roster.by_key[child.key]
            corrections.rename(self.desk.folder(name), child.key, Person(child.name, pupil.id))
        elif len(last) < 8:
            child.name = f"{first}x {last}"
            self.take_list(name, children)

    def confuse(self, name, children):
        other = self.desk.folder("b" if name == "a" else "a")
        with pytest.raises((AnotherClassError, DoubtError)):
            other.take_list(Listing(self.listed(children)))

    def hand_in(self, name, children):
        child, to = self.chance.choice(children), self.chance.choice([name, name, "a", "b"])
        copy = HandIn.of(self.chance.choice(child.papers), {"1": child.secret}, str(self.step))
        entered.keep_hand_in(self.folder(to), f"file{self.step}.json", copy.to_bytes())
        (child.work if to == name else self.strays[to]).add(f"file{self.step}-1.json")
        self.say_whose(to, child)

    def say_whose(self, name, child):
        """If a classmate's work was once under their name."""
        doubts = evidence_in(self.folder(name)).doubts.values()
        with changing_choices(self.folder(name)) as choices:
            choices.answers |= {str(doubt.person): child.key for doubt in doubts if doubt.why}

    def mark_in_a_sheet(self, name, children):
        child, other = self.chance.sample(children, 2)
        paper, sheet = self.chance.choice(child.papers), f"marks-own{self.step}.csv"
        code = self.chance.choice([paper.code, "", other.papers[0].code])  # or sorted badly
        row = f"{paper.person.name},{paper.person.id},{code},{child.secret / 100}"
        (self.folder(name) / "teacher" / sheet).write_text(f"name,id,paper,total\n{row}")
        (self.strays[name] if code == other.papers[0].code else child.work).add(sheet)

    def type_marks(self, name, child, under):
        with changing_marks(self.folder(name)) as desk:
            pupil = desk.key.roster.by_key[under]
            desk.put(pupil, Marks(desk.key.paper_of(pupil), total=child.secret / 100))

    def mark_at_the_desk(self, name, children):
        self.type_marks(name, child := self.chance.choice(children), child.key)
        child.work.add("marks-typed.csv")

    def change_a_mark(self, name, children):
        if (child := self.chance.choice(children)).work:
            change_mark(self.folder(name), child.key, str(1 + child.secret / 100))
            child.changed = True

    def mark_under_anothers_name(self, name, children):
        idle = [child for child in children if not child.work]
        if len(idle) > 1:
            (child, absent), key = idle[:2], read_key(folder := self.folder(name))
            self.type_marks(name, child, absent.key)
            change_mark(folder, absent.key, str(1 + child.secret / 100))
            what = corrections.Belongings([folder.name])
            corrections.move_work(key.home, absent.key, child.key, what)
            child.work, child.changed = {"marks-typed.csv"}, True

    def mistake_a_newcomer_and_undo(self, name, children):
        home, people = self.desk.folder(name), self.listed(children)
        people[0] = Person("Zal Nouri", people[0].id)
        home.take_list(Listing(people, {str(people[0]): children[0].key}))
        corrections.undo(home, home.read().corrections[-1])
        assert not home.read().roster.called("Zal Nouri")

    def sit(self, name, child, under):
        """On a new phone, which the teacher lets in under the pupil `under`."""
        room = self.room.pages.room
        if room.present.folder.name != name or not room.present.agenda.quiz:
            room.present.close_quiz()
            room.call_in(room.classes.folder(name))
            room.present.start_quiz(self.folder(name))
        room.present.change(lambda now: now.handed_to(under, f"phone {self.step}"))
        room.present.tick()
        phone = self.room.phone(f"phone {self.step}").on("quiz").press(f"go:{self.step % 4 + 1}")
        if "change" in phone.offered():
            phone.press("change")
        phone.press("number", str(child.secret)).press("confirm")
        with (state := room.present.state(under)).at_work():
            state.progress.record("streak", length=child.secret)
        child.work.add("room")
        child.practised += 1

    def sit_in_the_room(self, name, children):
        child = self.chance.choice(children)
        self.sit(name, child, child.key)

    def sit_under_anothers_name(self, name, children):
        idle = [child for child in children if not child.work]
        if idle and (child := self.chance.choice(children)) is not (absent := idle[0]):
            self.sit(name, child, absent.key)
            home = self.desk.folder(name)
            owned = corrections.belongings(home, home.read().roster.by_key[absent.key])
            corrections.move_work(home, absent.key, child.key, owned._replace(quizzes=["quiz"]))

    def sit_before_the_real_pupil(self, name, children):
        """The teacher finds out only after both have answered."""
        if len(idle := [child for child in children if not child.work]) > 1:
            (child, real), home = idle[:2], self.desk.folder(name)
            self.sit(name, child, real.key)
            self.step += self.chance.choice([1, 4])  # another question, or the same
            self.sit(name, real, real.key)
            [work] = corrections.quiz_work(home, real.key)["quiz"]
            days = corrections.belongings(home, home.read().roster.by_key[real.key]).days
            what = [f"quiz/{work.turns[0].mark}"], [day for day in days if day.on_last_phone]
            corrections.move_work(home, real.key, child.key, corrections.Belongings(*what))

    def rename_a_sheet(self, name, children):
        child = self.chance.choice(children)
        for old in sorted(each for each in child.work if each.startswith("marks-own"))[:1]:
            path, new = self.folder(name) / "teacher" / old, f"marks-own{self.step}.csv"
            path.rename(path.with_name(new))
            child.work ^= {old, new}

    def sit_under_a_nickname(self, name, children):
        child, home = self.chance.choice(children), self.desk.folder(name)
        self.sit(name, child, twin := home.add(Person(f"{self.step} nick")).key)
        corrections.merge(home, twin, child.key)

    def slip_and_undo(self, name, children):
        home, (one, other) = self.desk.folder(name), self.chance.sample(children, 2)
        if self.chance.random() < 0.5:
            corrections.merge(home, one.key, other.key)
        else:
            owned = corrections.belongings(home, home.read().roster.by_key[one.key])
            corrections.move_work(home, one.key, other.key, owned._replace(quizzes=["quiz"]))
        self.room.live.tick()
        corrections.undo(home, home.read().corrections[-1])
        self.take_list(name, children)

    def restart(self, name, children):
        self.room = Class(self.course)

    def check(self, name):
        evidence, home = evidence_in(self.folder(name)), self.desk.folder(name)
        said = " ".join(translate(problem.message(), "en") for problem in evidence.problems)
        assert all(stray in said for stray in self.strays[name]) and not evidence.doubts
        for child in self.everyone[name]:
            found, secrets = set(), set()
            for work in evidence.work[child.key]:
                is_copy = isinstance(work, Copy)
                found.add("room" if is_copy and work.turn else work.name)
                secrets |= {*work.answers.values()} if is_copy else {round(100 * work.marks.total)}
            assert found == child.work and secrets <= {child.secret}
            result = Case(evidence, home.read().roster.by_key[child.key]).result()
            assert (result.status == "changed") == child.changed
            assert not child.changed or result.score == pytest.approx(1 + child.secret / 100)
            events = home.progress(home.read().roster.by_key[child.key]).stored()
            assert [event["length"] for event in events] == [child.secret] * child.practised


@pytest.mark.parametrize("seed", range(9))
def test_nobody_gets_anothers_work_and_none_vanishes(tmp_path, seed):
    term = Term(tmp_path, seed)
    steps = [term.insert, term.leave, term.replace, term.sort, term.respell, term.confuse]
    steps += [term.hand_in, term.mark_in_a_sheet, term.mark_at_the_desk, term.sit_in_the_room] * 2
    steps += [term.sit_under_anothers_name, term.sit_under_a_nickname, term.slip_and_undo] * 2
    steps += [term.change_a_mark, term.mark_under_anothers_name, term.mistake_a_newcomer_and_undo]
    steps += [term.sit_before_the_real_pupil, term.rename_a_sheet]
    for step in term.chance.choices([*steps, term.restart], k=30):
        term.step += 1
        step(name := term.chance.choice("ab"), term.lists[name])
        term.check(name)
    for name in "ab":
        term.check(name)
