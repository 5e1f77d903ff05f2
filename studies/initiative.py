"""The publisher's later change to Fifth Corps, that the Pact always moves first, on paired dice."""

from pathlib import Path
from tempfile import TemporaryDirectory

import wargame_stats
from wargame_stats.analysis.points import mean_of

OUT = Path(__file__).parents[1] / "reports" / "initiative"
GAMES, SEED = 500, 2

rows = []
for name in ("battle-for-fulda", "fifth-corps"):
    with TemporaryDirectory() as folder:
        rolled = wargame_stats.balance(name, GAMES, seed=SEED, out=folder)
        settings = rolled.folder / "scenario" / "scenario.toml"
        changed = settings.read_text("utf-8").replace("pact_initiative = false", "pact_initiative = true")
        settings.write_text(changed, "utf-8")
        always = wargame_stats.balance(settings.parent, GAMES, seed=SEED)
    assert always.summary["options"]["pact_initiative"]
    points = [run.games["vp"] for run in (rolled, always)]
    wins = [100.0 * (run.games["winner"] == "pact") for run in (rolled, always)]
    for label, (before, after) in (("Victory points", points), ("Pact wins, %", wins)):
        figures = f"{before.mean():.1f} | {after.mean():.1f} | {mean_of(after - before)}"
        rows.append(f"| {rolled.match.scenario.title} | {label} | {figures} |")

OUT.mkdir(parents=True, exist_ok=True)
table = "\n".join(rows)
(OUT / "README.md").write_text(
    f"""# The Pact always has the initiative

The first edition of Fifth Corps rolls for the first player from turn 2. SPI later gave the Pact the initiative on every
turn. From `studies/initiative.py`: {GAMES} pairs of games between veterans, with seed {SEED}.
Each pair has the same set-up and weather, and each turn's other dice start alike. The change is the mean of the pairs'
differences, with its 95% interval.

| Scenario | | Rolled | Always the Pact | Change |
|---|---|---|---|---|
{table}

The map and the strengths are reconstructed. The players' weights were fitted with the initiative rolled, and were not
fitted again.
""",
    "utf-8",
)
print(OUT)
