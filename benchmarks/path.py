"""Finding the next puzzle, and opening the play page: `python -m benchmarks.path`."""

from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from escoba.bots import bot
from escoba.engine.chance import Chance
from escoba.progress.matches.bot_match import BotMatch, Setup
from escoba.progress.matches.record import write_record
from escoba.progress.matches.saved_matches import _summary
from escoba.progress.puzzle_record import PuzzleRecord
from escoba.progress.store import Progress
from escoba.screens.table.match_table import MatchTable


def next_puzzles():
    record, chance = PuzzleRecord(), Chance(1)
    for _ in range(300):
        began = perf_counter()
        (puzzle := record.next()).question()
        yield (perf_counter() - began) * 1e3
        event = {"puzzle": puzzle.key, "rating": puzzle.rating, "theme": puzzle.theme}
        record.add(event | {"right": chance.random() < 0.55}, "")


def whole_match(seed):
    played = BotMatch(Setup.against("greedy", seed=seed))
    while not (match := played.match).is_over:
        if match.round.is_over:
            played.next_round()
        else:
            played.play(bot("greedy").choose(match.round.view()))
    return write_record(played)


def opening(learner):
    _summary.cache_clear()
    began = perf_counter()
    MatchTable(learner, Setup(), False).view()
    return (perf_counter() - began) * 1e3


if __name__ == "__main__":
    first, *later = next_puzzles()
    print(f"the next puzzle: {first:.0f} ms at first, then at most {max(later):.0f} ms")
    records = [*map(whole_match, range(5))]
    for count in (5, 500):
        with TemporaryDirectory() as folder:
            (learner := Progress(Path(folder) / "guest.jsonl")).matches.mkdir()
            for number in range(count):
                (learner.matches / f"{number:04}.txt").write_text(records[number % 5])
            taken = median(opening(learner) for _ in range(7))
            print(f"the play page, {count} matches: {taken:.0f} ms")
