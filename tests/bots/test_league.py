"""`escoba league`, with a real process for each bot."""

import csv
from itertools import combinations

import psutil
import pytest
from openpyxl import load_workbook

from escoba import View
from escoba.bots import tournament
from escoba.bots.league import contestant
from escoba.bots.league.playing import match_days, play_league
from escoba.cli import main

FIRST = "def my_bot(view):\n    print('thinking')\n    return str(view.legal_moves()[0])\n"
NAMED = "from escoba.bots import bot\nmy_bot = bot('{}')\n"
# It plays well until it has seen a whole round, and then does this.
LATER = """import os, sys, time
seen = []
def my_bot(view):
    seen.append(view)
    if len(seen) > 20:
        {}
    return view.legal_moves()[0]
"""


def write_bots(folder, sources):
    folder.mkdir(exist_ok=True)
    for name, source in sources.items():
        data = source if isinstance(source, bytes) else source.encode()
        (folder / f"{name}.py").write_bytes(data)
    return [folder / f"{name}.py" for name in sources]


def league(folder, out, *options):
    return main(["league", str(folder), "--out", str(out), "--decks", "3", *options])


def test_a_league_ranks_the_bots_and_names_each_failure(tmp_path, capsys):
    failing = {
        "raises": (LATER.format("1 / 0"), "Line 6: It stopped with an error: ZeroDivisionError"),
        "exits": (LATER.format("os._exit(3)"), "It exited"),
        "hangs": (LATER.format("time.sleep(600)"), "ran out of time"),
        "cheats": (LATER.format("return str(view.unseen[0])"), "It played"),
        "forgets": (LATER.format("return None"), "It returned None"),
        "typo": ("\ndef my_bot(view)\n", "could not start. Line 2: It stopped with an error: Syn"),
        "empty": ("", "no function my_bot(view)"),
    }
    good = {"random": FIRST, "سارا": f"# ربات من\n{NAMED.format('careful')}".encode("utf-16")}
    write_bots(tmp_path / "bots", good | {name: each[0] for name, each in failing.items()})
    (tmp_path / "bots/late.ipynb").write_text("{}")
    before = set(psutil.Process().children())
    assert league(tmp_path / "bots", tmp_path / "out.csv", "--seconds", "2") == 0

    rows = [*csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines())]
    assert [row["Name"] for row in rows] == ["سارا", "random", *sorted(failing)]
    assert [row["Rank"] for row in rows] == ["1", "2", *"3" * len(failing)]
    alone = tournament("careful", lambda view: view.legal_moves()[0], decks=3)
    figures = [float(each) for each in [*rows[0].values()][2:5]]
    assert figures == pytest.approx([alone.mean, *alone.interval], abs=0.006)
    said = capsys.readouterr()
    for row in rows[2:]:
        assert failing[row["Name"]][1] in row["What went wrong"]
        assert row["What went wrong"] in said.out and not row["Margin a round"]
        if row["Name"] not in ("typo", "empty"):
            assert f"[{View.parse(row['Position']).hand}]" in row["What went wrong"]
    assert "runs the students' code" in said.out and "late.ipynb" in said.out
    assert "thinking" not in said.out and said.err.endswith("100%\n")
    assert set(psutil.Process().children()) <= before


def test_a_students_words_stay_text(tmp_path, capsys):
    words = r"=1+1 <script>x</script> \x1b[2J\x00\ud800 {name}"
    write_bots(tmp_path, {"=A1&b": FIRST, "007": FIRST, "rude": f"raise ValueError('{words}')"})
    assert league(tmp_path, tmp_path / "out.xlsx", "--lang", "fa") == 0
    head, *rows = load_workbook(tmp_path / "out.xlsx").active.rows
    assert head[1].value == "نام" and [row[0].value for row in rows] == [1, 1, 3]
    names = [(row[1].value, row[1].data_type) for row in rows]
    assert names == [("007", "s"), ("=A1&b", "s"), ("rude", "s")]
    assert "<script>x</script> [2J {name}" in rows[2][5].value
    chart = (tmp_path / "out.html").read_text(encoding="utf-8")
    assert "=A1&amp;b" in chart and "&lt;script&gt;" in chart and "<script" not in chart
    assert "\x1b" not in capsys.readouterr().out

    (tmp_path / "007.py").unlink()
    assert league(tmp_path, tmp_path / "out.xlsx") == 0  # over its own files, with one bot left
    assert [c.value for c in load_workbook(tmp_path / "out.xlsx").active["B"]][1:] == [
        "=A1&b",
        "rude",
    ]


@pytest.mark.parametrize(
    ("folder", "out", "options", "why"),
    [
        ("none", "out.csv", (), "is not a folder"),
        (".", "out.csv", (), "at least two bots"),
        ("bots", "out.txt", (), "must end in"),
        ("bots", "list.csv", (), "holds something else"),
        ("bots", "page.csv", (), "holds something else"),
        ("bots", "out.csv", ("--decks", "0"), "at least one deck"),
        ("bots", "out.csv", ("--seconds", "nan"), "more than zero"),
    ],
)
def test_a_mistake_is_named_before_any_bot_runs(tmp_path, capsys, folder, out, options, why):
    write_bots(tmp_path / "bots", dict.fromkeys("ab", "open('ran', 'w')"))
    (tmp_path / "list.csv").write_text("Name\nSara\n")
    (tmp_path / "page.html").write_text("mine")
    assert league(tmp_path / folder, tmp_path / out, *options) == 2
    assert why in capsys.readouterr().err and not (tmp_path / "bots/ran").exists()


@pytest.mark.parametrize("count", [2, 5, 6])
def test_every_pair_meets_once_and_nobody_twice_at_a_time(count):
    days = [*match_days(range(count))]
    assert sorted(pair for day in days for pair in day) == [*combinations(range(count), 2)]
    assert all(len({each for pair in day for each in pair}) == 2 * len(day) for day in days)


@pytest.mark.before_release
def test_other_ways_to_fail_and_that_chance_repeats(tmp_path, monkeypatch):
    monkeypatch.setattr(contestant, "MOST_MEGABYTES", 150)
    chancy = "import random\ndef my_bot(view):\n    return random.choice(view.legal_moves())\n"
    peeks = "import gc, escoba; assert not any(type(o) is escoba.Round for o in gc.get_objects())"
    sources = {
        "chancy": chancy,
        "greedy": NAMED.format("greedy"),
        "peeks": LATER.format(peeks),
        "loops": LATER.format("while True: pass"),
        "dawdles": LATER.format("time.sleep(0.5)"),
        "hoards": LATER.format("kept = b'x' * 200_000_000; time.sleep(600)"),
        "asks": "input()",
        "quits": LATER.format("sys.exit()"),
        "never_loads": "while True: pass",
    }
    files = write_bots(tmp_path, sources)
    standings = play_league(files, decks=2, seconds=4)
    causes = {each.name: each.failure.cause.english() for each in standings if each.failure}
    assert set(causes) == set(sources) - {"chancy", "greedy", "peeks"}
    assert all("out of time" in causes[name] for name in ("loops", "dawdles", "never_loads"))
    assert "memory" in causes["hoards"]
    assert standings[:3] == play_league(files[:3], decks=2)
