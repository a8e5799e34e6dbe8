"""For experiments of your own: simulate rounds, and chart numbers."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import fields
from functools import lru_cache
from itertools import islice
from math import isfinite
from numbers import Real
from statistics import fmean
from typing import Any, TypeVar

from escoba.bots import greedy, search
from escoba.bots.entrants import Entrant, Player
from escoba.coach.risks import gives_escoba
from escoba.drawing.charts import bar_chart
from escoba.drawing.markup import Markup, el
from escoba.drawing.stills import Picture, caption, still_card
from escoba.engine.capturing import Move
from escoba.engine.cards import Card, CardsLike, cards
from escoba.engine.chance import shuffled_deck
from escoba.engine.errors import EscobaError, IllegalError
from escoba.engine.positions.rebuilding import rebuilt_rounds
from escoba.engine.round import Round, View
from escoba.engine.rules import STANDARD, Rules
from escoba.engine.scoring import score
from escoba.engine.typed import whole_number
from escoba.text import Ltr, Message, Percent, Signed, msg

__all__ = [
    "averages",
    "chart",
    "finish",
    "is_safe",
    "margin",
    "simulate",
    "suppose",
    "swing",
    "turns",
    "worth",
]

MOST_BARS = 100
_SEEN = {each.name for each in fields(View)} & {each.name for each in fields(Round)}
Label = TypeVar("Label", bound=Hashable)


def simulate(
    rounds: int = 500,
    bot: Entrant = "greedy",
    opponent: Entrant | None = None,
    *,
    seed: int = 0,
    players: int = 2,
    teams: bool = False,
    rules: Rules = STANDARD,
) -> list[Round]:
    """Finished rounds. `bot` has side 0, which leads. The same seed gives the same decks.

    >>> [game.is_over for game in simulate(2, "careful", "random")]
    [True, True]
    """
    own = not isinstance(bot, str) or not isinstance(opponent or bot, str)
    play: Any = _played.__wrapped__ if own else _played  # a function may have changed its ways
    decks = (f"experiment{seed or ''}/{number}" for number in range(whole_number(rounds)))
    return [play(deck, bot, opponent, players, teams, rules) for deck in decks]


@lru_cache(maxsize=2000)
def _played(deck: str, bot: Any, opponent: Any, players: int, teams: bool, rules: Rules) -> Round:
    return finish(Round.start(shuffled_deck(deck), players, teams, rules), bot, opponent)


def finish(game: Round, bot: Entrant = "greedy", opponent: Entrant | None = None) -> Round:
    """Play a round on to its end. `bot` has side 0, and without an `opponent` every side.

    >>> finish(Round.start(shuffled_deck(1)).play("6c:1o+10e")).is_over
    True
    """
    first, others = Player(bot, 0), Player(opponent or bot, 1)
    while not game.is_over:
        game = game.play((others if game.side(game.turn) else first).move(game.view()))
    return game


def suppose(view: View | str, hidden: CardsLike) -> Round:
    """The round, if the unseen cards lie in this order: the other hands by seat, then the stock.

    >>> view = View.of("7o 2c 12e", "5b 3c 11e 1b")
    >>> game = suppose(view, view.unseen)
    >>> game.hands[1], game.view().hand
    (cards('1o 1c 1e'), cards('7o 2c 12e'))
    """
    view, order = _view(view), cards(hidden)
    if {*order} != {*view.unseen}:
        raise IllegalError(
            msg(
                "Give all {n} cards of {code}, in any order.",
                n=len(view.unseen),
                code="view.unseen",
            )
        )
    rest = iter(order)
    hands = tuple(
        view.hand if seat == view.seat else cards(islice(rest, size))
        for seat, size in enumerate(view.hand_sizes)
    )
    return Round(**{name: getattr(view, name) for name in _SEEN}, hands=hands, stock=cards(rest))


def _view(given: View | str) -> View:
    return View.parse(given) if isinstance(given, str) else given


def turns(game: Round) -> Iterator[tuple[Round, Move]]:
    """Each move of a finished round, after the position in which it was made.

    >>> from escoba.lab import simulate
    >>> before, move = next(turns(simulate(1)[0]))
    >>> len(before.table), move in before.legal_moves()
    (4, True)
    """
    if not game.is_over:
        raise IllegalError(msg("Finish the round first, as in {code}.", code="finish(game)"))
    return zip(rebuilt_rounds(game.view()), (turn.move for turn in game.history), strict=False)


def margin(game: Round, side: int = 0) -> float:
    """A side's points, less the average of the other sides'.

    >>> from escoba.lab import simulate
    >>> margin(simulate(1)[0], side=0) == -margin(simulate(1)[0], side=1)
    True
    """
    return search.margin([tally.total for tally in game.tally()], side)


def swing(game: Round, card: Card | str) -> float:
    """What a card was worth to one of two sides: half the change, were it in the other pile.

    >>> from escoba.lab import simulate
    >>> swing(simulate(1)[0], "7o") >= 1
    True
    """
    card = Card.parse(str(card))
    moved = [[c for c in p if c is not card] if card in p else [*p, card] for p in game.piles]
    ours, theirs = score(moved, game.escobas, game.rules)
    return abs(ours.total - theirs.total - margin(game)) / 2


def is_safe(view: View | str, move: Move | str) -> bool:
    """Whether no unseen card would clear the table that this move leaves.

    >>> view = View.of("3b 6c 12e", "")
    >>> [str(move) for move in view.legal_moves() if is_safe(view, move)]
    ['3b']
    """
    return not gives_escoba(_view(view), move if isinstance(move, Move) else Move.parse(str(move)))


def worth(card: Card | str) -> float:
    """In points, as `greedy` reckons it.

    >>> worth("7o"), worth(Card.parse("12b"))
    (1.54, 0.07)
    """
    return greedy.worth(card if isinstance(card, Card) else Card.parse(card)) / greedy.POINT


def averages(findings: Iterable[tuple[Label, float]]) -> dict[Label, float]:
    """The mean of the numbers under each label. That of True and False is the share of True.

    Numbers, cards and tuples of them come first, in order. Other labels follow as they came.

    >>> averages([("a", 1), ("b", True), ("a", 2), ("b", False)])
    {'a': 1.5, 'b': 0.5}
    """
    groups: dict[Label, list[float]] = defaultdict(list)
    for label, number in findings:
        groups[label].append(number)
    return {label: fmean(groups[label]) for label in sorted(groups, key=_place)}


def _place(label: object) -> tuple[int, Any]:
    if isinstance(label, Real):
        return 0, label
    if isinstance(label, Card):
        return 1, label
    if isinstance(label, tuple):
        return 2, [*map(_place, label)]
    return 3, 0


class Chart(Picture):
    """A chart, and the `figures` behind it."""

    figures: dict[Any, float]

    def __repr__(self) -> str:
        return f"<Chart of {len(self.figures)} figures>"


def chart(
    figures: Mapping[Any, float],
    title: str | Message = "",
    *,
    percent: bool = False,
    labels: Mapping[Any, Markup] | None = None,
) -> Chart:
    """A bar for each figure. Cards and moves are drawn, and so are labels that all name cards.

    >>> chart({"heads": 0.52, "tails": 0.48}, "A coin", percent=True).figures
    {'heads': 0.52, 'tails': 0.48}
    """
    given = dict(figures.items()) if hasattr(figures, "items") else {}
    numbers = [n for n in given.values() if isinstance(n, Real) and isfinite(n)]
    if not 0 < len(numbers) == len(given) <= MOST_BARS:
        raise IllegalError(
            msg(
                "Give 1 to {n} labels with their numbers, as in {code}.",
                n=MOST_BARS,
                code='{"a": 2}',
            )
        )
    meant = dict(zip(given, _as_cards([*given]), strict=True))
    named = {key: (labels or {}).get(key) or _label(meant[key]) for key in given}
    least, whole = min(given.values()), all(n == round(n) for n in given.values())

    def printed(n: float) -> Markup:
        if percent:
            return Percent(n, int(any(0 < min(each, 1 - each) < 0.01 for each in given.values())))
        return round(n) if whole else Signed(n) if least < 0 else Ltr(f"{n:.2f}")

    bars = [(named[key], n, printed(n)) for key, n in given.items()]
    wide = any(len(str(named[key])) > 12 for key in given if isinstance(meant[key], str | Move))
    made = Chart(title and caption(el("bdi", title)), bar_chart(bars, wide))
    made.figures = given
    return made


def _as_cards(keys: list[Any]) -> Sequence[object]:
    try:
        return [Card.parse(key) if isinstance(key, str) else key for key in keys]
    except EscobaError:
        return keys


def _label(key: object) -> Markup:
    if isinstance(key, Move):
        taken = [("+", still_card(card, 30)) for card in key.taken]
        return el("span", still_card(key.card, 38), taken, dir="ltr")
    if isinstance(key, Card):
        return still_card(key, 38)
    return key if type(key) in (int, float) and isinstance(key, int | float) else str(key)
