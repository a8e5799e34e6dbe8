"""What holds for every skill."""

import json
import os
import re
import subprocess
import sys
from collections import Counter, defaultdict
from statistics import mean

import pytest

from escoba import IllegalError, Rules, UnreadableError
from escoba.drills import SKILLS, TallyQuestion, TurnQuestion, question
from escoba.drills.fifteen.fifteens import wrong_moves
from escoba.drills.mistakes import MISTAKES
from escoba.drills.questions import as_data
from escoba.drills.scoring.primera import PrimeraWork
from escoba.drills.scoring.tally import TallySheet
from escoba.drills.skills import LEVELS, question_from_data
from escoba.engine.rules import PRIMERA_METHODS, SWITCHES
from escoba.engine.scoring import primera, primera_strength
from escoba.text import translate
from tests.text.typography import without_spanish

HOUSES = [
    Rules(),
    Rules(primera="points", opening_pairs=True, all_coins_bonus=True, target=15),
    Rules(primera="sevens", most_cards_bonus=True, all_sevens_bonus=True, target=1),
]
FEWER = {"best_move": 4, "endgame": 12, "tally": 40}  # questions, of those that are slow to make
each_skill = pytest.mark.parametrize("skill", SKILLS)


def stored(value):
    return json.loads(json.dumps(value))


@each_skill
def test_questions_mark_explain_and_store_themselves(skill):
    for seed, (level, rules) in enumerate((lv, house) for lv in LEVELS for house in HOUSES):
        q = question(skill, level, seed, rules)
        assert q.rules == rules
        assert question_from_data(stored(q.to_data())) == q
        right = q.check(stored(as_data(q.answer)))
        assert (right.correct, right.mistake) == (True, None)
        told = [right, *q.hints()]
        for mistake, answers in q.traps().items():
            told.append(q.check(stored(as_data(answers[0]))))
            assert (told[-1].correct, told[-1].mistake) == (False, mistake)
            assert translate(MISTAKES[mistake].advice, "en") in told[-1].explain("en")
        assert len(q.hints()) >= 2
        assert q.hints()[-1].explain("en") in right.explain("en")
        persian = [each.explain("fa") for each in told]
        persian += [
            translate(each, "fa") for each in (q.prompt(), *q.facts(), q.describe(q.answer))
        ]
        assert not re.search("[A-Za-z0-9]", without_spanish(" ".join(persian)))


@each_skill
def test_no_fixed_answer_to_each_wording_beats_tossing_a_coin(skill):
    for level in LEVELS:
        seeds = range(FEWER.get(skill, 120))
        answers = defaultdict(Counter)
        for asked in (question(skill, level, seed) for seed in seeds):
            answers[asked.prompt().template].update(asked.right_answers())
        share = sum(max(each.values()) for each in answers.values()) / len(seeds)
        assert share <= (0.6 if skill == "turn" else 0.5), level  # that one is yes or no


@pytest.mark.parametrize(
    ("skill", "effort"),
    [
        ("captures", lambda q: len(q.table) + len(q.answer)),
        ("all_captures", lambda q: len(q.answer)),
        ("escoba", lambda q: len(q.table)),
        ("primera", lambda q: sum(map(len, q.piles))),
        ("values", lambda q: len(q.shown)),
        ("last_card", lambda q: len(q.table)),
    ],
)
def test_levels_get_harder(skill, effort):
    efforts = [mean(effort(question(skill, level, seed)) for seed in range(25)) for level in LEVELS]
    assert efforts == sorted(set(efforts))


def test_a_seed_gives_the_same_question_in_every_process():
    code = "from escoba.drills import *; print([question(s, 3, 7).to_data() for s in SKILLS])"
    env = os.environ | {"PYTHONHASHSEED": "5"}
    there = subprocess.check_output([sys.executable, "-c", code], env=env, text=True)
    assert there.strip() == str([question(skill, 3, 7).to_data() for skill in SKILLS])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(("capturs",), "mean captures"), (("x",), "Choose from"), (("tally", 6), "1 to 5")],
)
def test_a_bad_request_names_its_cause(arguments, cause):
    with pytest.raises(UnreadableError, match=cause):
        question(*arguments)


@pytest.mark.parametrize("data", [{}, {"skill": "captures"}, {"skill": "primera", "piles": ["7o"]}])
def test_damaged_data_is_refused(data):
    with pytest.raises(UnreadableError, match="not a whole question"):
        question_from_data(data)


@each_skill
def test_every_level_can_be_made_under_every_house_rule(skill):
    houses = [{name: True} for name in SWITCHES] + [{"primera": name} for name in PRIMERA_METHODS]
    for seed, house in enumerate([*houses, {"primera": "sevens"}, {"target": 1}]):
        for level in LEVELS:
            assert question(skill, level, seed % 7, Rules(**house)).rules == Rules(**house)


def test_a_search_that_cannot_succeed_ends_in_an_error(monkeypatch):
    monkeypatch.setattr("escoba.drills.deck.values.TRIES", ())
    with pytest.raises(IllegalError, match="No such question"):
        question("values")


@each_skill
def test_a_cause_is_named_only_when_its_wrong_rule_gives_the_answer(skill):
    for level in (1, 3, 5):
        q = question(skill, level, level)
        for given in filter(lambda a: not q.is_right(a), [*q.choices(), *q.near_misses()]):
            if (mistake := q.check(given).mistake) and not q.form.is_list:
                assert given in q.wrong_rules()[mistake]
            elif mistake and mistake != "missed_capture":
                assert set(given) - set(q.answer) <= set(wrong_moves(q.hand, q.table)[mistake])


def test_unfinished_or_careless_working_names_no_cause():
    for seed in range(40):
        q = question("primera", 1 + seed % 4, seed)
        if all(map(primera_strength, q.piles)):
            assert q.check(PrimeraWork((primera(q.piles[0]), ()), q.answer)).mistake is None
    q = TallyQuestion(["7o 1o 2c 3e 4b", "2o 3c 4e"], [1, 0])
    assert q.check(TallySheet(((0, 0),) * 5)).mistake is None
    assert q.check(TallySheet((*q.lines[:4], (0, 0)))).mistake == "forgot_escobas"


def test_the_turn_drill_speaks_of_no_chosen_cards():
    said = TurnQuestion("4c", "11o", "4c:11o").check("allowed").explain("en")
    assert "These cards make 4 + 9" in said and "Your cards" not in said
