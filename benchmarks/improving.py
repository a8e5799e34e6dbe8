"""Which measure tells players apart in the fewest rounds?

`python -m benchmarks.improving [ROUNDS [BOT...]]` takes about a second for each round and bot.
Each bot takes the learner's seat against `careful`, and is judged and recorded as a learner is.
Sets of rounds are then drawn, apart for each bot, to see how often their means are in order.
"""

import random
import sys
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise
from pathlib import Path
from statistics import fmean, stdev
from tempfile import TemporaryDirectory

from benchmarks.coach import interval
from escoba.bots import BOTS, bot
from escoba.progress.matches.bot_match import BotMatch, Setup
from escoba.progress.matches.judging import Judge
from escoba.progress.store import Progress

DRAWS = 10_000


def measures(name, seed, learner):
    played = BotMatch(Setup.against("careful", seed=seed))
    judge = Judge(learner, played, str(seed))
    while not played.match.round.is_over:
        mine = played.learners_turn
        played.play(bot(name, seed).choose(played.view) if mine else played.bots_move())
        judge.catch_up()
    kept = learner.history.rounds.finished[-1]
    return {
        "points lost": kept.lost,
        "points behind": -kept.end["lead"],
        "points behind, without luck": kept.end["luck"] - kept.end["lead"],
    }


def report(title, measured):
    print(title)
    for name, each in measured.items():
        print(f"  {name}: {interval(each)}, spread {stdev(each):.2f}")
    chance = random.Random(1)
    for count in (5, 10, 30, 100, 300):
        drawn = [
            [fmean(chance.choices(each, k=count)) for each in measured.values()]
            for _ in range(DRAWS)
        ]
        pairs = [[worse > better for worse, better in pairwise(means)] for means in drawn]
        each = ", ".join(f"{fmean(pair):.1%}" for pair in zip(*pairs, strict=True))
        print(f"  {count} rounds, each pair in order: {each}")


def rounds_of(name, count):
    with TemporaryDirectory() as folder:
        learner = Progress(Path(folder) / "guest.jsonl")
        return [measures(name, seed, learner) for seed in range(count)]


if __name__ == "__main__":
    count, names = int(sys.argv[1]) if sys.argv[1:] else 100, sys.argv[2:] or BOTS
    with ProcessPoolExecutor() as pool:
        found = dict(zip(names, pool.map(rounds_of, names, [count] * len(names)), strict=True))
    for title in found[names[0]][0]:
        report(title, {name: [each[title] for each in rounds] for name, rounds in found.items()})
