"""One class is corrected on a second laptop, and is then brought home."""

import pytest

from escoba.classroom.book.keeping import bring_in, pack
from escoba.classroom.class_list.person import Person
from escoba.classroom.classes.folders import Classes
from escoba.classroom.grading.choices import DROPPED
from escoba.classroom.grading.rulings import change_mark, rule_on
from escoba.classroom.quiz.key import read_key
from tests.classroom.classes.test_folders import marks
from tests.classroom.school import sit
from tests.room.correcting import (
    ANA,
    BIJAN,
    answer_who,
    both,
    closed_quiz,
    editing,
    grading,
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

SARA = "Sara Ahmady"


@pytest.fixture
def home(tmp_path):
    return listed_room(tmp_path / "home")


def packed(room):
    return pack(room.pages.room.course)[0]


def bring(room, data):
    return " ".join(map(str, bring_in(room.pages.room.classes, data)))


def copy_of(home):
    (course := home.pages.room.course.with_name("away")).mkdir()
    bring_in(Classes(course), packed(home))
    return Class(course)


def test_a_moved_hand_in_arrives_with_its_move(home, tmp_path):
    rule_on(folder := closed_quiz(home), 1, DROPPED)
    away, file = copy_of(home), sit(read_key(folder).papers[1], tmp_path)
    away.teacher.at_desk("grade").upload("hand-ins", file.name, file.read_bytes())
    move(away, ANA, BIJAN)
    bring(home, packed(away))
    assert both(folder) == (None, 9)


@pytest.mark.parametrize("moved_at_home", [False, True])
def test_a_move_and_the_right_pupils_own_paper_arrive_together(home, moved_at_home):
    folder = closed_quiz(home)
    paper(home, ANA, "1 2 3")
    if moved_at_home:
        move(home, ANA, BIJAN)
    away = copy_of(home)
    if not moved_at_home:
        move(away, ANA, BIJAN)
    paper(away, ANA, "1-8")
    change_mark(away.live.home.quizzes / folder.name, away.key_of(ANA), "3")
    bring(home, packed(away))
    assert both(folder) == (3, 7)


def test_rulings_are_joined_and_feedback_follows_but_no_mark_here_is_replaced(home):
    folder = closed_quiz(home)
    paper(home, ANA, "1 2").press("tab:quiz").press("release")
    there = copy_of(home).live.home.quizzes / folder.name
    rule_on(there, 1, DROPPED), rule_on(folder, 2, DROPPED)
    for name in (BIJAN, SARA):
        change_mark(there, home.key_of(name), "7")
    paper(home, SARA, "6-10")
    bring(home, pack(there.parents[3])[0])
    assert marks(folder) == {SARA: 3, ANA: 8, BIJAN: 7}
    assert "8 of 8" in next(home.live.home.feedback(home.key_of(ANA)).iterdir()).read_text()


def test_an_older_file_brings_back_nothing_that_was_undone(home):
    folder = closed_quiz(home)
    paper(home, ANA, "1")
    move(home, ANA, BIJAN)
    rule_on(folder, 1, DROPPED), change_mark(folder, home.key_of(SARA), "5")
    older = packed(home)
    undo(home), rule_on(folder, 1, None), change_mark(folder, home.key_of(SARA), None)
    assert "what is here was kept" in bring(home, older)
    assert marks(folder) == {SARA: None, ANA: 9, BIJAN: None}


def test_the_quiz_of_a_pupil_who_was_merged_there_is_the_classs_own(home):
    away = copy_of(home)
    phone, there = away.arrive("Annie"), start_quiz(away)
    work(away, phone, "Annie", range(4))
    editing(away, "Annie", ANA).press("merge")
    bring(home, packed(away))
    folder = home.live.home.quizzes / there.name
    assert read_key(folder).home and marks(folder) == {SARA: None, ANA: 4, BIJAN: None}


def test_a_pupil_who_was_typed_on_both_is_pointed_out(home):
    away = copy_of(home)
    home.live.home.add(Person("Zal Nouri")), away.live.home.add(Person("Zal Nouri", "4409"))
    bring(home, packed(away))
    assert home.teacher.at_desk("pupils").sees("may be one pupil").text.count("may be one") == 1


def test_a_move_of_work_that_was_done_in_the_room_arrives_with_the_answers_since(home):
    folder = start_quiz(home)
    work(home, home.arrive(ANA), ANA, range(3))
    home.teacher.press("tab:quiz").confirm("close-quiz")
    move(away := copy_of(home), ANA, BIJAN)
    away.live.start_quiz(away.live.home.quizzes / folder.name)
    work(away, away.phone(ANA), BIJAN, [3])
    bring(home, packed(away))
    assert both(folder) == (None, 4)


def test_feedback_and_an_open_room_follow_a_move_and_what_stayed_is_named(home):
    phone = home.arrive(ANA).open("drill-captures-1").press("nothing")
    folder = start_quiz(home)
    work(home, phone, ANA, range(6))
    home.teacher.press("tab:quiz").confirm("close-quiz").press("release")
    move(away := copy_of(home), ANA, BIJAN)
    assert (
        "kept: Ana Rey"
        in home.teacher.at_desk("pupils").upload("bring-all", "a", packed(away)).text
    )
    assert (sent(home, ANA), sent(home, BIJAN)) == ([], ["6"])
    home.live.start_quiz(folder)
    work(home, phone, ANA, [0])
    assert both(folder) == (1, 6)


def test_an_open_room_goes_on_from_answers_that_were_given_on_the_other_laptop(home):
    folder, phone = start_quiz(home), home.arrive(ANA)
    work(home, phone, ANA, range(3))
    (away := copy_of(home)).live.start_quiz(there := away.live.home.quizzes / folder.name)
    work(away, away.phone(ANA), ANA, range(3, 8))
    bring(home, packed(away))
    assert "change" in phone.on("quiz").press("go:8").offered()
    work(home, phone, ANA, [8])
    bring(away, packed(home))
    assert both(folder) == both(there) == (9, None)


def test_an_older_file_does_not_bring_back_an_answer_that_was_undone(home):
    ((folder := closed_quiz(home)) / "teacher/marks-2.csv").write_text("name,total\nAnna Rey,7")
    answer_who(grading(home), home.key_of(ANA))
    older = packed(home)
    pressing(home.teacher, "unsay:")
    bring(home, older)
    assert both(folder) == (None, None)
