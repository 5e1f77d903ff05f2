"""Maps from Tiled. Where it draws each cell is worked out here from its manual."""

import base64
import json
import re
import struct
import zlib
from itertools import combinations, product
from math import dist

import pytest

from tests.board.maps import around, mistakes, named, read, sides, terrain

TILESET = """<tileset {} name="ground" tilewidth="32" tileheight="28" tilecount="4" columns="4">
<image source="art/ground.png" width="128" height="28"/>
<tile id="0" type="clear"/><tile id="1" class="Woods"/>
<tile id="2" type="art"><properties><property name="terrain" value="deep snow"/></properties></tile></tileset>"""
EMBEDDED = TILESET.format('firstgid="1"')
CELLS = [0, 1, 1, 1, 1, 2, 1, 1, 1, 1, 3, 1, 1, 1, 1, 0x8000_0002]
TERRAIN = {f"0{x}0{y}": "clear" for x, y in product("1234", repeat=2) if x + y != "11"}
TERRAIN |= {"0202": "woods", "0303": "deep-snow", "0404": "woods"}


def layer(cells, name="Ground", data=None):
    data = data or f'<data encoding="csv">{",".join(map(str, cells))}</data>'
    return f'<layer name="{name}" width="4" height="4">{data}</layer>'


def tmx(*layers, axis="x", index="odd", tileset=EMBEDDED, infinite=0):
    width, height = (32, 28) if axis == "x" else (28, 32)
    return (
        f'<?xml version="1.0" encoding="UTF-8"?>\n<map version="1.10" orientation="hexagonal" width="4" height="4" '
        f'tilewidth="{width}" tileheight="{height}" infinite="{infinite}" hexsidelength="16" staggeraxis="{axis}" '
        f'staggerindex="{index}">{tileset}{"".join(layers or [layer(CELLS)])}</map>'
    )


def centre(x, y, axis="x", index="odd"):
    across, along = (x, y) if axis == "x" else (y, x)
    at = 16 + 24 * across, 14 + 28 * along + 14 * (across % 2 == (index == "odd"))
    return at if axis == "x" else at[::-1]


def line(kind, *points):
    listed = " ".join(f"{x - 5},{y - 7}" for x, y in points)
    return f'<object id="1" class="{kind}" x="5" y="7"><polyline points="{listed}"/></object>'


def objects(*items, name="Things"):
    return f'<objectgroup name="{name}">{"".join(items)}</objectgroup>'


@pytest.mark.parametrize(("axis", "index", "first_row"), list(product("xy", ("odd", "even"), ("top", "bottom"))))
def test_hexes_touch_and_lines_run_as_they_are_drawn(tmp_path, axis, index, first_row):
    cells = {f"0{x + 1}0{y + 1 if first_row == 'top' else 4 - y}": (x, y) for x, y in product(range(4), repeat=2)}
    at = {name: centre(*cell, axis, index) for name, cell in cells.items()}
    touching = [{one, other} for one, other in combinations(at, 2) if dist(at[one], at[other]) < 30]
    x, y = at["0202"]
    corners = [(16, 0), (8, 14), (-8, 14), (-16, 0), (-8, -14), (8, -14), (15, 1)]
    ring = line("river", *((x + each[axis == "y"], y + each[axis == "x"]) for each in corners))
    road = line("road", at["0103"], at["0403"]) if axis == "y" else line("road", at["0301"], at["0304"])
    text = tmx(layer([1] * 16), objects(ring, road), axis=axis, index=index)
    hex_map = read(tmp_path, {"map.tmx": text}, first_row=first_row)
    for name in at:
        assert around(hex_map, name).split() == sorted(min(pair - {name}) for pair in touching if name in pair)
    assert sides(hex_map, "river") == {"/".join(sorted(pair)) for pair in touching if "0202" in pair}
    along = "0103/0203 0203/0303 0303/0403" if axis == "y" else "0301/0302 0302/0303 0303/0304"
    assert sides(hex_map, "road") == set(along.split())


def test_a_river_that_just_misses_the_middle_of_a_hex_goes_round_the_nearer_side(tmp_path):
    hex_map = read(tmp_path, {"map.tmx": tmx(layer(CELLS), objects(line("river", (24, 55.9), (56, 55.9))))})
    assert sides(hex_map, "river") == {"0102/0202", "0201/0202", "0202/0302"}


