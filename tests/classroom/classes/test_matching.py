"""Who a name is, as class lists change."""

import shutil
from pathlib import Path

import pytest

from escoba import UnreadableError
from escoba.classroom.class_list.person import Person
from escoba.classroom.classes.enrolling import Listing, with_list
from escoba.classroom.classes.matching import Doubt, who_are
from escoba.classroom.classes.roster import Roster
from escoba.classroom.desk.making import make_in
from escoba.classroom.quiz.answer_sheet import AnswerSheet
from escoba.classroom.quiz.quiz_file import quiz_from
from escoba.long_tasks import finish
from escoba.text.spelling import alike, alphabetical
from tests.classroom.school import SAMPLES, files, grade, make, quiz, read_key, rewrite, scores, sit


def numbered(names):
    """ "Ana Bijan:7" is Ana with id 1 and Bijan with id 7."""
    parts = (each.replace("_", " ").partition(":") for each in names.split())
    return [(name, number if colon else str(n)) for n, (name, colon, number) in enumerate(parts, 1)]


@pytest.mark.parametrize(
    ("before", "after", "who"),
    [
        ("Ana Bijan Cyra", "Ana Dara Bijan Cyra", "0+12"),
        ("Ali:500001 Bo:500002 Cy:500003", "Ali:987654 Bo:500003 Cy:500002", "???"),
        ("Ana Bijan Cyra", "Cyra Ana Bijan", "201"),
        ("Ana Bijan Cyra", "Ana Cyra", "02"),
        ("Ana Bijan Cyra", "Ana Dara Cyra", "0+2"),
        ("Ana Mina Cyra", "Ana Sina Cyra", "0+2"),
        ("Ana Bijan Cyra", "Ana Bijen Cyra", "0?2"),
        ("Ana Bijan Cyra", "Dara Ana Bijen Cyra", "+0?2"),
        ("Ana Bijan", "Ana Dara Bijen", "0+?"),
        ("Ana: Bijan: Cyra:", "Ana: Bijen: Cyra:", "0?2"),
        ("Ana: Bijan:", "Ana:7 Bijan_Rad:8", "0?"),
        ("Ana: Ali:", "Ana: Ali: Alireza:", "01+"),
        ("Ana:007 Bijan:012", "Ana:7 Bijan:12", "01"),
        ("Ana:101 Sara_Ahmady:102", "Ana:101 Sara_Ahmadi:102", "0?"),
        ("Ana:101 Dani_Soto:102", "Ana:101 Daniela_Soto:131", "0?"),
        ("Ana:101 Dani_Soto:102", "Ana:101 Dani_Soto:131", "01"),
        ("Ana:701 Mario_Ruiz:702", "Ana:701 Maria_Ruiz:702", "0?"),
        ("Ana:701 سید_علی_موسوی:702", "Ana:701 علی_رضا_موسوی:702", "0+"),
        ("Ana:701 سیدعلی_موسوی:702", "Ana:701 موسوی_سیدعلی:702", "0?"),
        ("Ana:701 حسن_رضایی:702", "Ana:701 حسین_رضایی:702", "0?"),
        ("Ana:701 حسن_رضایی:0012345671", "Ana:701 حسین_رضایی:0012345671", "01"),
        ("علی_رضایی: فاطمه_هاشمی: مؤمن:", "علي_رضائی: فاطمە_ھاشمی: مومِن:", "012"),
        ("رضا_گریمی: علی_احمدی: José:", "رضا_کریمی: علیرضا_احمدی: Jose:", "???"),
        ("Ana Zahra:0022222222 Cyra", "Ana Zahre:0099999999 Cyra", "0+2"),
        ("Ana Zahra:0022222222 Cyra", "Ana Nasrin:0022222222 Cyra", "012"),
        ("Ana:14030001 Bijan:14030002", "Dara:14030001 Ana:14030002 Bijan:14030003", "???"),
        ("A B C D E", "A:501 B:502 C:503 D:504 E:505", "01234"),
        ("Ali Ana Ali Cyra", "Dara Ali Ana Ali Cyra", "+?1?3"),
        ("Ana Ali Ali", "Dara Ana Ali Ali", "+0??"),
        ("Ana Bijan Ali Ali", "Ana Bijan Ali", "01?"),
        ("Ana Ali Cyra", "Ana Ali Ali Cyra", "0??2"),
        ("Ana Ali Cyra", "Ana Ali Cyra Ali", "012+"),
        ("Ali:01 Ali:02", "Ali:2 Ali:1", "10"),
        ("Ana:101 Ali:102 Ali:103", "Ana:101 Ali:103", "0?"),
    ],
)
def test_only_certain_evidence_matches(before, after, who):
    old, new = ([Person(*each) for each in numbered(names)] for names in (before, after))
    roster = with_list(Roster("salt"), Listing(old))
    found = (
        "+" if each is None else "?" if isinstance(each, Doubt) else roster.pupils.index(each)
        for each in who_are(roster, new)
    )
    assert "".join(map(str, found)) == who


