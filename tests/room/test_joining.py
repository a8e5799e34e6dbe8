"""Names, devices and classes, from week to week."""

import re

import pytest

from escoba.progress.events import read_export
from tests.room.running import Running
from tests.screens.answers import answer


def roster(folder, name, *rows):
    (folder / name).write_text("\n".join(["name,id", *rows]), encoding="utf-8")
    return ["--lang", "en", "--roster", folder / name]


def answers(phone):
    export = read_export(phone.open("mine").press("export").download)
    return export.owners, len(export.events)


def test_a_name_goes_to_another_phone_by_its_code_or_by_the_teacher(room):
    first, teacher = room.phone("علی"), room.teacher()
    first.open("drill-captures-1").press("nothing")
    second = room.phone()
    assert "Type a name first" in second.press("name", "\u200c ..").press("join").text
    second.press("name", " علي ").press("join")
    assert "not your own code" in second.press("own-code", "0000").press("enter").text
    second.press("own-code", first.own_code).press("enter")
    assert answers(second.on("home")) == (["علی"], 1) and second.own_code == ""

    number = first.on("join").press(f"pick:{room.key_of('علی')}").press("knock").text.split()[-2]
    assert f"with number {number} Another phone is using" in teacher.sees("asks to come in").text
    teacher.press(next(key for key in teacher.offered() if key.startswith("let-in")))
    assert answers(first.on("drill-captures-1")) == (
        ["علی"],
        1,
    )
    assert answers(second.on("join").join("Sara")) == (["Sara"], 0)


def test_the_teacher_renames_removes_and_locks(room):
    ana, bea, teacher = room.phone("Ana"), room.phone("Bea"), room.teacher().at_desk("pupils")
    ana.open("drill-captures-1").press("nothing")
    key, code = room.key_of("Ana"), ana.own_code
    teacher.press(f"edit:{key}").press("new-name", "bea").press("save-name")
    assert "called Bea already" in teacher.text
    teacher.press("new-name", "Ana Ruiz").press("save-name")
    assert answers(ana) == (["Ana Ruiz"], 1)
    teacher.press(f"edit:{key}").press(f"remove:{key}")
    assert "was removed" in ana.on("join").press("name", "Ana Ruiz").press("join").text
    teacher.press(f"restore:{key}").press("tab:entrance").press("new-code").press("lock:1")
    assert room.get(f"/{room.code}")[0] == 403
    room.restart()
    late = room.phone().sees("locked").press("name", "Ana Ruiz").press("join")
    assert "enter" not in late.offered()
    bea.connect()
    assert bea.page["name"] == "home"
    room.teacher().press("lock:0")
    late.press("join").press("own-code", code).press("enter")
    assert answers(late.on("home")) == (["Ana Ruiz"], 1)


def test_the_list_asks_who_is_who_and_shows_no_whole_id(tmp_path):
    listed = roster(tmp_path, "7b.csv", "Sara Ahmadi,40012345", "Ali,40012777", "Ali,40012888")
    with Running(tmp_path, *listed) as room:
        sara, ali = room.phone(), room.phone()
        assert "Ali (…777) Ali (…888)" in ali.text and "40012" not in "".join(ali.heard)
        assert "Yes, I am Sara Ahmadi" in sara.press("name", "Sara").press("join").text
        sara.press(f"claim:{room.key_of('Sara Ahmadi')}").on("home")
        assert "Your own code" in ali.press(f"pick:{room.key_of('Sara Ahmadi')}").text
        ali.press("back").press("name", "ali").press("join")
        assert sum(key.startswith("claim:") for key in ali.offered()) == 2

        teacher = room.teacher().press("tab:quiz").press("start-quiz")
        asked = room.sheet_of("Sara Ahmadi").paper.questions[0]
        answer(sara.on("quiz"), asked, asked.answer)
        teacher.confirm("close-quiz").press("release")
        link = re.search(
            r'src="(/feedback/[^"]+)"', sara.until(lambda: "<iframe" in sara.html).html
        )
        page = room.get(link[1], Cookie=sara.cookie)[2]
        assert "Score: 1 of 10" in page and "40012" not in page + "".join(sara.heard)


def test_each_class_keeps_its_own_progress_from_week_to_week(tmp_path):
    one = roster(tmp_path, "7a.csv", "Ana,1", "Bea,2", "Cai,3")
    other = roster(tmp_path, "7b.csv", "Ana,1", "Dora,2", "Eli,3")
    with Running(tmp_path, *one) as room:
        ana, first = room.phone("Ana"), (room.teachers_link, room.pupils_link)
        ana.open("drill-captures-1").press("nothing")
        room.arguments = other
        room.restart()
        assert room.pupils_link != first[1] and room.get("/en/", Cookie=ana.cookie)[0] == 403
        namesake = room.phone("Ana")
        assert answers(namesake) == (["Ana"], 0)

        room.teacher().press("class", "7a").press("change-class:7a").sees("In the room: 0")
        with pytest.raises(ConnectionError):
            namesake.until(lambda: False)
        room.arguments = roster(tmp_path, "again.csv", "Abe,1", "Ana,2", "Bea,3", "Cai,4")
        room.restart()
        assert (room.teachers_link, room.pupils_link) == first and "Abe" in room.phone().text
        ana.connect()
        assert answers(ana) == (["Ana"], 1)


def test_closing_the_room_ends_the_command(room):
    teacher = room.teacher().press("ask-close")
    teacher.send(board=next(iter(teacher.boards)), key="close")
    assert room.process.wait(30) == 0
