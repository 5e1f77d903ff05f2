"""Gradient descent on the lessons, by Adam (Kingma and Ba, 2015). It gives the same bits on every processor."""

import math
from typing import NamedTuple

import numpy as np

from wargame_stats.chance.streams import STREAM, pick
from wargame_stats.jit.lanes import WIDTH, Lanes, dot, load, plus, store, times, where_positive
from wargame_stats.jit.rules import Array, Record, by_reference, inlined_rule, one_record, rule
from wargame_stats.players.learning.lessons import Lessons
from wargame_stats.players.search import network
from wargame_stats.players.search.model import aligned
from wargame_stats.players.search.network import (
    FURTHER_FEATURES,
    HEAD_INPUTS,
    POOLS,
    ROW,
    annex_of,
    exponential,
    outputs,
    tower,
)
from wargame_stats.players.search.searcher import MOST_TRIES

BATCH, FOR_OUTLOOK = 64, 6.0
"""The lessons of one step, and the weight of an error in the margin beside one in the chance."""
_MOMENTUM, _MEMORY = 0.9, 0.998
_OUR_TOWER, _THEIR_TOWER, _OBJECTIVE_TOWER = network.STARTS[:POOLS]


class Learner(NamedTuple):
    """Weights that are being learned."""

    weights: Array
    gradient: Array
    means: Array
    squares: Array
    """Adam's running means of the gradient, and of its square."""
    notes: Record
    rng: Record
    hidden: Array
    """Two rows for each tower that a lesson runs."""
    head: Array
    head_inputs: Array
    back: Array
    promises: Array


