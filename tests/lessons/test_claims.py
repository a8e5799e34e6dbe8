"""The figures and worked examples that passages state in words, against the engine.

Each test also looks for its claim in the lesson, so that neither can change alone.
"""

import ast
import inspect
import re
from collections import Counter
from dataclasses import astuple, replace
from itertools import combinations

import nbformat
import pytest

from escoba import DECK, Move, Round, Rules, captures, cards, drills, experiments, pictures, score
from escoba.bots import tournament
from escoba.drawing.markup import render
from escoba.drills.round import table_talk
from escoba.drills.scoring.piles import with_the_rest
from escoba.engine.capturing import sweepers
from escoba.engine.cards import total
from escoba.engine.round import opening_escobas
from escoba.engine.scoring import count_coins, primera, primera_winner
from escoba.engine.typed import plain
from escoba.exercises import EXERCISES, check
from escoba.pages.cell_runs import lesson_names, run_cell
from escoba.progress.outline import LESSONS, checkpoint_question, neighbours
from escoba.screens.learning.guess import Guess
from escoba.text import translate
from tests.lessons.labs import LATER_LABS, WRONG
from tests.lessons.notebooks import FOLDER, NOTEBOOKS, code, passages
from tools.short_way import short_way


def prose(number, lang="en"):
    return "\n".join(passage[lang] for passage in passages(FOLDER / LESSONS[number].file))


def says(number, *claims):
    for claim in claims:
        assert claim in prose(number) + code(number)


def arguments(number, function):
    calls = re.findall(rf"(?m)^{function}\((.*)\)$", code(number))
    return [re.findall(r'"([^"]*)"', call) for call in calls]


@pytest.mark.parametrize("number", range(len(LESSONS)))
def test_a_lesson_has_the_shape_of_the_course(number):
    says(number, "> **In this lesson**", "The usual mistake", f"checkpoint({number})", "## Recap")
    after = neighbours(number)[1]
    says(number, f"]({LESSONS[after].file if after else 'home.ipynb'})")
    says(number, "[Start page](home.ipynb)")
    things = r"\b(?:guess|capture|exercise|drill|checkpoint|deck|watch|play|house_rules|check)\("
    assert len(re.findall(things, code(number))) >= 3


@pytest.mark.parametrize("number", range(len(LESSONS)))
def test_the_persian_has_the_figures_of_the_english(number):
    def figures(lang):
        text = re.sub(r"(?s)```.*?```|\]\(.*?\)", "", plain(prose(number, lang)))
        return set(re.findall(r"\d+[.,]\d+|\d{3,}", text.replace("٫", ".").replace("٬", ",")))

    assert figures("fa") == figures("en")


def test_the_folded_solutions_pass():
    """Those of the later labs build on their notebooks' cells, and are in test_labs.py."""
    solved = set(WRONG)
    for path in (path for path in NOTEBOOKS if path.stem not in LATER_LABS):
        texts = ("\n".join(each[lang] for each in passages(path)) for lang in ("en", "fa"))
        blocks = [re.findall(r"(?s)```python\n(.*?)```", text) for text in texts]
        assert blocks[0] == blocks[1]
        for block in blocks[0]:
            exec(block, names := {})
            name = re.match(r"def (\w+)", block)[1]
            if name == "my_bot":
                assert tournament(names[name], "greedy", 200).interval[0] > 0
                continue
            assert check(names[name]).passed
            solved.add(name)
    assert solved == set(EXERCISES)


def opening(number):
    """The question of the lesson's first cell."""
    cells = nbformat.read(FOLDER / LESSONS[number].file, 4).cells
    first = next(cell for cell in cells if cell.cell_type == "code")
    panel = run_cell(first.source, lesson_names()).build(None)
    assert isinstance(panel, Guess)
    return panel.question


