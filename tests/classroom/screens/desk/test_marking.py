"""Hand-ins and marks from paper, at the desk."""

import io
import re
import zipfile

from escoba import widgets
from escoba.screens.panel import File
from tests.classroom.school import asking, read_key, sit
from tests.classroom.screens.desk.steps import desk_with, keys, mark, scores, use, with_class
from tests.screens.using import click, offered, press, text


def test_hand_ins_are_listed_by_pupil_and_can_be_chosen_removed_and_put_back(tmp_path):
    desk = desk_with()
    ana = read_key(tmp_path / "classes/7A/quizzes/week-2").papers[0]
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.write(sit(ana, tmp_path / "a"), "full.json")
        archive.write(sit(ana, tmp_path / "b", lambda p, q: ... if p else q.answer), "part.json")
    click(desk, "to-grade")
    press(desk, "hand-ins", [File("all.zip", packed.getvalue())])
    assert re.search(
        r"Ana : 4 of 4 all.zip/full.json \(4 answers.*part.json \(1 answer.*from: Bijan and Cyra",
        text(desk),
    )
    assert scores(desk)[0] == "4"
    click(desk, keys(desk, "use:")[1])
    desk = widgets.teacher_desk(lang="en")
    click(desk, "to-grade")
    assert scores(desk)[0] == "1" and "as you chose" in click(desk, "to-book")
    click(desk, "to-grade", keys(desk, "undo:")[0])
    click(desk, keys(desk, "discard:")[0])
    assert scores(desk)[0] == "1" and "Set aside: Ana. all.zip/full.json" in text(desk)
    click(desk, *keys(desk, "restore:"))
    assert scores(desk)[0] == "4"


def test_nobody_is_marked_until_enter_and_two_tabs_lose_no_mark(tmp_path):
    desk, other_tab = desk_with(), widgets.teacher_desk(lang="en")
    _, bijan, cyra = read_key(tmp_path / "classes/7A/quizzes/week-2").papers
    click(desk, "to-grade")
    click(other_tab, "to-grade")
    use(desk, "mark:1")
    assert scores(desk) == ["", "", ""]
    enter = keys(desk, "save-marks@")[0]
    assert "Saved: Ana, 3 of 4" in click(desk, enter, enter)
    press(other_tab, "pupil", cyra.pupil)
    mark(other_tab, "۲ ۴ن")
    assert scores(desk) == ["3", "", "2.5"]
    assert "“5” is no question" in mark(desk, "1 5") and 'value="1 5"' in desk.html
    assert "Everyone is marked" in mark(desk, "-") and scores(desk)[1] == ""
    press(desk, "pupil", bijan.pupil)
    mark(desk, "1-4")
    assert scores(desk) == ["3", "0", "2.5"]


def test_a_plan_is_printed_at_one_press_and_its_forms_are_graded_by_name(tmp_path):
    desk = widgets.teacher_desk(lang="en")
    assert "give your class a name" in click(desk, "to-print", "print:plan")
    with_class(desk=desk)
    press(desk, "print-pupils", "۰")
    assert "1 to" in click(desk, "print:plan")
    press(desk, "print-pupils", "۳۰")
    pack = press(desk, "print:plan").content
    for part in ("Deck 1, sheet 5", "Escoba on one page", "Score sheet", "Worksheet", "Form B"):
        assert part.encode() in pack
    assert press(desk, "print:plan").content == pack

    press(desk, "to-grade")
    mark(desk, "b 2 4-8", "Ana")
    assert "form's letter first" in mark(desk, "", "Bijan")
    use(desk, "form:0")
    use(desk, "save-marks")
    use(desk, "pupil-name", "ana")
    assert "Who is “ana”?" in use(desk, "add-pupil")
    assert "Has now: 2 of 8" in click(desk, keys(desk, "who:")[0])

    reloaded = widgets.teacher_desk(lang="en")
    press(reloaded, "to-grade")
    press(reloaded, "marks", [File("m.csv", b"name,form,total\nCyra,B,5\n")])
    assert scores(reloaded) == ["2", "8", "5"] and "not clear" not in text(reloaded)
    press(reloaded, "to-print")
    assert press(reloaded, "print:plan").content == pack
    with_class("7b", reloaded)
    assert press(reloaded, "print:plan").content != pack
    assert (
        "Ana" not in click(reloaded, "to-grade")
        and len([*tmp_path.glob("classes/*/quizzes/*")]) == 2
    )


def test_forms_need_no_list_and_download_for_two_sides(tmp_path):
    desk = with_class()
    press(desk, "forms", "3")
    press(desk, "make")
    assert "Forms: 3" in text(desk) and "notebooks" not in offered(desk)
    counts = []
    for _ in range(2):
        counts.append(press(desk, "sheets").content.count(b"<article"))
        press(desk, "two-sided")
    assert counts == [3, 6]


def test_number_cards_are_still_chosen_a_week_later():
    desk = with_class()
    press(desk, "forms", "2")
    press(desk, "make")
    assert b'class="numbers"' not in press(desk, "sheets").content
    press(desk, "shapes")
    later = widgets.teacher_desk(lang="en")
    press(later, "to-grade")
    assert b'class="numbers"' in press(later, "sheets").content


def test_number_cards_cannot_be_switched_on_where_they_print_an_answer():
    desk = with_class()
    press(desk, "quiz", [File("quiz.toml", asking({"skill": "values"}).encode())])
    press(desk, "forms", "2")
    press(desk, "make")
    press(desk, "shapes")
    assert "Question 1 asks what one card is worth" in text(desk)
    assert b'class="numbers"' not in press(desk, "sheets").content


def test_without_a_list_a_mark_goes_to_the_pupil_on_show_or_in_the_box():
    desk = with_class()
    press(desk, "forms", "2")
    press(desk, "make")
    press(desk, "to-grade")
    mark(desk, "a", "Ana")
    use(desk, "pupil-name", "Bea")
    use(desk, "add-pupil")
    use(desk, "pupil-name", "Anna")  # without pressing Add
    assert "Who is “Anna”?" in mark(desk, "b 1-10")
    use(desk, "pupil-name", "Dara")
    use(desk, "add-pupil")

    later = widgets.teacher_desk(lang="en")
    press(later, "to-grade")
    press(later, "pupil", re.search(r'value="(\w+)"[^>]*>Bea', later.html)[1])
    mark(later, "a 3-10")
    assert scores(later) == ["10", "2", ""]
    press(later, "marks", [File("m.csv", b"name,id,form,total\nAna,12,A,10\nCyra,13,B,5\n")])
    assert scores(later) == ["10", "2", "", "5"]


def test_a_typed_pupil_is_renamed_and_keeps_their_marks():
    press(desk := with_class(), "forms", "2")
    press(desk, "make")
    press(desk, "to-grade")
    mark(desk, "a", "Sra")
    click(desk, "to-pupils")
    click(desk, *keys(desk, "edit:"))
    press(desk, "new-name", "Sara Rey")
    click(desk, "save-name", "to-grade")
    assert scores(desk) == ["10"] and b"Sara Rey" in press(desk, "csv").content
