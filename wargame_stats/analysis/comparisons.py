"""Two sets of games on the same dice: how they differ, and whether the second meets some targets."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from wargame_stats.analysis.series import furthest, margin_of, paired_margin
from wargame_stats.chance.groups import group_margin, grouped_share
from wargame_stats.chance.intervals import Z

POINTS, DRAWS, CHANGE = "vp", "draw", ".change"
PASS, FAIL, UNCLEAR = "pass", "fail", "unclear"


def compared(a: pd.DataFrame, b: pd.DataFrame, sides: Sequence[str], same: bool) -> pd.DataFrame:
    """A row for each side's share of wins, for draws and for points. `same` says that nothing at all was changed.

    `saving` is how many times as many games would give as narrow an interval on unrelated dice.
    """
    rows, pairs = [], b.get("pair", a.get("pair"))
    for measure in (*sides, DRAWS, *[POINTS] * (POINTS in a and POINTS in b)):
        one, other = (each[POINTS] if measure == POINTS else (each["winner"] == measure) * 1.0 for each in (a, b))
        row: dict[str, Any] = {"measure": measure}
        for name, values in (("a", one), ("b", other)):
            ends = _widened(_mean(values), values, pairs) if measure == POINTS else grouped_share(values, pairs)
            row |= dict(zip((name, f"{name}_low", f"{name}_high"), ends, strict=True))
        change = other - one
        ends = (0.0,) * 3 if same else _paired_points(one, other) if measure == POINTS else _paired_shares(change)
        ends = _widened(ends, change, pairs, math.inf if measure == POINTS else 1)
        row |= dict(zip(("difference", "low", "high"), ends, strict=True))
        rows.append(row | {"saving": float((one.var() + other.var()) / change.var()) if change.var() else math.nan})
    return pd.DataFrame(rows)


def _widened(
    ends: Sequence[float], values: "pd.Series[float]", pairs: "pd.Series[int] | None", limit: float = math.inf
) -> tuple[float, float, float]:
    """A mean and its interval, made to hold that which the pairs of players give."""
    (mean, low, high), margin = ends, group_margin(values, pairs)
    if not margin:
        return mean, low, high
    return mean, max(min(low, mean - margin), -limit), min(max(high, mean + margin), limit)


def _mean(values: "pd.Series[float]") -> tuple[float, float, float]:
    """If every game ended alike, the imagined ones differ by a point."""
    mean, margin = float(values.mean()), float(margin_of(len(values), values.var(), furthest(values) or 1))
    return mean, mean - margin, mean + margin


def _paired_points(one: "pd.Series[float]", other: "pd.Series[float]") -> tuple[float, float, float]:
    """A change that moves every game by the same amount, as a handicap does, is exact."""
    change = other - one
    mean = float(change.mean())
    margin = 0 if mean and change.nunique() == 1 else paired_margin(one, other)
    return mean, mean - margin, mean + margin


def _paired_shares(change: "pd.Series[float]") -> tuple[float, float, float]:
    """The interval of Bonett and Price (2012), which holds up when few games differ."""
    count = len(change) + 2
    gained, lost = (int((change > 0).sum()) + 1) / count, (int((change < 0).sum()) + 1) / count
    margin = Z * math.sqrt((gained + lost - (gained - lost) ** 2) / count)
    return float(change.mean()), max(gained - lost - margin, -1), min(gained - lost + margin, 1)


def against_targets(table: pd.DataFrame, targets: Mapping[str, tuple[float, float]]) -> list[dict[str, Any]]:
    """A target is for the second set, or with `CHANGE` for the difference. Shares are in percent.

    It passes if the whole interval is in the range, and fails if none of it is.
    """
    found = []
    for name, (least, most) in targets.items():
        row: Any = table.set_index("measure").loc[name.removesuffix(CHANGE)]
        columns = ["difference", "low", "high"] if name.endswith(CHANGE) else ["b", "b_low", "b_high"]
        value, low, high = (float(each) * (1 if row.name == POINTS else 100) for each in row[columns])
        result = PASS if least <= low and high <= most else FAIL if high < least or low > most else UNCLEAR
        found.append(
            {"target": name, "least": least, "most": most, "value": value, "low": low, "high": high, "result": result}
        )
    return found
