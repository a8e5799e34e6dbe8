"""Work was moved to a classmate, and then another version of it comes."""

import pytest

from escoba.classroom.class_list.person import Person
from escoba.classroom.desk import corrections
from escoba.cli import main
from tests.classroom.school import marks
from tests.room.correcting import (
    ANA,
    BIJAN,
    answer_who,
    both,
    change_mark,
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

ASKED = "Earlier work under this name was moved"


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
    assert both(folder) == (None, 4) and "waits for your word" in room.teacher.press("grade").text
    assert "Whose is" not in answer_who(room.teacher, whose and room.key_of(whose)).text
    assert both(folder) == scores
    undo(room, "You said|set aside"), undo(room, "Work was moved")
    assert both(folder) == (4, None)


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


def test_a_changed_mark_outlasts_a_corrected_row_and_its_sheet(room):
    sheet = with_row(folder := closed_quiz(room), "Ana Rey,7")
    change_mark(folder, room.key_of(ANA), "9")
    with_row(folder, "Ana Rey,8")
    move(room, ANA, BIJAN)
    sheet.unlink()
    assert both(folder) == (None, 9)


@pytest.mark.parametrize(
    ("file", "mark", "waiting", "whose", "scores"),
    [
        ("marks-2.csv", 8, None, BIJAN, (None, 8)),
        ("marks-2.csv", 3, None, ANA, (3, None)),
        ("marks-late.csv", 6, 7, ANA, (6, 7)),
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
    assert status == 2
    option = next(line for line in said.splitlines() if "--same" in line and BIJAN in line)
    main([*command, "--same", *option.split('"')[1::2]])
    assert both(folder) == (None, 8)


def test_a_sheet_that_is_put_right_after_a_move_doubles_nothing(room):
    with_row(folder := closed_quiz(room), "Ana Rey,10")
    move(room, ANA, BIJAN)
    with_row(folder, "Ana Rey,10", "marks-2 - Copy.csv")
    assert both(folder) == (None, 10)
    with_row(folder, "Bijan Rad,10\nAna Rey,9")
    answer_who(grading(room).sees(ASKED), room.key_of(ANA))
    assert both(folder) == (9, 10)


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
