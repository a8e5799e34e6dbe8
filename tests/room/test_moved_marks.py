"""Marks from paper and marks that the teacher changed, as work changes hands."""

import pytest

from escoba.classroom.class_list.person import Person
from tests.classroom.school import graded, marks
from tests.room.correcting import (
    ANA,
    BIJAN,
    answer_who,
    both,
    change_mark,
    closed_quiz,
    editing,
    feedback_of,
    grading,
    handing_in,
    listed_room,
    move,
    paper,
    pressing,
    sent,
    start_quiz,
    undo,
    work,
)
from tests.room.direct import Class


@pytest.fixture
def room(tmp_path):
    return listed_room(tmp_path)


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
    assert "Undo that one first" in undo(room, "Work was moved").text
    undo(room), undo(room)
    assert marks(folder) == {"Sara Ahmady": None, ANA: 10, BIJAN: 10}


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
    pressing(teacher, "discard:")
    assert sent(room, ANA) == []
    sheet.write_text("name,total\nBijan Rad,3")
    teacher.at_desk("grade").press("grade")
    assert sent(room, BIJAN) == ["3"]


def test_a_sheet_that_is_opened_again_does_not_double_moved_marks(room):
    folder = closed_quiz(room)
    room.teacher.upload("marks", "m.csv", b"name,total\nAna Rey,7")
    move(room, ANA, BIJAN)
    room.teacher.press("tab:quiz").upload("marks", "m.csv", b"name,total\nAna Rey,7")
    assert both(folder) == (None, 7) and "Nothing in it is new" in room.teacher.text


@pytest.mark.parametrize(("wrong", "score"), [("1 2 3 4", 6), ("1", 9), ("1 2", 8)])
@pytest.mark.parametrize("merged", [False, True])
def test_typing_settles_two_marks_and_an_undo_still_parts_them(room, merged, wrong, score):
    folder = closed_quiz(room)
    paper(room, ANA, "1"), paper(room, BIJAN, "1 2 3 4")
    editing(room, ANA, BIJAN).press("merge") if merged else move(room, ANA, BIJAN)
    assert marks(folder)[BIJAN] == 6 and graded(folder).questions
    paper(room, BIJAN, wrong)
    assert marks(folder)[BIJAN] == score
    undo(room), undo(room)
    assert both(folder) == (9, 6)


def test_a_changed_mark_belongs_to_the_work_that_counts(room):
    folder = start_quiz(room)
    work(room, room.arrive(ANA), ANA, range(2))
    room.teacher.press("tab:quiz").confirm("close-quiz")
    paper(room, BIJAN, "1 2")
    move(room, ANA, BIJAN)
    change_mark(folder, room.key_of(BIJAN), "9")
    undo(room, "Work was moved")
    assert both(folder) == (2, 9)


def test_marks_that_are_typed_take_the_place_of_a_mark_that_was_set(room):
    folder = closed_quiz(room)
    paper(room, ANA, "1 2")
    change_mark(folder, room.key_of(ANA), "9"), change_mark(folder, room.key_of(BIJAN), "0")
    assert "own-code" in room.phone("new").press(f"pick:{room.key_of(BIJAN)}").offered()
    assert "Has now: 9 of 10" in grading(room).press("pupil", room.key_of(ANA)).text
    paper(room, ANA, "1-7"), paper(room, BIJAN)
    assert both(folder) == (3, 10) and not graded(folder).questions


def test_a_corrected_sheet_does_not_cross_marks_that_were_swapped(room):
    folder, sheet = closed_quiz(room), "name,total\nAna Rey,{}\nBijan Rad,4\nSara Ahmady,{}"
    room.teacher.upload("marks", "m.csv", sheet.format(7, 5).encode())
    move(room, ANA, BIJAN, "swap")
    room.teacher.press("tab:quiz").upload("marks", "m.csv", sheet.format(8, 6).encode())
    assert marks(folder) == {"Sara Ahmady": 6, ANA: 4, BIJAN: None}
    answer_who(
        room.teacher.sees("Bijan Rad (0012345603) had 7, and now has no mark"), room.key_of(BIJAN)
    )
    assert both(folder) == (4, 8)


