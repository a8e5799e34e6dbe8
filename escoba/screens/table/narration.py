"""Who the players are, and what happened, in words."""

from collections.abc import Sequence

from escoba.engine.capturing import Move, is_escoba
from escoba.engine.cards import Cards
from escoba.engine.match import Match
from escoba.engine.round import HAND_SIZE, Round, View, opening_escobas
from escoba.text import Message, Sum, msg, msgn

YOU = msg("You")
BOT_NAMES = {
    "random": msg("Random: plays any card"),
    "greedy": msg("Greedy: grabs what it can"),
    "careful": msg("Careful: follows the advice"),
    "expert": msg("Expert: looks ahead"),
}


def player_names(players: int, teams: bool) -> list[Message]:
    """From the learner on, anticlockwise."""
    if players == 2:
        return [YOU, msg("Opponent")]
    opposite = [msg("Your partner") if teams else msg("Opponent opposite")] * (players - 3)
    return [YOU, msg("Right opponent"), *opposite, msg("Left opponent")]


def seat_names(match: Match) -> list[Message]:
    names = player_names(match.round.players, match.round.teams)
    return [names[match.player_at(seat)] for seat in range(len(names))]


def side_names(players: int, teams: bool) -> list[Message]:
    return [msg("Your team"), msg("Other team")] if teams else player_names(players, teams)


def move_story(who: Message, move: Move, table: Cards) -> Message:
    if not move.taken:
        if who == YOU:
            return msg("You laid the {card}.", card=move.card)
        return msg("{who} laid the {card}.", who=who, card=move.card)
    said = {"card": move.card, "taken": move.taken, "sum": Sum((move.card, *move.taken))}
    took = (
        msg("You took {taken} with the {card}: {sum}.", **said)
        if who == YOU
        else msg("{who} took {taken} with the {card}: {sum}.", who=who, **said)
    )
    return msg("{said} Escoba!", said=took) if is_escoba(move, table) else took


def opening_story(game: Round | View) -> Message:
    if made := opening_escobas(game.opening, game.rules):
        return msgn(
            "The first four cards made {sum}, so the dealer took them: {n} escoba.",
            "The first four cards made {sum}, so the dealer took them: {n} escobas.",
            n=made,
            sum=Sum(game.opening),
        )
    return msg("Three cards each, and four on the table. The player at the dealer's right begins.")


def new_deal_story(game: Round | View) -> Message | None:
    if not game.history or game.is_over or len(game.history) % (HAND_SIZE * game.players):
        return None
    if game.deal == game.deals:
        return msg("The last deal: three more cards each, and the stock is empty.")
    return msg("All hands were empty, so everyone got three new cards. The table got none.")


def leftovers_story(game: Round, names: Sequence[Message]) -> Message:
    """`names` go by seat."""
    last = [turn.seat for turn in game.history if turn.move.taken][-1]
    return msg(
        "The round is over. The leftovers go to whoever captured last: {who}. That is no escoba.",
        who=names[last],
    )
