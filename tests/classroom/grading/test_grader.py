import io
import json
import os
import re
import shutil
import zipfile
from pathlib import Path

import pytest
from openpyxl import load_workbook

from escoba.classroom import limits
from escoba.classroom.quiz.answer_sheet import AnswerSheet
from escoba.classroom.quiz.judging import judge
from escoba.drills import PrimeraQuestion, question
from escoba.drills.scoring.primera import PrimeraWork
from escoba.drills.scoring.tally import TallySheet
from escoba.files import sizes
from tests.classroom.school import (
    QUIZ,
    SAMPLES,
    asking,
    every_skill,
    grade,
    make,
    quiz,
    rewrite,
    rows,
    scores,
    sit,
    wrong,
)


def zipped(**members):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as packed:
        for name, content in members.items():
            packed.writestr(name, content)
    return out.getvalue()


@pytest.mark.parametrize("level", [1, 5])
def test_every_skill_is_graded(tmp_path, level):
    ana, bijan, cyra = make(tmp_path, every_skill(level)).papers
    sit(ana, tmp_path / "in")
    sit(bijan, tmp_path / "in", wrong)
    sit(cyra, tmp_path / "in", lambda place, q: q.answer if place < 2 else ...)
    graded = grade(tmp_path, tmp_path / "in")
    assert [row["Score"] for row in graded.values()] == [str(len(ana.stored)), "0", "2"]
    assert [row["3"] for row in graded.values()] == ["1", "0", ""]
    assert len(list((tmp_path / "grades-feedback").iterdir())) == 3


def test_the_stored_samples_grade_as_they_always_did(tmp_path):
    (tmp_path / "quiz/teacher").mkdir(parents=True)
    shutil.copy(SAMPLES / "escoba-key-1.json", tmp_path / "quiz/teacher/key.json")
    row = grade(tmp_path, SAMPLES / "escoba-hand-in-1.json")["Ana"]
    assert "".join(row[str(n)] for n in range(1, 18)) == "10101010101010101"
    assert (row["Score"], row["Out of"], row["Percent"], row["ID"]) == ("9", "17", "53", "007")


def test_bad_hand_ins_are_listed_by_name_and_the_rest_are_graded(tmp_path, capsys):
    inbox = tmp_path / "in"
    ana, bijan, cyra, dara, _ = make(
        tmp_path, names=["Ana", "Bijan", "Cyra", "Dara", "Emil"]
    ).papers
    sit(ana, inbox / "a")
    rewrite(sit(ana, inbox / "z", wrong), saved="2000")  # an earlier download
    cut = sit(bijan, inbox)
    cut.write_bytes(cut.read_bytes()[:-30])
    sit(make(tmp_path, QUIZ.replace("987", "1"), out="last-week").papers[2], inbox)
    answers = json.loads(sit(dara, inbox).read_bytes())["answers"]
    rewrite(sit(dara, inbox), answers=answers | {"1": "99z", "2": [[{}]], "77": 1}, score=4)
    shutil.copy(tmp_path / f"quiz/students/{cyra.stem}.ipynb", inbox / "cyra.ipynb")
    (inbox / "later.json").write_text('{"format": "escoba-hand-in", "version": 2}')
    (inbox / "deep.json").write_text("[" * 100_000)
    (inbox / "photo.jpg").write_bytes(b"\xff\xd8" * limits.HAND_IN)
    (inbox / ".DS_Store").write_text("")
    capsys.readouterr()

    graded = grade(tmp_path, inbox, inbox / "a")
    assert [(row["Score"], row["Status"]) for row in graded.values()] == [
        ("4", "graded"),
        ("", "damaged"),
        ("", "missing"),
        ("2", "graded"),
        ("", "missing"),
    ]
    said, report = capsys.readouterr().out, (tmp_path / "grades-report.html").read_text("utf-8")
    for line in [
        "Missing: Bijan. Their file could not be read",
        "Missing: Emil",
        f"A second mark: Ana.* in/a/{ana.stem}\\S+ .4 answers. counts",
        f"Unreadable: in/{bijan.stem}.* cut short",
        "Wrong quiz: in/Cyra.* Cyra's answers",
        "Please check: Dara.* blank: 1 and 2",
        "cyra.ipynb. It is a notebook",
        "later.json. It comes from a newer",
        "deep.json. It is not a hand-in",
        "photo.jpg. It is larger than the limit",
    ]:
        assert re.search(line, said) and re.search(line, report), line
    assert "DS_Store" not in said


