"""The ladder, as tables of text and as a page."""

import math
from typing import Any

import pandas as pd
from matplotlib.ticker import PercentFormatter

from wargame_stats.analysis.margins import with_margin
from wargame_stats.analysis.points import Mean
from wargame_stats.analysis.wins import share_text
from wargame_stats.players.roster import STYLES, VETERAN
from wargame_stats.report.figures import SIDE_COLOURS, as_uri, drawing
from wargame_stats.report.pages import render
from wargame_stats.runs.blunders import BLUNDERS

Rows = list[list[str]]
Ladder = dict[str, Any]
"""Its summary."""
_VERDICTS = {
    "even": "Even",
    "leaning": "Leans toward {}",
    "lopsided": "Lopsided for {}",
    "too-few-games": "Too few games",
}


def matrix_rows(ladder: Ladder, points: bool = False) -> Rows:
    """The first side's players down, and the second's across, all in the games that the experts played too."""
    first, second = ladder["sides"]
    players = [*_levels(ladder), *STYLES]
    cells = {(row[first], row[second]): row for row in ladder["same_games"]}

    def text(row: dict[Any, Any]) -> str:
        if points:
            return str(Mean(row["vp"], row["vp_margin"]))
        return f"{100 * row['share']:.0f} ({math.floor(100 * row['low'])}–{math.ceil(100 * row['high'])})"

    return [
        [f"{first} \\ {second}", *players],
        *([one, *(text(cells[one, other]) for other in players)] for one in players),
    ]


def verdict_rows(ladder: Ladder) -> Rows:
    rows = [["Both sides", "Games", "Verdict", "The leader wins"]]
    for row in ladder["equal_skill"]:
        leader = ladder["sides"][row["leader"]]
        share = f"{leader}, {share_text(row['wins'], row['games'])}"
        rows.append([row["level"], str(row["games"]), _VERDICTS[row["verdict"]].format(leader), share])
    return rows


def step_rows(ladder: Ladder) -> Rows:
    rows = [[f"Gain in {ladder['unit']}", *(f"as {name}" for name in ladder["sides"].values()), "Games"]]
    for (player, over), both in pd.DataFrame(ladder["steps"]).groupby(["player", "over"], sort=False):
        gains = [with_margin(*each) for each in both[["gain", "margin"]].to_numpy()]
        rows.append([f"{player} over {over}", *gains, f"{both['games'].min():,}"])
    return rows


def _blunder_rows(ladder: Ladder) -> Rows:
    counted, names = ladder["blunders"], {**BLUNDERS, "attacks": "All its attacks"}
    head = ["In a game", *(f"{row['side']}, {row['player']}" for row in counted)]
    return [head, *([text, *(f"{row[name]:.1f}" for row in counted)] for name, text in names.items())]


def _plot(ladder: Ladder) -> str:
    """Every point is from the same games, those that the experts played too."""
    (first, name), (second, other) = ladder["sides"].items()
    matrix, levels = pd.DataFrame(ladder["same_games"]).set_index([first, second]), _levels(ladder)
    panels = {
        "Both sides improve": ([(level, level) for level in levels], "#444"),
        f"Only {name} improves": ([(level, VETERAN) for level in levels], SIDE_COLOURS[0]),
        f"Only {other} improves": ([(VETERAN, level) for level in levels], SIDE_COLOURS[1]),
    }
    with drawing(10, 2.8) as figure:
        for axes, (title, (pairs, colour)) in zip(figure.subplots(1, 3, sharey=True), panels.items(), strict=True):
            share, low, high = matrix.reindex(pairs)[["share", "low", "high"]].to_numpy().T
            axes.errorbar(levels, share, [(share - low).clip(0), (high - share).clip(0)], fmt="o-", color=colour)
            axes.axhline(0.5, color="#999", linewidth=0.8)
            axes.set(title=title, ylim=(-0.02, 1.02), xlim=(-0.3, len(levels) - 0.7))
            axes.yaxis.set_major_formatter(PercentFormatter(1))
        figure.axes[0].set_ylabel(f"Won by {name}")
        return as_uri(figure)


def ladder_section(ladder: Ladder) -> dict[str, Any]:
    """What `ladder_section.html` shows."""
    return {
        "findings": ladder["findings"],
        "effort": {name: ladder[name] for name in ("games", "expert_games", "budget")},
        "plot": _plot(ladder),
        "first": next(iter(ladder["sides"].values())),
        "verdicts": verdict_rows(ladder),
        "wins": matrix_rows(ladder),
        "points": "vp" in ladder["matrix"][0] and matrix_rows(ladder, points=True),
        "steps": step_rows(ladder),
        "blunders": _blunder_rows(ladder),
        "command": ladder["command"],
    }


def ladder_page(ladder: Ladder) -> str:
    return render(
        "ladder.html", title=ladder["title"], ladder=ladder_section(ladder), warnings=ladder.get("warnings", ())
    )


def _levels(ladder: Ladder) -> list[str]:
    """Those above `random` that it played."""
    return [row["level"] for row in ladder["equal_skill"]]
