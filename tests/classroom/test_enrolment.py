"""Whose paper it is, as class lists change."""

import json
import shutil

import pytest

from escoba import UnreadableError
from escoba.classroom.class_list.student import Student
from escoba.classroom.quiz.answer_sheet import AnswerSheet
from escoba.classroom.quiz.key import read_key
from escoba.classroom.quiz.making import make as make_folder
from escoba.classroom.quiz.quiz_file import quiz_from
from escoba.classroom.work import finish
from escoba.text.spelling import alike
from tests.classroom.school import SAMPLES, files, grade, make, rewrite, scores, sit


def numbered(names):
    """ "Ana Bijan:7" is Ana with id 1 and Bijan with id 7."""
    parts = (each.replace("_", " ").partition(":") for each in names.split())
    return [(name, number if colon else str(n)) for n, (name, colon, number) in enumerate(parts, 1)]


@pytest.mark.parametrize(
    ("before", "after", "papers"),
    [
        ("Ana Bijan Cyra", "Ana Dara Bijan Cyra", "0+12"),
        ("Ana Bijan Cyra", "Cyra Ana Bijan", "201"),
        ("Ana Bijan Cyra", "Ana Cyra", "02"),
        ("Ana Bijan Cyra", "Ana Dara Cyra", "0+2"),
        ("Ana Mina Cyra", "Ana Sina Cyra", "0+2"),
        ("Ana Bijan Cyra", "Dara Ana Bijen Cyra", "+012"),
        ("Ana: Bijan: Cyra:", "Ana: Bijen: Cyra:", "012"),
        ("Ana: Bijan:", "Ana_Rey:7 Bijan_Rad:8", "01"),
        ("Ana:007 Bijan:012", "Ana:7 Bijan:12", "01"),
        ("رضا_گریمی علی_احمدی Mohamad_Rad", "رضا_کریمی علیرضا_احمدی Muhammad_Rad", "012"),
        ("Ana Zahra:0022222222 Cyra", "Ana Zahre:0099999999 Cyra", "0+2"),
        ("Ana Zahra:0022222222 Cyra", "Ana Zahra:0099999999 Cyra", "0+2"),
        ("Ana:14030001 Bijan:14030002", "Dara:14030001 Ana:14030002 Bijan:14030003", "+01"),
        ("Ana", "Ana Bijan Cyra Dara", "0+++"),
        ("Ali Ana Ali Cyra", "Dara Ali Ana Ali Cyra", "+0123"),
        ("Ana Ali Ali", "Dara Ana Ali Ali", "+012"),
        ("Ana Ali Cyra", "Ana Ali Cyra Ali", "012+"),
        ("Ali:01 Ali:02", "Ali:2 Ali:1", "10"),
    ],
)
def test_each_student_keeps_their_paper(tmp_path, before, after, papers):
    old = [paper.code for paper in make(tmp_path, names=numbered(before)).papers]
    key = make(tmp_path, names=numbered(after))
    assert "".join(str(old.index(p.code)) if p.code in old else "+" for p in key.papers) == papers
    assert len({str(paper.stored) for paper in key.all_papers}) == len(old) + papers.count("+")
    assert make(tmp_path, names=numbered(after)) == key


@pytest.mark.parametrize(
    ("before", "after", "cause"),
    [
        ("Ana Bijan", "Xavi Yara", "another class, that of Ana and Bijan"),
        ("Ana:14030001 Bijan:14030002", "Xavi:14030001 Yara:14030002", "another class"),
        ("Ana Bijan Ali Ali", "Ana Bijan Ali", "who is who"),
        ("Ana Bijan", "Ana Yara", "another class"),
        ("Ana Bijan Cyra", "Xavi Bijan Yara", "another class"),
        ("Ana Ali Cyra", "Ana Ali Ali Cyra", "has Ali (2) and Ali (3).* papers for Ali (2)"),
    ],
)
def test_a_list_that_does_not_fit_the_folder_changes_nothing(
    tmp_path, capsys, before, after, cause
):
    make(tmp_path, names=numbered(before))
    kept = files(tmp_path / "quiz")
    make(tmp_path, names=numbered(after), status=2)
    said = capsys.readouterr().err
    assert all(part in said for part in cause.split(".*")) and files(tmp_path / "quiz") == kept


