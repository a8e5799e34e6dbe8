"""A name goes to another phone in the middle of a lesson or a quiz."""

import pytest

from tests.room.correcting import (
    ANA,
    BIJAN,
    both,
    change_mark,
    grading,
    listed_room,
    move,
    move_only,
    paper,
    pressing,
    sent,
    start_quiz,
    undo,
    work,
)
from tests.room.direct import Class

FIRST = "had this name before"


@pytest.fixture
def room(tmp_path):
    return listed_room(tmp_path)


def let_in(room, device, name=ANA):
    phone = room.phone(device).press(f"pick:{room.key_of(name)}").press("knock")
    pressing(room.teacher, "let-in:")
    return phone


def by_code(room, device):
    phone, key = room.phone(device), room.key_of(ANA)
    return phone.press(f"pick:{key}").press("own-code", room.live.now.own_code(key)).press("enter")


def spoil(phone):
    phone.on("quiz").press("go:1").press("change").press("number", "99").press("confirm")


@pytest.mark.parametrize("arrive", [let_in, by_code])
def test_a_pupil_goes_on_at_another_phone_and_has_one_hand_in(room, arrive):
    folder = start_quiz(room)
    work(room, room.arrive(ANA), ANA, range(4))
    work(room, second := arrive(room, "second"), ANA, [4, 5])
    spoil(second)
    work(room, arrive(room, ANA), ANA, [6])
    assert both(folder) == (6, None) and "7 of 10" in room.teacher.press("tab:quiz").text
    said = room.teacher.confirm("close-quiz").press("grade").text
    assert "7 answers" in said and "Duplicate" not in said and "Count only this" not in said
    assert (
        "More than one phone" in said and "More than one phone" in room.teacher.at_desk("book").text
    )
    assert "More than one" not in pressing(grading(room), "count:").text and both(folder) == (
        6,
        None,
    )
    pressing(grading(room), "discard:")
    assert both(folder) == (None, None)


@pytest.mark.parametrize("arrive", [let_in, by_code])
def test_two_pupils_who_shared_a_name_are_parted_after_the_quiz(room, arrive):
    folder = start_quiz(room)
    work(room, room.arrive(ANA), ANA, range(4))
    work(room, real := arrive(room, "real"), ANA, [4, 5])
    spoil(real)
    room.teacher.press("tab:quiz").confirm("close-quiz")
    change_mark(folder, room.key_of(ANA), "8")
    move_only(room, ANA, BIJAN, "4 answers")
    assert both(folder) == (8, 4)
    change_mark(folder, room.key_of(ANA), None)
    assert both(folder) == (2, 4)
    undo(room), undo(room), undo(room)
    assert both(folder) == (5, None)


def test_both_go_on_with_their_own_answers_once_they_are_parted(room, tmp_path):
    folder, wrong = start_quiz(room), room.arrive(ANA)
    work(room, wrong, ANA, range(4))
    work(room, real := let_in(room, "real"), ANA, [4])
    move_only(room, ANA, BIJAN, FIRST)
    assert "change" not in real.on("quiz").press("go:1").offered()
    work(room, real, ANA, [0])
    work(room, let_in(room, ANA, BIJAN), BIJAN, [9])
    assert both(folder) == (2, 5)
    again = Class(tmp_path)
    work(again, again.phone("real"), ANA, [1])
    assert both(folder) == (3, 5)


def test_an_answer_that_was_begun_stays_with_the_phone_that_loses_the_name(room):
    folder, wrong = start_quiz(room), room.arrive(ANA)
    wrong.on("quiz").press("number", str(room.paper_of(ANA).questions[0].answer))
    work(room, let_in(room, "real"), ANA, [1, 2])
    move_only(room, ANA, BIJAN, FIRST)
    assert both(folder) == (2, 1)


def test_the_days_practice_is_parted_where_the_name_changed_phones(room):
    def practised(name):
        return len(room.progress(name).stored())

    room.arrive(ANA).open("drill-captures-1").press("nothing")
    let_in(room, "real").open("drill-values-1").press("number", "99").press("confirm")
    assert practised(ANA) == 2
    move_only(room, ANA, BIJAN, "had this name before")
    [event] = room.progress(BIJAN).stored()
    assert event["skill"] == "captures" and practised(ANA) == 1


