"""A map and a scenario's hexes, as the records that the rules read."""

from pathlib import Path

import numpy as np

from wargame_stats.board.grid import SIDES, Grid
from wargame_stats.board.mapfile import HexMap
from wargame_stats.engine.position import LAND, MP
from wargame_stats.errors import InputError, spelled
from wargame_stats.games.central_front.chart import chart
from wargame_stats.games.central_front.rules.costs import Link
from wargame_stats.games.central_front.rules.schema import Settings
from wargame_stats.games.central_front.rules.state import GROUND, NATO_GROUND
from wargame_stats.games.central_front.terms import Terrain
from wargame_stats.jit.rules import Array, Records, records
from wargame_stats.scenario.loader import Loader

LETTERS = dict(zip(".fbwrxmc", (spelled(terrain.name) for terrain in Terrain), strict=True))
EAST_EDGE = "east-edge"
"""In place of a list of hexes."""


def last_column(grid: Grid, settings: Settings) -> int:
    """The east edge of play."""
    return settings.last_column.value if settings.last_column else grid.columns


def lay_ground(hex_map: HexMap, settings: Settings, path: Path) -> Records:
    grid = hex_map.grid
    ground = records(len(grid), GROUND)
    ground["row"], ground["axial"], ground["column"] = grid.row, grid.axial, grid.column
    for terrain in Terrain:
        hexes = hex_map.terrain == spelled(terrain.name)
        ground["terrain"][hexes], ground["entering"][hexes] = terrain, MP * settings.terrain[spelled(terrain.name)].cost
    ground["city"] = ground["terrain"] == Terrain.CITY
    ground["town"] = hex_map.area("towns", str(path)) & ~ground["city"]
    ground["east_germany"] = hex_map.area("east-germany", str(path))
    ground["links"] = np.select(
        [hex_map.autobahns, hex_map.roads, hex_map.rivers, hex_map.access],
        [Link.AUTOBAHN, Link.ROAD, Link.RIVER, Link.ACCESS],
    )
    ground["on_autobahn"], ground["on_road"] = hex_map.autobahns.any(1), (hex_map.roads | hex_map.autobahns).any(1)
    ground["rivers"] = ground["halving"] = hex_map.rivers @ (1 << np.arange(SIDES))
    # For the players, terrain is so many columns to the left of flat ground.
    leftward = chart().lowest - chart().first
    ground["drm"] = leftward[Terrain.FLAT] - leftward[ground["terrain"]] - ground["town"]
    edge = grid.column == last_column(grid, settings)
    shut_to_nato = ground["east_germany"] | edge | (edge[grid.neighbours] & (grid.neighbours >= 0)).any(1)  # 15.3
    in_play = (grid.column >= settings.first_column) & (grid.column <= last_column(grid, settings))
    ground["areas"] = in_play * (LAND + NATO_GROUND * ~(shut_to_nato & settings.full_rules))
    return ground


def mark_scenario(ground: Records, hex_map: HexMap, settings: Settings, loader: Loader) -> None:
    """Its entries, sources of supply, exits and objectives."""
    grid, last = hex_map.grid, last_column(hex_map.grid, settings)
    if not settings.first_column <= last <= grid.columns and settings.last_column:
        raise InputError(
            f"{loader.place('last_column')}: is {last}. Give a column from {settings.first_column} to {grid.columns}."
        )
    east_edge = np.flatnonzero(grid.column == last)

    def road_hexes(text: str, *key: str | int) -> Array:
        with loader.mistakes.noted():
            hexes: Array = np.array(
                east_edge if spelled(text) == EAST_EDGE else grid.indexes(text, loader.place(*key)), np.int64
            )
            hexes = hexes[ground["on_road"][hexes] & (ground["areas"][hexes] != 0)]
            if not len(hexes):
                raise InputError(f"{loader.place(*key)}: names no road hex that is in play. Give at least one.")
            return np.asarray(hexes)
        return np.zeros(0, np.int64)

    for bit, (name, text) in enumerate(settings.entries.items()):
        ground["entries"][road_hexes(text, "entries", name)] |= 1 << bit
    for bit, (side, sources) in enumerate(settings.supply):
        ground["sources"][road_hexes(sources or "", "supply", side)] |= 1 << bit
    for number, way_out in enumerate(settings.exits):
        hexes = road_hexes(way_out.hexes, "exits", number)
        ground["exit"][hexes] = number + 1
        ground["halves_exit"][hexes] = way_out.road_halved & ~ground["on_autobahn"][hexes]
    for name, points in settings.objectives.items():
        with loader.mistakes.noted():
            ground["points"][grid.index(name, loader.place("objectives", name))] = points
    ground["goals"] = (ground["exit"] > 0) | (ground["points"] > 0)
    if not (settings.exits or settings.objectives):
        raise InputError(f"{loader.path}: has neither exits nor objectives. Give the Pact some.")
