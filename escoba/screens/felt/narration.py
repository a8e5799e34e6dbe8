"""Who the players are, and what happened, in words."""

from collections.abc import Sequence
from typing import NamedTuple

from escoba.engine.capturing import Move, is_escoba
from escoba.engine.cards import Cards
from escoba.engine.match import Match
from escoba.engine.round import HAND_SIZE, Round, View, opening_escobas
from escoba.progress.matches.bot_match import LEARNER, PERSON, Setup
from escoba.text import Message, Sum, msg, msgn, names
from escoba.text.names import YOU, in_sentence, player_name

BOT_NAMES = {
    "random": msg("Random: plays any card"),
    "greedy": msg("Greedy: grabs what it can"),
    "careful": msg("Careful: follows the advice"),
    "shrewd": msg("Shrewd: thinks of your reply"),
    "expert": msg("Expert: looks ahead"),
}
BOTS_BY_NAME = {
    "random": msg("Random"),
    "greedy": msg("Greedy"),
    "careful": msg("Careful"),
    "shrewd": msg("Shrewd"),
    "expert": msg("Expert"),
}


def player_names(players: int, teams: bool) -> list[Message]:
    """From the learner on, anticlockwise."""
    if players == 2:
        return [YOU, names.OPPONENT]
    opposite = [names.PARTNER if teams else names.OPPOSITE] * (players - 3)
    return [YOU, names.RIGHT, *opposite, names.LEFT]


class Chair(NamedTuple):
    """Whose screen it is, and what it calls each player."""

    player: int
    names: Sequence[Message]

    def seat_names(self, match: Match) -> list[Message]:
        return [self.names[match.player_at(seat)] for seat in range(len(self.names))]

    def side_names(self, teams: bool) -> list[Message]:
        if teams and YOU not in self.names:
            return [msg("Players {a} and {b}", a=side + 1, b=side + 3) for side in (0, 1)]
        ours, theirs = names.OUR_TEAM, names.OTHER_TEAM
        return ([theirs, ours] if self.player % 2 else [ours, theirs]) if teams else [*self.names]


def learners_chair(setup: Setup, player: int = LEARNER) -> Chair:
    """People who share the device go by their numbers, since each is "you" in turn."""
    if not setup.is_shared:
        return Chair(LEARNER, player_names(setup.players, setup.teams))
    return Chair(
        player,
        [
            player_name(number) if seat == PERSON else msg("Bot {n}", n=number + 1)
            for number, seat in enumerate(setup.seats)
        ],
    )


def side_names(setup: Setup) -> list[Message]:
    return learners_chair(setup).side_names(setup.teams)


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
    if not game.history or game.is_over or game.played % (HAND_SIZE * game.players):
        return None
    if game.deal == game.deals:
        return msg("The last deal: three more cards each, and the stock is empty.")
    return msg("All hands were empty, so everyone got three new cards. The table got none.")


def latest_stories(match: Match, chair: Chair) -> list[Message | None]:
    """The last move of each player, with the deal that came before or after."""
    game, called = match.round, chair.seat_names(match)
    told = [move_story(called[t.seat], t.move, t.table) for t in game.history[-game.players :]]
    opening = [opening_story(game)] if len(game.history) < game.players else []
    return [*opening, *told, new_deal_story(game)]


def leftovers_story(game: Round, called: Sequence[Message]) -> Message:
    """`called` goes by seat."""
    last = [turn.seat for turn in game.history if turn.move.taken][-1]
    return msg(
        "The round is over. The leftovers go to whoever captured last: {who}. That is no escoba.",
        who=in_sentence(called[last]),
    )
