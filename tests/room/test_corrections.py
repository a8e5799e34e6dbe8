"""Wrong names, full disks and damaged files, while the room is open."""

from dataclasses import replace

import pytest

from escoba.classroom.class_list.person import Person
from escoba.classroom.classes.enrolling import Listing
from escoba.room.state import admission
from tests.classroom.school import files, full_disk, marks, read_key
from tests.room.correcting import (
    ANA,
    BIJAN,
    LIST,
    answer_who,
    both,
    closed_quiz,
    editing,
    listed_room,
    move,
    move_only,
    pressing,
    sent,
    start_quiz,
    undo,
    work,
)
from tests.room.direct import Class, Direct
from tests.screens.answers import answer


@pytest.fixture
def room(tmp_path):
    return listed_room(tmp_path)


def answered(room, name):
    return room.progress(name).revision


@pytest.mark.parametrize("by_list", [False, True])
def test_a_name_that_is_mended_during_a_quiz_keeps_its_paper(room, by_list):
    folder, sara = start_quiz(room), room.arrive("Sara Ahmady")
    work(room, sara, "Sara Ahmady", range(2))
    if by_list:
        room.teacher.take_list("7A.csv", LIST.replace("mady", "madi").encode())
    else:
        room.teacher.press(f"edit:{room.key_of('Sara Ahmady')}")
        room.teacher.press("new-name", "Sara Ahmadi").press("save-name")
    work(room, sara, "Sara Ahmadi", range(2, 5))
    assert marks(folder) == {"Sara Ahmadi": 5, "Ana Rey": None, "Bijan Rad": None}
    room.teacher.take_list("7A.csv", LIST.encode())
    assert [*marks(folder)] == ["Sara Ahmadi", "Ana Rey", "Bijan Rad"]


def test_work_under_the_wrong_name_is_moved_with_its_phone_and_moved_back(room):
    phone = room.arrive("Ana Rey").open("drill-captures-1").press("nothing")
    folder, code = start_quiz(room), phone.own_code
    work(room, phone, "Ana Rey", range(3))
    teacher = room.teacher.press(f"edit:{room.key_of('Ana Rey')}")
    teacher.press("other-pupil", room.key_of("Bijan Rad")).press("show-work")
    for key in [key for key in teacher.offered() if key.startswith("move:")]:
        teacher.press(key)
    teacher.press("move")
    work(room, phone, "Bijan Rad", [3])
    assert marks(folder) == {"Sara Ahmady": None, "Ana Rey": None, "Bijan Rad": 4}
    assert (answered(room, "Ana Rey"), answered(room, "Bijan Rad")) == (0, 1)
    assert room.live.now.phone(room.key_of("Ana Rey")).renewals and phone.own_code and code

    teacher.press("tab:quiz").confirm("close-quiz").press("release").at_desk("pupils")
    pressing(teacher, "undo:")
    assert marks(folder) == {"Sara Ahmady": None, "Ana Rey": 4, "Bijan Rad": None}
    assert (answered(room, "Ana Rey"), answered(room, "Bijan Rad")) == (1, 0)
    assert (sent(room, ANA), sent(room, BIJAN)) == (["4"], [])


def test_two_entries_that_both_have_work_are_merged_and_parted(room):
    room.arrive("Ana Rey").open("drill-captures-1").press("nothing")
    room.arrive("Annie").open("drill-captures-1").press("nothing")
    folder = start_quiz(room)
    work(room, room.phones["Ana Rey"], "Ana Rey", [0])
    work(room, room.phones["Annie"], "Annie", [0, 1])
    room.phones["Ana Rey"].visitor.leave()
    room.teacher.press(f"edit:{room.key_of('Annie')}")
    room.teacher.press("other-pupil", room.key_of("Ana Rey")).press("merge")
    work(room, room.phones["Annie"], "Ana Rey", [2])
    assert marks(folder) == {"Sara Ahmady": None, "Ana Rey": 3, "Bijan Rad": None}
    assert answered(room, "Ana Rey") == 2
    pressing(room.teacher, "undo:")
    assert marks(folder) == {"Sara Ahmady": None, "Ana Rey": 1, "Bijan Rad": None, "Annie": 3}
    assert answered(room, "Ana Rey") == answered(room, "Annie") == 1


def test_two_pupils_who_took_each_others_names_are_swapped_and_go_on(room):
    folder, one, other = start_quiz(room), room.arrive(ANA), room.arrive(BIJAN)
    work(room, one, ANA, range(3))
    work(room, other, BIJAN, range(7))
    asked = room.paper_of(ANA).questions[3]
    move(room, ANA, BIJAN, "swap")
    assert both(folder) == (7, 3)
    answer(one.on("quiz").press("go:4"), asked, asked.answer)
    assert both(folder) == (7, 4) and other.on("quiz")
    undo(room)
    assert both(folder) == (4, 7)


