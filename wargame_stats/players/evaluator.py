"""An evaluator: the learned weights by which the veteran and the expert judge a position."""

import hashlib
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from wargame_stats.jit.lanes import WIDTH
from wargame_stats.jit.rules import Array
from wargame_stats.players.search.network import ROWS

FORMAT, SHAPE = 1, (ROWS, WIDTH)
"""The format stands for the features and the network that the weights belong to."""
GENERAL = Path(__file__).with_name("general.npy"), Path(__file__).with_name("general_further.npy")
"""For the plain rules, and for the further mechanisms."""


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
def general(has_mechanisms: bool = False) -> Evaluator:
    """The one that was learned from randomly drawn scenarios, and from which all practice starts."""
    return Evaluator(np.load(GENERAL[has_mechanisms], allow_pickle=False))
