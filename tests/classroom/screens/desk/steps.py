"""What a teacher does at the desk, for the tests that need it."""

from escoba import widgets
from escoba.classroom.classes.folders import Classes
from escoba.screens.panel import File
from tests.classroom.school import QUIZ
from tests.screens.using import offered, press, text


def with_class(name="7A", desk=None):
    desk = desk or widgets.teacher_desk(lang="en")
    if "another-class" in offered(desk):
        press(desk, "another-class")
    press(desk, "new-title", name)
    press(desk, "add-class")
    return desk


def pupils(tmp_path, name="7A"):
    return [str(pupil.person) for pupil in Classes(tmp_path).called(name).read().roster.pupils]


def type_list(desk, names):
    press(desk, "names", names)
    press(desk, "take-list")


def open_list(desk, name, content):
    press(desk, "roster", [File(name, content)])
    press(desk, "take-list")


def desk_with(names="Ana\nBijan\nCyra"):
    desk = with_class()
    press(desk, "quiz", [File("quiz.toml", QUIZ.encode())])
    type_list(desk, names)
    press(desk, "make")
    return desk


def keys(desk, start):
    return [key for key in offered(desk) if key.startswith(start)]


def use(desk, key, *value):
    """A control of the pupil who is being marked."""
    press(desk, keys(desk, f"{key}@")[0], *value)
    return text(desk)


def mark(desk, typed, name=None):
    if name:
        use(desk, "pupil-name", name)
        use(desk, "add-pupil")
    use(desk, "wrong", typed)
    return use(desk, "save-marks")


def scores(desk):
    press(desk, "grade")
    return [
        line.split(b",")[2].strip(b'"').decode()
        for line in press(desk, "csv").content.splitlines()[1:]
    ]
