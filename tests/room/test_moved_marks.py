"""Marks from paper and marks that the teacher changed, as work changes hands."""

import re

import pytest

from escoba.classroom.grading.rulings import change_mark
from tests.classroom.classes.test_folders import marks
from tests.classroom.school import SAMPLES
from tests.room.test_corrections import (
    ANA,
    BIJAN,
    both,
    closed_quiz,
    editing,
    listed_room,
    move,
    pressing,
    start_quiz,
    undo,
    work,
)


@pytest.fixture
def room(tmp_path):
    return listed_room(tmp_path)


def paper(room, name, wrong=""):
    teacher = room.teacher.at_desk("grade").press("pupil", room.key_of(name))
    return teacher.press("wrong", wrong).press("save-marks")


def sent(room, name):
    pages = room.live.home.feedback(room.key_of(name)).glob("*.html")
    return [re.search(r"Score: (\d+)", page.read_text())[1] for page in pages]


def answer_who(teacher, key):
    return teacher.press(next(k for k in teacher.offered() if re.fullmatch(f"who:.*:{key}", k)))


def test_marks_from_the_desk_are_told_apart_when_equal_and_known_when_corrected(room):
    folder = closed_quiz(room)
    for name in (ANA, BIJAN):
        room.teacher.press("pupil", room.key_of(name)).press("save-marks")
    move(room, ANA, BIJAN)
    undo(room)
    assert both(folder) == (10, 10)
    move(room, ANA, "Sara Ahmady")
    room.teacher.press("tab:quiz").press("pupil", room.key_of("Sara Ahmady")).press("mark:2")
    room.teacher.press("save-marks")
    undo(room)
    assert marks(folder) == {"Sara Ahmady": None, ANA: 9, BIJAN: 10}


def test_a_changed_mark_goes_with_its_work_and_not_to_the_next_work_of_that_pupil(room):
    folder = closed_quiz(room)
    room.teacher.press("pupil", room.key_of(ANA)).press("save-marks")
    change_mark(folder, room.key_of(ANA), "4")
    move(room, ANA, BIJAN)
    room.teacher.press("tab:quiz").press("pupil", room.key_of(ANA)).press("mark:2")
    room.teacher.press("save-marks")
    assert both(folder) == (9, 4)
    change_mark(folder, room.key_of(ANA), "6")
    move(room, ANA, BIJAN, "swap")
    assert both(folder) == (4, 6)
    undo(room)
    assert both(folder) == (6, 4)


def test_feedback_that_was_sent_follows_every_change_of_a_mark(room):
    folder, teacher = closed_quiz(room), room.teacher
    (sheet := folder / "teacher/marks-2.csv").write_text("name,total\nBijan Rad,7")
    teacher.press("pupil", room.key_of(ANA)).press("save-marks").press("release")
    assert (sent(room, ANA), sent(room, BIJAN)) == (["10"], ["7"])
    teacher.press("pupil", room.key_of(ANA)).press("mark:2").press("save-marks")
    assert sent(room, ANA) == ["9"]
    teacher.press("pupil", room.key_of(ANA)).press("unmark")
    assert sent(room, ANA) == []
    sheet.write_text("name,total\nBijan Rad,3")
    teacher.at_desk("grade").press("grade")
    assert sent(room, BIJAN) == ["3"]


def test_a_moved_row_of_the_teachers_own_sheet_stays_moved_when_corrected(room):
    folder = closed_quiz(room)
    (folder / "teacher/marks-2.csv").write_text("name,total\nAna Rey,7")
    move(room, ANA, BIJAN)
    (folder / "teacher/marks-2.csv").write_text("name,total\nAna Rey,8")
    assert both(folder) == (None, 8)
    undo(room)
    assert both(folder) == (8, None)


def test_a_sheet_that_is_opened_again_does_not_double_moved_marks(room):
    folder = closed_quiz(room)
    room.teacher.upload("marks", "m.csv", b"name,total\nAna Rey,7")
    move(room, ANA, BIJAN)
    room.teacher.press("tab:quiz").upload("marks", "m.csv", b"name,total\nAna Rey,7")
    assert both(folder) == (None, 7) and "enter theirs above" in room.teacher.text


