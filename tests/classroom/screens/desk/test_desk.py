import io
import re
import shutil
import zipfile

import pytest

from escoba import widgets
from escoba.screens.panel import File
from tests.classroom.school import NAMES, QUIZ, SAMPLES, asking, make, read_key, sit
from tests.classroom.screens.desk.steps import (
    desk_with,
    keys,
    mark,
    open_list,
    pupils,
    type_list,
    with_class,
)
from tests.screens.using import click, offered, press, text


def test_the_desk_goes_from_names_to_grades(tmp_path, monkeypatch):
    monkeypatch.setattr("escoba.screens.jobs._SLICE", 0)
    desk = widgets.teacher_desk(lang="en")
    assert "nothing to grade yet" in click(desk, "to-grade")
    assert "give your class a name" in click(desk, "to-make", "make") and "name first" in click(
        desk, "add-class"
    )
    press(with_class("../7A", desk), "make")
    assert "class list first" in text(desk)
    press(desk, "names", "Ana\nBijan\nAna")
    assert "both say “Ana”" in text(desk) and "First answer" in click(desk, "make")
    open_list(desk, "class.csv", b"name\nAna\nBijan\nCyra")
    press(desk, "quiz", [File("quiz.toml", QUIZ.encode())])
    press(desk, "skill", "primera")
    press(desk, "count", "۱")
    press(desk, "add")
    assert "Making the quiz" in click(desk, "make") and "progressbar" in desk.html
    press(desk, "tick:1")
    assert "Pupils: 3. Questions for each: 5" in text(desk)
    assert len(zipfile.ZipFile(io.BytesIO(press(desk, "notebooks").content)).namelist()) == 6
    assert press(desk, "moodle").content.count(b'"multichoice"') == 15

    ana, bijan, _ = read_key(tmp_path / "classes/7A/quizzes/week-2").papers
    handed = File("../../a.json", sit(ana, tmp_path / "in").read_bytes())
    click(desk, "to-grade")
    press(desk, "hand-ins", [handed, handed, File("a.json", b"junk")])
    assert "a.json. It is not a hand-in" in text(desk)
    press(desk, "pupil", bijan.pupil)
    assert "Saved: Bijan, 4 of 5" in mark(desk, "2")
    press(desk, "marks", [File("m.csv", b"name,total\nCyra,1\nAna,9")])
    assert "Row 3 (Ana): The total must be from 0 to 5" in text(desk)
    press(desk, "marks", [File("m.csv", b"name,total\nCyra,3\nAna,1\nAna,2")])
    assert "Cyra had 1, and now has 3" in text(desk) and text(desk).count("disagrees") == 2
    press(desk, "grade")
    assert "Graded 3 of 3. Out of 5, the mean is 4" in text(desk)
    assert b'"Bijan","",4,5,80' in press(desk, "csv").content
    assert b"Class report" in press(desk, "report").content
    press(desk, keys(desk, "discard:")[-1])
    assert "Missing: Cyra" in text(desk)
    assert len(zipfile.ZipFile(io.BytesIO(press(desk, "feedback").content)).namelist()) == 2


def test_the_desk_makes_what_the_command_makes(tmp_path):
    (tmp_path / "quizzes").mkdir()
    shutil.copy(SAMPLES / "escoba-quiz-1.toml", tmp_path / "quizzes/mine.toml")
    desk = with_class(desk=widgets.teacher_desk(lang="fa"))
    press(desk, "language", "en")
    assert 'value="Captures"' in desk.html
    press(desk, "source", "mine")
    press(desk, "title", "Week 2")
    type_list(desk, "\n".join(NAMES))
    press(desk, "make")
    by_command = make(tmp_path, (SAMPLES / "escoba-quiz-1.toml").read_text(encoding="utf-8"))
    at_desk = read_key(tmp_path / "classes/7A/quizzes/week-2")
    assert [p.stored for p in at_desk.papers] == [p.stored for p in by_command.papers]


def test_each_class_has_its_own_quizzes_and_grade_opens_the_chosen_ones(tmp_path):
    desk = with_class()
    for name, names in (("7A", "Ana,1\nBijan,2"), ("7B", "Xavi,1\nYara,2")):
        open_list(desk, f"{name}.csv", f"name,id\n{names}".encode())
        press(desk, "make")
    assert "looks like another class" in text(desk) and "First answer" in text(desk)
    click(desk, "list-class")
    press(desk, "make")
    one, other = (read_key(tmp_path / f"classes/{name}/quizzes/captures") for name in ("7A", "7B"))
    assert one.papers[0].person.name == "Ana" and one.papers[0].stored != other.papers[0].stored
    assert "Xavi" in click(desk, "to-grade") and "Ana" not in text(desk)

    press(desk, "class", "7A")
    reloaded = widgets.teacher_desk(lang="en")
    assert "Ana" in click(reloaded, "to-grade") and "Xavi" not in text(reloaded)
    click(reloaded, "to-make")
    press(reloaded, "make")
    assert "had this quiz already" in text(reloaded)
    press(reloaded, "afresh")
    assert read_key(tmp_path / "classes/7A/quizzes/captures-2").quiz.recipe != one.quiz.recipe


