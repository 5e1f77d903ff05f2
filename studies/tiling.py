"""The tutorial repeated from north to south, as a scenario of the same kind and many times the size."""

import csv
import re
from pathlib import Path

import wargame_stats

ROWS, NAME = 10, r"Millbrook|Norwell|Southey|Eastgate|West Bank|East Bank|Camp"


def moved(text, tile):
    """With the hexes and the names of one tile. Rows count from 0, so that ten tiles fit the numbering."""
    text = re.sub(r"\b\d{4}\b", lambda found: f"{int(found[0]) + ROWS * tile - 1:04d}", text)
    return re.sub(NAME, lambda found: f"{found[0]} {tile}", text)


def tiled_map(text, tiles):
    rows = re.findall(r"^\d\d (.*)", text, re.MULTILINE) * tiles
    features = re.sub(r"^(\[(?:river|road) .*)\]", r"\1 TILE]", text[text.index("[river") :], flags=re.MULTILINE)
    places = re.search(r"\[places\]\n([^[]*)", features)
    features = features.replace(places[0], "")
    lines = ["[terrain]", *(f"{number:02d} {row}" for number, row in enumerate(rows))]
    lines += [moved(features, tile).replace("TILE", str(tile)) for tile in range(tiles)]
    return "\n".join([*lines, "[places]", *(moved(places[1], tile) for tile in range(tiles))])


def tiled_settings(text, tiles):
    def objectives(found):
        pairs = (re.sub(r"(\w+ \d+) =", r'"\1" =', moved(found[1], tile)) for tile in range(tiles))
        return f"objectives = {{ {', '.join(pairs)} }}"

    text = re.sub(r"^objectives = \{ (.*?) \}", objectives, text, flags=re.MULTILINE)
    text = re.sub(r'home = "(.*?)"', lambda found: f'home = "{each_of(found[1], tiles)}"', text)
    return text.replace("replacements = [0, 0, 0, 1]", f"replacements = [0, 0, 0, {tiles}]")


def each_of(name, tiles):
    return ", ".join(moved(name, tile) for tile in range(tiles))


def tiled_units(rows, tiles):
    for tile in range(tiles):
        for row in rows:
            place = row["place"].replace("east edge", "1401..1410")
            yield row | {"name": f"{row['name']} {tile}", "place": moved(place, tile)}


def write_tiled(folder: Path, tiles: int) -> Path:
    wargame_stats.new_scenario(folder)
    for name, tiled in (("map.txt", tiled_map), ("scenario.toml", tiled_settings)):
        (folder / name).write_text(tiled((folder / name).read_text("utf-8"), tiles), "utf-8")
    rows = list(csv.DictReader((folder / "units.csv").read_text("utf-8").splitlines()))
    with (folder / "units.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(tiled_units(rows, tiles))
    return folder
