"""The map, with what it costs to cross."""

import math
from fractions import Fraction
from typing import Any

import numpy as np

from wargame_stats.board.grid import OFF_MAP, SIDES, opposite
from wargame_stats.board.mapfile import HexMap
from wargame_stats.board.reach import CLOSED
from wargame_stats.engine.position import LAND, MP
from wargame_stats.errors import InputError, spelled, unknown
from wargame_stats.games.classic.loading.schema import OTHERS, PROHIBITED, Settings, fraction
from wargame_stats.games.classic.rules.state import GROUND, MAX_CLASSES
from wargame_stats.jit.rules import Array, Records, records
from wargame_stats.scenario.loader import Loader

USUAL_MOVE = 6
"""The players reckon as if a side's usual unit had so many movement points."""


def hexes_of(hex_map: HexMap, text: str, place: str) -> list[int]:
    """Hex numbers and spans; and names of areas, places and edges, with commas between them."""
    grid, named = hex_map.grid, hex_map.named
    if named.get(spelled(text)):  # a name may have a comma of its own
        return list(dict.fromkeys(named[spelled(text)]))
    found: list[int] = []
    for item in dict.fromkeys(filter(None, map(str.strip, text.replace(";", ",").split(",")))):
        if spelled(item) not in named and not all(map(grid.is_number, item.replace(".", " ").split())):
            raise unknown(f"{place} (or hex numbers)", item, named)
        found += named[spelled(item)] if spelled(item) in named else grid.indexes(item, place)
    if not found:
        raise InputError(f"{place}: names no hex. Give at least one.")
    return list(dict.fromkeys(found))


def for_class(given: Any, name: str, place: str) -> Any:
    if not isinstance(given, dict):
        return given
    if name not in given and OTHERS not in given:
        if not name and given:  # no unit could be read, which is a mistake of its own
            return next(iter(given.values()))
        raise InputError(f"{place}: has nothing for units of mobility '{name}'. Add it, or {OTHERS}.")
    return given.get(name, given.get(OTHERS))


class Costs:
    """Movement costs, in whole parts of a point."""

    def __init__(self, settings: Settings, classes: list[str], loader: Loader) -> None:
        def row(given: Any, *key: str) -> list[Fraction | None]:
            with loader.mistakes.noted():
                found = [for_class(given, name, loader.place(*key)) for name in classes]
                return [None if each == PROHIBITED else fraction(each) for each in found]
            return [Fraction(1)] * len(classes)

        rows = [row(terrain.cost, "terrain", name, "cost") for name, terrain in settings.terrain.items()]
        rows += [row(settings.road.cost, "road", "cost"), row(settings.river.cost, "river", "cost")]
        tolls = fraction(settings.zones.enter), fraction(settings.zones.leave)
        self.per_point = math.lcm(*(each.denominator for row in (*rows, tolls) for each in row if each is not None))
        parts = np.array(
            [[np.inf if each is None else int(each * self.per_point) for each in row] for row in rows], float
        )
        self.terrain, self.road, self.river = parts[:-2], parts[-2], parts[-1]
        self.enter, self.leave = (int(each * self.per_point) for each in tolls)
        most = sum(np.max(each[np.isfinite(each)], initial=0) for each in (parts[:-1], self.river)) + self.leave
        if most >= CLOSED:
            limit = (CLOSED - 1) // self.per_point
            raise InputError(
                f"{loader.place('terrain')}: with such fractions a step may cost {limit} at most. Lower the costs."
            )

    def by_hexside(self, hex_map: HexMap, ground: Records) -> Array:
        """By class, hex and side. A road leads through any terrain and over any river."""
        beyond, entering = hex_map.grid.neighbours, self.terrain[ground["terrain"]].T
        cost = entering[:, beyond] + np.where(hex_map.rivers, self.river[:, None, None], 0)
        cost[~np.isfinite(entering)] = np.inf
        road = self.road[:, None, None]
        cost = np.where(hex_map.roads, np.minimum(cost, road), cost)
        return np.where(np.isfinite(cost) & (beyond != OFF_MAP), cost, CLOSED).astype(np.uint8)

    def entering(self, hex_map: HexMap, ground: Records) -> Array:
        """By hex and class, from off the map."""
        cost = self.terrain[ground["terrain"]]
        cost = np.where(hex_map.roads.any(1, keepdims=True), np.minimum(cost, self.road), cost)
        return np.where(np.isfinite(cost) & hex_map.present[:, None], cost, CLOSED).astype(np.int64)


def lay_ground(hex_map: HexMap, settings: Settings, costs: Costs) -> Records:
    ground = records(len(hex_map.grid), GROUND)
    ground["row"], ground["axial"] = hex_map.grid.row, hex_map.grid.axial
    for number, name in enumerate(settings.terrain):
        ground["terrain"][hex_map.terrain == name] = number
    ground["terrain_type"], ground["rivers"] = ground["terrain"], hex_map.rivers @ (1 << np.arange(SIDES))
    entering = costs.entering(hex_map, ground)
    ground["entering"] = np.pad(entering, ((0, 0), (0, MAX_CLASSES - entering.shape[1])), constant_values=CLOSED)
    open_to = (entering != CLOSED) @ (2 * LAND << np.arange(entering.shape[1]))
    ground["areas"] = open_to + LAND * (open_to > 0)
    return ground


def reckoned_costs(costs: Array, per_point: int, units: Records, neighbours: Array) -> tuple[Array, Array]:
    """For the players, there and back: by side, those of its commonest class, or of any other where that is barred."""
    sides = []
    for side in range(2):
        own = units[(units["side"] == side) & (units["move"] > 0)]
        own = own if len(own) else units
        usual = costs[np.bincount(own["mobility"]).argmax()]
        cost = np.where(usual == CLOSED, costs[np.unique(own["mobility"])].min(0), usual)
        scaled = np.round(cost * (USUAL_MOVE * MP / (per_point * max(np.median(own["move"]), 1)))).clip(1, 100)
        sides.append(np.where(cost == CLOSED, CLOSED, scaled))
    there = np.array(sides, np.uint8)
    back = there[:, neighbours, [opposite(way) for way in range(SIDES)]]
    return there, np.ascontiguousarray(np.where(neighbours == OFF_MAP, CLOSED, back), np.uint8)
