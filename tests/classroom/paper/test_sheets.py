"""What is printed. tests/browser/test_print.py counts its pages."""

import re

import pytest

from escoba.cli import main
from escoba.drills import SKILLS
from escoba.drills.mistakes import MISTAKES
from escoba.engine.cards import DECK
from escoba.files.user_files import words
from tests.classroom.paper.printed import PAGE, printed
from tests.classroom.school import NAMES, every_skill, make, quiz


def cards_in(html):
    return re.findall(r'data-card="(\w+)"', html)


@pytest.mark.parametrize("faces", ["colour", "ink", "numbers"])
def test_each_deck_has_forty_marked_cards_and_a_back_behind_each(tmp_path, faces):
    html = printed(tmp_path, "deck", "--faces", faces, "--decks", 2, "--backs", "--badges")
    pages = html.split(PAGE)[1:]
    for number, deck in enumerate(("".join(pages[:10]), "".join(pages[10:])), 1):
        assert sorted(cards_in(deck)) == sorted(map(str, DECK))
        assert re.findall(r'deck-mark">(\d+)', deck) == [str(number)] * 40
    for front, back in zip(pages[::2], pages[1::2], strict=True):
        places = [re.findall(r"translate\(([\d.]+) (\d+)\)", side) for side in (front, back)]
        assert [(round(103.2 - float(x), 1), y) for x, y in places[0]] == [
            (float(x), y) for x, y in places[1]
        ]
    assert all(f'id="{name}"' in html for name in re.findall(r'<use href="#([^"]+)"', html))
    colours = set(re.findall(r"(?:fill|stroke)='%23(\w+)'", html))
    assert (colours <= {"000", "322", "fff"}) == (faces != "colour")


@pytest.mark.parametrize("lang", ["fa", "en"])
def test_the_key_is_the_sheet_with_its_answers_and_the_usual_mistakes(tmp_path, lang):
    paper = make(tmp_path, every_skill(3).replace('"en"', f'"{lang}"'), NAMES[:1]).papers[0]
    key = (tmp_path / "quiz/teacher/key-sheets.html").read_text(encoding="utf-8")
    for question, part in zip(paper.questions, key.split('class="question"')[1:], strict=True):
        circled = re.findall(r'circled" data-card="(\w+)"', part)
        form, answer = question.form, question.answer
        cards = {card for row in question.rows() for card in form.circled(question, answer, row)}
        assert sorted(circled) == sorted(map(str, cards))
        options = (*question.fixed_options(), *form.nothing)
        assert part.count('box">✓') == sum(map(question.is_right, options))
        assert all(words(MISTAKES[name].title, lang) in part for name in [*question.traps()][:4])
        assert part.count('class="run"') >= min(len(question.right_answers()) - 1, 5)


def test_the_compact_key_has_a_row_for_each_pupil(tmp_path):
    papers = make(tmp_path).papers
    lines = (tmp_path / "quiz/teacher/key.html").read_text().split('scope="row"')[1:]
    for paper, line in zip(papers, lines, strict=True):
        assert paper.person.name in line and paper.code in line
        for question, part in zip(paper.questions, line.split('class="number"')[1:], strict=True):
            assert cards_in(part)[: len(question.answer)] == [*map(str, question.answer)]
            assert bool(question.answer) != ("No capture" in part)


@pytest.mark.parametrize(("name", "each"), [("captures", 2), ("final", 4)])
def test_on_two_sides_no_sheet_holds_two_pupils(tmp_path, name, each):
    (tmp_path / "class.csv").write_text("name\nAna\nBijan")
    options = "--roster", tmp_path / "class.csv", "--out", tmp_path, "--lang", "en", "--two-sided"
    assert quiz("make", name, *options) == 0
    pages = (tmp_path / "teacher/sheets.html").read_text(encoding="utf-8").split(PAGE)[1:]
    assert [re.search("Ana|Bijan", page)[0] for page in pages] == ["Ana"] * each + ["Bijan"] * each
    assert all(re.search(r"Page \d of|blank on purpose", page) for page in pages)


@pytest.mark.parametrize("skill", SKILLS)
def test_a_worksheet_has_its_answers_on_other_pages(tmp_path, skill):
    options = "worksheet", "--skill", skill, "--level", 2, "--count", 2, "--seed", 4, "--lang", "en"
    sheet, answers = (html := printed(tmp_path, *options)).split(PAGE)[1:]
    assert "Answers:" in answers and not re.search("Answers:|circled|[✓✗]", sheet)
    assert sheet.count('class="question"') == answers.count('class="question"') == 2
    assert printed(tmp_path, *options) == html


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ("deck --out deck.pdf", "must end in .html"),
        ("deck --decks 0 --out a.html", "1 to 30 decks"),
        ("worksheet --skill primra --out a.html", "primera"),
        ("worksheet --level 6 --out a.html", "1 to 5"),
        ("worksheet --count 0 --out a.html", "1 to 100"),
    ],
)
def test_a_faulty_print_names_its_cause(tmp_path, monkeypatch, capsys, options, why):
    monkeypatch.chdir(tmp_path)
    assert main(["print", *options.split(), "--lang", "en"]) == 2
    assert why in capsys.readouterr().err and not [*tmp_path.iterdir()]
