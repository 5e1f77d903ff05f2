"""One reading of a position's file: its keys, the state that they are laid over, and how its names are looked up."""

from collections.abc import Mapping
from typing import TypeVar

from wargame_stats.errors import InputError, spelled, unknown
from wargame_stats.files import read_text
from wargame_stats.games.classic.loading.ground import hexes_of
from wargame_stats.games.classic.positions.schema import Saved
from wargame_stats.games.classic.rules.state import State, copied_state
from wargame_stats.scenario.names import side_named
from wargame_stats.scenario.positions import PositionFile
from wargame_stats.scenario.scenario import Scenario
from wargame_stats.scenario.schema import checked, dotted
from wargame_stats.scenario.toml_lines import key_lines, line_of

T = TypeVar("T")
Key = tuple[str | int, ...]


class Reading:
    """Its `state` begins as the scenario's, before the set-up."""

    def __init__(self, scenario: Scenario, file: PositionFile) -> None:
        self.scenario, self.path = scenario, file.path
        self.saved = checked(Saved, file.tree, str(file.path))
        self.state: State = copied_state(scenario.start.state, None)
        self.units = {piece.name: u for u, piece in enumerate(scenario.pieces)}
        self._lines = key_lines(read_text(file.path))

    def place(self, key: Key) -> str:
        """Of a key, for a message."""
        line = line_of(self._lines, key)
        return f"{self.path}{f', line {line}' if line else ''}, {dotted(key)}"

    def require(self, holds: object, key: Key, otherwise: str) -> None:
        """Refuse the position unless something holds."""
        if not holds:
            raise InputError(f"{self.place(key)}: {otherwise}")

    def named(self, name: str, known: Mapping[str, T], key: Key) -> T:
        """What has a name, in any letter case if that leaves no doubt."""
        alike = [name] if name in known else [each for each in known if spelled(each) == spelled(name)]
        if len(alike) != 1:
            raise unknown(self.place(key), name, known)
        return known[alike[0]]

    def side(self, name: str, key: Key) -> int:
        """A side's number."""
        return list(self.scenario.sides).index(side_named(self.place(key), name, self.scenario.sides))

    def by_side(self, given: Mapping[str, T], table: str) -> list[tuple[int, T, Key]]:
        """Each item of a table, with its side and its key."""
        found: list[tuple[int, T, Key]]
        found = [(self.side(name, (table, name)), each, (table, name)) for name, each in given.items()]
        self.require(len({side for side, *_ in found}) == len(found), (table,), "names a side twice. Keep one.")
        return found

    def hexes(self, text: str, key: Key) -> list[int]:
        """As a scenario names them, or none."""
        return hexes_of(self.scenario.map, text, self.place(key)) if text.strip() else []

    def number(self, here: int) -> str:
        """A hex's."""
        return self.scenario.map.grid.number(here)

    def name(self, u: int) -> str:
        """A unit's."""
        return self.scenario.pieces[u].name