def test_a_similar_name_in_an_opened_sheet_is_asked_about(room):
    folder = closed_quiz(room)
    room.teacher.upload("marks", "m.csv", b"name,total\nAnna Rey,7\nBijan Rad,4")
    assert "Whose is this?" in room.teacher.text and both(folder) == (None, 4)
    answer_who(room.teacher, room.key_of(ANA))
    assert both(folder) == (7, 4)


def test_rows_under_a_name_that_two_pupils_have_are_asked_about_one_by_one(room):
    other = room.live.home.add(Person(ANA, "0012345609"), {f"{ANA} (0012345609)": ""})
    folder = closed_quiz(room)
    (folder / "teacher/marks-2.csv").write_text("name,total\nAna Rey,7\nAna Rey,7")
    answer_who(answer_who(grading(room), room.key_of(ANA)), other.uid)
    assert [each.score for each in graded(folder).results] == [None, 7, None, 7]


def test_a_question_that_is_left_open_takes_no_other_pupils_marks(room):
    folder = closed_quiz(room)
    teacher = room.teacher.press("pupil-name", "Anna Rey").press("wrong", "1-6").press("save-marks")
    answer_who(teacher.press("wrong", "1"), room.key_of(ANA))
    assert both(folder) == (4, None)
    teacher.press("pupil-name", "Bijen Rad").press("save-marks").sees("Who is")
    assert "Who is" not in teacher.press("pupil", room.key_of(ANA)).text


def test_an_answer_about_a_sheet_in_the_folder_can_be_undone(room):
    folder = closed_quiz(room)
    (folder / "teacher/marks-2.csv").write_text("name,total\nAnna Rey,7")
    answer_who(grading(room), room.key_of(ANA)).press("tab:quiz").press("release")
    assert both(folder) == (7, None) and sent(room, ANA) == ["7"]
    assert "Whose is this?" in pressing(grading(room), "undo:").text
    assert both(folder) == (None, None) and sent(room, ANA) == []


def test_a_set_mark_counts_for_a_pupil_who_has_no_paper(room):
    folder = closed_quiz(room)
    change_mark(folder, room.live.home.add(Person("Zal Nouri")).uid, "8")
    assert marks(folder)["Zal Nouri"] == 8


def test_a_paper_that_was_made_after_the_marks_is_not_in_the_feedback(room):
    closed_quiz(room)
    late = room.live.home.add(Person("Zal Nouri"))
    paper(room, late.name, "1").press("give-papers").press("tab:quiz").press("release")
    [page] = feedback_of(room, late.name)
    assert sent(room, late.name) == ["9"] and 'class="question"' not in page


def test_a_choice_among_work_goes_with_it_and_yields_to_new_marks(room, tmp_path):
    folder = closed_quiz(room)
    handing_in(room, folder, tmp_path)
    pressing(paper(room, ANA, "1-7"), "use:")
    move(room, ANA, BIJAN)
    assert both(folder) == (None, 10)
    paper(room, BIJAN, "1 2")
    assert both(folder) == (None, 8)


def test_a_removed_hand_in_goes_back_with_its_move(room, tmp_path):
    folder = closed_quiz(room)
    handing_in(room, folder, tmp_path)
    move(room, ANA, BIJAN)
    pressing(grading(room), "discard:")
    undo(room, "Work was moved")
    pressing(grading(room), "restore:")
    assert both(folder) == (10, None)


def test_a_similar_name_in_a_class_without_a_list_may_be_a_new_pupil(tmp_path):
    room = Class(tmp_path)
    room.teacher.at_desk("make").press("forms", "2").press("make")
    teacher = grading(room).upload("marks", "m.csv", b"name,total\nAna Rey,7")
    pressing(teacher.upload("marks", "late.csv", b"name,total\nAnna Rey,3\nZal Nouri,5"), "new:")
    [folder] = room.live.home.quizzes.iterdir()
    assert marks(folder) == {ANA: 7, "Zal Nouri": 5, "Anna Rey": 3}
