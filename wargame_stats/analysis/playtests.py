"""A record of real plays: what it shows, what it would take to show more, and whether a simulation fits it."""

import math
from collections.abc import Sequence
from itertools import count

import numpy as np
import pandas as pd
from scipy.special import bdtr

from wargame_stats.analysis.wins import judge, opening_of, share_text
from wargame_stats.chance.intervals import Share, trials_needed, wilson

OUTCOMES = ("wins", "draws", "losses")


def record_table(counts: Sequence[int], simulated: Sequence[float] | None) -> pd.DataFrame:
    """A row for each of `OUTCOMES`. With a simulation's counts, its shares too."""
    real = [wilson(each, sum(counts)) for each in counts]
    table = pd.DataFrame(real).assign(outcome=OUTCOMES, count=counts)[["outcome", "count", *Share._fields]]
    if simulated is None:
        return table
    played = [wilson(each, sum(simulated)) for each in simulated]
    return pd.concat([table, pd.DataFrame(played, columns=["simulated", "simulated_low", "simulated_high"])], axis=1)


def record_verdict(counts: Sequence[int], names: Sequence[str]) -> tuple[str, str]:
    """Its kind, and a sentence. Draws count for neither side."""
    wins, draws, losses = counts
    kind, leader = judge(max(wins, losses), wins + losses), names[losses > wins]
    opening = opening_of(kind, "this scenario", leader, max(wins, losses), wins + losses)
    told = f"{names[0]} won {wins:,} of {sum(counts):,}, or {share_text(wins, sum(counts))}"
    drawn = f"; drawn, {draws:,}" if draws else ""
    return kind, f"{opening[0].upper()}{opening[1:]}: {told}; {names[1]} won {losses:,}{drawn}."


def games_needed(counts: Sequence[int], margin: float) -> int:
    """For the share in its interval that lies nearest a half, so that a short lucky record does not flatter."""
    share = wilson(counts[0], sum(counts))
    return max(trials_needed(min(max(0.5, share.low), share.high), margin), 1)


def more_games(counts: Sequence[int], kind: str, needed: int, margin: float) -> str:
    """What further games would give: the margin that was asked for; or, where that is met, a verdict if none is."""
    games, leader, decided = sum(counts), max(counts[0], counts[2]), counts[0] + counts[2]
    if needed > games:
        return f"An interval of ±{margin:g} points takes about {needed:,} games, which is {needed - games:,} more."
    if kind != "too-few-games":
        return f"An interval of ±{margin:g} points takes about {needed:,} games, so there are enough."
    if not decided:
        return "A verdict needs games that one side wins."
    sizes = (math.ceil(decided * 1.02**step) for step in count(1))
    enough = next(size for size in sizes if judge(round(size * leader / decided), size) != kind)
    return (
        f"The interval is within ±{margin:g} points, but a verdict needs a narrower one. "
        f"If the shares stay as they are, that takes about {math.ceil(enough * games / decided) - games:,} more games."
    )


def agreement(table: pd.DataFrame, name: str) -> tuple[bool, str]:
    """It disagrees if its wins or losses fall in a binomial tail of 2.5%, for every share in the run's interval."""
    rows, plays = table.set_index("outcome").loc[["wins", "losses"]], int(table["count"].sum())
    too_few = bdtr(rows["count"], plays, rows["simulated_low"])
    apart = rows[np.minimum(too_few, bdtr(plays - rows["count"], plays, 1 - rows["simulated_high"])) < 0.025]
    outcome = apart.index[0] if len(apart) else "wins"
    share, low, high, simulated = rows.loc[outcome, ["share", "low", "high", "simulated"]]
    told = f"the {outcome} of {name} are {share:.0%} ({low:.0%} to {high:.0%}), against the simulated {simulated:.0%}"
    if len(apart):
        return False, f"The record disagrees with the run: {told}. People may play it otherwise, or a value be wrong."
    return True, f"The record agrees with the run, as far as it can tell: {told}."
