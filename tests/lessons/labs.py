"""The later labs' cells, and the slips that a reader might make in each solution."""

import re
from functools import cache
from pathlib import Path

import nbformat

from escoba.pages.cell_runs import lesson_names, run_cell

FOLDER = Path(__file__).parents[2] / "lessons"
LATER_LABS = ["lab_4_last_deal", "lab_5_bayes", "lab_6_monte_carlo"]
# By exercise: text of the folded solution, and what a reader might write in its place.
WRONG = {
    "endings": [
        ("ways.get(result, 0) + count", "count"),
        ("+ count", "+ 1"),
        ("margin(game)", "margin(game, 1)"),
        ("in children(game)", "in children(game)[:3]"),
    ],
    "best_line": [
        ("max if game.turn == 0 else min", "max"),
        ("max if game.turn == 0 else min", "min if len(line) % 2 else max"),
        ("choose(values,", "choose(reversed(values),"),
        ("return line", "return line[:1]"),
        ("minimax(game.play(move))", "margin(game.play(move))"),
    ],
    "against_random": [
        ("return max(values)", "pass"),
        ("sum(values) / len(values)", "min(values)"),
        ("game.turn == 0", "game.turn == 1"),
        ("[against_random(child)", "[minimax(child)"),
        ("sum(values) / len(values)", "sum(set(values)) / len(set(values))"),
    ],
    "best_trap": [
        ("max(perfect, key=share_of_mistakes)", "perfect[0]"),
        ("max(perfect,", "max(values,"),
        ("> value for", ">= value for"),
        ("> value for", "< value for"),
        (" / len(replies)", ""),
    ],
    "leaves_seen": [
        ("alpha >= beta", "False"),
        ("alpha >= beta", "alpha > beta"),
        ("search(child, not maximising", "search(child, maximising"),
        ("search(tree, True", "search(tree, False"),
        ("not maximising, alpha, beta", "not maximising, -inf, inf"),
        ("alpha if maximising else beta", "value"),
        (
            "not maximising, alpha, beta",
            "not maximising, *((alpha, inf) if maximising else (-inf, beta))",
        ),
    ],
    "holds_taker": [
        (" / (slip * with_one + without)", ""),
        ("slip * with_one + without", "with_one + without"),
        ("slip * with_one", "(1 - slip) * with_one"),
        ("size)", "3)"),
        (
            "comb(others, size) / comb(takers + others, size)",
            "(others / (takers + others)) ** size",
        ),
    ],
    "ruled_out": [
        ("[first:]", ""),
        ("[first:]", "[-(view.played % 6):]"),
        ("[first:]", "[first:][-1:]"),
        ("turn.seat != view.seat and ", ""),
        (" and not turn.move.taken", ""),
        ("turn.table", "view.table"),
        ("found |=", "found ="),
    ],
    "escoba_risk": [
        ("left.append(move.card)", "pass"),
        ("if not move.taken", "if True"),
        ("card.value for", "card.rank for"),
        ("missing, belief", "missing, prior(view)"),
        (
            "chance_of(missing, belief)",
            "sum(p for hand, p in belief.items() for card in hand if card.value == missing)",
        ),
    ],
    "calibration": [
        ("min(int(chance * bins), bins - 1)", "int(chance * bins)"),
        ("min(int(chance * bins), bins - 1)", "int(chance * bins) % bins"),
        ("int(chance * bins)", "round(chance * bins)"),
        ("sum(chances) / len(group)", "(groups.index(group) + 0.5) / bins"),
        ("sum(outcomes) / len(group)", "sum(outcomes) / len(forecasts)"),
    ],
    "slips": [
        ("now.turn == seat and ", ""),
        (" and any(each.taken for each in now.legal_moves())", ""),
        ("any(each", "all(each"),
        ("+= not move.taken", "+= bool(move.taken)"),
    ],
    "paired_interval": [
        ("stdev(gaps)", "(stdev(one) ** 2 + stdev(other) ** 2) ** 0.5"),
        (" / len(gaps) ** 0.5", ""),
        ("a - b", "b - a"),
        ("a - b", "abs(a - b)"),
        ("2 * error", "error"),
    ],
    "play_out": [
        ("game.deal == deal and ", ""),
        (" and not game.is_over", ""),
        ("    while", "    deal = game.deal\n    while"),
        ("while", "if"),
        ("greedy.choose(game.view())", "game.legal_moves()[0]"),
    ],
    "lead": [
        ("if game.is_over", "if False"),
        ("if game.is_over", "if True"),
        ("margin(game, side)", "margin(game)"),
        (" + game.escobas[each]", ""),
        (" - points(1 - side)", ""),
        ("points(side) - points(1 - side)", "points(0) - points(1)"),
    ],
    "move_values": [
        ("games[0].turn", "0"),
        ("fmean(", "sum("),
        ("fmean(", "max("),
        ("play_out(game, move)", "game.play(move)"),
        ("play_out(game, move)", "play_out(games[0], move)"),
        ("move), side)", "move), game.play(move).turn)"),
    ],
}


def cells(lab):
    return nbformat.read(FOLDER / f"{lab}.ipynb", 4).cells


def text(lab, lang="en"):
    return "\n".join(cell.source for cell in cells(lab) if lang in cell.metadata["tags"])


def solutions(lab, lang="en"):
    blocks = re.findall(r"(?s)```python\n(.*?)```", text(lab, lang))
    return {re.match(r"def (\w+)", block)[1]: block for block in blocks}


@cache
def solved(lab):
    """The names of a lab whose reader has solved it. No cell's last line is worked out."""
    names = lesson_names()
    for cell in cells(lab):
        if cell.cell_type == "code":
            run_cell(cell.source, names, wanted=False)
    for solution in solutions(lab).values():
        exec(solution, names)
    return names


def last_line(lab, start):
    """The first line that ends a cell and begins so."""
    ends = (cell.source.splitlines()[-1] for cell in cells(lab) if cell.cell_type == "code")
    return next(line for line in ends if line.startswith(start))


def value(lab, start):
    return eval(last_line(lab, start), solved(lab))


def changed(lab, name, old, new):
    """The folded solution, with one slip."""
    solution = solutions(lab)[name]
    assert old in solution, (name, old)
    exec(solution.replace(old, new), names := dict(solved(lab)))
    return names[name]
