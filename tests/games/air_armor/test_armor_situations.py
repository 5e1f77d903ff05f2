"""Situations worked out on paper, and those that are refused."""

import json
from fractions import Fraction as F

import pytest

import wargame_stats
from wargame_stats import InputError, MissingChart


def odds(attackers, defenders, **options):
    return wargame_stats.odds("air-armor", attackers, defenders, **options)


@pytest.mark.parametrize(
    ("strength", "results"),
    [
        (8, ["0/0", "0/0", "0/0", "0/0R"]),
        (10, ["0/1", "0/0R", "0/1", "0/0R"]),
        (20, ["0/2", "0/1R", "0/1R", "0/1R"]),
        (30, ["0/2", "0/2", "0/2", "0/2"]),
    ],
)
def test_each_choice_of_retreat(strength, results, level):
    found = [
        odds(strength, "2x5", retreat=policy, crt=level).results for policy in ("hold", "save", "survive", "always")
    ]
    assert [dict(each) for each in found] == [{result: 1} for result in results]


def test_a_mask_lifts_when_those_in_front_are_gone(level):
    # The tank's 4 hits kill nothing. The answer of 10 kills it, and the infantry's 10 hits then kill the attacker.
    answer = odds("2x5-5 armor", "1x4-9 armor + 2x5-9 mech masked", operation="overrun", adjacent=True, crt=level)
    assert dict(answer.results) == {"2/1": 1}
    assert answer.facts["fires"]["Defender at point blank"]["basic"] == [4]


def test_a_unit_unmasked_by_a_counterattack_fires(level):
    options = {"operation": "hasty", "attacker": "nato", "counterattack": True, "crt": level}
    assert dict(odds("2x5-5 armor", "1x2-5 armor + 2x5-9 mech masked", **options).results) == {
        "1/1": F(3, 5),
        "0/1": F(2, 5),
    }


def test_a_gun_needs_an_observer_beside_its_own_target(level):
    # Firing first clears the objective. The flank unit sees hex 2 only, so the gun's 6 hits never fall on hex 1.
    attackers = "2x9-6 armor + 2x9-9 armor hex=2"
    defenders = "1x1-1 mech + 1x1-1 mech flank target=2 + 3x4-2 artillery support"
    answer = odds(attackers, defenders, operation="hasty", attacker="nato", counterattack=True, crt=level)
    assert dict(answer.results) == {"0/1": F(3, 5), "1/1": F(2, 5)}


def test_a_helicopter_over_the_objective_covers_every_retreat(level):
    # 4 hits buy the retreat. The helicopter alone is then doubled into clear, for 6 hits.
    answer = odds(
        "1x2-9 armor + 2x3-5 helicopter hunting", "4x1-3 mech", operation="assault", retreat="save", crt=level
    )
    assert dict(answer.results) == {"0/2R": 1}


def test_its_zone_reaches_a_minefield_in_close_terrain(level):
    options = {"operation": "assault", "retreat": "always", "terrain": "heavy-woods", "mines": True, "crt": level}
    for keys, lost in (("", F(1, 10)), ("hunting", F(1, 5))):
        assert (
            odds(f"1x1-9 armor + 1x1-5 helicopter {keys}", "1x1-9 armor", **options).expected["defender_losses"] == lost
        )


@pytest.mark.parametrize(
    ("attackers", "defenders", "lost"),
    [
        ("", "", F(1, 10)),
        ("", "+ 1x1-1 mech flank", F(1, 5)),
        ("heavy-woods", "+ 1x1-1 mech flank", F(1, 10)),
        ("heavy-woods", "+ 1x1-5 helicopter hunting", F(1, 5)),
        ("+ 1x1-9 engineer stays", "", 0),
        ("+ 1x1-9 engineer stays", "+ 1x1-1 mech flank", F(1, 10)),
    ],
)
def test_an_advance_out_of_a_minefield(attackers, defenders, lost, level):
    answer = odds(f"1x9-9 armor mined {attackers}", f"1x1-1 armor {defenders}", operation="assault", crt=level)
    assert answer.expected["attacker_losses"] == lost


def test_a_strike_leaves_disrupted_those_that_were(level):
    answer = odds("2x4-2 towed", "2x9-9 armor disrupted + 1x9-9 armor + 3x4-3 mech", fire="strike", crt=level)
    assert (answer.expected["defender_losses"], answer.expected["disrupted"]) == (1, 2)


def test_a_hex_that_nobody_may_enter_is_cleared_but_not_taken(level):
    answer = odds("4x9-9 armor", "1x1-1 mech", operation="hasty", obstacle=True, crt=level)
    assert (answer.expected["clears_hex"], answer.expected["takes_hex"]) == (1, 0)
    assert "gets in" in answer.figures["takes_hex"]


TANKS, MECH, HASTY, ASSAULT = "3x6-6 armor", "3x4-3 mech", {"operation": "hasty"}, {"operation": "assault"}


