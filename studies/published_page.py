"""The page of studies/published_games.py, from its tables."""

import tomllib

import pandas as pd
from published_packs import GAMES, RULES

VETERANS, REGULARS, FAR = "veteran v veteran", "regular v regular", 0.1
OPENING = """# Four published games under the classic rules

From `studies/published_games.py`, on the dice of seed {seed}. Our statements of the rules are in
[studies/published](../../studies/published). The maps, counters and tables are their publishers', and are not in this
project. They came from packs that a model transcribed, and whose doubts are given under each game.

A share of wins has its 95% interval in brackets. Strong play may rightly differ from people's, and nothing was
tuned toward their record."""


def toml_of(path):
    return tomllib.loads(path.read_text("utf-8"))


def table(header, rows):
    return "\n".join(f"| {' | '.join(map(str, row))} |" for row in (header, ["---"] * len(header), *rows))


def listed(items):
    return "\n".join(f"- {item.rstrip('.')}." for item in items)


def share(row):
    return f"{row.share:.1%} ({row.low:.0%} to {row.high:.0%})"


def verdicts(rows, sides, wins):
    """Between veterans, and then between people."""
    lines = [
        [reading, seed, *map(share, match.itertuples()), f"{1 - match['count'].sum() / match['games'].max():.1%}"]
        for (reading, seed), match in rows.groupby(["reading", "practice_seed"], sort=False)
    ]
    if wins:
        total = sum(wins.values())
        lines.append(
            [f"People, in {total:,} games", "", *(f"{wins.get(key, 0) / total:.1%}" for key in (*sides, "draw"))]
        )
    return table(["", "Seed of practice", *(f"{side.title()} wins" for side in sides), "Draws"], lines)


def spreads(rows, wins):
    """For each reading, how far the seeds are from each other, and from people."""
    for reading, own in rows.groupby("reading", sort=False):
        shares = own.groupby("side")["share"]
        spread = (shares.max() - shares.min()).max()
        parts = [f"moves by up to {100 * spread:.1f} points with the seed"] * (own["practice_seed"].nunique() > 1)
        if wins:
            gap = (shares.mean() - pd.Series(wins) / sum(wins.values())).abs().max()
            parts.append(f"is on average up to {100 * gap:.1f} points from people's")
            parts[-1] += f", **which is more than {100 * FAR:.0f}**" * bool(gap > FAR)
        yield f"{reading}: a side's share {', and '.join(parts)}"


def against_regular(rows, sides):
    found = {(row.players, row.side): share(row) for row in rows.itertuples()}
    seats = zip(sides, ("veteran v regular", "regular v veteran"), strict=True)
    lines = [[side.title(), found[players, side], found[REGULARS, side]] for side, players in seats]
    return table(["Against `regular`, as", "The veteran wins", "`regular` wins"], lines)


def section(name, rows, readings, check):
    rules, record = toml_of(RULES / name / "scenario.toml"), toml_of(RULES / "records.toml")[name]
    sides, wins, veterans = list(rules["sides"]), record.get("wins"), rows[rows["players"] == VETERANS]
    yield f"## {rules['title']}"
    yield (
        f"By {rules['credit']}. Each match has {rows['games'].max():,} games, and the veterans first had "
        f"{veterans['practice'].min():,} games of practice."
    )
    yield from (verdicts(veterans, sides, wins), record["about"], listed(spreads(veterans, wins)))
    if readings:
        changes = {reading: ", ".join(f"`{each}`" for each in made) or "None" for reading, made in readings.items()}
        yield table(["Reading", "Changes"], changes.items())
    yield against_regular(rows[rows["players"] != VETERANS], sides)
    yield from [check.read_text("utf-8").strip()] if check.exists() else []
    yield from ("### How they play", record["play"]) if "play" in record else ()
    if "omitted" in rules:
        yield from ("### Rules left out, or only approximated", listed(rules["omitted"]))
    yield from ("### Doubts", listed(record["doubts"]))


def page(folder, seed, readings):
    """With a section for each game that has a table in the folder."""
    parts = [OPENING.format(seed=seed)]
    for name in GAMES:
        if (folder / f"{name}.csv").exists():
            parts += section(name, pd.read_csv(folder / f"{name}.csv"), readings.get(name), folder / f"{name}.txt")
    return "\n\n".join(parts) + "\n"
