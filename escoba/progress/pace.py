"""How long right answers take, and whether captures are getting quicker."""

from collections import defaultdict
from datetime import datetime
from math import log
from statistics import fmean, median

from escoba.bots.tournaments import give_or_take
from escoba.progress import events
from escoba.progress.events import Event
from escoba.text import Message, msg

CAPTURES = ("captures", "hand", "all_captures", "escoba")  # skills
LONGEST = 120  # seconds. Whoever took longer had probably walked away.
FEWEST, MOST = 5, 20  # pairs of answers that are needed, and that one level gives

TITLE = msg("Are captures getting quicker?")
HOW = msg(
    "Only right answers without a hint are timed, and each is compared with one at the same "
    "level. Time changes no mark."
)


def seconds_since(asked_at: datetime | None) -> float | None:
    """None if nobody knows when the learner first saw the question, or if they left it."""
    seconds = (events.now() - asked_at).total_seconds() if asked_at else -1
    return max(round(seconds, 1), 0.1) if 0 <= seconds <= LONGEST else None


class Pace:
    def __init__(self) -> None:
        self._times: dict[tuple[str, int], list[float]] = defaultdict(list)  # by skill and level

    def add(self, answer: Event) -> None:
        seconds, level = answer.get("seconds"), answer.get("level")
        if answer["skill"] in CAPTURES and level and seconds and 0 < seconds <= LONGEST:
            self._times[answer["skill"], level].append(seconds)

    def pairs(self) -> list[tuple[float, float]]:
        """An early time and a late one, from one level, since a harder question takes longer."""
        found: list[tuple[float, float]] = []
        for times in self._times.values():
            count = min(len(times) // 2, MOST)
            found += zip(times[:count], times[len(times) - count :], strict=True)
        return found

    def story(self) -> list[Message]:
        """A change is told only if it is larger than chance would make it."""
        if len(pairs := self.pairs()) < FEWEST:
            return [msg("It is too early to tell. That takes a little more practice at captures.")]
        first, lately = (round(median(times), 1) for times in zip(*pairs, strict=True))
        changes = [log(late / early) for early, late in pairs]
        change, margin = fmean(changes), give_or_take(changes)
        if change < -margin and lately < first:
            verdict = msg("Yes, they are quicker.")
        elif change > margin and lately > first:
            verdict = msg("No, they have been slower lately.")
        else:
            verdict = msg("There is no clear change yet.")
        times = msg(
            "Seconds for a right answer: about {first} at first, and {lately} lately.",
            first=first,
            lately=lately,
        )
        return [verdict, times]
