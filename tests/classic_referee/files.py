"""A description (see scenarios.py) as a scenario's folder, and a plain folder as a description."""

import csv
import json
import re
import tomllib
from fractions import Fraction

from .chart import label, on_line
from .grid import Grid, spanned
from .map_files import letters_of, map_files
from .names import with_names


def write(description, folder):
    folder.mkdir(parents=True, exist_ok=True)
    drawn = description["map"]
    for name, text in {
        "scenario.toml": toml(description["settings"]),
        "combat.toml": toml(description["legend"]),
        "combat.csv": table_text(description["table"]),
        "units.csv": units_text(description["units"]),
        **map_files(drawn, description["settings"]),
    }.items():
        is_named = name in drawn.get("named_in", ())
        (folder / name).write_text((with_names(text, drawn["names"]) if is_named else text) + "\n", encoding="utf-8")
    return folder


def inline(value):
    if isinstance(value, dict):
        return "{ " + toml(value, ", ") + " }"
    return f"[{', '.join(map(inline, value))}]" if isinstance(value, list) else json.dumps(value)


def toml(table, between="\n"):
    return between.join(f'"{key}" = {inline(value)}' for key, value in table.items())


def table_text(table):
    lines = [
        [name or "Die", *(label(table["kind"], *span) for span in spans)] for name, spans in table["headings"].items()
    ]
    return "\n".join(map(",".join, lines + [[str(roll), *codes] for roll, codes in table["rows"].items()]))


def units_text(rows):
    columns = list(dict.fromkeys(key for row in rows for key in row))
    return "\n".join([",".join(columns), *(",".join(f'"{row.get(key, "")}"' for key in columns) for row in rows)])


def read(folder):
    """Only as much of the formats as the tutorial uses."""
    text = {path.name: path.read_text(encoding="utf-8") for path in folder.iterdir() if path.is_file()}
    settings, legend = tomllib.loads(text["scenario.toml"]), tomllib.loads(text["combat.toml"])
    units = [{key: cell for key, cell in row.items() if cell} for row in csv.DictReader(text["units.csv"].splitlines())]
    (_, *labels), *rows = csv.reader(text["combat.csv"].splitlines())
    spans = [(on_line(Fraction(each.replace(":", "/"))),) * 2 for each in labels]
    table = {"kind": "ratio", "headings": {"": spans}, "rows": {int(roll): codes for roll, *codes in rows}}
    return {"settings": settings, "legend": legend, "table": table, "units": units} | {
        "map": read_map(text["map.txt"], settings)
    }


def read_map(text, settings):
    drawn = {"rivers": [], "roads": [], "areas": {}}
    for kind, name, body in re.findall(r"\[(\w+) ?(.*)\]([^\[]*)", re.sub("#.*", "", text)):
        lines = [line.split() for line in body.strip().splitlines()]
        if kind == "terrain":
            drawn |= read_terrain(lines, settings)
        elif kind == "river":
            drawn["rivers"] += [word.split("/") for word in body.split()]
        elif kind == "road":
            drawn["roads"].append(body.split())
        elif kind == "area":
            drawn["areas"][name] = [hex for word in body.split() for hex in spanned(word)]
        else:
            drawn["areas"] |= {" ".join(words): [hex] for hex, *words in lines}
    return drawn


def read_terrain(lines, settings):
    grid = Grid(settings["grid"], [int(line[0]) for line in lines], len(lines[0]) - 1)
    names = {letter: name for name, letter in letters_of(settings).items()}
    terrain = {
        grid.number(column, int(row)): names[letter]
        for row, *letters in lines
        for column, letter in enumerate(letters, 1)
    }
    return {"rows": grid.rows, "width": grid.width, "terrain": terrain}
