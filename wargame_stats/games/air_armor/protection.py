"""A unit's adjusted defense strength (18.3.1)."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from wargame_stats.crt.charts import Charts
from wargame_stats.errors import InputError
from wargame_stats.games.air_armor.firing import IMPROVED
from wargame_stats.games.air_armor.terms import Terrain
from wargame_stats.games.air_armor.units import ENGINEER, INFANTRY, Unit
from wargame_stats.jit.rules import Array, Values

MOST_BONUS = 9
"""Bounds allow an unknown bonus to be anything from 1 to this."""


def on_the_move(unit: Unit, terrain: Terrain) -> int:
    """Against defensive, infiltration and retreat fire."""
    return (unit.defense or 1) + (terrain != Terrain.CLEAR)


@dataclass(frozen=True)
class Cover:
    """What units that stand in one hex have against offensive fire and strikes."""

    charts: Charts
    units: Sequence[Unit]
    terrain: Terrain
    improved: bool

    @cached_property
    def _keys(self) -> list[str | None]:
        listed = self.terrain != Terrain.CLEAR
        return [
            f"{self.terrain.name.lower()}.{unit.kind}" if listed and unit.kind in (*INFANTRY, ENGINEER) else None
            for unit in self.units
        ]

    @cached_property
    def unknown(self) -> list[str]:
        return self.charts.lacks(*filter(None, dict.fromkeys(self._keys)))

    @cached_property
    def known(self) -> list[int | None]:
        found = []
        for unit, key in zip(self.units, self._keys, strict=True):
            bonus = self.charts.values[key] if key else int(self.terrain != Terrain.CLEAR)
            if isinstance(bonus, int) and bonus < 0:
                raise InputError(f"{key} is {bonus}, but cover cannot harm a unit. Mend the charts.")
            found.append((unit.defense or 1) + IMPROVED * self.improved + bonus if isinstance(bonus, int) else None)
        return found

    def adjusted(self, guesses: Values = None) -> Array:
        """Of each unit. `guesses` has a bonus for each unknown one along its last axis."""
        if not self.unknown:
            return np.array(self.known)
        if guesses is None:
            raise self.charts.missing(*self.unknown)
        bare = [(unit.defense or 1) + IMPROVED * self.improved for unit in self.units]
        takes = np.array([[key == each for key in self._keys] for each in self.unknown])
        return np.asarray([known or base for known, base in zip(self.known, bare, strict=True)] + guesses @ takes)
