"""Test the traditional advice on simulated rounds between two greedy bots."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from statistics import fmean

from escoba.bots.greedy import greedy
from escoba.drawing.charts import bar_chart
from escoba.drawing.markup import Markup
from escoba.drawing.stills import Picture, caption, still_card
from escoba.engine.capturing import Move, sweepers
from escoba.engine.cards import VALUES, Card, CardsLike, cards, total
from escoba.engine.chance import shuffled_deck
from escoba.engine.round import Round
from escoba.engine.scoring import score
from escoba.text import Ltr, Message, Percent, msg
from escoba.text.names import rank_name

__all__ = ["card_worth", "escoba_risk", "leftovers"]

ROUNDS = 500
SPECIMENS = cards("7o 7c 6o 1o 12o 6c 1c 12c")


class Experiment(Picture):
    """A chart, and the `figures` behind it."""

    def __init__(self, title: Message, figures: dict[object, float], bars: Markup) -> None:
        super().__init__(caption(title), bars)
        self.figures = figures


@cache
def _round(number: int) -> tuple[Round, tuple[Round, ...]]:
    """A finished round, and its positions with an empty table."""
    game, empty = Round.start(shuffled_deck(f"experiment/{number}")), []
    while not game.is_over:
        if not game.table:
            empty.append(game)
        game = game.play(greedy(game.view()))
    return game, tuple(empty)


def _lays(rounds: int) -> Iterator[tuple[Card, bool]]:
    """Each card that could be laid on an empty table, and whether the opponent could sweep it."""
    for number in range(rounds):
        for game in _round(number)[1]:
            for card in game.hands[game.turn]:
                after = game.play(Move(card))
                yield card, bool(sweepers([card], after.hands[after.turn]))


def escoba_risk(rounds: int = ROUNDS) -> Experiment:
    """By printed number: how often a card laid on an empty table gives away an escoba."""
    lays = list(_lays(rounds))
    shares = {r: fmean([swept for c, swept in lays if c.rank == r] or [0]) for r in VALUES}
    bars = [(rank_name(rank), share, Percent(share)) for rank, share in shares.items()]
    title = msg(
        "How often the opponent could make an escoba ({n} cards laid, in {rounds} rounds)",
        n=len(lays),
        rounds=rounds,
    )
    return Experiment(title, dict(shares.items()), bar_chart(bars))


def _worths(game: Round) -> list[float]:
    """For each specimen, half the swing in the score if it were in the other pile."""

    def lead(piles: Iterable[CardsLike]) -> int:
        ours, theirs = score(piles, game.escobas)
        return ours.total - theirs.total

    def moved(card: Card) -> list[list[Card]]:
        return [[c for c in p if c is not card] if card in p else [*p, card] for p in game.piles]

    actual = lead(game.piles)
    return [abs(lead(moved(card)) - actual) / 2 for card in SPECIMENS]


def card_worth(rounds: int = ROUNDS) -> Experiment:
    """By card: its mean worth in points, found by moving it to the other pile."""
    by_card = zip(*(_worths(_round(number)[0]) for number in range(rounds)), strict=True)
    worths = dict(zip(SPECIMENS, map(fmean, by_card), strict=True))
    bars = [(still_card(card, 38), worth, Ltr(f"{worth:.2f}")) for card, worth in worths.items()]
    title = msg("What a card is worth, in points (the mean of {rounds} rounds)", rounds=rounds)
    ranked = sorted(bars, key=lambda bar: -bar[1])
    return Experiment(title, {str(card): w for card, w in worths.items()}, bar_chart(ranked))


def leftovers(rounds: int = ROUNDS) -> Experiment:
    """By total: the share of rounds whose leftovers add up to it."""
    counts = Counter(total(_round(number)[0].leftovers) for number in range(rounds))
    shares = {amount: counts[amount] / rounds for amount in sorted(counts)}
    bars = [(amount, share, Percent(share, 1)) for amount, share in shares.items()]
    title = msg("What the leftovers added up to, in {rounds} rounds", rounds=rounds)
    return Experiment(title, dict(shares.items()), bar_chart(bars))
