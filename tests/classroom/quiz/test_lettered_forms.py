"""Lettered forms, and papers that are equally hard."""

import shutil
from collections import Counter
from dataclasses import replace

import pytest

from escoba.classroom.class_list.person import Person
from escoba.classroom.classes.enrolling import Listing, with_list
from escoba.classroom.classes.roster import Roster
from escoba.classroom.quiz.answer_key import AnswerKey
from escoba.classroom.quiz.drawing_lots import forms_of, new_papers
from escoba.classroom.quiz.quiz_file import read_quiz
from escoba.classroom.quiz.ready_quizzes import ready_quizzes
from escoba.classroom.quiz.same_traps import gist, without_suits
from escoba.classroom.quiz.set_quizzes import quizzes_of
from tests.classroom.school import (
    NAMES,
    QUIZ,
    SAMPLES,
    every_skill,
    grade,
    make,
    quiz,
    read_key,
    rows,
)
from tests.room.direct import Class

FORMS = "forms = 2\n" + QUIZ


def listless(home, *more):
    (home / "quiz.toml").write_text(QUIZ)
    assert quiz("make", home / "quiz.toml", "--forms", 2, "--out", home / "quiz", *more) == 0
    return read_key(home / "quiz")


def type_marks(home, *lines):
    with (home / "quiz/teacher/marks.csv").open("a", encoding="utf-8") as file:
        file.writelines(f"{line}\n" for line in lines)


def shows(home, name, paper):
    [page] = (home / "grades-feedback").glob(f"{name}-*.html")
    shown = page.read_text(encoding="utf-8").split('class="question"')[1:]
    cards = ([card for row in each.rows() for card in row.cards] for each in paper.questions)
    return len(shown) == len(paper.stored) and all(
        f'data-card="{card}"' in part
        for own, part in zip(cards, shown, strict=True)
        for card in own
    )


def test_forms_without_a_list_are_graded_for_whoever_the_marks_name(tmp_path, capsys):
    a, b = listless(tmp_path).forms
    assert sorted(p.name for p in (tmp_path / "quiz/students").iterdir()) == [
        "Form-A.html",
        "Form-B.html",
    ]
    assert rows(tmp_path / "quiz/teacher/marks.csv") == [["Name", "ID", "Form", *"1234", "Total"]]
    type_marks(
        tmp_path,
        "Ana,,b,1,1,0,1,",
        "Bijan,,الف,,,,,2",
        "Cyra,,,1,0,0,0,",
        "Dara,,Z,,,,,4",
        "Mean,,,,,,,2",
    )
    graded = grade(tmp_path)
    assert {name: row["Score"] for name, row in graded.items()} == {
        "Ana": "3",
        "Bijan": "2",
        "Cyra": "1",
    }
    assert shows(tmp_path, "Ana", b) and shows(tmp_path, "Bijan", a)
    assert not shows(tmp_path, "Cyra", a) and not shows(tmp_path, "Cyra", b)
    said = capsys.readouterr().out
    assert "Cyra. It is not clear which form" in said and "type one of these: A and B" in said

    make(tmp_path, FORMS, ["Ana", "Xavi"], status=2)
    assert "another class" in capsys.readouterr().err and grade(tmp_path) == graded
    shutil.rmtree(tmp_path / "grades-feedback")
    make(tmp_path, FORMS, [("Ana", "7"), "Bijan", "Cyra", "Dara"])  # a list that comes later
    assert grade(tmp_path)["Ana"]["Score"] == "3" and shows(tmp_path, "Ana", b)


def test_namesakes_without_a_list_need_ids(tmp_path):
    listless(tmp_path)
    type_marks(tmp_path, "Ali,,A,,,,,1", "ali,,B,,,,,2", "Sam,1,A,,,,,3", "Sam,2,B,,,,,4")
    grade(tmp_path)
    found = sorted((row[0], row[1], row[2], row[5]) for row in rows(tmp_path / "grades.csv")[1:])
    assert [row[:3] for row in found] == [("Ali", "", ""), ("Sam", "1", "3"), ("Sam", "2", "4")]
    assert found[0][3] == "marks disagree"


