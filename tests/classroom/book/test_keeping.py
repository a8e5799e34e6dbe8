"""All classes as one file, brought into another laptop or the same one."""

import io
import shutil
import unicodedata
import zipfile
from datetime import date, timedelta
from unittest.mock import Mock

import pytest

from escoba.classroom import limits
from escoba.classroom.book.backups import pack
from escoba.classroom.book.keeping import bring_in
from escoba.classroom.classes.folders import Classes
from escoba.cli import main
from escoba.engine.errors import EscobaError
from escoba.screens.panel import File
from tests.classroom.book.terms import book, desk_at, pupil_uid, set_quiz, term
from tests.classroom.school import SAMPLES, files, quiz
from tests.classroom.screens.desk.steps import keys, mark
from tests.screens.using import click, press, text


@pytest.fixture
def laptops(tmp_path, monkeypatch):
    old, new = tmp_path / "old", tmp_path / "new"
    old.mkdir(), new.mkdir()
    term(old)
    monkeypatch.chdir(old)
    return old, new


def test_one_button_downloads_and_another_brings_in(laptops, monkeypatch):
    old, new = laptops
    desk = desk_at("to-book", ("out-of", "30"), "to-homework", "set-homework", "to-pupils")
    kept = press(desk, "keep-all")
    monkeypatch.chdir(new)
    desk = desk_at("to-pupils", ("bring-all", [kept]))
    assert "7A was added" in text(desk) and book(new) == book(old)
    press(desk, "to-grade")
    assert b"Ana" in press(desk, "sheets").content
    assert "is the same" in text(desk_at("to-pupils", ("bring-all", [kept])))


@pytest.mark.parametrize(("choice", "kept", "other"), [("here", "8", "9"), ("file", "9", "8")])
def test_of_two_copies_the_teacher_keeps_one_and_the_other_can_be_brought_back(
    laptops, monkeypatch, choice, kept, other
):
    old, new = laptops
    bring_in(Classes(new), pack(Classes(old))[0])
    for course, typed in ((old, "1"), (new, "1 2")):
        monkeypatch.chdir(course)
        mark(desk_at("to-grade", ("pupil", pupil_uid(old, "Bijan"))), typed)
    desk = desk_at("to-pupils", ("bring-all", [File("all.zip", pack(Classes(old))[0])]))
    assert "differs in the file" in text(desk) and book(new)["Bijan"][1] == "8"
    assert "among the backups" in click(desk, f"keep-{choice}:0") and book(new)["Bijan"][1] == kept
    [dated] = new.glob(f"backups/7A-{date.today()}-*.zip")
    click(desk, f"backup:{dated.name}", "keep-file:0")
    assert book(new)["Bijan"][1] == other


def test_two_folders_of_one_class_are_named_and_neither_is_opened(laptops, capsys):
    old, _ = laptops
    before, copy = book(old), shutil.copytree(old / "classes/7A", old / "classes/7A - Copy")
    assert main(["gradebook", "7A", "--dir", ".", "--out", "b.csv"]) == 2
    assert quiz("grade", copy / "quizzes/one", "--out", "g.csv") == 2
    assert capsys.readouterr().err.count("“7A” and “7A - Copy” hold the same class") == 2
    desk = desk_at("to-pupils")
    assert "hold the same class" in text(desk) and "Ana" not in text(desk)
    assert "Ana" in click(desk, "keep-twin:7A - Copy") and book(old) == before


def test_a_class_is_deleted_and_brought_back(laptops):
    old, _ = laptops
    before, desk = book(old), desk_at("to-pupils")
    click(desk, *keys(desk, "ask-delete-class"))
    assert "7A was deleted" in click(desk, *keys(desk, "delete-class"))
    assert not (old / "classes/7A").exists()
    click(desk, keys(desk, "backup:")[0])
    assert book(old) == before


