"""The arithmetic of the evaluator and of its learning."""

import math

import numpy as np
import pytest

from wargame_stats.games import get_game, load_scenario
from wargame_stats.jit import lanes
from wargame_stats.jit.compiler import compiled
from wargame_stats.players.evaluator import general
from wargame_stats.players.learning import descent
from wargame_stats.players.learning.lessons import new_lessons
from wargame_stats.players.learning.practice import METHOD, play_and_note, seat_for
from wargame_stats.players.search import network


def worked(table, words):
    one, other = lanes.load(table, 0), lanes.load(table, 1)
    lanes.store(table, 2, lanes.where_positive(lanes.plus(lanes.times(one, 0.3), other), one))
    return (
        lanes.dot(one, other),
        lanes.lowest_bit(words[0]),
        lanes.count_bits(words[1]),
        lanes.funnel(words[0], words[1], 70),
    )


def test_vector_instructions_give_the_bits_that_plain_arithmetic_does():
    rng = np.random.default_rng(1)
    for _ in range(50):
        table, words = rng.normal(size=(3, lanes.WIDTH)).astype(np.float32), rng.integers(-(2**63), 2**63, 2)
        same = table.copy()
        assert compiled(worked)(table, words) == worked(same, words)
        assert table.tobytes() == same.tobytes()


def test_its_exponential_is_near_the_true_one():
    assert [network.exponential(each) for each in (-5, 0, 1, 5)] == pytest.approx(np.exp([-5, 0, 1, 5]), rel=0.015)


def noted(games, trace=0.8):
    lessons = new_lessons(200_000, 8, trace)
    seat = seat_for(
        get_game("classic").engine, load_scenario("tutorial"), general(), lessons, METHOD._replace(exploration=0)
    )
    leads = [play_and_note(seat, 1, number) for number in range(games)]
    return lessons, lessons.lessons[: lessons.head["count"]], leads


def tower(weights, start, inputs):
    for count in (inputs.shape[-1], lanes.WIDTH):
        inputs, start = (
            np.maximum(inputs @ weights[start + 1 : start + 1 + count] + weights[start], 0),
            start + count + 1,
        )
    return inputs


def loss(weights, rows, lesson):
    """The network written again, in double precision."""
    if lesson.is_choice:
        promises = (
            tower(weights, network.PROPOSER, rows[: lesson.counts[0], : network.PROPOSAL_FEATURES])
            @ weights[network.PROMISE]
        )
        return math.log(np.exp(promises).sum()) - promises[lesson.counts[1]]
    ours, theirs, objectives = np.split(rows[1 : 1 + lesson.counts.sum()], np.cumsum(lesson.counts)[:2])
    pools = [
        tower(weights, network.STARTS[i], each[:, : network.INPUTS[i]])
        for i, each in enumerate((ours, theirs, objectives))
    ]
    inputs = [
        pools[0].sum(0) / lesson.army,
        pools[1].sum(0) / lesson.army,
        objectives[:, -1] @ pools[2],
        rows[0, : network.GAME_FEATURES],
    ]
    top = tower(weights, network.HEAD, np.concatenate(inputs))
    leaning, sharpness, to_come = (
        weights[network.LEANING : network.LEANING + 3] @ top + weights[network.OUTPUT_BIASES, :3]
    )
    outlook = lesson.margin + to_come
    logit = leaning + network.USUAL_SHARPNESS * (1 + sharpness) * outlook
    return np.logaddexp(0, logit) - lesson.chance * logit + descent.FOR_OUTLOOK * (outlook - lesson.outlook) ** 2 / 2


@pytest.mark.parametrize("is_choice", [False, True])
def test_the_gradient_is_the_slope_of_the_loss(is_choice):
    lessons, kept, _ = noted(1)
    lesson, weights = kept[kept["is_choice"] == is_choice][4], general().weights.astype(float)
    lesson["chance"], lesson["outlook"] = 1.5, 1
    learner, rows = descent.new_learner(weights, 40, 1), lessons.rows[lesson.first :][:40]
    if is_choice:
        descent._study_choice(learner, rows, lesson.counts[0], lesson.counts[1])
    else:
        descent._study_position(learner, rows, lesson)
    for start, end in zip(network.STARTS, (*network.STARTS[1:], network.ROWS), strict=True):
        step = np.zeros_like(weights)
        step[start:end] = 1e-6 * np.sign(learner.gradient[start:end]) + 1e-7
        slope = (loss(weights + step, rows, lesson) - loss(weights - step, rows, lesson)) / 2
        assert (learner.gradient * step).sum() == pytest.approx(slope, rel=0.03, abs=1e-9)


def test_the_luck_that_is_taken_out_is_nothing_on_average_and_narrows_the_results():
    _, kept, leads = noted(100, trace=1)
    positions = kept[~kept["is_choice"]]
    first = positions[:: len(positions) // 100]
    wins, targets = np.greater(leads, 0), 0.5 + first["sign"] * (first["chance"] - 0.5)
    assert abs((wins - targets).mean()) < 3 * (wins - targets).std() / 10
    assert targets.std() < 0.9 * wins.std()
