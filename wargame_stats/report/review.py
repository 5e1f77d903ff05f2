"""The illustrated review of a table, and the page that compares two."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any

import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.colors import to_hex
from matplotlib.ticker import PercentFormatter

from wargame_stats.analysis import profiles
from wargame_stats.analysis.reviews import Review
from wargame_stats.analysis.table_comparisons import cases_compared
from wargame_stats.crt.conditions import Conditions
from wargame_stats.crt.direction import worst_first
from wargame_stats.crt.table import Entry, shown
from wargame_stats.report import review_tables
from wargame_stats.report.figures import SIDE_COLOURS, as_uri, drawing
from wargame_stats.report.pages import render

MARKED = {"reversal": 1, "odd-cell": 1, "gap": None, "overlap": None, "similar-codes": None}
"""How many of its cells each kind of finding marks in the table; None for all."""
MOST_IN_KEY = 24
_PANELS = {
    "attacker_losses": "Attacker's mean loss",
    "defender_losses": "Defender's mean loss",
    "takes_hex": "Chance of taking the hex",
}


def review_page(review: Review) -> str:
    conditions, has_figures = review.conditions, profiles.has_figures(review.profile)
    found = profiles.columns(conditions)
    colours = _colours(conditions, [*conditions.table.results, *(code for column in found for code in column.results)])
    return render(
        "review.html",
        review=review,
        conditions=conditions,
        has_figures=has_figures,
        printed=_printed(review, colours),
        results=_results_plot([c.label for c in found], [c.results for c in found], colours),
        columns=_columns_plot(review.profile, profiles.hex_figure(conditions)) if has_figures else None,
        dice=_dice_plot(review.dice, list(review.profile.columns) if has_figures else []) if len(review.dice) else None,
        tables=review_tables.of_review(review),
    )


def _colours(conditions: Conditions, results: Sequence[str]) -> dict[str, str]:
    """From blue, the attacker's worst, to red."""
    ordered = worst_first(conditions, results)
    return {
        code: to_hex(colormaps["Spectral_r"](x))
        for code, x in zip(ordered, np.linspace(0.1, 0.88, len(ordered)), strict=True)
    }


def _printed(review: Review, colours: Mapping[str, str]) -> dict[str, Any]:
    """The table with a row for each band of rolls that no column divides, whichever way it was saved."""
    table, marks = review.conditions.table, defaultdict(list)
    for number, finding in enumerate(review.findings, 1):
        for cell in finding.cells[: MARKED.get(finding.kind, 0)]:
            marks[cell].append(number)

    def entries_of(roll: int) -> list[list[Entry]]:
        return [table.entries(c, roll) for c in range(len(table.columns))]

    rows = []
    for entries, band in groupby(profiles.possible_rolls(review.conditions), entries_of):
        rolls = list(band)
        low, high = rolls[0], rolls[-1]
        labels = {entry.rolls.label for each in entries for entry in each}
        cells = [
            {
                "text": " / ".join(entry.result for entry in each) if each else "?",
                "colour": colours[each[0].result] if len(each) == 1 else "#fff",
                "marks": sorted({number for entry in each for number in marks.get(entry.cell, [])}),
            }
            for each in entries
        ]
        rows.append((labels.pop() if len(labels) == 1 else str(low) if low == high else f"{low}–{high}", cells))
    heads = [
        [each.name if len(table.headings) > 1 else "Roll", *[""] * each.first, *(span.label for span in each.spans)]
        for each in table.headings
    ]
    return {"heads": heads, "rows": rows}


def _label_columns(axes: Axes, labels: Sequence[str], room: int = 45) -> None:
    crowded = sum(len(label) + 1 for label in labels) > room
    axes.set_xticks(range(len(labels)), labels, rotation=90 if crowded else 0)


def _stack(axes: Axes, labels: Sequence[str], results: Sequence[Mapping[str, Any]], colours: Mapping[str, str]) -> None:
    """A bar for each label, in the colours of its results."""
    below, key = np.zeros(len(labels)), []
    for code, colour in colours.items():
        shares = np.array([float(each.get(code, 0)) for each in results])
        if shares.any():
            at = np.flatnonzero(shares)
            bars = axes.bar(at, shares[at], 0.85, below[at], color=colour, edgecolor="white", linewidth=0.5)
            key.append((bars, shown(code)[:30]))
            below += shares
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.set(ylim=(0, 1))
    _label_columns(axes, labels, 110)
    if 0 < len(key) <= MOST_IN_KEY:
        axes.legend(
            *zip(*reversed(key), strict=True), loc="upper left", bbox_to_anchor=(1, 1), ncols=1 + len(key) // 14
        )


