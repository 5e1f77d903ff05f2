"""A record of real plays: what it shows, what it would take to show more, and whether a simulation fits it."""

import math
from collections.abc import Sequence

import pandas as pd

from wargame_stats.analysis.wins import judge, opening_of, share_text
from wargame_stats.chance.intervals import Share, trials_needed, wilson

OUTCOMES = ("wins", "draws", "losses")


def record_table(counts: Sequence[int], simulated: Sequence[int] | None) -> pd.DataFrame:
    """A row for each of `OUTCOMES`. With a simulation's counts: its shares, and the record's less those."""
    real = [wilson(count, sum(counts)) for count in counts]
    table = pd.DataFrame(real).assign(outcome=OUTCOMES, count=counts)[["outcome", "count", *Share._fields]]
    if simulated is None:
        return table
    played = [wilson(count, sum(simulated)) for count in simulated]
    ends = [_difference(one, other) for one, other in zip(real, played, strict=True)]
    more = [pd.DataFrame(played, columns=["simulated", "simulated_low", "simulated_high"])]
    more += [pd.DataFrame(ends, columns=["difference", "difference_low", "difference_high"])]
    return pd.concat([table, *more], axis=1)


def _difference(one: Share, other: Share) -> tuple[float, float, float]:
    """Newcombe's (1998) interval, from the two of Wilson."""
    gap = one.share - other.share
    below, above = (
        math.hypot(one.share - one.low, other.high - other.share),
        math.hypot(one.high - one.share, other.share - other.low),
    )
    return gap, gap - below, gap + above


def record_verdict(counts: Sequence[int], names: Sequence[str]) -> tuple[str, str]:
    """Its kind, and a sentence. Draws count for neither side."""
    wins, _, losses = counts
    kind, leader = judge(max(wins, losses), wins + losses), names[losses > wins]
    opening = opening_of(kind, "this scenario", leader, max(wins, losses), wins + losses)
    return (
        kind,
        f"{opening[0].upper()}{opening[1:]}: {names[0]} won {wins:,} of {sum(counts):,}, "
        f"or {share_text(wins, sum(counts))}.",
    )


def games_needed(counts: Sequence[int], margin: float) -> int:
    """For the share in its interval that lies nearest a half, so that a short lucky record does not flatter."""
    share = wilson(counts[0], sum(counts))
    return max(trials_needed(min(max(0.5, share.low), share.high), margin), 1)


def agreement(table: pd.DataFrame, name: str) -> tuple[bool, str]:
    rows = table.set_index("outcome").loc[["wins", "losses"]]
    apart = rows[(rows["difference_low"] > 0) | (rows["difference_high"] < 0)]
    outcome = apart.index[0] if len(apart) else "wins"
    simulated, gap, low, high = (
        100 * rows.loc[outcome, ["simulated", "difference", "difference_low", "difference_high"]]
    )
    told = (
        f"the {outcome} of {name} are {gap:+.0f} points ({low:+.0f} to {high:+.0f}) from the simulated {simulated:.0f}%"
    )
    if len(apart):
        return (
            False,
            f"The record disagrees with the run: {told}. People may play it otherwise, or a value may be wrong.",
        )
    return True, f"The record agrees with the run, as far as it can tell: {told}."
