"""The map as SVG paths, in which hexes are 20 units apart."""

import math
from itertools import cycle
from typing import Any

import numpy as np

from wargame_stats.board.grid import OFF_MAP, SIDES, Grid
from wargame_stats.jit.rules import Array
from wargame_stats.scenario.loader import Sketch
from wargame_stats.scenario.scenario import Scenario

SPACING = 20.0
RADIUS = SPACING / math.sqrt(3)
_NAMES = {
    "#f5f1e0": "clear flat open plain plains",
    "#a9cfe8": "water lake sea",
    "#b4d2a0": "forest flat-woods woods wood",
    "#bfded8": "marsh swamp",
    "#d8bf95": "rough hills hill",
    "#e9dfb8": "broken desert",
    "#a5c28a": "broken-woods",
    "#8ba670": "rough-woods jungle",
    "#b09470": "mountain mountains",
    "#c9c3bd": "town village",
    "#a8a29c": "city",
}
COLOURS = {name: colour for colour, names in _NAMES.items() for name in names.split()}
SPARE = ("#d9c7e0", "#e8c4b8", "#c9d3b5", "#e3d9a0", "#c2cfd9", "#d4b8a0")
"""For terrains of other names."""


def _seen(grid: Grid, points: Array) -> Array:
    """From along and across the arrays' rows, to right and down on the printed map."""
    upright, _, northward, _ = grid.layout[:4]
    return np.asarray((points[..., ::-1] if upright else points) * (1, -1 if northward else 1))


def corners(grid: Grid) -> Array:
    """Corner `side` and the next one are the ends of that side."""
    return _seen(grid, np.array([(math.cos(a), math.sin(a)) for a in np.radians(np.arange(-30, 331, 60))]) * RADIUS)


def centres(grid: Grid) -> Array:
    at = _seen(grid, np.column_stack([(grid.axial + grid.row / 2) * SPACING, grid.row * 1.5 * RADIUS]))
    return np.asarray(at - at.min(0) + corners(grid).max(0)).round(1)


def hexagon(grid: Grid) -> str:
    """A path that begins at a hex's centre."""
    return f"m{_point(corners(grid)[0])}l" + " ".join(map(_point, np.diff(corners(grid), axis=0)[:-1])) + "z"


def _point(point: Array) -> str:
    return f"{round(point[0], 1):g} {round(point[1], 1):g}"


def fill(grid: Grid, hexes: Array) -> str:
    """The hexes of a mask."""
    outline = hexagon(grid)
    return "".join(f"M{_point(centre)}{outline}" for centre in centres(grid)[hexes])


def hexsides(grid: Grid, sides: Array) -> str:
    """The hexsides of a mask by hex and side."""
    at, ends = centres(grid), corners(grid)
    once = (np.arange(SIDES) < SIDES // 2) | (grid.neighbours == OFF_MAP)
    pairs = np.argwhere(sides & once)
    return "".join(f"M{_point(at[h] + ends[s])}L{_point(at[h] + ends[s + 1])}" for h, s in pairs)


def links(grid: Grid, sides: Array) -> str:
    """Lines from centre to centre, across the hexsides of a mask."""
    at, pairs = centres(grid), np.argwhere(sides[:, : SIDES // 2])
    return "".join(f"M{_point(at[h])}L{_point(at[grid.neighbours[h, s]])}" for h, s in pairs)


def boundary(scenario: Scenario | Sketch, inside: Array, shores: bool = False) -> str:
    """The hexsides between hexes that differ in a mask."""
    grid, land = scenario.map.grid, scenario.map.land
    beyond = grid.neighbours
    differ = (beyond != OFF_MAP) & (inside[:, None] != inside[beyond])
    return hexsides(grid, differ if shores else differ & land[:, None] & land[beyond])


def drawn(scenario: Scenario | Sketch) -> dict[str, Any]:
    """What the template `map.html` needs."""
    hex_map, grid = scenario.map, scenario.map.grid
    at = centres(grid)
    width, height = (at.max(0) + corners(grid).max(0)).round(1).tolist()
    spare = cycle(SPARE)
    return {
        "width": width,
        "height": height,
        "lettering": round(min(10.5, max(width, height) / 50 + 1), 1),
        "terrain": [
            (name, scenario.colours.get(name) or COLOURS.get(name) or next(spare), fill(grid, hex_map.terrain == name))
            for name in np.unique(hex_map.terrain)
        ],
        "rivers": hexsides(grid, hex_map.rivers),
        "autobahns": links(grid, hex_map.autobahns),
        "access": links(grid, hex_map.access),
        "roads": links(grid, hex_map.roads),
        "border": boundary(scenario, scenario.home),
        "objectives": boundary(scenario, scenario.objectives, shores=True),
        "places": [
            (
                name,
                *at[here],
                "start" if at[here, 0] < width / 20 else "end" if at[here, 0] > width * 0.95 else "middle",
            )
            for here, name in hex_map.places.items()
        ],
    }
