"""Some games as one row of figures. The win rate is the first side's, with a draw counted as half a win."""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from wargame_stats.analysis.points import mean_of
from wargame_stats.chance.intervals import wilson


def results_of(games: pd.DataFrame, sides: Sequence[str]) -> "pd.Series[float]":
    """1, a half or 0, for the first side."""
    return (1.0 + (games["winner"] == sides[0]) - (games["winner"] == sides[1])) / 2


def rates(games: pd.DataFrame, sides: Sequence[str]) -> dict[str, Any]:
    results = results_of(games, sides)
    padded = pd.concat([results, pd.Series([0.0, 1.0])])
    worth = padded.mean() * (1 - padded.mean()) / padded.var(ddof=0)  # draws vary less, so each game tells more
    share = (
        wilson(float(results.sum() * worth), len(games) * worth)
        if (results == 0.5).any()
        else wilson(results.sum(), len(games))
    )
    row = {"games": len(games), "win_rate": float(results.mean()), "low": float(share.low), "high": float(share.high)}
    row["draws"] = float((results == 0.5).mean())
    return row | (dict(zip(("vp", "vp_margin"), mean_of(games["vp"]), strict=True)) if "vp" in games else {})


def rate_text(row: Any) -> str:
    return f"{row['win_rate']:.0%} ({row['low']:.1%} to {row['high']:.1%})"