def test_a_few_days_backups_are_kept_and_one_mends_a_damaged_class(laptops, monkeypatch):
    old, _ = laptops
    (match := old / "classes/7A/progress/someone.matches/match.txt").parent.mkdir(parents=True)
    match.write_text("saved")
    for days in range(8):
        today = date.today() + timedelta(days)
        monkeypatch.setattr("escoba.classroom.book.backups.date", Mock(today=lambda day=today: day))
        before = book(old)
    assert len([*old.glob("backups/daily/*")]) == limits.BACKUP_DAYS
    (old / "classes/7A/ledger.sqlite").write_text("damaged")
    desk = desk_at("to-pupils")
    assert "“7A” cannot be opened. It is damaged" in text(desk)
    click(desk, keys(desk, "backup:")[0])
    assert book(old) == before and "cannot be opened" not in text(desk)
    assert match.read_text() == "saved"


def test_a_file_with_odd_names_or_one_that_a_mac_zipped_again_is_brought_in(laptops):
    old, new = laptops
    out, folder = io.BytesIO(), "classes/7A/quizzes/one"
    with (
        zipfile.ZipFile(io.BytesIO(pack(Classes(old))[0])) as own,
        zipfile.ZipFile(out, "w") as mac,
    ):
        held = {name: own.read(name) for name in own.namelist()}
        held |= {f"{folder}/{name}": b"x" for name in ("notes 10:30.txt", "con.txt", "آزمون.txt")}
        for name, content in held.items():
            mac.writestr(unicodedata.normalize("NFD", f"my classes/{name}"), content)
            mac.writestr(f"__MACOSX/my classes/{name}/._x", b"0")
        mac.writestr("my classes/classes/.DS_Store", b"0")
    bring_in(Classes(new), out.getvalue())
    assert book(new) == book(old)
    kept = {path.name for path in (new / folder).glob("*.txt")}
    assert kept == {"notes 10-30.txt", "-con.txt", "آزمون.txt"}


def test_another_class_of_the_same_name_stays_apart(laptops):
    old, new = laptops
    set_quiz(new, "Other", "Ana,1\nXavi,2")
    bring_in(Classes(new), pack(Classes(old))[0])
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
        ("escoba-classes.json", '{"format": "escoba-classes", "version": 3}', "newer"),
        ("classes/7A/ledger.sqlite", "{", "7A.*damaged"),
        ("classes/7A/ledger.sqlite", None, "7A.*missing"),
        ("classes/../../x/y", "x", "damaged"),
        ("", "", "damaged"),
    ],
)
def test_a_damaged_file_is_refused_with_its_cause_and_changes_nothing(
    laptops, name, content, cause
):
    old, new = laptops
    whole, _ = pack(Classes(old))
    with pytest.raises(EscobaError, match=cause) as refused:
        bring_in(Classes(new), repacked(whole, name, content) if name else whole[:-200])
    assert files(new) == {} and str(new) not in str(refused.value)


def test_what_is_damaged_at_home_is_named_and_spoils_no_other_part_of_the_file(
    laptops, monkeypatch
):
    old, new = laptops
    Classes(old).add("7B", "en")
    (old / "classes/7B/ledger.sqlite").write_text("{ damaged")
    kept = press(desk := desk_at("to-pupils"), "keep-all")
    assert "but this: “7B” cannot be opened" in text(desk)
    with zipfile.ZipFile(io.BytesIO(kept.content)) as packed:
        assert b"{ damaged" in map(packed.read, packed.namelist())
    monkeypatch.chdir(new)
    assert "was not brought in" in text(desk_at("to-pupils", ("bring-all", [kept])))
    assert book(new) == book(old)


@pytest.mark.parametrize("version", [1, 2])
def test_the_stored_samples_open_whole(tmp_path, version):
    bring_in(Classes(tmp_path), (SAMPLES / f"escoba-classes-{version}.zip").read_bytes())
    assert book(tmp_path)["Ana"][:3] == ["3", "5", "12.5"]
    assert book(tmp_path)["Bijan"][:3] == ["2", "8.5", "16.08"]
    [task] = Classes(tmp_path).called("7A").read().homework
    assert task[:2] == ("lesson", 1)
