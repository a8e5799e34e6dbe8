"""Two bots play the same decks from every seat, so that the luck of the deal cancels out."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from math import inf, isfinite, sqrt
from statistics import fmean, stdev

from escoba.bots.entrants import Entrant, Player
from escoba.bots.search import margin
from escoba.drawing.charts import bar_chart
from escoba.drawing.markup import Markup, el
from escoba.drawing.stills import Picture, caption
from escoba.engine.cards import Cards
from escoba.engine.chance import shuffled_deck
from escoba.engine.errors import IllegalError
from escoba.engine.round import Round, count_sides
from escoba.engine.rules import STANDARD, Rules, check_rules
from escoba.engine.typed import whole_number
from escoba.text import Signed, msg


@dataclass(frozen=True, repr=False)
class Result:
    """By how many points a round the first bot beat the second.

    >>> from escoba.bots import tournament
    >>> result = tournament("greedy", "random", decks=10)
    >>> result.names, result.mean > 0
    (('greedy', 'random'), True)
    """

    names: tuple[str, str]
    margins: tuple[float, ...]  # for each deck, the mean over its seats

    @property
    def mean(self) -> float:
        return fmean(self.margins)

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% interval of the mean. One deck alone gives no bounds."""
        if len(self.margins) < 2:
            return -inf, inf
        reach = give_or_take(self.margins)
        return self.mean - reach, self.mean + reach

    def records(self) -> list[dict[str, object]]:
        one, other = self.names
        margins = enumerate(self.margins, 1)
        return [{"one": one, "other": other, "deck": n, "margin": each} for n, each in margins]

    def _repr_html_(self) -> str:
        return Picture(map(caption, findings(self)), margins_chart(self))._repr_html_()

    def __repr__(self) -> str:
        (one, other), (low, high), decks = self.names, self.interval, len(self.margins)
        figures = f"{self.mean:+z.2f} a round (95%: {low:+z.2f} to {high:+z.2f})"
        return f"<{one} against {other}: {figures}, {decks} deck{'s' * (decks != 1)}>"


def student(freedom: int) -> float:
    """How many standard errors make a 95% interval: Student's t, to within 0.01."""
    if freedom <= 3:
        return (12.706, 4.303, 3.182)[freedom - 1]
    return 1.96 + 2.372 / freedom + 2.823 / freedom**2 + 2.556 / freedom**3


def give_or_take(numbers: Sequence[float]) -> float:
    """Half the 95% interval of their mean."""
    return student(len(numbers) - 1) * stdev(numbers) / sqrt(len(numbers))


def tournament_deck(seed: int, number: int) -> Cards:
    return shuffled_deck(f"tournament/{seed}/{number}")


def tournament(
    one: Entrant,
    other: Entrant,
    decks: int = 100,
    seed: int = 0,
    rules: Rules = STANDARD,
    players: int = 2,
    teams: bool = False,
    progress: Callable[[Result], object] | None = None,
) -> Result:
    """Play `one` against `other`, who takes every other side.

    Each is a bot's name, an object with `choose`, or a function from a view to a move.
    `progress` is called after each deck, with the result so far.

    >>> tournament(lambda view: view.legal_moves()[0], "greedy", decks=10).mean < 0
    True
    """
    for result in standings(one, other, decks, seed, rules, players, teams):
        if progress:
            progress(result)
    return result


def standings(
    one: Entrant,
    other: Entrant,
    decks: int = 100,
    seed: int = 0,
    rules: Rules = STANDARD,
    players: int = 2,
    teams: bool = False,
) -> Iterator[Result]:
    """The same tournament, one deck a step. Bad arguments are refused at once.

    >>> [len(result.margins) for result in standings("greedy", "random", decks=3)]
    [1, 2, 3]
    """
    decks, seed, sides = whole_number(decks), whole_number(seed), count_sides(players, teams)
    if decks < 1:
        raise IllegalError(msg("A tournament needs at least one deck."))
    check_rules(rules)
    first, second = Player(one, seed), Player(other, seed + 1)

    def play(game: Round, side: int) -> float:
        while not game.is_over:
            player = first if game.side(game.turn) == side else second
            game = game.play(player.move(game.view()))
        return margin([tally.total for tally in game.tally()], side)

    def steps() -> Iterator[Result]:
        margins: list[float] = []
        for number in range(decks):
            game = Round.start(tournament_deck(seed, number), players, teams, rules)
            margins.append(fmean(play(game, side) for side in range(sides)))
            yield Result((first.name, second.name), tuple(margins))

    return steps()


def findings(result: Result) -> list[Markup]:
    (one, other), (low, high) = result.names, result.interval
    mean = msg(
        "{one} against {other}: {mean} points a round.",
        one=one,
        other=other,
        mean=Signed(result.mean),
    )
    interval = msg(
        "The 95% interval runs from {low} to {high}.", low=Signed(low), high=Signed(high)
    )
    if low <= 0 <= high:
        meaning = msg("That includes zero, so luck could explain it. Try more decks.")
    else:
        meaning = msg("So {name} is very probably the stronger.", name=one if low > 0 else other)
    return [el("b", mean), *[interval] * isfinite(low), meaning]


def margins_chart(result: Result) -> Markup:
    counts = Counter(round(2 * margin) / 2 for margin in result.margins)
    bars = [(Signed(margin, 1), n, n) for margin, n in sorted(counts.items(), reverse=True)]
    title = msg("Decks, by the margin of {name}", name=result.names[0])
    return el("p", title), bar_chart(bars)
