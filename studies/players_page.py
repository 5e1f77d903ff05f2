"""The page of `players.py`, from its tables."""

from pathlib import Path

import pandas as pd

OUT = Path(__file__).parents[1] / "reports" / "players"
SETS = {
    "outside": "Solved by another program",
    "drawn": "Drawn at random",
    "battles": "The battles",
    "tutorial": "The tutorial",
}


def markdown(header, rows):
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(
        "| " + " | ".join(f"{cell:.1f}" if isinstance(cell, float) else str(cell) for cell in line) + " |"
        for line in lines
    )


def margin(shares, games):
    """Of the mean of some percentages, by the dice alone."""
    return 1.96 * (shares * (100 - shares) / games).sum() ** 0.5 / len(shares)


def perfect(table):
    """## Against perfect play

    These scenarios have four to six units, so their exact chance can be worked out. The drawn ones were solved by
    `tests/solver`, which shares no code with the players. Nearly all have two-step units, 11 allow stacks, and most
    last two turns. A verdict is of 2,000 games, so the dice alone put it about 0.9 points off on average.
    """
    off = (table["verdict"] - table["perfect"]).abs().groupby(table["set"], sort=False)
    header = ["Scenarios", "How many", "Points off, on average", "At worst"]
    return markdown(header, [(SETS[kind], len(each), each.mean(), each.max()) for kind, each in off])


def regular(table):
    """## The veteran against regular

    Each plays 500 games in each seat against `regular`, on the same dice. The drawn scenarios are the referee's, which
    mix every option of the rules; those that `regular` wins or loses nine times in ten against itself are passed over.
    """
    header = [
        "Scenarios",
        "Seat",
        "The veteran wins, %",
        "`regular` wins, %",
        "Victory points gained",
        "Scenarios with a gain",
    ]
    rows = [
        (
            SETS[kind],
            side.title(),
            f"{each['veteran'].mean():.1f} ± {margin(each['veteran'], each['games']):.1f}",
            each["regular"].mean(),
            each["points_gained"].mean(),
            f"{(each['veteran'] > each['regular']).sum()} of {len(each)}",
        )
        for (kind, side), each in table.groupby(["set", "side"], sort=False)
    ]
    return markdown(header, rows)


def steadiness(table):
    """## The same battle, written another way

    Each version of each battle has its own practice, and 1,000 games. The dice alone move it by about 1.5 points.
    """
    moved = (table["changed"] - table["usual"]).abs().groupby(table["change"], sort=False)
    return markdown(
        ["Change", "Points moved, on average", "At worst"], [(name, each.mean(), each.max()) for name, each in moved]
    )


def expert(table):
    """## The expert against the veteran

    These are 40 games in each seat of the tutorial and of each battle.
    """
    seats = {f"As {side.title()}": each for side, each in table.groupby("side", sort=False)} | {
        "Over both seats": table
    }
    rows = [
        (name, f"{each['expert'].mean():.1f} ± {margin(each['expert'], each['games']):.1f}")
        for name, each in seats.items()
    ]
    return markdown(["Seat", "The expert wins, %"], rows)


def further(table):
    """## Five times the practice

    A veteran with five times the default practice plays 1,000 games in each seat against one with the default. Each
    gain is in points of win rate, and is uncertain by about 3.5.
    """
    gains = table.assign(gain=table["further"] - table["usual"]).pivot(index="scenario", columns="side", values="gain")
    rows = [*gains[["red", "blue"]].itertuples(), ("Mean", gains["red"].mean(), gains["blue"].mean())]
    return markdown(["Scenario", "As Red", "As Blue"], rows)


def cost(table):
    """## Cost

    Each is the processor time of a whole `balance` on one worker, without a folder. The ratios vary by about a tenth
    from run to run. The rules had been compiled before; [compiling them takes more memory](../../docs/performance.md).
    """
    return markdown(["What", "Figure"], table.itertuples(index=False))


OPENING = """# The players of the classic rules, measured

These figures come from `studies/players.py`, with the default settings, on dice that no learning used. A draw counts as
half a win, and ± is a 95% interval for the dice. The tables beside this page have every scenario.

The battles are six scenarios of 17 to 20 units. They and the scenarios that another program solved come from outside
the project. Neither the general evaluator nor the settings of the search were fitted to them."""


def write_page():
    parts = [OPENING]
    for section in (perfect, regular, steadiness, expert, further, cost):
        if (path := OUT / f"{section.__name__}.csv").exists():
            parts += ["\n".join(map(str.strip, section.__doc__.strip().splitlines())), section(pd.read_csv(path))]
    (OUT / "README.md").write_text("\n\n".join(parts) + "\n", "utf-8")