def test_nothing_in_a_hand_in_is_run_or_taken_as_a_mark(tmp_path):
    ana, *_ = make(tmp_path).papers
    code = f"open({str(tmp_path / 'ran')!r}, 'w')"
    rewrite(
        sit(ana, tmp_path / "in"), answers={"1": code}, score=4, questions=[{"skill": "values"}]
    )
    (tmp_path / "in/a.ipynb").write_text(json.dumps({"cells": [{"source": code}]}))
    (tmp_path / "in/marks.csv").write_text("name,total\nAna,4\nBijan,4\n")
    assert scores(tmp_path, tmp_path / "in") == ["0", "", ""]
    assert not (tmp_path / "ran").exists()


def test_zips_are_read_in_place_and_within_limits(tmp_path, capsys, monkeypatch):
    ana, bijan, cyra = (sit(p, tmp_path / "in").read_bytes() for p in make(tmp_path).papers)
    members = {"../../a.json": ana, "b/b.zip": zipped(x=bijan), "__MACOSX/._a": "x"}
    (tmp_path / "all.ZIP").write_bytes(zipped(**members))
    (tmp_path / "cut.zip").write_bytes(zipped(c=cyra)[:50])
    (tmp_path / "huge.zip").write_bytes(zipped(c=cyra, filler=bytes(3 * sizes.MB)))
    monkeypatch.setattr(sizes, "ZIPS", 2 * sizes.MB)
    zips = [tmp_path / name for name in ("all.ZIP", "cut.zip", "huge.zip")]
    assert scores(tmp_path, *zips) == ["4", "4", ""]
    said = capsys.readouterr().out
    assert "cut.zip. It is damaged" in said and "huge.zip. Unpacked, it passes the limit" in said
    assert "MACOSX" not in said and not (tmp_path.parent.parent / "a.json").exists()

    monkeypatch.setattr(sizes, "FILES", 2)
    assert quiz("grade", tmp_path / "quiz", tmp_path / "in", "--out", tmp_path / "g.csv") == 2
    assert "more than 2 files" in capsys.readouterr().err


def test_only_what_paper_asks_for_is_marked():
    primera = PrimeraQuestion(["7o 7c 7e 2b 12b", "6o 6c 6e 6b"])
    sloppy = PrimeraWork(("7o 7c 7e 12b", "6o 6c 6e 6b"), 0)
    assert not primera.check(sloppy).correct and judge(primera, sloppy).correct
    assert not judge(primera, sloppy._replace(winner=1)).correct
    tally = question("tally", 1, 3)
    swapped = TallySheet(tally.lines[::-1])
    assert not tally.check(swapped).correct and judge(tally, swapped).correct
    assert not judge(tally, TallySheet(((9, 9),) * 5)).correct


def test_the_report_names_the_weak_skill_the_mistake_and_the_lesson(tmp_path):
    own = {"skill": "captures", "played": "12b", "table": "3b 5o"}
    for paper in make(tmp_path, asking({"skill": "primera"}, own)).papers:
        given = "5o" if paper.person.name == "Cyra" else "3b"
        sit(paper, tmp_path / "in", lambda place, q, given=given: given if place else q.answer)
    grade(tmp_path, tmp_path / "in")
    report = (tmp_path / "grades-report.html").read_text(encoding="utf-8")
    bars = re.findall(r'<tr><td>([^<]+)</td><td><svg.*?<rect width="([\d.]+)%"[^>]*#17553f', report)
    assert bars[:3] == [
        ("Making fifteen", "33.3"),
        ("The primera", "100.0"),
        ("Counting pictures as 10, 11 and 12", "66.7"),
    ]
    assert "Teach again: lesson 1, “The Spanish deck”" in report
    ana = next((tmp_path / "grades-feedback").glob("Ana-*")).read_text(encoding="utf-8")
    assert "Score: 1 of 2" in ana and "you counted the printed numbers" in ana
    assert "10 + 5 = 15" in ana and "Bijan" not in ana


def test_the_grade_sheet_keeps_persian_zeros_and_text(tmp_path):
    key = make(tmp_path, QUIZ.replace('"en"', '"fa"'), [("سارا", "007"), ("=1+1", "")])
    path = sit(key.papers[0], tmp_path / "in")
    for name in ("g.csv", "g.xlsx"):
        assert quiz("grade", tmp_path / "quiz", path, "--out", tmp_path / name) == 0
    assert (tmp_path / "g.csv").read_bytes().startswith('\ufeff"نام"'.encode())
    sheet = load_workbook(tmp_path / "g.xlsx").active
    assert [cell.value for cell in sheet[2][:3]] == ["سارا", "007", 4]
    assert (sheet["A3"].value, sheet["A3"].data_type) == ("=1+1", "s")
    assert sheet.sheet_view.rightToLeft


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("quiz --out class.csv", "is a class list"),
        ("quiz --out quiz/teacher/marks.csv", "marks sheet"),
        ("quiz --out quiz/teacher/key.json", "must end in"),
        ("quiz typo --out g.csv", "typo was not found"),
        (". --out g.csv", "holds no quiz"),
    ],
)
def test_a_slip_on_the_command_line_loses_nothing(tmp_path, monkeypatch, capsys, words, cause):
    make(tmp_path)
    monkeypatch.chdir(tmp_path)
    assert quiz("grade", *words.split()) != 0
    assert cause in capsys.readouterr().err
    assert not (tmp_path / "g.csv").exists() and len(rows(tmp_path / "class.csv")[0]) == 2