def test_marks_and_hand_ins_follow_a_student_who_is_renumbered_and_respelt(tmp_path, capsys):
    _, bijan, _ = make(tmp_path, names=numbered("Ana Bijan Cyra:03")).papers
    sit(bijan, tmp_path / "in")
    marks = tmp_path / "quiz/teacher/marks.csv"
    marks.write_bytes(marks.read_bytes().removesuffix(b'""\r\n') + b"3")
    grade(tmp_path, tmp_path / "in")
    make(tmp_path, names=numbered("Ana Dara Bijen Cyra"))
    assert "Bijan (2) is now Bijen (3), and keeps" in capsys.readouterr().out
    assert scores(tmp_path, tmp_path / "in") == ["", "", "4", "3"]
    assert len(files(tmp_path / "grades-feedback")) == 2


def test_an_id_keeps_the_zeros_that_excel_dropped(tmp_path):
    make(tmp_path, names=numbered("Ana:007"))
    assert make(tmp_path, names=numbered("Ana:7")).papers[0].student.id == "007"


def test_another_class_with_the_same_ids_is_listed_and_not_credited(tmp_path, capsys):
    ours = make(tmp_path, names=numbered("حسین_احمدی Bijan Ali")).papers
    for paper in make(tmp_path, names=numbered("حسن_احمدی Yara Ali"), out="other").papers:
        path = sit(paper, tmp_path / "in")
        assert paper.code in {each.code for each in ours}
    assert scores(tmp_path, tmp_path / "in")[:2] == ["", ""]
    said = capsys.readouterr().out
    assert (
        said.count("Another class: ") == 2
        and "Yara's answers, but here that paper is Bijan" in said
    )
    assert f"Please check: in/{path.name}" in said
    with pytest.raises(UnreadableError, match="another student"):
        AnswerSheet(ours[1], tmp_path).resume(next(tmp_path.glob("in/Yara*")).read_bytes())


def test_a_released_folder_is_extended_and_graded_as_before(tmp_path, capsys):
    (tmp_path / "quiz/teacher").mkdir(parents=True)
    shutil.copy(SAMPLES / "escoba-key-1.json", tmp_path / "quiz/teacher/key.json")
    old = read_key(tmp_path / "quiz")
    students = [Student("Late", "1"), *(paper.student for paper in old.papers)]
    made = finish(make_folder(quiz_from(old.recipe), students, tmp_path / "quiz"))
    assert made.key.papers[1:] == old.papers
    handed = shutil.copy(SAMPLES / "escoba-hand-in-1.json", tmp_path / "ana.json")
    assert grade(tmp_path, handed)["Ana"]["Score"] == "9"
    rewrite(handed, name="Anna")  # as it was spelt before, which version 1 did not keep
    assert grade(tmp_path, handed)["Ana"]["Score"] == "9"
    assert "It says Anna, and was counted for Ana" in capsys.readouterr().out
    rewrite(handed, name="Yara")
    assert grade(tmp_path, handed)["Ana"]["Score"] == ""
    assert grade(tmp_path, handed, "--use", handed)["Ana"]["Score"] == "9"


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ("Jose Munoz", "Muñoz, José", True),
        ("Mohamad Karimy", "Mohammad Karimi", True),
        ("محمد رضا طهرانی", "محمدرضا تهرانی", True),
        ("Sara", "Sara Ahmadi", True),
        ("Ali Karimi", "Ali Rahimi", False),
        ("سارا احمدی", "زهرا احمدی", False),
        ("علی احمدی", "علی محمدی", False),
        ("Student 1", "Student 2", False),
    ],
)
def test_spellings(one, other, expected):
    assert alike(one, other) == expected


def as_version_1(home, *students):
    """The key as the first release left it, after it gave the papers to these students."""
    key = json.loads((home / "quiz/teacher/key.json").read_bytes())
    for paper, name in zip(key["papers"], students, strict=True):
        paper["name"] = name
    (home / "quiz/teacher/key.json").write_text(json.dumps(key | {"version": 1}))


def test_a_released_folder_takes_no_similar_name_from_another_class(tmp_path):
    ours = make(tmp_path, names=numbered("حسن_رضایی Zahra_Rad Bijan")).papers
    as_version_1(tmp_path, *(paper.student.name for paper in ours))
    sit(ours[0], tmp_path / "in", lambda place, q: ... if place else q.answer)
    for paper in make(tmp_path, names=numbered("حسین_رضایی Zahre_Rad Yara"), out="b").papers:
        sit(paper, tmp_path / "in")
    assert scores(tmp_path, tmp_path / "in") == ["1", "", ""]


def test_a_folder_that_the_release_renumbered_gives_each_their_own_marks(tmp_path):
    _, bijan, _ = make(tmp_path, names=numbered("Ana Bijan Cyra")).papers
    sit(bijan, tmp_path / "in")
    as_version_1(tmp_path, "Ana", "Dara", "Bijan")
    assert scores(tmp_path, tmp_path / "in") == ["", "", "4"]
