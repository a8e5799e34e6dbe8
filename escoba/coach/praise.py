"""What a good move does better than some other move that could have been played."""

from collections.abc import Callable

from escoba.bots.careful import prizes
from escoba.coach.gains import captured, settled
from escoba.coach.risks import gives_escoba
from escoba.engine.capturing import Move, is_escoba
from escoba.engine.cards import SEVEN_OF_COINS
from escoba.engine.round import View
from escoba.engine.scoring import count_coins, count_sevens
from escoba.text import Message, msg


def praise(view: View, move: Move) -> Message | None:
    legal, decided = view.legal_moves(), settled(view)

    def excels(merit: Callable[[Move], int]) -> bool:
        merits = [merit(each) for each in legal]
        return min(merits) < merit(move) == max(merits)

    if is_escoba(move, view.table):
        return msg("Well spotted!")
    if excels(lambda each: SEVEN_OF_COINS in captured(each)):
        return msg("Well done: you did not let the {card} go.", card=SEVEN_OF_COINS)
    if "primera" not in decided and excels(lambda each: count_sevens(captured(each))):
        return msg("You were right to go for sevens.")
    if excels(lambda each: not gives_escoba(view, each)):
        return msg("Careful play: you left no chance of an escoba.")
    if "coins" not in decided and excels(lambda each: count_coins(captured(each))):
        return msg("A good choice: no move takes more coins.")
    if "cards" not in decided and excels(lambda each: len(captured(each))):
        return msg("A good haul: no move takes more cards.")
    if not move.taken and any(prizes([each.card]) > prizes([move.card]) for each in legal):
        return msg("Good: you kept a better card in hand.")
    return None
