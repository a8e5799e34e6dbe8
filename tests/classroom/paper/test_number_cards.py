"""With `--faces numbers`, what a card prints is what it is worth."""

import re
from itertools import product
from xml.etree import ElementTree

import pytest

from escoba.classroom.classes.folders import Classes
from escoba.classroom.desk.plans import plan_pack
from escoba.classroom.paper.looks import Look
from escoba.classroom.quiz.ready_quizzes import ready_quizzes
from escoba.drawing.art.digits import number_paths
from escoba.drawing.art.faces import face_svg
from escoba.drawing.art.signs import BLACK
from escoba.drawing.markup import render
from escoba.drills import question
from escoba.drills.mistakes import MISTAKES
from escoba.engine.cards import DECK
from escoba.long_tasks import finish
from tests import plain
from tests.classroom.paper.printed import printed
from tests.classroom.school import asking, every_skill, grade, make, quiz, sit

PICTURES = (
    r"(?i)sota|caballo|\brey|picture|printed n|سرباز|(?<!\w)سوار|(?<!\w)شاه|عکس‌دار|شمارهٔ کارت"
)
OWN = (
    {"skill": "captures", "played": "4c", "table": "11o 2e 7c"},
    {"skill": "turn", "hand": "10c 2o", "table": "11o 12e", "move": "10c:11o+12e"},
)


def body(html):
    return html.split("<main>")[1]


def numbers(html):
    """Each small card, and the number on it."""
    return {(c, int(n)) for c, n in re.findall(r'data-card="(\w+)"[^>]*>(?:<\w+>)*(\d+)', html)}


def labels(html):
    """Each card of a feedback page, and the number under it."""
    return {(c, int(n)) for c, n in re.findall(r'data-card="(\w+)".*?<b>(\d+)</b>', body(html))}


def prints_only_values(html):
    shown = numbers(html)
    assert any(plain.rank(card) > 7 for card, _ in shown)
    return all(n == plain.value(c) for c, n in shown) and not re.search(PICTURES, body(html))


def made(home, text, *options):
    (home / "quiz.toml").write_text(text, encoding="utf-8")
    (home / "class.csv").write_text("name\nAna\nBijan")
    listed = "--roster", home / "class.csv", "--out", home / "quiz"
    assert quiz("make", home / "quiz.toml", *listed, *options) == 0
    return {path.name: path.read_text(encoding="utf-8") for path in home.glob("quiz/*/*.html")}


def test_the_deck_runs_from_one_to_ten():
    for card in DECK:
        face = face_svg(card, "numbers", badge=True)
        ElementTree.fromstring(face)
        drawn = {n: face.count(number_paths(n, BLACK)) for n in range(1, 13)}
        assert {n: times for n, times in drawn.items() if times} == {plain.value(str(card)): 2}


@pytest.mark.parametrize(("lang", "more"), [("en", ()), ("fa", ()), ("en", ("--forms", 2))])
def test_every_sheet_and_key_of_a_quiz_prints_values(tmp_path, lang, more):
    text = every_skill(4).replace("[[", '[rules]\nprimera = "points"\n[[', 1)
    files = made(tmp_path, text, "--faces", "numbers", "--lang", lang, *more)
    assert len(files) == 5
    assert [name for name, html in files.items() if not prints_only_values(html)] == []


def test_a_key_keeps_its_letters_and_a_sentence_names_the_number(tmp_path):
    ink, plainly = (
        made(tmp_path, asking(*OWN), "--faces", faces)["key-sheets.html"]
        for faces in ("ink", "numbers")
    )
    assert ("11o", 11) in numbers(ink) and "take the caballo of coins" in ink
    assert not prints_only_values(ink) and prints_only_values(plainly)
    assert "take the nine of coins and the ten of swords with the eight of cups" in plainly
    letters = [re.findall(r"✗ (\w)\)", key.split('"question"')[1]) for key in (ink, plainly)]
    assert letters == [["A", "B", "C"], ["B", "C"]]


