"""The combat results table, from its file; and how the tables are read when some are unknown."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np

from wargame_stats.crt.chart_values import BLANK
from wargame_stats.crt.charts import Charts, ChartSet, Term
from wargame_stats.crt.labels import read_roll
from wargame_stats.crt.options import whole_number
from wargame_stats.crt.sheets import Cell, read_grids
from wargame_stats.crt.table import Finding
from wargame_stats.errors import InputError
from wargame_stats.jit.rules import Values

FACES, MOST_HITS = range(1, 11), 3
MODIFIER = re.compile(r"[-+\u2212\u2013±']*\d+([.,]\d+)?|\?")
COMBAT = "the combat table"
NO_CALL, ONE_GUN, FULL_CALL = range(3)
JAMMING = ("jamming.no_reaction", "jamming.one_gun", "jamming.no_fire_call")
ANTI_AIRCRAFT = ("anti_aircraft.check_or_abort", "anti_aircraft.check_and_abort")


def _faces(label: str) -> list[int]:
    """The 0 face counts 10 (2.6)."""
    span = read_roll("10" if label == "0" else label)
    return [face for face in FACES if span and span.holds(face)]


def _is_title(row: list[Cell]) -> bool:
    texts = [cell.text for cell in row if cell.text]
    return len(texts) < 2 and not any(map(read_roll, texts))


def _modifiers(path: Path, rolls: list[Cell], others: list[list[Cell]]) -> list[Cell]:
    """Of the lines beside the rolls, the one that is not notes."""
    filled = [line for line in others if any(MODIFIER.fullmatch(cell.text) for cell in line)]
    if len(filled) > 1:
        places = " and ".join(line[0].address for line in filled)
        raise InputError(f"{path}: the lines from {places} could each be the hit modifiers. Keep one.")
    filled = filled or [line for line in others if any(cell.text for cell in line)]
    return filled[0] if filled else [roll._replace(text="") for roll in rolls]


def _pairs(path: Path) -> list[tuple[Cell, Cell]]:
    """Each roll with its modifier, whether they run down or across."""
    for grid in read_grids(path):
        body = [row for row in grid if not _is_title(row)]
        for rows in (body, [list(column) for column in zip(*body, strict=True)]):
            for place in range(len(rows[0]) if rows else 0):
                rolled = [row for row in rows if read_roll(row[place].text)]
                if sorted(face for row in rolled for face in _faces(row[place].text) or [0]) == list(FACES):
                    lines = [list(line) for line in zip(*rolled, strict=True)]
                    rolls = lines.pop(place)
                    return list(zip(rolls, _modifiers(path, rolls, lines), strict=True))
    raise InputError(f"{path}: does not name each roll from 1 to 10 once. Give each a row, with its hit modifier.")


def _read_combat(path: Path) -> list[int | None]:
    """The hit modifier of each face."""
    modifiers: dict[int, int | None] = {}
    for label, cell in _pairs(path):
        place, text = f"{path}, {cell.address}", cell.text.lstrip("±'")
        modifier = None if text in ("", BLANK) else whole_number(text, place)
        if abs(modifier or 0) > MOST_HITS:
            raise InputError(f"{place}: is {cell.text}. A hit modifier is from -3 to +3 (18.2).")
        modifiers |= dict.fromkeys(_faces(label.text), modifier)
    return [modifiers[face] for face in FACES]


def _combat_faults(modifiers: list[int | None]) -> Iterator[Finding]:
    known = {face: modifier for face, modifier in enumerate(modifiers, 1) if modifier is not None}
    if blank := tuple((face, 1) for face in FACES if face not in known):
        yield Finding("unfilled", f"The combat table still lacks {len(blank)} of 10 cells.", blank)
    elif MOST_HITS not in modifiers:
        yield Finding("contradiction", "No roll gives +3, which 18.2.4 says is possible.")
    steps = list(pairwise(known))
    sign = 1 if sum(np.sign(known[high] - known[low]) for low, high in steps) >= 0 else -1
    for low, high in steps:
        if sign * (known[high] - known[low]) < 0:
            message = f"A roll of {high} gives {known[high]:+d} and {low} gives {known[low]:+d}, against the trend."
            yield Finding("reversal", message, ((high, 1), (low, 1)))


def _range_faults(charts: Charts) -> Iterator[Finding]:
    for key, table in charts.values.items():
        if key.startswith(("reconnaissance", "counter_battery")) and isinstance(table, dict):
            cells = [cell for hexes in range(100) for ranges, cell in table.items() if ranges.hold(hexes) and cell]
            ways = [cell.hold(range(-20, 30)).sum() for cell in cells]  # type: ignore[union-attr]
            if any(near < far for near, far in pairwise(ways)):
                yield Finding("reversal", f"In {key} a longer range is easier than a shorter one.")


def _faults(charts: Charts) -> Iterator[Finding]:
    yield from _combat_faults(charts.table("combat"))
    yield from _range_faults(charts)
    if not charts.lacks(*ANTI_AIRCRAFT) and not any(rolls.hold(10) for rolls in charts.need(*ANTI_AIRCRAFT)):
        yield Finding("contradiction", "An anti-aircraft roll of 10 has no effect, though 27.2.2 says that it has.")


CHARTS = ChartSet("air-armor", {"combat": _read_combat}, _faults)


@dataclass(frozen=True)
class Tables:
    charts: Charts
    wide: bool = False
    """A table that is unknown is then read so that some roll gives each thing that it could hold. What can happen
    is then a bound on what the printed table allows, though the chances mean nothing."""

    def hit_modifier(self, roll: Values) -> Values:
        modifiers = self.charts.table("combat")
        if None not in modifiers:
            return np.array(modifiers)[roll - 1]
        if not self.wide:
            raise self.charts.missing(COMBAT)
        return roll % (2 * MOST_HITS + 1) - MOST_HITS

    def anti_aircraft(self, roll: Values, strength: Values) -> tuple[Values, Values]:
        """Whether it is a hit check or abort, and whether it is both (27.3)."""
        if self.wide and self.charts.lacks(*ANTI_AIRCRAFT):
            return roll % 3 == 1, roll % 3 == 2
        either, both = self.charts.need(*ANTI_AIRCRAFT)
        listed = np.flatnonzero(either.hold(range(200)) | both.hold(range(200)))
        modified = np.minimum(roll + strength, max([10, *listed]))  # past the table, its last row
        return either.hold(modified) & ~both.hold(modified), both.hold(modified)

    def jamming(self, roll: Values, terms: Mapping[str, Term]) -> tuple[Values, Values]:
        """Whether reaction is stopped, and what is left of the fire call, if the jammer survives (39.2)."""
        if self.wide and self.charts.lacks(*JAMMING) + self.charts.lacks_terms(terms):
            return roll % 2 == 0, roll % 3
        self.charts.need(*JAMMING, *self.charts.lacks_terms(terms))
        modified = roll + self.charts.total(terms)
        no_reaction, one_gun, no_call = (rolls.hold(modified) for rolls in self.charts.need(*JAMMING))
        return no_reaction, np.where(no_call, NO_CALL, np.where(one_gun, ONE_GUN, FULL_CALL))
