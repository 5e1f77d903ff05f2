"""Random combat tables and legends, for scenarios.py."""

from fractions import Fraction

from .chart import possible_rolls

COLUMNS = {
    "ratio": [[-2, -1, 0, 1, 2, 3], [-1, 0, Fraction(1, 2), 1, 2, 4], [0, 1, 2, 3]],
    "differential": [[-4, -2, 0, 1, 3, 6], [(-3, -2), (-1, 0), (1, 2), (3, 5), (6, 8)]],
    "percentage": [[50, 100, 150, 200, 300], [(50, 99), (100, 149), (150, 249), (250, 399)]],
    "firepower": [[2, 4, 6, 9, 12], [(1, 2), (3, 5), (6, 9), (10, 14)]],
}
RESULTS = {
    "AE": {"attacker_loses": "all"},
    "A2": {"attacker_loses": 2, "attacker_retreats": 2},
    "A1": {"attacker_loses": 1},
    "AS": {"attacker_state": "shaken"},
    "AR": {"attacker_retreats": 1},
    "A3": {"attacker_retreats": 3, "attacker_state": "pinned"},
    "NE": {},
    "BS": {"attacker_state": "shaken", "defender_state": "shaken"},
    "BR": {"attacker_retreats": 1, "defender_retreats": 1},
    "BL": {"attacker_loses": 1, "defender_loses": 1},
    "AX": {"attacker_loses": 1, "defender_loses": "match"},
    "EX": {"attacker_loses": "match", "defender_loses": "all"},
    "HX": {"attacker_loses": "match", "defender_loses": 2, "defender_retreats": 1},
    "DS": {"defender_state": "shaken"},
    "DP": {"defender_state": "pinned", "defender_retreats": 1},
    "DR": {"defender_retreats": 1},
    "R2": {"defender_retreats": 2},
    "R3": {"defender_retreats": 3},
    "D1": {"defender_loses": 1, "defender_state": "shaken"},
    "D3": {"defender_loses": 3, "defender_retreats": 2},
    "DE": {"defender_loses": "all"},
}


def some(rng, chance, **choices):
    """Each key with that chance, so that defaults are tried too."""
    return {key: rng.choice(values) for key, values in choices.items() if rng.random() < chance}


def draw_table(rng):
    kind, dice = rng.choice(["ratio", *COLUMNS]), rng.choice(["1d6", "2d6"])
    spans = [each if isinstance(each, tuple) else (each, each) for each in rng.choice(COLUMNS[kind])]
    headings = {"": spans}
    if kind != "firepower" and rng.random() < 0.25:
        step = 50 if kind == "percentage" else 1
        headings = {"clear": spans, "town": [(low + step, high + step) for low, high in spans]}
    rolls, codes = possible_rolls(dice), list(RESULTS)

    def cell(row, column):
        middle = (row / len(rolls) + column / len(spans)) / 2 * len(codes) + 3
        return codes[round(middle + rng.uniform(-6, 6)) % len(codes)]

    rows = {roll: [cell(row, column) for column in range(len(spans))] for row, roll in enumerate(rolls)}
    return {"kind": kind, "dice": dice, "headings": headings, "rows": rows}


def draw_legend(rng, table, terrains):
    legend = {"dice": table["dice"], "columns": table["kind"], "better_roll": "high", "results": RESULTS}
    above = ["end-column", {"result": "DE"}, {"drm": 1}, "no-attack"]
    roundings = ["defender", "attacker", "nearest"]
    if table["kind"] == "ratio":
        above.append({"result": "D3", "from": "8:1"})
        roundings.append("nearest-whole")
    legend |= some(rng, 0.8, losses=["steps", "units", "factors"], rounding=roundings, above=above)
    legend |= some(rng, 0.8, below=["end-column", "no-attack", {"result": "A2"}, {"drm": -2}])
    legend |= some(rng, 0.3, shifts_leave=[True], drm_limit=[1, 2])
    legend["states"] = {name: draw_state(rng) for name in ("shaken", "pinned")}
    conversions = [{"DR": "NE", "R2": "DR", "DS": "AS"}, {"DR": "DE", "NE": "BL", "DE": "D1", "BS": "EX"}]
    names = rng.sample(terrains, rng.randint(0, 3)) + rng.sample(["river", "surrounded"], rng.randint(0, 2))
    legend["situations"] = {
        name: {"convert": rng.choice(conversions)} | some(rng, 0.5, shift=[-1, 1], drm=[-1, 1])
        for name in rng.sample(names, len(names))
    }
    return legend


def draw_state(rng):
    again = ["DE", "A2", "R2", "DP", "BL", "D1"]
    return some(rng, 0.75, attack=[0.5, 0, 0.25, 1.5], defense=[0.5, 0.75], turns=[0, 1, 2], again=again)
