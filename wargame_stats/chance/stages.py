"""A procedure of several rolls, written once: it is counted exactly, or sampled, by the same stages.

A stage takes a state and one die, and gives the next state. A state is a named tuple of arrays, whose leading axes run
over the cases in hand: the trials of a sample, or the distinct states of an exact count.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from wargame_stats.chance.distribution import Distribution
from wargame_stats.chance.inputs import one_whole
from wargame_stats.chance.streams import Rng, generator
from wargame_stats.errors import InputError
from wargame_stats.jit.rules import Array, Values

MOST_STATES, MOST_CASES = 40_000, 50_000_000
_BLOCK = 16_384


class Stage(NamedTuple):
    play: Callable[[Any, Values], Any]
    """From the state and a roll of 1 to `faces`."""
    faces: int = 10


class Nothing(NamedTuple):
    """The state before a procedure's only roll."""

    unused: Values = 0


@dataclass(frozen=True)
class Procedure:
    start: Any
    """The state of one case."""
    stages: Sequence[Stage]
    outcome: Callable[[Any], Any] = lambda state: state
    """What is reported of the last state: a named tuple, with one value for each case."""
    shape: tuple[int, ...] = ()
    """That of the arrays which the stages were given."""

    def exact(self) -> Distribution[Any]:
        """The distribution of the outcome, in fractions."""
        if self.shape:
            raise InputError("An exact answer is for one situation. Give single values, or take a sample.")
        state, ways = _spread(self.start, (1,)), np.ones(1, object)
        for play, faces in self.stages:
            rolls = np.tile(np.arange(1, faces + 1), len(ways))
            state = play(state._make(np.repeat(field, faces, axis=0) for field in state), rolls)
            state, ways = _merged(state, np.repeat(ways, faces))
            if len(ways) > MOST_STATES:
                raise InputError(
                    f"The situation passes the limit of {MOST_STATES:,} states for an exact answer. "
                    "Give fewer units, or take a sample in Python."
                )
        outcome = self.outcome(state)
        columns = (np.broadcast_to(field, ways.shape).tolist() for field in outcome)
        return Distribution(zip(map(outcome._make, zip(*columns, strict=True)), ways, strict=True))

    def sample(self, trials: int | None = None, rng: Rng = None) -> Any:
        """The outcome on random rolls, as arrays. With `trials`, they have a new first axis of that length."""
        dice, cases = generator(rng), max(math.prod(self.shape), 1)
        if trials is None:
            return self._rolled(self.shape, dice)
        trials, block = one_whole("trials", trials, 1, max(MOST_CASES // cases, 1)), max(_BLOCK // cases, 1)
        parts = [self._rolled((min(block, trials - done), *self.shape), dice) for done in range(0, trials, block)]
        return parts[0]._make(map(np.concatenate, zip(*parts, strict=True)))

    def _rolled(self, shape: tuple[int, ...], dice: np.random.Generator) -> Any:
        state = _spread(self.start, shape)
        for play, faces in self.stages:
            state = play(state, dice.integers(1, faces + 1, shape))
        outcome = self.outcome(state)
        return outcome._make(np.broadcast_to(field, shape).copy()[()] for field in outcome)


def one_roll(outcome: Callable[[Values], Any]) -> Procedure:
    """A procedure of one ten-sided die, read from 1 to 10."""
    return Procedure(Nothing(), [Stage(lambda _, roll: Nothing(roll))], lambda state: outcome(state[0]))


def no_roll(outcome: Any) -> Procedure:
    return Procedure(Nothing(), [], lambda _: outcome)


def _spread(state: Any, shape: tuple[int, ...]) -> Any:
    return state._make(np.broadcast_to(field, (*shape, *np.shape(field))) for field in state)


def _merged(state: Any, ways: Array) -> tuple[Any, Array]:
    """Each distinct state once, with the number of ways to reach it."""
    fields = [np.broadcast_to(field, (len(ways), *np.shape(field)[1:])) for field in state]
    rows = np.concatenate([field.reshape(len(ways), field.size // len(ways)) for field in fields], axis=1)
    varying = rows[:, (rows != rows[0]).any(axis=0)]
    order = np.lexsort(varying.T) if varying.size else np.arange(len(ways))
    firsts = np.flatnonzero(np.r_[True, (varying[order[1:]] != varying[order[:-1]]).any(axis=1)])
    return state._make(field[order[firsts]] for field in fields), np.add.reduceat(ways[order], firsts)
