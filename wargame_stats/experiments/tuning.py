"""The setting that comes nearest a wanted win rate.

A coarse grid is played first. Then, along each line of it, a gap is halved for as long as the target lies across it or
the best setting beside it. All are played on the same dice, so that they differ by their worth more than by luck.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise, product
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from wargame_stats.experiments.trials import Trials, fresh_seed
from wargame_stats.scenario.changes import is_number

COARSE = (7, 5, 3, 3)
"""The values of each key that are played first, by the number of keys."""
EQUAL, NEAR = 0.01, 0.05
"""Win rates this far apart are as good as each other; and one this far from the target is near it."""

Point: TypeAlias = tuple[int, ...]
"""An index among each key's values."""


def spaced(count: int, most: int) -> list[int]:
    """At most so many indexes, evenly from the first to the last."""
    return sorted(set(np.linspace(0, count - 1, min(most, count)).round().astype(int).tolist()))


class Tuning:
    def __init__(
        self, trials: Trials, values: Mapping[str, Sequence[Any]], usual: Mapping[str, Any], target: float
    ) -> None:
        self.trials, self.values, self.usual, self.target = trials, values, usual, target
        self.found: dict[Point, dict[str, Any]] = {}

    def setting(self, point: Point) -> dict[str, Any]:
        return {key: values[at] for (key, values), at in zip(self.values.items(), point, strict=True)}

    def miss(self, point: Point) -> float:
        return float(self.found[point]["win_rate"] - self.target)

    def change(self, key: str, value: Any) -> float:
        """How far from the scenario's own value, as a share of the range."""
        values, usual = self.values[key], self.usual[key]
        if is_number(usual) and all(map(is_number, values)):
            return float(abs(value - usual) / (max(values) - min(values) or 1))
        return float(value != usual)

    def best(self) -> Point:
        """The smallest change among those that are as good as the nearest."""
        least = min(abs(self.miss(point)) for point in self.found)
        equals = [point for point in self.found if abs(self.miss(point)) <= least + EQUAL + 1e-9]
        return min(
            equals,
            key=lambda at: (
                round(sum(map(self.change, self.values, self.setting(at).values())), 9),
                abs(self.miss(at)),
            ),
        )

    def _coarse(self, key: str) -> list[int]:
        values = self.values[key]
        if not all(map(is_number, values)):
            return list(range(len(values)))
        unchanged = min(range(len(values)), key=lambda at: self.change(key, values[at]))
        return sorted({*spaced(len(values), COARSE[len(self.values) - 1]), unchanged})

    def _halfway(self) -> Iterator[Point]:
        best = self.best()
        for axis in range(len(self.values)):
            for one, other in pairwise(sorted(self.found, key=lambda at: (at[:axis], at[axis + 1 :], at[axis]))):
                in_line = one[:axis] + one[axis + 1 :] == other[:axis] + other[axis + 1 :]
                if in_line and ((self.miss(one) < 0) != (self.miss(other) < 0) or best in (one, other)):
                    yield (*one[:axis], (one[axis] + other[axis]) // 2, *one[axis + 1 :])

    def run(self, seed: int, games: int) -> pd.DataFrame:
        """A row for each setting that was tried, and last the best again, on fresh dice."""
        points: list[Point] = list(product(*map(self._coarse, self.values)))
        while points:
            self.found |= zip(points, self.trials.rates(list(map(self.setting, points)), seed, games), strict=True)
            points = sorted(set(self._halfway()) - self.found.keys())
        best = self.best()
        rows = [self.setting(at) | {"dice": "search", "best": at == best} | self.found[at] for at in sorted(self.found)]
        (again,) = self.trials.rates([self.setting(best)], fresh_seed(seed), games)
        return pd.DataFrame([*rows, self.setting(best) | {"dice": "fresh", "best": True} | again])
