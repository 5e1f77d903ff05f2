"""Where a chart is read, it is `owned_charts.RISING`."""

import json
from fractions import Fraction as F
from math import comb

import numpy as np
import pytest

from wargame_stats import InputError, MissingChart
from wargame_stats.games import air_armor


def exact(procedure):
    return {outcome if len(outcome) > 1 else outcome[0]: chance for outcome, chance in procedure.exact().items()}


def chance(procedure):
    return exact(procedure).get(True, 0)


def binomial(n, p):
    return {k: comb(n, k) * p**k * (1 - p) ** (n - k) for k in range(n + 1) if p or not k}


def test_shatter():
    assert [chance(air_armor.shatter(steps)) for steps in (0, 1, 4, 9, 10)] == [1, F(9, 10), F(3, 5), F(1, 10), 0]
    assert [chance(air_armor.shatter(4, value)) for value in (3, 4)] == [0, F(3, 5)]
    assert chance(air_armor.shatter(4, turns=3)) == 1 - F(2, 5) ** 3


def test_hit_check_counterattack_and_contamination():
    assert [chance(air_armor.hit_check(defense)) for defense in (1, 7, 10, 11)] == [1, F(2, 5), F(1, 10), 0]
    assert chance(air_armor.counterattack()) == F(3, 5)
    assert [chance(air_armor.contamination(checks)) for checks in (1, 3)] == [F(1, 2), F(7, 8)]


@pytest.mark.parametrize(
    ("options", "tenths"),
    [
        ({}, 1),
        ({"enemy_zone": True}, 2),
        ({"deliberate": True}, 0),
        ({"engineer_present": True}, 0),
        ({"enemy_zone": True, "deliberate": True}, 1),
        ({"enemy_zone": True, "engineer_present": True}, 1),
        ({"enemy_zone": True, "engineer_present": True, "deliberate": True}, 0),
    ],
)
def test_mines(options, tenths):
    assert exact(air_armor.mine_attack(3, **options)) == {(n, 0): p for n, p in binomial(3, F(tenths, 10)).items()}


def test_the_others_lose_their_bonus_with_the_last_engineer():
    assert exact(air_armor.mine_attack(2, engineers=2, enemy_zone=True)) == {
        (steps, engineers): p * q
        for engineers, p in binomial(2, F(1, 10)).items()
        for steps, q in binomial(2, F(2 if engineers == 2 else 1, 10)).items()
    }


def test_gas():
    killed = binomial(3, F(1, 10))
    assert exact(air_armor.gas_strike(3)) == {(True, n): p for n, p in killed.items()}
    beside = {(False, 0): F(1, 2)} | {(True, n): p / 2 for n, p in killed.items()}
    assert exact(air_armor.gas_strike(3, adjacent=True)) == beside
    assert exact(air_armor.gas_strike(3, in_zone=True)) == {(True, 0): 1}


def test_paradrop(rising):
    assert exact(air_armor.paradrop(3)) == binomial(3, F(9, 10))
    assert exact(air_armor.paradrop(2, strength=0, crt=rising)) == binomial(2, F(81, 100))
    assert exact(air_armor.paradrop(2, strength=3, crt=rising)) == binomial(2, F(54, 100))


def test_victory_levels():
    points = [-40, -16, -15, -11, -10, -6, -5, 5, 6, 16]
    assert air_armor.victory_level(points).sample(1, 1).rank.tolist() == [[-3, -3, -2, -2, -1, -1, 0, 0, 1, 3]]
    assert air_armor.victory_level(points, True).sample(1, 1).rank.tolist() == [[-3, -3, -3, -3, -2, -2, -1, -1, 0, 2]]
    assert exact(air_armor.victory_level(-12)) == {(-2, "NATO tactical victory"): 1}


def test_sam(rising):
    # At +4, rolls of 6 and 7 give the choice and 8 to 10 the abort. A check costs a step on 7 or more.
    choice, abort, hit = F(2, 10), F(3, 10), F(4, 10)
    bold = {(3, 0): F(1, 2) + choice * (1 - hit), (2, 1): choice * hit, (0, 0): abort * (1 - hit), (0, 1): abort * hit}
    assert exact(air_armor.sam(4, 3, 7, crt=rising)) == bold
    assert exact(air_armor.sam(6, 3, 7, stand_off=True, crt=rising)) == bold
    cautious = {(3, 0): F(1, 2), (0, 0): choice + abort * (1 - hit), (0, 1): abort * hit}
    assert exact(air_armor.sam(4, 3, 7, cautious=True, crt=rising)) == cautious


def test_flak_on_the_way_out_counts_only_if_mandatory(rising):
    # A defense of 1 fails every check. At +4: 5 in 10 nothing, 2 the choice, 3 the abort. At +0: 1 in 10 the choice.
    assert exact(air_armor.flak("4,0", 4, 1, crt=rising)) == {
        (0, 1): F(3, 10),
        **{(4 - lost, lost): F(p, 100) * F(7, 10) for lost, p in enumerate((45, 23, 2))},
        **{(4 - lost, lost + 1): F(p, 100) * F(3, 10) for lost, p in enumerate((45, 23, 2))},
    }