def test_ids_in_a_marks_sheet_count_under_any_heading(tmp_path, capsys):
    make(tmp_path, names=numbered("Ana:0012345671 Bo:0012345672"))
    rows = "Ausweis,name,total\n0099999991,Ana,4\n12345672,Bo,3"
    (tmp_path / "quiz/teacher/marks-2.csv").write_text(rows)
    assert quiz("grade", tmp_path / "quiz", "--out", tmp_path / "grades.csv") == 2
    assert "Ana (0099999991)" in capsys.readouterr().err


def test_a_year_that_is_some_pupils_id_is_no_id(tmp_path):
    make(tmp_path, names=numbered("Ana:1402 Bo:1403"))
    (tmp_path / "quiz/teacher/marks-2.csv").write_text("name,year,total\nAna,1403,4\nBo,1403,3")
    assert scores(tmp_path) == ["4", "3"]


def test_names_are_in_persian_order():
    names = ["آرش", "احمد", "بهار", "پری", "تارا", "جواد", "چاوش", "حسن", "زهرا", "ژاله", "سارا"]
    names += ["قاسم", "کاوه", "گلی", "لیلا", "وحید", "هما", "یاس", "Álvaro", "ana", "Zoe"]
    assert sorted(sorted(names), key=alphabetical) == names


