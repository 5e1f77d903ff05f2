"""The combat and bombardment tables and the mix of strength markers, from their files."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from wargame_stats.chance.inputs import one_whole
from wargame_stats.crt.chart_values import BLANK
from wargame_stats.crt.charts import Charts, ChartSet
from wargame_stats.crt.labels import Kind, as_date
from wargame_stats.crt.legend import loosely
from wargame_stats.crt.lookups import UNKNOWN, Lookup, Result, read_lookup
from wargame_stats.crt.options import one_of, whole_number
from wargame_stats.crt.table import Finding
from wargame_stats.errors import InputError
from wargame_stats.games.frankfurt.units import NATIONALITIES
from wargame_stats.jit.rules import Values
from wargame_stats.sheets.records import Columns, read_records

DIE, ROLLS, AUTOMATIC = "1d10-1", range(-3, 13), "2R/0"
KNOWN_MARKERS = {(7, 5), (8, 6), (10, 7)}
"""Among the armor values of the Soviet 2-step markers (6.5)."""


class Blow(NamedTuple):
    """A result of bombardment."""

    disrupts: Values = False
    star: Values = False


class Marker(NamedTuple):
    nationality: str
    steps: int
    armor: tuple[int, int] | None
    """Attack and defense; None if it is not known."""
    mech: tuple[int, int] | None
    number: int | None


def read_result(text: str) -> tuple[str, Result]:
    """`1R/0` (6.1). A side that loses nothing may be written 0, O, - or not at all."""
    found = re.fullmatch(r"([0-9o-]?)(r?)/([0-9o-]?)(r?)", loosely(text))
    if not found:
        raise ValueError("Give the attacker's result and the defender's, such as 1R/0 or 1/1R.")
    ours, theirs = (int(each) if each.isdigit() else 0 for each in (found[1], found[3]))
    code = f"{ours}{found[2]}/{theirs}{found[4]}".upper()
    return code, Result(ours, theirs, bool(found[2]), bool(found[4]))


def count_of(charts: Charts, key: str, hexes: Values = None) -> Values:
    """A value that counts something, where a minus sign can only be a slip. With `hexes`, of a table by range."""
    count = charts.need(key)[0] if hexes is None else charts.at_range(key, hexes)
    if np.any(count < 0):
        raise InputError(f"{key}: is a count, and is below 0. Give it without a sign.")
    return count


def _read_blow(text: str) -> tuple[str, Blow]:
    code = {"-": "-", "--": "-", "ne": "-", "0": "-", "d": "D", "*": "*"}.get(loosely(text))
    if code is None:
        raise ValueError("Give D, * or - for no effect.")
    return code, Blow(code != "-", code == "*")


def _read_markers(path: Path) -> list[Marker]:
    def values(text: str, place: str) -> tuple[int, int] | None:
        found = re.fullmatch(r"(\d\d?)[-/](\d\d?)", loosely(text))
        if text != BLANK and not found:
            cause = "was made a date by a spreadsheet" if as_date(text) else "is not a marker's values"
            raise InputError(f"{place}: '{text}' {cause}. Give attack and defense as text, such as 7-5.")
        return (int(found[1]), int(found[2])) if found else None

    def whole(text: str, place: str, most: int) -> int:
        return one_whole(place, whole_number(text, place), 1, most)

    return [
        Marker(
            one_of(f"{place}, nationality", row.get("nationality", ""), NATIONALITIES),
            whole(row.get("steps", ""), f"{place}, steps", 3),
            values(row.get("armor", BLANK), f"{place}, armor"),
            values(row.get("mech", BLANK), f"{place}, mech"),
            None if row.get("count") == BLANK else whole(row.get("count", "1"), f"{place}, count", 99),
        )
        for place, row in read_records(path, Columns(("nationality", "steps", "armor", "mech", "count")), "markers")
    ]


def _combat_faults(table: Lookup) -> Iterator[Finding]:
    lows = [span.low for span in table.table.headings[0].spans]
    if lows[0] * 2 != 1 or lows[-1] != 8:
        yield Finding("contradiction", "The combat table's columns do not run from 1:2 to 8:1 (6.1).")
    column = int(table.reached(15, 7))
    cell = table.cells[ROLLS.index(5), column]
    if lows[column] != 2 or (cell != UNKNOWN and table.results[cell] != "1R/0"):
        cells = tuple(entry.cell for entry in table.table.entries(column, 5))
        yield Finding("contradiction", "In the example of 6.5, 15 against 7 is 2:1 and a roll of 5 gives 1R/0.", cells)
    for code, result in table.meanings.items():
        if not (result.attacker_retreats or result.defender_retreats) or max(result[:2]) > 2:
            cells = tuple(entry.cell for each in table.table.columns for entry in each if entry.result == code)
            yield Finding("contradiction", f"{code}: every result has an R, and costs 2 at most (6.1, 6.6).", cells)


def _faults(charts: Charts) -> Iterator[Finding]:
    yield from charts.table("combat").unfilled()
    yield from _combat_faults(charts.table("combat"))
    yield from (finding._replace(cells=()) for finding in charts.table("bombardment").unfilled())
    markers = charts.table("markers")
    if any(None in marker for marker in markers):
        yield Finding("unfilled", "The mix of strength markers is not complete.")
    elif KNOWN_MARKERS - {marker.armor for marker in markers if marker[:2] == ("soviet", 2)}:
        yield Finding("contradiction", "The Soviet 2-step markers include armor of 7-5, 8-6 and 10-7 (6.5).")
    if (us := charts.values["activation.us"]) is not None and not us.hold(8):  # type: ignore[union-attr]
        yield Finding("contradiction", "A roll of 8 activates a US unit in the example of 3.1.")
    if charts.values["hasty_artillery.nato"] == 0:
        yield Finding("contradiction", "A NATO battalion supports a hasty attack in the example of 6.5.")
    for side in ("soviet", "nato"):
        for key, sign in (f"air.{side}_attack", 1), (f"air.{side}_defense", -1):
            if not charts.lacks(key) and charts.need(key)[0] * sign < 0:
                yield Finding("contradiction", f"{key} has the wrong sign: high is good for the attacker (6.4).")
        keys = f"air_defense.{side}_aborts", f"air_defense.{side}_kills"
        if not charts.lacks(*keys) and np.all([each.hold(range(14)) for each in charts.need(*keys)], axis=0).any():
            yield Finding("overlap", f"A roll is in both {keys[0]} and {keys[1]}. It is read as a kill.")


CHARTS = ChartSet(
    "frankfurt",
    {
        "combat": lambda path: read_lookup(path, "combat", Kind.RATIO, DIE, read_result, ROLLS),
        "bombardment": lambda path: read_lookup(path, "bombardment", Kind.FIREPOWER, DIE, _read_blow),
        "markers": _read_markers,
    },
    _faults,
)
