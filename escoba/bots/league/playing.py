"""Play every pair on the same decks from both seats, and rank the bots."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import fmean

from escoba.bots.league.contestant import Contestant, Failure, OutError
from escoba.bots.search import margin
from escoba.bots.tournaments import Result, tournament_deck
from escoba.engine.errors import IllegalError, UnreadableError
from escoba.engine.round import Round
from escoba.text import msg

DECKS = 30
SECONDS = 10
_MOST_AT_ONCE = 8  # pairs
_CHECK_EVERY = 0.1  # seconds
Pair = tuple[Contestant, Contestant]


@dataclass(frozen=True)
class RankedBot:
    name: str
    rank: int  # equal means share one, and so do all that failed
    result: Result | None  # for each deck, its mean margin over all its opponents
    failure: Failure | None


def bot_files(folder: Path) -> tuple[list[Path], list[Path]]:
    """The bots, and the other files and folders. A name that begins with _ or . is neither."""
    if not folder.is_dir():
        raise UnreadableError(msg("{path} is not a folder.", path=folder))
    paths = sorted(path for path in folder.iterdir() if not path.name.startswith(("_", ".")))
    bots = [path for path in paths if path.suffix.lower() == ".py" and path.is_file()]
    if len(bots) < 2:
        raise IllegalError(
            msg(
                "A league needs at least two bots. Put each in {path}, in a file such as {name}.",
                path=folder,
                name="sara.py",
            )
        )
    return bots, [path for path in paths if path not in bots]


def play_league(
    files: Sequence[Path],
    decks: int = DECKS,
    seed: int = 0,
    seconds: float = SECONDS,
    progress: Callable[[float], object] = lambda _: None,
) -> list[RankedBot]:
    """Best first. `progress` is called often, with the share that is done."""
    contestants = [Contestant(path, seconds) for path in files]
    starts = [Round.start(tournament_deck(seed, number)) for number in range(decks)]
    margins: dict[Pair, list[float]] = {pair: [] for day in match_days(contestants) for pair in day}

    def share_done() -> float:
        return fmean(
            1 if one.failure or other.failure else len(played) / decks
            for (one, other), played in margins.items()
        )

    def play_pair(pair: Pair) -> None:
        if not any(each.failure for each in pair):
            for number, start in enumerate(starts):
                first, second = (_margin(start, pair, side, number) for side in (0, 1))
                margins[pair].append((first + second) / 2)

    def together(jobs: Sequence[Callable[[], None]]) -> None:
        running = [pool.submit(job) for job in jobs]
        while wait(running, _CHECK_EVERY).not_done:
            for contestant in contestants:
                contestant.enforce_limits()
            progress(share_done())
        for job in running:
            with suppress(OutError):
                job.result()
        progress(share_done())

    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_AT_ONCE))
    with ExitStack() as ending:  # last first, so that no thread still waits for its bot
        for contestant in contestants:
            ending.callback(contestant.close)
        ending.callback(pool.shutdown)
        for contestant in contestants:
            ending.callback(contestant.kill)
        ending.callback(pool.shutdown, wait=False, cancel_futures=True)
        together([contestant.load for contestant in contestants])
        for day in match_days(contestants):
            together([partial(play_pair, pair) for pair in day])
    return _ranked(contestants, margins)


def match_days(contestants: Sequence[Contestant]) -> Iterator[list[Pair]]:
    """Every pair once, in groups that can play at the same time."""
    count = len(contestants)
    for day in range(count):
        places = ((place, (day - place) % count) for place in range(count))
        yield [(contestants[one], contestants[other]) for one, other in places if one < other]


def _margin(game: Round, pair: Pair, side: int, number: int) -> float:
    """By how much the first of the pair wins this round, from the seat `side`."""
    seats = pair if side == 0 else pair[::-1]
    for seat, contestant in enumerate(seats):
        contestant.begin_round(f"{number}/{seat}")
    try:
        while not game.is_over:
            game = seats[game.turn].play(game)
    finally:
        for contestant in seats:
            contestant.end_round()
    return margin([tally.total for tally in game.tally()], side)


def _ranked(contestants: Sequence[Contestant], margins: dict[Pair, list[float]]) -> list[RankedBot]:
    """No round of a bot that failed counts, so all the others are measured against the same."""
    rows: dict[Contestant, list[list[float]]] = {c: [] for c in contestants if not c.failure}
    for (one, other), played in margins.items():
        if one in rows and other in rows:
            rows[one].append(played)
            rows[other].append([-each for each in played])
    results = {
        each: Result((each.name, ""), tuple(map(fmean, zip(*against, strict=True))))
        for each, against in rows.items()
        if against
    }
    means = {each: round(results[each].mean, 9) if each in results else 0 for each in rows}

    def rank(contestant: Contestant) -> int:
        if contestant.failure:
            return len(rows) + 1
        return 1 + sum(mean > means[contestant] for mean in means.values())

    return [
        RankedBot(each.name, rank(each), results.get(each), each.failure)
        for each in sorted(contestants, key=rank)
    ]