@pytest.mark.parametrize("lang", ["en", "fa"])
def test_feedback_shows_the_cards_that_the_pupil_had(tmp_path, lang):
    options = "--faces", "numbers", "--lang", lang
    key = make(tmp_path, every_skill(4), more=options)
    count = len(key.quiz.skills)
    head, wrong = ",".join(map(str, range(1, count + 1))), ",".join("0" * count)
    sheet = f"name,{head},total\nAna,{wrong},\nBijan,{',' * count}3\n"
    (tmp_path / "quiz/teacher/marks.csv").write_text(sheet)
    grade(tmp_path, sit(key.papers[2], tmp_path / "home"))
    pages = sorted(tmp_path.glob("grades-feedback/*.html"))
    by_question, by_total, on_screen = (path.read_text(encoding="utf-8") for path in pages)
    for html in (by_question, by_total):
        assert not re.findall(PICTURES, body(html))
        assert labels(html) == {(card, plain.value(card)) for card, _ in labels(html)}
    assert {10, 11, 12} <= {n for _, n in labels(on_screen)}
    assert {8, 9, 10} <= {n for _, n in labels(by_question)} & {n for _, n in labels(by_total)}


def test_no_reason_names_a_picture():
    look = Look("en", "numbers")
    said = [mistake.advice for name, mistake in MISTAKES.items() if name != "printed_number"]
    for skill, seed in product(["values", "captures", "primera", "tally", "safe_lay"], range(25)):
        asked = question(skill, 1 + seed % 5, seed)
        said += asked.worked(asked.answer).sentences
    assert re.findall(PICTURES, render(said, "en"))
    assert not re.findall(PICTURES, render(look.worded(said), "en"))


def test_a_quiz_keeps_its_cards_until_others_are_chosen(tmp_path):
    sheets = [
        made(tmp_path, asking(*OWN), *options)["sheets.html"]
        for options in ((), ("--faces", "numbers"), (), ("--faces", "ink"))
    ]
    assert [*map(prints_only_values, sheets)] == [False, True, True, False]


@pytest.mark.parametrize("one_card", [{"level": 1}, {"shown": "11o"}])
def test_a_quiz_that_asks_one_cards_value_is_refused_number_cards(tmp_path, capsys, one_card):
    (tmp_path / "quiz.toml").write_text(asking(*OWN, {"skill": "values", **one_card}))
    words = "make", tmp_path / "quiz.toml", "--forms", 2, "--out", tmp_path / "quiz", "--lang", "en"
    assert quiz(*words, "--faces", "numbers") != 0
    assert "Question 3 asks what one card is worth" in capsys.readouterr().err
    assert not (tmp_path / "quiz").exists()
    assert quiz(*words, "--faces", "ink") == 0


@pytest.mark.parametrize("name", ready_quizzes())
def test_every_ready_quiz_takes_number_cards(tmp_path, name):
    assert quiz("make", name, "--forms", 1, "--out", tmp_path / "quiz", "--faces", "numbers") == 0


def test_a_worksheet_asks_for_no_number_that_it_prints(tmp_path):
    options = "--skill", "values", "--level", 1, "--seed", 1, "--lang", "en", "--faces", "numbers"
    html = printed(tmp_path, "worksheet", *options)
    assert prints_only_values(html) and "level 2" in html
    assert {len(numbers(each)) for each in html.split('class="question"')[1:]} == {2}


def test_the_sheets_for_the_table_rank_8_9_and_10_last(tmp_path):
    scores, rules, spanish = (
        body(printed(tmp_path, name, "--faces", "numbers", "--lang", "en"))
        for name in ("scores", "rules", "rules-spanish")
    )
    assert "<b>8 = 9 = 10</b>" in scores and not re.search(PICTURES, scores)
    assert "8, 9 and 10 are equal" in rules and 'aria-label="nine of coins"' in rules
    assert "8, 9 y 10 valen lo mismo" in spanish and not re.search(f"{PICTURES}|figuras", spanish)


def test_a_plan_prints_values_throughout(tmp_path):
    home = Classes(tmp_path).find_or_add("7A", "en")
    assert prints_only_values(finish(plan_pack(home, "1", 30, "en", "numbers")).decode())
