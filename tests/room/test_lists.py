"""Class lists that the teacher opens, reads again or undoes, while the room is open."""

import pytest

from tests.classroom.classes.test_folders import marks
from tests.room.correcting import (
    ANA,
    BIJAN,
    LIST,
    closed_quiz,
    listed_room,
    pressing,
)
from tests.room.direct import Class


@pytest.fixture
def room(tmp_path):
    return listed_room(tmp_path)


@pytest.mark.parametrize("line", ["{} 00123456{}", "00123456{1} - {0}", "{} (00123456{})"])
def test_an_id_that_is_typed_beside_a_name_reaches_no_phone(tmp_path, line):
    room = Class(tmp_path)
    typed = "\n".join(line.format(*each) for each in ((ANA, "01"), ("سارا احمدی", "02")))
    room.teacher.at_desk("pupils").press("names", typed)
    assert [pupil.id for pupil in room.live.roster.pupils] == ["0012345601", "0012345602"]
    room.teacher.press("late-name", line.format(BIJAN, "03")).press("late").sees("holds an id")
    assert ANA in room.phone("new").text and "00123456" not in room.phone("newer").html


def test_a_second_classs_list_is_not_merged_into_the_first(room):
    first = room.live
    room.teacher.upload("roster", "7B.csv", b"name\nXavi\nYara\nAna Rey").sees("another class")
    room.teacher.press("list-class").sees("Xavi Change")
    assert len(first.home.read().roster.everyone) == len(room.live.roster.everyone) == 3
    assert not first.roster.by_key.keys() & room.live.roster.by_key.keys()


@pytest.mark.parametrize("later", [False, True])
def test_a_wrong_answer_about_a_list_is_undone_and_asked_again(room, tmp_path, later):
    folder, before = closed_quiz(room), room.live.roster
    (folder / "teacher/marks-2.csv").write_text("name,total\nAna Rey,7")
    newer = b"name\nSara Ahmady\nAnna Rey\nBijan Rad\nZal Nouri"
    teacher = room.teacher.at_desk("pupils").upload("roster", "7A.csv", newer)
    teacher.press(
        next(
            key
            for key in teacher.offered()
            if key.endswith(room.key_of(ANA)) and key.startswith("who:")
        )
    )
    assert marks(folder)["Anna Rey"] == 7
    if later:
        teacher = Class(tmp_path).teacher.at_desk("pupils").sees("a new list changed: 2")
    pressing(teacher, "undo")
    assert room.live.home.read().roster.pupils == before.pupils and "Undo this" not in teacher.text
    assert marks(folder) == {"Sara Ahmady": None, ANA: 7, BIJAN: None}
    teacher.upload("roster", "7A.csv", newer).sees("Who is “Anna Rey”?")


def test_a_list_that_was_read_by_the_wrong_columns_leaves_no_wrong_ids(room):
    listed = b"name,id,other\nSara Ahmady,1,0012345601\nAna Rey,2,0012345602\nZal Nouri,3,99887"
    teacher = room.teacher.upload("roster", "7A.csv", listed)
    while asked := [key for key in teacher.offered() if key.startswith("who:")]:
        teacher.press(asked[0])
    teacher.press("columns").press("name-column:0").press("id-column", "2")
    teacher.press("first-row", "2").press("read-list")
    ana = room.live.pupil(room.key_of(ANA))
    assert (ana.id, ana.earlier) == ("0012345602", ())


def test_a_list_says_whom_it_does_not_bring_back(room):
    key = room.key_of(ANA)
    teacher = room.teacher.press(f"edit:{key}").press(f"remove:{key}")
    teacher.upload("roster", "7A.csv", LIST.encode()).sees("You removed Ana Rey")
    assert not room.live.pupil(key).is_member


def test_looking_at_the_columns_changes_nothing_and_a_kept_row_makes_nobody_leave(room):
    other = b"name,id\nXavi Po,1111\nYara Li,2222\nZal Nu,3333\nKai Wu,4444\nTotal,"
    teacher = room.teacher.upload("roster", "x.csv", other).press("list-add").press("row:6")
    teacher.press("columns").press("list-cancel")
    assert len(room.live.home.read().roster.pupils) == 8
