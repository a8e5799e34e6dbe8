"""What each experiment looks for, and how its findings are drawn."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from escoba.drawing.markup import Markup
from escoba.engine.cards import VALUES, Card
from escoba.engine.round import Round
from escoba.experiments import findings
from escoba.lab import Chart, averages, chart, simulate
from escoba.text import Message, msg
from escoba.text.names import rank_name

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
    "escoba_risk": Experiment(findings.sweeps, _escoba_risk),
    "card_worth": Experiment(findings.worths, _card_worth),
    "leftovers": Experiment(findings.totals, _leftovers),
    "seven_in_hand": Experiment(findings.sevens, _seven_in_hand),
    "coin_race": Experiment(findings.coins, _coin_race),
    "risks": Experiment(findings.dilemmas, _risks),
    "partners": Experiment(findings.takers, _partners, teams=True),
}
