"""The worked examples of the rules, by section. Those of 3.3 and 6.1 that only move units need a map."""

from fractions import Fraction

import numpy as np
import pytest

import wargame_stats
from wargame_stats import MissingChart, chances, odds
from wargame_stats.games import frankfurt
from wargame_stats.games.frankfurt.charts import read_result


def test_3_1_an_8_activates_a_jammed_us_unit():
    assert frankfurt.activation("us", stacks=2, changes={"activation.us": "8-8"}).exact()[2,] == Fraction(1, 100)
    found = wargame_stats.check("frankfurt", changes={"activation.us": "9+"}).findings
    assert any(each.kind == "contradiction" and "3.1" in str(each) for each in found)


def test_3_4_a_0_ends_the_impulses():
    assert chances("frankfurt", "end-of-impulses", wanted=2)[1,] == Fraction(len([0, 1, 2, 3]), 10)


def test_4_1_an_allowance_of_5_is_2_and_a_half_out_of_command():
    assert frankfurt.movement_allowance(5, out_of_command=True) == 2.5


def test_4_3_stacks():
    assert frankfurt.may_stack(True, [1, 2, 0], [1, 0, 3], [1, 0, 0]).tolist() == [True, False, False]
    assert frankfurt.may_stack(False, battalions=[1, 2, 0, 2], guns=[1, 0, 2, 1]).tolist() == [True, True, True, False]


def test_5_2_a_radius_of_14_is_7_in_haste_or_defense():
    assert frankfurt.helicopter_radius(14, [False, True]).tolist() == [14, 7]


def test_5_3_fires_along_four_hexes():
    assert frankfurt.air_defense_fires([1, 1, 2, 3], [False, True, False, False]).tolist() == [1, 3, 2, 3]
    with pytest.raises(MissingChart) as missing:
        frankfurt.air_defense("1,1,2,3", over="2")
    assert missing.value.known == {"fires_by_hex": [1, 3, 2, 3], "fires_on_the_way_in": 9}


def test_6_1_the_unit_with_the_fewest_points_left_sets_the_type_of_attack():
    found = frankfurt.best_attack_type([[3, 3], [3, 2], [1, 3], [0, 5]])
    assert found.tolist() == ["assault", "deliberate", "deliberate", "hasty"]


def test_6_1_two_attack_one_for_1_and_1r():
    after = frankfurt.aftermath(read_result("1/1R")[1], 4, 2)
    assert (after.attacker_losses, after.defender_losses, after.attacker_retreats, after.retreats) == (
        1,
        1,
        False,
        True,
    )
    assert frankfurt.spread_losses([2, 2], 1).tolist() == [1, 0]


def test_6_4_two_soviet_strikes_against_a_strike_and_a_us_helicopter():
    support = {"air": 2, "defending_air": 1, "defending_helicopters": 3}
    facts = odds("frankfurt", 20, 4, attack_type="assault", **support).facts
    assert (facts["modifiers"]["air"], facts["defense"]) == (4, 7)
    assert facts["modifiers"]["defending air"] + facts["modifiers"]["air with a US helicopter"] == -2
    with pytest.raises(wargame_stats.InputError, match="deliberate attack allows each side 1"):
        odds("frankfurt", 20, 4, attack_type="deliberate", **support)


def test_6_5_the_whole_regiment_takes_the_loss():
    assert frankfurt.spread_losses([3, 2], 1).tolist() == [1, 0]


def test_6_5_the_comprehensive_example():
    attackers = "8 armor + 7 mech + artillery hasty_modifier=1"
    defenders = "4 mech steps=2 + artillery stacked hasty_modifier=1 + 3 helicopter"
    given = {"attacker": "nato", "nato": "west-german", "attack_type": "hasty"}
    facts = odds("frankfurt", attackers, defenders, **given).facts
    assert (facts["attack"], facts["defense"], facts["column"]) == (15, 7, "2:1")
    answer = odds("frankfurt", attackers, defenders, crt="stand-in", **given)
    assert answer.facts["drm"] == -1
    assert ("2:1", "1R/0", 1, 0, True, False, False, False) in answer.outcomes
    with pytest.raises(wargame_stats.InputError, match="no strike"):
        odds("frankfurt", attackers, defenders, defending_air=1, **given)
    with pytest.raises(wargame_stats.InputError, match="soviet_unstacked"):
        odds("frankfurt", attackers, defenders + " + artillery hasty_modifier=1", **given)


def test_6_7_advance_into_rough():
    may, left = frankfurt.advance([3, 1, 3], 2, zone_to_zone=[False, False, True])
    assert (may.tolist(), left.tolist()) == ([True, True, False], [1, 0, 0])


def test_8_4_a_us_spotter_at_5_shifts_one_left():
    with pytest.raises(MissingChart) as missing:
        frankfurt.bombardment("us", "mech", spotter=5, artillery=10)
    assert missing.value.known["columns_left"] == 1


@pytest.mark.parametrize(("target", "steps"), [("armor", 1), ("infantry", 1), ("hq", 0), ("base", 0)])
def test_8_5_a_star_costs_a_step_only_of_a_combat_unit(own, target, steps):
    assert dict(frankfurt.bombardment("us", target, 1, artillery=40, drm=9, crt=own).exact()) == {(True, steps): 1}


def test_10_an_8_on_turn_5_gives_two_strikes_for_each_mission():
    assert frankfurt.air_allocation("nato", 5, close_support=2).exact()[2, 2] == Fraction(len([8, 9]), 10)


def test_11_an_hq_lost_on_turn_5_returns_on_turn_6():
    assert np.array_equal(frankfurt.hq_returns([5, 1]), [6, 2])
