"""Phases, and the effects that may name them."""

from ..scenarios import SIDES
from .draft import BOTH, FORMATIONS, MODIFIERS, MULTIPLIERS


def phases(draft):
    rng, has_guns = draft.rng, "fire" in draft.settings
    core = [{"do": "move", "name": "march"}, {"do": "combat", "name": "assault"}]
    core[1:1] = [{"do": "bombard"}] * (has_guns and rng.random() < 0.6)
    further = [
        {"do": "move", "name": "exploit", "units": "horse or wheel"},
        {"do": "combat", "name": "counter", "side": rng.choice(SIDES)},
        *({"do": "move", "name": "transport", "along": name} for name in draft.map["routes"]),
    ]
    if rng.random() < 0.4:
        core = [activations(draft, core)]
    last = [each | draft.when(0.3) for each in rng.sample(further, rng.randint(1, 2))]
    last += [{"do": "attrition"}] * draft.settings["supply"].get("attrition", False)
    draft.settings["phases"] = [{"do": "replacements"}, *core, *last]


def activations(draft, core):
    formations = draft.rng.sample([*FORMATIONS["red"], *FORMATIONS["blue"]], draft.rng.randint(3, 4))
    terms = draft.some(0.7, order=["chits", "in-turn", "in-turn"], phases=[core]) | draft.some(0.3, count=[2, 3])
    return {"do": "activations", "formations": formations} | terms | draft.when(0.15)


def effects(draft):
    for number in range(draft.rng.randint(2, 5)):
        terms = draft.some(0.7, units=[draft.units()]) | draft.when(0.3) | draft.some(0.15, supplied=BOTH)
        terms |= draft.some(0.5 * any("command" in row for row in draft.rows), commanded=BOTH)
        if names := [each["name"] for each in draft.settings.get("phases", ()) if "name" in each]:
            terms |= draft.some(0.3, phases=[draft.rng.sample(names, min(2, len(names)))])
        draft.add("effects", {f"effect{number}": terms | (on_moves if number % 3 == 1 else on_battles)(draft)})


def on_moves(draft):
    gifts = {"move": [0, 0.5, 0.5, 1.5], "extra_move": [-1, 1, 2], "most_hexes": [1, 2]}
    return {key: draft.rng.choice(gifts[key]) for key in draft.rng.sample(list(gifts), draft.rng.randint(1, 2))}


def on_battles(draft):
    gifts = dict.fromkeys(("shift", "drm", "shift_against", "drm_against"), MODIFIERS)
    gifts |= {"attack": [0, *MULTIPLIERS], "defense": MULTIPLIERS, "shorter_retreat": [1, 2]}
    terms = {key: draft.rng.choice(gifts[key]) for key in draft.rng.sample(list(gifts), 2)}
    crossings = ["river", *(name for name in draft.map["hexsides"] if name in ("stream", "ridge"))]
    terms |= draft.some(0.15, terrain=[["clear"], ["town", "woods"]], hexes=["red land"])
    if "shorter_retreat" in terms:
        return terms
    terms |= draft.some(0.25, across=[crossings])
    return terms | draft.some(0.2, **{key: [draft.units()] for key in ("against", "with")})
