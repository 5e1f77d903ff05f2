"""The referee's own reading of a scenario's files."""

import csv
import tomllib

from .board import Board


def rows(path):
    return list(csv.DictReader(path.read_text(encoding="utf-8").splitlines()))


def on_turn(numbers, turn):
    """The last number of a list by turn holds for the turns after it."""
    return numbers[min(turn, len(numbers)) - 1] if numbers else 0


class Scenario:
    def __init__(self, folder):
        def shared(name):
            return folder / name if (folder / name).exists() else folder.parent / name

        self.settings = settings = tomllib.loads((folder / "scenario.toml").read_text(encoding="utf-8"))
        columns = settings.get("first_column", 1), settings.get("last_column", {"value": 99})["value"]
        self.board = board = Board(shared("map.txt").read_text(encoding="utf-8"), *columns)
        counters = {row["name"]: row for row in rows(shared("counters.csv"))}
        self.forces = [counters[row["unit"]] | row for row in rows(folder / "forces.csv")]
        self.turns, self.options = settings["turns"], settings.get("options", {})
        self.full_rules = settings.get("full_rules", True)
        self.entries = {name: board.road_hexes_of(text) for name, text in settings["entries"].items()}
        self.sources = {side: board.road_hexes_of(text) for side, text in settings["supply"].items()}
        self.exits = {here: way for way in settings.get("exits", []) for here in board.road_hexes_of(way["hexes"])}
        self.closed_to_nato = board.closed_to_nato if self.full_rules else set()

    def by_turn(self, table, key, turn):
        return on_turn(self.settings.get(table, {}).get(key), turn)

    def restricted(self, unit, kind, turn):
        return any(
            rule["kind"] == kind and turn <= rule["until"] and unit.formation in rule["formations"]
            for rule in self.settings.get("restrictions", [])
        )
