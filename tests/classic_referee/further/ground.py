"""Terrain, routes and hexsides."""

from itertools import pairwise

from ..board import between
from ..scenarios import SIDES, by_mobility, draw_road
from .draft import BOTH, MODIFIERS, MULTIPLIERS


def terrain(draft):
    for name in ("woods", "hills", "marsh", "town"):
        draft.settings["terrain"][name] |= draft.some(0.35, halts=[True], zones=[False], blocks_sight=[True])
    draft.add("movement", draft.some(0.6, leaves_prohibited=[True]))


def routes(draft):
    rng, kinds = draft.rng, {"trail": draft.some(0.8, cost=by_mobility(draft.rng, [1, 0.5, 1, "prohibited"]))}
    kinds["rail"] = draft.some(0.8, cost=[0.5, "1/3"], reserved=[True])
    rng.choice([*kinds.values(), draft.settings["road"]]).update(draft.some(0.7, bonus=[1, 2]))
    draft.add("routes", kinds)
    draft.map["routes"] = {name: [draw_road(rng, draft.grid) for _ in range(rng.randint(1, 3))] for name in kinds}


def every_hexside(draft):
    return [(hex, other) for hex, around in draft.grid.around.items() for other in around if hex < other]


def hexsides(draft):
    for name in ("stream", "ridge"):
        terms = draft.some(0.7, cost=by_mobility(draft.rng, [1, 0.5, "prohibited"]))
        terms |= draft.some(0.3, attack=[0.5], defense=MULTIPLIERS, shift=MODIFIERS, drm=MODIFIERS)
        terms |= draft.some(0.3, zones=BOTH, supply=BOTH, attacks=BOTH, retreats=[False], blocks_sight=[True])
        terms |= draft.some(0.8 * ("town" in draft.table["headings"]), heading=["town", "town", "clear"])
        draft.add("hexsides", {name: terms})
        draft.map["hexsides"][name] = draft.rng.sample(every_hexside(draft), 25)
        if draft.rng.random() < 0.3:
            draft.legend["situations"][name] = {"convert": {"DR": "NE"}, "drm": -1}
    draft.settings["river"] |= draft.some(0.25, zones=BOTH, supply=BOTH, attacks=BOTH, retreats=[False])
    for name, key, under in (("ford", "cancels", "stream"), ("ferry", "crosses", "ridge")):
        draft.add("hexsides", {name: {key: [under, "river"]} | draft.some(0.5, cost=[1])})
        draft.map["hexsides"][name] = draft.rng.sample(draft.map["hexsides"][under] + draft.map["rivers"][:10], 8)


def bridges(draft):
    """They cross the river, by a road where there is one. The log tells them apart by their first hexes."""
    rng, paved = draft.rng, [between(*pair) for road in draft.map["roads"] for pair in pairwise(road)]
    sites = list(dict(rng.sample(every_hexside(draft), 6) + rng.sample(paved, min(len(paved), 4))).items())
    draft.map["rivers"] = sorted({*draft.map["rivers"], *sites})
    for name, side, own in zip(("bridge", "span"), SIDES, (sites[::2], sites[1::2]), strict=True):
        dice = rng.choice([{"rolls": "1..4"}, {"rolls": "2..8", "dice": "2d6"}])
        demolition = {"side": side} | dice | draft.some(0.7, repaired_by=[draft.units()])
        draft.add("hexsides", {name: {rng.choice(["cancels", "crosses"]): ["river"], "demolition": demolition}})
        draft.map["hexsides"][name] = own
