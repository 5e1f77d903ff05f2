"""The map, with what it costs to cross."""

import math
import re
from collections.abc import Mapping
from fractions import Fraction
from itertools import chain
from typing import Any

import numpy as np

from wargame_stats.board.grid import OFF_MAP, SIDES, opposite
from wargame_stats.board.mapfile import HexMap
from wargame_stats.board.reach import CLOSED
from wargame_stats.engine.position import LAND, MP
from wargame_stats.errors import InputError, spelled, unknown
from wargame_stats.games.classic.loading.further import Hexside, Route
from wargame_stats.games.classic.loading.schema import Settings
from wargame_stats.games.classic.loading.values import OTHERS, PROHIBITED, fraction
from wargame_stats.games.classic.rules.tables import GROUND, MAX_CLASSES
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
            ends = [end.strip() for end in re.split("[-\u2013]", item)]
            if len(ends) == 2 and all(map(grid.is_number, ends)):
                raise InputError(f"{place}: '{item}' is no span of hexes. Write {ends[0]}..{ends[1]}.")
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


def hexsides_of(settings: Settings) -> dict[str, Hexside]:
    """Every kind, with the river last."""
    return {**settings.hexsides, "river": settings.river}


def routes_of(settings: Settings) -> dict[str, Route]:
    """Every kind, with the road first."""
    return {"road": settings.road, **settings.routes}


def costs_by_key(settings: Settings) -> dict[tuple[str, ...], Any]:
    """Each cost of movement, by the key of its table."""
    found = {("road",): settings.road.cost, ("river",): settings.river.cost}
    tables = ("terrain", "routes", "hexsides")
    return found | {(table, name): each.cost for table in tables for name, each in getattr(settings, table).items()}


class Costs:
    """Movement costs by class, in whole parts of a point."""

    def __init__(self, settings: Settings, classes: list[str], loader: Loader) -> None:
        def row(given: Any, *key: str) -> list[Fraction | None]:
            with loader.mistakes.noted():
                found = [for_class(given, name, loader.place(*key)) for name in classes]
                return [None if each == PROHIBITED else fraction(each) for each in found]
            return [Fraction(1)] * len(classes)

        rows = {key: row(given, *key, "cost") for key, given in costs_by_key(settings).items()}
        tolls = [fraction(each) for each in (settings.zones.enter, settings.zones.leave)]
        fractions = [*tolls, fraction(settings.overruns.cost if settings.overruns else 0), *chain(*rows.values())]
        self.settings, self.per_point = (
            settings,
            math.lcm(*(each.denominator for each in fractions if each is not None)),
        )
        parts = {
            key: np.array([np.inf if each is None else each * self.per_point for each in row], float)
            for key, row in rows.items()
        }
        self.terrain = np.array([parts["terrain", name] for name in settings.terrain])
        self.kinds = {key[-1]: each for key, each in parts.items() if key[0] != "terrain"}
        self.enter, self.leave = (int(each * self.per_point) for each in tolls)
        self._check(loader)

    def _check(self, loader: Loader) -> None:
        def most(parts: Array) -> float:
            return float(np.max(parts[np.isfinite(parts)], initial=0))

        routes = np.array([self.kinds[name] for name in routes_of(self.settings)])
        hexsides = sum(most(self.kinds[name]) for name in hexsides_of(self.settings))
        if max(most(self.terrain), most(routes)) + hexsides + self.leave >= CLOSED:
            limit = (CLOSED - 1) // self.per_point
            raise InputError(
                f"{loader.place('terrain')}: with such fractions a step may cost {limit} at most. Lower the costs."
            )

    @property
    def usual_routes(self) -> list[str]:
        """Those that count in any move."""
        return [name for name, route in routes_of(self.settings).items() if not route.reserved]

    def by_hexside(self, beyond: Array, drawn: Mapping[str, Array], ground: Records) -> Array:
        """By class, hex and side. A route leads through any terrain and over any hexside."""
        entering = self.terrain[ground["terrain"]].T
        cost = entering[:, beyond]
        for name in hexsides_of(self.settings):
            cost += np.where(drawn[name], self.kinds[name][:, None, None], 0)
        if not self.settings.movement.leaves_prohibited:
            cost[~np.isfinite(entering)] = np.inf
        for name in self.usual_routes:
            cost = np.where(drawn[name], np.minimum(cost, self.kinds[name][:, None, None]), cost)
        return np.where(np.isfinite(cost) & (beyond != OFF_MAP), cost, CLOSED).astype(np.uint8)

    def along(self, name: str, drawn: Mapping[str, Array]) -> Array:
        """Likewise, by one route alone."""
        cost = self.kinds[name][:, None, None]
        return np.where(drawn[name] & np.isfinite(cost), cost, CLOSED).astype(np.uint8)

    def entering(self, hex_map: HexMap, ground: Records) -> Array:
        """By hex and class, from off the map."""
        cost = self.terrain[ground["terrain"]]
        for name in self.usual_routes:
            cost = np.where(hex_map.hexsides[name].any(1, keepdims=True), np.minimum(cost, self.kinds[name]), cost)
        return np.where(np.isfinite(cost) & hex_map.present[:, None], cost, CLOSED).astype(np.int64)


def lay_ground(hex_map: HexMap, settings: Settings, costs: Costs) -> Records:
    ground = records(len(hex_map.grid), GROUND)
    ground["row"], ground["axial"] = hex_map.grid.row, hex_map.grid.axial
    for number, (name, terrain) in enumerate(settings.terrain.items()):
        ground["terrain"][hex_map.terrain == name], ground["halts"][hex_map.terrain == name] = number, terrain.halts
    for name in costs.usual_routes:
        ground["halts"] &= ~hex_map.hexsides[name].any(1)
    entering, ground["terrain_type"] = costs.entering(hex_map, ground), ground["terrain"]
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
