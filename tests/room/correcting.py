"""A class with a list, and the steps that its teacher takes to put things right."""

import re

from escoba.classroom.book.returned import page_for_phone, returned_to
from escoba.classroom.desk import corrections
from escoba.classroom.upgrading import open_quiz
from tests.classroom.school import marks, read_key, sit
from tests.room.direct import Class
from tests.screens.answers import answer

LIST = "name,id\nSara Ahmady,0012345601\nAna Rey,0012345602\nBijan Rad,0012345603"


ANA, BIJAN = "Ana Rey", "Bijan Rad"


def listed_room(course):
    room = Class(course)
    room.teacher.at_desk("pupils").take_list("7A.csv", LIST.encode())
    return room


def start_quiz(room):
    room.teacher.press("tab:quiz").press("start-quiz").at_desk("pupils")
    return room.quiz_folder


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


def undo(room, saying=""):
    """The latest change, or the latest that says this."""
    teacher = room.teacher.at_desk("pupils")
    return teacher.press(re.search(rf'(?:{saying}).*?"(undo:\d+)"', teacher.html)[1])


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
    return [re.search(r"Score: (\d+)", page)[1] for page in feedback_of(room, name)]


def feedback_of(room, name):
    results = returned_to(room.live.home, room.live.pupil(room.key_of(name))).values()
    return [page_for_phone(room.live.home, result).decode() for result in results]


def change_mark(folder, key, typed):
    home, quiz = open_quiz(folder)
    corrections.change_mark(home, quiz, home.read().roster.by_uid[key], typed)


def answer_who(teacher, key):
    return teacher.press(next(k for k in teacher.offered() if re.fullmatch(f"who:.*:{key}", k)))


def grading(room):
    return room.teacher.at_desk("grade")


def handing_in(room, folder, tmp_path, *answer):
    file = sit(read_key(folder).papers[1], tmp_path, *answer)
    return grading(room).upload("hand-ins", file.name, file.read_bytes())
