"""A class with a list, and the steps that its teacher takes to put things right."""

import re

from escoba.classroom.quiz.key import read_key
from tests.classroom.classes.test_folders import marks
from tests.classroom.school import sit
from tests.room.direct import Class
from tests.screens.answers import answer

LIST = "name,id\nSara Ahmady,0012345601\nAna Rey,0012345602\nBijan Rad,0012345603"


ANA, BIJAN = "Ana Rey", "Bijan Rad"


def listed_room(course):
    room = Class(course)
    room.teacher.at_desk("pupils").upload("roster", "7A.csv", LIST.encode())
    return room


def start_quiz(room):
    room.teacher.press("tab:quiz").press("start-quiz").at_desk("pupils")
    return room.live.agenda.quiz.folder


def work(room, phone, name, places):
    for place in places:
        asked = room.paper_of(name).questions[place]
        answer(phone.on("quiz").press(f"go:{place + 1}"), asked, asked.answer)


def pressing(client, start):
    return client.until(lambda: start in client.html).press(
        next(k for k in client.offered() if k.startswith(start))
    )


def editing(room, name, other):
    teacher = room.teacher.at_desk("pupils").press(f"edit:{room.key_of(name)}")
    return teacher.press("other-pupil", room.key_of(other))


def move(room, source, target, how="move"):
    teacher = editing(room, source, target).press("show-work")
    for key in [key for key in teacher.offered() if key.startswith("move:")]:
        teacher.press(key)
    teacher.press(how)


def move_only(room, source, target, *labels, how="move"):
    teacher = editing(room, source, target).press("show-work")
    for label in labels:
        buttons = re.findall(r'"(move:[^"]*)"(.*?)</button>', teacher.html)
        [key] = (key for key, said in buttons if label in re.sub("<.*?>|[\u2066-\u2069]", "", said))
        teacher.press(key)
    return teacher.press(how)


def undo(room):
    return pressing(room.teacher.at_desk("pupils"), "undo:")


def both(folder):
    return marks(folder)[ANA], marks(folder)[BIJAN]


def closed_quiz(room):
    folder = start_quiz(room)
    room.teacher.press("tab:quiz").confirm("close-quiz")
    return folder


def paper(room, name, wrong=""):
    teacher = room.teacher.at_desk("grade").press("pupil", room.key_of(name))
    return teacher.press("wrong", wrong).press("save-marks")


def sent(room, name):
    pages = room.live.home.feedback(room.key_of(name)).glob("*.html")
    return [re.search(r"Score: (\d+)", page.read_text())[1] for page in pages]


def answer_who(teacher, key):
    return teacher.press(next(k for k in teacher.offered() if re.fullmatch(f"who:.*:{key}", k)))


def grading(room):
    return room.teacher.at_desk("grade")


def handing_in(room, folder, tmp_path, *answer):
    file = sit(read_key(folder).papers[1], tmp_path, *answer)
    return grading(room).upload("hand-ins", file.name, file.read_bytes())
