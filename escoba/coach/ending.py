"""The last deal: the leftovers, and for two players, how perfect play goes on."""

from escoba.bots.search import exact_values
from escoba.coach.gains import RACES, settled
from escoba.engine.capturing import Move, is_escoba, table_after
from escoba.engine.cards import Card, total
from escoba.engine.positions.rebuilding import rebuilt
from escoba.engine.round import Round, View
from escoba.text import Message, msg, msgn


def perfect_line(view: View, move: Move) -> Round:
    """The finished round, after this move and then perfect play by both."""
    game = rebuilt(view).play(move)
    while not game.is_over:
        values = exact_values(game.view())
        game = game.play(max(values, key=lambda m: (values[m], len(m.taken), m.card, m.taken)))
    return game


def reply(line: Round, number: int) -> Message | None:
    if number == len(line.history):
        return None
    _, move, table = line.history[number]
    if is_escoba(move, table):
        return msg(
            "This leaves {total} on the table, and your opponent must hold the {card}: "
            "an escoba against you.",
            total=total(table),
            card=move.card,
        )
    if move.taken:
        return msg(
            "Your opponent's best reply is to capture {taken} with the {card}.",
            taken=move.taken,
            card=move.card,
        )
    return msg("Your opponent's best reply is to lay the {card}.", card=move.card)


def leftovers(line: Round, side: int) -> Message:
    if line.last_capturer == side:
        return msgn(
            "You end up capturing last, and take the one card that is left.",
            "You end up capturing last, and take the {n} cards that are left.",
            n=len(line.leftovers),
        )
    return msgn(
        "Your opponent ends up capturing last, and takes the one card that is left.",
        "Your opponent ends up capturing last, and takes the {n} cards that are left.",
        n=len(line.leftovers),
    )


def outcome(line: Round, view: View) -> Message | None:
    """Who wins the points that are still open, and the escobas still to come."""
    said = [_open_points(line, view)]
    if own := line.escobas[view.seat] - view.escobas[view.seat]:
        said.append(
            msgn("You make an escoba on the way.", "You make {n} escobas on the way.", n=own)
        )
    if theirs := line.escobas[1 - view.seat] - view.escobas[1 - view.seat]:
        said.append(
            msgn(
                "Your opponent makes an escoba on the way.",
                "Your opponent makes {n} escobas on the way.",
                n=theirs,
            )
        )
    whole = None
    for each in filter(None, said):
        whole = msg("{said} {more}", said=whole, more=each) if whole else each
    return whole


def _open_points(line: Round, view: View) -> Message | None:
    decided, tallies = settled(view), line.tally()

    def won(side: int) -> list[Message | Card]:
        open_races = (race for race in RACES if race not in decided)
        return [RACES[race] for race in open_races if getattr(tallies[side], race)]

    mine, theirs = won(view.seat), won(1 - view.seat)
    if mine and theirs:
        return msg(
            "From here, you score for {mine}; your opponent scores for {theirs}.",
            mine=mine,
            theirs=theirs,
        )
    if mine:
        return msg("From here, you score for {mine}.", mine=mine)
    if theirs:
        return msg("From here, your opponent scores for {theirs}.", theirs=theirs)
    return None


def claim(view: View, move: Move) -> Message | None:
    """With more players: where the leftovers go, as far as this move decides it."""
    if view.deal < view.deals or len(view.hand) > 1:
        return None
    ours = bool(move.taken) or view.last_capturer == view.side(view.seat)
    if view.unseen:
        return (
            msg("If nobody captures after this, your side takes the leftovers.") if ours else None
        )
    left = table_after(move, view.table)
    if ours:
        return msg("Your side captured last, so it takes the leftovers: {cards}.", cards=left)
    return msg("Another side captured last, so it takes the leftovers: {cards}.", cards=left)
