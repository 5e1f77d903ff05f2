"""The map as SVG paths, in which hexes are 20 units apart."""

import math
from collections.abc import Iterator, Mapping
from itertools import chain, cycle
from typing import Any

import numpy as np

from wargame_stats.board.grid import OFF_MAP, SIDES, Grid
from wargame_stats.board.mapfile import HexMap
from wargame_stats.jit.rules import Array
from wargame_stats.report.map_lines import Pen, pens
from wargame_stats.scenario.loader import Sketch
from wargame_stats.scenario.scenario import Scenario

SPACING = 20.0
RADIUS = SPACING / math.sqrt(3)
APART = 2.4
"""Of lines that share a hexside."""
_NAMES = {
    "#f5f1e0": "clear flat open plain plains",
    "#a9cfe8": "water lake sea",
    "#b4d2a0": "forest flat-woods woods wood",
    "#bfded8": "marsh swamp",
    "#d8bf95": "rough hills hill escarpment",
    "#e9dfb8": "broken desert",
    "#e4ebcb": "mixed",
    "#a5c28a": "broken-woods",
    "#8ba670": "rough-woods jungle",
    "#b09470": "mountain mountains",
    "#c9c3bd": "town village",
    "#a8a29c": "city",
}
COLOURS = {name: colour for colour, names in _NAMES.items() for name in names.split()}
SPARE = ("#d9c7e0", "#e8c4b8", "#c9d3b5", "#e3d9a0", "#c2cfd9", "#d4b8a0", "#e6a9c0", "#9fd3c0", "#f0c987", "#b3b0e0")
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
    return "".join(f"M{x:g} {y:g}{outline}" for x, y in centres(grid)[hexes & grid.present].tolist())


def _segments(starts: Array, ends: Array) -> str:
    rounded = (np.hstack([starts, ends]).round(1) + 0.0).tolist()
    return "".join("M{:g} {:g}L{:g} {:g}".format(*each) for each in rounded)


def hexsides(grid: Grid, sides: Array, inset: float = 0.0) -> str:
    """The hexsides of a mask by hex and side. With an `inset`, they are drawn that share of the way into their hex."""
    once = (np.arange(SIDES) < SIDES // 2) | (grid.neighbours == OFF_MAP) | bool(inset)
    here, side = np.nonzero(sides & once)
    at, ends = centres(grid)[here], corners(grid) * (1 - inset)
    return _segments(at + ends[side], at + ends[side + 1])


def _line(grid: Grid, sides: Array, aside: Array, is_across: bool, length: float) -> str:
    """Along each hexside of a mask, or across it, and moved `aside` by hex and side."""
    here, side = np.nonzero(sides[:, : SIDES // 2])
    ends = corners(grid)
    outward, along = (ends[side] + ends[side + 1]) / SPACING, (ends[side + 1] - ends[side]) / RADIUS
    way, sideways = (outward, along) if is_across else (along, outward)
    middle = centres(grid)[here] + outward * SPACING / 2 + sideways * aside[here, side, None]
    return _segments(middle - way * length / 2, middle + way * length / 2)


def lines(hex_map: HexMap) -> Iterator[tuple[str, Pen, str]]:
    """Each kind of hexside and route, with its pen and its path. Those that share a hexside are set side by side."""
    chosen = pens(hex_map)
    shapes = {name: (pen.is_bar, hex_map.kinds[name].is_route) for name, pen in chosen.items()}
    for name, pen in chosen.items():
        alike, is_route = [each for each in chosen if shapes[each] == shapes[name]], shapes[name][1]
        sharing = np.array([hex_map.hexsides[each] for each in alike])
        aside = (sharing[: alike.index(name)].sum(0) - (sharing.sum(0) - 1) / 2) * APART
        length = SPACING if is_route else SPACING / 4 if pen.is_bar else RADIUS
        yield name, pen, _line(hex_map.grid, hex_map.hexsides[name], aside, is_route or pen.is_bar, length)


def _terrain_colours(names: list[str], given: Mapping[str, str]) -> dict[str, str]:
    """No two are alike, unless they are given so or are very many."""
    colours = {name: given[name] for name in names if name in given}
    again = cycle(SPARE)
    for name in sorted(set(names) - set(colours), key=lambda name: (name not in COLOURS, name)):
        choices = chain([COLOURS[name]] if name in COLOURS else [], SPARE)
        colours[name] = next((each for each in choices if each not in colours.values()), "") or next(again)
    return dict(sorted(colours.items()))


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
    colours = _terrain_colours(np.unique(hex_map.terrain[hex_map.present]).tolist(), scenario.colours)
    return {
        "width": width,
        "height": height,
        "lettering": round(min(10.5, max(width, height) / 50 + 1), 1),
        "terrain": [(name, colour, fill(grid, hex_map.terrain == name)) for name, colour in colours.items()],
        "lines": list(lines(hex_map)),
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
