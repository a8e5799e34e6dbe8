"""All classes as one file, brought into another laptop or the same one."""

import io
import zipfile

import pytest

from escoba.classroom.book.keeping import bring_in, pack
from escoba.classroom.classes.book_settings import read_settings
from escoba.classroom.classes.folders import Classes
from escoba.classroom.quiz.key import read_key
from escoba.engine.errors import EscobaError
from tests.classroom.book.test_gradebook import book, desk_at, pupil_key, set_quiz, term
from tests.classroom.school import SAMPLES, files, sit
from tests.screens.desk.steps import mark
from tests.screens.using import press, text


@pytest.fixture
def laptops(tmp_path, monkeypatch):
    old, new = tmp_path / "old", tmp_path / "new"
    old.mkdir(), new.mkdir()
    term(old)
    monkeypatch.chdir(old)
    return old, new


def test_one_button_downloads_and_another_brings_in(laptops, monkeypatch):
    old, new = laptops
    desk = desk_at("to-book", ("weight:two", "3"), "to-homework", "set-homework", "to-pupils")
    kept = press(desk, "keep-all")
    monkeypatch.chdir(new)
    desk = desk_at("to-pupils", ("bring-all", [kept]))
    assert "7A was added" in text(desk) and book(new) == book(old)
    press(desk, "to-grade")
    assert b"Ana" in press(desk, "sheets").content
    before = {name: data for name, data in files(new / "classes").items() if data}  # but locks
    assert "Things added: 0" in text(desk_at("to-pupils", ("bring-all", [kept])))
    assert {name: data for name, data in files(new / "classes").items() if data} == before


def test_work_of_both_laptops_is_joined_and_what_is_here_stays(laptops, monkeypatch):
    old, new = laptops
    bring_in(Classes(new), pack(old)[0])
    bijan, cyra = (pupil_key(old, name) for name in ("Bijan", "Cyra"))
    for course, typed in ((old, "1"), (new, "1 2")):
        monkeypatch.chdir(course)
        mark(desk_at("to-grade", ("which", "quizzes/two"), ("pupil", bijan)), typed)
    desk_at("to-pupils", f"edit:{cyra}", ("new-name", "Cyra Rey"), "save-name")
    sit(read_key(one := old / "classes/7A/quizzes/one").papers[2], one / "hand-ins")
    three = set_quiz(old, "Three", "Ana,1\nBijan,2\nCyra,3\nDara,4")
    sit(read_key(three).papers[3], three / "hand-ins")

    said = " ".join(map(str, bring_in(Classes(new), pack(old)[0])))
    assert "what is here was kept" in said
    assert {name: row[:3] for name, row in book(new).items()} == {
        "Name": ["One", "Two", "Three"],
        "Ana": ["4", "5", ""],
        "Bijan": ["1", "8", ""],
        "Cyra Rey": ["4", "", ""],
        "Dara": ["", "", "4"],
    }


def test_another_class_of_the_same_name_stays_apart(laptops):
    old, new = laptops
    set_quiz(new, "Other", "Ana,1\nXavi,2")
    bring_in(Classes(new), pack(old)[0])
    assert book(new, name="7A (2)") == book(old) and book(new)["Ana"] == ["", ""]


def repacked(data, name, content):
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as packed, zipfile.ZipFile(out, "w") as changed:
        held = {each: packed.read(each) for each in packed.namelist()} | {name: content}
        for each in (each for each in held if held[each] is not None):
            changed.writestr(each, held[each])
    return out.getvalue()


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("escoba-classes.json", None, "not a file of classes"),
        ("escoba-classes.json", '{"format": "escoba-classes", "version": 2}', "newer"),
        ("classes/7A/class.json", "{", "class.json"),
        ("classes/7A/class.json", None, "damaged"),
        ("classes/7A/book.json", "[]", "book.json"),
        ("classes/7A/quizzes/two/teacher/key.json", "", "key.json"),
        ("classes/../../x/y", "x", "damaged"),
        ("", "", "damaged"),
    ],
)
def test_a_damaged_file_is_refused_with_its_cause_and_changes_nothing(
    laptops, name, content, cause
):
    old, new = laptops
    whole, _ = pack(old)
    with pytest.raises(EscobaError, match=cause) as refused:
        bring_in(Classes(new), repacked(whole, name, content) if name else whole[:-200])
    assert files(new) == {} and str(new) not in str(refused.value)


@pytest.mark.parametrize("name", ["quizzes/one/teacher/key.json", "book.json", "../7B/class.json"])
def test_what_is_damaged_at_home_is_named_and_spoils_no_other_part_of_the_file(
    laptops, monkeypatch, name
):
    old, new = laptops
    Classes(old).add("7B")
    (old / "classes/7A" / name).write_text("{ damaged")
    kept = press(desk := desk_at("to-pupils"), "keep-all")
    assert f"{name.removeprefix('../')}: It is damaged" in text(desk)
    with zipfile.ZipFile(io.BytesIO(kept.content)) as packed:
        assert b"{ damaged" in map(packed.read, packed.namelist())
    monkeypatch.chdir(new)
    assert "was not brought in" in text(desk_at("to-pupils", ("bring-all", [kept])))
    assert dict(zip(book(new)["Name"], book(new)["Ana"], strict=True))["Two"] == "5"


def test_the_stored_sample_opens_whole(tmp_path):
    bring_in(Classes(tmp_path), (SAMPLES / "escoba-classes-1.zip").read_bytes())
    assert book(tmp_path)["Ana"] == ["3", "5", "12.5"]
    assert book(tmp_path)["Bijan"] == ["2", "8.5", "16.08"]
    [task] = read_settings(Classes(tmp_path).called("7A")).homework
    assert task[:2] == ("lesson", 1)