def _results_plot(labels: Sequence[str], results: Sequence[Mapping[str, Any]], colours: Mapping[str, str]) -> str:
    with drawing(10, 3.3) as figure:
        _stack(figure.subplots(), labels, results, colours)
        return as_uri(figure)


def _numbers(table: pd.DataFrame, name: str) -> Any:
    """They are all missing if the table lacks that figure."""
    return pd.to_numeric(
        table.reindex(columns=[name])[name].map(lambda value: None if value is None else float(value))
    ).to_numpy(float)


def _columns_plot(profile: pd.DataFrame, hex_figure: str) -> str:
    with drawing(10, 3) as figure:
        losses, exchange, hexes = figure.subplots(1, 3)
        for side, colour in zip(("attacker", "defender"), SIDE_COLOURS, strict=True):
            mean, spread = _numbers(profile, f"{side}_losses"), _numbers(profile, f"{side}_spread")
            losses.plot(mean, color=colour, marker=".", label=side.capitalize())
            losses.fill_between(
                range(len(mean)), (mean - spread).clip(0), mean + spread, color=colour, alpha=0.12, linewidth=0
            )
        losses.set(title="Mean loss, ± one deviation", ylim=(0, None))
        losses.legend()
        exchange.plot(_numbers(profile, "exchange_ratio"), color="#444", marker=".")
        exchange.axhline(1, color="#999", linestyle="--", linewidth=1)
        exchange.set(title="Defender's loss for each of the attacker's", ylim=(0, None))
        hexes.plot(_numbers(profile, hex_figure), color="#444", marker=".")
        hexes.axhline(0.5, color="#999", linestyle="--", linewidth=1)
        hexes.set(
            title=f"Chance of {'taking' if hex_figure == 'takes_hex' else 'clearing'} the hex", ylim=(-0.02, 1.02)
        )
        hexes.yaxis.set_major_formatter(PercentFormatter(1))
        exchange.set_visible("exchange_ratio" in profile)
        for axes in figure.axes:
            _label_columns(axes, profile["column"].tolist())
        return as_uri(figure)


def _lines(tables: Mapping[str, pd.DataFrame], figures: Mapping[str, str], labels: Sequence[str]) -> str:
    """A panel for each figure, with a line for each table."""
    with drawing(10, 3) as figure:
        panels = figure.subplots(1, len(figures), squeeze=False)[0]
        for axes, (name, title) in zip(panels, figures.items(), strict=True):
            for table, style in zip(tables.values(), ("o-", "s--", "^:", "v-."), strict=False):
                axes.plot(_numbers(table, name), style, markersize=3)
            axes.set(title=title, ylim=(0, None))
            if not name.endswith("_losses"):
                axes.yaxis.set_major_formatter(PercentFormatter(1))
            _label_columns(axes, labels, 135 // len(figures))
        figure.axes[0].legend(figure.axes[0].lines, tables)
        return as_uri(figure)


def _dice_plot(dice: pd.DataFrame, known: Sequence[str]) -> str:
    tables = {str(name): table for name, table in dice.groupby("dice", sort=False)}
    figures = {name: title for name, title in _PANELS.items() if name in known} or {
        "difference": "Share of the results that change"
    }
    return _lines(tables, figures, next(iter(tables.values()))["column"].tolist())


def _both_results_plot(a: Conditions, b: Conditions, table: pd.DataFrame) -> str:
    """Where the second has no result that the first lacks, they share their colours."""
    labels, shared = table["at"].tolist(), set(b.table.results) <= set(a.table.results)
    results = {side: [each or {} for each in table.get(f"results_{side}", [None] * len(table))] for side in "ab"}
    with drawing(10, 5.6) as figure:
        for axes, side, own in zip(figure.subplots(2, 1), "ab", (a, b), strict=True):
            model, seen = (a, results["a"] + results[side]) if shared else (own, results[side])
            colours = _colours(model, [*model.table.results, *(code for each in seen for code in each)])
            _stack(axes, labels, results[side], colours)
            axes.set(title=side.upper(), xlim=(-0.6, len(labels) - 0.4))
        return as_uri(figure)


def comparison_page(a: Conditions, b: Conditions, table: pd.DataFrame, cells: pd.DataFrame) -> str:
    sides = {"a": a, "b": b}
    both = all(f"takes_hex_{side}" in table for side in sides)
    own = {side.upper(): table.rename(columns={f"{name}_{side}": name for name in _PANELS}) for side in sides}
    return render(
        "comparison.html",
        sides=sides,
        stacks=_both_results_plot(a, b, table),
        lines=_lines(own, _PANELS, table["at"].tolist()) if both else None,
        table=review_tables.of_comparison(table),
        by_units=review_tables.of_units_compared(table),
        cases=cases_compared(a, b, table),
        cells=[["Column", "Roll", "A", "B"], *cells.to_numpy().tolist()],
    )
