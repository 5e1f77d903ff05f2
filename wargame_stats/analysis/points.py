"""Victory points: their means, and what tells the best games from the worst."""

from typing import NamedTuple

import pandas as pd

from wargame_stats.analysis.margins import with_margin
from wargame_stats.analysis.series import LEAST_FOR_INTERVAL, furthest, margin_of
from wargame_stats.chance.groups import group_margin

FIFTHS = 5
LEAST_FOR_SPAN = 19
"""The fewest games whose range holds nine in ten of all."""


class Mean(NamedTuple):
    mean: float
    margin: float | None
    """Of its 95% interval; None with too few games to trust one, or if all of them ended alike."""

    def __str__(self) -> str:
        return (
            f"{self.mean:.1f}"
            if self.margin is None or pd.isna(self.margin)
            else with_margin(self.mean, self.margin, sign="")
        )


def mean_of(values: "pd.Series[float]", more_variance: float = 0) -> Mean:
    """With any variance that the values themselves do not show."""
    values = values.astype(float)
    if len(values) < LEAST_FOR_INTERVAL or values.nunique() == 1:
        return Mean(float(values.mean()), None)
    return Mean(float(values.mean()), float(margin_of(len(values), values.var() + more_variance, furthest(values))))


def mean_in(games: pd.DataFrame, column: str = "vp") -> Mean:
    """Its margin allows for any pairs of players among the games."""
    mean, margin = mean_of(games[column])
    return Mean(mean, margin and max(margin, group_margin(games[column], games.get("pair"))))


def usual_span(values: "pd.Series[float]") -> tuple[float, float] | None:
    """Two of the values, between which nine further games in ten would end. None if there are too few to say."""
    if len(values) < LEAST_FOR_SPAN:
        return None
    ranked, beyond = values.sort_values().tolist(), (len(values) + 1) // 20 - 1
    return ranked[beyond], ranked[-1 - beyond]


def best_and_worst(games: pd.DataFrame, columns: list[str]) -> dict[str, tuple[Mean, Mean]]:
    """Each column's mean in the fifth of the games with the most points, and in the fifth with the fewest."""
    ranked = games.sort_values("vp", kind="stable")
    return {column: (_first_fifth(ranked[column][::-1]), _first_fifth(ranked[column])) for column in columns}


def _first_fifth(ranked: "pd.Series[float]") -> Mean:
    """Where the fifth ends is itself luck, which counts for as much as the games at its edge differ from its mean."""
    count = max(len(ranked) // FIFTHS, 1)
    fifth, edge = ranked.iloc[:count], ranked.iloc[count - count // 4 - 1 : count + count // 4 + 1]
    return mean_of(fifth, (1 - 1 / FIFTHS) * float(fifth.mean() - edge.mean()) ** 2)
