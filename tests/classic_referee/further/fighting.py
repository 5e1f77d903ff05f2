"""Support, and the further rules of combat."""

from ..scenarios import SIDES
from .draft import MODIFIERS


def pools(draft):
    rng, tallies = draft.rng, list(draft.settings.get("tallies", ())) or ["turn"]
    for name, side in zip(("red-air", "blue-air", "shells"), (*SIDES, rng.choice(SIDES)), strict=True):
        terms = {"side": side, "points": rng.choice([1, 2, 3, [3, 0, 2]])} | draft.when(0.2)
        terms |= rng.choice([{"attack": 2}, {"attack": 1, "defense": 1}, {"shift": 1}, {"defense": 2}, {"drm": 1}])
        terms |= draft.some(0.15, shift_against=[-1], drm_against=[-1])
        terms |= draft.some(0.3, wear=["1/2", 1], losses=[{rng.choice(tallies): "1/2"}], saved=[True], most=[1, 2])
        terms |= draft.some(0.3, gains=[[{"points": 2, "when": draft.test()}, {"points": 1, "turns": "2..3"}]])
        terms |= {"near": draft.units(side), "within": rng.randint(1, 3)} if rng.random() < 0.3 else {}
        draft.add("pools", {name: terms})
    draft.tests += ["red-air > 0", "shells >= 2"]
    for event in draft.settings["events"].values():
        event |= draft.some(0.6, add=[{"red-air": 1, "blue-air": "-1/2"}, {rng.choice(tallies): -1}])


def combat(draft):
    terms = draft.some(0.4, anywhere=[True], duty=["zones"], exchange=["multiplied"], weaker_loses_all=[True])
    draft.add("combat", terms | draft.some(0.7, order=["free", "one-by-one"]) | draft.some(0.3, lower_odds=[True]))


def return_fire(draft):
    if draft.table["kind"] == "firepower":
        when = draft.rng.choice(["at-once", "defender-first", "attacker-first"])
        draft.legend["return_fire"] = draft.rng.choice([when, {"when": when} | draft.some(0.7, drm=[1], shift=[-1])])
        for situation in draft.legend["situations"].values():
            situation |= draft.some(0.4, defending_shift=MODIFIERS, defending_drm=MODIFIERS)


def retreats(draft):
    draft.add("retreats", draft.some(0.4, steered_by=["enemy"], bends=[True], further=[True]))
    if draft.rng.random() < 0.6:  # every hex with a unit is then full
        draft.add("retreats", {"displace": True})
        for side in SIDES:
            draft.sides[side]["stacking"] = 1
        for row in draft.rows:
            row.pop("size", None)


def advances(draft):
    draft.add("advances", draft.some(0.6, defenders=[True], along_retreat=[True]))
    draft.add("advances", draft.some(0.3, into=[["clear", "town"], ["woods", "clear"]], most=[1, 2]))


def overruns(draft):
    terms = {"units": draft.rng.choice(["all", "horse or wheel", draft.units()]), "cost": draft.rng.randint(1, 2)}
    terms |= draft.some(0.4, shift=MODIFIERS, together=[True], moves_on=[False], attacks_again=[False])
    draft.add("overruns", terms | (draft.some(0.5, least=[*draft.labels()[1:3], "above"]) if draft.labels() else {}))
    draft.legend["situations"] |= draft.some(0.5, overrun=[{"convert": {"DS": "DR", "NE": "AR"}, "drm": 1}])