@pytest.mark.parametrize("number", range(len(LESSONS)))
def test_a_lesson_opens_with_a_guess_whose_explanation_follows_the_answer(number):
    asked = opening(number)
    wrong = [each for each in asked.choices() if not asked.is_right(each)]
    wrong = wrong or [cards([card]) for card in asked.shown if card not in asked.answer]
    for lang in ("en", "fa"):
        told = {asked.check(each).explain(lang) for each in (asked.answer, *wrong[:2])}
        assert len(told) == 1 + len(wrong[:2]) > 1
    _, after, *_ = passages(FOLDER / LESSONS[number].file)
    assert after["en"].split("\n\n")[1].startswith("> **In this lesson**")


def test_the_opening_questions():
    says(1, "just one of these three")
    says(2, "There are two answers")
    assert [len(opening(number).right_answers()) for number in (1, 2)] == [1, 2]
    assert opening(1).check("10o").mistake == "printed_number"
    assert opening(3).answer == "allowed" and len(captures("4c", opening(3).table)[0]) == 2
    assert captures(opening(5).sota, opening(5).shown) == [
        cards([card]) for card in sorted(opening(5).shown)
    ]
    assert [str(opening(number).answer) for number in range(5, 11)] == [
        *("7o", "7b", "1", "0", "3b", "6")
    ]


def test_the_spanish_of_the_drill_is_that_of_the_lesson():
    for lang in ("en", "fa"):
        rows = prose(14, lang).splitlines()
        for spanish, meaning in table_talk.MEANINGS.items():
            assert any(spanish in row for row in rows), spanish
            if spanish not in table_talk.WORDS:
                [row] = [row for row in rows if spanish in row and row.startswith("|")]
                assert translate(meaning, lang) in row and re.search("<br>.{3}", row)
    asked = [checkpoint_question(14, place, 0)[0] for place in range(2)]
    assert asked[0].said in table_talk.DURING_PLAY and asked[1].said in table_talk.BEFORE_THE_DEAL


def test_the_short_way_holds_the_steps_as_the_lessons_have_them():
    path = FOLDER / "short_way.ipynb"
    assert short_way(path) == path.read_text(encoding="utf-8"), "run python -m tools.lessons"


def test_the_deals_and_the_openings():
    says(3, "six deals")
    assert Round.start(DECK).deals == 6
    tables = list(combinations(DECK, 4))
    every, (_, one, two) = len(tables), sorted(Counter(map(opening_escobas, tables)).items())
    rounds = f"one round in {every / (one[1] + two[1]):.0f}"
    says(4, f"{every:,}", f"{one[1]:,}", f"{two[1]:,}", rounds, "less than 5 or more than 14")
    pairs = Rules(opening_pairs=True)
    paired = sum(opening_escobas(table, pairs) == 2 for table in tables)
    says(8, f"{two[1]:,}", f"{paired:,}")
    assert {total([a, b]) for a in DECK for b in DECK if sweepers([a, b], DECK)} == set(
        range(5, 15)
    )


def test_the_primeras():
    examples = arguments(6, "primeras")
    assert [primera_winner(map(cards, piles)) for piles in examples] == [0, 1, 0]
    says(6, "the six beats the ace", "the ace beats the five", "the one seven settles it")
    for piles, decisive in zip(examples, ("6e", "1c", "7o"), strict=True):
        html = render(pictures.primeras(*piles).element, "en")
        assert re.findall(r'data-card="(\w+)"[^>]*><div[^>]*><b>decides', html) == [decisive]
    [[order]] = [piles for piles in arguments(6, "show") if len(piles) == 1]
    for place, card in enumerate(cards(order)):
        assert primera(cards(order)[place:]) == (card,)


def test_the_worked_tally():
    says(7, "A has 23 and B has 17", "5–5", "three points to two", "escobas=[0, 2]")
    piles = with_the_rest(*arguments(7, "tally")[0])
    assert [*map(set, piles)] == [*map(set, opening(7).piles)]
    assert [(len(p), count_coins(p), total(p) % 15) for p in piles] == [(23, 5, 10), (17, 5, 0)]
    assert [[card.rank for card in primera(pile)] for pile in piles] == [[7, 7, 6, 6], [7, 7, 6, 5]]
    assert list(map(astuple, score(piles, [0, 2]))) == [(1, 0, 0, 1, 0), (0, 0, 1, 0, 2)]


