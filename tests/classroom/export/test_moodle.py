"""The paths read here are those of Moodle's importer, question/format/xml/format.php."""

import re
from base64 import b64decode
from xml.etree import ElementTree

import pytest

from escoba import Card
from escoba.classroom.quiz.ready_quizzes import ready_quizzes
from escoba.drawing.art import card_svg
from escoba.drills import SKILLS, question
from tests.classroom.export.exported import export
from tests.classroom.export.moodle_rules import category_names, refusals
from tests.classroom.school import QUIZ, asking, every_skill


def paths(bank):
    written = (node.text for node in bank.findall("question[@type='category']/category/text"))
    return [*map(category_names, written)]


def test_every_skill_exports_as_the_importer_reads_it(tmp_path):
    bank = export(tmp_path, every_skill(2, without=()), "--lang", "fa")
    assert [node.get("type") for node in bank] == ["category", "multichoice"] * len(SKILLS)
    assert len({tuple(path) for path in paths(bank)}) == len(SKILLS)
    for node in bank.findall("question[@type='multichoice']"):
        assert node.findtext("name/text") and node.findtext("single") == "true"
        stem = node.findtext("questiontext[@format='html']/text")
        stored = {file.get("name"): b64decode(file.text) for file in node.iter("file")}
        assert len(stored) == len(node.findall("questiontext/file[@encoding='base64']"))
        assert set(re.findall(r'src="([^"]+)"', stem)) == {f"@@PLUGINFILE@@/{n}" for n in stored}
        assert all(svg.decode() == card_svg(Card.parse(name[:-4])) for name, svg in stored.items())
        answers = node.findall("answer")
        assert sorted(a.get("fraction") for a in answers) == ["0"] * (len(answers) - 1) + ["100"]
        assert len({a.findtext("text") for a in answers}) == len(answers) > 1
        for path in ("questiontext", "generalfeedback", "answer", "answer/feedback"):
            for text in node.findall(f"{path}/text"):
                assert text.text.startswith('<div lang="fa" dir="rtl"')


def test_wrong_options_come_from_mistakes_and_say_so(tmp_path):
    bank = export(tmp_path, asking({"skill": "captures", "played": "12b", "table": "3b 5o 1c"}))
    said = {
        re.sub("<.*?>", "", a.findtext("text")): (a.get("fraction"), a.findtext("feedback/text"))
        for a in bank.iter("answer")
    }
    assert said.pop("the five of coins")[0] == "100"
    assert {fraction for fraction, _ in said.values()} == {"0"}
    assert "printed numbers" in said["the three of clubs"][1]
    assert "Pasur" in said["the ace of cups"][1]
    assert "missed a capture" in said["nothing"][1]


def test_exactly_one_option_makes_fifteen():
    for seed in range(60):
        asked = question("captures", 1 + seed % 5, seed)
        sums = [sum(c.value for c in (asked.played, *taken)) for taken in asked.choices() if taken]
        assert sums.count(15) == bool(asked.answer) and len(sums) >= 3


def apart(one, other):
    pairs = zip(one, other, strict=True) if isinstance(one, tuple) else [(one, other)]
    return sum(abs(a - b) for a, b in pairs)


@pytest.mark.parametrize("skill", ["values", "missing", "last_card", "tally"])
def test_the_right_number_is_not_told_by_its_place_among_the_others(skill):
    """Each habit gives the options a score, and guesses among the lowest."""
    habits = {
        "lowest": lambda one, others: sorted(others).index(one),
        "highest": lambda one, others: -sorted(others).index(one),
        "middle": lambda one, others: sum(apart(one, each) for each in others),
        "neighboured": lambda one, others: -sum(apart(one, each) == 1 for each in others),
    }
    asked = [question(skill, 1 + seed % 5, seed) for seed in range(100)]
    for name, habit in habits.items():
        right = 0
        for each, options in ((each, each.choices()) for each in asked):
            scores = [habit(option, options) for option in options]
            kept = [o for o, score in zip(options, scores, strict=True) if score == min(scores)]
            right += sum(map(each.is_right, kept)) / len(kept)
        assert right < 36, name


