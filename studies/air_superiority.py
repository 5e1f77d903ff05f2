"""How long the Pact's opening hold on the air lasts in Objective Hamburg. Every figure is exact."""

from pathlib import Path

import pandas as pd
from matplotlib.figure import Figure

from wargame_stats import Distribution, chances
from wargame_stats.games import seven_days
from wargame_stats.games.seven_days import Side

OUT = Path(__file__).parents[1] / "reports" / "air-superiority"
COLOURS = {"pact": "#c0392b", "nato": "#2166ac"}


def by_turn(chain):
    rows = []
    for turn, odds in enumerate(chain, 1):
        for side in (Side.PACT, Side.NATO):
            wins = odds.chance(lambda won, side=side: won.side == side)
            markers = odds.mean(lambda won, side=side: won.markers * (won.side == side))
            rows.append((turn, side.name.lower(), float(wins), float(markers)))
    return pd.DataFrame(rows, columns=["turn", "side", "chance", "mean_markers"])


def holder(turn, previous):
    return chances("seven-days", "air-superiority", turn=turn, previous=previous.name).map(lambda sky: sky.side)


def turns_held():
    """The distribution of the number of turns on which the Pact has the air."""
    chain = Distribution([((Side.PACT, 1), 1)])
    for turn in range(2, 13):
        chain = chain.then(
            lambda was, turn=turn: holder(turn, was[0]).map(lambda side: (side, was[1] + (side == Side.PACT)))
        )
    return chain.map(lambda end: end[1])


air = by_turn(seven_days.air_superiority_by_turn())
ew = by_turn(seven_days.electronic_warfare_by_turn())
held = turns_held()
figure = Figure((11, 3.2), layout="constrained")
chance, markers, total = figure.subplots(1, 3)
for side, colour in COLOURS.items():
    for table, name, style in ((air, "air", "-"), (ew, "EW", ":")):
        own = table[table["side"] == side]
        label = f"{'Pact' if side == 'pact' else 'NATO'} {name}"
        chance.plot(own["turn"], 100 * own["chance"], style, color=colour, label=label)
        markers.plot(own["turn"], own["mean_markers"], style, color=colour)
chance.set(title="Chance of superiority (%)", xlabel="Turn", xticks=range(1, 13))
chance.legend(frameon=False, ncols=2)
markers.set(title="Mean markers", xlabel="Turn", xticks=range(1, 13))
total.bar(list(held), [100 * float(p) for p in held.values()], color=COLOURS["pact"])
total.set(title="Share of games (%)", xlabel="Turns on which the Pact has the air", xticks=range(1, 13))

OUT.mkdir(parents=True, exist_ok=True)
figure.savefig(OUT / "air.png", dpi=110)
pd.concat({"air": air, "ew": ew}, names=["contest"]).droplevel(1).to_csv(OUT / "by-turn.csv", float_format="%.6f")
fourth = air.set_index(["turn", "side"]).loc[(4, "pact"), "chance"]
sums = air.groupby("side")["mean_markers"].sum()
(OUT / "README.md").write_text(
    f"""# Air superiority in Objective Hamburg

Exact, from the printed rules, for a game of all twelve turns. From `studies/air_superiority.py`.

- The side that has the air keeps it {float(holder(2, Side.PACT)[Side.PACT]):.1%} of the time by day and \
{float(holder(3, Side.PACT)[Side.PACT]):.1%} by night.
- The Pact starts with it. By turn 4 its chance is down to {fourth:.1%}.
- The Pact has it on {float(held.mean()):.2f} turns on average, and on three or fewer in \
{float(held.chance(lambda turns: turns <= 3)):.1%} of games.
- Over a game the Pact places {sums["pact"]:.1f} airpower markers on average, and NATO {sums["nato"]:.1f}.

![Chances and markers by turn](air.png)

The figures by turn, with those of electronic warfare: [by-turn.csv](by-turn.csv).
""",
    "utf-8",
)
print(OUT)
