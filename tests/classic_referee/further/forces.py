"""Kinds of unit, their supply, and how they arrive."""

from ..scenarios import SIDES
from .draft import BOTH

EDGES = {"red": "west edge", "blue": "east edge"}


def guns(draft):
    rng = draft.rng
    for side in SIDES * rng.randint(1, 3):
        columns = {"attack": rng.choice([0, 2, 3, 4]), "defense": rng.randint(1, 3), "range": rng.randint(2, 5)}
        columns |= draft.some(0.7, barrage=[3, 5, 8], protective_fire=[1, 3], steps=[1, 2])
        draft.add_unit(side, "gun", **columns, **draft.some(0.3, shots=[1, 2]))
    codes = sorted({code for row in draft.table["rows"].values() for code in row})
    fire = draft.some(0.5, in_zone=[False], most_guns=[1, 1, 2], several_hexes=[True], against_bombardment=[True])
    draft.add("fire", fire | draft.some(0.4, displaced=[True], retreat_after=[codes[::2]]))
    draft.legend["situations"] |= draft.some(0.5, bombardment=[{"convert": {"DE": "DS", "DR": "NE"}, "shift": -1}])


def leaders(draft):
    for side in SIDES * draft.rng.randint(1, 2):
        row = draft.add_unit(side, "leader", attack=0, defense=draft.rng.choice([0, 0, 1]))
        row |= {"command": draft.rng.randint(2, 4)} | draft.some(0.4, formation=[""])


def stores(draft):
    for side in draft.rng.choice([SIDES, SIDES, SIDES[:1]]) * 2:
        draft.add_unit(side, "store", attack=0, defense=0)
    terms = {"units": "store", "range": draft.rng.randint(2, 4)} | draft.some(0.7, unfed_attack=[0.5], captured=[True])
    draft.add(
        "stores", terms | ({"unfed_column": draft.labels()[1]} if draft.labels() and draft.rng.random() < 0.6 else {})
    )


def untried(draft):
    for side in draft.rng.sample(SIDES, draft.rng.randint(1, 2)):
        steps = draft.rng.randint(1, 2)
        for _ in range(3):
            strengths = {"attack": draft.rng.randint(0, 8), "defense": draft.rng.randint(1, 7), "steps": steps}
            draft.add_unit(side, "levy", untried=f"{side}s", **strengths)


def lines(draft):
    routes = ["road"] * bool(draft.map["roads"]) + list(draft.map["routes"])
    for number, side in enumerate(SIDES + SIDES[:1]):
        sources = [{"sources": EDGES[side]}, {"from_units": f"{side} A"}]
        terms = {"units": draft.units(side)} | draft.rng.choice([*sources, sources[0] | sources[1]])
        terms |= draft.some(0.8, length=[1, 2, 4])
        if routes and draft.rng.random() < 0.6:
            terms |= {"along": draft.rng.sample(routes, min(2, len(routes)))} | draft.some(0.5, keeps=[True])
        draft.add("lines", {f"line{number}": terms})
        draft.sides[side] |= draft.some(0.4, needs_no_supply=[f"{side} camp"])
    draft.add("zones", draft.some(0.4, friends_negate=["supply", "retreats"]))
    draft.add("supply", draft.some(0.6, patience=[1, 2]))


def arrivals(draft):
    rng, clear = draft.rng, [hex for hex, name in draft.map["terrain"].items() if name == "clear"]
    for side in SIDES:
        place = draft.hexes(2, draft.map["areas"][f"{side} camp"])
        draft.add_unit(
            side,
            "column",
            attack=3,
            place=place,
            turn=rng.randint(1, 2),
            count=3,
            **draft.some(0.4, when=[draft.test()]),
        )
        draft.add_unit(
            side, "para", attack=3, place=draft.hexes(rng.randint(1, 2), clear), turn=rng.randint(1, 3), drop="yes"
        )
    terms = draft.some(0.5, may_wait=[draft.units()], in_zone=[False], queue=[True], drop_move=[1, 2])
    draft.add("arrivals", terms | draft.some(0.25, empty=[True]))


def ports(draft):
    for side in SIDES:
        hexes = draft.hexes(3, draft.map["areas"][f"{side} camp"]) + " " + draft.hexes(1)
        draft.sides[side]["ports"] = hexes
        draft.add_unit(side, "marine", attack=4, place=hexes, turn=draft.rng.randint(1, 3))
    draft.add("arrivals", draft.some(0.7, garrison=BOTH, by_sea=[True]))


def replacements(draft):
    rng = draft.rng
    draft.add("replacements", terms := draft.some(0.5, in_zone=[True], once=[True], placed=[True]))
    for side in SIDES:
        draft.sides[side] |= {"rebuild_at": rng.choice([EDGES[side], f"{side} camp"])}
        draft.sides[side] |= draft.some(0.7 * ("placed" in terms), rebuild_in=[draft.hexes(6)])
        draft.add_unit(side, "cadre", attack=7, steps=3, start_steps=rng.randint(1, 2))
        draft.add_unit(side, "cadre", attack=4, steps=2, start_steps=0, turn=rng.randint(0, 2), place="")
        pool = {"side": side, "points": rng.choice([1, 3, [1, 4]]), "rebuilds": draft.units(side)}
        draft.add("pools", {f"{side}-men": pool | draft.some(0.5, cost=["factor"], saved=[True]) | draft.when(0.2)})
