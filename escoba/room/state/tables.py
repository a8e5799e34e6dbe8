"""Pupils at tables of two to four. Each table is a match record, saved at every move."""

import time
from collections.abc import Container, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from secrets import token_hex
from threading import Lock

from escoba.classroom.quiz.drawing_lots import secret_seed
from escoba.engine.capturing import Move
from escoba.engine.errors import IllegalError
from escoba.engine.match import Match
from escoba.engine.rules import Rules
from escoba.engine.scoring import Tallies
from escoba.files.disk import write_atomically
from escoba.files.stored import Data, exactly, plain_name
from escoba.files.user_files import at
from escoba.progress import events
from escoba.progress.matches.bot_match import PERSON, BotMatch, Setup
from escoba.progress.matches.record import read_record, write_record
from escoba.text import msg

SHOW_SECONDS = 1.5  # that a move stays on the others' screens
ABANDONED_SECONDS = 60  # that an empty table waits, while others wait for it
MATCHES = "matches"
People = tuple[str | None, ...]  # by player: a pupil, or None for a bot


@dataclass(frozen=True)
class Terms:
    """What the teacher chooses for all tables."""

    players: int = 2
    teams: bool = False
    bot: str = "careful"
    target: int | None = None  # None is a single round
    same_deal: bool = True


class RoomTable:
    """`played` is replaced and never changed, so a screen may draw from it at any time."""

    def __init__(self, path: Path, people: People, played: BotMatch, one_round: bool) -> None:
        self.path, self.people, self.played, self.one_round = path, people, played, one_round
        self.showing = False  # the last move
        self.ready: frozenset[str] = frozenset()  # for the next round
        self.tallying: frozenset[str | None] = frozenset()  # who have not yet seen its score
        self._moved_at = self._manned_at = time.monotonic()
        self._lock = Lock()

    @property
    def is_over(self) -> bool:
        match = self.played.match
        return match.round.is_over if self.one_round else match.is_over

    @property
    def tallies(self) -> Sequence[Tallies]:
        """Those that the projector may show."""
        tallies = self.played.match.tallies
        return tallies[:-1] if self.tallying and self.played.match.round.is_over else tallies

    def has_tallied(self, pupil: str) -> bool:
        """Note it, and say whether that is news."""
        with self._lock:
            before, self.tallying = self.tallying, self.tallying - {pupil}
        return pupil in before

    def save(self, played: BotMatch) -> None:
        write_atomically(self.path, write_record(played).encode())
        self.played = played

    def _make(self, seen: Match, move: Move) -> bool:
        with self._lock:
            if seen is not self.played.match:
                return False
            (played := self.played.snapshot()).play(move)
            self.tallying = frozenset(filter(None, self.people))
            self.save(played)
            self.showing, self._moved_at = True, time.monotonic()
            return True

    def play(self, pupil: str, move: Move) -> None:
        match = self.played.match
        if self.people[match.turn] != pupil or not self._make(match, move):
            raise IllegalError(msg("It is not your turn."))

    def agree_to_go_on(self, pupil: str) -> None:
        with self._lock:
            self.ready |= {pupil} if self.played.match.round.is_over else set()

    def reseat(self, player: int, pupil: str) -> None:
        with self._lock:
            played = self.played.snapshot()
            seats = [PERSON if n == player else seat for n, seat in enumerate(played.setup.seats)]
            played.setup = replace(played.setup, seats=(*seats,))
            self.save(played)
            self.people = (*self.people[:player], pupil, *self.people[player + 1 :])

    def tick(self, here: Container[str], awaited: bool = False) -> bool:
        """Do what is due: a bot plays for whoever is not `here`. Whether anything changed."""
        if time.monotonic() - self._moved_at < SHOW_SECONDS:
            return False
        played, shown, self.showing = self.played, self.showing, False
        match, present = played.match, {each for each in self.people if each and each in here}
        away = [each for each in self.tallying - present if each] if match.round.is_over else []
        shown |= sum(map(self.has_tallied, away)) > 0
        if present or not awaited:
            self._manned_at = time.monotonic()
        if not present and not (
            awaited and time.monotonic() - self._manned_at >= ABANDONED_SECONDS
        ):
            return shown
        if match.round.is_over:
            if self.is_over or present - self.ready:
                return shown
            with self._lock:
                (played := self.played.snapshot()).next_round()
                self.save(played)
                self.ready, self._moved_at = frozenset(), time.monotonic()
            return True
        if self.people[match.turn] in present:
            return shown
        return self._make(match, played.bots_move()) or shown


