"""The plots of a balance report, each as an image for a page."""

import textwrap
from itertools import pairwise

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from wargame_stats.analysis.series import with_means
from wargame_stats.chance.intervals import wilson
from wargame_stats.report.figures import SIDE_COLOURS, as_uri, drawing
from wargame_stats.scenario.scenario import Scenario
from wargame_stats.scenario.victory import Scoring

WIDTH, PANEL_HEIGHT, ACROSS = 10.0, 2.7, 3
BARS = 60


def _height(panels: int) -> float:
    return PANEL_HEIGHT * -(-panels // ACROSS)


def _panels(figure: Figure, count: int) -> list[Axes]:
    return [figure.add_subplot(-(-count // ACROSS), min(count, ACROSS), i + 1) for i in range(count)]


def _share_bars(
    axes: Axes, values: "pd.Series[int]", games: int, colour: str, shift: float = 0, label: str = ""
) -> None:
    """The share of the games at each value, with its 95% interval."""
    counts = values.value_counts().sort_index()
    if len(counts):
        share, low, high = np.array([wilson(int(count), games) for count in counts]).T
        errors = {"yerr": [share - low, high - share], "error_kw": {"elinewidth": 0.7, "ecolor": "#333"}}
        axes.bar(counts.index + shift, share, 0.4 if shift else 0.85, color=colour, label=label, **errors)  # type: ignore[arg-type]
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))


def victory_turns(games: pd.DataFrame, scenario: Scenario) -> str:
    with drawing(WIDTH, _height(len(scenario.variants))) as figure:
        for axes, variant in zip(_panels(figure, len(scenario.variants)), scenario.variants, strict=True):
            drawn = games[games[scenario.variant_column] == variant]
            for (side, name), colour, shift in zip(scenario.sides.items(), SIDE_COLOURS, (-0.2, 0.2), strict=True):
                _share_bars(axes, drawn["turns"][drawn["winner"] == side], len(drawn), colour, shift, f"Won by {name}")
            axes.set(title=f"{variant.capitalize()} {scenario.variant_column}", xlabel="Turn", ylabel="Games")
            axes.set(xlim=(0.4, scenario.turns + 0.7), ylim=(0, 1.02))
            if len(drawn):
                axes.legend(loc="upper left")
        return as_uri(figure)


def measures(games: pd.DataFrame, scenario: Scenario) -> str:
    with drawing(WIDTH, _height(len(scenario.measures))) as figure:
        for axes, measure in zip(_panels(figure, len(scenario.measures)), scenario.measures, strict=True):
            values = games[measure.column][games[scenario.variant_column] == measure.variant]
            _share_bars(axes, values, len(values), SIDE_COLOURS[0])
            axes.axvline(measure.needed - 0.5, color="black", linestyle="--", linewidth=1)
            axes.set(title=f"{measure.variant.capitalize()} {scenario.variant_column}: {measure.needed} needed")
            axes.set(xlabel=measure.label, ylabel="Games", xlim=(-0.8, max([measure.needed, *values]) + 0.8))
        return as_uri(figure)


def points(games: pd.DataFrame, scenario: Scenario, scoring: Scoring) -> str:
    with drawing(WIDTH, 3.4) as figure:
        draw_points(figure.add_subplot(), games["vp"], scenario, scoring)
        return as_uri(figure)


def draw_points(axes: Axes, vp: "pd.Series[float]", scenario: Scenario, scoring: Scoring) -> None:
    """The distribution over the levels. No bar straddles two, and height is by the point, so unequal bars compare."""
    floors = [level.least for level in scoring.levels if level.least is not None]
    unit, room = 1 if (vp % 1 == 0).all() else 0.5, (floors[-1] - floors[0]) / max(len(floors) - 1, 1) or 1
    edges = [min(vp.min(), floors[0] - room) // unit * unit, *floors, max(vp.max() + unit, floors[-1] + room)]
    width = max((edges[-1] - edges[0]) / BARS, unit)
    for level, (low, high) in zip(scoring.levels, pairwise(edges), strict=True):
        colour = dict(zip(scenario.sides, SIDE_COLOURS, strict=True)).get(level.winner, "#777777")
        bins = np.unique(np.linspace(low / unit, high / unit, max(round((high - low) / width), 1) + 1).round()) * unit
        counts, _ = np.histogram(vp[vp < high], bins)
        axes.bar(
            bins[:-1], counts / len(vp) / np.diff(bins), np.diff(bins), align="edge", color=colour, edgecolor="white"
        )
        axes.axvspan(low, high, facecolor=colour, alpha=0.08, edgecolor="black")
        name = textwrap.fill(level.name, 12)
        axes.text((low + high) / 2, 0.98, name, transform=axes.get_xaxis_transform(), ha="center", va="top", fontsize=7)
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.set(xlabel="Victory points", ylabel="Games, for each point", xlim=(edges[0], edges[-1]))
    axes.set(ylim=(0, 1.3 * axes.get_ylim()[1]), xticks=[edges[0], *floors, edges[-1]])


def by_turn(turns: pd.DataFrame, scenario: Scenario) -> str:
    means = with_means(turns[turns["turn"] > 0])
    with drawing(WIDTH, _height(len(scenario.series))) as figure:
        for axes, series in zip(_panels(figure, len(scenario.series)), scenario.series, strict=True):
            for (side, name), colour in zip(scenario.sides.items(), SIDE_COLOURS, strict=True):
                line = means[(means["series"] == series) & (means["side"] == side)]
                if not line["sum_of_squares"].any():  # a series that this side does not have
                    continue
                low, high = line["mean"] - line["deviation"], line["mean"] + line["deviation"]
                axes.fill_between(line["turn"], low, high, color=colour, alpha=0.12, linewidth=0)
                label = name[0].upper() + name[1:]
                axes.errorbar(line["turn"], line["mean"], line["margin"], color=colour, marker=".", label=label)
            axes.xaxis.set_major_locator(MaxNLocator(integer=True))
            axes.set(title=series, xlabel="End of turn", ylim=(min(0, *means["mean"][means["series"] == series]), None))
        for axes in [each for each in figure.axes if each.containers][-1:]:
            axes.legend(loc="best")
        return as_uri(figure)
