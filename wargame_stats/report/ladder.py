"""The ladder, as tables of text and as a page."""

from typing import Any

from matplotlib.ticker import PercentFormatter

from wargame_stats.analysis.gains import Gain
from wargame_stats.analysis.points import Mean
from wargame_stats.analysis.wins import share_text
from wargame_stats.experiments.ladder import Ladder
from wargame_stats.report.figures import SIDE_COLOURS, as_uri, drawing
from wargame_stats.report.pages import render
from wargame_stats.runs.blunders import BLUNDERS

Rows = list[list[str]]
_VERDICTS = {
    "even": "Even",
    "leaning": "Leans toward {}",
    "lopsided": "Lopsided for {}",
    "too-few-games": "Too few games",
}


def matrix_rows(ladder: Ladder, points: bool = False) -> Rows:
    """The first side's players down, and the second's across."""
    first, second = ladder.scenario.sides
    players = [*ladder.pairings.levels[1:], *ladder.pairings.styles]
    cells = {(row[first], row[second]): row for row in ladder.pairings.matrix().to_dict("records")}

    def text(row: dict[Any, Any]) -> str:
        if points:
            return str(Mean(row["vp"], row["vp_margin"] if row["vp_margin"] == row["vp_margin"] else None))
        return f"{100 * row['share']:.0f} ({100 * row['low']:.0f}–{100 * row['high']:.0f})"

    return [
        [f"{first} \\ {second}", *players],
        *([one, *(text(cells[one, other]) for other in players)] for one in players),
    ]


def verdict_rows(ladder: Ladder) -> Rows:
    rows = [["Both sides", "Games", "Verdict", "The leader wins"]]
    for row in ladder.pairings.equal_skill().to_dict("records"):
        leader = ladder.scenario.sides[row["leader"]]
        share = f"{leader}, {share_text(row['wins'], row['games'])}"
        rows.append([row["level"], str(row["games"]), _VERDICTS[row["verdict"]].format(leader), share])
    return rows


def step_rows(ladder: Ladder) -> Rows:
    rows = [[f"Gain in {ladder.pairings.unit}", *(f"as {name}" for name in ladder.scenario.sides.values())]]
    for (player, over), both in ladder.pairings.steps().groupby(["player", "over"], sort=False):
        rows.append([f"{player} over {over}", *(str(Gain(*each)) for each in both[["gain", "error"]].to_numpy())])
    return rows


def _blunder_rows(ladder: Ladder) -> Rows:
    counted, names = ladder.blunders.to_dict("records"), {**BLUNDERS, "attacks": "All its attacks"}
    head = ["In a game", *(f"{row['side']}, {row['player']}" for row in counted)]
    return [head, *([text, *(f"{row[name]:.1f}" for row in counted)] for name, text in names.items())]


def _plot(ladder: Ladder) -> str:
    (first, name), (second, _) = ladder.scenario.sides.items()
    matrix, levels = ladder.pairings.matrix().set_index([first, second]), list(ladder.pairings.levels[1:])
    standard, other = ladder.pairings.standard, ladder.scenario.sides[second]
    panels = {
        "Both sides improve": ([(level, level) for level in levels], "#444"),
        f"Only {name} improves": ([(level, standard) for level in levels], SIDE_COLOURS[0]),
        f"Only {other} improves": ([(standard, level) for level in levels], SIDE_COLOURS[1]),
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
        "findings": ladder.findings,
        "effort": ladder.effort,
        "plot": _plot(ladder),
        "first": next(iter(ladder.scenario.sides.values())),
        "verdicts": verdict_rows(ladder),
        "wins": matrix_rows(ladder),
        "points": ladder.scenario.scoring and matrix_rows(ladder, points=True),
        "steps": step_rows(ladder),
        "blunders": _blunder_rows(ladder),
        "command": ladder.command,
    }


def ladder_page(ladder: Ladder) -> str:
    return render("ladder.html", scenario=ladder.scenario, ladder=ladder_section(ladder))
