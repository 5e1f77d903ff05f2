"""The balance report."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from wargame_stats.analysis.points import best_and_worst, mean_in, usual_span
from wargame_stats.analysis.wins import EVEN, LOPSIDED, interval_text, win_table
from wargame_stats.games import get_game
from wargame_stats.report import board, run_plots
from wargame_stats.report.figures import SIDE_COLOURS, drawing
from wargame_stats.report.ladder import ladder_section
from wargame_stats.report.pages import render
from wargame_stats.report.study import section, table_of
from wargame_stats.runs.folder import Run
from wargame_stats.scenario.names import in_points
from wargame_stats.scenario.scenario import Scenario
from wargame_stats.scenario.victory import DRAW, Scoring
from wargame_stats.sources import Source

STUDIES = ("sensitivity", "turning_points", "swings")
SHADES = 10
LEAST_DEATHS = 0.01
"""In units a game. A hex with fewer gets no circle."""


def balance_page(run: Run) -> str:
    scenario, games, summary = run.match.scenario, run.games, run.summary
    groups = {variant: _of_variant(games, scenario, variant) for variant in scenario.variants}
    groups = {variant: drawn for variant, drawn in groups.items() if len(drawn)}
    return render(
        "balance.html",
        scenario=scenario,
        credit=scenario.credit or get_game(scenario.game).credit,
        summary=summary,
        colours=SIDE_COLOURS,
        even=EVEN,
        lopsided=LOPSIDED,
        wins=[_wins("All games", games, scenario)]
        + [
            _wins(f"{name.capitalize()} {scenario.variant_column}", drawn, scenario)
            for name, drawn in groups.items()
            if name
        ]
        + [
            _wins(f"Pair {pair} of players", own, scenario)
            for pair, own in (games.groupby("pair") if "pair" in games else ())
        ],
        shortfall=shortfall(summary),
        points=scenario.scoring and _points(games, scenario, scenario.scoring),
        victory_turns=not scenario.scoring and run_plots.victory_turns(games, scenario),
        measures=scenario.measures and run_plots.measures(games, scenario),
        by_turn=run_plots.by_turn(run.turns, scenario),
        reaching_the_end=int((games["turns"] == scenario.turns).sum()),
        board=board.drawn(scenario),
        fronts=[_front(run, variant, len(drawn)) for variant, drawn in groups.items()],
        marks=list(Source),
        studies={name: section(table_of(summary[name]), drawn=name != "swings") for name in STUDIES if name in summary},
        ladder="ladder" in summary and ladder_section(summary["ladder"]),
    )


def shortfall(summary: dict[str, Any]) -> str:
    """Why a run did not reach the margin that was asked for; or nothing."""
    if not (aim := summary.get("margin")) or aim["reached"]:
        return ""
    if aim.get("limit") != "players":
        return f"The limit of games came before the margin of {in_points(aim['wanted'])}."
    return (
        f"The pairs of players differ by more than the margin of {in_points(aim['wanted'])} allows, so more games "
        f"would not reach it. More practice may: make a new run with {summary['practice']['longer']}."
    )


def run_figure(run: Run) -> Figure:
    """Each side's share of the wins, with its interval; and beside it any victory points."""
    scenario, summary = run.match.scenario, run.summary
    shares = {f"Won by {name}": summary["wins"][side] for side, name in scenario.sides.items()}
    shares |= {"Drawn": summary["draws"]} if summary["draws"]["count"] else {}
    share, low, high = (np.array([each[end] for each in shares.values()]) for end in ("share", "low", "high"))
    with drawing(10, 3.6) as figure:
        axes = figure.add_subplot(1, 3 if scenario.scoring else 1, 1)
        errors = np.maximum([share - low, high - share], 0)
        axes.bar(list(shares), share, yerr=errors, capsize=3, color=[*SIDE_COLOURS, "#777777"])
        axes.set(ylabel=f"Share of {len(run.games):,} games, with its 95% interval", ylim=(0, 1))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        if scenario.scoring:
            run_plots.draw_points(figure.add_subplot(1, 3, (2, 3)), run.games["vp"], scenario, scenario.scoring)
        figure.suptitle(summary["title"])
        return figure


def _of_variant(table: pd.DataFrame, scenario: Scenario, variant: str) -> pd.DataFrame:
    return table[table[scenario.variant_column] == variant] if variant else table


def _points(games: pd.DataFrame, scenario: Scenario, scoring: Scoring) -> dict[str, Any]:
    parts = {**scoring.parts, "vp_handicap": "Handicap"}
    parts = {column: label for column, label in parts.items() if column in games and games[column].any()}
    factors = {column: label for column, label in scoring.factors.items() if games[column].nunique() > 1}
    ends = best_and_worst(games, ["vp", *parts, *factors])
    levels = win_table(games, [level.name for level in scoring.outcomes], "level")

    def rows(labels: dict[str, str]) -> list[tuple[Any, ...]]:
        return [(label, mean_in(games, column), *ends[column]) for column, label in labels.items()]

    return {
        "mean": mean_in(games),
        "median": games["vp"].quantile(0.5, interpolation="nearest"),
        "span": usual_span(games["vp"]),
        "plot": run_plots.points(games, scenario, scoring),
        "levels": [(level, interval_text(levels.loc[level.name])) for level in reversed(scoring.outcomes)],
        "parts": rows({**parts, "vp": "In all"}),
        "factors": rows(factors),
    }


def _wins(label: str, games: pd.DataFrame, scenario: Scenario) -> dict[str, Any]:
    *sides, draws = win_table(games, [*scenario.sides, DRAW]).to_dict("records")
    return {
        "label": label,
        "games": len(games),
        "shares": list(map(interval_text, sides)),
        "draws": interval_text(draws),
        "first": sides[0],
    }


def _front(run: Run, variant: str, games: int) -> dict[str, Any]:
    """Where the first side's control ends, and where each side's units die."""
    scenario = run.match.scenario
    grid, hexes = scenario.map.grid, _of_variant(run.hexes, scenario, variant)
    hexes = hexes.set_axis(np.flatnonzero(grid.present)).select_dtypes("number").reindex(range(len(grid)), fill_value=0)
    held = hexes[f"{next(iter(scenario.sides))}_held"].to_numpy() / games
    shade = np.round(held * SHADES) * scenario.map.land
    at = board.centres(grid)
    deaths = [
        (*at[here], round(board.SPACING * float(np.sqrt(lost / 2)), 1), colour)
        for side, colour in zip(scenario.sides, SIDE_COLOURS, strict=True)
        for here, lost in enumerate(hexes[f"{side}_lost"] / games)
        if lost >= LEAST_DEATHS
    ]
    return {
        "variant": variant,
        "games": games,
        "shades": [(level / SHADES, board.fill(grid, shade == level)) for level in range(1, SHADES + 1)],
        "front": board.boundary(scenario, held >= 0.5),
        "deaths": sorted(deaths, key=lambda circle: -circle[2]),
    }
