"""The rulebook's worked examples, by case."""

import pytest

import wargame_stats
from wargame_stats.games import air_armor
from wargame_stats.games.air_armor import bookkeeping, fire_strength


def fires(*sides, **options):
    return wargame_stats.odds("air-armor", *sides, **options).facts["fires"]


def rank(vp, gas=False):
    (victory,) = air_armor.victory_level(vp, gas).exact()
    return victory.rank


def test_2_6_the_zero_face_is_ten():
    assert bookkeeping.die_value([0, 1, 9]).tolist() == [10, 1, 9]


def test_8_1_three_divisions_and_four_brigades():
    assert bookkeeping.activation_order(3, 4) == ["pact", "nato"] * 3 + ["nato"]
    assert bookkeeping.activation_order(3, 4, pact_first=False) == ["nato", "pact"] * 3 + ["nato"]


def test_8_1_a_motor_rifle_division_has_six_operations():
    assert bookkeeping.operation_cycles(4, 1, 1) == 6


def test_11_3_3_a_brigade_at_full_strength():
    assert bookkeeping.real_units([8, 4], 4).tolist() == [2, 1]
    assert bookkeeping.most_dummies([8, 4], [5, 3], 4).tolist() == [3, 2]


@pytest.mark.parametrize("steps", [[2, 1], [1, 0]])
def test_11_3_3_a_worn_brigade_has_a_dummy_for_each_step(steps):
    assert bookkeeping.most_dummies(steps, [5, 3], 4).tolist() == steps


def test_11_5_1_each_part_of_a_split_has_the_points_left():
    assert bookkeeping.movement_points(6, spent=3) == 3


def test_16_1_1_heavy_woods_up_a_slope():
    assert bookkeeping.entry_cost("heavy-woods", upslope=True) == 4


@pytest.mark.parametrize(("contaminated", "allowance", "by_road"), [(False, 6, 3), (True, 4, 2)])
def test_16_5_attack_from_march(contaminated, allowance, by_road):
    assert bookkeeping.movement_points(6, contaminated) == allowance
    assert bookkeeping.attack_from_march(contaminated) == by_road
    assert bookkeeping.movement_points(6, contaminated, spent=by_road) == by_road


def test_17_4_two_engineers_ferry_six_steps():
    assert bookkeeping.ferried(2, [2, 1, 3]).tolist() == [6, 3, 6]


def test_18_1_2_basic_strength():
    assert fires("3x4-3 mech", 5)["Offensive fire"]["basic"] == [12]


def test_18_2_2_direct_fire_in_close_terrain_is_quartered():
    assert fire_strength(4, 3, "direct", fire="defensive", terrain="town").modified.tolist() == [3]


def test_18_2_3_a_total_of_33_and_three_quarters():
    strength = fire_strength([9, 9, 3], [3, 1, 3], ["infantry", "armor", "direct"], target="town")
    assert (strength.modified.sum(), strength.total, strength.effective) == (33.75, 33, 16)
    bare = fires(33.75, 5)["Offensive fire"]
    assert (bare["total"], bare["effective"]) == (33, 16)


def test_18_2_3_a_halved_unit_has_a_quarter_in_effect():
    assert fire_strength(9, 4, "armor", upslope=True).effective == 9


def test_18_2_4_a_strength_of_zero_may_score_three_hits():
    answer = wargame_stats.odds("air-armor", "1x3-3 mech disrupted", "2x3-3 mech", fire="defensive")
    assert answer.facts["fires"]["Defensive fire"] == {"basic": [3], "modified": [1.5], "total": 1, "effective": 0}
    assert answer.bounds == {"hits": (0, 3), "defender_losses": (0, 1)}


def test_18_3_1_mechanized_infantry_in_light_woods():
    assert wargame_stats.odds("air-armor", "4x9-9 armor", "3x4-3 mech", terrain="light-woods").facts["defenses"] == [5]


def test_18_7_3_split_fire():
    split = fires("3x3-3 mech + 3x3-3 mech hex=2", "2x9-9 armor + 2x9-9 armor target=2", operation="hasty")
    for at in (1, 2):
        assert (split[f"Defensive fire on hex {at}"]["total"], split[f"Defensive fire on hex {at}"]["effective"]) == (
            18,
            9,
        )


def test_26_3_five_helicopter_steps_lift_five():
    assert bookkeeping.lifted(5, [9, 5, 2]).tolist() == [5, 5, 2]
    assert bookkeeping.lifted([1] * 5, 1).sum() == 5


def test_30_4_1_an_hq_lost_on_turn_three():
    assert bookkeeping.hq_returns(3) == 5


def test_37_5_2_an_engineer_outside_enemy_zones_rules_out_loss():
    assert dict(air_armor.mine_attack(9, engineers=1).exact()) == {(0, 0): 1}


def test_42_0_doubling_at_point_blank_cancels_the_division():
    overrun = fires("3x7-6 armor", "3x5-3 mech", operation="overrun")
    assert [overrun[f"{side} at point blank"]["effective"] for side in ("Attacker", "Defender")] == [21, 15]


def test_43_0_likewise_for_a_close_attacker():
    close = fires("3x3-3 mech", "2x9-9 armor", operation="close-attack", terrain="city")
    assert close["Attacker at point blank"]["effective"] == 9


@pytest.mark.parametrize(("vp", "without", "with_gas"), [(8, 1, 0), (-8, -1, -2)])
def test_44_7_gas_costs_a_level(vp, without, with_gas):
    assert (rank(vp), rank(vp, gas=True)) == (without, with_gas)


def test_46_6_4_the_fourth_stack_on_a_road():
    assert bookkeeping.queue_cost(0.5, 3) == 2


def test_46_7_1_the_standard_scale():
    assert [rank(vp) for vp in (0, 5, 6, 10, 11, 15, 16)] == [0, 0, 1, 1, 2, 2, 3]
