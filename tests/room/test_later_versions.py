"""Work was moved to a classmate, and then another version of it comes."""

import pytest

from escoba.classroom.class_list.person import Person
from escoba.classroom.desk import corrections
from escoba.classroom.grading.rulings import change_mark
from escoba.cli import main
from tests.classroom.classes.test_folders import marks
from tests.room.correcting import (
    ANA,
    BIJAN,
    answer_who,
    both,
    closed_quiz,
    grading,
    handing_in,
    listed_room,
    move,
    move_only,
    pressing,
    sent,
    start_quiz,
    undo,
    work,
)

ASKED = "Work under the name of Ana Rey was moved to Bijan Rad."


@pytest.fixture
def room(tmp_path):
    return listed_room(tmp_path)


def first(count):
    return lambda place, asked: asked.answer if place < count else ...


def with_row(folder, row, name="marks-2.csv"):
    (sheet := folder / "teacher" / name).write_text(f"name,total\n{row}")
    return sheet


@pytest.mark.parametrize(("whose", "scores"), [(ANA, (7, 4)), (BIJAN, (None, 7)), ("", (None, 4))])
def test_a_later_copy_counts_for_nobody_until_the_teacher_says(room, tmp_path, whose, scores):
    folder = closed_quiz(room)
    handing_in(room, folder, tmp_path, first(4))
    move(room, ANA, BIJAN)
    assert ASKED in handing_in(room, folder, tmp_path, first(7)).text
    assert both(folder) == (None, 4) and "First say who" in room.teacher.press("grade").text
    assert "Whose is" not in answer_who(room.teacher, whose and room.key_of(whose)).text
    assert both(folder) == scores
    undo(room)
    assert both(folder) == (7, None)


def test_a_copy_that_the_teacher_left_where_it_was_is_not_asked_about(room, tmp_path):
    folder = closed_quiz(room)
    handing_in(room, folder, tmp_path, first(4)), handing_in(room, folder, tmp_path, first(7))
    move_only(room, ANA, BIJAN, "4 answers")
    assert both(folder) == (7, 4) and "Whose is" not in grading(room).text


def test_a_moved_row_keeps_its_move_and_its_changed_mark_under_other_names(room):
    sheet = with_row(folder := closed_quiz(room), "Ana Rey,7")
    move(room, ANA, BIJAN)
    change_mark(folder, room.key_of(BIJAN), "9")
    corrections.rename(room.live.home, room.key_of(ANA), Person("Ana Ruiz"))
    sheet.unlink(), with_row(folder, "Ana Ruiz,7", "marks final.csv")
    assert marks(folder) == {"Sara Ahmady": None, "Ana Ruiz": None, BIJAN: 9}


def test_a_changed_mark_outlasts_a_corrected_row_and_is_named_when_the_row_is_gone(room):
    sheet = with_row(folder := closed_quiz(room), "Ana Rey,7")
    change_mark(folder, room.key_of(ANA), "9")
    sheet.unlink(), (sheet := with_row(folder, "Ana Rey,8", "marks final.csv"))
    move(room, ANA, BIJAN)
    assert both(folder) == (None, 9) and "no longer counts" not in grading(room).press("grade").text
    sheet.unlink()
    assert "no longer counts" in grading(room).press("grade").text


@pytest.mark.parametrize(
    ("file", "mark", "waiting", "whose", "scores"),
    [
        ("marks-2.csv", 8, None, BIJAN, (None, 8)),
        ("marks-2.csv", 3, None, ANA, (3, None)),
        ("marks-2 - Copy.csv", 7, 7, BIJAN, (None, 7)),
        ("marks-late.csv", 7, 7, ANA, (7, 7)),
    ],
)
def test_another_row_under_a_name_whose_row_was_moved(room, file, mark, waiting, whose, scores):
    with_row(folder := closed_quiz(room), "Ana Rey,7")
    move(room, ANA, BIJAN)
    with_row(folder, f"Ana Rey,{mark}", file)
    assert both(folder) == (None, waiting)
    answer_who(grading(room).sees(ASKED), room.key_of(whose))
    assert both(folder) == scores


def test_the_command_refuses_and_takes_the_option_that_it_names(room, tmp_path, capsys):
    with_row(folder := closed_quiz(room), "Ana Rey,7")
    move(room, ANA, BIJAN)
    with_row(folder, "Ana Rey,8")
    command = ["quiz", "grade", str(folder), "--out", str(tmp_path / "grades.csv")]
    status, said = main(command), capsys.readouterr().err
    assert status == 2 and ASKED in said
    option = next(line for line in said.splitlines() if "--same" in line and BIJAN in line)
    main([*command, "--same", *option.split('"')[1::2]])
    assert both(folder) == (None, 8)


def test_a_pupils_own_row_is_not_taken_for_the_equal_one_that_was_moved(room):
    with_row(folder := closed_quiz(room), "Ana Rey,10")
    move(room, ANA, BIJAN)
    with_row(folder, "Bijan Rad,10\nAna Rey,10")
    answer_who(grading(room).sees("marks-2.csv, row 3 (10 of 10)"), room.key_of(ANA))
    assert both(folder) == (10, 10)


def test_an_answer_outlasts_a_new_name_but_not_the_move_that_raised_it(room, tmp_path):
    folder = closed_quiz(room)
    handing_in(room, folder, tmp_path, first(4))
    corrections.rename(room.live.home, room.key_of(ANA), Person("Ana Ruiz"))
    move(room, "Ana Ruiz", BIJAN)
    answer_who(handing_in(room, folder, tmp_path, first(7)), room.key_of(BIJAN))
    corrections.rename(room.live.home, room.key_of("Ana Ruiz"), Person(ANA))
    assert both(folder) == (None, 7)
    undo(room), undo(room)
    move_only(room, "Ana Ruiz", "Sara Ahmady", "4 answers")
    assert marks(folder) == {"Sara Ahmady": 4, "Ana Ruiz": 7, BIJAN: None}


def test_a_file_of_a_paper_that_was_moved_in_the_room(room, tmp_path):
    folder, phone = start_quiz(room), room.arrive(ANA)
    work(room, phone, ANA, range(2))
    move(room, ANA, BIJAN)
    sheet = room.live.agenda.quiz.sheet(room.live.pupil(room.key_of(BIJAN)), ANA)
    sheet.answers[2] = sheet.paper.questions[2].answer
    room.teacher.press("tab:quiz").confirm("close-quiz").upload("hand-ins", "a", sheet.hand_in())
    assert both(folder) == (None, 3) and ASKED not in room.teacher.text
    assert ASKED in handing_in(room, folder, tmp_path).text and both(folder) == (None, 3)


def test_feedback_comes_back_with_the_work(room, tmp_path):
    handing_in(room, closed_quiz(room), tmp_path).press("tab:quiz").press("release")
    pressing(room.teacher, "discard:")
    assert sent(room, ANA) == []
    pressing(room.teacher, "restore:")
    assert sent(room, ANA) == ["10"]
