"""Random terms at school: nobody gets another's answer, and no answer vanishes unnamed."""

import re
from dataclasses import dataclass, field
from random import Random

import pytest

from escoba import EscobaError
from escoba.classroom.class_list.student import Student
from escoba.classroom.grading.evidence import Evidence
from escoba.classroom.grading.grader import grade
from escoba.classroom.quiz.hand_in import HandIn
from escoba.classroom.quiz.key import read_key
from escoba.classroom.quiz.making import make
from escoba.classroom.quiz.quiz_file import read_quiz
from escoba.classroom.work import finish
from escoba.text import translate
from tests.classroom.school import asking

QUESTIONS = 4
QUIZ = read_quiz(asking({"skill": "values", "count": QUESTIONS}).encode())
NAMES = [
    f"{first} {last}"
    for first in ("Sara", "Zahra", "Mina", "Sina", "Reza", "Nima")
    for last in ("Ahmadi", "Karimi", "Rahimi", "Yazdi", "Vega")
]


@dataclass(eq=False)
class Pupil:
    """The truth. All their answers are their `secret`, so each one can be traced."""

    secret: int
    name: str
    papers: list = field(default_factory=list)  # as each was handed out
    answered: dict = field(default_factory=dict)  # file -> question numbers
    marked: dict = field(default_factory=dict)  # sheet -> whether it was sorted badly

    @property
    def total(self):
        return self.secret / 100


class Term:
    def __init__(self, home, seed):
        self.home, self.chance = home, Random(seed)
        names = self.chance.sample(NAMES, len(NAMES))
        self.unborn = [Pupil(100 + n, name) for n, name in enumerate(names)]
        self.everyone = list(self.unborn)
        self.classes = {name: [self.unborn.pop() for _ in range(5)] for name in "ab"}
        self.members = {name: set() for name in "ab"}
        self.files = 0
        (home / "in").mkdir()
        for name, pupils in self.classes.items():
            self.make(name, pupils)

    def make(self, folder, pupils):
        width = self.chance.choice([1, 3])  # Excel drops the zeros
        listed = [Student(p.name, str(n).zfill(width)) for n, p in enumerate(pupils, 1)]
        key = finish(make(QUIZ, listed, self.home / folder)).key
        for pupil, paper in zip(pupils, key.papers, strict=True):
            assert {old.code for old in pupil.papers} <= {paper.code}
            pupil.papers.append(paper)
            self.members[folder].add(pupil)
        assert len(key.all_papers) == len(self.members[folder])

    def insert(self, folder, pupils):
        pupils.insert(self.chance.randint(0, len(pupils)), self.unborn.pop())
        self.make(folder, pupils)

    def leave(self, folder, pupils):
        if len(pupils) > 4:
            pupils.remove(self.chance.choice(pupils))
            self.make(folder, pupils)

    def replace(self, folder, pupils):
        pupils[self.chance.randrange(len(pupils))] = self.unborn.pop()
        self.make(folder, pupils)

    def sort(self, folder, pupils):
        self.chance.shuffle(pupils)
        self.make(folder, pupils)

    def respell(self, folder, pupils):
        pupil = self.chance.choice(pupils)
        pupil.name = pupil.name[:-1] + "aeiy".replace(pupil.name[-1], "")[self.files % 3]
        self.chance.choice([self.make, self.insert])(folder, pupils)

    def confuse(self, folder, pupils):
        with pytest.raises(EscobaError, match="another class"):
            self.make("b" if folder == "a" else "a", pupils)

    def hand_in(self, folder, pupils):
        pupil = self.chance.choice(pupils)
        numbers = self.chance.sample(range(1, QUESTIONS + 1), self.chance.randint(0, QUESTIONS))
        answers = {str(number): pupil.secret for number in numbers}
        copy = HandIn.of(self.chance.choice(pupil.papers), answers, str(self.chance.random()))
        pupil.answered[name := f"file{self.files}.json"] = set(numbers)
        (self.home / "in" / name).write_bytes(copy.to_bytes())

    def mark(self, folder, pupils):
        pupil, other = self.chance.sample(pupils, 2)
        paper = self.chance.choice(pupil.papers)
        code = self.chance.choice([paper.code, "", other.papers[0].code])  # or sorted badly
        pupil.marked[name := f"marks-{self.files}.csv"] = code == other.papers[0].code
        row = f"{paper.student.name},{paper.student.id},{code},{pupil.total}"
        (self.home / folder / "teacher" / name).write_text(f"name,id,paper,total\n{row}")

    def grade(self, folder, _):
        evidence = Evidence(read_key(self.home / folder), self.home / folder)
        finish(evidence.gather([self.home / "in"]))
        grades = finish(grade(evidence))
        said = " ".join(translate(problem.message(), "en") for problem in grades.problems)
        named = set(re.findall(r"file\d+\.json|marks-\d+\.csv", said))
        results = {result.paper.code: result for result in grades.results}
        for pupil in self.everyone:
            if pupil not in self.members[folder]:
                assert named >= set(pupil.answered)
                continue
            result = results.get(pupil.papers[0].code)
            assert named >= {sheet for sheet, spoilt in pupil.marked.items() if spoilt}
            if not all(pupil.marked.values()):
                assert result.score == pupil.total and named >= set(pupil.answered)
            elif pupil.answered:
                given = {n: a.given for n, a in enumerate(result.answers, 1) if a.verdict}
                assert given == dict.fromkeys(set().union(*pupil.answered.values()), pupil.secret)
            else:
                assert result is None or result.score is None


@pytest.mark.parametrize("seed", range(12))
def test_nobody_gets_anothers_answer_and_no_answer_vanishes(tmp_path, seed):
    term = Term(tmp_path, seed)
    steps = [term.insert, term.leave, term.replace, term.sort, term.respell, term.confuse]
    steps += [term.hand_in] * 4 + [term.mark] * 2 + [term.grade]
    for step in term.chance.choices(steps, k=24):
        term.files += 1
        step(*term.chance.choice(list(term.classes.items())))
    for folder in term.classes:
        term.grade(folder, None)