PACKED = base64.b64encode(zlib.compress(struct.pack("<16I", *CELLS))).decode()
CHUNK = f'<data encoding="csv"><chunk x="-4" y="8" width="4" height="4">{",".join(map(str, CELLS))}</chunk></data>'
OUTSIDE = '<tileset firstgid="1" source="../art/ground.tsx"/>'
JSON = {
    **{"version": "1.10", "orientation": "hexagonal", "renderorder": "right-down", "nextobjectid": 1},
    **{"width": 4, "height": 4, "tilewidth": 32, "tileheight": 28, "hexsidelength": 16},
    **{"staggeraxis": "x", "staggerindex": "odd", "tilesets": [{"firstgid": 1, "source": "ground.tsx"}]},
    "layers": [
        {"type": "tilelayer", "name": "", "width": 4, "height": 4, "data": CELLS, "visible": True, "opacity": 1}
    ],
}


@pytest.mark.parametrize(
    "files",
    [
        {"map.tmx": "\ufeff" + tmx()},
        {"map.tmx": re.sub(' (tilecount|columns|infinite)="."', "", tmx())},
        {"map.tmx": tmx(layer([], data=f'<data encoding="base64" compression="zlib">{PACKED}</data>'))},
        {"map.tmx": tmx(layer([], data=CHUNK), infinite=1)},
        {"map.tmx": tmx(tileset=OUTSIDE), "ground.tsx": TILESET.format("")},
        {"map.tmj": json.dumps(JSON), "ground.tsx": TILESET.format("")},
        {
            "map.tmx": tmx(
                '<imagelayer name="Scan"/>',
                layer([{2: 1, 0x8000_0002: 1}.get(each, each) for each in CELLS]),
                f'<group name="Above">{layer([4 * (each & 3 == 2) for each in CELLS], "Woods")}</group>',
                layer([4] * 16, "# shading"),
            )
        },
    ],
)
def test_each_way_to_save_it(tmp_path, files):
    hex_map = read(tmp_path, files)
    assert terrain(hex_map) == TERRAIN
    assert around(hex_map, "0202") == "0102 0103 0201 0203 0302 0303"


def test_places_and_areas(tmp_path):
    x, y = centre(2, 1)
    things = objects(
        f'<object id="1" name="Alder" x="{x - 40}" y="{y + 3}"><point/></object>',
        '<object id="2" name="West" x="-10" y="0" width="60" height="28" rotation="90"/>',
        '<object id="3" name="Title" x="0" y="0" width="90" height="90"><text>Title</text></object>',
    )
    layers = (
        layer(CELLS),
        layer([0] * 14 + [4, 4], "Area Far Bank"),
        f'<group offsetx="40" offsety="0">{things}</group>',
    )
    hex_map = read(tmp_path, {"map.tmx": tmx(*layers)})
    found = {name: named(hex_map, hexes) for name, hexes in hex_map.named.items() if "edge" not in name}
    assert found == {"alder": "0302", "far-bank": "0304 0404", "west": "0102"}


@pytest.mark.parametrize(
    ("text", "told"),
    [
        (tmx().replace("hexagonal", "orthogonal"), "is orthogonal"),
        (tmx().replace('width="4"', 'width="201"', 1), "201 columns.*at most 200"),
        (tmx()[:-3], "damaged.*line"),
        (tmx(layer([], data='<data encoding="base64" compression="zlib">AAAA</data>')), "with CSV as"),
        (tmx(tileset=OUTSIDE), "needs the tileset ground.tsx"),
        (tmx().replace("Woods", "Wods"), "layer 'Ground', cell 1, 1: 'Wods' is unknown. Did you mean 'woods'"),
        (tmx(layer([1] * 15 + [4])), "cell 3, 3: tile 3 of the tileset 'ground' names no terrain"),
        (tmx(layer([0] * 16)), "has no tiles"),
        (tmx(layer(CELLS), objects('<object id="1" template="a.tx"/>')), "Detach"),
        (tmx(layer(CELLS), objects(line("wall", (0, 0), (50, 50)))), r"object 1: .*\[hexsides.wall\]"),
        (tmx(layer(CELLS), objects(line("river", (24, 56), (56, 56)))), "middle of cell 1, 1"),
        (tmx(layer(CELLS), objects('<object id="1" name="Ash" x="16" y="14"><point/></object>')), "Ash is off the map"),
    ],
    ids=lambda each: each[:20],
)
def test_what_is_wrong_is_told(tmp_path, text, told):
    (message,) = mistakes(tmp_path, {"map.tmx": text})
    assert re.match(f"map.tmx.*{told}", message)


def test_the_settings_may_not_contradict_it(tmp_path):
    assert 'in map.tmx it is "even"' in mistakes(tmp_path, {"map.tmx": tmx()}, shifted="odd")[0]
