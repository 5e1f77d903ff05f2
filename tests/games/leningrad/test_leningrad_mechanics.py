"""Each step of the sequence of combat, against values worked out from it."""

from collections import Counter
from fractions import Fraction as F
from itertools import product

import numpy as np
import pytest

import wargame_stats
from tests.games.leningrad import leningrad_twin as twin
from wargame_stats import chances, odds
from wargame_stats.games import leningrad

EVEN = {"er": 5, "defending_er": 5}


def modifiers(attackers, defenders=4, **options):
    return odds("leningrad", attackers, defenders, **EVEN | options).facts["modifiers"]


@pytest.mark.parametrize(
    ("attack", "column"), [(39, "3:1"), (40, "4:1"), (10, "1:1"), (9, "1:2"), (5, "1:2"), (4, "1:3")]
)
def test_odds_are_rounded_for_the_defender_as_3_9_to_1_is_3_to_1(attack, column):
    assert odds("leningrad", attack, 10).facts["column"] == column


def test_the_two_orders_of_rounding():
    assert leningrad.attack_strength([[3, 3, 3], [1, 1, 5]], [True, True, False]).tolist() == [6, 6]
    assert leningrad.artillery_strength([3, 3, 1], [[0], [1], [2]]).tolist() == [7, 3, 3]


def test_an_efficiency_check_is_a_roll_of_1_to_10_at_or_under_the_rating():
    for er, drm in product(range(1, 11), (-3, 0, 2)):
        found = chances("leningrad", "er-check", er=er, drm=drm).get((True,), 0)
        assert found == F(min(max(er - drm, 0), 10), 10)
    assert leningrad.er_check([2, 6], [0, 1]).sample(20_000, 1).passed.mean(0) == pytest.approx([0.2, 0.5], abs=0.015)


@pytest.mark.parametrize(
    ("given", "rolls"),
    [
        ({}, {7: 6, 3: 3, 0: 1}),
        ({"drm": 2}, {7: 4, 3: 3, 0: 3}),
        ({"drm": -1}, {7: 7, 3: 3}),
        ({"halved": True}, {3: 6, 1: 3, 0: 1}),
        ({"ground": 4}, {4: 6, 3: 3, 0: 1}),
        ({"strength": 1}, {1: 9, 0: 1}),
        ({"er": 10}, {7: 10}),
    ],
)
def test_step_7_artillery_support(given, rolls):
    found = chances("leningrad", "artillery-support", **{"strength": 7, "er": 6} | given)
    assert dict(found) == {(support,): F(count, 10) for support, count in rolls.items()}


def test_step_7_on_arrays():
    found = leningrad.artillery_support([7, 7], 6, halved=[False, True]).sample(20_000, rng=1).support
    assert found.mean(axis=0) == pytest.approx([5.1, 2.1], abs=0.07)


def test_steps_7_and_8_give_the_column_and_modifier_with_no_chart():
    given = {"er": 6, "defending_er": 5, "hexes": 2}
    guns, ground = {("4:1", 17): 6, ("3:1", 14): 3, ("3:1", 12): 1}, {-1: 6, 1: 4}
    expected = {
        (column, drm, attack, 4, False): F(first * second, 100)
        for ((column, attack), first), (drm, second) in product(guns.items(), ground.items())
    }
    assert dict(odds("leningrad", "12 + 5 artillery", 4, **given).before) == expected
    sample = leningrad.Attack("12 + 5 artillery", 4, **given).sample_before(20_000, rng=1)
    assert ((sample.column == "4:1") & (sample.drm == 1)).mean() == pytest.approx(0.24, abs=0.015)


def test_step_4_no_retreat_adds_1_and_counts_disruption_and_supply():
    given = {"strongpoint": True, "no_retreat": True, "changes": {"modifiers.strongpoint": 2}}
    before = odds("leningrad", 8, "4 disrupted unsupplied", er=4, defending_er=7, **given).before
    assert {(each.drm, each.no_retreat): chance for each, chance in before.items()} == {
        (3, True): F(4, 10),
        (2, False): F(6, 10),
    }


def test_step_10_disruption_and_supply_add_up():
    assert modifiers("8 disrupted unsupplied") == {"efficiency": 3}
    assert modifiers(8, "4 disrupted") == {"efficiency": -2}


@pytest.mark.parametrize(
    ("attackers", "defenders", "options"),
    [
        ("8 armor + 4", 4, {}),
        ("8 armor disrupted + 4 motorized", 4, {}),
        ("8 armor + 4 motorized river", 4, {}),
        *(("8 armor + 4 motorized", f"4 {kind}", {}) for kind in ("armor", "anti-tank")),
        *(
            ("8 armor + 4 motorized", 4, options)
            for options in ({"terrain": "swamp"}, {"terrain": "town"}, {"strongpoint": True}, {"weather": "rain"})
        ),
    ],
)
def test_step_11_what_cancels_combined_arms(attackers, defenders, options):
    assert modifiers("8 armor + 4 motorized")["combined arms"] == -1
    assert "combined arms" not in modifiers(attackers, defenders, **options)


