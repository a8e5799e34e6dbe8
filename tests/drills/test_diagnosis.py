import pytest

from escoba import Rules, UnreadableError, cards, drills
from escoba.drills import CaptureQuestion, PrimeraQuestion, TallyQuestion, question
from escoba.drills.scoring.primera import PrimeraWork
from escoba.drills.skills import LEVELS
from escoba.text.score_stories import deciding_place
from tests.drills.learners import LEARNERS, MISTAKES, questions_until_named

TIED = ["7o 1o 7c 7e 2b", "2o 3o 1c 1e 1b"]  # on cards and on coins


@pytest.mark.parametrize(
    ("answer", "mistake"),
    [
        ("11o", "printed_number"),
        ("11o 6b", "forgot_played_card"),
        ("4e", "matched_rank"),
        ("7c", "sum_eleven"),
        ((), "missed_capture"),
        ("6b", None),
    ],
)
def test_a_wrong_capture_is_named_only_when_a_rule_fits(answer, mistake):
    verdict = CaptureQuestion("4c", "11o 6b 4e 7c").check(answer)
    assert (verdict.correct, verdict.mistake) == (False, mistake)
    assert "4 + 4 + 7 = 15" in verdict.explain("en")


def test_every_right_capture_is_accepted_in_any_order():
    q = CaptureQuestion("4c", "1o 3e 4b 7c")
    assert all(q.check(taken).correct for taken in ("7c 4b", set(cards("7c 1o 3e")), ["4B", "۷c"]))
    with pytest.raises(UnreadableError, match="not among"):
        q.check("5o")


@pytest.mark.parametrize(
    ("piles", "mistake"),
    [
        (["7o 6c 5e 4b", "12o 12c 12e 12b"], "pictures_high"),
        (["7o 7c 1e 2b", "7e 7b 5o 3c"], "ace_low"),
        (["7o 6b 5e 4c", "7c 6e 4o 3b 6c"], "same_suit_twice"),
        (["7o 2c 2e 2b", "6o 6c 6e 6b"], "added_up"),
        (["2o 2c 2e 2b", "7o 7c 7e"], "three_suits"),
        (["7o 7c 7e 7b", "2o 2c 2e 2b"], None),
    ],
)
def test_a_wrong_primera_is_named(piles, mistake):
    q = PrimeraQuestion(piles)
    assert q.check(0).correct
    assert q.check(1).mistake == mistake


def test_the_picked_cards_tell_more_than_the_winner():
    q = PrimeraQuestion(["7o 1c 5c 6e 10b 12b", "6o 6c 2e 12e 3b"])

    def check(one, other):
        return q.check(PrimeraWork((one, other), 0))

    assert check("7o 1c 6e 10b", "6o 6c 2e 3b").correct
    assert check("12b 7o 1c 6e", "6o 6c 2e 3b").correct
    assert check("7o 5c 6e 10b", "6o 6c 2e 3b").mistake == "ace_low"
    assert check("7o 5c 6e 12b", "6o 6c 12e 3b").mistake == "pictures_high"
    assert check("7o 1c 5c 6e", "6o 6c 2e 3b").mistake == "same_suit_twice"


def test_primeras_include_ties_missing_suits_and_the_fourth_card():
    made = [question("primera", 3, seed) for seed in range(60)]
    assert any(q.answer is None for q in made)
    assert any("no primera" in q.check(0).explain("en") for q in made)
    assert any(deciding_place(q.piles) == 3 for q in made)


def test_a_wrong_tally_is_named():
    q = TallyQuestion(TIED, [1, 2])
    assert q.check(["۳", 2]).correct
    assert [q.check(a).mistake for a in ([5, 4], [2, 0], [9, 9])] == [
        "tie_scored",
        "forgot_escobas",
        None,
    ]
    with pytest.raises(UnreadableError, match="each of the 2 sides"):
        q.check([3])


def test_a_sheet_is_marked_by_line_and_asks_for_the_match():
    q = TallyQuestion(TIED, [1, 2], before=[18, 19])
    assert q.check(q.sheet).correct
    assert q.check(q.sheet._replace(winner=0)).mistake == "level_finish"
    swapped = q.sheet._replace(lines=(q.lines[2], q.lines[1], q.lines[0], *q.lines[3:]))
    assert not q.check(swapped).correct


def test_tallies_come_from_whole_rounds_with_more_sides_at_the_top():
    made = [question("tally", level, 1) for level in LEVELS]
    assert [sum(map(len, q.piles)) for q in made] == [40] * 5
    assert (made[3].teams, len(made[4].piles)) == (True, 3)


@pytest.mark.parametrize(
    ("q", "answer"),
    [
        (drills.OpeningQuestion("12o 12c 4b 6c"), 2),
        (drills.OpeningQuestion("12o 12c 4b 6c", rules=Rules(opening_pairs=True)), 0),
        (drills.SafeLayQuestion("11o 6b 5c", "", "6o 6c 6e"), cards("11o")),
        (drills.LastCardQuestion("4c", "12o 5e"), 6),
        (drills.LeftoversQuestion(3, "12o 2c", ["5e:12o", "4b"], dealer=1), 0),
        (drills.TurnQuestion("4c 2o", "7o 4b", "2o"), "allowed"),
        (drills.TurnQuestion("4c 2o", "7o 4b", "4c"), "must_capture"),
        (drills.SeatQuestion(4, 0, "cuts"), 3),
        (drills.MatchQuestion([19, 20], [3, 2]), None),
        (drills.PointQuestion(TIED, "coins"), None),
    ],
)
def test_known_positions(q, answer):
    assert q.answer == answer


@pytest.mark.parametrize(("skill", "mistake"), [(s, m) for s in MISTAKES for m in MISTAKES[s]])
def test_a_simulated_learner_hears_the_mistake_named(skill, mistake):
    assert sum(questions_until_named(skill, mistake, seed) <= 8 for seed in range(20)) >= 18


@pytest.mark.parametrize("skill", MISTAKES)
def test_a_correct_learner_never_does(skill):
    for seed in range(60):
        q = question(skill, seed % 5 + 1, seed)
        verdict = q.check(LEARNERS[skill](None)(q))
        assert (verdict.correct, verdict.mistake) == (True, None)


@pytest.mark.parametrize(("picture", "told"), [("10c", True), ("12c", False)])
def test_a_tied_primera_says_when_unlike_pictures_are_equal(picture, told):
    asked = PrimeraQuestion(["5c 5e 4b 12o", f"5o 5b 4e {picture}"])
    said = asked.check(1).explain("en")
    assert "The primera is tied" in said and ("caballo and rey are all equal" in said) == told


@pytest.mark.parametrize(
    ("hand", "said"), [("3b 6c", "safely lay the three of clubs."), ("5b 6c", "none is safe.")]
)
def test_the_safe_cards_are_named(hand, said):
    assert drills.SafeLayQuestion(hand, "").check("6c").explain("en").endswith(said)
