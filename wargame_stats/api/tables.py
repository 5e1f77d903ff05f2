"""The odds of every column at every modifier."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pandas as pd

from wargame_stats.analysis.grids import (
    case_and_figure,
    figure_named,
    figure_title,
    frame_of,
    grid_of,
    grids_of,
    odds_rows,
)
from wargame_stats.api.subjects import Options, Subject, subject_of
from wargame_stats.errors import InputError, look_up
from wargame_stats.outputs import csv_text
from wargame_stats.report import cards
from wargame_stats.report.calculator import Choices

CARDS = {"html": cards.as_html, "xlsx": cards.as_workbook, "md": cards.as_markdown}


def odds_table(
    table: str | Path, drms: Iterable[int] | None = None, exact: bool = False, **options: Any
) -> pd.DataFrame:
    """A row for each column and modifier: each result's chance, and with a legend the losses and the hex.

    `drms` are on top of the modifiers that the options imply. With `exact`, the figures are fractions.
    A figure is missing in a row where it depends on a number of units that was not given. It then has a column for each
    case as well, such as "2+ defending: clears_hex".
    """
    _no_extras(options)
    subject = subject_of(table)
    grid = subject.grid(options)
    if grid and drms is not None:
        raise InputError(f"drms: the table of {subject.name} takes no modifier. Leave them out.")
    rows = frame_of(grid) if grid else odds_rows(subject.conditions(options), drms)
    rows = rows if exact else rows.astype(dict.fromkeys(rows.columns[2:], float))
    charts = subject.charts(options)
    rows.attrs |= {"charts": charts.name, "charts_title": charts.title} if charts and charts.name else {}
    return rows


def odds_grid(table: pd.DataFrame, value: str = "clears_hex") -> pd.DataFrame:
    """One figure of an odds table, with a row for each modifier and a column for each column."""
    return grid_of(table, value)


def odds_heat_map(table: pd.DataFrame, value: str | None = None, subtitle: str = "", kind: str = "png") -> bytes:
    """One figure of an odds table as a picture: png, svg or pdf. It has a panel for each case of the figure."""
    from wargame_stats.report.odds_plot import heat_map

    titles, charts = table.attrs.get("titles", {}), table.attrs.get("charts_title")
    name = figure_named(table, value or (table.columns[2] if titles else "clears_hex"))
    title = titles.get(name, figure_title(name)) + (f": {subtitle}" if subtitle else "")
    title += f", with {charts}" if charts else ""
    return heat_map(grids_of(table, name), title, not name.endswith("_losses"), kind, titles)


def odds_csv(table: pd.DataFrame) -> str:
    """In words that a spreadsheet leaves alone: `3 to 1` for `3:1`, which it would take for a time, and `P(1-2)`."""

    def label(text: str) -> str:
        return re.sub(r"(?<=\d) ?[-:/\u2010-\u2015] ?(?=[+-]?\d)", " to ", text)

    figures = table.columns[2:]
    plain = table.astype(dict.fromkeys(figures, float))
    plain = plain.assign(column=table["column"].map(label)) if "column" in table else plain
    if "charts" in table.attrs:
        plain["charts"] = table.attrs["charts"]
    names = {name: f"P({name})" for name in figures if not re.fullmatch(r"[A-Za-z_]+", case_and_figure(name)[1])}
    return csv_text(plain.rename(columns=names))


def odds_card(table: str | Path, kind: str = "html", value: str | None = None, **options: Any) -> bytes:
    """A one-page card of the odds, as html, xlsx or md. The html one is also a calculator, which needs no network.

    `value` is the figure shown for every modifier: a result, or by default the chance of clearing the hex.
    """
    _no_extras(options)
    write, subject = look_up("kind", kind, CARDS), subject_of(table)
    return write(card_for(subject, value, options, write is cards.as_html))


def card_for(subject: Subject, value: str | None, options: Options, calculator: bool = False) -> cards.Card:
    if grid := subject.grid(options):
        return cards.card_of_grid(grid, value)
    conditions = subject.whole_table(options)
    choices = Choices(*subject.choices(options), options, subject.conditions) if calculator else None
    return cards.card_of(conditions, value, options, choices)


def _no_extras(options: dict[str, Any]) -> None:
    for name in {"drm", "shift"} & set(options):
        raise InputError(f"{name}: a table has every column and every modifier. Leave it out.")
