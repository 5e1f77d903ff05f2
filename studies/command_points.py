"""Roads to Leningrad: whether a command point does more for the artillery or for the ground check."""

from fractions import Fraction
from pathlib import Path

from matplotlib.figure import Figure

import wargame_stats

OUT = Path(__file__).parents[1] / "reports" / "command-points"
DEFENSE, ER = 12, 5
ODDS, SHARES = range(1, 6), (Fraction(1, 4), Fraction(1, 2), Fraction(3, 4), Fraction(1))


def means(odds, share, er=ER, **points):
    """The mean column and modifier, if a point moves a check by one."""
    units = f"{odds * DEFENSE} + {int(odds * DEFENSE * share)} artillery"
    given = {"er": er, "defending_er": er, "hexes": 2, "changes": {"command.point": -1}}
    before = wargame_stats.odds("leningrad", units, DEFENSE, **given, **points).before
    return before.mean(lambda each: int(each.column.split(":")[0])), before.mean(lambda each: each.drm)


def columns_gained(odds, share, er=ER):
    return means(odds, share, er, artillery_points=1)[0] - means(odds, share, er)[0]


ground = means(2, SHARES[0])[1] - means(2, SHARES[0], ground_points=1)[1]
gains = {share: [columns_gained(odds, share) for odds in ODDS] for share in SHARES}
assert all(columns_gained(3, SHARES[-1], er) == gains[SHARES[-1]][2] for er in range(1, 9))

figure = Figure((6.5, 3.6), layout="constrained")
axes = figure.subplots()
for i, (share, gained) in enumerate(gains.items()):
    label = f"Support of {share} of the ground strength" if share < 1 else "Support equal to it, which is the cap"
    bars = [odds + 0.2 * i - 0.3 for odds in ODDS]
    axes.bar(bars, [float(each) for each in gained], 0.18, color=f"{0.8 - 0.22 * i:.2f}", label=label)
axes.axhline(float(ground), color="#c0392b", label="A point on the ground check, if a column is worth 1")
axes.set_xticks(ODDS, [f"{odds}:1" for odds in ODDS])
axes.set(xlabel="Odds without artillery", ylabel="Mean columns gained by a point", ylim=(0, 0.62))
axes.legend(frameon=False, fontsize=8.5, loc="upper left")

OUT.mkdir(parents=True, exist_ok=True)
figure.savefig(OUT / "points.png", dpi=110)
head = " | ".join(f"{odds}:1" for odds in ODDS)
rows = "\n".join(
    f"| {share} | " + " | ".join(f"{float(ground / each):.2g}" if each else "never" for each in gained) + " |"
    for share, gained in gains.items()
)
(OUT / "README.md").write_text(
    f"""# Where a command point does most good, in Roads to Leningrad

From `studies/command_points.py`. It uses no invented table. It assumes that a point moves a check by one, that the
columns are whole odds, and that the odds without artillery are exactly whole. The efficiency check is deduced.

An attack from two hexes makes two checks. A point on the ground check spares it +2 on one roll in ten, which is worth
{float(ground)} on the combat roll. A point on the artillery check makes full support one roll likelier and no support
one roll rarer. So it is worth a tenth of the columns that full support would add. Neither depends on the rating, from
1 to 8.

![The columns that a point on the artillery gains](points.png)

The point is better spent on the artillery only if a column is worth more than this much on the combat roll:

| Support, as a share of the ground strength | {head} |
|---|{"---|" * len(ODDS)}
{rows}

What a column is worth is in the missing table; `wargame-stats check leningrad --crt FOLDER` tells an owner. If it is
about 1, the ground check comes first unless the guns would add three columns or more. Since support is capped at the
ground strength, they cannot do that from an even 1:1 or 2:1.
""",
    "utf-8",
)
print(OUT)
