"""Air & Armor: whether tanks or infantry should hold a town. The bounds hold whatever the combat table is."""

from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from wargame_stats.games import air_armor

OUT = Path(__file__).parents[1] / "reports" / "tanks-or-infantry"
UNITS = {"M1": (9, "armor", "#2166ac"), "M2": (4, "infantry", "#d98200")}
"""Their attack strengths are printed (11.3.3)."""
PLACES = {"Clear, by day": ("clear", False), "Town, by day": ("town", False), "Town, at night": ("town", True)}
DEFENSES = np.arange(2, 10)


def defensive_fire(unit, terrain, night):
    attack, arm, _ = UNITS[unit]
    effects = {"fire": "defensive", "objective": True, "terrain": terrain, "night": night, "thermal": True}
    return air_armor.fire_strength(attack, 4, arm, **effects)


figure = Figure((10, 3.4), layout="constrained")
for axes, (title, place) in zip(figure.subplots(1, 3, sharey=True), PLACES.items(), strict=True):
    for offset, unit in zip((-0.17, 0.17), UNITS, strict=True):
        least, most = air_armor.loss_bounds(defensive_fire(unit, *place).total, DEFENSES)
        axes.bar(DEFENSES + offset, most - least + 0.2, 0.3, least - 0.1, color=UNITS[unit][2], label=f"4 {unit} steps")
    axes.set(title=title, xlabel="Attacker's defense strength", xticks=DEFENSES, yticks=range(10), ylim=(-0.4, 9.4))
figure.axes[0].set_ylabel("Steps killed, least to most")
figure.axes[0].legend(frameon=False)

OUT.mkdir(parents=True, exist_ok=True)
figure.savefig(OUT / "fire.png", dpi=110)
strengths = {title: [int(defensive_fire(unit, *place).effective) for unit in UNITS] for title, place in PLACES.items()}
rows = "\n".join(f"| {title} | {m1} | {m2} |" for title, (m1, m2) in strengths.items())
tank, infantry = strengths["Town, by day"]
m1_worst = air_armor.loss_bounds(54, 9 + 1, 4)[1]
m2_best = [air_armor.loss_bounds(54, 3 + bonus, 4)[0] for bonus in (2, 4)]
(OUT / "README.md").write_text(
    f"""# Tanks or infantry in a town, in Air & Armor

From `studies/tanks_or_infantry.py`. It uses no invented chart: the two US units' strengths and every effect on their
fire are printed, and the combat table can only add from -3 to +3 hits.

Four steps hold a hex against a regiment of nine in clear terrain. Their effective strength in defensive fire:

| Where | M1 (9-9) | M2 (4-3) |
|---|---|---|
{rows}

![The least and most steps that each kills](fire.png)

- **By day the infantry scores more hits from a town, whatever the table holds.** Its worst roll gives {infantry - 3}
  hits, and the tanks' best gives {tank + 3}.
- In the open the order is reversed, by a wider margin.
- At night the tanks' thermal sights undo their halving. The infantry gains nothing, being already at the cap of twice
  its strength, so the tanks are slightly ahead again.

The tanks still last longer. Under a total fire strength of 54 they lose at most {m1_worst} steps. The infantry's bonus
in a town is in the missing chart: at +2 it loses all {m2_best[0]}, and at +4 at least {m2_best[1]}.
""",
    "utf-8",
)
print(OUT)
