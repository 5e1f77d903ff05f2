"""What is drawn over a map of Tiled: lines for hexsides and routes, points for places, and shapes for areas."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise, product
from typing import Any, NamedTuple, TypeVar

import numpy as np

from wargame_stats.board.lists import undeclared
from wargame_stats.board.mapfile import HexMap
from wargame_stats.errors import InputError, Mistakes, spelled
from wargame_stats.jit.rules import Array

T = TypeVar("T")
Cell = tuple[int, int]
"""Tiled's own x and y."""
SAMPLES = 20
"""For each hex of a line's length."""
HALVINGS = 10
MAX_LENGTH = 10_000
"""Of one line, in hexes."""
_AROUND = np.array(list(product(range(-1, 2), repeat=2)))


class Layer(NamedTuple):
    """One of tiles or of objects."""

    place: str
    name: str
    offset: Array
    """In pixels."""
    content: Any


class Lattice:
    """Where Tiled draws each cell."""

    def __init__(self, tiled: Any) -> None:
        self.axis, self.shifted = int(tiled.stagger_axis != "x"), int(tiled.stagger_index == "odd")
        size, side = np.array(tiled.tile_size), tiled.hex_side_length or 0
        self.pitch, self.scale = size // 2 * 2, np.ones(2)
        self.pitch[self.axis] = (size[self.axis] - side) // 2 + side
        self.first, self.scale[self.axis] = size / 2, np.sqrt(3) / 2

    def regular(self, pixels: Array) -> Array:
        """The same points, where the hexes are regular and one apart."""
        return np.asarray((pixels - self.first) / np.maximum(self.pitch, 1) * self.scale)

    def centres(self, cells: Array) -> Array:
        """Where the hexes are regular."""
        at = cells.astype(float)
        at[..., 1 - self.axis] += (cells[..., self.axis] % 2 == self.shifted) / 2
        return np.asarray(at * self.scale)

    def nearest(self, points: Array, count: int) -> list[frozenset[Cell]]:
        """For each point, so many cells. The nearest three meet at the nearest corner."""
        cells = np.round(points / self.scale - np.roll([0, 0.25], self.axis)).astype(int)[:, None] + _AROUND
        order = np.linalg.norm(self.centres(cells) - points[:, None], axis=-1).argsort(axis=1, kind="stable")
        chosen = np.take_along_axis(cells, order[:, :count, None], axis=1)
        return [frozenset((x, y) for x, y in each) for each in chosen.tolist()]


def add_objects(
    hex_map: HexMap, tiled: Any, layers: Sequence[Layer], indexes: Mapping[Cell, int], mistakes: Mistakes
) -> None:
    """Text, and points and shapes without a name, are passed over."""
    lattice, places = Lattice(tiled), defaultdict[str, dict[int, tuple[str, str]]](dict)
    for layer, item in ((each, item) for each in layers for item in getattr(each.content, "tiled_objects", ())):
        place, shape = f"{layer.place}, object {item.id}", type(item).__name__
        points, kind = lattice.regular(_outline(item) + layer.offset), spelled(item.class_ or layer.name)
        with mistakes.noted():
            if shape == "Polyline" or (shape == "Polygon" and kind in hex_map.kinds):
                line = np.vstack([points, points[:1]]) if shape == "Polygon" else points
                _add_line(hex_map, kind, lattice, _sampled(line, place), indexes, place)
            elif item.name and shape in ("Point", "Tile"):
                (cell,) = lattice.nearest(points.mean(0, keepdims=True), 1)[0]
                if cell not in indexes:
                    raise InputError(f"{place}: {item.name} is off the map. Move it into a hex.")
                places[spelled(item.name)][indexes[cell]] = item.name, place
            elif item.name and shape != "Text":
                hex_map.add_to_area(item.name, _inside(points, lattice, indexes, place), place)
    for hexes in places.values():
        name, place = next(iter(hexes.values()))
        hex_map.add_place(name, list(hexes), place)


def _outline(item: Any) -> Array:
    """In pixels. An object turns about its origin, which for a tile is at the bottom."""
    shape, turn = type(item).__name__, np.radians(item.rotation or 0)
    if hasattr(item, "points"):
        points = np.array(item.points, float).reshape(-1, 2)
    elif shape == "Ellipse":
        around = np.linspace(0, 2 * np.pi, 72, endpoint=False)
        points = (np.column_stack([np.cos(around), np.sin(around)]) + 1) / 2 * item.size
    else:
        points = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * (1, -1 if shape == "Tile" else 1) * item.size
    return np.asarray(points @ [[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]] + item.coordinates)


def _sampled(line: Array, place: str) -> Array:
    gone = np.concatenate([[0], np.linalg.norm(np.diff(line, axis=0), axis=1).cumsum()])
    if not gone[-1] <= MAX_LENGTH:
        raise InputError(f"{place}: passes the limit of {MAX_LENGTH:,} hexes for a line. Split it.")
    along = np.union1d(np.arange(0, gone[-1], 1 / SAMPLES), gone)
    return np.column_stack([np.interp(along, gone, each) for each in line.T])


def _without_spurs(steps: Iterable[T]) -> list[T]:
    """A line that strays over a border and straight back has not crossed it."""
    kept: list[T] = []
    for step in steps:
        if kept[-2:-1] == [step]:
            kept.pop()
        elif kept[-1:] != [step]:
            kept.append(step)
    return kept


def _corners(lattice: Lattice, points: Array) -> list[frozenset[Cell]]:
    """Those nearest to a line. Where it comes close to the middle of a hex, it is followed more finely."""
    for _ in range(HALVINGS):
        corners = lattice.nearest(points, 3)
        leaps = np.flatnonzero([len(one & other) < 2 for one, other in pairwise(corners)])
        if not len(leaps):
            break
        points = np.insert(points, leaps + 1, (points[leaps] + points[leaps + 1]) / 2, axis=0)
    return corners


def _add_line(
    hex_map: HexMap, kind: str, lattice: Lattice, points: Array, indexes: Mapping[Cell, int], place: str
) -> None:
    """A route joins the hexes that it passes through. A hexside goes from each nearest corner to the next."""
    if kind not in hex_map.kinds:
        hint = "Or give the line another class, or begin its layer's name with a #."
        raise InputError(f"{undeclared(place, kind, hex_map.kinds)} {hint}")
    is_route = hex_map.kinds[kind].is_route
    steps = _without_spurs(lattice.nearest(points, 1) if is_route else _corners(lattice, points))
    pairs = [one | other if is_route else one & other for one, other in pairwise(steps)]
    for x, y in (cell for pair in pairs if len(pair) == 1 for cell in pair):
        raise InputError(f"{place}: this {kind} runs through the middle of cell {x}, {y}. Draw it along the sides.")
    joined = [[indexes[cell] for cell in pair] for pair in pairs if pair <= indexes.keys() and pair]
    if not joined:
        raise InputError(f"{place}: this {kind} touches no side between two hexes. Draw it longer, or remove it.")
    for here, there in joined:
        hex_map.join(kind, here, there, place)


def _inside(outline: Array, lattice: Lattice, indexes: Mapping[Cell, int], place: str) -> list[int]:
    """The hexes whose centres are."""
    from matplotlib.path import Path

    within = Path(outline).contains_points(lattice.centres(np.array(list(indexes))))
    if not within.any():
        raise InputError(f"{place}: covers the middle of no hex. Draw it larger; or, for a place, use a point.")
    return [here for here, is_within in zip(indexes.values(), within, strict=True) if is_within]
