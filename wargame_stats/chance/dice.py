"""Dice, and the two ways to give them to a mechanic: every roll with its weight, or random rolls."""

import math
from collections import Counter
from collections.abc import Callable
from functools import cache
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from wargame_stats.chance.distribution import Distribution
from wargame_stats.chance.streams import Rng, generator
from wargame_stats.jit.rules import Array


class Dice(NamedTuple):
    """Some like dice, added up."""

    number: int
    faces: int = 6

    def ways(self) -> dict[int, int]:
        """The number of ways to roll each total."""
        return _ways(self.number, self.faces)

    def roll(self, shape: tuple[int, ...], rng: Rng) -> Array:
        return np.asarray(generator(rng).integers(1, self.faces + 1, (self.number, *shape)).sum(axis=0))


D6 = Dice(1)


@cache
def _ways(number: int, faces: int) -> dict[int, int]:
    ways = Counter({0: 1})
    for _ in range(number):
        before, ways = ways, Counter()
        for (total, count), face in product(before.items(), range(1, faces + 1)):
            ways[total + face] += count
    return dict(ways)


def exact(mechanic: Callable[..., Any], *dice: Dice) -> Distribution[Any]:
    """The distribution of `mechanic(roll, ...)`, which broadcasts and returns an array or a tuple of them."""
    ways = [each.ways() for each in dice]
    rolls = np.array(list(product(*ways))).T
    weights = map(math.prod, product(*(each.values() for each in ways)))
    answer = mechanic(*rolls)

    def listed(values: Any) -> Any:
        return np.broadcast_to(values, rolls.shape[1]).tolist()

    outcomes = zip(*map(listed, answer), strict=True) if isinstance(answer, tuple) else listed(answer)
    return Distribution(zip(outcomes, weights, strict=True))
