"""The tables on the projector. With one deal for all, the same seats stand side by side."""

from escoba.classroom.classes.roster import Roster
from escoba.drawing.markup import Element, Markup, el
from escoba.engine.cards import DECK
from escoba.engine.round import OPENING_SIZE, count_sides
from escoba.room.screens.pupil_table import player_names
from escoba.room.state.tables import RoomTable, Tables
from escoba.screens import controls
from escoba.text import Ltr, Message, msg
from escoba.text.score_stories import by_side


def _sides(table: RoomTable, roster: Roster) -> list[Message]:
    names = player_names(table, roster)
    if not table.played.setup.teams:
        return names
    return [msg("{a} and {b}", a=names[side], b=names[side + 2]) for side in (0, 1)]


def _is_done(table: RoomTable) -> bool:
    return table.is_over and not table.tallying


def _progress(number: int, table: RoomTable, roster: Roster, brief: bool) -> Element:
    match, label = table.played.match, msg("Group {n}", n=number)
    share = len(match.round.history) / (len(DECK) - OPENING_SIZE)
    sides = _sides(table, roster)
    scores = [sum(each[side].total for each in table.tallies) for side in range(len(sides))]
    said = by_side(sides, scores) if table.tallies else sides
    return el(
        "div",
        el("b", label, _is_done(table) and " ✓"),
        not brief and [el("div", each) for each in said],
        controls.meter(share, label),
        cls="es-group",
    )


def _seat(tables: Tables, roster: Roster, side: int, rounds: int) -> Element:
    """Those who held this side's cards, from the most points down."""
    results: list[tuple[int, Markup]] = []
    for table in tables.tables:
        tallies = table.tallies
        has_played = bool(tallies) and (len(tallies) >= rounds or _is_done(table))
        if has_played and any(table.people[side :: len(tallies[0])]):
            has_won = table.played.match.winner == side and _is_done(table) and not table.one_round
            points = sum(tally[side].total for tally in tallies[:rounds])
            results.append((points, (_sides(table, roster)[side], has_won and " ★")))
    results.sort(key=lambda result: -result[0])
    shown = [
        controls.chip(
            (name, " ", el("b", Ltr(str(points)))), "good" if points == results[0][0] else "info"
        )
        for points, name in results
    ]
    label = msg("Team {n}", n=side + 1) if tables.terms.teams else msg("Seat {n}", n=side + 1)
    return el(
        "div",
        el("b", label),
        el("div", shown or "…", cls="es-chips"),
        cls="es-group",
        data_seat=side,
    )


def table_standings(tables: Tables, roster: Roster) -> list[Markup]:
    terms, rounds = tables.terms, max(tables.rounds_finished(), 1)
    compared = terms.same_deal and any(table.tallies for table in tables.tables)
    groups = [
        _progress(number, table, roster, compared)
        for number, table in enumerate(tables.tables, 1)
        if not (compared and _is_done(table))
    ]
    if not compared:
        heading = msg("Every group has the same cards.") if terms.same_deal else msg("The groups")
        return [el("p", heading, cls="es-prompt"), el("div", groups, cls="es-groups")]
    heading = msg("The same cards in the same seat: points after round {n}", n=rounds)
    if terms.target and all(map(_is_done, tables.tables)):
        heading = msg("The same cards in the same seat: final points. ★ marks a match's winner.")
    sides = range(count_sides(terms.players, terms.teams))
    return [
        el("p", heading, cls="es-prompt"),
        el("div", [_seat(tables, roster, side, rounds) for side in sides], cls="es-seats"),
        groups and el("div", groups, cls="es-groups es-brief"),
    ]
