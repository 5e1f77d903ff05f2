"""Read a scenario's folder, and refuse whatever the solver does not cover."""

import csv
import re
import tomllib
from pathlib import Path

from .rules import EFFECTS, require
from .scenario import SIDES, Scenario, Table, Unit


def read(folder):
    """The scenario in `folder`. Raises `Unsupported` for any key or value outside the solver's rules."""
    folder = Path(folder)
    top = _toml(folder / "scenario.toml")
    _check_keys(top, "format game turns map levels sides terrain", "title stacking")
    require((top["format"], top["game"], top["map"]) == (1, "classic", "map.csv"), "this format, game or map file")
    require(tuple(top["sides"]) == SIDES, "sides other than red and then blue")
    red, blue = top["sides"].values()
    _check_keys(red, "", "objectives kill")
    _check_keys(blue, "", "kill")
    for terrain in top["terrain"].values():
        _check_keys(terrain, "letter", "cost defense")
    return Scenario(
        map=_map(_csv(folder / "map.csv")),
        units=_units(*_csv(folder / "units.csv")),
        table=_table(_toml(folder / "combat.toml"), *_csv(folder / "combat.csv")),
        turns=top["turns"],
        objectives={_hex(number): points for number, points in red.get("objectives", {}).items()},
        least=_least(top["levels"]),
        kill=(red.get("kill", 0), blue.get("kill", 0)),
        stacking=top.get("stacking", 1),
        terrain=top["terrain"],
    )


def _map(rows):
    require(all(len(cell) == 1 for row in rows for cell in row), "a map of anything but letters")
    return ["".join(row) for row in rows]


def _units(headings, *rows):
    _check_keys(headings, "name side attack defense move place", "steps")
    require(all(len(row) == len(headings) for row in rows), "a unit with missing cells")
    return [_unit(dict(zip(headings, row, strict=True))) for row in rows]


def _unit(cells):
    attack, defense, move, steps = (_whole(cells.get(key, "1")) for key in ("attack", "defense", "move", "steps"))
    return Unit(cells["side"], attack, defense, move, _hex(cells["place"]), steps)


def _table(legend, labels, *rows):
    _check_keys(legend, "dice results", "below")
    require(legend["dice"] == "1d6" and [row[0] for row in rows] == list("123456"), "dice other than 1d6")
    require(all(re.fullmatch(r"\d+:\d+", label) for label in labels[1:]), "columns other than odds such as 3:2")
    for result in legend["results"].values():
        _check_keys(result, "", " ".join(["name", *EFFECTS]))
    columns = [tuple(map(int, label.split(":"))) for label in labels[1:]]
    return Table(columns, [row[1:] for row in rows], legend["results"], legend.get("below", "end-column"))


def _least(levels):
    require([level.get("winner") for level in levels] == ["blue", "red"], "levels other than Blue's and then Red's")
    _check_keys(levels[0], "name winner", "")
    _check_keys(levels[1], "name winner least", "")
    return levels[1]["least"]


def _check_keys(found, needed, optional):
    unknown, missing = set(found) - {*needed.split(), *optional.split()}, set(needed.split()) - set(found)
    require(not unknown, ", ".join(sorted(unknown)))
    require(not missing, "the lack of " + ", ".join(sorted(missing)))


def _hex(number):
    require(re.fullmatch(r"\d{4}", number), f"the hexes {number!r}")
    return int(number[:2]), int(number[2:])


def _whole(text):
    require(text.isdecimal(), f"the number {text!r}")
    return int(text)


def _toml(path):
    return tomllib.loads(path.read_text("utf-8"))


def _csv(path):
    return [row for row in csv.reader(path.read_text("utf-8").splitlines()) if row]
