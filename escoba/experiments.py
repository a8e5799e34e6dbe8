"""The charts of lessons 9, 10 and 13, from rounds between greedy bots. Each has its `figures`."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from escoba import Card, Move, Round, cards
from escoba.drawing.markup import Markup
from escoba.engine.cards import VALUES
from escoba.lab import (
    Chart,
    averages,
    chart,
    finish,
    is_safe,
    margin,
    simulate,
    swing,
    turns,
    worth,
)
from escoba.long_tasks import LongTask
from escoba.text import Message, msg
from escoba.text.names import rank_name

__all__ = [
    "card_worth",
    "coin_race",
    "escoba_risk",
    "leftovers",
    "partners",
    "risks",
    "seven_in_hand",
]

ROUNDS = 500


# What to look for in a finished round: labels, with numbers to average. The lessons hold these
# same lines for a reader to change, so they use only public names.


def sweeps(game: Round) -> Iterator[tuple[int, bool]]:
    """For each card that could be laid on an empty table: could the opponent sweep it?"""
    for now, _ in turns(game):
        for card in [] if now.table else now.hands[now.turn]:
            yield card.rank, any(reply.taken for reply in now.play(Move(card)).legal_moves())


def worths(game: Round) -> Iterator[tuple[Card, float]]:
    """How far the score would move if a card were in the other pile."""
    for card in cards("7o 7c 6o 1o 12o 6c 1c 12c"):
        yield card, swing(game, card)


def totals(game: Round) -> Iterator[tuple[int, bool]]:
    """Which total did the leftovers make?"""
    for amount in range(10, 101, 15):
        yield amount, amount == sum(card.value for card in game.leftovers)


def sevens(game: Round) -> Iterator[tuple[str, bool]]:
    """The seven of coins is dealt, and cannot capture. Does its holder end up with it?"""
    seven = Card.parse("7o")
    for now, _ in turns(game):
        if len(now.hands[now.turn]) == 3 and Move(seven) in now.legal_moves():
            yield "laid", seven in finish(now.play(Move(seven))).piles[now.turn]
            yield "held", seven in game.piles[now.turn]


def coins(game: Round) -> Iterator[tuple[str, float]]:
    """What was a picture of coins worth, by how the race stood when it was captured?"""
    for now, move in turns(game):
        for card in {move.card, *move.taken} & {*cards("10o 11o 12o")} if move.taken else []:
            few, many = sorted(sum(each.suit == "o" for each in pile) for pile in now.piles)
            yield "decided" if many > 5 else "far" if many - few > 2 else "close", swing(game, card)


def dilemmas(game: Round) -> Iterator[tuple[str, float]]:
    """Every capture risks an escoba, and a card could be laid safely. What does capturing gain?"""
    for now, move in turns(game):
        if now.stock and 0 < len(move.taken) < len(now.table):
            view, won = now.view(), [move.card, *move.taken]
            safe = [each for each in now.legal_moves() if is_safe(view, each)]
            if safe and not any(each.taken for each in safe):
                laid = finish(now.play(min(safe, key=lambda each: worth(each.card))))
                yield prize(won), margin(game, now.turn) - margin(laid, now.turn)


def prize(won: list[Card]) -> str:
    good = any(card.rank == 7 or card.suit == "o" for card in won)
    return "seven_of_coins" if Card.parse("7o") in won else "good" if good else "plain"


def takers(game: Round) -> Iterator[tuple[str, bool]]:
    """In teams, a seven is laid. Who takes it before that player's next turn?"""
    moves = [turn.move for turn in game.history]
    for place, move in enumerate(moves[:-3]):
        if move.card.rank == 7 and not move.taken:
            took = [move.card in later.taken for later in moves[place + 1 : place + 4]]
            yield from zip(
                ["next", "partner", "other", "nobody"], [*took, not any(took)], strict=True
            )


# How the findings are drawn.


Found = list[tuple[Any, float]]


class Summary(NamedTuple):
    """All that a chart needs, in JSON values."""

    rounds: int
    found: int  # how many numbers were averaged
    means: list[tuple[int | str, float]]  # by label

    @staticmethod
    def of(found: Found, rounds: int) -> "Summary":
        means = averages(found).items()
        plain = [(str(label) if isinstance(label, Card) else label, n) for label, n in means]
        return Summary(rounds, len(found), plain)


class Experiment(NamedTuple):
    look: Callable[[Round], Iterable[tuple[Any, float]]]
    draw: Callable[[Summary], Chart]
    teams: bool = False

    def findings(self, rounds: int, seed: int = 0) -> Found:
        games = simulate(rounds, seed=seed, players=4 if self.teams else 2, teams=self.teams)
        return [each for game in games for each in self.look(game)]

    def summary(self, rounds: int) -> Summary:
        return Summary.of(self.findings(rounds), rounds)


def _chart(result: Summary, title: Message, labels: Mapping[Any, Markup], percent: bool) -> Chart:
    figures = dict.fromkeys(labels, 0.0) | dict(result.means)
    return chart(figures, title, percent=percent, labels=labels)


def _escoba_risk(result: Summary) -> Chart:
    title = msg(
        "How often the opponent could make an escoba ({n} cards laid, in {rounds} rounds)",
        n=result.found,
        rounds=result.rounds,
    )
    return _chart(result, title, {rank: rank_name(rank) for rank in VALUES}, percent=True)