def new_learner(weights: Array, most_rows: int, key: int) -> Learner:
    """It starts from a copy of some weights. A lesson may have up to so many rows."""
    own, gradient, means, squares = (aligned(len(weights)) for _ in range(4))
    own[:] = weights
    notes, rng = (
        one_record([(name, "f8") for name in ("momentum", "memory", "error", "positions", "with_annex")]),
        one_record(STREAM),
    )
    notes["momentum"], notes["memory"], rng["key"] = 1.0, 1.0, key
    hidden, head = aligned(2 * (most_rows + MOST_TRIES + 2)), aligned((HEAD_INPUTS + FURTHER_FEATURES) // WIDTH + 1)
    return Learner(
        own,
        gradient,
        means,
        squares,
        notes,
        rng,
        hidden,
        head,
        head.reshape(-1),
        aligned(POOLS + 1),
        np.zeros(MOST_TRIES + 2),
    )


def learn(learner: Learner, lessons: Lessons, steps: int, rate: float, decay: float) -> None:
    """The compiled entry point: so many steps, each on lessons drawn from all that are remembered."""
    _learn(by_reference(learner), by_reference(lessons), steps, rate, decay)


@rule
def _learn(learner: Learner, lessons: Lessons, steps: int, rate: float, decay: float) -> None:
    head, ring = lessons.head, lessons.lessons
    oldest = max(head.count - len(ring), 0)
    while oldest < head.count and ring[oldest % len(ring)].first < head.rows + MOST_TRIES + 2 - len(lessons.rows):
        oldest += 1
    for _ in range(steps if oldest < head.game_began else 0):
        for _ in range(BATCH):
            lesson = ring[(oldest + pick(learner.rng, head.game_began - oldest)) % len(ring)]
            rows = lessons.rows[lesson.first % len(lessons.rows) :]
            learner.notes.with_annex = lesson.with_annex
            if lesson.is_choice:
                _study_choice(learner, rows, lesson.counts[0] + 0, lesson.counts[1] + 0)
            elif not lesson.is_settled:
                _study_position(learner, rows, lesson)
        _step(learner, rate, decay)


@inlined_rule
def _add(table: Array, row: int, lanes: Lanes) -> None:
    store(table, row, plus(load(table, row), lanes))


@inlined_rule
def _blame_layer(gradient: Array, start: int, inputs: Array, count: int, blame: Lanes) -> None:
    _add(gradient, start, blame)
    for i in range(count):
        _add(gradient, start + 1 + i, times(blame, inputs[i]))


@rule
def _run_tower(learner: Learner, start: int, inputs: Array, count: int, slot: int) -> None:
    top = tower(learner.weights, start, inputs, count, learner.hidden, 2 * slot, learner.notes.with_annex > 0)
    store(learner.hidden, 2 * slot + 1, top)


@rule
def _blame_tower(learner: Learner, start: int, inputs: Array, count: int, slot: int, source: int, scale: float) -> None:
    """Pass a row of `back` down through a tower that has been run. That for its first layer is left in the last row."""
    hidden, back, second = learner.hidden, learner.back, start + count + 1
    blame = where_positive(times(load(back, source), scale), load(hidden, 2 * slot + 1))
    _blame_layer(learner.gradient, second, hidden[2 * slot], WIDTH, blame)
    for i in range(WIDTH):
        back[POOLS, i] = dot(blame, load(learner.weights, second + 1 + i))
    blame = where_positive(load(back, POOLS), load(hidden, 2 * slot))
    _blame_layer(learner.gradient, start, inputs, count, blame)
    store(back, POOLS, blame)
    first, at = annex_of(start)
    for i in range(FURTHER_FEATURES if learner.notes.with_annex else 0):
        _add(learner.gradient, first + i, times(blame, inputs[at + i]))


@inlined_rule
def _tower_of(pool: int) -> tuple[int, int]:
    if pool == network.OBJECTIVES:
        return _OBJECTIVE_TOWER, network.OBJECTIVE_FEATURES
    return _THEIR_TOWER if pool == network.THEIRS else _OUR_TOWER, network.UNIT_FEATURES


@rule
def _study_position(learner: Learner, rows: Array, lesson: Record) -> None:
    at = 0
    for pool in range(POOLS):
        start, count = _tower_of(pool)
        store(learner.head, pool, times(load(learner.weights, 0), 0.0))
        for _ in range(lesson.counts[pool]):
            at += 1
            _run_tower(learner, start, rows[at], count, at)
            weight = rows[at, ROW - 1] if pool == network.OBJECTIVES else 1.0 / lesson.army
            _add(learner.head, pool, times(load(learner.hidden, 2 * at + 1), weight))
    for i in range(network.GAME_FEATURES):
        learner.head_inputs[POOLS * WIDTH + i] = rows[0, i]
    for i in range(FURTHER_FEATURES):
        learner.head_inputs[HEAD_INPUTS + i] = rows[0, network.GAME_FEATURES + i]
    _study_head(learner, lesson)
    at = 0
    for pool in range(POOLS):
        start, count = _tower_of(pool)
        for _ in range(lesson.counts[pool]):
            at += 1
            weight = rows[at, ROW - 1] if pool == network.OBJECTIVES else 1.0 / lesson.army
            _blame_tower(learner, start, rows[at], count, at, pool, weight + 0.0)


@rule
def _study_head(learner: Learner, lesson: Record) -> None:
    """By cross-entropy for the chance, and squared error for the margin. It leaves each pool's blame in `back`."""
    weights, gradient = learner.weights, learner.gradient
    _run_tower(learner, network.HEAD + 0, learner.head_inputs, HEAD_INPUTS + 0, 0)
    top = load(learner.hidden, 1)
    chance, outlook, sharpness = outputs(weights, top, lesson.margin + 0.0)
    error, blame = 0.0 if lesson.is_far else chance - lesson.chance, times(top, 0.0)
    miss = outlook - lesson.outlook if lesson.is_far else error
    learner.notes.error, learner.notes.positions = learner.notes.error + miss * miss, learner.notes.positions + 1
    errors = (
        error,
        error * network.USUAL_SHARPNESS * outlook,
        error * sharpness + FOR_OUTLOOK * (outlook - lesson.outlook),
    )
    for i in range(len(errors)):
        _add(gradient, network.LEANING + i, times(top, errors[i]))
        gradient[network.OUTPUT_BIASES, i] += errors[i]
        blame = plus(blame, times(load(weights, network.LEANING + i), errors[i]))
    store(learner.back, 0, blame)
    _blame_tower(learner, network.HEAD + 0, learner.head_inputs, HEAD_INPUTS + 0, 0, 0, 1.0)
    blame = load(learner.back, POOLS)
    for i in range(POOLS * WIDTH):
        learner.back[i // WIDTH, i % WIDTH] = dot(blame, load(weights, network.HEAD + 1 + i))


@rule
def _study_choice(learner: Learner, rows: Array, count: int, best: int) -> None:
    """By cross-entropy: the best of the proposals should have the most promise."""
    promises, total = learner.promises, 0.0
    store(learner.back, 0, load(learner.weights, network.PROMISE))
    for i in range(count):
        _run_tower(learner, network.PROPOSER + 0, rows[i], network.PROPOSAL_FEATURES + 0, i)
        promises[i] = dot(load(learner.hidden, 2 * i + 1), load(learner.back, 0))
    for i in range(count):
        total += exponential(promises[i] - promises[best])
    for i in range(count):
        error = exponential(promises[i] - promises[best]) / total - (i == best)
        _add(learner.gradient, network.PROMISE, times(load(learner.hidden, 2 * i + 1), error))
        _blame_tower(learner, network.PROPOSER + 0, rows[i], network.PROPOSAL_FEATURES + 0, i, 0, error)


@rule
def _step(learner: Learner, rate: float, decay: float) -> None:
    notes, tiny = learner.notes, np.float32(1e-15)
    notes.momentum, notes.memory = notes.momentum * _MOMENTUM, notes.memory * _MEMORY
    size, kept = (
        np.float32(rate * math.sqrt(1.0 - notes.memory) / (1.0 - notes.momentum)),
        np.float32(1.0 - rate * decay),
    )
    for row in range(len(learner.weights)):
        weights, gradient, means, squares = (
            learner.weights[row],
            learner.gradient[row],
            learner.means[row],
            learner.squares[row],
        )
        for i in range(len(weights)):  # `tiny` keeps the means from fading into numbers on which processors are slow
            means[i] = np.float32(_MOMENTUM) * means[i] + np.float32(1 - _MOMENTUM) * gradient[i] + tiny
            squares[i] = np.float32(_MEMORY) * squares[i] + np.float32(1 - _MEMORY) * gradient[i] * gradient[i] + tiny
            weights[i] = kept * weights[i] - size * means[i] / (np.sqrt(squares[i]) + np.float32(1e-3))
            gradient[i] = 0.0