def test_a_list_takes_the_forms_in_turn_and_the_sheet_can_say_otherwise(tmp_path):
    key = make(tmp_path, FORMS)
    assert [row[2] for row in rows(tmp_path / "quiz/teacher/marks.csv")] == ["Form", *"ABA"]
    assert "Ana and Cyra" in (tmp_path / "quiz/teacher/key.html").read_text().translate(
        {0x2068: None, 0x2069: None}
    )
    later = make(tmp_path, FORMS, ["Abe", *NAMES])
    assert [*map(later.form_of, later.papers)] == [1, 0, 1, 0]
    assert listless(tmp_path).papers == later.papers

    (tmp_path / "quiz/teacher/marks.csv").write_text("Name,Form,Total\nAna,B,4\nBijan,,3\n")
    assert [row["Score"] for row in grade(tmp_path).values()] == ["", "4", "3", ""]
    assert shows(tmp_path, "Ana", key.forms[1]) and shows(tmp_path, "Bijan", key.forms[1])


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ([], "--roster"),
        (["--forms", 0], "1 to 8"),
        (["--forms", 9], "1 to 8"),
        (["--forms", "x"], "--forms"),
    ],
)
def test_make_says_what_it_lacks(tmp_path, capsys, words, why):
    assert quiz("make", "captures", "--out", tmp_path / "quiz", *words) == 2
    assert why in capsys.readouterr().err and not (tmp_path / "quiz").exists()


def test_the_room_sends_forms_back_to_paper(tmp_path):
    room = Class(tmp_path, "Ana")
    assert (
        quiz(
            "make",
            "captures",
            "--forms",
            2,
            "--class",
            "class-1",
            "--dir",
            tmp_path,
            "--lang",
            "en",
        )
        == 0
    )
    teacher = room.teacher.press("tab:quiz").press(
        "quiz", f"made:{quizzes_of(room.live.home)[0].id}"
    )
    assert "for paper only" in teacher.press("start-quiz").text


def equally_hard(name, seed):
    own = ("same_traps = true\n" + every_skill(2)).encode()
    asked = read_quiz(ready_quizzes()[name].read_bytes() if name in ready_quizzes() else own)
    return replace(asked, seed=str(seed))


@pytest.mark.parametrize(
    ("name", "pupils"),
    [("final", 30), ("every skill", 3), *((name, 2) for name in ready_quizzes())],
)
def test_papers_are_equally_hard_but_no_answer_is_the_same_on_all(name, pupils):
    roster = with_list(Roster("salt"), Listing([Person(f"Pupil {n}") for n in range(pupils)]))
    papers = [*new_papers(equally_hard(name, pupils), AnswerKey({}, roster), roster.pupils)]
    for place in zip(*(paper.questions for paper in papers), strict=True):
        assert len({*map(gist, place)}) > 1, place[0]
    first, *others = (Counter((q.skill, *sorted(q.traps())) for q in p.questions) for p in papers)
    alone = {skill for skill, n in Counter(q.skill for q in papers[0].questions).items() if n == 1}
    assert {kind[0] for other in others for kind in other - first} <= alone
    assert max((other - first).total() for other in others) <= len(papers[0].stored) / 5


@pytest.mark.parametrize(
    ("name", "seed"),
    [*((name, 1) for name in ready_quizzes()), ("captures", 21), ("final", 10), ("scoring", 17)],
)
def test_two_forms_share_no_answer_and_no_sum(name, seed):
    a, b = forms_of(replace(equally_hard(name, seed), forms=2))
    assert all(gist(x) != gist(y) for x, y in zip(a.questions, b.questions, strict=True))
    assert not {*map(without_suits, a.stored)} & {*map(without_suits, b.stored)}
    sums = [{gist(q) for q in form.questions if q.skill in ("captures", "hand")} for form in (a, b)]
    assert sums[0] & sums[1] <= {"none", "null"}


def test_a_folder_made_from_a_ready_quizs_earlier_version_takes_a_late_pupil(tmp_path):
    text = ready_quizzes()["captures"].read_text(encoding="utf-8").replace("same_traps = true", "")
    text = text.replace("level = 2", "level = 1", 1)
    old = make(
        tmp_path, 'lang = "fa"\n' + text.replace("پانزده‌سازی", "جمع کردن").replace("101", "5")
    )
    (tmp_path / "class.csv").write_text("\n".join(["name", *NAMES, "Dara"]))
    words = "--roster", tmp_path / "class.csv", "--out", tmp_path / "quiz", "--lang", "fa"
    assert quiz("make", "captures", *words) == 0
    new = read_key(tmp_path / "quiz")
    assert (
        new.papers[:3] == old.papers and new.quiz.recipe == old.quiz.recipe and len(new.papers) == 4
    )
    assert quiz("make", "captures", *words, "--faces", "numbers") != 0
    assert read_key(tmp_path / "quiz").quiz.faces == "ink"


@pytest.mark.parametrize("version", [3, 4])
def test_a_stored_key_with_forms_is_the_quiz_of_its_file(tmp_path, version):
    (tmp_path / "quiz/teacher").mkdir(parents=True)
    shutil.copy(SAMPLES / f"escoba-key-{version}.json", tmp_path / "quiz/teacher/key.json")
    old = read_key(tmp_path / "quiz")
    assert make(tmp_path, (SAMPLES / "escoba-quiz-2.toml").read_text()) == old
    assert [*map(old.form_of, old.papers)] == [0, 1, 0]
