"""Seeded chance that gives the same result on every Python and in every process."""

from collections.abc import Iterable, Sequence
from random import Random, SystemRandom
from typing import TypeVar

from escoba.engine.cards import DECK, Cards

T = TypeVar("T")


class Chance:
    """Uses only `Random.random`, the one method whose results Python promises to keep."""

    def __init__(self, *seed: int | str) -> None:
        self.random = Random("/".join(map(str, seed))).random

    def below(self, limit: int) -> int:
        return int(self.random() * limit)

    def between(self, low: int, high: int) -> int:
        """From `low` to `high`, both included."""
        return low + self.below(high - low + 1)

    def choice(self, options: Sequence[T]) -> T:
        return options[int(self.random() * len(options))]

    def sample(self, options: Iterable[T], count: int) -> list[T]:
        left, random = list(options), self.random
        return [left.pop(int(random() * len(left))) for _ in range(count)]

    def shuffled(self, options: Sequence[T]) -> list[T]:
        return self.sample(options, len(options))


def fresh_seed() -> int:
    """A seed nobody chose, short enough to write on a blackboard."""
    return SystemRandom().randrange(1_000_000)


def shuffled_deck(seed: int | str) -> Cards:
    """The forty cards, in the order that this seed always gives.

    >>> shuffled_deck(seed=1)[:3]
    (Card.parse('2e'), Card.parse('10c'), Card.parse('2b'))
    """
    return Cards(Chance("deck", seed).shuffled(DECK))
