"""The plot of each question about a scenario."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from wargame_stats.analysis.comparisons import CHANGE, DRAWS, POINTS
from wargame_stats.analysis.wins import EVEN
from wargame_stats.report.figures import SIDE_COLOURS, drawing
from wargame_stats.scenario.changes import is_number, text_of

WIDTH, HEIGHT, MOST_BARS, GREY = 10.0, 3.6, 12, "#777777"
_SIDES = LinearSegmentedColormap.from_list("sides", [SIDE_COLOURS[1], "#ffffff", SIDE_COLOURS[0]])


def first_side(about: Mapping[Any, Any]) -> str:
    return str(next(iter(about["sides"].values())))


def _dots(axes: Axes, at: Any, value: Any, low: Any, high: Any, **style: Any) -> None:
    """Each with its interval, lying down."""
    axes.errorbar(value, at, xerr=np.maximum([value - low, high - value], 0), fmt="o", capsize=3, **style)


def _compare(figure: Figure, table: pd.DataFrame) -> None:
    shares = table[(table["measure"] != POINTS) & ((table["measure"] != DRAWS) | (table["a"] + table["b"] > 0))]
    levels, change = figure.subplots(1, 2, sharey=True)
    at = np.arange(len(shares))
    for name, shift, colour in (("a", -0.12, GREY), ("b", 0.12, "black")):
        _dots(
            levels,
            at + shift,
            shares[name],
            shares[f"{name}_low"],
            shares[f"{name}_high"],
            color=colour,
            label=name.upper(),
        )
    _dots(change, at, *(100 * shares[name] for name in ("difference", "low", "high")), color="black")
    for target in table.attrs["targets"]:
        for row in at[shares["measure"] == target["target"].removesuffix(CHANGE)]:
            axes, scale = (change, 1) if target["target"].endswith(CHANGE) else (levels, 100)
            axes.barh(row, (target["most"] - target["least"]) / scale, 0.6, target["least"] / scale, color="#cfe8c4")
    names = [f"Won by {table.attrs['sides'][each]}" if each != DRAWS else "Drawn" for each in shares["measure"]]
    levels.set(yticks=at, yticklabels=names, ylim=(len(at) - 0.5, -0.5), xlim=(0, 1))
    levels.set_xlabel("Share of games" + "; targets in green" * bool(table.attrs["targets"]))
    levels.xaxis.set_major_formatter(PercentFormatter(1))
    levels.legend()
    change.axvline(0, color=GREY, linewidth=0.8)
    change.set_xlabel("B less A, in percentage points")


def _along(axes: Axes, values: "pd.Series[Any]") -> Any:
    """Where the values of a setting lie on the axis. Those that are not numbers are set out in order."""
    axes.set_xlabel(str(values.name))
    if all(map(is_number, values.tolist())):
        axes.xaxis.set_major_locator(MaxNLocator(integer=bool((values % 1 == 0).all())))
        return values.to_numpy()
    at, names = pd.factorize(values.map(text_of))
    axes.set(xticks=range(len(names)), xticklabels=names)
    return at


def _curves(figure: Figure, table: pd.DataFrame, target: float = 0.5) -> Axes:
    panels = np.atleast_1d(figure.subplots(1, 1 + ("vp" in table)))
    for axes in panels:
        at = _along(axes, table[table.attrs["vary"][0]])
    panels[0].axhspan(target - (EVEN - 0.5), target + (EVEN - 0.5), color="#cfe8c4")
    panels[0].yaxis.set_major_formatter(PercentFormatter(1))
    panels[0].set(ylabel=f"Win rate of {first_side(table.attrs)}", ylim=(0, 1))
    lines = [(table["win_rate"], table["low"], table["high"])]
    if "vp" in table:
        panels[1].set_ylabel("Mean victory points")
        margin = table["vp_margin"].astype(float)  # there is none where every game ended alike
        lines.append((table["vp"], table["vp"] - margin, table["vp"] + margin))
    for axes, (mean, low, high) in zip(panels, lines, strict=True):
        axes.fill_between(at, low, high, color=SIDE_COLOURS[0], alpha=0.2, linewidth=0)
        axes.plot(at, mean, color=SIDE_COLOURS[0], marker=".")
    return panels[0]  # type: ignore[no-any-return]


def _heat_map(axes: Axes, table: pd.DataFrame, column: str) -> None:
    """Of the first two keys. A setting that was not played is left grey."""
    across, down = table.attrs["vary"][:2]
    grid = table.pivot_table(column, down, across)
    shown: dict[str, Any] = (
        {"cmap": _SIDES, "vmin": 0, "vmax": 1} if column == "win_rate" else {"cmap": "YlOrBr", "alpha": 0.7}
    )
    axes.imshow(grid, origin="lower", aspect="auto", **shown)
    for (row, at), value in np.ndenumerate(grid.to_numpy()) if grid.size <= 200 else ():
        if not np.isnan(value):
            dark = column == "win_rate" and abs(value - 0.5) > 0.33
            text = f"{value:.0%}" if column == "win_rate" else f"{value:.1f}"
            axes.text(at, row, text, ha="center", va="center", fontsize=8, color="white" if dark else "black")
    for axis, values in ((axes.xaxis, grid.columns), (axes.yaxis, grid.index)):
        every = len(values) // 16 + 1
        axis.set_ticks(range(0, len(values), every), list(map(text_of, values[::every])))
    title = f"Win rate of {first_side(table.attrs)}" if column == "win_rate" else "Mean victory points"
    axes.set(xlabel=across, ylabel=down, title=title, facecolor="#dddddd")


def _sweep(figure: Figure, table: pd.DataFrame) -> None:
    if len(table.attrs["vary"]) == 1:
        _curves(figure, table)
        return
    columns = [name for name in ("win_rate", "vp") if name in table]
    for axes, column in zip(np.atleast_1d(figure.subplots(1, len(columns))), columns, strict=True):
        _heat_map(axes, table, column)


def _tune(figure: Figure, table: pd.DataFrame) -> None:
    """Keys after the second are held at their best."""
    about, fresh, tried = table.attrs, table.iloc[-1], table.iloc[:-1]
    for key in about["vary"][2:]:
        tried = tried[tried[key] == fresh[key]]
    if len(about["vary"]) > 1:
        axes = figure.add_subplot()
        _heat_map(axes, tried, "win_rate")
        x, y = (sorted(set(tried[key])).index(fresh[key]) for key in about["vary"][:2])
        axes.bar(x, 1, 1, y - 0.5, fill=False, linewidth=2)
        return
    axes = _curves(figure, tried, about["target"] / 100)
    at = _along(axes, table[about["vary"][0]])[-1]
    errors = [[fresh["win_rate"] - fresh["low"]], [fresh["high"] - fresh["win_rate"]]]
    axes.errorbar(at, fresh["win_rate"], errors, fmt="o", color="black", capsize=3, label="The best, on fresh dice")
    axes.legend()


def _bars(figure: Figure, table: pd.DataFrame, labels: list[str], column: str) -> Axes:
    """Coloured for the side that gains, and pale where the effect may be luck."""
    axes, rows = figure.add_subplot(), table.head(MOST_BARS)
    colours = [
        SIDE_COLOURS[value < 0] + ("ff" if clear else "55")
        for value, clear in zip(rows[column], rows["clear"], strict=True)
    ]
    axes.barh(
        range(len(rows)), 100 * rows[column], color=colours, xerr=100 * rows["margin"], error_kw={"elinewidth": 0.8}
    )
    axes.set(
        yticks=range(len(rows)),
        yticklabels=[each[:70] for each in labels[:MOST_BARS]],
        ylim=(max(len(rows), 1) - 0.5, -0.5),
    )
    axes.axvline(0, color="black", linewidth=0.8)
    return axes


def _sensitivity(figure: Figure, table: pd.DataFrame) -> None:
    axes = _bars(figure, table, table["key"].tolist(), "effect")
    axes.set_xlabel(f"Points of win rate for {first_side(table.attrs)}, from the value's lowest to its highest")


def _swings(figure: Figure, table: pd.DataFrame) -> None:
    axes = _bars(figure, table, [f"Turn {row.turn}, {row.roll}: {row.outcome}" for row in table.itertuples()], "swing")
    axes.set_xlabel(f"Points of win rate for {first_side(table.attrs)}")


def _thresholds(figure: Figure, table: pd.DataFrame) -> None:
    axes, (totals, counts) = figure.add_subplot(), np.array(table.attrs["points"]).T
    below = np.append(0, np.cumsum(counts)) / counts.sum()
    axes.step(np.append(totals, totals[-1] + 1), below, where="pre", color="black")
    axes.vlines(table["least_now"].dropna(), 0, 1, GREY, ":", label="Now")
    axes.vlines(table["least"].dropna(), 0, 1, SIDE_COLOURS[0], label="Proposed")
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.set(
        xlabel="Victory points", ylabel="Games that end with fewer", ylim=(0, 1), yticks=[0, *table["wanted"].cumsum()]
    )
    axes.grid(axis="y", linewidth=0.5)
    axes.legend(loc="upper left", frameon=True)


def _turning_points(figure: Figure, table: pd.DataFrame) -> None:
    axes = figure.add_subplot()
    axes.bar(table["turn"], table["lead_changes"], color="#bbbbbb", label="The lead changes in this turn")
    axes.plot(table["turn"], table["settled"], color="black", marker="o", label="The winner is settled by its end")
    axes.fill_between(table["turn"], table["settled_low"], table["settled_high"], color="black", alpha=0.15, lw=0)
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.set(xlabel="Turn", ylabel="Games", ylim=(0, 1.03))
    axes.legend(loc="best")


def _record(figure: Figure, table: pd.DataFrame) -> None:
    axes, at = figure.add_subplot(), np.arange(len(table))
    _dots(axes, at, table["share"], table["low"], table["high"], color="black", label="Real plays")
    if "simulated" in table:
        _dots(
            axes,
            at + 0.2,
            table["simulated"],
            table["simulated_low"],
            table["simulated_high"],
            color=SIDE_COLOURS[0],
            label="Simulated",
        )
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.set(
        yticks=at,
        yticklabels=table["outcome"],
        ylim=(2.6, -0.5),
        xlim=(0, 1),
        xlabel=f"Share of the games of {table.attrs['side']}",
    )
    axes.legend()


PLOTS: dict[str, Callable[[Figure, pd.DataFrame], None]] = {
    "compare": _compare,
    "sweep": _sweep,
    "tune": _tune,
    "sensitivity": _sensitivity,
    "thresholds": _thresholds,
    "turning_points": _turning_points,
    "swings": _swings,
    "record": _record,
}


@contextmanager
def figure_of(table: pd.DataFrame) -> Iterator[Figure]:
    with drawing(WIDTH, HEIGHT) as figure:
        PLOTS[table.attrs["kind"]](figure, table)
        yield figure