@pytest.mark.parametrize(("wrong", "score"), [("1 2 3 4", 6), ("1", 9), ("1 2", 8)])
@pytest.mark.parametrize("merged", [False, True])
def test_typing_settles_two_marks_and_an_undo_still_parts_them(room, merged, wrong, score):
    folder = closed_quiz(room)
    paper(room, ANA, "1"), paper(room, BIJAN, "1 2 3 4")
    editing(room, ANA, BIJAN).press("merge") if merged else move(room, ANA, BIJAN)
    assert marks(folder)[BIJAN] is None
    paper(room, BIJAN, wrong)
    assert marks(folder)[BIJAN] == score
    undo(room)
    assert both(folder) == (9, 8 if score == 8 else 6)


def test_a_changed_mark_belongs_to_the_work_that_counts(room):
    folder = start_quiz(room)
    work(room, room.arrive(ANA), ANA, range(2))
    room.teacher.press("tab:quiz").confirm("close-quiz")
    paper(room, BIJAN, "1 2")
    move(room, ANA, BIJAN)
    change_mark(folder, room.key_of(BIJAN), "9")
    undo(room)
    assert both(folder) == (2, 9)


def test_a_changed_mark_ends_with_its_paper_and_is_named_while_it_stands(room):
    folder = closed_quiz(room)
    paper(room, ANA, "1 2")
    change_mark(folder, room.key_of(ANA), "9")
    assert "7 of 10. The mark of Ana Rey is set to 9" in paper(room, ANA, "1 2 3").text
    room.teacher.press("pupil", room.key_of(ANA)).press("unmark")
    paper(room, ANA, "1-7")
    change_mark(folder, room.key_of(BIJAN), "0")
    assert "own-code" in room.phone("new").press(f"pick:{room.key_of(BIJAN)}").offered()
    assert "so their work does not count" in paper(room, BIJAN).press("grade").text
    assert both(folder) == (3, 0)


def test_a_corrected_sheet_does_not_cross_marks_that_were_swapped(room):
    folder, sheet = closed_quiz(room), "name,total\nAna Rey,{}\nBijan Rad,4\nSara Ahmady,{}"
    room.teacher.upload("marks", "m.csv", sheet.format(7, 5).encode())
    move(room, ANA, BIJAN, "swap")
    room.teacher.press("tab:quiz").upload("marks", "m.csv", sheet.format(8, 6).encode())
    assert marks(folder) == {"Sara Ahmady": 6, ANA: 4, BIJAN: 7}
    assert room.teacher.text.count("enter theirs above") == 2


def test_a_similar_name_in_an_opened_sheet_is_asked_about(room):
    folder = closed_quiz(room)
    room.teacher.upload("marks", "m.csv", b"name,total\nAnna Rey,7\nBijan Rad,4")
    assert "Who is “Anna Rey”?" in room.teacher.text and both(folder) == (None, None)
    answer_who(room.teacher, room.key_of(ANA))
    assert both(folder) == (7, 4)


def test_a_wrong_answer_is_forgotten_though_a_quiz_was_made_and_returned_under_it(room):
    newer = b"name\nSara Ahmady\nAnna Rey\nBijan Rad"
    answer_who(room.teacher.upload("roster", "7A.csv", newer), room.key_of(ANA))
    folder = closed_quiz(room)
    (folder / "teacher/marks-2.csv").write_text("name,total\nAnna Rey,3")
    room.teacher.press("release")
    assert sent(room, "Anna Rey") == ["3"]
    pressing(room.teacher.at_desk("pupils"), "undo")
    assert marks(folder)[ANA] is None and sent(room, ANA) == []
    assert "Who is “Anna Rey”?" in room.teacher.upload("roster", "7A.csv", newer).text


def test_the_stored_marks_and_choices_open_whole():
    assert marks(SAMPLES / "quiz-with-choices-2") == {"Sara Ahmady": None, ANA: 1, BIJAN: 3.5}
