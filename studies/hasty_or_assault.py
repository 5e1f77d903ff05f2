"""Drive on Frankfurt: what the air strikes that each type of attack allows are worth. It needs no chart."""

from pathlib import Path

from matplotlib.figure import Figure

import wargame_stats
from wargame_stats.chance.distribution import percent

OUT = Path(__file__).parents[1] / "reports" / "hasty-or-assault"
STRIKES, TURNS = range(5), (3, 5)


def air_modifier(attack_type, soviet, nato, helicopter):
    """The net of the modifiers for air, each side using all that the type of attack allows."""
    most = {"hasty": 0, "deliberate": 1, "assault": 99}[attack_type]
    support = {"air": min(soviet, most), "defending_air": min(nato, most), "defending_helicopters": 3 * helicopter}
    modifiers = wargame_stats.odds("frankfurt", 24, 5, attack_type=attack_type, **support).facts["modifiers"]
    return sum(size for name, size in modifiers.items() if name != attack_type)


def backfires(soviet, turn):
    """The chance that NATO has strikes enough to make an assault's air a loss to the Soviets."""
    strikes = wargame_stats.chances("frankfurt", "nato-air-strikes", turn=turn)
    return strikes.chance(lambda nato: air_modifier("assault", soviet, nato.strikes, True) < 0)


def town_odds(attack_type):
    answer = wargame_stats.odds("frankfurt", "12 mech", 3, terrain="urban", attack_type=attack_type)
    return answer.facts["column"]


figure = Figure((8.5, 3.6), layout="constrained")
for axes, attack_type in zip(figure.subplots(1, 2, sharey=True), ("deliberate", "assault"), strict=True):
    nets = [[air_modifier(attack_type, soviet, nato, True) for soviet in STRIKES] for nato in STRIKES]
    axes.imshow(nets, cmap="RdBu_r", vmin=-12, vmax=12, origin="lower", aspect="auto")
    for nato, row in enumerate(nets):
        for soviet, net in enumerate(row):
            axes.text(soviet, nato, f"{net:+d}" if net else "0", ha="center", va="center")
    axes.set(title=f"{attack_type.capitalize()}: net modifier from air", xlabel="Soviet strikes at hand")
figure.axes[0].set(ylabel="NATO strikes at hand", yticks=STRIKES)

OUT.mkdir(parents=True, exist_ok=True)
figure.savefig(OUT / "air.png", dpi=110)
rows = "\n".join(f"| {n} | " + " | ".join(percent(backfires(n, turn), 0) for turn in TURNS) + " |" for n in STRIKES[:4])
(OUT / "README.md").write_text(
    f"""# Hasty attack or assault, in Drive on Frankfurt

From `studies/hasty_or_assault.py`. It uses no invented chart: the modifiers for air are deduced from the example in
6.4.

A hasty attack allows no air strike, a deliberate attack one a side, and an assault any number. So a better-prepared
attack also lets the defender's aircraft in. When does that cost the Soviets more than it brings? Here US defenders
have a helicopter, and each side uses every strike that it may. A positive modifier favours the Soviets; a hasty attack
has 0.

![The net modifier from air, by type of attack and strikes at hand](air.png)

- In a deliberate attack the air nets {air_modifier("deliberate", 1, 1, True)} if both sides have a strike, and \
{air_modifier("deliberate", 0, 1, True):+d} if only NATO has.
- In an assault each Soviet strike cancels two of NATO's, but the helicopter counts as one more.
- NATO receives at most 4 strikes, so with 3 of their own the Soviets always gain.

The chance that an assault's air favours NATO, if NATO saves its whole allocation for it. This is the worst case:

| Soviet strikes | Turns 3 and 4 | Turns 5 to 8 |
|---|---|---|
{rows}

Against an urban hex there is a second cost to haste, which the rules state: mech of 12 against 3 attacks at
{town_odds("hasty")} if hasty, and at {town_odds("deliberate")} otherwise.

The modifiers for the types of attack themselves are in the missing chart, and artillery is left out. A hasty attack is
the better only where the loss above is more than the assault gains from those two.
""",
    "utf-8",
)
print(OUT)
