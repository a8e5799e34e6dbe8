"""The time of a random whole round, and the time to import the package."""

import subprocess
import sys
from statistics import median
from time import process_time

from escoba import Round, shuffled_deck
from escoba.engine.chance import Chance

ROUNDS = 3000


def engine_round(deck, chance):
    game = Round.start(deck)
    while not game.is_over:
        game = game.play(chance.choice(game.legal_moves()))
    return game.tally()


def seconds_each():
    times = []
    for seed in range(ROUNDS):
        deck, chance, began = shuffled_deck(seed), Chance(seed), process_time()
        engine_round(deck, chance)
        times.append(process_time() - began)
    return sum(times) / ROUNDS, median(times)


if __name__ == "__main__":
    mean, middle = seconds_each()
    print(f"a round: mean {mean * 1e3:.2f} ms, median {middle * 1e3:.2f} ms")
    code = "import time; t = time.perf_counter(); import escoba; print(time.perf_counter() - t)"
    imports = [float(subprocess.check_output([sys.executable, "-c", code])) for _ in range(15)]
    print(f"import escoba: {median(imports) * 1e3:.0f} ms (median of {len(imports)})")
