import zipfile

from playwright.sync_api import expect

from tests.browser.boards import overflowing, press, serious_findings
from tests.browser.lab import open_lesson, start
from tests.classroom.school import asking, read_key, rows
from tests.screens.answers import keys_for

QUIZ = asking({"skill": "captures", "count": 2}, {"skill": "primera"}).replace('"en"', '"fa"')


def downloaded(page, board, key, folder):
    with page.expect_download() as download:
        press(board, key)
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


def upload(board, key, name, content):
    file = {"name": name, "mimeType": "text/plain", "buffer": content}
    board.locator(f'[data-action="{key}"]').set_input_files(file)


def started(page, server, name):
    lesson = open_lesson(page, server, name)
    start(page)
    lesson.locator(".escoba").first.wait_for()
    return lesson.locator(".escoba")


def test_make_answer_hand_in_and_grade(course, new_page, tmp_path):
    server, teacher, person = course("fa"), new_page(), new_page()
    desk = started(teacher, server, "teacher.ipynb").nth(1)
    desk.locator('[data-action="new-title"]').fill("7A")
    press(desk, "add-class")
    rows_before = desk.locator('[data-action^="remove:"]').count()
    desk.locator('[data-key="parts"] > summary').click()
    desk.locator('[data-action^="remove:"]').first.dblclick(delay=200)
    upload(desk, "roster", "class.csv", "نام\r\nعلي\r\nسارا".encode("cp1256"))
    expect(desk).to_contain_text("علی")
    expect(desk.locator('[data-action^="remove:"]')).to_have_count(rows_before - 1)
    upload(desk, "quiz", "quiz.toml", QUIZ.encode())
    expect(desk.locator('[data-action="title"]')).to_have_value("Week 2")
    desk.locator('[data-action="names"]').fill("Ana\nBijan")
    with teacher.expect_download():  # though the names, once read, push the button down
        desk.locator('[data-action="moodle"]').click(delay=800)
    upload(desk, "roster", "class.csv", "نام\r\nعلي\r\nسارا".encode("cp1256"))
    expect(desk.locator('[data-action="list-add"]')).to_have_count(0)
    press(desk, "take-list", "make")
    with zipfile.ZipFile(downloaded(teacher, desk, "notebooks", tmp_path)) as packed:
        paper = read_key(server.folder / "classes/7A/quizzes/week-2").papers[0]
        packed.extract(f"{paper.stem}.ipynb", server.folder)
    assert serious_findings(teacher) == []

    first, second, third = paper.questions
    board = started(person, server, f"{paper.stem}.ipynb")
    press(board, *keys_for(first, first.answer), "next")
    press(board, *keys_for(second, second.choices()[1]), "next")
    expect(board.locator("[data-answered]")).to_have_count(2)
    board = started(person, server, f"{paper.stem}.ipynb")  # closed, and opened again
    expect(board.locator("[data-answered]")).to_have_count(2)
    press(board, *keys_for(third, third.answer))
    expect(board.locator("[data-answered]")).to_have_count(3)
    assert serious_findings(person) == []
    person.set_viewport_size({"width": 360, "height": 740})
    press(board, "next")
    hand_in = downloaded(person, board, "download", tmp_path)
    assert overflowing(board) == []

    press(desk, "to-grade")
    desk.locator('[data-action="hand-ins"]').set_input_files(hand_in)
    expect(desk).to_contain_text("کار ۱ نفر رسیده است")
    press(desk, "grade")
    expect(desk.get_by_role("status")).to_contain_text("سارا")
    sheet = rows(downloaded(teacher, desk, "csv", tmp_path))
    assert [row[:3] for row in sheet[1:]] == [["علی", "", "2"], ["سارا", "", ""]]
    assert serious_findings(teacher) == []

    screen = teacher.locator(".es-screen")
    screen.locator("[popovertarget]").click()
    expect(screen).to_contain_class("es-full")
    assert screen.bounding_box() == {"x": 0, "y": 0, **teacher.viewport_size}
    expect(screen).not_to_contain_text("جواب:")
    press(screen, "reveal")
    expect(screen.get_by_role("status")).to_contain_text("جواب:")
    teacher.keyboard.press("Space")
    expect(screen).not_to_contain_text("جواب:")