def test_a_roll_past_the_anti_aircraft_table_is_read_on_its_last_row(rising):
    procedure = air_armor.sam(20, 2, 1, crt=rising, changes={"anti_aircraft.check_and_abort": "12-14"})
    assert exact(procedure) == {(0, 1): 1}


def test_flak_strength(rising):
    assert exact(air_armor.flak_strength("1,4,9", night=True)) == {4: 1}  # 14 thirds
    assert exact(air_armor.flak_strength("0,4,9", "0,4,0", night=True)) == {3: 1}  # 11 thirds
    assert exact(air_armor.flak_strength("2,3,4", crt=rising)) == {6: 1}  # 18 + 12 + 8 sixths
    assert exact(air_armor.flak_strength("2,3,4", "1,0,0", "air", crt=rising)) == {3: 1}  # 7.5 + 12 + 4 sixths


MODIFIERS = {"night": -2, "fog": -1, "smoke": -2, "improved": -2, "obstacle": 1, "mines": 2, "cavalry": -2}


@pytest.mark.parametrize(("name", "drm"), MODIFIERS.items())
def test_each_modifier_of_reconnaissance(name, drm, rising):
    def found(terrain):
        return 10 * chance(air_armor.reconnaissance(terrain, 2, crt=rising, **{name: True}))

    assert (found("town"), found("empty")) == (5 + drm, 6)
    assert found("military-bridge") == 6 + drm * (name in ("night", "fog", "smoke"))


def test_reconnaissance_by_terrain_and_range(rising):
    for terrain, tenths in {"clear": 9, "light-woods": 8, "heavy-woods": 5, "town": 6, "city": 4}.items():
        found = [10 * chance(air_armor.reconnaissance(terrain, hexes, crt=rising)) for hexes in (1, 2, 3, 4, 50)]
        assert found == [tenths - harder for harder in (0, 1, 1, 3, 3)]


# An effective strength of 6 scores 3, 3, 4, 6, 6, 7, 8, 8, 8 or 9 hits. On 2 steps of defense 4:
STRUCK = {(0, 0): F(2, 10), (1, 1): F(4, 10), (2, 0): F(4, 10)}


def shot(acquired):
    return {result: acquired * p + (1 - acquired) * (result == (0, 0)) for result, p in STRUCK.items()}


@pytest.mark.parametrize(
    ("kind", "us", "hexes", "tenths"),
    [("towed", "enemy", 5, 9), ("artillery", "enemy", 6, 6), ("rocket", "own", 5, 4), ("towed", "neither", 15, 4)],
)
def test_one_counter_battery_shot(kind, us, hexes, tenths, rising):
    duel = air_armor.counter_battery(f"2x4-4 {kind}", "3x4-2 artillery", hexes, us=us, crt=rising)
    assert exact(duel) == {(lost, 0, shaken, 0): p for (lost, shaken), p in shot(F(tenths, 10)).items()}


def test_a_gun_that_answers_becomes_a_target(rising):
    duel = air_armor.counter_battery(
        "2x4-1 towed town improved", "2x6-4 artillery", 3, reserve="3x4-2 rocket", own_range=9, us="own", crt=rising
    )
    assert exact(duel) == {
        (own[0], enemy[0], own[1], enemy[1]): p * q
        for own, p in shot(F(6, 10)).items()
        for enemy, q in shot(F(6, 10)).items()
    }


def test_us_radar_finds_no_tube_beyond_fifteen_hexes():
    assert exact(air_armor.counter_battery("2x4-4 towed", "3x4-2 artillery", 16, us="enemy")) == {(0, 0, 0, 0): 1}


@pytest.mark.parametrize(
    ("options", "drm"),
    [
        ({}, 0),
        ({"hasty": True}, 0),
        ({"hasty": True, "side": "nato"}, -1),
        ({"improved": True}, -2),
        ({"terrain": "light-woods"}, 0),
        ({"terrain": "heavy-woods"}, -2),
        ({"terrain": "town"}, -5),
        ({"terrain": "city", "side": "nato"}, -2),
        ({"out_of_command": True}, 4),
    ],
)
def test_jamming(options, drm, rising):
    rolls = [die + drm for die in range(3, 11)]
    rows = [(False, roll >= 6, "none" if roll >= 7 else "one gun" if roll >= 3 else "full") for roll in rolls]
    rows += [(True, False, "full")] * 2
    assert exact(air_armor.jamming(crt=rising, **options)) == {row: F(rows.count(row), 10) for row in rows}


def test_demolition(rising):
    def blown(*row, **options):
        return chance(air_armor.demolition(*row, crt=rising, **options))

    tenths = [10 * blown(charges, bridge) for charges in ("set", "engineer") for bridge in ("road", "autobahn")]
    assert tenths == [7, 4, 8, 5]
    assert (blown(enemy_adjacent=True), blown("engineer", "autobahn", attempts=3)) == (F(1, 2), F(7, 8))


