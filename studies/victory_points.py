"""The victory-point distributions of the three scenarios of Fifth Corps."""

from pathlib import Path
from tempfile import TemporaryDirectory

from matplotlib.figure import Figure

import wargame_stats
from wargame_stats.analysis.points import mean_of
from wargame_stats.analysis.wins import share_text
from wargame_stats.report.run_plots import draw_points

OUT = Path(__file__).parents[1] / "reports" / "victory-points"
GAMES, VARIED, AGAINST_RANDOM, SEED = 1000, 2000, 100, 1
SCENARIOS = ("rhein-main-raid", "battle-for-fulda", "fifth-corps")

figure, rows = Figure((10, 9), layout="constrained"), []
for axes, name in zip(figure.subplots(3), SCENARIOS, strict=True):
    (OUT / name).mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as folder:
        run = wargame_stats.balance(name, GAMES, seed=SEED, sensitivity=VARIED, out=folder)
        for file in ("report.html", "summary.json"):
            (OUT / name / file).write_bytes((run.folder / file).read_bytes())
    wargame_stats.replay(run, 0, OUT / name / "replay-0.html", overwrite=True)
    scenario = run.match.scenario
    draw_points(axes, run.games["vp"], scenario, scenario.scoring)
    axes.set_title(run.summary["title"])
    if name == "battle-for-fulda":
        alone = Figure((10, 2.8), layout="constrained")
        draw_points(
            alone.add_subplot(title=f"{run.summary['title']}: {GAMES:,} games"),
            run.games["vp"],
            scenario,
            scenario.scoring,
        )
        alone.savefig(OUT / "fulda.png", dpi=100)
    against = [
        wargame_stats.balance(name, AGAINST_RANDOM, seed=SEED, players={side: "random"}) for side in ("nato", "pact")
    ]
    needed = min(level.least for level in scenario.scoring.levels if level.winner == "pact")
    wins = share_text(run.summary["wins"]["pact"]["count"], GAMES)
    means = [mean_of(each.games["vp"]) for each in (run, *against)]
    span = "{low:.0%} to {high:.0%}".format(**run.summary["sensitivity"])
    cells = [f"[{scenario.title}]({name}/report.html)", f"{needed:g}", wins, span, *map(str, means)]
    rows.append(f"| {' | '.join(cells)} |")

figure.savefig(OUT / "distributions.png", dpi=100)
table = "\n".join(rows)
(OUT / "README.md").write_text(
    f"""# Victory points in Fifth Corps

From `studies/victory_points.py`, with seed {SEED}: {GAMES:,} games of each scenario between veterans,
and {AGAINST_RANDOM} of each pairing with a random player.
Nuclear weapons are in play where the scenario gives them. The map and the strengths are
reconstructed, and the 95% intervals cover the dice only. The span over the assumed strengths comes from {VARIED:,} more
games, and leaves the map as it is.

| Scenario | The Pact needs | It wins | Over assumed strengths | Mean points | Against random NATO | As a random Pact |
|---|---|---|---|---|---|---|
{table}

![The distributions over the levels of victory](distributions.png)
""",
    "utf-8",
)
print(OUT)
