"""A table's odds at every column and modifier."""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction

import pandas as pd

from wargame_stats.analysis.profiles import column_at, modifier_rows
from wargame_stats.chance.distribution import percent
from wargame_stats.chance.inputs import one_whole
from wargame_stats.crt.answers import Grid
from wargame_stats.crt.conditions import Conditions
from wargame_stats.crt.direction import worst_first
from wargame_stats.crt.labels import Kind
from wargame_stats.crt.legend import MOST
from wargame_stats.crt.odds import FIGURES
from wargame_stats.crt.table import shown
from wargame_stats.errors import InputError, look_up, spelled


def odds_rows(conditions: Conditions, drms: Iterable[int] | None = None) -> pd.DataFrame:
    """Where a fault spoils a column, its figures are missing."""
    conditions = conditions if conditions.kind else replace(conditions, kind=Kind.FIREPOWER)
    drms = modifier_rows(conditions) if drms is None else [one_whole("drms", drm, -MOST, MOST) for drm in drms]
    if not drms:
        raise InputError("drms: is empty. Give at least one modifier.")
    found = [(at, drm, column_at(conditions, at, drm)) for drm in dict.fromkeys(drms) for at in conditions.positions()]
    codes = worst_first(conditions, (code for *_, column in found if column for code in column.results))
    names = {code: f"[{code}]" if code in ("column", "drm", *FIGURES) else shown(code) for code in codes}
    has_figures = all(column.aftermath for *_, column in found if column)
    rows = [
        {"column": conditions.label(at), "drm": drm}
        | ({name: column.results.get(code, Fraction(0)) for code, name in names.items()} if column else {})
        | (column.figures if column and has_figures else {})
        for at, drm, column in found
    ]
    return pd.DataFrame(rows)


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
    return look_up("value", value, {spelled(name): name for name in table.columns[2:]})


def figure_title(name: str) -> str:
    return FIGURES.get(name, f"Chance of {name}")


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
