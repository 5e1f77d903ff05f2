"""What the loss of units costs in artillery (4.7): exactly, over a run of attacks, and in whole games."""

from pathlib import Path

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

import wargame_stats
from wargame_stats.games import seven_days

OUT = Path(__file__).parents[1] / "reports" / "artillery-attrition"
ATTACKS, GAMES, SEED = 12, 1000, 1


def markers_after_attacks(attack, defense, drm):
    """The exact distribution of Soviet markers lost to so many like attacks by three units."""
    one = wargame_stats.odds("seven-days", attack, defense, drm=drm, attacking_units=3, defending_units=1).aftermath
    lost = wargame_stats.Distribution([(0, 1)])
    for _ in range(ATTACKS):
        lost = lost.then(lambda before: one.map(lambda after: before + after.attacker_losses))
    return lost.map(lambda units: int(seven_days.artillery_attrition(units, "soviet").markers_lost))


figure = Figure((11, 3.2), layout="constrained")
rates, attacks, games = figure.subplots(1, 3)
units = np.arange(13)
for nationality, label in (("danish", "Danish"), ("soviet", "Pact, Belgian"), ("us", "Other NATO")):
    rates.step(units, seven_days.artillery_attrition(units, nationality).markers_lost, where="post", label=label)
rates.set(title="Markers lost, by the rule", xlabel="Units eliminated")

rows = [
    (f"{ratio} to 1", drm, float(markers_after_attacks(ratio, 1, drm).mean()))
    for drm in (0, 2, 4)
    for ratio in range(1, 9)
]
exact = pd.DataFrame(rows, columns=["column", "drm", "mean_markers_lost"])
for drm, line in exact.groupby("drm"):
    attacks.plot(
        line["column"].str.replace(" to ", ":"), line["mean_markers_lost"], marker=".", label=f"Modifier {drm:+d}"
    )
attacks.set(title=f"Soviet markers lost to {ATTACKS} attacks (exact mean)", xlabel="Column", ylim=(-0.05, 2.5))

run = wargame_stats.balance("hamburg", GAMES, seed=SEED)
guns = run.turns[run.turns["series"] == "Artillery markers on hand"]
for side, label, colour in (("pact", "Pact", "#c0392b"), ("nato", "NATO", "#2166ac")):
    line = wargame_stats.with_means(guns[(guns["side"] == side) & (guns["turn"] > 0)])
    games.errorbar(line["turn"], line["mean"], line["margin"], marker=".", color=colour, label=label)
games.set(title="Mean markers on hand (sampled, 95%)", xlabel="End of turn", ylim=(0, None), xticks=range(1, 13))
for axes in figure.axes:
    axes.legend(frameon=False)

OUT.mkdir(parents=True, exist_ok=True)
figure.savefig(OUT / "artillery.png", dpi=110)
exact.to_csv(OUT / "attacks.csv", index=False, float_format="%.6f")
wargame_stats.with_means(guns).to_csv(OUT / "games.csv", index=False, float_format="%.3f")
mean = exact.set_index(["column", "drm"])["mean_markers_lost"]
(OUT / "README.md").write_text(
    f"""# Artillery attrition in 7 Days to the Rhine

From `studies/artillery_attrition.py`.

![The rule, a run of attacks, and whole games](artillery.png)

**A run of attacks** (exact; [attacks.csv](attacks.csv)). Exchanges cost the attacker units, and units cost guns.
{ATTACKS} Soviet attacks in the open at 3:1 cost {mean["3 to 1", 0]:.2f} artillery markers on average.
At 1:1 they cost {mean["1 to 1", 0]:.2f}, because fewer of them end in an exchange.
At 3:1 with a modifier of +4 they cost {mean["3 to 1", 4]:.2f}.

**Whole games** (sampled; [games.csv](games.csv)). Markers on hand are arrivals less attrition, averaged over the games
that lasted to that turn, of {GAMES:,} between veterans with seed {SEED}.
The forces and their markers are reconstructed.
""",
    "utf-8",
)
print(OUT)
