"""A user's own table as the subject of a question: its file, its legend and the options that go with them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Annotated

from wargame_stats.chance import inputs
from wargame_stats.chance.notation import Roller, read_dice
from wargame_stats.crt.conditions import Conditions
from wargame_stats.crt.forces import MAX_STEPS
from wargame_stats.crt.labels import Kind
from wargame_stats.crt.legend import MOST, Legend, matching, read_legend
from wargame_stats.crt.options import COUNTS, EXTRA, Help, one_of
from wargame_stats.crt.reading import read_table, settle_dice, settle_kind
from wargame_stats.crt.table import Heading, Table
from wargame_stats.errors import InputError, look_up, spelled, unknown

READING = ("dice", "sheet", "legend", "columns", "rolls")
"""The options that say how to read a file, and nothing of an attack."""


def open_table(
    path: Path, legend: Legend, sheet: str | None, rolls: str | None, dice: str | None
) -> tuple[Table, Roller | None]:
    """The table, and the dice if an option or the legend gives them."""
    name = dice or legend.dice
    given = read_dice(str(name), "dice" if dice else f"{legend.place}, dice") if name else None
    status = path.stat() if path.is_file() else None
    stamp = status and (path.resolve(), status.st_mtime_ns, status.st_size)
    table = _read_once(path, stamp, sheet or legend.sheet, rolls or legend.rolls, given)
    _check_codes(legend, table)
    return table, given


@lru_cache(8)
def _read_once(path: Path, stamp: object, sheet: str | None, rolls: str | None, dice: Roller | None) -> Table:
    """A plan or a log asks for one table under many options."""
    return read_table(path, sheet, rolls, dice)


def find_legend(path: Path, legend: str | Path | None) -> Legend:
    """The one that is named, or else the one beside the table with its name and the ending .toml."""
    beside = path.parent / f"{path.stem}.toml"
    if legend is None and not beside.is_file():
        return Legend()
    return read_legend(Path(legend or beside))


def _check_codes(legend: Legend, table: Table) -> None:
    known = [*table.results, *legend.results]
    for name, situation in legend.situations.items():
        for code in (*situation.convert, *situation.convert.values()):
            if matching(code, dict.fromkeys(known)) is None:
                raise unknown(f"{legend.place}, situations.{name}.convert", code, dict.fromkeys(known))


def pick_heading(table: Table, terrain: str | None) -> Heading:
    if len(table.headings) == 1:
        return table.headings[0]
    if terrain is None:
        names = ", ".join(heading.name for heading in table.headings)
        raise InputError(f"{table.place}: has columns for each terrain: {names}. Choose one with --terrain.")
    named = {spelled(heading.name): heading for heading in table.headings}
    # One heading may serve several terrains, as in "Woods, Town".
    parts = [(spelled(part), each) for each in table.headings for part in each.name.replace("/", ",").split(",")]
    single = {part: each for part, each in parts if [name for name, _ in parts].count(part) == 1}
    return look_up("terrain", terrain, single | named if spelled(terrain) in single else named)


def conditions(
    path: Path,
    *,
    dice: Annotated[str | None, Help("Such as 1d6, 2d6, 1d10, 1d10-1 (0 to 9), d66 or d100.")] = None,
    sheet: Annotated[str | None, Help("The sheet of a workbook.")] = None,
    legend: Annotated[str | None, Help("The legend; by default the .toml file of the table's name.")] = None,
    terrain: Annotated[str | None, Help("Which row of column labels, or a situation of the legend.")] = None,
    situation: Annotated[
        list[str] | None, Help("A situation of the legend, such as surrounded. May be repeated.")
    ] = None,
    columns: Annotated[
        str | None, Help("What plain numbers count: differential, firepower, ratio, percentage.")
    ] = None,
    rolls: Annotated[str | None, Help("Where the rolls are, if that is unclear: down, across or cells.")] = None,
    attacking_units: Annotated[int | None, Help("How many units make up a bare total.", COUNTS)] = None,
    defending_units: Annotated[int | None, Help("How many units make up a bare total.", COUNTS)] = None,
    shift: Annotated[int, Help("Columns toward the stronger attack, or away if negative.", EXTRA)] = 0,
    drm: Annotated[int, Help("Added to the roll.", EXTRA)] = 0,
) -> Conditions:
    rules = find_legend(path, legend)
    table, given = open_table(path, rules, sheet, rolls, dice)
    named = None if columns is None else one_of("columns", columns, Kind)
    situations = [situation] if isinstance(situation, str) else situation or []
    bare = conditions_of(table, replace(rules, columns=named or rules.columns), given, terrain, situations)
    return replace(
        bare,
        modifiers={**bare.modifiers, "other": inputs.one_whole("drm", drm, -MOST, MOST)},
        shift=bare.shift + inputs.one_whole("shift", shift, -MOST, MOST),
        counts=unit_counts(attacking_units, defending_units),
    )


def conditions_of(
    table: Table, rules: Legend, dice: Roller | None, terrain: str | None, situations: Sequence[str]
) -> Conditions:
    roller, dice_note = settle_dice(table, dice)
    kind, kind_note = settle_kind(table, rules.columns)
    names = _situations(table, rules, terrain, situations)
    return Conditions(
        table,
        rules,
        roller,
        kind,
        pick_heading(table, terrain),
        modifiers={name: rules.situations[name].drm for name in names},
        shift=sum(rules.situations[name].shift for name in names),
        situations=names,
        notes=tuple(filter(None, (*table.remarks, dice_note, kind_note))),
    )


def unit_counts(attacking: int | None, defending: int | None) -> tuple[int | None, int | None]:
    return (
        None if attacking is None else inputs.one_whole("attacking_units", attacking, 1, MAX_STEPS),
        None if defending is None else inputs.one_whole("defending_units", defending, 1, MAX_STEPS),
    )


def _situations(table: Table, legend: Legend, terrain: str | None, named: Sequence[str]) -> tuple[str, ...]:
    """In the legend's order, which is the order of their conversions."""
    chosen = {spelled(name) for name in named}
    if terrain is not None and (len(table.headings) == 1 or spelled(terrain) in legend.situations):
        chosen.add(spelled(terrain))
    for name in sorted(chosen - set(legend.situations)):
        if not legend.situations:
            raise InputError(
                f"{table.place}: knows no terrain or situation '{name}'. Add [situations.{name}] to its legend."
            )
        raise unknown("situation or terrain", name, legend.situations)
    return tuple(name for name in legend.situations if name in chosen)