def test_a_late_pupil_is_kept_at_once_and_joins_a_quiz_after_a_reload(tmp_path):
    desk = desk_with("name\tid\temail\nAna\t1\ta@b.c\nBijan\t2\td@b.c")
    before = read_key(folder := tmp_path / "classes/7A/quizzes/week-2")
    press(desk, "late-name", "Cyra")
    press(desk, "late-id", "2")
    assert "Bijan has this id" in click(desk, "late")
    press(desk, "late-id", "۳")
    click(desk, "late")
    desk = widgets.teacher_desk(lang="en")
    assert "No paper yet: Cyra (3)" in click(desk, "to-grade")
    press(desk, "give-papers")
    assert read_key(folder).papers[:2] == before.papers and before.papers[0].person.logins
    assert len(zipfile.ZipFile(io.BytesIO(press(desk, "notebooks").content)).namelist()) == 6


def test_the_teacher_says_which_columns_are_which(tmp_path):
    press(desk := with_class(), "names", "Rey\tAna\tJuan\t1\nRad\tBijan\tOmid\t2\nTotal\t\t\t2")
    assert "names first" in click(desk, "read-list") and pupils(tmp_path) == []
    assert "has the ids" in click(desk, "name-column:1", "name-column:0", "read-list")
    press(desk, "id-column", "3")
    press(desk, "first-row", "1")
    assert "if it is a pupil: Total" in click(desk, "read-list") and pupils(tmp_path) == []
    click(desk, "take-list")
    assert pupils(tmp_path) == ["Ana Rey (1)", "Bijan Rad (2)"]


@pytest.mark.parametrize(("answer", "left"), [(0, 0), (1, 1)])
def test_a_similar_name_takes_one_press(tmp_path, answer, left):
    desk = desk_with()
    open_list(desk, "class.csv", b"name\nAna\nBijen\nCyra")
    assert "Who is “Bijen”? It is Bijan It is someone else" in text(desk)
    click(desk, keys(desk, "who:")[answer])
    assert pupils(tmp_path) == ["Ana", "Bijen", "Cyra"]
    assert click(desk, "to-pupils").count("Bring back") == left


@pytest.mark.parametrize("content", [b"%PDF", b"name\nJos? Mu?oz"])
def test_a_refused_list_changes_nothing_and_says_why_beside_the_button(tmp_path, content):
    desk = desk_with()
    press(desk, "roster", [File("class.csv", content)])
    assert "take-list" not in offered(desk)
    assert desk.html.index('"roster"') < desk.html.index('role="alert"') < desk.html.index('"make"')
    assert pupils(tmp_path) == list(NAMES)


def test_a_double_click_on_remove_removes_one_row():
    desk = widgets.teacher_desk(lang="en")
    rows = keys(desk, "remove:")
    click(desk, rows[0], rows[0])
    assert len(keys(desk, "remove:")) == len(rows) - 1


def test_the_desk_offers_only_what_can_be_made_and_in_a_teachers_words():
    def levels():
        return re.findall(r'value="(\d)"', desk.html.split('"level"')[1].split("</select>")[0])

    desk = desk_with()
    press(desk, "level", "5")
    press(desk, "skill", "leftovers")
    assert "best_move" not in desk.html and levels() == ["1", "2"]
    press(desk, "feedback", "now")
    assert len(levels()) == 5
    said = click(desk, "add")
    for key, value, cause in [
        ("feedback", "later", "needs feedback after each answer"),
        ("title", " ", "Type a title"),
    ]:
        press(desk, key, value)
        assert cause in text(desk)
        said += text(desk)
    press(desk, "count", "100")
    said += click(desk, "add")
    press(desk, "quiz", [File("q.toml", asking({"skill": "best_move"}).encode())])
    said += click(desk, "make", "make")
    click(desk, "to-grade")
    press(desk, "hand-ins", [File("m.csv", b"name,total")])
    said += text(desk)
    assert "coach's estimates" in said and "at most 100" in said and "holds your marks" in said
    assert not re.search(r"best_move|leftovers level| = |--|\[\[", said)


def test_the_english_desk_is_english():
    desk = desk_with()
    said = text(desk) + click(desk, "to-grade")
    assert not re.findall("[آ-ی]", said.replace("فارسی", ""))
