"""`odds leningrad` against the brute-force twin, on charts that are unlike the stand-in."""

import inspect
import random
from collections import Counter

import pytest

import wargame_stats
from tests.games.leningrad import leningrad_twin as twin
from wargame_stats.games import leningrad

KINDS = ["infantry", "armor", "motorized", "anti-tank", "cavalry"]


def flags(rng, **chances):
    return {name: True for name, chance in chances.items() if rng.random() < chance}


def unit(rng, kind, most, **chances):
    made = {"kind": kind, "strength": rng.randint(1, most)} | flags(rng, **chances)
    if kind in KINDS and rng.random() < 0.6:
        made["steps"] = rng.randint(1, 3)
    return made | ({"er": rng.randint(2, 9)} if rng.random() < 0.7 else {})


def led(rng, units):
    """Names a lead unit at times, and always where it is in doubt which is the most efficient."""
    if units and (rng.random() < 0.3 or any("disrupted" in each or "unsupplied" in each for each in units)):
        rng.choice(units)["lead"] = True
    return units


def support(rng, options, prefix, may_command):
    guns = led(rng, [unit(rng, "artillery", 7, halved=0.2) for _ in range(rng.choice([0, 0, 1, 2]))])
    planes = led(rng, [unit(rng, "air", 2) for _ in range(rng.choice([0, 0, 1, 2]))])
    if rng.random() < 0.2:
        options[prefix + "artillery"] = rng.randint(1, 9)
    for name, units in ("artillery", guns), ("air", planes):
        if units and may_command and rng.random() < 0.4:
            options[f"{prefix}{name}_points"] = rng.randint(1, 2)
    return guns + planes


def attacking(rng, options):
    kinds = rng.choices(KINDS, k=rng.randint(1, 3)) + (["armor", "motorized"] if rng.random() < 0.4 else [])
    odd = {"disrupted": 0.1, "unsupplied": 0.1, "halved": 0.15, "engineer": 0.2}
    troops = led(rng, [unit(rng, kind, 7, river=0 if "stream" in options else 0.2, **odd) for kind in kinds])
    troops[0]["strength"] += 1
    options["hexes"] = rng.randint(1, len(troops))
    if options.get("sequence") == "assault" and len(troops) > 1:
        troops[-1] |= flags(rng, inactive=0.5)
    may_command = len(troops) > 2 or "inactive" not in troops[-1]
    if options["hexes"] > 1 and may_command and rng.random() < 0.4:
        options["ground_points"] = rng.randint(1, 2)
    if twin.mobile_allowed(troops, options) and rng.random() < 0.8:
        options["use_table"] = "mobile"
    return troops + support(rng, options, "", may_command)


def defending(rng, options):
    troops = [unit(rng, rng.choice(KINDS), 5, unsupplied=0.15) for _ in range(rng.randint(1, 2))]
    options |= flags(rng, refusal=0.2)
    for each in troops:
        if "refusal" not in options:
            each |= flags(rng, disrupted=0.15)
        elif each["kind"] != "cavalry":
            each["red_box"] = True
    reserves = [unit(rng, rng.choice(KINDS[1:4]), 4, reacting=1, red_box=1) for _ in range(rng.choice([0, 0, 1, 2]))]
    for each in reserves:
        each["points"] = rng.choice([0, 0, 1])
    if "strongpoint" in options and sum(each.get("steps", 2) for each in troops + reserves) > 1 and rng.random() < 0.8:
        options |= {"no_retreat": True, "no_retreat_points": rng.choice([0, 0, 1])}
    return led(rng, troops) + reserves + support(rng, options, "defending_", True)


def situation(seed):
    rng = random.Random(seed)
    options = flags(rng, strongpoint=0.25, stream=0.15) | {"er": rng.randint(3, 8), "defending_er": rng.randint(3, 8)}
    options |= {"terrain": rng.choice(["clear", "clear", *twin.VALUES["terrain"]]), "drm": rng.choice([0, 0, -4, 1])}
    options["weather"] = rng.choice(["clear", "clear", "cloudy", "rain"])
    if rng.random() < 0.9:
        options["sequence"] = rng.choice(["assault", "mobile", "mobile"])
    if rng.random() < 0.15:
        options["shift"] = rng.choice([-2, -1, 1, 3])
    return attacking(rng, options), defending(rng, options), options


SITUATIONS = [situation(seed) for seed in range(320)]


def test_the_situations_use_every_option_and_key():
    options = {name for *_, given in SITUATIONS for name in given} | {"attackers", "defenders", "crt", "changes"}
    keys = {key for attackers, defenders, _ in SITUATIONS for each in attackers + defenders for key in each}
    advice = {"command_points", "defending_command_points", "aim"}
    assert options | advice == set(inspect.signature(leningrad.Attack).parameters)
    assert keys == set(inspect.signature(leningrad.Unit).parameters)


@pytest.mark.parametrize("batch", range(8))
def test_joint_outcomes_are_the_twins(own, batch):
    for attackers, defenders, options in SITUATIONS[batch::8]:
        answer = wargame_stats.odds("leningrad", attackers, defenders, crt=own, **options)
        found = {tuple(outcome): chance for outcome, chance in answer.outcomes.items()}
        assert found == twin.fight(attackers, defenders, options), (attackers, defenders, options)
        assert answer.facts["mobile_allowed"] == twin.mobile_allowed(attackers, options)


def test_samples_agree_with_the_twin(own):
    trials = 4000
    for seed, (attackers, defenders, options) in enumerate(SITUATIONS[:30]):
        sample = leningrad.Attack(attackers, defenders, crt=own, **options).sample(trials, rng=seed)
        counts = Counter(zip(*(figure.tolist() for figure in sample), strict=True))
        exact = twin.fight(attackers, defenders, options)
        assert set(counts) <= set(exact)
        for outcome, chance in exact.items():
            assert abs(counts[outcome] - trials * chance) <= 4.5 * (trials * chance * (1 - chance)) ** 0.5 + 3
