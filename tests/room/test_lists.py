"""Class lists that the teacher opens, reads again or undoes, while the room is open."""

import pytest

from tests.classroom.school import marks
from tests.room.correcting import (
    ANA,
    BIJAN,
    LIST,
    closed_quiz,
    listed_room,
    undo,
)
from tests.room.direct import Class


@pytest.fixture
def room(tmp_path):
    return listed_room(tmp_path)


@pytest.mark.parametrize("line", ["{} 00123456{}", "00123456{1} - {0}", "{} (00123456{})"])
def test_an_id_that_is_typed_beside_a_name_reaches_no_phone(tmp_path, line):
    room = Class(tmp_path)
    typed = "\n".join(line.format(*each) for each in ((ANA, "01"), ("سارا احمدی", "02")))
    room.teacher.at_desk("pupils").type_list(typed)
    assert [pupil.id for pupil in room.live.roster.pupils] == ["0012345601", "0012345602"]
    room.teacher.press("late-name", line.format(BIJAN, "03")).press("late").sees("holds an id")
    assert ANA in room.phone("new").text and "00123456" not in room.phone("newer").html


def test_a_second_classs_list_is_not_merged_into_the_first(room):
    first = room.live
    room.teacher.take_list("7B.csv", b"name\nXavi\nYara\nAna Rey").sees("another class")
    room.teacher.press("list-class").sees("Xavi Change")
    one, other = (home.read().roster for home in room.pages.room.classes.survey().whole[::-1])
    assert len(one.everyone) == len(other.everyone) == 3 and room.live is first
    assert not one.by_uid.keys() & other.by_uid.keys()


@pytest.mark.parametrize("later", [False, True])
def test_a_wrong_answer_about_a_list_is_undone_and_asked_again(room, tmp_path, later):
    folder, before = closed_quiz(room), room.live.roster
    (folder / "teacher/marks-2.csv").write_text("name,total\nAna Rey,7")
    assert marks(folder)[ANA] == 7
    newer = b"name\nSara Ahmady\nAnna Rey\nBijan Rad\nZal Nouri"
    teacher = room.teacher.at_desk("pupils").take_list("7A.csv", newer)
    teacher.press(
        next(
            key
            for key in teacher.offered()
            if key.endswith(room.key_of(ANA)) and key.startswith("who:")
        )
    )
    assert marks(folder)["Anna Rey"] == 7
    undo(Class(tmp_path) if later else room, "Pupils on it: 4")
    assert room.live.home.read().roster.pupils == before.pupils
    assert marks(folder) == {"Sara Ahmady": None, ANA: 7, BIJAN: None}
    teacher.take_list("7A.csv", newer).sees("Who is “Anna Rey”?")


def test_a_list_that_was_read_by_the_wrong_columns_leaves_no_wrong_ids(room):
    listed = b"name,id,other\nSara Ahmady,1,0012345601\nAna Rey,2,0012345602\nZal Nouri,3,99887"
    teacher = room.teacher.upload("roster", "7A.csv", listed).sees("Ana Rey (2)")
    teacher.press("columns").press("name-column:0").press("id-column", "2")
    teacher.press("read-list").press("take-list")
    ana = room.live.pupil(room.key_of(ANA))
    assert (ana.id, ana.earlier) == ("0012345602", ())


def test_a_list_says_whom_it_does_not_bring_back(room):
    key = room.key_of(ANA)
    teacher = room.teacher.press(f"edit:{key}").press(f"remove:{key}")
    teacher.take_list("7A.csv", LIST.encode()).sees("You removed Ana Rey")
    assert not room.live.pupil(key).is_member


def test_nothing_is_taken_until_the_teacher_has_seen_whom_it_read(room):
    newer = LIST.replace("Ana Rey", "Nasrin Paz").replace(
        "Bijan Rad,0012345603", "Zal Nu,0012345604"
    )
    teacher = room.teacher.upload("roster", "7A.csv", f"{newer}\nKai Wu,\nFor staff only,".encode())
    assert "Read: 3" in teacher.text and "Nasrin Paz (0012345602) (was Ana Rey)" in teacher.text
    assert "will leave the class: Bijan Rad" in teacher.text
    assert "if it is a pupil: Kai Wu For staff only" in teacher.text
    assert [pupil.name for pupil in room.live.roster.pupils][1:] == [ANA, BIJAN]
    teacher.press("row:5").press("row:3").press("take-list").press("list-add")
    assert [pupil.name for pupil in room.live.roster.pupils][1:] == [ANA, BIJAN, "Zal Nu", "Kai Wu"]