@dataclass(frozen=True)
class Tables:
    token: str
    terms: Terms
    tables: tuple[RoomTable, ...]

    @staticmethod
    def deal(folder: Path, terms: Terms, seating: Sequence[People]) -> "Tables":
        token, shared = f"{events.now():%Y%m%d-%H%M%S}-{token_hex(2)}", secret_seed()
        tables = [
            _dealt(_path(folder, token, number), people, terms, int(shared))
            for number, people in enumerate(filter(any, seating), 1)
        ]
        if not tables:
            raise IllegalError(msg("Nobody is seated yet."))
        return Tables(token, terms, (*tables,))

    @property
    def dealt_at(self) -> float:
        """From its key, since a copied folder keeps no file times."""
        with suppress(ValueError):
            return datetime.strptime(f"{self.token[:15]}Z", "%Y%m%d-%H%M%S%z").timestamp()
        return time.time()

    def table_of(self, pupil: str) -> RoomTable | None:
        return next((table for table in self.tables if pupil in table.people), None)

    def seating_late(self, pupil: str, joined: Container[str | None]) -> "Tables":
        """In a seat that no pupil who has `joined` holds, or else at a new table with bots."""
        free = {
            table: [player for player, each in enumerate(table.people) if each not in joined]
            for table in self.tables
            if not table.is_over
        }
        if any(free.values()):
            table = max(free, key=lambda each: len(free[each]))
            table.reseat(min(free[table], key=lambda n: table.people[n] is not None), pupil)
            return self
        first, people = self.tables[0], (pupil, *[None] * (self.terms.players - 1))
        path = _path(first.path.parents[1], self.token, len(self.tables) + 1)
        added = _dealt(path, people, self.terms, first.played.setup.seed)
        return replace(self, tables=(*self.tables, added))

    @property
    def are_over(self) -> bool:
        return all(table.is_over for table in self.tables)

    def rounds_finished(self) -> int:
        """By every table that is still playing. At the end, by the longest match."""
        rounds = {table: len(table.played.match.tallies) for table in self.tables}
        playing = [n for table, n in rounds.items() if not table.is_over]
        return min(playing, default=max(rounds.values()))

    def may_see_hands(self, round_number: int) -> bool:
        """With one deal for all, a round's hands stay hidden until every table has played it."""
        return not self.terms.same_deal or self.rounds_finished() >= round_number

    def to_data(self) -> Data:
        people = [table.people for table in self.tables]
        return {"key": self.token, "terms": vars(self.terms), "people": people}

    @staticmethod
    def from_data(data: Data, folder: Path) -> "Tables":
        token, terms, tables = plain_name(data["key"]), Terms(**data["terms"]), []
        for number, people in enumerate(data["people"], 1):
            with at(path := _path(folder, token, number)):
                played = read_record(path.read_bytes())
            seated = tuple(people[n] and exactly(str, people[n]) for n in range(terms.players))
            tables.append(RoomTable(path, seated, played, not terms.target))
        return Tables(token, terms, (*tables,))


def _dealt(path: Path, people: People, terms: Terms, shared_seed: int | None) -> RoomTable:
    seats = tuple(PERSON if pupil else terms.bot for pupil in people)
    rules = Rules(target=terms.target) if terms.target else Rules()
    seed = shared_seed if terms.same_deal else int(secret_seed())
    table = RoomTable(
        path, people, BotMatch(Setup(seats, terms.teams, rules, seed)), not terms.target
    )
    table.save(table.played)
    return table


def _path(folder: Path, token: str, number: int) -> Path:
    return folder / MATCHES / f"{token}-{number}.txt"
