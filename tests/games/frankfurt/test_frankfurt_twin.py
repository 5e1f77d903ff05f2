"""`odds frankfurt` against the brute-force twin, on charts that are unlike the stand-in."""

import inspect
import random
from collections import Counter

import pytest

import wargame_stats
from tests.games.frankfurt import frankfurt_twin as twin
from wargame_stats.games import frankfurt


def flags(rng, **chances):
    return {name: True for name, chance in chances.items() if rng.random() < chance}


def combat_unit(rng, soviet, attacking):
    kind = rng.choice(twin.COMBAT)
    unit = {"kind": kind, "strength": rng.randint(2, 18) if attacking else rng.randint(1, 7)}
    if kind in ("armor", "mech") and rng.random() < 0.6:
        unit["steps"] = rng.randint(1, 2 + soviet)
        if rng.random() < 0.6:
            unit = {"kind": kind, "steps": unit["steps"], "marker": True}
    return unit | (flags(rng, river=0.2, from_clear=0.25) if attacking else {})


def gun(rng, soviet, attack_type):
    unit = {"kind": "artillery", "modifier": rng.randint(2, 3), "hasty_modifier": rng.randint(1, 2)}
    if rng.random() < 0.3 or (soviet and attack_type == "hasty"):
        return unit | {"stacked": True}
    return unit | (flags(rng, other_formation=0.4) if not soviet or attack_type == "assault" else {})


def call_support(rng, units, options, soviet, prefix):
    attack_type = options.get("attack_type")
    if rng.random() < 0.4:
        units.append(gun(rng, soviet, attack_type))
    for _ in range(rng.choice([0, 0, 1, 2])):
        units.append({"kind": "helicopter", "strength": rng.randint(1, 5), "fires": rng.randint(0, 2)})
    for name, most in ("artillery", 3), ("helicopters", 4), ("air", {"hasty": 0, "deliberate": 1}.get(attack_type, 2)):
        if rng.random() < (0.5 if name == "air" else 0.2):
            options[prefix + name] = rng.randint(0, most)


def force(rng, options, soviet, attacking):
    units = [combat_unit(rng, soviet, attacking) for _ in range(rng.randint(1, 2 + attacking))]
    if not attacking and rng.random() < 0.15:  # no combat unit, so nothing is called
        alone = [{"kind": "support", "strength": rng.randint(1, 2)}, {"kind": "artillery", "stacked": True}]
        return rng.choice([alone[:1], alone[1:], [alone[0], gun(rng, True, "hasty")]])
    if rng.random() < 0.1:  # jammed units call for nothing
        options["attacker_jammed" if attacking else "defender_jammed"] = True
        return units
    if len(units) > 1:
        units[0] |= flags(rng, jammed=0.3)
    if not attacking and rng.random() < 0.2:
        units.append({"kind": "support", "strength": rng.randint(0, 2)} | flags(rng, jammed=0.3))
    if "attack_type" in options:  # it sets the limits on support
        call_support(rng, units, options, soviet, "" if attacking else "defending_")
    return units


def situation(seed):
    rng = random.Random(seed)
    options = flags(rng, river=0.1, from_clear=0.15, attacker_blocked=0.2, no_retreat=0.2)
    options |= {"terrain": rng.choice(list(twin.VALUES["terrain"])), "attacker": rng.choice(["soviet", "nato"])}
    options |= {"nato": rng.choice(["us", "us", "west-german"]), "drm": rng.choice([0, 0, -3, 2, 6])}
    if rng.random() < 0.85:
        options["attack_type"] = rng.choice(list(twin.VALUES["attack_type"]))
    if rng.random() < 0.15:
        options["shift"] = rng.choice([-2, -1, 1, 3])
    attackers = force(rng, options, options["attacker"] == "soviet", True)
    defenders = force(rng, options, options["attacker"] == "nato", False)
    if "attack_type" not in options and any(unit["kind"] in ("mech", "infantry") for unit in attackers):
        options["attack_type"] = "deliberate"
    if "marker" not in attackers[0] and rng.random() < 0.2:
        options["kind"] = attackers[0].pop("kind")
    if "river" not in options and not any("river" in unit for unit in attackers):
        options |= flags(rng, minor_river=0.2)
    return attackers, defenders, options


SITUATIONS = [situation(seed) for seed in range(400)]


def test_the_situations_use_every_option_and_key():
    options = {name for *_, given in SITUATIONS for name in given} | {"attackers", "defenders", "crt", "changes"}
    keys = {key for attackers, defenders, _ in SITUATIONS for unit in attackers + defenders for key in unit}
    assert options == set(inspect.signature(frankfurt.Attack).parameters)
    assert keys == set(inspect.signature(frankfurt.Unit).parameters)


@pytest.mark.parametrize("batch", range(8))
def test_joint_outcomes_are_the_twins(own, batch):
    for attackers, defenders, options in SITUATIONS[batch::8]:
        answer = wargame_stats.odds("frankfurt", attackers, defenders, crt=own, **options)
        found = {tuple(outcome): chance for outcome, chance in answer.outcomes.items()}
        assert found == twin.fight(attackers, defenders, options), (attackers, defenders, options)


def test_samples_agree_with_the_twin(own):
    trials = 4000
    for seed, (attackers, defenders, options) in enumerate(SITUATIONS[:40]):
        sample = frankfurt.Attack(attackers, defenders, crt=own, **options).sample(trials, rng=seed)
        counts = Counter(zip(*(figure.tolist() for figure in sample), strict=True))
        exact = twin.fight(attackers, defenders, options)
        assert set(counts) <= set(exact)
        for outcome, chance in exact.items():
            assert abs(counts[outcome] - trials * chance) <= 4.5 * (trials * chance * (1 - chance)) ** 0.5 + 2
