"""Where the coach's move breaks with the advice of the course."""

from escoba.bots.careful import prizes
from escoba.coach.gains import captured
from escoba.coach.risks import gives_escoba
from escoba.engine.capturing import Move, is_escoba
from escoba.engine.cards import SEVEN_OF_COINS
from escoba.engine.round import View
from escoba.text import Message, msg

FIRM = (
    msg("to make an escoba when you can"),
    msg("to take the {card} when you can", card=SEVEN_OF_COINS),
    msg("not to lay the {card}", card=SEVEN_OF_COINS),
    msg("to leave no escoba"),
)
ADVICE = (*FIRM, msg("to take the most valuable cards"), msg("to lay your least valuable card"))


def broken_advice(view: View, best: Move, usual: Move) -> Message | None:
    """The first piece of advice that `usual` follows and `best` does not, if none is before it."""

    def follows(move: Move) -> list[object]:
        won = [*captured(move)]
        safe = not gives_escoba(view, move)
        laid = [-count for count in prizes([] if move.taken else [move.card])[:-1]]
        seven = SEVEN_OF_COINS in won, move != Move(SEVEN_OF_COINS)
        return [is_escoba(move, view.table), *seven, safe, prizes(won), laid]

    theirs, ours = follows(usual), follows(best)
    if theirs <= ours:
        return None
    return next(said for said, a, b in zip(ADVICE, theirs, ours, strict=True) if a != b)


def usual_move(advice: Message, usual: Move) -> Message:
    if usual.taken:
        return msg(
            "The usual advice is {advice}, which means taking {taken} with the {card}.",
            advice=advice,
            card=usual.card,
            taken=usual.taken,
        )
    return msg(
        "The usual advice is {advice}, which means laying the {card}.",
        advice=advice,
        card=usual.card,
    )
