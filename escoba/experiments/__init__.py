"""The charts of lessons 9, 10 and 13, from rounds between greedy bots. Each has its `figures`."""

from escoba.experiments.charts import EXPERIMENTS
from escoba.lab import Chart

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
