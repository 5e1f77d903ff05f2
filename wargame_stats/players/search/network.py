"""The evaluator's network. All its weights are one table, `WIDTH` wide, with a row for each input of each layer.

A tower of two layers reads one row of features: that of a unit of either side, of an objective, or of a proposed move.
The first three kinds are each pooled, and the head reads the pools with the features of the whole game.
"""

from wargame_stats.jit.lanes import WIDTH, Lanes, dot, load, plus, store, times, where_positive
from wargame_stats.jit.rules import Array, inlined_rule, rule

UNIT_FEATURES, OBJECTIVE_FEATURES, PROPOSAL_FEATURES, GAME_FEATURES = 48, 36, 60, 48
ANNEX, FURTHER_FEATURES = PROPOSAL_FEATURES, 12
"""Where a row's features for the further mechanisms begin, and how many they are. Other scenarios pass over them."""
ROW = ANNEX + FURTHER_FEATURES + 1
"""The length of a row of features. The last of an objective's is its weight in the pool."""
POOLS = 3
OURS, THEIRS, OBJECTIVES = range(POOLS)
HEAD_INPUTS = POOLS * WIDTH + GAME_FEATURES
INPUTS = (UNIT_FEATURES, UNIT_FEATURES, OBJECTIVE_FEATURES, PROPOSAL_FEATURES, HEAD_INPUTS)
"""Of each tower, and of the head."""
STARTS = tuple(sum(count + WIDTH + 2 for count in INPUTS[:number]) for number in range(len(INPUTS) + 1))
"""Each has a row of biases and then those of its inputs, for one layer and then the other."""
PROPOSER, HEAD = STARTS[3], STARTS[4]
LEANING, SHARPNESS, TO_COME, PROMISE, OUTPUT_BIASES, ANNEXES = range(STARTS[-1], STARTS[-1] + 6)
"""The rows that weigh the head's three outputs and the proposer's one. Those of each tower's annex follow."""
ROWS = ANNEXES + len(INPUTS) * FURTHER_FEATURES
_STARTS = STARTS[1:-1]
USUAL_SHARPNESS = 4.0
FOR_POINTS = 0.05
"""What all the points at stake count for, beside the chance of winning, so that a decided game is still played well."""


@inlined_rule
def _weighed(weights: Array, start: int, inputs: Array, count: int) -> Lanes:
    """Of an even number of inputs. It keeps two sums, so that neither waits for the other."""
    even, odd = (
        plus(load(weights, start), times(load(weights, start + 1), inputs[0])),
        times(load(weights, start + 2), inputs[1]),
    )
    for i in range(1, count // 2):
        even = plus(even, times(load(weights, start + 2 * i + 1), inputs[2 * i]))
        odd = plus(odd, times(load(weights, start + 2 * i + 2), inputs[2 * i + 1]))
    return plus(even, odd)


@inlined_rule
def annex_of(start: int) -> tuple[int, int]:
    """Of the tower that starts at a row: the first row of its annex's weights, and the first of its annex's inputs."""
    number = (start >= _STARTS[0]) + (start >= _STARTS[1]) + (start >= _STARTS[2]) + (start >= _STARTS[3])
    return ANNEXES + number * FURTHER_FEATURES, HEAD_INPUTS if start == HEAD else ANNEX


@inlined_rule
def tower(weights: Array, start: int, inputs: Array, count: int, hidden: Array, row: int, with_annex: bool) -> Lanes:
    """Both layers. The first is left in a row of `hidden`."""
    total = _weighed(weights, start, inputs, count)
    if with_annex:
        first, at = annex_of(start)
        for i in range(FURTHER_FEATURES):
            total = plus(total, times(load(weights, first + i), inputs[at + i]))
    store(hidden, row, where_positive(total, total))
    total = _weighed(weights, start + count + 1, hidden[row], WIDTH)
    return where_positive(total, total)


@rule
def exponential(value: float) -> float:
    """Close to it, and the same on every processor, as the C library's is not."""
    power = 1.0 + min(max(value, -60.0), 60.0) / 1024.0
    for _ in range(10):
        power *= power
    return power


@inlined_rule
def outputs(weights: Array, top: Lanes, margin: float) -> tuple[float, float, float]:
    """The chance of winning; the margin expected at the end; and how sharply the one follows the other."""
    outlook = margin + dot(top, load(weights, TO_COME)) + weights[OUTPUT_BIASES, 2]
    sharpness = USUAL_SHARPNESS * (1.0 + dot(top, load(weights, SHARPNESS)) + weights[OUTPUT_BIASES, 1])
    logit = dot(top, load(weights, LEANING)) + weights[OUTPUT_BIASES, 0] + sharpness * outlook
    return 1.0 / (1.0 + exponential(-logit)), outlook, sharpness
