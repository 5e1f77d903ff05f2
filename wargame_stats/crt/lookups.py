"""A table that an owner may have filled only in part, as arrays for the mechanics to read."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from wargame_stats.chance.notation import read_dice
from wargame_stats.crt.chart_values import BLANK
from wargame_stats.crt.charts import Charts
from wargame_stats.crt.labels import Kind
from wargame_stats.crt.table import Entry, Finding, Heading, Table
from wargame_stats.crt.table_files import read_table
from wargame_stats.errors import InputError
from wargame_stats.jit.rules import Array, Values

UNKNOWN = -1


class Result(NamedTuple):
    """What a cell of a combat table does."""

    attacker_losses: Values = 0
    defender_losses: Values = 0
    attacker_retreats: Values = False
    defender_retreats: Values = False


@dataclass(frozen=True, eq=False)
class Lookup:
    name: str
    table: Table
    """Its results are in the game's own spelling, and those still to fill are `?`."""
    rolls: range
    """A modified roll beyond these is read on the nearest."""
    meanings: dict[str, Any]
    """What each result does, as a named tuple."""

    @cached_property
    def results(self) -> Array:
        return np.array([*self.meanings, BLANK])

    @cached_property
    def cells(self) -> Array:
        """Each cell's place among the results, by roll and column."""
        codes = list(self.meanings)

        def cell(roll: int, column: int) -> int:
            found = {entry.result for entry in self.table.entries(column, roll)}
            if len(found) > 1:
                self.table.look_up(column, roll)  # raises, naming the cells
            return codes.index(found.pop()) if found - {BLANK} else UNKNOWN

        return np.array([[cell(roll, column) for column in range(len(self.table.columns))] for roll in self.rolls])

    @cached_property
    def labels(self) -> Array:
        return np.array([span.label for span in self.table.headings[0].spans])

    @property
    def is_blank(self) -> bool:
        return not self.meanings

    @property
    def is_whole(self) -> bool:
        return bool((self.cells != UNKNOWN).all())

    def reached(self, top: Values, bottom: Values = 1, heading: Heading | None = None) -> Array:
        """The last column whose label a ratio of whole numbers reaches, or -1."""
        lows = [span.low for span in (heading or self.table.headings[0]).spans]
        return np.asarray(sum(top * low.denominator >= bottom * low.numerator for low in lows) - 1)

    def read(self, charts: Charts, column: Values, roll: Values, wanted: Values = True) -> Array:
        """The place among the results of each cell that is wanted."""
        found = self.cells[np.clip(roll, self.rolls[0], self.rolls[-1]) - self.rolls[0], column]
        if (lacking := (found == UNKNOWN) & wanted).any():
            which = ", ".join(map(self.table.label, np.unique(np.broadcast_to(column, lacking.shape)[lacking])))
            raise charts.missing(f"the {self.name} table" + ("" if self.is_blank else f" at {which}"))
        return np.asarray(found)

    def does(self, found: Values, kind: Any) -> Any:
        """What some results do, as a named tuple of that kind. An unknown cell does nothing."""
        return kind._make(np.array(field)[found] for field in zip(*self.meanings.values(), kind(), strict=True))

    def unfilled(self) -> Iterator[Finding]:
        if count := int((self.cells == UNKNOWN).sum()):
            cells = tuple(entry.cell for column in self.table.columns for entry in column if entry.result == BLANK)
            yield Finding("unfilled", f"The {self.name} table still lacks {count} of {self.cells.size} cells.", cells)


def read_lookup(
    path: Path, name: str, kind: Kind, dice: str, meaning: Callable[[str], tuple[str, Any]], rolls: range | None = None
) -> Lookup:
    """`meaning` gives a cell's usual spelling and what it does, or raises ValueError with the form that it wants."""
    roller, meanings = read_dice(dice), {}
    table = read_table(path, dice=roller)
    if (table.kind or Kind.FIREPOWER) != kind or (kind == Kind.RATIO and len(table.headings) > 1):
        raise InputError(f"{path}: is not a {name} table, whose columns go by {kind}. Check the file.")
    if table.rolls[0] > roller.rolls[0] or table.rolls[-1] < roller.rolls[-1]:
        rolls = rolls or range(min(table.rolls[0], roller.rolls[0]), max(table.rolls[-1], roller.rolls[-1]) + 1)

    def spelt(entry: Entry) -> Entry:
        if entry.result in ("", BLANK):
            return entry._replace(result=BLANK)
        try:
            code, meanings[code] = meaning(entry.result)
        except ValueError as wanted:
            raise InputError(f"{path}, {entry.address}: '{entry.result}' is not a result. {wanted}") from None
        return entry._replace(result=code)

    columns = tuple(tuple(map(spelt, column)) for column in table.columns)
    return Lookup(name, replace(table, columns=columns), rolls or table.rolls, meanings)
