"""The teacher seats the pupils, deals, and watches the tables."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from escoba.classroom.screens.in_class.large_position import large_screen
from escoba.drawing.markup import Element, Markup, el
from escoba.engine.chance import Chance, fresh_seed
from escoba.room.screens.joining import pupil_name
from escoba.room.screens.table_standings import table_standings
from escoba.room.state.live_class import LiveClass
from escoba.room.state.tables import People, Tables, Terms
from escoba.screens import controls
from escoba.screens.felt.narration import BOT_NAMES
from escoba.screens.panel import Action
from escoba.screens.table.match_table import SEATINGS, seating_named
from escoba.text import msg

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


TARGETS = (11, 21)


class SeatingTab:
    def __init__(self, live: LiveClass) -> None:
        self.live, self.terms = live, Terms()
        self.plan = SeatingPlan(2, 2)
        self.held: Spot | None = None  # the first of two that are to change places

    def _set(self, **terms: Any) -> None:
        self.terms = replace(self.terms, **terms)

    def _replan(self, players: int, pupils: int) -> None:
        self.plan, self.held = SeatingPlan(players, pupils), None

    def _set_players(self, key: str) -> None:
        players, teams = seating_named(key)
        self._set(players=players, teams=teams)
        self._replan(players, players)

    def _press(self, spot: Spot) -> None:
        if self.held is None:
            self.held = spot
        else:
            self.plan.swap(self.held, spot)
            self.held = None

    def _deal(self) -> None:
        self.live.check_no_quiz()
        self.live.begin(Tables.deal(self.live.folder, self.terms, self.plan.seating()))

    def view(self) -> Markup:
        if tables := self.live.agenda.tables:
            return large_screen(table_standings(tables, self.live.roster))
        self.plan.take_in([pupil.uid for pupil in self.live.online()])
        groups = [
            el(
                "div",
                el("b", msg("Group {n}", n=table + 1)),
                [self._spot((table, player), pupil) for player, pupil in enumerate(people)],
                cls="es-group",
            )
            for table, people in enumerate(self.plan.tables)
        ]
        how = msg("To change places, press one name and then another.")
        if self.terms.teams:
            how = msg("{why} {remedy}", why=how, remedy=msg("The first and third are partners."))
        return (
            self._terms(),
            el("p", how if groups else msg("Nobody has joined yet.")),
            el("div", groups, cls="es-groups"),
            controls.buttons(
                controls.button(msg("Deal the cards"), Action("deal", self._deal), main=True),
                controls.button(msg("Mix the seats"), Action("mix", self.plan.mix)),
                controls.button(msg("Add a group"), Action("add-table", self.plan.add_table)),
            ),
        )

    def _spot(self, spot: Spot, pupil: str | None) -> Element:
        roster = self.live.roster
        name = pupil_name(roster.by_uid[pupil], roster) if pupil else el("i", msg("Bot"))
        press = Action(f"seat:{spot[0]}:{spot[1]}", self._press, spot)
        return controls.toggle(name, press, spot == self.held)

    def _terms(self) -> Markup:
        terms = self.terms
        lengths = {"0": msg("One round")} | {str(n): msg("To {n} points", n=n) for n in TARGETS}
        seating = "teams" if terms.teams else str(terms.players)
        return controls.buttons(
            controls.menu(msg("Players"), Action("seating", self._set_players), SEATINGS, seating),
            controls.menu(
                msg("Pupils in each group"),
                Action("per-table", lambda n: self._replan(terms.players, int(n))),
                {str(n): n for n in range(1, terms.players + 1)},
                str(self.plan.pupils),
            ),
            controls.menu(
                msg("Bot"), Action("bot", lambda name: self._set(bot=name)), BOT_NAMES, terms.bot
            ),
            controls.menu(
                msg("Length"),
                Action("length", lambda n: self._set(target=int(n) or None)),
                lengths,
                str(terms.target or 0),
            ),
            controls.toggle(
                msg("The same cards for every group"),
                Action(
                    f"same-deal:{int(not terms.same_deal)}",
                    lambda: self._set(same_deal=not terms.same_deal),
                ),
                terms.same_deal,
                data_key="same-deal",
            ),
        )
