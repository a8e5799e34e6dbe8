"""A term in Persian: two classes, four quizzes, paper and phones, and a list that changes."""

import pytest
from playwright.sync_api import expect

from tests.browser.boards import overflowing, serious_findings
from tests.browser.desk import PHONE, control, press, unfold
from tests.classroom.book.terms import at_home
from tests.classroom.school import read_key, rows
from tests.room.running import Running
from tests.screens.answers import keys_for

ONE = "نام,شناسه\nسارا احمدی,101\nعلی رضایی,102\nمینا کریمی,103\nنیما صادقی,104"
OTHER = "نام,شناسه\nسارا احمدی,201\nپویا نوری,202"


def look(page):
    assert overflowing(page.locator(".escoba").first) + serious_findings(page) == []


def upload(page, tab, key, name, content):
    press(page, tab)
    expect(control(page, tab)).to_have_attribute("aria-pressed", "true")
    control(page, key).set_input_files({"name": name, "mimeType": "text/plain", "buffer": content})


def downloaded(page, key, folder):
    with page.expect_download() as download:
        press(page, key)
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


def start_class(teacher, name, pupils):
    press(teacher, "another-class", ("new-title", name), "add-class")
    expect(control(teacher, "class").locator(":checked")).to_contain_text(name)
    upload(teacher, "to-pupils", "roster", "list.csv", pupils.encode("utf-16"))
    look(teacher)
    press(teacher, "take-list")
    expect(teacher.locator("main")).to_contain_text("سارا احمدی")


def on_paper(teacher, source, *papers):
    """Each paper is a name, and the keys that mark it."""
    press(teacher, "to-make")
    control(teacher, "source").select_option(source)
    control(teacher, "forms").select_option("2")
    press(teacher, "make")
    control(teacher, "sheets").wait_for(timeout=60_000)
    press(teacher, "to-grade")
    unfold(teacher, "paper")
    control(teacher, "wrong").click()
    for name, keys in papers:
        expect(teacher.locator('[data-key="marking"] strong')).to_contain_text(name)
        teacher.keyboard.type(keys, delay=60)
        look(teacher)
        teacher.wait_for_timeout(600)  # or this would be the second half of a double Enter
        teacher.keyboard.press("Enter")
    expect(teacher.locator("main")).to_contain_text("نمرهٔ همه وارد شده است")


def book(teacher, folder):
    press(teacher, "to-book")
    path = downloaded(teacher, "book-csv", folder)
    look(teacher)
    return {row[0]: row[2:] for row in rows(path)[1:]}


@pytest.mark.before_release
def test_a_term(chromium_path, new_page, tmp_path):
    with Running(tmp_path, "--lang", "fa") as room:
        teacher, phone = new_page(viewport={"width": 1366, "height": 768}), new_page(**PHONE)
        teacher.goto(room.teachers_link)
        press(teacher, "to-desk")
        start_class(teacher, "هفتم ب", OTHER)
        on_paper(teacher, "captures", ("پویا نوری", "۲"), ("سارا احمدی", "۱-۱۰"))
        start_class(teacher, "هفتم الف", ONE)
        sara, ali, mina, nima = (line.split(",")[0] for line in ONE.splitlines()[1:])
        on_paper(teacher, "captures", (sara, "۳ ۷"), (ali, "۱ا ۲ن"), (mina, ""), (nima, "-"))

        press(teacher, "to-homework", "set-homework", "to-room", "call-in")
        expect(control(teacher, "call-in")).to_have_count(0)
        phone.goto(teacher.locator("[data-link]").get_attribute("data-link"))
        phone.get_by_role("button", name=sara).click()
        press(phone, "knock")  # the name has marks already
        teacher.get_by_role("button", name="اجازهٔ ورود").click()
        phone.locator("#escoba-own-code button").click()
        expect(phone.locator(".es-homework")).to_contain_text("درس ۱")
        look(phone)
        press(teacher, "tab:quiz")
        control(teacher, "quiz").select_option("ready:one_class")
        press(teacher, "start-quiz")
        control(teacher, "ask-close-quiz").or_(control(teacher, "close-quiz")).wait_for()
        [folder] = [f for f in tmp_path.glob("**/quizzes/*/") if not read_key(f).forms]
        paper = next(each for each in read_key(folder).papers if each.person.name == sara)
        for place, asked in enumerate(paper.questions[:4], 1):
            press(phone, *keys_for(asked, asked.answer))
            expect(phone.locator("[data-answered]")).to_have_count(place)
            press(phone, "next")
        press(teacher, "ask-close-quiz", "close-quiz", "to-desk")

        later = ONE.replace("نیما صادقی,104", "هانیه یزدی,105").replace("رضایی", "رضایی‌فر")
        later = later.replace("مینا کریمی,103\n", "")
        upload(teacher, "to-pupils", "roster", "list.csv", later.encode())
        press(teacher, "take-list")
        teacher.get_by_role("button", name="همان").click()  # a short id could be a newcomer's
        expect(teacher.locator("main")).to_contain_text("هانیه یزدی")
        look(teacher)
        ali, haniye = "علی رضایی‌فر", "هانیه یزدی"
        on_paper(teacher, "scoring", (sara, "۱۰"), (ali, "۱ ۲ ۳ ۴"), (haniye, "۵"))
        unfold(teacher, "rulings")
        press(teacher, "give", "grade")
        control(teacher, "report").wait_for()
        look(teacher)

        upload(teacher, "to-homework", "progress-files", "p.jsonl", at_home("علی رضائی").content)
        expect(teacher.locator("main")).to_contain_text("۱ نفر از ۳ نفر")
        look(teacher)
        assert book(teacher, tmp_path) == {
            sara: ["8", "4", "9", "14.67", ""],
            ali: ["8.5", "", "7", "15.5", "با ۲ آزمون از ۳ آزمون"],
            nima: ["غایب", "", "", "", "از کلاس رفته"],
            haniye: ["", "", "9", "18", ""],
            mina: ["10", "", "", "20", "از کلاس رفته"],
        }
        teacher.get_by_role("button", name=ali).click()
        parent = downloaded(teacher, "for-parent", tmp_path)
        look(teacher)
        control(teacher, "class").select_option("هفتم-ب")  # and the phone stays in the room
        expect(teacher.locator(".es-book")).to_contain_text("پویا نوری")
        assert book(teacher, tmp_path) == {sara: ["0", "0"], "پویا نوری": ["9", "18"]}
        teacher.goto(parent.as_uri())
        expect(teacher.locator("body")).to_contain_text("۱۵٫۵ از ۲۰")