def test_every_house_rule_changes_its_round():
    crushing, close = (with_the_rest(pile) for [pile] in arguments(8, "house_rules"))
    for bonus in ("most_cards_bonus", "all_coins_bonus", "all_sevens_bonus"):
        assert score(crushing, [0, 0], replace(Rules(), **{bonus: True}))[0].total == 5
    ways = ("ranked", "points", "sevens")
    assert [primera_winner(close, Rules(primera=way)) for way in ways] == [0, 1, None]


def test_the_experiments():
    says(9, f"{experiments.ROUNDS} rounds", "one time in five", "about 1.6 points", "about 0.4")
    says(9, "ordinary coin (about 0.3)", "not a coin (about 0.2)", "less than 0.1")
    risk = list(experiments.escoba_risk().figures.values())
    assert risk == [0] * 4 + [pytest.approx(0.2, abs=0.04)] * 6
    worth = experiments.card_worth().figures
    assert [round(worth[card], 1) for card in ("7o", "7c", "6o", "12o", "6c")] == [
        1.6,
        0.4,
        0.4,
        0.3,
        0.2,
    ]
    assert worth["12c"] < 0.1

    says(10, "two rounds in three leave 10", "70 and even 85")
    left = experiments.leftovers().figures
    assert left[10] == pytest.approx(2 / 3, abs=0.04)
    assert list(left) == [10, 25, 40, 55, 70]


def test_the_recorded_charts_are_those_of_a_run():
    assert experiments.RECORD.read_text() == experiments.record(), "run python -m tools.experiments"
    assert experiments.recorded("card_worth").figures == experiments.card_worth().figures


def test_three_decks_prove_nothing_and_thirty_do():
    says(12, "(3, 30)")
    assert [tournament("greedy", "random", n).interval[0] > 0 for n in (3, 30)] == [False, True]


def test_adding_up_reverses_the_examples_that_say_so():
    says(6, "That reverses this example")
    says(14, 'piles = ["7o 7c 2e 12b", "7e 6o 6c 6b"]')
    points, disputed = Rules(primera="points"), ["7o 7c 2e 12b", "7e 6o 6c 6b"]
    for piles in (arguments(6, "primeras")[-1], disputed):
        assert [primera_winner(map(cards, piles), rules) for rules in (Rules(), points)] == [0, 1]
    assert primera_winner(map(cards, disputed), Rules(primera="sevens")) == 0


def test_the_experiments_on_winning():
    says(13, "about 6 times in 10", "fewer than 4", "about 0.3 of a point", "less than 0.1")
    says(13, "more than a point", "about half a point", "about even", "twice as often")
    seven, coin = experiments.seven_in_hand().figures, experiments.coin_race().figures
    assert round(seven["held"], 1) == 0.6 and 0.3 < seven["laid"] < 0.4
    assert round(coin["close"], 1) == 0.3 > coin["far"] > 0.1 > coin["decided"]
    risk, took = experiments.risks().figures, experiments.partners().figures
    assert risk["seven_of_coins"] > 1 and 0.35 < risk["good"] < 0.65 and abs(risk["plain"]) < 0.2
    assert round((took["next"] + took["other"]) / took["partner"]) == 2


def test_the_positions_on_winning():
    says(13, "level=3, seed=1163", "level=4, seed=0")
    holding, risking = opening(13), drills.question("best_move", 4, 0)
    assert Move("7o") in holding.view.legal_moves()
    assert [str(move) for move in holding.right_answers()] == ["12c"]
    assert "But this move is better here" in risking.check(risking.answer).explain("en")


def test_the_lessons_show_the_very_lines_of_their_experiments():
    def bodies(source):
        functions = (n for n in ast.parse(source).body if isinstance(n, ast.FunctionDef))
        return {f.name: [*map(ast.dump, f.body[bool(ast.get_docstring(f)) :])] for f in functions}

    shown = bodies("\n".join(map(code, (9, 10, 13))))
    own = bodies(inspect.getsource(experiments))
    assert shown == {name: own[name] for name in shown}
    assert {each.look.__name__ for each in experiments.EXPERIMENTS.values()} <= set(shown)