@pytest.mark.parametrize(
    ("strike", "tenths"),
    [
        ((24, "high-air", "road"), 4),
        ((24, "high-air", "autobahn"), 3),
        ((24, "low-air", "road"), 2),
        ((24, "high-air", "road", True), 2),
        ((35, "artillery", "military"), 2),
        ((4, "high-air", "road"), 0),
        ((60, "high-air", "military"), 10),
    ],
)
def test_bridge_strikes(strike, tenths, rising):
    assert chance(air_armor.bridge_strike(*strike, crt=rising)) == F(tenths, 10)


def test_mechanics_broadcast(rising):
    means = [
        (air_armor.shatter([2, 7], turns=[1, 2]), "shattered", [0.8, 0.51]),
        (air_armor.hit_check([3, 9]), "step_lost", [0.8, 0.2]),
        (air_armor.contamination([1, 2]), "contaminated", [0.5, 0.75]),
        (air_armor.mine_attack([1, 3], enemy_zone=[False, True]), "steps_lost", [0.1, 0.6]),
        (air_armor.mine_attack(1, [0, 1], enemy_zone=True), "steps_lost", [0.2, 0.11]),
        (air_armor.gas_strike([2, 4], [False, True]), "steps_lost", [0.2, 0.2]),
        (air_armor.paradrop([1, 2], [0, 3], crt=rising), "landed", [0.81, 1.08]),
        (air_armor.sam([0, 6], 3, [1, 7], [False, True], crt=rising), "steps_lost", [0.1, 0.2]),
        (air_armor.flak("4", [1, 2], 1, [False, True], crt=rising), "steps_lost", [0.5, 0.3]),
        (air_armor.flak_strength("2,3,4", night=[False, True], crt=rising), "strength", [6, 3]),
        (air_armor.reconnaissance("town", [1, 4], fog=[False, True], crt=rising), "acquired", [0.6, 0.2]),
        (air_armor.jamming(improved=[False, True], crt=rising), "no_reaction", [0.5, 0.3]),
        (air_armor.demolition(enemy_adjacent=[False, True], crt=rising), "destroyed", [0.7, 0.5]),
        (air_armor.bridge_strike([10, 40], "high-air", "road", [False, True], crt=rising), "destroyed", [0.2, 0.4]),
    ]
    for procedure, field, expected in means:
        assert np.mean(getattr(procedure.sample(10_000, 1), field), axis=0) == pytest.approx(expected, abs=0.025), field


NEEDING_CHARTS = {
    "sam": "--strength 3 --steps 3 --defense 7",
    "flak": "--path 0,1 --steps 3 --defense 7",
    "flak-strength": "--steps 1,1,1",
    "paradrop": "--strength 2",
    "reconnaissance": "--terrain town --hexes 2",
    "counter-battery": "--fired 3x4-2_towed --enemy 3x4-2_towed --enemy-range 3",
    "jamming": "",
    "demolition": "",
    "bridge-strike": "--strength 24 --by high-air --bridge road",
}


@pytest.mark.parametrize("name", NEEDING_CHARTS)
def test_no_chance_is_invented_unasked_and_the_stand_in_is_named(name, command):
    words = ["chance", "air-armor", name, *(word.replace("_", " ") for word in NEEDING_CHARTS[name].split())]
    _, out, messages = command(*words)
    assert "%" not in out
    assert "rules do not print" in out + messages
    for form in ("text", "json"):
        status, out, _ = command(*words, "--crt", "stand-in", "--format", form)
        assert (status, "stand-in" in out) == (0, True)


def test_shatter_as_json(command):
    outcomes = json.loads(command("chance", "air-armor", "shatter", "--steps", 4, "--format", "json")[1])["outcomes"]
    assert {each["shattered"]: each["probability"] for each in outcomes} == {True: "3/5", False: "2/5"}


@pytest.mark.parametrize(
    ("call", "word"),
    [
        (lambda: air_armor.flak("", 2, 5), "path"),
        (lambda: air_armor.flak_strength("1,1,1", changes={"flak_sixths.helicopter": -3}), "under 0"),
        (lambda: air_armor.flak_strength("1,1,1", "2,0,0"), "halved"),
        (lambda: air_armor.flak_strength("1,1,1", target="air", night=True), "night"),
        (lambda: air_armor.counter_battery("", "3x4-2 towed", 3), "each side"),
        (lambda: air_armor.counter_battery("3x4-2 towed", "3x4-2 towed upslope", 3), "upslope"),
        (lambda: air_armor.counter_battery("3x4-2 towed", "3x4-2 towed disrupted", 3), "disrupted"),
        (lambda: air_armor.demolition(attempts=2), "one attempt"),
        (lambda: air_armor.bridge_strike(20, "artillery", "road"), "military"),
    ],
)
def test_refusals(call, word):
    with pytest.raises(InputError, match=word) as refusal:
        call()
    assert not isinstance(refusal.value, MissingChart)
