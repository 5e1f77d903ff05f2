"""An evaluator: the learned weights by which the veteran and the expert judge a position."""

import hashlib
from enum import StrEnum
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from wargame_stats.jit.lanes import WIDTH
from wargame_stats.jit.rules import Array
from wargame_stats.players.search.network import ROWS
from wargame_stats.scenario.scenario import Scenario

FORMAT, SHAPE = 1, (ROWS, WIDTH)
"""The format stands for the features and the network that the weights belong to."""
LONGEST_BATTLE = 16
"""In turns. Under the further mechanisms, a longer scenario is a campaign."""


class General(StrEnum):
    """Which of the general evaluators."""

    PLAIN = "general"
    FURTHER = "general-further"
    CAMPAIGN = "general-campaign"

    @classmethod
    def of(cls, scenario: Scenario) -> "General":
        """The one that serves a scenario."""
        if not scenario.has_mechanisms:
            return cls.PLAIN
        return cls.CAMPAIGN if scenario.turns > LONGEST_BATTLE else cls.FURTHER

    @property
    def path(self) -> Path:
        """Of its weights."""
        return Path(__file__).with_name(f"{self.replace('-', '_')}.npy")


class Evaluator:
    """It never changes. Two are equal if their weights are."""

    def __init__(self, weights: Array) -> None:
        self.weights = np.array(weights, "<f4").reshape(SHAPE)

    @cached_property
    def digest(self) -> str:
        """A short mark of its weights. Practice is seeded by it, so the unlearned rows at the end do not count."""
        rows = np.flatnonzero(self.weights.any(axis=1)).max(initial=0) + 1
        return hashlib.sha256(self.weights[:rows].tobytes()).hexdigest()[:16]

    def __repr__(self) -> str:
        return f"Evaluator({self.digest})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Evaluator) and self.digest == other.digest

    def __hash__(self) -> int:
        return hash(self.digest)


@cache
def general(which: General = General.PLAIN) -> Evaluator:
    """One that was learned from randomly drawn scenarios, and from which all practice starts."""
    return Evaluator(np.load(which.path, allow_pickle=False))
