"""A description's map, in the files that its settings name."""

from collections import defaultdict
from itertools import pairwise

from .board import between
from .grid import grid_of


def letters_of(settings):
    return {name: terms.get("letter", name[0]) for name, terms in settings["terrain"].items()}


def map_files(drawn, settings):
    """What has no list of its own is in `features.txt`, or else in the map's own file."""
    grid, own, features = grid_of(settings, drawn), settings.get("map", "map.txt"), settings.get("features", [])
    names = [own, *([features] if isinstance(features, str) else features)]
    areas = {} if "zones.csv" in names else drawn["areas"]
    sections = ([] if "hexsides.csv" in names else hexside_sections(drawn)) + area_sections(areas)
    has_text = "features.txt" in names
    writers = {
        "map.txt": lambda: "\n".join(terrain_section(grid, drawn, settings) + ([] if has_text else sections)),
        "map.csv": lambda: sheet_text(grid, drawn, settings["grid"]),
        "hexes.csv": lambda: hexes_text(drawn, settings, {} if has_text else areas),
        "features.txt": lambda: "\n".join(sections),
        "hexsides.csv": lambda: hexsides_text(drawn),
        "zones.csv": lambda: zones_text(drawn),
    }
    return {name: writers[name]() for name in names}


def csv_text(lines):
    return "\n".join(",".join(map(str, line)) for line in lines)


def terrain_section(grid, drawn, settings):
    """It begins at column 1, so any columns before the first are holes."""
    letters, lines, margin = letters_of(settings), ["[terrain]"], "- " * (grid.columns[0] - 1)
    for row, hexes in zip(grid.rows, grid.cells, strict=True):
        lines.append(f"{row:02} {margin}" + " ".join(letters.get(drawn["terrain"].get(hex), "-") for hex in hexes))
    return lines


def sheet_text(grid, drawn, layout):
    hole = "off-map" if layout.get("blank") == "off-map" else "-"
    lines = [[drawn["terrain"].get(hex, hole) for hex in hexes] for hexes in grid.cells]
    lines = [["" if name == layout.get("blank") else name for name in names] for names in lines]
    if "first_row" not in layout:
        lines = [["", *grid.columns], *([row, *line] for row, line in zip(grid.rows, lines, strict=True))]
    return csv_text(lines)


def hexside_sections(drawn):
    lines = []
    if drawn["rivers"]:
        lines += ["[river Long]", " ".join(map("/".join, drawn["rivers"]))]
    for number, road in enumerate(drawn["roads"]):
        lines += [f"[road A{number}]", " ".join(road)]
    for name, pairs in drawn.get("hexsides", {}).items():
        lines += [f"[{name}]", " ".join(map("/".join, pairs))]
    for name, chains in drawn.get("routes", {}).items():
        lines += [line for number, chain in enumerate(chains) for line in (f"[{name} B{number}]", " ".join(chain))]
    return lines


def area_sections(areas):
    return [line for name, hexes in areas.items() for line in (f"[area {name}]", " ".join(hexes))]


def hexes_text(drawn, settings, areas):
    """Every other hex gives its terrain's `letter`."""
    lines = [["hex", "terrain", "area"]]
    for number, (hex, terrain) in enumerate(drawn["terrain"].items()):
        own = ";".join(name for name, hexes in areas.items() if hex in hexes)
        lines.append([hex, letters_of(settings)[terrain] if number % 2 else terrain, own])
    return csv_text(line if areas else line[:2] for line in lines)


def features_by_hexside(drawn):
    pairs, found = {"river": drawn["rivers"]} | drawn.get("hexsides", {}), defaultdict(set)
    for name, chains in ({"road": drawn["roads"]} | drawn.get("routes", {})).items():
        pairs[name] = [pair for chain in chains for pair in pairwise(chain)]
    for name, own in pairs.items():
        for pair in own:
            found[between(*pair)].add(name)
    return {pair: sorted(names) for pair, names in found.items()}


def hexsides_text(drawn):
    """Every other hexside is given from its far hex, with all its features in one row."""
    lines = [["hex", "neighbour", "feature"]]
    for number, ((one, other), names) in enumerate(features_by_hexside(drawn).items()):
        lines += [[other, one, ";".join(names)]] if number % 2 else [[one, other, name] for name in names]
    return csv_text(lines)


def zones_text(drawn):
    return csv_text([["hex", "zone"], *([hex, name] for name, hexes in drawn["areas"].items() for hex in hexes)])