def first(count):
    return lambda place, q: q.answer if place < count else ...


def test_no_answer_is_lost_to_an_emptier_copy_that_was_downloaded_later(tmp_path, capsys):
    ana, bijan, cyra = make(tmp_path).papers
    for paper in (ana, bijan):
        sit(paper, tmp_path / "in/full")
    rewrite(sit(ana, tmp_path / "in/empty"), saved="2999", answers={"77": 1, "1": "junk"})
    rewrite(sit(bijan, tmp_path / "in/old", lambda p, q: ... if p else wrong(p, q)), saved="2999")
    sit(cyra, tmp_path / "in/school", first(1))
    sit(cyra, tmp_path / "in/home", lambda place, q: q.answer if place > 1 else ...)
    assert scores(tmp_path, tmp_path / "in") == ["4", "4", "3"]
    said = capsys.readouterr().out
    assert re.search(
        r"Ana. Found in in/empty/\S+ \(0 answers\) and in/full/\S+ \(4 answers\)", said
    )
    assert "Bijan. Their copies give different answers to: 1" in said
    assert "answers from the others: 1" in said and "--use" in said

    old = f"in/old/{bijan.stem}.answers.json"
    for name in (old, tmp_path / old):
        assert scores(tmp_path, tmp_path / "in", "--use", name) == ["4", "0", "3"]
    assert quiz("grade", tmp_path / "quiz", "--use", "typo", "--out", tmp_path / "g.csv") == 2


def test_a_hand_in_bears_the_time_of_its_last_answer(tmp_path):
    ana = make(tmp_path).papers[0]
    rewrite(sit(ana, tmp_path), saved="2020")
    assert json.loads(AnswerSheet(ana, tmp_path).hand_in())["saved"] == "2020"
    assert json.loads(sit(ana, tmp_path).read_bytes())["saved"] > "2020"


def test_all_that_is_skipped_is_named(tmp_path, capsys, monkeypatch):
    ana, bijan, cyra = make(tmp_path).papers
    teacher, inbox = tmp_path / "quiz/teacher", tmp_path / "in"
    named = sit(ana, teacher / "late")
    sit(bijan, teacher / "aside")
    sit(cyra, inbox / "locked")
    (teacher / "نمرات.xlsx").write_text("")
    (inbox / ".hidden").write_text("?")
    (inbox / "link").symlink_to(teacher / "aside")
    (inbox / "gone").symlink_to(tmp_path / "nothing")
    (inbox / "empty.zip").write_bytes(zipped())
    scan = os.scandir

    def refusing(path):
        if str(path).endswith("locked"):
            raise PermissionError(13, "Permission denied", path)
        return scan(path)

    monkeypatch.setattr(os, "scandir", refusing)
    assert scores(tmp_path, tmp_path / "quiz", named, inbox) == ["4", "", ""]
    said = capsys.readouterr().out
    for name in ("aside/Bijan", "نمرات", "in/locked", ".hidden", "in/link", "in/gone", "empty.zip"):
        assert name in said, name
    assert "late/" not in said and "key.json" not in said


def test_a_grade_sheet_that_is_open_in_excel_asks_to_be_closed(tmp_path, capsys, monkeypatch):
    def refuse(draft, path):
        raise PermissionError(13, "Access is denied", str(draft))

    make(tmp_path)
    grade(tmp_path)
    monkeypatch.setattr(Path, "replace", refuse)
    assert quiz("grade", tmp_path / "quiz", "--out", tmp_path / "grades.csv") == 1
    assert "grades.csv is open in another program" in capsys.readouterr().err


def test_the_stored_key_of_version_2_and_its_choices(tmp_path):
    (tmp_path / "quiz/teacher").mkdir(parents=True)
    shutil.copy(SAMPLES / "escoba-key-2.json", tmp_path / "quiz/teacher/key.json")
    shutil.copy(SAMPLES / "escoba-choices-1.json", tmp_path / "quiz/teacher/choices.json")
    (tmp_path / "quiz/teacher/marks.csv").write_text("name,total\nAna,2")
    shutil.copy(SAMPLES / "escoba-hand-in-1.json", tmp_path / "quiz")
    row = grade(tmp_path)["Anna"]
    assert (row["Score"], row["Email"]) == ("9", "ana@example.org")
