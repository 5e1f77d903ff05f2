"""One mechanic's whole result given to another, and arrays where one value is usual."""

from collections import namedtuple

import numpy as np
import pandas as pd
import pytest

from wargame_stats import InputError
from wargame_stats.games import air_armor, central_front, frankfurt, leningrad, seven_days

FIGHTS = seven_days.combat(np.full(50, 12), 4, rng=1)
SKY = seven_days.air_superiority(np.zeros(50, int), rng=1)
MODIFIERS = seven_days.modifiers(terrain=["forest", "city"], hexes=3)
SHIFTS = central_front.shifts(town=[True, False], chemicals=3)
FIRE = air_armor.fire_strength([[4, 4], [6, 2]], 3, "armor")
GUNS = ["3x4-2 artillery", "2x5-2 rocket"]


@pytest.mark.parametrize(
    ("mechanic", "whole", "part"),
    [
        (lambda given: seven_days.losses(given, 3, 2), FIGHTS, FIGHTS.result),
        (lambda given: seven_days.losses(given, 3, 2), [FIGHTS, FIGHTS], [FIGHTS.result] * 2),
        (lambda given: seven_days.losses(given, 3, 2), seven_days.retreat(FIGHTS.result), FIGHTS.result),
        (seven_days.retreat, FIGHTS, FIGHTS.result),
        (lambda given: seven_days.air_superiority(given, rng=2), SKY, SKY.side),
        (lambda given: seven_days.combat(12, 4, given, rng=2), MODIFIERS, sum(MODIFIERS)),
        (lambda given: central_front.combat(12, 4, shift=given, rng=2), SHIFTS, [2, 3]),
        (lambda given: air_armor.loss_bounds(given, 3), FIRE, [24, 24]),
    ],
)
def test_a_whole_result_stands_for_the_part_that_is_meant(mechanic, whole, part):
    np.testing.assert_array_equal(mechanic(whole), mechanic(part))


@pytest.mark.parametrize(
    "call",
    [
        lambda: central_front.artillery_attrition(0, central_front.combat([9, 9], 3)),
        lambda: central_front.victory_level("fifth-corps", central_front.combat([9, 9], 3)),
        lambda: seven_days.helicopter_attrition(SKY),
        lambda: frankfurt.spread_losses([2, 2], frankfurt.combat([9, 9], 3, crt="stand-in")),
        lambda: air_armor.loss_bounds(9, FIGHTS),
        lambda: leningrad.attack_strength(FIGHTS),
    ],
)
def test_one_that_could_mean_several_is_refused_with_its_parts(call):
    with pytest.raises(InputError, match=r"is a whole \w+, not an array\. Give one of its parts: \.\w+, \."):
        call()


def test_a_named_tuple_of_the_users_own_is_a_list_of_numbers():
    assert seven_days.attack_strength(namedtuple("Stack", "top bottom")(4, 5)) == 9


@pytest.mark.parametrize("kind", [np.array, pd.Series])
def test_an_array_of_guns_is_a_list_of_them(kind):
    def duel(guns):
        return dict(air_armor.counter_battery(guns, guns, 3, reserve=guns, crt="stand-in").exact())

    assert duel(kind(GUNS)) == duel(" + ".join(GUNS))


def test_an_array_of_a_paths_hexes_is_one_path():
    flights = [frankfurt.air_defense(path, crt="stand-in").exact() for path in (np.array([1, 2]), "1,2")]
    assert dict(flights[0]) == dict(flights[1])


def test_a_sample_of_no_cases_is_empty():
    assert frankfurt.activation("soviet", stacks=np.zeros(0, int)).sample(3, rng=1).activated.shape == (3, 0)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: air_armor.counter_battery(GUNS, GUNS, 3, own_range=[3, 4]), "one value"),
        (lambda: air_armor.absorb(5, [2, 3], [2, 2], retreat=np.array([True, False])), "retreat is an array"),
        (lambda: air_armor.absorb(5, [2, 3], [2, 2], strike=[False, False]), "strike is an array"),
        (lambda: frankfurt.air_defense("1,2", home=np.array([1, 2])), "home is an array"),
        (lambda: frankfurt.aftermath(np.array([1, 2]), 2, 2), "what combat returned"),
        (lambda: leningrad.aftermath(FIGHTS, 2, 2), "what combat returned"),
        (lambda: frankfurt.aftermath(frankfurt.combat([9, 9], 3, crt="stand-in"), [1, 2, 3], 2), "broadcast"),
        (lambda: leningrad.aftermath(leningrad.combat([9, 9], 3, crt="stand-in"), [1, 2, 3], 2), "broadcast"),
        (lambda: frankfurt.advance([1, 2], [1, 2, 3]), "broadcast"),
        (lambda: frankfurt.air_defense_fires([1, 2], [True] * 3), "broadcast"),
        (lambda: frankfurt.helicopter_radius([1, 2], [True] * 3), "broadcast"),
        (lambda: frankfurt.is_blocked([1, 2], [True] * 3), "broadcast"),
        (lambda: frankfurt.may_stack(True, [1, 2], [1, 2, 3]), "broadcast"),
        (lambda: frankfurt.movement_allowance([1, 2], [True] * 3), "broadcast"),
    ],
)
def test_arrays_that_cannot_be_used_end_in_a_message(call, message):
    with pytest.raises(InputError, match=message):
        call()
