"""A question about somebody's own cards."""

from collections.abc import Callable
from dataclasses import fields
from functools import partial
from typing import Any, NamedTuple

from escoba.bots.players import check_to_move
from escoba.bots.search import is_solvable
from escoba.drills.questions import Question
from escoba.drills.skills import skill_named
from escoba.engine.capturing import NOTHING
from escoba.engine.cards import Cards
from escoba.engine.errors import IllegalError
from escoba.engine.round import View
from escoba.engine.rules import STANDARD, Rules
from escoba.text import msg

OF_THE_TABLE = {"values": "shown", "opening": "table"}  # the skill's name for the cards
OF_THE_ROUND = ("best_move", "endgame")
SKILLS = ("hand", "captures", "all_captures", "escoba", "safe_lay", *OF_THE_TABLE, *OF_THE_ROUND)


class LaidOut(NamedTuple):
    """The arguments of `View.of`, which need not make a position yet."""

    hand: Cards = NOTHING
    table: Cards = NOTHING
    mine: Cards = NOTHING
    theirs: Cards = NOTHING
    escobas: tuple[int, int] = (0, 0)
    took_last: str | None = None
    rules: Rules = STANDARD

    @staticmethod
    def of(view: View) -> "LaidOut":
        """What the view made up is left out again. All the other sides count as one."""
        side, known = view.side(view.seat), {"mine", "theirs", "escobas", "last"}
        known -= set() if view.history else {*view.assumed}
        others = Cards(c for n, pile in enumerate(view.piles) if n != side for c in pile)
        swept = view.escobas[side], sum(view.escobas) - view.escobas[side]
        last = "mine" if view.last_capturer == side else "theirs"
        return LaidOut(
            view.hand,
            view.table,
            view.piles[side] if "mine" in known else NOTHING,
            others if "theirs" in known else NOTHING,
            swept if "escobas" in known else (0, 0),
            last if len(known) == 4 and view.last_capturer is not None else None,
            view.rules,
        )


def laid_out(skill: str, given: View | LaidOut) -> Question[Any]:
    """A question in this skill about a view.

    >>> laid_out("hand", View.of("7o 2c", "5b 3c")).answer
    Move.parse('7o:3c+5b')
    """
    kind: Any = skill_named(skill).kind
    if skill not in SKILLS:
        known = ", ".join(SKILLS)
        raise IllegalError(msg("Your own cards can be asked about in {known}.", known=known))
    if not isinstance(given, LaidOut):
        check_to_move(given)
    layout = given if isinstance(given, LaidOut) else LaidOut.of(given)
    make: Callable[..., Question[Any]] = partial(kind, rules=layout.rules)
    if skill in OF_THE_TABLE:
        if layout.hand and layout is given:
            raise IllegalError(msg("This question is about the table alone. Empty the hand."))
        return make(**{OF_THE_TABLE[skill]: layout.table})
    if skill == "captures" and len(layout.hand) != 1:
        raise IllegalError(msg("For this question, put just one card in the hand."))
    if not layout.hand:
        raise IllegalError(msg("Put a card in the hand first."))
    if skill in OF_THE_ROUND:
        view = given if isinstance(given, View) else View.of(*given)
        if skill == "endgame" and not is_solvable(view):
            raise IllegalError(msg("This is not the last deal of a game for two. Fill both piles."))
        return make(view)
    gone = Cards(layout.mine + layout.theirs)
    offered = {"hand": layout.hand, "played": layout.hand[0], "table": layout.table, "gone": gone}
    return make(**{f.name: offered[f.name] for f in fields(kind) if f.name in offered})
