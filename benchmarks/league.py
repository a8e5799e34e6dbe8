"""`escoba league` on thirty simple bots, at 30 decks a pair. The target is five minutes.

`python -m benchmarks.league BOTS DECKS` tries another size.
"""

import csv
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

BOT = """
def my_bot(view):
    def worth(move):
        won = [move.card, *move.taken] if move.taken else []
        return sum(1 + {coins} * (card.suit == "o") + {sevens} * (card.rank == 7) for card in won)

    return max(view.legal_moves(), key=worth)
"""

if __name__ == "__main__":
    bots, decks = map(int, sys.argv[1:] or (30, 30))
    with TemporaryDirectory() as folder:
        for n in range(bots):
            Path(folder, f"bot{n}.py").write_text(BOT.format(coins=n % 6 - 1, sevens=n // 6 - 1))
        out, began = Path(folder, "league.csv"), perf_counter()
        command = ["league", folder, "--out", out, "--decks", str(decks), "--lang", "en"]
        subprocess.run([sys.executable, "-m", "escoba", *command], check=True)
        took = perf_counter() - began
        rows = [*csv.DictReader(out.read_text(encoding="utf-8-sig").splitlines())]
    failed = sum(bool(row["What went wrong"]) for row in rows)
    rounds = bots * (bots - 1) * decks
    print(f"{len(rows)} bots, of which {failed} failed; {rounds} rounds in {took:.1f} s")