def test_a_swap_of_the_first_phones_answers_leaves_each_their_later_ones(room):
    folder = start_quiz(room)
    work(room, room.arrive(ANA), ANA, range(3)), work(room, room.arrive(BIJAN), BIJAN, range(2))
    work(room, let_in(room, "ana"), ANA, [9])
    work(room, let_in(room, "bijan", BIJAN), BIJAN, range(3, 10))
    move_only(room, ANA, BIJAN, FIRST, how="swap")
    assert both(folder) == (2, 7)  # the fuller of each one's two papers
    paper(room, BIJAN)
    assert "Move each" in move_only(room, ANA, BIJAN, "2 answers", how="swap").text


def test_an_undo_leaves_the_phones_once_the_real_pupil_has_joined(room):
    room.arrive(ANA).open("drill-captures-1").press("nothing")
    move(room, ANA, BIJAN)
    room.phone("real").join(ANA).open("drill-values-1").press("number", "99").press("confirm")
    undo(room)
    held = {device: pupil.name for device, pupil in room.live.home.read().on_device.items()}
    assert held == {"real": ANA, ANA: BIJAN}
    move_only(room, ANA, BIJAN, "had this name before")
    [event] = room.progress(ANA).stored()
    assert event["skill"] == "values"


@pytest.mark.parametrize("same_phone", [True, False])
def test_answers_that_were_removed_leave_a_blank_paper(room, same_phone):
    folder, phone = start_quiz(room), room.arrive(ANA)
    work(room, phone, ANA, range(6))
    pressing(room.teacher.press("tab:quiz").confirm("close-quiz"), "discard:").press("start-quiz")
    work(room, phone if same_phone else let_in(room, "new"), ANA, [0, 9])
    assert both(folder) == (2, None) and "2 of 10" in room.teacher.press("tab:quiz").text


def test_the_choice_of_the_rooms_answers_stands_as_they_grow(room):
    folder, phone = start_quiz(room), room.arrive(ANA)
    work(room, phone, ANA, range(7))
    room.teacher.press("tab:quiz").confirm("close-quiz")
    teacher = paper(room, ANA, "1-8")
    pressing(teacher, "use:")
    assert both(folder) == (7, None)
    teacher.press("tab:quiz").press("start-quiz")
    work(room, phone, ANA, [7]), work(room, let_in(room, "new"), ANA, [8])
    assert both(folder) == (9, None)


@pytest.mark.parametrize(("part", "scores"), [(FIRST, (10, 8)), ("1 answer ", (10, 1))])
def test_a_changed_mark_stays_when_only_a_part_of_its_paper_moves(room, part, scores):
    folder = start_quiz(room)
    work(room, room.arrive(ANA), ANA, range(8)), work(room, let_in(room, "other"), ANA, [8])
    change_mark(folder, room.key_of(ANA), "10")
    move_only(room, ANA, BIJAN, part)
    assert both(folder) == scores


def test_removed_answers_are_named_go_back_whole_and_are_not_mixed_with_a_retake(room):
    folder = start_quiz(room)
    work(room, room.arrive(ANA), ANA, range(4)), work(room, new := let_in(room, "new"), ANA, [4, 5])
    teacher = room.teacher.press("tab:quiz").confirm("close-quiz").press("release")
    assert pressing(teacher, "discard:").text.count("Set aside: Ana Rey") == 1
    teacher.confirm("start-quiz")
    work(room, new, ANA, [7, 8, 9])
    teacher.confirm("close-quiz")
    assert both(folder) == (3, None) and sent(room, ANA) == ["3"]
    pressing(teacher, "restore:")
    assert both(folder) == (6, None)
    teacher.press([key for key in teacher.offered() if key.startswith("count:")][-1])
    teacher.confirm("start-quiz")
    work(room, new, ANA, [0])
    assert both(folder) == (4, None)


def test_the_choice_of_the_rooms_answers_stays_when_a_classmates_part_leaves(room):
    folder = start_quiz(room)
    work(room, room.arrive(ANA), ANA, [0]), work(room, let_in(room, "real"), ANA, range(1, 9))
    room.teacher.press("tab:quiz").confirm("close-quiz")
    teacher = paper(room, ANA, "1-8")
    pressing(teacher, "use:")
    move_only(room, ANA, BIJAN, FIRST)
    assert both(folder) == (8, 1)
    undo(room)
    assert both(folder) == (9, None)


def test_moving_a_days_lessons_moves_no_feedback(room):
    ana = room.arrive(ANA).open("drill-captures-1").press("nothing")
    start_quiz(room)
    work(room, ana, ANA, [0])
    room.teacher.press("tab:quiz").confirm("close-quiz").press("release")
    move_only(room, ANA, BIJAN, "Lessons and games")
    assert (sent(room, ANA), sent(room, BIJAN)) == (["1"], [])
