"""Reads a map from its files, and describes it by its hexes' names."""

from types import SimpleNamespace

import numpy as np

from tests.games.classic.makers import written
from wargame_stats.errors import InputError
from wargame_stats.games.classic.loading.board import GridSettings, read_board
from wargame_stats.scenario.loader import Loader

TERRAIN = {"clear": ".", "woods": None, "deep-snow": None}
HEXSIDES, ROUTES = ("stream", "rail-bridge"), ("rail",)


def read(folder, files, **grid):
    """The first file is the map, and the others that are no tilesets are its features. None is a file already there."""
    first, *others = files
    written(folder, {name: text for name, text in files.items() if text is not None})
    plain = SimpleNamespace(colour=None)
    settings = SimpleNamespace(
        map=first,
        features=[name for name in others if ".ts" not in name] + [first] * grid.pop("is_features", False),
        grid=GridSettings(**grid),
        terrain={name: SimpleNamespace(letter=letter) for name, letter in TERRAIN.items()},
        river=plain,
        road=plain,
        hexsides=dict.fromkeys(HEXSIDES, plain),
        routes=dict.fromkeys(ROUTES, plain),
    )
    loader = Loader(folder)
    loader.header = {"grid": grid}
    hex_map = read_board(settings, loader)
    loader.mistakes.refuse()
    return hex_map


def mistakes(folder, files, **grid):
    try:
        read(folder, files, **grid)
    except InputError as error:
        return [each.replace(f"{folder}/", "").replace(f"{folder}\\", "") for each in error.args]
    return []


def named(hex_map, hexes):
    return " ".join(sorted(hex_map.grid.number(here) for here in hexes if here >= 0))


def around(hex_map, name):
    return named(hex_map, hex_map.grid.neighbours[hex_map.grid.index(name, "")])


def terrain(hex_map):
    return {hex_map.grid.number(here): str(hex_map.terrain[here]) for here in np.flatnonzero(hex_map.present)}


def sides(hex_map, kind):
    pairs = ((here, hex_map.grid.neighbours[here, side]) for here, side in np.argwhere(hex_map.hexsides[kind]))
    return {named(hex_map, pair).replace(" ", "/") for pair in pairs}


def listed(names, header="hex,terrain"):
    return "\n".join([header, *(f"{name},clear" for name in names)])