@pytest.mark.parametrize(
    ("attackers", "defenders", "options", "word"),
    [
        (TANKS, "3x4 mech", HASTY, "attack: a unit that fires has none"),
        (TANKS, f"{MECH} + 3x4 artillery support", HASTY, "attack: a unit that fires has none"),
        ("armor steps=3", MECH, {}, "attack: a unit that fires has none"),
        ("1x2-2 engineer", MECH, HASTY, "maneuver unit"),
        ("9x6-6 armor + 1x3-3 mech hex=2", MECH, HASTY, "one regiment"),
        ("4x9-9 armor + 4x9-9 armor hex=2", MECH, HASTY | {"attacker": "nato"}, "one regiment"),
        ("3x2-2 leg", MECH, HASTY, "13.3.1"),
        (TANKS, "5x4-3 mech", HASTY, "more than 4"),
        (f"{TANKS} + 3x4-2 towed + 3x4-2 towed", MECH, HASTY, "artillery: 1"),
        (f"{TANKS} + 3x4-2 rocket", MECH, ASSAULT, "tube"),
        (f"{TANKS} + 3x4-2 towed thermal", MECH, HASTY | {"night": True}, "thermal"),
        (f"{TANKS} + 3x4-5 helicopter", MECH, ASSAULT | {"night": True}, "AH-64"),
        (f"{TANKS} + 7x4-5 helicopter", MECH, ASSAULT, "at most 6"),
        ("4x8-7 air", MECH, {"fire": "strike"}, "at most 3"),
        ("3x8-7 air flak=2 stand-off", MECH, {"fire": "strike"}, "stand_off"),
        (f"{TANKS} covers sitting-duck", MECH, HASTY | {"terrain": "town", "retreat": "save"}, "17.8"),
        (f"{TANKS} sitting-duck", MECH, HASTY | {"retreat": "save"}, "17.8"),
        (f"{TANKS} upslope downslope", MECH, HASTY, "both upslope"),
        (f"{TANKS} bridge", MECH, HASTY, "no river"),
        (TANKS, f"{MECH} masked", HASTY, "14.4"),
        (TANKS, MECH, HASTY | {"out_of_command": True}, "out_of_command"),
        (TANKS, MECH, {"attacker": "nato"}, "attacker: has no place"),
        (TANKS, f"{MECH} + {MECH} flank", {"operation": "overrun", "adjacent": True}, "flank"),
        (TANKS, MECH, {"operation": "overrun", "terrain": "town"}, "clear terrain"),
        (TANKS, MECH, {"operation": "close-attack", "terrain": "town"}, "infantry"),
        (TANKS, MECH, {"fire": "infiltration", "terrain": "town"}, "zone"),
        (f"{TANKS} stays", MECH, {"operation": "overrun"}, "stays does nothing"),
        (f"{TANKS} target=2", MECH, HASTY, "target does nothing"),
        (f"{TANKS} improved", MECH, HASTY, "improved does nothing"),
        (f"{TANKS} + 3x4-2 towed covers", MECH, HASTY, "covers does nothing"),
        (f"{TANKS} + 3x4-5 helicopter mined", MECH, ASSAULT, "mined does nothing"),
        (TANKS, f"{MECH} hex=2", HASTY, "hex does nothing"),
        (f"{TANKS} objective", MECH, {}, "objective does nothing"),
        (f"{TANKS} downslope", MECH, {}, "downslope does nothing"),
        (f"{TANKS} sitting-duck", MECH, {}, "sitting_duck does nothing"),
        ("3x4-2 towed upslope", MECH, {"fire": "strike"}, "upslope does nothing"),
        (TANKS, f"{MECH} covers", {}, "covers does nothing"),
    ],
)
def test_what_is_illegal_or_would_do_nothing_is_refused(attackers, defenders, options, word):
    with pytest.raises(InputError, match=word):
        odds(attackers, defenders, **options)


def test_with_no_chart_there_are_bounds_and_no_chances(command):
    words = "odds", "air-armor", "4x9-9 armor", "9x3-3 mech", "--terrain", "light-woods"
    status, out, _ = command(*words)
    assert (status, "%" in out) == (0, False)
    answer = json.loads(command(*words, "--format", "json")[1])
    assert answer["bounds"] == {"hits": [15, 21], "defender_losses": [3, 4]}
    assert "results" not in answer
    with pytest.raises(MissingChart):
        wargame_stats.situation("air-armor", TANKS, MECH).sample(10, 1)


def test_a_combat_table_alone_gives_no_chances_where_cover_is_unknown(level):
    answer = odds("4x9-9 armor", "4x4-3 mech", terrain="town", crt=level)
    assert (answer.outcomes, answer.missing.needs) == (None, ("town.mech",))
    assert dict(odds("4x9-9 armor", "4x4-3 mech", terrain="town", crt=level, changes={"town.mech": 1}).results) == {
        "0/2": 1
    }


@pytest.mark.parametrize(("retreat", "is_idle"), [("hold", True), ("always", False)])
def test_covering_a_retreat_that_cannot_come_is_noted(retreat, is_idle):
    found = odds(f"{TANKS} covers", MECH, **HASTY | {"retreat": retreat})
    assert any("count for nothing" in note for note in found.notes) == is_idle
