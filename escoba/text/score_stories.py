"""Why each point of a round went where it did."""

from collections.abc import Sequence

from escoba.engine.cards import Card, Cards, Suit
from escoba.engine.match import match_winner
from escoba.engine.rules import STANDARD, Rules
from escoba.engine.scoring import (
    count_coins,
    count_sevens,
    primera,
    primera_points,
    primera_strength,
    primera_winner,
    score,
)
from escoba.text import Message, Sum, msg, suit_name
from escoba.text.names import YOU, in_sentence, rank_name, ranks_name

Names = Sequence[object]
PLACES = (msg("first"), msg("second"), msg("third"), msg("fourth"))


def by_side(names: Names, amounts: Sequence[object]) -> list[Message]:
    pairs = zip(map(in_sentence, names), amounts, strict=True)
    return [
        msg("0 for {side}", side=side) if n == 0 else msg("{n} for {side}", side=side, n=n)
        for side, n in pairs
    ]


def holdings(what: str, names: Names, counts: Sequence[int]) -> Message:
    """How many "cards", "coins" or "sevens" each side has.

    The first clause is told apart, so that a language can give it the noun and the verb.
    """
    sides = sorted(zip(map(in_sentence, names), counts, strict=True), key=lambda each: not each[1])
    (side, n), *others = sides
    if len(set(counts)) == 1:
        return {
            "cards": msg("Cards: {n} each.", n=n),
            "coins": msg("Coins: {n} each.", n=n),
            "sevens": msg("Sevens: {n} each.", n=n),
        }[what]
    rest = [_as_many(other, count) for other, count in others]
    if side == in_sentence(YOU):
        return {
            "cards": msg("Cards: {n} for you and {rest}.", n=n, rest=rest),
            "coins": msg("Coins: {n} for you and {rest}.", n=n, rest=rest),
            "sevens": msg("Sevens: {n} for you and {rest}.", n=n, rest=rest),
        }[what]
    return {
        "cards": msg("Cards: {n} for {side} and {rest}.", n=n, side=side, rest=rest),
        "coins": msg("Coins: {n} for {side} and {rest}.", n=n, side=side, rest=rest),
        "sevens": msg("Sevens: {n} for {side} and {rest}.", n=n, side=side, rest=rest),
    }[what]


def _as_many(side: object, count: int) -> Message:
    if count > 1:
        return msg("{count} for {side}", count=count, side=side)
    return msg("one for {side}", side=side) if count else msg("none for {side}", side=side)


def made_by(names: Names, escobas: Sequence[int]) -> list[Message]:
    """As `by_side`, for escobas. A language may make a whole clause of each."""

    def clause(side: object, count: int) -> Message:
        if side == in_sentence(YOU):
            few = msg("none by you"), msg("one by you")
            return few[count] if count < 2 else msg("{count} by you", count=count)
        few = msg("none by {side}", side=side), msg("one by {side}", side=side)
        return few[count] if count < 2 else msg("{count} by {side}", count=count, side=side)

    return [*map(clause, map(in_sentence, names), escobas)]


def scoreboard(names: Names, scores: Sequence[int]) -> Message:
    """The score at a glance, where a sentence has no room."""
    board, *others = (msg("{side}: {n}", side=s, n=n) for s, n in zip(names, scores, strict=True))
    for other in others:
        board = msg("{a} | {b}", a=board, b=other)
    return board


def deciding_place(piles: Sequence[Cards]) -> int | None:
    """The place, from 0, where the two best primeras first differ."""
    best, second = sorted(map(primera_strength, piles), reverse=True)[:2]
    return next((at for at, (a, b) in enumerate(zip(best, second, strict=False)) if a != b), None)


def deciding_card(piles: Sequence[Cards]) -> Card | None:
    """The winner's card at the deciding place."""
    place = deciding_place(piles)
    return None if place is None else primera(max(piles, key=primera_strength))[place]


