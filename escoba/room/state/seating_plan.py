"""Who will sit where, while the teacher is still deciding."""

from collections.abc import Sequence

from escoba.engine.chance import Chance, fresh_seed
from escoba.room.state.tables import People

Spot = tuple[int, int]  # a table, and a player there


class SeatingPlan:
    """Tables of `players` seats. Newcomers fill each up to `pupils`, and bots have the rest."""

    def __init__(self, players: int, pupils: int) -> None:
        self.players, self.pupils = players, pupils
        self.tables: list[list[str | None]] = []

    def add_table(self) -> None:
        self.tables.append([None] * self.players)

    def take_in(self, present: Sequence[str]) -> None:
        """Seat those who have come. Whoever has gone leaves their seat to a bot."""
        self.tables = [[each if each in present else None for each in t] for t in self.tables]
        seated = {pupil for table in self.tables for pupil in table}
        for pupil in (each for each in present if each not in seated):
            roomy = [t for t in self.tables if self.players - t.count(None) < self.pupils]
            if not roomy:
                self.add_table()
            table = roomy[0] if roomy else self.tables[-1]
            table[table.index(None)] = pupil

    def swap(self, one: Spot, other: Spot) -> None:
        a, b = self.tables[one[0]], self.tables[other[0]]
        a[one[1]], b[other[1]] = b[other[1]], a[one[1]]

    def mix(self) -> None:
        present = [pupil for table in self.tables for pupil in table if pupil]
        self.tables = []
        self.take_in(Chance(fresh_seed()).shuffled(present))

    def seating(self) -> list[People]:
        return [(*table,) for table in self.tables]