@pytest.mark.parametrize(
    ("before", "after", "cause"),
    [
        ("Ana Bijan", "Xavi Yara", "another class, that of Ana and Bijan.*--add"),
        ("Ana:14030001 Bijan:14030002", "Xavi:14030001 Yara:14030002", "another class"),
        ("Ana Bijan", "Ana Yara", "another class"),
        ("Ana Bijan Cyra", "Xavi Bijan Yara", "another class"),
        ("Ana Bijan Ali Ali", "Ana Bijan Ali", '--same "Ali (3)" "Ali (4)".*--new "Ali (3)"'),
        ("Ana: Bijan:", "Ana: Bijen:", '“Bijen” is. The class has Bijan.*--same "Bijen" "Bijan"'),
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


@pytest.mark.parametrize(
    ("answer", "marks"),
    [
        (["--same", "Bijen (3)", "Bijan"], ["", "", "4", "3"]),
        (["--new", "Bijen"], ["", "", "", "3", "4"]),
    ],
)
def test_marks_and_hand_ins_follow_the_teachers_answer(tmp_path, answer, marks):
    _, bijan, _ = make(tmp_path, names=numbered("Ana Bijan Cyra:03")).papers
    sit(bijan, tmp_path / "in")
    sheet = tmp_path / "quiz/teacher/marks.csv"
    sheet.write_bytes(sheet.read_bytes().removesuffix(b'""\r\n') + b"3")
    grade(tmp_path, tmp_path / "in")
    key = make(tmp_path, names=numbered("Ana Dara Bijen Cyra"), more=answer)
    assert scores(tmp_path, tmp_path / "in") == marks
    assert len(files(tmp_path / "grades-feedback")) == 2
    assert make(tmp_path, names=numbered("Ana Dara Bijen Cyra")) == key
    assert len({str(paper.stored) for paper in key.issued}) == len(marks)


def test_a_newcomer_does_not_inherit_the_leavers_mark(tmp_path):
    lists, words = Path(__file__).parents[1] / "lists", ["--lang", "en", "--out", tmp_path / "quiz"]
    assert quiz("make", "captures", "--roster", lists / "term-1.csv", *words) == 0
    sit(read_key(tmp_path / "quiz").papers[1], tmp_path / "in")
    assert quiz("make", "captures", "--roster", lists / "term-2.csv", *words) == 2
    words += "--new", "Daniela Soto"
    assert quiz("make", "captures", "--roster", lists / "term-2.csv", *words) == 0
    graded = grade(tmp_path, tmp_path / "in")
    assert (graded["Dani Soto"]["Score"], graded["Daniela Soto"]["Score"]) == ("10", "")


def test_an_id_keeps_the_zeros_that_excel_dropped(tmp_path):
    make(tmp_path, names=numbered("Ana:007"))
    assert make(tmp_path, names=numbered("Ana:7")).papers[0].person.id == "007"


def test_two_classes_that_share_a_quiz_file_share_no_hand_in(tmp_path, capsys):
    ours = make(tmp_path, names=numbered("حسین_احمدی Bijan Ali")).papers
    for paper in make(tmp_path, names=numbered("حسن_احمدی Yara Ali"), out="other").papers:
        path = sit(paper, tmp_path / "in")
    assert scores(tmp_path, tmp_path / "in") == ["", "", ""]
    assert capsys.readouterr().out.count("on a paper that is not in this quiz") == 3
    with pytest.raises(UnreadableError, match="another pupil"):
        AnswerSheet(ours[2], tmp_path).resume(path.read_bytes())


def test_a_folder_of_key_version_1_is_extended_and_graded(tmp_path, capsys):
    (tmp_path / "quiz/teacher").mkdir(parents=True)
    shutil.copy(SAMPLES / "escoba-key-1.json", tmp_path / "quiz/teacher/key.json")
    old = read_key(tmp_path / "quiz")
    people = [Person("Late", "1"), *(paper.person for paper in old.papers)]
    made = finish(make_in(tmp_path / "quiz", quiz_from(old.quiz.recipe), Listing(people)))
    assert made.answer_key.papers[1:] == old.papers
    handed = shutil.copy(SAMPLES / "escoba-hand-in-1.json", tmp_path / "ana.json")
    rewrite(handed, name="Anna")  # whom that version may have given the same code in another class
    assert grade(tmp_path, handed)["Ana"]["Score"] == ""
    assert "Whose is this: Anna" in capsys.readouterr().out
    assert grade(tmp_path, handed, "--use", handed)["Ana"]["Score"] == "9"


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ("Jose Munoz", "Muñoz, José", True),
        ("Mohamad Karimy", "Mohammad Karimi", True),
        ("محمد رضا طهرانی", "محمدرضا تهرانی", True),
        ("Sara", "Sara Ahmadi", True),
        ("مهدی موسوی", "سیدمهدی موسوی", True),
        ("محمد حسین کریمی", "کریمی محمدحسین", True),
        ("علیرضا کریمی", "علی رضا کرمی", True),
        ("سید علی موسوی", "سید رضا موسوی", False),
        ("Ali Karimi", "Ali Rahimi", False),
        ("سارا احمدی", "زهرا احمدی", False),
        ("علی احمدی", "علی محمدی", False),
        ("Pupil 1", "Pupil 2", False),
    ],
)
def test_spellings(one, other, expected):
    assert alike(one, other) == expected


def test_a_folder_that_version_1_renumbered_gives_each_their_own_marks(tmp_path):
    key = make(tmp_path, names=numbered("Ana Bijan Cyra"), out="new")
    shutil.copytree(tmp_path / "new/students", tmp_path / "quiz/students")
    sit(key.papers[1], tmp_path / "quiz/hand-ins")
    names = zip(key.papers, ("Ana", "Dara", "Bijan"), strict=True)
    old = {"papers": [paper.to_data() | {"name": name} for paper, name in names], "former": []}
    (tmp_path / "quiz/teacher").mkdir()
    path = shutil.copy(SAMPLES / "escoba-key-1.json", tmp_path / "quiz/teacher/key.json")
    rewrite(path, quiz=key.quiz.recipe, **old)
    assert scores(tmp_path) == ["", "", "4"]
