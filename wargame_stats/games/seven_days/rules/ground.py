"""The terrain effects chart (13.2), applied to a map."""

from pathlib import Path

import numpy as np

from wargame_stats.board.grid import OFF_MAP, SIDES
from wargame_stats.board.mapfile import WATER, HexMap
from wargame_stats.board.reach import CLOSED
from wargame_stats.engine.position import LAND, MP
from wargame_stats.games.seven_days.rules.schema import Settings
from wargame_stats.games.seven_days.rules.state import CITY, GROUND, LANDJUT, OPEN, WEST_GERMANY
from wargame_stats.games.seven_days.terms import Side, Terrain
from wargame_stats.jit.rules import Array, Records, records

LETTERS = {".": "clear", "f": "forest", "m": "marsh", "r": "rough", "c": "city", "~": WATER}
AUTOBAHN = MP // 2


def lay_ground(hex_map: HexMap, settings: Settings, path: Path) -> Records:
    grid, land = hex_map.grid, hex_map.land
    ground = records(len(grid), GROUND)
    ground["row"], ground["axial"] = grid.row, grid.axial
    for terrain in Terrain:
        hexes, effects = hex_map.terrain == terrain.name.lower(), settings.terrain[terrain.name.lower()]
        ground["terrain"][hexes] = terrain
        ground["drm"][hexes] = effects.drm
        ground["entering"][hexes] = effects.cost * MP
    ground["terrain_type"] = np.where(ground["terrain"] == Terrain.CITY, CITY, OPEN)
    ground["halving"] = hex_map.rivers @ (1 << np.arange(SIDES))
    ground["exit_cost"] = np.where(hex_map.autobahns.any(axis=1), AUTOBAHN, MP)  # 12.6.2
    west = ~hex_map.area("east-germany", str(path))
    landjut = hex_map.area("landjut", str(path)) if "landjut" in hex_map.areas else False
    ground["areas"] = land * (LAND + LANDJUT * landjut + WEST_GERMANY * west)
    return ground


def movement_costs(hex_map: HexMap, ground: Records, with_mountain: bool) -> Array:
    """By mobility: the Pact, NATO, heliborne units, and then each side's mountain infantry."""
    beyond, land = hex_map.grid.neighbours, hex_map.land
    passable = (beyond != OFF_MAP) & land[beyond] & land[:, None]
    city = ground["terrain"] == Terrain.CITY
    crossing = {Side.PACT: np.where(city[:, None] | city[beyond], MP, 2 * MP), Side.NATO: MP}  # 10.7

    def on_foot(side: Side, entering: Array | int) -> Array:
        cost = np.where(hex_map.autobahns, AUTOBAHN, entering) + hex_map.rivers * crossing[side]
        return np.where(passable, cost, CLOSED)

    costs = [on_foot(side, ground["entering"][beyond]) for side in crossing]
    costs.append(np.where(beyond != OFF_MAP, MP, CLOSED))
    costs += [on_foot(side, MP) for side in crossing if with_mountain]
    return np.array(costs, np.uint8)
