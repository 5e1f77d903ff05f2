"""When games are decided, and which rolls decide them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from wargame_stats.analysis.rates import results_of
from wargame_stats.analysis.series import t_for
from wargame_stats.chance.intervals import Share, wilson, z_for
from wargame_stats.jit.rules import Array

LEAD, SURE = 0.6, 0.8
"""A side takes the lead when its forecast passes the first. A winner is settled once its own stays above `sure_at`."""
LEAST_GAMES, LEAST_UPSETS, FOLDS = 200, 20, 5
"""A forecast can only be learnt from enough games, and enough that each side did not win."""
DOUBT = 1.0
"""The standard errors by which every forecast is moved each way, to see how far their errors could move a share."""
RARE = 0.4
"""Of two outcomes, it tells of one that has less than this share: of the rain, and not of its absence."""
RIDGE, STEPS, LEAST_SEEN = 1.0, 8, 15


class Forecasts(NamedTuple):
    """By game and turn."""

    chances: pd.DataFrame
    """The first side's. A finished game has its result."""
    errors: Array
    """The standard error of each chance's log odds."""

    def moved(self, toward: Array) -> pd.DataFrame:
        """The chances, each moved by its doubt: up where `toward` is 1, down where it is -1, and so on."""
        factor = np.exp(np.minimum(DOUBT * self.errors, 30) * toward)
        return pd.DataFrame(self.chances * factor / (self.chances * factor + 1 - self.chances))


def _fitted(features: Array, results: Array) -> tuple[Array, Array]:
    """The weights of a logistic regression with a small ridge, by Newton's method; and their covariance."""
    weights, ridge = np.zeros(features.shape[1]), RIDGE * np.eye(features.shape[1])
    ridge[0, 0] *= 0.01  # the first feature is the constant, which a lopsided scenario needs to be large
    for _ in range(STEPS):
        chances = _logistic(features @ weights)
        curvature = features.T * (chances * (1 - chances)) @ features + ridge
        weights += np.linalg.solve(curvature, features.T @ (results - chances) - ridge @ weights)
    return weights, np.linalg.inv(curvature)


def _logistic(values: Array) -> Array:
    return np.asarray(0.5 + 0.5 * np.tanh(values / 2))


def _forecast(standing: Array, results: Array) -> tuple[Array, Array]:
    """Each game's chance, which comes from a fit to the other games; and its error."""
    scaled = (standing - standing.mean(0)) / np.maximum(standing.std(0), 1e-9)
    features, (chances, errors) = np.column_stack([np.ones(len(scaled)), scaled]), np.zeros((2, len(scaled)))
    for fold in range(FOLDS):
        own = np.arange(len(scaled)) % FOLDS == fold
        weights, covariance = _fitted(features[~own], results[~own])
        chances[own] = _logistic(features[own] @ weights)
        errors[own] = np.sqrt(np.sum(features[own] @ covariance * features[own], axis=1))
    return chances, errors


def forecasts(course: pd.DataFrame, games: pd.DataFrame, sides: Sequence[str], variant: str) -> Forecasts:
    """The first side's chance after each turn, from how such positions ended."""
    games = games.set_index("game").loc[course["game"].unique()]
    results = results_of(games, sides)
    first = max(int(course["turn"].min()), 1)
    table = pd.DataFrame(dict.fromkeys(range(first, games["turns"].max() + 1), results))
    going = course[(course["turn"] > 0) & (course["turn"] < course["game"].map(games["turns"]))]
    standing = going.drop(columns=["game", "turn"]).to_numpy(float)
    places = games.index.get_indexer(pd.Index(going["game"]))
    chances, errors, outcomes = table.to_numpy(copy=True), np.zeros(table.shape), results.to_numpy()
    kinds = pd.factorize(games[variant])[0][places] if variant else 0 * places
    turns = going["turn"].to_numpy()
    for turn, kind in set(zip(turns.tolist(), kinds.tolist(), strict=True)):
        rows = (turns == turn) & (kinds == kind)
        at = places[rows], turn - first
        chances[at], errors[at] = _forecast(standing[rows], outcomes[places[rows]])
    return Forecasts(pd.DataFrame(chances, table.index, table.columns), errors)


def sure_at(usual: Array) -> Array:
    """The forecast at which a winner is settled, for a side that has this chance before the game.

    A favourite has not settled anything by being the favourite. Its risk must fall as far as from 50% to 20%.
    """
    return np.asarray(np.maximum(SURE, 1 - (1 - usual) * (1 - SURE) / 0.5))


def _settled(chances: pd.DataFrame) -> Array:
    """By turn, for each game that has a winner."""
    values = chances.to_numpy()
    decided, usual = values[values[:, -1] != 0.5], values[:, -1].mean()
    first_won = decided[:, -1:] == 1
    is_sure = np.where(first_won, decided, 1 - decided) >= sure_at(np.where(first_won, usual, 1 - usual))
    return np.asarray(np.minimum.accumulate(is_sure[:, ::-1], axis=1)[:, ::-1])


