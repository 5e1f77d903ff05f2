"""Tallies, conditions and endings."""

from ..scenarios import POINTS, SIDES
from .draft import BOTH


def tallies(draft):
    rng, pers = draft.rng, ["unit", "step", "factor"]
    on_map = draft.some(0.8, per=[*pers, "hex"]) | draft.some(0.4, hexes=["red land"], supplied=BOTH, in_zone=BOTH)
    counts = {
        "fallen": {"count": "lost", "units": draft.units()} | draft.some(0.8, per=pers),
        "gone": {"count": "exited", "units": draft.units()} | draft.some(0.8, per=pers),
        "present": {"count": "on-map", "units": draft.units()} | on_map,
        "towns": {"count": "held", "side": rng.choice(SIDES), "hexes": draft.hexes(3)},
    }
    draft.add("tallies", counts)
    draft.tests += ["fallen >= 2", "fallen == 1", "gone > 0", "present <= 3", "towns >= 2", "present > 2 * fallen"]
    for side, key in ((side, key) for side in SIDES for key in ("objectives", "each_turn") if rng.random() < 0.3):
        draft.sides[side].setdefault(key, {})[rng.choice(list(counts))] = rng.choice(POINTS)


def conditions(draft):
    for name in ("broken", "eager", "weary"):
        terms = {"when": draft.test()} | draft.some(0.35, turns=["2..3"], for_good=[True], for_phases=[1, 2, 3])
        draft.add("conditions", {name: terms if len(terms) > 1 else terms["when"]})
        draft.tests += [name] * 2


def endings(draft):
    """None holds early, so that there is a game."""
    draft.settings["victory"] = [
        {"name": name, "winner": draft.rng.choice([*SIDES, "draw"]), "when": draft.test(), "turns": "3..4"}
        | draft.some(0.7, at=["turn", "end"])
        for name in ("Collapse", "Truce")
    ]
    if "tallies" in draft.settings:
        draft.settings["victory"].append(
            {"name": "Bled white", "winner": "draw", "when": "fallen >= 4", "turns": "2..4"}
        )