def primera_story(piles: Sequence[Cards], rules: Rules, names: Names) -> list[Message]:
    if rules.primera == "sevens":
        return [holdings("sevens", names, [*map(count_sevens, piles)])]
    story = []
    for name, pile in zip(names, piles, strict=True):
        four = primera(pile)
        if lacking := [suit_name(s) for s in Suit if all(card.suit is not s for card in four)]:
            story.append(msg("{side}: no primera, for lack of {suits}.", side=name, suits=lacking))
        elif rules.primera == "points":
            story.append(msg("{side}: {cards}.", side=name, cards=Sum(map(primera_points, four))))
        elif four[0].rank == four[-1].rank and not four[0].is_picture:
            story.append(
                msg("{side}: all four {ranks}.", side=name, ranks=ranks_name(four[0].rank))
            )
        else:
            story.append(msg("{side}: {best}.", side=name, best=[rank_name(c.rank) for c in four]))
    if rules.primera != "ranked":
        return story
    best, second = (primera(p) for p in sorted(piles, key=primera_strength, reverse=True)[:2])
    if (place := deciding_place(piles)) is not None:
        story.append(
            msg(
                "The {place} card decides: the {better} beats the {worse}.",
                place=PLACES[place],
                better=rank_name(best[place].rank),
                worse=rank_name(second[place].rank),
            )
        )
    elif len(best) == len(second) == len(Suit) and _ranks(best) != _ranks(second):
        story.append(EQUAL_PICTURES)
    return story


def _ranks(four: Cards) -> list[int]:
    return sorted(card.rank for card in four)


def primera_outcome(piles: Sequence[Cards], rules: Rules, names: Names) -> Message:
    winner = primera_winner(piles, rules)
    if winner is not None:
        return msg("The primera goes to {side}.", side=in_sentence(names[winner]))
    if not any(primera_strength(pile, rules) for pile in piles):
        return msg("Nobody has a primera, so nobody scores.")
    return msg("The primera is tied, so nobody scores.")


def line_story(
    line: str, piles: Sequence[Cards], escobas: Sequence[int], rules: Rules, names: Names
) -> list[Message]:
    """The reasons for one line of a tally, named as in `Tally`."""
    points = [getattr(tally, line) for tally in score(piles, escobas, rules)]
    winner = in_sentence(names[points.index(max(points))])
    bonus = [msg("The house rule makes it worth 2.")] if max(points) == 2 else []
    if line == "escobas":
        if not any(escobas):
            return [msg("Nobody made an escoba.")]
        return [msg("Escobas, a point each: {counts}.", counts=made_by(names, escobas))]
    if line == "primera":
        return [*primera_story(piles, rules, names), primera_outcome(piles, rules, names), *bonus]
    if line == "seven_of_coins":
        if any(points):
            return [msg("The seven of coins: a point to {side}.", side=winner)]
        return [msg("Nobody has the seven of coins.")]
    counted = (
        holdings("cards", names, [*map(len, piles)])
        if line == "cards"
        else holdings("coins", names, [*map(count_coins, piles)])
    )
    if not any(points):
        return [counted, msg("The lead is tied, so nobody scores.")]
    return [counted, msg("The point goes to {side}.", side=winner), *bonus]


def match_story(scores: Sequence[int], rules: Rules, names: Names) -> Message:
    winner = match_winner(scores, rules)
    if winner is not None:
        return msg(
            "The match goes to {side}: at least {n} points, and alone in the lead.",
            side=in_sentence(names[winner]),
            n=rules.target,
        )
    if max(scores) >= rules.target:
        return msg("The leaders are level, so everyone plays another round.")
    return msg("Nobody has reached {n} yet, so the match goes on.", n=rules.target)


HOUSE_RULES = {
    "most_cards_bonus": msg("More than 30 cards score 2"),
    "all_coins_bonus": msg("All ten coins score 2"),
    "all_sevens_bonus": msg("All four sevens make the primera worth 2"),
    "opening_pairs": msg("An opening 30 must split into two fifteens"),
}
ROUND_RULES = (*HOUSE_RULES, "primera")  # all but the target
PRIMERA_NAMES = {
    "ranked": msg("Primera card by card"),
    "points": msg("Primera by points"),
    "sevens": msg("Primera to the most sevens"),
}
EQUAL_PICTURES = msg("In the primera, the sota, caballo and rey are all equal.")
POINTS_TABLE = msg(
    "Points: seven 21, six 18, ace 16, five 15, four 14, three 13, two 12, picture 10."
)


def house_rules(rules: Rules, *relevant: str) -> list[Message]:
    """A sentence for each house rule that is on, of all or of the `relevant` fields."""
    on = {name: text for name, text in HOUSE_RULES.items() if getattr(rules, name)}
    if rules.primera != STANDARD.primera:
        on["primera"] = PRIMERA_NAMES[rules.primera]
    if rules.target != STANDARD.target:
        on["target"] = msg("The match is played to {n}", n=rules.target)
    shown = [name for name in on if not relevant or name in relevant]
    table = [POINTS_TABLE] if "primera" in shown and rules.primera == "points" else []
    return [msg("House rule: {rule}.", rule=on[name]) for name in shown] + table
