"""The files that the players keep in a scenario's folder."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from wargame_stats.players import practised
from wargame_stats.players.regular import weights
from wargame_stats.scenario.scenario import Scenario

READERS: dict[str, Callable[[Path], Any]] = {
    weights.FILE: partial(weights.read_weights, base=weights.UNTRAINED),
    practised.FILE: practised.read_practised,
}


def weights_of(scenario: Scenario) -> weights.Weights:
    """Those of `regular`, from the scenario's own file if it has one."""
    found: weights.Weights = scenario.stored.get(weights.FILE, weights.UNTRAINED)
    return found


def practised_of(scenario: Scenario) -> practised.Practised | None:
    """The evaluators that `train` stored, if there are any that this version can use."""
    found: practised.Practised | None = scenario.stored.get(practised.FILE)
    return found if found and found.evaluators else None