def by_turn(found: Forecasts) -> pd.DataFrame:
    """The share of the games that are settled by each turn's end, and of those whose lead changes in it.

    The intervals allow for the sample of games, and for the error of the forecasts that were fitted to them.
    """
    chances = found.chances
    to_winner, to_leader = np.sign(chances.to_numpy()[:, -1:] - 0.5), np.sign(chances.to_numpy() - 0.5)
    settled = _shares([_settled(each) for each in (chances, found.moved(to_winner), found.moved(-to_winner))])
    # Error alone makes leads come and go, so the least sure forecasts are moved twice as far, though not past even.
    meek = found.moved(-2 * to_leader).where(lambda moved: (moved - 0.5) * to_leader > 0, 0.5)
    others = found.moved(to_leader), meek, found.moved(np.ones(1)), found.moved(-np.ones(1))
    changes = _shares([lead_changes(each) for each in (chances, *others)])
    # Every game is settled when the last turn ends, and none has a lead to lose before the first does.
    rows = [(*one, *other) for one, other in zip([*settled[:-1], (1, 1, 1)], [(0, 0, 0), *changes], strict=True)]
    names = [name + end for name in ("settled", "lead_changes") for end in ("", "_low", "_high")]
    return pd.DataFrame(rows, pd.Index(chances.columns, name="turn"), names, dtype=float).reset_index()


def _shares(tables: Sequence[Array]) -> list[Share]:
    """By turn, the share of the games in the first table, with an interval that takes in those of all."""
    games = len(tables[0])
    return [
        Share(counts[0] / games, wilson(min(counts), games).low, wilson(max(counts), games).high)
        if games
        else Share(0, 0, 1)
        for counts in np.array([table.sum(0) for table in tables]).T.tolist()
    ]


def lead_changes(chances: pd.DataFrame) -> Array:
    """By game, for each turn after the first. A side keeps the lead until the other takes it."""
    edge = chances - 0.5
    leads = edge.where(edge.abs() >= LEAD - 0.5).ffill(axis=1).to_numpy()
    return np.asarray(leads[:, 1:] * leads[:, :-1] < 0)


def _variance(wins: "pd.Series[float]", games: "pd.Series[int]", z: float) -> "pd.Series[float]":
    """Of a win rate. It is padded with even games, so that one near 0% or 100% is not taken for exact."""
    padded = (wins + z**2 / 2) / (games + z**2)
    return padded * (1 - padded) / games


def swings(rolls: pd.DataFrame, games: int) -> pd.DataFrame:
    """For each roll, the outcome that moves the first side's win rate most, against its other outcomes.

    Games are compared only with those in which the same roll fell alike a turn before. Since so many are tried, the
    intervals hold for all of them at once (Bonferroni). Rolls rank by the variance that they explain.
    """
    alike = rolls.groupby(["turn", "roll", "before"])[["games", "wins"]].transform("sum")
    others, rate = alike["games"] - rolls["games"], alike["wins"] / alike["games"]
    weight = rolls["games"] * others / alike["games"]
    parts = rolls.assign(weight=weight, gain=rolls["wins"] - rolls["games"] * rate)
    parts = parts[parts.groupby(["turn", "roll", "outcome"])["weight"].transform("sum") >= LEAST_SEEN]
    tried = parts.groupby(["turn", "roll"])["outcome"].nunique().map(lambda count: count if count > 2 else 1).sum()
    z = z_for(tried)
    noise = _variance(rolls["wins"], rolls["games"], z) + _variance(alike["wins"] - rolls["wins"], others, z)
    parts = parts.assign(noise=(weight**2 * noise).where(weight > 0, 0))
    table = parts.groupby(["turn", "roll", "outcome"], as_index=False)[["games", "weight", "gain", "noise"]].sum()
    table = table.assign(share=table["games"] / games, swing=table["gain"] / table["weight"])
    errors = t_for(2 * table["weight"], max(tried, 1))  # the freedom is about that of the smaller group of games
    table = table.assign(
        margin=errors * np.sqrt(table["noise"]) / table["weight"], variance=table["gain"] * table["swing"] / games
    )
    table = table.assign(clear=table["swing"].abs() > table["margin"], rank=table["variance"].round(12))
    table["rare"] = table["games"] < RARE * table.groupby(["turn", "roll"])["games"].transform("sum")
    table = table.sort_values(["clear", "rank", "rare", "swing"], ascending=False).drop_duplicates(["turn", "roll"])
    return table[["turn", "roll", "outcome", "share", "swing", "margin", "clear"]].reset_index(drop=True)
