from collections import Counter
from dataclasses import fields
from math import sqrt

import pytest

import wargame_stats
from tests.games.air_armor.situations import FIRES, OPERATIONS, deal
from tests.games.air_armor.twin import Twin
from wargame_stats.games import air_armor

COUNTS = dict.fromkeys(FIRES, 30) | {"hasty": 90, "assault": 70, "overrun": 45, "close-attack": 45}


def odds(situation, crt=None):
    attackers, defenders, options = situation
    return wargame_stats.odds("air-armor", attackers, defenders, crt=crt, **options)


@pytest.mark.parametrize("kind", COUNTS)
def test_every_joint_outcome_has_the_twins_chance(kind, folders):
    for seed in range(COUNTS[kind]):
        situation, (chart, folder) = deal(kind, seed), folders[("RISING", "FALLING")[seed % 2]]
        found = {tuple(outcome): chance for outcome, chance in odds(situation, folder).outcomes.items()}
        assert found == Twin(*situation, chart).odds(), situation


def test_the_situations_use_every_option_and_key():
    dealt = [deal(kind, seed) for kind, count in COUNTS.items() for seed in range(count)]
    units = [unit for attackers, defenders, _ in dealt for unit in attackers + defenders]
    options = {each.name for each in fields(air_armor.Attack)} - {"attackers", "defenders", "crt", "changes"}
    assert {name for *_, given in dealt for name in given} == options
    assert {key for unit in units for key in unit} == {each.name for each in fields(air_armor.Unit)} - {"improved"}
    assert len({unit["kind"] for unit in units}) == 11
    assert {unit.get("role") for unit in units} == {None, "support", "flank", "reacting", "blocking"}


@pytest.mark.parametrize("kind", COUNTS)
def test_samples_follow_the_twin(kind, folders):
    (chart, folder), trials = folders["RISING"], 8000
    for seed in range(4):
        attackers, defenders, options = situation = deal(kind, seed)
        sample = wargame_stats.situation("air-armor", attackers, defenders, crt=folder, **options).sample(trials, seed)
        counts, exact = Counter(zip(*(each.tolist() for each in sample), strict=True)), Twin(*situation, chart).odds()
        assert set(counts) <= set(exact)
        for outcome, chance in exact.items():
            assert abs(counts[outcome] - trials * chance) <= 4.5 * sqrt(trials * chance * (1 - chance)) + 2, situation


@pytest.mark.parametrize("kind", [*FIRES, *OPERATIONS])
def test_bounds_hold_under_every_chart(kind, folders):
    names = ("hits", "attacker_losses", "defender_losses")[kind in OPERATIONS :]
    for seed in range(100, 108):
        answer = odds(situation := deal(kind, seed))
        assert answer.outcomes is None
        assert "defender_losses" in answer.bounds
        for chart, _ in folders.values():
            # The rules give the threshold for mines and the engineers' cover, and bounds take them as known.
            if chart["mines"] == 1:
                for outcome in Twin(*situation, chart).odds():
                    for name, value in zip(names, outcome, strict=False):
                        least, most = answer.bounds.get(name, (0, 0))
                        assert least <= value <= most, (name, situation)
