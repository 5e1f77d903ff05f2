"""Write a scenario as a folder that the product can play."""

import json
from pathlib import Path


def save(scenario, folder):
    """Write the five files into `folder`, which is made if need be, and give its path."""
    folder = Path(folder)
    folder.mkdir(parents=True, exist_ok=True)
    files = {
        "scenario.toml": _settings(scenario, folder.name),
        "map.csv": map(_row, scenario.map),
        "units.csv": _units(scenario.units),
        "combat.csv": _table(scenario.table),
        "combat.toml": _legend(scenario.table),
    }
    for name, lines in files.items():
        (folder / name).write_text("\n".join(lines) + "\n", "utf-8")
    return folder


def _settings(scenario, title):
    yield from _keys(format=1, game="classic", title=title, turns=scenario.turns, map="map.csv")
    yield f"stacking = {scenario.stacking}"
    lost = _inline({"name": "Blue victory", "winner": "blue"})
    won = _inline({"name": "Red victory", "winner": "red", "least": scenario.least})
    yield f"levels = [{lost}, {won}]"
    objectives = {_number(hex): points for hex, points in scenario.objectives.items()}
    yield from ["\n[sides.red]", *_keys(objectives=objectives, kill=scenario.kill[0])]
    yield from ["\n[sides.blue]", *_keys(kill=scenario.kill[1])]
    yield from ["\n[terrain]", *_keys(**scenario.terrain)]


def _units(units):
    yield "name,side,attack,defense,move,steps,place"
    for number, unit in enumerate(units, 1):
        name = f"{unit.side[0].upper()}{number}"
        yield _row([name, unit.side, unit.attack, unit.defense, unit.move, unit.steps, _number(unit.place)])


def _table(table):
    yield _row(["Die", *(f"{attack}:{defense}" for attack, defense in table.columns)])
    yield from (_row([roll, *row]) for roll, row in enumerate(table.rows, 1))


def _legend(table):
    return [*_keys(dice="1d6", below=table.below), "\n[results]", *_keys(**table.results)]


def _keys(**values):
    return [f"{key} = {_inline(value)}" for key, value in values.items()]


def _inline(value):
    if not isinstance(value, dict):
        return json.dumps(value)
    return "{ " + ", ".join(_keys(**value)) + " }" if value else "{}"


def _row(cells):
    return ",".join(map(str, cells))


def _number(hex):
    return f"{hex[0]:02}{hex[1]:02}"
