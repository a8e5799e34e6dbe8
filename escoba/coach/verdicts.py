"""How a move compares with the best, in one sentence."""

from escoba.engine.round import View
from escoba.text import Message, msg


def exact_verdict(loss: float, margin: float, sides: int) -> Message:
    if loss == 1:
        return msg("With perfect play, your move costs exactly one point.")
    if loss:
        return msg("With perfect play, your move costs exactly {loss} points.", loss=loss)
    if sides > 2:
        return msg("No other move ends the round better.")
    if not margin:
        return msg("No move is better: with perfect play the round ends level.")
    n = round(abs(margin))
    if margin > 0:
        return msg(
            "No move is better: with perfect play you win the round by {n}.",
            n=n,
        )
    return msg(
        "No move is better: with perfect play you lose the round by {n}.",
        n=n,
    )


def estimated_verdict(loss: float, is_mistake: bool) -> Message:
    if is_mistake and round(loss, 1) == 1:
        return msg("By my estimate, your move costs about one point.")
    if is_mistake:
        return msg("By my estimate, your move costs about {loss} points.", loss=round(loss, 1))
    if loss:
        return msg("By my estimate, this is too close to the best move to call.")
    return msg("By my estimate, no move is better.")


def assumption(view: View) -> list[Message]:
    """What the coach was not told about a typed position."""
    sides = {"mine": view.seat, "theirs": 1 - view.seat}
    made_up = [view.piles[side] for name, side in sides.items() if name in view.assumed]
    said = []
    count = sum(map(len, made_up))
    if count and len(made_up) == 1:
        said += [
            msg(
                "Without the piles of both sides, I assume the earliest moment that fits: "
                "deal {deal}, with {n} plain cards in the pile that you left out.",
                deal=view.deal,
                n=count,
            )
        ]
    elif count:
        said += [
            msg(
                "Without the piles, I assume the earliest moment that fits: deal {deal}, "
                "with {n} plain cards captured. Give the piles for surer advice.",
                deal=view.deal,
                n=count,
            )
        ]
    elif made_up:
        said += [msg("Without the piles, I assume that nothing has been captured yet.")]
    if "escobas" in view.assumed:
        said += [msg("The table is empty, so I count one escoba for your opponent.")]
    if "last" in view.assumed and view.deal == view.deals:
        said += [msg("I assume that your opponent captured last.")]
    return said
