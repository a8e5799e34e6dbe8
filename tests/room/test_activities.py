"""A teacher and a few phones, through lessons, a question and a quiz."""

import csv
import re

from escoba.drills import CaptureQuestion
from tests.screens.answers import answer

NAMES = ("Ana", "Bea", "Cai")


def class_of(room):
    return room.teacher(), [room.phone(name) for name in NAMES]


def test_the_teacher_sends_pauses_and_sees_who_is_stuck(room):
    teacher, (ana, bea, cai) = class_of(room)
    second_tab = ana.second_tab()
    cai.close()
    teacher.press("tab:lessons").press("send-lesson", "2").press("to-lesson")
    cai.connect()
    for phone in (ana, second_tab, bea, cai, room.phone("Late")):
        phone.on("02_fifteen")
    bea.open("practice").connect()
    assert bea.page["name"] == "practice"

    for _ in range(3):  # 1 + 2 + 7 + 10 is no fifteen, and 12 + 3 are the printed numbers
        ana.press("card:12b").press("card:3b").press("confirm").press("again")
    teacher.sees("Stuck: Counting pictures as 10, 11 and 12")
    assert "Counting pictures as 10, 11 and 12 1 3 Lesson 1" in teacher.text
    assert teacher.text.count("Stuck") == 1

    board = next(iter(ana.press("card:6o").boards))
    teacher.press("pause:1")
    ana.on("waiting").ask(board, key="card:1e")
    teacher.press("pause:0")
    picked = re.findall(r'data-card="(\w+)"[^>]*aria-pressed="true"', ana.on("02_fifteen").html)
    assert picked == ["6o"]


def test_a_question_is_grouped_by_cause_and_its_answer_held_back(room):
    teacher, phones = class_of(room)
    projector, asked = room.teacher("projector"), CaptureQuestion("4c", "11o 7e 4b 2c")
    teacher.press("tab:asking").press("ask-about", "captures").press("ask-own")
    assert "just one card" in teacher.text
    for key in ("card:11o", "card:7e", "card:4b", "card:2c", "to:hand", "card:4c", "ask-own"):
        teacher.press(key)
    assert room.agenda.poll.question == asked
    for phone, given in zip(phones, ("11o", "11o", "7e 4b"), strict=True):
        answer(phone.on("poll"), asked, asked.read(given))
    projector.sees("Answered: 3 of 3")

    room.restart()
    teacher, projector = room.teacher().press("tab:asking"), room.teacher("projector")
    for phone in phones:
        phone.connect()
        assert "It is saved" in phone.text
    projector.press("causes")
    assert "1 Right answers 2 Counting pictures as 10, 11 and 12 4 11 4 + 11 = 15" in projector.text
    assert not re.search("Ana|Bea|Cai|The answer|4 \\+ 7", projector.text)

    projector.press("again")
    for phone, given in zip(phones, ("11o", "2c 11o", "7e 4b"), strict=True):
        answer(phone.sees("The same question again"), asked, asked.read(given))
        assert not re.search("es-good|Not quite|Right!", "".join(phone.heard))
    assert not any(map(room.events_of, ("Ana", "Bea", "Cai")))
    teacher = room.teacher().press("tab:asking")
    assert "2 Right answers before: 1" in teacher.press("reveal").text
    assert "printed numbers" in phones[0].sees("Not quite").text and phones[1].sees("Right!")
    assert [len(room.events_of(name)) for name in ("Ana", "Bea", "Cai")] == [2, 2, 2]

    teacher.press("trap")
    following = room.agenda.poll.question
    assert following != asked and "printed_number" in following.traps()


def test_a_quiz_outlasts_a_kill_and_is_graded_with_paper(room):
    teacher, (ana, bea, cai) = class_of(room)
    lesson = next(iter(ana.open("02_fifteen").boards))
    teacher.press("tab:quiz").press("start-quiz")
    late = room.phone("Dora").on("quiz")
    papers = {name: room.sheet_of(name).paper for name in (*NAMES, "Dora")}
    assert len({paper.code for paper in papers.values()}) == 4

    ana.on("quiz").ask(lesson, key="hint")
    ana.send(open="02_fifteen")
    assert "A quiz is under way" in teacher.press("tab:asking").press("ask").text
    for phone, name, count in ((ana, "Ana", 3), (late, "Dora", 1)):
        for asked in papers[name].questions[:count]:
            answer(phone, asked, asked.answer)
            phone.press("next")
    assert ana.page["name"] == "quiz"
    room.restart()
    teacher = room.teacher().press("tab:quiz")
    for phone in (ana, bea, cai):
        phone.connect()
    assert "answered 3 of 10" in ana.press("finish").text
    ana.press("finished")
    assert "Ana 3 of 10 Finished" in teacher.sees("Finished the quiz: 1 of 4").text

    teacher.confirm("close-quiz")
    bea.on("home")
    teacher.upload("marks", "marks.csv", b"name,score\nBea,7\n")
    graded = [*csv.reader(teacher.press("grade").press("csv").download.decode().splitlines())]
    assert [row[2] for row in graded[1:]] == ["3", "7", "", "1"]
    assert "/feedback/" not in ana.open("mine").html

    teacher.press("release")
    link = re.search(r'src="(/feedback/[^"]+)"', bea.until(lambda: "<iframe" in bea.html).html)[1]
    pages = [room.get(link, Cookie=phone.cookie) for phone in (ana, bea, cai)]
    assert [status for status, *_ in pages] == [200, 200, 404]
    assert "Score: 3 of 10" in pages[0][2] and "Score: 7 of 10" in pages[1][2]
    assert "have seen the right answers" in teacher.press("ask-start-quiz").text
    teacher.press("start-quiz")
    assert room.get(link, Cookie=ana.cookie)[0] == 403
