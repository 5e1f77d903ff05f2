"""When games are decided, and which rolls decide them."""

from collections.abc import Sequence
from statistics import NormalDist

import numpy as np
import pandas as pd

from wargame_stats.analysis.rates import results_of
from wargame_stats.chance.rules import Array

LEAD, SURE = 0.6, 0.8
"""A side takes the lead when its forecast passes the first. A winner is settled once its own stays above the second."""
LEAST_GAMES, FOLDS = 200, 5
RARE = 0.4
"""Of two outcomes, it tells of one that has less than this share: of the rain, and not of its absence."""
RIDGE, STEPS, LEAST_SEEN = 1.0, 8, 15


def _fitted(features: Array, results: Array) -> Array:
    """The weights of a logistic regression with a small ridge, by Newton's method."""
    weights, ridge = np.zeros(features.shape[1]), RIDGE * np.eye(features.shape[1])
    for _ in range(STEPS):
        chances = _logistic(features @ weights)
        curvature = features.T * (chances * (1 - chances)) @ features + ridge
        weights += np.linalg.solve(curvature, features.T @ (results - chances) - RIDGE * weights)
    return weights


def _logistic(values: Array) -> Array:
    return np.asarray(0.5 + 0.5 * np.tanh(values / 2))


def _forecast(standing: Array, results: Array) -> Array:
    """Each game's comes from a fit to the other games."""
    scaled = (standing - standing.mean(0)) / np.maximum(standing.std(0), 1e-9)
    features, chances = np.column_stack([np.ones(len(scaled)), scaled]), np.zeros(len(scaled))
    for fold in range(FOLDS):
        own = np.arange(len(scaled)) % FOLDS == fold
        chances[own] = _logistic(features[own] @ _fitted(features[~own], results[~own]))
    return chances


def forecasts(course: pd.DataFrame, games: pd.DataFrame, sides: Sequence[str], variant: str) -> pd.DataFrame:
    """By game and turn: the first side's chance, from how such positions ended. A finished game has its result."""
    games = games.set_index("game").loc[course["game"].unique()]
    results = results_of(games, sides)
    table = pd.DataFrame(dict.fromkeys(range(1, games["turns"].max() + 1), results))
    going = course[(course["turn"] > 0) & (course["turn"] < course["game"].map(games["turns"]))]
    standing = going.drop(columns=["game", "turn"]).to_numpy(float)
    places = games.index.get_indexer(pd.Index(going["game"]))
    chances, outcomes = table.to_numpy(copy=True), results.to_numpy()
    kinds = pd.factorize(games[variant])[0][places] if variant else 0 * places
    turns = going["turn"].to_numpy()
    for turn, kind in set(zip(turns.tolist(), kinds.tolist(), strict=True)):
        rows = (turns == turn) & (kinds == kind)
        chances[places[rows], turn - 1] = _forecast(standing[rows], outcomes[places[rows]])
    return pd.DataFrame(chances, table.index, table.columns)


def by_turn(chances: pd.DataFrame) -> pd.DataFrame:
    """The share of the games that are settled by each turn's end, and of those whose lead changes in it."""
    values = chances.to_numpy()
    decided = values[values[:, -1] != 0.5]
    for_winner = np.where(decided[:, -1:] == 1, decided, 1 - decided)
    settled = np.minimum.accumulate(for_winner[:, ::-1] >= SURE, axis=1)[:, ::-1]
    changes = lead_changes(chances).mean(0)
    shares = settled.sum(0) / max(len(settled), 1)
    return pd.DataFrame({"turn": chances.columns, "settled": shares, "lead_changes": np.append(0, changes)})


def lead_changes(chances: pd.DataFrame) -> Array:
    """By game, for each turn after the first. A side keeps the lead until the other takes it."""
    edge = chances - 0.5
    leads = edge.where(edge.abs() >= LEAD - 0.5).ffill(axis=1).to_numpy()
    return np.asarray(leads[:, 1:] * leads[:, :-1] < 0)


def swings(rolls: pd.DataFrame, games: int) -> pd.DataFrame:
    """For each roll, the outcome that moves the first side's win rate most, against its other outcomes.

    Games are compared only with those in which the same roll fell alike a turn before. Since so many are tried, the
    intervals hold for all of them at once (Bonferroni). Rolls rank by the variance that they explain.
    """
    alike = rolls.groupby(["turn", "roll", "before"])[["games", "wins"]].transform("sum")
    others, rate = alike["games"] - rolls["games"], alike["wins"] / alike["games"]
    weight = rolls["games"] * others / alike["games"]
    parts = rolls.assign(weight=weight, gain=rolls["wins"] - rolls["games"] * rate, noise=weight * rate * (1 - rate))
    table = parts.groupby(["turn", "roll", "outcome"], as_index=False)[["games", "weight", "gain", "noise"]].sum()
    table = table[table["weight"] >= LEAST_SEEN]
    tried = table.groupby(["turn", "roll"]).size().map(lambda outcomes: outcomes if outcomes > 2 else 1).sum()
    z = NormalDist().inv_cdf(1 - 0.025 / max(tried, 1))
    table = table.assign(share=table["games"] / games, swing=table["gain"] / table["weight"])
    table = table.assign(
        margin=z * np.sqrt(table["noise"]) / table["weight"], variance=table["gain"] * table["swing"] / games
    )
    table = table.assign(clear=table["swing"].abs() > table["margin"], rank=table["variance"].round(12))
    table["rare"] = table["games"] < RARE * table.groupby(["turn", "roll"])["games"].transform("sum")
    table = table.sort_values(["clear", "rank", "rare", "swing"], ascending=False).drop_duplicates(["turn", "roll"])
    return table[["turn", "roll", "outcome", "share", "swing", "margin", "clear"]].reset_index(drop=True)