def test_undoing_a_move_and_a_merge_returns_work_to_its_first_owner(room):
    phone, folder = room.arrive("Annie"), start_quiz(room)
    work(room, phone, "Annie", range(4))
    editing(room, "Annie", ANA).press("merge")
    move(room, ANA, BIJAN)
    undo(room), undo(room)
    assert both(folder) == (None, None) and marks(folder)["Annie"] == 4


def test_a_name_that_was_taken_back_is_nobodys_and_an_undo_makes_no_twins(room):
    folder, key = closed_quiz(room), room.key_of(ANA)
    room.teacher.at_desk("pupils").press(f"edit:{key}")
    room.teacher.press("new-name", "Zal Nouri").press("new-id", "").press("save-name")
    twin = room.live.home.add(Person("Bea Paz", "0012345602"), {"Bea Paz (0012345602)": ""})
    assert "Bea Paz has this id already" in undo(room, "is now").text
    room.teacher.press(f"edit:{twin.uid}").press(f"remove:{twin.uid}")
    undo(room, "is now")
    assert "Ana Rey has this id already" in room.teacher.press(f"restore:{twin.uid}").text
    (folder / "teacher/marks-2.csv").write_text("name,total\nZal Nouri,1")
    assert both(folder) == (None, None)


def test_another_class_takes_the_room_from_pupils_only_after_a_yes(room):
    first, ana = room.live, room.arrive(ANA)
    teacher = (
        room.teacher.press("to-room")
        .press("another-class")
        .press("new-title", "7B")
        .press("add-class")
    )
    assert "phones will be cut off: 1" in teacher.text and room.live is first
    assert "cut off: 1" not in teacher.press("keep-class").text and room.live is first
    teacher.press("class", "7B").press("change-class:7B")
    assert room.live.now.title == "7B"
    ana.visitor.leave()
    teacher.press("class", first.folder.name)
    assert room.live is first


def test_another_classs_book_is_read_while_the_room_goes_on(room):
    first, ana, folder = room.live, room.arrive(ANA), start_quiz(room)
    teacher = room.teacher.press("another-class").press("new-title", "7B").press("add-class")
    assert "Zal" in teacher.type_list("Zal\nKai").at_desk("book").text and ANA not in teacher.text
    work(room, ana, ANA, [0])
    assert room.live is first and both(folder) == (1, None)
    teacher.press("tab:quiz").confirm("close-quiz").press("call-in").press("change-class:7B")
    assert room.live.now.title == "7B"


def test_the_code_that_went_with_moved_work_opens_the_name_no_more(room):
    start_quiz(room)
    work(room, wrong := room.arrive(ANA), ANA, [0])
    code, key = wrong.own_code, room.key_of(ANA)
    move_only(room, ANA, BIJAN, "1 answer")
    work(room, room.phone("real").join(ANA), ANA, [1])
    wrong.on("join").press(f"pick:{key}").press("own-code", code).press("enter")
    assert "not your own code" in wrong.text


def test_a_second_pupil_of_the_same_name_is_added_and_gets_other_questions(tmp_path):
    teacher = (room := Class(tmp_path)).teacher.at_desk("pupils").type_list("Ana\nBijan")
    answer_who(teacher.press("late-name", "Ana").press("late").sees("Who is “Ana”?"), "")
    first, _, second = read_key(start_quiz(room)).papers
    assert "Ana #1 Change Ana #2" in teacher.text and first.stored != second.stored


def test_removing_a_pupil_is_undone(room):
    room.teacher.press(f"edit:{room.key_of(ANA)}").press(f"remove:{room.key_of(ANA)}")
    undo(room, "was removed")
    assert [pupil.standing for pupil in room.live.roster.everyone] == ["listed"] * 3


def test_a_finished_quiz_moves_whole_and_a_second_try_can_leave_the_owners_own(room):
    folder, phone = start_quiz(room), room.arrive(ANA)
    work(room, phone, ANA, range(3))
    room.live.change_quiz(lambda quiz: replace(quiz, finished=frozenset([room.key_of(ANA)])))
    room.phone("real").press(f"pick:{room.key_of(ANA)}").press("knock")
    room.teacher.sees("first move that work").press("refuse:real")
    move(room, ANA, BIJAN)
    assert room.live.agenda.quiz.finished == {room.key_of(BIJAN)}
    work(room, room.phone("real").join(ANA), ANA, range(5))
    undo(room)
    move_only(room, ANA, BIJAN, "3 answers")
    assert both(folder) == (5, 3)


