"""Some games as one row of figures. The win rate is the first side's, with a draw counted as half a win."""

from collections.abc import Sequence
from typing import Any

import pandas as pd
from scipy.special import betaincinv

from wargame_stats.analysis.margins import share_with_ends
from wargame_stats.analysis.points import mean_in
from wargame_stats.chance.groups import worth_of_each
from wargame_stats.chance.intervals import TAIL, Share, wilson


def results_of(games: pd.DataFrame, sides: Sequence[str]) -> "pd.Series[float]":
    """1, a half or 0, for the first side."""
    return (1.0 + (games["winner"] == sides[0]) - (games["winner"] == sides[1])) / 2


def _counts(games: float, rate: float, draws: float) -> tuple[float, float]:
    """The wins and the games without draws that would tell as much. Draws vary less, so each game tells more."""
    padded = (rate * games + 1) / (games + 2)  # with a win and a loss
    worth = games * padded * (1 - padded) / (padded * (1 - padded) - draws * games / (games + 2) / 4)
    return round(rate * worth, 9), round(worth, 9)


def rates(games: pd.DataFrame, sides: Sequence[str]) -> dict[str, Any]:
    """Where pairs of players shared the games, `effective_games` is how many unrelated ones would tell as much."""
    results = results_of(games, sides)
    rate, draws = float(results.mean()), float((results == 0.5).mean())
    effective = len(games) * worth_of_each(results, games.get("pair"))
    _, low, high = wilson(*_counts(effective, rate, draws))
    row = {"games": len(games), "win_rate": rate, "low": low, "high": high, "draws": draws}
    row |= {"effective_games": effective} if "pair" in games else {}
    return row | (dict(zip(("vp", "vp_margin"), mean_in(games), strict=True)) if "vp" in games else {})


def exact_share(count: float, trials: float, among: int = 1) -> Share:
    """The interval of Clopper and Pearson, for a share that was fitted to these games or picked `among` several."""
    low = betaincinv(count, trials - count + 1, TAIL / among) if count else 0
    high = betaincinv(count + 1, trials - count, 1 - TAIL / among) if count < trials else 1
    return Share(count / trials, float(low), float(high))


def picked(row: Any, among: int) -> Share:
    """The win rate of a row that was picked out from several, with an interval that allows for that."""
    return exact_share(*_counts(row.get("effective_games", row["games"]), row["win_rate"], row["draws"]), among)


def rate_text(row: Any, among: int = 1) -> str:
    low, high = picked(row, among)[1:] if among > 1 else (row["low"], row["high"])
    return share_with_ends(row["win_rate"], low, high, 0, 1)
