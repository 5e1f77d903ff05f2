"""A hexagonal map from the editor Tiled: its layers of tiles. docs/maps.md says how to draw one."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from wargame_stats.board.grid import Layout
from wargame_stats.board.listed_hexes import terrain_named
from wargame_stats.board.mapfile import HexMap, Kind
from wargame_stats.board.terrain_rows import gridded
from wargame_stats.board.tiled_files import Keep, check_size, open_tiled
from wargame_stats.board.tiled_objects import Cell, Layer, add_objects
from wargame_stats.errors import InputError, Mistakes, spelled

_TILE_BITS = 0x0FFF_FFFF
"""The higher ones turn and flip it."""


def tiled_map(
    path: Path, letters: Mapping[str, str], layout: Layout, kinds: Mapping[str, Kind], keep: Keep, mistakes: Mistakes
) -> HexMap:
    """The file says how its hexes stand, and the `layout` how they are counted. A cell with no tile is a hole."""
    tiled = open_tiled(path, keep)
    layers = list(_layers(path, tiled.layers, np.zeros(2)))
    areas = [each for each in layers if spelled(each.name).startswith("area-")]
    painted: dict[Cell, str] = {}
    for layer in (each for each in layers if not any(each is area for area in areas)):
        painted |= _terrain(tiled, layer, letters, mistakes)
    if not any(painted.values()):
        raise InputError(*mistakes, f"{path}: has no tiles of terrain. Paint some.")
    hex_map, indexes = _laid(path, tiled, painted, letters.get("", ""), layout, kinds)
    for layer in areas:
        if hexes := [indexes[cell] for cell, _ in _tiles(layer) if cell in indexes]:
            with mistakes.noted():
                hex_map.add_to_area(layer.name.strip()[len("area ") :].strip(), hexes, layer.place)
    add_objects(hex_map, tiled, layers, indexes, mistakes)
    hex_map.unmarked += 1
    return hex_map


def _layers(path: Path, layers: Sequence[Any], offset: Any) -> Iterator[Layer]:
    """From the lowest, with those in groups, and without those whose names begin with a `#`."""
    for layer in (each for each in layers if not each.name.startswith("#")):
        if hasattr(layer, "layers"):
            yield from _layers(path, layer.layers or (), offset + layer.offset)
        else:
            yield Layer(f"{path}, layer '{layer.name}'", layer.name, offset + layer.offset, layer)


def _tiles(layer: Layer) -> Iterator[tuple[Cell, int]]:
    """Each filled cell, with its tile."""
    chunks = [(each.coordinates, each.data) for each in getattr(layer.content, "chunks", None) or ()]
    for (left, top), rows in chunks or [((0, 0), getattr(layer.content, "data", None) or ())]:
        for y, row in enumerate(rows, int(top)):
            yield from (((x, y), tile & _TILE_BITS) for x, tile in enumerate(row, int(left)) if tile)


def _terrain(tiled: Any, layer: Layer, letters: Mapping[str, str], mistakes: Mistakes) -> dict[Cell, str]:
    """A tile that cannot be read is noted once, and taken for the first terrain."""
    known: dict[int, str] = {}
    tiles = dict(_tiles(layer))
    for (x, y), tile in tiles.items():
        if tile not in known:
            known[tile] = next(iter(letters.values()))
            with mistakes.noted():
                known[tile] = _tile_terrain(tiled, tile, layer, letters, f"{layer.place}, cell {x}, {y}")
    return {cell: known[tile] for cell, tile in tiles.items()}


def _tile_terrain(tiled: Any, number: int, layer: Layer, letters: Mapping[str, str], place: str) -> str:
    first = max((each for each in tiled.tilesets if each <= number), default=None)
    if first is None:
        raise InputError(f"{place}: its tile is in no tileset. Paint it again.")
    tileset = tiled.tilesets[first]
    tile = (tileset.tiles or {}).get(number - first)
    if given := tile and ((tile.properties or {}).get("terrain") or tile.class_):
        return terrain_named(str(given), letters, place)
    for name in map(spelled, (layer.name, tile.image.stem if tile and tile.image else "")):
        if name and name in letters.values():
            return name
    raise InputError(
        f"{place}: tile {number - first} of the tileset '{tileset.name}' names no terrain. Give it one as its class; "
        "or, if the layer is only for the eye, begin the layer's name with a #."
    )


def _laid(
    path: Path, tiled: Any, painted: Mapping[Cell, str], blank: str, layout: Layout, kinds: Mapping[str, Kind]
) -> tuple[HexMap, dict[Cell, int]]:
    """And the index of each cell that is a hex. An infinite map is counted from its first painted row and column."""
    cells = np.array(list(painted))
    left, top = cells.min(0).tolist() if tiled.infinite else (0, 0)
    width, height = (np.ptp(cells, axis=0) + 1).tolist() if tiled.infinite else tiled.map_size
    check_size(path, width, height)
    xs, ys = range(left, left + width), range(top, top + height)[:: -1 if layout.northward else 1]
    upright = tiled.stagger_axis == "x"
    is_first_shifted = (xs if upright else ys)[0] % 2 == (tiled.stagger_index == "odd")
    drawn = np.array([[painted.get((x, y), blank) for x in xs] for y in ys])
    grid, terrain = gridded(drawn, 1, 1, layout._replace(upright=upright, odd_shifted=is_first_shifted))
    in_order = [(x, y) for x in xs for y in ys] if upright else [(x, y) for y in ys for x in xs]
    return HexMap.bare(grid, terrain, kinds), {cell: here for here, cell in enumerate(in_order) if terrain[here]}
