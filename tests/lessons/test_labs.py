"""The labs' solutions and figures. nbval runs their cells as they come, unsolved."""

import re
from statistics import fmean

import pytest

from escoba import Card, Move
from escoba.bots import bot, tournament
from escoba.coach import advise, exact_values
from escoba.engine.typed import plain
from escoba.exercises import check
from escoba.lab import simulate, turns
from escoba.pages.cell_runs import lesson_names, run_cell
from escoba.progress.outline import LABS
from escoba.text import translate
from tests.lessons import labs
from tests.lessons.labs import LATER_LABS, WRONG, changed, solutions, solved, text, value

LAST_DEAL, BAYES, MONTE_CARLO = LATER_LABS
CHECKED = [(lab, name) for lab in LATER_LABS for name in solutions(lab) if name != "monte_carlo"]


def says(lab, *claims):
    for claim in claims:
        assert claim in text(lab)


def test_the_outline_lists_each_lab_under_its_heading():
    assert [*LABS] == sorted(path.stem for path in labs.FOLDER.glob("lab_*.ipynb"))
    for lab, title in LABS.items():
        for lang in ("en", "fa"):
            assert f"# {translate(title, lang)}\n" in text(lab, lang)


@pytest.mark.parametrize("lab", LATER_LABS)
def test_both_languages_have_the_same_solutions_formulas_and_figures(lab):
    def found(pattern, lang):
        return sorted(re.findall(pattern, plain(text(lab, lang)).replace("٫", ".")))

    assert solutions(lab, "fa") == solutions(lab, "en")
    assert found(r"\$\$.+?\$\$", "fa") == found(r"\$\$.+?\$\$", "en") != []
    assert {*found(r"\d+\.\d+|\d\d+", "fa")} == {*found(r"\d+\.\d+|\d\d+", "en")}


@pytest.mark.parametrize(("lab", "name"), CHECKED)
def test_the_folded_solution_passes_and_each_slip_in_it_fails(lab, name):
    assert check(solved(lab)[name])
    for old, new in WRONG[name]:
        checked = check(changed(lab, name, old, new))
        assert not checked and checked.case.startswith(f"{name}("), (old, new)
        assert not re.search("NameError|SyntaxError", str(checked)), (old, new)


def test_every_slip_belongs_to_an_exercise():
    assert {name for _, name in CHECKED} == set(WRONG)


def test_lab_1s_last_step_gives_the_deals_in_order_and_greedy_passes_up_some_escobas():
    says("lab_1_escobas", 'put `now.deal` in place of `"happened"`', "stop short of 100%")
    [*_, last] = (cell.source for cell in labs.cells("lab_1_escobas") if cell.cell_type == "code")
    names = lesson_names()
    exec("from escoba.lab import averages, chart", names)
    figures = run_cell(last.replace('"happened"', "now.deal"), names).figures
    assert [*figures] == [1, 2, 3, 4, 5, 6, "counted"]
    assert 0.9 < figures[6] < 1
    instead = [
        move.card
        for game in names["games"]
        for now, move in turns(game)
        if now.played in (30, 31)
        and any(each.taken and len(each.taken) == len(now.table) for each in now.legal_moves())
        and len(move.taken) < len(now.table)
    ]
    assert set(instead) == {Card.parse("7o")}


def test_lab_4s_position():
    says(LAST_DEAL, "win the round by 3", "you lose it by 1", "`[3, 5, 2]`")
    names = solved(LAST_DEAL)
    view, values = names["view"], value(LAST_DEAL, "chart({move: minimax").figures
    assert values == exact_values(view) and view.assumed == ()
    assert max(values.values()) == values[Move.parse("12c:5o")] == 3
    assert [values[bot(name).choose(view)] for name in ("greedy", "careful")] == [-1, -1]
    assert names["leaves_seen"]([[3, 5], [2, 9]]) == [3, 5, 2]
    for game in names["by_cards"][5]:  # the notebook itself checks side 0's moves
        assert names["alphabeta"](game) == -max(exact_values(game.view()).values())
    outputs = [out for cell in labs.cells(LAST_DEAL) for out in cell.get("outputs", ())]
    counted = [out.data["text/plain"] for out in outputs if "Counter" in out.data["text/plain"]]
    assert len(counted) == 2 and "False" not in str(counted)


@pytest.mark.before_release
def test_lab_4_saves_more_in_a_deeper_tree_and_with_a_better_order():
    says(LAST_DEAL, "the larger the share", "Order matters")
    for start in ("chart({n: saved", "chart({order"):
        shares = [*value(LAST_DEAL, start).figures.values()]
        assert shares == sorted(set(shares)) and shares[-1] > 0.6


def test_lab_5s_figures():
    says(BAYES, "from 22% to 3%", "laid a five", "worse than plain counting", "never passes up")
    names = solved(BAYES)
    view, before, after = names["view"], names["prior"](names["view"]), names["belief"]
    assert [round(names["chance_of"](7, belief), 2) for belief in (before, after)] == [0.22, 0.03]
    assert (str(view.history[-1].move), str(view.history[-1].table)) == ("5c", "11b 10b")

    def safest(belief):
        return min(view.legal_moves(), key=lambda move: names["escoba_risk"](view, move, belief))

    assert (str(safest(before)), str(safest(after))) == ("7e:10b", "1o:5c+11b")
    takers = set(names["takers"](view))
    listed = sum(chance for hand, chance in after.items() if takers & set(hand))
    assert names["holds_taker"](5, 21, 2, 0.1) == pytest.approx(listed)
    assert all(abs(said - held) < 0.04 for said, held in names["held"].items())
    sure, unsure, misled, _ = names["gains"].values()
    assert sure > unsure > 0 > misled
    assert sum(names["slips"](game, 0)[0] for game in simulate(10)) == 0


def test_lab_6s_position():
    says(MONTE_CARLO, "a spread of about 3", "plays the seven of coins", "That is steadier")
    names, best = solved(MONTE_CARLO), Move.parse("7o:3c+5b")
    first, second, _ = names["outcomes"].values()
    low, high = names["paired_interval"](first, second)
    assert low < 0 < high and round(names["stdev"](first)) == 3
    values = names["move_values"](names["games"])
    assert max(values, key=values.get) == advise(names["view"])[0].move == best
    sooner = [names["lead"](names["play_out"](game, best), 0) for game in names["games"]]
    assert names["stdev"](sooner) < names["stdev"](first) / 2
    assert names["monte_carlo"](names["view"]) == best


@pytest.mark.before_release
def test_the_readers_bot_beats_careful_beyond_its_interval_on_any_decks():
    says(MONTE_CARLO, "about 0.6 of a point")
    own = solved(MONTE_CARLO)["monte_carlo"]
    results = [tournament(own, "careful", 100, seed) for seed in (0, 2, 3)]
    results.append(value(MONTE_CARLO, "tournament(monte_carlo"))
    assert all(result.interval[0] > 0 for result in results)
    assert fmean(result.mean for result in results) == pytest.approx(0.6, abs=0.1)


@pytest.mark.before_release
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("view, 8", "view, 1"),
        ("max(values", "min(values"),
        ("max(values, key=values.get)", "greedy.choose(view)"),
    ],
)
def test_a_bot_with_a_slip_does_not(old, new):
    wrong = {"monte_carlo": changed(MONTE_CARLO, "monte_carlo", old, new)}
    result = eval(
        labs.last_line(MONTE_CARLO, "tournament(monte_carlo"), solved(MONTE_CARLO) | wrong
    )
    assert result.interval[0] < 0