@pytest.mark.parametrize(("skill", "lang"), [("escoba", "fa"), ("turn", "en"), ("endgame", "fa")])
def test_the_right_option_is_not_told_by_its_length(tmp_path, skill, lang):
    parts = [{"skill": skill, "level": level, "count": 20} for level in (2, 3)]
    bank = export(tmp_path, asking(*parts, top="seed = 7"), "--lang", lang)
    for habit in (max, min):
        lead = 0
        for node in bank.findall("question[@type='multichoice']"):
            options = node.findall("answer")
            lengths = [len(re.sub("<.*?>", "", each.findtext("text"))) for each in options]
            picked = [o for o, n in zip(options, lengths, strict=True) if n == habit(lengths)]
            lead += sum(o.get("fraction") == "100" for o in picked) / len(picked) - 1 / len(options)
        assert lead < 3, habit


def test_an_escoba_is_not_the_only_option_that_takes_the_whole_table():
    for seed in range(30):
        asked = question("escoba", 1 + seed % 5, seed)
        options = asked.choices()
        sweeps = [move for move in options if move and len(move.taken) == len(asked.table)]
        assert len(sweeps) == 3 - len(asked.wanted()[1:])
        assert sum(map(asked.is_right, options)) == 1 and len({*options}) == len(options)


def test_a_category_for_each_skill_and_level_under_a_title_that_stays_text(tmp_path):
    parts = [{"skill": "captures", "level": n, "count": 2} for n in (1, 2, 1)]
    bank = export(tmp_path, asking(*parts).replace("Week 2", "a/b <b> ]]> &"), "--versions", "2")
    top = ["top", "a/b &lt;b&gt; ]]&gt; &amp;", "Making fifteen"]
    assert paths(bank) == [[*top, "Level 1"], [*top, "Level 2"]]
    assert len({node.text for node in bank.findall("question/questiontext/text")}) == 12


@pytest.mark.parametrize("versions", ["0", "251", "9" * 18])
def test_a_bank_keeps_to_its_limit(tmp_path, capsys, versions):
    export(tmp_path, QUIZ, "--versions", versions, status=2)
    assert "1 to 1000 questions" in capsys.readouterr().err


@pytest.mark.parametrize("versions", ["1", "3"])
def test_no_capture_is_right_about_as_often_as_any_option(tmp_path, versions):
    text = ready_quizzes()["captures"].read_text(encoding="utf-8")
    bank = export(tmp_path, text, "--lang", "en", "--versions", versions)
    for words in (">nothing<", ">No capture<"):
        offered = [a.get("fraction") for a in bank.iter("answer") if words in a.findtext("text")]
        assert 0.2 <= offered.count("100") / len(offered) <= 0.5


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ('fraction="100"', 'fraction="99"', "no answer with the whole mark"),
        ('format="html"', 'format="xhtml"', "a format"),
        ("<single>true", "<single>no", "a switch"),
        ("<text>top/", "<text>top/ /", "a category"),
        ('<file name="', '<file name="x', "the files"),
        ("<text>Making", "<text><b/>Making", "a text that is no string"),
    ],
)
def test_the_importers_rules_catch_a_broken_bank(tmp_path, old, new, why):
    export(tmp_path, QUIZ)
    broken = (tmp_path / "bank.xml").read_text(encoding="utf-8").replace(old, new)
    assert why in refusals(ElementTree.fromstring(broken))


@pytest.mark.parametrize("title", ["/", "a/", "&" * 80, "<>" * 40])
def test_any_title_makes_a_category_that_moodle_keeps(tmp_path, title):
    assert len(paths(export(tmp_path, QUIZ.replace("Week 2", title)))[0]) == 4