def test_a_move_between_classmates_costs_nobody_else_an_answer_that_is_begun(room):
    folder, sara = start_quiz(room), room.arrive("Sara Ahmady")
    work(room, room.arrive(ANA), ANA, [0])
    sara.on("quiz").press("number", str(room.paper_of("Sara Ahmady").questions[0].answer))
    move(room, ANA, BIJAN)
    room.teacher.press("tab:quiz").confirm("close-quiz")
    assert marks(folder) == {"Sara Ahmady": 1, ANA: None, BIJAN: 1}


def test_feedback_follows_a_quiz_that_was_opened_again(room):
    start_quiz(room)
    work(room, ana := room.arrive(ANA), ANA, range(2))
    teacher = room.teacher.press("tab:quiz").confirm("close-quiz").press("release")
    teacher.confirm("start-quiz")
    work(room, ana, ANA, range(2, 6))
    teacher.confirm("close-quiz")
    assert sent(room, ANA) == ["6"]


@pytest.mark.parametrize("typed", ["0012345603", "۰۰۱۲۳۴۵۶۰۳", "Bijan0012345603"])
def test_an_id_that_a_pupil_types_as_a_name_is_refused(room, typed):
    phone = room.phone("new").press("name", typed).press("join")
    if "new" in phone.offered():
        phone.press("new")
    assert "holds an id" in phone.text and len(room.live.roster.everyone) == 3
    assert "holds an id" in room.teacher.press("names", "Zal Nouri\n0012345609").text


def test_a_first_name_that_was_merged_is_asked_about_where_a_classmate_has_it_too(room):
    room.live.home.add(Person("Ana Kazemi"), {"Ana Kazemi": ""})
    room.live.home.add(Person("Ana"), {"Ana": ""})
    editing(room, "Ana", ANA).press("merge")
    folder = closed_quiz(room)
    assert "Whose is this?" in room.teacher.upload("marks", "m.csv", b"name,total\nAna,3").text
    assert marks(folder)[ANA] is None


def test_a_row_that_was_nobodys_goes_to_no_later_pupil_of_that_name(room):
    (folder := closed_quiz(room)).joinpath("teacher/marks-2.csv").write_text(
        "name,total\nZal Nouri,7"
    )
    assert "Zal Nouri" not in marks(folder)
    key = room.live.home.add(Person("Zal Nouri")).uid
    assert not any(marks(folder).values())
    answer_who(room.teacher.at_desk("grade"), key)
    assert marks(folder)["Zal Nouri"] == 7


def test_a_late_pupils_paper_writes_no_file(room):
    before = files(folder := start_quiz(room))
    late = room.arrive("Zal").sees("on its way")
    room.live.tick()
    assert late.on("quiz") and files(folder) == before


def test_answers_that_met_a_full_disk_are_written_once_there_is_room(room, monkeypatch):
    folder, ana = start_quiz(room), room.arrive("Ana Rey")
    work(room, ana, "Ana Rey", range(2))
    with full_disk(monkeypatch):
        work(room, ana, "Ana Rey", range(2, 10))
        ana.visitor.leave()
        assert "cannot be saved" in room.teacher.press("tab:quiz").confirm("close-quiz").text
    room.live.tick()
    assert marks(folder)["Ana Rey"] == 10


def test_a_name_with_marks_from_paper_needs_its_code_and_guessing_ends(room):
    folder, key = start_quiz(room), room.key_of("Ana Rey")
    (folder / "teacher/marks-2.csv").write_text("name,total\nAna Rey,7")
    phone = room.phone("thief").press(f"pick:{key}")
    for _ in range(admission.GUESSES_A_NAME):
        assert "not your own code" in phone.press("own-code", "0000").press("enter").text
    assert "Too many" in phone.press("own-code", room.live.now.own_code(key)).press("enter").text
    phone.press("knock")
    pressing(room.teacher, "let-in:")
    assert phone.on("quiz")


def test_one_phone_cannot_take_every_name(room):
    names = [f"Pupil {n}" for n in range(admission.NAMES_AN_ADDRESS + 2)]
    room.live.home.take_list(Listing([*map(Person, names)], same_class=True, only_adds=True))
    phones = [room.phone(name, "192.0.2.7").press("name", name).press("join") for name in names]
    assert all(map(Direct.on, phones, ["mine"] * 3 + ["join"] * 2))
    room.teacher.press("let-all-in")
    assert all(phone.on("mine") for phone in phones)


def test_short_ids_of_namesakes_stay_on_the_laptop(tmp_path):
    room = Class(tmp_path)
    listed = "name,id\nپری,7\nAli,81\nAli,92\nبهار,5\nبهار,6\nتارا,3"
    room.teacher.at_desk("pupils").take_list("7A.csv", listed.encode())
    assert "بهار (#1) بهار (#2) پری تارا Ali (…1) Ali (…2)" in room.phone("new").text
