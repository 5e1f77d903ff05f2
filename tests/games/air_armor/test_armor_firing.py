from itertools import product

import numpy as np
import pytest

from tests.games.air_armor.owned_charts import RISING
from wargame_stats import InputError, MissingChart
from wargame_stats.games import air_armor
from wargame_stats.games.air_armor import absorb, bookkeeping, fire_strength

ARMS = ("infantry", "armor", "direct", "indirect", "air")
_ = None  # does not arise
EFFECTS = [  # what a basic strength of 8 becomes, for each arm
    ({}, (8, 8, 4, 8, 8)),
    ({"target": "light-woods", "terrain": "light-woods"}, (8, 8, 4, 8, 8)),
    *(({"target": close}, (8, 4, 2, 8, 4)) for close in ("heavy-woods", "town", "city")),
    *(({"terrain": close}, (8, 4, 2, 8, 8)) for close in ("heavy-woods", "town", "city")),
    ({"target": "town", "terrain": "city"}, (8, 4, 2, 8, 4)),
    ({"target": "town", "hunting": True}, (_, _, _, _, 8)),
    ({"target_smoke": True}, (4, 4, 2, 4, 4)),
    ({"smoke": True}, (4, 4, 2, 8, 8)),
    ({"smoke": True, "target_smoke": True}, (4, 4, 2, 4, 4)),
    ({"smoke": True, "target_smoke": True, "thermal": True}, (8, 8, _, _, 8)),
    ({"upslope": True}, (4, 4, 2, 8, 8)),
    ({"river": True}, (4, 4, 2, 8, 8)),
    ({"disrupted": True, "fire": "defensive"}, (4, 4, 2, _, _)),
    ({"mined": True}, (4, 4, 2, 4, 8)),
    ({"gassed": True}, (4, 4, 2, 4, 8)),
    ({"fire": "infiltration"}, (16, 16, 8, _, _)),
    ({"fire": "retreat"}, (16, 16, 8, _, 16)),
    ({"fire": "retreat", "target": "light-woods"}, (8, 8, 4, _, 8)),
    ({"fire": "retreat", "target": "light-woods", "sitting_duck": True, "river": True}, (16, 16, 8, _, 16)),
    ({"fire": "infiltration", "sitting_duck": True}, (16, 16, 16, _, _)),
    ({"fire": "defensive", "objective": True, "terrain": "town"}, (16, 4, 2, _, _)),
    ({"fire": "defensive", "objective": True, "terrain": "light-woods"}, (8, 8, 4, _, _)),
    ({"fire": "defensive", "terrain": "town"}, (8, 4, 2, 8, 8)),
    ({"night": True}, (8, 8, 4, 8, _)),
    ({"thermal": True}, (8, 8, _, _, 8)),
    ({"night": True, "thermal": True}, (16, 16, _, _, 8)),
    ({"night": True, "thermal": True, "fire": "retreat"}, (16, 16, _, _, 16)),
    ({"night": True, "thermal": True, "fire": "retreat", "upslope": True}, (16, 16, _, _, _)),
    ({"unobserved": True}, (_, _, _, 4, 8)),
    ({"point_blank": True}, (16, 16, _, _, _)),
    ({"upslope": True, "gassed": True, "mined": True, "target": "city"}, (1, 0.5, 0.25, 2, 4)),
]


@pytest.mark.parametrize(("effects", "strengths"), EFFECTS, ids=[str(effects) for effects, _ in EFFECTS])
def test_each_effect_on_fire(effects, strengths):
    found = fire_strength(4, 2, list(ARMS), **effects).modified
    assert [None if want is None else got for got, want in zip(found, strengths, strict=True)] == list(strengths)


def test_fractions_are_kept_and_the_sum_is_halved_once():
    strength = fire_strength([3, 3, 3, 3], 1, "armor", upslope=True)
    assert (strength.total, strength.effective) == (6, 3)


def test_fire_strength_broadcasts_over_fires():
    strength = fire_strength([9, 4], [[2, 2], [4, 1]], ["armor", "infantry"], target=[["town"], ["clear"]])
    assert (strength.total.tolist(), strength.effective.tolist()) == ([17, 40], [8, 20])


@pytest.mark.parametrize(
    ("options", "lost"),
    [
        ({}, [[0, 0], [1, 0], [1, 0], [2, 0], [2, 1], [2, 3]]),
        ({"strike": True}, [[0, 2], [0, 3], [0, 3], [1, 3], [1, 3], [2, 3]]),
        ({"retreat": True}, [[0, 0], [0, 0], [0, 0], [1, 0], [1, 0], [2, 1]]),
        ({"masked": [True, False]}, [[0, 2], [0, 3], [0, 3], [1, 3], [1, 3], [2, 3]]),
        ({"masked": [False, True], "retreat": True}, [[0, 0], [1, 0], [1, 0], [2, 0], [2, 1], [2, 3]]),
        ({"masked": [False, True], "strike": True}, [[0, 2], [0, 3], [0, 3], [1, 3], [1, 3], [2, 3]]),
    ],
)
def test_two_tank_steps_and_three_of_infantry_absorb_hits(options, lost):
    assert absorb([8, 9, 17, 18, 21, 30], [9, 3], [2, 3], **options).tolist() == lost


def test_a_unit_with_no_steps_shields_nobody_and_cannot_cover():
    assert absorb(6, [9, 3], [0, 3]).tolist() == [0, 2]
    assert absorb(6, [9, 3], [0, 3], retreat=True).tolist() == [0, 1]


def test_loss_bounds():
    cases = list(product(range(30), (1, 2, 5, 9), (1, 4)))
    least, most = air_armor.loss_bounds(*np.transpose(cases))
    assert least.tolist() == [min(steps, max(total // 2 - 3, 0) // defense) for total, defense, steps in cases]
    assert most.tolist() == [min(steps, (total // 2 + 3) // defense) for total, defense, steps in cases]


def test_combat_rolls_for_each_fire(rising):
    struck = air_armor.combat(np.full((20_000, 1), 21), [3, 4], 4, crt=rising, rng=1)
    for hits in range(7, 14):
        assert (struck.hits == hits).mean() == pytest.approx(RISING["combat"].count(hits - 10) / 10, abs=0.01)
    assert (struck.lost == np.minimum(struck.hits // [3, 4], 4)).all()
    with pytest.raises(MissingChart):
        air_armor.combat(21, 3)


def test_entry_costs():
    assert bookkeeping.entry_cost(list(air_armor.Terrain)).tolist() == [1, 1, 3, 1, 1]
    assert bookkeeping.entry_cost("town", upslope=True, obstacle=True, smoke=[False, True]).tolist() == [3, 4]


def test_mines_and_gas_take_a_strength_of_eight_or_two_air_steps():
    assert bookkeeping.lays_mines_or_gas([7.5, 8, 0, 0], [0, 0, 1, 2]).tolist() == [False, True, False, True]


@pytest.mark.parametrize(
    "call",
    [
        lambda: fire_strength(4, 2, "tank"),
        lambda: fire_strength(4, 2, "armor", smok=True),
        lambda: fire_strength([4, 4], [1, 2, 3], "armor"),
        lambda: absorb(5, 0, 2),
        lambda: absorb(-1, 3, 2),
        lambda: bookkeeping.queue_cost(-1, 2),
        lambda: bookkeeping.movement_points(6, spent=-2),
        lambda: bookkeeping.activation_order(-1, 2),
        lambda: bookkeeping.lays_mines_or_gas("eight"),
    ],
)
def test_bad_figures_are_refused(call):
    with pytest.raises(InputError):
        call()
