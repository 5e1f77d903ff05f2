"""What the readers of a scenario's parts share."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from wargame_stats.board.mapfile import HexMap
from wargame_stats.errors import look_up
from wargame_stats.games.classic.loading.choices import Choices
from wargame_stats.games.classic.loading.ground import hexes_of
from wargame_stats.games.classic.loading.schema import Settings
from wargame_stats.games.classic.loading.triggers import Triggers
from wargame_stats.jit.rules import Array, Records
from wargame_stats.scenario.loader import Loader
from wargame_stats.scenario.names import side_named


@dataclass(frozen=True)
class Reading:
    """Each method notes a mistake at a key of the settings, and gives something with which to read on."""

    settings: Settings
    loader: Loader
    sides: Mapping[str, str]
    map: HexMap
    ground: Records
    units: Records
    choices: Choices
    triggers: Triggers

    def hexes(self, text: str | None, *key: str | int) -> list[int]:
        """None are given as None."""
        with self.loader.mistakes.noted():
            return [] if text is None else hexes_of(self.map, text, self.loader.place(*key))
        return []

    def side(self, name: str | None, *key: str | int) -> int:
        """Its number."""
        with self.loader.mistakes.noted():
            return list(self.sides).index(side_named(self.loader.place(*key), name or "", self.sides))
        return 0

    def among(self, words: Sequence[str], names: Iterable[str], *key: str | int) -> Array:
        """Whether each of some names is among the words; or with no words, true for all."""
        names = list(names)
        found = np.full(len(names), not words)
        for word in words:
            with self.loader.mistakes.noted():
                found |= np.array(names) == look_up(self.loader.place(*key), word, {name: name for name in names})
        return found

    def require(self, holds: object, key: Sequence[str | int], otherwise: str) -> None:
        """Note a mistake unless something holds."""
        if not holds:
            self.loader.mistakes.append(f"{self.loader.place(*key)}: {otherwise}")

    def doubt(self, key: Sequence[str | int], text: str) -> None:
        """Note a warning."""
        self.loader.diagnostics.append(self.loader.diagnostic(key, text))

    def expect_side(self, chosen: Array, sides: Iterable[int], key: Sequence[str | int]) -> None:
        """Note a warning if some units are chosen, and only the other side's would do."""
        if (wanted := set(sides)) and (found := self.choices.sides_in(chosen)) and not wanted & found:
            name = list(self.sides.values())[min(wanted)]
            self.doubt(key, f"chooses no unit of {name}, and only theirs count here. Name some of theirs.")
