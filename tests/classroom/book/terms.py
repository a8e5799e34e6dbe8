"""A class with quizzes, its book and its homework."""

from escoba import widgets
from escoba.classroom.classes.folders import Classes
from escoba.cli import main
from escoba.screens.panel import File
from tests.classroom.school import QUIZ, quiz, read_key, rows, sit, wrong
from tests.screens.using import press


def set_quiz(course, title, names=None, count=4, more=()):
    (course / "q.toml").write_text(QUIZ.replace("Week 2", title).replace("t = 4", f"t = {count}"))
    if names:
        (course / "list.csv").write_text(f"name,id\n{names}", encoding="utf-8")
        more = "--roster", course / "list.csv", *more
    before = {*course.glob("classes/*/quizzes/*")}
    assert quiz("make", course / "q.toml", "--class", "7A", "--dir", course, *more) == 0
    [folder] = {*course.glob("classes/*/quizzes/*")} - before
    return folder


def term(course):
    """Ana has 4 of 4 and 5 of 10. Bijan has 1 of 4, and missed the second. Cyra has nothing."""
    one = set_quiz(course, "One", "Ana,1\nBijan,2\nCyra,3")
    ana, bijan, _ = read_key(one).papers
    sit(ana, one / "hand-ins")
    sit(bijan, one / "hand-ins", lambda n, asked: wrong(n, asked) if n else asked.answer)
    two = set_quiz(course, "Two", count=10)
    (two / "teacher/marks.csv").write_text("name,total\nAna,5")
    return one, two


def book(course, *more, name="7A"):
    out = course.parent / f"{course.name}-book.csv"
    assert main(["gradebook", name, "--dir", str(course), "--out", str(out), *more]) == 0
    head, *body = rows(out)
    return {row[0]: row[2:] for row in [head, *body]}


def desk_at(*keys):
    desk = widgets.teacher_desk(lang="en")
    for key in keys:
        press(desk, *([key] if isinstance(key, str) else key))
    return desk


def pupil_uid(course, name):
    return Classes(course).called("7A").read().roster.called(name)[0].uid


def at_home(name, lesson=1):
    """The file of a pupil who passed a lesson."""
    head = f'{{"format":"escoba-progress","version":3,"learner":"{name}"}}'
    passed = f'"kind":"checkpoint","lesson":{lesson},"right":5,"of":5'
    line = f'{{"id":"{name}{lesson}","at":"2026-12-31T00:10:00.000+00:00",{passed}}}'
    return File("progress.jsonl", f"{head}\n{line}\n".encode())
