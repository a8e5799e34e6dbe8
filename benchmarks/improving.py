"""Does the progress page's measure rank the four bots in order?

`python -m benchmarks.improving [ROUNDS]` takes about 7 minutes for the usual 100 rounds.
Each bot takes the learner's seat against `careful`, and is judged and recorded as a learner is.
Sets of rounds are then drawn, apart for each bot, to see how often their means are in order.
The baseline is what a learner has without the coach: how far behind each round ended.
"""

import random
import sys
from itertools import pairwise
from pathlib import Path
from statistics import fmean, stdev
from tempfile import TemporaryDirectory

from benchmarks.coach import interval
from escoba.bots import BOTS, bot
from escoba.play.bot_match import BotMatch, Setup
from escoba.play.judging import Judge
from escoba.progress.store import Progress

DRAWS = 10_000


def rounds_of(name, count, folder):
    learner = Progress(Path(folder) / f"{name}.jsonl")
    for seed in range(count):
        played = BotMatch(Setup.against("careful", seed=seed))
        judge = Judge(learner, played, str(seed))
        while not played.match.round.is_over:
            mine = played.learners_turn
            played.play(bot(name, seed).choose(played.view) if mine else played.bots_move())
            judge.catch_up()
    return learner.history.rounds.those(helped=False)


def report(title, measured):
    print(title)
    for name, each in measured.items():
        print(f"  {name}: {interval(each)}, spread {stdev(each):.2f}")
    chance = random.Random(1)
    for count in (1, 3, 5, 10, 30, 100, 300):
        drawn = [
            [fmean(chance.choices(each, k=count)) for each in measured.values()]
            for _ in range(DRAWS)
        ]
        pairs = [[worse > better for worse, better in pairwise(means)] for means in drawn]
        each = ", ".join(f"{fmean(pair):.1%}" for pair in zip(*pairs, strict=True))
        print(f"  {count} rounds: all in order {fmean(map(all, pairs)):.0%}; each pair {each}")


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 100
    with TemporaryDirectory() as folder:
        played = {name: rounds_of(name, count, folder) for name in BOTS}
    report("points lost", {name: [each.lost for each in played[name]] for name in BOTS})
    report("points behind", {name: [-each.end["lead"] for each in played[name]] for name in BOTS})
