"""A table's odds at every column and modifier."""

import re
from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction

import pandas as pd

from wargame_stats.analysis.profiles import modifier_rows
from wargame_stats.chance.distribution import Distribution, percent
from wargame_stats.chance.inputs import one_whole
from wargame_stats.crt.answers import Grid
from wargame_stats.crt.conditions import Conditions, Position
from wargame_stats.crt.direction import worst_first
from wargame_stats.crt.labels import Kind
from wargame_stats.crt.legend import MOST
from wargame_stats.crt.odds import FIGURES
from wargame_stats.crt.table import RollFault, shown
from wargame_stats.crt.unit_counts import Figures, figures_by_column
from wargame_stats.errors import InputError, look_up, spelled

MOST_GRIDS = 12


def odds_rows(conditions: Conditions, drms: Iterable[int] | None = None) -> pd.DataFrame:
    """A figure is missing where a fault spoils the column, and where it depends on what was not stated.

    One that depends on the number of units also has a column for each case, such as `2+ defending: clears_hex`.
    """
    conditions = conditions if conditions.kind else replace(conditions, kind=Kind.FIREPOWER)
    drms = modifier_rows(conditions) if drms is None else [one_whole("drms", drm, -MOST, MOST) for drm in drms]
    if not drms:
        raise InputError("drms: is empty. Give at least one modifier.")
    cells = {(at, drm): _results(conditions, at, drm) for drm in drms for at in conditions.positions()}
    readable = {cell: results for cell, results in cells.items() if results}
    codes = worst_first(conditions, (code for results in readable.values() for code in results))
    names = {code: f"[{code}]" if code in ("column", "drm", *FIGURES) else shown(code) for code in codes}
    figures = {}
    if readable and all(conditions.legend.meaning(code) for code in codes):
        found = figures_by_column(conditions, [(at, results) for (at, _), results in readable.items()])
        figures = dict(zip(readable, map(_flat, found), strict=True))
    rows = [
        {"column": conditions.label(at), "drm": drm}
        | ({name: results.get(code, Fraction(0)) for code, name in names.items()} if results else {})
        | figures.get((at, drm), {})
        for (at, drm), results in cells.items()
    ]
    table = pd.DataFrame(rows)
    last = [each for name in FIGURES for each in (name, *cases_of(table, name).values()) if each in table]
    return table[[*(name for name in table if name not in last), *last]]


def _results(conditions: Conditions, position: Position, drm: int) -> Distribution[str] | None:
    try:
        return conditions.results(position, drm)
    except RollFault:
        return None


def _flat(figures: Figures) -> dict[str, Fraction | None]:
    flat: dict[str, Fraction | None] = dict.fromkeys(figures.by_units) | figures.determined
    return flat | {
        f"{case}: {name}": value for name, cases in figures.by_units.items() for case, value in cases.items()
    }


def case_and_figure(name: str) -> tuple[str, str]:
    """The two parts of a name such as `2+ defending: clears_hex`. Any other name has no case."""
    found = re.fullmatch(rf"(\d+\+? (?:attacking|defending|on \d+\+?)): ({'|'.join(FIGURES)})", name)
    return (found[1], found[2]) if found else ("", name)


def cases_of(table: pd.DataFrame, figure: str) -> dict[str, str]:
    """A figure's column for each number of units that it depends on, by the case."""
    parts = {name: case_and_figure(name) for name in table.columns}
    return {case: name for name, (case, of) in parts.items() if case and of == figure}


def grids_of(table: pd.DataFrame, value: str) -> dict[str, pd.DataFrame]:
    """A figure's grid for each case; or if it has none, its one grid under an empty name."""
    name = figure_named(table, value)
    cases = cases_of(table, name) or {"": name}
    if len(cases) > MOST_GRIDS:
        raise InputError(
            f"value: {name} depends on the number of units, in {len(cases)} cases. "
            "Choose one with --attacking-units and --defending-units."
        )
    return {case: grid_of(table, column) for case, column in cases.items()}


def frame_of(grid: Grid) -> pd.DataFrame:
    table = pd.DataFrame(grid.rows)
    table.attrs["titles"] = dict(grid.titles)
    return table


def figure_named(table: pd.DataFrame, value: str) -> str:
    if value in table.columns[2:]:
        return value
    if spelled(value).replace("-", "_") in set(table.attrs.get("titles", ())) - set(table.columns):
        raise InputError(f"value: {value} needs the game's combat table. Give --crt, or leave the value out.")
    if spelled(value).replace("-", "_") in FIGURES and not set(FIGURES) & set(table.columns):
        raise InputError(
            f"value: {value} needs a legend that says what every result means. Name a result, or run check."
        )
    if spelled(value).replace("-", "_") in set(FIGURES) - set(table.columns):
        raise InputError(f"value: {value} depends on both sides' strengths, which a column does not give. Ask odds.")
    return look_up("value", value, {spelled(name): name for name in table.columns[2:]})


def figure_title(name: str) -> str:
    case, figure = case_and_figure(name)
    return FIGURES.get(figure, f"Chance of {name}") + f", {case}" * bool(case)


def figure_text(name: str, value: Fraction | float | None, digits: int = 0) -> str:
    """A mean loss or a chance, for reading."""
    if value is None or value != value:
        return "?"
    if name.endswith("_losses") and isinstance(value, int):
        return str(value)
    return f"{float(value):.2f}" if name.endswith("_losses") else percent(value, digits)


def grid_of(table: pd.DataFrame, value: str) -> pd.DataFrame:
    across, down = table.columns[:2]
    grid = table.pivot(index=down, columns=across, values=figure_named(table, value))
    return grid.reindex(columns=table[across].unique())