def _card_worth(result: Summary) -> Chart:
    worths = dict(sorted(result.means, key=lambda each: -each[1]))
    title = msg(
        "What a card is worth, in points (the mean of {rounds} rounds)", rounds=result.rounds
    )
    made = chart({Card.parse(str(card)): worth for card, worth in worths.items()}, title)
    made.figures = worths
    return made


def _leftovers(result: Summary) -> Chart:
    title = msg("What the leftovers added up to, in {rounds} rounds", rounds=result.rounds)
    return chart({amount: share for amount, share in result.means if share}, title, percent=True)


def _seven_in_hand(result: Summary) -> Chart:
    labels = {"laid": msg("Laid at once"), "held": msg("Held back for a capture")}
    title = msg(
        "How often the seven of coins ended in its holder's pile "
        "({n} hands, each played both ways)",
        n=result.found // len(labels),
    )
    return _chart(result, title, labels, percent=True)


def _coin_race(result: Summary) -> Chart:
    title = msg(
        "What an ordinary coin was worth, in points ({rounds} rounds)", rounds=result.rounds
    )
    labels = {
        "close": msg("The sides are within two coins"),
        "far": msg("One side is three or more ahead"),
        "decided": msg("One side has six coins"),
    }
    return _chart(result, title, labels, percent=False)


def _risks(result: Summary) -> Chart:
    title = msg(
        "Points gained by capturing at the risk of an escoba, against laying a safe card "
        "({n} positions, each played both ways)",
        n=result.found,
    )
    labels = {
        "seven_of_coins": msg("For the seven of coins"),
        "good": msg("For a seven or a coin"),
        "plain": msg("For ordinary cards"),
    }
    return _chart(result, title, labels, percent=False)


def _partners(result: Summary) -> Chart:
    labels = {
        "next": msg("The next opponent"),
        "partner": msg("Your partner"),
        "other": msg("The other opponent"),
        "nobody": msg("Nobody yet"),
    }
    sevens = result.found // len(labels)
    title = msg("Who captured a seven that was laid ({n} sevens, in teams)", n=sevens)
    return _chart(result, title, labels, percent=True)


EXPERIMENTS = {
    "escoba_risk": Experiment(sweeps, _escoba_risk),
    "card_worth": Experiment(worths, _card_worth),
    "leftovers": Experiment(totals, _leftovers),
    "seven_in_hand": Experiment(sevens, _seven_in_hand),
    "coin_race": Experiment(coins, _coin_race),
    "risks": Experiment(dilemmas, _risks),
    "partners": Experiment(takers, _partners, teams=True),
}


# A lesson starts with the chart of a recorded run, and says so, since playing takes seconds.


RECORD = Path(__file__).with_name("experiments.json")
_BATCH = 5  # rounds between two steps of the progress bar


def record() -> str:
    """What `RECORD` must hold. `python -m tools.experiments` writes it."""
    runs = {name: each.summary(ROUNDS)._asdict() for name, each in EXPERIMENTS.items()}
    return json.dumps(runs) + "\n"


def recorded(name: str) -> Chart:
    return EXPERIMENTS[name].draw(Summary(**json.loads(RECORD.read_bytes())[name]))


def run_afresh(name: str, seed: int) -> LongTask[Chart]:
    experiment, batches = EXPERIMENTS[name], ROUNDS // _BATCH
    found: Found = []
    for batch in range(1, batches + 1):
        found += experiment.findings(_BATCH, seed * batches + batch)
        yield batch / batches
    return experiment.draw(Summary.of(found, ROUNDS))


def _run(name: str, rounds: int) -> Chart:
    experiment = EXPERIMENTS[name]
    return experiment.draw(experiment.summary(rounds))


def escoba_risk(rounds: int = ROUNDS) -> Chart:
    """By printed number: how often a card laid on an empty table gives away an escoba.

    >>> chart = escoba_risk(rounds=20)
    """
    return _run("escoba_risk", rounds)


def card_worth(rounds: int = ROUNDS) -> Chart:
    """By card: its mean worth in points, found by moving it to the other pile.

    >>> len(card_worth(rounds=20).figures)
    8
    """
    return _run("card_worth", rounds)


def leftovers(rounds: int = ROUNDS) -> Chart:
    """By total: the share of rounds whose leftovers add up to it.

    >>> sorted(leftovers(rounds=20).figures)
    [10, 25, 40]
    """
    return _run("leftovers", rounds)


def seven_in_hand(rounds: int = ROUNDS) -> Chart:
    """How often the seven of coins ends with a holder who cannot capture with it at first.

    >>> chart = seven_in_hand(rounds=20)
    """
    return _run("seven_in_hand", rounds)


def coin_race(rounds: int = ROUNDS) -> Chart:
    """What a picture of coins is worth, by how the race for coins stood when it was captured.

    >>> chart = coin_race(rounds=20)
    """
    return _run("coin_race", rounds)


def risks(rounds: int = ROUNDS) -> Chart:
    """By prize: the points that a risky capture gains over laying a safe card.

    >>> chart = risks(rounds=20)
    """
    return _run("risks", rounds)


def partners(rounds: int = ROUNDS) -> Chart:
    """In teams: who captures a seven that is laid, before its player's next turn.

    >>> chart = partners(rounds=20)
    """
    return _run("partners", rounds)