def test_step_12_needs_a_stream_strongpoint_or_town():
    for options in {"stream": True}, {"strongpoint": True}, {"terrain": "town", "stream": True}:
        assert modifiers("8 engineer", **options)["engineer"] == -1
    assert "engineer" not in modifiers("8 engineer", terrain="hill")


def test_the_lead_gun_is_chosen_by_its_printed_rating():
    checks = odds("leningrad", "8 + 2 artillery er=6 + 2 artillery er=7 disrupted", 4).facts["checks"]
    assert checks["artillery"].startswith("passes 70%")


def test_the_order_of_the_units_does_not_choose_the_lead():
    for units in "4 er=5 + 4 er=7 disrupted", "4 er=7 disrupted + 4 er=5":
        assert odds("leningrad", units, "4 er=5").facts["checks"]["ground"].startswith("passes 70%")


@pytest.mark.parametrize("table", twin.TABLES)
def test_combat_reads_both_ends_of_every_column(own, table):
    attack = np.array([max(60 * ratio + step, 1) for ratio in twin.COLUMNS[table].values() for step in (-1, 0)], int)
    columns = [twin.column_of(each, 60, {"use_table": table}) for each in attack.tolist()]
    found = leningrad.combat(attack, 60, np.ones((4000, 1), int), table=table, crt=own, rng=1)
    after = leningrad.aftermath(found, 2, 3, no_retreat=True)
    for at, column in enumerate(columns):
        counts = Counter(zip(*(figure[:, at].tolist() for figure in after), strict=True))
        rolls = Counter(twin.aftermath(twin.TABLES[table][column, die + 1], 2, 3, True) for die in twin.DIE)
        assert counts == pytest.approx({outcome: 400 * count for outcome, count in rolls.items()}, abs=120)


def test_a_side_cannot_have_negative_steps():
    with pytest.raises(wargame_stats.InputError, match="defenders"):
        leningrad.aftermath(leningrad.combat(8, 4, crt="stand-in"), 2, -1)


ATTACKERS = [{"strength": 9}, {"strength": 7, "kind": "artillery"}, {"strength": 1, "kind": "air"}]


def figures(attackers, defenders, options):
    outcomes = twin.fight(attackers, defenders, options).items()
    return sum(chance * each[-1] for each, chance in outcomes), sum(p * (each[4] - each[3]) for each, p in outcomes)


@pytest.mark.parametrize(("aim", "by"), [("takes-hex", 0), ("net-losses", 1)])
def test_the_attackers_advice_ranks_every_placing(own, aim, by):
    options, defenders = EVEN | {"hexes": 2}, [{"strength": 4}]
    advice = odds("leningrad", ATTACKERS, defenders, crt=own, command_points=2, air_points=1, aim=aim, **options).advice
    placings = [(row["air"], row["artillery"], row["ground"]) for row in advice]
    assert sorted(placings) == [way for way in product(range(3), repeat=3) if sum(way) == 2]
    expected = [
        figures(
            ATTACKERS, defenders, options | {"air_points": air + 1, "artillery_points": guns, "ground_points": rest}
        )
        for air, guns, rest in placings
    ]
    assert [(row["takes_hex"], row["defender_losses"] - row["attacker_losses"]) for row in advice] == expected
    assert expected == sorted(expected, key=lambda each: -each[by])


def test_the_defenders_advice_puts_his_best_first(own):
    options = EVEN | {"strongpoint": True, "no_retreat": True, "defending_artillery": 3}

    def defenders(points):
        return [{"strength": 3}, {"strength": 3, "kind": "motorized", "reacting": True, "points": points}]

    advice = odds("leningrad", ATTACKERS, defenders(0), crt=own, defending_command_points=1, **options).advice
    assert len(advice) == 3
    for row in advice:
        placed = {"no_retreat_points": row["no retreat"], "defending_artillery_points": row["defending artillery"]}
        assert row["takes_hex"] == figures(ATTACKERS, defenders(row["reaction 1"]), options | placed)[0]
    assert advice[0]["takes_hex"] < advice[-1]["takes_hex"]


def test_points_are_shared_as_the_best_of_all_ways():
    given = {"er": 4, "defending_er": 4, "hexes": 2, "crt": "stand-in"}

    def worth(guns, ground, other):
        first = odds("leningrad", "12 + 12 artillery", [4], artillery_points=guns, ground_points=ground, **given)
        second = odds("leningrad", [9], [3], ground_points=other, **given)
        return first.expected["takes_hex"] + second.expected["takes_hex"]

    attacks = [leningrad.Attack("12 + 12 artillery", 4, **given), leningrad.Attack(9, 3, **given)]
    first, second = leningrad.share_points(attacks, 2)
    best = max(worth(*way) for way in product(range(3), repeat=3) if sum(way) == 2)
    assert worth(first["artillery"], first["ground"], second["ground"]) == best
